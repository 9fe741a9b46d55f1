//! What follows a shader's colours: the alpha test, late depth, the depth cue and blending.

use core::mem::MaybeUninit;

use super::blend::{STRONG_ALPHA, blend};
use super::rgb565;
use super::shader::{AlphaFormat, Shader};
use crate::arch;
use crate::list::{Canvas, DepthCue, Faces, PIXEL, bounds, covered};
use crate::math::{Gradient, each};
use crate::raster::{DepthTest, Depths, Fragments, Scratch, Triangle};
use crate::scene::{Blend, Raster};

/// Draws faces whose pixels reach the picture as `raster` says.
#[inline(never)]
pub fn draw_composed(
    shader: &dyn Shader,
    raster: &Raster,
    depth_cue: Option<&DepthCue>,
    faces: Faces,
    canvas: &mut Canvas,
) {
    let test = match raster.depth_test {
        true if raster.blend != Blend::Opaque => DepthTest::Blend,
        true if raster.claims_depth() => DepthTest::Write,
        true => DepthTest::Read,
        false => DepthTest::Ignore,
    };
    let [colors, alphas] = &mut [const { MaybeUninit::uninit() }; 2];
    let (colors, alphas, least) =
        (<Scratch>::new(colors), <Scratch>::new(alphas), u32::from(raster.alpha_test));
    let writes_late = raster.depth_write && test != DepthTest::Write;
    Triangle::for_each(faces, |triangle| {
        let even = if raster.uses_alpha() { shader.even_alpha(triangle) } else { Some(255) };
        let is_coarse = match raster.blend {
            Blend::Opaque => true,
            Blend::Alpha => even.is_some_and(|alpha| alpha >= STRONG_ALPHA),
            Blend::Additive => false,
        };
        if !is_coarse {
            let (left, right) = bounds(each!(|corner| triangle.face.vertex(corner).point.x()));
            canvas.prepare_residues(covered(left - PIXEL, right + PIXEL));
        }
        let is_plain = raster.blend == Blend::Alpha && depth_cue.is_none() && !writes_late;
        let in_place = even.filter(|&alpha| is_plain && alpha >= STRONG_ALPHA.max(least));
        triangle.for_each_visible(canvas, test, |fragments, depths| {
            if in_place
                .is_some_and(|alpha| shader.blend(triangle, rgb565::weight(alpha), fragments))
            {
                return;
            }
            fragments.in_chunks(colors.capacity(), &mut |chunk| {
                let write_depth = &mut |passed: &mut Fragments| {
                    if writes_late {
                        depths.write::<0>(triangle.depth(), passed);
                    }
                };
                if raster.blend == Blend::Opaque
                    && shader.cut_out(triangle, least, (chunk, alphas), write_depth)
                {
                    return;
                }
                let (mut format, mut each) = (AlphaFormat::Level, &mut [][..]);
                if even.is_none() {
                    let set = &mut |layer: &mut Fragments| format = shader.alphas(triangle, layer);
                    each = alphas.shade(chunk, set).unwrap_or_default();
                }
                if raster.blend != Blend::Opaque && format == AlphaFormat::Green {
                    arch::for_each_pair(each, rgb565::green_levels);
                    format = AlphaFormat::Level;
                }
                let alphas = even.map_or(Alphas::Each(each), Alphas::Even);
                if raster.blend == Blend::Opaque {
                    return alphas.passing(format, least, chunk, &mut |passed| {
                        write_depth(passed);
                        shader.colors(triangle, passed);
                    });
                }
                let Some(colors) = colors.shade(chunk, &mut |layer| shader.colors(triangle, layer))
                else {
                    return;
                };
                if let Some(cue) = depth_cue {
                    let toward = if raster.blend == Blend::Additive { 0 } else { cue.color };
                    fade(cue, toward, triangle.depth(), chunk, colors);
                }
                if writes_late {
                    alphas.passing(format, least, chunk, &mut |passed| {
                        depths.write::<{ Canvas::RESIDUE }>(triangle.depth(), passed)
                    });
                }
                let (least, layer) = (least.max(1), (&*colors, alphas));
                match raster.blend {
                    _ if is_coarse => merge(chunk, colors, alphas, least),
                    Blend::Additive => merge_finely::<true>(chunk, depths, layer, least),
                    _ => merge_finely::<false>(chunk, depths, layer, least),
                }
            });
        });
    });
}

/// The alphas of a chunk's pixels.
#[derive(Clone, Copy)]
pub enum Alphas<'a> {
    Even(u32),
    /// With its runs end to end.
    Each(&'a [u16]),
}

impl Alphas<'_> {
    /// Calls `work` with the fragments of the chunk that have at `least` so much.
    #[inline(always)]
    fn passing(
        self,
        format: AlphaFormat,
        least: u32,
        chunk: &mut Fragments,
        work: &mut dyn FnMut(&mut Fragments),
    ) {
        match self {
            Self::Even(alpha) if alpha < least => {}
            Self::Even(_) => work(chunk),
            Self::Each(alphas) => retain(chunk, alphas, format, least, work),
        }
    }
}

#[inline(never)]
fn retain(
    chunk: &mut Fragments,
    alphas: &[u16],
    format: AlphaFormat,
    least: u32,
    work: &mut dyn FnMut(&mut Fragments),
) {
    let (shift, least) = match format {
        AlphaFormat::Level => (24, least << 24),
        AlphaFormat::Green => (rgb565::GREEN_TO_TOP, rgb565::least_green(least)),
    };
    chunk.retain::<false>(alphas, |alpha| u32::from(alpha) << shift >= least, work);
}

/// Mixes in the `colors` that have an alpha of at `least` so much, each with its weight of 32.
#[inline(never)]
pub fn merge(chunk: &mut Fragments, mut colors: &[u16], alphas: Alphas, least: u32) {
    match alphas {
        Alphas::Even(alpha) if alpha < least => {}
        Alphas::Even(alpha) => chunk.for_each(|_, pixels| {
            let (colors, weight) =
                (colors.split_off(..pixels.len()).unwrap_or_default(), rgb565::weight(alpha));
            pixels
                .iter_mut()
                .zip(colors)
                .for_each(|(pixel, &color)| *pixel = rgb565::between(*pixel, color, weight));
        }),
        Alphas::Each(mut alphas) => chunk.for_each(|_, pixels| {
            let colors = colors.split_off(..pixels.len()).unwrap_or_default();
            let alphas = alphas.split_off(..pixels.len()).unwrap_or_default();
            for ((pixel, &color), &alpha) in pixels.iter_mut().zip(colors).zip(alphas) {
                if u32::from(alpha) >= least {
                    *pixel = rgb565::between(*pixel, color, rgb565::weight(alpha.into()));
                }
            }
        }),
    }
}

/// As [`merge`], with the residues in the `depths`.
#[inline(never)]
fn merge_finely<const ADDS: bool>(
    chunk: &mut Fragments,
    depths: &mut Depths,
    (colors, alphas): (&[u16], Alphas),
    least: u32,
) {
    let (even, each) = match alphas {
        Alphas::Even(alpha) => (alpha, &[][..]),
        Alphas::Each(alphas) => (0, alphas),
    };
    let (mut colors, mut each) = (colors.iter(), each.iter());
    chunk.for_each(|run, pixels| {
        // SAFETY: the chunk was lent with the depths.
        let words = unsafe { depths.under(run) };
        for ((pixel, word), &color) in pixels.iter_mut().zip(words).zip(&mut colors) {
            let alpha = each.next().map_or(even, |&alpha| alpha.into());
            if alpha >= least {
                blend::<ADDS>(pixel, word, color, alpha);
            }
        }
    });
}

#[inline(never)]
fn fade(
    cue: &DepthCue,
    toward: u16,
    depth: &Gradient,
    chunk: &mut Fragments,
    mut colors: &mut [u16],
) {
    for run in chunk.runs() {
        let (colors, mut here) =
            (colors.split_off_mut(..run.length).unwrap_or_default(), depth.at(run.x, run.y));
        for colors in colors.chunks_mut(16) {
            let depths = [(); 16].map(|()| {
                here = here.wrapping_add(depth.dx);
                here.wrapping_sub(depth.dx)
            });
            (cue.fade)(cue, colors, &depths, toward);
        }
    }
}
