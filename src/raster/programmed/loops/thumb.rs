//! The loops in Thumb assembly. `portable.rs` says what each does.
//!
//! Rust reads the files as format strings, so their braces are doubled. They use only the 16-bit
//! instructions that every Cortex-M has, whose size their computed jumps count on.

use core::mem::offset_of;
use core::ptr;

use crate::describe::addressing::{Centered, Places, Tiled};
use crate::list::Gradient;
use crate::raster::programmed::patch::Strip;
use crate::raster::programmed::trace::Tracer;
use crate::raster::programmed::{Layer, Patch};
use crate::raster::projective::RayField;
use crate::raster::shades;
use crate::raster::values::{INVERSES, Run};

/// Declares a function whose body is a file, which may name the places of a strip's fields and
/// any other constants that are given. Generics go in square brackets.
macro_rules! assembly {
    (
        $file:literal: fn $name:ident $([$($generics:tt)*])? ($($arguments:tt)*) $(-> $result:ty)?
        $(, $key:ident = $value:expr)*
    ) => {
        #[unsafe(naked)]
        unsafe extern "C" fn $name$($($generics)*)?($($arguments)*) $(-> $result)? {
            core::arch::naked_asm!(
                "@ {STRIP} {STRIP_COLORS} {STRIP_TEXELS} {RUN_X} {RUN_Y} {RUN_LENGTH}",
                include_str!("../../../macros.s"),
                include_str!($file),
                STRIP = const size_of::<Strip>(),
                STRIP_COLORS = const offset_of!(Strip, colors),
                STRIP_TEXELS = const offset_of!(Strip, texels),
                RUN_X = const offset_of!(Strip, run.x),
                RUN_Y = const offset_of!(Strip, run.y),
                RUN_LENGTH = const offset_of!(Strip, run.length),
                $($key = const $value,)*
            )
        }
    };
}

const _: () = assert!(offset_of!(Strip, run.shares) == 0 && offset_of!(Tracer, edges) == 0);

type End = *mut Strip;

/// The ends of a patch's strips. The loops take it that there is at least one.
#[inline(always)]
fn ends(patch: &mut Patch) -> (End, End) {
    (patch.ends.start, patch.ends.end)
}

#[inline(always)]
pub fn trace<const WRITES: bool>(tracer: &mut Tracer) {
    assembly!("trace.s": fn trace[<const WRITES: bool>](tracer: *mut Tracer),
        WRITES = WRITES as u32,
        Y = offset_of!(Tracer, y),
        X = offset_of!(Tracer, x),
        END = offset_of!(Tracer, end),
        WIDTH = offset_of!(Tracer, width),
        REACH = offset_of!(Tracer, reach),
        DEPTH = offset_of!(Tracer, depth),
        WEIGHT = offset_of!(Tracer, weight),
        COLORS = offset_of!(Tracer, colors),
        DEPTHS = offset_of!(Tracer, depths),
        NEXT = offset_of!(Tracer, next),
        LAST = offset_of!(Tracer, last)
    );
    // SAFETY: it touches what `Tracer::trace` would.
    unsafe { trace::<WRITES>(tracer) }
}

#[inline(always)]
pub fn share_mildly(patch: &mut Patch) {
    assembly!("share.s": fn share(
        first: End, end: End, lens: *const Gradient, inverses: *const u32
    ));
    let (first, end) = ends(patch);
    // SAFETY: it writes only the strips' shares, and masks its index into the table.
    unsafe { share(first, end, patch.values.paint.lens.as_ptr(), INVERSES.as_ptr()) }
}

assembly!("tiled.s": fn walk[<const BITS: u32>](
    first: End, end: End, uv: &[Gradient; 2], image: *const (), layer: Layer
), BITS = BITS);

#[inline(always)]
pub fn tiled(patch: &mut Patch, layer: Layer, texture: &Tiled, uv: &[Gradient; 2]) {
    let (first, end) = ends(patch);
    let walk = if texture.has_palette() { walk::<8> } else { walk::<16> };
    // SAFETY: it writes only the strips' pixels, and reads as `Tiled::texel` does.
    unsafe { walk(first, end, uv, ptr::from_ref(texture).cast(), layer) }
}

#[inline(always)]
pub fn locate(patch: &mut Patch, places: &Places, uv: &[Gradient; 2]) {
    let (first, end) = ends(patch);
    // SAFETY: it writes only the strips' colours.
    unsafe { walk::<0>(first, end, uv, ptr::from_ref(places).cast(), Layer::Colors) }
}

#[repr(C)]
struct Projection<'p> {
    steps: [i32; 3],
    next: End,
    last: End,
    layer: Layer,
    rays: &'p [Gradient; 3],
    faces: *const Centered<'p>,
    is_cube: u32,
    inverses: *const u32,
}

#[inline(always)]
pub fn project<const FACES: usize>(
    patch: &mut Patch,
    layer: Layer,
    field: &RayField,
    faces: &[Centered; FACES],
    slowly: impl Fn(&Run, &mut [u16]),
) {
    assembly!("project.s": fn project(projection: &Projection) -> End,
        NEXT = offset_of!(Projection, next),
        LAST = offset_of!(Projection, last),
        LAYER = offset_of!(Projection, layer),
        RAYS = offset_of!(Projection, rays),
        FACES = offset_of!(Projection, faces),
        IS_CUBE = offset_of!(Projection, is_cube)
    );
    const { assert!(FACES == 1 || FACES == 6) };
    let (next, last) = ends(patch);
    let mut projection = Projection {
        steps: field.coarse_steps(),
        next,
        last,
        layer,
        rays: field.0,
        faces: faces.as_ptr(),
        is_cube: (FACES == 6).into(),
        inverses: INVERSES.as_ptr(),
    };
    while projection.next < last {
        // SAFETY: it writes only the strips' pixels, and reads as `Centered::texel` does.
        let strip = unsafe { project(&projection) };
        if strip < last {
            // SAFETY: it is one of the patch's.
            let (run, pixels) = unsafe { &mut *strip }.layer(layer);
            slowly(run, pixels);
        }
        projection.next = strip.wrapping_add(1);
    }
}

#[inline(always)]
pub fn multiply(patch: &mut Patch) {
    assembly!("multiply.s": fn multiply(first: End, end: End));
    let (first, end) = ends(patch);
    // SAFETY: it touches only the strips' pixels.
    unsafe { multiply(first, end) }
}

#[inline(always)]
pub fn fade(patch: &mut Patch, share: u32, rest: u32) {
    assembly!("fade.s": fn fade(first: End, end: End, share: u32, rest: u32));
    let (first, end) = ends(patch);
    // SAFETY: it touches only the strips' pixels, and the texel after an odd number of them.
    unsafe { fade(first, end, share, rest) }
}

assembly!("shade.s": fn along_levels[<const MULTIPLIES: u32>](
    first: End, end: End, levels: &[Gradient; 3], step: u32
), MULTIPLIES = MULTIPLIES);

#[inline(always)]
pub fn shade(patch: &mut Patch, levels: &[Gradient; 3]) {
    let (first, end) = ends(patch);
    // SAFETY: it writes only the strips' colours.
    unsafe { along_levels::<0>(first, end, levels, shades::packed_step(levels)) }
}

#[inline(always)]
pub fn light(patch: &mut Patch, levels: &[Gradient; 3]) {
    let (first, end) = ends(patch);
    // SAFETY: it touches only the strips' colours.
    unsafe { along_levels::<1>(first, end, levels, shades::packed_step(levels)) }
}
