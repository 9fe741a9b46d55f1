//! Meeting a triangle budget by collapsing edges, least visible first.
//!
//! A collapse moves one point onto a neighbour, so every vertex that remains is one of the
//! author's, unless it must be tucked under another layer. Its cost is Garland and Heckbert's quadric error: the squared distance from the
//! planes of all the faces that the point has absorbed. Borders, texture seams and changes of
//! material add planes of their own, which holds them in place. Each pass collapses the cheapest
//! edges that do not touch each other, so no priority queue is needed.

mod accents;
mod layers;

use glam::{DMat3, DVec3};
use rustc_hash::FxHashMap;

use super::weld::{self, Corners};
use crate::asset::{Mesh, Vertex, area_vector};

/// How much more a border resists moving than a face of the same size.
const BORDER_WEIGHT: f64 = 8.0;
/// Above this many faces at a point, it is left for its neighbours to come to.
const CROWDED: usize = 64;

/// A weighted sum of squared distances from planes.
#[derive(Clone, Copy)]
struct Quadric {
    square: DMat3,
    linear: DVec3,
    constant: f64,
}

impl Quadric {
    const ZERO: Self = Self { square: DMat3::ZERO, linear: DVec3::ZERO, constant: 0.0 };

    fn plane(normal: DVec3, through: DVec3, weight: f64) -> Self {
        let (normal, weighted) = (normal.normalize_or_zero(), normal.normalize_or_zero() * weight);
        let offset = -normal.dot(through);
        Self {
            square: DMat3::from_cols(weighted * normal.x, weighted * normal.y, weighted * normal.z),
            linear: weighted * (2.0 * offset),
            constant: weight * offset * offset,
        }
    }

    fn add(&mut self, other: Self) {
        self.square += other.square;
        self.linear += other.linear;
        self.constant += other.constant;
    }

    fn at(&self, point: DVec3) -> f64 {
        point.dot(self.square * point + self.linear) + self.constant
    }
}

struct Simplifier<'a> {
    mesh: &'a mut Mesh,
    /// Each triangle's corners as points.
    shape: Vec<[u32; 3]>,
    /// Each point's place in a model of size 1.
    positions: Vec<DVec3>,
    size: f64,
    /// A vertex at each point.
    vertices: Vec<u32>,
    quadrics: Vec<Quadric>,
}

/// Leaves at most `budget` triangles of a welded mesh, whose faces have these `colors`.
pub fn simplify(mesh: &mut Mesh, colors: Vec<DVec3>, budget: usize) {
    let mut simplifier = Simplifier::new(mesh);
    let fine = simplifier.shape.clone();
    simplifier.add_planes(accents::weights(&simplifier.positions, &fine, &colors, budget));
    let mut careful = true;
    while simplifier.shape.len() > budget {
        let before = simplifier.shape.len();
        simplifier.pass(before - budget, careful);
        // When care allows next to nothing, one pass without it keeps the budget a promise.
        careful = !careful || (before - simplifier.shape.len()) * 100 >= before - budget;
    }
    simplifier.tuck(&fine);
    weld::weld(mesh);
}

/// Whether two vertices would look the same at one place, lighting apart.
fn painted_alike(a: &Vertex, b: &Vertex) -> bool {
    a.uv[0] == b.uv[0] && a.color == b.color
}

impl<'a> Simplifier<'a> {
    fn new(mesh: &'a mut Mesh) -> Self {
        let (points, count) = weld::points(mesh);
        let (min, max) = mesh.bounds();
        let mut vertices = vec![0; count];
        (0..).zip(&points).for_each(|(vertex, &point)| vertices[point as usize] = vertex);
        let position =
            |&v: &u32| (mesh.vertices[v as usize].position - min) / (max - min).max_element();
        let positions = vertices.iter().map(position).collect();
        let shape = mesh.triangles.iter().map(|t| t.corners.map(|c| points[c as usize])).collect();
        let (size, quadrics) = ((max - min).max_element(), vec![Quadric::ZERO; count]);
        Self { mesh, shape, positions, size, vertices, quadrics }
    }

    fn tuck(&mut self, fine: &[[u32; 3]]) {
        let Some(moved) = layers::tucked(&self.positions, fine, &self.shape) else { return };
        for (face, points) in self.shape.iter().enumerate() {
            let pushes =
                points.map(|it| (moved[it as usize] - self.positions[it as usize]) * self.size);
            self.mesh
                .change_corners(face, |k, it| Vertex { position: it.position + pushes[k], ..it });
        }
    }

    fn add_planes(&mut self, weights: Vec<f64>) {
        let edge = |t: usize, k: usize| (self.shape[t][k], self.shape[t][(k + 1) % 3]);
        let sides = (0..self.shape.len()).flat_map(|t| [(t, 0), (t, 1), (t, 2)]);
        let edges: FxHashMap<_, u32> =
            sides.map(|(t, k)| (edge(t, k), (3 * t + k) as u32)).collect();
        let vertex = |t: usize, k: usize| {
            &self.mesh.vertices[self.mesh.triangles[t].corners[k % 3] as usize]
        };
        for (t, points) in self.shape.iter().enumerate() {
            let corners = points.map(|point| self.positions[point as usize]);
            let normal = area_vector(corners);
            for k in 0..3 {
                let (from, to) = edge(t, k);
                self.quadrics[from as usize].add(Quadric::plane(
                    normal,
                    corners[k],
                    weights[t] * normal.length(),
                ));
                let seamless = edges.get(&(to, from)).is_some_and(|&side| {
                    let (other, j) = (side as usize / 3, side as usize % 3);
                    self.mesh.triangles[other].material == self.mesh.triangles[t].material
                        && self.mesh.triangles[other].group == self.mesh.triangles[t].group
                        && painted_alike(vertex(t, k), vertex(other, j + 1))
                        && painted_alike(vertex(t, k + 1), vertex(other, j))
                });
                if !seamless {
                    let along = corners[(k + 1) % 3] - corners[k];
                    let wall = Quadric::plane(
                        along.cross(normal),
                        corners[k],
                        BORDER_WEIGHT * weights[t] * along.length_squared(),
                    );
                    self.quadrics[from as usize].add(wall);
                    self.quadrics[to as usize].add(wall);
                }
            }
        }
    }

    /// Each point's cheapest collapse that is allowed, cheapest first.
    fn candidates(&self, corners: &Corners, careful: bool) -> Vec<(f64, u32, u32)> {
        let (mut candidates, mut choices) = (Vec::new(), Vec::new());
        for from in 0..self.positions.len() as u32 {
            if careful && corners.at(from).len() > CROWDED {
                continue;
            }
            let neighbours =
                corners.at(from).flat_map(|(t, k)| [1, 2].map(|n| self.shape[t][(k + n) % 3]));
            choices.splice(.., neighbours.map(|to| (self.cost(from, to), from, to)));
            choices.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.2.cmp(&b.2)));
            choices.dedup();
            candidates.extend(
                choices.iter().find(|&&(_, _, to)| !careful || !self.folds(corners, from, to)),
            );
        }
        candidates.sort_by(|a: &(f64, u32, u32), b| a.0.total_cmp(&b.0));
        candidates
    }

    fn cost(&self, from: u32, to: u32) -> f64 {
        let (start, end) = (self.positions[from as usize], self.positions[to as usize]);
        // Where the surface is flat, short edges go first.
        self.quadrics[from as usize].at(end).abs() + 1e-4 * start.distance_squared(end).powi(2)
    }

    /// Whether a collapse would turn a face over, or nearly.
    fn folds(&self, corners: &Corners, from: u32, to: u32) -> bool {
        corners.at(from).filter(|&(t, _)| !self.shape[t].contains(&to)).any(|(t, k)| {
            let mut moved = self.shape[t].map(|point| self.positions[point as usize]);
            let before = area_vector(moved);
            moved[k] = self.positions[to as usize];
            before != DVec3::ZERO
                && before.normalize().dot(area_vector(moved).normalize_or_zero()) < 0.25
        })
    }

    /// Removes up to about `excess` triangles.
    fn pass(&mut self, excess: usize, careful: bool) {
        let corners = Corners::new(&self.shape, self.positions.len());
        let candidates = self.candidates(&corners, careful);
        // Dearer edges wait for a later pass, in which cheaper ones may have come free.
        let affordable = (candidates.len() / 3).min(excess).max(1);
        let mut touched = vec![false; self.positions.len()];
        let mut removed = 0;
        let collapsed = |[a, b, c]: [u32; 3]| a == b || b == c || c == a;
        for &(_, from, to) in candidates.iter().take(affordable) {
            let stale = touched[from as usize] || touched[to as usize];
            if removed < excess && !stale && !(careful && self.folds(&corners, from, to)) {
                let lost = |&(t, _): &(usize, usize)| {
                    self.shape[t].contains(&to) && !collapsed(self.shape[t])
                };
                removed += corners.at(from).filter(lost).count();
                self.collapse(&corners, from, to);
                touched[from as usize] = true;
                touched[to as usize] = corners.at(to).len() <= CROWDED;
            }
        }
        let mut shapes = self.shape.iter();
        self.mesh.triangles.retain(|_| shapes.next().is_some_and(|&shape| !collapsed(shape)));
        self.shape.retain(|&shape| !collapsed(shape));
    }

    fn collapse(&mut self, corners: &Corners, from: u32, to: u32) {
        // The faces along the edge show which vertex at `to` continues each vertex at `from`.
        let mut successors = FxHashMap::default();
        for (t, k) in corners.at(from) {
            if let Some(j) = self.shape[t].iter().position(|&point| point == to) {
                successors
                    .insert(self.mesh.triangles[t].corners[k], self.mesh.triangles[t].corners[j]);
            }
        }
        let along_edge: Vec<(u32, u32)> =
            successors.iter().map(|(&a, &b)| (a, b)).take(CROWDED).collect();
        let Vertex { position, motion, .. } =
            self.mesh.vertices[self.vertices[to as usize] as usize];
        for (t, k) in corners.at(from) {
            let (vertices, corner) =
                (&mut self.mesh.vertices, &mut self.mesh.triangles[t].corners[k]);
            *corner = *successors.entry(*corner).or_insert_with(|| {
                // This vertex is across a crease or a seam: it keeps what is its own.
                let own = vertices[*corner as usize];
                let alike =
                    along_edge.iter().find(|pair| painted_alike(&own, &vertices[pair.0 as usize]));
                let paint = alike.map_or(own, |pair| vertices[pair.1 as usize]);
                vertices.push(Vertex {
                    position,
                    motion,
                    normal: own.normal,
                    tilt: own.tilt,
                    ..paint
                });
                vertices.len() as u32 - 1
            });
            self.shape[t][k] = to;
        }
        let absorbed = self.quadrics[from as usize];
        self.quadrics[to as usize].add(absorbed);
    }
}
