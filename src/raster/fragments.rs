//! The visible pixels of a face, as runs.

use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::slice;

use crate::arch::{MAX_RUNS, Run};

/// Runs of pixels that a shader is to set: on the canvas, or in a [`Scratch`](super::Scratch).
pub struct Fragments<'f> {
    runs: &'f [Run],
    pixels: PhantomData<&'f mut [u16]>,
}

impl<'f> Fragments<'f> {
    /// # Safety
    /// The runs' pixels must be apart, initialised, and borrowed uniquely for `'f`.
    #[inline(always)]
    pub(super) unsafe fn new(runs: &'f [Run]) -> Self {
        Self { runs, pixels: PhantomData }
    }

    /// Calls `shade` with pixels that have no place in the picture.
    #[inline(always)]
    pub fn with_pixels(pixels: &mut [u16], shade: impl FnOnce(&mut Fragments)) {
        if let length @ 1.. = pixels.len() {
            shade(&mut Fragments {
                runs: &[Run { x: 0, length, pixels: pixels.as_mut_ptr(), y: 0 }],
                pixels: PhantomData,
            });
        }
    }

    /// How many pixels there are.
    #[inline(always)]
    pub fn count(&self) -> usize {
        self.runs.iter().fold(0, |sum, run| sum + run.length)
    }

    /// The runs, whose pixels may be read and written while this is borrowed.
    #[inline(always)]
    pub fn runs(&mut self) -> &[Run] {
        self.runs
    }

    #[inline(always)]
    pub fn for_each(&mut self, mut shade: impl FnMut(&Run, &mut [u16])) {
        for run in self.runs {
            // SAFETY: the run's pixels are borrowed.
            shade(run, unsafe { slice::from_raw_parts_mut(run.pixels, run.length) });
        }
    }

    /// Cuts the runs where `class` of a pixel changes, and calls `shade` with those of one class at
    /// a time, or `only` of one. Within `longest` pixels, two of a class must have no other class
    /// between them. A cut may be out by half of `slack` pixels, which is at least one.
    #[inline(never)]
    pub fn classify(
        &mut self,
        [longest, slack]: [usize; 2],
        only: Option<u32>,
        class: &dyn Fn(i32, i32) -> u32,
        shade: &mut dyn FnMut(u32, &mut Fragments),
    ) {
        let (mut group, mut current) = (heapless::Vec::<Run, { MAX_RUNS / 4 * 3 }>::new(), 0);
        for run in self.runs {
            let (at, last) = (|offset: usize| class(run.x + offset as i32, run.y), run.length - 1);
            // The piece from `start` is of the class `own`, at least up to `known`.
            let (mut start, mut known, mut own) = (0, 0, at(0));
            while start <= last {
                let (mut other, mut next) = (known, own);
                while next == own && other < last {
                    (known, other) = (other, last.min(other + longest));
                    next = at(other);
                }
                while next != own && other - known > slack {
                    let middle = (known + other) / 2;
                    match at(middle) {
                        found if found == own => known = middle,
                        found => (other, next) = (middle, found),
                    }
                }
                let end = if next == own { run.length } else { (known + other).div_ceil(2) };
                if only.is_none_or(|only| only == own) {
                    if group.is_full() || (own != current && !group.is_empty()) {
                        shade(current, &mut Fragments { runs: &group, pixels: PhantomData });
                        group.clear();
                    }
                    let _ = group.push(part_of(run, start, end - start));
                    current = own;
                }
                (start, known, own) = (end, other, next);
            }
        }
        if !group.is_empty() {
            shade(current, &mut Fragments { runs: &group, pixels: PhantomData });
        }
    }

    /// Calls `shade` with the pixels whose `values`, which are end to end, pass a test. With `COPY`
    /// they are first set to those values.
    #[inline(always)]
    pub fn retain<const COPY: bool>(
        &mut self,
        mut values: &[u16],
        passes: impl Fn(u16) -> bool,
        shade: &mut dyn FnMut(&mut Fragments),
    ) {
        let mut room = [MaybeUninit::<Run>::uninit(); MAX_RUNS / 4 * 3];
        let Range { start: first, end: full } = room.as_mut_ptr_range();
        // SAFETY: those before `free` have been set, to parts of the runs.
        let mut flush = |free: *mut MaybeUninit<Run>| unsafe {
            shade(&mut Fragments::new(slice::from_raw_parts(
                first.cast(),
                free.offset_from_unsigned(first),
            )))
        };
        let mut free = first;
        'runs: for run in self.runs {
            let Some(values) = values.split_off(..run.length) else { break };
            // In bytes from the run's end, so that one addition steps both and ends the loop.
            let mut at = -2 * run.length as isize;
            let (values, pixels) = (values.as_ptr_range().end, run.pixels.wrapping_add(run.length));
            // SAFETY: it is asked only of those in the run.
            let value = |at: isize| unsafe { *values.byte_offset(at) };
            while at != 0 {
                while !passes(value(at)) {
                    at += 2;
                    if at == 0 {
                        continue 'runs;
                    }
                }
                let start = at;
                loop {
                    if COPY {
                        // SAFETY: it is in the run, whose pixels are borrowed.
                        unsafe { *pixels.byte_offset(at) = value(at) };
                    }
                    at += 2;
                    if at == 0 || !passes(value(at)) {
                        break;
                    }
                }
                if free == full {
                    flush(mem::replace(&mut free, first));
                }
                let offset = run.length.wrapping_add_signed(start >> 1);
                // SAFETY: `free` is in the room.
                unsafe { (*free).write(part_of(run, offset, (at - start) as usize / 2)) };
                free = free.wrapping_add(1);
            }
        }
        if free != first {
            flush(free);
        }
    }

    /// Calls `shade` with the runs cut into pieces of at most `longest` pixels, which is not zero.
    #[inline(never)]
    pub fn in_pieces(&mut self, longest: usize, shade: impl Fn(&[Run])) {
        let mut room = [MaybeUninit::<Run>::uninit(); MAX_RUNS];
        let Range { start, end } = room.as_mut_ptr_range();
        // SAFETY: those before `next` have been set.
        let flush = |next: *mut MaybeUninit<Run>| unsafe {
            shade(slice::from_raw_parts(start.cast(), next.offset_from_unsigned(start)))
        };
        let mut next = start;
        for &(mut run) in self.runs {
            loop {
                if next == end {
                    flush(mem::replace(&mut next, start));
                }
                // SAFETY: `next` is in the room.
                let piece = unsafe { (*next).write(run) };
                next = next.wrapping_add(1);
                if run.length <= longest {
                    break;
                }
                piece.length = longest;
                run.skip(longest);
            }
        }
        flush(next);
    }

    /// Calls `shade` with a few runs at a time, which fit the `capacity` of a [`Scratch`](super::Scratch). Only a
    /// longer run is cut, at fixed distances from its start, so the cuts do not depend on the band.
    #[inline(never)]
    pub fn in_chunks(&mut self, capacity: usize, shade: &mut dyn FnMut(&mut Fragments)) {
        let mut rest = self.runs;
        while let [first, others @ ..] = rest {
            let (mut count, mut room) = (0, capacity);
            while let Some(left) = rest.get(count).and_then(|run| room.checked_sub(run.length)) {
                (count, room) = (count + 1, left);
            }
            if let Some(runs @ [_, ..]) = rest.split_off(..count) {
                shade(&mut Fragments { runs, pixels: PhantomData });
                continue;
            }
            let mut start = 0;
            while let length @ 1.. = capacity.min(first.length - start) {
                shade(&mut Fragments {
                    runs: &[part_of(first, start, length)],
                    pixels: PhantomData,
                });
                start += length;
            }
            rest = others;
        }
    }
}

#[inline(always)]
fn part_of(run: &Run, start: usize, length: usize) -> Run {
    Run { pixels: run.pixels.wrapping_add(start), length, x: run.x + start as i32, y: run.y }
}
