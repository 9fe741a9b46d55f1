//! Rays, and the boxes and triangles that they hit.

use crate::math::reciprocal::quotient;
use crate::math::wide::{mul_fraction, mul_q30, mul_short, mul_wide, saturate, times_two_to};
use crate::math::{Aabb, Fx, Rotation, Transform, Vec3, product};
use crate::{Mesh, Model};

/// A straight path from a point, for picking, shots and lines of sight.
///
/// [`Viewport::ray`](super::Viewport::ray) gives the one under a touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ray {
    origin: Vec3,
    /// From the world to the space in which the ray runs along -Z.
    to_own: Rotation,
    length: Fx,
}

/// Where a ray meets a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// How far along the ray; [`Ray::at`] gives the point.
    pub distance: Fx,
    /// The place of the mesh among its model's parts.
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

    /// The way it goes, at unit length.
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
        let hits = model.parts.iter().enumerate().filter_map(|(index, part)| {
            Some(Hit { part: index, ..self.hit_mesh(&part.mesh, pose, part.material.two_sided)? })
        });
        hits.min_by_key(|hit| hit.distance)
    }

    /// The nearest triangle of a posed mesh that it hits. It never slips between two that share an
    /// edge.
    pub fn hit_mesh(&self, mesh: &Mesh, pose: &Transform, two_sided: bool) -> Option<Hit> {
        let sight = Sight::new(self, mesh, pose)?;
        let mut nearest: Option<Hit> = None;
        let mut try_triangles = |first: usize, count: usize| {
            for (triangle, corners) in mesh.triangles.iter().enumerate().skip(first).take(count) {
                if let [Some(a), Some(b), Some(c)] =
                    corners.map(|i| mesh.positions.get(usize::from(i)))
                    && let Some((distance, counter_clockwise)) = sight.pierces([a, b, c])
                    && (two_sided || counter_clockwise != pose.mirrored)
                    && (Fx::ZERO..=self.length).contains(&distance)
                    && nearest.is_none_or(|hit| distance < hit.distance)
                {
                    nearest = Some(Hit { distance, part: 0, triangle });
                }
            }
        };
        let mut first = 0usize;
        for cluster in mesh.clusters {
            if sight.passes_near(&cluster.center, cluster.radius) {
                try_triangles(first, cluster.triangles.into());
            }
            first = first.saturating_add(cluster.triangles.into());
        }
        try_triangles(first, usize::MAX);
        nearest
    }

    fn direction_q30(&self) -> [i32; 3] {
        self.to_own.rows[2].map(i32::wrapping_neg)
    }
}

/// A mesh as seen down a ray, which is then the point (0, 0). Lengths stay below 2^30 units.
struct Sight {
    /// From 65,536 grid steps to units.
    rows: [[i32; 3]; 3],
    /// No 65,536 grid steps are longer than this.
    reach: i32,
    /// The grid's origin: x and y in units, and how far along the ray in bits.
    center: [i32; 2],
    distance: i64,
    /// A unit is this power of two of the world's bits.
    unit: i32,
}

impl Sight {
    /// `None` if the ray passes wide of the mesh.
    fn new(ray: &Ray, mesh: &Mesh, pose: &Transform) -> Option<Self> {
        let [x, y, z] = ray.to_own.apply(pose.apply(mesh.grid.origin) - ray.origin).to_bits();
        let unit = i32::from(pose.exponent) + 3 - i32::from(mesh.grid.fraction_bits);
        let center = [x, y].map(|bits| times_two_to(bits.into(), -unit));
        let sight = Self {
            rows: product(&ray.to_own.rows, &pose.rows).map(|row| row.map(|entry| entry >> 1)),
            reach: (pose.stretch >> 1) + (pose.stretch >> 16),
            center: center.map(|length| length.clamp(-5 << 27, 5 << 27) as i32),
            distance: -i64::from(z),
            unit,
        };
        sight.passes_near(&[0; 3], mesh.radius).then_some(sight)
    }

    fn along(&self, axis: usize, &[x, y, z]: &[i16; 3]) -> i32 {
        let row = &self.rows[axis];
        mul_short(row[0], x) + mul_short(row[1], y) + mul_short(row[2], z)
    }

    fn flatten(&self, position: &[i16; 3]) -> [i32; 2] {
        [self.center[0] + self.along(0, position), self.center[1] + self.along(1, position)]
    }

    fn passes_near(&self, center: &[i16; 3], radius: u16) -> bool {
        let [x, y] = self.flatten(center);
        x.abs().max(y.abs()) <= mul_fraction(self.reach, radius.into()) + 8
    }

    /// How far along the ray a triangle is, and whether its corners run counter-clockwise.
    fn pierces(&self, corners: [&[i16; 3]; 3]) -> Option<(Fx, bool)> {
        let [a, b, c] = corners.map(|corner| self.flatten(corner));
        let area =
            |from: [i32; 2], to: [i32; 2]| mul_wide(from[0], to[1]) - mul_wide(from[1], to[0]);
        let shares = [area(b, c), area(c, a), area(a, b)];
        let (positive, negative) = (shares.iter().any(|&s| s > 0), shares.iter().any(|&s| s < 0));
        if positive == negative {
            return None;
        }
        let whole = shares.iter().map(|share| share.unsigned_abs()).sum();
        let height = shares.iter().zip(corners).map(|(share, corner)| {
            mul_q30(quotient(share.abs(), whole, 30) as i32, self.along(2, corner))
        });
        let height = times_two_to(height.sum::<i32>().into(), self.unit);
        Some((Fx::from_bits(saturate(self.distance.saturating_sub(height))), positive))
    }
}
