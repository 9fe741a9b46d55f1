//! One pass through a scene.

use core::mem::MaybeUninit;

use super::assembler::{Assembler, Joins};
use super::cluster_culler::ClusterCuller;
use super::lighting::Lights;
use super::slab::Slab;
use super::source::Source;
use super::{Draw, LoadEstimate, Object, RowCache, Stats, View};
use crate::list::{FaceWriter, Interval, Painter, Phase, Record, Vertex, Writer};
use crate::math::Vec3;
use crate::math::wide::divide;
use crate::scene::Mesh;

/// The state of one pass through a scene.
#[repr(C)]
pub struct Pass<'p, 'a> {
    pub list: Writer<'p, 'a>,
    pub view: &'p View,
    pub lights: &'p Lights,
    /// The rows being listed.
    pub region: Interval,
    /// Other regions count what has its top row above this. Anti-aliased regions overlap.
    pub counted_from: i32,
    /// Set when the pass only measures the scene, and lists nothing.
    pub estimate: Option<&'p mut LoadEstimate>,
    /// While a model is drawn, a bit for each of its shells whose backs cannot show.
    pub hidden_backs: u32,
    /// Of what has its top row in the rest of the region, so that over a frame each counts once.
    pub stats: &'p mut Stats,
    pub row_cache: &'p mut RowCache,
    /// A guess at the words that all the scene takes.
    pub submitted: &'p mut usize,
    /// In an anti-aliased frame.
    pub joins: Option<&'static Joins>,
    /// Once a line has needed it.
    pub slab: Option<Slab>,
}

impl<'a> Pass<'_, 'a> {
    pub(super) fn lists_whole_frame(&self) -> bool {
        self.counted_from == 0
            && self.region.end == self.view.screen.rows.end
            && self.estimate.is_none()
    }

    /// The top rows of the triangles that it counts, of an object in `rows`. The object's first
    /// region has no start and its last no end, so that each triangle is in one.
    #[inline(always)]
    pub(super) fn counted(&self, rows: Interval) -> Interval {
        match self.counted_from {
            start if start < rows.end => Interval { start, ..self.region }.open_beyond(rows),
            _ => Interval::EMPTY,
        }
    }

    /// Calls `draw` with these [`hidden_backs`](Self::hidden_backs).
    #[inline(always)]
    pub fn without_backs(&mut self, hidden_backs: u32, draw: impl FnOnce(&mut Self)) {
        self.hidden_backs = hidden_backs;
        draw(self);
        self.hidden_backs = 0;
    }

    /// Lists a record that is no face, if it shows in the region.
    #[inline(always)]
    pub fn push<R: Record>(
        &mut self,
        painter: Painter<'a>,
        layer: Phase,
        rows: Interval,
        record: R,
    ) {
        if !rows.overlaps(self.region) {
        } else if let Some(estimate) = &mut self.estimate {
            estimate.add(rows.within(self.region), R::WORDS);
        } else {
            self.list.push(painter, layer, rows, record);
        }
    }

    /// As [`push`](Self::push) for an opaque record, which in an estimate stands for a `count` of them.
    #[inline(always)]
    pub fn push_sample<R: Record>(
        &mut self,
        painter: Painter<'a>,
        rows: Interval,
        record: R,
        count: usize,
    ) {
        match &mut self.estimate {
            Some(estimate) => estimate.add(rows.within(self.region), count * R::WORDS),
            None => self.push(painter, Phase::Opaque, rows, record),
        }
    }

    /// Counts a line, and says how many it stands for: in an estimate, which takes a sample, none
    /// or several.
    #[inline(always)]
    pub fn sample_line(&mut self) -> usize {
        const SAMPLE: usize = 16;
        *self.submitted = self.submitted.saturating_add(8);
        match self.estimate {
            None => 1,
            Some(_) if (*self.submitted / 8).is_multiple_of(SAMPLE) => SAMPLE,
            Some(_) => 0,
        }
    }

    /// As [`sample_line`](Self::sample_line) for one in the world: none if it is certain to lie
    /// outside the region.
    #[inline(always)]
    pub fn admit_line(&mut self, ends: &[Vec3; 2]) -> usize {
        match &self.slab {
            Some(slab) if !self.list.overflowed() => (!slab.misses(ends)).into(),
            _ => self.admit_line_without_slab(ends),
        }
    }

    /// A pass that takes lines for only some rows gets its slab here.
    #[inline(never)]
    fn admit_line_without_slab(&mut self, ends: &[Vec3; 2]) -> usize {
        let count = self.sample_line();
        if !self.list.wants(Phase::Opaque) {
            0
        } else if self.region == self.view.screen.rows {
            count
        } else {
            (!self.slab.insert(Slab::new(self.view, self.region)).misses(ends)).into()
        }
    }

    /// Adds a mesh to the [guess](Self::submitted), which a pass of no rows makes. Up to three
    /// quarters of it may show, or all with its backs. A small one is taken to be smooth, since
    /// estimating it in vain costs about half as much as listing it.
    #[inline(always)]
    pub fn submit(&mut self, mesh: &Mesh, two_sided: bool) {
        if !self.region.is_empty() {
            return;
        }
        let (faces, smooth) = (mesh.triangles.len(), mesh.triangles.len() / 2);
        let vertices = if faces < 128 { smooth } else { mesh.positions.len().max(smooth) };
        let words = faces + vertices * if mesh.uvs.is_empty() { 3 } else { 5 };
        let eighths = if two_sided && self.hidden_backs == 0 { 9 } else { 6 };
        *self.submitted = self.submitted.saturating_add(words * eighths / 8);
    }

    /// Lists the object's triangles that show in the region.
    #[inline(always)]
    pub fn draw(&mut self, object: &Object, draw: &Draw<'_, 'a>) {
        let source = &mut Source::of(self.view, object);
        // Vertices with no varyings are alike wherever their positions are.
        if draw.call.format.vertex_words() == Vertex::WORDS {
            source.triangles = source.welded;
        }
        self.draw_from(object, source, draw);
    }

    /// As [`draw`](Self::draw), for a draw that may not fit even the shortest list.
    pub fn draw_large(&mut self, object: &Object, draw: &Draw<'_, 'a>) {
        if self.list.is_too_short_for(draw.call.least_words()) {
            self.draw_beside_list(object, draw);
        } else {
            self.draw(object, draw);
        }
    }

    #[inline(never)]
    fn draw_beside_list(&mut self, object: &Object, draw: &Draw<'_, 'a>) {
        let Self { view, lights, region, counted_from, hidden_backs, joins, .. } = *self;
        let (stats, row_cache, submitted) = (&mut *self.stats, &mut *self.row_cache, &mut 0);
        self.list.with_memory(&mut [0; Draw::MAX_WORDS], |list| {
            let estimate = None;
            let pass = &mut Pass {
                list,
                view,
                lights,
                region,
                counted_from,
                estimate,
                hidden_backs,
                stats,
                row_cache,
                submitted,
                joins,
                slab: None,
            };
            pass.draw(object, draw);
            pass.list.flush();
        });
    }

    #[inline(never)]
    pub(super) fn draw_from(&mut self, object: &Object, source: &Source, draw: &Draw<'_, 'a>) {
        let (mesh, view, region) = (object.mesh, self.view, self.region);
        let counted = self.counted(object.rows);
        let mut culler = ClusterCuller::new(view, object, draw.two_sided, self.hidden_backs);
        if !mesh.clusters.is_empty() {
            culler.prepare(
                region.open_beyond(object.rows),
                counted.start == i32::MIN,
                draw.margin(),
            );
        }
        // Procedural geometry has no positions, and about a vertex for every two triangles.
        let vertices =
            mesh.positions.len().max(mesh.triangles.len() / 2).min(mesh.triangles.len() * 3);
        let words = draw.call.format.words(mesh.triangles.len(), vertices);
        if let Some(estimate) = &mut self.estimate {
            let per_16_triangles =
                divide(words.min(1 << 26) as u32 * 16, mesh.triangles.len() as u32);
            return culler
                .estimate(estimate, (per_16_triangles as usize).saturating_mul(object.weight));
        }
        if words > 400
            && self.lists_whole_frame()
            && !culler.skips_enclosed()
            && object.is_mostly_in(view)
        {
            // Well under the half that a closed mesh shows, so that this is seldom wrong.
            self.list.expect(words / 8 * 3);
        }
        let room = &mut MaybeUninit::uninit();
        let cache = source.culler(room);
        let assembler = &mut Assembler::new(
            FaceWriter::new(&mut self.list, &draw.call, mesh.triangles.len()),
            source,
            draw,
            region,
            counted,
            self.joins,
        );
        while let Some(group) = &mut culler.next()
            && assembler.triangles(cache, group)
        {}
        let mut tally = assembler.tally;
        let total = if counted.start == i32::MIN { mesh.triangles.len() as u32 } else { 0 };
        tally.rejected += culler.rejected.min(total);
        self.stats.add_triangles(total, &tally);
    }
}
