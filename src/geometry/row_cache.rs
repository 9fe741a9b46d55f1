//! Remembering the rows of a frame's objects from one pass to the next.

use crate::list::Interval;
use crate::math::wide::bit_length;

/// Any more objects are placed afresh in every pass.
const PLACES: usize = 164;

/// The rows of each object, by its place in the order of drawing, which is the same in every pass.
///
/// Placing an object takes thousands of cycles, and most regions have no need of most objects.
#[repr(C)]
pub struct RowCache {
    /// The place of the next object.
    pub place: usize,
    /// Rows are kept in units of two to this power, so that they fit in a byte.
    shift: u32,
    /// The first row and the end, or zeros until they are found. The last entry is lent to every
    /// object that has none of its own.
    entries: [[u8; 2]; PLACES + 1],
}

/// One object's rows.
pub struct CachedRows<'c> {
    entry: &'c mut [u8; 2],
    shift: u32,
    /// Whether the entry is its own.
    pub is_kept: bool,
}

impl RowCache {
    #[inline(always)]
    pub fn new(height: u32) -> Self {
        let shift = bit_length(((height + 7) >> 8).into()) as u32;
        Self { place: 0, shift, entries: [[0; 2]; PLACES + 1] }
    }

    /// The next object's entry.
    #[inline(always)]
    pub fn next(&mut self) -> CachedRows<'_> {
        let place = self.place.min(PLACES);
        (self.place, self.entries[PLACES]) = (place + 1, [0; 2]);
        CachedRows {
            entry: &mut self.entries[place],
            shift: self.shift & 31,
            is_kept: place < PLACES,
        }
    }
}

impl CachedRows<'_> {
    #[inline(always)]
    fn rows(&self) -> Interval {
        Interval {
            start: i32::from(self.entry[0]) << self.shift,
            end: i32::from(self.entry[1]) << self.shift,
        }
    }

    /// Whether the object is known to have nothing in `region`.
    #[inline(always)]
    pub fn misses(&self, region: Interval) -> bool {
        self.entry[1] != 0 && !self.rows().overlaps(region)
    }

    /// Rows that hold the object's, which `find` gives the first time. They may end past the picture.
    #[inline(always)]
    pub fn rows_or(&mut self, find: impl FnOnce() -> Interval) -> Interval {
        if self.entry[1] == 0 {
            let Interval { start, end } = find();
            *self.entry = [(start >> self.shift) as u8, (((end - 1) >> self.shift) + 1) as u8];
        }
        self.rows()
    }
}
