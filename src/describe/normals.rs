//! Normals worked out from a mesh's positions.

use crate::math::each;
use crate::{Direction, Mesh};

impl Mesh<'_> {
    /// The normal of a triangle, from its corners; zero if it has no area.
    pub fn face_normal(&self, triangle: [u16; 3]) -> Direction {
        let [Some(a), Some(b), Some(c)] = each!(|i| self.positions.get(usize::from(triangle[i])))
        else {
            return Direction::default();
        };
        let (b, c) = (side(a, b), side(a, c));
        let cross = each!(|i| b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
        Direction::with_length(cross).0
    }

    /// Sets each vertex's entry in `normals` to the average of the adjoining faces' normals, in one
    /// pass over the triangles.
    pub fn smooth_normals(&self, normals: &mut [Direction]) {
        normals.fill(Direction::default());
        for (index, triangle) in self.triangles.iter().enumerate() {
            let normal = self.face_normal(each!(|i| triangle[i]));
            for &vertex in triangle {
                if let Some(Direction(sum)) = normals.get_mut(usize::from(vertex)) {
                    accumulate(sum, &normal, index);
                }
            }
        }
        for normal in normals {
            normal.0 = Direction::with_length(each!(|axis| i32::from(normal.0[axis] >> 1))).0.0;
        }
    }
}

/// The vector between two positions. One of more than half the grid loses its last bit, which
/// keeps products in 32 bits.
#[inline(always)]
fn side(from: &[i16; 3], to: &[i16; 3]) -> [i32; 3] {
    let [x, y, z] = each!(|axis| i32::from(to[axis]) - i32::from(from[axis]));
    let long = u32::from(((x + 0x8000) | (y + 0x8000) | (z + 0x8000)) >> 16 != 0);
    [x >> long, y >> long, z >> long]
}

/// Adds a normal to a sum that is kept in a normal's own six bytes.
///
/// The sum is block floating point: three 15-bit mantissas, whose lowest bits together hold an
/// exponent `e`. A mantissa counts steps of `4^e / 2048`, so `e` stays zero for up to seven faces.
#[inline(always)]
fn accumulate(sum: &mut [i16; 3], normal: &Direction, face: usize) {
    let [x, y, z] =
        each!(|axis| i32::from(sum[axis]) + ((i32::from(normal.0[axis]) + 4) >> 3 << 1));
    if ((x + 0x8000) | (y + 0x8000) | (z + 0x8000)) & !0xfffe == 0 {
        *sum = [x as i16, y as i16, z as i16];
    } else {
        accumulate_scaled(sum, normal, face);
    }
}

#[cold]
fn accumulate_scaled(sum: &mut [i16; 3], normal: &Direction, face: usize) {
    let mut exponent = (sum[0] & 1) | (sum[1] & 1) << 1 | (sum[2] & 1) << 2;
    let shift = 3 + 2 * exponent;
    // Like normals would all round the same way, so the rounding is dithered by the golden ratio.
    let dither = ((face as u32).wrapping_mul(0x9e37_79b9) >> (32 - shift)) as i32;
    let mut total =
        each!(|axis| i32::from(sum[axis] >> 1) + ((i32::from(normal.0[axis]) + dither) >> shift));
    if total.iter().any(|mantissa| !(-0x4000..0x4000).contains(mantissa)) {
        (total, exponent) = (each!(|axis| (total[axis] + 2) >> 2), (exponent + 1).min(7));
    }
    *sum = each!(|axis| (total[axis] << 1) as i16 | (exponent >> axis & 1));
}
