//! The clipper. It carries weights in place of attributes, so it serves every material.

use super::View;
use crate::arch::Frustum;
use crate::list::{Color, Order, Point, Vertex};
use crate::math::reciprocal::quotient;
use crate::math::wide::{dot_q30, mul_q30, narrow};
use crate::math::{ONE_Q30, Vec3, each};

/// The barycentric weights of a point on a triangle, in 2.30.
pub type Weights = [i32; 3];

/// A corner of a polygon that is being clipped.
#[derive(Clone, Copy)]
pub struct ClipVertex {
    /// In view space.
    pub place: [i32; 3],
    pub weights: Weights,
}

/// Each plane adds at most a corner; rounding can dent a sliver and add a few more.
pub type Polygon = heapless::Vec<ClipVertex, 12>;

/// Fills an empty `polygon` with the part of a triangle that the frustum holds.
#[inline(never)]
pub fn clip_triangle(frustum: &Frustum, places: &[[i32; 3]; 3], polygon: &mut Polygon) {
    for (index, &place) in places.iter().enumerate() {
        let mut corner = ClipVertex { place, weights: [0, 0, 0] };
        corner.weights[index] = ONE_Q30;
        push(polygon, &corner);
    }
    for plane in 0..Frustum::PLANES {
        if polygon.iter().any(|corner| frustum.inside_by(plane, &corner.place) < 0) {
            let kept = &mut Polygon::new();
            clip_polygon(frustum, plane, polygon, kept);
            polygon.clear();
            kept.iter().for_each(|corner| push(polygon, corner));
        }
    }
}

fn clip_polygon(frustum: &Frustum, plane: usize, polygon: &[ClipVertex], kept: &mut Polygon) {
    let Some(mut previous) = polygon.last() else { return };
    for corner in polygon {
        if let Some(crossing) = &crossing(frustum, plane, previous, corner) {
            push(kept, crossing);
        }
        if frustum.inside_by(plane, &corner.place) >= 0 {
            push(kept, corner);
        }
        previous = corner;
    }
}

#[inline(never)]
fn push(polygon: &mut Polygon, corner: &ClipVertex) {
    let _ = polygon.push(*corner);
}

/// What clipping does for wireframes alone, so that it is linked only with them.
pub struct WireframeClipping {
    pub(super) area: fn(&Frustum, &[ClipVertex]) -> i32,
    pub(super) new_edges: fn(&[&Weights; 3], Order) -> u32,
}

impl WireframeClipping {
    pub const ON: &Self = &Self { area: area_on_screen, new_edges };
}

/// Twice a clipped polygon's signed area, in square sub-pixels.
fn area_on_screen(frustum: &Frustum, polygon: &[ClipVertex]) -> i32 {
    let mut points = polygon.iter().map(|corner| frustum.nearest(&corner.place).point);
    let Some(first) = points.next() else { return 0 };
    let add = |(area, previous): (i32, Point), point| {
        (area.saturating_add(Point::area([first, previous, point])), point)
    };
    points.fold((0, first), add).0
}

/// The ends of the part of a line in the world that the frustum holds.
#[inline(never)]
pub fn project_line(view: &View, ends: &[Vec3; 2]) -> Option<[Vertex; 2]> {
    let offsets = [ends[0].offset_from_inline(&view.eye), ends[1].offset_from_inline(&view.eye)];
    let unit = view.unit_for(&each!(|axis| offsets[0][axis].abs() | offsets[1][axis].abs()));
    let frustum = &Frustum::new(view, unit);
    let place = |end: usize| view.turn(&each!(|axis| narrow(offsets[end][axis], 2 - unit)));
    let places = &[place(0), place(1)];
    match (frustum.vertex(&places[0]), frustum.vertex(&places[1])) {
        (Some(from), Some(to)) => Some([from, to]),
        _ => Some(clip_line(frustum, places)?.0),
    }
}

/// The ends of the part of a line that the frustum holds, and how far along it each is, in 2.30.
#[inline(never)]
pub fn clip_line(
    frustum: &Frustum,
    &[from, to]: &[[i32; 3]; 2],
) -> Option<([Vertex; 2], [i32; 2])> {
    let mut ends = [
        ClipVertex { place: from, weights: [0; 3] },
        ClipVertex { place: to, weights: [ONE_Q30, 0, 0] },
    ];
    for plane in 0..Frustum::PLANES {
        let first_is_outside = frustum.inside_by(plane, &ends[0].place) < 0;
        match crossing(frustum, plane, &ends[0], &ends[1]) {
            Some(crossing) => ends[usize::from(!first_is_outside)] = crossing,
            None if first_is_outside => return None,
            None => {}
        }
    }
    let [from, to] = &ends;
    Some((
        [frustum.nearest(&from.place), frustum.nearest(&to.place)],
        [from.weights[0], to.weights[0]],
    ))
}

/// Where the edge between two corners passes through a plane, if it does.
///
/// It is always measured from the inner corner, so both triangles on an edge get the same point.
fn crossing(frustum: &Frustum, plane: usize, a: &ClipVertex, b: &ClipVertex) -> Option<ClipVertex> {
    let (from_a, from_b) = (frustum.inside_by(plane, &a.place), frustum.inside_by(plane, &b.place));
    let (inner, outer, inside) = match (from_a >= 0, from_b >= 0) {
        (true, false) => (a, b, from_a),
        (false, true) => (b, a, from_b),
        _ => return None,
    };
    let fraction =
        quotient(inside.into(), from_a.abs_diff(from_b).into(), 30).min(ONE_Q30.into()) as i32;
    let place = between(&inner.place, &outer.place, fraction);
    Some(ClipVertex { place, weights: between(&inner.weights, &outer.weights, fraction) })
}

/// The point `fraction` of the way, in 2.30.
#[inline(never)]
fn between(from: &[i32; 3], to: &[i32; 3], fraction: i32) -> [i32; 3] {
    each!(|i| from[i] + mul_q30(to[i] - from[i], fraction))
}

/// Turns the varyings of a triangle's corners into those of a piece's. With `tint`, the first is a
/// colour, which then goes through it.
#[inline(always)]
pub fn blend_varyings(
    weights: &[&Weights; 3],
    [a, b, c]: &mut [&mut [u32]; 3],
    mut tint: Option<&impl Fn(Color) -> Color>,
) {
    for ((a, b), c) in a.iter_mut().zip(b.iter_mut()).zip(c.iter_mut()) {
        let (words, tint) = ([*a, *b, *c], tint.take());
        for (word, weights) in [a, b, c].into_iter().zip(weights) {
            let level = |byte: u32| blend(weights, &words, byte, 255).min(255) << byte;
            *word = match tint {
                None => blend(weights, &words, 0, u32::MAX),
                Some(tint) => tint(Color((0..4).map(|byte| level(8 * byte)).sum())).0,
            };
        }
    }
}

/// Blends the field that each word has under `mask << shift`.
#[inline(never)]
fn blend(weights: &Weights, words: &[u32; 3], shift: u32, mask: u32) -> u32 {
    let values = each!(|i| (words[i] >> (shift & 31) & mask) as i32);
    // Relative to one vertex, so that weights whose sum is a hair off leave equal values equal.
    let offsets = each!(|i| values[i].wrapping_sub(values[0]));
    values[0].wrapping_add(dot_q30(weights, &offsets)) as u32
}

/// A bit for each corner of a piece, from the top down, whose opposite edge is no part of the
/// triangle's. On one that is, some vertex has no weight at either end.
fn new_edges(weights: &[&Weights; 3], order: Order) -> u32 {
    let bit = |corner: usize| {
        let (from, to) = (weights[usize::from(corner == 0)], weights[2 - usize::from(corner == 2)]);
        u32::from((0..3).all(|i| from[i] | to[i] != 0)) << order.rank(corner)
    };
    (0..3).map(bit).sum()
}
