//! 2D in bands, directly and through a layer, against embedded-graphics on one whole display.

use std::cell::Cell;

use embedded_graphics::image::{Image, ImageRawBE};
use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::primitives::{Arc, Circle, Line, PrimitiveStyle, Rectangle};
use embedded_graphics::{prelude::*, text::Text};
use embedded_graphics_simulator::SimulatorDisplay;
use fixel::{Band, Camera, Renderer, Rgb565, Vec3, output::Layer, vec3};

const SIZE: Size = Size::new(70, 50);

/// 40 pixels wide: noise with stretches of one colour, of every length, at every place.
fn image_bytes() -> Vec<u8> {
    let pixel = |i: u32| if i % 47 < i / 40 { i / 47 } else { i.wrapping_mul(40_503) >> 3 } as u16;
    (0..40 * 36).flat_map(|i| pixel(i).to_be_bytes()).collect()
}

/// Things that overlap each other and the edges, placed by the target's own box and by cropping.
fn collage<D: DrawTarget<Color = Rgb565, Error: std::fmt::Debug>>(target: &mut D) {
    let (center, bytes) = (target.bounding_box().center(), image_bytes());
    let pen = |color| PrimitiveStyle::with_stroke(color, 3);
    Circle::with_center(center, 60).into_styled(pen(Rgb565::RED)).draw(target).unwrap();
    for corner in [Point::new(-9, -5), Point::new(35, 20)] {
        Image::new(&ImageRawBE::<Rgb565>::new(&bytes, 40), corner).draw(target).unwrap();
    }
    let arc = Arc::with_center(center, 40, 20.0.deg(), 250.0.deg());
    arc.into_styled(pen(Rgb565::GREEN)).draw(target).unwrap();
    let line = Line::new(Point::new(90, -4), Point::new(-9, 55));
    line.into_styled(pen(Rgb565::GREEN)).draw(target).unwrap();
    let style = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Rgb565::WHITE);
    Text::new("Over it", center, style.build()).draw(target).unwrap();
    let corner = &mut target.cropped(&Rectangle::new(Point::new(5, 27), Size::new(30, 14)));
    corner.clear(Rgb565::CYAN).unwrap();
    let boxed = style.background_color(Rgb565::BLUE).build();
    Text::new("Box", corner.bounding_box().center(), boxed).draw(corner).unwrap();
}

fn whole(draw: impl Fn(&mut SimulatorDisplay<Rgb565>)) -> SimulatorDisplay<Rgb565> {
    let mut display = SimulatorDisplay::new(SIZE);
    draw(&mut display);
    display
}

fn in_bands(rows: u32, overlay: impl Fn(&mut Band)) -> SimulatorDisplay<Rgb565> {
    let (mut renderer, mut display) = (Box::<Renderer>::default(), SimulatorDisplay::new(SIZE));
    renderer.set_band_rows(rows);
    let camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO);
    let mut bands = renderer.bands(SIZE, &camera, &[], |_| {}).unwrap();
    bands.send(&mut display, |_| {}, overlay).unwrap();
    display
}

#[test]
fn cropping_and_centring_give_the_whole_display_s_picture() {
    for rows in [1, 7, 50] {
        assert!(in_bands(rows, |band| collage(band)) == whole(collage), "bands of {rows}");
    }
}

#[test]
fn a_layer_gives_the_same_picture_in_any_memory_and_draws_again_only_what_did_not_fit() {
    let (expected, mut redraws) = (whole(collage), Vec::new());
    for length in (0..6000).step_by(37) {
        let (mut memory, calls) = (vec![0xabcd; length], Cell::new(0));
        let mut layer = Layer::new(&mut memory);
        layer.record(SIZE, |band| band.fill(Rgb565::YELLOW));
        let fitted = layer.record(SIZE, |band| collage(band));
        let picture = in_bands(5, |band| {
            layer.replay(band, |band| {
                calls.set(calls.get() + 1);
                collage(band);
            });
        });
        assert!(picture == expected, "in {length} halfwords");
        assert_eq!(fitted, calls.get() == 0);
        redraws.push(calls.get());
    }
    assert_eq!((redraws[0], redraws[redraws.len() - 1]), (10, 0));
    assert!(redraws.iter().any(|count| (1..10).contains(count)));
}

#[test]
fn a_flat_image_takes_a_run_a_row() {
    let (bytes, mut memory) = ([0x1f; 70 * 50 * 2], [0; 50 * (2 + 4)]);
    let image = ImageRawBE::<Rgb565>::new(&bytes, 70);
    assert!(Layer::new(&mut memory).record(SIZE, |band| band.draw_image(&image, Point::zero())));
}

#[test]
fn draw_image_draws_what_an_image_does() {
    let bytes = image_bytes();
    let image = ImageRawBE::<Rgb565>::new(&bytes, 40);
    for corner in [(-9, -5), (3, 4), (45, 30), (70, 0), (0, -36)].map(Point::from) {
        let expected = whole(|display| Image::new(&image, corner).draw(display).unwrap());
        assert!(in_bands(7, |band| band.draw_image(&image, corner)) == expected, "at {corner}");
    }
}

/// An image of `height` rows at `top`, whose pixels end a few early and are counted.
fn photo<D: DrawTarget<Color = Rgb565>>(target: &mut D, top: i32, height: u32, count: &Cell<u32>) {
    let area = Rectangle::new(Point::new(-3, top), Size::new(80, height));
    let noise = (0..80 * height - 30).map(|i| RawU16::new(((i * 40_503) >> 3) as u16).into());
    let _ = target.fill_contiguous(&area, noise.inspect(|_| count.set(count.get() + 1)));
}

/// Streams `draw` in two regions, and also returns how many bands it had to be drawn into.
fn streamed(length: usize, draw: impl Fn(&mut Band) + Sync) -> (SimulatorDisplay<Rgb565>, u32) {
    let (mut memory, mut display, mut redraws) = (vec![7; length], SimulatorDisplay::new(SIZE), 0);
    let mut layer = Layer::new(&mut memory);
    layer.record_for_streaming(SIZE, &draw);
    for region in [0..22, 22..50] {
        let mut next = region.start;
        layer.stream(region.clone(), &draw, |layer, rows| {
            assert_eq!(std::mem::replace(&mut next, rows.end), rows.start);
            let mut pixels = [0; 70 * 50];
            let mut band = Band::in_picture(&mut pixels, SIZE, rows).unwrap();
            layer.replay(&mut band, |band| {
                redraws += 1;
                draw(band);
            });
            display.fill_contiguous(&band.area(), band.colors()).unwrap();
        });
        assert_eq!(next, region.end);
    }
    (display, redraws)
}

#[test]
fn a_streamed_image_keeps_its_place_among_the_rest_in_any_memory() {
    fn draw<D: DrawTarget<Color = Rgb565, Error: std::fmt::Debug>>(target: &mut D, top: i32) {
        collage(target);
        photo(target, top, 38, &Cell::new(0));
        collage(&mut target.cropped(&Rectangle::new(Point::new(30, 9), Size::new(20, 20))));
    }
    for (length, top) in (0..9000).step_by(97).zip([-6, 0, 5, 30].into_iter().cycle()) {
        let (picture, _) = streamed(length, |band| draw(band, top));
        assert!(picture == whole(|display| draw(display, top)), "at {top}, in {length} halfwords");
    }
}

#[test]
fn a_streamed_image_is_decoded_once_for_each_region() {
    let decoded = std::sync::Mutex::new(Cell::new(0));
    let (_, redraws) = streamed(500, |band| photo(band, 0, 50, &decoded.lock().unwrap()));
    // Some six rows before the layer is full, then 22 and 50.
    let decoded = decoded.into_inner().unwrap().get();
    assert!(redraws == 0 && decoded < 80 * (7 + 22 + 50), "{decoded} pixels, {redraws} redraws");
}
