//! Reading an image at the ratios of three values, with a division by table at each pixel.

use super::PackedImage;
use crate::math::reciprocal::ROUGH_RECIPROCALS;

/// Three values along a run, and their steps. The texture coordinates are half the ratios of the
/// first two to the last.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct RayRamp {
    pub start: [i32; 3],
    pub step: [i32; 3],
}

impl RayRamp {
    /// How many bits the last has while [`fetch_rays`] goes on.
    pub const BITS: u32 = 19;
}

/// Sets pixels from the start of `pixels` for as long as the rays meet the image and the last keeps
/// its [bits](RayRamp::BITS), and returns how many. `pixels` must not be empty.
///
/// # Safety
/// The image must have a colour for every index.
#[inline(never)]
pub unsafe fn fetch_rays<const BITS: u32>(
    image: &PackedImage,
    rays: &RayRamp,
    pixels: &mut [u16],
) -> usize {
    let (image, RayRamp { start: [mut right, mut down, mut ahead], step }) = (*image, *rays);
    for (count, pixel) in pixels.iter_mut().enumerate() {
        let Some(&inverse) = ROUGH_RECIPROCALS.get(((ahead >> 8) as usize).wrapping_sub(1024))
        else {
            return count;
        };
        // In 1.31, so negative if they are off the image.
        let (u, v) = (right.wrapping_mul(inverse.into()), down.wrapping_mul(inverse.into()));
        if u | v < 0 {
            return count;
        }
        let uv = (v >> 15 << 16 | u >> 15) as u32;
        // SAFETY: as the caller promises.
        *pixel = unsafe { image.texel::<BITS>(image.addressing.index(uv)) };
        (right, down, ahead) =
            (right.wrapping_add(step[0]), down.wrapping_add(step[1]), ahead.wrapping_add(step[2]));
    }
    pixels.len()
}
