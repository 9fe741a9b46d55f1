//! Remembering the rows of a frame's objects from one pass to the next.

use crate::list::Interval;

/// Any more objects are placed afresh in every pass.
const PLACES: usize = 160;

/// The rows of each object, by its place in the order of drawing, which is the same in every pass.
///
/// Placing an object takes thousands of cycles, and most regions have no need of most objects.
#[repr(C)]
pub struct Roster {
    /// The place of the next object.
    pub place: usize,
    /// The last is lent to every object that has none of its own.
    entries: [Entry; PLACES + 1],
}

/// An object's rows, or zero until they are found.
#[derive(Clone, Copy)]
pub struct Entry(u32);

impl Roster {
    /// A place from which on nothing is remembered.
    pub const BEYOND: usize = PLACES;

    #[inline(always)]
    pub fn new() -> Self {
        Self { place: 0, entries: [Entry::BLANK; PLACES + 1] }
    }

    /// The next object's entry.
    #[inline(always)]
    pub fn next(&mut self) -> &mut Entry {
        let place = self.place.min(PLACES);
        (self.place, self.entries[PLACES]) = (place + 1, Entry::BLANK);
        &mut self.entries[place]
    }
}

impl Entry {
    const BLANK: Self = Self(0);

    /// Whether the object is known to have nothing in `region`.
    #[inline(always)]
    pub fn misses(self, region: Interval) -> bool {
        self.0 != 0 && !Interval::from_word(self.0).overlaps(region)
    }

    /// The object's rows, which `find` gives the first time.
    #[inline(always)]
    pub fn rows_or(&mut self, find: impl FnOnce() -> Interval) -> Interval {
        if self.0 == 0 {
            self.0 = find().to_word();
        }
        Interval::from_word(self.0)
    }
}
