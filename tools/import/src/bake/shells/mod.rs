//! Finding the pieces of a model whose backs are hidden from most places.
//!
//! Modelling tools often export every material as two-sided, which on a solid only doubles the
//! work. Kit models are solids that lack the faces that nobody sees.
//!
//! Each piece is closed with caps. A ray from outside can then meet a back only after it has come
//! in through a cap, from the cap's front. If that cap is buried in a solid, the ray has already
//! come in through one of that solid's caps. So only the caps that are not buried need a test.

mod caps;
mod openings;
mod solid;
mod topology;

use std::hash::Hash;

use bumpalo::Bump;
use fixel::math::{Aabb, Plane};
use fixel::{Shell, Vec3};
use glam::DVec3;

use self::openings::{Opening, reduced};
use self::solid::{Bounds, Budget, Points, Solid, center};
use self::topology::{NOISE, Topology};
use super::numbers::fx;
use crate::asset::{Mesh, Triangle, area_vector, bounds};
use crate::grouping::group_by;

const MOST_TESTS: usize = 1 << 27;
/// A gap narrower than this fraction of a piece is finer than 16-bit positions, and counts as closed.
const GAP: f64 = 3e-5;
/// A shell with more faces than this is split, so that the eye can be among its pieces.
const MANY_FACES: usize = 200;

/// The data of a [`Shell`].
#[derive(Clone, Debug, PartialEq)]
pub struct BakedShell {
    /// The box that holds it.
    pub bounds: Aabb,
    /// A point on each opening, and its normal.
    pub openings: Vec<[Vec3; 2]>,
}

impl BakedShell {
    pub(super) fn lend<'a>(&self, arena: &'a Bump) -> Shell<'a> {
        let plane = |&[point, normal]: &[Vec3; 2]| Plane::new(point, normal).expect("it is a unit");
        Shell {
            bounds: self.bounds,
            openings: arena.alloc_slice_fill_iter(self.openings.iter().map(plane)),
        }
    }

    pub(super) fn moved(&self, by: Vec3) -> Self {
        Self {
            bounds: Aabb { min: self.bounds.min + by, max: self.bounds.max + by },
            openings: self.openings.iter().map(|&[point, normal]| [point + by, normal]).collect(),
        }
    }

    /// What it takes in the flash of a 32-bit chip.
    pub fn flash_bytes(&self) -> usize {
        32 + size_of::<Plane>() * self.openings.len()
    }
}

/// Faces that hang together.
struct Piece {
    faces: Vec<usize>,
    /// With its caps.
    solid: Solid,
    /// Those wider than a gap, each a little smaller and a little farther out.
    caps: Vec<(Points, Opening)>,
    is_inside_out: bool,
}

/// Faces whose backs are hidden from outside `bounds` and behind `openings`.
struct Enclosure {
    faces: Vec<usize>,
    bounds: Bounds,
    openings: Vec<Opening>,
}

/// The shells of the faces that are in a rigid `body`, and the number of each face's. They hold
/// wherever each body moves.
pub fn find<K: Copy + Eq + Hash>(
    mesh: &Mesh,
    body: impl Fn(&Triangle) -> Option<K>,
) -> (Vec<BakedShell>, Vec<u16>) {
    let mut budget = Budget(MOST_TESTS);
    let faces = (0..mesh.triangles.len()).filter(|&face| body(&mesh.triangles[face]).is_some());
    let topology = Topology::new(mesh, faces.collect());
    let body = |&member: &usize| body(&mesh.triangles[topology.faces[member]]);
    let mut enclosures = |sets: Vec<Vec<usize>>| {
        let sets = sets.into_iter().flat_map(|set| group_by(set, body)).map(|(_, set)| set);
        let bodies = group_by(sets, |set| body(&set[0])).into_iter();
        bodies
            .flat_map(|(_, sets)| Enclosure::find_all(&topology, sets, &mut budget))
            .collect::<Vec<_>>()
    };
    let mut groups = enclosures(topology.joined_at_points());
    let sealed = groups.iter().filter(|group| group.openings.len() <= 1);
    if sealed.map(|group| group.faces.len()).sum::<usize>() < topology.faces.len() {
        groups.extend(enclosures(topology.joined_at_edges()));
    }
    // Either way of cutting the model into pieces is sound, so each face takes the better.
    groups.sort_by_key(|group| group.openings.len());
    let mut taken = vec![false; mesh.triangles.len()];
    groups.retain_mut(|group| {
        group.faces.retain(|&face| !std::mem::replace(&mut taken[face], true));
        !group.faces.is_empty()
    });

    // A step of the coarsest grid covers the rounding of positions.
    let (min, max) = mesh.bounds();
    let margin = (max - min).max_element() / 32768.0 + 1.0 / 65536.0;
    let vector = |v: DVec3| Vec3::new(fx(v.x), fx(v.y), fx(v.z));
    let (mut shells, mut numbers) = (Vec::new(), vec![Shell::NONE; mesh.triangles.len()]);
    for Enclosure { faces, bounds, openings } in gathered(groups) {
        faces.iter().for_each(|&face| numbers[face] = shells.len() as u16);
        shells.push(BakedShell {
            bounds: Aabb { min: vector(bounds.0 - margin), max: vector(bounds.1 + margin) },
            openings: openings.iter().map(|each| [each.point, each.normal].map(vector)).collect(),
        });
    }
    (shells, numbers)
}

/// Whether every edge is run along as often one way as the other. A line then meets as many fronts
/// as backs.
pub fn is_watertight(mesh: &Mesh) -> bool {
    caps::rims(&Topology::new(mesh, (0..mesh.triangles.len()).collect()).shapes).is_empty()
}

impl Piece {
    fn new(
        Topology { faces, shapes, positions }: &Topology,
        members: &[usize],
        budget: &mut Budget,
    ) -> Self {
        let (faces, shape): (Vec<_>, Vec<_>) =
            members.iter().map(|&n| (faces[n], shapes[n])).unzip();
        let own: Vec<Points> =
            shape.iter().map(|t| t.map(|point| positions[point as usize])).collect();
        let caps = caps::find(&shape, positions);
        let solid = Solid::new(&[&own[..], &caps].concat());
        // Files hold their positions as 32-bit floats.
        let (min, max) = solid.bounds;
        let gap =
            ((max - min).max_element() * GAP).max(min.abs().max(max.abs()).max_element() * NOISE);
        let fronts: Vec<DVec3> =
            own.iter().filter_map(|&face| lifted(face, gap)).map(center).collect();
        let cap = |cap: Points| {
            let opening =
                Opening { point: center(cap), normal: area_vector(cap).normalize_or_zero() };
            Some((lifted(cap, gap)?, opening))
        };
        Self {
            is_inside_out: solid.least_winding(&fronts, budget).is_none_or(|winding| winding < 0),
            caps: caps.into_iter().filter_map(cap).collect(),
            faces,
            solid,
        }
    }

    /// The openings of its caps that are not buried, and the pieces in which the others are.
    fn seal(&self, pieces: &[Self], budget: &mut Budget) -> (Vec<Opening>, Vec<usize>) {
        let (mut open, mut hosts) = (Vec::new(), Vec::new());
        for &(cap, opening) in &self.caps {
            let searched = budget.spend(pieces.len()).map_or(&[][..], |()| pieces);
            match searched.iter().position(|host| host.solid.holds(cap, budget)) {
                Some(host) if hosts.contains(&host) => {}
                Some(host) => hosts.push(host),
                None => open.push(opening),
            }
        }
        (open, hosts)
    }
}

/// A triangle moved out by `gap`, with its edges drawn in by four times that, so that it is clear
/// of what it only touches. `None` if nothing is left.
fn lifted(corners @ [a, b, c]: Points, gap: f64) -> Option<Points> {
    let (normal, sides) =
        (area_vector(corners), DVec3::new(b.distance(c), c.distance(a), a.distance(b)));
    let incenter = (a * sides.x + b * sides.y + c * sides.z) / sides.element_sum();
    let inradius = normal.length() / sides.element_sum();
    let moved =
        |corner: DVec3| corner.lerp(incenter, 4.0 * gap / inradius) + normal.normalize() * gap;
    (inradius > 4.0 * gap).then(|| corners.map(moved))
}

impl Enclosure {
    fn find_all(topology: &Topology, sets: Vec<Vec<usize>>, budget: &mut Budget) -> Vec<Self> {
        let pieces: Vec<Piece> = sets.iter().map(|set| Piece::new(topology, set, budget)).collect();
        let seals: Vec<_> = pieces.iter().map(|piece| piece.seal(&pieces, budget)).collect();
        (0..pieces.len()).filter_map(|piece| Self::of(piece, &pieces, &seals, budget)).collect()
    }

    /// One piece, with the bounds and openings of all that it is buried in.
    fn of(
        piece: usize,
        pieces: &[Piece],
        seals: &[(Vec<Opening>, Vec<usize>)],
        budget: &mut Budget,
    ) -> Option<Self> {
        let (mut members, mut openings, mut next) = (vec![piece], Vec::new(), 0);
        while let Some((open, hosts)) = members.get(next).map(|&member| &seals[member]) {
            budget.spend(open.len() + hosts.len() * members.len())?;
            openings.extend(open);
            let new: Vec<usize> =
                hosts.iter().copied().filter(|host| !members.contains(host)).collect();
            members.extend(new);
            next += 1;
        }
        let corners =
            members.iter().flat_map(|&member| <[DVec3; 2]>::from(pieces[member].solid.bounds));
        let openings = reduced(&openings).filter(|_| !pieces[piece].is_inside_out)?;
        Some(Self { faces: pieces[piece].faces.clone(), bounds: bounds(corners), openings })
    }

    fn union(groups: Vec<Self>) -> Option<Self> {
        let openings: Vec<Opening> =
            groups.iter().flat_map(|group| group.openings.clone()).collect();
        Some(Self {
            bounds: bounds(groups.iter().flat_map(|group| <[DVec3; 2]>::from(group.bounds))),
            faces: groups.into_iter().flat_map(|group| group.faces).collect(),
            openings: reduced(&openings)?,
        })
    }
}

/// At most [`Shell::MAX`] unions: of the groups whose openings face the same octants, and of those
/// the ones that are near each other.
fn gathered(groups: Vec<Enclosure>) -> Vec<Enclosure> {
    let octants = |group: &Enclosure| {
        let octant =
            |opening: &Opening| (opening.normal.round() + 1.0).dot(DVec3::new(1.0, 3.0, 9.0));
        group.openings.iter().fold(0_u32, |octants, opening| octants | 1 << octant(opening) as u32)
    };
    let faces = |set: &Vec<Enclosure>| set.iter().map(|group| group.faces.len()).sum::<usize>();
    let mut sets: Vec<Vec<Enclosure>> =
        group_by(groups, octants).into_iter().map(|set| set.1).collect();
    sets.sort_by_cached_key(|set| std::cmp::Reverse(faces(set)));
    sets.truncate(Shell::MAX);
    while sets.len() < Shell::MAX
        && let Some(set) = sets.iter_mut().filter(|set| set.len() > 1).max_by_key(|set| faces(set))
        && faces(set) > MANY_FACES
    {
        let middle = |group: &Enclosure| group.bounds.0 + group.bounds.1;
        let (min, max) = bounds(set.iter().map(middle));
        let axis = (max - min).max_position();
        set.sort_by(|a, b| middle(a)[axis].total_cmp(&middle(b)[axis]));
        let half = set.split_off(set.len() / 2);
        sets.push(half);
    }
    sets.into_iter().filter_map(Enclosure::union).collect()
}
