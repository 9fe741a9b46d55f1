//! Flat pictures that turn to face the camera.

use embedded_graphics::prelude::Size;

use super::Viewport;
use crate::math::{Direction, Fx, Rotation, Transform, Vec3};
use crate::{Frame, Grid, Material, Mesh, fx, vec3};

/// A rectangle that faces the camera, and hides and is hidden like any other surface.
///
/// Give it a constant material with a texture, and alpha test or blending for a ragged outline.
#[derive(Clone, Copy, Debug)]
pub struct Billboard<'a> {
    material: &'a Material<'a>,
    size: [Fx; 2],
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Facing,
    Upright,
    Sprite,
}

const GRID: Grid = Grid::reaching(fx!(0.5));
const FRONT: Direction = Direction::new(Vec3::Z);
static SQUARE: Mesh = Mesh {
    face_normals: &[FRONT; 2],
    normals: &[FRONT; 4],
    uvs: &[[fx!(0), fx!(1)], [fx!(1), fx!(1)], [fx!(1), fx!(0)], [fx!(0), fx!(0)]],
    ..Mesh::new(
        GRID,
        &GRID.snap_all([
            vec3!(-0.5, -0.5, 0),
            vec3!(0.5, -0.5, 0),
            vec3!(0.5, 0.5, 0),
            vec3!(-0.5, 0.5, 0),
        ]),
        &[[0, 1, 2], [0, 2, 3]],
    )
};

impl<'a> Billboard<'a> {
    /// One that lies flat to the screen, centred on its position: a glow, a puff, a label.
    pub const fn facing(material: &'a Material<'a>, width: Fx, height: Fx) -> Self {
        Self { material, size: [width, height], kind: Kind::Facing }
    }

    /// One that stands on its position and turns only about Y: a tree, a figure.
    pub const fn upright(material: &'a Material<'a>, width: Fx, height: Fx) -> Self {
        Self { material, size: [width, height], kind: Kind::Upright }
    }

    /// One that covers the same pixels at any distance, centred on its position: an icon.
    pub const fn sprite(material: &'a Material<'a>, size: Size) -> Self {
        const fn pixels(count: u32) -> Fx {
            if count < 1 << 15 { Fx::from_bits((count as i32) << 16) } else { Fx::MAX }
        }
        Self { material, size: [pixels(size.width), pixels(size.height)], kind: Kind::Sprite }
    }

    /// Draws it at `position`.
    pub fn draw(&self, frame: &mut Frame<'_, 'a>, viewport: &Viewport, mut position: Vec3) {
        let ([mut width, mut height], mut rotation) = (self.size, viewport.rotation());
        match self.kind {
            Kind::Facing => {}
            Kind::Sprite => {
                [width, height] = self.size.map(|side| viewport.length_of_pixels(side, position));
            }
            Kind::Upright => {
                let right = rotation.apply(Vec3::X);
                let back = Vec3::new(right.z.saturating_neg(), Fx::ZERO, right.x);
                rotation = Rotation::look_at(back, Vec3::ZERO, Vec3::Y);
                position.y = position.y.saturating_add(height >> 1);
            }
        }
        let pose = Transform::new(position, rotation, Vec3::new(width, height, width));
        frame.draw_mesh(&SQUARE, self.material, pose);
    }
}
