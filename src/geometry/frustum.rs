//! The planes and the projection of a view, in one object's unit.

use super::View;
use crate::arch::Frustum;
use crate::list::{Interval, PIXEL, Point, Vertex};
use crate::math::wide::{mul_fraction, narrow};

/// `value * 2^exponent` for a value of so many `bits`, kept below the limit.
#[inline(never)]
fn length(value: i64, bits: i32, exponent: i32) -> i32 {
    match bits + exponent {
        ..=30 => narrow(value, exponent).min(Frustum::LIMIT - 1),
        _ => (Frustum::LIMIT - 1) * value.signum() as i32,
    }
}

/// A ball in the world, which is an ellipsoid in view space.
pub struct Ball {
    pub center: [i32; 3],
    /// Its reach along x and y.
    pub lateral: i32,
    /// Its reach along z.
    pub deep: i32,
}

impl Ball {
    /// Covers a centre whose three products had their factors cut to 16 bits.
    #[inline(always)]
    pub fn widened(self) -> Self {
        const ERROR: i32 = 3 << 15;
        Self { lateral: self.lateral + ERROR, deep: self.deep + ERROR, ..self }
    }

    /// The rows that it may touch: at least one of `limits`. `fixed_w` is as a frustum's.
    #[inline(never)]
    pub fn rows(&self, view: &View, fixed_w: i32, limits: Interval) -> Interval {
        let (&Self { center: [_, y, z], lateral, deep }, is_parallel) = (self, fixed_w != 0);
        let (near, far) = if is_parallel { (fixed_w, fixed_w) } else { (z - deep, z + deep) };
        if far <= 0 {
            return limits.first();
        }
        let (top, bottom) = (y - lateral, y + lateral);
        let w = |is_outward: bool| if is_outward { near.max(1) } else { far };
        view.rows_between(&[[top, w(top < 0)], [bottom, w(bottom > 0)]], limits)
    }
}

impl Frustum {
    /// How many planes [`Frustum::inside_by`] knows: near, far, and the guard band's four.
    pub const PLANES: usize = 6;

    pub fn new(view: &View, unit: i32) -> Self {
        let exponent = -unit - view.depth_shift;
        let (near_bits, far_bits) = (view.range_bits[0].into(), view.range_bits[1].into());
        let near = length(view.near.into(), near_bits, exponent);
        let far = length(view.far, far_bits, exponent);
        let middle = |axis: usize| (view.center[axis] << 15) + (1 << 14);
        let center = [middle(0), middle(1)];
        match view.fixed_w_in(unit) {
            0 => {
                let depth_shift = (32 - near_bits - exponent).min(64);
                Self { near: near.max(1), far, fixed_w: 0, depth_shift, center }
            }
            fixed_w => Self { near, far, fixed_w, depth_shift: unit - view.own_unit, center },
        }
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

    /// The nearest z between the near and far planes.
    #[inline(always)]
    pub fn confine(&self, z: i32) -> i32 {
        z.min(self.far).max(self.near)
    }

    /// Projects a point, if the frustum holds it.
    #[inline(never)]
    pub fn vertex(&self, &place: &[i32; 3]) -> Option<Vertex> {
        self.holds(place).then(|| self.project(place))
    }

    /// Projects the nearest point that the frustum holds, for one that may be just outside.
    #[inline(never)]
    pub fn nearest(&self, &[x, y, z]: &[i32; 3]) -> Vertex {
        let z = self.confine(z);
        let w = self.w(z);
        let Vertex { point, depth } = self.project([x.min(w).max(-w), y.min(w).max(-w), z]);
        let confined = |at: i32, axis: usize| {
            const REACH: i32 = super::MAX_SIDE as i32 / 2 * PIXEL - 1;
            let middle = self.center[axis] >> 15;
            // In 16 bits, since the very edge of the widest picture's band wraps.
            middle + i32::from((at - middle) as i16).clamp(-REACH, REACH)
        };
        Vertex { point: Point::new(confined(point.x(), 0), confined(point.y(), 1)), depth }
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
}
