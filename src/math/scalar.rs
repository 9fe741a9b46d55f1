//! The scalar type, and arithmetic on it that cannot overflow.

use super::reciprocal::quotient;
use super::wide::{mul_wide, saturate};

/// Fixel's number: 16 integer and 16 fraction bits, from the [`fixed`] crate.
///
/// Write constants with [`fx!`](crate::fx). Its own operators panic on overflow in debug builds;
/// [`mul`] and [`div`] saturate, and are faster on Cortex-M0+.
pub type Fx = fixed::types::I16F16;

/// An [`Fx`] constant, converted at compile time. One that is out of range does not compile.
///
/// ```
/// assert_eq!(fixel::fx!(1.5).to_bits(), 0x1_8000);
/// ```
#[macro_export]
macro_rules! fx {
    ($value:expr) => {
        const {
            let bits = ($value) as f64 * 65536.0;
            assert!(bits >= -2147483648.0 && bits < 2147483648.0, "Fx holds -32768 to 32767");
            $crate::math::Fx::from_bits((bits + if bits < 0.0 { -0.5 } else { 0.5 }) as i32)
        }
    };
}

/// `a * b`, rounded to nearest and saturated.
#[inline]
pub const fn mul(a: Fx, b: Fx) -> Fx {
    from_product(mul_wide(a.to_bits(), b.to_bits()))
}

/// `a / b` to 28 significant bits, saturated. Dividing by zero divides by the smallest step.
pub const fn div(a: Fx, b: Fx) -> Fx {
    let (a, b) = (a.to_bits() as i64, b.to_bits());
    Fx::from_bits(saturate(quotient(if b < 0 { -a } else { a }, b.unsigned_abs() as u64, 16)))
}

/// The square root, rounded down; zero for a negative number.
pub const fn sqrt(value: Fx) -> Fx {
    if value.is_negative() {
        return Fx::ZERO;
    }
    Fx::from_bits(root((value.to_bits() as u64) << 16) as i32)
}

/// The [`Fx`] nearest to a 32.32 product.
#[inline]
pub(super) const fn from_product(product: i64) -> Fx {
    Fx::from_bits(saturate(((product >> 15) + 1) >> 1))
}

/// The integer square root, digit by digit: `u64::isqrt` would link a 64-bit division.
pub const fn root(mut rest: u64) -> u32 {
    let (mut root, mut bit) = (0u64, 1u64 << 62);
    while bit != 0 {
        let trial = root + bit;
        root >>= 1;
        if rest >= trial {
            rest -= trial;
            root += bit;
        }
        bit >>= 2;
    }
    root as u32
}
