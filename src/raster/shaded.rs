//! Triangles whose colours come from values that are interpolated in perspective.
//!
//! Perspective needs a division, so a span is cut into pieces and each is worked out exactly only
//! at its middle: there a parabola gets the value, the slope and the bend. Straight lines would need
//! three times the pieces to be as close.

use super::curves::{Curves, MAX_VALUES};
use super::pieces::{Cutter, Reach};
use super::runs::{Piece, Runs};
use crate::list::{Lens, Perspective, Weighted};
use crate::math::Ramp;

/// Has `fill` colour each piece of `runs` from the 16.16 values along it.
#[inline(always)]
pub fn draw<const N: usize>(
    runs: &mut Runs,
    Perspective { lens, values, .. }: &Perspective<N>,
    reach: &Reach,
    fill: impl Fn(&[Ramp; N], &mut [u16]),
) {
    const { assert!(N <= MAX_VALUES) };
    draw_any(runs, lens, values, reach, &move |ramps, pixels| {
        ramps.first_chunk().into_iter().for_each(|ramps| fill(ramps, pixels));
    });
}

type Fill<'f> = &'f dyn Fn(&[Ramp; MAX_VALUES], &mut [u16]);

/// As [`draw`], for any number of values. The ramps past those are zero.
#[inline(never)]
pub fn draw_any(runs: &mut Runs, lens: &Lens, values: &[Weighted], reach: &Reach, fill: Fill) {
    let (mut curves, cutter) = (Curves::new(lens, values), Cutter::new(&lens.weight, reach));
    runs.for_each_piece(
        |x, y| cutter.length_at(x, y),
        |Piece { middle, y, length, offset }, pixels| {
            curves.follow(middle, y, offset, length);
            fill(&curves.ramps, pixels);
        },
    );
}
