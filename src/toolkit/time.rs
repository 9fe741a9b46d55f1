//! Time, as the rest of the toolkit takes it.

use crate::Fx;
use crate::math::wide::mul_wide;

/// A count of microseconds in seconds, to the nearest step, without a division.
///
/// ```
/// use fixel::{fx, toolkit::seconds};
///
/// let (before, now) = (u32::MAX - 4_999, 20_000u32);
/// assert_eq!(seconds(now.wrapping_sub(before)), fx!(0.025));
/// ```
pub const fn seconds(microseconds: u32) -> Fx {
    /// 2^50 / 10^6.
    const SCALE: i32 = 1_125_899_907;
    let half = mul_wide((microseconds >> 1) as i32, SCALE);
    let whole = 2 * half + (microseconds & 1) as i64 * SCALE as i64;
    Fx::from_bits(((whole + (1 << 33)) >> 34) as i32)
}
