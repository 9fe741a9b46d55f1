//! RGB565 pixels as the 16-bit words that go on the wire.

/// What a panel and its wire want.
#[derive(Clone, Copy)]
pub struct Encoding {
    /// Three bytes a pixel, each with six bits of colour at the top.
    pub rgb666: bool,
    /// Each word has its high byte first in memory.
    pub big_endian: bool,
}

impl Encoding {
    /// The words that `pixels` take. An odd byte at the end is padded, and panels drop the padding
    /// when a command follows.
    pub fn words(self, pixels: usize) -> usize {
        if self.rgb666 { (3 * pixels).div_ceil(2) } else { pixels }
    }

    /// Whether more pixels can follow these with no command between.
    pub fn is_unpadded(self, pixels: usize) -> bool {
        !self.rgb666 || pixels.is_multiple_of(2)
    }

    /// Encodes the first `pixels` of `buffer` in place. It has room for them, and one more if odd.
    pub fn apply(self, buffer: &mut [u16], pixels: usize) {
        if self.rgb666 {
            // From the end, since each pair of pixels grows into three words.
            for pair in (0..pixels.div_ceil(2)).rev() {
                let Some(&[first, second, ..]) = buffer.get(2 * pair..) else { continue };
                let Some([a, b, c, ..]) = buffer.get_mut(3 * pair..) else { continue };
                let (first, second) = (widen(first), widen(second));
                (*a, *b, *c) =
                    ((first >> 8) as u16, (first << 8 | second >> 16) as u16, second as u16);
            }
        }
        if self.big_endian {
            buffer.iter_mut().take(self.words(pixels)).for_each(|word| *word = word.to_be());
        }
    }
}

/// `rrrrrr00_gggggg00_bbbbbb00`. Five bits become six by repeating the top one, which rounds.
fn widen(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    let red_and_blue = (pixel >> 11 << 16 | pixel & 31) << 3;
    red_and_blue | (red_and_blue >> 5 & 0x04_0004) | (pixel << 5 & 0xfc00)
}
