//! The visible runs of a triangle: the depth test of its spans, apart from their shading.

use core::marker::PhantomData;

use super::edges::{Sides, rows_in};
use crate::list::{Canvas, Gradient, Interval, Point};
use crate::math::Ramp;
use crate::math::wide::halved;

#[cfg(thumb)]
macro_rules! kernel {
    ($finds:literal) => {
        core::arch::naked_asm!(
            ".set FINDS, {finds}",
            ".if {thumb2}",
            include_str!("wide.s"),
            ".else",
            include_str!("narrow.s"),
            ".endif",
            thumb2 = const cfg!(thumb2) as u32,
            finds = const $finds as u32,
            part_end = const core::mem::offset_of!(Runs, sides.part.end),
            x = const core::mem::offset_of!(Runs, x),
            y = const core::mem::offset_of!(Runs, y),
            pixels = const core::mem::offset_of!(Runs, pixels),
            span_start = const core::mem::offset_of!(Runs, span_start),
            untested = const core::mem::offset_of!(Runs, untested),
            width = const core::mem::offset_of!(Runs, width),
            depths = const core::mem::offset_of!(Runs, depths),
            depth = const core::mem::offset_of!(Runs, depth),
            colors = const core::mem::offset_of!(Runs, colors),
        )
    };
}

/// Goes through a triangle's spans, writing the depth of the pixels that are nearer than what is
/// there, and lends out each run of them to be coloured. The assembly reads fields in this order.
#[repr(C)]
pub struct Runs<'r> {
    sides: Sides<'r>,
    /// The columns of the run that was found last. None after it has been tested.
    x: i32,
    untested: i32,
    /// The columns of its span.
    span_end: i32,
    span_start: i32,
    y: i32,
    /// Its colours.
    pixels: *mut u16,
    width: i32,
    /// Where the depth of the picture's first pixel would be, as `colors` is for its colour.
    depths: *mut i32,
    depth: Gradient,
    colors: *mut u16,
    canvas: PhantomData<&'r mut [u16]>,
}

/// A part of a span.
pub struct Piece {
    /// The column of its middle pixel.
    pub middle: i32,
    pub y: i32,
    pub length: i32,
    /// How far past the middle the pixels to be painted start.
    pub offset: i32,
}

impl<'r> Runs<'r> {
    /// `None` if the triangle has no row on the canvas.
    #[inline(always)]
    pub fn new(corners: &'r [Point; 3], depth: &Gradient, canvas: &'r mut Canvas) -> Option<Self> {
        let rows = rows_in(corners, canvas.rows());
        (!rows.is_empty()).then(|| Self::over(rows, corners, depth, canvas))
    }

    #[inline(never)]
    fn over(
        rows: Interval,
        corners: &'r [Point; 3],
        depth: &Gradient,
        canvas: &'r mut Canvas,
    ) -> Self {
        let (band, sides) = (canvas.rows(), Sides::new(corners, rows));
        let (colors, depths, width) = canvas.buffers();
        let above = band.start as usize * width;
        Self {
            x: 0,
            y: sides.part.end - 1,
            sides,
            pixels: colors.as_mut_ptr(),
            span_start: 0,
            untested: 0,
            span_end: 0,
            width: width as i32,
            depths: depths.as_mut_ptr().wrapping_sub(above),
            depth: *depth,
            colors: colors.as_mut_ptr().wrapping_sub(above),
            canvas: PhantomData,
        }
    }

    /// The next run's first pixel, and its colours.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(i32, i32, &mut [u16])> {
        let length = self.find()?;
        // SAFETY: they are as many as the depths that were claimed, and in the same place.
        Some((self.x, self.y, unsafe { core::slice::from_raw_parts_mut(self.pixels, length) }))
    }

    /// Cuts the runs where their spans are cut into pieces, whose `length` may depend on where each
    /// starts. `paint` gets each piece, and those of its pixels that are in one run.
    ///
    /// Pieces are counted from the start of the span, so what hides part of it changes nothing else.
    #[inline(always)]
    pub fn for_each_piece(
        &mut self,
        length: impl Fn(i32, i32) -> i32,
        mut paint: impl FnMut(Piece, &mut [u16]),
    ) {
        while self.find().is_some() {
            let (mut x, mut place) = (self.x, self.span_start);
            while x < self.untested {
                let (rest, most) = (self.span_end - place, length(place, self.y));
                // The last two share what is left, which keeps both closer.
                let length = if rest <= most { rest } else { most.min(halved(rest)) };
                let end = place + length;
                if x < end {
                    let (middle, count) =
                        ((place + end) >> 1, (end.min(self.untested) - x) as usize);
                    // SAFETY: these are the next of the run's pixels.
                    let pixels = unsafe { core::slice::from_raw_parts_mut(self.pixels, count) };
                    self.pixels = self.pixels.wrapping_add(count);
                    paint(Piece { middle, y: self.y, length, offset: x - middle }, pixels);
                    x = end;
                }
                place = end;
            }
        }
    }

    /// Claims the next run, and returns its length.
    #[inline(always)]
    fn find(&mut self) -> Option<usize> {
        loop {
            match self.find_in_part() {
                0 if self.sides.next_part() => {}
                0 => return None,
                length => return Some(length),
            }
        }
    }

    /// As [`find`](Self::find), but zero at the end of the part that the sides are in.
    #[cfg(not(thumb))]
    fn find_in_part(&mut self) -> usize {
        loop {
            while self.untested >= self.span_end {
                if self.y + 1 == self.sides.part.end {
                    return 0;
                }
                let [left, right] = &mut self.sides.edges;
                self.span_start = (left.advance() >> 16).max(0);
                self.span_end = (right.advance() >> 16).min(self.width);
                (self.untested, self.y) = (self.span_start, self.y + 1);
            }
            self.x = self.untested;
            let (place, depth) =
                ((self.y * self.width + self.x) as usize, self.depth.at(self.x, self.y));
            let (first, count) =
                (self.depths.wrapping_add(place), (self.span_end - self.x) as usize);
            // SAFETY: `y` is one of the canvas's rows, and the columns lie within its width.
            let rest = unsafe { core::slice::from_raw_parts_mut(first, count) };
            match claim(rest, depth, self.depth.across) {
                0 => self.untested += count_hidden(rest, depth, self.depth.across) as i32,
                length => {
                    self.untested += length as i32;
                    self.pixels = self.colors.wrapping_add(place);
                    return length;
                }
            }
        }
    }

    /// The portable `find_in_part`, at a little over half the compiler's cost.
    #[cfg(thumb)]
    #[unsafe(naked)]
    extern "C" fn find_in_part(&mut self) -> usize {
        kernel!(true)
    }
}

/// Writes depths from the start for as long as they are nearer, and returns how many that was.
/// A negative depth is an empty pixel.
#[cfg(not(thumb))]
pub fn claim(depths: &mut [i32], depth: i32, step: i32) -> usize {
    let mut depth = Ramp { value: depth, step, bend: 0 };
    let mut take = |nearest: &mut i32| {
        let nearer = depth.value > *nearest || *nearest < 0;
        if nearer {
            *nearest = depth.advance();
        }
        nearer
    };
    depths.iter_mut().position(|nearest| !take(nearest)).unwrap_or(depths.len())
}

/// The portable `claim`, in assembly.
#[cfg(thumb)]
#[inline(always)]
pub fn claim(depths: &mut [i32], depth: i32, step: i32) -> usize {
    #[unsafe(naked)]
    unsafe extern "C" fn up_to(start: *mut i32, end: *mut i32, depth: i32, step: i32) -> *mut i32 {
        kernel!(false)
    }
    let core::ops::Range { start, end } = depths.as_mut_ptr_range();
    // SAFETY: it stays between the two ends, and returns the first depth that it left.
    unsafe { up_to(start, end, depth, step).offset_from_unsigned(start) }
}

/// How many depths from the start are at least as near.
#[inline(never)]
pub fn count_hidden(depths: &[i32], depth: i32, step: i32) -> usize {
    let mut depth = Ramp { value: depth, step, bend: 0 };
    depths.iter().position(|&nearest| depth.advance() > nearest).unwrap_or(depths.len())
}
