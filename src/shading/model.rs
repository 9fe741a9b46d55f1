//! Meshes in their materials, drawn together.

use super::Material;
use super::order::deepest_first;
use crate::geometry::{Pass, View};
use crate::math::reciprocal::quotient;
use crate::math::wide::{apply_wide, dot_wide, mul_wide, saturate};
use crate::math::{Aabb, Direction, Fx, Plane, Side, Sphere, Transform, Vec3, transposed};
use crate::scene::{Blend, Cluster, Mesh, Shell};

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
    hull: Option<Hull<'a>>,
    /// Here so that a program links the sort only if a model needs it.
    sort: Option<Sort>,
}

type Sort = for<'a> fn(&[Part<'a>], &mut Pass<'_, 'a>, &Transform);

/// What lets a model go without the backs that cannot show.
#[derive(Clone, Copy, Debug)]
struct Hull<'a> {
    bounds: Sphere,
    shells: &'a [Shell<'a>],
    /// Here so that a program links only the test that its models need.
    hidden_backs: fn(&Hull, &View, &Transform) -> u32,
}

impl<'a> Model<'a> {
    /// A model of `parts`.
    pub const fn new(parts: &'a [Part<'a>]) -> Self {
        Self { parts, hull: None, sort: None }
    }

    /// The model with its blended parts drawn from back to front, by the origins of their grids.
    /// The importer sets this where it is needed.
    pub const fn sorted(self) -> Self {
        Self { sort: Some(draw_sorted), ..self }
    }

    /// Whether it is [`sorted`](Self::sorted).
    pub const fn is_sorted(&self) -> bool {
        self.sort.is_some()
    }

    /// The model, with a promise that its parts together enclose solids and face outward, so that
    /// backs can be seen only from within.
    ///
    /// If every part is opaque, two-sided ones are then drawn as quickly as one-sided ones for as
    /// long as the near plane is clear of the model's [`bounds`](Self::bounds).
    pub const fn closed(self) -> Self {
        self.with_hull(&[], |hull, view, pose| if hull.is_past_near(view, pose) { !0 } else { 0 })
    }

    /// The model with the [`Shell`]s that its clusters name, whose backs then cost nothing unless
    /// they could show. The importer finds these by itself.
    ///
    /// It changes nothing unless every part that has a cluster in a shell is opaque.
    pub const fn with_shells(self, shells: &'a [Shell<'a>]) -> Self {
        if shells.is_empty() { self } else { self.with_hull(shells, hidden_shells) }
    }

    /// With no `shells`, the hull is all of the model.
    const fn with_hull(
        self,
        shells: &'a [Shell<'a>],
        hidden_backs: fn(&Hull, &View, &Transform) -> u32,
    ) -> Self {
        let (mut has_backs, mut rest) = (false, self.parts);
        while let [Part { mesh, material }, others @ ..] = rest {
            if !material.is_solid() && (shells.is_empty() || is_in_a_shell(mesh)) {
                return self;
            }
            (has_backs, rest) = (has_backs || material.two_sided, others);
        }
        let hull = Hull { bounds: self.bounds(), shells, hidden_backs };
        Self { hull: if has_backs { Some(hull) } else { None }, ..self }
    }

    /// Bit `n` is set if no back of shell `n` can show. Bit [`Shell::NONE`] is for all other faces.
    #[inline]
    pub(crate) fn hidden_backs(&self, view: &View, pose: &Transform) -> u32 {
        self.hull.as_ref().map_or(0, |hull| (hull.hidden_backs)(hull, view, pose))
    }

    /// Lists every part.
    #[inline]
    pub(crate) fn draw(&self, pass: &mut Pass<'_, 'a>, pose: &Transform) {
        pass.hidden_backs = self.hidden_backs(pass.view, pose);
        match self.sort {
            Some(draw_sorted) => draw_sorted(self.parts, pass, pose),
            None => self.parts.iter().for_each(|part| part.material.draw(pass, &part.mesh, pose)),
        }
        pass.hidden_backs = 0;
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

/// Parts that are equally far keep their order.
fn draw_sorted<'a>(parts: &[Part<'a>], pass: &mut Pass<'_, 'a>, pose: &Transform) {
    let blends = |part: &Part| part.material.raster.blend != Blend::Opaque;
    parts
        .iter()
        .filter(|part| !blends(part))
        .for_each(|part| part.material.draw(pass, &part.mesh, pose));
    // The direction of view in the model's space, times any positive factor.
    let ahead =
        Direction::of_wide(apply_wide(&transposed(&pose.rows), &pass.view.rows[2], 0)).to_vec3();
    let depth = |index: usize| {
        let part = parts.get(index).filter(|part| blends(part))?;
        Some(dot_wide(&ahead.to_bits(), &part.mesh.grid.origin.to_bits()))
    };
    deepest_first(parts.len(), &depth, &mut |index| {
        if let Some(part) = parts.get(index) {
            part.material.draw(pass, &part.mesh, pose);
        }
    });
}

const fn is_in_a_shell(mesh: &Mesh) -> bool {
    let mut rest = mesh.clusters;
    while let [Cluster { shell: Shell::NONE.., .. }, others @ ..] = rest {
        rest = others;
    }
    !rest.is_empty()
}

impl Hull<'_> {
    fn is_past_near(&self, view: &View, pose: &Transform) -> bool {
        view.is_past_near(&self.bounds, pose)
    }
}

/// A ray that starts outside a shell can meet one of its backs only after it has come in through
/// an opening, which it crosses from the front.
fn hidden_shells(hull: &Hull, view: &View, pose: &Transform) -> u32 {
    let all_clear = hull.is_past_near(view, pose);
    let Some(eye) = Eye::new(view, pose) else { return 0 };
    let near = if all_clear { None } else { eye.near_box(view, pose) };
    let is_hidden = |shell: &Shell| {
        (all_clear || near.as_ref().is_some_and(|near| !near.intersects(&shell.bounds)))
            && shell.openings.iter().all(|opening| eye.is_behind(opening))
    };
    let shells = hull.shells.iter().zip(0..Shell::MAX);
    shells.fold(0, |mask, (shell, bit)| mask | u32::from(is_hidden(shell)) << bit)
}

/// The camera in a model's space.
enum Eye {
    At(Vec3),
    /// In perspective, beyond the numbers that the model's space has.
    OutOfRange,
    /// Orthographic, with the direction of its rays.
    Along(Vec3),
}

impl Eye {
    /// `None` if the pose flattens space.
    fn new(view: &View, pose: &Transform) -> Option<Self> {
        let position = pose.unapply(view.eye)?;
        Some(if view.fixed_w.is_some() {
            // The inverse is the cofactors transposed, over the determinant.
            let ahead = apply_wide(&transposed(&pose.cofactors()), &view.rows[2], 0);
            let ahead = Direction::of_wide(ahead).to_vec3();
            Self::Along(if pose.mirrored { -ahead } else { ahead })
        } else if position.to_bits().iter().any(|bits| bits.unsigned_abs() >= i32::MAX as u32) {
            Self::OutOfRange
        } else {
            Self::At(position)
        })
    }

    fn is_behind(&self, opening: &Plane) -> bool {
        match *self {
            Self::At(position) => opening.side(position) != Side::Front,
            Self::OutOfRange => false,
            Self::Along(ahead) => dot_wide(&opening.normal().to_bits(), &ahead.to_bits()) >= 0,
        }
    }

    /// A box that holds the near plane's rectangle, in perspective and if the pose keeps angles.
    fn near_box(&self, view: &View, pose: &Transform) -> Option<Aabb> {
        let (Self::At(position), true) = (self, pose.even) else { return None };
        // No corner is farther from the eye than near * (1 + tan(width / 2) + tan(height / 2)).
        let sides = mul_wide(view.near, (view.half_size[0] + view.half_size[1]) as i32);
        let aside = quotient(sides, view.lateral_scale.saturating_sub(1).into(), -view.depth_shift);
        let radius = Fx::from_bits(saturate(aside.saturating_add(view.near.into())));
        let exponent = 30 - i32::from(pose.exponent);
        let reach = saturate(quotient(radius.to_bits().into(), pose.stretch as u64, exponent));
        let reach = reach.checked_add(4)?;
        let (mut min, mut max) = (position.to_bits(), position.to_bits());
        for (min, max) in min.iter_mut().zip(&mut max) {
            (*min, *max) = (min.saturating_sub(reach), max.saturating_add(reach));
        }
        (radius < Fx::MAX).then_some(Aabb { min: Vec3::from_bits(min), max: Vec3::from_bits(max) })
    }
}
