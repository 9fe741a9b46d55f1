use std::f64::consts::TAU;

use fixel::toolkit::Random;
use fixel::{Direction, Grid, Mesh, fx};
use glam::{DVec3, I16Vec3};

/// Each vertex's normal is within `error` radians of the mean of its faces' normals in `f64`.
fn check(positions: &[[i16; 3]], triangles: &[[u16; 3]], error: f64) {
    let real = |vector: [i16; 3]| I16Vec3::from(vector).as_dvec3();
    let mut sums = vec![DVec3::ZERO; positions.len()];
    for corners in triangles.iter().map(|triangle| triangle.map(usize::from)) {
        let [a, b, c] = corners.map(|corner| real(positions[corner]));
        corners.iter().for_each(|&corner| sums[corner] += (b - a).cross(c - a).normalize());
    }
    let mut normals = vec![Direction([1, 2, 3]); positions.len()];
    Mesh::new(Grid::reaching(fx!(1)), positions, triangles).smooth_normals(&mut normals);
    for (vertex, (normal, sum)) in normals.iter().zip(sums).enumerate() {
        let miss = (real(normal.0) / 16384.0).distance(sum.normalize_or_zero());
        assert!(miss < error, "vertex {vertex} of {} is off by {miss}", positions.len());
    }
}

#[test]
fn a_rough_grid_gets_the_mean_of_its_faces() {
    let mut random = Random::new(1);
    let mut positions: Vec<_> =
        (0..900).map(|i| [i % 30 * 500, random.below(700) as i16, i / 30 * 500]).collect();
    positions.push([0; 3]);
    let cells = (0..870).filter(|i| i % 30 != 29);
    let triangles: Vec<_> = cells.flat_map(|i| [[i, i + 30, i + 31], [i, i + 31, i + 1]]).collect();
    check(&positions, &triangles, 0.0006);
}

#[test]
fn a_hub_of_any_number_of_faces_gets_their_mean() {
    for faces in [7, 8, 9, 33, 200, 3000, 60_000] {
        // A cone that leans, wound round again where there are too many faces for one turn.
        let rim = (0..=faces).map(|i| {
            let (sin, cos) = (f64::from(i) * (TAU / f64::from(faces)).max(0.03)).sin_cos();
            [sin * 15_000.0, sin * 4000.0 - cos * 2500.0, cos * 15_000.0].map(|part| part as i16)
        });
        let positions: Vec<_> = [[0, 6000, 0]].into_iter().chain(rim).collect();
        check(&positions, &Vec::from_iter((1..=faces).map(|i| [0, i, i + 1])), 0.003);
    }
}
