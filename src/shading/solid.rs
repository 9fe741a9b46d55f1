//! Opaque faces with no texture, and wireframes.

use core::mem::MaybeUninit;

use super::lit_color;
use crate::arch::{self, Solver};
use crate::list::{Batch, Canvas, Color, Face, Faces, Interval, Vertex, bounds};
use crate::math::each;
use crate::raster::{DepthTest, Pen, Triangle, draw_line};
use crate::scene::Raster;

/// Draws faces that have one colour each. It is written as depth is tested, which spares the finding
/// of runs.
///
/// # Safety
/// The batch must be of faces.
#[inline(never)]
pub unsafe fn paint_flat(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, canvas.rows()) };
    Triangle::for_each(faces, |triangle| {
        fill_flat(triangle, triangle.face.color().unwrap_or_default(), canvas)
    });
}

#[inline(always)]
fn fill_flat(triangle: &Triangle, color: Color, canvas: &mut Canvas) {
    // SAFETY: the canvas's target is valid.
    unsafe { arch::scan_flat(&triangle.solver, canvas.target(), color.to_rgb565()) }
}

/// As [`paint_flat`], with a colour at each corner. A face that is too large or too deep for one
/// packed gradient is shaded like any other.
///
/// # Safety
/// The batch must be of faces that have varyings.
#[inline(never)]
pub unsafe fn paint_smooth(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, canvas.rows()) };
    Triangle::for_each(faces, |triangle| {
        // SAFETY: as the caller promises.
        let colors @ &[a, b, c] = &unsafe { triangle.face.first_varying() };
        if ((a ^ b) | (a ^ c)) & 0xf8_fcf8 == 0 {
            fill_flat(triangle, Color(a), canvas);
        } else if triangle.is_within(lit_color::PACKED_STEPS)
            && lit_color::is_linear_inline(triangle)
        {
            // SAFETY: the canvas's target is valid.
            unsafe { arch::scan_gouraud(&triangle.solver, canvas.target(), colors) }
        } else {
            fill_runs(triangle, canvas);
        }
    });
}

#[inline(never)]
fn fill_runs(triangle: &Triangle, canvas: &mut Canvas) {
    triangle.for_each_visible(canvas, DepthTest::Write, |fragments, _| {
        lit_color::fill(triangle, fragments)
    });
}

/// Draws the edges of faces, but for those that clipping made. Their one uniform is a [`Raster`].
///
/// # Safety
/// The batch must be of faces.
pub unsafe fn paint_edges(batch: &Batch, canvas: &mut Canvas) {
    let rows = Interval { start: canvas.rows().start - 1, end: canvas.rows().end + 1 };
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, rows) };
    let Some(Raster { depth_test, depth_write, .. }) =
        faces.uniforms.first().copied().map(Raster::from_word)
    else {
        return;
    };
    for face in faces {
        let lift = if face.format.depth_bias == 0 { 0 } else { lift(&face) };
        let corner = |&Vertex { point, depth }: &Vertex| Vertex {
            point,
            depth: depth.saturating_add(lift).clamp(0, 1 << 30),
        };
        let ([a, b, c], color) =
            (each!(|i| corner(face.vertex(i))), face.color().unwrap_or_default());
        for (opposite, ends) in [[b, c], [a, c], [a, b]].iter().enumerate() {
            if color.alpha() >> opposite & 1 == 0 {
                draw_line(
                    canvas,
                    ends,
                    false,
                    Pen { color: color.to_rgb565(), depth_test, depth_write },
                );
            }
        }
    }
}

/// A wireframe's depth bias. A line's pixel may be half a pixel off the edge, over this face or its
/// neighbour, so each step is a whole pixel's slope and a little more.
#[inline(never)]
fn lift(face: &Face) -> i32 {
    let ([a, b, c], room) = (each!(|corner| face.vertex(corner)), &mut MaybeUninit::uninit());
    arch::set_up(room, a, b, c);
    // SAFETY: it has just been set up.
    let Solver { depth, area, .. } = unsafe { room.assume_init_ref() };
    let slope = if *area == 0 {
        0
    } else {
        depth.dx.unsigned_abs().saturating_add(depth.dy.unsigned_abs())
    };
    let (least, most) = bounds(face.depths());
    let step = slope.min((most - least) as u32) as i32 + (most >> 10) + 66;
    step.min(1 << 24) * i32::from(face.format.depth_bias)
}
