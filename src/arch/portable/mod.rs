//! The leaves in Rust, with the structures that they work on.

mod bilinear;
mod crossings;
mod edge;
mod fetch;
mod linear_test;
mod packed;
mod perspective;
mod project;
mod rays;
mod runs;
mod scan;
mod set_up;

use core::mem::MaybeUninit;

pub use self::{
    bilinear::*, crossings::*, edge::*, fetch::*, linear_test::*, packed::*, perspective::*,
    project::*, rays::*, runs::*, scan::*, set_up::*,
};

/// Sets `count` words to `value`.
///
/// # Safety
/// They must be writable.
#[inline(always)]
pub unsafe fn fill_words(words: *mut i32, count: usize, value: i32) {
    // SAFETY: as the caller promises.
    unsafe { fill_rows(words, [count, 1], 0, value) }
}

/// Sets `count` words in each of one or more `rows`, which start `stride` words apart.
///
/// # Safety
/// They must be writable, and with several rows `count` must be from one to `stride`.
#[inline(never)]
pub unsafe fn fill_rows(mut first: *mut i32, [count, rows]: [usize; 2], stride: usize, value: i32) {
    let value = MaybeUninit::new(value);
    // Spelt out, since a build for size unrolls nothing.
    let fill = |[a, b, c, d, e, f, g, h]: &mut [MaybeUninit<i32>; 8]| {
        (*a, *b, *c, *d, *e, *f, *g, *h) = (value, value, value, value, value, value, value, value);
    };
    for _ in 0..rows {
        // SAFETY: as the caller promises.
        let (eights, rest) =
            unsafe { core::slice::from_raw_parts_mut(first.cast(), count) }.as_chunks_mut();
        let (blocks, eights) = eights.as_chunks_mut();
        for [a, b, c, d] in blocks {
            fill(a);
            fill(b);
            fill(c);
            fill(d);
        }
        eights.iter_mut().for_each(fill);
        rest.fill(value);
        first = first.wrapping_add(stride);
    }
}

/// Gives `count` words some value.
///
/// # Safety
/// They must be writable.
#[inline(always)]
pub unsafe fn initialize(words: *mut i32, count: usize) {
    // SAFETY: as the caller promises.
    unsafe { fill_words(words, count, 0) }
}
