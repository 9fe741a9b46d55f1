//! Finding the triangles of a posed mesh that may lie in a box, with comparisons alone.

use core::slice::Iter;

use crate::math::reciprocal::quotient;
use crate::math::wide::{dot_wide, saturate, times_two_to};
use crate::math::{Aabb, Transform, each, transposed};
use crate::{Cluster, Mesh};

/// A triangle's corners, on its mesh's grid.
pub type Corners<'m> = [&'m [i16; 3]; 3];

/// How many bits the callers' own sums may be out by.
const ROUNDING: i64 = 8;

/// A box in an object's own space: the least and greatest bits along each axis.
pub struct LocalBox([[i64; 2]; 3]);

impl LocalBox {
    /// Wider than any mesh, and narrow enough to subtract from.
    const ENDLESS: i64 = 1 << 60;

    /// A box that holds whatever `pose` takes into `bounds`.
    pub fn new(bounds: &Aabb, pose: &Transform) -> Self {
        let ends = [(bounds.min, -ROUNDING), (bounds.max, ROUNDING)]
            .map(|(end, margin)| end.offset_from(pose.position).map(|bits| bits + margin));
        if *pose == Transform::at(pose.position) {
            return Self(each!(|axis| [ends[0][axis], ends[1][axis]]));
        }
        // The inverse is the cofactors transposed, over the determinant.
        let cofactors = pose.cofactors();
        let determinant = dot_wide(&cofactors[0], &pose.rows()[0]);
        if determinant.unsigned_abs() < 1 << 44 {
            // So flat a pose has no accurate inverse.
            return Self([[-Self::ENDLESS, Self::ENDLESS]; 3]);
        }
        // In units of two bits, which fit in 32.
        let [low, high] = ends.map(|end| end.map(|bits| saturate(bits >> 1)));
        // Each cofactor is rounded to a whole number.
        let sizes = low.iter().chain(&high).map(|part| i64::from(part.unsigned_abs()));
        let rounding: i64 = sizes.sum();
        Self(transposed(&cofactors).map(|row| {
            let row = if determinant < 0 { row.map(i32::wrapping_neg) } else { row };
            [(-1, &low, &high), (1, &high, &low)].map(|(outward, this, that)| {
                let corner = each!(|axis| if row[axis] < 0 { that[axis] } else { this[axis] });
                let sum = dot_wide(&row, &corner) + outward * rounding;
                let exponent = 31 - i32::from(pose.exponent());
                let bits = quotient(sum, determinant.unsigned_abs(), exponent);
                let bits = bits.clamp(-Self::ENDLESS, Self::ENDLESS);
                // The determinant is good to 13 bits at the least.
                bits + outward * ((bits.abs() >> 12) + 1)
            })
        }))
    }

    /// The box on a mesh's grid, or `None` if it is clear of the mesh.
    pub fn on<'m>(&self, mesh: &'m Mesh) -> Option<Search<'m>> {
        let (origin, exponent) = (mesh.grid.origin.to_bits(), i32::from(mesh.grid.fraction_bits));
        let steps = |axis: usize, end: usize| {
            let steps = times_two_to(self.0[axis][end] - i64::from(origin[axis]), exponent - 16);
            steps.clamp(-1 << 20, 1 << 20) as i32
        };
        let (low, high) = (each!(|axis| steps(axis, 0) - 1), each!(|axis| steps(axis, 1) + 1));
        let search = Search { mesh, low, high };
        search.nears(&[0; 3], mesh.valid_radius()).then_some(search)
    }
}

/// A mesh, and a box on its grid.
pub struct Search<'m> {
    mesh: &'m Mesh<'m>,
    low: [i32; 3],
    high: [i32; 3],
}

impl Search<'_> {
    /// Visits each triangle whose bounds touch the box, with its index, but for those of clusters
    /// that `wanted` turns down.
    #[inline(never)]
    pub fn for_each(
        &self,
        wanted: &dyn Fn(&Cluster) -> bool,
        visit: &mut dyn FnMut(usize, Corners),
    ) {
        let mut first = 0usize;
        for cluster in self.mesh.valid_clusters() {
            if self.nears(&cluster.center, cluster.radius) && wanted(cluster) {
                self.for_each_of(first, cluster.triangles.into(), visit);
            }
            first = first.wrapping_add(cluster.triangles.into());
        }
        self.for_each_of(first, usize::MAX, visit);
    }

    fn for_each_of(&self, first: usize, count: usize, visit: &mut dyn FnMut(usize, Corners)) {
        let Mesh { positions, triangles, .. } = *self.mesh;
        let rest = triangles.get(first..).unwrap_or_default();
        let mut rest = rest.get(..count).unwrap_or(rest).iter();
        let end = first.wrapping_add(rest.len());
        while let Some(triangle) = next_across(&mut rest, positions, self.low[0], self.high[0]) {
            if let [Some(a), Some(b), Some(c)] = each!(|i| positions.get(usize::from(triangle[i])))
                && self.spans(2, [a, b, c])
                && self.spans(1, [a, b, c])
            {
                visit(end - rest.len() - 1, [a, b, c]);
            }
        }
    }

    /// Whether a sphere touches the box.
    #[inline(always)]
    fn nears(&self, center: &[i16; 3], radius: u16) -> bool {
        let radius = u32::from(radius);
        let left_after = |axis: usize, square: u32| {
            let center = i32::from(center[axis]);
            let gap = (self.low[axis] - center).max(center - self.high[axis]).max(0) as u32;
            if gap > radius { None } else { square.checked_sub(gap * gap) }
        };
        // Levels are wider than they are high, so Y rejects least.
        let left = left_after(0, radius * radius).and_then(|square| left_after(2, square));
        left.and_then(|square| left_after(1, square)).is_some()
    }

    #[inline(always)]
    fn spans(&self, axis: usize, corners: Corners) -> bool {
        let [a, b, c] = each!(|i| i32::from(corners[i][axis]));
        let (low, high) = (self.low[axis], self.high[axis]);
        (a >= low || b >= low || c >= low) && (a <= high || b <= high || c <= high)
    }
}

/// The next triangle whose span along X meets `low..=high`. Most fail this, so it is a loop of its
/// own, which fits in a Cortex-M0+'s registers.
#[inline(never)]
fn next_across<'m>(
    triangles: &mut Iter<'m, [u16; 3]>,
    positions: &[[i16; 3]],
    low: i32,
    high: i32,
) -> Option<&'m [u16; 3]> {
    let x = |vertex: u16| positions.get(usize::from(vertex)).map(|position| i32::from(position[0]));
    let mut rest = triangles.clone();
    let found = rest.find(|triangle| {
        let reaches_up = |i: usize| x(triangle[i]).is_some_and(|x| x >= low);
        let reaches_down = |i: usize| x(triangle[i]).is_some_and(|x| x <= high);
        match x(triangle[0]) {
            Some(first) if first < low => reaches_up(1) || reaches_up(2),
            Some(first) if first > high => reaches_down(1) || reaches_down(2),
            first => first.is_some(),
        }
    });
    *triangles = rest;
    found
}
