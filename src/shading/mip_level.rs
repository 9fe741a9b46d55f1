//! Choosing a mipmap: `round(log2(ρ))`, where ρ is the longer side of a pixel in texels.

use crate::arch::{Channel, Run, Solver};
use crate::list::{SUBPIXEL_BITS, bounds};
use crate::math::Gradient;
use crate::math::wide::{bit_length, leading_zeros, mul_wide, narrowed};
use crate::raster::Triangle;
use crate::scene::Texture;

/// The level of a face, if it [is affine](Triangle::is_affine) or perspective is too weak to give it
/// others.
///
/// That changes ρ² by about `Δ(1/w) / min(1/w) * size² / area` of what it is without.
pub fn only_level(texture: &Texture, triangle: &Triangle, uv: &[[i32; 3]; 2]) -> Option<u32> {
    let (mut along_x, mut along_y) = (0, 0);
    for (corners, bits) in uv.iter().zip(texture.size_bits()) {
        let Gradient { dx, dy, .. } = triangle.solve(corners);
        // In 32nds of a texel.
        let square =
            |change: i32| ((change.unsigned_abs().min(1 << 20) << bits) >> 11).min(0x7fff).pow(2);
        (along_x, along_y) = (along_x + square(dx), along_y + square(dy));
    }
    let square = along_x.max(along_y);
    let level = (22 - leading_zeros(square | 1 << 10)) / 2;
    if triangle.is_affine_inline() {
        return Some(level);
    }
    // From 512, unless the level is zero, to 2,048.
    let square = (square >> (2 * level)) as i32;
    let margin = if level == 0 { 2048 - square } else { (2048 - square).min(square - 512) };
    let ((least, most), Solver { size, area, .. }) =
        (bounds(triangle.face.depths()), triangle.solver);
    let change = mul_wide((((most - least) >> 11) + 1) * square, (size >> 1).wrapping_pow(2));
    (change <= mul_wide((least >> 11) * margin, area.abs() >> 2) || triangle.is_affine(0))
        .then_some(level)
}

/// The levels over a face in perspective.
///
/// A coordinate `N / Q` changes along x by `(N_x Q - N Q_x) / Q²`. That numerator does not depend on
/// x, and is linear in y with the slope `C = N_x Q_y - N_y Q_x`. The one along y is linear in x,
/// with the slope `-C`.
pub struct MipLevels {
    divisor: Gradient,
    /// For u and v: those two numerators at the screen's origin, and `C`. They are in texels, times
    /// one power of two that keeps them within 2^30 over the face.
    numerators: [[i32; 3]; 2],
    /// What that power, and the shifts in [`level`](Self::level), add to `log2(2ρ²)`.
    exponent: i32,
}

impl MipLevels {
    #[inline(never)]
    pub fn new(texture: &Texture, triangle: &Triangle, q: &Gradient, uv: &[Channel; 2]) -> Self {
        let [x, y] = triangle.solver.middle;
        let reach = 32 - leading_zeros((triangle.solver.size >> SUBPIXEL_BITS) as u32 | 1) as i32;
        let (mut wide, mut scales, mut bits) =
            ([[0; 3]; 2], texture.size_bits().map(|bits| bits as i32), i32::MIN);
        for ((channel, wide), scale) in uv.iter().zip(&mut wide).zip(&mut scales) {
            let (n, here) = (&channel.numerator, q.at(x, y));
            *wide = [
                determinant([n.dx, n.at(x, y)], [q.dx, here]),
                determinant([n.dy, n.at(x, y)], [q.dy, here]),
                determinant([n.dx, n.dy], [q.dx, q.dy]),
            ];
            // `Q` has 30 fraction bits and a coordinate 16.
            *scale += 14 - channel.shift;
            let start = bit_length(wide[0].unsigned_abs() | wide[1].unsigned_abs());
            bits = bits.max(start.max(bit_length(wide[2].unsigned_abs()) + reach) + *scale);
        }
        let numerators = [(&wide[0], scales[0]), (&wide[1], scales[1])].map(|(wide, scale)| {
            let [along_x, along_y, slope] = narrowed(wide, scale + 29 - bits);
            [
                along_x.wrapping_sub(slope.wrapping_mul(y)),
                along_y.wrapping_add(slope.wrapping_mul(x)),
                slope,
            ]
        });
        Self { divisor: *q, numerators, exponent: 2 * (bits - 14) - 96 + 1 }
    }

    /// The top bits of the numerators for u and v: along x, and then along y.
    #[inline(always)]
    fn changes(&self, x: i32, y: i32) -> [i32; 4] {
        let [[u_x, u_y, u_slope], [v_x, v_y, v_slope]] = self.numerators;
        let along_x = |origin: i32, slope: i32| origin.wrapping_add(slope.wrapping_mul(y)) >> 15;
        let along_y = |origin: i32, slope: i32| origin.wrapping_sub(slope.wrapping_mul(x)) >> 15;
        [along_x(u_x, u_slope), along_x(v_x, v_slope), along_y(u_y, u_slope), along_y(v_y, v_slope)]
    }

    #[inline(always)]
    pub fn at(&self, x: i32, y: i32) -> u32 {
        self.level(longer_square(self.changes(x, y)), self.divisor.at(x, y))
    }

    /// The level of every pixel of the runs, if interval arithmetic shows that they have only one.
    /// That holds on any face but a sliver.
    #[inline(never)]
    pub fn throughout(&self, runs: &[Run]) -> Option<u32> {
        let ([first, .., last], [mut x, mut q]) = (runs, [[i32::MAX, i32::MIN]; 2]) else {
            return None;
        };
        let widen = |[least, most]: [i32; 2], a: i32, b: i32| [least.min(a), most.max(b)];
        for run in runs {
            let end = run.x + run.length as i32 - 1;
            let (a, b) = (self.divisor.at(run.x, run.y), self.divisor.at(end, run.y));
            (x, q) = (widen(x, run.x, end), widen(q, a.min(b), a.max(b)));
        }
        let (mut least, mut most) = (self.changes(x[0], first.y), self.changes(x[1], last.y));
        for (a, b) in least.iter_mut().zip(&mut most) {
            (*a, *b) = (if *a ^ *b < 0 { 0 } else { a.abs().min(b.abs()) }, a.abs().max(b.abs()));
        }
        let level = self.level(longer_square(most), q[0]);
        (level == 0 || level == self.level(longer_square(least), q[1])).then_some(level)
    }

    #[inline(never)]
    fn level(&self, most: u32, q: i32) -> u32 {
        let (most, q) = (most | 1, q.max(1) as u32);
        let (most_zeros, q_zeros) = (leading_zeros(most) & 31, leading_zeros(q) & 31);
        // ρ² is `most / Q⁴`, and the top bits of `Q⁴` are from 2^28 to 2^32.
        let (mut most, fourth) = (most << most_zeros, ((q << q_zeros >> 16).pow(2) >> 16).pow(2));
        let mut log = self.exponent + 4 * q_zeros as i32 - most_zeros as i32 - 1;
        while most >= fourth {
            (most, log) = (most >> 1, log + 1);
        }
        (log >> 1).clamp(0, 10) as u32
    }
}

/// The square of the longer of two vectors.
#[inline(always)]
fn longer_square([a, b, c, d]: [i32; 4]) -> u32 {
    let square = |u: i32, v: i32| (u.wrapping_pow(2) as u32).wrapping_add(v.wrapping_pow(2) as u32);
    square(a, b).max(square(c, d))
}

#[inline(never)]
fn determinant([a, b]: [i32; 2], [c, d]: [i32; 2]) -> i64 {
    mul_wide(a, d).wrapping_sub(mul_wide(b, c))
}
