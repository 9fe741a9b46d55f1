//! Colouring runs of pixels.

use core::slice;

use super::{PACKED_FRACTION_BITS, SPREAD, pack_color, packed_to_rgb565};
use crate::arch::for_each_pair;
use crate::math::{Gradient, Ramp, each};

/// One or more pixels side by side, from (x, y) on.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Run {
    pub x: i32,
    pub length: usize,
    pub pixels: *mut u16,
    pub y: i32,
}

impl Run {
    /// Sets each of its pixels from what that was.
    ///
    /// # Safety
    /// They must be readable and writable.
    #[inline(always)]
    pub unsafe fn update(&self, mut shade: impl FnMut(u16) -> u16) {
        // SAFETY: as the caller promises, and it has a pixel.
        unsafe {
            // A test for equality would be compiled to a counter beside the pointer.
            let (mut pixel, end) = (self.pixels, self.pixels.add(self.length));
            loop {
                *pixel = shade(*pixel);
                pixel = pixel.add(1);
                if pixel >= end {
                    break;
                }
            }
        }
    }

    /// Drops its first pixels, or all of them.
    #[inline(always)]
    pub fn skip(&mut self, count: usize) {
        (self.x, self.length, self.pixels) =
            (self.x + count as i32, self.length - count, self.pixels.wrapping_add(count));
    }
}

/// The product of two colours. White leaves the second as it is.
#[inline(always)]
pub fn product(a: u16, b: u16) -> u16 {
    let (a, b) = (u32::from(a), u32::from(b));
    // One multiplication has red's product in its top ten bits and blue's in its last ten.
    let (both, green) = (((a & 0xf81f) + 0x801) * (b & 0xf81f), ((a & 0x7e0) + 32) * (b & 0x7e0));
    (both >> 27 << 11 | green >> 16 << 5 | both >> 5 & 31) as u16
}

/// Sets each pixel of the runs to its [`product`] with the next of `texels`.
///
/// # Safety
/// The runs' pixels must be readable and writable, and there must be as many texels.
#[inline(never)]
pub unsafe fn multiply(runs: &[Run], mut texels: *const u16) {
    for run in runs {
        // SAFETY: as the caller promises.
        unsafe {
            for pixel in slice::from_raw_parts_mut(run.pixels, run.length) {
                (*pixel, texels) = (product(*pixel, *texels), texels.add(1));
            }
        }
    }
}

/// Multiplies the pixels of each run by a grey `level`, in 32nds as 8.24, from 0 to under 33.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(never)]
pub unsafe fn darken(runs: &[Run], level: &Gradient) {
    let level = *level;
    for run in runs {
        let mut level = Ramp { value: level.at(run.x, run.y), step: level.dx, bend: 0 };
        let darken = |pixel| {
            let spread = (u32::from(pixel) * 0x1_0001) & SPREAD;
            let product = spread.wrapping_mul(level.advance() as u32 >> 24) >> 5 & SPREAD;
            (product | product >> 16) as u16
        };
        // SAFETY: as the caller promises.
        unsafe { run.update(darken) }
    }
}

/// Red in the upper half of a word, and blue in the lower.
pub const RED_AND_BLUE: u32 = 0x1f_001f;

/// A row of a 4 by 4 matrix of bytes, turned so that the one for (x, y) is lowest.
#[inline(always)]
pub fn thresholds_from(thresholds: &[u32; 4], x: i32, y: i32) -> u32 {
    thresholds[y as usize & 3].rotate_right(8 * (x as u32 & 3))
}

/// As [`darken`], by a `level` with 2^24 for one. A pixel's [threshold](thresholds_from) is the
/// 256ths of a step that are added to each channel.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(never)]
pub unsafe fn darken_dithered(runs: &[Run], level: &Gradient, thresholds: &[u32; 4]) {
    for &Run { x, length, pixels, y } in runs {
        let mut row = thresholds_from(thresholds, x, y);
        let (mut here, step) = (level.at(x, y), level.dx);
        // SAFETY: as the caller promises.
        for pixel in unsafe { slice::from_raw_parts_mut(pixels, length) } {
            let (texel, level) = (u32::from(*pixel), (here >> 16).clamp(0, 255) as u32 + 1);
            let both = ((texel | texel << 5) & RED_AND_BLUE) * level + (row & 255) * 0x1_0001;
            let (both, green) =
                (both >> 8 & RED_AND_BLUE, (texel << 21 >> 26) * level + (row & 255));
            *pixel = (both | both >> 5 | green >> 8 << 5) as u16;
            (here, row) = (here.wrapping_add(step), row.rotate_right(8));
        }
    }
}

/// A [packed](pack_color) colour as RGB565, which multiplies the `pixel` if it is to `MODULATE`.
#[inline(always)]
pub fn shaded<const MODULATE: bool>(pixel: u16, color: i32) -> u16 {
    if MODULATE { product(pixel, packed_to_rgb565(color)) } else { packed_to_rgb565(color) }
}

/// [Shades](shaded) each run by 8.16 `levels`, whose [packed](pack_color) `dx` is `step`. The
/// packed colour is exact at the middle of each 32 pixels.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(never)]
pub unsafe fn shade_runs<const MODULATE: bool>(runs: &[Run], levels: &[Gradient; 3], step: i32) {
    // SAFETY: as the caller promises.
    unsafe { for_each_color(runs, levels, step, shaded::<MODULATE>) }
}

/// As [`shade_runs`], with premultiplied levels, which are added to a `weight` of each pixel in
/// 32nds. The sum must fit.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(never)]
pub unsafe fn blend_runs(runs: &[Run], levels: &[Gradient; 3], step: i32, weight: u32) {
    let over = |pixel: u16, color: i32| {
        let under = (((u32::from(pixel) * 0x1_0001) & !SPREAD) >> 5).wrapping_mul(weight);
        packed_to_rgb565(color.wrapping_add_unsigned(under))
    };
    // SAFETY: as the caller promises.
    unsafe { for_each_color(runs, levels, step, over) }
}

#[inline(always)]
unsafe fn for_each_color(
    runs: &[Run],
    levels: &[Gradient; 3],
    step: i32,
    shade: impl Fn(u16, i32) -> u16,
) {
    for &(mut run) in runs {
        loop {
            let length = run.length.min(32);
            let half = length as i32 / 2;
            let value = pack_color(each!(
                |i| levels[i].at(run.x + half, run.y) >> (16 - PACKED_FRACTION_BITS[i])
            ));
            let mut color = Ramp { value, step, bend: 0 }.skipped(-half);
            // SAFETY: as the caller promises.
            unsafe { Run { length, ..run }.update(|old| shade(old, color.advance())) }
            if run.length <= 32 {
                break;
            }
            run.skip(32);
        }
    }
}

/// Sets each channel of the runs' pixels to `(channel * weight + rest) >> 5`, where `rest` is
/// [spread](SPREAD), and the sum must fit.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(never)]
pub unsafe fn fade(runs: &[Run], weight: u32, rest: u32) {
    for run in runs {
        // SAFETY: as the caller promises.
        let pixels = unsafe { slice::from_raw_parts_mut(run.pixels, run.length) };
        // One pixel's red and blue and the other's green take one multiplication, as do the rest.
        for_each_pair(pixels, |pair| {
            let (low, high) = ((pair & SPREAD) * weight, ((pair & !SPREAD) >> 5) * weight);
            (low + rest) >> 5 & SPREAD | (high + rest.rotate_left(11)) & !SPREAD
        });
    }
}

/// Multiplies the runs' pixels by `levels` of red, green and blue, in 256ths, from 0 to 260.
///
/// # Safety
/// The runs' pixels must be readable and writable.
#[inline(always)]
pub unsafe fn tint(runs: &[Run], &[red, green, blue]: &[u32; 3]) {
    const FIVE: u32 = 0x001f_001f;
    const SIX: u32 = 0x003f_003f;
    for run in runs {
        // SAFETY: as the caller promises.
        for_each_pair(unsafe { slice::from_raw_parts_mut(run.pixels, run.length) }, |pair| {
            let red = ((((pair >> 11) & FIVE) * red) >> 8) & FIVE;
            let green = ((((pair >> 5) & SIX) * green) >> 8) & SIX;
            red << 11 | green << 5 | ((((pair & FIVE) * blue) >> 8) & FIVE)
        });
    }
}

/// The most pixels of a run that [`dither_runs`] sets.
pub const LONGEST_DITHERED: usize = 32;

/// Sets the runs to a [packed](pack_color) colour plus `thresholds[y % 4][x % 4..]`.
///
/// # Safety
/// The runs' pixels must be writable.
#[inline(never)]
pub unsafe fn dither_runs(
    runs: &[Run],
    color: &Gradient,
    thresholds: &[[i32; LONGEST_DITHERED + 3]; 4],
) {
    let color = *color;
    for &Run { x, length, pixels, y } in runs {
        let (mut here, row) = (color.at(x, y), &thresholds[y as usize & 3][x as usize & 3..]);
        // SAFETY: as the caller promises.
        let pixels = unsafe { slice::from_raw_parts_mut(pixels, length.min(LONGEST_DITHERED)) };
        for (pixel, &threshold) in pixels.iter_mut().zip(row) {
            (*pixel, here) =
                (packed_to_rgb565(here.wrapping_add(threshold)), here.wrapping_add(color.dx));
        }
    }
}
