//! Drawing over a caller's band, with anti-aliasing or without.

use super::antialiasing::{Backdrop, Content};
use super::progress::{Progress, Scene};
use super::{Band, Error, RenderList};

impl RenderList<'_> {
    /// Draws over a band that lies within [`rows`](Self::rows); [`Band::fill`] it first.
    ///
    /// `depths` is scratch memory, with a word for each of the band's pixels. An anti-aliased frame
    /// has [other needs](crate::Antialiasing::scratch_words).
    pub fn draw(&self, band: &mut Band, depths: &mut [i32]) -> Result<(), Error> {
        self.draw_over(band, depths, &mut |_| {})
    }

    /// As [`draw`](Self::draw), over what `backdrop` draws first. In an anti-aliased frame that
    /// gets other bands, which have a row more on each side.
    pub fn draw_over(
        &self,
        band: &mut Band,
        depths: &mut [i32],
        backdrop: &mut dyn FnMut(&mut Band),
    ) -> Result<(), Error> {
        let (own, rows) = (self.rows(), band.rows());
        if !rows.is_empty() && (rows.start < own.start || rows.end > own.end) {
            return Err(Error::WrongRows);
        } else if let Some(functions) = self.antialiasing.functions() {
            return (functions.draw_over)(&mut Content::List(self), band, depths, backdrop);
        }
        backdrop(band);
        band.paint(self.width, depths, |canvas| self.list.draw(canvas, None))
    }
}

impl<'a> Progress<'a> {
    /// Draws a backdrop and the scene over a band that has been filled.
    #[inline(always)]
    pub fn draw(
        &mut self,
        scene: Scene<'_, 'a>,
        band: &mut Band,
        depths: &mut [i32],
        backdrop: Backdrop,
    ) -> Result<(), Error> {
        if let Some(functions) = self.region.antialiasing.functions() {
            return (functions.draw_over)(&mut Content::Scene(self, scene), band, depths, backdrop);
        }
        backdrop(band);
        band.paint(self.region.width, depths, |canvas| self.draw_on(scene, canvas))
    }
}
