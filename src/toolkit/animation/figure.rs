//! One posed copy of a rig.

use super::data::{Affine, Binding};
use super::joint_map::JointMap;
use super::joints::map_joints;
use super::memory::{take, take_mut};
use super::skin::Skin;
use super::{NodeId, Pose, Rig, Sorting, affine};
use crate::toolkit::{Hit, Ray, ray::nearest};
use crate::{Blend, Frame, Grid, Mesh, Part, Shadow, Transform, Vec3};

/// A rig in a pose, ready to be drawn any number of times.
///
/// `M` holds the nodes' matrices and the skin's vertices: an array of [`Rig::words`], or a
/// `&mut [i32]` if they should not be on the stack.
#[derive(Clone, Debug)]
pub struct Figure<'a, M> {
    rig: &'a Rig<'a>,
    /// The grid of the posed skin.
    grid: Grid,
    memory: M,
}

impl<'a, M: AsRef<[i32]> + AsMut<[i32]>> Figure<'a, M> {
    /// A figure at rest, or `None` if `memory` is shorter than [`Rig::words`].
    pub fn new(rig: &'a Rig<'a>, mut memory: M) -> Option<Self> {
        (memory.as_ref().len() >= rig.words()).then(|| Self {
            rig,
            grid: pose(rig, memory.as_mut(), &mut |_| {}),
            memory,
        })
    }

    /// Starts from the rest pose, lets `set` change it, and moves the skin to match.
    ///
    /// This is all the work of animation. Do it before a frame, and only when the pose changes.
    pub fn pose(&mut self, mut set: impl FnMut(&mut Pose)) {
        self.grid = pose(self.rig, self.memory.as_mut(), &mut set);
    }
}

impl<'a, M: AsRef<[i32]>> Figure<'a, M> {
    /// Draws the figure, with the whole model placed by `place`.
    pub fn draw(&self, frame: &mut Frame<'_, 'a>, place: Transform) {
        if let Some(draw_sorted) = self.rig.sorting.0 {
            return draw_sorted(self.rig, self.grid, self.memory.as_ref(), frame, place);
        }
        self.arrays().enumerate().for_each(|part| self.draw_part(frame, part, place));
    }

    fn draw_part(
        &self,
        frame: &mut Frame<'_, 'a>,
        (index, (mesh, binding)): (usize, (Mesh, &Binding)),
        place: Transform,
    ) {
        let (model, pose) = (&self.rig.model, self.bound(binding, place));
        match (binding, model.parts.get(index)) {
            (Binding::Skin { .. }, Some(part)) => frame.draw_mesh(&mesh, &part.material, pose),
            _ => frame.draw_part(model, index, pose),
        }
    }

    /// The middle of the box round one of the rig's parts, as it is posed.
    pub fn middle(&self, part: usize, place: Transform) -> Option<Vec3> {
        let (mesh, binding) = self.arrays().nth(part)?;
        let (mut low, mut high) = ([i16::MAX; 3], [i16::MIN; 3]);
        for position in mesh.positions {
            for axis in 0..3 {
                (low[axis], high[axis]) =
                    (low[axis].min(position[axis]), high[axis].max(position[axis]));
            }
        }
        let middle = [low[0].midpoint(high[0]), low[1].midpoint(high[1]), low[2].midpoint(high[2])];
        Some(self.bound(binding, place).apply(mesh.grid.point(middle)))
    }

    /// Draws its shadow, as [`Frame::draw_shadow`] does a model's.
    pub fn draw_shadow(&self, frame: &mut Frame, place: Transform, shadow: &Shadow) {
        self.meshes(place).for_each(|(mesh, place)| frame.draw_mesh_shadow(&mesh, place, shadow));
    }

    /// Where a ray hits it in its present pose, as [`Ray::hit`] finds for a model.
    pub fn hit(&self, ray: &Ray, place: Transform) -> Option<Hit> {
        let parts = self.meshes(place).zip(self.rig.model.parts);
        nearest(parts.map(|((mesh, at), part)| ray.hit_mesh(&mesh, &at, part.material.two_sided)))
    }

    /// The posed mesh of each of the rig's parts and where to draw it, for use with other materials.
    pub fn meshes(&self, place: Transform) -> impl Iterator<Item = (Mesh<'_>, Transform)> {
        self.arrays().map(move |(mesh, binding)| (mesh, self.bound(binding, place)))
    }

    fn arrays(&self) -> impl Iterator<Item = (Mesh<'_>, &Binding<'_>)> {
        let (rig, mut memory) = (self.rig, self.memory.as_ref());
        take::<Affine>(&mut memory, rig.nodes.len());
        take::<i32>(&mut memory, rig.targets.len());
        take::<JointMap>(&mut memory, rig.joints.len());
        rig.model.parts.iter().zip(rig.bindings).map(move |(Part { mesh, .. }, binding)| {
            let posed = match binding {
                Binding::Skin { .. } => Skin::mesh(&mut memory, mesh, self.grid),
                Binding::Rigid { .. } => {
                    Mesh { grid: Grid { origin: Vec3::ZERO, ..mesh.grid }, ..*mesh }
                }
            };
            (posed, binding)
        })
    }

    /// Where a part is drawn.
    fn bound(&self, binding: &Binding, place: Transform) -> Transform {
        let &Binding::Rigid { node, inverse_bind: mut map } = binding else { return place };
        let nodes = take::<Affine>(&mut self.memory.as_ref(), self.rig.nodes.len());
        affine::follow(&mut map, nodes.get(usize::from(node)).unwrap_or(&[[0; 4]; 3]));
        place * affine::to_transform(&map, self.rig.extra_bits)
    }

    /// Where a node is in the model, to attach things to it: `place * figure.node(HAND)`.
    ///
    /// At rest its scale is one, so what is attached keeps its size.
    pub fn node(&self, node: NodeId) -> Transform {
        let nodes = take::<Affine>(&mut self.memory.as_ref(), self.rig.nodes.len());
        let found = nodes.get(node.0);
        found.map_or(Transform::IDENTITY, |node| affine::to_transform(node, self.rig.extra_bits))
    }
}

impl Sorting {
    /// Blended parts come last, from back to front by their [middles](Figure::middle).
    pub const ON: Self = Self(Some(draw_sorted));
}

fn draw_sorted<'a>(
    rig: &'a Rig<'a>,
    grid: Grid,
    memory: &[i32],
    frame: &mut Frame<'_, 'a>,
    place: Transform,
) {
    let (figure, parts) = (Figure { rig, grid, memory }, rig.model.parts);
    let blends = |index| {
        parts.get(index).is_some_and(|part: &Part| part.material.raster().blend != Blend::Opaque)
    };
    let all = || figure.arrays().enumerate();
    all()
        .filter(|(index, _)| !blends(*index))
        .for_each(|part| figure.draw_part(frame, part, place));
    frame.back_to_front(
        parts.len(),
        |index| blends(index).then(|| figure.middle(index, place)).flatten(),
        |frame, index| {
            all().nth(index).into_iter().for_each(|part| figure.draw_part(frame, part, place))
        },
    );
}

/// Not generic, so that figures of every size share its code.
#[inline(never)]
fn pose(rig: &Rig, mut memory: &mut [i32], set: &mut dyn FnMut(&mut Pose)) -> Grid {
    let nodes = take_mut(&mut memory, rig.nodes.len());
    let weights = take_mut(&mut memory, rig.targets.len());
    let mut pose = Pose::at_rest(rig, nodes, weights);
    set(&mut pose);
    let (nodes, weights) = pose.finish();
    let maps = take_mut(&mut memory, rig.joints.len());
    let grid = map_joints(rig, nodes, maps);
    for (Part { mesh, .. }, binding) in rig.model.parts.iter().zip(rig.bindings) {
        if let Binding::Skin { influences, morphs } = binding {
            let mut skin = Skin::take(&mut memory, mesh);
            skin.morph(mesh, morphs, weights);
            skin.deform(mesh, morphs, influences, maps);
        }
    }
    grid
}
