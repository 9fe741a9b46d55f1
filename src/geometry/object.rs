//! A posed mesh.

use core::mem::MaybeUninit;

use super::View;
use super::frustum::Ball;
use super::placement::Placement;
use super::sight::Sight;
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
    /// How many objects it stands for in an estimate.
    pub(super) weight: usize,
}

impl<'o> Object<'o> {
    /// Sets one up in `room`, since it is too large to move about.
    #[inline(always)]
    pub(super) fn set<'r>(
        room: &'r mut MaybeUninit<Self>,
        view: &View,
        (mesh, pose): (&'o Mesh<'o>, &'o Transform),
        sight: &Sight,
    ) -> &'r mut Self {
        let placement = Placement::new(view, *sight);
        let bounds = sight.ball(placement.to_view.offset, mesh.valid_radius());
        room.write(Self { mesh, pose, placement, bounds, rows: view.screen.rows, weight: 1 })
    }

    /// Narrows its rows, once it is oriented. A ball is often twice as tall as what it holds, so a
    /// small mesh is worth measuring.
    pub(super) fn measure(&mut self, view: &View) {
        if let positions @ [_, ..] = self.mesh.positions
            && positions.len() <= FEW_VERTICES
        {
            self.rows = self.placement.rows_of(view, positions, &self.bounds, self.rows);
        }
    }

    #[inline(never)]
    pub(super) fn is_mostly_in(&self, view: &View) -> bool {
        let Ball { center, lateral, deep } = self.bounds;
        let core = Ball { center, lateral: lateral - lateral / 4, deep: deep / 2 };
        self.placement.frustum.encloses(view, &core)
    }
}
