//! Meshes in their materials, drawn together.

use core::ptr;

use super::Material;
use super::hull::{HiddenBacks, Hull, hidden_all, hidden_shells};
use super::order::deepest_first;
use crate::geometry::{Pass, View};
use crate::math::wide::{apply_wide, dot_wide, saturate};
use crate::math::{Direction, Fx, Sphere, Transform, Vec3, transposed};
use crate::scene::{Blend, Cluster, Grid, Mesh, ShadowLight, Shell};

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
    /// With the parts that it holds for.
    hull: Option<(&'a [Part<'a>], Hull<'a>)>,
    /// Whether that holds for parts that move.
    is_articulated: bool,
    /// Here so that a program links the sort only if a model needs it.
    sort: Option<Sort>,
}

type Sort = for<'a> fn(&[Part<'a>], &mut Pass<'_, 'a>, &Transform);

/// From a part's index and material to the material that it is drawn in, if any.
type Change<'c, 'a> = &'c dyn Fn(usize, Material<'a>) -> Option<Material<'a>>;

impl<'a> Model<'a> {
    /// A model of `parts`.
    pub const fn new(parts: &'a [Part<'a>]) -> Self {
        Self { parts, hull: None, is_articulated: false, sort: None }
    }

    /// The model with its blended parts drawn from back to front, by the origins of their grids.
    /// The importer sets this where it is needed.
    pub const fn sorted(self) -> Self {
        Self {
            sort: Some(|parts, pass, pose| draw_sorted(parts, pass, pose, &|_, own| Some(own))),
            ..self
        }
    }

    /// Whether it is [`sorted`](Self::sorted).
    pub const fn is_sorted(&self) -> bool {
        self.sort.is_some()
    }

    /// The model, with a promise that its parts together enclose solids and face outward, so that
    /// backs can be seen only from within.
    ///
    /// If every part is opaque, two-sided ones are then drawn as quickly as one-sided ones for as
    /// long as the near plane is clear of the model's [`bounds`](Self::bounds). Its shadow
    /// takes half the faces. The importer finds this by itself.
    pub const fn closed(self) -> Self {
        self.with_hull(&[], !0)
    }

    /// The model with the [`Shell`]s that its clusters name, whose backs then cost nothing unless
    /// they could show. Nor do its [enclosed faces](Shell::ENCLOSED). The importer finds these by itself.
    ///
    /// It changes nothing unless every part that has a cluster in a shell is opaque. With enclosed faces
    /// every part must be.
    pub const fn with_shells(self, shells: &'a [Shell<'a>]) -> Self {
        let has_enclosed_faces = self.has_enclosed_faces();
        if shells.is_empty() && !has_enclosed_faces {
            self
        } else {
            self.with_hull(shells, (has_enclosed_faces as u32) << Shell::ENCLOSED)
        }
    }

    /// The model, with a promise that its [shells](Self::with_shells) still hold where
    /// [`draw_part`](crate::Frame::draw_part) puts each part. The importer makes those of a rig so.
    pub const fn articulated(self) -> Self {
        Self { is_articulated: true, ..self }
    }

    /// `sealed` is as a [`Hull`]'s, and holds only if every part is solid.
    const fn with_hull(self, shells: &'a [Shell<'a>], mut sealed: u32) -> Self {
        let (mut has_backs, mut rest) = (false, self.parts);
        while let [Part { mesh, material }, others @ ..] = rest {
            if !material.is_solid() {
                if is_in_a_shell(mesh) {
                    return self;
                }
                sealed = 0;
            }
            (has_backs, rest) = (has_backs || material.two_sided, others);
        }
        let hidden_backs: HiddenBacks = match shells {
            [_, ..] if has_backs => hidden_shells,
            _ if has_backs || self.has_enclosed_faces() => hidden_all,
            _ => |_, _, _| 0,
        };
        let hull = Hull { bounds: self.bounds(), shells, sealed, hidden_backs };
        Self { hull: Some((self.parts, hull)), ..self }
    }

    const fn has_enclosed_faces(&self) -> bool {
        let mut rest = self.parts;
        while let [Part { mesh, .. }, others @ ..] = rest
            && !matches!(mesh.clusters, [.., Cluster { shell: Shell::ENCLOSED, .. }])
        {
            rest = others;
        }
        !rest.is_empty()
    }

    #[inline(always)]
    fn hull(&self) -> Option<&Hull<'a>> {
        self.hull.as_ref().filter(|(parts, _)| ptr::eq(*parts, self.parts)).map(|(_, hull)| hull)
    }

    /// See [`HiddenBacks`].
    #[inline]
    pub(crate) fn hidden_backs(&self, view: &View, pose: &Transform) -> u32 {
        self.hull().map_or(0, |hull| (hull.hidden_backs)(hull, view, pose))
    }

    /// See [`Hull::unlit_backs`].
    #[inline]
    pub(crate) fn unlit_backs(&self, light: ShadowLight, pose: &Transform) -> u32 {
        self.hull().map_or(0, |hull| hull.unlit_backs(light, pose))
    }

    /// Lists every part.
    #[inline]
    pub(crate) fn draw(&self, pass: &mut Pass<'_, 'a>, pose: &Transform) {
        pass.without_backs(self.hidden_backs(pass.view, pose), |pass| match self.sort {
            Some(sort) => sort(self.parts, pass, pose),
            None => self.parts.iter().for_each(|part| part.material.draw(pass, &part.mesh, pose)),
        });
    }

    /// Lists every part as it is changed. The hull holds while all that was solid stays so.
    pub(crate) fn draw_with(
        &self,
        pass: &mut Pass<'_, 'a>,
        pose: &Transform,
        change: Change<'_, 'a>,
    ) {
        let holds = |(index, Part { material, .. }): (usize, &Part<'a>)| {
            !material.is_solid() || change(index, *material).is_some_and(|new| new.is_solid())
        };
        let hidden_backs = match self.hidden_backs(pass.view, pose) {
            hidden @ 1.. if self.parts.iter().enumerate().all(holds) => hidden,
            _ => 0,
        };
        pass.without_backs(hidden_backs, |pass| draw_sorted(self.parts, pass, pose, change));
    }

    /// Lists one part, with its grid's origin at the pose's.
    pub(crate) fn draw_part(&self, pass: &mut Pass<'_, 'a>, index: usize, pose: &Transform) {
        let Some(Part { mesh, material }) = self.parts.get(index) else { return };
        let mut hidden_backs = 0;
        if self.is_articulated && material.two_sided && is_in_a_shell(mesh) {
            let mut whole = *pose;
            whole.position = pose.apply(-mesh.grid.origin);
            hidden_backs = self.hidden_backs(pass.view, &whole);
        }
        let mesh = &Mesh { grid: Grid { origin: Vec3::ZERO, ..mesh.grid }, ..*mesh };
        pass.without_backs(hidden_backs, |pass| material.draw(pass, mesh, pose));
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

/// Blended parts come last. Those that are equally far keep their order.
fn draw_sorted<'a>(
    parts: &[Part<'a>],
    pass: &mut Pass<'_, 'a>,
    pose: &Transform,
    change: Change<'_, 'a>,
) {
    let view = pass.view;
    let changed = |index: usize, blends: bool| {
        let Part { mesh, material } = parts.get(index)?;
        let material = change(index, *material)?;
        ((material.raster.blend != Blend::Opaque) == blends).then_some((mesh, material))
    };
    let mut draw = |index: usize, blends: bool| {
        changed(index, blends).map(|(mesh, material)| material.draw(pass, mesh, pose))
    };
    if (0..parts.len()).filter_map(|index| draw(index, false)).count() == parts.len() {
        return;
    }
    // The direction of view in the model's space, times any positive factor.
    let ahead = Direction::of_wide(apply_wide(&transposed(&pose.rows), &view.rows[2], 0)).to_vec3();
    let depth =
        |index| Some(dot_wide(&ahead.to_bits(), &changed(index, true)?.0.grid.origin.to_bits()));
    deepest_first(parts.len(), &depth, &mut |index| _ = draw(index, true));
}

const fn is_in_a_shell(mesh: &Mesh) -> bool {
    let mut rest = mesh.clusters;
    while let [Cluster { shell: Shell::NONE.., .. }, others @ ..] = rest {
        rest = others;
    }
    !rest.is_empty()
}
