//! Whole frames: the memory, the band loop and the ways out to a display.

mod antialiasing;
mod arena;
mod band;
mod bands;
mod drawing;
mod error;
mod frame;
mod plan;
mod progress;
mod regions;
mod render_list;
mod sort;

pub use band::Band;
pub(crate) use band::Recorder;
pub use bands::Bands;
pub use error::Error;
pub use frame::Frame;
pub use regions::Regions;
pub use render_list::RenderList;
pub use sort::sort_back_to_front;

use core::mem::MaybeUninit;
use core::num::NonZeroU32;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{DrawTarget, Size};

use crate::geometry::Stats;
use crate::scene::{Camera, Light};
use arena::Arena;
use progress::Progress;

/// The memory of a default [`Renderer`]. With the stack that a frame needs, it stays in 64 KiB.
pub const DEFAULT_BYTES: usize = 57 * 1024;

/// Draws frames, in `BYTES` of memory of its own and under 2 KiB more.
///
/// It holds the render list and a band of the picture, at six bytes a pixel, in shares that suit
/// each part of a frame. More memory is faster on large scenes; the picture is the same with any
/// amount.
///
/// It starts as zeros, so in a `static` it costs no flash and never passes over the stack.
///
/// ```
/// use embedded_graphics::mock_display::MockDisplay;
/// use fixel::{Camera, Renderer, Rgb565, Rgb888, RgbColor, Vec3, vec3};
///
/// let mut display = MockDisplay::<Rgb565>::new();
/// let mut renderer: Renderer = Renderer::new();
/// let camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO);
/// renderer.render(&mut display, &camera, &[], |frame| frame.line(Vec3::X, Vec3::Y, Rgb888::RED))?;
/// # Ok::<(), fixel::Error>(())
/// ```
#[repr(C)]
pub struct Renderer<const BYTES: usize = DEFAULT_BYTES> {
    /// Zero to choose for each frame.
    band_rows: u32,
    /// What the last frame's lists took together, if there has been one.
    last_words: Option<NonZeroU32>,
    /// Here rather than in [`Bands`], which would copy it over the stack at every move.
    progress: MaybeUninit<Progress<'static>>,
    memory: [u8; BYTES],
}

impl<const BYTES: usize> Renderer<BYTES> {
    /// A renderer that has drawn nothing.
    pub const fn new() -> Self {
        Self { band_rows: 0, last_words: None, progress: MaybeUninit::zeroed(), memory: [0; BYTES] }
    }

    /// Sets the height of a band, leaving the rest of the memory to the render list. Zero restores
    /// the default, which is the height that suits each frame.
    pub const fn set_band_rows(&mut self, rows: u32) {
        self.band_rows = rows;
    }

    /// Draws a frame over the whole of `target`, with one `fill_contiguous` for each band.
    ///
    /// `scene` may run several times and must draw the same each time; see [`Frame`]. For a panel
    /// that takes another colour format, pass `&mut display.color_converted()`; for a part of the
    /// panel, `&mut display.cropped(&area)`.
    pub fn render<'a, D: DrawTarget<Color = Rgb565>>(
        &'a mut self,
        target: &mut D,
        camera: &Camera,
        lights: &[Light],
        scene: impl Fn(&mut Frame<'_, 'a>),
    ) -> Result<Stats, Error<D::Error>> {
        let bands = self.bands(target.bounding_box().size, camera, lights, scene);
        bands.map_err(Error::for_display)?.send(target, |_| {}, |_| {})
    }

    /// Draws a frame straight into a buffer that holds all its pixels, row by row.
    pub fn render_to_buffer<'a>(
        &'a mut self,
        buffer: &mut [u16],
        size: Size,
        camera: &Camera,
        lights: &[Light],
        scene: impl Fn(&mut Frame<'_, 'a>),
    ) -> Result<Stats, Error> {
        self.render_with_stride((buffer, size.width as usize), size, camera, lights, scene)
    }

    /// As [`render_to_buffer`](Self::render_to_buffer), for rows that start `stride` pixels apart.
    /// The pixels between them are left as they are.
    #[inline(always)]
    pub fn render_with_stride<'a>(
        &'a mut self,
        (mut buffer, stride): (&mut [u16], usize),
        size: Size,
        camera: &Camera,
        lights: &[Light],
        scene: impl Fn(&mut Frame<'_, 'a>),
    ) -> Result<Stats, Error> {
        let mut bands = self.bands(size, camera, lights, scene)?;
        let (width, mut rows) = (size.width as usize, size.height as usize);
        let last_row = stride.saturating_mul(rows.saturating_sub(1));
        if width * rows != 0 && (stride < width || buffer.len() < last_row.saturating_add(width)) {
            return Err(Error::BufferTooShort);
        }
        while rows != 0 {
            let band = match stride == width {
                true => bands.next_into(buffer, |_| {})?,
                false => bands.next().inspect(|band| band.copy_rows_to(buffer, stride)),
            };
            let Some(drawn) = band.map(|band| band.rows().len()) else { break };
            (rows, buffer) =
                (rows - drawn, buffer.get_mut(drawn.saturating_mul(stride)..).unwrap_or_default());
        }
        Ok(bands.stats())
    }

    /// Does the geometry of a frame, and returns its bands to be drawn and sent one by one.
    #[inline]
    pub fn bands<'a, S: Fn(&mut Frame<'_, 'a>)>(
        &'a mut self,
        size: Size,
        camera: &Camera,
        lights: &[Light],
        scene: S,
    ) -> Result<Bands<'a, S>, Error> {
        // SAFETY: any bytes make valid integers, and the reverse.
        let words = unsafe { self.memory.align_to_mut().1 };
        Progress::check(words, size, lights)?;
        let last_words = self.last_words;
        let listed = self.last_words.insert(NonZeroU32::MIN);
        let arena = Arena::new(words, size, self.band_rows, camera.antialiasing, listed);
        let mut arena = arena.ok_or(Error::TooLittleMemory)?;
        // SAFETY: only the lifetime differs, and nothing reads the field once that has ended.
        let place = unsafe { &mut *(&raw mut self.progress).cast::<MaybeUninit<Progress<'a>>>() };
        let progress = Progress::start(place, &mut [], size, &arena.measures(), camera, lights);
        // Filling a list in vain costs more than an estimate.
        let needs_regions = match last_words {
            Some(words) => words.get() as usize > arena.single_list_words(),
            None => progress.guess_words(&scene) > arena.list_words(),
        };
        if needs_regions {
            progress.estimate(&scene);
        }
        arena.refill(progress, &scene);
        Ok(Bands { progress, scene, arena })
    }
}

impl<const BYTES: usize> Default for Renderer<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}
