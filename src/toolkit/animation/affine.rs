//! The matrices of nodes, in 16.16.
//!
//! A [`Transform`] keeps 30 bits at any scale and takes several times as long to multiply. A rig
//! needs neither, since its scales are near one.

use super::data::Affine;
use crate::math::each;
use crate::math::reciprocal::quotient;
use crate::math::wide::{THUMB1, mul_wide, saturate, times_two_to};
use crate::{Rotation, Transform, Vec3};

const ONE: i32 = 1 << 16;

/// A node in its parent. It is the size of the [`Affine`] that replaces it in memory.
pub struct Local<'m> {
    pub position: &'m mut [i32; 3],
    /// A quaternion of length up to 2^15.
    pub rotation: &'m mut [i32; 4],
    pub scale: &'m mut [i32; 3],
}

impl<'m> Local<'m> {
    #[inline(always)]
    pub fn new([[position @ .., _], rotation, [scale @ .., _]]: &'m mut Affine) -> Self {
        Self { position, rotation, scale }
    }

    #[inline(never)]
    pub fn to_affine(&self) -> Affine {
        let [x, y, z, w] = *self.rotation;
        let sum =
            |a: i32, b: i32, c: i32, d: i32| a.wrapping_mul(b).wrapping_add(c.wrapping_mul(d));
        // Dividing by the squared length gives a pure rotation with no square root.
        let square = sum(x, x, y, y).wrapping_add(sum(z, z, w, w)) as u32;
        let inverse = quotient(1, square.into(), 47) as i32;
        let twice = |a, b, c, d| (times(sum(a, b, c, d) >> 8, inverse) + (1 << 5)) >> 6;
        let diagonal = |a, b| ONE - twice(a, a, b, b);
        let (back, [px, py, pz]) = (w.wrapping_neg(), *self.position);
        let mut rows = [
            [diagonal(y, z), twice(x, y, z, back), twice(x, z, y, w), px],
            [twice(x, y, z, w), diagonal(x, z), twice(y, z, x, back), py],
            [twice(x, z, y, back), twice(y, z, x, w), diagonal(x, y), pz],
        ];
        for (axis, &scale) in self.scale.iter().enumerate().filter(|(_, scale)| **scale != ONE) {
            for entry in rows.iter_mut().filter_map(|row| row.get_mut(axis)) {
                *entry = times(*entry, scale);
            }
        }
        rows
    }
}

/// `a * b >> 16`, rounded and wrapping.
#[inline(always)]
fn times(a: i32, b: i32) -> i32 {
    if THUMB1 { times_by_halves(a, b) } else { ((mul_wide(a, b) + (1 << 15)) >> 16) as i32 }
}

#[inline(always)]
fn times_by_halves(a: i32, b: i32) -> i32 {
    let (a_low, b_low) = (a as u32 & 0xffff, b as u32 & 0xffff);
    let low = ((a_low * b_low + (1 << 15)) >> 16) as i32;
    (a >> 16).wrapping_mul(b).wrapping_add((b >> 16) * a_low as i32).wrapping_add(low)
}

#[inline(always)]
fn dot(row: &[i32; 4], x: i32, y: i32, z: i32) -> i32 {
    times(row[0], x).wrapping_add(times(row[1], y)).wrapping_add(times(row[2], z))
}

/// Replaces `inner` with the map that applies it and then `outer`.
#[inline(never)]
pub fn follow(inner: &mut Affine, outer: &Affine) {
    let [xs, ys, zs] = inner;
    for ((x, y), z) in xs.iter_mut().zip(ys).zip(zs) {
        [*x, *y, *z] = each!(|row| dot(&outer[row], *x, *y, *z));
    }
    for (row, outer) in inner.iter_mut().zip(outer) {
        row[3] = row[3].saturating_add(outer[3]);
    }
}

/// The map as the renderer takes it, with its offset shortened by `extra_bits`.
#[inline(never)]
pub fn to_transform(rows: &Affine, extra_bits: u8) -> Transform {
    let shorten = |length: i32| saturate(times_two_to(length.into(), -i32::from(extra_bits)));
    let position = Vec3::from_bits(each!(|row| shorten(rows[row][3])));
    let linear = each!(|row| Vec3::from_bits(each!(|axis| rows[row][axis])));
    // The renderer lights and culls faster when it knows that a pose keeps angles.
    if let Some(rotation) = Rotation::from_rows(linear) {
        let mut pose = Transform::from(rotation);
        pose.position = position;
        pose
    } else {
        Transform::from_axes(position, each!(|axis| Vec3::from_bits(each!(|row| rows[row][axis]))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn narrow_processors_get_the_same_products() {
        let scattered = (0..200).map(|i: i32| i.wrapping_mul(0x3c6e_f35f) >> (i % 32));
        let words = [i32::MIN, i32::MAX, -1, 0xffff, 0x8000, ONE].into_iter().chain(scattered);
        for a in words.clone() {
            words.clone().for_each(|b| assert_eq!(times_by_halves(a, b), times(a, b)));
        }
    }
}
