//! The render list: all that the geometry stage and the raster stage share.
//!
//! A list is plain words, in batches. A batch has three header words (its rows, the columns whose
//! depths it needs, and then
//! `length << 8 | layer << 5 | painter`) and records of one kind, in the order they were submitted.
//! A band skips the batches that miss it, and makes one call for each of the rest.
//! [`faces`] has the format of triangles.

mod canvas;
mod color;
mod edges;
mod face_log;
mod face_writer;
mod faces;
mod interval;
mod painter;
mod record;
mod writer;

use core::iter;
use core::ops::Range;

pub use crate::math::point::{PIXEL, Point, SUBPIXEL_BITS, Vertex, bounds, first_pixel};
pub use canvas::{Canvas, Tracer};
pub use color::Color;
pub use face_log::FaceLog;
pub use face_writer::{DrawCall, FaceWriter, NewVertices, Order};
pub use faces::{Face, FaceRecord, Faces, Format};
pub use interval::{Extent, Interval, covered};
pub use painter::{Batch, DepthCue, Painter};
pub use record::{Record, as_words, take, take_many};
pub use writer::{Immediate, Writer};

const HEADER_WORDS: usize = size_of::<Header>() / 4;

/// How many different painters one list can name. More make it full, like more records.
const MAX_PAINTERS: usize = 32;

/// Each layer's batches are drawn after all those of the layer before.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Opaque,
    /// What tints opaque surfaces. The depth cue follows it.
    Tint,
    Blended,
}

impl Phase {
    pub const ALL: [Self; 3] = [Self::Opaque, Self::Tint, Self::Blended];
}

/// Records that are ready to draw, and the painters that draw them.
pub struct List<'a> {
    words: &'a mut [u32],
    /// How many of them it may use.
    room: usize,
    /// The words of its finished batches.
    length: usize,
    /// A bit for each layer that the scene has used.
    layers: u32,
    painters: heapless::Vec<Painter<'a>, MAX_PAINTERS>,
    depth_cue: Option<DepthCue>,
}

impl<'a> List<'a> {
    /// The least memory that a frame accepts.
    pub const MIN_WORDS: usize = 128;

    #[inline(always)]
    pub fn new(words: &'a mut [u32]) -> Self {
        let painters = heapless::Vec::new();
        Self { room: words.len(), words, length: 0, layers: 0, painters, depth_cue: None }
    }

    /// Forgets the scene.
    pub fn reset(&mut self) {
        self.clear();
        (self.layers, self.depth_cue) = (0, None);
    }

    fn clear(&mut self) {
        self.length = 0;
        self.painters.clear();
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

    /// Whether the scene has anything in `layer`.
    pub fn uses(&self, layer: Phase) -> bool {
        self.layers >> layer as u32 & 1 != 0
    }

    /// Draws every record that touches the canvas, and logs the faces.
    pub fn draw(&self, canvas: &mut Canvas, log: Option<&FaceLog>) {
        for &layer in &Phase::ALL {
            if self.uses(layer) {
                self.draw_layer(layer, canvas, log);
            }
            self.end_layer(layer, canvas);
        }
    }

    /// Does what must follow all of a layer's batches.
    pub fn end_layer(&self, layer: Phase, canvas: &mut Canvas) {
        if let (Phase::Tint, Some(cue)) = (layer, &self.depth_cue) {
            (cue.fade_canvas)(cue, canvas);
        }
    }

    #[inline(never)]
    pub fn draw_layer(&self, layer: Phase, canvas: &mut Canvas, log: Option<&FaceLog>) {
        let depth_cue = self.depth_cue.as_ref().filter(|_| layer == Phase::Blended);
        for (batch, Header { columns, contents, .. }) in self.batches(canvas.rows(), depth_cue, log)
        {
            let number = (*contents as usize & 255) ^ (layer as usize * MAX_PAINTERS);
            if let Some(painter) = self.painters.get(number) {
                canvas.prepare(Interval::from_word(*columns));
                painter.paint(&batch, canvas);
            }
        }
    }

    /// The batches that touch `rows`.
    #[inline(always)]
    fn batches<'l>(
        &'l self,
        rows: Interval,
        depth_cue: Option<&'l DepthCue>,
        log: Option<&'l FaceLog<'l>>,
    ) -> impl Iterator<Item = (Batch<'l>, &'l Header)> {
        let list = self.words.get(..self.length).unwrap_or_default();
        let Range { start: mut next, end: last } = list.as_ptr_range();
        // SAFETY: the words in use are whole batches.
        iter::from_fn(move || unsafe {
            let first = Header::first_touching(next, last, rows);
            let header = (first < last).then(|| &*first.cast::<Header>())?;
            next = first.add(HEADER_WORDS + (header.contents >> 8) as usize);
            let index = |word: *const u32| word.offset_from_unsigned(list.as_ptr());
            let (start, end) = (index(next) - (header.contents >> 8) as usize, index(next));
            Some((Batch { list, start, end, depth_cue, log }, header))
        })
    }
}

/// The start of a batch.
#[repr(C)]
struct Header {
    rows: u32,
    columns: u32,
    contents: u32,
}

impl Header {
    /// The first batch from `next` on that touches `rows`, or else `last`. A call of its own, so
    /// that the loop has the registers to itself.
    ///
    /// # Safety
    /// There must be whole batches from `next` to `last`.
    #[inline(never)]
    unsafe fn first_touching(mut next: *const u32, last: *const u32, rows: Interval) -> *const u32 {
        // SAFETY: as the caller promises.
        unsafe {
            while next < last && !Interval::from_word((*next.cast::<Self>()).rows).overlaps(rows) {
                next = next.add(HEADER_WORDS + ((*next.cast::<Self>()).contents >> 8) as usize);
            }
        }
        next
    }
}
