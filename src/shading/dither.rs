//! Ordered dithering.

use super::lit_color;
use crate::math::{Gradient, each};
use crate::raster::{Fragments, Triangle};

/// The thresholds of a 4 by 4 Bayer matrix along a row of the screen, a byte each.
pub struct Dither(u32);

impl Dither {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        const fn row(thresholds: [u8; 4]) -> u32 {
            u32::from_le_bytes(thresholds) * 16 + 0x0808_0808
        }
        const ROWS: &[u32; 4] =
            &[row([0, 8, 2, 10]), row([12, 4, 14, 6]), row([3, 11, 1, 9]), row([15, 7, 13, 5])];
        Self(ROWS[y as usize & 3].rotate_right(8 * (x as u32 & 3)))
    }

    /// The next pixel: `texel` times `levels` with 65,535 for one, right on average over a block.
    #[inline(always)]
    pub fn next(&mut self, texel: u16, [red, green, blue]: [u32; 3]) -> u16 {
        let threshold = (self.0 & 255) << 8;
        self.0 = self.0.rotate_right(8);
        let scaled = |steps: u16, level: u32| (u32::from(steps) * level + threshold) >> 16;
        let (red, green) = (scaled(texel >> 11, red), scaled(texel >> 5 & 63, green));
        ((red << 6 | green) << 5 | scaled(texel & 31, blue)) as u16
    }
}

/// Multiplies the fragments by the face's colour, dithered. If the light `is_grey`, so is every corner.
#[inline(never)]
pub fn modulate(triangle: &Triangle, is_grey: bool, fragments: &mut Fragments) {
    let colors = &triangle.face.colors();
    let levels =
        |channel: usize| each!(|corner| colors[corner].levels()[channel.min(2)] * 257 * 256);
    if !lit_color::is_linear(triangle) {
        return triangle.interpolate::<3>(triangle.is_affine(0), levels).shade(
            fragments,
            |run, &(mut ramps), pixels| {
                let mut dither = Dither::new(run.x, run.y);
                for pixel in pixels {
                    *pixel = dither
                        .next(*pixel, each!(|i| (ramps[i].advance() >> 8).clamp(0, 0xffff) as u32));
                }
            },
        );
    }
    let gradient = |channel: usize| triangle.solve(&levels(channel));
    if is_grey {
        modulate_linearly(&[gradient(1)], fragments);
    } else {
        modulate_linearly(&each!(|channel| gradient(channel)), fragments);
    }
}

/// `levels` are one grey or three channels, with 2^24 for one.
#[inline(never)]
fn modulate_linearly<const N: usize>(levels: &[Gradient; N], fragments: &mut Fragments) {
    fragments.for_each(|run, pixels| {
        let (mut dither, mut here) =
            (Dither::new(run.x, run.y), each!(|i| levels[i % N].at(run.x, run.y)));
        for pixel in pixels {
            *pixel = dither.next(*pixel, each!(|i| (here[i % N] >> 8).clamp(0, 0xffff) as u32));
            here = each!(|i| here[i].wrapping_add(levels[i % N].dx));
        }
    });
}
