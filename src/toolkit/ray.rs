//! Rays, and the boxes and triangles that they hit.

use super::broad_phase::LocalBox;
use super::ray_space::RaySpace;
use crate::math::reciprocal::quotient;
use crate::math::{Aabb, Fx, Rotation, Transform, Vec3};
use crate::{Mesh, Model, Part};

/// A straight path from a point, for picking, shots and lines of sight.
///
/// [`Viewport::ray`](super::Viewport::ray) gives the one under a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    pub(super) origin: Vec3,
    /// From the world to the space in which the ray runs along -Z.
    pub(super) to_own: Rotation,
    pub(super) length: Fx,
}

/// Where a ray or a [`Sweep`](super::Sweep) meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// How far along the ray; [`Ray::at`] gives the point.
    pub distance: Fx,
    /// The unit vector out of the surface, on the side that was hit. Where a sweep meets an edge or
    /// a corner, it points from there to the sphere's centre.
    pub normal: Vec3,
    /// The place of the mesh among its model's parts.
    /// [`Assembly::name_of`](super::Assembly::name_of) gives its name.
    pub part: usize,
    /// The place of the triangle in its mesh.
    pub triangle: usize,
}

impl Ray {
    /// The longest ray from `origin` along `direction`, which may have any length. Zero means -Z.
    pub const fn new(origin: Vec3, direction: Vec3) -> Self {
        let to_own = Rotation::look_at(Vec3::ZERO, direction, Vec3::Y).inverse();
        Self { origin, to_own, length: Fx::MAX }
    }

    /// The ray that starts at `from` and ends at `to`.
    pub fn between(from: Vec3, to: Vec3) -> Self {
        Self::new(from, to - from).with_length((to - from).length())
    }

    /// The ray that ends after `length`.
    pub const fn with_length(self, length: Fx) -> Self {
        Self { length, ..self }
    }

    /// The direction it goes, at unit length.
    pub fn direction(&self) -> Vec3 {
        Vec3::from_q30(self.direction_q30())
    }

    /// The point `distance` from its start.
    pub fn at(&self, distance: Fx) -> Vec3 {
        self.origin
            + self.to_own.inverse().apply(Vec3::new(Fx::ZERO, Fx::ZERO, distance.saturating_neg()))
    }

    /// The distances at which it enters and leaves `bounds`, if it touches them.
    pub fn crosses(&self, bounds: &Aabb) -> Option<(Fx, Fx)> {
        /// In bits, so that rounding loses no hit on a face of the box.
        const MARGIN: i64 = 4;
        let (low, high) =
            (bounds.min.offset_from(self.origin), bounds.max.offset_from(self.origin));
        let (mut enters, mut leaves) = (0, i64::from(self.length.to_bits()));
        for ((low, high), step) in low.into_iter().zip(high).zip(self.direction_q30()) {
            let (low, high) = (low - MARGIN, high + MARGIN);
            let (first, last) = if step < 0 { (-high, -low) } else { (low, high) };
            let distance_to = |offset| quotient(offset, step.unsigned_abs().into(), 30);
            if last < 0 || (step == 0 && first > 0) {
                return None;
            } else if step != 0 {
                (enters, leaves) = (enters.max(distance_to(first)), leaves.min(distance_to(last)));
            }
        }
        (enters <= leaves).then(|| (Fx::from_bits(enters as i32), Fx::from_bits(leaves as i32)))
    }

    /// The nearest triangle of a posed model that it hits, from a side that would be drawn.
    pub fn hit(&self, model: &Model, pose: &Transform) -> Option<Hit> {
        let bounds = self.bounds_in(pose);
        let hit = |part: &Part| self.hit_within(&bounds, &part.mesh, pose, part.material.two_sided);
        nearest(model.parts.iter().map(hit))
    }

    /// The nearest triangle of a posed mesh that it hits. It never slips between two that share an
    /// edge.
    pub fn hit_mesh(&self, mesh: &Mesh, pose: &Transform, two_sided: bool) -> Option<Hit> {
        self.hit_within(&self.bounds_in(pose), mesh, pose, two_sided)
    }

    fn bounds_in(&self, pose: &Transform) -> LocalBox {
        let end = self.at(self.length);
        LocalBox::new(&Aabb { min: self.origin.min(end), max: self.origin.max(end) }, pose)
    }

    fn hit_within(
        &self,
        bounds: &LocalBox,
        mesh: &Mesh,
        pose: &Transform,
        two_sided: bool,
    ) -> Option<Hit> {
        let search = bounds.on(mesh)?;
        let space = self.space(Fx::ZERO, mesh, pose)?;
        let mut first: Option<(Fx, _, _)> = None;
        search.for_each(&|cluster| space.may_touch(cluster), &mut |triangle, corners| {
            if let Some((distance, counter_clockwise)) = space.pierces(corners)
                && (two_sided || counter_clockwise != pose.is_mirrored())
                && (Fx::ZERO..=self.length).contains(&distance)
                && first.is_none_or(|(least, ..)| distance < least)
                && let Some(normal) = space.normal(corners)
            {
                let facing = if counter_clockwise { normal } else { normal.map(i32::wrapping_neg) };
                first = Some((distance, triangle, facing));
            }
        });
        first.map(|(distance, triangle, normal)| self.hit_at(distance, triangle, normal))
    }

    /// `normal` is in the ray's own space, in 2.30.
    pub(super) fn hit_at(&self, distance: Fx, triangle: usize, normal: [i32; 3]) -> Hit {
        let normal = self.to_own.inverse().apply(Vec3::from_bits(normal));
        Hit { distance, normal: Vec3::from_q30(normal.to_bits()), part: 0, triangle }
    }

    fn direction_q30(&self) -> [i32; 3] {
        self.to_own.rows()[2].map(i32::wrapping_neg)
    }

    pub(super) fn space(&self, margin: Fx, mesh: &Mesh, pose: &Transform) -> Option<RaySpace> {
        RaySpace::new(self.origin, &self.to_own, margin, mesh, pose)
    }
}

/// The nearest of each part's hit, with the part's index.
pub(super) fn nearest(hits: impl Iterator<Item = Option<Hit>>) -> Option<Hit> {
    let hits = hits.enumerate().filter_map(|(part, hit)| Some(Hit { part, ..hit? }));
    hits.min_by_key(|hit| hit.distance)
}
