//! Sharing out a figure's words among arrays of several types.

use core::slice;

use super::data::Affine;
use crate::{Cluster, Direction};

/// A type that may lie in `i32`s.
///
/// # Safety
///
/// It consists of integers of at most 32 bits, with no padding.
pub unsafe trait Plain {}

// SAFETY: an integer.
unsafe impl Plain for i32 {}
// SAFETY: an array of integers.
unsafe impl Plain for [i16; 3] {}
// SAFETY: an array of arrays of integers.
unsafe impl Plain for Affine {}
// SAFETY: it wraps `[i16; 3]`, and is no larger.
unsafe impl Plain for Direction {}
// SAFETY: ten 16-bit integers, and no larger.
unsafe impl Plain for Cluster {}
const _: () = assert!(size_of::<Direction>() == 6 && size_of::<Cluster>() == 20);

/// How many words `count` values take.
pub const fn words<T: Plain>(count: usize) -> usize {
    words_of(count, size_of::<T>())
}

#[inline(never)]
const fn words_of(count: usize, bytes_each: usize) -> usize {
    count.saturating_mul(bytes_each).div_ceil(4)
}

/// Takes `count` values off the front of `memory`, or none if it is too short.
pub fn take<'m, T: Plain>(memory: &mut &'m [i32], count: usize) -> &'m [T] {
    let Some(front) = memory.split_off(..words::<T>(count)) else { return &[] };
    // SAFETY: `front` is long enough and aligned, and any bits make a `Plain` value.
    unsafe { slice::from_raw_parts(front.as_ptr().cast(), count) }
}

/// As [`take`], for writing.
pub fn take_mut<'m, T: Plain>(memory: &mut &'m mut [i32], count: usize) -> &'m mut [T] {
    let Some(front) = memory.split_off_mut(..words::<T>(count)) else { return &mut [] };
    // SAFETY: as in `take`, and writing a `Plain` value leaves every byte initialised.
    unsafe { slice::from_raw_parts_mut(front.as_mut_ptr().cast(), count) }
}
