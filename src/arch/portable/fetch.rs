//! Fetching the nearest texels along runs of pixels.

use core::slice;

use super::{PackedAddressing, Run};
use crate::math::reciprocal::reciprocal_q12;
use crate::math::{Gradient, Ramp};

/// One or more pixels, and 16.16 texture coordinates along them.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Path {
    pub length: usize,
    pub pixels: *mut u16,
    pub uv: [Ramp; 2],
}

impl Path {
    /// Drops its first pixels.
    #[inline(never)]
    pub fn skip(&mut self, count: usize) {
        (self.length, self.pixels) = (self.length - count, self.pixels.wrapping_add(count));
        self.uv.iter_mut().for_each(|ramp| *ramp = ramp.skipped(count as i32));
    }
}

/// An image for [`fetch_paths`].
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PackedImage {
    pub addressing: PackedAddressing,
    /// The texels' colours, or else the palette that `indices` pick from.
    pub colors: *const u16,
    pub indices: *const u8,
}

impl PackedImage {
    /// The colour at an index, with so many `BITS` to a texel; with none, the index itself.
    ///
    /// # Safety
    /// The image must have a colour there.
    #[inline(always)]
    pub unsafe fn texel<const BITS: u32>(&self, index: usize) -> u16 {
        // SAFETY: as the caller promises.
        unsafe {
            match BITS {
                0 => index as u16,
                16 => *self.colors.add(index),
                8 => *self.colors.add((*self.indices.add(index)).into()),
                _ => {
                    *self.colors.add((*self.indices.add(index / 2) >> (!index % 2 * 4) & 15).into())
                }
            }
        }
    }

    #[inline(always)]
    unsafe fn next<const BITS: u32>(&self, uv: &mut Ramp) -> u16 {
        // SAFETY: the caller vouches for the image.
        unsafe { self.texel::<BITS>(self.addressing.index(uv.advance() as u32)) }
    }

    /// Sets a run's pixels to the nearest texels along [packed](PackedAddressing::pack) coordinates.
    #[inline(always)]
    unsafe fn fetch<const BITS: u32>(self, run: &Run, mut uv: Ramp) {
        // SAFETY: the caller vouches for the pixels and the image.
        unsafe { run.update(|_| self.next::<BITS>(&mut uv)) }
    }
}

/// Sets the pixels of each path to the nearest [texels](PackedImage::texel) of an image.
///
/// # Safety
/// The paths' pixels must be writable, and the image must have a colour for every index.
#[inline(never)]
pub unsafe fn fetch_paths<const BITS: u32>(image: &PackedImage, paths: &[Path]) {
    let image = *image;
    for &Path { length, pixels, ref uv } in paths {
        let mut uv = PackedAddressing::pack(uv);
        // SAFETY: as the caller promises.
        unsafe {
            // Paths are long enough for pairs to pay.
            let (odd, pairs) = slice::from_raw_parts_mut(pixels, length).as_rchunks_mut();
            if let [pixel] = odd {
                *pixel = image.next::<BITS>(&mut uv);
            }
            pairs.iter_mut().for_each(|[first, second]| {
                (*first, *second) = (image.next::<BITS>(&mut uv), image.next::<BITS>(&mut uv))
            });
        }
    }
}

/// As [`fetch_paths`], where the packed coordinates are linear over the screen.
///
/// # Safety
/// As for [`fetch_paths`].
#[inline(never)]
pub unsafe fn fetch_affine<const BITS: u32>(image: &PackedImage, runs: &[Run], uv: &Gradient) {
    let (image, uv) = (*image, *uv);
    for run in runs {
        // SAFETY: as the caller promises.
        unsafe {
            image.fetch::<BITS>(run, Ramp { value: uv.at(run.x, run.y), step: uv.dx, bend: 0 })
        }
    }
}

/// Texture coordinates as `base + N / Q`, where `Q` stays between one and two, so that a small table
/// has its reciprocal. Only their fractions count, so the products wrap, with 2^32 for one.
#[repr(C)]
pub struct Patch {
    /// `Q` in 2.30, and each `N` in 8.24.
    pub divisor: Gradient,
    pub numerators: [Gradient; 2],
    /// The `dx` of those three, with 20 fraction bits.
    pub steps: [i32; 3],
    /// [Packed](PackedAddressing::pack).
    pub base: i32,
}

/// As [`fetch_paths`], over a patch. Each run follows the parabola that fits at its middle.
///
/// # Safety
/// As for [`fetch_paths`].
#[inline(never)]
pub unsafe fn fetch_patch<const BITS: u32>(image: &PackedImage, runs: &[Run], patch: &Patch) {
    for run in runs {
        let half = run.length as i32 >> 1;
        let (x, y) = (run.x + half, run.y);
        // `R = 1 / Q` has 12 fraction bits, `Q' R` has 20, and `-R' = Q' R²` has 16.
        let r = reciprocal_q12((patch.divisor.at(x, y) as u32) << 1);
        let growth = patch.steps[0].wrapping_mul(r) >> 12;
        let fall = growth.wrapping_mul(r) >> 16;
        let along = |axis: usize| {
            let (n, change) = (patch.numerators[axis].at(x, y), patch.steps[1 + axis]);
            // `u' = N' R + N R'`.
            let slope = change.wrapping_mul(r).wrapping_sub((n >> 8).wrapping_mul(fall));
            ((n >> 4).wrapping_mul(r), slope)
        };
        let ((u, u_slope), (v, v_slope)) = (along(0), along(1));
        let rounded = |part: i32, bits: u32| (part >> bits) + (part >> (bits - 1) & 1);
        let pack = |[u, v]: [i32; 2], bits| (rounded(v, bits) << 16).wrapping_add(rounded(u, bits));
        let value = (v & !0xffff | (u as u32 >> 16) as i32).wrapping_add(patch.base);
        // SAFETY: as the caller promises.
        let fetch = |slopes, bend| unsafe {
            image.fetch::<BITS>(run, Ramp { value, step: pack(slopes, 16), bend }.skipped(-half))
        };
        // The tangent strays by `half² Q' R` pixels, which may be an eighth. `u'' = -2 u' Q' R`.
        if matches!((growth >> 4).wrapping_mul(half * half) >> 13, -1 | 0) {
            fetch([u_slope, v_slope], 0);
        } else {
            let sag = |slope: i32| (slope >> 16).wrapping_mul(growth >> 4);
            let sags @ [u_sag, v_sag] = [sag(u_slope), sag(v_slope)];
            fetch(
                [u_slope.wrapping_sub(u_sag), v_slope.wrapping_sub(v_sag)],
                pack(sags, 15).wrapping_neg(),
            );
        }
    }
}
