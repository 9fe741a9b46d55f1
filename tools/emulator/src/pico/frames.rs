//! Telling where one frame ends, in the traffic of any program.
//!
//! A program that sends the no-operation command after pixels marks its own frames. In any other, a
//! frame is over when a write starts where one of that frame has already started.

use std::collections::HashSet;

#[derive(Default)]
pub(super) struct FrameEnds {
    is_marked: bool,
    has_pixels: bool,
    starts: HashSet<(usize, usize)>,
}

impl FrameEnds {
    pub fn pixel(&mut self) {
        self.has_pixels = true;
    }

    /// Whether a no-operation command ends a frame. In a marked one nothing need have changed.
    pub fn mark(&mut self) -> bool {
        self.is_marked |= std::mem::take(&mut self.has_pixels);
        self.is_marked
    }

    /// Whether a write that starts at `corner` shows that the frame before it is over.
    pub fn write(&mut self, corner: (usize, usize)) -> bool {
        let is_over = !self.is_marked && !self.starts.insert(corner) && self.has_pixels;
        if is_over {
            (self.starts, self.has_pixels) = ([corner].into(), false);
        }
        is_over
    }

    /// Whether pixels have come since the last frame ended.
    pub fn is_open(&self) -> bool {
        self.has_pixels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where frames end in writes that start on these rows, and marks, which are `-`.
    fn ends(traffic: &str) -> Vec<usize> {
        let mut ends = FrameEnds::default();
        let mut is_end = |event: u8| match event {
            b'-' => ends.mark(),
            row => (ends.write((0, row.into())), ends.pixel()).0,
        };
        traffic.bytes().enumerate().filter(|&(_, event)| is_end(event)).map(|(at, _)| at).collect()
    }

    #[test]
    fn a_frame_ends_at_a_mark_or_else_where_it_is_drawn_over() {
        assert_eq!(ends("012012"), [3]);
        assert_eq!(ends("0565656"), [3, 5], "one clear, then two small parts again and again");
        assert_eq!(ends("-01-11--"), [3, 6, 7], "a mark at start-up ends nothing");
    }
}
