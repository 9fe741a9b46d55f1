//! Remembering the rows of a frame's objects from one pass to the next.

use crate::list::Interval;
use crate::math::wide::bit_length;

/// The rows of any more objects are found afresh in every pass.
const ENTRIES: usize = 164;

/// The end of an object that has not been placed yet, of which at most the start is known.
const OPEN: u8 = 0;

/// The rows of each object, by its place in the order of drawing, which is the same in every pass.
///
/// Placing an object takes thousands of cycles, and most regions have no need of most objects.
#[repr(C)]
pub struct RowCache {
    /// The objects so far in this pass. The methods are about the last.
    pub count: usize,
    /// Rows are kept in units of two to this power, so that they fit in a byte.
    shift: u32,
    /// The first row and the end. Entry zero is lent to every object that has none of its own.
    entries: [[u8; 2]; ENTRIES + 1],
}

impl RowCache {
    #[inline(always)]
    pub fn new(height: u32) -> Self {
        let shift = bit_length(((height + 7) >> 8).into()) as u32;
        Self { count: 0, shift, entries: [[0, OPEN]; ENTRIES + 1] }
    }

    /// Moves on to the next object.
    #[inline(always)]
    pub fn advance(&mut self) {
        (self.count, self.entries[0]) = (self.count.wrapping_add(1), [0, OPEN]);
    }

    #[inline(always)]
    pub fn has_entry(&self) -> bool {
        self.count <= ENTRIES
    }

    /// Rows that hold the object's, if it has been placed. They may end past the picture.
    #[inline(always)]
    pub fn get(&self) -> Option<Interval> {
        let [start, end] = self.entries[self.index()];
        (end != OPEN).then(|| Interval { start: self.row(start), end: self.row(end) })
    }

    /// Whether the object is known to have nothing in `region`.
    #[inline(always)]
    pub fn misses(&self, region: Interval) -> bool {
        let [start, end] = self.entries[self.index()];
        self.row(start) >= region.end || end != OPEN && self.row(end) <= region.start
    }

    /// Keeps the start of `rows`, and rounds it as it is kept, so that all regions agree on it.
    #[inline(always)]
    pub fn set_start(&mut self, rows: &mut Interval) {
        let start = (rows.start >> (self.shift & 31)) as u8;
        (self.entries[self.index()][0], rows.start) = (start, self.row(start));
    }

    #[inline(always)]
    pub fn set(&mut self, rows: &mut Interval) {
        self.set_start(rows);
        self.entries[self.index()][1] = (((rows.end - 1) >> (self.shift & 31)) + 1) as u8;
    }

    #[inline(always)]
    fn index(&self) -> usize {
        if self.has_entry() { self.count } else { 0 }
    }

    #[inline(always)]
    fn row(&self, kept: u8) -> i32 {
        i32::from(kept) << (self.shift & 31)
    }
}
