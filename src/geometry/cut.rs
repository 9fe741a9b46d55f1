//! A rough and quick test of places on an object's grid against one end of a region.

use super::View;
use super::frustum::Ball;
use super::placement::{Placement, RowPlane};
use crate::list::SUBPIXEL_BITS;
use crate::math::{Direction, each};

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
    #[inline(never)]
    pub fn set(
        &mut self,
        view: &View,
        (placement, bounds): (&Placement, &Ball),
        row: i32,
        side: i32,
        margin: i32,
    ) {
        /// Three coordinates times the step and a half by which the normal may be out.
        const ERROR: i32 = 3 * 0xc000 + 64;
        if !(1..view.screen.rows.end).contains(&row) {
            return;
        }
        let RowPlane { normal, origin } = placement.plane_of(view, row - 1);
        self.normal = each!(|axis| side * (normal[axis] >> 16));
        // Triangles stray from their cluster's ball by a few sub-pixels of rounding.
        let farthest = placement.frustum.w(bounds.center[2] + bounds.deep).max(0);
        let stray = (farthest >> (10 + SUBPIXEL_BITS)) * (margin + 4);
        self.limit = stray + ERROR - side * origin;
        self.reach = Direction::with_length(self.normal).1 as i32 + 4;
    }

    #[inline(always)]
    pub fn excludes(&self, center: &[i16; 3], radius: u16) -> bool {
        let [x, y, z] = each!(|axis| self.normal[axis] * i32::from(center[axis]));
        x + y + z - self.reach * i32::from(radius) > self.limit
    }
}
