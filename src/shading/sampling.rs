//! Reading a texture over fragments.

use core::mem::{self, MaybeUninit};
use core::ops::Range;
use core::slice;

use super::lit_color;
use super::mip_level::{MipLevels, only_level};
use crate::arch::{self, Coordinates, Path, Run};
use crate::list::Color;
use crate::math::{Gradient, each};
use crate::raster::{Fragments, Triangle, Varyings, affine};
use crate::scene::{Repeating, SamplePaths, Texture};

/// Sets the fragments to a texture's colours at the coordinates in a slot.
pub type SampleFace = fn(&Texture, &Triangle, usize, &mut Fragments);

/// Whether the texture, or its alpha, has mipmaps.
pub const fn has_mipmaps(texture: &Texture) -> bool {
    texture.mipmap().is_some() || matches!(texture.alpha(), Some(alpha) if alpha.mipmap().is_some())
}

/// The texture coordinates in `slot`.
#[inline(never)]
pub fn coordinates(triangle: &Triangle, slot: usize) -> Varyings<2> {
    triangle.varyings(slot, triangle.is_affine(0))
}

/// The most steps that packed coordinates may take from where they are exact. Each may be out by
/// 2^-17 of the texture.
const PACKED_STEPS: i32 = 28;

/// Reads the largest level alone.
#[inline(never)]
pub fn sample_base(texture: &Texture, triangle: &Triangle, slot: usize, fragments: &mut Fragments) {
    let uv = &mut triangle.face.varyings(slot);
    let repeating = texture.repeating_over(uv);
    // SAFETY: the runs' pixels are borrowed, and the samplers are the texture's own.
    unsafe {
        if let Some(sampler) = repeating {
            if triangle.is_within(PACKED_STEPS)
                && triangle.is_affine_inline()
                && !triangle.is_sliver()
            {
                let uv = &packed_coordinates(triangle, uv);
                return (sampler.affine)(texture.image(), fragments.runs(), uv);
            }
            let q = &triangle.reciprocal_ws();
            if sample_patch((texture, sampler), triangle, uv, q, fragments) {
                return;
            }
        }
        let sampler = repeating.map_or(texture.sampler(), |sampler| sampler.paths);
        sample_paths(texture, sampler, &coordinates(triangle, slot), fragments);
    }
}

/// Reads the face as a [patch](Triangle::patch), if it is one.
///
/// # Safety
/// The sampler must be the texture's.
#[inline(never)]
pub unsafe fn sample_patch(
    (texture, sampler): (&Texture, &Repeating),
    triangle: &Triangle,
    uv: &[[i32; 3]; 2],
    q: &[i32; 3],
    fragments: &mut Fragments,
) -> bool {
    let room = &mut MaybeUninit::uninit();
    let Some((patch, longest)) = triangle.patch(uv, q, longest_path(texture), room) else {
        return false;
    };
    // SAFETY: as the caller promises, and the runs' pixels are borrowed.
    let fetch = |runs: &[Run]| unsafe { (sampler.patch)(texture.image(), runs, patch) };
    if triangle.is_narrower_than(longest) {
        fetch(fragments.runs());
    } else {
        fragments.in_pieces(longest, fetch);
    }
    true
}

/// The packed bend's rounding grows with the square of a path's length, and must stay within a texel.
#[inline(always)]
fn longest_path(texture: &Texture) -> usize {
    if texture.width() | texture.height() < 128 { 44 } else { 32 }
}

/// As [`sample_base`] and then a [tint](lit_color::tint), which it does to the palette instead.
#[inline(never)]
pub fn sample_tinted(
    texture: &Texture,
    color: Color,
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
) {
    let mut palette = heapless::Vec::<u16, 256>::new();
    let _ = palette.extend_from_slice(texture.palette().unwrap_or_default());
    Fragments::with_pixels(&mut palette, |colors| lit_color::tint(color, colors));
    let tinted = &mut { *texture };
    let has_palette = tinted.set_palette(&palette);
    sample_base(tinted, triangle, slot, fragments);
    if !has_palette {
        lit_color::tint(color, fragments);
    }
}

/// The gradient of `v << 16 | u` that is exact at the face's middle.
#[inline(always)]
fn packed_coordinates(triangle: &Triangle, uv: &[[i32; 3]; 2]) -> Gradient {
    let [[ua, ub, uc], [va, vb, vc]] = *uv;
    let weights = triangle.solver.weights();
    // Only the coordinates' fractions count, so the products wrap, with 2^32 for one.
    let [value, dx, dy] = each!(|part| {
        let change = |a: i32, b: i32, c: i32| {
            let of = |value: i32, i: usize| value.wrapping_sub(a).wrapping_mul(weights[part][i]);
            of(b, 0).wrapping_add(of(c, 1)).wrapping_add(0x8000) >> 16
        };
        (change(va, vb, vc) << 16).wrapping_add(change(ua, ub, uc))
    });
    let first = (va << 16).wrapping_add(ua & 0xffff);
    Gradient::through(first.wrapping_add(value), triangle.solver.middle, dx, dy)
}

/// Sets the fragments to the colours at `uv`.
#[inline(always)]
pub fn sample(texture: &Texture, uv: &Varyings<2>, fragments: &mut Fragments) {
    // SAFETY: it is the texture's own.
    unsafe { sample_paths(texture, texture.sampler(), uv, fragments) }
}

/// # Safety
/// The sampler must be one of the texture's.
#[inline(never)]
unsafe fn sample_paths(
    texture: &Texture,
    sampler: SamplePaths,
    uv: &Varyings<2>,
    fragments: &mut Fragments,
) {
    let mut room = [MaybeUninit::<Path>::uninit(); 16];
    let Range { start, end } = room.as_mut_ptr_range();
    let (first, end, mut next) = (start.cast::<Path>(), end.cast(), start.cast::<Path>());
    // SAFETY: those before `next` have been set, to parts of runs, whose pixels are borrowed.
    let flush = |next: *mut Path| unsafe {
        sampler(texture, slice::from_raw_parts_mut(first, next.offset_from_unsigned(first)))
    };
    let longest = longest_path(texture);
    let coordinates =
        &Coordinates { longest, divisor: uv.divisor.unwrap_or_default(), channels: uv.channels };
    for &(mut run) in fragments.runs() {
        while run.length != 0 {
            if next == end {
                flush(mem::replace(&mut next, first));
            }
            // SAFETY: `next` is in the room.
            unsafe {
                if uv.divisor.is_some() {
                    arch::trace(coordinates, &mut run, next);
                } else {
                    trace_affine(coordinates, &mut run, next);
                }
                next = next.add(1);
            }
        }
    }
    flush(next);
}

/// As [`arch::trace`], with no perspective.
#[inline(never)]
unsafe fn trace_affine(uv: &Coordinates, run: &mut Run, path: *mut Path) {
    let piece @ &Run { length, pixels, .. } = &Run { length: run.length.min(uv.longest), ..*run };
    // SAFETY: the caller vouches for the path.
    unsafe {
        path.write(Path {
            length,
            pixels,
            uv: [affine(&uv.channels[0], piece), affine(&uv.channels[1], piece)],
        })
    };
    run.skip(length);
}

/// Reads each pixel from the level whose texels are nearest to it in size.
pub fn sample_mipmaps(
    texture: &Texture,
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
) {
    let mipmap = |level: u32| (0..level).fold(texture, |image, _| image.mipmap().unwrap_or(image));
    if let Some(level) = only_level(texture, triangle, &triangle.face.varyings(slot)) {
        return sample_base(mipmap(level), triangle, slot, fragments);
    }
    let uv = &coordinates(triangle, slot);
    let Some(divisor) = &uv.divisor else { return };
    let levels = &MipLevels::new(texture, triangle, &divisor.gradient, &uv.channels);
    let read = &mut |level: u32, fragments: &mut Fragments| sample(mipmap(level), uv, fragments);
    match levels.throughout(fragments.runs()).filter(|_| !triangle.is_sliver()) {
        Some(level) => read(level, fragments),
        None => fragments.classify([64, 3], None, &|x, y| levels.at(x, y), read),
    }
}
