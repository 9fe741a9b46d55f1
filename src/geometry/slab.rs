//! A rough and quick test of lines in the world against a region's rows.

use super::View;
use crate::list::{Interval, PIXEL};
use crate::math::wide::{magnitude, mul_short, saturate};
use crate::math::{Vec3, each};

/// The planes through the eye and the pixel centres two rows beyond each end of a region.
///
/// A point is `(normal * offset >> 16) + origin` outside one, with a normal in 3.13 and half its
/// offset from the eye.
#[derive(Clone, Copy)]
pub struct Slab([Plane; 2]);

#[derive(Clone, Copy)]
struct Plane {
    normal: [i16; 3],
    origin: i32,
}

impl Slab {
    #[inline(never)]
    pub fn new(view: &View, region: Interval) -> Self {
        let plane = |row: i32, side: i32| {
            // `y / w` in 2.14.
            let slope = row * PIXEL - view.center[1];
            let tilt = if view.in_perspective() { slope as i16 } else { 0 };
            let part = |i: usize| (view.rows[1][i] >> 2) - mul_short(view.rows[2][i], tilt);
            let level = view.fixed_w.map_or(0, |w| saturate((w * i64::from(slope)) >> 18));
            let origin = level.saturating_mul(-side).clamp(-1 << 30, 1 << 30);
            Plane { normal: each!(|i| ((side * part(i)) >> 15) as i16), origin }
        };
        Self([plane(region.start - 2, -1), plane(region.end + 1, 1)])
    }

    /// Whether both ends are certain to be outside one plane.
    #[inline(never)]
    pub fn misses(&self, eye: &Vec3, ends: &[Vec3; 2]) -> bool {
        let from = &offset(eye, &ends[0]);
        self.0.iter().any(|plane| plane.excludes(from) && plane.excludes(&offset(eye, &ends[1])))
    }
}

impl Plane {
    #[inline(always)]
    fn excludes(&self, &([x, y, z], error): &([i32; 3], i32)) -> bool {
        let [a, b, c] = self.normal;
        mul_short(x, a) + mul_short(y, b) + mul_short(z, c) + self.origin > error
    }
}

/// Half the offset, and more than the rounding of a normal can make of it.
#[inline(always)]
fn offset(eye: &Vec3, point: &Vec3) -> ([i32; 3], i32) {
    let half @ [x, y, z] = each!(|i| (point.to_bits()[i] >> 1) - (eye.to_bits()[i] >> 1));
    (half, ((magnitude(x) | magnitude(y) | magnitude(z)) >> 14) as i32 + 8)
}
