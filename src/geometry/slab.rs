//! A rough and quick test of lines in the world against a region's rows.

use super::View;
use crate::list::{Interval, PIXEL};
use crate::math::wide::{mul_short, saturate};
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
    #[inline(always)]
    pub fn misses(&self, eye: &Vec3, [from, to]: &[Vec3; 2]) -> bool {
        let [top, bottom] = &self.0;
        if top.excludes(eye, from) {
            top.excludes(eye, to)
        } else {
            bottom.excludes(eye, from) && bottom.excludes(eye, to)
        }
    }
}

impl Plane {
    #[inline(never)]
    fn excludes(&self, eye: &Vec3, point: &Vec3) -> bool {
        // The rounding of the normal makes less than 2^-14 of the offset's largest part.
        let (mut outside, mut size) = (self.origin, 0);
        each!(|axis| {
            let half = (point.to_bits()[axis] >> 1) - (eye.to_bits()[axis] >> 1);
            (outside, size) =
                (outside + mul_short(half, self.normal[axis]), size | half ^ half >> 31);
        });
        outside > (size >> 14) + 8
    }
}
