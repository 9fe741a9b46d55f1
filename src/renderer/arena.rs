//! Sharing a renderer's memory between the render list and a band, afresh for each region.
//!
//! A taller band cuts fewer triangles in two, so it gets whatever the region's list does not need.
//! Where the scene is too dense for a list to pay, the band gets almost everything.

use core::num::NonZeroU32;
use core::ptr::NonNull;

use embedded_graphics::prelude::Size;

use super::plan::Measures;
use super::progress::{Progress, Scene};
use crate::geometry::MAX_SIDE;
use crate::list::List;
use crate::math::wide::divide;
use crate::scene::Antialiasing;

/// Taller bands than this save little, and clear more depth than they use.
const TALL_ROWS: u32 = 32;

/// Shorter bands than this set faces up so often that a second region costs less.
const SHORT_ROWS: u32 = 8;

/// The words that are left to the list when bands are drawn as they are listed.
const SHORT_LIST: usize = 300;

/// A renderer's memory, and the band's part of it.
pub struct Arena<'a> {
    /// With anti-aliasing there are none, and `depths` is all the band's memory.
    pub pixels: &'a mut [u16],
    pub depths: &'a mut [i32],
    /// The rows that those hold.
    pub rows: u32,
    /// All of it, borrowed for `'a`.
    memory: NonNull<[u32]>,
    width: u32,
    cost: BandCost,
    /// How tall a band may be.
    fewest_rows: u32,
    most_rows: u32,
    /// Counts up the words of each region's list.
    listed: &'a mut NonZeroU32,
}

// SAFETY: the pointer stands for a `&mut [u32]`.
unsafe impl Send for Arena<'_> {}
// SAFETY: as for `Send`.
unsafe impl Sync for Arena<'_> {}

impl<'a> Arena<'a> {
    /// Returns `None` if `memory` cannot hold a band and a list. Zero `band_rows` leaves them free.
    #[inline(always)]
    pub fn new(
        memory: &'a mut [u32],
        Size { width, height }: Size,
        band_rows: u32,
        antialiasing: Antialiasing,
        listed: &'a mut NonZeroU32,
    ) -> Option<Self> {
        let (words, guard_rows) = (memory.len(), 2 * antialiasing.guard_rows());
        let cost = BandCost { row_words: antialiasing.row_words(width), guard_rows };
        let rows = |words| match band_rows {
            0 => cost.rows_in(words),
            fixed => fixed,
        };
        let most_rows = rows(words.saturating_sub(SHORT_LIST)).min(height).max(1);
        let fewest_rows = rows(words / 8 + words / 64 + cost.words(0)).min(most_rows).max(1);
        let (pixels, depths, memory) = (&mut [][..], &mut [][..], memory.into());
        (cost.words(most_rows) + List::MIN_WORDS <= words).then_some(Self {
            pixels,
            depths,
            rows: 0,
            memory,
            width,
            cost,
            fewest_rows,
            most_rows,
            listed,
        })
    }

    /// The most pixels that a band has.
    pub fn band_len(&self) -> usize {
        (self.most_rows * self.width) as usize
    }

    /// The most words that a list may take.
    pub fn list_words(&self) -> usize {
        self.memory.len() - self.cost.words(self.fewest_rows)
    }

    /// The most words that are better in one list than in two. A band gets 5/16 at most.
    pub fn single_list_words(&self) -> usize {
        let rows = self.cost.rows_in(self.memory.len() / 16 * 5).min(SHORT_ROWS);
        self.memory.len() - self.cost.words(rows.min(self.most_rows).max(self.fewest_rows))
    }

    pub fn measures(&self) -> Measures {
        let room = self.list_words().min(1 << 24) as u32 / 16 * 9;
        Measures { step: self.fewest_rows as i32, streamed: self.most_rows as i32, room }
    }

    /// Lists the next region, if the last is done with, and gives the band what is left.
    #[inline(never)]
    pub fn refill(&mut self, progress: &mut Progress<'a>, scene: Scene<'_, 'a>) {
        if !progress.needs_region() {
            return;
        }
        // The scene may panic, so the band lets go before the list takes all the memory.
        (self.pixels, self.depths, self.rows) = (&mut [], &mut [], 0);
        // SAFETY: only the list and the band borrow the memory, and both are replaced here.
        progress.region.list = List::new(unsafe { self.memory.as_mut() });
        progress.region.list.reserve(self.cost.words(self.fewest_rows));
        progress.advance(scene);
        let list = &mut progress.region.list;
        let words = if progress.immediate { self.memory.len() } else { list.len() };
        *self.listed = self.listed.saturating_add(words.min(1 << 30) as u32);
        let spare_rows = self.cost.rows_in(self.memory.len() - list.len()).min(TALL_ROWS);
        self.rows = if progress.immediate {
            self.most_rows
        } else {
            spare_rows.min(self.most_rows).max(self.fewest_rows)
        };
        let band = list.split_off(self.cost.words(self.rows));
        let length =
            if self.cost.guard_rows == 0 { (self.rows * self.width) as usize } else { band.len() };
        let (depths, pixels) = band.split_at_mut_checked(length).unwrap_or_default();
        // SAFETY: any words make valid integers, and the reverse.
        (self.pixels, self.depths) = unsafe { (pixels.align_to_mut().1, depths.align_to_mut().1) };
    }
}

/// The memory that a band takes.
#[derive(Clone, Copy)]
struct BandCost {
    row_words: u32,
    /// Above and below together.
    guard_rows: u32,
}

impl BandCost {
    fn words(self, rows: u32) -> usize {
        ((rows + self.guard_rows) * self.row_words) as usize
    }

    /// How many rows fit in `words`; no more than a picture has.
    #[inline(never)]
    fn rows_in(self, words: usize) -> u32 {
        let rows = divide(words.min(1 << 30) as u32, self.row_words);
        rows.saturating_sub(self.guard_rows).min(MAX_SIDE)
    }
}
