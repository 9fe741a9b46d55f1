//! Which shortcuts a face allows without changing the picture.

use super::face::bounds;
use super::{Color, Face, Vertex};
use crate::list::{Extent, PIXEL, SMALL_SIZE};
use crate::math::each;

impl Face<'_> {
    /// The width plus the height, in pixels.
    #[inline(always)]
    fn size(&self) -> i32 {
        let Extent { rows, columns } = self.extent;
        rows.end - rows.start + columns.end - columns.start
    }

    /// The greater of the two.
    #[inline(always)]
    pub(super) fn length(&self) -> i32 {
        let Extent { rows, columns } = self.extent;
        (rows.end - rows.start).max(columns.end - columns.start)
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.size() <= SMALL_SIZE
    }

    /// Whether the face is so thin that the slight error of its edges, which are exact for four
    /// rows, could take packed colours out of their range.
    #[inline(always)]
    pub fn is_sliver(&self) -> bool {
        let rows = self.extent.rows.end - self.extent.rows.start;
        (self.area as i32) < ((rows * rows - 16) * 8).max(16)
    }

    /// Whether its depths differ so little that perspective shows in no colours.
    #[inline(never)]
    pub fn is_shallow(&self) -> bool {
        let (least, most) = bounds(self.depths());
        most - least <= least >> 4
    }

    /// Whether blending colours straight across the screen stays within a step of perspective.
    #[inline(never)]
    pub fn colors_look_flat(&self, colors: &[Color; 3]) -> bool {
        let (least, most) = bounds(self.depths());
        self.is_shallow() || ((most - least) >> 8) * contrast(colors) <= least >> 4
    }

    /// Whether ignoring perspective moves nothing by more than a fifth of a pixel, and 16.16
    /// steps are fine enough.
    #[inline(never)]
    pub fn looks_flat(&self, in_perspective: bool) -> bool {
        let ([a, b, c], (least, most)) = (self.corners, bounds(self.depths()));
        let looks_flat =
            |rise: i32, length: i32| (rise >> 12) * length < (least >> 8) + (least >> 9);
        let edge_looks_flat = |[from, to]: [&Vertex; 2]| {
            let (across, down) = (to.point.x() - from.point.x(), to.point.y() - from.point.y());
            looks_flat((to.depth - from.depth).abs(), across.abs().max(down.abs()))
        };
        // Most faces are settled at once, by the most that any edge could show.
        self.size() <= 96
            && (!in_perspective
                || looks_flat(most - least, (self.length() + 1) * PIXEL)
                || [[a, b], [b, c], [a, c]].into_iter().all(edge_looks_flat))
    }
}

/// The most levels by which a channel differs.
#[inline(always)]
fn contrast(colors: &[Color; 3]) -> i32 {
    (0..3).fold(0, |contrast, channel| {
        let (least, most) =
            bounds(each!(|corner| i32::from((colors[corner].0 >> (8 * channel)) as u8)));
        contrast.max(most - least)
    })
}
