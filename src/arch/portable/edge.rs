//! The edges of triangles, by the top-left rule.

use crate::math::point::{PIXEL, SUBPIXEL_BITS};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{THUMB1, leading_zeros_cold, mul_fraction, mul_short};
use crate::math::{table, unlikely};

/// Edges that are less high than this, in sub-pixels, have their slope from one product.
pub const SHORT_EDGE: i32 = 1280;

/// A hair under `2^32 / height`.
pub static INVERSE_HEIGHTS: [i32; SHORT_EDGE as usize] =
    table!(SHORT_EDGE as usize, |height| (u32::MAX / if height < 2 { 2 } else { height as u32 })
        as i32);

/// Where an edge crosses a row, in 16.16 pixels whose whole part is the first pixel at or right of
/// it, and what the next row adds.
#[derive(Clone, Copy)]
pub struct Edge {
    pub x: i32,
    pub slope: i32,
}

impl Edge {
    /// The edge that runs down from `top` by a vector as it crosses row `y`, which means nothing
    /// unless it reaches it.
    ///
    /// It depends on its two ends alone, so triangles that share it meet exactly. It never errs to
    /// the right, so a centre exactly on it goes to the triangle on its right.
    #[inline(always)]
    pub fn new(top: [i32; 2], [width, height]: [i32; 2], y: i32) -> Self {
        let slope = match INVERSE_HEIGHTS.get(height as usize) {
            Some(&inverse) => mul_short(inverse, width as i16),
            None => {
                unlikely();
                long_slope(width, height)
            }
        };
        let slope = slope.wrapping_sub(1);
        let along = slope.wrapping_mul(y * PIXEL - top[1]) >> SUBPIXEL_BITS;
        Self { x: (top[0] << (16 - SUBPIXEL_BITS)) + along + 0xffff, slope }
    }
}

/// `width / height` in 16.16, toward zero, for a height of at least [`SHORT_EDGE`].
#[cfg_attr(not(thumb1), inline(always))]
pub extern "C" fn long_slope(width: i32, height: i32) -> i32 {
    if THUMB1 {
        slope_by_reciprocal(width, height)
    } else {
        (width << 16) / (height & i32::MAX).max(1)
    }
}

/// The same with no division: a guess, what that left over, and a last step.
#[inline(always)]
fn slope_by_reciprocal(width: i32, height: i32) -> i32 {
    let zeros = leading_zeros_cold(height as u32) & 31;
    let (inverse, run) = (reciprocal_q16((height as u32) << zeros), width.wrapping_abs() << 15);
    let divided = |value: i32| mul_fraction(value, inverse) >> (31 - zeros);
    let rest = |slope: i32| (run << 1).wrapping_sub(slope.wrapping_mul(height));
    let guess = divided(run) << 1;
    let close = guess.wrapping_add(divided(rest(guess)));
    let slope = close + (rest(close) >> 31) + i32::from(rest(close) >= height);
    if width < 0 { -slope } else { slope }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slope_by_reciprocal_is_the_quotient() {
        for height in (SHORT_EDGE..1 << 15).step_by(7).chain([2047, 2048, 32767, 1 << 29]) {
            for width in (-32767..=32767).step_by(151).chain([0, height.min(32767)]) {
                assert_eq!(slope_by_reciprocal(width, height), (width << 16) / height);
            }
        }
    }
}
