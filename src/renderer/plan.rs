//! Choosing regions for a scene that does not fit in the render list.

use crate::geometry::Survey;
use crate::list::Interval;
use crate::math::wide::divide;

/// Picks the tallest regions that are likely to fit, and learns from how each turns out.
pub struct Plan {
    pub survey: Survey,
    /// The list's words, less a margin for error.
    room: u32,
    /// The surveyed load that is thought to fill that room.
    allowance: u32,
}

impl Plan {
    /// A plan with no room, and nothing surveyed.
    #[inline(always)]
    pub fn new(height: i32) -> Self {
        Self { survey: Survey::new(height), room: 0, allowance: 0 }
    }

    /// Whether it has been [started](Self::start).
    pub fn is_started(&self) -> bool {
        self.room != 0
    }

    /// Starts to plan for a list of `capacity`, once the scene has been surveyed.
    pub fn start(&mut self, capacity: usize) {
        self.room = (capacity - capacity / 8).min(1 << 24) as u32;
        self.allowance = self.room;
    }

    /// The most whole bands at the top of `rows` that should fit; none if one alone is too much.
    pub fn next(&self, rows: Interval, band_rows: i32) -> Interval {
        let (mut end, mut load) = (rows.start, 0);
        while end < rows.end {
            let band = Interval { start: end, end: rows.end.min(end + band_rows) };
            load += self.survey.load(band);
            // One band is worth trying unless it is far over: a finished list can be shared.
            if load > self.allowance << u32::from(end == rows.start) {
                break;
            }
            end = band.end;
        }
        Interval { start: rows.start, end }
    }

    /// Notes that `region` took `words`.
    pub fn fitted(&mut self, region: Interval, words: usize) {
        if words as u32 >= self.room / 4 {
            let sixteenths = divide(self.room * 16, words as u32).min(24);
            self.allowance =
                (self.survey.load(region).min(1 << 26) * sixteenths / 16).max(self.room / 16);
        }
    }

    /// Notes that `region` did not fit.
    pub fn overflowed(&mut self, region: Interval) {
        self.allowance = self.allowance.min(self.survey.load(region) / 8 * 5);
    }
}
