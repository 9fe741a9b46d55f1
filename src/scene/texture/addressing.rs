//! From texture coordinates to texels.

use super::Wrap;

/// One side of an image.
pub struct Axis {
    pub size: usize,
    /// How many bits of a coordinate lie within a texel.
    shift: u32,
    clamps: bool,
}

impl Axis {
    #[inline(always)]
    pub fn both(size_bits: [u8; 2], wrap: [Wrap; 2]) -> [Self; 2] {
        let axis = |bits: u8, wrap| {
            let bits = u32::from(bits).min(10);
            Self { size: 1 << bits, shift: 16 - bits, clamps: wrap == Wrap::Clamp }
        };
        [axis(size_bits[0], wrap[0]), axis(size_bits[1], wrap[1])]
    }

    /// The texel that a 16.16 coordinate falls in.
    #[inline(always)]
    pub fn texel_at(&self, coordinate: i32) -> usize {
        let wrapped = coordinate as u16;
        let clamps = self.clamps && coordinate >> 16 != 0;
        usize::from(if clamps { !(coordinate >> 31) as u16 } else { wrapped }) >> self.shift
    }

    #[inline(always)]
    fn texel(&self, place: i32) -> usize {
        let last = self.size - 1;
        match place as usize {
            inside if inside <= last => inside,
            _ if self.clamps => last * usize::from(place > 0),
            outside => outside & last,
        }
    }

    /// The texels whose centres lie either side of `coordinate`, and how far along it is in 32nds.
    #[inline(always)]
    pub fn neighbours(&self, coordinate: i32) -> (usize, usize, u32) {
        let place = ((coordinate >> (self.shift - 6)) - 31) >> 1;
        (self.texel(place >> 5), self.texel((place >> 5) + 1), place as u32 & 31)
    }
}
