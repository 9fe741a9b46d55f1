//! Where a posed grid lies from the eye: enough to tell which rows it may touch.

use super::View;
use super::frustum::Ball;
use crate::list::Interval;
use crate::math::wide::{dot_i16, mul_fraction, narrow};
use crate::math::{Transform, each};
use crate::scene::Grid;

/// The first step of a [`Placement`](super::placement::Placement).
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Sight {
    /// From the eye to the grid's origin along the world's axes, in quarters of the unit.
    pub offset: [i32; 3],
    /// Two to this power of the world's bits.
    pub unit: i32,
    /// How much coarser that is than the mesh alone would need.
    pub coarsening: i32,
    /// The length in view space of 65,536 grid steps, along x or y and along z.
    reach: [i32; 2],
}

impl Sight {
    #[inline(never)]
    pub fn new(view: &View, grid: &Grid, pose: &Transform) -> Self {
        let offset = pose.sight(&view.eye, &grid.origin);
        let own_unit = i32::from(pose.exponent) + 3 - i32::from(grid.fraction_bits);
        let unit = view.unit_for(&offset).max(own_unit);
        let coarsening = (unit - own_unit).min(31);
        // Rounded well up, to cover the trim and the rounding of the pose, the camera and each vertex.
        let reach = ((pose.stretch + (pose.stretch >> 11)) >> 1 >> coarsening) + 1;
        Self {
            offset: each!(|axis| narrow(offset[axis], 2 - unit)),
            unit,
            coarsening,
            reach: [mul_fraction(reach, view.lateral_scale), reach >> view.depth_shift],
        }
    }

    /// The ball of `radius` grid steps about `center`, which is in view space.
    #[inline(always)]
    pub fn ball(&self, center: [i32; 3], radius: u16) -> Ball {
        let reach = |axis: usize| mul_fraction(self.reach[axis], radius.into()) + 8;
        Ball { center, lateral: reach(0), deep: reach(1) }
    }

    /// The rows that the ball of `radius` grid steps about the origin may touch.
    #[inline(never)]
    pub fn rows(&self, view: &View, radius: u16) -> Interval {
        let offset = each!(|i| self.offset[i] >> 16);
        let along = |axis: usize| dot_i16(&each!(|i| view.rows[axis][i] >> 16), &offset);
        let ball = &self.ball([0, along(1), along(2)], radius).widened();
        ball.rows(view, view.fixed_w_in(self.unit), view.screen.rows)
    }
}
