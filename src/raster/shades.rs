//! Runs of colours that are blended between corners, as 8.16 levels, and their dithering.

use super::pieces::{Lengths, Reach};
use crate::list::Gradient;
use crate::list::varied::MAX_RUN;
use crate::math::Ramp;

/// The fraction bits that red, green and blue keep when they are packed in a word.
const FRACTION_BITS: [u32; 3] = [3, 3, 2];
/// What packed steps can stray by along a run, in their own units.
const DRIFT: i32 = MAX_RUN as i32 / 2 + 1;

/// Colours go straight from one end of a piece to the other.
pub const REACH: Reach = Reach { lengths: Lengths::CHORDS, curved: 48, straight: MAX_RUN as i32 };

/// Red, blue and green in one word from the top down, and its step along a straight line.
#[inline(never)]
fn packed(ramps: &[Ramp; 3], length: usize) -> (u32, u32) {
    let last = length as i32 - 1;
    let channel = |channel: usize| {
        let (Ramp { value, step, bend }, shift) = (ramps[channel], 16 - FRACTION_BITS[channel]);
        // The line is the chord, moved halfway to the middle of the curve.
        let half_turn = bend.wrapping_mul(last) >> 1;
        let (value, step) =
            (value.wrapping_sub(half_turn.wrapping_mul(last) >> 3), step.wrapping_add(half_turn));
        let (least, most) = (DRIFT << shift, (1 << 24) - (DRIFT << shift));
        let safe = |level: i32| level.wrapping_sub(least) as u32 <= (most - least) as u32;
        if safe(value) && safe(value.wrapping_add(step.wrapping_mul(last))) {
            (value >> shift, ((step >> (shift - 1)) + 1) >> 1)
        } else {
            confined(value, step, last, (least, most), shift)
        }
    };
    let (red, green, blue) = (channel(0), channel(1), channel(2));
    let pack = |red: i32, green: i32, blue: i32| {
        (red << 21).wrapping_add(blue << 11).wrapping_add(green) as u32
    };
    (pack(red.0, green.0, blue.0), pack(red.1, green.1, blue.1))
}

/// The step of gradients of inset levels, packed.
#[inline(always)]
pub fn packed_step([red, green, blue]: &[Gradient; 3]) -> u32 {
    let rounded = |step: i32, shift: u32| ((step >> (shift - 1)) + 1) >> 1;
    (rounded(red.across, 13) << 21)
        .wrapping_add(rounded(blue.across, 14) << 11)
        .wrapping_add(rounded(green.across, 13)) as u32
}

/// Edges are a hair inexact, which on a sliver can mean far outside its colours.
#[cold]
fn confined(value: i32, step: i32, last: i32, (least, most): (i32, i32), shift: u32) -> (i32, i32) {
    let end = value.wrapping_add(step.wrapping_mul(last));
    let [first, end] = [value, end].map(|level| level.max(least).min(most) >> (shift & 31));
    (first, ((end - first) * super::values::inverse_length(last) as i32 + 0x8000) >> 16)
}

/// Sets each pixel to the colour there.
#[inline(never)]
pub fn fill(pixels: &mut [u16], ramps: &[Ramp; 3]) {
    let (color, step) = packed(ramps, pixels.len());
    fill_packed(pixels, color, step);
}

/// As [`fill`], with a packed colour.
#[cfg(not(thumb))]
pub fn fill_packed(pixels: &mut [u16], mut color: u32, step: u32) {
    for pixel in pixels {
        *pixel = crate::list::PackedColors::to_rgb565(color as i32);
        color = color.wrapping_add(step);
    }
}

/// The portable `fill_packed`, at three quarters of the compiler's cost.
#[cfg(thumb)]
#[inline(always)]
pub fn fill_packed(pixels: &mut [u16], color: u32, step: u32) {
    #[unsafe(naked)]
    unsafe extern "C" fn fill(first: *mut u16, count: usize, color: u32, step: u32) {
        core::arch::naked_asm!(include_str!("shades.s"), thumb2 = const cfg!(thumb2) as u32)
    }
    // SAFETY: it writes so many pixels from the first.
    unsafe { fill(pixels.as_mut_ptr(), pixels.len(), color, step) }
}

/// Multiplies each pixel by the colour there.
#[inline(never)]
pub fn multiply(pixels: &mut [u16], ramps: &[Ramp; 3]) {
    let (mut color, step) = packed(ramps, pixels.len());
    for pixel in pixels {
        *pixel = times_packed(*pixel, color);
        color = color.wrapping_add(step);
    }
}

/// An RGB565 texel times a packed colour.
#[inline(always)]
pub fn times_packed(texel: u16, color: u32) -> u16 {
    // Three quarters of a step more offsets the inset of white.
    let texel = u32::from(texel);
    let red = (((texel >> 11) * 4 + 3) * (color >> 21)) >> 13;
    let green = (((texel << 21 >> 26) * 4 + 3) * (color << 21 >> 21)) >> 13;
    let blue = (((texel << 27 >> 25) + 3) * (color << 11 >> 22)) >> 12;
    ((red << 6 | green) << 5 | blue) as u16
}

/// The thresholds of a 4 by 4 Bayer matrix along a row of the screen.
pub struct Dither(u32);

impl Dither {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        const ROWS: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
        let row = u32::from_le_bytes(ROWS[y as usize & 3]) * 16 + 0x0808_0808;
        Self(row.rotate_right(8 * (x as u32 & 3)))
    }

    /// The next pixel: `texel` times `levels` of 0 to 255, right on average over a 4 by 4 block.
    #[inline(always)]
    pub fn next(&mut self, texel: u16, [red, green, blue]: [u32; 3]) -> u16 {
        let threshold = (self.0 & 255) << 8;
        self.0 = self.0.rotate_right(8);
        let scaled = |steps: u16, level: u32| (u32::from(steps) * level * 257 + threshold) >> 16;
        let (red, green) = (scaled(texel >> 11, red), scaled(texel >> 5 & 63, green));
        ((red << 6 | green) << 5 | scaled(texel & 31, blue)) as u16
    }

    /// Multiplies each pixel by the colour there.
    #[inline(never)]
    pub fn multiply(mut self, pixels: &mut [u16], &(mut ramps): &[Ramp; 3]) {
        for pixel in pixels {
            let mut level = |channel: usize| (ramps[channel].advance() >> 16).clamp(0, 255) as u32;
            *pixel = self.next(*pixel, [level(0), level(1), level(2)]);
        }
    }
}
