//! The clipper. It carries weights in place of attributes, so it serves every material.

use super::face::Weights;
use super::frustum::Frustum;
use crate::list::Point;
use crate::math::reciprocal::quotient;
use crate::math::wide::mul_q30;
use crate::math::{ONE_Q30, each};

/// A corner of a polygon that is being clipped.
#[derive(Clone, Copy)]
pub struct Corner {
    /// In view space.
    pub place: [i32; 3],
    pub weights: Weights,
}

/// Each plane adds at most a corner; rounding can dent a sliver and add a few more.
pub type Polygon = heapless::Vec<Corner, 12>;

/// Fills an empty `polygon` with the part of a triangle that the frustum holds.
#[inline(never)]
pub fn clip_triangle(frustum: &Frustum, places: &[[i32; 3]; 3], polygon: &mut Polygon) {
    for (index, &place) in places.iter().enumerate() {
        let mut corner = Corner { place, weights: [0, 0, 0] };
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

fn clip_polygon(frustum: &Frustum, plane: usize, polygon: &[Corner], kept: &mut Polygon) {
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
fn push(polygon: &mut Polygon, corner: &Corner) {
    let _ = polygon.push(*corner);
}

/// Twice a clipped polygon's signed area, in square sub-pixels.
#[inline(never)]
pub fn area_on_screen(frustum: &Frustum, polygon: &[Corner]) -> i32 {
    let mut points = polygon.iter().map(|corner| frustum.nearest(&corner.place).point);
    let Some(first) = points.next() else { return 0 };
    let add = |(area, previous): (i32, Point), point| {
        (area.saturating_add(Point::area([first, previous, point])), point)
    };
    points.fold((0, first), add).0
}

/// The part of a line that the frustum holds.
pub fn clip_line(frustum: &Frustum, places: [[i32; 3]; 2]) -> Option<[[i32; 3]; 2]> {
    let mut ends = places.map(|place| Corner { place, weights: [0; 3] });
    for plane in 0..Frustum::PLANES {
        let first_is_outside = frustum.inside_by(plane, &ends[0].place) < 0;
        match crossing(frustum, plane, &ends[0], &ends[1]) {
            Some(crossing) => ends[usize::from(!first_is_outside)] = crossing,
            None if first_is_outside => return None,
            None => {}
        }
    }
    Some(ends.map(|end| end.place))
}

/// Where the edge between two corners passes through a plane, if it does.
///
/// It is always measured from the inner corner, so both triangles on an edge get the same point.
fn crossing(frustum: &Frustum, plane: usize, a: &Corner, b: &Corner) -> Option<Corner> {
    let (from_a, from_b) = (frustum.inside_by(plane, &a.place), frustum.inside_by(plane, &b.place));
    let (inner, outer, inside) = match (from_a >= 0, from_b >= 0) {
        (true, false) => (a, b, from_a),
        (false, true) => (b, a, from_b),
        _ => return None,
    };
    let share =
        quotient(inside.into(), from_a.abs_diff(from_b).into(), 30).min(ONE_Q30.into()) as i32;
    let place = between(&inner.place, &outer.place, share);
    Some(Corner { place, weights: between(&inner.weights, &outer.weights, share) })
}

/// The point `share` of the way, in 2.30.
#[inline(never)]
fn between(from: &[i32; 3], to: &[i32; 3], share: i32) -> [i32; 3] {
    each!(|i| from[i] + mul_q30(to[i] - from[i], share))
}
