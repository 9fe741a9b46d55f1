//! Runs of rows or columns.

use super::first_pixel;

/// Rows or columns from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Interval {
    pub start: i32,
    pub end: i32,
}

impl Interval {
    /// Overlaps nothing, and adds nothing to a union.
    pub const EMPTY: Self = Self { start: i16::MAX as i32, end: i16::MIN as i32 };
    /// Holds every pixel.
    pub const ALL: Self = Self { start: i16::MIN as i32, end: i16::MAX as i32 };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.start >= self.end
    }

    #[inline(always)]
    pub fn contains(self, place: i32) -> bool {
        self.start <= place && place < self.end
    }

    #[inline(always)]
    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    /// Its start alone.
    #[inline(always)]
    pub fn first(self) -> Self {
        Self { end: self.start + 1, ..self }
    }

    #[inline(always)]
    pub fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    #[inline(always)]
    pub fn cover(&mut self, other: Self) {
        if other.start < self.start {
            self.start = other.start;
        }
        if other.end > self.end {
            self.end = other.end;
        }
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> Self {
        Self { start: self.start.max(other.start), end: self.end.min(other.end) }
    }

    /// Runs on without end on each side where it reaches as far as `other`.
    #[inline(always)]
    pub fn open_beyond(self, other: Self) -> Self {
        Self {
            start: if self.start > other.start { self.start } else { i32::MIN },
            end: if self.end < other.end { self.end } else { i32::MAX },
        }
    }

    #[inline(always)]
    pub fn to_word(self) -> u32 {
        (self.start << 16 | (self.end & 0xffff)) as u32
    }

    #[inline(always)]
    pub fn from_word(word: u32) -> Self {
        Self { start: word as i32 >> 16, end: (word as i16).into() }
    }
}

/// The rows and columns that something may touch.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Extent {
    pub rows: Interval,
    pub columns: Interval,
}

impl Extent {
    pub const EMPTY: Self = Self { rows: Interval::EMPTY, columns: Interval::EMPTY };

    /// Grows to hold `other`. Most often it does already, and then nothing is stored.
    #[inline(always)]
    pub fn cover(&mut self, other: Self) {
        self.rows.cover(other.rows);
        self.columns.cover(other.columns);
    }
}

/// The pixels whose centres lie from `low` up to `high` sub-pixels.
#[inline(always)]
pub const fn covered(low: i32, high: i32) -> Interval {
    Interval { start: first_pixel(low), end: first_pixel(high) }
}
