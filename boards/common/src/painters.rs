//! Drawing bands into the queue, on one core or two.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixel::output::{Foreman, Lane, Producer, Tracker};
use fixel::{Antialiasing, Band, Frame, Regions, RenderList, Rgb565};

use crate::inset::Inset;
use crate::layers::{Drawings, Layers, Pair, Side};
use crate::{DisplayError, Error, Panel, encoding::Encoding, pool::Pool};

/// Rows below this are sent whether they changed or not.
pub const TRACKED_ROWS: usize = 480;

/// Draws the 3D in a band, over a backdrop.
type Draw3d<'d> = dyn FnMut(&mut Band, &mut dyn FnMut(&mut Band)) -> Result<(), fixel::Error> + 'd;

/// What a band needs besides the 3D.
#[derive(Clone, Copy)]
pub struct Look<'d> {
    pub background: Rgb565,
    pub decor: &'d dyn Drawings,
    pub is_tracked: bool,
}

/// The cores that draw, each with its own depths.
pub struct Painters {
    pub shared: Shared,
    /// The next frame's, which is drawn while bands still need the last one's.
    pub next_inset: Inset,
    pub producer: Producer<'static>,
    pub depths: &'static mut [i32],
    pub second_core: Option<(Foreman<'static>, &'static mut [i32])>,
}

/// What both cores use.
pub struct Shared {
    pub panel: &'static Panel,
    pub tracker: &'static Tracker<TRACKED_ROWS>,
    pub encoding: Encoding,
    pub size: Size,
    pub band_rows: u32,
    pub sleep: fn(),
    pub inset: Inset,
}

impl Painters {
    /// Gives each core the depths for a whole band. With `antialiasing` that is more, so it is held
    /// to a quarter of the lists' memory, and a band is then drawn in parts.
    pub fn take_depths(
        &mut self,
        antialiasing: Antialiasing,
        pool: &mut Pool,
    ) -> Result<(), Error> {
        let Shared { size: Size { width, .. }, band_rows, .. } = self.shared;
        let least = antialiasing.scratch_words(width, 1).max((width * band_rows) as usize);
        let words = antialiasing.scratch_words(width, band_rows).min(pool.split.list_room() / 4);
        let second = self.second_core.as_mut().map(|(_, depths)| depths);
        for depths in [&mut self.depths].into_iter().chain(second).filter(|it| it.len() < least) {
            *depths = bytemuck::cast_slice_mut(pool.take(words.max(least))?);
        }
        Ok(())
    }

    /// Gets ready for a frame, on the second core if there is one, while this core does `errand`.
    pub fn prepare(&mut self, layers: &mut Layers, look: Look, errand: &mut dyn FnMut()) {
        let Shared { tracker, size, .. } = self.shared;
        let mut prepare = || {
            layers.update(size, look.decor);
            if !look.is_tracked {
                tracker.forget();
            }
        };
        if let Some((foreman, _)) = &mut self.second_core {
            foreman.join(errand, prepare);
        } else {
            prepare();
            errand();
        }
    }

    /// Draws all of `list`. This core joins in once it has done `errand`.
    pub fn draw(
        &mut self,
        list: &RenderList,
        layers: &mut Layers,
        look: Look,
        errand: &mut dyn FnMut(),
    ) -> Result<(), Error> {
        if !layers.need_streaming() {
            return self.draw_rows(list, list.rows(), layers.pair(), look, errand);
        }
        let mut result = Ok(());
        layers.stream(list.rows(), look.decor, |layers, rows| {
            result = result.and_then(|()| self.draw_rows(list, rows, layers, look, &mut || {}));
        });
        errand();
        result
    }

    #[inline(never)]
    fn draw_rows(
        &mut self,
        list: &RenderList,
        rows: Range<u32>,
        layers: Pair,
        look: Look,
        errand: &mut dyn FnMut(),
    ) -> Result<(), Error> {
        let Self { shared, producer, depths, second_core, .. } = self;
        let [mut first_lane, mut second_lane] = shared.lanes(producer, rows)?;
        let paint = |lane: &mut Lane, depths: &mut [i32]| {
            shared.paint(lane, layers, look, &mut |band, under| list.draw_over(band, depths, under))
        };
        let mut here = || {
            errand();
            paint(&mut first_lane, depths)
        };
        let Some((foreman, depths)) = second_core else { return here() };
        let mut there = Ok(());
        let here = foreman.join(here, || there = paint(&mut second_lane, depths));
        there.and(here)
    }

    /// Draws the current region: on both cores, unless it is a band that overflows the list.
    pub fn draw_region<'a>(
        &mut self,
        regions: &mut Regions<'a, impl Fn(&mut Frame<'_, 'a>)>,
        layers: &mut Layers,
        look: Look,
    ) -> Result<(), Error> {
        if let Some(list) = regions.list() {
            return self.draw(list, layers, look, &mut || {});
        }
        let [mut lane, _] = self.shared.lanes(&mut self.producer, regions.rows())?;
        self.shared.paint(&mut lane, layers.pair(), look, &mut |band, under| {
            regions.draw_over(band, self.depths, under)
        })
    }

    pub fn take_error(&self) -> Result<(), Error> {
        self.shared.panel.take_error().map_err(Error::Display)
    }

    /// Waits until the queue is empty.
    pub fn flush(&self) -> Result<(), DisplayError> {
        self.shared.panel.pump();
        while !self.producer.is_empty() {
            self.shared.wait()?;
        }
        Ok(())
    }
}

impl Shared {
    fn lanes<'p>(
        &self,
        producer: &'p mut Producer,
        rows: Range<u32>,
    ) -> Result<[Lane<'p>; 2], Error> {
        let size = Size::new(self.size.width, rows.len() as u32);
        let region = Rectangle::new(Point::new(0, rows.start as i32), size);
        producer.share(region, self.band_rows).ok_or(Error::TooLarge)
    }

    /// Sleeps until the wire has finished a band, or has failed.
    fn wait(&self) -> Result<(), DisplayError> {
        self.panel.pump();
        self.panel.check().map(|()| (self.sleep)())
    }

    /// Draws and queues bands until the lane has no more.
    #[inline(never)]
    fn paint(
        &self,
        lane: &mut Lane,
        [backdrop, overlay]: Pair,
        look: Look,
        draw_3d: &mut Draw3d,
    ) -> Result<(), Error> {
        while let Some(mut draft) = lane.claim(|| self.wait()).map_err(Error::Display)? {
            let Range { start, end } = draft.area().rows();
            let band = Band::in_picture(draft.pixels(), self.size, start as u32..end as u32);
            let mut band = band.map_err(fixel::Error::for_display)?;
            band.fill(look.background);
            let under = &mut |band: &mut Band| {
                backdrop.replay(band, |band| look.decor.draw(Side::Backdrop, band));
            };
            draw_3d(&mut band, under).map_err(fixel::Error::for_display)?;
            overlay.replay(&mut band, |band| look.decor.draw(Side::Overlay, band));
            self.inset.copy_into(&mut band);
            if look.is_tracked {
                let drawn = band.drawn_columns();
                draft.trim(self.tracker, look.background.into_storage(), drawn);
            }
            let pixels = draft.pixels().len();
            self.encoding.apply(draft.buffer(), pixels);
            draft.finish();
            self.panel.pump();
        }
        Ok(())
    }
}
