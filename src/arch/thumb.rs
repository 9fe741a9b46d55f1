//! The leaves that Cortex-M has in assembly. [`portable`](super::portable) documents them.
//!
//! Each computed jump lands in an unrolled loop whose steps `.org` pins to their size.

use core::arch::naked_asm;
use core::mem::{MaybeUninit, offset_of};
use core::ops::Range;
use core::ptr;

use super::portable::*;
use crate::math::point::Vertex;
use crate::math::reciprocal::{RECIPROCALS, ROUGH_RECIPROCALS};
use crate::math::{Gradient, Ramp};

/// Asserts where fields are, since the assembly takes them in order.
macro_rules! offsets {
    ($($name:ty { $($field:ident: $offset:expr),* })*) => {
        const _: () = { $($(assert!(offset_of!($name, $field) == $offset);)*)* };
    };
}

offsets! {
    Gradient { origin: 0, dx: 4, dy: 8 }
    Framebuffer { colors: 0, depths: 4, width: 8, rows: 12 }
    Skipped { columns: 0, bits: 4 }
    Run { x: 0, length: 4, pixels: 8, y: 12 }
    PackedImage { addressing: 0, colors: 12, indices: 16 }
    Patch { divisor: 0, numerators: 12, steps: 36, base: 48 }
    RayRamp { start: 0, step: 12 }
    Path { length: 0, pixels: 4, uv: 8 }
    Ramp { value: 0, step: 4, bend: 8 }
    Vertex { point: 0, depth: 4 }
    Solver { a: 0, ab: 8, ac: 16, middle: 24, size: 32, area: 36, inverse: 40, exponent: 44, depth: 48 }
    Coordinates { longest: 0, divisor: 4, channels: 20 }
    Channel { numerator: 0, shift: 12, base: 16 }
    Culler<'static> { triangle: 0, wanted: 4, shown: 8, area: 12, corners: 16, to_view: 28, frustum: 32 }
    Culler<'static> { positions: 36, position_count: 40, cache: 44 }
    LinearTest { weights: 0, constant: 8 }
    Entry { vertex: 0, tag: 8, stamp: 12 }
    GridMap { rows: 0, offset: 36 }
    Crossings { colors: 0, depths: 4, marks: 8, mark_words: 12, width: 16, tolerance: 20 }
    Crossings { recent: 28, windows: 32 }
    Window { along: 0, origin: 8, limit: 12, colors: 16 }
    Tolerance { shift: 0, constant: 4 }
    Frustum { near: 0, far: 4, fixed_w: 8, depth_shift: 12, center: 16 }
}
const _: () = assert!(
    size_of::<Path>() == 32 && size_of::<Entry>() == 16 && size_of::<Run>() == 16 && CACHE == 64
);

/// The text of a file in this instruction set's folder.
#[cfg(thumb1)]
macro_rules! text {
    ($name:literal) => {
        include_str!(concat!("thumb1/", $name))
    };
}
#[cfg(thumb2)]
macro_rules! text {
    ($name:literal) => {
        include_str!(concat!("thumb2/", $name))
    };
}

/// The body of a leaf that uses every register. Thumb-2 saves them in one instruction.
#[cfg(thumb1)]
macro_rules! with_all_registers {
    ([$($name:literal),*], $($operands:tt)*) => {
        naked_asm!(text!("save.s"), $(text!($name),)* ".purgem leave", $($operands)*)
    };
}
#[cfg(thumb2)]
macro_rules! with_all_registers {
    ([$($name:literal),*], $($operands:tt)*) => { naked_asm!($(text!($name),)* $($operands)*) };
}

/// The body of a leaf that uses the macros of `maths.s`.
macro_rules! with_maths {
    ($($name:literal),*) => {
        naked_asm!(
            text!("maths.s"),
            $(text!($name),)*
            ".ltorg; .purgem reciprocal; .purgem times_short; .purgem times_fraction",
            zeros = sym crate::math::wide::ZEROS_IN_BYTE,
            reciprocals = sym RECIPROCALS,
        )
    };
}

#[unsafe(naked)]
pub unsafe extern "aapcs" fn fill_words(_: *mut i32, _: usize, _: i32) {
    naked_asm!(include_str!("thumb1/fill.s"), rows = const 0)
}

#[inline(always)]
pub unsafe fn fill_rows(first: *mut i32, [count, rows]: [usize; 2], stride: usize, value: i32) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn fill(_: *mut i32, _: usize, _: i32, _: usize, _: *mut i32) {
        naked_asm!(include_str!("thumb1/fill.s"), rows = const 1)
    }
    // SAFETY: as the caller promises.
    unsafe { fill(first, count, value, 4 * (stride - count), first.wrapping_add(rows * stride)) }
}

/// The body of a scan that does what `$body` says with each span.
macro_rules! scan {
    ($body:literal, gouraud = $gouraud:expr, runs = $runs:expr, reads = $reads:expr) => {
        with_all_registers!(
            ["solve_colors.s", "rows.s", $body],
            gouraud = const $gouraud,
            runs = const $runs,
            reads = const $reads,
            channels = const !SPREAD,
            short_edge = const SHORT_EDGE,
            inverse_heights = sym INVERSE_HEIGHTS,
            long_slope = sym long_slope,
        )
    };
}
const _: () = assert!(SHORT_EDGE % 256 == 0 && Vertex::SNAP == 63);

#[unsafe(naked)]
pub unsafe extern "aapcs" fn scan_flat(_: &Solver, _: &Framebuffer, _: u16) {
    scan!("colors.s", gouraud = 0, runs = 0, reads = 0)
}

#[unsafe(naked)]
pub unsafe extern "aapcs" fn scan_gouraud(_: &Solver, _: &Framebuffer, _: &[u32; 3]) {
    scan!("colors.s", gouraud = 1, runs = 0, reads = 0)
}

#[inline(always)]
pub unsafe fn scan_runs(
    solver: &Solver,
    target: &Framebuffer,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
) -> usize {
    /// Returns the end of the runs that it has set.
    #[unsafe(naked)]
    unsafe extern "aapcs" fn scan(_: &Solver, _: &Framebuffer, _: *mut Run) -> *mut Run {
        scan!("runs.s", gouraud = 0, runs = MAX_RUNS, reads = 0)
    }
    let first = runs.as_mut_ptr().cast();
    // SAFETY: the caller vouches for the target, and the scan stops at the end of `runs`.
    unsafe { scan(solver, target, first).offset_from_unsigned(first) }
}

#[inline(always)]
pub unsafe fn read_runs(
    solver: &Solver,
    target: &Framebuffer,
    runs: &mut [MaybeUninit<Run>; MAX_RUNS],
    skipped: &Skipped,
) -> usize {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn scan(
        _: &Solver,
        _: &Framebuffer,
        _: *mut Run,
        _: &Skipped,
    ) -> *mut Run {
        scan!("runs.s", gouraud = 0, runs = MAX_RUNS, reads = 1)
    }
    let first = runs.as_mut_ptr().cast();
    // SAFETY: as in `scan_runs`.
    unsafe { scan(solver, target, first, skipped).offset_from_unsigned(first) }
}

#[unsafe(naked)]
pub extern "aapcs" fn set_up(_: &mut MaybeUninit<Solver>, _: &Vertex, _: &Vertex, _: &Vertex) {
    with_maths!("set_up.s", "gradient.s")
}

#[unsafe(naked)]
pub extern "aapcs" fn solve(_: &mut MaybeUninit<Gradient>, _: &Solver, _: &[i32; 3]) {
    with_maths!("solve.s", "gradient.s")
}

#[unsafe(naked)]
pub unsafe extern "aapcs" fn trace(_: &Coordinates, _: &mut Run, _: *mut Path) {
    with_maths!("trace.s")
}

/// Takes paths in `MODE` 0, runs and their gradient in 1, and runs and their patch in 2.
#[unsafe(naked)]
unsafe extern "aapcs" fn fetch<const BITS: u32, const MODE: u32>(
    image: &PackedImage,
    first: *const (),
    end: *const (),
    coordinates: *const (),
) {
    with_all_registers!(
        ["texel.s", "fetch.s"],
        bits = const BITS,
        affine = const MODE & 1,
        patch = const MODE >> 1,
        inverses = sym ROUGH_RECIPROCALS,
    )
}

#[inline(always)]
pub unsafe fn fetch_paths<const BITS: u32>(image: &PackedImage, paths: &[Path]) {
    let Range { start, end } = paths.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { fetch::<BITS, 0>(image, start.cast(), end.cast(), ptr::null()) }
}

#[inline(always)]
pub unsafe fn fetch_affine<const BITS: u32>(image: &PackedImage, runs: &[Run], uv: &Gradient) {
    let Range { start, end } = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { fetch::<BITS, 1>(image, start.cast(), end.cast(), ptr::from_ref(uv).cast()) }
}

#[inline(always)]
pub unsafe fn fetch_patch<const BITS: u32>(image: &PackedImage, runs: &[Run], patch: &Patch) {
    let Range { start, end } = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { fetch::<BITS, 2>(image, start.cast(), end.cast(), ptr::from_ref(patch).cast()) }
}

// With all of Thumb-2's registers, the compiler does about as well on the rest.

#[cfg(thumb1)]
#[unsafe(naked)]
pub unsafe extern "aapcs" fn next_front(_: *mut Culler) -> Found {
    with_maths!("project.s")
}

#[cfg(thumb1)]
#[inline(always)]
pub fn passing(test: &LinearTest, words: &[u32]) -> u32 {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn passing(_: &LinearTest, words: *const u32, count: usize) -> u32 {
        naked_asm!(text!("linear_test.s"), pair = const PAIR)
    }
    // SAFETY: it reads the slice alone.
    unsafe { passing(test, words.as_ptr(), words.len()) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn darken(runs: &[Run], level: &Gradient) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn darken(first: *const Run, end: *const Run, level: &Gradient) {
        naked_asm!(text!("darken.s"), spread = const SPREAD)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { darken(runs.start, runs.end, level) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn darken_dithered(runs: &[Run], level: &Gradient, thresholds: &[u32; 4]) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn darken(_: *const Run, _: *const Run, _: &Gradient, _: &[u32; 4]) {
        with_all_registers!(["darken_dithered.s"], red_and_blue = const RED_AND_BLUE)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { darken(runs.start, runs.end, level, thresholds) }
}

#[cfg(thumb1)]
macro_rules! shade_runs {
    (modulate = $modulate:expr, blend = $blend:expr) => {
        naked_asm!(
            text!("shade_runs.s"),
            modulate = const $modulate,
            blend = const $blend,
            channels = const !SPREAD,
        )
    };
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn blend_runs(runs: &[Run], levels: &[Gradient; 3], step: i32, weight: u32) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn blend(
        _: *const Run,
        _: *const Run,
        _: &[Gradient; 3],
        _: i32,
        _: u32,
    ) {
        shade_runs!(modulate = 0, blend = 1)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { blend(runs.start, runs.end, levels, step, weight) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn shade_runs<const MODULATE: bool>(runs: &[Run], levels: &[Gradient; 3], step: i32) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn shade<const MODULATE: bool>(
        first: *const Run,
        end: *const Run,
        levels: &[Gradient; 3],
        step: i32,
    ) {
        shade_runs!(modulate = MODULATE as u32, blend = 0)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { shade::<MODULATE>(runs.start, runs.end, levels, step) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn multiply(runs: &[Run], texels: *const u16) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn multiply(first: *const Run, end: *const Run, texels: *const u16) {
        with_all_registers!(["multiply.s"],)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { multiply(runs.start, runs.end, texels) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn fetch_rays<const BITS: u32>(
    image: &PackedImage,
    rays: &RayRamp,
    pixels: &mut [u16],
) -> usize {
    /// Returns where it stopped.
    #[unsafe(naked)]
    unsafe extern "aapcs" fn fetch<const BITS: u32>(
        _: &PackedImage,
        _: &RayRamp,
        first: *mut u16,
        end: *mut u16,
    ) -> *mut u16 {
        with_all_registers!(["texel.s", "rays.s"], bits = const BITS, inverses = sym ROUGH_RECIPROCALS)
    }
    let Range { start, end } = pixels.as_mut_ptr_range();
    // SAFETY: as the caller promises, and it stops within the pixels.
    unsafe { fetch::<BITS>(image, rays, start, end).offset_from_unsigned(start) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn note_crossings(crossings: &Crossings, edges: &[Ends]) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn note(_: &Crossings, first: *const Ends, end: *const Ends) {
        with_all_registers!(["crossings.s"], inverse_heights = sym INVERSE_HEIGHTS, mark = const MARK)
    }
    let Range { start, end } = edges.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { note(crossings, start, end) }
}
const _: () = assert!(RECENT_EDGES == 128 && INVERSE_HEIGHTS.len() == 5 << 8);
const _: () = assert!(MARKED_PIXELS == 4 && MARK == 0x80 && size_of::<Window>() == 20);

#[cfg(thumb1)]
#[unsafe(naked)]
pub unsafe extern "aapcs" fn blend_crossings(_: &Crossings) {
    with_all_registers!(["blend_crossings.s"], spread = const SPREAD, half = const HALF_SIXTEENTHS)
}

/// It leaves them as they are, which spares clearing working memory.
#[inline(always)]
pub unsafe fn initialize(words: *mut i32, _count: usize) {
    // SAFETY: it does nothing, but for all that the compiler knows it writes the words.
    unsafe { core::arch::asm!("@ {}", in(reg) words, options(nostack, preserves_flags)) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn fade(runs: &[Run], weight: u32, rest: u32) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn fade(first: *const Run, end: *const Run, weight: u32, rest: u32) {
        naked_asm!(text!("fade.s"), spread = const SPREAD)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { fade(runs.start, runs.end, weight, rest) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn tint(runs: &[Run], levels: &[u32; 3]) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn tint(first: *const Run, end: *const Run, levels: &[u32; 3]) {
        naked_asm!(text!("tint.s"))
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { tint(runs.start, runs.end, levels) }
}

#[cfg(thumb1)]
#[inline(always)]
pub fn count_between(depths: &[i32], least: i32, most: i32) -> usize {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn find(_: *const i32, _: *const i32, _: i32, _: i32) -> *const i32 {
        naked_asm!(text!("between.s"))
    }
    let Range { start, end } = depths.as_ptr_range();
    if depths.is_empty() {
        return 0;
    }
    // SAFETY: it reads the slice alone, and stops within it.
    unsafe { find(start, end, least, most.wrapping_sub(least)).offset_from_unsigned(start) }
}

#[cfg(thumb1)]
#[inline(always)]
pub unsafe fn dither_runs(
    runs: &[Run],
    color: &Gradient,
    thresholds: &[[i32; LONGEST_DITHERED + 3]; 4],
) {
    #[unsafe(naked)]
    unsafe extern "aapcs" fn dither(
        first: *const Run,
        end: *const Run,
        _: &Gradient,
        _: *const i32,
    ) {
        naked_asm!(text!("dither.s"), channels = const !SPREAD, longest = const LONGEST_DITHERED)
    }
    let runs = runs.as_ptr_range();
    // SAFETY: as the caller promises.
    unsafe { dither(runs.start, runs.end, color, thresholds.as_ptr().cast()) }
}
