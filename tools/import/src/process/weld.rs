//! Finding the vertices that are the same.

use rustc_hash::FxHashMap;

use crate::asset::{Mesh, Triangle, Vertex};

/// Positions closer than the model's size over this are one point.
const GRID: f64 = (1 << 22) as f64;

/// Numbers the distinct positions from 0. Returns each vertex's number, and how many there are.
pub fn points(mesh: &Mesh) -> (Vec<u32>, usize) {
    let (min, max) = mesh.bounds();
    let scale = GRID / (max - min).max_element();
    let mut numbers = FxHashMap::default();
    let number = |vertex: &Vertex| {
        let next = numbers.len() as u32;
        let cell = ((vertex.position - min) * scale).round().as_ivec3();
        *numbers.entry((cell, vertex.motion)).or_insert(next)
    };
    (mesh.vertices.iter().map(number).collect(), numbers.len())
}

/// Merges equal vertices, and drops unused ones and triangles with two corners at one point.
/// Slivers stay, since they seal the cracks between their neighbours.
pub fn weld(mesh: &mut Mesh) {
    let (points, count) = points(mesh);
    mesh.triangles.retain(|triangle| {
        let [a, b, c] = triangle.corners.map(|corner| points[corner as usize]);
        a != b && b != c && c != a
    });
    let mut positions = vec![None; count];
    let mut renumbered = vec![None; mesh.vertices.len()];
    let (mut kept, mut indices) = (Vec::new(), FxHashMap::default());
    for corner in mesh.triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        let (vertex, point) = (mesh.vertices[*corner as usize], points[*corner as usize]);
        *corner = *renumbered[*corner as usize].get_or_insert_with(|| {
            let Vertex { position, normal, uv: [uv, uv2], color, tilt, motion: _ } = vertex;
            // Adding zero makes -0 and 0 the same bits.
            let floats = [normal.x, normal.y, normal.z, uv.x, uv.y, uv2.x, uv2.y]
                .map(|f| (f + 0.0).to_bits());
            *indices.entry((point, floats, color, tilt)).or_insert_with(|| {
                kept.push(Vertex {
                    position: *positions[point as usize].get_or_insert(position),
                    ..vertex
                });
                kept.len() as u32 - 1
            })
        });
    }
    mesh.vertices = kept;
}

/// For each of `count` points, the least one that `triangles` connect it to.
pub fn pieces(triangles: impl IntoIterator<Item = [u32; 3]>, count: usize) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..count as u32).collect();
    let root = |parents: &mut [u32], mut point: u32| {
        while parents[point as usize] != point {
            parents[point as usize] = parents[parents[point as usize] as usize];
            point = parents[point as usize];
        }
        point
    };
    for triangle in triangles {
        let roots @ [a, b, c] = triangle.map(|point| root(&mut parents, point));
        roots.iter().for_each(|&root| parents[root as usize] = a.min(b).min(c));
    }
    (0..count as u32).map(|point| root(&mut parents, point)).collect()
}

/// For each vertex, the least point that some of the mesh's `faces` connect its own to.
pub fn vertex_pieces<'m>(mesh: &Mesh, faces: impl IntoIterator<Item = &'m Triangle>) -> Vec<u32> {
    let (points, count) = points(mesh);
    let shape = |face: &Triangle| face.corners.map(|corner| points[corner as usize]);
    let roots = pieces(faces.into_iter().map(shape), count);
    points.iter().map(|&point| roots[point as usize]).collect()
}

/// For each point, the triangle corners at it.
pub struct Corners {
    starts: Vec<u32>,
    /// Three times a triangle's index, plus 0, 1 or 2.
    corners: Vec<u32>,
}

impl Corners {
    /// `triangles` holds point numbers below `points`.
    pub fn new(triangles: &[[u32; 3]], points: usize) -> Self {
        let mut starts = vec![0; points + 1];
        triangles.as_flattened().iter().for_each(|&point| starts[point as usize] += 1);
        for point in 1..=points {
            starts[point] += starts[point - 1];
        }
        let mut corners = vec![0; 3 * triangles.len()];
        for (corner, &point) in triangles.as_flattened().iter().enumerate().rev() {
            starts[point as usize] -= 1;
            corners[starts[point as usize] as usize] = corner as u32;
        }
        Self { starts, corners }
    }

    /// For each triangle, the least one that it is joined to by triangles that touch and are `alike`.
    pub fn regions(&self, alike: impl Fn(usize, usize) -> bool) -> Vec<u32> {
        /// No more are compared, so that the work stays linear at a hub.
        const MOST_AT_A_POINT: usize = 16;
        let joins = (0..self.starts.len() as u32 - 1).flat_map(|point| {
            let (around, alike) = (self.at(point).map(|(face, _)| face), &alike);
            around.clone().filter_map(move |face| {
                let first =
                    around.clone().take(MOST_AT_A_POINT).find(|&other| alike(face, other))?;
                Some([face, first, first].map(|face| face as u32))
            })
        });
        pieces(joins, self.corners.len() / 3)
    }

    /// Each triangle at a point, and which of its corners is there.
    pub fn at(&self, point: u32) -> impl ExactSizeIterator<Item = (usize, usize)> + Clone {
        let range = self.starts[point as usize] as usize..self.starts[point as usize + 1] as usize;
        self.corners[range].iter().map(|&corner| (corner as usize / 3, corner as usize % 3))
    }
}
