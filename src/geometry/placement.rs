//! One posed mesh, as the camera sees it.

use super::View;
use super::frustum::Ball;
use super::sight::Sight;
use crate::arch::{Frustum, GridMap, dot_short};
use crate::list::Interval;
use crate::math::wide::{
    apply_wide, bits_in_half, divide, dot_i16, dot_wide, mul_fraction, mul_q30, mul_short,
    narrowed, saturate, size_in_bits,
};
use crate::math::{Direction, Transform, each, transposed};
use crate::scene::{Cluster, FacePlane, Grid, PlaneWeights};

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

    /// Where the mesh is seen from, if the pose keeps angles so that normal cones hold.
    pub fn viewpoint(&self, view: &View, grid: &Grid, pose: &Transform) -> Option<Viewpoint> {
        if !pose.even {
            return None;
        }
        let parallel = view.fixed_w.is_some();
        let toward = if parallel {
            each!(|axis| view.rows[2][axis].into())
        } else {
            pose.sight(&view.eye, &grid.origin)
        };
        let excess = size_in_bits(&toward) - 30;
        let square = mul_q30(pose.stretch, pose.stretch);
        let inverse = divide(1 << 30, square as u32 >> 14).min(1 << 16);
        let mut short = narrowed(&toward, -excess);
        short.iter_mut().for_each(|part| *part = mul_fraction(*part, inverse));
        // The offset in grid steps, times two to the minus `exponent`.
        let along = apply_wide(&transposed(&pose.rows), &short, -31);
        let exponent = excess + i32::from(grid.fraction_bits) - i32::from(pose.exponent) - 13;
        let shift = size_in_bits(&along) + exponent - 13;
        let shift = if parallel { shift } else { shift.max(2) };
        let offset = narrowed(&along, exponent - shift);
        Some(Viewpoint { offset, shift: if parallel { 31 } else { shift.min(31) as u32 } })
    }
}

/// How far a position is below a row's plane: `(normal * position >> 16) + origin`. Lengths are
/// half those of view space, which keeps their sums in range.
pub struct RowPlane {
    pub normal: [i32; 3],
    pub origin: i32,
}

/// The eye's place on a mesh's grid, in coarse steps that keep products within 32 bits.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// From the eye to the grid's origin.
    offset: [i32; 3],
    /// Grid steps shifted right by this are coarse steps.
    shift: u32,
}

impl Viewpoint {
    /// From the eye to the cluster's centre.
    #[inline(always)]
    fn sight(&self, cluster: &Cluster) -> [i32; 3] {
        each!(|axis| self.offset[axis] + (i32::from(cluster.center[axis]) >> (self.shift & 31)))
    }

    /// Weights whose product with a plane of the cluster is negative unless it is certain to face
    /// away.
    #[inline(never)]
    pub fn weights(&self, cluster: &Cluster) -> PlaneWeights {
        let ([x, y, z], radius) =
            (self.sight(cluster), i32::from(cluster.radius) >> (self.shift & 31));
        let size = x.abs() + y.abs() + z.abs() + radius;
        let excess = bits_in_half(size as u32 >> 9) & 31;
        let rounded = |part: i32| (((2 * part) >> excess) + 1) >> 1;
        let weights = [rounded(x), rounded(y), rounded(z), rounded(radius)];
        // For the rounding of the normal, of these weights and of the viewpoint.
        let margin = (size >> excess) + 96 + ((8 * FacePlane::ONE) >> excess);
        PlaneWeights::new(weights, -margin)
    }

    /// Whether every triangle of the cluster is certain to face away.
    #[inline]
    pub fn sees_only_backs(&self, cluster: &Cluster) -> bool {
        /// Covers the rounding here, in the axis and in the projection.
        const MARGIN: i32 = 32;
        let (shift, sight) = (self.shift & 31, self.sight(cluster));
        let dot = |[x, y, z]: [i32; 3]| sight[0] * x + sight[1] * y + sight[2] * z;
        let (along, square) = (dot(each!(|axis| cluster.axis.0[axis].into())), dot(sight));
        let clear = (along >> 14) - (i32::from(cluster.radius) >> shift) - MARGIN;
        let spread = i32::from(cluster.spread);
        clear > 0
            && spread < i32::from(Direction::ONE)
            && (clear as u32).pow(2)
                > ((square >> 14) + 1) as u32 * (((spread * spread) >> 14) + 1) as u32
    }
}
