//! Meshes in their materials, drawn together.

use super::{Material, Shading};
use crate::describe::Mesh;
use crate::geometry::{Stage, View};
use crate::math::wide::saturate;
use crate::math::{Fx, Sphere, Transform, Vec3};

/// A mesh and its material.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// The shape.
    pub mesh: Mesh<'a>,
    /// The look.
    pub material: Material<'a>,
}

/// Parts that are placed and drawn together.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    /// One for each material, or more where a mesh would have too many vertices.
    pub parts: &'a [Part<'a>],
    hull: Option<Hull>,
}

/// What lets a [closed](Model::closed) model go without its backs.
#[derive(Clone, Copy, Debug)]
struct Hull {
    bounds: Sphere,
    /// Here so that only a program with such a model links it.
    is_uncut: fn(&Sphere, &View, &Transform) -> bool,
}

impl<'a> Model<'a> {
    /// A model of `parts`.
    pub const fn new(parts: &'a [Part<'a>]) -> Self {
        Self { parts, hull: None }
    }

    /// The model, with a promise that its parts together enclose solids and face outward, so that
    /// backs can be seen only from within. The importer finds this out by itself.
    ///
    /// If every part is opaque, two-sided ones are then drawn as quickly as one-sided ones for as
    /// long as the near plane is clear of the model's [`bounds`](Self::bounds).
    pub const fn closed(self) -> Self {
        let (mut has_backs, mut rest) = (false, self.parts);
        while let [Part { material, .. }, others @ ..] = rest {
            if !material.raster.is_plain() || matches!(material.shading, Shading::Wireframe) {
                return self;
            }
            (has_backs, rest) = (has_backs || material.two_sided, others);
        }
        let hull = Hull {
            bounds: self.bounds(),
            is_uncut: |bounds, view, pose| view.is_past_near(&bounds.transformed(pose)),
        };
        Self { hull: if has_backs { Some(hull) } else { None }, ..self }
    }

    /// Lists every part.
    #[inline]
    pub(crate) fn draw(&self, stage: &mut Stage<'_, 'a>, pose: &Transform) {
        stage.backs_are_hidden =
            self.hull.as_ref().is_some_and(|hull| (hull.is_uncut)(&hull.bounds, stage.view, pose));
        self.parts.iter().for_each(|part| part.material.draw(stage, &part.mesh, pose));
        stage.backs_are_hidden = false;
    }

    /// A sphere that holds the model, in its own space.
    pub const fn bounds(&self) -> Sphere {
        let (mut all, mut rest) = match self.parts {
            [first, rest @ ..] => (first.mesh.bounds(), rest),
            [] => return Sphere { center: Vec3::ZERO, radius: Fx::ZERO },
        };
        while let [part, others @ ..] = rest {
            let Sphere { center, radius } = part.mesh.bounds();
            let [x, y, z] = center.offset_from(all.center);
            let apart = Vec3::from_bits([saturate(x), saturate(y), saturate(z)]).length();
            let reach = radius.saturating_add(apart);
            if reach.to_bits() > all.radius.to_bits() {
                all.radius = reach;
            }
            rest = others;
        }
        all
    }
}
