//! The visible pixels of a face, as runs.

use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::slice;

use super::Triangle;
use crate::arch::{self, Framebuffer, MAX_RUNS, Run, Skipped, Solver};
use crate::list::{Canvas, PIXEL};
use crate::math::Gradient;

/// The usual capacity of a [`Scratch`].
const CHUNK_PIXELS: usize = 256;

/// Runs of pixels that a shader is to set: on the canvas, or in a [`Scratch`].
pub struct Fragments<'f> {
    /// Their pixels are apart, initialised, and borrowed uniquely for `'f`.
    runs: &'f [Run],
    pixels: PhantomData<&'f mut [u16]>,
}

impl<'f> Fragments<'f> {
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

    /// Calls `shade` with the pixels whose `values`, which are end to end, pass a test.
    #[inline(never)]
    pub fn retain(
        &mut self,
        mut values: &[u16],
        test: Threshold,
        shade: &mut dyn FnMut(&mut Fragments),
    ) {
        let mut kept = heapless::Vec::<Run, { MAX_RUNS / 4 * 3 }>::new();
        for run in self.runs {
            let Range { start: first, end } =
                values.split_off(..run.length).unwrap_or_default().as_ptr_range();
            let mut next = first;
            while next != end {
                // SAFETY: all these are among the run's values.
                let (start, length) = unsafe {
                    let start;
                    (start, next) = test.next_span(next, end);
                    (start.offset_from_unsigned(first), next.offset_from_unsigned(start))
                };
                if length == 0 {
                    break;
                } else if kept.is_full() {
                    shade(&mut Fragments { runs: &kept, pixels: PhantomData });
                    kept.clear();
                }
                let _ = kept.push(part_of(run, start, length));
            }
        }
        if !kept.is_empty() {
            shade(&mut Fragments { runs: &kept, pixels: PhantomData });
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

    /// Calls `shade` with a few runs at a time, which fit the `capacity` of a [`Scratch`]. Only a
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

/// A value passes if, shifted left, it is at least so much.
#[derive(Clone, Copy)]
pub struct Threshold {
    pub shift: u32,
    pub least: u32,
}

impl Threshold {
    /// The start and end of the first values that pass, which are both `end` if none does.
    ///
    /// # Safety
    /// There must be one value or more from `next` to `end`.
    #[inline(never)]
    unsafe fn next_span(self, mut next: *const u16, end: *const u16) -> (*const u16, *const u16) {
        // SAFETY: it is asked only of those before the end.
        let passes = |at: *const u16| u32::from(unsafe { *at }) << (self.shift & 31) >= self.least;
        while !passes(next) {
            next = next.wrapping_add(1);
            if next == end {
                return (end, end);
            }
        }
        let start = next;
        loop {
            next = next.wrapping_add(1);
            if next == end || !passes(next) {
                return (start, next);
            }
        }
    }
}

#[inline(always)]
fn part_of(run: &Run, start: usize, length: usize) -> Run {
    Run { pixels: run.pixels.wrapping_add(start), length, x: run.x + start as i32, y: run.y }
}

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
        chunk: &Fragments,
        shade: &mut dyn FnMut(&mut Fragments),
    ) -> Option<&mut [u16]> {
        let (mut room, first) = ([MaybeUninit::<Run>::uninit(); MAX_RUNS], self.0.as_mut_ptr());
        let (room, mut pixels) = (room.get_mut(..chunk.runs.len())?, first);
        let mut next = room.as_mut_ptr().cast::<Run>();
        for &Run { x, length, y, .. } in chunk.runs {
            // SAFETY: there is room for each.
            unsafe { next.write(Run { x, length, pixels, y }) };
            (next, pixels) = (next.wrapping_add(1), pixels.wrapping_add(length));
        }
        let used = Some((pixels.addr() - first.addr()) / 2).filter(|&used| used <= PIXELS)?;
        // SAFETY: each has been written.
        let runs = unsafe { slice::from_raw_parts(room.as_ptr().cast(), room.len()) };
        shade(&mut Fragments { runs, pixels: PhantomData });
        self.0.get_mut(..used)
    }
}

/// The depths of a canvas whose colours are lent out as [`Fragments`].
pub struct Depths<'d, 'c>(&'d mut Canvas<'c>);

impl Depths<'_, '_> {
    /// # Safety
    /// The run must be part of one that was lent with these.
    #[inline(always)]
    pub unsafe fn under(&mut self, run: &Run) -> &mut [i32] {
        let &Framebuffer { depths, width, .. } = self.0.target();
        let first = depths.wrapping_add(run.y as usize * width + run.x as usize);
        // SAFETY: the run is on the canvas.
        unsafe { slice::from_raw_parts_mut(first, run.length) }
    }

    /// Writes the depth of fragments that were lent with these, but for the `KEPT` bits.
    #[inline(never)]
    pub fn write<const KEPT: i32>(&mut self, depth: &Gradient, fragments: &mut Fragments) {
        for run in fragments.runs() {
            let mut here = depth.at(run.x, run.y);
            // SAFETY: the fragments were lent with the depths.
            for nearest in unsafe { self.under(run) } {
                (*nearest, here) = (here & !KEPT | *nearest & KEPT, here.wrapping_add(depth.dx));
            }
        }
    }
}

/// What scanning does with depth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DepthTest {
    /// Keeps the nearer pixels, and writes their depth.
    Write,
    /// Keeps the nearer pixels.
    Read,
    /// Keeps the pixels that are nearer whatever the [residue](Canvas::RESIDUE).
    Blend,
    /// Keeps every pixel.
    Ignore,
}

impl Triangle<'_> {
    /// Calls `shade` with the pixels that pass the depth test, some runs at a time. It also gets
    /// the canvas's depths.
    #[inline(always)]
    pub fn for_each_visible(
        &self,
        canvas: &mut Canvas,
        test: DepthTest,
        shade: impl FnMut(&mut Fragments, &mut Depths),
    ) {
        scan(canvas, test, &self.solver, shade);
    }
}

/// Calls `shade` with all of the canvas that is farther than `depth`, and writes that there.
#[inline(always)]
pub fn scan_fragments(canvas: &mut Canvas, depth: i32, mut shade: impl FnMut(&mut Fragments)) {
    canvas.prepare(canvas.columns());
    // So tall a triangle has upright sides.
    let solver = &Solver {
        a: [-PIXEL / 2, -PIXEL],
        ab: [canvas.columns().end * PIXEL, 0],
        ac: [0, 1 << 29],
        depth: Gradient::constant(depth),
        ..Solver::default()
    };
    scan(canvas, DepthTest::Write, solver, |fragments, _| shade(fragments));
}

#[inline(always)]
fn scan(
    canvas: &mut Canvas,
    test: DepthTest,
    solver: &Solver,
    mut shade: impl FnMut(&mut Fragments, &mut Depths),
) {
    let mut nearest = None;
    let solver = match test {
        DepthTest::Ignore => {
            &*nearest.insert(Solver { depth: Gradient::constant(i32::MAX), ..*solver })
        }
        _ => solver,
    };
    let bits = if test == DepthTest::Blend { Canvas::RESIDUE } else { 0 };
    let (mut room, mut rest, mut columns) = ([MaybeUninit::uninit(); MAX_RUNS], None, 0);
    loop {
        let target = rest.as_ref().unwrap_or(canvas.target());
        // SAFETY: the target has only the canvas's rows, and so many runs have been set.
        let runs: &[Run] = unsafe {
            let count = match test {
                // What it has written fails the test, so it can start a row again.
                DepthTest::Write => arch::scan_runs(solver, target, &mut room),
                _ => arch::read_runs(solver, target, &mut room, &Skipped { columns, bits }),
            };
            slice::from_raw_parts(room.as_ptr().cast(), count)
        };
        if !runs.is_empty() {
            shade(&mut Fragments { runs, pixels: PhantomData }, &mut Depths(canvas));
        }
        let Some(last) = runs.get(MAX_RUNS - 1) else { return };
        (rest, columns) = (Some(rows_from(last.y, canvas)), last.x + last.length as i32);
    }
}

/// A call, so that none of it is hoisted out of a loop that seldom turns.
#[cold]
#[inline(never)]
fn rows_from(y: i32, canvas: &mut Canvas) -> Framebuffer {
    Framebuffer { rows: [y, canvas.rows().end], ..*canvas.target() }
}
