//! A bounding volume hierarchy, to find the surfaces that lie just above or below a point.

use glam::{DMat3, DVec3};

use crate::asset::{area_vector, bounds};

const LEAF_FACES: usize = 4;
/// A search gives up after so many boxes, so that heaps of faces cannot make it slow.
const MOST_VISITS: usize = 512;

pub struct Bvh<'a> {
    positions: &'a [DVec3],
    shape: &'a [[u32; 3]],
    /// Node `n` has a run of these, and its halves are nodes `2n` and `2n + 1`.
    faces: Vec<u32>,
    boxes: Vec<(DVec3, DVec3)>,
}

/// Where a line meets a face.
pub struct Crossing {
    pub face: usize,
    /// How far along the line.
    pub height: f64,
    /// The barycentric weights of the face's corners.
    pub weights: DVec3,
}

impl<'a> Bvh<'a> {
    /// `shape` has each face's corners as indices of `positions`.
    pub fn new(positions: &'a [DVec3], shape: &'a [[u32; 3]]) -> Self {
        let boxes = vec![bounds([]); 2 * shape.len().div_ceil(LEAF_FACES).next_power_of_two()];
        let mut this = Self { positions, shape, faces: Vec::new(), boxes };
        let center = |face: u32| (this.corners(face).iter().sum::<DVec3>(), face);
        let mut centers: Vec<_> = (0..shape.len() as u32).map(center).collect();
        this.build(1, &mut centers);
        Self { faces: centers.into_iter().map(|(_, face)| face).collect(), ..this }
    }

    fn corners(&self, face: u32) -> [DVec3; 3] {
        self.shape[face as usize].map(|point| self.positions[point as usize])
    }

    fn build(&mut self, node: usize, centers: &mut [(DVec3, u32)]) {
        if centers.len() <= LEAF_FACES {
            self.boxes[node] = bounds(centers.iter().flat_map(|&(_, face)| self.corners(face)));
            return;
        }
        let (min, max) = bounds(centers.iter().map(|&(center, _)| center));
        let (axis, half) = ((max - min).max_position(), centers.len() / 2);
        centers.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
        self.build(2 * node, &mut centers[..half]);
        self.build(2 * node + 1, &mut centers[half..]);
        let (low, high) = (self.boxes[2 * node], self.boxes[2 * node + 1]);
        self.boxes[node] = (low.0.min(high.0), low.1.max(high.1));
    }

    /// The faces within `reach` of `point` along the unit vector `up`, either way, that face within
    /// 60 degrees of it.
    pub fn layers(&self, point: DVec3, up: DVec3, reach: f64) -> Vec<Crossing> {
        let (mut found, mut pending) = (Vec::new(), vec![(1, &self.faces[..])]);
        let (slack, inverse) =
            (1e-9 * reach, up.map(|part| 1.0 / part.abs().max(1e-30).copysign(part)));
        for _ in 0..MOST_VISITS {
            let Some((node, faces)) = pending.pop() else { break };
            let (min, max) = self.boxes[node];
            let (a, b) = ((min - point - slack) * inverse, (max - point + slack) * inverse);
            if a.min(b).max_element().max(-reach) > a.max(b).min_element().min(reach) {
                continue;
            }
            if faces.len() <= LEAF_FACES {
                let crossings = faces.iter().filter_map(|&face| self.crossing(face, point, up));
                found.extend(crossings.filter(|crossing| crossing.height.abs() <= reach));
            } else {
                let (low, high) = faces.split_at(faces.len() / 2);
                pending.extend([(2 * node, low), (2 * node + 1, high)]);
            }
        }
        found
    }

    fn crossing(&self, face: u32, point: DVec3, up: DVec3) -> Option<Crossing> {
        let corners @ [a, b, c] = self.corners(face);
        (area_vector(corners).normalize_or_zero().dot(up) > 0.5).then_some(())?;
        let [u, v, height] =
            (DMat3::from_cols(b - a, c - a, -up).inverse() * (point - a)).to_array();
        let weights = DVec3::new(1.0 - u - v, u, v);
        (weights.min_element() >= -1e-9).then_some(Crossing {
            face: face as usize,
            height,
            weights,
        })
    }
}
