//! The edges of triangles, by the top-left rule.

use core::mem::MaybeUninit;

use super::{Framebuffer, Solver};
use crate::math::point::{PIXEL, SUBPIXEL_BITS, first_pixel};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros_cold, mul_fraction, mul_short};
use crate::math::{each, table};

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

/// The rows of a triangle above or below its middle corner.
pub struct Trapezoid {
    pub height: usize,
    /// The left and the right one, at the top row.
    pub edges: [Edge; 2],
}

/// Cuts what a triangle has of some rows in two. Returns the top row, unless it has none.
#[inline(always)]
pub fn trapezoids<'r>(
    solver: &Solver,
    target: &Framebuffer,
    room: &'r mut MaybeUninit<[Trapezoid; 2]>,
) -> Option<(i32, &'r [Trapezoid; 2])> {
    let inverses = each!(|side| INVERSE_HEIGHTS.get(sides(solver)[side][1] as usize));
    let slopes = match inverses {
        [Some(a), Some(b), Some(c)] => {
            each!(|i| mul_short(*[a, b, c][i], sides(solver)[i][0] as i16))
        }
        _ => any_slopes(solver),
    };
    let (&Solver { a, ab, ac, area, .. }, rows) = (solver, target.rows);
    let (top, bottom) = (first_pixel(a[1]).max(rows[0]), first_pixel(a[1] + ac[1]).min(rows[1]));
    if top >= bottom {
        return None;
    }
    let turn = first_pixel(a[1] + ab[1]).min(bottom).max(top);
    let (long, upper) = (edge(a, slopes[0], top), edge(a, slopes[1], top));
    let lower = edge([a[0] + ab[0], a[1] + ab[1]], slopes[2], turn);
    let rest = Edge { x: long.x.wrapping_add(long.slope.wrapping_mul(turn - top)), ..long };
    let (halves, side) = (room.as_mut_ptr(), usize::from(area < 0));
    // SAFETY: every field is written.
    unsafe {
        ((*halves)[0].height, (*halves)[1].height) =
            ((turn - top) as usize, (bottom - turn) as usize);
        ((*halves)[0].edges[side], (*halves)[0].edges[1 - side]) = (long, upper);
        ((*halves)[1].edges[side], (*halves)[1].edges[1 - side]) = (rest, lower);
        Some((top, room.assume_init_ref()))
    }
}

/// The long side, the upper one and the lower one.
#[inline(always)]
fn sides(&Solver { ab, ac, .. }: &Solver) -> [[i32; 2]; 3] {
    [ac, ab, [ac[0] - ab[0], ac[1] - ab[1]]]
}

#[inline(never)]
fn any_slopes(solver: &Solver) -> [i32; 3] {
    sides(solver).map(|[width, height]| match INVERSE_HEIGHTS.get(height as usize) {
        Some(&inverse) => mul_short(inverse, width as i16),
        None => long_slope(width, height),
    })
}

/// The edge that runs down from `top` as it crosses row `y`, which means nothing unless it reaches it.
///
/// It depends on its two ends alone, so triangles that share it meet exactly. It never errs to
/// the right, so a centre exactly on it goes to the triangle on its right.
#[inline(always)]
fn edge(top: [i32; 2], slope: i32, y: i32) -> Edge {
    let slope = slope.wrapping_sub(1);
    let along = slope.wrapping_mul(y * PIXEL - top[1]) >> SUBPIXEL_BITS;
    Edge { x: (top[0] << (16 - SUBPIXEL_BITS)) + along + 0xffff, slope }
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
