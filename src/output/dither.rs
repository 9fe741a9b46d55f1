//! Ordered dithering, for panels of one bit or a few greys.

use embedded_graphics::pixelcolor::{BinaryColor, Gray2, Gray4, Gray8, Rgb565};
use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Luma has this many bits below the point.
const LUMA_BITS: u32 = 20;
/// Rec. 601's 0.299, 0.587 and 0.114 for a step of red, green and blue. White sums to exactly 1.
const WEIGHTS: [u32; 3] = [10_117, 9766, 3861];

/// Bayer's 8x8 matrix: the bits of `x ^ y` and `y`, interleaved and reversed.
const BAYER: [[u8; 8]; 8] = {
    let (mut matrix, mut index) = ([[0; 8]; 8], 0);
    while index < 64 * 3 {
        let (x, y, bit) = (index % 8, index / 8 % 8, index / 64);
        matrix[y][x] |= ((((x ^ y) >> bit & 1) << 1 | y >> bit & 1) << (4 - 2 * bit)) as u8;
        index += 1;
    }
    matrix
};

/// A colour whose raw value is its brightness, from black at 0 to white with every bit set.
pub trait Monochrome: PixelColor + From<Self::Raw> {}

impl Monochrome for BinaryColor {}
impl Monochrome for Gray2 {}
impl Monochrome for Gray4 {}
impl Monochrome for Gray8 {}

/// A 1-bit or grey display as an RGB565 one, on which shading shows as a pattern of dots.
///
/// Over any 8x8 pixels of one colour, the mean level is that colour's luma. The pattern is fixed to
/// the display, so what does not move does not flicker. Black and white stay solid.
///
/// ```
/// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
/// use fixel::{Camera, Renderer, Rgb565, Vec3, output::Dithered, vec3};
///
/// let mut display = MockDisplay::<BinaryColor>::new();
/// let camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO).with_background(Rgb565::new(16, 31, 16));
/// <Renderer>::new().render(&mut Dithered(&mut display), &camera, &[], |_| {})?;
/// assert_ne!(display.get_pixel(Point::new(0, 0)), display.get_pixel(Point::new(1, 0)));
/// # Ok::<(), fixel::Error>(())
/// ```
#[derive(Debug)]
pub struct Dithered<'d, D>(pub &'d mut D);

impl<D: Dimensions> Dimensions for Dithered<'_, D> {
    fn bounding_box(&self) -> Rectangle {
        self.0.bounding_box()
    }
}

impl<D: DrawTarget<Color: Monochrome>> DrawTarget for Dithered<'_, D> {
    type Color = Rgb565;
    type Error = D::Error;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), D::Error> {
        self.0.draw_iter(pixels.into_iter().map(|Pixel(at, color)| Pixel(at, dither(at, color))))
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colors: I,
    ) -> Result<(), D::Error> {
        self.0.fill_contiguous(area, area.points().zip(colors).map(|(at, color)| dither(at, color)))
    }
}

/// `floor(luma * white + (bayer + 1/2) / 64)`
fn dither<C: Monochrome>(Point { x, y }: Point, color: Rgb565) -> C {
    let [red, green, blue] = [color.r(), color.g(), color.b()].map(u32::from);
    let luma = red * WEIGHTS[0] + green * WEIGHTS[1] + blue * WEIGHTS[2];
    let white = (1 << C::Raw::BITS_PER_PIXEL.min(8)) - 1;
    let threshold = (2 * u32::from(BAYER[y as usize % 8][x as usize % 8]) + 1) << (LUMA_BITS - 7);
    C::Raw::from_u32((luma * white + threshold) >> LUMA_BITS).into()
}

#[cfg(test)]
mod tests {
    use embedded_graphics::pixelcolor::raw::RawU16;

    use super::*;

    fn check_every_color<C: Monochrome>(white: f64, level: impl Fn(C) -> u8) {
        let tile = Rectangle::new(Point::new(-3, 5), Size::new(8, 8));
        for color in (0..=u16::MAX).map(|raw| Rgb565::from(RawU16::new(raw))) {
            let [r, g, b] = [color.r(), color.g(), color.b()].map(f64::from);
            let luma = (0.299 * r / 31.0 + 0.587 * g / 63.0 + 0.114 * b / 31.0) * white;
            let levels = tile.points().map(|at| f64::from(level(dither(at, color))));
            let sum: f64 = levels.sum();
            // Half a step of the matrix, and the rounding of the weights.
            assert!((sum / 64.0 - luma).abs() <= 0.5 / 64.0 + 3e-4 * white, "{color:?}");
            assert!(color != Rgb565::WHITE || sum == 64.0 * white);
        }
    }

    #[test]
    fn a_tile_s_mean_is_the_luma() {
        check_every_color(1.0, |color: BinaryColor| color.is_on().into());
        check_every_color(3.0, |color: Gray2| color.luma());
        check_every_color(15.0, |color: Gray4| color.luma());
        check_every_color(255.0, |color: Gray8| color.luma());
    }

    #[test]
    fn the_matrix_is_bayer_s() {
        assert_eq!(BAYER[..2], [[0, 32, 8, 40, 2, 34, 10, 42], [48, 16, 56, 24, 50, 18, 58, 26]]);
    }
}
