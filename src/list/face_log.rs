//! Remembering which faces a band has drawn, so that anti-aliasing need not find them again.

use core::cell::Cell;
use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use super::Face;

/// The places of faces in a list, as many as fit.
pub struct FaceLog<'m> {
    next: Cell<*mut u32>,
    room: Range<*mut u32>,
    memory: PhantomData<&'m mut [i32]>,
}

impl<'m> FaceLog<'m> {
    #[inline(always)]
    pub fn new(memory: &'m mut [i32]) -> Self {
        let Range { start, end } = memory.as_mut_ptr_range();
        Self { next: Cell::new(start.cast()), room: start.cast()..end.cast(), memory: PhantomData }
    }

    /// If so, faces may have been left out.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.next.get() == self.room.end
    }

    /// Keeps the low 32 bits of a face's address.
    #[inline(always)]
    pub fn push(&self, face: &Face) {
        if !self.is_full() {
            let place = self.next.replace(self.next.get().wrapping_add(1));
            // SAFETY: it is in the memory.
            unsafe { place.write(face.record.addr() as u32) };
        }
    }

    /// Empties it, and returns what it held.
    ///
    /// # Safety
    /// Nothing may be pushed while that is in use.
    #[inline(always)]
    pub unsafe fn take(&self) -> &[u32] {
        let (start, end) = (self.room.start, self.next.replace(self.room.start));
        // SAFETY: those have been set.
        unsafe { slice::from_raw_parts(start, end.offset_from_unsigned(start)) }
    }
}
