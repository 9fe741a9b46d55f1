//! Skipping the objects that lie outside the view, or in the rows of other regions.

use core::mem::MaybeUninit;

use super::sight::Sight;
use super::{LoadEstimate, Object, Pass};
use crate::list::Phase;
use crate::math::Transform;
use crate::scene::Mesh;

impl Pass<'_, '_> {
    /// Places a mesh and calls `draw` with it, unless its bounds miss the region.
    #[inline(always)]
    pub fn admit(
        &mut self,
        mesh: &Mesh,
        pose: &Transform,
        layer: Phase,
        draw: impl FnOnce(&mut Self, &Object),
    ) {
        self.row_cache.advance();
        if self.list.wants(layer)
            && let Some(object) = self.place(&mut MaybeUninit::uninit(), mesh, pose)
        {
            draw(self, object);
        }
    }

    /// Sets an object up in `room` and counts it, and returns it if it may show in the region.
    #[inline(never)]
    fn place<'r, 'o>(
        &mut self,
        room: &'r mut MaybeUninit<Object<'o>>,
        mesh: &'o Mesh,
        pose: &'o Transform,
    ) -> Option<&'r Object<'o>> {
        let weight = match self.estimate {
            Some(_) => LoadEstimate::weight(self.row_cache.count, mesh),
            None => 1,
        };
        if weight == 0 || self.row_cache.misses(self.region) {
            return None;
        }
        let (sight, mut rows) = (&Sight::new(self.view, &mesh.grid, pose), self.view.screen.rows);
        let is_new = match self.row_cache.get() {
            Some(known) => {
                rows = known.within(rows);
                false
            }
            None => !self.lists_whole_frame(),
        };
        if is_new {
            rows = sight.rows(self.view, mesh.valid_radius());
            self.row_cache.set_start(&mut rows);
            if !rows.overlaps(self.region) {
                return None;
            }
        }
        let object = Object::set(room, self.view, (mesh, pose), sight);
        (object.rows, object.weight) = (rows, weight);
        self.keeps(object, is_new).then_some(object)
    }

    /// Orients an object if that is needed. The rows of one that `is_new` to the cache go there.
    #[inline(never)]
    fn keeps(&mut self, object: &mut Object, is_new: bool) -> bool {
        let (view, region, is_listing) = (self.view, self.region, self.estimate.is_none());
        let culled = object.placement.frustum.misses(view, &object.bounds);
        if culled {
            object.rows = object.rows.first();
        } else if is_listing || !object.mesh.clusters.is_empty() {
            object.placement.orient(view, object.pose, &object.mesh.trim);
        }
        if is_new && is_listing && self.row_cache.has_entry() {
            if !culled && object.rows.within(region) != object.rows {
                object.measure(view);
            }
            self.row_cache.set(&mut object.rows);
        }
        if is_listing && (self.counted_from..region.end).contains(&object.rows.start) {
            self.stats.objects = self.stats.objects.wrapping_add(1);
            self.stats.objects_culled = self.stats.objects_culled.wrapping_add(culled.into());
        }
        !culled && object.rows.overlaps(region)
    }
}
