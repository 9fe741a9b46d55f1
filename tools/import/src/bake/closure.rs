//! Finding out whether a model's backs can be seen from outside it.
//!
//! Modelling tools often export every material as two-sided, which on a solid only doubles the work.

use glam::{DMat3, DVec2, DVec3, EulerRot, Vec3Swizzles};
use rustc_hash::FxHashMap;

use crate::asset::area_vector;

/// A model that would take more tests of a ray against a triangle is taken to show its backs.
const MOST_TESTS: usize = 1 << 28;

/// Whether the triangles enclose solids with no gap, and none of those is inside out.
pub fn hides_its_backs(triangles: &[[DVec3; 3]]) -> bool {
    is_watertight(triangles) && faces_outward(triangles)
}

/// Whether every edge is run along as often one way as the other.
fn is_watertight(triangles: &[[DVec3; 3]]) -> bool {
    let mut excess = FxHashMap::<_, i32>::default();
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| corner.to_array().map(f64::to_bits));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *excess.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    excess.values().all(|&excess| excess == 0)
}

/// A ray from the middle of a triangle, out of its front and along z.
struct Ray {
    triangle: usize,
    start: DVec3,
    direction: f64,
    /// The backs that it meets, less the fronts.
    exits: i32,
}

/// Whether no triangle's front looks into a pocket that is inside out: a ray from there would meet
/// more fronts than backs. Solids may overlap.
fn faces_outward(triangles: &[[DVec3; 3]]) -> bool {
    // Askew, so that rays miss the edges of boxes and grids.
    let turn = DMat3::from_euler(EulerRot::XYZ, 0.61, 0.83, 0.29);
    let turned: Vec<[DVec3; 3]> = triangles.iter().map(|t| t.map(|corner| turn * corner)).collect();
    let ray = |(triangle, &corners): (usize, &[DVec3; 3])| {
        let direction = area_vector(corners).try_normalize()?.z.signum();
        Some(Ray { triangle, start: corners.iter().sum::<DVec3>() / 3.0, direction, exits: 0 })
    };
    let mut rays: Vec<Ray> = turned.iter().enumerate().filter_map(ray).collect();
    rays.sort_by(|a, b| a.start.x.total_cmp(&b.start.x));

    let mut tests = 0;
    for (triangle, &[a, b, c]) in turned.iter().enumerate() {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        let [first, end] = [low.x, high.x].map(|x| rays.partition_point(|ray| ray.start.x < x));
        tests += end - first;
        if tests > MOST_TESTS {
            return false;
        }
        // A face that lies on another counts as before it, since either may show.
        let slack = (high - low).length() * 1e-6;
        for ray in &mut rays[first..end] {
            if (low.y..high.y).contains(&ray.start.y)
                && ray.triangle != triangle
                && let Some((z, facing)) = crossing([a, b, c], ray.start.xy())
                && (z - ray.start.z) * ray.direction > -slack
            {
                ray.exits += (facing * ray.direction) as i32;
            }
        }
    }
    rays.iter().all(|ray| ray.exits >= 0)
}

/// The triangle's z over `point`, if it lies over it, and the sign of its normal's z.
fn crossing(corners: [DVec3; 3], point: DVec2) -> Option<(f64, f64)> {
    let [a, b, c] = corners.map(|corner| corner.xy() - point);
    let shares = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let (area, heights) = (shares.element_sum(), DVec3::from(corners.map(|corner| corner.z)));
    ((shares * area).min_element() > 0.0).then(|| (shares.dot(heights) / area, area.signum()))
}
