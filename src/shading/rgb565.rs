//! Arithmetic on RGB565 pixels.
//!
//! Colours become RGB565 by dropping bits, so each step stands for its middle. Every result here
//! is within one step of what 8-bit arithmetic would give.

use crate::arch::{self, SPREAD};
use crate::raster::Fragments;

/// The last bit of each spread channel.
const ONES: u32 = 0x0020_0801;

/// Half a step of each spread channel, once it has been multiplied by a weight.
pub const HALF_STEP: u32 = 16 * ONES;

/// The weight that is all of something.
pub const WHOLE: u32 = 32;

#[inline(always)]
pub fn spread(pixel: u16) -> u32 {
    (u32::from(pixel) * 0x1_0001) & SPREAD
}

#[inline(always)]
pub fn folded(spread: u32) -> u16 {
    let channels = spread & SPREAD;
    (channels | channels >> 16) as u16
}

/// The weight for a level from 0 to 255.
#[inline(always)]
pub fn weight(level: u32) -> u32 {
    (level + 4) >> 3
}

/// The level from 0 to 255 of the green in each half of a word, which is how textures hold alpha.
#[inline(always)]
pub fn green_levels(pair: u32) -> u32 {
    ((pair >> 5 & 0x3f_003f) * 65) >> 4 & 0xff_00ff
}

/// The shift that takes green to the top of a word.
pub const GREEN_TO_TOP: u32 = 21;

/// The least green whose [level](green_levels) is `level` or more, at the top of a word.
#[inline(always)]
pub fn least_green(level: u32) -> u32 {
    ((level >> 2) + u32::from(green_levels(level >> 2 << 5) < level)) << 26
}

/// The colour a `weight` of the way from one to the other.
#[inline(always)]
pub fn between(from: u16, to: u16, weight: u32) -> u16 {
    let (from, to) = (spread(from), spread(to));
    let sum = to.wrapping_sub(from).wrapping_mul(weight).wrapping_add(from << 5);
    folded(sum.wrapping_add(HALF_STEP) >> 5)
}

/// Moves the fragments a `weight` of the way to a colour, as [`between`] does.
#[inline(always)]
pub fn fade(fragments: &mut Fragments, toward: u16, weight: u32) {
    // SAFETY: the runs' pixels are borrowed.
    unsafe { arch::fade(fragments.runs(), WHOLE - weight, spread(toward) * weight + HALF_STEP) }
}

/// `under` plus a `weight` of `over`, clamped.
#[inline(always)]
pub fn plus(under: u16, over: u16, weight: u32) -> u16 {
    let added = (spread(over).wrapping_mul(weight).wrapping_add(HALF_STEP) >> 5) & SPREAD;
    let sum = spread(under) + added;
    let carries = sum & 0x0801_0020;
    folded(sum | (carries - (carries >> 5)) | carries >> 6)
}

/// Twice the product of two colours, clamped. It adds a quarter of a step, since lighting rounds
/// down and this doubles the loss.
#[inline(always)]
pub fn twice_times(a: u16, b: u16) -> u16 {
    let channel = |shift: u32, bits: u32| {
        let most = (1 << bits) - 1;
        let middle = |color: u16| 2 * (u32::from(color) >> shift & most) + 1;
        ((middle(a) * middle(b) + (1 << (bits - 1))) >> (bits + 1)).min(most) << shift
    };
    (channel(11, 5) | channel(5, 6) | channel(0, 5)) as u16
}

/// The dot product of two vectors that are held as colours, as a grey.
#[inline(always)]
pub fn dot(a: u16, b: u16) -> u16 {
    let parts = |color: u16| {
        let color = i32::from(color);
        [(color >> 11) * 4 - 62, (color >> 5 & 63) * 2 - 63, (color & 31) * 4 - 62]
    };
    let (a, b) = (parts(a), parts(b));
    let green = ((a[0] * b[0] + a[1] * b[1] + a[2] * b[2]) >> 6).clamp(0, 63) as u16;
    ((green >> 1) * 0x801) | (green << 5)
}
