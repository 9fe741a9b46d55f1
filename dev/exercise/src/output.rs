//! Every route from a scene to pixels. They must all give the same ones.

use embedded_graphics::primitives::Rectangle;
use embedded_graphics::{pixelcolor::Gray2, prelude::*};
use fixel::output::{BandQueue, Dithered, Layer, SecondCore, Tracker, wait_for_tearing_effect};
use fixel::{Antialiasing, Band, Camera, Error, Frame, Light, Regions, Renderer, Rgb565, Stats};

use crate::guard::{Arena, Guarded};
use crate::{Digest, Outcome, Wild};

pub const DIFFERS: &str = "the picture depends on the memory or the route";

const PIXELS: usize = 3 * 1024;

/// What a case works in, each part between guard words. It is too large for a small stack.
pub struct Memory {
    pub(crate) ample: Guarded<Renderer<{ 96 * 1024 }>>,
    small: Guarded<Renderer<9000>>,
    pub(crate) picture: Arena<u16, { PIXELS + 2 }>,
    pub(crate) list: Arena<u32, 4000>,
    pub(crate) depths: Arena<i32, PIXELS>,
    queue: Guarded<BandQueue<2, 1024>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self {
            ample: Guarded::new(Renderer::new()),
            small: Guarded::new(Renderer::new()),
            picture: Arena::new(0xdead),
            list: Arena::new(0xdead_beef),
            depths: Arena::new(0x1bad_f00d),
            queue: Guarded::new(BandQueue::new()),
        }
    }
}

impl Memory {
    /// The outcome, with a fault if any guard word has changed.
    pub(crate) fn checked(&self, outcome: Outcome) -> Outcome {
        let Self { ample, small, picture, list, depths, queue } = self;
        let is_intact = [ample.is_intact(), small.is_intact(), queue.is_intact()] == [true; 3]
            && [picture.is_intact(), list.is_intact(), depths.is_intact()] == [true; 3];
        let fault = if is_intact { outcome.fault } else { Some("a write is outside its buffer") };
        Outcome { fault, ..outcome }
    }
}

pub struct Shot<'l> {
    pub size: Size,
    pub camera: Camera,
    pub lights: &'l [Light],
}

type Scene<'s, 'a> = &'s dyn Fn(&mut Frame<'_, 'a>);

/// Draws into a buffer with ample memory, then by one of the other routes with little.
#[inline(never)]
pub fn draw_twice<'a>(
    wild: &mut Wild,
    memory: &'a mut Memory,
    shot: Shot,
    scene: Scene<'_, 'a>,
) -> Outcome {
    let Memory { ample, small, picture, list, depths, queue } = memory;
    let antialiasing = if wild.one_in(4) { Antialiasing::ON } else { Antialiasing::OFF };
    let shot = Shot { camera: Camera { antialiasing, ..shot.camera }, ..shot };
    let Shot { size, ref camera, lights } = shot;
    let (ample, small, queue) = (&mut ample.value, &mut small.value, &mut queue.value);
    // Bands are drawn at even addresses and at odd ones.
    let count = size.width.saturating_mul(size.height) as usize;
    let drawn = picture.lend(wild.below(2) as usize, count);
    let Ok(stats) = ample.render_to_buffer(drawn, size, camera, lights, scene) else {
        return Outcome { digest: 0, shows: false, fault: None };
    };
    let (mut first, mut second) = (Digest::EMPTY, Digest::EMPTY);
    first.pixels(drawn);
    let shows = drawn.iter().any(|&pixel| pixel != camera.background.into_storage());

    small.set_band_rows(if wild.now() { wild.word() as u32 } else { wild.below(4) });
    let again = match wild.below(4) {
        0 => to_panel(wild, small, &shot, scene, &mut second),
        1 => as_bytes(small, size, camera, lights, scene, &mut second).map_err(Error::for_display),
        _ => {
            let (list, depths) =
                (list.lend(0, 128 + wild.below(472) as usize), depths.lend(0, 1024));
            let rows = (1 + wild.below(9)).min(1024u32.checked_div(size.width).unwrap_or(1));
            let words = if wild.now() { wild.word() as u32 } else { wild.below(2000) };
            Regions::expecting(words as usize, list, size, rows, camera, lights, scene)
                .and_then(|regions| through_queue(regions, depths, queue, &mut second))
                .map_err(Error::for_display)
        }
    };
    let counts = |stats: Stats| [stats.objects, stats.back_faces, stats.rejected, stats.drawn];
    let fault = match again {
        Err(Error::Display(fault)) => fault,
        Ok(_) if first != second => Some(DIFFERS),
        // What starts in a guard row is counted by two regions.
        Ok(again) if !antialiasing.is_on() && counts(stats) != counts(again) => Some(DIFFERS),
        _ => None,
    };
    counts(stats).into_iter().for_each(|count| first.add(count));
    decorate(wild, drawn, &mut first);
    Outcome { digest: first.0, shows, fault }
}

/// A display that checks what it is sent, and fails after a time. Its error is the fault, if any.
struct Panel<'d> {
    area: Rectangle,
    bands_left: u32,
    failed: bool,
    digest: &'d mut Digest,
}

impl Dimensions for Panel<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl DrawTarget for Panel<'_> {
    type Color = Rgb565;
    type Error = Option<&'static str>;

    fn draw_iter<I>(&mut self, _: I) -> Result<(), Self::Error> {
        Err(Some("pixels are sent one by one"))
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Self::Error>
    where
        I: IntoIterator<Item = Rgb565>,
    {
        let Rectangle { top_left, size } = self.area;
        let above = i64::from(area.top_left.y) - i64::from(top_left.y);
        let inside = (area.top_left.x, area.size.width) == (top_left.x, size.width)
            && (0..=i64::from(size.height) - i64::from(area.size.height)).contains(&above);
        if self.failed || !inside {
            return Err(Some("a band is outside the display, or follows its error"));
        }
        self.failed = self.bands_left == 0;
        self.bands_left = self.bands_left.checked_sub(1).ok_or(None)?;
        colors.into_iter().for_each(|color| self.digest.pixel(color.into_storage()));
        Ok(())
    }
}

fn to_panel<'a>(
    wild: &mut Wild,
    renderer: &'a mut Renderer<9000>,
    shot: &Shot,
    scene: Scene<'_, 'a>,
    digest: &mut Digest,
) -> Result<Stats, Error<Option<&'static str>>> {
    let area = Rectangle::new(Point::new(wild.word(), wild.word()), shot.size);
    let bands_left = if wild.one_in(4) { wild.below(4) } else { u32::MAX };
    let panel = &mut Panel { area, bands_left, failed: false, digest };
    renderer.render(panel, &shot.camera, shot.lights, scene)
}

pub fn as_bytes<'a, const BYTES: usize>(
    renderer: &'a mut Renderer<BYTES>,
    size: Size,
    camera: &Camera,
    lights: &[Light],
    scene: Scene<'_, 'a>,
    digest: &mut Digest,
) -> Result<Stats, Error> {
    let mut bands = renderer.bands(size, camera, lights, scene)?;
    while let Some(band) = bands.next() {
        let (pixels, _) = band.into_be_bytes().as_chunks();
        pixels.iter().for_each(|&pixel| digest.pixel(u16::from_be_bytes(pixel)));
    }
    Ok(bands.stats())
}

/// As a board does it, with this core standing in for the second one and for DMA.
fn through_queue<'a>(
    mut regions: Regions<'a, Scene<'_, 'a>>,
    depths: &mut [i32],
    queue: &mut BandQueue<2, 1024>,
    digest: &mut Digest,
) -> Result<Stats, Error> {
    let (mut producer, mut sender) = queue.split();
    let mut second_core = SecondCore::new();
    let (mut foreman, mut worker) = second_core.split();
    let width = regions.size().width;
    while let Some(rows) = regions.next_band() {
        let height = rows.len() as u32;
        let area = Rectangle::new(Point::new(0, rows.start as i32), Size::new(width, height));
        let [mut lane, _] = producer.share(area, height).ok_or(Error::BufferTooShort)?;
        while let Some(mut draft) = lane.claim(|| Err(Error::BufferTooShort))? {
            let mut band = Band::new(draft.pixels(), width, rows.clone())?;
            band.fill(regions.background());
            match regions.list() {
                Some(list) => {
                    let mut drawn = Ok(());
                    foreman.join(|| worker.poll(), || drawn = list.draw(&mut band, depths));
                    drawn?;
                }
                None => regions.draw(&mut band, depths)?,
            }
            draft.finish();
        }
        while let Some(band) = sender.take() {
            digest.pixels(band.pixels());
            band.sent();
        }
    }
    Ok(regions.stats())
}

/// Draws 2D over a band of the picture, and tracks its changes.
fn decorate(wild: &mut Wild, picture: &mut [u16], digest: &mut Digest) {
    let [width, start, end] = wild.array(|wild| u32::from(wild.index(30)));
    let Ok(mut band) = Band::new(picture, width, start..end) else { return };
    let mut number = || if wild.now() { wild.word() } else { wild.below(30) as i32 };
    let corner = Point::new(number(), number());
    let area = Rectangle::new(corner, Size::new(number() as u32, number() as u32));
    let draw = |band: &mut Band| {
        let Ok(()) = band.fill_solid(&area, Rgb565::RED);
        let Ok(()) = band.fill_contiguous(&area, [Rgb565::GREEN; 30]);
        let Ok(()) = band.draw_iter([Pixel(corner, Rgb565::BLUE)]);
    };
    let mut runs = [0; 120];
    let mut layer = Layer::new(&mut runs);
    layer.record_for_streaming(Size::new(width, end), draw);
    layer.stream(band.rows(), draw, |_, rows| digest.add(rows.end));
    layer.replay(&mut band, draw);
    let gray = &mut band.color_converted::<Gray2>();
    let Ok(()) = Dithered(gray).draw_iter([Pixel(corner, Rgb565::CYAN)]);
    let (whole, drawn) = (band.area(), band.drawn_columns());

    let tracker = Tracker::<20>::new();
    for area in [whole, area, whole] {
        let changed = tracker.trim(area, picture, wild.short() as u16, drawn.clone());
        digest.add(changed.size.width ^ changed.size.height << 16);
    }
    tracker.forget();
    digest.pixels(picture);
    let reads = wild.below(9);
    digest.truths(wait_for_tearing_effect(|| Ok::<_, ()>(wild.one_in(2)), reads));
}
