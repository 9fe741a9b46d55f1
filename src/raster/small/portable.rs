//! Small triangles and dots on any processor.

use crate::describe::Texture;
use crate::list::varied::take;
use crate::list::{
    Canvas, Dot, Gradient, PackedColors, Painter, PainterOf, SMALL_SIZE, Solid, Span, Textured,
    Triangle,
};
use crate::math::Ramp;
use crate::raster::edges::for_each_span;
use crate::raster::shades::times_packed;

#[inline(always)]
pub fn solid() -> PainterOf<'static, Triangle<Solid>> {
    PainterOf::new(&(), |_: &(), triangle: &Triangle<Solid>, canvas: &mut Canvas| {
        let (depth, color) = (&triangle.depth, triangle.paint.0 as u16);
        for_each_span(&triangle.corners, canvas, |span| {
            draw_span(span, depth, &Gradient::default(), |_, _| color);
        });
    })
}

#[inline(always)]
pub fn smooth() -> PainterOf<'static, Triangle<PackedColors>> {
    PainterOf::of_batch(Painter::of_words(&(), |_: &(), mut words: &[u32], canvas: &mut Canvas| {
        while let Some(dot) = take::<Dot>(&mut { words }) {
            if let Some(pixel) = dot.pixel() {
                take::<Dot>(&mut words);
                draw_dot(pixel, dot.depth, canvas);
            } else {
                let Some(triangle) = take::<Triangle<PackedColors>>(&mut words) else { return };
                let Triangle { corners, depth, paint: PackedColors(color) } = triangle;
                for_each_span(corners, canvas, |span| {
                    draw_span(span, depth, color, |color, _| PackedColors::to_rgb565(color));
                });
            }
        }
    }))
}

#[inline(always)]
pub fn textured<'a>(texture: &'a Texture) -> PainterOf<'a, Triangle<Textured<PackedColors>>> {
    PainterOf::new(texture, |texture: &Texture, triangle: &Triangle<Textured<_>>, canvas| {
        let Triangle { corners, depth, paint: Textured { uv, color: PackedColors(color) } } =
            triangle;
        let mut room = [0; SMALL_SIZE as usize];
        for_each_span(corners, canvas, |span| {
            let (x, y) = (span.x, span.y);
            let texels = room.get_mut(..span.colors.len()).unwrap_or_default();
            let ramp =
                |along: &Gradient| Ramp { value: along.at(x, y), step: along.across, bend: 0 };
            texture.sample(&uv.each_ref().map(ramp), texels);
            draw_span(span, depth, color, |color, pixel| {
                times_packed(texels.get(pixel).copied().unwrap_or(0), color as u32)
            });
        });
    })
}

#[inline(always)]
fn draw_dot((place, color): (i32, u16), depth: i32, canvas: &mut Canvas) {
    let (top, (colors, depths, width)) = (canvas.rows().start, canvas.buffers());
    let index = (place - top * width as i32) as usize;
    if let Some((pixel, nearest)) = colors.get_mut(index).zip(depths.get_mut(index))
        && depth > *nearest
    {
        (*nearest, *pixel) = (depth, color);
    }
}

/// Draws the pixels that are nearer than what is there. `rgb565` gets the value of `color` at each,
/// and its place in the span.
#[inline(always)]
fn draw_span(span: Span, depth: &Gradient, color: &Gradient, rgb565: impl Fn(i32, usize) -> u16) {
    let Span { x, y, colors, depths } = span;
    let steps = (depth.across, color.across);
    let (mut depth, mut color) = (depth.at(x, y), color.at(x, y));
    for (place, (pixel, nearest)) in colors.iter_mut().zip(depths).enumerate() {
        if depth > *nearest {
            (*nearest, *pixel) = (depth, rgb565(color, place));
        }
        (depth, color) = (depth.wrapping_add(steps.0), color.wrapping_add(steps.1));
    }
}
