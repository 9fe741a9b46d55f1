//! Bounding spheres and boxes.

use super::{Fx, Transform, Vec3, each, mul, unlikely};

/// A ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sphere {
    /// Its middle.
    pub center: Vec3,
    /// The distance from the middle to the surface.
    pub radius: Fx,
}

impl Sphere {
    /// Whether `point` is inside or on the surface.
    pub fn contains(&self, point: Vec3) -> bool {
        self.intersects(&Self { center: point, radius: Fx::ZERO })
    }

    /// Whether the spheres touch or overlap.
    pub fn intersects(&self, other: &Self) -> bool {
        // Distances and sums of radii reach twice as far as an `Fx` does.
        let square = |bits: i64| bits.wrapping_mul(bits) as u64;
        let apart = other.center.offset_from(self.center).map(square);
        let reach = i64::from(self.radius.to_bits()) + i64::from(other.radius.to_bits());
        reach >= 0 && apart.into_iter().fold(0, u64::saturating_add) <= square(reach)
    }

    /// The smallest box that holds the sphere.
    pub const fn bounding_box(&self) -> Aabb {
        let (Vec3 { x, y, z }, by) = (self.center, self.radius);
        Aabb {
            min: Vec3::new(x.saturating_sub(by), y.saturating_sub(by), z.saturating_sub(by)),
            max: Vec3::new(x.saturating_add(by), y.saturating_add(by), z.saturating_add(by)),
        }
    }

    /// A sphere that holds this one after `transform`.
    pub const fn transformed(&self, transform: &Transform) -> Self {
        let radius = mul(self.radius, transform.largest_scale()).saturating_add(Fx::from_bits(2));
        let is_centered = matches!(self.center.to_bits(), [0, 0, 0]);
        let center = if is_centered { transform.position } else { transform.apply(self.center) };
        Self { center, radius }
    }
}

/// A box whose edges run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Aabb {
    /// The corner with the least coordinates.
    pub min: Vec3,
    /// The corner with the greatest coordinates.
    pub max: Vec3,
}

impl Aabb {
    /// The smallest box that holds `points`, or `None` if there are none.
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let mut points = points.into_iter().map(|point| point.to_bits());
        let (mut min, mut max) = points.next().map(|first| (first, first))?;
        for point in points {
            each!(|axis| if point[axis] < min[axis] {
                unlikely();
                min[axis] = point[axis];
            } else if point[axis] > max[axis] {
                unlikely();
                max[axis] = point[axis];
            });
        }
        Some(Self { min: Vec3::from_bits(min), max: Vec3::from_bits(max) })
    }

    /// The middle.
    pub fn center(&self) -> Vec3 {
        let (min, max) = (self.min, self.max);
        Vec3::new(min.x.mean(max.x), min.y.mean(max.y), min.z.mean(max.z))
    }

    /// Whether `point` is inside or on the surface.
    pub fn contains(&self, point: Vec3) -> bool {
        self.intersects(&Self { min: point, max: point })
    }

    /// Whether the boxes touch or overlap.
    pub fn intersects(&self, other: &Self) -> bool {
        let (low, high) = (self.min.max(other.min), self.max.min(other.max));
        low.x <= high.x && low.y <= high.y && low.z <= high.z
    }

    /// The smallest box that holds both.
    pub fn union(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// A sphere that holds the box.
    pub fn bounding_sphere(&self) -> Sphere {
        let center = self.center();
        Sphere { center, radius: (self.max - center).length().saturating_add(Fx::DELTA) }
    }
}
