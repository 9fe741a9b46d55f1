//! Level of detail.

use super::Viewport;
use crate::math::{Fx, Sphere, Transform};
use crate::{Frame, Model};

/// One thing at several levels of detail, chosen by how large it looks.
///
/// The importer's `triangles` option makes the coarser levels from the same file:
///
/// ```
/// use fixel::toolkit::Lod;
/// use fixel_macros::include_model;
///
/// static KNOT: Lod = Lod::new(&[
///     (&include_model!("tests/scenes/meshes/knot.obj"), 100),
///     (&include_model!("tests/scenes/meshes/knot.obj", triangles = 200), 2),
/// ]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lod<'a> {
    levels: &'a [(&'a Model<'a>, u16)],
    bounds: Sphere,
}

impl<'a> Lod<'a> {
    /// Models from the finest to the coarsest, each with the least size at which it is used: the
    /// pixels across the finest one's bounding sphere. Below the last size nothing is drawn.
    pub const fn new(levels: &'a [(&'a Model<'a>, u16)]) -> Self {
        let bounds = match levels {
            [(finest, _), ..] => finest.bounds(),
            [] => Model::new(&[]).bounds(),
        };
        Self { levels, bounds }
    }

    /// A sphere that holds the finest level, in its own space.
    pub const fn bounds(&self) -> Sphere {
        self.bounds
    }

    /// The level to draw at `pose`, if it is not too small for any.
    pub fn select(&self, viewport: &Viewport, pose: &Transform) -> Option<&'a Model<'a>> {
        let size = viewport.size_on_screen(&self.bounds.transformed(pose));
        let fits = |least: u16| size >= Fx::saturating_from_num(least);
        self.levels.iter().find(|(_, least)| fits(*least)).map(|(model, _)| *model)
    }

    /// Draws the level that suits `pose`.
    pub fn draw(&self, frame: &mut Frame<'_, 'a>, viewport: &Viewport, pose: Transform) {
        if let Some(model) = self.select(viewport, &pose) {
            frame.draw(model, pose);
        }
    }
}
