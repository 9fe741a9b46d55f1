//! Skipping a mesh's clusters by their bounds.

use super::frustum::Ball;
use super::placement::{RowPlane, Viewpoint};
use super::{Object, Style, View};
use crate::describe::Cluster;
use crate::list::{Interval, SUBPIXEL_BITS};
use crate::math::{Direction, each};

/// The most triangles that are gone through in vain once the list is full.
const AT_A_TIME: usize = 128;

/// Gives out the triangles of an object that may concern a region, a cluster at a time.
#[repr(C)]
pub struct Sieve<'o> {
    /// Whether so much of the object is in view that looking for clusters outside would not pay.
    mostly_in: bool,
    /// Whether this region has to count triangles that have no rows to be counted by: those that
    /// are outside the view, or clipped. It must then look at clusters that lie elsewhere.
    thorough: bool,
    /// The triangles so far in clusters that lie outside the view.
    pub rejected: u32,
    /// The region's top and bottom.
    cuts: [Cut; 2],
    viewpoint: Option<Viewpoint>,
    /// What is left of the mesh.
    triangles: &'o [[u16; 3]],
    clusters: &'o [Cluster],
    view: &'o View,
    object: &'o Object<'o>,
}

impl<'o> Sieve<'o> {
    /// A sieve that must be [prepared](Self::prepare) if the mesh has clusters.
    #[inline(always)]
    pub fn new(view: &'o View, object: &'o Object) -> Self {
        Self {
            mostly_in: false,
            thorough: false,
            rejected: 0,
            cuts: [Cut::OPEN, Cut::OPEN],
            viewpoint: None,
            triangles: object.mesh.triangles,
            clusters: object.mesh.clusters,
            view,
            object,
        }
    }

    /// `counted` is the region, without an end wherever the object ends within it.
    #[inline(never)]
    pub fn prepare(&mut self, counted: Interval, style: &Style) {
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

    /// The next triangles to go through, and their cluster if they have one.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(&'o [[u16; 3]], Option<&'o Cluster>)> {
        let cluster = if self.clusters.is_empty() { None } else { self.next_cluster() };
        let count = cluster.map_or(AT_A_TIME, |cluster| cluster.triangles.into());
        let triangles;
        (triangles, self.triangles) = self.triangles.split_at(count.min(self.triangles.len()));
        (cluster.is_some() || !triangles.is_empty()).then_some((triangles, cluster))
    }

    /// Drops the clusters at the front that are of no concern to the region, with their triangles.
    /// In a frame of many regions that is most of them.
    #[inline(never)]
    fn next_cluster(&mut self) -> Option<&'o Cluster> {
        let (mut rest, mut skipped, mut next) = (self.clusters, 0, None);
        while let Some(cluster) = rest.split_off_first() {
            let elsewhere = self.cuts[0].excludes(cluster) || self.cuts[1].excludes(cluster);
            if (!elsewhere || self.thorough) && self.keeps(cluster, elsewhere) {
                next = Some(cluster);
                break;
            }
            skipped += usize::from(cluster.triangles);
        }
        (self.clusters, self.triangles) = (rest, self.triangles.get(skipped..).unwrap_or_default());
        next
    }

    /// Whether a cluster has to be gone through. One that lies `elsewhere` does if it may be clipped.
    #[inline(never)]
    fn keeps(&mut self, cluster: &Cluster, elsewhere: bool) -> bool {
        if self.viewpoint.as_ref().is_some_and(|from| from.sees_only_backs(cluster)) {
            return false;
        } else if self.mostly_in && !elsewhere {
            return true;
        }
        let (frustum, ball) = (&self.object.placement.frustum, &self.ball(cluster));
        if !self.mostly_in && frustum.misses(self.view, ball) {
            self.rejected = self.rejected.wrapping_add(cluster.triangles.into());
            return false;
        }
        !(elsewhere && frustum.holds_ball(ball))
    }

    #[inline(never)]
    fn ball(&self, cluster: &Cluster) -> Ball {
        let placement = &self.object.placement;
        placement.ball(placement.to_view.apply_seldom(&cluster.center), cluster.radius)
    }

    /// The rows that a cluster may touch.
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
        let Object { placement, bounds, .. } = object;
        let (RowPlane { normal, origin }, frustum) =
            (placement.plane_of(view, row - 1), &placement.frustum);
        self.normal = each!(|axis| side * (normal[axis] >> 16));
        // Triangles stray from their cluster's ball by a few sub-pixels of rounding.
        let farthest = frustum.w(bounds.center[2] + bounds.deep).max(0);
        let stray = (farthest >> (10 + SUBPIXEL_BITS)) * (margin + 4);
        self.limit = stray + ERROR - side * origin;
        self.reach = Direction::with_length(self.normal).1 as i32 + 4;
    }

    #[inline(always)]
    fn excludes(&self, cluster: &Cluster) -> bool {
        let [x, y, z] = each!(|axis| self.normal[axis] * i32::from(cluster.center[axis]));
        x + y + z - self.reach * i32::from(cluster.radius) > self.limit
    }
}
