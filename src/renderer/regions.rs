//! A frame as a sequence of render lists.

use core::mem::MaybeUninit;
use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;

use super::plan::Measures;
use super::progress::Progress;
use super::{Band, Error, Frame, RenderList};
use crate::geometry::{MAX_SIDE, Stats};
use crate::list::List;
use crate::scene::{Camera, Light};

/// One frame, as regions of rows from the top down that each fit in a render list. Usually one
/// region is the whole picture.
///
/// This is the level below [`Renderer`](super::Renderer), for programs that manage their own
/// buffers: to draw on two cores, or to list the next frame while this one is sent.
///
/// ```
/// use embedded_graphics::prelude::Size;
/// use fixel::{Band, Camera, Regions, Rgb888, RgbColor, Vec3, vec3};
///
/// let (mut list, mut pixels, mut depths) = ([0; 1000], [0; 64 * 8], [0; 64 * 8]);
/// let camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO);
/// let mut regions = Regions::new(&mut list, Size::new(64, 48), 8, &camera, &[], |frame| {
///     frame.line(Vec3::X, Vec3::Y, Rgb888::RED);
/// })?;
/// while let Some(rows) = regions.next_band() {
///     let mut band = Band::in_picture(&mut pixels, regions.size(), rows)?;
///     band.fill(camera.background);
///     regions.draw(&mut band, &mut depths)?;
/// }
/// # Ok::<(), fixel::Error>(())
/// ```
pub struct Regions<'a, S> {
    progress: Progress<'a>,
    band_rows: u32,
    /// The words that later regions should take, or zero.
    expected: u32,
    scene: S,
}

impl<'a, S: Fn(&mut Frame<'_, 'a>)> Regions<'a, S> {
    /// Starts a frame and lists its first region in `memory`, which needs at least 128 words.
    /// Regions are whole numbers of bands of `band_rows`.
    ///
    /// `scene` may run several times and must draw the same each time; see [`Frame`].
    #[inline]
    pub fn new(
        memory: &'a mut [u32],
        size: Size,
        band_rows: u32,
        camera: &Camera,
        lights: &[Light],
        scene: S,
    ) -> Result<Self, Error> {
        Self::expecting(0, memory, size, band_rows, camera, lights, scene)
    }

    /// As [`new`](Self::new), for a frame whose lists will take about `words` in all, as the last
    /// one's [did](RenderList::words). If that is more than `memory`, the regions are cut to
    /// suit, and a list is seldom filled in vain.
    #[inline]
    pub fn expecting(
        words: usize,
        memory: &'a mut [u32],
        size: Size,
        band_rows: u32,
        camera: &Camera,
        lights: &[Light],
        scene: S,
    ) -> Result<Self, Error> {
        Progress::check(memory, size, lights)?;
        let mut expected = if words > memory.len() { words.min(1 << 30) as u32 } else { 0 };
        let band_rows = band_rows.clamp(1, MAX_SIDE);
        let room = (memory.len() - memory.len() / 8).min(1 << 24) as u32;
        let measures = Measures { step: band_rows as i32, streamed: band_rows as i32, room };
        let mut place = MaybeUninit::uninit();
        let progress = Progress::start(&mut place, memory, size, &measures, camera, lights);
        if expected != 0 {
            progress.estimate(&scene);
        }
        progress.advance_expecting(&scene, &mut expected);
        // SAFETY: it has just been started.
        Ok(Self { progress: unsafe { place.assume_init() }, band_rows, expected, scene })
    }

    /// The rows of the current region.
    pub fn rows(&self) -> Range<u32> {
        self.progress.region.rows()
    }

    /// The current region's list. There is none for a band that overflows the list by itself;
    /// only [`draw`](Self::draw) can draw that.
    pub fn list(&self) -> Option<&RenderList<'a>> {
        (!self.progress.immediate).then_some(&self.progress.region)
    }

    /// Takes the current region's [`list`](Self::list), so that it can be drawn while the next one
    /// is listed in `memory`. Returns `None` if there is no list or `memory` is too short.
    /// [`advance`](Self::advance) must come next.
    pub fn take_list(&mut self, memory: &'a mut [u32]) -> Option<RenderList<'a>> {
        let region = &mut self.progress.region;
        let empty = RenderList { list: List::new(memory), ..*region };
        (!self.progress.immediate && empty.list.capacity() >= List::MIN_WORDS)
            .then(|| core::mem::replace(region, empty))
    }

    /// Ends the frame, and gives back the memory that it would have listed in next.
    pub fn into_memory(self) -> &'a mut [u32] {
        self.progress.region.into_memory()
    }

    /// Lists the next region, or returns false after the last.
    pub fn advance(&mut self) -> bool {
        self.progress.advance_expecting(&self.scene, &mut self.expected)
    }

    /// The rows of the next band from the top, advancing to the region that holds them.
    pub fn next_band(&mut self) -> Option<Range<u32>> {
        if self.progress.needs_region() {
            self.advance();
        }
        self.progress.next_band(self.band_rows)
    }

    /// Draws over a band of the current region, as [`RenderList::draw`] does.
    pub fn draw(&mut self, band: &mut Band, depths: &mut [i32]) -> Result<(), Error> {
        self.draw_over(band, depths, &mut |_| {})
    }

    /// Draws a backdrop and then a band of the current region, as [`RenderList::draw_over`] does.
    pub fn draw_over(
        &mut self,
        band: &mut Band,
        depths: &mut [i32],
        backdrop: &mut dyn FnMut(&mut Band),
    ) -> Result<(), Error> {
        self.progress.draw(&self.scene, band, depths, backdrop)
    }

    /// The size of the picture.
    pub fn size(&self) -> Size {
        self.progress.size()
    }

    /// The camera's background colour.
    pub fn background(&self) -> Rgb565 {
        self.progress.background
    }

    /// The frame's statistics, complete once its last band is drawn.
    pub fn stats(&self) -> Stats {
        self.progress.stats
    }
}
