//! Posing an animated model on the host.

use std::sync::Arc;

use fixel::toolkit::animation::{Figure, Rig};
use fixel::{Blend, Camera, Transform};

use super::mesh::BakedMesh;
use super::model::BakedModel;
use super::part::BakedPart;
use super::rig::Moment;
use super::shells::BakedShell;

impl BakedModel {
    /// Lends the rig in the form that Fixel plays, if the model was imported as `animated`.
    pub fn with_rig<R>(&self, work: impl FnOnce(&Rig) -> R) -> Option<R> {
        let rig = self.rig.as_ref()?;
        Some(self.with_model(|&model| rig.lend(model, work)))
    }

    /// Still models, each with its pose, that draw what this one does at `place` and `moment`.
    /// They are in the order that `camera` needs. Without a moment, it is at rest.
    pub fn posed(
        self: &Arc<Self>,
        moment: Option<Moment>,
        place: Transform,
        camera: Option<&Camera>,
    ) -> Vec<(Arc<Self>, Transform)> {
        let pieces = self.with_rig(|rig| {
            let mut figure = Figure::new(rig, vec![0; rig.words()]).expect("the memory is enough");
            figure.pose(|pose| {
                moment.iter().for_each(|at| pose.sample(&rig.clips[at.clip], at.time))
            });
            let piece = |((mesh, place), part): ((fixel::Mesh, _), &BakedPart)| {
                let mesh = Arc::new(BakedMesh {
                    grid: mesh.grid,
                    radius: mesh.radius,
                    positions: mesh.positions.to_vec(),
                    normals: mesh.normals.to_vec(),
                    clusters: mesh.clusters.to_vec(),
                    ..BakedMesh::clone(&part.mesh)
                });
                let (parts, textures) = (vec![BakedPart { mesh, ..*part }], self.textures.clone());
                // Only a rigid piece has shells, and its grid's origin is now zero.
                let moved = |shell: &BakedShell| shell.moved(-part.mesh.grid.origin);
                let (looks, shells) = (self.looks.clone(), self.shells.iter().map(moved).collect());
                (Arc::new(Self { parts, textures, looks, shells, ..Self::default() }), place)
            };
            let depth = |index: usize| {
                let waits = rig.model.is_sorted()
                    && self.parts[index].material.raster.blend != Blend::Opaque;
                let (middle, camera) = figure.middle(index, place).zip(camera).filter(|_| waits)?;
                Some(camera.rotation.inverse().apply(middle - camera.position).z)
            };
            let mut pieces: Vec<_> =
                figure.meshes(place).zip(&self.parts).map(piece).enumerate().collect();
            pieces.sort_by_cached_key(|&(index, _)| depth(index));
            pieces.into_iter().map(|(_, piece)| piece).collect()
        });
        pieces.unwrap_or_else(|| vec![(self.clone(), place)])
    }
}
