//! Textured triangles, lit by one colour or by colours blended between their corners.

use super::pieces::{Lengths, Reach};
use super::runs::Runs;
use super::tint::Tint;
use super::{shaded, shades};
use crate::describe::{Texels, Texture};
use crate::list::{Gradient, PainterOf, Perspective, Point, Solid, Textured, Triangle};
use crate::math::Ramp;

/// Draws a texture times one colour, given as `0xRRGGBB`, where perspective does not show.
#[inline(always)]
pub fn flat<'a>(texture: &'a Texture) -> PainterOf<'a, Triangle<Textured<Solid>>> {
    PainterOf::new(texture, |texture: &Texture, triangle: &Triangle<Textured<Solid>>, canvas| {
        let Some(runs) = &mut Runs::new(&triangle.corners, &triangle.depth, canvas) else { return };
        let tint = Tint::new(triangle.paint.color.0);
        let [u, v] = &triangle.paint.uv;
        let ramp = |along: &Gradient| Ramp { value: 0, step: along.across, bend: 0 };
        let mut path = [ramp(u), ramp(v)];
        while let Some((x, y, pixels)) = runs.next() {
            (path[0].value, path[1].value) = (u.at(x, y), v.at(x, y));
            texture.sample(&path, pixels);
            tint.apply(pixels);
        }
    })
}

/// Draws a texture at `u` and `v`, times the colour of the face, in perspective.
#[inline(always)]
pub fn flat_in_perspective<'a>(texture: &'a Texture) -> PainterOf<'a, Triangle<Perspective<2>>> {
    PainterOf::new(texture, |texture: &Texture, triangle: &Triangle<Perspective<2>>, canvas| {
        let Triangle { corners, depth, paint } = triangle;
        let Some(runs) = &mut Runs::new(corners, depth, canvas) else { return };
        let (tint, reach) = (&Tint::new(paint.face), &reach(texture));
        let pixels = Point::area(*corners).unsigned_abs() as usize >> 11;
        if let Some(texture) = &tinted(texture, tint, pixels, &mut heapless::Vec::new()) {
            shaded::draw(runs, paint, reach, move |uv, pixels| texture.sample(uv, pixels));
        } else {
            shaded::draw(runs, paint, reach, move |uv, pixels| {
                texture.sample(uv, pixels);
                tint.apply(pixels);
            });
        }
    })
}

/// The texture under `tint`, if it has a palette with far fewer colours than there are `pixels`.
#[inline(always)]
fn tinted<'t>(
    texture: &Texture<'t>,
    tint: &Tint,
    pixels: usize,
    colors: &'t mut heapless::Vec<u16, 256>,
) -> Option<Texture<'t>> {
    let (Texels::Indexed8 { palette, .. } | Texels::Indexed4 { palette, .. }) = texture.texels()
    else {
        return None;
    };
    if palette.len() > pixels / 4 {
        return None;
    }
    colors.extend_from_slice(palette).ok()?;
    tint.apply(colors);
    texture.with_palette(colors)
}

/// In place of a face's colour, says that its values hold one for each pixel.
pub const COLOR_VARIES: u32 = u32::MAX;

/// Draws a texture at `u` and `v` in perspective, times the colour of the face or, if that is
/// [`COLOR_VARIES`], red, green and blue as 8.16 levels.
#[inline(always)]
pub fn smooth_in_perspective<'a>(texture: &'a Texture) -> PainterOf<'a, Triangle<Perspective<5>>> {
    PainterOf::new(texture, |texture: &Texture, triangle: &Triangle<Perspective<5>>, canvas| {
        let Triangle { corners, depth, paint: Perspective { face, lens, values } } = triangle;
        let Some(runs) = &mut Runs::new(corners, depth, canvas) else { return };
        let tint = &(*face != COLOR_VARIES).then(|| Tint::new(*face));
        let (values, lengths) = if tint.is_some() {
            (&values[..2], Lengths::PARABOLAS)
        } else {
            (&values[..], Lengths::CHORDS)
        };
        let reach = &Reach { lengths, ..reach(texture) };
        shaded::draw_any(runs, lens, values, reach, &move |values, pixels| {
            if let (Some(uv), Some(color)) = (values.first_chunk(), values.last_chunk()) {
                texture.sample(uv, pixels);
                match tint {
                    Some(tint) => tint.apply(pixels),
                    None => shades::multiply(pixels, color),
                }
            }
        });
    })
}

/// Keeps the rounding of 16.16 steps within a seventh of a texel.
#[inline(always)]
fn reach(texture: &Texture) -> Reach {
    let (curved, straight) = match texture.width() | texture.height() {
        ..128 => (48, 64),
        128..512 => (24, 64),
        _ => (12, 32),
    };
    Reach { lengths: Lengths::PARABOLAS, curved, straight }
}
