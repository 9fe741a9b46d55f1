//! Finding the faces at a vertex with no memory for a table of them.

use core::cell::Cell;

use super::Mesh;
use crate::math::wide::divide;
use crate::math::{Direction, each};

/// A mesh, searched within the *bandwidth* of its incidence matrix.
///
/// Most meshes number their vertices in about the order of their triangles. One pass then finds how
/// far any corner strays from that diagonal, and a vertex's faces lie no farther.
pub struct Adjacency<'m> {
    pub mesh: &'m Mesh<'m>,
    /// Found when first needed. A `OnceCell` would link a panic.
    band: Cell<Option<Bandwidth>>,
}

#[derive(Clone, Copy)]
struct Bandwidth {
    /// Triangles to a vertex, in 24.8.
    slope: u32,
    /// By how much a triangle's place can be past that of one of its corners on the diagonal.
    least: i32,
    most: i32,
}

impl Bandwidth {
    #[inline(always)]
    fn of(Mesh { triangles, positions, .. }: &Mesh) -> Self {
        let slope = divide((triangles.len() as u32) << 8, positions.len() as u32);
        let mut band = Self { slope, least: 0, most: 0 };
        for (corners, place) in triangles.iter().zip(0..) {
            for &vertex in corners {
                let past = place - band.diagonal(vertex);
                (band.least, band.most) = (band.least.min(past), band.most.max(past));
            }
        }
        band
    }

    #[inline(always)]
    fn diagonal(&self, vertex: u16) -> i32 {
        (u32::from(vertex).wrapping_mul(self.slope) >> 8) as i32
    }
}

impl<'m> Adjacency<'m> {
    #[inline(always)]
    pub fn new(mesh: &'m Mesh<'m>) -> Self {
        Self { mesh, band: Cell::new(None) }
    }

    /// Triangles among which are all that have a vertex.
    #[inline(always)]
    fn near(&self, vertex: u16) -> &'m [[u16; 3]] {
        let all = self.mesh.triangles;
        let band = self.band.get().unwrap_or_else(|| Bandwidth::of(self.mesh));
        self.band.set(Some(band));
        let place = band.diagonal(vertex);
        let end = all.len().min((place + band.most + 1) as usize);
        all.get((place + band.least).max(0) as usize..end).unwrap_or(all)
    }

    /// The average of the normals of the faces at a vertex.
    #[inline(never)]
    pub fn normal(&self, vertex: u16) -> Direction {
        let mut sum = [0i32, 0, 0];
        for triangle in self.near(vertex) {
            if let [true, _, _] | [_, true, _] | [_, _, true] = each!(|i| triangle[i] == vertex) {
                let normal = self.mesh.face_normal(each!(|i| triangle[i]));
                sum = each!(|axis| sum[axis].wrapping_add(normal.0[axis].into()));
            }
        }
        let unit = Direction::with_length(sum).0;
        // Part by part, since a copy of the whole would link `memcpy`.
        Direction(each!(|axis| unit.0[axis]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Grid, fx, sphere};

    #[test]
    fn a_search_finds_every_face_at_a_vertex_in_any_order() {
        const BALL: Mesh = sphere!(12, 7);
        let count = BALL.triangles.len();
        for step in [1, count - 1, 35] {
            let triangles: heapless::Vec<_, 200> =
                (0..count).map(|i| BALL.triangles[i * step % count]).collect();
            let mesh = Mesh::new(Grid::reaching(fx!(1)), BALL.positions, &triangles);
            let adjacency = Adjacency::new(&mesh);
            for vertex in 0..BALL.positions.len() as u16 {
                let at =
                    |faces: &[[u16; 3]]| faces.iter().filter(|face| face.contains(&vertex)).count();
                let near = adjacency.near(vertex);
                assert_eq!(at(near), at(&triangles), "{step} {vertex}");
                assert!(step != 1 || near.len() < count / 2, "{} near {vertex}", near.len());
            }
        }
    }
}
