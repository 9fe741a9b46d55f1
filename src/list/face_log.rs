//! Remembering which faces a band has drawn, so that anti-aliasing need not find them again.

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::slice;

use super::FaceRecord;

/// The most faces that it holds, which are moved to the stack at the end.
const CAPACITY: usize = 320;

/// Faces of a list, in memory that is wanted back before they are used.
#[repr(C)]
pub struct FaceLog<'m> {
    next: Cell<*mut FaceRecord>,
    end: *mut FaceRecord,
    start: *mut FaceRecord,
    memory: NonNull<[i32]>,
    borrow: PhantomData<&'m mut [i32]>,
}

/// Takes the memory back, with the faces unless some may have been left out.
type Finish<'f> = &'f mut dyn FnMut(&mut [i32], Option<&[FaceRecord]>);

impl<'m> FaceLog<'m> {
    #[inline(always)]
    pub fn new(memory: &'m mut [i32]) -> Self {
        let mut memory = NonNull::from(memory);
        // SAFETY: it is borrowed, and the records need not be initialised.
        let room = unsafe { memory.as_mut().align_to_mut::<MaybeUninit<FaceRecord>>().1 };
        let (start, count) = (room.as_mut_ptr().cast::<FaceRecord>(), room.len().min(CAPACITY));
        Self {
            next: Cell::new(start),
            end: start.wrapping_add(count),
            start,
            memory,
            borrow: PhantomData,
        }
    }

    /// Notes that faces are left out.
    #[inline(always)]
    pub fn give_up(&self) {
        self.next.set(self.end);
    }

    #[inline(always)]
    pub fn finish(mut self, work: Finish) {
        /// A call of its own, so that the stack holds no copy while anything is listed or drawn.
        #[inline(never)]
        fn with_copy(mut log: FaceLog, work: Finish) {
            let copy = &mut [MaybeUninit::<FaceRecord>::uninit(); CAPACITY];
            let (from, to) = (log.start, copy.as_mut_ptr().cast::<FaceRecord>());
            // SAFETY: those before `next` have been set, and the memory is borrowed.
            unsafe {
                let count = log.next.get().offset_from_unsigned(from);
                to.copy_from_nonoverlapping(from, count);
                work(log.memory.as_mut(), Some(slice::from_raw_parts(to, count)));
            }
        }
        if self.next.get() == self.end {
            // SAFETY: it is borrowed.
            work(unsafe { self.memory.as_mut() }, None);
        } else {
            with_copy(self, work);
        }
    }

    #[inline(always)]
    pub fn push(&self, face: FaceRecord) {
        let place = self.next.get();
        if place != self.end {
            self.next.set(place.wrapping_add(1));
            // SAFETY: it is in the memory, which is borrowed.
            unsafe { place.write(face) };
        }
    }
}
