//! What a stage's texels do to the colour so far.

use core::mem::MaybeUninit;

use super::compose::{Alphas, merge};
use super::image::BoundImage;
use super::rgb565;
use crate::arch;
use crate::math::Fx;
use crate::raster::{Fragments, Scratch};

/// How a stage's texel changes the colour so far, which starts as the lit colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Operation {
    /// The texel alone.
    Replace,
    /// The product of the two.
    #[default]
    Modulate,
    /// Twice their product, so that mid-grey changes nothing.
    Modulate2x,
    /// Their sum.
    Add,
    /// So much of the texel, from 0 to 1 in 32nds, and the rest of the colour so far.
    Blend(Fx),
    /// As much of the texel as its [alpha](crate::Texture::with_alpha) says, like a sticker.
    BlendByAlpha,
    /// The dot product of the two as vectors, each encoded as `127 x + 128`, in grey.
    Dot3,
}

/// Does an operation to fragments that all have texels.
pub type Combine = fn(Operation, &BoundImage, &mut Fragments);

impl Operation {
    /// Chosen in a `const`, so that a program links only the operations that it names.
    #[inline(always)]
    pub(super) const fn combiner(self) -> Combine {
        match self {
            Self::Replace => |_, texels, fragments| texels.fetch(fragments),
            Self::Modulate => modulate,
            Self::Modulate2x => |_, texels, fragments| {
                mix(&|layer| texels.fetch(layer), fragments, rgb565::twice_times)
            },
            Self::Add => |_, texels, fragments| {
                mix(&|layer| texels.fetch(layer), fragments, |a, b| {
                    rgb565::plus(a, b, rgb565::WHOLE)
                })
            },
            Self::Dot3 => {
                |_, texels, fragments| mix(&|layer| texels.fetch(layer), fragments, rgb565::dot)
            }
            Self::Blend(_) => |operation, texels, fragments| {
                let Self::Blend(factor) = operation else { return };
                let weight = weight(factor);
                mix(&|layer| texels.fetch(layer), fragments, |under, texel| {
                    rgb565::between(under, texel, weight)
                });
            },
            Self::BlendByAlpha => blend_by_alpha,
        }
    }
}

/// Calls `combine` with each chunk of the fragments, and its texels end to end.
#[inline(never)]
pub fn with_texels(
    fetch: &dyn Fn(&mut Fragments),
    fragments: &mut Fragments,
    combine: &dyn Fn(&mut Fragments, &[u16]),
) {
    let room = &mut MaybeUninit::uninit();
    let layer = Scratch::<512>::new(room);
    if let Some(texels) = layer.shade(fragments, &mut |layer| fetch(layer)) {
        return combine(fragments, texels);
    }
    fragments.in_chunks(layer.capacity(), &mut |chunk| {
        if let Some(texels) = layer.shade(chunk, &mut |layer| fetch(layer)) {
            combine(chunk, texels);
        }
    });
}

/// Sets each fragment to `mix` of it and the texel that `fetch` gives it.
#[inline(always)]
pub fn mix(
    fetch: &dyn Fn(&mut Fragments),
    fragments: &mut Fragments,
    mix: impl Fn(u16, u16) -> u16,
) {
    with_texels(fetch, fragments, &|chunk, mut texels| {
        chunk.for_each(|_, pixels| {
            let texels = texels.split_off(..pixels.len()).unwrap_or_default();
            pixels.iter_mut().zip(texels).for_each(|(pixel, &texel)| *pixel = mix(*pixel, texel));
        });
    });
}

fn modulate(_: Operation, texels: &BoundImage, fragments: &mut Fragments) {
    multiply(&|layer| texels.fetch(layer), fragments);
}

/// Multiplies each fragment by the texel that `fetch` gives it.
#[inline(always)]
pub fn multiply(fetch: &dyn Fn(&mut Fragments), fragments: &mut Fragments) {
    // SAFETY: the runs' pixels are borrowed, and a chunk has a texel for each.
    with_texels(fetch, fragments, &|chunk, texels| unsafe {
        arch::multiply(chunk.runs(), texels.as_ptr())
    });
}

fn weight(factor: Fx) -> u32 {
    (factor.to_bits().clamp(0, 0x1_0000) as u32 + 0x400) >> 11
}

/// Blends fragments that hold their texels over one colour.
pub fn blend_over(under: u16, factor: Fx, fragments: &mut Fragments) {
    rgb565::fade(fragments, under, rgb565::WHOLE - weight(factor));
}

fn blend_by_alpha(_: Operation, texels: &BoundImage, fragments: &mut Fragments) {
    let Some(mask) = texels.alpha() else { return texels.fetch(fragments) };
    let [colors, alphas] = &mut [const { MaybeUninit::uninit() }; 2];
    let (colors, alphas) = (<Scratch>::new(colors), <Scratch>::new(alphas));
    fragments.in_chunks(colors.capacity(), &mut |chunk| {
        let Some(colors) = colors.shade(chunk, &mut |layer| texels.fetch(layer)) else { return };
        let Some(alphas) = alphas.shade(chunk, &mut |layer| mask.fetch(layer)) else { return };
        arch::for_each_pair(alphas, rgb565::green_levels);
        merge(chunk, colors, Alphas::Each(alphas), 1);
    });
}
