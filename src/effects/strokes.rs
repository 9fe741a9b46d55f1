//! Polylines and sets of lines, in a stroke.

use embedded_graphics::pixelcolor::Rgb888;

use super::lines;
use super::tolerance::tolerance;
use crate::arch::Tolerance;
use crate::geometry::{GridPoint, Pass, PlacedPoint, PointPlacement};
use crate::list::{
    Color, Interval, PIXEL, Painter, Phase, Record, SUBPIXEL_BITS, Vertex, covered, take,
};
use crate::math::wide::leading_zeros_cold;
use crate::math::{Aabb, Transform};
use crate::raster::Segment;
use crate::scene::{LinePoint, Stroke};
use crate::shading::rgb565::between;

const NEAREST: i32 = 1 << 30;

#[derive(Clone, Copy)]
#[repr(C)]
struct Listed {
    rows: u32,
    segment: Segment,
}

// SAFETY: it is `repr(C)`, and holds a word and a record.
unsafe impl Record for Listed {}

/// Which points have a line between them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topology {
    /// Each and the next.
    Strip,
    /// The first and the second, the third and the fourth, and so on.
    Pairs,
}

#[inline(always)]
pub fn list(
    pass: &mut Pass,
    mut points: impl Iterator<Item = LinePoint> + Clone,
    topology: Topology,
    stroke: &Stroke,
    pose: &Transform,
) {
    if pass.list.wants(Phase::Opaque)
        && let Some(bounds) = Aabb::from_points(points.clone().map(|point| point.position))
    {
        list_within(pass, (&bounds, pose), &mut || points.next(), topology, stroke);
    }
}

#[inline(never)]
fn list_within(
    pass: &mut Pass,
    (bounds, pose): (&Aabb, &Transform),
    points: &mut dyn FnMut() -> Option<LinePoint>,
    topology: Topology,
    stroke: &Stroke,
) {
    let radius = (((stroke.width.to_bits() >> (16 - SUBPIXEL_BITS)) + 1) >> 1)
        .clamp(Segment::HAIRLINE, Stroke::MAX_WIDTH as i32 * PIXEL / 2);
    let bias = 2 * radius * i32::from(stroke.depth_bias);
    let style = &Style {
        radius,
        bias,
        tolerance: tolerance(pass.view),
        most_step: 1 << (leading_zeros_cold(bias as u32 | 1) - 3),
        least_depth: if stroke.depth_test { 0 } else { NEAREST },
    };
    let placement = &PointPlacement::new(pass.view, bounds, pose, pass.region, radius + PIXEL);
    let mut last: Option<(GridPoint, Option<Rgb888>)> = None;
    // The same point, if a line in the region has needed it placed.
    let mut placed: Option<PlacedPoint> = None;
    while let Some(LinePoint { position, color }) = points() {
        let (point, known) = (placement.on_grid(&position), placed.take());
        if let Some((start, first)) = &last
            && let count @ 1.. = pass.sample_line()
            && start.outcode & point.outcode == 0
        {
            let (from, to) =
                (known.unwrap_or_else(|| placement.place(start)), placement.place(&point));
            if let Some((ends, along)) = placement.segment(&from, &to) {
                let rgb565 =
                    |color: Option<Rgb888>| Color::from(color.unwrap_or(stroke.color)).to_rgb565();
                let (first, last) = (rgb565(*first), rgb565(color));
                let color = |along: i32| match along {
                    _ if first == last => last,
                    _ => between(first, last, (along + (1 << 24)) as u32 >> 25),
                };
                style.list(pass, &ends, [color(along[0]), color(along[1])], count);
            }
            placed = (topology == Topology::Strip).then_some(to);
        }
        last = (topology == Topology::Strip || last.is_none()).then_some((point, color));
    }
}

/// A stroke, for one view.
struct Style {
    /// In sub-pixels, as is the bias.
    radius: i32,
    bias: i32,
    tolerance: Tolerance,
    /// Keeps the product with the bias in range.
    most_step: i32,
    least_depth: i32,
}

impl Style {
    #[inline(always)]
    fn list(&self, pass: &mut Pass, &[a, b]: &[Vertex; 2], colors: [u16; 2], count: usize) {
        let ends = [self.lifted(a), self.lifted(b)];
        if self.radius == Segment::HAIRLINE && colors[0] == colors[1] {
            return lines::list_projected(pass, &ends, colors[0], true, count);
        }
        let margin = self.radius + PIXEL;
        let reach = |a: i32, b: i32| covered(a.min(b) - margin, a.max(b) + margin);
        let (rows, columns) = (reach(a.point.y(), b.point.y()), reach(a.point.x(), b.point.x()));
        if !(rows.overlaps(pass.region) && columns.overlaps(pass.view.screen.columns)) {
            return;
        }
        let mut reciprocal_ws = [1; 2];
        if colors[0] != colors[1] && pass.view.in_perspective() {
            let shift = 23_u32.saturating_sub(leading_zeros_cold((a.depth | b.depth) as u32));
            reciprocal_ws = [a, b].map(|end| (end.depth >> shift).max(1) as u16);
        }
        let segment = Segment::new(ends, colors, reciprocal_ws, self.radius);
        let painter = Painter::of_lines(|batch, canvas| {
            let mut words = batch.words();
            while let Some(Listed { rows, segment }) = take(&mut words) {
                if Interval::from_word(*rows).overlaps(canvas.rows()) {
                    segment.draw(canvas, |[from, to], fraction| between(from, to, fraction));
                }
            }
        });
        pass.push_sample(painter, rows, Listed { rows: rows.to_word(), segment }, count);
    }

    #[inline(always)]
    fn lifted(&self, Vertex { point, depth }: Vertex) -> Vertex {
        let step = (self.tolerance.at(depth) >> SUBPIXEL_BITS).min(self.most_step);
        Vertex { point, depth: (depth + step * self.bias).max(self.least_depth).min(NEAREST) }
    }
}
