//! A rough and quick test of lines in the world against a region's rows.

use super::View;
use crate::list::{Interval, PIXEL};
use crate::math::wide::{bits_in_half, dot_i16, magnitude, mul_short, saturate};
use crate::math::{Vec3, each};

/// The planes through the eye beyond which a line can touch no pixel of a region.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Slab {
    planes: [Plane; 2],
    /// Halved, as points are, so that offsets fit.
    eye: [i32; 3],
}

/// A point is `(normal * offset >> 16) + origin` outside it, with a normal in 3.13 and half its
/// offset from the eye.
#[derive(Clone, Copy)]
struct Plane {
    normal: [i32; 3],
    origin: i32,
}

impl Slab {
    #[inline(never)]
    pub fn new(view: &View, region: Interval) -> Self {
        /// From the outermost pixel centres: as far as a line reaches, and its rounding.
        const MARGIN: i32 = PIXEL / 2 + 4;
        let plane = |row: i32, side: i32| {
            // `y / w` in 2.14.
            let slope = row * PIXEL + side * MARGIN - view.center[1];
            let tilt = if view.in_perspective() { slope as i16 } else { 0 };
            let part = |i: usize| (view.rows[1][i] >> 2) - mul_short(view.rows[2][i], tilt);
            let level = view.fixed_w.map_or(0, |w| saturate((w * i64::from(slope)) >> 18));
            let origin = level.saturating_mul(-side).clamp(-1 << 30, 1 << 30);
            Plane { normal: each!(|i| (side * part(i)) >> 15), origin }
        };
        let planes = [plane(region.start, -1), plane(region.end - 1, 1)];
        Self { planes, eye: each!(|i| view.eye.to_bits()[i] >> 1) }
    }

    /// Whether both ends are certain to be outside one plane.
    #[inline(never)]
    pub fn misses(&self, [from, to]: &[Vec3; 2]) -> bool {
        let (from, [top, bottom]) = (&self.offset(from), &self.planes);
        let plane = match () {
            () if top.excludes(from) => top,
            () if bottom.excludes(from) => bottom,
            () => return false,
        };
        plane.excludes(&self.offset(to))
    }

    /// Half the offset from the eye, cut to 15 bits, and the bits that were cut.
    #[inline(always)]
    fn offset(&self, point: &Vec3) -> ([i32; 3], u32) {
        let half @ [x, y, z] = each!(|i| (point.to_bits()[i] >> 1) - self.eye[i]);
        let excess = bits_in_half((magnitude(x) | magnitude(y) | magnitude(z)) >> 15);
        (each!(|i| half[i] >> excess), excess)
    }
}

impl Plane {
    #[inline(always)]
    fn excludes(&self, (short, excess): &([i32; 3], u32)) -> bool {
        /// Three products of 15-bit factors that are each out by one, in 65,536ths.
        const ERROR: i32 = 6;
        (dot_i16(&self.normal, short) >> 16) + (self.origin >> excess) > ERROR
    }
}
