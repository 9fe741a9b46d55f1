//! Which faces share a part, and the order of the parts that blend.

use fixel::{Blend, Grid};
use glam::DVec3;

use super::grid;
use super::material::BakedMaterial;
use crate::asset::{Mesh, Triangle, area_vector, bounds};
use crate::grouping::group_by;
use crate::process::weld;

/// Each part costs time and flash, so beyond this many blended pieces, neighbours share one.
const MOST_LAYERS: usize = 64;

/// The faces of a part.
pub struct Batch {
    pub grid: Grid,
    pub material: BakedMaterial,
    /// Faces that differ in this are kept apart.
    pub rank: usize,
    pub faces: Vec<usize>,
}

/// Splits the faces on each grid by material and by rank.
pub fn find(
    mesh: &Mesh,
    grids: Vec<(Grid, Vec<usize>)>,
    material: impl Fn(&Triangle) -> BakedMaterial,
    rank: impl Fn(&Triangle) -> usize,
) -> Vec<Batch> {
    let key = |&face: &usize| (material(&mesh.triangles[face]), rank(&mesh.triangles[face]));
    let split = |(grid, faces): (Grid, Vec<usize>)| {
        let batch = move |((material, rank), faces)| Batch { grid, material, rank, faces };
        group_by(faces, key).into_iter().map(batch)
    };
    grids.into_iter().flat_map(split).collect()
}

/// The batches with the blended ones last, cut into their pieces. If the model `is_still`, each has
/// its grid's origin at its middle.
///
/// They are in order of how far out from the middle of them all they face. From wherever their
/// fronts show, that is back to front for parallel panes and for shells within each other.
pub fn layered(mesh: &Mesh, batches: Vec<Batch>, is_still: bool) -> Vec<Batch> {
    let (opaque, blended): (Vec<_>, Vec<_>) =
        batches.into_iter().partition(|batch| batch.material.raster.blend == Blend::Opaque);
    let corners = |&face: &usize| mesh.positions(&mesh.triangles[face]);
    let mut layers = pieces(mesh, &blended).unwrap_or(blended);
    let (min, max) = bounds(layers.iter().flat_map(|layer| &layer.faces).flat_map(corners));
    let outwardness = |layer: &Batch| {
        let (mut moment, mut area) = (0.0, f64::MIN_POSITIVE);
        for corners in layer.faces.iter().map(corners) {
            let normal: DVec3 = area_vector(corners);
            moment += normal.dot(corners[0] - (min + max) / 2.0);
            area += normal.length();
        }
        moment / area
    };
    if is_still && layers.len() > 1 {
        for layer in &mut layers {
            layer.grid = grid::centered(layer.grid, bounds(layer.faces.iter().flat_map(corners)));
        }
    }
    let mut layers: Vec<_> = layers.into_iter().map(|layer| (outwardness(&layer), layer)).collect();
    layers.sort_by(|a, b| a.0.total_cmp(&b.0));
    opaque.into_iter().chain(layers.into_iter().map(|(_, layer)| layer)).collect()
}

/// Each batch's faces that hang together, unless their order cannot matter.
fn pieces(mesh: &Mesh, batches: &[Batch]) -> Option<Vec<Batch>> {
    let is_even = |Batch { material, faces, .. }: &Batch| {
        let mut vertices = faces.iter().flat_map(|&face| mesh.corners(&mesh.triangles[face]));
        let color = vertices.next().map(|vertex| vertex.color);
        material.texture.is_none() && vertices.all(|vertex| Some(vertex.color) == color)
    };
    if batches.len() <= 1 && batches.iter().all(is_even) {
        return None;
    }
    let faces = batches.iter().flat_map(|batch| &batch.faces);
    let roots = weld::vertex_pieces(mesh, faces.map(|&face| &mesh.triangles[face]));
    let root = |&face: &usize| roots[mesh.triangles[face].corners[0] as usize];
    let pieces = |batch: &Batch| {
        let sets = group_by(batch.faces.iter().copied(), root);
        let piece = |(_, faces): (_, Vec<usize>)| {
            let (min, max) =
                bounds(faces.iter().flat_map(|&face| mesh.positions(&mesh.triangles[face])));
            ((min + max) / 2.0, faces)
        };
        sets.into_iter().map(piece).collect::<Vec<_>>()
    };
    let pieces: Vec<_> = batches.iter().map(pieces).collect();
    let total = pieces.iter().map(Vec::len).sum::<usize>();
    let mut layers = Vec::new();
    for (batch, mut pieces) in batches.iter().zip(pieces) {
        let quota = (pieces.len() * MOST_LAYERS / total).clamp(1, pieces.len());
        gather(&mut pieces, quota, &mut |faces| layers.push(Batch { faces, ..*batch }));
    }
    Some(layers)
}

/// Gathers pieces, each with its middle, into `count` sets of neighbours, as a k-d tree does.
fn gather(pieces: &mut [(DVec3, Vec<usize>)], count: usize, add: &mut impl FnMut(Vec<usize>)) {
    if count == 1 {
        return add(pieces.iter().flat_map(|(_, faces)| faces).copied().collect());
    }
    // Pieces that stay apart keep the file's order.
    if count < pieces.len() {
        let (min, max) = bounds(pieces.iter().map(|piece| piece.0));
        let axis = (max - min).max_position();
        pieces.sort_by(|a, b| a.0[axis].total_cmp(&b.0[axis]));
    }
    let (low, high) = pieces.split_at_mut(pieces.len() * (count / 2) / count);
    gather(low, count / 2, add);
    gather(high, count - count / 2, add);
}
