//! Normals worked out from a mesh's positions.

use crate::math::each;
use crate::{Direction, Mesh};

/// Sums are kept in offset binary, so that one mask finds an overflow either way.
const BIAS: i16 = i16::MIN;

impl Mesh<'_> {
    /// The normal of a triangle, from its corners; zero if it has no area.
    pub fn face_normal(&self, triangle: [u16; 3]) -> Direction {
        let mut normal = Direction([0, 0, 0]);
        normal.set(&self.area_vector(&triangle));
        // Part by part, since a copy of the whole would call `memcpy`.
        Direction(each!(|axis| normal.0[axis]))
    }

    /// Along a triangle's normal, or zero.
    #[inline(always)]
    fn area_vector(&self, triangle: &[u16; 3]) -> [i32; 3] {
        let [Some(a), Some(b), Some(c)] = each!(|i| self.positions.get(usize::from(triangle[i])))
        else {
            return [0, 0, 0];
        };
        let (b, c) = (side(a, b), side(a, c));
        each!(|i| b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])
    }

    /// Sets each vertex's entry in `normals` to the average of the adjoining faces' normals, in one
    /// pass over the triangles.
    pub fn smooth_normals(&self, normals: &mut [Direction]) {
        normals.iter_mut().for_each(|sum| sum.0 = [BIAS, BIAS, BIAS]);
        for (index, triangle) in self.triangles.iter().enumerate() {
            let mut normal = Direction([0, 0, 0]);
            normal.set(&self.area_vector(triangle));
            add_to_corners(normals, triangle, &normal, index);
        }
        for normal in normals {
            let sum = each!(|axis| i32::from((normal.0[axis] ^ BIAS) >> 1));
            normal.0 = [0, 0, 0];
            normal.set(&sum);
        }
    }
}

/// The vector between two positions. One of more than half the grid loses its last bit, which
/// keeps products in 32 bits.
#[inline(always)]
fn side(from: &[i16; 3], to: &[i16; 3]) -> [i32; 3] {
    let [x, y, z] = each!(|axis| i32::from(to[axis]) - i32::from(from[axis]));
    let fits = |part: i32| part as i16 as i32 == part;
    if fits(x) && fits(y) && fits(z) { [x, y, z] } else { halve([x, y, z]) }
}

#[cold]
fn halve(vector: [i32; 3]) -> [i32; 3] {
    each!(|axis| vector[axis] >> 1)
}

/// Adds a normal to each corner's sum, which is kept in a normal's own six bytes.
///
/// The sum is block floating point: three 15-bit mantissas, whose lowest bits together hold an
/// exponent `e`. A mantissa counts steps of `4^e / 2048`, so `e` stays zero for up to seven faces.
#[inline(never)]
fn add_to_corners(sums: &mut [Direction], triangle: &[u16; 3], normal: &Direction, face: usize) {
    let step = each!(|axis| (i32::from(normal.0[axis]) + 4) >> 3 << 1);
    each!(|corner| if let Some(Direction(sum)) = sums.get_mut(usize::from(triangle[corner])) {
        let [x, y, z] = each!(|axis| i32::from(sum[axis] as u16) + step[axis]);
        if (x | y | z) & !0xfffe == 0 {
            *sum = [x as i16, y as i16, z as i16];
        } else {
            accumulate_scaled(sum, normal, face);
        }
    });
}

#[cold]
#[inline(never)]
fn accumulate_scaled(sum: &mut [i16; 3], normal: &Direction, face: usize) {
    let mut exponent = (sum[0] & 1) | (sum[1] & 1) << 1 | (sum[2] & 1) << 2;
    let shift = 3 + 2 * exponent;
    // Like normals would all round the same way, so the rounding is dithered by the golden ratio.
    let dither = ((face as u32).wrapping_mul(0x9e37_79b9) >> (32 - shift)) as i32;
    let mut total =
        each!(|axis| i32::from((sum[axis] ^ BIAS) >> 1)
            + ((i32::from(normal.0[axis]) + dither) >> shift));
    if total.iter().any(|mantissa| !(-0x4000..0x4000).contains(mantissa)) {
        (total, exponent) = (each!(|axis| (total[axis] + 2) >> 2), (exponent + 1).min(7));
    }
    *sum = each!(|axis| ((total[axis] << 1) as i16 ^ BIAS) | (exponent >> axis & 1));
}
