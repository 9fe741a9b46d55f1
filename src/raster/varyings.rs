//! Values along runs of pixels, in [perspective](crate::arch::Middle) where that shows.

use core::slice;

use super::{Fragments, Triangle};
use crate::arch::{Channel, Divisor, Middle, Run, Solver};
use crate::list::bounds;
use crate::math::wide::{leading_zeros_cold, magnitude, mul_q30, mul_short};
use crate::math::{Gradient, Ramp, each};

/// The most pixels in a piece that a shader gets.
const MAX_PIECE: usize = 32;

/// `N` values over a face.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Varyings<const N: usize> {
    /// None where perspective does not show.
    pub divisor: Option<Divisor>,
    pub channels: [Channel; N],
}

/// Each corner's 1/w, scaled so that the nearest is from 2^29 to 2^30.
#[derive(Clone, Copy)]
struct Reciprocals([i32; 3]);

impl Reciprocals {
    /// Whether none is under an eighth of one, so that 16 bits of each will do.
    #[inline(always)]
    fn are_close(&self) -> bool {
        self.0[0].min(self.0[1]).min(self.0[2]) >= 1 << 27
    }
}

impl Triangle<'_> {
    /// Affine mapping errs most at an edge's midpoint, by `length * |Δ(1/w)| / (4 min(1/w))`. True
    /// if that is under a quarter of a pixel, times `2^slack`.
    #[inline(never)]
    pub fn is_affine(&self, slack: u32) -> bool {
        let ([a, b, c], Solver { ab, ac, .. }) = (self.face.depths(), self.solver);
        let most = a.min(b).min(c) as u32 >> (8 - slack);
        let holds = |change: i32, width: i32, height: i32| {
            change.unsigned_abs().div_ceil(1 << 13) * width.abs().max(height) as u32 <= most
        };
        holds(c - a, ac[0], ac[1])
            && holds(b - a, ab[0], ab[1])
            && holds(c - b, ac[0] - ab[0], ac[1] - ab[1])
            || !self.face.format.in_perspective()
    }

    /// As [`is_affine`](Self::is_affine) with no slack, after a quick test of the face's bounds that
    /// most small faces pass. One that fails it by far is taken not to be.
    #[inline(always)]
    pub fn is_affine_inline(&self) -> bool {
        let ((least, most), Solver { ac, size, .. }) = (bounds(self.face.depths()), self.solver);
        let length = ac[1].max(size - ac[1]) as u32;
        let error = ((most - least) as u32).div_ceil(1 << 13) * length;
        error <= least as u32 >> 8
            || (error <= least as u32 >> 7 || !self.face.format.in_perspective())
                && self.is_affine(0)
    }

    #[inline(never)]
    fn reciprocals(&self) -> Reciprocals {
        let depths @ [a, b, c] = self.face.depths();
        let zeros = leading_zeros_cold((a | b | c) as u32) & 31;
        Reciprocals(each!(|corner| ((depths[corner] as u32) << zeros >> 2 | 1) as i32))
    }

    /// `N` values from theirs at the corners, which differ by under 2^30.
    #[inline(always)]
    pub fn interpolate<const N: usize>(
        &self,
        affine: bool,
        values: impl Fn(usize) -> [i32; 3],
    ) -> Varyings<N> {
        let reciprocals = (!affine).then(|| self.reciprocals());
        let divisor =
            reciprocals.as_ref().map(|reciprocals| Divisor::new(self.solve(&reciprocals.0)));
        let mut varyings = Varyings { divisor, channels: [Channel::default(); N] };
        for (index, channel) in varyings.channels.iter_mut().enumerate() {
            *channel = self.channel(&values(index), reciprocals.as_ref());
        }
        varyings
    }

    #[inline(never)]
    fn channel(&self, values: &[i32; 3], reciprocals: Option<&Reciprocals>) -> Channel {
        let ([_, mut b, mut c], shift) =
            normalised([0, values[1].wrapping_sub(values[0]), values[2].wrapping_sub(values[0])]);
        match reciprocals {
            Some(all) if all.are_close() => {
                (b, c) = (
                    mul_short(b, (all.0[1] >> 15) as i16) << 1,
                    mul_short(c, (all.0[2] >> 15) as i16) << 1,
                )
            }
            Some(reciprocals) => return self.deep_channel(values, reciprocals),
            None => {}
        }
        Channel { numerator: self.solve(&[0, b, c]), shift, base: values[0] }
    }

    /// Measures from the nearest corner, where errors would show most, and keeps the far ones' bits.
    #[inline(never)]
    fn deep_channel(
        &self,
        values: &[i32; 3],
        &Reciprocals(reciprocals @ [a, b, c]): &Reciprocals,
    ) -> Channel {
        let base = values[if a >= b.max(c) { 0 } else { 1 + usize::from(c > b) }];
        let mut deltas = each!(|i| values[i].wrapping_sub(base));
        let shift = normalise(&mut deltas);
        deltas.iter_mut().zip(&reciprocals).for_each(|(delta, &by)| *delta = mul_q30(*delta, by));
        let more = normalise(&mut deltas);
        let excess = (shift + more - 31).max(0);
        Channel {
            numerator: self.solve(&each!(|i| deltas[i] >> (excess & 31))),
            shift: shift + more - excess,
            base,
        }
    }

    /// The `N` varyings from `slot` on.
    #[inline(always)]
    pub fn varyings<const N: usize>(&self, slot: usize, affine: bool) -> Varyings<N> {
        self.interpolate(affine, |index| self.face.varying(slot + index))
    }
}

/// Three values shifted left until the largest is about 2^28, or not at all; and by how much.
#[inline(always)]
fn normalised([a, b, c]: [i32; 3]) -> ([i32; 3], i32) {
    let bits = magnitude(a) | magnitude(b) | magnitude(c);
    let shift = leading_zeros_cold(bits | 1 << 4).saturating_sub(4) & 31;
    ([a << shift, b << shift, c << shift], shift as i32)
}

/// [`normalised`] as a call.
#[inline(never)]
fn normalise(values: &mut [i32; 3]) -> i32 {
    let shift;
    (*values, shift) = normalised(*values);
    shift
}

/// Gradients in proportion to the three varyings from `slot` on, of which only the ratios count.
/// Those are linear over the screen once each corner's are multiplied by its 1/w.
#[inline(never)]
pub fn homogeneous(triangle: &Triangle, slot: usize) -> [Gradient; 3] {
    let reciprocals = triangle.reciprocals();
    let (mut parts, mut bits) = (each!(|axis| triangle.face.varying(slot + axis)), 1);
    for part in &mut parts {
        if !triangle.face.format.in_perspective() {
        } else if reciprocals.are_close() {
            *part = each!(|i| mul_short(part[i], (reciprocals.0[i] >> 15) as i16));
        } else {
            *part = each!(|i| mul_q30(part[i], reciprocals.0[i]));
        }
        bits |= part[0].unsigned_abs() | part[1].unsigned_abs() | part[2].unsigned_abs();
    }
    let shift = leading_zeros_cold(bits).saturating_sub(1) & 31;
    each!(|axis| triangle.solve(&each!(|corner| parts[axis][corner] << shift >> 3)))
}

impl<const N: usize> Varyings<N> {
    /// Sets the values along a piece.
    #[inline(always)]
    pub fn ramps(&self, piece: &Run, ramps: &mut [Ramp; N]) {
        let pairs = self.channels.iter().zip(ramps);
        match &self.divisor {
            None => pairs.for_each(|(channel, ramp)| *ramp = affine(channel, piece)),
            Some(divisor) => {
                let middle = Middle::new(divisor, piece);
                pairs.for_each(|(channel, ramp)| *ramp = middle.ramp(channel));
            }
        }
    }

    /// Calls `shade` with each piece of the fragments, the values along it, and its pixels.
    #[inline(always)]
    pub fn shade(
        &self,
        fragments: &mut Fragments,
        mut shade: impl FnMut(&Run, &[Ramp; N], &mut [u16]),
    ) {
        let ramps = &mut [Ramp::default(); N];
        for &(mut run) in fragments.runs() {
            while let wanted @ 1.. = run.length.min(MAX_PIECE) {
                let length = self
                    .divisor
                    .as_ref()
                    .map_or(wanted, |divisor| divisor.piece_length(run.x, run.y, wanted));
                let piece = &Run { length, ..run };
                self.ramps(piece, ramps);
                // SAFETY: a piece is part of a run, whose pixels are borrowed.
                shade(piece, ramps, unsafe { slice::from_raw_parts_mut(piece.pixels, length) });
                run.skip(length);
            }
        }
    }
}

/// A value along a piece, with no division. The rounded step is exact at the middle.
#[inline(always)]
pub fn affine(&Channel { numerator, shift, base }: &Channel, piece: &Run) -> Ramp {
    let (half, shift) = (piece.length as i32 >> 1, shift & 31);
    let middle = base.wrapping_add(numerator.at(piece.x + half, piece.y) >> shift);
    let step = numerator.dx.wrapping_add((1u32 << shift >> 1) as i32) >> shift;
    Ramp { value: middle.wrapping_sub(step.wrapping_mul(half)), step, bend: 0 }
}
