//! A rough and quick test of places on an object's grid against one end of a region.

use super::View;
use super::frustum::Ball;
use super::placement::{Placement, RowPlane};
use crate::arch::LinearTest;
use crate::list::SUBPIXEL_BITS;
use crate::math::wide::{dot_i16, leading_zeros_cold};
use crate::math::{Direction, each};
use crate::scene::{Cluster, FaceBound};

/// The plane through the eye and the pixel centres just above a row, over a mesh's grid and facing
/// away from the region. Lengths are half those of view space, which keeps their sums in range.
pub struct Cut {
    normal: [i32; 3],
    /// The length of the normal, rounded up.
    reach: i32,
    /// What lies further along the normal than this is outside the region.
    limit: i32,
}

impl Cut {
    pub const OPEN: Self = Self { normal: [0, 0, 0], reach: 0, limit: 0 };

    /// Cuts above `row`, if the picture has rows on both sides, and `margin` sub-pixels further out.
    /// `side` is -1 at a region's top and 1 at its bottom. `bounds` must hold all that is tested.
    /// Says whether it has cut.
    #[inline(never)]
    pub fn set(
        &mut self,
        view: &View,
        (placement, bounds): (&Placement, &Ball),
        row: i32,
        side: i32,
        margin: i32,
    ) -> bool {
        /// Three coordinates times the step and a half by which the normal may be out.
        const ERROR: i32 = 3 * 0xc000 + 64;
        if !(1..view.screen.rows.end).contains(&row) {
            return false;
        }
        let RowPlane { normal, origin } = placement.plane_of(view, row - 1);
        self.normal = each!(|axis| side * (normal[axis] >> 16));
        // Triangles stray from their cluster's ball by a few sub-pixels of rounding.
        let farthest = placement.frustum.w(bounds.center[2] + bounds.deep).max(0);
        let stray = (farthest >> (10 + SUBPIXEL_BITS)) * (margin + 4);
        self.limit = stray + ERROR - side * origin;
        self.reach = Direction::with_length(self.normal).1 as i32 + 4;
        true
    }

    #[inline(always)]
    pub fn excludes(&self, center: &[i16; 3], radius: u16) -> bool {
        self.along(center) - self.reach * i32::from(radius) > self.limit
    }

    /// A bit for each of a cluster's `spheres`, unless it runs through the cluster and that one is
    /// wholly outside.
    #[inline(never)]
    pub fn within(&self, cluster: &Cluster, spheres: &[FaceBound]) -> u32 {
        /// Each weight is up to one short, as is the limit.
        const MARGIN: i32 = 4 * FaceBound::ONE;
        let radius = i32::from(cluster.radius);
        let (room, extent) =
            (self.limit.wrapping_sub(self.along(&cluster.center)), self.reach * radius);
        if room.unsigned_abs() >= extent as u32 {
            return !0;
        }
        // The cluster's radius becomes seven bits.
        let excess = (25 - leading_zeros_cold(extent as u32 | 64)) & 31;
        let [x, y, z] = each!(|axis| (self.normal[axis] * radius) >> excess);
        let limit = (room >> excess) * FaceBound::ONE + MARGIN;
        FaceBound::passing(&LinearTest::new([x, y, z, -extent >> excess], limit), spheres)
    }

    #[inline(always)]
    fn along(&self, position: &[i16; 3]) -> i32 {
        dot_i16(&self.normal, &each!(|axis| position[axis].into()))
    }
}
