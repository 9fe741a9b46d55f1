//! The leaves in Rust, with the structures that they work on.

mod bilinear;
mod crossings;
mod edge;
mod fetch;
mod packed;
mod perspective;
mod project;
mod rays;
mod runs;
mod scan;
mod set_up;

use core::mem::MaybeUninit;

pub use self::{
    bilinear::*, crossings::*, edge::*, fetch::*, packed::*, perspective::*, project::*, rays::*,
    runs::*, scan::*, set_up::*,
};

/// Sets `count` words to `value`.
///
/// # Safety
/// They must be writable.
#[inline(never)]
pub unsafe fn fill_words(words: *mut i32, count: usize, value: i32) {
    // SAFETY: as the caller promises.
    let words = unsafe { core::slice::from_raw_parts_mut(words.cast::<MaybeUninit<i32>>(), count) };
    let ((blocks, rest), value) = (words.as_chunks_mut::<16>(), MaybeUninit::new(value));
    // Spelt out, since a build for size unrolls nothing.
    for [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] in blocks {
        (*a, *b, *c, *d, *e, *f, *g, *h) = (value, value, value, value, value, value, value, value);
        (*i, *j, *k, *l, *m, *n, *o, *p) = (value, value, value, value, value, value, value, value);
    }
    let (fours, rest) = rest.as_chunks_mut::<4>();
    for [a, b, c, d] in fours {
        (*a, *b, *c, *d) = (value, value, value, value);
    }
    rest.fill(value);
}

/// Sets `count` words in each of one or more `rows`, which start `stride` words apart.
///
/// # Safety
/// They must be writable, and `count` from one to `stride`.
#[inline(always)]
pub unsafe fn fill_rows(first: *mut i32, [count, rows]: [usize; 2], stride: usize, value: i32) {
    // SAFETY: as the caller promises.
    (0..rows).for_each(|row| unsafe { fill_words(first.add(row * stride), count, value) });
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
