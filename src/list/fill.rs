//! Filling memory, which a frame does for every pixel twice.

use core::ops::Range;

/// As `fill`, two pixels at a time.
#[inline(never)]
pub fn fill_pixels(pixels: &mut [u16], color: u16) {
    // SAFETY: any two pixels make a valid word, and the reverse.
    let (before, pairs, after) = unsafe { pixels.align_to_mut::<i32>() };
    before.fill(color);
    after.fill(color);
    fill_words(pairs, i32::from(color) << 16 | i32::from(color));
}

/// As `fill`.
#[cfg(not(thumb))]
fn fill_words(words: &mut [i32], value: i32) {
    let (blocks, rest) = words.as_chunks_mut();
    blocks.fill([value; 16]);
    rest.fill(value);
}

/// As `fill`. The compiler stores a word in two cycles, and this stores four in five.
#[cfg(thumb)]
#[inline(always)]
fn fill_words(words: &mut [i32], value: i32) {
    #[unsafe(naked)]
    unsafe extern "C" fn fill(first: *mut i32, count: usize, value: i32) {
        core::arch::naked_asm!(".set ROWS, 0", include_str!("fill.s"))
    }
    // SAFETY: it writes so many words from the first.
    unsafe { fill(words.as_mut_ptr(), words.len(), value) }
}

/// Fills `columns` in each row of `width` words.
///
/// # Safety
/// The words must be one or more whole rows, and the columns one or more of theirs.
#[cfg(not(thumb))]
pub unsafe fn fill_columns(words: &mut [i32], width: usize, columns: Range<usize>, value: i32) {
    for row in words.chunks_mut(width.max(1)) {
        fill_words(row.get_mut(columns.clone()).unwrap_or_default(), value);
    }
}

/// The portable `fill_columns`, without a call for each row.
#[cfg(thumb)]
#[inline(always)]
pub unsafe fn fill_columns(words: &mut [i32], width: usize, columns: Range<usize>, value: i32) {
    #[unsafe(naked)]
    unsafe extern "C" fn fill(
        first: *mut i32,
        count: usize,
        value: i32,
        gap: usize,
        end: *mut i32,
    ) {
        core::arch::naked_asm!(".set ROWS, 1", include_str!("fill.s"))
    }
    let (Range { start, end }, count) = (words.as_mut_ptr_range(), columns.end - columns.start);
    // SAFETY: it writes those columns of each row that starts before the end.
    unsafe { fill(start.add(columns.start), count, value, 4 * (width - count), end) }
}
