//! Filling a render list.

use core::ptr::NonNull;

use super::{
    BLENDED, Canvas, Dot, Extent, HEADER_WORDS, Interval, List, Painter, PainterOf, Record,
};

/// A batch ends at about this size, so that it covers few rows and most bands can skip it.
const BATCH_WORDS: usize = 288;

/// Appends records to a list.
///
/// When the list is full, a writer with a canvas draws the list there and starts it afresh. One
/// without notes that it [overflowed](Writer::overflowed), and the caller tries fewer rows.
#[repr(C)]
pub struct Writer<'w, 'a> {
    overflowed: bool,
    /// [`BLENDED`] while records are.
    mark: u8,
    /// A canvas takes only the records with this mark, since it may be drawn on at any time.
    wanted: u8,
    turned_away: bool,
    pub batch: OpenBatch<'a>,
    list: &'w mut List<'a>,
    canvas: Option<Canvas<'w>>,
}

/// The batch that records are going into. Only the writer and the walk's assembly change it.
#[repr(C)]
pub struct OpenBatch<'a> {
    /// The words that it may still take, after its records. Zero when none is open.
    pub spare: usize,
    /// Where it ends if it takes them all, as an address and as a place in the list.
    pub end: *mut u32,
    limit: usize,
    pub painter: Painter<'a>,
    pub extent: Extent,
}

impl<'w, 'a> Writer<'w, 'a> {
    /// Empties `list` and starts to fill it.
    #[inline(always)]
    pub fn new(list: &'w mut List<'a>, canvas: Option<Canvas<'w>>) -> Self {
        list.clear();
        Self {
            overflowed: false,
            mark: 0,
            wanted: 0,
            turned_away: false,
            batch: OpenBatch {
                spare: 0,
                end: core::ptr::null_mut(),
                limit: 0,
                painter: Painter::NONE,
                extent: Extent { rows: Interval::EMPTY, columns: Interval::EMPTY },
            },
            list,
            canvas,
        }
    }

    /// Says whether the records that follow are blended, and so drawn after all that are not.
    pub fn set_blended(&mut self, blended: bool) {
        self.close_batch();
        self.mark = if blended { BLENDED as u8 } else { 0 };
    }

    /// After [`finish`](Self::finish), starts on the blended records that a canvas has turned
    /// away, if there were any. The scene must then be gone through again.
    pub fn start_blending(&mut self) -> bool {
        let due = self.turned_away && self.wanted == 0;
        if due {
            self.wanted = BLENDED as u8;
            self.list.clear();
        }
        due
    }

    /// Whether a record was turned away, which makes the list useless.
    #[inline(always)]
    pub fn overflowed(&self) -> bool {
        self.overflowed
    }

    /// Whether `words` more would fit. They always do with a canvas.
    pub fn has_room_for(&self, words: usize) -> bool {
        self.canvas.is_some() || words <= self.list.capacity() - self.list.length
    }

    /// Overflows at once, to save filling a list in vain.
    pub fn give_up(&mut self) {
        self.overflowed = true;
    }

    /// Appends a record that stays within `extent`.
    #[inline(always)]
    pub fn push<R: Record>(&mut self, painter: PainterOf<'a, R>, extent: &Extent, record: R) {
        if let Some(room) = self.blank(painter, extent) {
            *room = record;
        }
    }

    /// As [`push`](Self::push), for the caller to set every field in place.
    #[inline(always)]
    pub fn blank<R: Record>(
        &mut self,
        painter: PainterOf<'a, R>,
        extent: &Extent,
    ) -> Option<&mut R> {
        const { assert!(HEADER_WORDS + R::WORDS <= List::MIN_WORDS) };
        // SAFETY: the room has as many words as the record, and any words make a valid one.
        self.room(painter.0, extent, R::WORDS).map(|room| unsafe { room.cast().as_mut() })
    }

    /// Appends the dots that `fill` sets and counts, at `most` so many, beside small triangles.
    #[inline(always)]
    pub fn push_dots<R>(
        &mut self,
        painter: PainterOf<'a, R>,
        extent: &Extent,
        most: usize,
        fill: impl FnOnce(&mut [Dot]) -> usize,
    ) {
        if let Some(room) = self.room(painter.0, extent, most * Dot::WORDS) {
            // SAFETY: the room has so many words, and any words make valid dots.
            let dots = unsafe { core::slice::from_raw_parts_mut(room.cast().as_ptr(), most) };
            self.batch.spare += most.saturating_sub(fill(dots)) * Dot::WORDS;
        }
    }

    #[inline(never)]
    fn room(
        &mut self,
        painter: Painter<'a>,
        extent: &Extent,
        words: usize,
    ) -> Option<NonNull<u32>> {
        (self.continues(&painter, words) || self.open_batch(painter, words))
            .then(|| NonNull::from(self.take(extent, words)).cast())
    }

    /// Appends a record of any length. The first `constants` of its words are stored only at the
    /// start of each batch, so close the batch when those change.
    pub fn push_words(
        &mut self,
        painter: Painter<'a>,
        extent: &Extent,
        words: &[u32],
        constants: usize,
    ) {
        let record = words.get(constants..).unwrap_or_default();
        let continues = !record.is_empty() && self.continues(&painter, record.len());
        if continues || self.open_batch(painter, words.len()) {
            let new = if continues { record } else { words };
            self.take(extent, new.len()).iter_mut().zip(new).for_each(|(room, word)| *room = *word);
        } else if let Some(canvas) = self.canvas.as_mut().filter(|_| self.mark == self.wanted) {
            // It is longer than the whole list, which has just been drawn.
            self.overflowed = false;
            canvas.prepare(extent.columns);
            painter.paint(words, canvas);
        }
    }

    #[inline(always)]
    fn continues(&self, painter: &Painter<'a>, words: usize) -> bool {
        words <= self.batch.spare && self.batch.painter.same_as(painter)
    }

    /// The next words of a batch that [`continues`](Self::continues) or was just opened for them.
    #[inline(always)]
    fn take(&mut self, extent: &Extent, words: usize) -> &mut [u32] {
        self.batch.extent.cover(extent);
        let spare = self.batch.spare;
        self.batch.spare -= words;
        // SAFETY: so many words were spare before the end, which is within the list's.
        unsafe { core::slice::from_raw_parts_mut(self.batch.end.sub(spare), words) }
    }

    /// Says that what follows lies elsewhere, which matters only to a list that is kept.
    #[inline(always)]
    pub fn end_group(&mut self) {
        if self.canvas.is_none() {
            self.close_batch();
        }
    }

    /// Ends the open batch.
    #[inline(never)]
    pub fn close_batch(&mut self) {
        let (list, end) = (&mut *self.list, self.batch.limit - self.batch.spare);
        if let Some([rows, columns, contents, records @ ..]) = list.words.get_mut(list.length..end)
        {
            (*rows, *columns) =
                (self.batch.extent.rows.to_word(), self.batch.extent.columns.to_word());
            *contents |= (records.len() as u32) << 8;
            list.length = end;
        }
        (self.batch.limit, self.batch.spare) = (0, 0);
    }

    /// Completes the list, and draws the last of it if there is a canvas.
    pub fn finish(&mut self) -> Option<&Canvas<'w>> {
        self.close_batch();
        let canvas = self.canvas.as_mut()?;
        self.list.draw(canvas);
        Some(canvas)
    }

    /// Starts a batch with room for at least `words`, if it can.
    #[inline(never)]
    pub fn open_batch(&mut self, painter: Painter<'a>, words: usize) -> bool {
        self.close_batch();
        if self.canvas.is_some() && self.mark != self.wanted {
            self.turned_away = true;
        } else if self.try_open_batch(painter, words).is_none() {
            if self.finish().is_some() {
                self.list.clear();
            }
            self.overflowed |= self.try_open_batch(painter, words).is_none();
        }
        self.batch.limit != 0
    }

    #[inline(never)]
    fn try_open_batch(&mut self, painter: Painter<'a>, words: usize) -> Option<()> {
        let List { words: memory, room, length, painters, marks } = self.list;
        let memory = memory.get_mut(..*room)?;
        let [_, _, contents, ..] = memory.get_mut(*length..*length + HEADER_WORDS + words)? else {
            return None;
        };
        let known = painters.iter().position(|known| known.same_as(&painter));
        *contents =
            known.or_else(|| painters.push(painter).ok().map(|()| painters.len() - 1))? as u32;
        *contents |= u32::from(self.mark);
        *marks |= u32::from(self.mark);
        let most = if self.canvas.is_some() { memory.len() } else { BATCH_WORDS.max(words) };
        self.batch.limit = memory.len().min(*length + HEADER_WORDS + most.min(1 << 20));
        self.batch.spare = self.batch.limit - *length - HEADER_WORDS;
        self.batch.end = memory.as_mut_ptr().wrapping_add(self.batch.limit);
        self.batch.painter = painter;
        self.batch.extent = Extent { rows: Interval::EMPTY, columns: Interval::EMPTY };
        Some(())
    }
}
