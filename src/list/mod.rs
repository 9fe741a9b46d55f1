//! The render list: all that the geometry stage and the raster stage share.
//!
//! A list is plain words, in batches. A batch has three header words (its rows, its columns, and
//! its length above the number of its painter) and then records of one type, in the order they
//! were submitted. A band skips the batches that miss it, and makes one call for each of the rest.
//! Batches that are marked as blended are drawn after all the others.

mod canvas;
mod fill;
mod interval;
mod painter;
mod record;
pub mod varied;
mod writer;

pub use canvas::{Canvas, Span};
pub use fill::fill_pixels;
pub use interval::{Extent, Interval};
pub use painter::{Painter, PainterOf};
pub use record::*;
#[cfg(thumb)]
pub use writer::OpenBatch;
pub use writer::Writer;

const HEADER_WORDS: usize = 3;

/// How many different painters one list can name. More make it full, like more records.
const MAX_PAINTERS: usize = 32;

/// Beside a painter's number, marks a batch that is blended.
const BLENDED: u32 = 128;

/// Records that are ready to draw, and the painters that draw them.
pub struct List<'a> {
    words: &'a mut [u32],
    /// How many of them it may use.
    room: usize,
    /// The words of its finished batches.
    length: usize,
    painters: heapless::Vec<Painter<'a>, MAX_PAINTERS>,
    /// [`BLENDED`] if any batch is.
    marks: u32,
}

impl<'a> List<'a> {
    /// The least memory in which any one record fits.
    pub const MIN_WORDS: usize = 128;

    pub fn new(words: &'a mut [u32]) -> Self {
        Self { room: words.len(), words, length: 0, painters: heapless::Vec::new(), marks: 0 }
    }

    /// The memory that it was made in.
    pub fn into_memory(self) -> &'a mut [u32] {
        self.words
    }

    /// The words in use.
    pub fn len(&self) -> usize {
        self.length
    }

    /// The words that it may use.
    pub fn capacity(&self) -> usize {
        self.room
    }

    /// Sets the last `words` aside, for [`split_off`](Self::split_off).
    pub fn reserve(&mut self, words: usize) {
        self.room = self.words.len().saturating_sub(words);
    }

    /// Parts with its last `words`, which must not be in use.
    pub fn split_off(&mut self, words: usize) -> &'a mut [u32] {
        self.reserve(words);
        self.words.split_off_mut(self.room..).unwrap_or_default()
    }

    pub fn clear(&mut self) {
        self.length = 0;
        self.painters.clear();
        self.marks = 0;
    }

    /// Draws every record that touches the canvas.
    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_marked(canvas, 0);
        if self.marks != 0 {
            self.draw_marked(canvas, BLENDED);
        }
    }

    #[inline(never)]
    fn draw_marked(&self, canvas: &mut Canvas, mark: u32) {
        let (mut rest, band) = (self.words.get(..self.length).unwrap_or_default(), canvas.rows());
        while let [rows, columns, contents, after @ ..] = rest {
            // SAFETY: a finished batch's header gives the length of the records after it.
            let (records, later) = unsafe { after.split_at_unchecked((contents >> 8) as usize) };
            rest = later;
            if Interval::from_word(*rows).overlaps(band)
                && let Some(painter) = self.painters.get((*contents ^ mark) as usize & 255)
            {
                canvas.prepare(Interval::from_word(*columns));
                painter.paint(records, canvas);
            }
        }
    }
}
