//! A mesh as seen down a ray, which is then the point (0, 0) and runs along -Z.

use super::broad_phase::Corners;
use crate::math::reciprocal::{normalize, quotient};
use crate::math::wide::{cross_wide, mul_fraction, mul_q30, mul_short, saturate, times_two_to};
use crate::math::{Fx, Rotation, Transform, Vec3, each, product};
use crate::{Cluster, Mesh};

/// The map from a mesh's grid to a ray's space, in units that keep lengths below 2^30.
pub struct RaySpace {
    /// From 65,536 grid steps to units.
    rows: [[i32; 3]; 3],
    /// No 65,536 grid steps are longer than this.
    reach: i32,
    /// The grid's origin.
    origin: Vec3,
    /// Its x and y in units, brought nearer if they are far wide of the ray.
    center: [i32; 2],
    /// How far from the ray things count, in units.
    margin: i32,
    /// A unit is this power of two of the world's bits.
    unit: i32,
}

impl RaySpace {
    /// For a ray from `start`, into whose axes `to_own` turns. `None` if it passes more than
    /// `margin` wide of the mesh.
    pub fn new(
        start: Vec3,
        to_own: &Rotation,
        margin: Fx,
        mesh: &Mesh,
        pose: &Transform,
    ) -> Option<Self> {
        let origin = to_own.apply(pose.apply(mesh.grid.origin) - start);
        let unit = i32::from(pose.exponent()) + 3 - i32::from(mesh.grid.fraction_bits);
        let units = |length: Fx| times_two_to(length.to_bits().into(), -unit);
        let space = Self {
            rows: product(to_own.rows(), pose.rows()).map(|row| row.map(|entry| entry >> 1)),
            reach: (pose.stretch() >> 1) + (pose.stretch() >> 16),
            origin,
            center: [origin.x, origin.y]
                .map(|length| units(length).clamp(-5 << 27, 5 << 27) as i32),
            margin: units(margin).clamp(0, 11 << 27) as i32 + 8,
            unit,
        };
        space.passes_near(&[0; 3], mesh.valid_radius()).then_some(space)
    }

    pub fn may_touch(&self, cluster: &Cluster) -> bool {
        self.passes_near(&cluster.center, cluster.radius)
    }

    /// The corners' x and y, or `None` if all lie beyond the margin on one side.
    pub fn flatten(&self, corners: Corners) -> Option<[[i32; 3]; 2]> {
        let straddle = |axis: usize| {
            let [a, b, c] = each!(|i| self.center[axis] + self.along(axis, corners[i]));
            (a.min(b).min(c) <= self.margin && a.max(b).max(c) >= -self.margin).then_some([a, b, c])
        };
        Some([straddle(0)?, straddle(1)?])
    }

    /// How far along the ray a triangle is, and whether its corners run counter-clockwise.
    pub fn pierces(&self, corners: Corners) -> Option<(Fx, bool)> {
        let [x, y] = self.flatten(corners)?;
        let weights = cross_wide(&x, &y);
        let (positive, negative) = (weights.iter().any(|&w| w > 0), weights.iter().any(|&w| w < 0));
        if positive == negative {
            return None;
        }
        let whole = weights.iter().map(|weight| weight.unsigned_abs()).sum();
        let height = weights.iter().zip(corners).map(|(weight, corner)| {
            mul_q30(quotient(weight.abs(), whole, 30) as i32, self.along(2, corner))
        });
        let height = times_two_to(height.sum::<i32>().into(), self.unit);
        let distance = (-i64::from(self.origin.z.to_bits())).saturating_sub(height);
        Some((Fx::from_bits(saturate(distance)), positive))
    }

    /// A position in the ray's space, at the world's scale.
    pub fn point(&self, position: &[i16; 3]) -> Vec3 {
        let offset = |axis| saturate(times_two_to(self.along(axis, position).into(), self.unit));
        self.origin + Vec3::from_bits([0, 1, 2].map(offset))
    }

    /// The unit normal, in 2.30, from whose side the corners run counter-clockwise.
    pub fn normal(&self, corners: Corners) -> Option<[i32; 3]> {
        let [a, b, c] = corners.map(|corner| each!(|axis| self.along(axis, corner)));
        normalize(cross_wide(&each!(|axis| b[axis] - a[axis]), &each!(|axis| c[axis] - a[axis])))
    }

    #[inline(never)]
    fn along(&self, axis: usize, &[x, y, z]: &[i16; 3]) -> i32 {
        let Some(row) = self.rows.get(axis) else { return 0 };
        mul_short(row[0], x) + mul_short(row[1], y) + mul_short(row[2], z)
    }

    fn passes_near(&self, center: &[i16; 3], radius: u16) -> bool {
        let reach = mul_fraction(self.reach, radius.into()) + self.margin;
        (0..2).all(|axis| (self.center[axis] + self.along(axis, center)).abs() <= reach)
    }
}
