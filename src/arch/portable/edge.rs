//! The edges of triangles, by the top-left rule.

use crate::math::point::{PIXEL, SUBPIXEL_BITS};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros_cold, mul_fraction, mul_short};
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

/// `width / height` in 16.16: a guess, and then what the guess left over.
#[inline(never)]
pub extern "C" fn long_slope(width: i32, height: i32) -> i32 {
    let zeros = leading_zeros_cold(height as u32) & 31;
    let inverse = reciprocal_q16((height as u32) << zeros);
    let divided = |value: i32| mul_fraction(value, inverse) >> (31 - zeros);
    let guess = divided(width << 15) << 1;
    guess.wrapping_add(divided((width << 16).wrapping_sub(guess.wrapping_mul(height))))
}
