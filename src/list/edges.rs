//! The edges of what a list draws, for anti-aliasing.

use super::{Canvas, Faces, Interval, List, MAX_PAINTERS};

impl List<'_> {
    /// Calls `visit` with the faces of each batch that touch the canvas, and gives each line to the
    /// canvas's tracer. Depths are first made valid on both sides of their edges.
    #[inline(always)]
    pub fn trace(&self, canvas: &mut Canvas, visit: impl Fn(Faces)) {
        for (batch, header) in self.batches(canvas.rows(), None) {
            let columns = Interval::from_word(header.columns);
            let painter = self.painters.get(header.contents as usize % MAX_PAINTERS);
            if let Some(painter) = painter.filter(|painter| painter.draws_lines()) {
                canvas.prepare(canvas.columns());
                painter.paint(&batch, canvas);
            } else if !columns.is_empty() {
                canvas.prepare(Interval { start: columns.start - 1, end: columns.end + 1 });
                // SAFETY: only a face writer gives a batch columns.
                visit(unsafe { Faces::new(&batch, canvas.rows()) });
            }
        }
    }
}
