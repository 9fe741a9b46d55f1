//! Finding the fragments of a face that pass the depth test.

use core::mem::MaybeUninit;
use core::slice;

use super::{Fragments, Triangle};
use crate::arch::{self, DepthsUnder, Framebuffer, MAX_RUNS, Run, Skipped, Solver};
use crate::list::{Canvas, PIXEL};
use crate::math::Gradient;

/// The depths of a canvas whose colours are lent out as [`Fragments`].
pub struct Depths<'d, 'c>(&'d mut Canvas<'c>);

impl Depths<'_, '_> {
    /// # Safety
    /// The run must be part of one that was lent with these.
    #[inline(always)]
    pub unsafe fn under(&mut self, run: &Run) -> &mut [i32] {
        let first = DepthsUnder::new(self.0.target()).at(run.pixels);
        // SAFETY: the run is on the canvas.
        unsafe { slice::from_raw_parts_mut(first, run.length) }
    }

    /// Writes the depth of fragments that were lent with these, but for the `KEPT` bits.
    #[inline(never)]
    pub fn write<const KEPT: i32>(&mut self, depth: &Gradient, fragments: &mut Fragments) {
        let (depth, under) = (*depth, DepthsUnder::new(self.0.target()));
        for run in fragments.runs() {
            let (mut here, mut nearest) = (depth.at(run.x, run.y), under.at(run.pixels));
            // SAFETY: the fragments were lent with the depths, and a run has a pixel.
            unsafe {
                let end = nearest.add(run.length);
                loop {
                    *nearest = here & !KEPT | *nearest & KEPT;
                    (nearest, here) = (nearest.add(1), here.wrapping_add(depth.dx));
                    if nearest >= end {
                        break;
                    }
                }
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
            // SAFETY: the runs are apart, on the canvas, which lends only its depths meanwhile.
            shade(&mut unsafe { Fragments::new(runs) }, &mut Depths(canvas));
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
