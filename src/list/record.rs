//! Structures that are stored in a render list as plain words.

/// Plain words.
///
/// # Safety
/// The type must be `repr(C)`, aligned to at most a word, and made of integers that fill whole
/// words with no padding.
pub unsafe trait Record: Copy {
    const WORDS: usize = size_of::<Self>() / 4;
}

// SAFETY: it is a word.
unsafe impl Record for u32 {}
// SAFETY: it is `repr(C)` and holds two words.
unsafe impl Record for super::Vertex {}

/// The words that `records` are made of.
#[inline(always)]
pub fn as_words<R: Record>(records: &[R]) -> &[u32] {
    const { assert!(align_of::<R>() == 4) };
    // SAFETY: records are whole, initialised words.
    unsafe { core::slice::from_raw_parts(records.as_ptr().cast(), records.len() * R::WORDS) }
}

/// Takes a record off the front of `words`.
#[inline(always)]
pub fn take<'w, R: Record>(words: &mut &'w [u32]) -> Option<&'w R> {
    take_many(words, 1)?.first()
}

/// Takes `count` records off the front of `words`.
#[inline(always)]
pub fn take_many<'w, R: Record>(words: &mut &'w [u32], count: usize) -> Option<&'w [R]> {
    let taken = words.split_off(..count.checked_mul(R::WORDS)?)?;
    // SAFETY: there are words enough, and any words make a valid record.
    Some(unsafe { core::slice::from_raw_parts(taken.as_ptr().cast(), count) })
}
