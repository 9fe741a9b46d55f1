//! A cube, and kinds of 2D to put with it.

use embedded_graphics::image::{Image, ImageRawBE};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Arc, PrimitiveStyle};
use fixel::{Angle, Band, Camera, Frame, Light, Material, Rgb565, Rgb888, Rotation, Texels};
use fixel::{Texture, Vec3, deg, shapes, vec3};
use fixel_boards::{App, Decor, Input};

static TEXELS: [u16; 4] = [0xfc00, 0x041f, 0x041f, 0xfc00];

/// A cube in a texture that it owns.
pub struct Cube<F> {
    angle: Angle,
    texture: Texture<'static>,
    decor: F,
}

impl<F> Cube<F> {
    pub fn new(decor: F) -> Self {
        let texture = Texture::new(2, 2, Texels::Rgb565(&TEXELS)).unwrap();
        Self { angle: deg!(20), texture, decor }
    }
}

impl<D: Decor, F: Fn() -> D> App for Cube<F> {
    type Decor = D;

    fn update(&mut self, _: Input) {
        self.angle += deg!(3);
    }

    fn camera(&self) -> Camera {
        Camera::look_at(vec3!(0, 3, 6), Vec3::ZERO)
    }

    fn lights(&self) -> &[Light] {
        &[]
    }

    fn draw<'a>(&'a self, frame: &mut Frame<'_, 'a>) {
        let material = Material::constant(Rgb888::WHITE).with_texture(&self.texture);
        frame.draw_mesh(&shapes::CUBE, &material, Rotation::y(self.angle).into());
    }

    fn decor(&self) -> D {
        (self.decor)()
    }
}

/// Two arcs 226 pixels across, one of which shows a percentage.
pub struct Gauge(pub u32);

impl Decor for Gauge {
    fn overlay(&self, band: &mut Band) {
        for (percent, color) in [(100, Rgb565::CSS_GRAY), (self.0, Rgb565::GREEN)] {
            let (center, sweep) = (band.bounding_box().center(), percent as f32 * 2.7);
            let arc = Arc::with_center(center, 218, 135.0.deg(), sweep.deg());
            let Ok(()) = arc.into_styled(PrimitiveStyle::with_stroke(color, 8)).draw(band);
        }
    }

    fn overlay_key(&self) -> Option<u64> {
        Some(self.0.into())
    }
}

/// 4,600 bytes of samples.
#[derive(Clone, Copy)]
pub struct Plot(pub [u16; 2300]);

impl Decor for Plot {
    fn overlay(&self, band: &mut Band) {
        let point = |(x, &y): (i32, &u16)| Pixel(Point::new(x / 8, y.into()), Rgb565::YELLOW);
        let Ok(()) = band.draw_iter((0..).zip(&self.0).map(point));
    }
}

/// A full-screen image with no two pixels in a row alike, which no layer here can hold.
pub struct Photo<const IS_CUT_UP: bool>;

static PHOTO: [u8; 320 * 240 * 2] = {
    let (mut bytes, mut index) = ([0; _], 0);
    while index < bytes.len() {
        bytes[index] = if index % 2 == 0 { index / 640 } else { index / 2 % 32 } as u8;
        index += 1;
    }
    bytes
};

impl<const IS_CUT_UP: bool> Decor for Photo<IS_CUT_UP> {
    const RECORDS_BACKDROP: bool = !IS_CUT_UP;

    fn backdrop(&self, band: &mut Band) {
        let image = ImageRawBE::<Rgb565>::new(&PHOTO, 320);
        if IS_CUT_UP {
            band.draw_image(&image, Point::zero());
        } else {
            let Ok(()) = Image::new(&image, Point::zero()).draw(band);
        }
    }

    fn backdrop_key(&self) -> Option<u64> {
        Some(0)
    }
}

/// Runs a function where 2D is recorded, which is on the second core.
pub struct Mistake(pub fn());

impl Decor for Mistake {
    fn overlay(&self, _: &mut Band) {
        self.0();
    }
}
