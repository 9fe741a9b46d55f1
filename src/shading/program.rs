//! The shader of a built-in material: its lit colour, and then its texture stages.
//!
//! A vertex's varyings are its colour, unless faces have theirs; the coordinates of each stage; and
//! what light at each pixel needs.

use core::marker::PhantomData;

use super::compose::draw_composed;
use super::cutout::cut_out;
use super::image::{BoundImage, StageImage, texture_fetch};
use super::operation::{blend_over, mix};
use super::shader::{AlphaFormat, Shader, draw_opaque};
use super::{Look, Operation, TextureStage, dither, lit_color, rgb565, sampling};
use crate::arch;
use crate::list::{Batch, Canvas, Color, Faces, Record, take};
use crate::math::each;
use crate::raster::{Fragments, Scratch, Triangle};
use crate::scene::{Filter, NormalMap, Raster, Texture};

/// The first uniforms of a draw.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Uniforms {
    /// As [`Raster::to_word`].
    pub raster: u32,
    /// RGB565, to be added after the stages.
    pub emission: u16,
    /// One if every lit colour is a grey.
    pub is_grey: u8,
    pub is_dithered: u8,
}

// SAFETY: it is `repr(C)`, and its integers fill whole words with no padding.
unsafe impl Record for Uniforms {}

/// What a [`Base`] may need to know of a draw.
pub struct Context<'c> {
    pub uniforms: &'c Uniforms,
    /// The uniforms after those.
    pub more: &'c [u32],
    pub normal_map: Option<&'c NormalMap<'c>>,
    /// The first varying after the stages'.
    pub slot: usize,
}

impl Context<'_> {
    #[inline(always)]
    fn emit(&self, fragments: &mut Fragments) {
        if self.uniforms.emission != 0 {
            emit(self.uniforms.emission, fragments);
        }
    }
}

/// The lit colour, which the stages start from.
pub trait Base {
    /// Whether it reads a normal map.
    const MAPPED: bool = false;
    /// Whether light at each pixel takes vertex colours as it does a stage.
    const COLORS_FIRST: bool = false;

    /// Multiplies the fragments by it.
    fn modulate(context: &Context, triangle: &Triangle, fragments: &mut Fragments);

    /// The colour that it multiplies the whole face by, if there is one.
    fn tint(_: &Triangle) -> Option<Color> {
        None
    }

    /// As [`Shader::blend`].
    fn blend(_: &Triangle, _weight: u32, _: &mut Fragments) -> bool {
        false
    }

    /// Sets the fragments to it.
    fn fill(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        fragments.for_each(|_, pixels| arch::fill_pixels(pixels, 0xffff));
        Self::modulate(context, triangle, fragments);
    }
}

/// Lit before the pixels.
pub struct VertexLit;

impl Base for VertexLit {
    #[inline(always)]
    fn modulate(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        lit_color::modulate(triangle, context.uniforms.is_grey != 0, fragments);
    }

    #[inline(always)]
    fn tint(triangle: &Triangle) -> Option<Color> {
        lit_color::common(&triangle.face.colors())
    }

    #[inline(always)]
    fn blend(triangle: &Triangle, weight: u32, fragments: &mut Fragments) -> bool {
        lit_color::blend(triangle, weight, fragments)
    }

    #[inline(always)]
    fn fill(_: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        lit_color::fill(triangle, fragments);
    }
}

/// Lit before the pixels, and dithered after it has multiplied a first texture.
pub struct DitheredVertexLit;

impl Base for DitheredVertexLit {
    #[inline(always)]
    fn modulate(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        dither::modulate(triangle, context.uniforms.is_grey != 0, fragments);
    }

    #[inline(always)]
    fn fill(context: &Context, triangle: &Triangle, fragments: &mut Fragments) {
        dither::fill(triangle, context.uniforms.is_grey != 0, fragments);
    }
}

/// The stages of a material, whose coordinates start at a slot.
pub trait Stages {
    fn varyings(&self) -> usize;

    fn normal_map(&self) -> Option<&NormalMap<'_>> {
        None
    }

    /// The texture, if they are that alone with no mipmaps.
    fn only_texture(&self) -> Option<&Texture<'_>> {
        None
    }

    /// Sets the fragments to their colours, with `base` to set or multiply them by the lit colour.
    fn colors<B: Base>(
        &self,
        context: &Context,
        triangle: &Triangle,
        slot: usize,
        fragments: &mut Fragments,
    );

    /// Calls `work` with the texels of each alpha, and the fragments that it reaches.
    fn for_each_mask(
        &self,
        triangle: &Triangle,
        slot: usize,
        fragments: &mut Fragments,
        work: &mut dyn FnMut(&BoundImage, &mut Fragments),
    );

    fn has_masks(&self, triangle: &Triangle) -> bool;
}

/// One texture, which is a look of one stage that links no code for others.
pub struct Single<'t, const MIPMAPPED: bool>(pub &'t Texture<'t>);

impl<const MIPMAPPED: bool> Stages for Single<'_, MIPMAPPED> {
    #[inline(always)]
    fn varyings(&self) -> usize {
        2
    }

    #[inline(always)]
    fn only_texture(&self) -> Option<&Texture<'_>> {
        (!MIPMAPPED).then_some(self.0)
    }

    #[inline(always)]
    fn colors<B: Base>(
        &self,
        context: &Context,
        triangle: &Triangle,
        slot: usize,
        fragments: &mut Fragments,
    ) {
        if !MIPMAPPED
            && let Some(palette) = self.0.palette().filter(|_| self.0.filter() == Filter::Nearest)
            && let Some(color) = B::tint(triangle)
            && fragments.count() > 2 * palette.len() + 32
        {
            return sampling::sample_tinted(self.0, color, triangle, slot, fragments);
        }
        let sample = if MIPMAPPED { sampling::sample_mipmaps } else { sampling::sample_base };
        sample(self.0, triangle, slot, fragments);
        B::modulate(context, triangle, fragments);
    }

    fn for_each_mask(
        &self,
        triangle: &Triangle,
        slot: usize,
        fragments: &mut Fragments,
        work: &mut dyn FnMut(&BoundImage, &mut Fragments),
    ) {
        if let Some(mask) = self.0.alpha() {
            let fetch = const { texture_fetch(MIPMAPPED) };
            work(
                &BoundImage { image: StageImage::Texture(mask), fetch, triangle, slot },
                fragments,
            );
        }
    }

    fn has_masks(&self, _: &Triangle) -> bool {
        self.0.alpha().is_some()
    }
}

impl Stages for Look<'_> {
    fn varyings(&self) -> usize {
        self.stages.iter().fold(0, |sum, stage| sum + stage.texgen.varyings)
    }

    fn normal_map(&self) -> Option<&NormalMap<'_>> {
        Look::normal_map(self)
    }

    #[inline(always)]
    fn colors<B: Base>(
        &self,
        context: &Context,
        triangle: &Triangle,
        mut slot: usize,
        fragments: &mut Fragments,
    ) {
        let mut stages = self.stages;
        match stages {
            // The lit colour has more bits than a texel, so it is best multiplied in second.
            [first, rest @ ..]
                if first.covers(triangle, slot)
                    && matches!(first.operation, Operation::Modulate | Operation::Replace) =>
            {
                first.texels(triangle, slot).fetch(fragments);
                if first.operation == Operation::Modulate {
                    B::modulate(context, triangle, fragments);
                }
                (stages, slot) = (rest, slot + first.texgen.varyings);
            }
            [first @ TextureStage { operation: Operation::Blend(factor), .. }, rest @ ..]
                if first.covers(triangle, slot) && B::tint(triangle).is_some() =>
            {
                first.texels(triangle, slot).fetch(fragments);
                blend_over(B::tint(triangle).unwrap_or_default().to_rgb565(), *factor, fragments);
                (stages, slot) = (rest, slot + first.texgen.varyings);
            }
            _ => B::fill(context, triangle, fragments),
        }
        for stage in stages {
            stage.apply(&stage.texels(triangle, slot), fragments);
            slot += stage.texgen.varyings;
        }
    }

    fn for_each_mask(
        &self,
        triangle: &Triangle,
        mut slot: usize,
        fragments: &mut Fragments,
        work: &mut dyn FnMut(&BoundImage, &mut Fragments),
    ) {
        for stage in self.stages {
            if let Some(mask) = &stage.mask(triangle, slot) {
                stage.where_it_reaches(mask, fragments, |fragments| work(mask, fragments));
            }
            slot += stage.texgen.varyings;
        }
    }

    fn has_masks(&self, triangle: &Triangle) -> bool {
        self.stages.iter().any(|stage| stage.mask(triangle, 0).is_some())
    }
}

struct Program<'p, B, S> {
    context: Context<'p>,
    stages: &'p S,
    /// Of the first stage's coordinates.
    slot: usize,
    base: PhantomData<B>,
}

impl<B: Base, S: Stages> Shader for Program<'_, B, S> {
    #[inline(never)]
    fn colors(&self, triangle: &Triangle, fragments: &mut Fragments) {
        self.stages.colors::<B>(&self.context, triangle, self.slot, fragments);
        self.context.emit(fragments);
    }

    fn cut_out(
        &self,
        triangle: &Triangle,
        least: u32,
        chunk: (&mut Fragments, &mut Scratch),
        passed: &mut dyn FnMut(&mut Fragments),
    ) -> bool {
        let Some(texture) = self.stages.only_texture() else { return false };
        vertex_alpha(triangle) == Some(255)
            && cut_out(texture, (triangle, self.slot), least, chunk, |fragments| {
                B::modulate(&self.context, triangle, fragments);
                self.context.emit(fragments);
                passed(fragments);
            })
    }

    fn blend(&self, triangle: &Triangle, weight: u32, fragments: &mut Fragments) -> bool {
        self.stages.varyings() == 0 && B::blend(triangle, weight, fragments)
    }

    fn even_alpha(&self, triangle: &Triangle) -> Option<u32> {
        vertex_alpha(triangle).filter(|_| !self.stages.has_masks(triangle))
    }

    fn alphas(&self, triangle: &Triangle, fragments: &mut Fragments) -> AlphaFormat {
        let even = vertex_alpha(triangle);
        // A lone stage with two coordinates covers the face, so its alpha can be all there is.
        let is_alone =
            even == Some(255) && self.stages.varyings() == 2 && self.stages.has_masks(triangle);
        if !is_alone {
            set_vertex_alphas(triangle, even, fragments);
        }
        self.stages.for_each_mask(triangle, self.slot, fragments, &mut |mask, fragments| {
            if is_alone {
                return mask.fetch(fragments);
            }
            mix(&|layer| mask.fetch(layer), fragments, |alpha, texel| {
                (((u32::from(alpha) + 1) * rgb565::green_levels(texel.into())) >> 8) as u16
            });
        });
        if is_alone { AlphaFormat::Green } else { AlphaFormat::Level }
    }
}

#[inline(never)]
fn emit(emission: u16, fragments: &mut Fragments) {
    fragments.for_each(|_, pixels| {
        pixels.iter_mut().for_each(|pixel| *pixel = rgb565::plus(*pixel, emission, rgb565::WHOLE));
    });
}

/// The alpha of all three corners, if they have the same.
fn vertex_alpha(triangle: &Triangle) -> Option<u32> {
    let colors = triangle.face.colors();
    let [a, b, c] = each!(|corner| colors[corner].alpha());
    (a == b && a == c).then_some(a)
}

#[inline(never)]
fn set_vertex_alphas(triangle: &Triangle, even: Option<u32>, fragments: &mut Fragments) {
    if let Some(alpha) = even {
        return fragments.for_each(|_, alphas| arch::fill_pixels(alphas, alpha as u16));
    }
    let colors = triangle.face.colors();
    let levels = |_| each!(|corner| (colors[corner].alpha() << 16 | 0x8000) as i32);
    triangle.interpolate::<1>(triangle.is_affine(0), levels).shade(
        fragments,
        |_, &[mut ramp], alphas| {
            alphas.fill_with(|| (ramp.advance() >> 16).clamp(0, 255) as u16);
        },
    );
}

/// Draws a batch. It is `COMPOSED` if its [`Raster`] needs that.
///
/// # Safety
/// The batch must be of faces.
#[inline(always)]
pub unsafe fn paint<B: Base, S: Stages, const COMPOSED: bool>(
    stages: &S,
    batch: &Batch,
    canvas: &mut Canvas,
) {
    // SAFETY: as the caller promises.
    let faces = unsafe { Faces::new(batch, canvas.rows()) };
    let (mut more, slot) = (faces.uniforms, usize::from(!faces.format.has_face_color()));
    let Some(uniforms) = take::<Uniforms>(&mut more) else { return };
    let context =
        Context { uniforms, more, normal_map: stages.normal_map(), slot: slot + stages.varyings() };
    let program = &Program { context, stages, slot, base: PhantomData::<B> };
    if COMPOSED {
        draw_composed(program, &Raster::from_word(uniforms.raster), batch.depth_cue, faces, canvas);
    } else {
        draw_opaque(program, faces, canvas);
    }
}
