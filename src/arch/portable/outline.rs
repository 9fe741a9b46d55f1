//! The edges of triangles, by the top-left rule.

use super::{Edge, Outline, Solver};
use crate::math::point::{PIXEL, SUBPIXEL_BITS, first_pixel};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros_seldom, mul_fraction, mul_short, table};

/// Edges that are less high than this, in sub-pixels, have their slope from one product.
pub const SHORT_EDGE: i32 = 1280;

/// A hair under `2^32 / height`.
pub static INVERSE_HEIGHTS: [i32; SHORT_EDGE as usize] =
    table!(SHORT_EDGE as usize, |height| (u32::MAX / if height < 2 { 2 } else { height as u32 })
        as i32);

/// A triangle's outline in the rows from `start` up to `end`.
#[inline(never)]
pub fn outline(Solver { a, ab, ac, area, .. }: &Solver, start: i32, end: i32) -> Outline {
    let top = first_pixel(a[1]).max(start);
    let bottom = first_pixel(a[1] + ac[1]).min(end).max(top);
    let turn = first_pixel(a[1] + ab[1]).max(top).min(bottom);
    let (b, bc, side) =
        ([a[0] + ab[0], a[1] + ab[1]], [ac[0] - ab[0], ac[1] - ab[1]], usize::from(*area >= 0));
    let lower = if turn < bottom { edge(b, bc, turn) } else { Edge::default() };
    let mut outline =
        Outline { edges: [edge(*a, *ac, top); 2], rows: [top, turn, bottom], lower, side };
    if top < turn {
        outline.edges[side] = edge(*a, *ab, top);
    }
    outline
}

/// The edge that runs down from `top` as it crosses row `y`, which it must reach.
///
/// It depends on its two ends alone, so triangles that share it meet exactly. It never errs to
/// the right, so a centre exactly on it goes to the triangle on its right.
#[inline(always)]
fn edge(top: [i32; 2], [width, height]: [i32; 2], y: i32) -> Edge {
    let slope = match INVERSE_HEIGHTS.get(height as usize) {
        Some(&inverse) => mul_short(inverse, width as i16),
        None => long_slope(width, height),
    }
    .wrapping_sub(1);
    let subpixels = (top[0] << 16).wrapping_add(slope.wrapping_mul(y * PIXEL - top[1]));
    Edge { x: (subpixels >> SUBPIXEL_BITS) + 0xffff, slope }
}

/// `width / height` in 16.16: a guess, and then what the guess left over.
#[inline(never)]
fn long_slope(width: i32, height: i32) -> i32 {
    let zeros = leading_zeros_seldom(height as u32) & 31;
    let inverse = reciprocal_q16((height as u32) << zeros);
    let divided = |value: i32| mul_fraction(value, inverse) >> (31 - zeros);
    let guess = divided(width << 15) << 1;
    guess.wrapping_add(divided((width << 16).wrapping_sub(guess.wrapping_mul(height))))
}
