//! Ordered dithering.

use super::lit_color::{self, packed_step};
use crate::arch::{
    self, LONGEST_DITHERED as LONGEST, PACKED_FRACTION_BITS, Run, Solver, pack_color,
};
use crate::list::PIXEL;
use crate::math::{Gradient, each, table};
use crate::raster::{Fragments, Triangle};

/// The thresholds of a 4 by 4 Bayer matrix along a row of the screen, a byte each.
pub struct Dither(u32);

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

static THRESHOLDS: [u32; 4] = table!(4, |y| u32::from_le_bytes(BAYER[y]) * 16 + 0x0808_0808);

impl Dither {
    #[inline(always)]
    pub fn new(x: i32, y: i32) -> Self {
        Self(arch::thresholds_from(&THRESHOLDS, x, y))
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
    if !lit_color::is_linear(triangle, colors) {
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
        // SAFETY: the runs' pixels are borrowed.
        unsafe { arch::darken_dithered(fragments.runs(), &gradient(1), &THRESHOLDS) }
    } else {
        modulate_linearly(&each!(|channel| gradient(channel)), fragments);
    }
}

/// `levels` have 2^24 for one.
#[inline(never)]
fn modulate_linearly(levels: &[Gradient; 3], fragments: &mut Fragments) {
    fragments.for_each(|run, pixels| {
        let (mut dither, mut here) =
            (Dither::new(run.x, run.y), each!(|i| levels[i].at(run.x, run.y)));
        for pixel in pixels {
            *pixel = dither.next(*pixel, each!(|i| (here[i] >> 8).clamp(0, 0xffff) as u32));
            here = each!(|i| here[i].wrapping_add(levels[i].dx));
        }
    });
}

/// About the most steps that a packed colour takes from where it is exact, which keeps each channel
/// within a quarter of its step in RGB565.
const PACKED_STEPS: i32 = LONGEST as i32 / 2;
/// The rows that a narrow face steps through, half up and half down.
const STRIP: i32 = 16;

/// Each row's thresholds as [packed](pack_color) colours, repeated for the longest run.
static PACKED_THRESHOLDS: [[i32; LONGEST + 3]; 4] = {
    const fn row(y: usize) -> [i32; LONGEST + 3] {
        table!(LONGEST + 3, |x| {
            let in_32nds = 2 * BAYER[y][x % 4] as i32 + 1;
            pack_color([2 * in_32nds, in_32nds, in_32nds])
        })
    }
    [row(0), row(1), row(2), row(3)]
};

/// Sets the fragments to the face's colour, dithered.
#[inline(never)]
pub fn fill(triangle: &Triangle, is_grey: bool, fragments: &mut Fragments) {
    let (colors, Solver { size, ac, middle, .. }) = (&triangle.face.colors(), &triangle.solver);
    let is_narrow = size - ac[1] <= (LONGEST as i32 - 8) * PIXEL;
    if let Some(color) = lit_color::common(colors) {
        let levels = each!(|channel| Gradient::constant(scaled(color.levels()[channel], channel)));
        if is_narrow {
            // SAFETY: the runs' pixels are borrowed.
            unsafe { fill_runs(fragments.runs(), &Gradient::constant(packed_at(&levels, 0, 0))) }
        } else {
            fill_wide(&levels, fragments);
        }
    } else if !lit_color::is_linear(triangle, colors) {
        fragments.for_each(|_, pixels| arch::fill_pixels(pixels, 0xffff));
        modulate(triangle, is_grey, fragments);
    } else if triangle.is_within(PACKED_STEPS) {
        // As `scaled`, to the nearest level, less the half that `solve_colors` adds.
        let colors = each!(|corner| {
            let (outer, green) = (colors[corner].0 & 0xff_00ff, colors[corner].0 & 0xff00);
            colors[corner].0
                - ((outer * 7 + 0x80_0080) >> 8 & 0xff_00ff)
                - ((green * 3 + 0x8000) >> 8 & 0xff00)
        });
        let mut color = arch::solve_colors(&triangle.solver, &colors);
        color.origin = color.origin.wrapping_sub(const { pack_color([4, 4, 2]) });
        // SAFETY: the runs' pixels are borrowed.
        unsafe { fill_runs(fragments.runs(), &color) }
    } else {
        let levels = |channel| each!(|corner| scaled(colors[corner].levels()[channel], channel));
        let levels = &each!(|channel| triangle.solve(&levels(channel)));
        if is_narrow {
            fill_narrow(levels, middle[0], fragments)
        } else {
            fill_wide(levels, fragments)
        }
    }
}

/// A level as 8.16, with white brought down to the start of RGB565's last step: 248 or 252.
#[inline(always)]
fn scaled(level: i32, channel: usize) -> i32 {
    level * if channel == 1 { (252 << 16) / 255 + 1 } else { (248 << 16) / 255 + 1 }
}

/// Takes a packed gradient afresh for each strip of rows of a face that is at most 24 pixels wide.
#[inline(never)]
fn fill_narrow(levels: &[Gradient; 3], x: i32, fragments: &mut Fragments) {
    let [dx, dy] = [packed_step(each!(|i| levels[i].dx)), packed_step(each!(|i| levels[i].dy))];
    let mut rest = fragments.runs();
    while let [first, ..] = rest {
        let top = first.y & -STRIP;
        let is_last = rest.last().is_some_and(|run| run.y < top + STRIP);
        let count =
            if is_last { rest.len() } else { rest.partition_point(|run| run.y < top + STRIP) };
        let (strip, y) = (rest.split_off(..count).unwrap_or_default(), top + STRIP / 2);
        // SAFETY: the runs' pixels are borrowed.
        unsafe { fill_runs(strip, &Gradient::through(packed_at(levels, x, y), [x, y], dx, dy)) }
    }
}

#[inline(never)]
fn fill_wide(levels: &[Gradient; 3], fragments: &mut Fragments) {
    let step = packed_step(each!(|i| levels[i].dx));
    for &(mut run) in fragments.runs() {
        while let length @ 1.. = run.length.min(LONGEST) {
            let middle @ [x, y] = [run.x + length as i32 / 2, run.y];
            let color = &Gradient::through(packed_at(levels, x, y), middle, step, 0);
            // SAFETY: it is part of a run, whose pixels are borrowed.
            unsafe { fill_runs(&[Run { length, ..run }], color) };
            run.skip(length);
        }
    }
}

/// # Safety
/// The runs' pixels must be writable.
#[inline(always)]
unsafe fn fill_runs(runs: &[Run], color: &Gradient) {
    // SAFETY: as the caller promises.
    unsafe { arch::dither_runs(runs, color, &PACKED_THRESHOLDS) }
}

#[inline(never)]
fn packed_at(levels: &[Gradient; 3], x: i32, y: i32) -> i32 {
    pack_color(each!(|i| levels[i].at(x, y) >> (16 - PACKED_FRACTION_BITS[i])))
}
