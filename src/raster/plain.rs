//! Triangles of any size in one colour, or in colours blended between their corners.

use super::runs::{Piece, Runs};
use super::{shaded, shades};
use crate::list::{
    Canvas, Colors, PackedColors, PainterOf, Perspective, SMALL_SIZE, Solid, Triangle, fill_pixels,
};
use crate::math::each;

/// Draws triangles of one colour.
#[inline(always)]
pub fn solid() -> PainterOf<'static, Triangle<Solid>> {
    PainterOf::new(&(), |_: &(), triangle: &Triangle<Solid>, canvas: &mut Canvas| {
        let Some(runs) = &mut Runs::new(&triangle.corners, &triangle.depth, canvas) else { return };
        while let Some((_, _, pixels)) = runs.next() {
            fill_pixels(pixels, triangle.paint.0 as u16);
        }
    })
}

/// Draws Gouraud triangles that are no slivers, packing the colour afresh before its steps go far
/// astray.
#[inline(always)]
pub fn smooth() -> PainterOf<'static, Triangle<Colors>> {
    PainterOf::new(&(), |_: &(), triangle: &Triangle<Colors>, canvas: &mut Canvas| {
        let Triangle { corners, depth, paint: Colors(channels) } = triangle;
        let Some(runs) = &mut Runs::new(corners, depth, canvas) else { return };
        let step = shades::packed_step(channels);
        runs.for_each_piece(
            |_, _| SMALL_SIZE - 8,
            |Piece { middle: x, y, offset, .. }, pixels| {
                let shift = |channel: usize| 16 - PackedColors::FRACTION_BITS[channel];
                let middle = PackedColors::pack(each!(|i| channels[i].at(x, y) >> shift(i))) as u32;
                let first = middle.wrapping_add(step.wrapping_mul(offset as u32));
                shades::fill_packed(pixels, first, step);
            },
        );
    })
}

/// Draws any Gouraud triangles, in perspective, from red, green and blue as 8.16 levels.
#[inline(always)]
pub fn smooth_in_perspective() -> PainterOf<'static, Triangle<Perspective<3>>> {
    PainterOf::new(&(), |_: &(), triangle: &Triangle<Perspective<3>>, canvas: &mut Canvas| {
        let Some(runs) = &mut Runs::new(&triangle.corners, &triangle.depth, canvas) else { return };
        let fill = |color: &_, pixels: &mut _| shades::fill(pixels, color);
        shaded::draw(runs, &triangle.paint, &shades::REACH, fill);
    })
}
