//! How long a piece of a span in perspective may be.
//!
//! That depends on its clearance, which is how many pixels it is along the row from where the weight
//! would be zero.

use crate::list::Gradient;
use crate::math::reciprocal::reciprocal_q12;
use crate::math::wide::{leading_zeros_seldom, table};

/// A table has an entry for each step of so many pixels.
const STEP: i32 = 4;
const STEPS: usize = 64;

/// The longest piece that starts at each clearance, where that falls and where it rises.
pub struct Lengths([[u8; STEPS]; 2]);

impl Lengths {
    /// A parabola strays by `length³ / 16` over the square of its middle's clearance. These keep
    /// within a fifth of a pixel.
    pub const PARABOLAS: &Self = &Self::new(false);

    /// A straight line along its chord strays by `length² / 8` over that clearance. These keep
    /// within half a pixel.
    pub const CHORDS: &Self = &Self::new(true);

    const fn new(is_chord: bool) -> Self {
        Self([
            table!(STEPS, |step| longest(step as i32 * STEP, -1, is_chord)),
            table!(STEPS, |step| longest(step as i32 * STEP, 1, is_chord)),
        ])
    }
}

const fn longest(clearance: i32, direction: i32, is_chord: bool) -> u8 {
    let mut length = 2;
    loop {
        let middle = clearance + direction * (length / 2);
        // Nearer than this, the growth of the weight does not fit in its 16 bits.
        if middle <= 4
            || 5 * length.pow(3) > 16 * middle * middle
            || is_chord && length * length > 4 * middle
        {
            return length as u8 - 1;
        }
        length += 1;
    }
}

/// What limits a painter's pieces. Rounding makes values stray by the square of a parabola's length
/// over 16, and by a quarter of a straight line's, in steps of 16.16.
pub struct Reach {
    pub lengths: &'static Lengths,
    /// At most 48.
    pub curved: i32,
    /// At most 64.
    pub straight: i32,
}

/// Gives the lengths of one triangle's pieces.
pub struct Cutter<'c> {
    weight: &'c Gradient,
    reach: &'c Reach,
    lengths: &'c [u8; STEPS],
    /// How much the weight changes from pixel to pixel.
    change: i32,
    /// A weight shifted right by this, times `inverse`, is its clearance in 16.16.
    shift: u32,
    inverse: i32,
}

impl<'c> Cutter<'c> {
    #[inline(always)]
    pub fn new(weight: &'c Gradient, reach: &'c Reach) -> Self {
        let change = weight.across.wrapping_abs();
        let divisor = change as u32 | 1 << 7;
        let zeros = leading_zeros_seldom(divisor) & 31;
        let lengths = &reach.lengths.0[usize::from(weight.across > 0)];
        let (shift, inverse) = ((24 - zeros) & 31, reciprocal_q12(divisor << zeros) >> 3);
        Self { weight, reach, lengths, change, shift, inverse }
    }

    /// The longest piece that may start at a pixel.
    #[inline(always)]
    pub fn length_at(&self, x: i32, y: i32) -> i32 {
        let weight = self.weight.at(x, y);
        if self.change <= weight >> 15 {
            return self.reach.straight;
        }
        let step = (weight >> self.shift).wrapping_mul(self.inverse) >> (16 + STEP.ilog2());
        self.reach.curved.min(self.lengths[step.clamp(0, STEPS as i32 - 1) as usize].into())
    }
}
