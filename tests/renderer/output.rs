//! The ways out: displays, buffers and bands, with 2D drawing under and over the 3D.

use embedded_graphics::image::{Image, ImageRawBE};
use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Text;
use fixel::{Band, Error, Frame, Light, MAX_LIGHTS, Regions, Renderer, Rgb565, Rgb888, Vec3};

use crate::memory::{Jumble, LIGHTS};
use crate::support::{Dice, Memory, SMALL, for_seeds};

/// A display that notes how it is driven, and can break.
struct Panel<C> {
    area: Rectangle,
    pixels: Vec<C>,
    windows: Vec<Rectangle>,
    windows_until_fault: usize,
}

#[derive(Debug, PartialEq)]
struct Fault;

impl<C: RgbColor> Panel<C> {
    fn new(top_left: Point, size: Size) -> Self {
        Self {
            area: Rectangle::new(top_left, size),
            pixels: vec![C::MAGENTA; (size.width * size.height) as usize],
            windows: Vec::new(),
            windows_until_fault: usize::MAX,
        }
    }

    fn set(&mut self, point: Point, color: C) {
        let Point { x, y } = point - self.area.top_left;
        self.pixels[(y * self.area.size.width as i32 + x) as usize] = color;
    }
}

impl Panel<Rgb565> {
    fn bits(&self) -> Vec<u16> {
        self.pixels.iter().map(|color| color.into_storage()).collect()
    }
}

impl<C> Dimensions for Panel<C> {
    fn bounding_box(&self) -> Rectangle {
        self.area
    }
}

impl<C: RgbColor> DrawTarget for Panel<C> {
    type Color = C;
    type Error = Fault;

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Fault> {
        let area = self.area;
        let inside = pixels.into_iter().filter(|pixel| area.contains(pixel.0));
        inside.for_each(|Pixel(point, color)| self.set(point, color));
        Ok(())
    }

    fn fill_contiguous<I>(&mut self, area: &Rectangle, colors: I) -> Result<(), Fault>
    where
        I: IntoIterator<Item = C>,
    {
        self.windows.push(*area);
        self.windows_until_fault = self.windows_until_fault.checked_sub(1).ok_or(Fault)?;
        self.draw_iter(area.points().zip(colors).map(|(point, color)| Pixel(point, color)))
    }
}

fn renderer(band_rows: u32) -> Renderer {
    let mut renderer = Renderer::new();
    renderer.set_band_rows(band_rows);
    renderer
}

impl Jumble {
    fn show<D: DrawTarget<Color = Rgb565>>(&self, target: &mut D) -> Result<(), Error<D::Error>> {
        renderer(10).render(target, &self.camera, &LIGHTS, |frame| self.draw(frame)).map(drop)
    }
}

fn any_point(dice: &mut Dice, reach: u32) -> Point {
    Point::from([(); 2].map(|()| dice.below(2 * reach) as i32 - reach as i32))
}

#[test]
fn a_display_with_any_origin_gets_one_window_a_band() {
    for_seeds(6, |dice| {
        let (jumble, origin) = (Jumble::new(dice), any_point(dice, 5000));
        let mut panel = Panel::new(origin, SMALL);
        jumble.show(&mut panel).unwrap();
        jumble.picture(Memory::ample(), SMALL).assert_same(&panel.bits(), origin);
        let band = |(y, rows)| Rectangle::new(origin + Point::new(0, y), Size::new(64, rows));
        assert_eq!(panel.windows, [(0, 10), (10, 10), (20, 10), (30, 10), (40, 8)].map(band));
    });
}

#[test]
fn a_cropped_display_is_untouched_outside_the_crop() {
    for_seeds(3, |dice| {
        let (jumble, area) = (Jumble::new(dice), Rectangle::new(Point::new(13, 21), SMALL));
        let mut panel = Panel::new(Point::zero(), Size::new(100, 80));
        jumble.show(&mut panel.cropped(&area)).unwrap();
        let (inside, outside): (Vec<_>, Vec<_>) =
            panel.area.points().zip(panel.bits()).partition(|(point, _)| area.contains(*point));
        let inside: Vec<u16> = inside.into_iter().map(|(_, bits)| bits).collect();
        jumble.picture(Memory::ample(), SMALL).assert_same(&inside, area);
        assert!(outside.iter().all(|&(_, bits)| bits == Rgb565::MAGENTA.into_storage()));
    });
}

#[test]
fn an_rgb666_panel_shows_the_same_picture() {
    for_seeds(3, |dice| {
        let (jumble, mut panel) = (Jumble::new(dice), Panel::<Rgb666>::new(Point::zero(), SMALL));
        jumble.show(&mut panel.color_converted()).unwrap();
        let bits: Vec<_> = panel.pixels.iter().map(|&c| Rgb565::from(c).into_storage()).collect();
        jumble.picture(Memory::ample(), SMALL).assert_same(&bits, "Rgb666");
        assert_eq!(panel.windows.len(), 5);
    });
}

#[test]
fn bands_come_as_big_endian_bytes_from_any_buffer() {
    for_seeds(4, |dice| {
        let (jumble, size, mut renderer) = (Jumble::new(dice), Size::new(37, 23), renderer(3));
        let scene = |frame: &mut Frame| jumble.draw(frame);
        let mut bands = renderer.bands(size, &jumble.camera, &LIGHTS, scene).unwrap();
        let (mut wire, mut buffer) = (Vec::new(), vec![0; bands.band_len() + 1]);
        while let Some(band) =
            bands.next_into(&mut buffer[dice.below(2) as usize..], |_| {}).unwrap()
        {
            wire.extend_from_slice(band.into_be_bytes());
        }
        let sent: Vec<u16> =
            wire.chunks(2).map(|two| u16::from_be_bytes([two[0], two[1]])).collect();
        jumble.picture(Memory::ample(), size).assert_same(&sent, "bytes");
    });
}

#[test]
fn threads_share_one_list_while_the_next_frame_is_listed() {
    for_seeds(3, |dice| {
        let jumbles = [Jumble::new(dice), Jumble::new(dice)];
        let mut lists = [vec![0; 1 << 16], vec![0; 1 << 16]];
        let frames = jumbles.iter().zip(&mut lists).map(|(jumble, list)| {
            Regions::new(list, SMALL, 24, &jumble.camera, &LIGHTS, |frame| jumble.draw(frame))
        });
        for (regions, jumble) in frames.map(Result::unwrap).collect::<Vec<_>>().iter().zip(&jumbles)
        {
            let (list, mut pixels) = (regions.list().unwrap(), vec![0; 64 * 48]);
            std::thread::scope(|threads| {
                for (half, rows) in pixels.chunks_mut(64 * 24).zip([0..24, 24..48]) {
                    let mut band = Band::new(half, 64, rows).unwrap();
                    threads.spawn(move || list.draw(&mut band, &mut [0; 64 * 24]).unwrap());
                }
            });
            jumble.picture(Memory::ample(), SMALL).assert_same(&pixels, "threads");
        }
    });
}

/// Uses each of a `DrawTarget`'s ways to draw, partly off the picture.
fn decorate<D: DrawTarget<Color = Rgb565>>(target: &mut D, at: Point) -> Result<(), D::Error> {
    let bytes: Vec<u8> = (0..30 * 25 * 2).map(|i: u32| (i * 37 % 251) as u8).collect();
    Image::new(&ImageRawBE::new(&bytes, 30), at).draw(target)?;
    let disc = Circle::new(at + Point::new(30, 15), 31);
    disc.into_styled(PrimitiveStyle::with_fill(Rgb565::CYAN)).draw(target)?;
    let endless = (1..=u16::MAX).cycle().map(|bits| Rgb565::new(bits as u8, 9, 9));
    target.fill_contiguous(&Rectangle::new(at + Point::new(-20, 26), Size::new(99, 7)), endless)?;
    target.fill_contiguous(&Rectangle::new(at, Size::new(9, 9)), [Rgb565::RED; 40])?;
    Text::new("Fixel", at + Point::new(5, 20), MonoTextStyle::new(&FONT_6X10, Rgb565::YELLOW))
        .draw(target)
        .map(drop)
}

#[test]
fn backdrops_go_under_the_scene_and_overlays_over_it() {
    for_seeds(20, |dice| {
        let mut jumble = Jumble::new(dice);
        let (under, over) = (any_point(dice, 30), any_point(dice, 30));
        let on_black = jumble.picture(Memory::ample(), SMALL);
        jumble.camera.background = Rgb565::MAGENTA;
        let on_magenta = jumble.picture(Memory::ample(), SMALL);
        let mut expected = Panel::new(Point::zero(), SMALL);
        decorate(&mut expected, under).unwrap();
        for (x, y) in on_black.places().filter(|&(x, y)| on_black.at(x, y) == on_magenta.at(x, y)) {
            let color = embedded_graphics::pixelcolor::raw::RawU16::new(on_black.at(x, y));
            expected.set(Point::new(x as i32, y as i32), color.into());
        }
        decorate(&mut expected, over).unwrap();

        let (mut panel, mut renderer) = (Panel::new(under, SMALL), renderer(1 + dice.below(20)));
        let bands = renderer.bands(SMALL, &jumble.camera, &LIGHTS, |frame| jumble.draw(frame));
        let decoration = |at| move |band: &mut Band| decorate(band, at).unwrap();
        bands.unwrap().send(&mut panel, decoration(under), decoration(over)).unwrap();
        assert!(panel.pixels == expected.pixels);
    });
}

#[test]
fn a_display_error_ends_the_frame_and_the_next_is_whole() {
    for_seeds(1, |dice| {
        let (jumble, mut renderer) = (Jumble::new(dice), renderer(10));
        let mut show = |panel: &mut Panel<Rgb565>| {
            renderer.render(panel, &jumble.camera, &LIGHTS, |frame| jumble.draw(frame))
        };
        let mut panel = Panel { windows_until_fault: 2, ..Panel::new(Point::zero(), SMALL) };
        assert_eq!(show(&mut panel), Err(Error::Display(Fault)));
        assert_eq!(panel.windows.len(), 3);
        panel.windows_until_fault = usize::MAX;
        show(&mut panel).unwrap();
        jumble.picture(Memory::ample(), SMALL).assert_same(&panel.bits(), "after a fault");
    });
}

#[test]
fn limits_are_typed_errors() {
    let camera = fixel::Camera::look_at(Vec3::Z, Vec3::ZERO);
    let attempt = |pixels: usize, size: Size, lights: &[Light]| {
        renderer(0).render_to_buffer(&mut vec![0; pixels], size, &camera, lights, |_| {}).err()
    };
    assert_eq!(attempt(1025, Size::new(1025, 1), &[]), Some(Error::TooLarge));
    assert_eq!(attempt(0, Size::new(u32::MAX, u32::MAX), &[]), Some(Error::TooLarge));
    assert_eq!(attempt(64 * 48 - 1, SMALL, &[]), Some(Error::BufferTooShort));
    assert_eq!(attempt(0, Size::zero(), &[]), None);

    let mut lights = [Light::directional(Rgb888::WHITE, Vec3::X); MAX_LIGHTS + 1];
    assert_eq!(attempt(64 * 48, SMALL, &lights), Some(Error::TooManyLights));
    lights[3].on = false;
    assert_eq!(attempt(64 * 48, SMALL, &lights), None);

    let mut tiny = Renderer::<600>::new();
    assert_eq!(tiny.bands(SMALL, &camera, &[], |_| {}).err(), Some(Error::TooLittleMemory));

    let (mut list, mut pixels) = ([0; 256], [0; 63]);
    let regions = Regions::new(&mut list, SMALL, 1, &camera, &[], |_| {}).unwrap();
    let mut narrow = Band::new(&mut pixels, 63, 0..1).unwrap();
    assert_eq!(regions.list().unwrap().draw(&mut narrow, &mut [0; 64]), Err(Error::WrongWidth));
    let mut pixels = [0; 128];
    let mut below = Band::new(&mut pixels, 64, 47..49).unwrap();
    assert_eq!(regions.list().unwrap().draw(&mut below, &mut [0; 128]), Err(Error::WrongRows));
}

#[test]
fn a_buffer_that_is_too_short_loses_no_row() {
    let (camera, mut renderer) = (fixel::Camera::look_at(Vec3::Z, Vec3::ZERO), renderer(0));
    let mut bands = renderer.bands(SMALL, &camera, &[], |_| {}).unwrap();
    assert_eq!(bands.next_into(&mut [0; 63], |_| {}).err(), Some(Error::BufferTooShort));
    assert_eq!(bands.next_into(&mut [0; 64], |_| {}).unwrap().unwrap().rows(), 0..1);
}

#[test]
fn a_stride_leaves_the_pixels_between_rows() {
    let camera = fixel::Camera::look_at(Vec3::Z, Vec3::ZERO);
    let scene =
        |frame: &mut fixel::Frame| frame.line(-Vec3::X - Vec3::Y, Vec3::X + Vec3::Y, Rgb888::RED);
    let attempt = |buffer: &mut [u16], stride| {
        renderer(5).render_with_stride((buffer, stride), SMALL, &camera, &[], scene).err()
    };
    let (mut packed, mut spaced) = ([1; 64 * 48], [1; 70 * 47 + 64]);
    renderer(0).render_to_buffer(&mut packed, SMALL, &camera, &[], scene).unwrap();
    assert!(packed.contains(&0xf800));
    assert_eq!(attempt(&mut spaced, 70), None);
    for (spaced, packed) in spaced.chunks(70).zip(packed.chunks(64)) {
        assert_eq!(&spaced[..64], packed);
        assert!(spaced[64..].iter().all(|&pixel| pixel == 1));
    }
    assert_eq!(attempt(&mut spaced[1..], 70), Some(Error::BufferTooShort));
    assert_eq!(attempt(&mut spaced, 63), Some(Error::BufferTooShort));
}
