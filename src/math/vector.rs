//! Points and offsets in space.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::reciprocal::normalize;
use super::scalar::from_product;
use super::wide::{cross_wide, mul_wide, saturate};
use super::{Fx, each, mul, root};

/// A point or an offset. All its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Vec3 {
    /// To the right.
    pub x: Fx,
    /// Up.
    pub y: Fx,
    /// Toward the viewer.
    pub z: Fx,
}

/// A [`Vec3`] constant, converted at compile time.
///
/// ```
/// use fixel::{fx, vec3};
/// assert_eq!(vec3!(3, -4, 0).length(), fx!(5));
/// ```
#[macro_export]
macro_rules! vec3 {
    ($x:expr, $y:expr, $z:expr $(,)?) => {
        $crate::math::Vec3 { x: $crate::fx!($x), y: $crate::fx!($y), z: $crate::fx!($z) }
    };
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = vec3!(0, 0, 0);
    /// One on every axis.
    pub const ONE: Self = vec3!(1, 1, 1);
    /// One unit to the right.
    pub const X: Self = vec3!(1, 0, 0);
    /// One unit up.
    pub const Y: Self = vec3!(0, 1, 0);
    /// One unit toward the viewer.
    pub const Z: Self = vec3!(0, 0, 1);

    /// A vector from its components; [`vec3!`](crate::vec3) writes constants.
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// The same value on every axis.
    pub const fn splat(value: Fx) -> Self {
        Self::new(value, value, value)
    }

    /// A vector from the bits of its components.
    pub const fn from_bits([x, y, z]: [i32; 3]) -> Self {
        Self::new(Fx::from_bits(x), Fx::from_bits(y), Fx::from_bits(z))
    }

    /// The bits of the components.
    pub const fn to_bits(self) -> [i32; 3] {
        [self.x.to_bits(), self.y.to_bits(), self.z.to_bits()]
    }

    /// The dot product.
    pub const fn dot(self, other: Self) -> Fx {
        let (a, b) = (self.to_bits(), other.to_bits());
        let sum = mul_wide(a[0], b[0]).saturating_add(mul_wide(a[1], b[1]));
        from_product(sum.saturating_add(mul_wide(a[2], b[2])))
    }

    /// The cross product.
    pub const fn cross(self, other: Self) -> Self {
        let [x, y, z] = cross_wide(&self.to_bits(), &other.to_bits());
        Self::new(from_product(x), from_product(y), from_product(z))
    }

    /// The length, rounded down.
    pub const fn length(self) -> Fx {
        Fx::from_bits(saturate(root(self.square_bits()) as i64))
    }

    /// The vector at unit length; zero stays zero.
    pub const fn normalized(self) -> Self {
        match normalize(self.offset_from(Self::ZERO)) {
            Some(unit) => Self::from_q30(unit),
            None => Self::ZERO,
        }
    }

    /// The point `amount` of the way to `other`.
    pub fn lerp(self, other: Self, amount: Fx) -> Self {
        // The offset between two points may not fit in a vector.
        let times_amount = |value: Fx| mul_wide(value.to_bits(), amount.to_bits());
        self.zip(other, |from, to| {
            let start = i64::from(from.to_bits()) << 16;
            from_product(start.saturating_add(times_amount(to) - times_amount(from)))
        })
    }

    /// The lesser component on each axis.
    pub fn min(self, other: Self) -> Self {
        self.zip(other, Fx::min)
    }

    /// The greater component on each axis.
    pub fn max(self, other: Self) -> Self {
        self.zip(other, Fx::max)
    }

    /// The squared length in 32.32, which always fits.
    pub const fn square_bits(self) -> u64 {
        let [x, y, z] = self.to_bits();
        mul_wide(x, x) as u64 + mul_wide(y, y) as u64 + mul_wide(z, z) as u64
    }

    /// `self - origin` in bits, exact even across the whole range.
    #[inline(always)]
    pub const fn offset_from(self, origin: Self) -> [i64; 3] {
        self.wide_offset(&origin)
    }

    /// By reference, so that a call copies nothing.
    #[cfg_attr(target_os = "none", inline(never))]
    const fn wide_offset(&self, origin: &Self) -> [i64; 3] {
        self.offset_from_inline(origin)
    }

    #[inline(always)]
    pub(crate) const fn offset_from_inline(&self, origin: &Self) -> [i64; 3] {
        let (a, b) = (self.to_bits(), origin.to_bits());
        [a[0] as i64 - b[0] as i64, a[1] as i64 - b[1] as i64, a[2] as i64 - b[2] as i64]
    }

    /// The nearest to parts in 2.30, of at most one.
    pub const fn from_q30(parts: [i32; 3]) -> Self {
        Self::from_bits(each!(|axis| parts[axis].wrapping_add(1 << 13) >> 14))
    }

    fn zip(self, other: Self, combine: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(combine(self.x, other.x), combine(self.y, other.y), combine(self.z, other.z))
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, Fx::saturating_add)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, Fx::saturating_sub)
    }
}

impl AddAssign for Vec3 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<Fx> for Vec3 {
    type Output = Self;
    fn mul(self, factor: Fx) -> Self {
        self.zip(Self::splat(factor), mul)
    }
}
