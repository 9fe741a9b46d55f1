//! Turning values at a face's corners into gradients over the screen.

use super::{Color, Face};
use crate::list::{Extent, Gradient, Lens, PIXEL, PackedColors, SUBPIXEL_BITS, Triangle, Weighted};
use crate::math::each;
use crate::math::reciprocal::{reciprocal_q12, reciprocal_q30};
use crate::math::wide::{
    halved, leading_zeros, leading_zeros_seldom, mul_q30, mul_reciprocal, mul_wide,
};

/// A face's shape, from which the gradient of any value follows.
///
/// A small face, which is the usual kind, takes 32-bit products and a 12-bit reciprocal. A large
/// one takes 64-bit products, since it may run from the near plane to the horizon.
pub struct Setup<'f> {
    face: &'f Face<'f>,
    /// How fast the shares of the second and third corners grow across and down, times the area.
    pub(super) across: [i32; 2],
    pub(super) down: [i32; 2],
}

impl<'f> Setup<'f> {
    #[inline(always)]
    pub fn new(face: &'f Face<'f>) -> Self {
        let [a, b, c] = face.points();
        let (across, down) = ([a.y() - c.y(), b.y() - a.y()], [c.x() - a.x(), a.x() - b.x()]);
        Self { face, across, down }
    }

    /// The face with `paint`, ready for the list.
    #[inline(always)]
    pub fn triangle<T>(face: &Face, paint: T) -> Triangle<T> {
        let mut triangle = Triangle { corners: face.points(), depth: Gradient::default(), paint };
        Self::gradients(face, &mut triangle.depth, &[], &mut []);
        triangle
    }

    /// Sets the gradient of the depth, and one for each of `values`. The first depends on the face
    /// alone, so it is the same in every material.
    #[inline(never)]
    pub fn gradients(
        face: &Face,
        depth: &mut Gradient,
        values: &[[i32; 3]],
        gradients: &mut [Gradient],
    ) {
        let (setup, depths) = (Setup::new(face), &face.depths());
        let mut others = gradients.iter_mut().zip(values);
        if face.is_small() {
            let (inverse, mut next) = (setup.inverse_area(), Some((depth, depths)));
            while let Some((gradient, values)) = next {
                *gradient = setup.small_gradient(inverse, values);
                next = others.next();
            }
        } else {
            let exact = Exact::new(face);
            exact.set(depth, depths);
            others.for_each(|(gradient, values)| exact.set(gradient, values));
        }
    }

    /// The reciprocal of the area, as `mantissa * 2^-(11 + bits)`.
    #[inline(always)]
    pub(super) fn inverse_area(&self) -> (i32, u32) {
        let zeros = leading_zeros(self.face.area) & 31;
        (reciprocal_q12(self.face.area << zeros), 32 - zeros)
    }

    /// The pixel at or before the first corner, and how far past it that corner is in sub-pixels.
    #[inline(always)]
    fn anchor(&self) -> ((i32, i32), [i32; 2]) {
        let (x, y) = (self.face.corners[0].point.x(), self.face.corners[0].point.y());
        ((x >> SUBPIXEL_BITS, y >> SUBPIXEL_BITS), [x & (PIXEL - 1), y & (PIXEL - 1)])
    }

    /// The gradient through values that differ by at most 2^30.
    #[inline(always)]
    fn small_gradient(
        &self,
        (inverse, bits): (i32, u32),
        &[first, second, third]: &[i32; 3],
    ) -> Gradient {
        let mut rises = [second.wrapping_sub(first), third.wrapping_sub(first)];
        let mut exponent = 6 - bits as i32;
        let mut excess = (rises[0] ^ rises[0] >> 31 | rises[1] ^ rises[1] >> 31) >> 19;
        while excess != 0 {
            (rises, excess) = ([rises[0] >> 6, rises[1] >> 6], excess >> 6);
            exponent += 6;
        }
        let slope = |shares: [i32; 2]| mul_reciprocal(dot(rises, shares), (inverse << 4) as u32);
        let (across, down) = (slope(self.across), slope(self.down));
        let (anchor, past) = self.anchor();
        let slopes = [across, down, dot([across >> SUBPIXEL_BITS, down >> SUBPIXEL_BITS], past)];
        let [across, down, past] = if exponent >= 0 {
            each!(|i| slopes[i] << (exponent & 31))
        } else {
            each!(|i| halved(slopes[i] >> (!exponent & 31)))
        };
        Gradient::through(first.wrapping_sub(past), anchor, across, down)
    }

    /// The [inset](Color::inset) colours of a small face that is no [sliver](Face::is_sliver).
    ///
    /// They are exact in the middle of the face, so no pixel is more than half its size away.
    #[inline(never)]
    pub fn packed_colors(face: &Face, colors: &[Color; 3]) -> PackedColors {
        let setup = Setup::new(face);
        let (inverse, bits) = setup.inverse_area();
        let Extent { rows, columns } = face.extent;
        let middle = ((columns.start + columns.end) >> 1, (rows.start + rows.end) >> 1);
        let first = face.corners[0].point;
        let (x, y) = (middle.0 * PIXEL - first.x(), middle.1 * PIXEL - first.y());
        let across = [setup.across[0] * inverse, setup.across[1] * inverse];
        let down = [setup.down[0] * inverse, setup.down[1] * inverse];
        let share_q11 = |corner: usize| dot([across[corner], down[corner]], [x, y]) >> (bits & 31);
        let shares_q11 = [share_q11(0), share_q11(1)];
        let mut packed = Gradient { origin: 0, across: 0, down: 0 };
        let mut add = |shift: u32, mask: u32, place: u32| {
            let [a, b, c] = each!(|corner| (colors[corner].0 >> shift & mask) as i32);
            let rise =
                |shares: [i32; 2], bits: u32| halved(dot([b - a, c - a], shares) >> (bits & 31));
            packed.origin =
                packed.origin.wrapping_add(((a << 3) + 4 + rise(shares_q11, 7)) << place);
            packed.across = packed.across.wrapping_add(rise(across, bits + 2) << place);
            packed.down = packed.down.wrapping_add(rise(down, bits + 2) << place);
        };
        add(16, 255, 21);
        add(8, 255, 0);
        // Without its last bit, blue has as many bits below it in the word as the others.
        add(1, 127, 11);
        PackedColors(Gradient::through(packed.origin, middle, packed.across, packed.down))
    }

    /// Sets `weighted` to `values` in perspective, and returns the lens that they share.
    #[inline(never)]
    pub fn weigh(
        face: &Face,
        values: &[[i32; 3]],
        in_perspective: bool,
        weighted: &mut [Weighted],
    ) -> Lens {
        let (exact, depths, nearest) = (Exact::new(face), face.depths(), face.nearest() % 3);
        let headroom = leading_zeros_seldom(depths[nearest] as u32).saturating_sub(2) & 31;
        let weights =
            each!(|i| if in_perspective { (depths[i] << headroom).max(1) } else { 1 << 29 });
        let largest = values.iter().fold(1, |bits, corners| {
            corners
                .iter()
                .fold(bits, |bits, at| bits | at.wrapping_sub(corners[nearest]).unsigned_abs())
        });
        let shift = leading_zeros_seldom(largest).saturating_sub(3) & 31;
        for (weighted, corners) in weighted.iter_mut().zip(values) {
            let base = corners[nearest];
            let rises = each!(|i| mul_q30(corners[i].wrapping_sub(base) << shift, weights[i]));
            weighted.base = base;
            exact.set(&mut weighted.rise, &rises);
        }
        let mut lens = Lens { weight: Gradient::default(), shift };
        exact.set(&mut lens.weight, &weights);
        lens
    }
}

/// A face's shape to 30 bits.
struct Exact {
    /// The second and third corners' shares: their growth across and down, and from the anchor to
    /// the first corner.
    shares: [[i32; 2]; 3],
    shift: u32,
    anchor: (i32, i32),
}

impl Exact {
    #[inline(never)]
    fn new(face: &Face) -> Self {
        let (setup, zeros) = (Setup::new(face), leading_zeros_seldom(face.area) & 31);
        let inverse = reciprocal_q30(face.area << zeros);
        let [[a, b], [c, d]] = [setup.across, setup.down];
        let longest = a.unsigned_abs() | b.unsigned_abs() | c.unsigned_abs() | d.unsigned_abs();
        // Shares with more than 31 fraction bits would add nothing to a slope.
        let headroom = (leading_zeros_seldom(longest | 1) - 2).min(zeros + 5) & 31;
        let (anchor, past) = setup.anchor();
        let of_corner = |corner: usize| {
            let across = mul_q30(setup.across[corner] << headroom, inverse);
            let down = mul_q30(setup.down[corner] << headroom, inverse);
            [across, down, dot([across >> SUBPIXEL_BITS, down >> SUBPIXEL_BITS], past)]
        };
        let (second, third) = (of_corner(0), of_corner(1));
        let shares = each!(|i| [second[i], third[i]]);
        Self { shares, shift: 26 + headroom - zeros, anchor }
    }

    #[inline(never)]
    fn set(&self, gradient: &mut Gradient, &[first, second, third]: &[i32; 3]) {
        let (rises, shift) = ([second.wrapping_sub(first), third.wrapping_sub(first)], self.shift);
        let half = i64::from(1u32 << (shift & 31) >> 1);
        let [across, down, past] = each!(|i| {
            let [of_second, of_third] = self.shares[i];
            let sum = half + mul_wide(rises[0], of_second) + mul_wide(rises[1], of_third);
            (sum as u32 >> (shift & 31) | ((sum >> 32) as u32) << (shift.wrapping_neg() & 31))
                as i32
        });
        *gradient = Gradient::through(first.wrapping_sub(past), self.anchor, across, down);
    }
}

#[inline(always)]
fn dot(a: [i32; 2], b: [i32; 2]) -> i32 {
    a[0].wrapping_mul(b[0]).wrapping_add(a[1].wrapping_mul(b[1]))
}
