//! The 2D: the landscape behind the well, and the figures and notices over it.

use embedded_graphics::prelude::*;
use fixel::{Band, Rgb565};
use fixel_boards::Decor;

use super::Game;
use crate::landscape::Landscape;
use crate::text::{self, LARGE, SMALL};

const PALE: Rgb565 = Rgb565::new(20, 48, 31);

/// A title and a hint.
type Notice = (&'static str, &'static str);

/// The 2D of one frame of [`Blocks`](super::Blocks).
pub struct Scoreboard {
    landscape: Landscape,
    figures: [(&'static str, u32); 3],
    notice: Option<Notice>,
}

impl Scoreboard {
    pub(super) fn new(game: &Game, landscape: Landscape, notice: Option<Notice>) -> Self {
        let figures = [("SCORE", game.score), ("LEVEL", game.level()), ("LINES", game.lines)];
        Self { landscape, figures, notice }
    }
}

impl Decor for Scoreboard {
    // Both work out only the band's rows.
    const RECORDS_BACKDROP: bool = false;
    const RECORDS_OVERLAY: bool = false;

    fn backdrop(&self, band: &mut Band) {
        self.landscape.paint(band);
    }

    fn overlay(&self, band: &mut Band) {
        for (top, (name, figure)) in [14, 46, 78].into_iter().zip(self.figures) {
            let below = Point::new(50, top + 11);
            text::write(band, Point::new(50, top), SMALL, PALE, format_args!("{name}"));
            text::write(band, below, LARGE, Rgb565::WHITE, format_args!("{figure}"));
        }
        text::write(band, Point::new(270, 14), SMALL, PALE, format_args!("NEXT"));
        if let Some((title, hint)) = self.notice {
            text::notice(band, title, hint);
        }
    }
}
