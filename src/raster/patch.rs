//! Texture coordinates over a face whose far end is under twice as far as its near one.

use core::mem::MaybeUninit;

use super::Triangle;
use crate::arch::{Divisor, Patch};
use crate::list::{PIXEL, bounds};
use crate::math::reciprocal::reciprocal_q12;
use crate::math::wide::leading_zeros_cold;
use crate::math::{Gradient, each};

/// The table errs by 2^-11 of `N`, which is measured from the centre. Up to this width plus height
/// that is under a sixth of a pixel.
const LARGEST: i32 = 512 * PIXEL;

impl Triangle<'_> {
    /// The patch through `uv` and `q` (1/w) at the corners, and how many of `longest` pixels a run
    /// may have on it.
    #[inline(always)]
    pub fn patch<'r>(
        &self,
        uv: &[[i32; 3]; 2],
        q: &[i32; 3],
        longest: usize,
        room: &'r mut MaybeUninit<Patch>,
    ) -> Option<(&'r Patch, usize)> {
        let (least, most) = bounds(*q);
        if least <= (most >> 1) + (most >> 5) || self.solver.size > LARGEST || self.is_sliver() {
            return None;
        }
        // `Q` in 2.11. It stays a 64th clear of two, and more of one, for pixels just off the face.
        let zeros = leading_zeros_cold(most as u32) & 31;
        let inverse = (reciprocal_q12((most as u32) << zeros) as u32 * 63) >> 6;
        let scaled = |q: i32| ((((q as u32) << zeros >> 12) * inverse) >> 19) as i32;
        let (q, least) = (each!(|corner| scaled(q[corner])), scaled(least) << 19);
        let (u, u_base) = numerators(&uv[0], &q)?;
        let (v, v_base) = numerators(&uv[1], &q)?;
        let patch = room.as_mut_ptr();
        // SAFETY: every field is written.
        let patch = unsafe {
            let solve = |field: *mut Gradient, values| self.solve_in(&mut *field.cast(), values).dx;
            let divisor = &each!(|corner| q[corner] << 19);
            (*patch).steps = [
                solve(&raw mut (*patch).divisor, divisor) >> 10,
                (solve(&raw mut (*patch).numerators[0], &u) + 8) >> 4,
                (solve(&raw mut (*patch).numerators[1], &v) + 8) >> 4,
            ];
            (*patch).base = v_base << 16 | u_base & 0xffff;
            &*patch
        };
        // The leaf's products hold `Q'` under a 16th, and `N'` under a quarter.
        let is_gentle = is_under(18, [patch.steps[0] << 2, patch.steps[1], patch.steps[2]]);
        is_gentle.then(|| (patch, Divisor::new(patch.divisor).piece_length_at(least, longest)))
    }

    /// In proportion to 1/w at each corner.
    #[inline(always)]
    pub fn reciprocal_ws(&self) -> [i32; 3] {
        if self.face.format.in_perspective() { self.face.depths() } else { [1 << 29; 3] }
    }
}

/// `N` at each corner and the base that it is measured from, for values within 4 of the first.
#[inline(always)]
fn numerators(&[a, b, c]: &[i32; 3], q: &[i32; 3]) -> Option<([i32; 3], i32)> {
    let deltas = [0, b.wrapping_sub(a), c.wrapping_sub(a)];
    is_under(18, deltas).then(|| {
        let center = ((deltas[1] + deltas[2]) * 85) >> 8;
        (each!(|corner| ((deltas[corner] - center) * q[corner]) >> 3), a.wrapping_add(center))
    })
}

/// Whether each is from `-2^bits` to under `2^bits`.
#[inline(always)]
fn is_under(bits: u32, values: [i32; 3]) -> bool {
    let [a, b, c] = each!(|i| values[i].wrapping_add(1 << bits));
    (a | b | c) >> (bits + 1) == 0
}
