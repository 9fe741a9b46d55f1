//! Projecting many points of one object, for lines.

use super::View;
use super::clip::clip_line;
use super::placement::Placement;
use crate::arch::dot_short;
use crate::list::Vertex;
use crate::math::{Aabb, Fx, ONE_Q30, Transform, Vec3, each};
use crate::scene::Grid;

/// A point keeps so many bits below a step of the grid.
const FINER: i32 = 14;

/// The way to the screen for points within some bounds. Unlike a mesh's, they are not snapped.
pub struct PointPlacement {
    grid: Grid,
    placement: Placement,
}

/// A point in view space, and on the screen if the frustum holds it.
#[derive(Clone, Copy)]
pub struct PlacedPoint {
    place: [i32; 3],
    vertex: Option<Vertex>,
}

impl PointPlacement {
    #[inline(never)]
    pub fn new(view: &View, bounds: &Aabb, pose: &Transform) -> Self {
        let grid = Grid::holding(bounds);
        let mut placement = Placement::new(view, &grid, pose);
        placement.orient(view, pose, &[0; 3]);
        Self { grid, placement }
    }

    #[inline(never)]
    pub fn point(&self, point: &Vec3) -> PlacedPoint {
        let (Placement { to_view, frustum, .. }, origin) =
            (&self.placement, self.grid.origin.to_bits());
        let (up, point) = (i32::from(self.grid.fraction_bits) + FINER - 16, point.to_bits());
        let fine =
            each!(|i| point[i].wrapping_sub(origin[i]) << up.clamp(0, 31) >> (-up).clamp(0, 31));
        let steps = each!(|i| (fine[i] >> FINER) as i16);
        let rest = each!(|i| (fine[i] & ((1 << FINER) - 1)) as i16);
        let place = to_view.apply_cold(&steps);
        let place = each!(|axis| place[axis] + (dot_short(&to_view.rows[axis], &rest) >> FINER));
        PlacedPoint { place, vertex: frustum.vertex(&place) }
    }

    /// The ends of what the frustum holds of a line, and how far along it each is, in 2.30.
    #[inline(always)]
    pub fn segment(&self, from: &PlacedPoint, to: &PlacedPoint) -> Option<([Vertex; 2], [i32; 2])> {
        match (from.vertex, to.vertex) {
            (Some(from), Some(to)) => Some(([from, to], [0, ONE_Q30])),
            _ => clip_line(&self.placement.frustum, &[from.place, to.place]),
        }
    }
}

impl Grid {
    /// The finest grid that holds a box.
    pub(super) fn holding(bounds: &Aabb) -> Self {
        let (origin, half) = (bounds.center(), bounds.max - bounds.center());
        let reach = half.x.max(half.y).max(half.z).saturating_add(Fx::DELTA);
        Self { origin, ..Self::reaching(reach) }
    }
}
