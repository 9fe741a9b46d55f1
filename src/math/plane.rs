//! Planes, and the side of one on which a point lies.

use super::reciprocal::normalize;
use super::wide::{cross_wide, dot_wide, saturate};
use super::{Fx, Vec3};

/// Where a point lies relative to a [`Plane`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// On the side that the normal points to.
    Front,
    /// Within half a step of [`Fx`] of the plane.
    On,
    /// On the other side.
    Back,
}

/// A plane with a front and a back. Distances are within 0.001 anywhere in the world.
///
/// ```
/// use fixel::math::{Plane, Side, Vec3};
/// let wall = Plane::from_points(Vec3::ZERO, Vec3::X, Vec3::Y).unwrap();
/// assert_eq!(wall.side(Vec3::Z), Side::Front);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plane {
    /// In 2.30.
    normal: [i32; 3],
    /// The normal's dot product with any point on the plane.
    height: i64,
}

impl Plane {
    /// The plane through `point` that faces along `normal`, or `None` if that is zero.
    pub const fn new(point: Vec3, normal: Vec3) -> Option<Self> {
        Self::facing(point, normal.offset_from(Vec3::ZERO))
    }

    /// The plane from whose front the points run counter-clockwise, or `None` if they are in line.
    pub fn from_points(a: Vec3, b: Vec3, c: Vec3) -> Option<Self> {
        let side = |to: Vec3| {
            let offset = to.offset_from(a);
            let too_long = offset.iter().any(|&bits| i32::try_from(bits).is_err());
            offset.map(|bits| (bits >> u32::from(too_long)) as i32)
        };
        Self::facing(a, cross_wide(&side(b), &side(c)))
    }

    /// The unit vector that points to the front.
    pub const fn normal(&self) -> Vec3 {
        Vec3::from_q30(self.normal)
    }

    /// How far `point` is in front of the plane; negative behind it.
    pub const fn distance(&self, point: Vec3) -> Fx {
        let above = dot_wide(&self.normal, &point.to_bits()) - self.height;
        Fx::from_bits(saturate((above + (1 << 29)) >> 30))
    }

    /// Whether rays that travel in a direction meet its front.
    #[inline(always)]
    pub(crate) const fn faces(&self, rays: &[i32; 3]) -> bool {
        dot_wide(&self.normal, rays) < 0
    }

    /// The side on which `point` lies.
    pub const fn side(&self, point: Vec3) -> Side {
        match self.distance(point).to_bits() {
            1.. => Side::Front,
            0 => Side::On,
            _ => Side::Back,
        }
    }

    const fn facing(point: Vec3, normal: [i64; 3]) -> Option<Self> {
        match normalize(normal) {
            Some(normal) => Some(Self { normal, height: dot_wide(&normal, &point.to_bits()) }),
            None => None,
        }
    }
}
