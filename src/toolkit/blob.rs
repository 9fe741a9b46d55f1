//! A round shadow that follows the ground.

use super::broad_phase::LocalBox;
use crate::math::{Aabb, Angle, Fx, Plane, Rotation, Transform, Vec3};
use crate::{Frame, Grid, Mesh, Model, Shadow, ShadowLight, fx, vec3};

const SIDES: usize = 12;
const GRID: Grid = Grid::reaching(fx!(1));
static DISC: Mesh = Mesh::new(GRID, &OUTLINE.0, OUTLINE.1.split_at(SIDES - 2).0);
static OUTLINE: ([[i16; 3]; SIDES], [[u16; 3]; SIDES]) = {
    let (mut positions, mut fan, mut i) = ([[0; 3]; SIDES], [[0; 3]; SIDES], 0);
    while i < SIDES {
        let turn = Rotation::y(Angle::from_bits(u32::MAX / SIDES as u32 * i as u32));
        (positions[i], fan[i]) = (GRID.snap(turn.apply(Vec3::X)), [0, i as u16 + 1, i as u16 + 2]);
        i += 1;
    }
    (positions, fan)
};

/// A disc of shadow straight below a point, which bends over ramps, steps and uneven ground.
///
/// Find its ground before the frame, and draw it before anything blended. It lies on up to 16
/// planes, of any number of triangles each.
///
/// ```
/// use fixel::{Frame, Transform, fx, shapes, toolkit::Blob, vec3};
///
/// let mut blob = Blob::new(vec3!(0, 1.5, 0), fx!(0.4), fx!(1));
/// blob.fall_on_mesh(&shapes::CUBE, &Transform::IDENTITY);
/// let scene = |frame: &mut Frame| blob.draw(frame);
/// ```
#[derive(Clone, Debug)]
pub struct Blob {
    /// How dark it is, up to 255; half by default.
    pub opacity: u8,
    center: Vec3,
    radius: Fx,
    drop: Fx,
    planes: heapless::Vec<Plane, 16>,
}

impl Blob {
    /// A shadow that falls from `center` by up to `drop`, and has found no ground yet.
    pub const fn new(center: Vec3, radius: Fx, drop: Fx) -> Self {
        Self { opacity: 128, center, radius, drop, planes: heapless::Vec::new() }
    }

    /// Lets it fall on the faces of a posed model that are no steeper than 75 degrees.
    pub fn fall_on(&mut self, model: &Model, pose: &Transform) {
        model.parts.iter().for_each(|part| self.fall_on_mesh(&part.mesh, pose));
    }

    /// As [`fall_on`](Self::fall_on), for a mesh.
    pub fn fall_on_mesh(&mut self, mesh: &Mesh, pose: &Transform) {
        let Self { center, radius, drop, .. } = *self;
        let min = center - Vec3::new(radius, drop, radius);
        let bounds = Aabb { min, max: center + Vec3::new(radius, Fx::ZERO, radius) };
        let Some(search) = LocalBox::new(&bounds, pose).on(mesh) else { return };
        search.for_each(&|_| true, &mut |_, corners| {
            let [a, b, c] = corners.map(|corner| pose.apply(mesh.grid.point(*corner)));
            self.fall_on_triangle(if pose.is_mirrored() { [a, c, b] } else { [a, b, c] });
        });
    }

    /// Lets it fall on the plane of a triangle, whose corners run counter-clockwise from above.
    pub fn fall_on_triangle(&mut self, corners @ [a, b, c]: [Vec3; 3]) {
        let near = self.radius >> 8;
        let holds =
            |plane: &Plane| corners.iter().all(|&at| plane.distance(at).saturating_abs() <= near);
        if !self.planes.iter().any(holds)
            && let Some(plane) = Plane::from_points(a, b, c)
            && plane.normal().y > fx!(0.25)
        {
            _ = self.planes.push(plane);
        }
    }

    /// Darkens whatever lies under it in the planes that it has found.
    pub fn draw(&self, frame: &mut Frame) {
        let pose = Transform::at(self.center).scaled(self.radius);
        for &plane in &self.planes {
            let shadow = Shadow::new(plane, ShadowLight::Directional(vec3!(0, -1, 0)));
            frame.draw_mesh_shadow(&DISC, pose, &Shadow { opacity: self.opacity, ..shadow });
        }
    }
}
