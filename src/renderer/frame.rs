//! What a scene draws into.

use embedded_graphics::pixelcolor::Rgb888;

use crate::describe::Mesh;
use crate::geometry::{Color, Stage, world_line};
use crate::list::{Line, Record};
use crate::material::{Material, Model};
use crate::math::{Transform, Vec3};
use crate::raster::line;

/// Takes the things in a scene. At equal depth, what was drawn first shows.
///
/// **A scene may be gone through several times for one picture**, when it may not fit in the
/// render list. It must draw the same each time, in the same order, so move things before the
/// frame and not in it.
///
/// Textures, and the parts of a model, are borrowed for `'a`, the whole frame. A mesh given to
/// [`draw_mesh`](Self::draw_mesh) is done with when the call returns.
pub struct Frame<'f, 'a> {
    pub(crate) stage: Stage<'f, 'a>,
}

impl<'a> Frame<'_, 'a> {
    /// Draws every part of a model.
    #[inline]
    pub fn draw(&mut self, model: &Model<'a>, pose: Transform) {
        model.draw(&mut self.stage, &pose);
    }

    /// Draws a mesh.
    #[inline]
    pub fn draw_mesh(&mut self, mesh: &Mesh, material: &Material<'a>, pose: Transform) {
        material.draw(&mut self.stage, mesh, &pose);
    }

    /// Draws a line one pixel wide, depth-tested and unlit.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Rgb888) {
        let stage = &mut self.stage;
        let color = Color::from(color).to_rgb565() as u16;
        if !stage.list.overflowed()
            && let Some((extent, record)) = world_line(stage.view, [from, to], color)
        {
            if let Some(survey) = &mut stage.survey {
                survey.add(extent.rows, Line::WORDS);
            } else if extent.rows.overlaps(stage.region) {
                stage.list.push(line::painter(), &extent, record);
            }
        }
    }

    /// Draws one pixel, depth-tested and unlit.
    pub fn point(&mut self, at: Vec3, color: Rgb888) {
        self.line(at, at, color);
    }
}
