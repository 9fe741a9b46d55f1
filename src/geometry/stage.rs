//! One pass through a scene, and the culling of objects and clusters.

use core::mem::MaybeUninit;

use super::frustum::Ball;
use super::sieve::Sieve;
use super::vertex::{Cache, forget};
use super::walk::{Tally, Walk};
use super::{Face, Haze, Lights, Placement, Roster, Shortcut, Stats, Style, Survey, View};
use crate::describe::Mesh;
use crate::list::{Interval, Writer};
use crate::math::Transform;

/// The most vertices that are worth going through to find a mesh's rows.
const FEW_VERTICES: usize = 200;

/// Where objects that are culled are counted.
const TOP_ROW: Interval = Interval { start: 0, end: 1 };

/// The state of one pass through a scene.
#[repr(C)]
pub struct Stage<'s, 'a> {
    pub list: Writer<'s, 'a>,
    pub view: &'s View,
    pub lights: &'s Lights,
    /// The rows being listed.
    pub region: Interval,
    /// Set when the pass only measures the scene, and lists nothing.
    pub survey: Option<&'s mut Survey>,
    /// Set while a model is drawn whose fronts cover all its backs.
    pub backs_are_hidden: bool,
    /// Counts of what has its top row in the region, so that over a frame each counts once.
    pub stats: Stats,
    /// The fog that blended faces need.
    pub haze: Option<Haze>,
    pub roster: &'s mut Roster,
    cache: &'s mut Cache,
}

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
    fn new(view: &View, mesh: &'o Mesh<'o>, pose: &'o Transform) -> Self {
        let placement = Placement::new(view, &mesh.grid, pose);
        let bounds = placement.ball(placement.to_view.offset, mesh.radius);
        Self { mesh, pose, placement, bounds, rows: view.screen.rows }
    }

    /// The rows that it may touch. A ball is often twice as tall as what it holds, so a small mesh
    /// is measured.
    fn find_rows(&self, view: &View) -> Interval {
        let Self { mesh, placement, bounds, rows, .. } = self;
        let rows = placement.frustum.rows(bounds, *rows);
        if !(1..=FEW_VERTICES).contains(&mesh.positions.len()) {
            return rows;
        }
        placement.rows_of(view, mesh.positions, bounds, rows)
    }

    #[inline(never)]
    pub(super) fn is_mostly_in(&self, view: &View) -> bool {
        let Ball { center, lateral, deep } = self.bounds;
        self.placement
            .frustum
            .encloses(view, &Ball { center, lateral: lateral - lateral / 4, deep: deep / 2 })
    }
}

impl<'s, 'a> Stage<'s, 'a> {
    #[inline(always)]
    pub fn new(
        view: &'s View,
        lights: &'s Lights,
        region: Interval,
        list: Writer<'s, 'a>,
        survey: Option<&'s mut Survey>,
        roster: &'s mut Roster,
        cache: &'s mut Cache,
    ) -> Self {
        Self {
            list,
            view,
            lights,
            region,
            survey,
            stats: Stats::default(),
            backs_are_hidden: false,
            haze: None,
            roster,
            cache,
        }
    }

    fn lists_whole_frame(&self) -> bool {
        self.region == self.view.screen.rows && self.survey.is_none()
    }

    /// Places a mesh and calls `draw` with it, unless its bounds miss the region.
    #[inline(always)]
    pub fn admit(&mut self, mesh: &Mesh, pose: &Transform, draw: impl FnOnce(&mut Self, &Object)) {
        if let Some(object) = self.place(&mut MaybeUninit::uninit(), mesh, pose) {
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
        let (view, whole, entry) = (self.view, self.lists_whole_frame(), self.roster.next());
        if self.list.overflowed() || entry.misses(self.region) {
            return None;
        }
        let object = room.write(Object::new(view, mesh, pose));
        let culled = object.placement.frustum.misses(view, &object.bounds);
        if !culled {
            object.placement.orient(view, pose);
        }
        if !whole {
            object.rows = entry.rows_or(|| if culled { TOP_ROW } else { object.find_rows(view) });
        }
        if self.region.contains(object.rows.start) {
            self.stats.objects = self.stats.objects.wrapping_add(1);
            self.stats.objects_culled = self.stats.objects_culled.wrapping_add(culled.into());
        }
        (!culled && object.rows.overlaps(self.region)).then_some(object)
    }

    /// Calls `emit` with each of the object's triangles that shows in the region, after clipping.
    #[inline(always)]
    pub fn for_each_face(
        &mut self,
        object: &Object,
        style: Style,
        emit: &mut dyn FnMut(&mut Writer<'s, 'a>, &Face),
    ) {
        self.for_each_face_or(&Shortcut::NONE, object, style, emit);
    }

    /// As [`for_each_face`](Self::for_each_face), but for any that `shortcut` takes.
    #[inline(never)]
    pub fn for_each_face_or(
        &mut self,
        shortcut: &Shortcut<'_, 'a>,
        object: &Object,
        style: Style,
        emit: &mut dyn FnMut(&mut Writer<'s, 'a>, &Face),
    ) {
        let (Object { mesh, placement, .. }, view, region) = (object, self.view, self.region);
        let two_sided = style.two_sided && !self.backs_are_hidden || !view.culling.back_faces;
        let style = Style { two_sided, ..style };
        let counted = Interval {
            start: if region.start > object.rows.start { region.start } else { i32::MIN },
            end: if region.end < object.rows.end { region.end } else { i32::MAX },
        };
        let mut sieve = Sieve::new(view, object);
        if !mesh.clusters.is_empty() {
            sieve.prepare(counted, &style);
        }
        // Well under the half that a closed mesh shows, so that this is seldom wrong.
        let words = mesh.triangles.len() / 4 * style.words;
        if self.lists_whole_frame() && !self.list.has_room_for(words) && object.is_mostly_in(view) {
            self.list.give_up();
        }
        forget(self.cache);
        let mut walk = Walk {
            style,
            mirror: -i32::from(object.pose.mirrored),
            shown: if style.two_sided { 0 } else { 2 * i32::from(object.pose.mirrored) - 1 },
            region,
            counted,
            is_first: counted.start == i32::MIN,
            kept: view.kept,
            tally: Tally::default(),
            width: view.screen.columns.end,
            shortcut: *shortcut,
            view,
            positions: mesh.positions,
            position_parts: [
                mesh.positions.as_ptr().expose_provenance(),
                if view.fixed_w.is_some() { 0 } else { mesh.positions.len() },
            ],
            placement,
            list: &mut self.list,
            emit,
        };
        // A few hundred clusters are surveyed as well from one in four.
        let (stride, mut count) = (if mesh.clusters.len() > 200 { 4 } else { 1 }, 0);
        while !walk.list.overflowed()
            && let Some((triangles, cluster)) = sieve.next()
        {
            count += 1;
            match &mut self.survey {
                None => walk.triangles(self.cache, triangles),
                Some(_) if count & (stride - 1) != 0 => {}
                Some(survey) => {
                    // Half of a mesh faces the eye, and more of the clusters that are left.
                    let (rows, quarters) =
                        cluster.map_or((object.rows, 2), |cluster| (sieve.rows(cluster), 3));
                    survey.add(rows, stride * triangles.len() * style.words * quarters / 4);
                }
            }
        }
        let mut total = 0;
        if walk.is_first {
            total = mesh.triangles.len() as u32;
            walk.tally.rejected += sieve.rejected.min(total);
        }
        self.stats.add_triangles(total, &walk.tally);
    }
}
