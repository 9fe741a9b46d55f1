//! Compact unit vectors.

use core::ops::Neg;

use super::reciprocal::{inverse_root_q16, normalize};
use super::wide::{dot_i16, leading_zeros};
use super::{Vec3, each};

/// A unit vector in six bytes, for normals and light: x, y and z with 16,384 standing for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Direction(pub [i16; 3]);

impl Direction {
    /// The value of a component that is exactly one.
    pub const ONE: i16 = 1 << 14;

    /// The direction of a vector of any length. That of zero is zero, which catches no light.
    pub const fn new(vector: Vec3) -> Self {
        Self::of_wide(vector.offset_from(Vec3::ZERO))
    }

    /// The direction as a vector of unit length.
    pub const fn to_vec3(self) -> Vec3 {
        let [x, y, z] = self.0;
        Vec3::from_bits([(x as i32) << 2, (y as i32) << 2, (z as i32) << 2])
    }

    pub(crate) const fn of_wide(vector: [i64; 3]) -> Self {
        match normalize(vector) {
            Some(unit) => Self::from_q30(unit),
            None => Self([0; 3]),
        }
    }

    /// The nearest to a unit vector in 2.30.
    pub const fn from_q30(parts: [i32; 3]) -> Self {
        Self(each!(|axis| (parts[axis].wrapping_add(1 << 15) >> 16) as i16))
    }

    /// The direction and length of `vector` to 14 bits, with 32-bit products only.
    #[inline(always)]
    pub fn with_length(vector: [i32; 3]) -> (Self, u32) {
        let mut unit = Self([0, 0, 0]);
        let length = unit.set(&vector);
        (unit, length)
    }

    /// Turns a zero direction into that of `vector`, and returns its length.
    #[inline(never)]
    pub fn set(&mut self, vector: &[i32; 3]) -> u32 {
        let largest =
            vector[0].unsigned_abs() | vector[1].unsigned_abs() | vector[2].unsigned_abs();
        if largest == 0 {
            return 0;
        }
        let zeros = leading_zeros(largest | largest >> 1).saturating_sub(1) & 31;
        let short = each!(|axis| (vector[axis] << zeros) >> 16);
        let squares = each!(|axis| (short[axis] * short[axis]) as u32);
        let square = squares[0] + squares[1] + squares[2];
        let small = u32::from(square < 1 << 30);
        let square = square << (2 * small);
        let inverse = inverse_root_q16(square);
        let scale = (inverse >> 1 << small) as i32;
        self.0 = each!(|axis| ((short[axis] * scale + 0x8000) >> 16) as i16);
        (((square >> 16) * inverse) >> small >> zeros).saturating_mul(2)
    }

    /// The parts as whole words.
    #[inline(always)]
    pub(crate) const fn parts(&self) -> [i32; 3] {
        each!(|axis| self.0[axis] as i32)
    }

    /// The cosine of the angle between two directions, in 2.14.
    #[inline(always)]
    pub(crate) fn dot(&self, other: &Self) -> i32 {
        self.dot_q28(other) >> 14
    }

    #[inline(always)]
    pub(crate) fn dot_q28(&self, other: &Self) -> i32 {
        dot_i16(&self.parts(), &other.parts())
    }
}

impl Neg for Direction {
    type Output = Self;
    fn neg(self) -> Self {
        Self(each!(|axis| self.0[axis].wrapping_neg()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quick_lengths_and_directions_agree_with_f64() {
        for i in 1..5000i32 {
            let vector =
                [3, 5, 7].map(|k| i.wrapping_mul(0x2545_f491).wrapping_mul(k * i) >> (i % 18));
            let exact = vector.iter().map(|&c| f64::from(c).powi(2)).sum::<f64>().sqrt();
            let (direction, length) = Direction::with_length(vector);
            assert!((f64::from(length) - exact).abs() <= exact / 4000.0 + 2.0, "{vector:?}");
            for (got, component) in direction.0.into_iter().zip(vector) {
                assert!((f64::from(got) - f64::from(component) / exact * 16384.0).abs() <= 2.5);
            }
        }
    }
}
