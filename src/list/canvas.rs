//! The colour and depth memory of one band while it is drawn.

use super::Interval;
use super::fill::fill_columns;

/// Behind everything.
const FARTHEST: i32 = i32::MIN;

/// A band's pixels and depths. Depth is cleared only in the columns where something is drawn.
pub struct Canvas<'a> {
    /// Both have exactly `width` entries for each of `rows`.
    colors: &'a mut [u16],
    depths: &'a mut [i32],
    width: usize,
    rows: Interval,
    cleared: Interval,
    /// Where colours have changed without any depth being written.
    tinted: Interval,
}

/// The pixels that a triangle covers in one row.
pub struct Span<'a> {
    pub x: i32,
    pub y: i32,
    pub colors: &'a mut [u16],
    pub depths: &'a mut [i32],
}

impl<'a> Canvas<'a> {
    /// A canvas over `rows`, or `None` if either buffer is too short.
    pub fn new(
        colors: &'a mut [u16],
        depths: &'a mut [i32],
        width: u16,
        rows: Interval,
    ) -> Option<Self> {
        let width = usize::from(width);
        let length = width.checked_mul(usize::try_from(rows.end - rows.start).ok()?)?;
        let (colors, depths) = (colors.get_mut(..length)?, depths.get_mut(..length)?);
        Some(Self {
            colors,
            depths,
            width,
            rows,
            cleared: Interval::EMPTY,
            tinted: Interval::EMPTY,
        })
    }

    #[inline(always)]
    pub fn rows(&self) -> Interval {
        self.rows
    }

    /// The columns in which anything may have been drawn.
    pub fn drawn_columns(&self) -> Interval {
        self.cleared.union(self.tinted)
    }

    /// Readies `columns` for something that writes no depth, and says whether anything may hide
    /// it there. If not, their depths are left uncleared.
    #[inline(always)]
    pub fn prepare_tint(&mut self, columns: Interval) -> bool {
        self.tinted.cover(columns);
        let may_hide = self.cleared.overlaps(columns);
        if may_hide {
            self.prepare(columns);
        }
        may_hide
    }

    /// The colour of a pixel at which something that writes no depth shows, if it does.
    #[inline(always)]
    pub fn pixel_to_tint(&mut self, x: i32, y: i32, depth: i32) -> Option<&mut u16> {
        if !self.cleared.contains(x) {
            self.tinted.cover(Interval { start: x, end: x + 1 });
            return self.pixel(x, y).map(|(color, _)| color);
        }
        self.pixel(x, y).filter(|(_, nearest)| depth > **nearest).map(|(color, _)| color)
    }

    /// The columns whose depths are valid.
    pub fn columns(&self) -> Interval {
        self.cleared
    }

    /// Clears the depth in whichever of `columns` have not been cleared yet.
    #[inline]
    pub fn prepare(&mut self, columns: Interval) {
        if columns.start < self.cleared.start || columns.end > self.cleared.end {
            self.clear_out_to(columns);
        }
    }

    #[inline(never)]
    fn clear_out_to(&mut self, columns: Interval) {
        // A band that needs widening once tends to again, and each time costs as much as 60 pixels.
        let ahead = |beyond: bool| if beyond && !self.cleared.is_empty() { 48 } else { 0 };
        let start = (columns.start - ahead(columns.start < self.cleared.start)) & !7;
        let blocks =
            Interval { start, end: (columns.end + ahead(columns.end > self.cleared.end) + 7) & !7 };
        let wanted =
            blocks.union(self.cleared).within(Interval { start: 0, end: self.width as i32 });
        let done = if self.cleared.is_empty() {
            Interval { start: wanted.end, end: wanted.end }
        } else {
            self.cleared
        };
        self.clear(wanted.start, done.start);
        self.clear(done.end, wanted.end);
        self.cleared = wanted;
    }

    #[inline(never)]
    fn clear(&mut self, start: i32, end: i32) {
        let columns = start as usize..end as usize;
        if !columns.is_empty() && columns.end <= self.width && !self.depths.is_empty() {
            // SAFETY: the depths are whole rows, and the rest has just been checked.
            unsafe { fill_columns(self.depths, self.width, columns, FARTHEST) }
        }
    }

    /// Calls `paint` for each of `rows` with the pixels between the two 16.16 bounds that `edges`
    /// gives for it, where they fall on the canvas. `rows` must not start above the canvas.
    #[inline(always)]
    pub fn spans(
        &mut self,
        rows: Interval,
        mut edges: impl FnMut() -> (i32, i32),
        mut paint: impl FnMut(Span),
    ) {
        let Interval { start: mut y, end } = rows.within(self.rows);
        let mut offset = (y - self.rows.start) as usize * self.width;
        while y < end {
            let (left, right) = edges();
            let (x, right) = ((left >> 16).max(0), (right >> 16).min(self.width as i32));
            if x < right {
                let pixels = offset + x as usize..offset + right as usize;
                // SAFETY: `y` is one of the canvas's rows and the columns lie within its width.
                let (colors, depths) = unsafe {
                    (
                        self.colors.get_unchecked_mut(pixels.clone()),
                        self.depths.get_unchecked_mut(pixels),
                    )
                };
                paint(Span { x, y, colors, depths });
            }
            offset += self.width;
            y += 1;
        }
    }

    /// The colours and the depths, row by row, and how many a row has.
    #[inline(always)]
    pub fn buffers(&mut self) -> (&mut [u16], &mut [i32], usize) {
        (self.colors, self.depths, self.width)
    }

    /// The colour and depth at a pixel, if it is on the canvas.
    #[inline(always)]
    pub fn pixel(&mut self, x: i32, y: i32) -> Option<(&mut u16, &mut i32)> {
        let row = usize::try_from(y - self.rows.start).ok()?;
        let index = row * self.width + usize::try_from(x).ok().filter(|&x| x < self.width)?;
        Some((self.colors.get_mut(index)?, self.depths.get_mut(index)?))
    }
}
