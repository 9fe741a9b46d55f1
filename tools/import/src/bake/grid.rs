//! Choosing the lattices on which 16-bit positions lie.

use std::borrow::Cow;

use fixel::{Grid, Vec3};
use glam::DVec3;

use super::decals;
use super::lattice::{steps, steps_per_unit};
use super::numbers::fx;
use crate::Result;
use crate::asset::{Asset, Mesh, bounds};
use crate::error::ensure;
use crate::grouping::group_by;
use crate::process::weld;

/// The largest coordinate of Fixel's space, and of a position on a grid.
const REACH: f64 = 32767.0;
/// Below this, Fixel's numbers cannot place or bound a model with any accuracy.
const SMALLEST_MODEL: f64 = 0.001;
/// The finest grid, as [`Grid::reaching`] has it.
const MOST_FRACTION_BITS: f64 = 30.0;
/// A piece whose edges average fewer grid steps than this is visibly bent by rounding.
const FEWEST_STEPS: f64 = 16.0;
/// A decal that cannot have so many more bits is large enough to be lifted by a step unnoticed.
const DECAL_BITS: i8 = 6;
/// Each grid costs a part for each material, so detail scattered everywhere is not chased for ever.
const MOST_SPLITS: u32 = 8;

impl Asset {
    /// Whether Fixel's numbers can hold the model at its own size and place. The error says what
    /// to do if not.
    pub fn check_size(&self) -> Result<()> {
        let (min, max) =
            bounds(self.meshes.iter().flat_map(|mesh| <[DVec3; 2]>::from(mesh.bounds())));
        let (size, reach) = ((max - min).max_element(), min.abs().max(max.abs()).max_element());
        let scale = 10_f64.powf(2.0 - size.log10().ceil());
        let advice = if reach * scale > REACH || (SMALLEST_MODEL..REACH).contains(&size) {
            "`center`, or `fit`, with a length".to_owned()
        } else {
            format!("`scale` set to {scale:e}, or `fit`, with a length")
        };
        ensure!(
            reach <= REACH,
            "the model reaches {reach:.0} units from the origin, and Fixel's space ends at {REACH}; \
             import it with the option {advice}"
        );
        ensure!(
            size >= SMALLEST_MODEL,
            "the model is only {size:.1e} units across, and Fixel needs {SMALLEST_MODEL}; \
             import it with the option {advice}"
        );
        Ok(())
    }
}

/// The mesh with any decals lifted clear of rounding, and its triangles, each with a grid.
///
/// One grid usually serves. But a car on a mile of ground would be crushed by the ground's, so
/// pieces too fine for it get finer ones. Pieces that touch always share one, and so cannot crack.
pub fn assign(mesh: &Mesh) -> (Cow<'_, Mesh>, Vec<(Grid, Vec<usize>)>) {
    let (mut pieces, piece_of_vertex) = Component::find_all(mesh);
    let mut grids = vec![fitting(mesh.bounds()); pieces.len()];
    let contacts = decals::contacts(mesh, &piece_of_vertex, grids[0]);
    let unmoved = vec![DVec3::ZERO; pieces.len()];
    for contact in contacts.iter().filter(|contact| contact.loss(&grids, &unmoved).is_some()) {
        let decal = &mut pieces[contact.upper()];
        if fitting(decal.bounds).fraction_bits >= grids[0].fraction_bits + DECAL_BITS {
            decal.finest_step = decal.finest_step.min(contact.gap / 2.0);
        }
    }
    refine((0..pieces.len()).collect(), &pieces, &mut grids, MOST_SPLITS);
    let (lifts, mut lifted) = (decals::lifts(&contacts, &grids), Cow::Borrowed(mesh));
    for (vertex, &piece) in piece_of_vertex.iter().enumerate() {
        if lifts[piece] != DVec3::ZERO {
            lifted.to_mut().vertices[vertex].position += lifts[piece];
        }
    }
    let grid_of = |face: usize| grids[piece_of_vertex[mesh.triangles[face].corners[0] as usize]];
    let key = |&face: &usize| (grid_of(face).origin.to_bits(), grid_of(face).fraction_bits);
    let groups = group_by(0..mesh.triangles.len(), key).into_iter();
    (lifted, groups.map(|(_, faces)| (grid_of(faces[0]), faces)).collect())
}

fn refine(mut members: Vec<usize>, pieces: &[Component], grids: &mut [Grid], splits: u32) {
    members.retain(|&piece| {
        let Component { bounds, edge_lengths, edges, finest_step } = pieces[piece];
        let could_gain = fitting(bounds).fraction_bits >= grids[piece].fraction_bits + 3;
        could_gain
            && finest_step.min(edge_lengths / edges / FEWEST_STEPS) * steps_per_unit(grids[piece])
                < 1.0
    });
    let Some(&first) = members.first() else { return };
    let (min, max) =
        bounds(members.iter().flat_map(|&piece| <[DVec3; 2]>::from(pieces[piece].bounds)));
    let finer = fitting((min, max));
    if finer.fraction_bits > grids[first].fraction_bits {
        members.iter().for_each(|&piece| grids[piece] = finer);
        refine(members, pieces, grids, splits);
    } else if splits > 0 {
        let axis = (max - min).max_position();
        let is_low = |&piece: &usize| {
            (pieces[piece].bounds.0 + pieces[piece].bounds.1)[axis] < (min + max)[axis]
        };
        let (low, high) = members.into_iter().partition(is_low);
        refine(low, pieces, grids, splits - 1);
        refine(high, pieces, grids, splits - 1);
    }
}

/// A set of triangles that hang together.
#[derive(Clone, Copy)]
struct Component {
    bounds: (DVec3, DVec3),
    edge_lengths: f64,
    edges: f64,
    /// What it needs to keep clear of another.
    finest_step: f64,
}

impl Component {
    /// The pieces, and which one each vertex is in.
    fn find_all(mesh: &Mesh) -> (Vec<Self>, Vec<usize>) {
        let roots = weld::vertex_pieces(mesh, &mesh.triangles);
        let (mut pieces, mut numbers) = (Vec::new(), vec![None; roots.len()]);
        let mut piece_of_vertex = vec![0; mesh.vertices.len()];
        for triangle in &mesh.triangles {
            let number =
                *numbers[roots[triangle.corners[0] as usize] as usize].get_or_insert_with(|| {
                    pieces.push(Self {
                        bounds: bounds([]),
                        edge_lengths: 0.0,
                        edges: 0.0,
                        finest_step: f64::MAX,
                    });
                    pieces.len() - 1
                });
            let (piece, [a, b, c]) = (&mut pieces[number], mesh.positions(triangle));
            piece.bounds =
                (piece.bounds.0.min(a).min(b).min(c), piece.bounds.1.max(a).max(b).max(c));
            piece.edge_lengths += a.distance(b) + b.distance(c) + c.distance(a);
            piece.edges += 3.0;
            triangle.corners.iter().for_each(|&corner| piece_of_vertex[corner as usize] = number);
        }
        (pieces, piece_of_vertex)
    }
}

/// The finest grid that holds a box. Its origin is a whole number of steps from the model's, so
/// that round coordinates stay exact.
pub fn fitting((min, max): (DVec3, DVec3)) -> Grid {
    let finest =
        (2.0 * REACH / (max - min).max_element()).log2().floor().clamp(-1.0, MOST_FRACTION_BITS);
    let with_bits = |fraction_bits| about((min, max), fraction_bits);
    (-1..=finest as i8)
        .rev()
        .map(with_bits)
        .find(|&grid| holds(grid, (min, max)))
        .unwrap_or(with_bits(-1))
}

/// The same lattice as `grid`, with its origin at the middle of a box that it holds.
pub fn centered(grid: Grid, bounds: (DVec3, DVec3)) -> Grid {
    Some(about(bounds, grid.fraction_bits)).filter(|&moved| holds(moved, bounds)).unwrap_or(grid)
}

fn about((min, max): (DVec3, DVec3), fraction_bits: i8) -> Grid {
    let step = 0.5_f64.powi(fraction_bits.min(16).into());
    let [x, y, z] = (((min + max) / 2.0 / step).round() * step).to_array().map(fx);
    Grid { origin: Vec3::new(x, y, z), fraction_bits }
}

fn holds(grid: Grid, (min, max): (DVec3, DVec3)) -> bool {
    steps(grid, min).abs().max(steps(grid, max).abs()).max_element() <= REACH
}
