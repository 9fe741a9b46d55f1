//! Lines and points in the world.

use crate::geometry::{Pass, project_line};
use crate::list::{Batch, Canvas, Color, Interval, PIXEL, Painter, Record, Vertex, covered, take};
use crate::math::Vec3;
use crate::raster::{Pen, draw_line};

#[derive(Clone, Copy)]
#[repr(C)]
struct Line {
    /// From the top down.
    ends: [Vertex; 2],
    color: u16,
    has_caps: u16,
}

// SAFETY: it is `repr(C)`, and its integers fill whole words with no padding.
unsafe impl Record for Line {}

impl Line {
    #[inline(always)]
    fn rows(&self) -> Interval {
        covered(self.ends[0].point.y() - PIXEL, self.ends[1].point.y() + PIXEL)
    }
}

/// Lists a line, or a point if its ends are the same.
#[inline(always)]
pub fn list(pass: &mut Pass, ends: &[Vec3; 2], color: Color) {
    if let count @ 1.. = pass.admit_line(ends) {
        list_admitted(pass, ends, color, count);
    }
}

#[inline(never)]
fn list_admitted(pass: &mut Pass, places: &[Vec3; 2], color: Color, count: usize) {
    if let Some(ends) = &project_line(pass.view, places) {
        list_projected(pass, ends, color.to_rgb565(), places[0] == places[1], count);
    }
}

/// Lists a line on the screen, which in an estimate stands for a `count` of them.
#[inline(always)]
pub fn list_projected(
    pass: &mut Pass,
    &[a, b]: &[Vertex; 2],
    color: u16,
    caps: bool,
    count: usize,
) {
    let ends = if a.point <= b.point { [a, b] } else { [b, a] };
    let line = Line { ends, color, has_caps: caps.into() };
    let (left, right) = (a.point.x().min(b.point.x()), a.point.x().max(b.point.x()));
    if covered(left - PIXEL, right + PIXEL).overlaps(pass.view.screen.columns) {
        let painter = Painter::of_lines(paint);
        pass.push_sample(painter, line.rows(), line, count);
    }
}

#[inline(never)]
fn paint(batch: &Batch, canvas: &mut Canvas) {
    let mut words = batch.words();
    while let Some(line) = take::<Line>(&mut words) {
        if line.rows().overlaps(canvas.rows()) {
            let pen = Pen { color: line.color, depth_test: true, depth_write: true };
            draw_line(canvas, &line.ends, line.has_caps != 0, pen);
        }
    }
}
