//! Perspective division along runs of pixels.
//!
//! A value is `base + N / Q`, where `Q` (1/w) and `N` (the value's delta from `base`, times 1/w) are
//! linear over the screen. A run is cut into pieces. One division at the middle of each gives the
//! value, its slope and its curvature there, and the piece follows that parabola.

use super::{Path, Run};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros, mul_reciprocal, mul_short};
use crate::math::{Gradient, Ramp};

/// One value.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Channel {
    /// `N`, with `shift` more fraction bits than the value: from 0 to 31.
    pub numerator: Gradient,
    pub shift: i32,
    pub base: i32,
}

/// `Q`, with 2^30 for one.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Divisor {
    pub gradient: Gradient,
    /// What a pixel changes it by, over 2^13. A parabola strays by `length³ (Q' / Q)² / 8` pixels,
    /// which is about a quarter where `(length + 2) (length + 32) Q' = 16 Q`.
    change: i32,
}

impl Divisor {
    #[inline(always)]
    pub fn new(gradient: Gradient) -> Self {
        Self { gradient, change: gradient.dx.unsigned_abs().div_ceil(1 << 13) as i32 }
    }

    /// How many of the `wanted` pixels from (x, y) on make a piece, of up to 64.
    #[inline(always)]
    pub fn piece_length(&self, x: i32, y: i32, wanted: usize) -> usize {
        self.piece_length_at(self.gradient.at(x, y), wanted)
    }

    /// The same, where `Q` is known.
    #[inline(always)]
    pub fn piece_length_at(&self, q: i32, wanted: usize) -> usize {
        let (mut length, most) = (wanted, q >> 9);
        while ((length + 2) * (length + 32)) as i32 * self.change > most && length > 1 {
            length = 3 * length / 4;
        }
        length
    }
}

/// A division by `Q` at one pixel.
#[derive(Clone, Copy)]
pub struct Division {
    /// `2^47 / (Q << zeros)`.
    inverse: u32,
    pub zeros: u32,
}

impl Division {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn by(q: i32) -> Self {
        let q = q.max(1) as u32;
        let zeros = leading_zeros(q) & 31;
        Self { inverse: reciprocal_q16(q << zeros), zeros }
    }

    /// `numerator / Q`, with [`extra_bits`](Self::extra_bits).
    #[inline(always)]
    pub fn of(self, numerator: i32) -> i32 {
        mul_reciprocal(numerator, self.inverse)
    }

    /// How many more fraction bits a channel's quotients have than its values.
    #[inline(always)]
    pub fn extra_bits(self, channel: &Channel) -> i32 {
        channel.shift + 1 - self.zeros as i32
    }

    /// `Q' / Q`, with 2^17 for one. It must be under a quarter.
    #[inline(always)]
    pub fn growth(self, change: i32) -> i16 {
        (self.of(change << self.zeros) >> 14) as i16
    }

    /// `v' = N' / Q - v Q' / Q`.
    #[inline(always)]
    pub fn slope(self, value: i32, change: i32, growth: i16) -> i32 {
        self.of(change).wrapping_sub(mul_short(value, growth) >> 1)
    }
}

/// What a piece's values share, at its middle.
pub struct Middle {
    x: i32,
    y: i32,
    half: i32,
    division: Division,
    growth: i32,
    /// Zero if the tangent will do. It strays by `half² Q' / Q` pixels, which may be an eighth.
    bends: i32,
}

impl Middle {
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    pub fn new(divisor: &Divisor, piece: &Run) -> Self {
        let half = piece.length as i32 >> 1;
        let (x, y) = (piece.x + half, piece.y);
        let division = Division::by(divisor.gradient.at(x, y));
        let growth = division.growth(divisor.gradient.dx).into();
        Self { x, y, half, division, growth, bends: (growth * half * half + (1 << 14)) >> 15 }
    }

    /// A value along the piece. Rounding is least at the middle, so the start is found from there.
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    pub fn ramp(&self, channel: &Channel) -> Ramp {
        let (division, growth) = (self.division, self.growth as i16);
        let value = division.of(channel.numerator.at(self.x, self.y));
        let (slope, bits) =
            (division.slope(value, channel.numerator.dx, growth), division.extra_bits(channel));
        let rounded = |part: i32| (part >> (bits & 31)) + (part >> ((bits - 1) & 31) & 1);
        if self.bends == 0 && bits > 0 {
            let (middle, step) = (channel.base.wrapping_add(value >> (bits & 31)), rounded(slope));
            return Ramp {
                value: middle.wrapping_sub(step.wrapping_mul(self.half)),
                step,
                bend: 0,
            };
        }
        // v'' = -2 v' Q' / Q.
        let bend = mul_short(slope, growth).wrapping_neg();
        let step = slope.wrapping_add(bend >> 1);
        let (value, step, bend) = match bits {
            1.. => (value >> (bits & 31), rounded(step), rounded(bend)),
            _ => (value << (-bits & 31), step << (-bits & 31), bend << (-bits & 31)),
        };
        Ramp { value: channel.base.wrapping_add(value), step, bend }.skipped(-self.half)
    }
}

/// Texture coordinates in perspective, and the most pixels that a piece of them may have.
#[repr(C)]
pub struct Coordinates {
    pub longest: usize,
    pub divisor: Divisor,
    pub channels: [Channel; 2],
}

/// Takes a piece off the start of `run`, which has pixels, and sets `path` to it.
///
/// # Safety
/// `path` must be writable.
#[inline(always)]
pub unsafe fn trace(uv: &Coordinates, run: &mut Run, path: *mut Path) {
    let length = uv.divisor.piece_length(run.x, run.y, run.length.min(uv.longest));
    let middle = Middle::new(&uv.divisor, &Run { length, ..*run });
    // SAFETY: as the caller promises.
    unsafe {
        ((*path).length, (*path).pixels) = (length, run.pixels);
        for (axis, channel) in uv.channels.iter().enumerate() {
            (&raw mut (*path).uv).cast::<Ramp>().add(axis).write(middle.ramp(channel));
        }
    }
    run.skip(length);
}
