//! Angles, sine and cosine.

use core::f64::consts::{FRAC_PI_2, TAU};
use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::Fx;
use super::table;
use super::wide::{mul_q30, mul_short, mul_wide};

/// An angle. It wraps at a full turn, so adding to one for ever loses nothing.
///
/// ```
/// use fixel::{deg, fx};
/// assert_eq!(deg!(270) + deg!(180), deg!(90));
/// assert_eq!(deg!(30).sin(), fx!(0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Angle(u32);

/// An [`Angle`] constant in degrees, converted at compile time.
#[macro_export]
macro_rules! deg {
    ($degrees:expr) => {
        const {
            let bits = ($degrees) as f64 / 360.0 * 4294967296.0;
            $crate::math::Angle::from_bits(
                (bits + if bits < 0.0 { -0.5 } else { 0.5 }) as i64 as u32,
            )
        }
    };
}

/// The sine of a quarter turn in 256 steps, in 2.30.
const SINES: &[i32; 257] = &table!(257, |step| {
    let x = step as f64 / 256.0 * FRAC_PI_2;
    let (mut sum, mut term, mut n) = (x, x, 2.0);
    while n < 24.0 {
        term *= -x * x / (n * (n + 1.0));
        sum += term;
        n += 2.0;
    }
    (sum * (1 << 30) as f64 + 0.5) as i32
});

impl Angle {
    /// No angle.
    pub const ZERO: Self = Self(0);

    /// The angle of `bits / 2³²` turns.
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The angle in 2³²ths of a turn.
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// An angle from degrees known only at run time; [`deg!`](crate::deg) writes constants.
    pub const fn from_degrees(degrees: Fx) -> Self {
        const TURNS_Q39: i32 = ((1i64 << 39) / 360) as i32;
        Self(((mul_wide(degrees.to_bits(), TURNS_Q39) + (1 << 22)) >> 23) as u32)
    }

    /// The angle in degrees, from -180 up to 180.
    pub const fn to_degrees(self) -> Fx {
        Fx::from_bits(((mul_wide(self.0 as i32, 360) + (1 << 15)) >> 16) as i32)
    }

    /// The angle from the +X axis to the point `(x, y)`, within 0.001 degrees.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (x, y) = (x.to_bits(), y.to_bits());
        let mut angle = Self(if y < 0 { 1 << 31 } else { 0 });
        for bit in (8..31).rev() {
            let trial = Self(angle.0 | 1 << bit);
            let (sin, cos) = trial.sin_cos_q30();
            let (along, across) = (mul_wide(cos, y), mul_wide(sin, x));
            if along > across || (along == across && y != 0) {
                angle = trial;
            }
        }
        angle
    }

    /// The sine, within one step of [`Fx`].
    pub const fn sin(self) -> Fx {
        Fx::from_bits((self.sin_cos_q30().0 + (1 << 13)) >> 14)
    }

    /// The cosine, within one step of [`Fx`].
    pub const fn cos(self) -> Fx {
        Self(self.0.wrapping_add(1 << 30)).sin()
    }

    /// Half of the angle taken from 0 up to 360 degrees.
    pub const fn half(self) -> Self {
        Self(self.0 >> 1)
    }

    /// Sine and cosine in 2.30, within 2e-7: the nearest table entry and two terms of the series.
    pub const fn sin_cos_q30(self) -> (i32, i32) {
        const RADIANS_PER_TURN_Q28: i32 = (TAU * (1 << 28) as f64) as i32;
        let nearest = self.0.wrapping_add(1 << 21) >> 22;
        let step = nearest as usize & 255;
        let (mut sin, mut cos) = (SINES[step], SINES[256 - step]);
        let rest = self.0.wrapping_sub(nearest << 22) as i32;
        if rest != 0 {
            let radians_q23 = ((mul_q30(rest, RADIANS_PER_TURN_Q28) + 64) >> 7) as i16;
            let sin_midway = sin + (mul_short(cos, radians_q23) >> 8);
            let cos_midway = cos - (mul_short(sin, radians_q23) >> 8);
            sin += mul_short(cos_midway, radians_q23) >> 7;
            cos -= mul_short(sin_midway, radians_q23) >> 7;
        }
        match nearest >> 8 {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Angle {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// The angle repeated: a speed times a frame or tick count stays right when the count wraps.
impl Mul<u32> for Angle {
    type Output = Self;
    fn mul(self, count: u32) -> Self {
        Self(self.0.wrapping_mul(count))
    }
}

/// A multiple of the angle taken from -180 up to 180 degrees.
impl Mul<Fx> for Angle {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        Self(Fx::from_bits(self.0 as i32).wrapping_mul(factor).to_bits() as u32)
    }
}
