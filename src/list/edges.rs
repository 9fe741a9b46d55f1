//! The edges of what a list draws, for anti-aliasing.

use super::{Batch, Canvas, Faces, HEADER_WORDS, Interval, List, MAX_PAINTERS};

impl List<'_> {
    /// Calls `visit` with the faces of each batch that touch the canvas, and gives each line to the
    /// canvas's tracer. Depths are first made valid on both sides of their edges.
    #[inline(always)]
    pub fn trace(&self, canvas: &mut Canvas, visit: impl Fn(Faces)) {
        let (list, band) = (self.words.get(..self.length).unwrap_or_default(), canvas.rows());
        let mut end = 0;
        while let Some(&[rows, columns, contents, ..]) = list.get(end..) {
            let start = end + HEADER_WORDS;
            end = start + (contents >> 8) as usize;
            if !Interval::from_word(rows).overlaps(band) {
                continue;
            }
            let (batch, columns) =
                (&Batch { list, start, end, depth_cue: None }, Interval::from_word(columns));
            let painter = self.painters.get(contents as usize % MAX_PAINTERS);
            if let Some(painter) = painter.filter(|painter| painter.draws_lines()) {
                canvas.prepare(canvas.columns());
                painter.paint(batch, canvas);
            } else if !columns.is_empty() {
                canvas.prepare(Interval { start: columns.start - 1, end: columns.end + 1 });
                // SAFETY: only a face writer gives a batch columns.
                visit(unsafe { Faces::new(batch, band) });
            }
        }
    }
}
