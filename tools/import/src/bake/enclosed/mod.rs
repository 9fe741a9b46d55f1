//! Finding the faces that others seal in, such as the coins in a closed chest.
//!
//! The faces' planes cut space into convex cells. A flood from outside goes through every portal
//! between those that no front covers, and what it does not touch cannot be seen from there. Faces
//! along a seam are touched, so they still back any crack that rounding opens.

mod bsp;
mod polygon;

use glam::DVec3;

use self::bsp::{Bsp, GAP};
use crate::asset::Mesh;
use crate::grouping::group_by;
use crate::process::weld;

/// The search takes several times as long as the rest of an import, and more faces than this are far
/// too many to draw anyway.
const MOST_FACES: usize = 25_000;
/// Fewer faces than this, or than one in so many, are not worth clusters of their own.
const FEWEST_FACES: usize = 24;
const RAREST: usize = 25;

/// The faces that are enclosed.
pub fn find(mesh: &Mesh) -> Vec<usize> {
    let fewest = FEWEST_FACES.max(mesh.triangles.len() / RAREST);
    if mesh.triangles.len() > MOST_FACES || beside_largest_piece(mesh) < fewest {
        return Vec::new();
    }
    let (min, max) = mesh.bounds();
    let scaled = |corner| (corner - (min + max) / 2.0) / (max - min).max_element();
    let faces: Vec<_> =
        mesh.triangles.iter().map(|face| mesh.positions(face).map(scaled)).collect();
    let Some(tree) = Bsp::new(&faces) else { return Vec::new() };
    let (mut is_reached, mut pending) = (vec![false; tree.portals.len()], Vec::new());
    let outside = DVec3::AXES.map(|axis| 0.6 + 0.1 * axis);
    tree.any_cell(&outside, 0.0, |cell| {
        pending.push(cell);
        false
    });
    while let Some(cell) = pending.pop() {
        if !std::mem::replace(&mut is_reached[cell], true) {
            pending.extend(&tree.portals[cell]);
        }
    }
    // The margin covers the rounding of positions.
    let is_sealed =
        |&face: &usize| !tree.any_cell(&faces[face], 6.0 * GAP, |cell| is_reached[cell]);
    let found: Vec<usize> = (0..faces.len()).filter(is_sealed).collect();
    if found.len() >= fewest { found } else { Vec::new() }
}

/// How many faces do not hang together with the most. One piece seldom encloses itself.
fn beside_largest_piece(mesh: &Mesh) -> usize {
    let roots = weld::vertex_pieces(mesh, &mesh.triangles);
    let pieces = group_by(&mesh.triangles, |face| roots[face.corners[0] as usize]);
    mesh.triangles.len() - pieces.iter().map(|(_, faces)| faces.len()).max().unwrap_or(0)
}
