//! Several values in one word, so that one addition steps them all.

use crate::math::Ramp;

/// Finds the texels of a repeating image at coordinates that share a word, `v << 16 | u`.
///
/// `mask` keeps the whole texels of each, `gather` multiplies `u` up against `v`, and `shift`
/// brings both down as an index.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PackedAddressing {
    mask: u32,
    gather: u32,
    shift: u32,
}

impl PackedAddressing {
    pub const FIRST_TEXEL: Self = Self { mask: 0, gather: 0, shift: 0 };

    /// For sides of two to these powers. Past these sizes the product's unwanted parts would
    /// overlap the index.
    pub const fn new([width, height]: [u32; 2]) -> Option<Self> {
        if height > 8 || width > 16 || width + height > 16 || width + height == 0 {
            return None;
        }
        let mask = !(u32::MAX >> height) | (!(0xffff >> width) & 0xffff);
        Some(Self { mask, gather: 1 + (1 << (16 - height)), shift: 32 - width - height })
    }

    /// Less than the width times the height.
    #[inline(always)]
    pub fn index(&self, uv: u32) -> usize {
        ((uv & self.mask).wrapping_mul(self.gather) >> (self.shift & 31)) as usize
    }

    /// Both ramps in one. Each time `u` wraps it carries 1/65,536 into `v`.
    #[inline(always)]
    pub fn pack([u, v]: &[Ramp; 2]) -> Ramp {
        let pack = |u: i32, v: i32| (v << 16).wrapping_add(u);
        Ramp {
            value: pack(u.value & 0xffff, v.value),
            step: pack(u.step, v.step),
            bend: pack(u.bend, v.bend),
        }
    }
}

/// RGB565 with green moved to the upper half of a word, which leaves five spare bits above each
/// channel.
pub const SPREAD: u32 = 0x07e0_f81f;

/// Red, blue and green from the top of a word down, as levels of 0 to 255 with these fraction bits
/// (for red, green and blue). One addition steps all three, and a mask and a fold make RGB565.
pub const PACKED_FRACTION_BITS: [u32; 3] = [3, 3, 2];

/// Joins channels that have their [fraction bits](PACKED_FRACTION_BITS) and may be negative.
#[inline(always)]
pub const fn pack_color([red, green, blue]: [i32; 3]) -> i32 {
    (red << 21).wrapping_add(blue << 11).wrapping_add(green)
}

#[inline(always)]
pub const fn packed_to_rgb565(packed: i32) -> u16 {
    let channels = packed as u32 & !SPREAD;
    (channels | channels >> 16) as u16
}

/// One channel of a `0xRRGGBB` colour in memory. Loaded as a byte, it needs no shift or mask.
#[inline(always)]
pub fn load_level(color: &u32, channel: usize) -> i32 {
    // SAFETY: a word is four bytes.
    let bytes = unsafe { &*core::ptr::from_ref(color).cast::<[u8; 4]>() };
    bytes[if cfg!(target_endian = "little") { 2 - channel % 4 } else { 1 + channel } % 4].into()
}
