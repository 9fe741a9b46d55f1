//! Drawing bands into the queue, on one core or two.

use core::ops::Range;

use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixel::output::{BandQueue, Foreman, Lane, Producer, Tracker};
use fixel::{Band, Frame, Regions, RenderList, Rgb565};

use crate::{Decor, Error, Panel, Wire};

/// Eight rows of the widest panel.
pub const BAND_PIXELS: usize = 320 * 8;
/// Rows below this are sent whether they changed or not.
const TRACKED_ROWS: usize = 320;

/// The memory between the cores and the wire: `BANDS` buffers of 5 KiB.
pub struct WireMemory<const BANDS: usize> {
    pub(crate) queue: BandQueue<BANDS, BAND_PIXELS>,
    pub(crate) tracker: Tracker<TRACKED_ROWS>,
}

impl<const BANDS: usize> WireMemory<BANDS> {
    /// All zeros, for a `static`.
    #[expect(clippy::declare_interior_mutable_const, reason = "it is only a first value")]
    pub const NEW: Self = Self { queue: BandQueue::new(), tracker: Tracker::new() };
}

/// What a band needs besides the 3D.
pub struct Look<D> {
    pub background: Rgb565,
    pub decor: D,
}

/// The cores that draw, each with its own depths.
pub struct Painters<W: 'static> {
    shared: Shared<W>,
    producer: Producer<'static>,
    depths: &'static mut [i32],
    second_core: Option<(Foreman<'static>, &'static mut [i32])>,
}

/// What both cores use.
struct Shared<W: 'static> {
    panel: &'static Panel<W>,
    tracker: Option<&'static Tracker<TRACKED_ROWS>>,
    size: Size,
    band_rows: u32,
}

impl<W: Wire + Send> Painters<W> {
    pub fn new(
        panel: &'static Panel<W>,
        size: Size,
        tracker: Option<&'static Tracker<TRACKED_ROWS>>,
        producer: Producer<'static>,
        depths: &'static mut [i32],
    ) -> Self {
        let band_rows = BAND_PIXELS as u32 / size.width.max(1);
        let shared = Shared { panel, tracker, size, band_rows };
        Self { shared, producer, depths, second_core: None }
    }

    pub fn add_core(&mut self, foreman: Foreman<'static>, depths: &'static mut [i32]) {
        self.second_core = Some((foreman, depths));
    }

    /// The picture's size, and the rows of a band.
    pub fn format(&self) -> (Size, u32) {
        (self.shared.size, self.shared.band_rows)
    }

    pub fn take_error(&self) -> Result<(), Error> {
        self.shared.panel.take_error().map_err(Error::Display)
    }

    /// Draws all of `list`. This core joins in once it has done `errand`.
    pub fn draw<T>(
        &mut self,
        list: &RenderList,
        look: &Look<impl Decor>,
        errand: impl FnOnce() -> T,
    ) -> Result<T, Error> {
        let Self { shared, producer, depths, second_core } = self;
        let [mut first_lane, mut second_lane] = shared.lanes(producer, list.rows())?;
        let paint = |lane: &mut Lane, depths: &mut [i32]| {
            shared.paint(lane, look, &mut |band| list.draw(band, depths))
        };
        let here = || {
            let result = errand();
            paint(&mut first_lane, depths).map(|()| result)
        };
        let Some((foreman, depths)) = second_core else { return here() };
        let mut there = Ok(());
        let here = foreman.join(here, || there = paint(&mut second_lane, depths));
        there.and(here)
    }

    /// Draws the current region on this core.
    pub fn draw_alone<'a>(
        &mut self,
        regions: &mut Regions<'a, impl Fn(&mut Frame<'_, 'a>)>,
        look: &Look<impl Decor>,
    ) -> Result<(), Error> {
        let [mut lane, _] = self.shared.lanes(&mut self.producer, regions.rows())?;
        self.shared.paint(&mut lane, look, &mut |band| regions.draw(band, self.depths))
    }
}

impl<W: Wire> Shared<W> {
    fn lanes<'p>(
        &self,
        producer: &'p mut Producer,
        rows: Range<u32>,
    ) -> Result<[Lane<'p>; 2], Error> {
        let size = Size::new(self.size.width, rows.len() as u32);
        let region = Rectangle::new(Point::new(0, rows.start as i32), size);
        producer.share(region, self.band_rows).ok_or(Error::TooLarge)
    }

    /// Draws and queues bands until the lane has no more.
    #[inline(never)]
    fn paint(
        &self,
        lane: &mut Lane,
        look: &Look<impl Decor>,
        draw_3d: &mut dyn FnMut(&mut Band) -> Result<(), fixel::Error>,
    ) -> Result<(), Error> {
        while let Some(mut draft) = lane.claim(|| self.panel.wait()).map_err(Error::Display)? {
            let Range { start, end } = draft.area().rows();
            let band = Band::in_picture(draft.pixels(), self.size, start as u32..end as u32);
            let mut band = band.map_err(fixel::Error::for_display)?;
            band.fill(look.background);
            look.decor.backdrop(&mut band);
            draw_3d(&mut band).map_err(fixel::Error::for_display)?;
            look.decor.overlay(&mut band);
            if let Some(tracker) = self.tracker {
                let drawn = band.drawn_columns();
                draft.trim(tracker, look.background.into_storage(), drawn);
            }
            if W::BIG_ENDIAN {
                draft.pixels().iter_mut().for_each(|pixel| *pixel = pixel.to_be());
            }
            draft.finish();
            self.panel.pump();
        }
        Ok(())
    }
}
