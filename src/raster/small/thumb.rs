//! Small triangles on Cortex-M: the way in to `narrow.s` and `wide.s`.

use core::arch::naked_asm;

use crate::describe::Texture;
use crate::list::{
    Canvas, Dot, PIXEL, PackedColors, Painter, PainterOf, Point, SMALL_SIZE, SMALL_WIDTH, Solid,
    Textured, Triangle,
};
use crate::raster::edges::INVERSE_HEIGHTS;

/// What a record has after its depth.
const SOLID: u32 = 0;
const SMOOTH: u32 = 1;
const TEXTURED: u32 = 2;

/// What the assembly is told, in the order of `frame.s`.
#[repr(C)]
struct Job<'j> {
    /// From one row of colours to the next, in bytes.
    pitch: usize,
    /// Where the colour of pixel (`-SMALL_WIDTH`, 0) would be.
    colors: usize,
    bottom: i32,
    records: *const u32,
    records_end: *const u32,
    /// The first point that is below the band, and the first that is below its top row.
    below: Point,
    reaching: Point,
    /// A pixel's depth is at twice its colour's address, plus this.
    depths: usize,
    inverse_heights: *const i32,
    /// For dots: the band's colours and depths, what makes a dot's first word an index into those,
    /// and their length.
    buffers: [usize; 2],
    to_index: i32,
    pixels: usize,
    texture: Option<&'j Texture<'j>>,
}

/// Has `kernel` draw the records, which must be those of a [`Small`](super::Small) painter.
#[inline(never)]
fn paint(
    texture: Option<&Texture>,
    records: &[u32],
    canvas: &mut Canvas,
    kernel: unsafe extern "C" fn(&Job),
) {
    let (rows, (colors, depths, width)) = (canvas.rows(), canvas.buffers());
    let (pixels, above) = (colors.len(), rows.start as usize * width);
    let (colors, depths) =
        (colors.as_mut_ptr().expose_provenance(), depths.as_mut_ptr().expose_provenance());
    let job = Job {
        pitch: 2 * width,
        colors: colors.wrapping_sub(2 * (above + SMALL_WIDTH as usize)),
        bottom: rows.end,
        records: records.as_ptr(),
        records_end: records.as_ptr_range().end,
        below: Point::new(0, (rows.end - 1) * PIXEL + 1),
        reaching: Point::new(0, rows.start * PIXEL + 1),
        depths: depths.wrapping_sub(colors.wrapping_mul(2)),
        inverse_heights: INVERSE_HEIGHTS.as_ptr(),
        buffers: [colors, depths],
        to_index: -(above as i32 + Dot::MARK),
        pixels,
        texture,
    };
    if pixels != 0 {
        // SAFETY: only `Small` gives these painters out, and a band of another width is refused.
        unsafe { kernel(&job) }
    }
}

/// # Safety
/// The job's records must be whole, [small](super::Small), and made for a picture as wide as its
/// canvas, which must have a row.
#[unsafe(naked)]
unsafe extern "C" fn draw<const PAINT: u32>(job: &Job) {
    naked_asm!(
        include_str!("../../processor.s"),
        include_str!("../../macros.s"),
        ".set PAINT, {paint}",
        ".set MAX_WIDTH, {max_width}",
        include_str!("frame.s"),
        ".if {thumb2}",
        include_str!("wide.s"),
        ".else",
        include_str!("narrow.s"),
        ".endif",
        paint = const PAINT,
        thumb2 = const cfg!(thumb2) as u32,
        dsp = const cfg!(dsp) as u32,
        cortex_m33 = const cfg!(cortex_m33) as u32,
        max_width = const SMALL_WIDTH,
        small_size = const SMALL_SIZE,
        sampler = const Texture::SAMPLER_OFFSET,
    )
}

#[inline(always)]
pub fn solid() -> PainterOf<'static, Triangle<Solid>> {
    PainterOf::of_batch(Painter::of_words(&(), |_: &(), records: &[u32], canvas: &mut Canvas| {
        paint(None, records, canvas, draw::<SOLID>);
    }))
}

#[inline(always)]
pub fn smooth() -> PainterOf<'static, Triangle<PackedColors>> {
    PainterOf::of_batch(Painter::of_words(&(), |_: &(), records: &[u32], canvas: &mut Canvas| {
        paint(None, records, canvas, draw::<SMOOTH>);
    }))
}

#[inline(always)]
pub fn textured<'a>(texture: &'a Texture) -> PainterOf<'a, Triangle<Textured<PackedColors>>> {
    PainterOf::of_batch(Painter::of_words(texture, |texture: &Texture, records, canvas| {
        paint(Some(texture), records, canvas, draw::<TEXTURED>);
    }))
}
