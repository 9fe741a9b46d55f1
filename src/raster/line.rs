//! Lines and points, one pixel wide.

use crate::arch::Framebuffer;
use crate::list::{Canvas, Interval, PIXEL, SUBPIXEL_BITS, Vertex, first_pixel};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::reloaded;
use crate::math::wide::{divide, leading_zeros, mul_fraction};

/// How a line's pixels reach the picture.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Pen {
    pub color: u16,
    pub depth_test: bool,
    pub depth_write: bool,
}

/// Draws a pixel in each column that the line passes, or in each row if it is steep. Its ends are
/// in order from the top down. With `caps` it runs on half a pixel past each, so that one of no
/// length is a point.
#[inline(never)]
pub fn draw_line(canvas: &mut Canvas, ends @ [from, to]: &[Vertex; 2], caps: bool, pen: Pen) {
    if let Some(trace) = canvas.tracer {
        return trace(ends, PIXEL / 2);
    }
    let dda = &Dda::new(ends, if caps { PIXEL / 2 } else { 0 });
    let [x, y] = dda.places;
    let steps = y.steps_within(canvas.rows(), Interval { start: 0, end: dda.steps });
    let Interval { start, end } =
        if steps.is_empty() { steps } else { x.steps_within(canvas.columns(), steps) };
    if start >= end {
        return;
    }
    let (x, y, last) = (x.skipped(start), y.skipped(start), x.skipped(end - 1).value >> 16);
    canvas.prepare(Interval { start: last.min(x.value >> 16), end: last.max(x.value >> 16) + 1 });
    let &Framebuffer { colors, depths, width, .. } = canvas.target();
    let index = |x: i32, y: i32| (y >> 16) * width as i32 + (x >> 16);
    let (across, aside) = if dda.is_steep { (x, 1) } else { (y, width as i32) };
    let walk = &Walk {
        pen,
        index: Linear { value: index(x.value, y.value), step: index(x.step, y.step) },
        error: Linear { value: across.value << 16, step: across.step << 16 },
        aside,
        depth: dda.ramp(from.depth, to.depth).skipped(start),
        nearest: from.depth.max(to.depth),
        colors,
        depths,
    };
    // SAFETY: the canvas's target is valid, and these steps are on it.
    unsafe { walk.plot(end - start) }
}

/// The pixels of a line, by Bresenham's method. Its fields are read as they are needed, since Thumb-1 has
/// too few registers for them.
#[repr(C)]
struct Walk {
    pen: Pen,
    /// In the buffers. Whenever the `error` carries, it moves `aside` too.
    index: Linear,
    error: Linear,
    aside: i32,
    depth: Linear,
    /// The depth of its nearer end, which a cap must not pass.
    nearest: i32,
    colors: *mut u16,
    depths: *mut i32,
}

impl Walk {
    /// # Safety
    /// The buffers must have the pixel of each of so many steps, which is one or more.
    #[inline(never)]
    unsafe fn plot(&self, mut steps: i32) {
        let (mut index, mut error, mut depth) =
            (self.index.value, self.error.value as u32, self.depth.value);
        loop {
            // SAFETY: as the caller promises.
            unsafe {
                let stored = || reloaded(&self.depths).wrapping_add(index as usize);
                if depth.min(reloaded(&self.nearest)) > *stored() || !reloaded(&self.pen.depth_test)
                {
                    *reloaded(&self.colors).wrapping_add(index as usize) =
                        reloaded(&self.pen.color);
                    if reloaded(&self.pen.depth_write) {
                        *stored() = depth.min(reloaded(&self.nearest));
                    }
                }
            }
            let carries;
            (error, carries) = error.overflowing_add(reloaded(&self.error.step) as u32);
            if carries {
                index += reloaded(&self.aside);
            }
            index += reloaded(&self.index.step);
            (depth, steps) = (depth.wrapping_add(reloaded(&self.depth.step)), steps - 1);
            if steps == 0 {
                return;
            }
        }
    }
}

/// A value at one step of a line, and what the next adds.
#[derive(Clone, Copy)]
pub(super) struct Linear {
    value: i32,
    step: i32,
}

impl Linear {
    #[inline(always)]
    pub fn advance(&mut self) -> i32 {
        let next = self.value.wrapping_add(self.step);
        core::mem::replace(&mut self.value, next)
    }

    #[inline(always)]
    pub fn skipped(self, steps: i32) -> Self {
        Self { value: self.value.wrapping_add(self.step.wrapping_mul(steps)), ..self }
    }

    /// Those of some `steps` at which its whole part is among `pixels`.
    #[inline(always)]
    pub fn steps_within(self, pixels: Interval, Interval { start, end }: Interval) -> Interval {
        let (low, high) = (pixels.start << 16, (pixels.end << 16) - 1);
        let (head, tail) = (self.skipped(start).value, self.skipped(end - 1).value);
        let (early, late) =
            if self.step < 0 { (head - high, low - tail) } else { (low - head, tail - high) };
        let outside = |by: i32| if by <= 0 { 0 } else { self.steps_to_pass(by) };
        Interval { start: start + outside(early), end: end - outside(late) }
    }

    /// How many steps move it by a `distance` or more.
    #[inline(never)]
    fn steps_to_pass(self, distance: i32) -> i32 {
        let (distance, step) = (distance as u32 - 1, self.step.unsigned_abs());
        // The major axis needs no division.
        let short = if step == 1 << 16 { distance >> 16 } else { divide(distance, step) };
        short.min(1 << 16) as i32 + 1
    }
}

/// The steps of a line: one for each pixel centre that it passes along its major axis.
pub(super) struct Dda {
    pub is_steep: bool,
    pub steps: i32,
    /// x and y in 16.16, whose whole part is the pixel that the line is in.
    pub places: [Linear; 2],
    /// From the first end to the first step, in sub-pixels.
    lead: i32,
    /// One over its length is `inverse * 2^(zeros - 47)`.
    inverse: u32,
    zeros: u32,
}

impl Dda {
    /// The ends are in order from the top down. It runs on past each by `overshoot` sub-pixels.
    #[inline(always)]
    pub fn new([from, to]: &[Vertex; 2], overshoot: i32) -> Self {
        let (from, to) = (from.point, to.point);
        let (width, height) = (to.x() - from.x(), to.y() - from.y());
        let is_steep = height >= width.abs();
        let (start, length) = match () {
            () if is_steep => (from.y(), height),
            () if width < 0 => (-from.x(), -width),
            () => (from.x(), width),
        };
        let (first, zeros) =
            (first_pixel(start - overshoot), leading_zeros(length as u32 | 1) & 31);
        let mut dda = Self {
            is_steep,
            steps: first_pixel(start + length + overshoot) - first,
            places: [Linear { value: 0, step: 0 }; 2],
            lead: first * PIXEL - start,
            inverse: reciprocal_q16((length.max(1) as u32) << zeros),
            zeros,
        };
        // A centre that is half a pixel below or right of the line is outside it, as with a face.
        let to_q16 = |subpixels: i32| ((subpixels + PIXEL / 2) << (16 - SUBPIXEL_BITS)) - 1;
        let (from, to) = if is_steep { (from.x(), to.x()) } else { (from.y(), to.y()) };
        let across = dda.ramp(to_q16(from), to_q16(to));
        let step = if !is_steep && width < 0 { -1 << 16 } else { 1 << 16 };
        let along = Linear { value: first * step + 0x8000, step };
        dda.places = if is_steep { [across, along] } else { [along, across] };
        dda
    }

    /// The value that is `from` at the first end and `to` at the second.
    #[inline(never)]
    pub fn ramp(&self, from: i32, to: i32) -> Linear {
        // `change / length`, which is to say each sub-pixel, times 2^(31 - zeros).
        let (rate, shift) = (mul_fraction(to - from, self.inverse), (31 - self.zeros) & 31);
        let step = match shift.checked_sub(SUBPIXEL_BITS) {
            Some(down) => rate >> down,
            None => rate << (SUBPIXEL_BITS - shift),
        };
        Linear { value: from.wrapping_add((rate >> shift).wrapping_mul(self.lead)), step }
    }
}
