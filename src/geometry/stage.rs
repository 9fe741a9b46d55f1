//! One pass through a scene, and the culling of objects and clusters.

use super::frustum::Ball;
use super::sieve::{Sieve, Verdict};
use super::vertex::{Cache, forget};
use super::walk::{Tally, Walk};
use super::{Face, Haze, Lights, Placement, Shortcut, Stats, Style, Survey, View};
use crate::describe::Mesh;
use crate::list::{Interval, Writer};
use crate::math::Transform;

/// The most triangles that are gone through in vain once the list is full.
const AT_A_TIME: usize = 128;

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
    /// Counts of what has its top row in the region, so that over a frame each counts once.
    pub stats: Stats,
    /// The fog that blended faces need.
    pub haze: Option<Haze>,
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
    #[inline(never)]
    fn new(view: &View, mesh: &'o Mesh<'o>, pose: &'o Transform) -> Self {
        let placement = Placement::new(view, &mesh.grid, pose);
        let bounds = placement.ball(placement.to_view.offset, mesh.radius);
        Self { mesh, pose, placement, bounds, rows: view.screen.rows }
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
        cache: &'s mut Cache,
    ) -> Self {
        Self { list, view, lights, region, survey, stats: Stats::default(), haze: None, cache }
    }

    fn lists_whole_frame(&self) -> bool {
        self.region == self.view.screen.rows && self.survey.is_none()
    }

    /// Places a mesh and calls `draw` with it, unless its bounds miss the region.
    #[inline(always)]
    pub fn admit(&mut self, mesh: &Mesh, pose: &Transform, draw: impl FnOnce(&mut Self, &Object)) {
        if !self.list.overflowed() {
            let mut object = Object::new(self.view, mesh, pose);
            if self.reaches(&mut object) {
                draw(self, &object);
            }
        }
    }

    /// Counts an object, and completes it if it may show in the region.
    #[inline(never)]
    fn reaches(&mut self, Object { pose, placement, bounds, rows, .. }: &mut Object) -> bool {
        let culled = placement.frustum.misses(self.view, bounds);
        if !culled && !self.lists_whole_frame() {
            *rows = placement.frustum.rows(bounds, *rows);
        }
        if self.region.contains(rows.start) {
            self.stats.objects = self.stats.objects.wrapping_add(1);
            self.stats.objects_culled = self.stats.objects_culled.wrapping_add(culled.into());
        }
        let reaches = !culled && rows.overlaps(self.region);
        if reaches {
            placement.orient(self.view, pose);
        }
        reaches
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
        let style = Style { two_sided: style.two_sided || !view.culling.back_faces, ..style };
        let counted = Interval {
            start: if region.start > object.rows.start { region.start } else { i32::MIN },
            end: if region.end < object.rows.end { region.end } else { i32::MAX },
        };
        let sieve = Sieve::new(view, object, counted, &style);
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
        let stride = if mesh.clusters.len() > 200 { 4 } else { 1 };
        let (mut rest, mut clusters) = (mesh.triangles, mesh.clusters);
        while let Some(left @ [_, ..]) = rest.get(sieve.skip(&mut clusters)..)
            && !walk.list.overflowed()
        {
            let cluster = clusters.split_off_first();
            let count = cluster.map_or(AT_A_TIME, |cluster| cluster.triangles.into());
            let triangles;
            (triangles, rest) = left.split_at(count.min(left.len()));
            match (
                cluster.map_or(Verdict::Walk, |cluster| sieve.verdict(cluster)),
                &mut self.survey,
            ) {
                (Verdict::Rejected, _) if walk.is_first => {
                    walk.tally.rejected += triangles.len() as u32
                }
                (Verdict::Back | Verdict::Rejected, _) => {}
                (Verdict::Walk, None) => walk.triangles(self.cache, triangles),
                (Verdict::Walk, Some(_)) if clusters.len() & (stride - 1) != 0 => {}
                (Verdict::Walk, Some(survey)) => {
                    let rows = cluster.map_or(object.rows, |cluster| sieve.rows(cluster));
                    survey.add(rows, stride * triangles.len() * style.words / 2);
                }
            }
        }
        let total = if walk.is_first { mesh.triangles.len() as u32 } else { 0 };
        self.stats.add_triangles(total, &walk.tally);
    }
}
