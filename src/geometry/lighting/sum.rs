//! Light as it is added up.

use crate::list::Color;
use crate::math::each;

/// Levels of red, green and blue in 18.14, not yet clamped. Eight lights at their strongest fit.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Sum(pub [i32; 3]);

/// How many fraction bits an *amount* of a light has.
pub const AMOUNT_BITS: u32 = 10;
pub const FULL_AMOUNT: i32 = 1 << AMOUNT_BITS;

/// From this amount up, a light must be [clamped](Sum::add_glare) before it is added.
pub const GLARING_AMOUNT: u32 = 30 << AMOUNT_BITS;

/// A [tint] has four fraction bits.
const LEVEL_BITS: u32 = AMOUNT_BITS + 4;

/// A light's levels, of up to 2,047, times a surface's colour, in 16ths of a level.
#[inline(never)]
pub fn tint(light: &[i32; 3], surface: Color) -> [i32; 3] {
    each!(|i| (light[i] * surface.levels()[i] * 257 + (1 << 11)) >> 12)
}

impl Sum {
    pub const WHITE: i32 = 255 << LEVEL_BITS;

    /// A colour and half a level, so that what is added to it rounds to the nearest.
    #[inline(always)]
    pub fn rounding(color: Color) -> Self {
        Self(each!(|i| (2 * color.levels()[i] + 1) << (LEVEL_BITS - 1)))
    }

    #[inline(always)]
    pub fn plus(self, tint: [i32; 3], amount: i32) -> Self {
        Self(each!(|i| self.0[i].wrapping_add(tint[i].wrapping_mul(amount))))
    }

    /// As [`plus`](Self::plus), with each level of the light clamped to 30 times white.
    #[cold]
    #[inline(never)]
    pub fn add_glare(&mut self, tint: &[u16; 3], amount: u32) {
        for (level, &tint) in self.0.iter_mut().zip(tint) {
            let light = u32::from(tint) * amount.min(1 << 20);
            *level += light.min((255 << 4) * GLARING_AMOUNT) as i32;
        }
    }

    /// The sum times levels of 0 to 255.
    #[inline(always)]
    pub fn filtered(self, levels: [i32; 3]) -> Self {
        Self(each!(|i| ((self.0[i] >> 8) + (self.0[i] >> 16)).wrapping_mul(levels[i])))
    }

    #[inline(always)]
    pub fn at_most(self, ceiling: i32) -> Self {
        Self(each!(|i| self.0[i].min(ceiling)))
    }

    /// Whole levels, not yet clamped.
    #[inline(always)]
    pub fn levels(self) -> [i32; 3] {
        each!(|i| (self.0[i] as u32 >> LEVEL_BITS) as i32)
    }
}
