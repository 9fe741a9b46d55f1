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
        let rest = &[(0, *rest)][..];
        let (keys, weight) = match self.tracks {
            [track, later @ ..] if usize::from(track.owner) == owner => {
                self.tracks = later;
                segment(track, self.time).unwrap_or((rest, 0))
            }
            _ => (rest, 0),
        };
        // De Casteljau's algorithm, which with two points is a straight line.
        let mut points = [[0; N]; 4];
        points.iter_mut().zip(keys).for_each(|(point, key)| *point = widen(&key.1));
        for count in (1..keys.len().min(4)).rev() {
            for index in 0..count {
                let to = points[(index + 1) % 4];
                mix(&mut points[index % 4], to, weight);
            }
        }
        points[0]
    }
}

#[inline(always)]
pub fn widen<T: Copy + Into<i32>, const N: usize>(values: &[T; N]) -> [i32; N] {
    table!(N, |i| values[i].into())
}

/// The control points of a track about a `time`, and how far that is along them, in 2.30.
fn segment<'a, V>(track: &Track<'a, V>, time: i32) -> Option<(&'a [(i32, V)], i32)> {
    let passed = track.keys.partition_point(|key| key.0 <= time);
    let start = passed.saturating_sub(1);
    match track.keys.get(start..)? {
        [last, next, ..] if passed > 0 && track.easing != Easing::Step => {
            let weight = quotient(time.abs_diff(last.0).into(), next.0.abs_diff(last.0).into(), 30);
            let start =
                if track.easing == Easing::Cubic && passed >= 3 { passed - 3 } else { start };
            Some((track.keys.get(start..passed + 1)?, weight as i32))
        }
        keys => Some((keys.get(..1)?, 0)),
    }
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
