//! Skipping a mesh's clusters by their bounds.

use core::ops::Range;

use super::cut::Cut;
use super::frustum::Ball;
use super::viewpoint::Viewpoint;
use super::{LoadEstimate, Object, View};
use crate::list::Interval;
use crate::math::wide::bit_length;
use crate::scene::{Cluster, FaceBound, Shell};

/// Triangles that no cluster holds are given out in groups of so many.
const AT_A_TIME: usize = 48;

/// Some of a mesh's triangles.
pub struct Group<'g> {
    pub triangles: Range<usize>,
    /// Whether their backs are drawn.
    pub two_sided: bool,
    pub cluster: Option<(&'g Cluster, &'g ClusterCuller<'g>)>,
}

impl Group<'_> {
    /// A bit for each of its first 32 triangles, from the lowest, that may show. It drops those.
    #[inline(never)]
    pub fn take(&mut self) -> u32 {
        let (first, count) = (self.triangles.start, self.triangles.len().min(32));
        self.triangles.start += count;
        let mut wanted = !u32::MAX.unbounded_shl(count as u32);
        let Some((cluster, culler)) = self.cluster else { return wanted };
        let mesh = culler.object.mesh;
        if let Some(from) = culler.viewpoint.as_ref().filter(|_| !self.two_sided)
            && let Some(planes) = mesh.face_planes.get(first..first + count)
        {
            wanted = FaceBound::passing(&from.test(cluster), planes);
        }
        if culler.is_cut
            && let Some(spheres) = mesh.face_spheres.get(first..first + count)
        {
            wanted &= culler.within_cuts(cluster, spheres);
        }
        wanted
    }
}

/// Gives out the triangles of an object that may concern a region, a cluster at a time.
#[repr(C)]
pub struct ClusterCuller<'o> {
    /// Whether so much of the object is in view that looking for clusters outside would not pay.
    mostly_in: bool,
    /// Whether this region has to count triangles that have no rows to be counted by: those that
    /// are outside the view, or clipped. It must then look at clusters that lie elsewhere.
    thorough: bool,
    /// Whether it is thorough, and some may be clipped.
    counts_clipped: bool,
    /// Whether the object runs on past the region.
    is_cut: bool,
    /// The triangles so far in clusters that lie outside the view.
    pub rejected: u32,
    /// The region's top and bottom.
    cuts: [Cut; 2],
    viewpoint: Option<Viewpoint>,
    /// A bit for each shell that is drawn one-sided, and whether all else is.
    one_sided: (u32, bool),
    /// What is left of the mesh.
    triangles: Range<usize>,
    clusters: &'o [Cluster],
    view: &'o View,
    object: &'o Object<'o>,
}

impl<'o> ClusterCuller<'o> {
    /// A culler that must be [prepared](Self::prepare) if the mesh has clusters.
    #[inline(always)]
    pub fn new(view: &'o View, object: &'o Object, two_sided: bool, hidden_backs: u32) -> Self {
        Self {
            one_sided: if view.culling.back_faces {
                (hidden_backs, !two_sided)
            } else {
                (0, false)
            },
            mostly_in: false,
            thorough: false,
            counts_clipped: false,
            is_cut: false,
            rejected: 0,
            cuts: [Cut::OPEN, Cut::OPEN],
            viewpoint: None,
            triangles: 0..object.mesh.triangles.len(),
            clusters: object.mesh.valid_clusters(),
            view,
            object,
        }
    }

    /// The `region` has no end wherever the object ends within it, and may be the object's first.
    #[inline(never)]
    pub fn prepare(&mut self, region: Interval, is_first: bool, margin: i32) {
        let (view, Object { mesh, pose, placement, bounds, .. }) = (self.view, self.object);
        if self.one_sided.0 >> Shell::ENCLOSED & 1 != 0 {
            while let [others @ .., Cluster { shell: Shell::ENCLOSED, triangles, .. }] =
                self.clusters
            {
                self.triangles.end = self.triangles.end.saturating_sub((*triangles).into());
                self.clusters = others;
            }
        }
        self.mostly_in = self.object.is_mostly_in(view);
        self.counts_clipped = is_first && !placement.frustum.holds_ball(bounds);
        self.thorough = is_first && !self.mostly_in || self.counts_clipped;
        // One cluster would be skipped only from behind, which is not worth finding out.
        if self.one_sided != (0, false) && mesh.clusters.len() > 1 {
            self.viewpoint = Some(Viewpoint::new(view, &mesh.grid, pose));
        }
        self.is_cut = self.cuts[0].set(view, (placement, bounds), region.start, -1, margin)
            | self.cuts[1].set(view, (placement, bounds), region.end, 1, margin);
    }

    /// Whether it leaves out the mesh's [enclosed faces](Shell::ENCLOSED).
    #[inline(always)]
    pub fn skips_enclosed(&self) -> bool {
        self.triangles.end != self.object.mesh.triangles.len()
    }

    /// The next triangles to go through.
    #[inline(always)]
    pub fn next(&mut self) -> Option<Group<'_>> {
        let cluster = if self.clusters.is_empty() { None } else { self.next_cluster() };
        let count = cluster.map_or(AT_A_TIME, |cluster| cluster.triangles.into());
        let Range { start, end } = self.triangles;
        self.triangles.start = end.min(start.saturating_add(count));
        (start < end).then(|| Group {
            triangles: start..self.triangles.start,
            two_sided: self.is_two_sided(cluster),
            cluster: cluster.map(|cluster| (cluster, &*self)),
        })
    }

    /// Adds the mesh to `estimate`, given the words that sixteen listed triangles take.
    #[inline(never)]
    pub fn estimate(&self, estimate: &mut LoadEstimate, per_16_triangles: usize) {
        // A few dozen clusters measure a mesh about as well as all of them.
        let stride = 1 << bit_length(self.clusters.len() as u64 * 5 / 512).min(2);
        let (frustum, limits) = (&self.object.placement.frustum, self.object.rows);
        let mut add = |rows, triangles: usize, eighths: usize| {
            estimate.add(rows, (triangles * eighths / 8).saturating_mul(per_16_triangles) / 16);
        };
        // Half of a mesh faces the eye, and more of the clusters that are left.
        let eighths = |cluster| {
            if self.is_two_sided(cluster) { 8 } else { 4 + usize::from(cluster.is_some()) }
        };
        if self.clusters.is_empty() {
            return add(limits, self.triangles.len(), eighths(None));
        }
        for cluster in self.clusters.iter().step_by(stride) {
            if !self.faces_away(cluster) {
                let ball = &self.ball(cluster);
                if self.mostly_in || !frustum.misses(self.view, ball) {
                    let rows = ball.rows(self.view, frustum.fixed_w, limits);
                    add(rows, stride * usize::from(cluster.triangles), eighths(Some(cluster)));
                }
            }
        }
    }

    #[inline(always)]
    fn is_two_sided(&self, cluster: Option<&Cluster>) -> bool {
        let (shells, all) = self.one_sided;
        !all && shells >> cluster.map_or(Shell::NONE, |cluster| cluster.shell.min(Shell::NONE)) & 1
            == 0
    }

    /// Drops the clusters at the front that are of no concern to the region, with their triangles.
    /// In a frame of many regions that is most of them.
    #[inline(never)]
    fn next_cluster(&mut self) -> Option<&'o Cluster> {
        let (mut rest, mut skipped, mut next) = (self.clusters, 0, None);
        while let Some(cluster) = rest.split_off_first() {
            let excludes = |cut: &Cut| cut.excludes(&cluster.center, cluster.radius);
            let elsewhere = self.is_cut && (excludes(&self.cuts[0]) || excludes(&self.cuts[1]));
            if (!elsewhere || self.thorough) && self.keeps(cluster, elsewhere) {
                next = Some(cluster);
                break;
            }
            skipped += usize::from(cluster.triangles);
        }
        (self.clusters, self.triangles.start) =
            (rest, self.triangles.start.saturating_add(skipped));
        next
    }

    /// Whether a cluster has to be gone through. One that lies `elsewhere` does if it may be clipped.
    #[inline(always)]
    fn keeps(&mut self, cluster: &Cluster, elsewhere: bool) -> bool {
        if self.faces_away(cluster) {
            return false;
        } else if self.mostly_in && !elsewhere {
            return true;
        }
        let (frustum, ball) = (&self.object.placement.frustum, &self.ball(cluster));
        if !self.mostly_in && frustum.misses(self.view, ball) {
            self.rejected = self.rejected.wrapping_add(cluster.triangles.into());
            return false;
        }
        !elsewhere || self.counts_clipped && !frustum.holds_ball(ball)
    }

    /// A bit for each of a cluster's triangles, by their `spheres`, that may concern the region.
    #[inline(never)]
    fn within_cuts(&self, cluster: &Cluster, spheres: &[FaceBound]) -> u32 {
        let within = |cut: &Cut| cut.within(cluster, spheres);
        let wanted = within(&self.cuts[0]) & within(&self.cuts[1]);
        let is_held = || self.object.placement.frustum.holds_ball(&self.ball(cluster));
        if wanted == !0 || !self.counts_clipped || is_held() { wanted } else { !0 }
    }

    #[inline(never)]
    fn faces_away(&self, cluster: &Cluster) -> bool {
        self.viewpoint.as_ref().is_some_and(|from| from.sees_only_backs(cluster))
            && !self.is_two_sided(Some(cluster))
    }

    #[inline(never)]
    fn ball(&self, cluster: &Cluster) -> Ball {
        self.object.placement.ball_at(&cluster.center, cluster.radius)
    }
}
