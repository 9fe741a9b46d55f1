//! The edges of what a list draws, for anti-aliasing.

use super::{Canvas, Face, FaceLog, Faces, Interval, List, MAX_PAINTERS};
use crate::arch::Outline;

impl List<'_> {
    /// Gives each line that touches the canvas to its tracer. If there is a `log`, it also logs
    /// each face, and calls `empty` whenever that is full.
    #[inline(always)]
    pub fn trace(&self, canvas: &mut Canvas, log: Option<&FaceLog>, empty: impl Fn()) {
        if log.is_none() && !self.painters.iter().any(|painter| painter.draws_lines()) {
            return;
        }
        for (batch, header) in self.batches(canvas.rows(), None, None) {
            let painter = self.painters.get(header.contents as usize % MAX_PAINTERS);
            if let Some(painter) = painter.filter(|painter| painter.draws_lines()) {
                canvas.prepare(canvas.columns());
                painter.paint(&batch, canvas);
            } else if let Some(log) = log
                && !Interval::from_word(header.columns).is_empty()
            {
                // SAFETY: only a face writer gives a batch columns.
                for face in unsafe { Faces::new(&batch, canvas.rows()) } {
                    log.push(&face);
                    if log.is_full() {
                        empty();
                    }
                }
            }
        }
    }

    /// The outline of a face.
    ///
    /// # Safety
    /// It must have been logged from this list.
    #[inline(always)]
    pub unsafe fn outline(&self, logged: u32) -> Outline<'_> {
        let first = self.words.as_ptr();
        // SAFETY: as the caller promises.
        unsafe { Face::outline(first.byte_add(logged.wrapping_sub(first.addr() as u32) as usize)) }
    }
}
