//! Morphing and skinning vertices.

use core::mem::replace;

use super::data::{Influence, Morph};
use super::joint_map::JointMap;
use super::memory::{take, take_mut, words};
use crate::math::wide::mul_short;
use crate::math::{each, root};
use crate::{Cluster, Direction, Grid, Mesh};

/// The posed arrays of one part.
pub struct Skin<'m> {
    radius: &'m mut [i32],
    positions: &'m mut [[i16; 3]],
    normals: &'m mut [Direction],
    clusters: &'m mut [Cluster],
}

impl<'m> Skin<'m> {
    pub const fn words(bound: &Mesh) -> usize {
        words::<[i16; 3]>(bound.positions.len())
            .saturating_add(words::<Direction>(bound.normals.len()))
            .saturating_add(words::<Cluster>(bound.clusters.len()))
            .saturating_add(1)
    }

    pub fn take(memory: &mut &'m mut [i32], bound: &Mesh) -> Self {
        Self {
            radius: take_mut(memory, 1),
            positions: take_mut(memory, bound.positions.len()),
            normals: take_mut(memory, bound.normals.len()),
            clusters: take_mut(memory, bound.clusters.len()),
        }
    }

    /// The mesh that [`Skin::deform`] left in `memory`.
    pub fn mesh(memory: &mut &'m [i32], bound: &Mesh<'m>, grid: Grid) -> Mesh<'m> {
        Mesh {
            grid,
            radius: take::<i32>(memory, 1).first().map_or(0, |&radius| radius as u16),
            positions: take(memory, bound.positions.len()),
            normals: take(memory, bound.normals.len()),
            clusters: take(memory, bound.clusters.len()),
            // The renderer works these out, for the faces that show.
            face_normals: &[],
            face_planes: &[],
            face_spheres: &[],
            tangents: &[],
            measured: None,
            ..*bound
        }
    }

    /// Fills the arrays with the `bound` ones, moved toward the morph targets.
    pub fn morph(&mut self, bound: &Mesh, morphs: &[Morph], weights: &[i32]) {
        if self.positions.len() == bound.positions.len() {
            self.positions.copy_from_slice(bound.positions);
        }
        let shorten = headroom(morphs);
        for (to, &Direction([x, y, z])) in self.normals.iter_mut().zip(bound.normals) {
            to.0 = [x >> shorten, y >> shorten, z >> shorten];
        }
        for morph in morphs {
            let weight = weights.get(usize::from(morph.target)).copied().unwrap_or(0);
            if weight == 0 {
                continue;
            }
            for (vertex, delta) in morph.positions {
                if let Some(position) = self.positions.get_mut(usize::from(*vertex)) {
                    add(position, delta, weight);
                }
            }
            for (vertex, delta) in morph.normals {
                if let Some(normal) = self.normals.get_mut(usize::from(*vertex)) {
                    add(&mut normal.0, delta, weight);
                }
            }
        }
    }

    /// Moves the morphed vertices with their joints, and measures their bounds.
    pub fn deform(
        self,
        bound: &Mesh,
        morphs: &[Morph],
        influences: &[Influence],
        maps: &[JointMap],
    ) {
        let farthest = move_positions(self.positions, influences, maps);
        self.radius.fill(root(farthest.into()) as i32 + 1);
        turn(self.normals, headroom(morphs), influences, maps);
        let mut triangles = bound.welded_triangles();
        for (cluster, bound) in self.clusters.iter_mut().zip(bound.clusters) {
            let own = triangles.split_off(..usize::from(bound.triangles)).unwrap_or(triangles);
            *cluster = Cluster { triangles: bound.triangles, ..enclose(own, self.positions) };
        }
    }
}

/// The bits by which normals are shortened, so that they have room to be added to.
fn headroom(morphs: &[Morph]) -> u32 {
    if morphs.is_empty() { 0 } else { 2 }
}

#[inline(never)]
fn add(to: &mut [i16; 3], delta: &[i16; 3], weight: i32) {
    for (to, &delta) in to.iter_mut().zip(delta) {
        *to = to.saturating_add(((mul_short(weight << 1, delta) + 1) >> 1) as i16);
    }
}

#[inline(always)]
fn dot([a, b, c]: [i32; 3], [x, y, z]: [i16; 3]) -> i32 {
    let first = a.wrapping_mul(x.into()).wrapping_add(b.wrapping_mul(y.into()));
    first.wrapping_add(c.wrapping_mul(z.into()))
}

/// The sum of what `apply` gives for each of the next vertex's joints, times its share. Both have
/// 15 fraction bits.
#[inline(always)]
fn weighted(
    influences: &mut core::slice::Iter<Influence>,
    maps: &[JointMap],
    apply: impl Fn(&JointMap, usize) -> i32,
) -> [i32; 3] {
    let (mut sum, mut left) = (each!(|_axis| 1 << 14), i32::from(Influence::WHOLE));
    while left > 0
        && let Some(&Influence(joint, share)) = influences.next()
        && let Some(map) = maps.get(usize::from(joint))
    {
        if share == Influence::WHOLE {
            return each!(|axis| apply(map, axis));
        }
        let share = i32::from(share);
        sum = each!(|axis| (apply(map, axis) >> 15).wrapping_mul(share).wrapping_add(sum[axis]));
        left -= share;
    }
    sum
}

/// Returns the greatest squared length of a moved position.
#[inline(never)]
fn move_positions(positions: &mut [[i16; 3]], influences: &[Influence], maps: &[JointMap]) -> u32 {
    let (mut influences, mut farthest) = (influences.iter(), 0);
    for position in positions {
        let sum = weighted(&mut influences, maps, |map, axis| {
            let [row @ .., offset] = map.positions[axis];
            dot(row, *position).wrapping_add(offset)
        });
        *position = each!(|axis| (sum[axis] >> 15) as i16);
        farthest = farthest.max(dot(each!(|axis| position[axis].into()), *position) as u32);
    }
    farthest
}

#[inline(never)]
fn turn(normals: &mut [Direction], headroom: u32, influences: &[Influence], maps: &[JointMap]) {
    let mut influences = influences.iter();
    for normal in normals {
        let sum = weighted(&mut influences, maps, |map, axis| {
            dot(each!(|column| map.normals[3 * axis + column].into()), normal.0)
        });
        match renormalised(each!(|axis| sum[axis] >> ((14 - headroom) & 31))) {
            Some(unit) => normal.0 = unit,
            None => _ = normal.set(&sum),
        }
    }
}

/// A 2.14 vector at unit length to within 2^-13, if one of Newton's steps gets it there.
#[inline(always)]
fn renormalised(parts: [i32; 3]) -> Option<[i16; 3]> {
    let short = each!(|axis| parts[axis] as i16);
    let shortfall = (1i32 << 28).wrapping_sub(dot(parts, short)) >> 14;
    let fits = ((parts[0] + 0x8000) | (parts[1] + 0x8000) | (parts[2] + 0x8000)) >> 16 == 0;
    (fits && (-256..256).contains(&shortfall))
        .then(|| each!(|axis| (parts[axis] + ((parts[axis] * shortfall + (1 << 14)) >> 15)) as i16))
}

/// A cluster round these triangles that is never taken to face away.
#[inline(never)]
fn enclose(triangles: &[[u16; 3]], positions: &[[i16; 3]]) -> Cluster {
    let (mut low, mut high) = ([i32::from(i16::MAX); 3], [i32::from(i16::MIN); 3]);
    // Several triangles share each corner, so recent ones are remembered.
    let mut seen = [usize::MAX; 32];
    for index in triangles.as_flattened().iter().map(|&index| usize::from(index)) {
        if replace(&mut seen[index % 32], index) != index
            && let Some(position) = positions.get(index)
        {
            each!(|axis| {
                low[axis] = low[axis].min(position[axis].into());
                high[axis] = high[axis].max(position[axis].into());
            });
        }
    }
    let diagonal = Direction::with_length(each!(|axis| high[axis] - low[axis])).1;
    Cluster {
        triangles: 0,
        center: each!(|axis| ((low[axis] + high[axis]) >> 1) as i16),
        // With a margin for the rounding of the diagonal and the centre.
        radius: (diagonal / 2 + diagonal / 1024 + 4) as u16,
        axis: Direction::default(),
        spread: u16::MAX,
        shell: crate::Shell::NONE,
    }
}
