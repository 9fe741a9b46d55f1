//! The colour of a listed vertex or face.

use embedded_graphics::pixelcolor::{IntoStorage, Rgb888};

use crate::arch::load_level;
use crate::math::{each, unlikely};

/// `0xAARRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Color(pub u32);

impl Color {
    /// From levels of 0 to 255, with no alpha.
    #[inline(always)]
    pub fn new([red, green, blue]: [i32; 3]) -> Self {
        Self(((red << 8 | green) << 8 | blue) as u32)
    }

    /// From levels that are kept far enough from black and white that the rounding of packed steps
    /// cannot wrap them. As RGB565 they stay the same.
    #[inline(always)]
    pub fn inset(levels: [i32; 3]) -> Self {
        const MARGINS: [i32; 3] = [4, 3, 4];
        Self::new(each!(|i| {
            if (levels[i] - MARGINS[i]) as u32 <= (255 - 2 * MARGINS[i]) as u32 {
                levels[i]
            } else {
                unlikely();
                if levels[i] < 128 { MARGINS[i] } else { 255 - MARGINS[i] }
            }
        }))
    }

    /// [`inset`](Self::inset) where code size counts for more than a call.
    #[cfg_attr(target_arch = "riscv32", inline(never))]
    pub fn inset_cold(levels: &[i32; 3]) -> Self {
        Self::inset(*levels)
    }

    #[inline(always)]
    pub fn levels(self) -> [i32; 3] {
        each!(|channel| i32::from((self.0 >> (16 - 8 * channel)) as u8))
    }

    /// One level of a colour in memory.
    #[inline(always)]
    pub fn level(&self, channel: usize) -> i32 {
        load_level(&self.0, channel)
    }

    #[inline(always)]
    pub fn alpha(self) -> u32 {
        self.0 >> 24
    }

    #[inline(always)]
    pub fn with_alpha(self, alpha: u32) -> Self {
        Self(self.0 << 8 >> 8 | alpha << 24)
    }

    #[inline(always)]
    pub fn to_rgb565(self) -> u16 {
        let [red, green, blue] = self.levels();
        ((red >> 3) << 11 | (green >> 2) << 5 | blue >> 3) as u16
    }

    /// Halfway to the red, green and blue of `other`.
    pub fn mixed(self, other: Self) -> Self {
        Self((self.0 >> 1 & 0x7f_7f7f) + (other.0 >> 1 & 0x7f_7f7f)).with_alpha(self.alpha())
    }
}

impl From<Rgb888> for Color {
    #[inline(always)]
    fn from(color: Rgb888) -> Self {
        Self(color.into_storage())
    }
}
