//! The edges of what a list draws, for anti-aliasing.

use super::{Canvas, Faces, Interval, List, MAX_PAINTERS};

impl List<'_> {
    pub fn has_lines(&self) -> bool {
        self.painters.iter().any(|painter| painter.draws_lines())
    }

    /// Calls `visit` with the faces of each batch that touch the canvas, and gives each line to the
    /// canvas's tracer.
    #[inline(always)]
    pub fn trace(&self, canvas: &mut Canvas, visit: impl Fn(Faces)) {
        for (batch, header) in self.batches(canvas.rows(), None, None) {
            let painter = self.painters.get(header.contents as usize % MAX_PAINTERS);
            if let Some(painter) = painter.filter(|painter| painter.draws_lines()) {
                canvas.prepare(canvas.columns());
                painter.paint(&batch, canvas);
            } else if !Interval::from_word(header.columns).is_empty() {
                // SAFETY: only a face writer gives a batch columns.
                visit(unsafe { Faces::new(&batch, canvas.rows()) });
            }
        }
    }
}
