//! A finished render list.

use core::ops::Range;

use super::{Band, Error};
use crate::list::{Interval, List};

/// The finished geometry of some rows of a frame.
///
/// It is immutable and `Sync`: any core can draw any band from it.
#[repr(C)]
pub struct RenderList<'a> {
    pub(super) rows: Interval,
    pub(super) width: i32,
    pub(super) list: List<'a>,
}

impl<'a> RenderList<'a> {
    /// The rows that it can draw.
    pub fn rows(&self) -> Range<u32> {
        self.rows.start as u32..self.rows.end as u32
    }

    /// Draws over a band that lies within [`rows`](Self::rows); [`Band::fill`] it first.
    /// `depths` is scratch memory, with a word for each of the band's pixels.
    pub fn draw(&self, band: &mut Band, depths: &mut [i32]) -> Result<(), Error> {
        let (own, rows) = (self.rows(), band.rows());
        if !rows.is_empty() && (rows.start < own.start || rows.end > own.end) {
            return Err(Error::WrongRows);
        }
        band.paint(self.width, depths, |mut canvas| {
            self.list.draw(&mut canvas);
            canvas.drawn_columns()
        })
    }

    /// The words of its memory that it takes.
    pub fn words(&self) -> usize {
        self.list.len()
    }

    /// Gives back its memory, for [`Regions::take_list`](super::Regions::take_list) to use again.
    pub fn into_memory(self) -> &'a mut [u32] {
        self.list.into_memory()
    }
}
