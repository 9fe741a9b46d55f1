//! Leaves of arithmetic on plain arrays and structures, some of which Cortex-M has in assembly.
//!
//! [`portable`] says what each does. Cortex-M runs the twins in `thumb`, unless the `portable`
//! feature is on. `cargo xtask prove bits` holds them to the same bits.

#[cfg_attr(assembly, allow(dead_code, reason = "assembly stands in for some"))]
mod portable;
#[cfg(assembly)]
mod thumb;

use core::ops::Range;

pub use portable::*;
#[cfg(all(assembly, thumb1))]
pub use thumb::{
    blend_crossings, blend_runs, count_between, darken, darken_dithered, dither_runs, fade,
    fetch_rays, multiply, next_front, note_crossings, passing, shade_runs, tint,
};
#[cfg(assembly)]
pub use thumb::{
    fetch_affine, fetch_patch, fetch_paths, fill_rows, fill_words, initialize, read_runs,
    scan_flat, scan_gouraud, scan_runs, set_up, solve, trace,
};

/// As `fill`, two pixels at a time.
#[inline(never)]
pub fn fill_pixels(pixels: &mut [u16], color: u16) {
    // SAFETY: any two pixels make a valid word, and the reverse.
    let (before, pairs, after) = unsafe { pixels.align_to_mut::<i32>() };
    before.fill(color);
    after.fill(color);
    // SAFETY: it writes the slice alone.
    unsafe {
        fill_words(pairs.as_mut_ptr(), pairs.len(), i32::from(color) << 16 | i32::from(color))
    };
}

/// Applies `change`, which treats the halves of a word alike, to two pixels at a time.
#[inline(always)]
pub fn for_each_pair(pixels: &mut [u16], change: impl Fn(u32) -> u32) {
    let Range { mut start, mut end } = pixels.as_mut_ptr_range();
    // SAFETY: it keeps within the pixels, pairs are aligned, and any two pixels make a valid word.
    unsafe {
        if start.addr() & 2 != 0 && start != end {
            (*start, start) = (change((*start).into()) as u16, start.add(1));
        }
        if end.addr() & 2 != 0 && start != end {
            end = end.sub(1);
            *end = change((*end).into()) as u16;
        }
        while start != end {
            *start.cast() = change(*start.cast());
            start = start.add(2);
        }
    }
}
