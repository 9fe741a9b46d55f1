//! Projecting many points of one object, for lines.

use super::View;
use super::clip::clip_line;
use super::cut::Cut;
use super::placement::Placement;
use super::sight::Sight;
use crate::list::{Interval, Vertex};
use crate::math::wide::dot_i16;
use crate::math::{Aabb, Fx, ONE_Q30, Transform, Vec3, each};
use crate::scene::Grid;

/// A point keeps so many bits below a step of the grid.
const FINER: i32 = 14;

/// The way to the screen for points within some bounds. Unlike a mesh's, they are not snapped.
pub struct PointPlacement {
    origin: [i32; 3],
    /// Left and then right, these shifts take an offset from there to a [`GridPoint`].
    shifts: [u32; 2],
    /// The region's top and bottom.
    cuts: [Cut; 2],
    placement: Placement,
}

/// A point on the grid, with [`FINER`] fraction bits.
#[derive(Clone, Copy)]
pub struct GridPoint {
    fine: [i32; 3],
    /// A bit for each end of the region that it is certain to be beyond.
    pub outcode: u32,
}

/// A point in view space, and on the screen if the frustum holds it.
#[derive(Clone, Copy)]
pub struct PlacedPoint {
    place: [i32; 3],
    vertex: Option<Vertex>,
}

impl PointPlacement {
    /// What is drawn may reach `margin` sub-pixels from a point.
    #[inline(never)]
    pub fn new(
        view: &View,
        bounds: &Aabb,
        pose: &Transform,
        region: Interval,
        margin: i32,
    ) -> Self {
        let grid = Grid::holding(bounds);
        let mut placement = Placement::new(view, Sight::new(view, &grid, pose));
        placement.orient(view, pose, &[0; 3]);
        let (ball, mut cuts) =
            (placement.sight.ball(placement.to_view.offset, u16::MAX), [Cut::OPEN; 2]);
        if region != view.screen.rows {
            cuts[0].set(view, (&placement, &ball), region.start, -1, margin);
            cuts[1].set(view, (&placement, &ball), region.end, 1, margin);
        }
        let up = i32::from(grid.fraction_bits) + FINER - 16;
        let shifts = [up.clamp(0, 31) as u32, (-up).clamp(0, 31) as u32];
        Self { origin: grid.origin.to_bits(), shifts, cuts, placement }
    }

    #[inline(always)]
    pub fn on_grid(&self, point: &Vec3) -> GridPoint {
        let ([up, down], point) = (self.shifts, point.to_bits());
        let fine = each!(|i| point[i].wrapping_sub(self.origin[i]) << (up & 31) >> (down & 31));
        let steps = &each!(|i| (fine[i] >> FINER) as i16);
        let beyond = |end: usize| u32::from(self.cuts[end].excludes(steps, 2)) << end;
        GridPoint { fine, outcode: beyond(0) | beyond(1) }
    }

    #[inline(never)]
    pub fn place(&self, &GridPoint { fine, .. }: &GridPoint) -> PlacedPoint {
        let Placement { to_view, frustum, .. } = &self.placement;
        let (steps, rest) =
            (each!(|i| (fine[i] >> FINER) as i16), each!(|i| fine[i] & ((1 << FINER) - 1)));
        // The fractions need only the high half of the map.
        let within = |axis: usize| dot_i16(&each!(|i| to_view.rows[axis][i] >> 16), &rest) >> FINER;
        let place = each!(|axis| to_view.axis(axis, &steps) + within(axis));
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
