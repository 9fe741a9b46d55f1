//! Choosing regions for a scene that does not fit in the render list.

use crate::geometry::LoadEstimate;
use crate::list::Interval;
use crate::math::wide::divide;

/// What a frame's regions are cut to fit.
#[derive(Clone, Copy)]
pub struct Measures {
    /// A region is a whole number of bands of so many rows.
    pub step: i32,
    /// The rows of a band that is drawn as it is listed. No shorter region is worth a list.
    pub streamed: i32,
    /// The words that a list should take, which leaves a margin for error.
    pub room: u32,
}

/// Picks the tallest regions that are likely to fit, and learns from how each turns out.
#[repr(C)]
pub struct Plan {
    /// Until then the scene is taken to fit.
    pub estimated: bool,
    pub measures: Measures,
    /// The estimated load that is thought to fill the room.
    allowance: u32,
    /// The estimated load of the last region that was picked.
    load: u32,
    pub estimate: LoadEstimate,
}

impl Plan {
    #[inline(always)]
    pub fn new(height: i32, measures: &Measures) -> Self {
        let (measures, estimate) = (*measures, LoadEstimate::new(height));
        Self { estimated: false, measures, allowance: measures.room, load: 0, estimate }
    }

    /// Takes the `rest` to need so many `words`, and shares them evenly among the fewest regions.
    /// A core that draws one region then seldom waits long for the next to be listed.
    pub fn expect(&mut self, rest: Interval, words: u32) {
        let room = self.measures.room;
        // In 128ths. An even share gets a sixth more, since it is cut down to whole bands.
        let share = divide(room << 7, words).min(divide(148, divide(words, room) + 1));
        // The floor is for a frame that is far lighter than expected.
        self.allowance = ((self.estimate.load(rest) * share) >> 7).max(room / 4);
    }

    /// The most whole bands at the top of `rest` that should fit, down to row `limit` at most.
    pub fn next(&mut self, rest: Interval, limit: i32) -> Interval {
        let mut end = if self.estimated { rest.start } else { rest.end };
        self.load = 0;
        while end < rest.end {
            let band = Interval { start: end, end: rest.end.min(end + self.measures.step) };
            let load = self.load + self.estimate.load(band);
            // One band is worth trying unless it is far over: a finished list can be shared.
            if band.end > limit || load > self.allowance << u32::from(end == rest.start) {
                break;
            }
            (end, self.load) = (band.end, load);
        }
        Interval { start: rest.start, end }
    }

    /// Notes that the region took `words`.
    pub fn fitted(&mut self, words: usize) {
        let room = self.measures.room;
        if words as u32 > room / 4 {
            // A sparse region says little of a dense one, so the allowance grows slowly.
            let sixteenths = divide(room * 16, words as u32).min(20);
            self.allowance = (self.load * sixteenths / 16).max(room / 16);
        }
    }

    /// Notes that the region did not fit.
    pub fn overflowed(&mut self) {
        self.allowance = self.load / 2;
    }
}
