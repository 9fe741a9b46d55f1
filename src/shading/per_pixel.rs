//! Light at each pixel, with or without a normal map.
//!
//! The draw's uniforms hold the object's [`Terms`] and its other lights. The varyings are the normal
//! and the position in the lighting axes, and then a normal map's coordinates and its two other
//! axes. Under the key light alone a normal map needs less: its coordinates, and the direction to
//! the key light in its own axes.

use super::dither::Dither;
use super::key_light::{self, FINER, Shades, inverse_length, times};
use super::lit_color;
use super::program::{Base, Context};
use super::surface::Surface;
use super::tangents::face_tangents;
use super::texgen::MeshCorner;
use crate::arch::{self, PACKED_FRACTION_BITS, Run, pack_color};
use crate::geometry::lighting::{Incident, Terms};
use crate::list::{Record, take, take_many};
use crate::math::wide::dot_i16;
use crate::math::{Direction, Ramp, each};
use crate::raster::{Fragments, Triangle, Varyings};
use crate::scene::{NormalMap, NormalSpace};

/// Which varyings a draw has.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(C)]
pub struct Layout {
    /// Where the position and a normal map's values start, or zero if it has none.
    position: u8,
    map: u8,
    /// One if they are a normal map's under the key light alone.
    is_key_lit_map: u8,
    pub varyings: u8,
    /// Keeps it aligned like a word.
    word: [u32; 0],
}

// SAFETY: it is `repr(C)`, and its four bytes fill a word.
unsafe impl Record for Layout {}

impl Layout {
    pub fn new(surface: &Surface, is_dithered: bool, map: Option<NormalSpace>) -> Self {
        let is_key_lit = surface.others.is_empty();
        let is_plain = is_key_lit
            && !surface.terms.is_shiny()
            && !is_dithered
            && surface.mesh().colors.is_empty()
            && surface.axes.keeps_directions();
        let (position, end) = if is_key_lit { (0, 3) } else { (3, 6) };
        let (map, is_key_lit_map, varyings) = match map {
            Some(_) if is_plain => (0, 1, 5),
            Some(_) => (end, 0, end + 8),
            None => (0, 0, end),
        };
        Self { position, map, is_key_lit_map, varyings, word: [] }
    }

    /// Sets a corner's varyings.
    #[inline(always)]
    pub fn set(
        &self,
        surface: &Surface,
        map: Option<NormalSpace>,
        corner: &MeshCorner,
        varyings: &mut [u32],
    ) {
        let (axes, mut varyings) = (&surface.axes, varyings.iter_mut());
        let mut put = |parts: &[i32]| {
            parts.iter().zip(&mut varyings).for_each(|(part, room)| *room = *part as u32)
        };
        let finer = |parts: [i32; 3]| {
            parts.map(|part| if corner.corner.back { -part } else { part } << FINER)
        };
        let (normal, uv) = (corner.normal(), corner.uv(false).map(|part| part.to_bits()));
        let [right, up, out] = match map {
            Some(NormalSpace::Object) => axes.normal_axes(),
            Some(NormalSpace::Tangent) => {
                let stored = corner.mesh.tangents.get(corner.corner.vertex).copied();
                let [right, up] = stored.unwrap_or_else(|| face_tangents(corner, &normal));
                [axes.tangent(&right), axes.tangent(&up), axes.normal(&normal, false)]
            }
            None => [axes.normal(&normal, false); 3],
        };
        if self.is_key_lit_map != 0 {
            put(&finer(
                [right, up, out].map(|axis| dot_i16(&axis, &surface.terms.toward_key) >> 14),
            ));
            return put(&uv);
        }
        put(&finer(out));
        if self.position != 0 {
            put(&axes.position(corner.position()).map(|part| part >> 2));
        }
        if self.map != 0 {
            put(&uv);
            put([right, up].map(finer).as_flattened());
        }
    }
}

/// Lit at each pixel, with a normal map if it is `MAPPED`.
pub struct PerPixel<const MAPPED: bool>;

impl<const MAPPED: bool> Base for PerPixel<MAPPED> {
    const MAPPED: bool = MAPPED;

    #[inline(always)]
    fn modulate(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        Self::light(context, triangle, Under::Texels, fragments);
    }

    #[inline(always)]
    fn fill(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        Self::light(context, triangle, Under::Nothing, fragments);
    }
}

/// Lit at each pixel, over vertex colours that stand for a texture and are drawn first as one is.
pub struct PerPixelOverColors;

impl Base for PerPixelOverColors {
    const COLORS_FIRST: bool = true;

    fn modulate(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        lit_color::modulate(triangle, false, fragments);
        PerPixel::<false>::light(context, triangle, Under::VertexColors, fragments);
    }

    fn fill(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        lit_color::fill(triangle, fragments);
        PerPixel::<false>::light(context, triangle, Under::VertexColors, fragments);
    }
}

/// What the fragments hold before they are lit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Under {
    Nothing,
    Texels,
    VertexColors,
}

impl<const MAPPED: bool> PerPixel<MAPPED> {
    #[inline(never)]
    fn light(context: &Context, triangle: &Triangle, under: Under, fragments: &mut Fragments) {
        let mut uniforms = context.more;
        let (Some(layout), Some(terms)) =
            (take::<Layout>(&mut uniforms), take::<Terms>(&mut uniforms))
        else {
            return;
        };
        // Under the key light alone, a matt surface has shades in place of other lights.
        let shades = if layout.position == 0 { take::<Shades>(&mut uniforms) } else { None };
        let count = uniforms.len() / Incident::WORDS;
        let others = take_many(&mut uniforms, count).unwrap_or_default();
        let colors = &triangle.face.colors();
        let is_white = under == Under::VertexColors
            || lit_color::common(colors).is_some_and(|color| color.0 << 8 == !255);
        let are_blank = under == Under::Nothing;
        let is_plain = others.is_empty() && is_white && context.uniforms.is_dithered == 0;
        let is_key_lit = layout.is_key_lit_map != 0 || is_plain && context.normal_map.is_none();
        if are_blank && !(is_key_lit && shades.is_some()) {
            fragments.for_each(|_, pixels| arch::fill_pixels(pixels, 0xffff));
        }
        if is_key_lit {
            return key_light::light::<MAPPED>(
                terms,
                shades,
                are_blank,
                context.normal_map,
                triangle,
                context.slot,
                fragments,
            );
        }
        AnyLights { context, layout, terms, others, is_white }.light::<MAPPED>(triangle, fragments);
    }
}

#[inline(always)]
fn at(ramps: &[Ramp; 3], pixel: i32) -> [i32; 3] {
    each!(|axis| ramps[axis].skipped(pixel).value)
}

/// Any lights on any surface.
struct AnyLights<'l> {
    context: &'l Context<'l>,
    layout: &'l Layout,
    terms: &'l Terms,
    others: &'l [Incident],
    /// Whether the face has no colours of its own.
    is_white: bool,
}

impl AnyLights<'_> {
    #[inline(never)]
    fn light<const MAPPED: bool>(&self, triangle: &Triangle, fragments: &mut Fragments) {
        let Self { context, layout, terms, others, is_white } = *self;
        // Matt light from lamps with no beam has no detail that is finer than its changes.
        let is_smooth = !MAPPED && !terms.is_shiny() && !others.iter().any(Incident::has_beam);
        let (slot, affine) =
            (context.slot, triangle.is_affine(u32::from(!MAPPED) + u32::from(is_smooth)));
        let three = |first: u8| triangle.varyings::<3>(slot + usize::from(first), affine);
        let position = (layout.position != 0).then(|| three(layout.position));
        let own = (!is_white).then(|| {
            triangle.interpolate(affine, |i| lit_color::channel(&triangle.face.colors(), i))
        });
        let map = context
            .normal_map
            .filter(|_| MAPPED)
            .map(|map| (map, [0, 2, 5].map(|first| three(layout.map + first))));
        three(0).shade(fragments, |piece, normal, pixels| {
            let position = position.as_ref().map(|position| ramps(position, piece));
            let own = own.as_ref().map(|own| ramps(own, piece));
            let map = map
                .as_ref()
                .filter(|_| MAPPED)
                .map(|(map, values)| (map, values.each_ref().map(|values| ramps(values, piece))));
            let light = &|pixel: i32| {
                let normal = match map.as_ref().filter(|_| MAPPED) {
                    None => {
                        let parts = at(normal, pixel);
                        let parts = each!(|axis| parts[axis] >> FINER);
                        let scale = inverse_length(dot_i16(&parts, &parts));
                        each!(|axis| parts[axis].wrapping_mul(scale) >> 14)
                    }
                    Some((map, values)) => mapped_normal(map, values, pixel, at(normal, pixel)),
                };
                let position = position.as_ref().map_or([0; 3], |ramps| at(ramps, pixel));
                let own =
                    own.as_ref().map(|ramps| at(ramps, pixel).map(|it| (it >> 16).clamp(0, 255)));
                let levels = terms.lit(
                    (others, Incident::add_placed),
                    &normal,
                    &each!(|i| position[i] << 2),
                    own.as_ref(),
                );
                each!(|i| levels[i].min(255))
            };
            let mut dither =
                (context.uniforms.is_dithered != 0).then(|| Dither::new(piece.x, piece.y));
            if is_smooth && dither.is_none() {
                return multiply_by(pixels, light);
            }
            for (pixel, n) in pixels.iter_mut().zip(0..) {
                let levels = light(n);
                *pixel = match &mut dither {
                    None => times(*pixel, levels),
                    Some(dither) => dither.next(*pixel, each!(|i| levels[i] as u32 * 257)),
                };
            }
        });
    }
}

/// How far apart smooth light is worked out, and the most levels by which it may change over that
/// way and be interpolated. A terminator in between is then a quarter of that out.
const SPACING: usize = 5;
const MOST_CHANGE: i32 = 15;

/// Multiplies each pixel by the `light` at its place, worked out every few pixels, and at
/// those between where it changes quickly.
#[inline(never)]
fn multiply_by(pixels: &mut [u16], light: &dyn Fn(i32) -> [i32; 3]) {
    /// `256 / gap`.
    const FRACTIONS: [i32; SPACING] = [256, 128, 85, 64, 51];
    let Some((first, mut rest)) = pixels.split_first_mut() else { return };
    let (mut place, mut before) = (0, light(0));
    *first = times(*first, before);
    while let Some(group @ [_, ..]) = rest.split_off_mut(..SPACING.min(rest.len())) {
        let (gap, fraction) = (group.len() as i32, FRACTIONS[(group.len() - 1).min(SPACING - 1)]);
        let Some((last, between)) = group.split_last_mut() else { return };
        let after = light(place + gap);
        let change = each!(|i| after[i] - before[i]);
        if (change[0].abs() | change[1].abs() | change[2].abs()) <= MOST_CHANGE {
            let mut color =
                pack_color(each!(|i| (2 * before[i] + 1) << (PACKED_FRACTION_BITS[i] - 1)));
            let step =
                pack_color(each!(|i| (change[i] * fraction) / (256 >> PACKED_FRACTION_BITS[i])));
            for pixel in between {
                color = color.wrapping_add(step);
                *pixel = arch::shaded::<true>(*pixel, color);
            }
        } else {
            between
                .iter_mut()
                .zip(place + 1..)
                .for_each(|(pixel, n)| *pixel = times(*pixel, light(n)));
        }
        (*last, before, place) = (times(*last, after), after, place + gap);
    }
}

#[inline(never)]
fn ramps(values: &Varyings<3>, piece: &Run) -> [Ramp; 3] {
    let mut ramps = [Ramp::default(); 3];
    values.ramps(piece, &mut ramps);
    ramps
}

/// The normal at a pixel from a map, given its coordinates, its right and up axes, and its third.
#[inline(never)]
fn mapped_normal(map: &NormalMap, values: &[[Ramp; 3]; 3], pixel: i32, out: [i32; 3]) -> [i32; 3] {
    let [[u, v, _], right, up] = values.each_ref().map(|ramps| at(ramps, pixel));
    let texel = map.normal([u, v]);
    Direction::with_length(each!(|axis| dot_i16(&texel, &[right[axis], up[axis], out[axis]])))
        .0
        .parts()
}
