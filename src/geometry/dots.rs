//! Gouraud faces of a few pixels, which are listed as those pixels.
//!
//! Gradients and edges would cost several times more than testing each pixel centre in the face's
//! box. Edges are exact for as many rows as such a face has, so it meets larger ones with no gap.

use super::{Color, Face, Setup};
use crate::list::{Dot, Extent, PIXEL};
use crate::math::each;

/// The most rows of a tiny face.
pub const TINY_ROWS: i32 = 4;
/// The most pixels in its box with a row and a column added, which keeps areas within 16 bits.
pub const TINY_BOX: i32 = 28;

impl Face<'_> {
    /// The most dots that the face can have, or `None` if it is not tiny or has been clipped.
    #[inline(always)]
    pub fn most_dots(&self) -> Option<usize> {
        let Extent { rows, columns } = self.extent;
        let (height, width) = (rows.end - rows.start, columns.end - columns.start);
        let is_tiny = height <= TINY_ROWS && (height + 1) * (width + 1) <= TINY_BOX;
        (is_tiny && self.weights.is_none() && self.is_shallow())
            .then_some((height * width) as usize)
    }

    /// Sets the first of `dots` to the face's pixels in a picture of `width`, and counts them.
    #[inline(never)]
    pub fn dots(&self, colors: &[Color; 3], width: i32, dots: &mut [Dot]) -> usize {
        let (setup, Extent { rows, columns }) = (Setup::new(self), self.extent);
        let ((inverse, bits), first) = (setup.inverse_area(), self.corners[0].point);
        let (across, down, inverse_q24) = (setup.across, setup.down, inverse << 13 >> (bits & 31));
        // A centre on an edge counts only where the face lies to its right.
        let bias = [across[0] >> 31, 0];
        let most = self.area as i32 + bias[0] + (-(across[0] + across[1]) >> 31);
        let (mut count, mut x, mut y) = (0, columns.start, rows.start);
        while let Some(dot) = dots.get_mut(count).filter(|_| y < rows.end) {
            let (right, below) = (x * PIXEL - first.x(), y * PIXEL - first.y());
            let part = |corner: usize| across[corner] * right + down[corner] * below + bias[corner];
            if part(0) | part(1) >= 0 && part(0) + part(1) <= most {
                let share_q8 = |corner: usize| (part(corner) * inverse_q24) >> 16;
                *dot = self.dot(y * width + x, [share_q8(0), share_q8(1)], colors);
                count += 1;
            }
            (x, y) = if x + 1 == columns.end { (columns.start, y + 1) } else { (x + 1, y) };
        }
        count
    }

    /// The pixel that has these shares of the second and third corners.
    #[inline(never)]
    fn dot(&self, place: i32, [second, third]: [i32; 2], colors: &[Color; 3]) -> Dot {
        let [a, b, c] = self.depths();
        let depth = a + ((((b - a) >> 3) * second + ((c - a) >> 3) * third) >> 5);
        // Red and blue are blended together.
        let blended = |mask: u32| {
            let [a, b, c] = each!(|i| (colors[i].0 & mask) as i32);
            let rise = (b - a).wrapping_mul(second).wrapping_add((c - a).wrapping_mul(third));
            ((a << 8).wrapping_add(rise) as u32).wrapping_add((mask & 0x01_0101) << 7) >> 8 & mask
        };
        Dot::new(place, depth, Color(blended(0xff_00ff) | blended(0xff00)).to_rgb565() as u16)
    }
}
