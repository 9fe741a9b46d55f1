//! The alpha test of a texture whose alpha has the same layout, so that one addressing serves both.

use super::rgb565::{GREEN_TO_TOP, least_green};
use super::sampling::sample_base;
use crate::arch::{PackedImage, Run};
use crate::raster::{Fragments, Scratch, Triangle};
use crate::scene::{Texels, Texture};

/// Calls `shade` with the fragments that have an alpha of at `least` so much, set to the texture's
/// colours at the coordinates in `slot`. Returns false, with nothing done, if the two differ in layout.
#[inline(always)]
pub fn cut_out(
    texture: &Texture,
    (triangle, slot): (&Triangle, usize),
    least: u32,
    (chunk, scratch): (&mut Fragments, &mut Scratch),
    mut shade: impl FnMut(&mut Fragments),
) -> bool {
    let Some((indices, alpha)) = &texture.indices_and_alpha() else { return false };
    let sample = &mut |layer: &mut Fragments| sample_base(indices, triangle, slot, layer);
    let Some(indices) = scratch.shade(chunk, sample) else { return false };
    // SAFETY: they are indices of both images, and the runs' pixels are borrowed.
    unsafe {
        retain_indices(chunk, indices, alpha, least, &mut |passed| {
            match texture.texels() {
                Texels::Rgb565(_) => look_up::<16>(texture.image(), passed.runs()),
                Texels::Indexed8 { .. } => look_up::<8>(texture.image(), passed.runs()),
                Texels::Indexed4 { .. } => look_up::<4>(texture.image(), passed.runs()),
            }
            shade(passed);
        })
    };
    true
}

/// Sets the fragments that pass to their `indices`, which must be those of the 8-bit `alpha`.
#[inline(never)]
unsafe fn retain_indices(
    chunk: &mut Fragments,
    indices: &[u16],
    &alpha: &PackedImage,
    least: u32,
    shade: &mut dyn FnMut(&mut Fragments),
) {
    // SAFETY: as the caller promises.
    let texel = |index: u16| u32::from(unsafe { alpha.texel::<8>(index.into()) });
    let least = least_green(least);
    chunk.retain::<true>(indices, |index| texel(index) << GREEN_TO_TOP >= least, shade);
}

/// Sets each pixel of the runs, which must be an index of the image, to the colour there.
#[inline(never)]
unsafe fn look_up<const BITS: u32>(&image: &PackedImage, runs: &[Run]) {
    // SAFETY: as the caller promises.
    runs.iter().for_each(|run| unsafe { run.update(|index| image.texel::<BITS>(index.into())) });
}
