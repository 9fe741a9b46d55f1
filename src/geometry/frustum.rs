//! The planes and the projection of a view, in one object's unit.

use super::View;
use crate::list::{Interval, Point, SUBPIXEL_BITS};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{
    bit_length, leading_zeros, mul_fraction, mul_reciprocal, saturate, times_two_to,
};

/// Coordinates in view space stay below this.
const LIMIT: i32 = 1 << 30;

/// `bits * 2^exponent`, kept below the limit.
#[inline(never)]
fn length(bits: i64, exponent: i32) -> i32 {
    saturate(times_two_to(bits, exponent)).clamp(1 - LIMIT, LIMIT - 1)
}

/// A vertex on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Projected {
    pub point: Point,
    /// From 0 to 2^30, and greater is nearer: in perspective, in proportion to one over z.
    pub depth: i32,
}

/// A ball in the world, which is an ellipsoid in view space.
pub struct Ball {
    pub center: [i32; 3],
    /// Its reach along x and y.
    pub lateral: i32,
    /// Its reach along z.
    pub deep: i32,
}

/// What can be seen, in the unit of one object. The walk's assembly reads it in this order.
#[repr(C)]
pub struct Frustum {
    near: i32,
    far: i32,
    /// Zero in perspective.
    fixed_w: i32,
    /// Brings depths to the scale that the whole frame shares.
    depth_shift: i32,
    /// The middle of the picture, with 15 more bits than a sub-pixel.
    center: [i32; 2],
}

impl Frustum {
    /// How many planes [`Frustum::inside_by`] knows: near, far, and the guard band's four.
    pub const PLANES: usize = 6;

    pub fn new(view: &View, unit: i32) -> Self {
        let exponent = -unit - view.depth_shift;
        let length = |bits: i64| length(bits, exponent);
        let (near, far) = (length(view.near.into()), length(view.far));
        let middle = |axis: usize| (view.center[axis] << 15) + (1 << 14);
        let center = [middle(0), middle(1)];
        match view.fixed_w {
            Some(w) => Self {
                near,
                far,
                fixed_w: length(w).max(1),
                depth_shift: unit - view.own_unit,
                center,
            },
            None => {
                let depth_shift = (32 - bit_length(view.near as u64) - exponent).min(64);
                Self { near: near.max(1), far, fixed_w: 0, depth_shift, center }
            }
        }
    }

    #[inline(always)]
    pub fn w(&self, z: i32) -> i32 {
        if self.fixed_w == 0 { z } else { self.fixed_w }
    }

    /// How far a point is on the inner side of a plane.
    pub fn inside_by(&self, plane: usize, &[x, y, z]: &[i32; 3]) -> i32 {
        let (low, along, high) = match plane / 2 {
            0 => (self.near, z, self.far),
            1 => (-self.w(z), x, self.w(z)),
            _ => (-self.w(z), y, self.w(z)),
        };
        if plane & 1 == 0 { along - low } else { high - along }
    }

    /// Whether a point is inside every plane.
    #[inline(always)]
    pub fn holds(&self, [x, y, z]: [i32; 3]) -> bool {
        let w = self.w(z);
        let within = |along: i32| w.wrapping_add(along) as u32 <= (w as u32) << 1;
        z >= self.near && z <= self.far && within(x) && within(y)
    }

    /// The nearest z between the near and far planes.
    #[inline(always)]
    pub fn confine(&self, z: i32) -> i32 {
        z.min(self.far).max(self.near)
    }

    /// Projects the nearest point that the frustum holds, for one that may be just outside.
    #[inline(never)]
    pub fn nearest(&self, &[x, y, z]: &[i32; 3]) -> Projected {
        let z = self.confine(z);
        let w = self.w(z);
        self.project([x.min(w).max(-w), y.min(w).max(-w), z])
    }

    /// A bit for each plane of the picture's own frustum that the point is outside.
    #[inline(never)]
    pub fn outcode(&self, view: &View, place: &[i32; 3]) -> i32 {
        self.beyond(place, 0, 0, &view.half_size) & view.rejecting
    }

    /// The planes that a ball is wholly beyond, in a picture of `half_size`: two bits each for z, x
    /// and y. With its reaches negated, the planes that any of it is beyond.
    #[inline(never)]
    fn beyond(&self, center: &[i32; 3], lateral: i32, deep: i32, half_size: &[u32; 2]) -> i32 {
        let code = |low: bool, high: bool| i32::from(low) << 1 | i32::from(high);
        let (z, w) = (center[2], self.w(center[2] + deep));
        let mut planes = code(z + deep < self.near, z - deep > self.far);
        for (&along, &half_size) in center.iter().zip(half_size) {
            let reach = mul_fraction(w, half_size);
            planes = planes << 2 | code(along + lateral < -reach, along - lateral > reach);
        }
        planes
    }

    /// Projects a point that the frustum [holds](Frustum::holds).
    #[inline(always)]
    pub fn project(&self, [x, y, z]: [i32; 3]) -> Projected {
        let w = self.w(z) as u32;
        let zeros = leading_zeros(w);
        let inverse = reciprocal_q16(w << (zeros & 31));
        let on_screen = |along: i32, axis: usize| {
            (mul_reciprocal(along << (zeros.wrapping_sub(2) & 31), inverse) + self.center[axis])
                >> 15
        };
        let depth = if self.fixed_w == 0 {
            (inverse << 14) as i32 >> (self.depth_shift - zeros as i32).clamp(0, 31)
        } else {
            (self.far - z) << (self.depth_shift & 31) & (LIMIT - 1)
        };
        Projected { point: Point::new(on_screen(x, 0), on_screen(y, 1)), depth }
    }

    /// Whether a ball lies wholly outside the picture's frustum.
    #[inline(never)]
    pub fn misses(&self, view: &View, ball: &Ball) -> bool {
        self.beyond(&ball.center, ball.lateral, ball.deep, &view.half_size) & view.rejecting != 0
    }

    /// Whether a ball lies wholly inside the picture's frustum.
    #[inline(always)]
    pub fn encloses(&self, view: &View, ball: &Ball) -> bool {
        self.fits(ball, &view.half_size)
    }

    /// Whether a ball lies wholly inside the guard band, so that nothing in it is clipped.
    #[inline(always)]
    pub fn holds_ball(&self, ball: &Ball) -> bool {
        self.fits(ball, &[1 << 16; 2])
    }

    #[inline(always)]
    fn fits(&self, ball: &Ball, half_size: &[u32; 2]) -> bool {
        self.beyond(&ball.center, -ball.lateral, -ball.deep, half_size) == 0
    }

    /// The rows that a ball may touch, with one to spare each way: at least one of `limits`.
    pub fn rows(&self, ball: &Ball, limits: Interval) -> Interval {
        let [_, y, z] = ball.center;
        let point =
            |y: i32, outward: bool| [0, y, if outward { z - ball.deep } else { z + ball.deep }];
        let (top, bottom) = (y - ball.lateral, y + ball.lateral);
        self.rows_between(&point(top, top < 0), &point(bottom, bottom > 0), limits)
    }

    /// As [`rows`](Self::rows), from one point down to another.
    #[inline(never)]
    pub fn rows_between(&self, top: &[i32; 3], bottom: &[i32; 3], limits: Interval) -> Interval {
        let row = |place| self.nearest(place).point.y() >> SUBPIXEL_BITS;
        let start = (row(top) - 1).min(limits.end - 1).max(limits.start);
        Interval { start, end: (row(bottom) + 3).min(limits.end).max(start + 1) }
    }
}
