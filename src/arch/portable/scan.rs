//! Scan conversion with the depth test.

use core::mem::MaybeUninit;
use core::ops::ControlFlow;
use core::slice;

use super::{Run, packed_to_rgb565};
use crate::math::Gradient;

/// Where an edge crosses a row, in 16.16 pixels whose whole part is the first pixel at or right of
/// it, and what the next row adds.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Edge {
    pub x: i32,
    pub slope: i32,
}

/// The pixels between a left and a right edge, one of which changes part of the way down.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Outline {
    /// At the top row.
    pub edges: [Edge; 2],
    /// The top row, the row of the change, and the row after the last. They never decrease.
    pub rows: [i32; 3],
    /// From the change on, it takes the place of `edges[side]`.
    pub lower: Edge,
    pub side: usize,
}

/// Buffers of colours and depths.
///
/// It is *valid* for an outline if both have `width` entries, borrowed uniquely, for each of the
/// outline's rows. Loops keep to those whatever the edges are.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Target {
    /// Where row zero would start in each.
    pub colors: *mut u16,
    pub depths: *mut i32,
    pub width: usize,
}

/// The most runs that a scan finds at once.
pub const MAX_RUNS: usize = 32;

/// The pixels of an outline in one row.
pub struct Span<'s> {
    pub x: i32,
    pub y: i32,
    /// At the first pixel.
    pub depth: i32,
    pub colors: &'s mut [u16],
    pub depths: &'s mut [i32],
}

/// Calls `paint` for each row that has pixels, until it breaks.
///
/// # Safety
/// The target must be valid for the outline.
#[inline(always)]
pub unsafe fn for_each_span(
    outline: &Outline,
    target: &Target,
    depth: &Gradient,
    mut paint: impl FnMut(Span) -> ControlFlow<()>,
) {
    let ([mut left, mut right], [mut y, mut until, _]) = (outline.edges, outline.rows);
    let (Target { colors, depths, width }, Gradient { dx, dy, .. }) = (*target, *depth);
    let (mut row, mut origin) = (y as usize * width, depth.at(0, y));
    loop {
        if y == until {
            if y == outline.rows[2] {
                return;
            }
            (*if outline.side == 0 { &mut left } else { &mut right }, until) =
                (outline.lower, outline.rows[2]);
        }
        let (x, end) = (left.x >> 16, (right.x >> 16).min(width as i32));
        let x = x & !(x >> 31);
        if x < end {
            let (first, length) = (row + x as usize, (end - x) as usize);
            // SAFETY: the columns lie within the width, and the row is one of the outline's.
            let (colors, depths) = unsafe {
                let colors = slice::from_raw_parts_mut(colors.wrapping_add(first), length);
                (colors, slice::from_raw_parts_mut(depths.wrapping_add(first), length))
            };
            if paint(Span { x, y, depth: origin.wrapping_add(dx.wrapping_mul(x)), colors, depths })
                .is_break()
            {
                return;
            }
        }
        (left.x, right.x) = (left.x.wrapping_add(left.slope), right.x.wrapping_add(right.slope));
        (y, row, origin) = (y + 1, row + width, origin.wrapping_add(dy));
    }
}

/// Where `depth` is nearer than the buffer, writes it and `to_rgb565` of `color`.
#[inline(always)]
unsafe fn scan_colors(
    outline: &Outline,
    target: &Target,
    depth: &Gradient,
    color: Gradient,
    to_rgb565: impl Fn(i32) -> u16,
) {
    let step = depth.dx;
    let paint = |Span { x, y, mut depth, colors, depths }: Span| {
        let mut here = color.at(x, y);
        for (pixel, nearest) in colors.iter_mut().zip(depths) {
            if depth > *nearest {
                (*nearest, *pixel) = (depth, to_rgb565(here));
            }
            (depth, here) = (depth.wrapping_add(step), here.wrapping_add(color.dx));
        }
        ControlFlow::Continue(())
    };
    // SAFETY: the caller vouches for the target.
    unsafe { for_each_span(outline, target, depth, paint) }
}

/// Where `depth` is nearer than the buffer, writes it and `color`.
///
/// # Safety
/// The target must be valid for the outline.
#[inline(never)]
pub unsafe fn scan_flat(outline: &Outline, target: &Target, depth: &Gradient, color: u16) {
    // SAFETY: as the caller promises.
    unsafe { scan_colors(outline, target, depth, Gradient::constant(0), |_| color) }
}

/// As [`scan_flat`], with a [packed](super::pack_color) colour.
///
/// # Safety
/// The target must be valid for the outline.
#[inline(never)]
pub unsafe fn scan_gouraud(outline: &Outline, target: &Target, depth: &Gradient, color: &Gradient) {
    // SAFETY: as the caller promises.
    unsafe { scan_colors(outline, target, depth, *color, packed_to_rgb565) }
}

/// Finds the runs in which `depth & MASK` is nearer than the buffer, and writes it there if it is to
/// `WRITE`. The top row starts no sooner than column `from`. Stops when `runs` is full, and returns
/// how many it has set.
///
/// # Safety
/// The target must be valid for the outline.
#[inline(always)]
pub unsafe fn find_runs<const WRITE: bool, const MASK: i32>(
    outline: &Outline,
    target: &Target,
    depth: &Gradient,
    from: i32,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
) -> usize {
    let (step, picture, mut free) = (depth.dx, target.colors, runs.iter_mut());
    let find = |Span { x, y, mut depth, colors, depths }: Span| {
        let skipped = if !WRITE && y == outline.rows[0] { (from - x).max(0) as usize } else { 0 };
        depth = depth.wrapping_add(step.wrapping_mul(skipped as i32));
        let (count, mut rest) =
            (depths.len(), depths.get_mut(skipped..).unwrap_or_default().iter_mut());
        while let Some(nearest) = rest.next() {
            if depth & MASK > *nearest {
                let (first, mut nearest) = (count - rest.len() - 1, nearest);
                let end = loop {
                    if WRITE {
                        *nearest = depth;
                    }
                    depth = depth.wrapping_add(step);
                    match rest.next() {
                        Some(next) if depth & MASK > *next => nearest = next,
                        Some(_) => break count - rest.len() - 1,
                        None => break count,
                    }
                };
                // From the target's own pointer, since the run outlives `colors`.
                let pixels = picture.with_addr(colors.as_ptr().addr()).wrapping_add(first);
                free.next().map(|room| {
                    room.write(Run { x: x + first as i32, length: end - first, pixels, y })
                });
                if free.len() == 0 {
                    return ControlFlow::Break(());
                }
            }
            depth = depth.wrapping_add(step);
        }
        ControlFlow::Continue(())
    };
    // SAFETY: the caller vouches for the target.
    unsafe { for_each_span(outline, target, depth, find) };
    MAX_RUNS - free.len()
}

/// [`find_runs`] that writes depth.
///
/// # Safety
/// The target must be valid for the outline.
#[inline(never)]
pub unsafe fn scan_runs(
    outline: &Outline,
    target: &Target,
    depth: &Gradient,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
) -> usize {
    // SAFETY: as the caller promises.
    unsafe { find_runs::<true, { !0 }>(outline, target, depth, 0, runs) }
}
