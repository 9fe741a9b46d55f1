//! The edges of faces.

use core::mem::{MaybeUninit, replace};
use core::ptr;

use crate::arch::{self, Solver};
use crate::list::{Batch, Canvas, Face, Faces, Interval, Vertex, bounds, covered};
use crate::math::each;
use crate::raster::{Pen, draw_line};
use crate::scene::Raster;

/// How many edges are remembered, so that one that two faces share is drawn once.
const RECENT: usize = 16;

/// Draws the edges of faces, but for those that clipping made. Their one uniform is a [`Raster`].
///
/// # Safety
/// The batch must be of faces.
pub unsafe fn paint(batch: &Batch, canvas: &mut Canvas) {
    let rows = Interval { start: canvas.rows().start - 1, end: canvas.rows().end + 1 };
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, rows) };
    let Some(Raster { depth_test, depth_write, .. }) =
        faces.uniforms.first().copied().map(Raster::from_word)
    else {
        return;
    };
    let depth_bias = faces.format.depth_bias;
    // Only then would a second stroke fail the depth test throughout.
    let (draws_once, mut recent) = (depth_test && depth_write && depth_bias == 0, [(0, 0); RECENT]);
    for face in faces {
        let color = face.color().unwrap_or_default();
        let pen = Pen { color: color.to_rgb565(), depth_test, depth_write };
        let lift = if depth_bias == 0 { 0 } else { lift(&face) };
        let [top, middle, bottom] = each!(|corner| face.vertex(corner));
        for (opposite, &(a, b)) in
            [(middle, bottom), (top, bottom), (top, middle)].iter().enumerate()
        {
            if color.alpha() >> opposite & 1 != 0
                || !covered(a.point.y(), b.point.y()).overlaps(rows)
            {
                continue;
            }
            let (a, b) = if a.point <= b.point { (a, b) } else { (b, a) };
            let edge = (ptr::from_ref(a).addr(), ptr::from_ref(b).addr());
            if replace(&mut recent[(edge.0 + edge.1) / 4 % RECENT], edge) != edge || !draws_once {
                let lifted = |&Vertex { point, depth }: &Vertex| Vertex {
                    point,
                    depth: depth.saturating_add(lift).clamp(0, 1 << 30),
                };
                draw_line(canvas, &[lifted(a), lifted(b)], false, pen);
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
