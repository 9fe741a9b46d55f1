//! Lines of any width, with a colour at each end.

use super::line::Dda;
use crate::list::{Canvas, Interval, PIXEL, Record, SUBPIXEL_BITS, Tracer, Vertex};
use crate::math::wide::divide;
use crate::math::{Angle, Direction, table};

/// How far along a segment its second end is.
const WHOLE_WAY: i32 = 1 << 28;

/// The bits that a spread has below a sub-pixel.
const SPREAD_BITS: u32 = 6;

/// A line on the screen: the pixels whose centres are within `radius` of it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Segment {
    /// From the top down.
    ends: [Vertex; 2],
    colors: [u16; 2],
    /// In proportion to 1/w at each end, and under 2^10.
    reciprocal_ws: [u16; 2],
    /// Half its width, in sub-pixels.
    radius: u16,
    /// Half its height along the minor axis, in sub-pixels with [`SPREAD_BITS`] more.
    spread: u16,
}

// SAFETY: it is `repr(C)`, and its integers fill whole words with no padding.
unsafe impl Record for Segment {}

impl Segment {
    /// The radius of the thinnest. That has one pixel at each step of its major axis.
    pub const HAIRLINE: i32 = PIXEL / 2;

    #[inline(always)]
    pub fn new(ends: [Vertex; 2], colors: [u16; 2], reciprocal_ws: [u16; 2], radius: i32) -> Self {
        let spread = (Self::HAIRLINE << SPREAD_BITS) as u16;
        let mut segment = Self { ends, colors, reciprocal_ws, radius: radius as u16, spread };
        if ends[0].point > ends[1].point {
            segment.ends.swap(0, 1);
            segment.colors.swap(0, 1);
            segment.reciprocal_ws.swap(0, 1);
        }
        if radius > Self::HAIRLINE {
            // From the outline's rounded corner, so that the two put each pixel on the same side.
            let ([x, y], [dx, dy]) = (turned(segment.radial(), 0), segment.delta());
            let area = ((y * dx - x * dy) as u32) << SPREAD_BITS;
            segment.spread = divide(area, dx.abs().max(dy) as u32) as u16;
        }
        segment
    }

    /// From the first end to the second. One of no length runs down.
    fn delta(&self) -> [i32; 2] {
        let [from, to] = self.ends.map(|end| end.point);
        [to.x() - from.x(), to.y() - from.y() + i32::from(from == to)]
    }

    /// Its direction times its radius, in 128ths of a sub-pixel.
    #[inline(never)]
    fn radial(&self) -> [i32; 2] {
        let [x, y] = self.delta();
        let [x, y, _] = Direction::with_length([x, y, 0]).0.parts();
        [x, y].map(|part| (part * i32::from(self.radius)) >> 7)
    }

    /// Draws it, with `mix` for a colour so many 32nds of the way from one to the other.
    #[inline(always)]
    pub fn draw(&self, canvas: &mut Canvas, mix: impl Fn([u16; 2], u32) -> u16) {
        let ([from, to], radius, spread) = (self.ends, self.radius.into(), i32::from(self.spread));
        if let Some(trace) = canvas.tracer {
            return self.trace(trace);
        }
        let dda = Dda::new(&self.ends, radius);
        let (mut depth, mut way) = (dda.ramp(from.depth, to.depth), dda.ramp(0, WHOLE_WAY));
        let (spread, is_steep) = (spread << (16 - SUBPIXEL_BITS - SPREAD_BITS), dda.is_steep);
        let rows = canvas.rows();
        let reach = if is_steep { 0 } else { (spread + 0x8000) >> 16 };
        let Interval { start: first, end } = dda.places[1].steps_within(
            Interval { start: rows.start - reach, end: rows.end + reach },
            Interval { start: 0, end: dda.steps },
        );
        let [mut x, mut y] = dda.places.map(|place| place.skipped(first));
        (depth, way) = (depth.skipped(first), way.skipped(first));
        let (left, right) = (from.point.x().min(to.point.x()), from.point.x().max(to.point.x()));
        let margin = radius + 2 * PIXEL;
        canvas.prepare(Interval {
            start: (left - margin) >> SUBPIXEL_BITS,
            end: (right + margin) >> SUBPIXEL_BITS,
        });
        // The steps at each end that reach past it.
        let cap = if radius > Self::HAIRLINE { (radius >> (SUBPIXEL_BITS - 1)) + 1 } else { 0 };
        let (depths, mut fraction) = ([from.depth.min(to.depth), from.depth.max(to.depth)], 0);
        for step in first..end {
            let (x, y) = (x.advance(), y.advance());
            let (depth, way) = (depth.advance().clamp(depths[0], depths[1]), way.advance());
            let color = if self.colors[0] == self.colors[1] {
                self.colors[0]
            } else {
                fraction = self.share_at(way, fraction);
                mix(self.colors, fraction)
            };
            let (along, across) = if is_steep { (y >> 16, x) } else { (x >> 16, y) };
            let pixel_at = |edge: i32| (edge + 0x8000) >> 16;
            for across in pixel_at(across - spread)..pixel_at(across + spread) {
                let [x, y] = if is_steep { [across, along] } else { [along, across] };
                if let Some((pixel, nearest)) = canvas.pixel(x, y)
                    && depth > *nearest
                    && (step >= cap || self.is_within_cap(0, [x, y]))
                    && (step + cap < dda.steps || self.is_within_cap(1, [x, y]))
                {
                    (*pixel, *nearest) = (color, depth);
                }
            }
        }
    }

    /// How many 32nds of the way along a place is in space, from how far it is on the screen. The
    /// search starts from `guess`.
    #[inline(never)]
    fn share_at(&self, way: i32, mut guess: u32) -> u32 {
        let (way, [first, second]) =
            (way.clamp(0, WHOLE_WAY) as u32 >> 14, self.reciprocal_ws.map(u32::from));
        let (part, whole) = (way * second, ((1 << 14) - way) * first + way * second);
        while 64 * part > whole * (2 * guess + 1) {
            guess += 1;
        }
        while guess > 0 && 64 * part <= whole * (2 * guess - 1) {
            guess -= 1;
        }
        guess
    }

    /// Whether a pixel near an end is short of it, or within the half disc that lies beyond.
    #[inline(never)]
    fn is_within_cap(&self, end: usize, [x, y]: [i32; 2]) -> bool {
        let (center, [dx, dy]) = (self.ends[end & 1].point, self.delta());
        let [x, y] = [x * PIXEL - center.x(), y * PIXEL - center.y()];
        let inward = (x * dx + y * dy) * if end == 0 { 1 } else { -1 };
        inward > 0 || x * x + y * y <= i32::from(self.radius).pow(2)
    }

    /// Gives its outline to a tracer, with each half disc as chords that keep close to the arc.
    #[inline(never)]
    fn trace(&self, trace: Tracer) {
        let radius = i32::from(self.radius);
        if radius == Self::HAIRLINE {
            return trace(&self.ends, radius);
        }
        let stride = match radius / PIXEL {
            ..2 => 4,
            2..5 => 2,
            _ => 1,
        };
        let radial = self.radial();
        let corner = |Vertex { point, depth }, turn| {
            let [dx, dy] = turned(radial, turn);
            Vertex { point: point.moved(dx, dy), depth }
        };
        let [first, second] = self.ends;
        let mut from = corner(first, 0);
        for (end, side) in [(second, 0), (first, 16)] {
            for turn in (side..side + 17).step_by(stride) {
                let to = corner(end, turn);
                trace(&[from, to], 0);
                from = to;
            }
        }
    }
}

/// A [radial](Segment::radial) in sub-pixels, turned so many 32nds of a turn from one side
/// toward the front.
#[inline(always)]
fn turned([x, y]: [i32; 2], turn: usize) -> [i32; 2] {
    /// The sine of each 32nd of a turn, in 2.14. Its cosine is eight further on.
    const SINES: [i16; 32] =
        table!(32, |turn| (Angle::from_bits((turn as u32) << 27).sin().to_bits() >> 2) as i16);
    let [ahead, aside] = [turn, turn + 8].map(|turn| i32::from(SINES[turn % 32]));
    [x * ahead - y * aside, y * ahead + x * aside].map(|part| ((part >> 20) + 1) >> 1)
}
