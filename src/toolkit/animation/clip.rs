//! Clips, and reading their tracks.

use super::data::{Easing, Track, Turn};
use crate::Fx;
use crate::math::reciprocal::quotient;
use crate::math::table;
use crate::math::wide::mul_q30;

/// One of a rig's motions, from [`Rig::clip`](super::Rig::clip).
///
/// Each list of tracks is in the order of their owners. What has no track is at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clip<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its length in seconds.
    pub duration: Fx,
    /// The nodes that it moves.
    pub positions: &'a [Track<'a, [i32; 3]>],
    /// The nodes that it turns.
    pub rotations: &'a [Track<'a, Turn>],
    /// The nodes that it scales.
    pub scales: &'a [Track<'a, [i32; 3]>],
    /// The morph targets that it weights.
    pub weights: &'a [Track<'a, [i32; 1]>],
}

/// Reads a list of tracks at one time, owner by owner.
pub struct Reader<'a, V> {
    pub tracks: &'a [Track<'a, V>],
    pub time: i32,
}

impl<T: Copy + Into<i32>, const N: usize> Reader<'_, [T; N]> {
    /// The value of `owner`, which must be higher at each call.
    pub fn value(&mut self, owner: usize, rest: &[T; N]) -> [i32; N] {
        match self.tracks {
            [track, later @ ..] if usize::from(track.owner) == owner => {
                self.tracks = later;
                sample(track, self.time)
            }
            _ => None,
        }
        .unwrap_or_else(|| widen(rest))
    }
}

#[inline(always)]
pub fn widen<T: Copy + Into<i32>, const N: usize>(values: &[T; N]) -> [i32; N] {
    table!(N, |i| values[i].into())
}

fn sample<T: Copy + Into<i32>, const N: usize>(
    track: &Track<[T; N]>,
    time: i32,
) -> Option<[i32; N]> {
    let (past, coming) =
        track.keys.split_at_checked(track.keys.partition_point(|key| key.0 <= time))?;
    let value = |key: &(i32, [T; N])| widen(&key.1);
    let (Some(last), Some(next), false) =
        (past.last(), coming.first(), track.easing == Easing::Step)
    else {
        return past.last().or(coming.first()).map(value);
    };
    let weight = quotient(time.abs_diff(last.0).into(), next.0.abs_diff(last.0).into(), 30) as i32;
    let between = |mut from, to| {
        mix(&mut from, to, weight);
        from
    };
    Some(match (track.easing, past) {
        (Easing::Cubic, [.., start, first, _]) => {
            let middle = between(value(first), value(last));
            let before = between(between(value(start), value(first)), middle);
            between(before, between(middle, between(value(last), value(next))))
        }
        _ => between(value(last), value(next)),
    })
}

/// Moves `value` a `weight`, in 2.30, of the way to `to`.
///
/// Four components are a quaternion, which takes the shorter way round. It goes straight and not
/// along the arc; the importer places keys closely enough for that.
#[inline(never)]
pub fn mix<const N: usize>(value: &mut [i32; N], to: [i32; N], weight: i32) {
    let dot = || value.iter().zip(to).fold(0, |sum, (a, b)| a.wrapping_mul(b).wrapping_add(sum));
    let sign = if N == 4 && dot() < 0 { -1 } else { 1 };
    for (value, to) in value.iter_mut().zip(to) {
        match to.wrapping_mul(sign).wrapping_sub(*value) {
            0 => {}
            gap => *value = value.wrapping_add(mul_q30(gap, weight)),
        }
    }
}
