//! Triangle set-up: gradients from values at the corners.
//!
//! With corners a, b and c, `d/dx = (Δb ac.y - Δc ab.y) / area` and
//! `d/dy = (Δc ab.x - Δb ac.x) / area`. The deltas and the area's reciprocal are cut to 16-bit
//! mantissas, which moves a value by at most 2^-13 of the face. The numerators are exact and are
//! taken first, so a sliver is as accurate as any other face.

use core::mem::MaybeUninit;

use super::{PACKED_FRACTION_BITS, load_level, pack_color};
use crate::math::point::{PIXEL, SUBPIXEL_BITS, Vertex, bounds};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{bits_in_half, leading_zeros, magnitude, mul_short};
use crate::math::{Gradient, each};

/// What all the gradients of one triangle share.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Solver {
    /// The top corner a, and the vectors from there to the middle and bottom ones, in sub-pixels.
    pub a: [i32; 2],
    pub ab: [i32; 2],
    pub ac: [i32; 2],
    /// The pixel in the middle of its bounds, and their width plus their height in sub-pixels.
    pub middle: [i32; 2],
    pub size: i32,
    /// Twice the area; positive if the corners run clockwise.
    pub area: i32,
    /// `PIXEL / area = inverse * 2^(exponent - 16)`, with 15 bits in `inverse`.
    pub inverse: i32,
    pub exponent: i32,
    pub depth: Gradient,
}

/// Sets a solver up for a triangle that has an area.
#[inline(never)]
pub fn set_up(solver: &mut MaybeUninit<Solver>, a: &Vertex, b: &Vertex, c: &Vertex) {
    let [[x, y], to_b, to_c] = each!(|i| [a, b, c][i].point.parts());
    let (ab, ac) = ([to_b[0] - x, to_b[1] - y], [to_c[0] - x, to_c[1] - y]);
    let (area, (left, right)) = (ab[0] * ac[1] - ac[0] * ab[1], bounds([ab[0], ac[0], 0]));
    let middle = |from: i32, twice: i32| (2 * from + twice + PIXEL) >> (SUBPIXEL_BITS + 1);
    let solver = solver.write(Solver {
        a: [x, y],
        ab,
        ac,
        middle: [middle(x, left + right), middle(y, ac[1])],
        size: right - left + ac[1],
        area,
        ..Solver::default()
    });
    let zeros = leading_zeros(area.unsigned_abs()) & 31;
    let inverse = (reciprocal_q16(area.unsigned_abs() << zeros) as i32 - 1) >> 1;
    (solver.inverse, solver.exponent) =
        (if area < 0 { -inverse } else { inverse }, zeros as i32 - 25);
    let depths = each!(|i| [a, b, c][i].depth & !Vertex::SNAP);
    solver.depth = gradient(solver, depths);
}

/// Sets the gradient through values that differ by less than 2^30.
#[inline(never)]
pub fn solve(room: &mut MaybeUninit<Gradient>, solver: &Solver, values: &[i32; 3]) {
    room.write(gradient(solver, *values));
}

#[inline(always)]
fn gradient(
    &Solver { a: [x, y], ab, ac, inverse, exponent, .. }: &Solver,
    [a, b, c]: [i32; 3],
) -> Gradient {
    let (b, c) = (b.wrapping_sub(a), c.wrapping_sub(a));
    let excess = bits_in_half((magnitude(b) | magnitude(c)) >> 15);
    let (b, c) = (b >> excess, c >> excess);
    let over_area = |numerator: i32| mul_short(numerator, inverse as i16);
    let dx = over_area(b.wrapping_mul(ac[1]).wrapping_sub(c.wrapping_mul(ab[1])));
    let dy = over_area(c.wrapping_mul(ab[0]).wrapping_sub(b.wrapping_mul(ac[0])));
    // From the corner back to the centre of the pixel that it is in.
    let back = |change: i32, at: i32| (change >> SUBPIXEL_BITS).wrapping_mul(at & (PIXEL - 1));
    let parts = [back(dx, x).wrapping_add(back(dy, y)), dx, dy];
    let [back, dx, dy] = match exponent + excess as i32 {
        up @ 0.. => each!(|i| parts[i] << (up & 31)),
        down => each!(|i| parts[i] >> (-down & 31)),
    };
    Gradient::through(a.wrapping_sub(back), [x >> SUBPIXEL_BITS, y >> SUBPIXEL_BITS], dx, dy)
}

impl Solver {
    /// The barycentric weights of b and c in 16.16: at the middle, and their `dx` and `dy`. The
    /// triangle must be no sliver, and under 128 pixels in size.
    #[inline(always)]
    pub fn weights(&self) -> [[i32; 2]; 3] {
        let Self { a, ab, ac, middle, inverse, exponent, .. } = *self;
        let rate = |side: i32| side.wrapping_mul(inverse) >> (-exponent & 31);
        let (bx, cx, by, cy) = (rate(ac[1]), rate(-ab[1]), rate(-ac[0]), rate(ab[0]));
        let (x, y) = (middle[0] * PIXEL - a[0], middle[1] * PIXEL - a[1]);
        let there =
            |dx: i32, dy: i32| dx.wrapping_mul(x).wrapping_add(dy.wrapping_mul(y)) >> SUBPIXEL_BITS;
        [[there(bx, by), there(cx, cy)], [bx, cx], [by, cy]]
    }
}

/// The [packed](pack_color) gradient through three `0xRRGGBB` colours, by the
/// [weights](Solver::weights). It is exact at the middle, and each step from there may be half a
/// unit out.
#[inline(always)]
pub fn solve_colors(solver: &Solver, colors: &[u32; 3]) -> Gradient {
    let weights = solver.weights();
    let [a, b, c] = each!(|corner| each!(|i| load_level(&colors[corner], i)));
    let [value, dx, dy] = each!(|part| {
        pack_color(each!(|i| {
            let ([of_b, of_c], bits) = (weights[part], PACKED_FRACTION_BITS[i]);
            let sum =
                (b[i] - a[i]).wrapping_mul(of_b).wrapping_add((c[i] - a[i]).wrapping_mul(of_c));
            sum.wrapping_add(0x8000 >> bits) >> (16 - bits)
        }))
    });
    let first = pack_color(each!(|i| (2 * a[i] + 1) << (PACKED_FRACTION_BITS[i] - 1)));
    Gradient::through(first.wrapping_add(value), solver.middle, dx, dy)
}
