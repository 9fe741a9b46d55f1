//! Reading texels along a row of pixels.
//!
//! A texture's `const` constructor picks its sampler, so a program links only those it uses.

use core::{ptr, slice};

use super::clamp::{clamp_corners, read_clamped};
use super::{Axis, Filter, Texels, Texture, Wrap};
use crate::arch::{self, PackedAddressing, PackedImage, Patch, Path, Run};
use crate::math::Gradient;

/// Sets the pixels of paths, which must be writable, from the texture that it was chosen for. It
/// may change the paths.
pub type SamplePaths = unsafe fn(&Texture, &mut [Path]);

/// The ways to read one kind of texture.
#[derive(Debug)]
pub struct Sampler {
    pub paths: SamplePaths,
    pub repeating: Option<Repeating>,
}

/// Samplers of [packed](PackedAddressing::pack) coordinates, which read a texture as repeating.
#[derive(Debug)]
pub struct Repeating {
    pub paths: SamplePaths,
    pub affine: unsafe fn(&PackedImage, &[Run], &Gradient),
    pub patch: unsafe fn(&PackedImage, &[Run], &Patch),
    /// For a texture that clamps, which they can read only over the faces that this passes.
    pub clamp_corners: Option<ClampCorners>,
}

type ClampCorners = fn(&Texture, &mut [[i32; 3]; 2]) -> bool;

/// For a texture that [`packs`]. With no `BITS`, it gives each texel's index in place of its colour.
pub const fn nearest<const BITS: u32>(wrap: [Wrap; 2]) -> &'static Sampler {
    match wrap {
        [Wrap::Repeat, Wrap::Repeat] => &const { repeating::<BITS>(packed::<BITS>, None) },
        _ => &const { repeating::<BITS>(clamped::<BITS>, Some(clamp_corners)) },
    }
}

const fn repeating<const BITS: u32>(
    paths: SamplePaths,
    clamp_corners: Option<ClampCorners>,
) -> Sampler {
    let (affine, patch) = (arch::fetch_affine::<BITS>, arch::fetch_patch::<BITS>);
    let repeating = Repeating { paths: packed::<BITS>, affine, patch, clamp_corners };
    Sampler { paths, repeating: Some(repeating) }
}

/// `packs` says whether the texture [`packs`].
pub const fn choose(
    texels: Texels,
    packs: bool,
    filter: Filter,
    wrap: [Wrap; 2],
) -> &'static Sampler {
    const fn of<const BITS: u32>(packs: bool, filter: Filter, wrap: [Wrap; 2]) -> &'static Sampler {
        match (filter, wrap) {
            (Filter::Bilinear, _) if !packs => {
                &Sampler { paths: any_bilinear::<BITS>, repeating: None }
            }
            (Filter::Bilinear, [Wrap::Repeat, Wrap::Repeat]) => {
                &Sampler { paths: bilinear::<BITS>, repeating: None }
            }
            (Filter::Bilinear, _) => &Sampler { paths: clamped_bilinear::<BITS>, repeating: None },
            (_, [Wrap::Repeat, Wrap::Repeat]) if !packs => {
                &Sampler { paths: any_nearest::<BITS, true>, repeating: None }
            }
            _ if !packs => &Sampler { paths: any_nearest::<BITS, false>, repeating: None },
            _ => nearest::<BITS>(wrap),
        }
    }
    match texels {
        Texels::Rgb565(_) => of::<16>(packs, filter, wrap),
        Texels::Indexed8 { .. } => of::<8>(packs, filter, wrap),
        Texels::Indexed4 { .. } => of::<4>(packs, filter, wrap),
    }
}

/// The texture's packed addressing, if its size has one and each of its texels has a colour.
pub const fn packs(texels: Texels, [width, height]: [u16; 2]) -> Option<PackedAddressing> {
    if !width.is_power_of_two() || !height.is_power_of_two() {
        return None;
    }
    let (mut rest, colors, mask) = match texels {
        Texels::Rgb565(_) => (&[] as &[u8], 256, 255),
        Texels::Indexed8 { indices, palette } => (indices, palette.len(), 255),
        Texels::Indexed4 { indices, palette } => (indices, palette.len(), 15),
    };
    let addressing = PackedAddressing::new([width.trailing_zeros(), height.trailing_zeros()]);
    while let [byte, others @ ..] = rest
        && colors <= mask as usize
        && addressing.is_some()
    {
        if (*byte & mask) as usize >= colors || (*byte >> 4) as usize >= colors {
            return None;
        }
        rest = others;
    }
    addressing
}

pub const fn image(texels: Texels, addressing: PackedAddressing) -> PackedImage {
    let (indices, colors) = match texels {
        Texels::Rgb565(colors) => (ptr::null(), colors),
        Texels::Indexed8 { indices, palette } | Texels::Indexed4 { indices, palette } => {
            (indices.as_ptr(), palette)
        }
    };
    PackedImage { addressing, colors: colors.as_ptr(), indices }
}

/// Reads a texture that [`packs`], as repeating.
#[inline(never)]
unsafe fn packed<const BITS: u32>(texture: &Texture, paths: &mut [Path]) {
    // SAFETY: `Texture::new` checked that there is a texel for each index, and a colour for that.
    unsafe { arch::fetch_paths::<BITS>(&texture.image, paths) }
}

unsafe fn clamped<const BITS: u32>(texture: &Texture, paths: &mut [Path]) {
    // SAFETY: as the caller promises.
    unsafe { read_clamped(texture, paths, packed::<BITS>) }
}

/// Filters a texture that [`packs`], as repeating.
#[inline(never)]
unsafe fn bilinear<const BITS: u32>(texture: &Texture, paths: &mut [Path]) {
    // SAFETY: as in `packed`.
    unsafe { arch::fetch_bilinear::<BITS>(&texture.image, texture.size_bits(), paths) }
}

unsafe fn clamped_bilinear<const BITS: u32>(texture: &Texture, paths: &mut [Path]) {
    // SAFETY: as the caller promises.
    unsafe { read_clamped(texture, paths, bilinear::<BITS>) }
}

/// Sets each pixel of the paths to the `color` at its coordinates.
#[inline(always)]
unsafe fn for_each_pixel(paths: &[Path], color: impl Fn(i32, i32) -> u16) {
    for &Path { pixels, length, uv: [mut u, mut v] } in paths {
        // SAFETY: a sampler's caller vouches for the pixels.
        for pixel in unsafe { slice::from_raw_parts_mut(pixels, length) } {
            *pixel = color(u.advance(), v.advance());
        }
    }
}

#[inline(never)]
unsafe fn any_nearest<const BITS: u32, const REPEATS: bool>(texture: &Texture, paths: &mut [Path]) {
    let wrap = if REPEATS { [Wrap::Repeat; 2] } else { texture.wrap };
    let ([columns, rows], texels) = (Axis::both(texture.size, wrap), texture.texels);
    let nearest =
        |u, v| color::<BITS>(texels, rows.texel_at(v) * columns.size + columns.texel_at(u));
    // SAFETY: as the caller promises.
    unsafe { for_each_pixel(paths, nearest) }
}

unsafe fn any_bilinear<const BITS: u32>(texture: &Texture, paths: &mut [Path]) {
    let [columns, rows] = Axis::both(texture.size, texture.wrap);
    let filtered = |u, v| {
        let (left, right, rightward) = columns.neighbours(u);
        let (top, bottom, downward) = rows.neighbours(v);
        let texel = |x, y: usize| color::<BITS>(texture.texels, y * columns.size + x);
        let texels =
            [texel(left, top), texel(right, top), texel(left, bottom), texel(right, bottom)];
        arch::Quad::new(|corner| texels[corner]).at(rightward, downward)
    };
    // SAFETY: as the caller promises.
    unsafe { for_each_pixel(paths, filtered) }
}

#[inline(always)]
fn color<const BITS: u32>(texels: Texels, index: usize) -> u16 {
    let found = match texels {
        Texels::Rgb565(colors) if BITS == 16 => colors.get(index),
        Texels::Indexed8 { indices, palette } if BITS == 8 => {
            indices.get(index).and_then(|&entry| palette.get(usize::from(entry)))
        }
        Texels::Indexed4 { indices, palette } if BITS == 4 => indices
            .get(index / 2)
            .and_then(|&pair| palette.get(usize::from(pair >> (!index % 2 * 4) & 15))),
        _ => None,
    };
    found.copied().unwrap_or(0)
}
