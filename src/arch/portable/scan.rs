//! Scan conversion with the depth test.

use core::mem::MaybeUninit;
use core::ops::{ControlFlow, Range};
use core::ptr;

use super::{Edge, Run, Solver, packed_to_rgb565, solve_colors};
use crate::math::point::first_pixel;
use crate::math::{Gradient, Ramp, branch, unlikely};

/// Some rows of buffers of colours and depths.
///
/// It is *valid* if both have `width` entries, borrowed uniquely, for each of its rows. Loops keep to
/// those whatever the triangle is.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Framebuffer {
    /// Where row zero would start in each.
    pub colors: *mut u16,
    pub depths: *mut i32,
    pub width: usize,
    /// The first, and the one after the last.
    pub rows: [i32; 2],
}

/// The most runs that a scan finds at once.
pub const MAX_RUNS: usize = 32;

/// The pixels of a triangle in one row: one or more, from column `x` to before `end`.
struct Span {
    x: usize,
    end: usize,
    y: i32,
    depth: Ramp,
    value: Ramp,
    /// At the row's start.
    colors: *mut u16,
    depths: DepthsUnder,
}

/// Finds a pixel's depth, which is twice as far into its buffer, so that one pointer steps both.
#[derive(Clone, Copy)]
pub struct DepthsUnder(*mut i32);

impl DepthsUnder {
    #[inline(always)]
    pub fn new(target: &Framebuffer) -> Self {
        Self(target.depths.wrapping_byte_sub(target.colors.addr().wrapping_mul(2)))
    }

    #[inline(always)]
    pub fn at(self, pixel: *mut u16) -> *mut i32 {
        self.0.wrapping_byte_add(pixel.addr().wrapping_mul(2))
    }
}

/// Calls `paint` for each row of the target that has pixels, until it breaks. `value` is followed
/// beside the depth.
#[inline(always)]
fn for_each_span(
    solver: &Solver,
    target: &Framebuffer,
    value: impl FnOnce() -> Gradient,
    mut paint: impl FnMut(Span) -> ControlFlow<()>,
) {
    let row = |below: i32| first_pixel(solver.a[1] + below);
    let (mut y, bottom) = (row(0).max(target.rows[0]), row(solver.ac[1]).min(target.rows[1]));
    if y >= bottom {
        return;
    }
    let value = value();
    let long = Edge::new(solver.a, solver.ac, y);
    let (depth, width) = (solver.depth, target.width);
    let (mut depth_here, mut value_here) = (depth.at(0, y), value.at(0, y));
    let mut colors = target.colors.wrapping_add(y as usize * width);
    let depths = DepthsUnder::new(target);
    let (mut left, mut right, mut top) = (long, long, y);
    // The trapezoids above and below the middle corner.
    while top < bottom {
        // SAFETY: it is a reference. Read afresh, it leaves the registers to the rows.
        let &Solver { a, ab, ac, area, .. } = unsafe { ptr::read_volatile(&solver) };
        let (corner, side, end) = match first_pixel(a[1] + ab[1]) {
            turn if top < turn => (a, ab, turn.min(bottom)),
            _ => ([a[0] + ab[0], a[1] + ab[1]], [ac[0] - ab[0], ac[1] - ab[1]], bottom),
        };
        let short = Edge::new(corner, side, top);
        if area < 0 {
            branch();
            left = short;
        } else {
            right = short;
        }
        let last = colors.wrapping_add((end - top) as usize * width);
        top = end;
        while colors != last {
            let (mut x, mut end) = (left.x >> 16, right.x >> 16);
            if x < 0 || end > width as i32 {
                unlikely();
                (x, end) = (x.max(0), end.min(width as i32));
            }
            if x < end {
                let along = |start: i32, step: i32| Ramp { value: start, step, bend: 0 }.skipped(x);
                let (depth, value) = (along(depth_here, depth.dx), along(value_here, value.dx));
                let (x, end) = (x as usize, end as usize);
                if paint(Span { x, end, y, depth, value, colors, depths }).is_break() {
                    return;
                }
            }
            (left.x, right.x) =
                (left.x.wrapping_add(left.slope), right.x.wrapping_add(right.slope));
            (depth_here, value_here) =
                (depth_here.wrapping_add(depth.dy), value_here.wrapping_add(value.dy));
            (y, colors) = (y + 1, colors.wrapping_add(width));
        }
    }
}

/// Where the triangle is nearer than the buffer, writes its depth and `to_rgb565` of `color`.
#[inline(always)]
unsafe fn scan_colors(
    solver: &Solver,
    target: &Framebuffer,
    color: impl FnOnce() -> Gradient,
    to_rgb565: impl Fn(i32) -> u16,
) {
    for_each_span(solver, target, color, |span| {
        let Span { x, end, mut depth, mut value, colors, depths, .. } = span;
        // SAFETY: the caller vouches for the target, and the span is on it.
        unsafe {
            let (mut pixel, mut nearest, last) =
                (colors.add(x), depths.at(colors.add(x)), colors.add(end));
            let mut paint = |pixel: *mut u16, nearest: *mut i32| {
                let (depth, value) = (depth.advance(), value.advance());
                if depth > *nearest {
                    (*nearest, *pixel) = (depth, to_rgb565(value));
                }
            };
            if (end ^ x) & 1 != 0 {
                paint(pixel, nearest);
                (pixel, nearest) = (pixel.add(1), nearest.add(1));
            }
            while pixel != last {
                paint(pixel, nearest);
                paint(pixel.add(1), nearest.add(1));
                (pixel, nearest) = (pixel.add(2), nearest.add(2));
            }
        }
        ControlFlow::Continue(())
    });
}

/// Where the triangle is nearer than the buffer, writes its depth and `color`.
///
/// # Safety
/// The target must be valid.
#[inline(never)]
pub unsafe fn scan_flat(solver: &Solver, target: &Framebuffer, color: u16) {
    // SAFETY: as the caller promises.
    unsafe { scan_colors(solver, target, Gradient::default, |_| color) }
}

/// As [`scan_flat`], with the [gradient](solve_colors) through a colour at each corner.
///
/// # Safety
/// The target must be valid.
#[inline(never)]
pub unsafe fn scan_gouraud(solver: &Solver, target: &Framebuffer, colors: &[u32; 3]) {
    // SAFETY: as the caller promises.
    unsafe { scan_colors(solver, target, || solve_colors(solver, colors), packed_to_rgb565) }
}

/// What a scan that writes no depth leaves out.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Skipped {
    /// The pixels before this column in the target's top row, where an earlier scan stopped.
    pub columns: i32,
    /// The bits of the buffer's depths that count as set.
    pub bits: i32,
}

#[inline(always)]
unsafe fn find_runs<const WRITE: bool>(
    solver: &Solver,
    target: &Framebuffer,
    Skipped { columns: from, bits }: Skipped,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
) -> usize {
    let Range { start: first, end: full } = runs.as_mut_ptr_range();
    let mut free = first;
    for_each_span(solver, target, Gradient::default, |span| {
        let Span {
            mut x, end, y, depth: Ramp { value: mut depth, step, .. }, colors, depths, ..
        } = span;
        if !WRITE && y == target.rows[0] && (x as i32) < from {
            depth = depth.wrapping_add(step.wrapping_mul(from - x as i32));
            x = from as usize;
            if x >= end {
                return ControlFlow::Continue(());
            }
        }
        // SAFETY: the caller vouches for the target, the span is on it, and there is a free run.
        unsafe {
            let depths = depths.at(colors);
            let (mut next, last) = (depths.add(x), depths.add(end));
            loop {
                while depth <= *next | bits {
                    (depth, next) = (depth.wrapping_add(step), next.add(1));
                    if next == last {
                        return ControlFlow::Continue(());
                    }
                }
                let start = next;
                while depth > *next | bits {
                    if WRITE {
                        *next = depth;
                    }
                    (depth, next) = (depth.wrapping_add(step), next.add(1));
                    if next == last {
                        break;
                    }
                }
                let (x, length) =
                    (start.offset_from_unsigned(depths), next.offset_from_unsigned(start));
                (*free).write(Run { x: x as i32, length, pixels: colors.add(x), y });
                free = free.add(1);
                if free == full {
                    return ControlFlow::Break(());
                } else if next == last {
                    return ControlFlow::Continue(());
                }
            }
        }
    });
    // SAFETY: both are in `runs`.
    unsafe { free.offset_from_unsigned(first) }
}

/// Finds the runs in which the triangle is nearer than the buffer, and writes its depth there. Stops
/// when `runs` is full, and returns how many it has set.
///
/// # Safety
/// The target must be valid.
#[inline(never)]
pub unsafe fn scan_runs(
    solver: &Solver,
    target: &Framebuffer,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
) -> usize {
    // SAFETY: as the caller promises.
    unsafe { find_runs::<true>(solver, target, Skipped { columns: 0, bits: 0 }, runs) }
}

/// As [`scan_runs`], but it writes no depth.
///
/// # Safety
/// The target must be valid.
#[inline(never)]
pub unsafe fn read_runs(
    solver: &Solver,
    target: &Framebuffer,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
    skipped: &Skipped,
) -> usize {
    // SAFETY: as the caller promises.
    unsafe { find_runs::<false>(solver, target, *skipped, runs) }
}

/// How many depths from the start are from `least` to `most`.
#[inline(never)]
pub fn count_between(depths: &[i32], least: i32, most: i32) -> usize {
    let is_between =
        |depth: &i32| depth.wrapping_sub(least) as u32 <= most.wrapping_sub(least) as u32;
    let mut rest = depths;
    while let [a, b, c, d, later @ ..] = rest
        && is_between(a)
        && is_between(b)
        && is_between(c)
        && is_between(d)
    {
        rest = later;
    }
    depths.len() - rest.len() + rest.iter().take_while(|depth| is_between(depth)).count()
}
