//! What draws a batch: a function, and the shader or texture that it borrows.

use core::marker::PhantomData;

use super::{Canvas, Record};

/// A painter of any kind of record, in two words.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Painter<'a> {
    /// Safe to call only with `data`.
    function: unsafe fn(*const (), &[u32], &mut Canvas),
    data: *const (),
    borrow: PhantomData<&'a ()>,
}

// SAFETY: `data` is a shared reference to something `Sync`.
unsafe impl Sync for Painter<'_> {}
// SAFETY: as above.
unsafe impl Send for Painter<'_> {}

impl<'a> Painter<'a> {
    /// Draws nothing.
    pub const NONE: Self =
        Self { function: |_, _, _| {}, data: core::ptr::null(), borrow: PhantomData };

    /// A painter that calls `paint` with `data` and a whole batch. `paint` must capture nothing.
    #[inline(always)]
    pub fn of_words<T: Sync, F: Fn(&T, &[u32], &mut Canvas) + Copy>(
        data: &'a T,
        _paint: F,
    ) -> Self {
        const { assert!(size_of::<F>() == 0) };

        unsafe fn all<T, F: Fn(&T, &[u32], &mut Canvas)>(
            data: *const (),
            words: &[u32],
            canvas: &mut Canvas,
        ) {
            // SAFETY: `data` came from a `&T`, and `F` is `Copy`, has no bytes and had a value.
            unsafe { core::mem::zeroed::<F>()(&*data.cast::<T>(), words, canvas) }
        }

        Self { function: all::<T, F>, data: core::ptr::from_ref(data).cast(), borrow: PhantomData }
    }

    #[inline(always)]
    pub(super) fn paint(&self, words: &[u32], canvas: &mut Canvas) {
        // SAFETY: its constructor paired the function with its data, which is still borrowed.
        unsafe { (self.function)(self.data, words, canvas) }
    }

    /// Whether the two are known to paint alike. A wrong "no" only costs a table entry.
    #[inline(always)]
    pub(super) fn same_as(&self, other: &Self) -> bool {
        core::ptr::fn_addr_eq(self.function, other.function) && self.data == other.data
    }
}

/// A painter of `R` records.
pub struct PainterOf<'a, R>(pub(super) Painter<'a>, PhantomData<R>);

impl<'a, R: Record> PainterOf<'a, R> {
    /// The painter, for records that assembly writes.
    #[inline(always)]
    pub fn of_any(self) -> Painter<'a> {
        self.0
    }

    /// A painter that takes a batch of `R` records at once.
    pub fn of_batch(painter: Painter<'a>) -> Self {
        Self(painter, PhantomData)
    }

    /// A painter that calls `paint` with `data` for each record. `paint` must capture nothing.
    #[inline(always)]
    pub fn new<T: Sync, F: Fn(&T, &R, &mut Canvas) + Copy>(data: &'a T, _paint: F) -> Self {
        const { assert!(size_of::<F>() == 0) };

        unsafe fn each<T, R: Record, F: Fn(&T, &R, &mut Canvas) + Copy>(
            data: *const (),
            words: &[u32],
            canvas: &mut Canvas,
        ) {
            // SAFETY: `data` came from a `&T`, and `F` is `Copy`, has no bytes and had a value.
            let (data, paint) = unsafe { (&*data.cast::<T>(), core::mem::zeroed::<F>()) };
            let records = words.as_ptr_range();
            let mut record = records.start;
            while record.wrapping_add(R::WORDS) <= records.end {
                // SAFETY: the record lies within `words`, and any words make a valid one.
                paint(data, unsafe { &*record.cast::<R>() }, canvas);
                record = record.wrapping_add(R::WORDS);
            }
        }

        let data = core::ptr::from_ref(data).cast();
        Self(Painter { function: each::<T, R, F>, data, borrow: PhantomData }, PhantomData)
    }
}
