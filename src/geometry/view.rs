//! A camera and a screen, ready for a frame.

use crate::arch::Frustum;
use crate::deg;
use crate::list::{Extent, Interval, PIXEL, covered};
use crate::math::reciprocal::{quotient, reciprocal_q12};
use crate::math::wide::{
    bit_length, dot_wide, leading_zeros_cold, mul_q30, mul_wide, narrow, narrowed, saturate,
    size_in_bits, times_two_to,
};
use crate::math::{Angle, Direction, Fx, ONE_Q30, Sphere, Transform, Vec3, each};
use crate::scene::{Camera, Culling, Projection};

/// The most pixels along a side of the picture. It is also the size of the guard band: the square
/// about the picture's centre within which triangles need no clipping.
pub const MAX_SIDE: u32 = 1024;

/// View space has x to the right, y down and z ahead. It is scaled so that the guard band's edges
/// are at `x = ±w` and `y = ±w`, where `w` is z in perspective and a constant without it.
pub struct View {
    pub eye: Vec3,
    /// From the world's axes to the view's, in 2.30; no row is longer than one.
    pub rows: [[i32; 3]; 3],
    /// The length of the first two rows, in 65,536ths, rounded up.
    pub lateral_scale: u32,
    /// The third row is shorter than one by this power of two.
    pub depth_shift: i32,
    /// In the world's bits, as is `far`.
    pub near: i32,
    pub far: i64,
    /// How many bits each of those takes.
    pub range_bits: [u8; 2],
    /// The constant `w` of an orthographic camera, in the world's bits.
    pub fixed_w: Option<i64>,
    /// The middle of the picture in sub-pixels.
    pub center: [i32; 2],
    /// Half the picture's width and height as fractions of `w`, in 65,536ths, with a pixel to spare.
    pub half_size: [u32; 2],
    pub screen: Extent,
    /// What lies outside this is rejected.
    pub kept: Extent,
    /// The bits of an [outcode](super::frustum::Frustum::outcode) that reject.
    pub rejecting: i32,
    /// The finest unit that the camera can work in.
    pub own_unit: i32,
    pub culling: Culling,
}

impl View {
    /// A view of nothing, to be [set](Self::set) in place: it is too large to move about.
    #[inline(always)]
    pub fn new(culling: Culling) -> Self {
        let none = Interval { start: 0, end: 0 };
        Self {
            eye: Vec3::ZERO,
            rows: each!(|_row| [0, 0, 0]),
            lateral_scale: 0,
            depth_shift: 0,
            near: 0,
            far: 0,
            range_bits: [0; 2],
            fixed_w: None,
            center: [0; 2],
            half_size: [0; 2],
            screen: Extent { rows: none, columns: none },
            kept: Extent { rows: none, columns: none },
            rejecting: 0,
            own_unit: 0,
            culling,
        }
    }

    /// Makes this the view of a picture that is at most [`MAX_SIDE`] each way.
    #[inline(never)]
    pub fn set(&mut self, camera: &Camera, width: i32, height: i32) {
        self.eye = camera.position;
        self.set_picture(width, height);
        let zoom = self.set_lens(camera, height);
        let bits = |z: i64| bit_length(z.unsigned_abs()) as u8;
        self.range_bits = [bits(self.near.into()), bits(self.far)];
        self.depth_shift = (bit_length((zoom - 1).max(0) as u64) - 30).max(0);
        let zoom = narrow(zoom, -self.depth_shift);
        self.lateral_scale = ((zoom as u32 >> 14) + 1).min(1 << 16);
        for (axis, &[right, up, back]) in camera.rotation.rows.iter().enumerate() {
            self.rows[0][axis] = mul_q30(right, zoom);
            self.rows[1][axis] = -mul_q30(up, zoom);
            self.rows[2][axis] = -back >> self.depth_shift;
        }
    }

    fn set_picture(&mut self, width: i32, height: i32) {
        (self.screen.columns.end, self.screen.rows.end) = (width, height);
        for (axis, side) in [width, height].into_iter().enumerate() {
            self.center[axis] = (side - 1) * (PIXEL / 2);
            self.half_size[axis] = ((side as u32 + 2) << 6).min(1 << 16);
        }
        (self.kept, self.rejecting) = (self.screen, 0b11_11_11);
        if !self.culling.left_right {
            (self.kept.columns, self.rejecting) = (Interval::ALL, self.rejecting & !0b11_00);
        }
        if !self.culling.top_bottom {
            (self.kept.rows, self.rejecting) = (Interval::ALL, self.rejecting & !0b11);
        }
    }

    /// Returns how much x and y are scaled beside z, in 2.30.
    fn set_lens(&mut self, camera: &Camera, height: i32) -> i64 {
        self.far = if self.culling.far { camera.far.to_bits().into() } else { 1 << 33 };
        match camera.projection {
            Projection::Perspective { fov } => {
                (self.near, self.own_unit) = (camera.near.max(crate::fx!(0.001)).to_bits(), -100);
                let fov = fov.to_bits().clamp(deg!(0.1).to_bits(), deg!(179).to_bits());
                let (sin, cos) = Angle::from_bits(fov).half().sin_cos_q30();
                quotient(mul_wide(cos, height), u64::from(sin as u32), 20)
            }
            Projection::Orthographic { height: span } => {
                let w = quotient(span.max(Fx::DELTA).to_bits().into(), height as u64, 9);
                (self.near, self.fixed_w) = (camera.near.to_bits(), Some(w));
                self.own_unit = size_in_bits(&[w, self.near.into(), self.far]) - 29;
                ONE_Q30.into()
            }
        }
    }

    /// Whether all of a posed ball is certain to lie beyond the near plane.
    pub fn is_past_near(&self, ball: &Sphere, pose: &Transform) -> bool {
        let offset = &pose.sight(&self.eye, &ball.center);
        let excess = size_in_bits(offset) - 30;
        let depth = dot_wide(&self.rows[2], &narrowed(offset, -excess));
        let depth = saturate(times_two_to(depth, self.depth_shift + excess - 30));
        let radius = mul_wide(ball.radius.to_bits(), pose.stretch);
        let radius = saturate(times_two_to(radius, i32::from(pose.exponent) - 30));
        // A fraction of the depth covers rounding, and a radius that has saturated holds nothing.
        let clearance = depth.saturating_sub(radius).saturating_sub(self.near);
        ball.radius.to_bits().max(radius) < i32::MAX && clearance > (depth >> 10).abs() + 20
    }

    /// The depth of what lies `distance` ahead, in the world's bits, or of the near or far plane if
    /// it is beyond that.
    #[inline(never)]
    pub fn depth_at(&self, distance: i64) -> i32 {
        let distance = distance.max(self.near.into());
        let unit = self.unit_for(&[distance, 0, 0]);
        let z = narrow(distance, -unit - self.depth_shift);
        Frustum::new(self, unit).nearest(&[0, 0, z]).depth
    }

    /// The directions in the world that are right, down and ahead in the picture, with their scales.
    pub fn axes(&self) -> [(Direction, u32); 3] {
        self.rows.map(Direction::with_length)
    }

    #[inline(always)]
    pub fn in_perspective(&self) -> bool {
        self.fixed_w.is_none()
    }

    /// `y / w` at the pixel centres of a row, in 1.15.
    pub fn slope_of(&self, row: i32) -> i16 {
        (2 * (row * PIXEL - self.center[1])) as i16
    }

    /// The finest unit, as a power of two of the world's bits, in which `offset` from the eye and
    /// the camera's own lengths stay below 2^29.
    pub fn unit_for(&self, offset: &[i64; 3]) -> i32 {
        self.own_unit.max(size_in_bits(offset) - 28)
    }

    /// The [`fixed_w`](Self::fixed_w) in a `unit`, or zero in perspective.
    #[inline(always)]
    pub fn fixed_w_in(&self, unit: i32) -> i32 {
        self.fixed_w.map_or(0, |w| narrow(w, -unit - self.depth_shift).max(1))
    }

    /// Takes an offset from the eye to view space. It has two more bits than the answer, which is
    /// then the high word of each product.
    #[inline(never)]
    pub fn turn(&self, offset: &[i32; 3]) -> [i32; 3] {
        each!(|axis| ((dot_wide(&self.rows[axis], offset) + (1 << 31)) >> 32) as i32)
    }

    /// The rows from one `[y, w]` down to another, with a pixel to spare for a wireframe: at least
    /// one of `limits`. Each `w` is positive.
    #[inline(never)]
    pub fn rows_between(&self, ends: &[[i32; 2]; 2], limits: Interval) -> Interval {
        /// In sub-pixels. The table errs by up to 20 of them, at the guard band's edge.
        const SPARE: i32 = PIXEL + 24;
        let mut places = [0; 2];
        for (place, &[y, w]) in places.iter_mut().zip(ends) {
            let zeros = leading_zeros_cold(w as u32) & 31;
            let y = (y.min(w).max(-w) as u32) << (zeros.wrapping_sub(1) & 31);
            *place =
                (((y as i32 >> 15) * reciprocal_q12((w as u32) << zeros)) >> 13) + self.center[1];
        }
        let Interval { start, end } = covered(places[0] - SPARE, places[1] + SPARE);
        let start = start.min(limits.end - 1).max(limits.start);
        Interval { start, end: end.min(limits.end).max(start + 1) }
    }
}
