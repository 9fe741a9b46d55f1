//! Lines and points in the world.

use crate::geometry::{Pass, project_line};
use crate::list::{Color, Interval, PIXEL, Painter, Phase, Record, Vertex, covered, take};
use crate::math::Vec3;
use crate::raster::{Pen, draw_line};

#[derive(Clone, Copy)]
#[repr(C)]
struct Line {
    /// From the top down.
    ends: [Vertex; 2],
    color: u16,
    is_point: u16,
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
pub fn list(pass: &mut Pass, ends: &[Vec3; 2], color: Color) {
    if let count @ 1.. = pass.admit_line(ends) {
        list_admitted(pass, ends, color, count);
    }
}

#[inline(never)]
fn list_admitted(pass: &mut Pass, places: &[Vec3; 2], color: Color, count: usize) {
    let Some([a, b]) = project_line(pass.view, places) else { return };
    let (ends, is_point) =
        (if a.point <= b.point { [a, b] } else { [b, a] }, places[0] == places[1]);
    let line = Line { ends, color: color.to_rgb565(), is_point: is_point.into() };
    let painter = Painter::of_lines(|batch, canvas| {
        let mut words = batch.words();
        while let Some(line) = take::<Line>(&mut words) {
            if line.rows().overlaps(canvas.rows()) {
                let pen = Pen { color: line.color, depth_test: true, depth_write: true };
                draw_line(canvas, &line.ends, line.is_point != 0, pen);
            }
        }
    });
    let (left, right) = (a.point.x().min(b.point.x()), a.point.x().max(b.point.x()));
    if covered(left - PIXEL, right + PIXEL).overlaps(pass.view.screen.columns) {
        match &mut pass.estimate {
            Some(estimate) => estimate.add(line.rows().within(pass.region), count * Line::WORDS),
            None => pass.push(painter, Phase::Opaque, line.rows(), line),
        }
    }
}
