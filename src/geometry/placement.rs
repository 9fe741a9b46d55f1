//! One posed mesh, as the camera sees it.

use super::View;
use super::frustum::Ball;
use super::sight::Sight;
use crate::arch::{Frustum, GridMap, dot_short};
use crate::list::Interval;
use crate::math::wide::{dot_i16, dot_wide, mul_short, saturate};
use crate::math::{Transform, each, transposed};

/// The way from a mesh's grid to view space.
#[repr(C)]
pub struct Placement {
    /// Its rows are zero until [`Placement::orient`], which culled objects are spared.
    pub to_view: GridMap,
    pub frustum: Frustum,
    pub sight: Sight,
}

impl Placement {
    #[inline(always)]
    pub fn new(view: &View, sight: Sight) -> Self {
        Self {
            to_view: GridMap { rows: each!(|_row| [0, 0, 0]), offset: view.turn(&sight.offset) },
            frustum: Frustum::new(view, sight.unit),
            sight,
        }
    }

    /// Completes the map.
    #[inline(never)]
    pub fn orient(&mut self, view: &View, pose: &Transform, trim: &[i16; 3]) {
        let columns = transposed(&pose.rows);
        for (row, view_row) in self.to_view.rows.iter_mut().zip(&view.rows) {
            for ((entry, column), &trim) in row.iter_mut().zip(&columns).zip(trim) {
                let product = (dot_wide(view_row, column) >> 31) as i32;
                *entry = (product + (((product >> 16) * i32::from(trim)) >> 11))
                    >> (self.sight.coarsening & 31);
            }
        }
    }

    /// A ball that holds that of `radius` grid steps about a position.
    #[inline(always)]
    pub fn ball_at(&self, position: &[i16; 3], radius: u16) -> Ball {
        let (GridMap { rows, offset }, position) = (&self.to_view, each!(|i| position[i].into()));
        let center =
            each!(|axis| offset[axis] + dot_i16(&each!(|i| rows[axis][i] >> 16), &position));
        self.sight.ball(center, radius).widened()
    }

    /// The plane through the eye and the pixel centres of `row`.
    #[inline(never)]
    pub fn plane_of(&self, view: &View, row: i32) -> RowPlane {
        let (GridMap { rows, offset }, slope) = (&self.to_view, view.slope_of(row));
        let tilt = if view.fixed_w.is_some() { 0 } else { slope };
        let normal = each!(|axis| (rows[1][axis] >> 1) - mul_short(rows[2][axis], tilt));
        RowPlane { normal, origin: (offset[1] >> 1) - mul_short(self.frustum.w(offset[2]), slope) }
    }

    /// The rows among `limits` that triangles over `positions` may touch, given a ball that holds them.
    ///
    /// This finds how far they lie above and below the plane of the middle row, and projects those
    /// lengths at the ball's nearest depth.
    pub fn rows_of(
        &self,
        view: &View,
        positions: &[[i16; 3]],
        ball: &Ball,
        limits: Interval,
    ) -> Interval {
        /// Covers the rounding here and in each vertex.
        const MARGIN: i32 = 16;
        let (frustum, middle) = (&self.frustum, (limits.start + limits.end) >> 1);
        let RowPlane { normal, origin } = self.plane_of(view, middle);
        let (mut least, mut most) = (0, 0);
        for position in positions {
            let below = origin + dot_short(&normal, position);
            (least, most) = (least.min(below), most.max(below));
        }
        let w = frustum.w(frustum.confine(ball.center[2] - ball.deep));
        let level = mul_short(w, view.slope_of(middle));
        let y = |below: i32| saturate(2 * i64::from(level + below));
        view.rows_between(&[[y(least - MARGIN), w], [y(most + MARGIN), w]], limits)
    }
}

/// How far a position is below a row's plane: `(normal * position >> 16) + origin`. Lengths are
/// half those of view space, which keeps their sums in range.
pub struct RowPlane {
    pub normal: [i32; 3],
    pub origin: i32,
}
