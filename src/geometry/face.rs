//! A triangle that is to be drawn.

use super::Vertex;
use super::clip::Corner;
use super::frustum::Frustum;
use crate::list::{Extent, Interval, Point, first_pixel};
use crate::math::each;
use crate::math::wide::dot_q30;

/// How much of each of a triangle's vertices is in a point on it, in 2.30.
pub type Weights = [i32; 3];

/// A triangle of a mesh, or a piece that clipping cut from one, on the screen.
#[repr(C)]
pub struct Face<'f> {
    /// Whether it is seen from behind.
    pub back: bool,
    /// The top one, and then counter-clockwise.
    pub corners: [&'f Vertex; 3],
    pub extent: Extent,
    /// Twice its area, in square sub-pixels.
    pub area: u32,
    /// The triangle, where it lies in its mesh.
    pub triangle: &'f [u16; 3],
    /// For a piece, what each corner is made of.
    pub weights: Option<&'f [&'f Weights; 3]>,
}

impl Face<'_> {
    #[inline(always)]
    pub fn points(&self) -> [Point; 3] {
        each!(|i| self.corners[i].point)
    }

    #[inline(always)]
    pub fn depths(&self) -> [i32; 3] {
        each!(|i| self.corners[i].depth)
    }

    /// The mesh's vertex at each corner. For a piece, the vertices that `weights` refer to.
    #[inline(always)]
    pub fn vertices(&self) -> [u16; 3] {
        each!(|i| self.corners[i].index as u16)
    }

    /// The triangle's place among `triangles`, which must be those of its mesh.
    #[inline(always)]
    pub fn place_in(&self, triangles: &[[u16; 3]]) -> usize {
        // A third of the halfwords between them, with no division.
        const INVERSE_OF_THREE: u32 = 0xaaaa_aaab;
        let bytes = self.triangle.as_ptr().addr().wrapping_sub(triangles.as_ptr().addr());
        ((bytes / 2) as u32).wrapping_mul(INVERSE_OF_THREE) as usize
    }

    /// One attribute at the corners, from its values at [`vertices`](Self::vertices). This is how
    /// every attribute of every material gets through the one clipper.
    #[inline(always)]
    pub fn at_corners(&self, values: [i32; 3]) -> [i32; 3] {
        match self.weights {
            None => values,
            Some(weights) => blend(weights, &values),
        }
    }

    /// Which corner is nearest to the eye.
    #[inline]
    pub fn nearest(&self) -> usize {
        let [a, b, c] = self.depths();
        if a >= b.max(c) { 0 } else { 1 + usize::from(c > b) }
    }
}

/// Puts a triangle's corners in a face's order, given its [area](Point::area).
#[inline(always)]
pub fn arranged([a, b, c]: [&Vertex; 3], area: i32) -> [&Vertex; 3] {
    let (b, c) = if area > 0 { (c, b) } else { (b, c) };
    if a.point <= b.point && a.point <= c.point {
        [a, b, c]
    } else if b.point <= c.point {
        [b, c, a]
    } else {
        [c, a, b]
    }
}

/// Calls `piece` with the corners, the signed area and the weights of each triangle in a fan over
/// what clipping left of `triangle`.
#[inline(always)]
pub fn for_each_piece(
    frustum: &Frustum,
    polygon: &[Corner],
    triangle: &[u16; 3],
    piece: &mut impl FnMut([&Vertex; 3], i32, &[&Weights; 3]),
) {
    let [first, rest @ ..] = polygon else { return };
    for pair in rest.windows(2) {
        let mut fan = [first, &pair[0], &pair[1]]
            .map(|corner| (frustum.nearest(&corner.place), &corner.weights));
        let area = Point::area(each!(|i| fan[i].0.point));
        if area > 0 {
            fan.swap(1, 2);
        }
        while fan[0].0.point > fan[1].0.point.min(fan[2].0.point) {
            fan = [fan[1], fan[2], fan[0]];
        }
        let (corners, weights) =
            (each!(|i| Vertex::new(triangle[i].into(), fan[i].0)), each!(|i| fan[i].1));
        piece(each!(|i| &corners[i]), area, &weights);
    }
}

/// The rows whose centres lie within `margin` sub-pixels of a face.
#[inline(always)]
pub fn rows(points: [Point; 3], margin: i32) -> Interval {
    let (top, bottom) = bounds(points);
    covered(top.y(), bottom.y(), margin)
}

/// As [`rows`].
#[inline(always)]
pub fn columns(points: [Point; 3], margin: i32) -> Interval {
    let (left, right) = bounds(each!(|i| points[i].x()));
    covered(left, right, margin)
}

/// The least and the greatest.
#[inline(always)]
pub fn bounds<T: Ord + Copy>([a, b, c]: [T; 3]) -> (T, T) {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if c < low { (c, high) } else { (low, if c > high { c } else { high }) }
}

#[inline(always)]
fn covered(low: i32, high: i32, margin: i32) -> Interval {
    Interval { start: first_pixel(low - margin), end: first_pixel(high + margin) }
}

#[inline(never)]
fn blend(weights: &[&Weights; 3], values: &[i32; 3]) -> [i32; 3] {
    // Relative to one vertex, so that weights whose sum is a hair off leave equal values equal.
    let offsets = each!(|i| values[i].wrapping_sub(values[0]));
    each!(|i| values[0].wrapping_add(dot_q30(weights[i], &offsets)))
}
