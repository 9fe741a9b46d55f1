//! Colours in perspective, as straight lines between divisions.

use super::{Fragments, Varyings};
use crate::arch::{Division, Divisor, INVERSE_HEIGHTS, Run};
use crate::math::{Gradient, each};

/// The most steps between divisions, which keeps the products below in range.
const LONGEST: i32 = 128;

/// Of red, green and blue as 8.16 levels.
impl Varyings<3> {
    /// Calls `shade` with each piece of the fragments, and the chord of each channel over it. No
    /// channel may differ between corners by more than `contrast`.
    #[inline(always)]
    pub fn for_each_chord(
        &self,
        fragments: &mut Fragments,
        contrast: i32,
        mut shade: impl FnMut(&Run, &[Gradient; 3]),
    ) {
        let (mut from, mut to) = (&mut [0; 3], &mut [0; 3]);
        for &(mut run) in fragments.runs() {
            self.levels_at(run.x, run.y, to);
            while run.length != 0 {
                let steps = self.chord_steps(&run, contrast);
                (from, to) = (to, from);
                if steps != 0 {
                    self.levels_at(run.x + steps as i32, run.y, to);
                }
                // `2^16 / steps`; with none, `dx` is not used.
                let inverse = INVERSE_HEIGHTS[2 * steps % 512] >> 15;
                let chords = &each!(|i| {
                    let dx = (((to[i] - from[i]) >> 10) * inverse) >> 6;
                    Gradient::through(from[i], [run.x, 0], dx, 0)
                });
                // A chord's last pixel is the first of the next, if there is one.
                let length = if steps + 1 == run.length { run.length } else { steps };
                shade(&Run { length, ..run }, chords);
                run.skip(length);
            }
        }
    }

    /// A chord errs by `|Δ(1/w)| / (4/w)` of its length, which is that share of its rise. It ends
    /// while that is under half a pixel, or under two levels.
    #[inline(always)]
    fn chord_steps(&self, run: &Run, contrast: i32) -> usize {
        let mut steps = (run.length as i32 - 1).min(LONGEST);
        if let Some(Divisor { gradient: q, .. }) = &self.divisor {
            let change = (q.dx.unsigned_abs() >> 11).min(1 << 17) as i32 + 1;
            let most = q.at(run.x, run.y) >> 10;
            while steps > 1 && steps * steps.min(contrast / 4 + 1) * change > most {
                steps -= steps / 2;
            }
        }
        steps as usize
    }

    /// They are [inset](crate::list::Color::inset) again, since a pixel may lie just outside its face.
    #[inline(never)]
    fn levels_at(&self, x: i32, y: i32, levels: &mut [i32; 3]) {
        let division = Division::by(self.divisor.as_ref().map_or(1 << 30, |q| q.gradient.at(x, y)));
        for (channel, level) in self.channels.iter().zip(levels) {
            let quotient = division.of(channel.numerator.at(x, y));
            let delta = match division.extra_bits(channel) {
                bits @ 0.. => quotient >> (bits & 31),
                bits => quotient << (-bits & 31),
            };
            *level = channel.base.wrapping_add(delta).clamp(7 << 15, 505 << 15);
        }
    }
}
