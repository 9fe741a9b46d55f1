//! The colour and depth memory of one band while it is drawn.

use core::marker::PhantomData;
use core::slice;

use super::{Interval, Vertex};
use crate::arch::{self, Framebuffer};

/// Takes the ends of a line, and how far it spreads to each side along its minor axis, in
/// sub-pixels.
pub type Tracer<'t> = &'t dyn Fn(&[Vertex; 2], i32);

/// A band's pixels and depths. Depth is cleared only in the columns where something is drawn.
pub struct Canvas<'a> {
    target: Framebuffer,
    buffers: PhantomData<(&'a mut [u16], &'a mut [i32])>,
    cleared: Interval,
    /// Where colours have changed without any depth being written.
    tinted: Interval,
    /// Where depths hold residues.
    refined: Interval,
    /// Takes the lines that would be drawn.
    pub tracer: Option<Tracer<'a>>,
}

impl<'a> Canvas<'a> {
    /// The depth of the background.
    pub const FARTHEST: i32 = i32::MIN;

    /// The bits of a depth that blended surfaces do not test, and may use for the low bits of the
    /// pixel's colour.
    pub const RESIDUE: i32 = 0xff;

    /// A canvas over `rows`, or `None` if either buffer is too short.
    pub fn new(
        colors: &'a mut [u16],
        depths: &'a mut [i32],
        width: u16,
        rows: Interval,
    ) -> Option<Self> {
        let width = usize::from(width);
        let length = width * usize::from(u16::try_from(rows.end - rows.start).ok()?);
        if colors.len() < length || depths.len() < length {
            return None;
        }
        let above = usize::try_from(rows.start).ok()? * width;
        let (colors, depths) =
            (colors.as_mut_ptr().wrapping_sub(above), depths.as_mut_ptr().wrapping_sub(above));
        let target = Framebuffer { colors, depths, width, rows: [rows.start, rows.end] };
        Some(Self {
            target,
            buffers: PhantomData,
            cleared: Interval::EMPTY,
            tinted: Interval::EMPTY,
            refined: Interval::EMPTY,
            tracer: None,
        })
    }

    /// Lends the canvas to `work` with a [`tracer`](Self::tracer).
    #[inline(always)]
    pub fn with_tracer(&mut self, tracer: Tracer, work: impl FnOnce(&mut Canvas)) {
        let canvas = &mut Canvas { tracer: Some(tracer), ..*self };
        work(canvas);
        self.cleared = canvas.cleared;
    }

    /// Valid until the canvas is next used.
    #[inline(always)]
    pub fn target(&mut self) -> &Framebuffer {
        &self.target
    }

    #[inline(always)]
    pub fn rows(&self) -> Interval {
        Interval { start: self.target.rows[0], end: self.target.rows[1] }
    }

    #[inline(always)]
    pub fn columns(&self) -> Interval {
        Interval { start: 0, end: self.target.width as i32 }
    }

    /// The columns whose depths are valid.
    pub fn cleared_columns(&self) -> Interval {
        self.cleared
    }

    /// The columns in which anything may have been drawn.
    pub fn drawn_columns(&self) -> Interval {
        self.cleared.union(self.tinted)
    }

    /// Clears the depth in whichever of `columns` have not been cleared yet.
    #[inline(always)]
    pub fn prepare(&mut self, columns: Interval) {
        if columns.start < self.cleared.start || columns.end > self.cleared.end {
            self.clear_out_to(columns);
        }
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

    /// Zeroes the [residues](Self::RESIDUE) in whichever of `columns` have none yet.
    #[inline(never)]
    pub fn prepare_residues(&mut self, columns: Interval) {
        let (old, start) = (self.refined, columns.start & !7);
        if old.start <= columns.start && columns.end <= old.end {
            return;
        }
        let new = old.union(Interval { start, end: (columns.end + 7) & !7 });
        let old = if old.is_empty() { Interval { start, end: start } } else { old };
        self.prepare(new);
        self.refined = new;
        for side in [Interval { end: old.start, ..new }, Interval { start: old.end, ..new }] {
            for y in self.rows().start..self.rows().end {
                self.span(y, side).1.iter_mut().for_each(|word| *word &= !Self::RESIDUE);
            }
        }
    }

    #[inline(never)]
    fn clear_out_to(&mut self, columns: Interval) {
        // A band that needs widening once tends to again, and each row costs as much as 16 pixels.
        const AHEAD: i32 = 8;
        let Interval { mut start, mut end } = self.cleared;
        if self.cleared.is_empty() {
            start = columns.start.max(0).min(self.columns().end) & !7;
            end = start;
        }
        self.cleared = Interval { start, end };
        if columns.start < start {
            self.cleared.start = (columns.start - AHEAD).max(0) & !7;
            self.clear(Interval { start: self.cleared.start, end: start });
        }
        if columns.end > end {
            self.cleared.end = ((columns.end + AHEAD) & !7).min(self.columns().end);
            self.clear(Interval { start: end, end: self.cleared.end });
        }
    }

    #[inline(never)]
    fn clear(&mut self, columns: Interval) {
        let Interval { start, end } = columns.within(self.columns());
        let Framebuffer { depths, width, rows: [top, bottom], .. } = self.target;
        if start < end && top < bottom {
            let first = depths.wrapping_add(top as usize * width + start as usize);
            let size = [(end - start) as usize, (bottom - top) as usize];
            // SAFETY: the columns lie within the width.
            unsafe { arch::fill_rows(first, size, width, Self::FARTHEST) };
        }
    }

    /// The colours and depths of row `y` in `columns`, as far as they are on the canvas.
    #[inline(always)]
    pub fn span(&mut self, y: i32, columns: Interval) -> (&mut [u16], &mut [i32]) {
        let (Framebuffer { colors, depths, width, .. }, columns) =
            (self.target, columns.within(self.columns()));
        if !self.rows().contains(y) || columns.is_empty() {
            return (&mut [], &mut []);
        }
        let (first, count) =
            (y as usize * width + columns.start as usize, (columns.end - columns.start) as usize);
        // SAFETY: `y` is one of the canvas's rows and the columns lie within its width.
        unsafe {
            let colors = slice::from_raw_parts_mut(colors.wrapping_add(first), count);
            (colors, slice::from_raw_parts_mut(depths.wrapping_add(first), count))
        }
    }

    /// The colour and depth at a pixel, if it is on the canvas.
    #[inline(always)]
    pub fn pixel(&mut self, x: i32, y: i32) -> Option<(&mut u16, &mut i32)> {
        let Framebuffer { colors, depths, width, .. } = self.target;
        (self.rows().contains(y) && (x as usize) < width).then(|| {
            let index = y as usize * width + x as usize;
            // SAFETY: as in `span`.
            unsafe { (&mut *colors.wrapping_add(index), &mut *depths.wrapping_add(index)) }
        })
    }
}
