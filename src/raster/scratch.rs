//! Room to shade fragments away from the canvas.

use core::mem::MaybeUninit;
use core::slice;

use super::Fragments;
use crate::arch::{self, MAX_RUNS, Run};

/// The usual capacity of a [`Scratch`].
const CHUNK_PIXELS: usize = 256;

/// A layer of pixels beside those of a [chunk](Fragments::in_chunks), with its runs end to end.
#[repr(align(4))]
pub struct Scratch<const PIXELS: usize = CHUNK_PIXELS>([u16; PIXELS]);

impl<const PIXELS: usize> Scratch<PIXELS> {
    /// Sets one up in `room`, which spares copying it.
    #[inline(always)]
    pub fn new(room: &mut MaybeUninit<Self>) -> &mut Self {
        // SAFETY: it is aligned, and whole words.
        unsafe {
            arch::initialize(room.as_mut_ptr().cast(), PIXELS / 2);
            room.assume_init_mut()
        }
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        PIXELS
    }

    /// Has `shade` set the layer's pixels for `chunk`, and returns them: as many as the chunk has.
    #[inline(never)]
    pub fn shade(
        &mut self,
        chunk: &mut Fragments,
        shade: &mut dyn FnMut(&mut Fragments),
    ) -> Option<&mut [u16]> {
        let (mut room, first) = ([MaybeUninit::<Run>::uninit(); MAX_RUNS], self.0.as_mut_ptr());
        let (room, mut pixels) = (room.get_mut(..chunk.runs().len())?, first);
        let mut next = room.as_mut_ptr().cast::<Run>();
        for &Run { x, length, y, .. } in chunk.runs() {
            // SAFETY: there is room for each.
            unsafe { next.write(Run { x, length, pixels, y }) };
            (next, pixels) = (next.wrapping_add(1), pixels.wrapping_add(length));
        }
        let used = Some((pixels.addr() - first.addr()) / 2).filter(|&used| used <= PIXELS)?;
        // SAFETY: each has been written, with pixels of its own in the layer.
        shade(&mut unsafe {
            Fragments::new(slice::from_raw_parts(room.as_ptr().cast(), room.len()))
        });
        self.0.get_mut(..used)
    }
}
