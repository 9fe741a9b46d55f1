//! The colour of a face that was lit before its pixels, from its [inset](Color::inset) corners.

use core::mem::MaybeUninit;
use core::slice;

use super::rgb565;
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
pub fn is_linear_inline(triangle: &Triangle, colors: &[Color; 3]) -> bool {
    !triangle.is_sliver()
        && (triangle.is_nearly_affine() || has_little_contrast(&triangle.face, colors))
}

#[inline(never)]
pub fn is_linear(triangle: &Triangle, colors: &[Color; 3]) -> bool {
    is_linear_inline(triangle, colors)
}

#[inline(never)]
fn has_little_contrast(face: &Face, colors: &[Color; 3]) -> bool {
    let (least, most) = bounds(face.depths());
    ((most - least) >> 8) * contrast(colors) <= least >> 4 || !face.format.in_perspective()
}

/// The most by which a channel differs between corners.
#[inline(never)]
fn contrast(colors: &[Color; 3]) -> i32 {
    let mut contrast = 0;
    each!(|channel| {
        let (least, most) = bounds(each!(|corner| colors[corner].level(channel)));
        contrast = contrast.max(most - least);
    });
    contrast
}

/// One channel at each corner, as 8.16 levels.
#[inline(always)]
pub fn channel(colors: &[Color; 3], channel: usize) -> [i32; 3] {
    each!(|corner| colors[corner].level(channel) * 0x1_0000 + 0x8000)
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
    shade(triangle, colors, fragments, arch::shade_runs::<false>);
}

/// Multiplies the fragments by the colour. If the light `is_grey`, so is every corner.
#[inline(never)]
pub fn modulate(triangle: &Triangle, is_grey: bool, fragments: &mut Fragments) {
    let colors = &triangle.face.colors();
    if is_grey {
        let levels @ &[a, b, c] = &each!(|corner| grey_level(colors[corner]));
        if ((a ^ b) | (a ^ c)) >> 24 == 0 {
            return fade(a, fragments);
        } else if is_linear(triangle, colors) {
            // SAFETY: the runs' pixels are borrowed.
            return unsafe { arch::darken(fragments.runs(), &triangle.solve(levels)) };
        }
    } else if let Some(color) = common(colors) {
        return tint(color, fragments);
    }
    shade(triangle, colors, fragments, arch::shade_runs::<true>);
}

/// Moves the fragments a `weight` of the way to the colour, unless that is not linear.
#[inline(never)]
pub fn blend(triangle: &Triangle, weight: u32, fragments: &mut Fragments) -> bool {
    /// From the start of an RGB565 step to its middle, in 8.16 levels.
    const HALF_STEPS: [i32; 3] = [4 << 16, 2 << 16, 4 << 16];
    let (colors, kept) = (&triangle.face.colors(), rgb565::WHOLE - weight);
    if let Some(color) = common(colors) {
        rgb565::fade(fragments, color.to_rgb565(), weight);
    } else if is_linear(triangle, colors) {
        let room = &mut MaybeUninit::uninit();
        let levels = solve_channels(triangle, room, |i| {
            let premultiplied = |level| (level * weight as i32 + HALF_STEPS[i] * kept as i32) >> 5;
            each!(|corner| premultiplied(channel(colors, i)[corner]))
        });
        let step = packed_step(each!(|i| levels[i].dx));
        // SAFETY: the runs' pixels are borrowed.
        unsafe { arch::blend_runs(fragments.runs(), levels, step, kept) }
    } else {
        return false;
    }
    true
}

/// Sets runs to a colour, or multiplies them by it, as [`arch::shade_runs`] does.
type ShadeRuns = unsafe fn(&[Run], &[Gradient; 3], i32);

#[inline(never)]
fn shade(triangle: &Triangle, colors: &[Color; 3], fragments: &mut Fragments, shade: ShadeRuns) {
    if !is_linear(triangle, colors) {
        return shade_chords(triangle, colors, fragments, shade);
    }
    let room = &mut MaybeUninit::uninit();
    let levels = solve_channels(triangle, room, |index| channel(colors, index));
    // SAFETY: the runs' pixels are borrowed.
    unsafe { shade_by(shade, fragments.runs(), levels) }
}

/// The gradient through each channel's `levels`, in `room`, which spares copying them.
#[inline(always)]
fn solve_channels<'r>(
    triangle: &Triangle,
    room: &'r mut MaybeUninit<[Gradient; 3]>,
    levels: impl Fn(usize) -> [i32; 3],
) -> &'r [Gradient; 3] {
    let first = room.as_mut_ptr().cast::<MaybeUninit<Gradient>>();
    // SAFETY: each is in the room, and is set.
    unsafe {
        each!(|index| _ = triangle.solve_in(&mut *first.add(index), &levels(index)));
        room.assume_init_ref()
    }
}

#[inline(never)]
fn shade_chords(
    triangle: &Triangle,
    colors: &[Color; 3],
    fragments: &mut Fragments,
    shade: ShadeRuns,
) {
    let levels = triangle.interpolate::<3>(triangle.is_affine(0), |index| channel(colors, index));
    levels.for_each_chord(fragments, contrast(colors), |piece, levels| {
        // SAFETY: a piece is part of a run, whose pixels are borrowed.
        unsafe { shade_by(shade, slice::from_ref(piece), levels) }
    });
}

/// # Safety
/// The runs' pixels must be readable and writable.
#[cfg_attr(target_arch = "riscv32", inline(never))]
#[cfg_attr(not(target_arch = "riscv32"), inline(always))]
unsafe fn shade_by(shade: ShadeRuns, runs: &[Run], levels: &[Gradient; 3]) {
    // SAFETY: as the caller promises.
    unsafe { shade(runs, levels, packed_step(each!(|i| levels[i].dx))) }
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

/// From 8.16 levels to the nearest [packed](pack_color) ones.
#[inline(always)]
pub fn packed_step(changes: [i32; 3]) -> i32 {
    pack_color(each!(|i| ((changes[i] >> (15 - PACKED_FRACTION_BITS[i])) + 1) >> 1))
}
