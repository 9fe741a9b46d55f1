//! Light at each pixel of a surface under one directional light.
//!
//! One pass finds each pixel's cosine to the key light, and another its colour, since together they
//! have more values than a small processor has registers.

use core::array;

use super::operation::multiply;
use super::sampling;
use crate::geometry::lighting::Terms;
use crate::list::Record;
use crate::math::reciprocal::inverse_root_q16;
use crate::math::wide::dot_i16;
use crate::math::{Ramp, each};
use crate::raster::{Fragments, Triangle, Varyings};
use crate::scene::NormalMap;

/// A direction's varyings have this many bits more than 2.14, for the sake of their steps.
pub const FINER: u32 = 8;

/// The RGB565 colour of the light on a matt surface at the middle of each 64th of the cosine, at
/// one, and in shadow.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Shades([u16; 66]);

// SAFETY: it is `repr(C)`, and its integers fill whole words.
unsafe impl Record for Shades {}

impl Shades {
    #[inline(never)]
    pub fn new(terms: &Terms) -> Self {
        let cosine = |step: i32| if step == 65 { 0 } else { ((2 * step + 1) << 21).min(1 << 28) };
        Self(array::from_fn(|step| times(0xffff, terms.key_lit(cosine(step as i32), None))))
    }
}

/// Multiplies the fragments by the light, or sets them to it if they `are_blank` and it has `shades`.
/// The varyings from `slot` on
/// are the normal; or for a matt surface with a `map`, the direction to the key light in its axes,
/// and its coordinates.
#[inline(never)]
pub fn light<const MAPPED: bool>(
    terms: &Terms,
    shades: Option<&Shades>,
    are_blank: bool,
    map: Option<&NormalMap>,
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
) {
    // Perspective that moves a direction by under a pixel shows only in a highlight.
    let directions =
        &triangle.varyings(slot, triangle.is_affine(if shades.is_some() { 2 } else { 0 }));
    let Some(Shades(shades)) = shades else { return light_shiny(terms, directions, fragments) };
    let cosines = &|fragments: &mut Fragments| match map.filter(|_| MAPPED) {
        Some(map) => mapped_cosines(map, directions, triangle, slot + 3, fragments),
        None => cosines(&terms.toward_key, directions, fragments),
    };
    let light = &|fragments: &mut Fragments| {
        cosines(fragments);
        fragments.for_each(|_, pixels| {
            for pixel in pixels {
                // A cosine may be a little over one, or negative.
                let step = usize::from(*pixel >> 8);
                *pixel = shades[if step < 64 { step } else { 64 + step / 128 }];
            }
        });
    };
    if are_blank { light(fragments) } else { multiply(light, fragments) }
}

#[inline(never)]
fn light_shiny(terms: &Terms, normals: &Varyings<3>, fragments: &mut Fragments) {
    normals.shade(fragments, |_, normal, pixels| {
        let line @ [start, step] = &chord(normal, pixels.len());
        let product =
            |with| Ramp { value: dot_i16(start, with), step: dot_i16(step, with), bend: 0 };
        let (mut square, mut key, mut halfway) =
            (square(line), product(&terms.toward_key), product(&terms.halfway));
        for (pixel, offset) in pixels.iter_mut().zip(0..) {
            let scale = inverse_length(square.advance());
            let unit = || unit_at(normal, offset, scale);
            let cosine = |product: i32| (product >> 14).wrapping_mul(scale);
            *pixel = times(
                *pixel,
                terms.key_lit_shiny(cosine(key.advance()), cosine(halfway.advance()) >> 14, unit),
            );
        }
    });
}

/// The direction so many pixels along a piece, times `scale`, in 2.14.
#[inline(never)]
fn unit_at(ramps: &[Ramp; 3], offset: i32, scale: i32) -> [i32; 3] {
    each!(|axis| (ramps[axis].skipped(offset).value >> FINER).wrapping_mul(scale) >> 14)
}

/// A texel times levels. White gives the levels' own RGB565, and white levels give the texel.
#[inline(always)]
pub fn times(texel: u16, levels: [i32; 3]) -> u16 {
    let texel = u32::from(texel);
    let steps = [texel >> 11, texel << 21 >> 26, texel << 27 >> 27];
    let [red, green, blue] = each!(|i| ((steps[i] + 1) * levels[i].min(255) as u32) >> 8);
    ((red << 6 | green) << 5 | blue) as u16
}

/// One over the root of a 4.28 `square`, in 2.14. Between vertices a normal is hardly ever less
/// than a quarter long.
#[inline(always)]
pub fn inverse_length(square: i32) -> i32 {
    /// Out of line, since it is rare.
    #[cold]
    fn of_short(square: i32) -> i32 {
        inverse_root_q16((square.max(1 << 24) as u32) << 6) as i32
    }
    if square < 1 << 26 {
        return of_short(square);
    }
    inverse_root_q16((square.min((1 << 28) - 1) as u32) << 4) as i32 >> 1
}

/// A direction along a piece as a straight line in 2.14: its start, and its step.
#[inline(always)]
fn chord(ramps: &[Ramp; 3], length: usize) -> [[i32; 3]; 2] {
    let step = |ramp: &Ramp| ramp.skipped(length as i32 / 2).step.wrapping_add(1 << (FINER - 1));
    [each!(|axis| ramps[axis].value >> FINER), each!(|axis| step(&ramps[axis]) >> FINER)]
}

/// The square of a straight line's length is a parabola.
#[inline(always)]
fn square([start, step]: &[[i32; 3]; 2]) -> Ramp {
    let bend = dot_i16(step, step);
    Ramp {
        value: dot_i16(start, start),
        step: (dot_i16(start, step) << 1).wrapping_add(bend),
        bend: bend << 1,
    }
}

/// Sets each fragment to its cosine in 2.14, from the normal's length and its product with the key
/// light.
#[inline(never)]
fn cosines(toward_key: &[i32; 3], normals: &Varyings<3>, fragments: &mut Fragments) {
    normals.shade(fragments, |_, normal, pixels| {
        let line @ [start, step] = &chord(normal, pixels.len());
        let (mut square, mut product, step) =
            (square(line), dot_i16(start, toward_key), dot_i16(step, toward_key));
        let is_near_one = |pixel: usize| {
            (square.skipped(pixel as i32).value.wrapping_sub(29 << 23) as u32) < 5 << 23
        };
        // The square is convex, and a piece is too short for it to dip much between these.
        if is_near_one(0) && is_near_one(pixels.len() / 2) && is_near_one(pixels.len() - 1) {
            // `1 / sqrt(s)` is then within 1/300 of `(3 - s) / 2`.
            let Ramp { value, step: change, bend } = square;
            let scale = Ramp {
                value: (3 << 28) - value,
                step: change.wrapping_neg(),
                bend: bend.wrapping_neg(),
            };
            return scale_products(pixels, product, step, &scale);
        }
        for pixel in pixels {
            *pixel = ((product >> 14).wrapping_mul(inverse_length(square.advance())) >> 14) as u16;
            product = product.wrapping_add(step);
        }
    });
}

/// Sets the pixels to a 4.28 `product` times a 3.29 `scale`, in 2.14.
#[inline(never)]
fn scale_products(pixels: &mut [u16], mut product: i32, step: i32, &(mut scale): &Ramp) {
    for pixel in pixels {
        *pixel = ((product >> 14).wrapping_mul(scale.advance() >> 15) >> 14) as u16;
        product = product.wrapping_add(step);
    }
}

#[inline(never)]
fn mapped_cosines(
    map: &NormalMap,
    toward_key: &Varyings<3>,
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
) {
    if let Some(indices) = &map.indices() {
        sampling::sample_base(indices, triangle, slot, fragments);
        toward_key.shade(fragments, |_, key, pixels| {
            dot_with(key, pixels, |index| map.texel(index.into()))
        });
    } else {
        let key = &mut [Ramp::default(); 3];
        sampling::coordinates(triangle, slot).shade(fragments, |piece, &[mut u, mut v], pixels| {
            toward_key.ramps(piece, key);
            dot_with(key, pixels, |_| map.normal([u.advance(), v.advance()]));
        });
    }
}

/// Sets each pixel to the product in 2.14 of `key` and its `normal`, which has 127 for one.
#[inline(always)]
fn dot_with(key: &[Ramp; 3], pixels: &mut [u16], mut normal: impl FnMut(u16) -> [i32; 3]) {
    let [mut key, step] = normalised(key, pixels.len() as i32 / 2);
    for pixel in pixels {
        *pixel = (dot_i16(&normal(*pixel), &key) >> 16) as u16;
        key = each!(|axis| key[axis].wrapping_add(step[axis]));
    }
}

/// The start and step of a direction's tangent, with 2^23 and a 128th for one.
///
/// Between vertices the vector falls short. Its length at the `middle` does for a piece.
#[inline(never)]
fn normalised(ramps: &[Ramp; 3], middle: i32) -> [[i32; 3]; 2] {
    let middle =
        each!(|i| ramps[i].value.wrapping_add(ramps[i].step.wrapping_mul(middle)) >> FINER);
    let scale = inverse_length(dot_i16(&middle, &middle));
    let scaled = |part: i32| (part >> FINER).wrapping_mul(scale + (scale >> 7)) >> 5;
    [
        each!(|i| scaled(ramps[i].value)),
        each!(|i| scaled(ramps[i].step.wrapping_add(1 << (FINER - 1)))),
    ]
}
