//! A posed mesh.

use super::View;
use super::frustum::Ball;
use super::placement::Placement;
use crate::list::Interval;
use crate::math::Transform;
use crate::scene::Mesh;

/// The most vertices that are worth going through to find a mesh's rows.
const FEW_VERTICES: usize = 200;

/// A posed mesh that may show in the region.
pub struct Object<'o> {
    pub mesh: &'o Mesh<'o>,
    pub pose: &'o Transform,
    pub(super) placement: Placement,
    pub(super) bounds: Ball,
    pub(super) rows: Interval,
}

impl<'o> Object<'o> {
    #[inline(always)]
    pub(super) fn new(view: &View, mesh: &'o Mesh<'o>, pose: &'o Transform) -> Self {
        let placement = Placement::new(view, &mesh.grid, pose);
        let bounds = placement.ball(placement.to_view.offset, mesh.valid_radius());
        Self { mesh, pose, placement, bounds, rows: view.screen.rows }
    }

    /// The rows that it may touch. A ball is often twice as tall as what it holds, so a small mesh
    /// is measured if it `is_oriented`.
    pub(super) fn find_rows(&self, view: &View, is_oriented: bool) -> Interval {
        let Self { mesh, placement, bounds, rows, .. } = self;
        let rows = placement.frustum.rows(bounds, *rows);
        if !is_oriented || !(1..=FEW_VERTICES).contains(&mesh.positions.len()) {
            return rows;
        }
        placement.rows_of(view, mesh.positions, bounds, rows)
    }

    #[inline(never)]
    pub(super) fn is_mostly_in(&self, view: &View) -> bool {
        let Ball { center, lateral, deep } = self.bounds;
        let core = Ball { center, lateral: lateral - lateral / 4, deep: deep / 2 };
        self.placement.frustum.encloses(view, &core)
    }
}
