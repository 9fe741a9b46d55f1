//! Polygons into triangles.

use glam::{DVec2, DVec3};

use crate::asset::{Mesh, Triangle, area_vector};
use crate::{Result, limits};

/// A face of any shape: an outline and then any holes, as indices of vertices that exist.
#[derive(Default)]
pub struct Polygon {
    pub corners: Vec<u32>,
    /// Where in `corners` each hole starts.
    pub holes: Vec<u32>,
    pub material: u32,
    pub smoothing_group: u32,
    pub group: u32,
}

impl Polygon {
    /// Adds triangles that cover the polygon and face the same way. Under three corners, none.
    pub fn add_to(&self, mesh: &mut Mesh) -> Result<()> {
        limits::check(self.corners.len(), limits::CORNERS, "corners in one face")?;
        limits::check(mesh.vertices.len(), limits::VERTICES, "vertices")?;
        let Self { material, smoothing_group, group, .. } = *self;
        let triangle = |corners| Triangle { corners, material, smoothing_group, group };
        if let ([a, b, c], []) = (&self.corners[..], &self.holes[..]) {
            mesh.triangles.push(triangle([*a, *b, *c]));
        } else {
            let points: Vec<DVec3> = self
                .corners
                .iter()
                .map(|&corner| mesh.vertices[corner as usize].position)
                .collect();
            let found = triangulate(&points, &self.holes).into_iter();
            mesh.triangles.extend(found.map(|t| triangle(t.map(|i| self.corners[i as usize]))));
        }
        limits::check(mesh.triangles.len(), limits::TRIANGLES, "triangles")
    }
}

fn triangulate(points: &[DVec3], holes: &[u32]) -> Vec<[u32; 3]> {
    let outline = holes.first().map_or(points.len() as u32, |&first| first);
    if outline < 3 {
        return Vec::new();
    }
    let fan: Vec<[u32; 3]> = (2..outline).map(|i| [0, i - 1, i]).collect();
    let normal: DVec3 = fan.iter().map(|t| area_vector(t.map(|i| points[i as usize]))).sum();
    let Some(normal) = normal.try_normalize() else { return fan };
    let (right, up) = normal.any_orthonormal_pair();
    let flatten =
        |&point: &DVec3| DVec2::new(right.dot(point - points[0]), up.dot(point - points[0]));
    let flat: Vec<DVec2> = points.iter().map(flatten).collect();
    let turn = |t: &[u32; 3]| area_vector(t.map(|i| points[i as usize])).dot(normal);

    // A fan is what modelling tools show, and is right wherever none of its triangles turns back.
    let total: f64 = fan.iter().map(turn).sum();
    if holes.is_empty() && fan.iter().all(|t| turn(t) > 1e-12 * total) && sweeps_under_a_turn(&flat)
    {
        return fan;
    }
    let mut indices = Vec::new();
    earcut::Earcut::new().earcut(flat.iter().map(|point| point.to_array()), holes, &mut indices);
    let mut triangles: Vec<[u32; 3]> =
        indices.chunks_exact(3).map(|t| [t[0], t[1], t[2]]).collect();
    if triangles.is_empty() {
        return fan;
    }
    if triangles.iter().map(turn).sum::<f64>() < 0.0 {
        triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
    }
    restore_skipped_corners(triangles, outline)
}

/// Whether the corners, seen from the first, span less than a full turn, unlike a spiral's.
fn sweeps_under_a_turn(flat: &[DVec2]) -> bool {
    let angles = flat[1..]
        .windows(2)
        .map(|pair| pair[0].perp_dot(pair[1]).abs().atan2(pair[0].dot(pair[1])));
    angles.sum::<f64>() < std::f64::consts::TAU
}

/// Ear clipping skips corners that lie on a straight edge. A neighbouring face still has them,
/// so without them the shared edge would crack.
fn restore_skipped_corners(mut pending: Vec<[u32; 3]>, outline: u32) -> Vec<[u32; 3]> {
    let mut used = vec![false; outline as usize];
    for &corner in pending.iter().flatten().filter(|&&corner| corner < outline) {
        used[corner as usize] = true;
    }
    let next = |corner: u32| (corner + 1) % outline;
    let mut done = Vec::new();
    while let Some([a, b, c]) = pending.pop() {
        let skips = |&[from, to, _]: &[u32; 3]| {
            let after = std::iter::successors(Some(next(from)), |&corner| Some(next(corner)));
            from < outline
                && !used[next(from) as usize]
                && after.take(outline as usize).find(|&corner| used[corner as usize]) == Some(to)
        };
        match [[a, b, c], [b, c, a], [c, a, b]].into_iter().find(skips) {
            Some([mut from, to, apex]) => {
                while from != to {
                    used[from as usize] = true;
                    pending.push([from, next(from), apex]);
                    from = next(from);
                }
            }
            None => done.push([a, b, c]),
        }
    }
    done
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The count and signed areas of the triangles of a polygon in the XY plane.
    fn areas(points: &[[f64; 2]], holes: &[u32]) -> Vec<f64> {
        let points: Vec<DVec3> = points.iter().map(|&[x, y]| DVec3::new(x, y, 0.0)).collect();
        let area = |t: [u32; 3]| area_vector(t.map(|i| points[i as usize])).z / 2.0;
        triangulate(&points, holes).into_iter().map(area).collect()
    }

    #[test]
    fn a_concave_face_keeps_its_area_and_side_from_any_first_corner() {
        let mut shape =
            [[0., 0.], [3., 0.], [3., 3.], [2., 3.], [2., 1.], [1., 1.], [1., 3.], [0., 3.]];
        for sign in [1.0, -1.0] {
            for _ in 0..shape.len() {
                let areas = areas(&shape, &[]);
                assert_eq!(areas.len(), 6);
                assert!(areas.iter().all(|area| area * sign >= 0.0));
                assert_eq!(areas.iter().sum::<f64>(), 7.0 * sign);
                shape.rotate_left(1);
            }
            shape.reverse();
        }
    }

    #[test]
    fn corners_on_a_straight_edge_are_kept() {
        let areas =
            areas(&[[0., 0.], [1., 0.], [2., 0.], [3., 0.], [3., 1.], [0., 1.], [0., 0.5]], &[]);
        assert_eq!(areas.len(), 5);
        assert_eq!(areas.iter().map(|area| area.abs()).sum::<f64>(), 3.0);
    }

    #[test]
    fn a_hole_is_left_open() {
        let frame =
            [[0., 0.], [4., 0.], [4., 4.], [0., 4.], [1., 2.], [2., 1.], [3., 2.], [2., 3.]];
        assert_eq!(areas(&frame, &[4]).iter().sum::<f64>(), 14.0);
    }
}
