//! The walk on Cortex-M: the way in to the assembly of `narrow` and `dsp`, and its ways back out.
//!
//! The assembly settles the usual triangles, at about half the compiler's cost, and hands any other
//! to the portable code. It follows that code step by step, so the bits are the same.

use core::arch::naked_asm;
use core::mem::offset_of;

use super::{Shortcut, Style, Walk};
use crate::geometry::dots::{TINY_BOX, TINY_ROWS};
use crate::geometry::vertex::Cache;
use crate::geometry::{Face, Vertex};
use crate::list::{Dot, OpenBatch, SMALL_SIZE, SMALL_WIDTH, Writer};
use crate::math::reciprocal::{RECIPROCALS, ROUGH_RECIPROCALS};
use crate::math::wide::ZEROS_IN_BYTE;

/// Goes through the triangles from `first` up to `end`.
pub type Kernel =
    unsafe extern "C" fn(&mut Walk, &mut Cache, first: *const [u16; 3], end: *const [u16; 3]);

/// What a kernel lists by itself.
pub const NOTHING: u32 = 0;
pub const SOLID: u32 = 1;
pub const SMOOTH: u32 = 2;
pub const TEXTURED: u32 = 3;

// The assembly loads and stores these as runs of words.
const _: () = {
    assert!(size_of::<Vertex>() == 16 && crate::Mesh::CACHE == 64 && size_of::<Face>() == 44);
    assert!(offset_of!(Face, corners) == 4 && offset_of!(Face, extent) == 16);
    assert!(offset_of!(Walk, shortcut.painter) == offset_of!(Walk, list) + 4);
    assert!(offset_of!(OpenBatch, end) == offset_of!(OpenBatch, spare) + 4);
};

/// # Safety
/// The triangles must be a slice. Unless it lists [`NOTHING`], the walk must have a shortcut whose
/// painter and colouring are of that kind.
#[unsafe(naked)]
pub unsafe extern "C" fn kernel<const LISTS: u32>(
    walk: &mut Walk,
    cache: &mut Cache,
    first: *const [u16; 3],
    end: *const [u16; 3],
) {
    naked_asm!(
        include_str!("../../processor.s"),
        include_str!("../../macros.s"),
        include_str!("kind.s"),
        ".if DSP",
        include_str!("dsp/small.s"),
        include_str!("dsp/gradients.s"),
        include_str!("dsp/dots.s"),
        include_str!("dsp/walk.s"),
        ".else",
        include_str!("narrow/small.s"),
        include_str!("narrow/gradients.s"),
        include_str!("narrow/dots.s"),
        include_str!("narrow/walk.s"),
        ".endif",
        dsp = const cfg!(dsp) as u32,
        cortex_m33 = const cfg!(cortex_m33) as u32,
        lists = const LISTS,
        dot_mark = const Dot::MARK,
        small_size = const SMALL_SIZE,
        small_width = const SMALL_WIDTH,
        tiny_rows = const TINY_ROWS,
        tiny_box = const TINY_BOX,

        margin = const offset_of!(Walk, style) + offset_of!(Style, margin),
        mirror = const offset_of!(Walk, mirror),
        shown = const offset_of!(Walk, shown),
        region = const offset_of!(Walk, region),
        counted = const offset_of!(Walk, counted),
        kept_columns = const offset_of!(Walk, kept.columns),
        width = const offset_of!(Walk, width),
        rejected = const offset_of!(Walk, tally.rejected),
        drawn = const offset_of!(Walk, tally.drawn),
        list = const offset_of!(Walk, list),
        coloring = const offset_of!(Walk, shortcut) + offset_of!(Shortcut, coloring),
        mapping = const offset_of!(Walk, shortcut) + offset_of!(Shortcut, mapping),
        batch_painter = const BATCH + offset_of!(OpenBatch, painter),
        batch_extent = const BATCH + offset_of!(OpenBatch, extent),
        batch_spare = const BATCH + offset_of!(OpenBatch, spare),
        point = const offset_of!(Vertex, point),
        depth = const offset_of!(Vertex, depth),
        lit = const offset_of!(Vertex, lit),

        project = sym project,
        triangle = sym triangle,
        emit = sym emit,
        open_batch = sym open_batch,
        zeros_in_byte = sym ZEROS_IN_BYTE,
        rough_reciprocals = sym ROUGH_RECIPROCALS,
    )
}

#[unsafe(naked)]
extern "C" fn project(walk: &Walk, index: u32, vertex: &mut Vertex) {
    naked_asm!(
        include_str!("../../processor.s"),
        include_str!("../../macros.s"),
        ".if {thumb2}",
        include_str!("project_wide.s"),
        ".else",
        include_str!("narrow/project.s"),
        ".endif",
        thumb2 = const cfg!(thumb2) as u32,
        dsp = const cfg!(dsp) as u32,
        cortex_m33 = const cfg!(cortex_m33) as u32,
        positions = const offset_of!(Walk, position_parts),
        placement = const offset_of!(Walk, placement),
        portable = sym Walk::project,
        zeros_in_byte = sym ZEROS_IN_BYTE,
        reciprocals = sym RECIPROCALS,
    )
}

const BATCH: usize = offset_of!(Writer, batch);

extern "C" fn triangle(walk: &mut Walk, cache: &mut Cache, triangle: &[u16; 3]) {
    walk.triangle(cache, triangle);
}

extern "C" fn open_batch(walk: &mut Walk, words: usize) -> bool {
    walk.list.open_batch(walk.shortcut.painter, words)
}

extern "C" fn emit(walk: &mut Walk, face: &Face) {
    (walk.emit)(walk.list, face);
}
