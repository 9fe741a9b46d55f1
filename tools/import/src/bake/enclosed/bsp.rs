//! A BSP tree over faces, and the portals between its convex cells.

use glam::DVec3;

use super::polygon::{Plane, Polygon, area, is_wider, subtract};
use crate::asset::{area_vector, bounds};

/// The faces lie within a cube of side one about the origin, and the cells within this of it.
const REACH: f64 = 0.75;
/// A portal narrower than this is finer than 16-bit positions, and counts as closed.
pub const GAP: f64 = 1e-5;
/// More faces than this are halved along an axis, since their own planes would split many.
const MANY_FACES: usize = 6;
/// Past this depth, the faces that are left seal nothing.
const DEEPEST: usize = 96;
/// How many pieces and portals may be handled. Most models take a quarter of that.
const STEPS_PER_FACE: usize = 400;

/// A triangle, or a piece of one.
struct Face {
    polygon: Polygon,
    plane: Plane,
}

enum Node {
    Cell(usize),
    /// What is in front of the plane, and what is behind.
    Split(Plane, Box<[Node; 2]>),
}

pub struct Bsp {
    root: Node,
    /// For each cell, those that a ray can go on to without meeting a front.
    pub portals: Vec<Vec<usize>>,
    steps_left: usize,
}

impl Bsp {
    /// `None` if it would take too many steps.
    pub fn new(triangles: &[[DVec3; 3]]) -> Option<Self> {
        let face = |&corners: &[DVec3; 3]| {
            let plane = Plane::through(corners[0], area_vector(corners).try_normalize()?);
            Some(Face { polygon: corners.into(), plane })
        };
        let steps_left = STEPS_PER_FACE * triangles.len();
        let mut tree = Self { root: Node::Cell(0), portals: Vec::new(), steps_left };
        let normals = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let walls = &mut normals.map(|normal| Plane { normal, offset: -REACH }).collect();
        tree.root = tree.build(triangles.iter().filter_map(face).collect(), walls);
        (tree.steps_left > 0).then_some(tree)
    }

    /// Calls `visit` with each cell that a polygon comes within `margin` of, until that returns true.
    pub fn any_cell(
        &self,
        polygon: &[DVec3],
        margin: f64,
        mut visit: impl FnMut(usize) -> bool,
    ) -> bool {
        self.root.any_cell(polygon, margin, &mut |cell, _| visit(cell))
    }

    /// The tree of the cell that is in front of all the `walls`.
    fn build(&mut self, faces: Vec<Face>, walls: &mut Vec<Plane>) -> Node {
        let plane = splitter(&faces).filter(|_| self.spend(faces.len()) && walls.len() < DEEPEST);
        let Some(plane) = plane else {
            self.portals.push(Vec::new());
            return Node::Cell(self.portals.len() - 1);
        };
        let is_on = |face: &Face| face.plane == plane || plane.sides(&face.polygon) == [false; 2];
        let (covers, faces): (Vec<_>, Vec<_>) = faces.into_iter().partition(is_on);
        let [front, back] = [plane, plane.flipped()].map(|side| {
            let piece = |face: &Face| Face { polygon: side.clip(&face.polygon).into(), ..*face };
            let pieces = faces.iter().map(piece).filter(|piece| !piece.polygon.is_empty());
            walls.push(side);
            let node = self.build(pieces.collect(), walls);
            walls.pop();
            node
        });
        let whole = walls.iter().rev().fold(plane.square(), |rest, wall| wall.clip(&rest).into());
        self.connect(whole.clone(), &covers, plane.normal, [&front, &back]);
        self.connect(whole, &covers, -plane.normal, [&back, &front]);
        Node::Split(plane, [front, back].into())
    }

    /// Adds the portals from the side of a polygon that has this `normal`, where no `covers` face
    /// that way.
    fn connect(&mut self, whole: Polygon, covers: &[Face], normal: DVec3, [from, to]: [&Node; 2]) {
        let mut open = vec![whole];
        for Face { polygon: cover, plane } in covers {
            // The edges of a speck point any way.
            if plane.normal.dot(normal) > 0.5 && is_wider(cover, 1e-10) && self.spend(open.len()) {
                open = open.into_iter().flat_map(|rest| subtract(rest, cover, normal)).collect();
            }
        }
        for portal in open {
            from.any_cell(&portal, 0.0, &mut |first, piece| {
                to.any_cell(piece, 0.0, &mut |second, piece| {
                    self.portals[first].extend(is_wider(piece, GAP).then_some(second));
                    !self.spend(1)
                })
            });
        }
    }

    /// Says whether there are steps left.
    fn spend(&mut self, steps: usize) -> bool {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.steps_left > 0
    }
}

impl Node {
    /// As [`Bsp::any_cell`], with the polygon's piece in each.
    fn any_cell(
        &self,
        polygon: &[DVec3],
        margin: f64,
        visit: &mut dyn FnMut(usize, &[DVec3]) -> bool,
    ) -> bool {
        match self {
            _ if polygon.is_empty() => false,
            Self::Cell(cell) => visit(*cell, polygon),
            Self::Split(plane, nodes) => {
                let piece =
                    |side: Plane| Plane { offset: side.offset - margin, ..side }.clip(polygon);
                nodes[0].any_cell(&piece(*plane), margin, visit)
                    || nodes[1].any_cell(&piece(plane.flipped()), margin, visit)
            }
        }
    }
}

/// A plane that halves many faces and splits few, or else that of the largest.
fn splitter(faces: &[Face]) -> Option<Plane> {
    if faces.len() > MANY_FACES {
        let center =
            |Face { polygon, .. }: &Face| polygon.iter().sum::<DVec3>() / polygon.len() as f64;
        let mut centers: Vec<DVec3> = faces.iter().map(center).collect();
        let (min, max) = bounds(centers.iter().copied());
        let axis = (max - min).max_position();
        centers.select_nth_unstable_by(faces.len() / 2, |a, b| a[axis].total_cmp(&b[axis]));
        let plane = Plane::through(centers[faces.len() / 2], DVec3::AXES[axis]);
        let split = faces.iter().filter(|face| plane.sides(&face.polygon) == [true; 2]);
        if 3 * split.count() < faces.len() && max[axis] - min[axis] > GAP {
            return Some(plane);
        }
    }
    let areas = faces.iter().map(|face| (area(&face.polygon), face.plane));
    areas.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
}
