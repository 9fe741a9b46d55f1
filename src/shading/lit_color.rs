//! The colour of a face that was lit before its pixels, from its [inset](Color::inset) corners.

use crate::arch::{self, PACKED_FRACTION_BITS, Run, pack_color};
use crate::list::{Color, Face, bounds};
use crate::math::{Gradient, each};
use crate::raster::{Fragments, Triangle};

/// The most steps that a packed colour may take from where it is exact: blue is then at most three
/// and a half levels out, which its inset allows.
pub const PACKED_STEPS: i32 = 28;

/// Whether colours can go straight across the face with no clamp. Leaving out perspective errs by
/// at most `contrast * |Δ(1/w)| / (4 min(1/w))` levels, which must be under four, unless that is
/// a shift of a fraction of a pixel.
#[inline(always)]
pub fn is_linear_inline(triangle: &Triangle) -> bool {
    !triangle.is_sliver() && (triangle.is_nearly_affine() || has_little_contrast(&triangle.face))
}

#[inline(never)]
pub fn is_linear(triangle: &Triangle) -> bool {
    is_linear_inline(triangle)
}

#[inline(never)]
fn has_little_contrast(face: &Face) -> bool {
    let ((least, most), colors) = (bounds(face.depths()), face.colors());
    let [red, green, blue] = each!(|channel| {
        let (least, most) = bounds(each!(|corner| colors[corner].levels()[channel]));
        most - least
    });
    let contrast = red.max(green).max(blue);
    ((most - least) >> 8) * contrast <= least >> 4 || !face.format.in_perspective()
}

/// One channel at each corner, as 8.16 levels.
#[inline(always)]
pub fn channel(colors: &[Color; 3], channel: usize) -> [i32; 3] {
    each!(|corner| (colors[corner].0 >> (16 - 8 * channel) & 255) as i32 * 0x1_0000 + 0x8000)
}

/// The colour of all three corners, if they have the same.
#[inline(always)]
pub fn common([a, b, c]: &[Color; 3]) -> Option<Color> {
    (((a.0 ^ b.0) | (a.0 ^ c.0)) << 8 == 0).then_some(*a)
}

/// Sets the fragments to the colour.
#[inline(never)]
pub fn fill(triangle: &Triangle, fragments: &mut Fragments) {
    let colors = &triangle.face.colors();
    if let Some(color) = common(colors) {
        return fragments.for_each(|_, pixels| arch::fill_pixels(pixels, color.to_rgb565()));
    }
    shade(triangle, colors, fragments, &const { Loops::new::<false>() });
}

/// Multiplies the fragments by the colour. If the light `is_grey`, so is every corner.
#[inline(never)]
pub fn modulate(triangle: &Triangle, is_grey: bool, fragments: &mut Fragments) {
    let colors = &triangle.face.colors();
    if is_grey {
        let levels @ &[a, b, c] = &each!(|corner| grey_level(colors[corner]));
        if ((a ^ b) | (a ^ c)) >> 24 == 0 {
            return fade(a, fragments);
        } else if is_linear(triangle) {
            // SAFETY: the runs' pixels are borrowed.
            return unsafe { arch::darken(fragments.runs(), &triangle.solve(levels)) };
        }
    } else if let Some(color) = common(colors) {
        return tint(color, fragments);
    }
    shade(triangle, colors, fragments, &const { Loops::new::<true>() });
}

/// What sets pixels to a [packed](pack_color) colour, or multiplies them by it.
struct Loops {
    runs: unsafe fn(&[Run], &[Gradient; 3], i32),
    chord: fn(&mut [u16], i32, i32),
}

impl Loops {
    const fn new<const MODULATE: bool>() -> Self {
        let chord = |pixels: &mut [u16], mut color: i32, step| {
            for pixel in pixels {
                (*pixel, color) =
                    (arch::shaded::<MODULATE>(*pixel, color), color.wrapping_add(step));
            }
        };
        Self { runs: arch::shade_runs::<MODULATE>, chord }
    }
}

#[inline(never)]
fn shade(triangle: &Triangle, colors: &[Color; 3], fragments: &mut Fragments, loops: &Loops) {
    if !is_linear(triangle) {
        return for_each_chord(triangle, colors, fragments, loops.chord);
    }
    let levels = &each!(|index| triangle.solve(&channel(colors, index)));
    let step = pack_color(each!(|i| to_packed(levels[i].dx, PACKED_FRACTION_BITS[i])));
    // SAFETY: the runs' pixels are borrowed.
    unsafe { (loops.runs)(fragments.runs(), levels, step) }
}

/// A grey in 32nds, as 8.24. It is a 64th brighter and rounded, which offsets the rounding down of
/// texel and product.
#[inline(always)]
fn grey_level(grey: Color) -> i32 {
    (grey.levels()[1] * 65 + 256) << 15
}

/// Multiplies the fragments by one colour.
#[inline(never)]
pub fn tint(color: Color, fragments: &mut Fragments) {
    let [red, green, blue] = color.levels();
    if red != blue || red.abs_diff(green) > 1 {
        let levels = &each!(|i| ([red, green, blue][i] as u32 * 65 + 64) >> 6);
        // SAFETY: the runs' pixels are borrowed.
        unsafe { arch::tint(fragments.runs(), levels) }
    } else {
        fade(grey_level(color), fragments);
    }
}

/// Multiplies the fragments by the whole 32nds of a [grey](grey_level).
#[inline(always)]
fn fade(grey: i32, fragments: &mut Fragments) {
    if let weight @ ..32 = grey as u32 >> 24 {
        // SAFETY: the runs' pixels are borrowed.
        unsafe { arch::fade(fragments.runs(), weight, 0) }
    }
}

/// From 8.16 to the nearest with so many fraction bits.
#[inline(always)]
pub fn to_packed(level: i32, bits: u32) -> i32 {
    ((level >> (15 - bits)) + 1) >> 1
}

/// Calls `shade` with chords of the colours' curves in perspective: each one's pixels, its first
/// [packed](pack_color) colour, and the step of that.
#[inline(never)]
fn for_each_chord(
    triangle: &Triangle,
    colors: &[Color; 3],
    fragments: &mut Fragments,
    shade: fn(&mut [u16], i32, i32),
) {
    let levels = triangle.interpolate::<3>(triangle.is_affine(0), |index| channel(colors, index));
    levels.for_each_chord(fragments, PACKED_STEPS as usize, |ends, pixels| {
        let [color, step] = packed_chord(ends, pixels.len());
        shade(pixels, color, step);
    });
}

/// The first [packed](pack_color) colour and the step between 8.16 levels at the `ends` of so many
/// pixels. They are [inset](Color::inset) again, since a pixel may lie just outside its face.
#[inline(never)]
fn packed_chord(ends: &[[i32; 3]; 2], length: usize) -> [i32; 2] {
    // `2^14 / (length - 1)`; with one pixel the step is not used.
    let fraction = match arch::INVERSE_HEIGHTS.get(length.wrapping_sub(1)) {
        Some(&inverse) if length > 2 => (inverse >> 18) + 1,
        _ => 1 << 14,
    };
    let inset = |end: usize, i: usize| ends[end][i].clamp(7 << 15, 505 << 15);
    let first = each!(|i| inset(0, i));
    let step = each!(|i| ((inset(1, i) - first[i]) >> 8).wrapping_mul(fraction) >> 6);
    let pack =
        |levels: [i32; 3]| pack_color(each!(|i| to_packed(levels[i], PACKED_FRACTION_BITS[i])));
    [pack(first), pack(step)]
}
