//! Skipping a mesh's clusters by their bounds.

use super::frustum::Ball;
use super::placement::Viewpoint;
use super::{Object, Style, View};
use crate::describe::Cluster;
use crate::list::{Interval, SUBPIXEL_BITS};
use crate::math::wide::mul_short;
use crate::math::{Direction, each};

/// What a cluster's bounds say of its triangles.
pub enum Verdict {
    Walk,
    Back,
    /// They lie outside the view.
    Rejected,
}

/// The tests of one object's clusters.
#[repr(C)]
pub struct Sieve<'o> {
    /// Whether so much of the object is in view that looking for clusters outside would not pay.
    mostly_in: bool,
    /// Whether this region has to count triangles that have no rows to be counted by: those that
    /// are outside the view, or clipped. It must then look at clusters that lie elsewhere.
    thorough: bool,
    /// The region's top and bottom.
    cuts: [Cut; 2],
    viewpoint: Option<Viewpoint>,
    view: &'o View,
    object: &'o Object<'o>,
}

impl<'o> Sieve<'o> {
    /// `counted` is the region, without an end wherever the object ends within it.
    #[inline(always)]
    pub fn new(view: &'o View, object: &'o Object, counted: Interval, style: &Style) -> Self {
        let cuts = [Cut::OPEN, Cut::OPEN];
        let mut sieve =
            Self { mostly_in: false, thorough: false, cuts, viewpoint: None, view, object };
        if !object.mesh.clusters.is_empty() {
            sieve.prepare(counted, style);
        }
        sieve
    }

    #[inline(never)]
    fn prepare(&mut self, counted: Interval, style: &Style) {
        let (view, Object { mesh, pose, placement, bounds, .. }) = (self.view, self.object);
        self.mostly_in = self.object.is_mostly_in(view);
        self.thorough =
            counted.start == i32::MIN && !(self.mostly_in && placement.frustum.holds_ball(bounds));
        // One cluster would be skipped only from behind, which is not worth finding out.
        if !style.two_sided && mesh.clusters.len() > 1 {
            self.viewpoint = placement.viewpoint(view, &mesh.grid, pose);
        }
        self.cuts[0].set(view, self.object, counted.start, -1, style.margin);
        self.cuts[1].set(view, self.object, counted.end, 1, style.margin);
    }

    /// Drops the clusters at the front that are of no concern to the region, and counts their
    /// triangles. In a frame of many regions that is most of them.
    #[inline(never)]
    pub fn skip(&self, clusters: &mut &[Cluster]) -> usize {
        let (mut rest, mut skipped) = (*clusters, 0);
        while let [cluster, others @ ..] = rest
            && (self.cuts[0].excludes(cluster) || self.cuts[1].excludes(cluster))
            && !(self.thorough && self.has_no_rows(cluster))
        {
            (rest, skipped) = (others, skipped + usize::from(cluster.triangles));
        }
        *clusters = rest;
        skipped
    }

    /// Whether some of its triangles may be outside the view or clipped.
    #[inline(never)]
    fn has_no_rows(&self, cluster: &Cluster) -> bool {
        let (frustum, ball) = (&self.object.placement.frustum, &self.ball(cluster));
        !frustum.holds_ball(ball) || frustum.misses(self.view, ball)
    }

    #[inline(always)]
    pub fn verdict(&self, cluster: &Cluster) -> Verdict {
        let frustum = &self.object.placement.frustum;
        if self.viewpoint.as_ref().is_some_and(|from| from.sees_only_backs(cluster)) {
            Verdict::Back
        } else if !self.mostly_in && frustum.misses(self.view, &self.ball(cluster)) {
            Verdict::Rejected
        } else {
            Verdict::Walk
        }
    }

    #[inline(never)]
    fn ball(&self, cluster: &Cluster) -> Ball {
        let placement = &self.object.placement;
        placement.ball(placement.to_view.apply_seldom(&cluster.center), cluster.radius)
    }

    #[inline(always)]
    pub fn rows(&self, cluster: &Cluster) -> Interval {
        self.object.placement.frustum.rows(&self.ball(cluster), self.object.rows)
    }
}

/// The plane through the eye and the pixel centres just above a row, over a mesh's grid and facing
/// away from the region. Lengths are half those of view space, which keeps their sums in range.
struct Cut {
    normal: [i32; 3],
    /// The length of the normal, rounded up.
    reach: i32,
    /// What lies further along the normal than this is outside the region.
    limit: i32,
}

impl Cut {
    const OPEN: Self = Self { normal: [0, 0, 0], reach: 0, limit: 0 };

    /// Cuts above `row`, if the picture has it. `side` is -1 at a region's top and 1 at its bottom.
    #[inline(never)]
    fn set(&mut self, view: &View, object: &Object, row: i32, side: i32, margin: i32) {
        /// Three coordinates times the step and a half by which the normal may be out.
        const ERROR: i32 = 3 * 0xc000 + 64;
        if !view.screen.rows.contains(row) {
            return;
        }
        let (Object { placement, bounds, .. }, slope) = (object, view.slope_of(row - 1));
        let (map, frustum) = (&placement.to_view, &placement.frustum);
        let tilt = if view.fixed_w.is_some() { 0 } else { i32::from(slope) };
        let along = |y: i32, z: i32| side * (((y >> 1) - (z >> 16) * tilt) >> 16);
        self.normal = each!(|axis| along(map.rows[1][axis], map.rows[2][axis]));
        // Triangles stray from their cluster's ball by a few sub-pixels of rounding.
        let farthest = frustum.w(bounds.center[2] + bounds.deep).max(0);
        let stray = (farthest >> (10 + SUBPIXEL_BITS)) * (margin + 4);
        let offset = (map.offset[1] >> 1) - mul_short(frustum.w(map.offset[2]), slope);
        self.limit = stray + ERROR - side * offset;
        self.reach = Direction::with_length(self.normal).1 as i32 + 4;
    }

    #[inline(always)]
    fn excludes(&self, cluster: &Cluster) -> bool {
        let [x, y, z] = each!(|axis| self.normal[axis] * i32::from(cluster.center[axis]));
        x + y + z - self.reach * i32::from(cluster.radius) > self.limit
    }
}
