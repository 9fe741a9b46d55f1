//! The memory that the queue and the render lists share.
//!
//! A light scene is held up by the wire, and needs a long queue to keep that busy while the cores do
//! geometry or a dense band. A heavy one needs long lists. So the queue takes what the lists leave.

use fixel::output::{BandRing, Producer, Sender};

use crate::{Error, memory::MAX_QUEUED_BANDS};

type Ring = BandRing<MAX_QUEUED_BANDS>;

/// The queue's buffers, and then the lists.
pub struct Pool {
    start: *mut u32,
    ring: *mut Ring,
    pub split: Split,
}

// SAFETY: the pointers stand for `&'static mut`s.
unsafe impl Send for Pool {}

/// Where a pool is divided. Sizes are in words.
#[derive(Clone, Copy)]
pub struct Split {
    words: usize,
    band_words: usize,
    fewest_bands: usize,
    bands: usize,
}

impl Split {
    /// The most words that the lists can have.
    pub fn list_room(self) -> usize {
        self.words - self.fewest_bands * self.band_words
    }

    /// Another length for the queue, if one is called for by the `demand` on one list or two.
    ///
    /// A change waits for the queue to empty, so it leaves the lists half as much again, and the next
    /// comes when they have under an eighth. They keep 3/8 of the pool, for a sudden heavy frame.
    pub fn better_length(self, demand: Demand, has_two: bool) -> Option<usize> {
        let demand = demand.peak?.saturating_mul(1 + usize::from(has_two));
        let leaving = |margin: usize| {
            let lists = demand.saturating_add(margin).max(self.words / 8 * 3);
            let bands = self.words.saturating_sub(lists) / self.band_words;
            bands.min(MAX_QUEUED_BANDS).max(self.fewest_bands)
        };
        let roomy = leaving(demand / 2);
        (leaving(demand / 8) < self.bands || roomy > self.bands + 1).then_some(roomy)
    }
}

impl Pool {
    /// A pool whose queue has at least `bands` buffers of `band_words`, and that queue's ends.
    pub fn new(
        memory: &'static mut [u32],
        ring: &'static mut Ring,
        band_words: usize,
        bands: usize,
    ) -> Result<(Self, Producer<'static>, Sender<'static>), Error> {
        let (band_words, bands) = (band_words.max(1), bands.clamp(1, MAX_QUEUED_BANDS));
        if band_words * bands > memory.len() {
            return Err(Error::TooLittleMemory);
        }
        let split = Split { words: memory.len(), band_words, fewest_bands: bands, bands };
        let mut pool = Self { start: memory.as_mut_ptr(), ring, split };
        // SAFETY: there is no earlier queue, and the buffers fit.
        let (producer, sender) = unsafe { pool.make_queue(bands) };
        Ok((pool, producer, sender))
    }

    /// # Safety
    ///
    /// `bands` is from [`Split::better_length`]. Nothing, DMA included, may use the last queue again.
    pub unsafe fn make_queue(&mut self, bands: usize) -> (Producer<'static>, Sender<'static>) {
        self.split.bands = bands;
        let length = 2 * self.split.band_words;
        // SAFETY: the buffers are within the pool, and the lists are not borrowed.
        let buffers = unsafe { core::slice::from_raw_parts_mut(self.start.cast(), bands * length) };
        // SAFETY: only the last queue had the ring.
        unsafe { &mut *self.ring }.split(buffers.chunks_exact_mut(length))
    }

    pub fn lists(&mut self) -> &mut [u32] {
        let Split { words, band_words, bands, .. } = self.split;
        let queue = bands * band_words;
        // SAFETY: these are the pool's words that the queue does not have.
        unsafe { core::slice::from_raw_parts_mut(self.start.add(queue), words - queue) }
    }

    /// Takes `count` words from the lists, for good.
    pub fn take(&mut self, count: usize) -> Result<&'static mut [u32], Error> {
        self.lists().len().checked_sub(count).ok_or(Error::TooLittleMemory)?;
        self.split.words -= count;
        // SAFETY: they are no longer part of the pool.
        Ok(unsafe { core::slice::from_raw_parts_mut(self.start.add(self.split.words), count) })
    }
}

/// What recent frames have asked of a list.
#[derive(Clone, Copy, Default)]
pub struct Demand {
    /// The most words, forgotten by 1/256 a frame. `None` before the first frame.
    peak: Option<usize>,
    /// The words of the last frame's lists, in all.
    pub last: usize,
}

impl Demand {
    pub fn note(&mut self, words: usize) {
        let remembered = self.peak.map_or(0, |peak| peak - peak.div_ceil(256));
        *self = Self { peak: Some(words.max(remembered)), last: words };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_queue_takes_what_the_lists_leave_and_then_stays() {
        let better = |bands, peak| {
            let split = Split { words: 40_000, band_words: 1000, fewest_bands: 3, bands };
            split.better_length(Demand { peak: Some(peak), last: peak }, true)
        };
        assert_eq!(better(3, 0), Some(25), "the lists keep 3/8");
        assert_eq!(better(3, 10_000), Some(10));
        assert_eq!([better(10, 9800), better(10, 13_000)], [None; 2]);
        assert_eq!(better(10, usize::MAX), Some(3));
    }
}
