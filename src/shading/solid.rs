//! Opaque faces with no texture.

use super::lit_color;
use crate::arch;
use crate::list::{Batch, Canvas, Color, Faces, Format};
use crate::raster::{DepthTest, Triangle};

/// Draws faces that have one colour each. It is written as depth is tested, which spares the finding
/// of runs.
///
/// # Safety
/// The batch must be of faces that have colours and no varyings.
#[inline(never)]
pub unsafe fn paint_flat(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: as the caller promises.
    unsafe {
        let faces = Faces::new(batch, canvas.rows()).sized_as(Format::new(true, 0, true));
        Triangle::for_each(faces, |triangle| {
            fill_flat(triangle, triangle.face.own_color(), canvas)
        });
    }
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
/// The batch must be of faces that have no colours and one varying.
#[inline(never)]
pub unsafe fn paint_smooth(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, canvas.rows()).sized_as(Format::new(false, 1, true)) };
    Triangle::for_each(faces, |triangle| {
        // SAFETY: as the caller promises.
        let colors @ &[a, b, c] = &unsafe { triangle.face.vertex_colors() };
        if ((a.0 ^ b.0) | (a.0 ^ c.0)) & 0xf8_fcf8 == 0 {
            fill_flat(triangle, a, canvas);
        } else if triangle.is_within(lit_color::PACKED_STEPS)
            && lit_color::is_linear_inline(triangle, colors)
        {
            // SAFETY: the canvas's target is valid, and a colour is a word.
            unsafe {
                arch::scan_gouraud(&triangle.solver, canvas.target(), &*colors.as_ptr().cast())
            }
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
