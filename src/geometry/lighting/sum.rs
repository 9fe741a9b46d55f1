//! Light as it is added up.

use crate::geometry::Color;
use crate::math::each;

/// Levels of red, green and blue in 18.14, not yet clamped. Eight lights at their strongest fit.
#[derive(Clone, Copy)]
pub struct Sum(pub [i32; 3]);

/// A light's colour times a surface's, in 16ths of a level.
#[derive(Clone, Copy)]
pub struct Tint([u16; 3]);

/// How many fraction bits the amount of a [`Tint`] has.
const AMOUNT_BITS: u32 = 10;
pub const FULL_AMOUNT: u32 = 1 << AMOUNT_BITS;

const LEVEL_BITS: u32 = AMOUNT_BITS + 4;

impl Tint {
    /// The light's levels may be up to 2,047.
    #[inline(never)]
    pub fn new(light: &[i32; 3], surface: Color) -> Self {
        Self(each!(|i| ((light[i] * surface.levels()[i] * 257 + (1 << 11)) >> 12) as u16))
    }

    #[inline(always)]
    pub fn levels(&self) -> [i32; 3] {
        each!(|i| self.0[i].into())
    }
}

impl Sum {
    /// Half a level, from which sums start so that they round to the nearest.
    pub const HALF: Self = Self([1 << (LEVEL_BITS - 1); 3]);

    #[inline(always)]
    pub fn plus(self, tint: &Tint, amount: u32) -> Self {
        Self(each!(|i| self.0[i].wrapping_add(i32::from(tint.0[i]) * amount as i32)))
    }

    #[inline(always)]
    pub fn clamped(self) -> Color {
        Color::new(each!(|i| self.top::<8>(i)))
    }

    /// As [`Color::inset`].
    #[inline(always)]
    pub fn inset(self) -> Color {
        if cfg!(dsp) {
            self.clamped().moved_in()
        } else {
            Color::inset(each!(|i| self.0[i] >> LEVEL_BITS))
        }
    }

    /// For a sum that has not wrapped.
    #[inline(always)]
    pub fn to_rgb565(self) -> u32 {
        if cfg!(thumb2) {
            return ((self.top::<5>(0) << 6 | self.top::<6>(1)) << 5 | self.top::<5>(2)) as u32;
        }
        // With no instruction that clamps, the needless lower limit would cost time.
        let top = |i: usize, bits: u32| (self.0[i] >> (LEVEL_BITS + 8 - bits)).min((1 << bits) - 1);
        ((top(0, 5) << 6 | top(1, 6)) << 5 | top(2, 5)) as u32
    }

    /// The top bits of a channel's clamped level.
    #[inline(always)]
    fn top<const BITS: u32>(self, channel: usize) -> i32 {
        (self.0[channel] >> (LEVEL_BITS + 8 - BITS)).max(0).min((1 << BITS) - 1)
    }
}

/// How much of a [`Tint`] there is at a strength in 20.12 and a cosine in 2.14.
#[inline(always)]
pub fn amount(strength: u32, cosine: i32) -> u32 {
    strength.wrapping_mul(cosine as u32) >> (26 - AMOUNT_BITS)
}

/// The [amount] at full strength, from a cosine in 4.28 of either sign.
#[inline(always)]
pub fn sun_amount(cosine: i32) -> u32 {
    (cosine >> (28 - AMOUNT_BITS)).max(0) as u32
}
