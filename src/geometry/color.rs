//! A lit colour.

use embedded_graphics::pixelcolor::{IntoStorage, Rgb888};

use crate::math::each;

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Color(pub u32);

/// How far an [inset](Color::inset) colour stays from black and white.
const MARGINS: Color = Color(0x04_0304);

impl Color {
    /// From levels of 0 to 255.
    #[inline(always)]
    pub fn new([red, green, blue]: [i32; 3]) -> Self {
        Self(((red << 8 | green) << 8 | blue) as u32)
    }

    #[inline(always)]
    pub fn levels(self) -> [i32; 3] {
        each!(|channel| i32::from((self.0 >> (16 - 8 * channel)) as u8))
    }

    /// Each channel at three corners, as 8.16 levels.
    #[inline(never)]
    pub fn channels(corners: &[Self; 3]) -> [[i32; 3]; 3] {
        each!(|channel| each!(|corner| corners[corner].levels()[channel] << 16 | 0x8000))
    }

    /// The colour of three corners, if they all have the same.
    #[inline(always)]
    pub fn common(&[a, b, c]: &[Self; 3]) -> Option<Self> {
        (a == b && a == c).then_some(Self(a.0 & 0xff_ffff))
    }

    /// From levels that are moved far enough from black and white that the rounding of packed
    /// steps cannot wrap them. As RGB565 they stay the same.
    #[inline(always)]
    pub fn inset(levels: [i32; 3]) -> Self {
        let margins = MARGINS.levels();
        Self::new(each!(|i| levels[i].max(margins[i]).min(255 - margins[i])))
    }

    /// The colour, [inset](Self::inset).
    #[cfg(not(dsp))]
    #[inline(always)]
    pub fn moved_in(self) -> Self {
        Self::inset(self.levels())
    }

    /// The colour, [inset](Self::inset) by sums that saturate in each byte.
    #[cfg(dsp)]
    #[inline(always)]
    pub fn moved_in(mut self) -> Self {
        // SAFETY: it changes only its result.
        unsafe {
            core::arch::asm!(
                "uqadd8 {color}, {color}, {margins}",
                "uqsub8 {color}, {color}, {margins}",
                "uqsub8 {color}, {color}, {margins}",
                "add {color}, {margins}",
                color = inout(reg) self.0,
                margins = in(reg) MARGINS.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        self
    }

    #[inline(always)]
    pub fn to_rgb565(self) -> u32 {
        let [red, green, blue] = self.levels();
        ((red >> 3) << 11 | (green >> 2) << 5 | blue >> 3) as u32
    }

    /// Halfway to `other`.
    pub fn mixed(self, other: Self) -> Self {
        Self((self.0 >> 1 & 0x7f_7f7f) + (other.0 >> 1 & 0x7f_7f7f))
    }
}

impl From<Rgb888> for Color {
    #[inline(always)]
    fn from(color: Rgb888) -> Self {
        Self(color.into_storage())
    }
}
