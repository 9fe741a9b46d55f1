//! A model that owns its data.

use std::sync::Arc;

use bumpalo::Bump;
use fixel::{Blend, Model, Part, Shell};

use super::groups::BakedGroup;
use super::look::BakedLook;
use super::normal_map::BakedNormalMap;
use super::part::BakedPart;
use super::rig::BakedRig;
use super::shells::BakedShell;
use super::texture::BakedTexture;
use crate::grouping::group_by;

/// A model in fixed point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakedModel {
    /// One for each material, or more where a mesh would be too large.
    pub parts: Vec<BakedPart>,
    /// What [`BakedMaterial::look`](crate::BakedMaterial::look) indexes.
    pub looks: Vec<BakedLook>,
    /// What [`BakedMaterial::texture`](crate::BakedMaterial::texture) indexes, and the emissive images.
    pub textures: Vec<Arc<BakedTexture>>,
    /// What moves the parts, if it was imported as `animated`.
    pub rig: Option<Arc<BakedRig>>,
    /// What the clusters of a model with two-sided faces name.
    pub shells: Vec<BakedShell>,
    /// Whether it has no shells, and is still and watertight.
    pub closed: bool,
    /// The names of its parts, if it was imported with `keep_parts`.
    pub groups: Option<Vec<BakedGroup>>,
}

impl BakedModel {
    /// Lends the model in the form that Fixel draws.
    pub fn with_model<R>(&self, work: impl FnOnce(&Model) -> R) -> R {
        work(&self.lend(&Bump::new()))
    }

    pub(crate) fn lend<'a>(&'a self, arena: &'a Bump) -> Model<'a> {
        let lend = |part: &'a BakedPart| Part {
            mesh: part.mesh.mesh(),
            material: part.material.lend(&self.textures, &self.looks, arena),
        };
        let model = Model::new(arena.alloc_slice_fill_iter(self.parts.iter().map(lend)));
        let model = if self.needs_sorting() { model.sorted() } else { model };
        let model = if self.rig.is_some() { model.articulated() } else { model };
        let shells = self.shells.iter().map(|shell| shell.lend(arena)).collect::<Vec<_>>();
        match self.closed {
            true => model.closed(),
            false => model.with_shells(arena.alloc_slice_copy(&shells)),
        }
    }

    /// How many faces are sealed in by others.
    pub fn enclosed_faces(&self) -> usize {
        let clusters = self.parts.iter().flat_map(|part| &part.mesh.clusters);
        let inside = clusters.filter(|cluster| cluster.shell == Shell::ENCLOSED);
        inside.map(|cluster| usize::from(cluster.triangles)).sum()
    }

    /// Whether it has several blended parts, whose order depends on the view.
    pub(crate) fn needs_sorting(&self) -> bool {
        let blended = self.parts.iter().filter(|part| part.material.raster.blend == Blend::Alpha);
        blended.count() > 1
    }

    /// The index of `look`, which is added unless it is there.
    pub(crate) fn add_look(&mut self, look: BakedLook) -> usize {
        self.looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            self.looks.push(look);
            self.looks.len() - 1
        })
    }

    /// The index of `texture`, which is added unless it is there.
    pub(super) fn add_texture(&mut self, texture: Arc<BakedTexture>) -> usize {
        self.textures.iter().position(|known| Arc::ptr_eq(known, &texture)).unwrap_or_else(|| {
            self.textures.push(texture);
            self.textures.len() - 1
        })
    }

    /// The normal maps of its looks, each once.
    pub fn normal_maps(&self) -> Vec<&BakedNormalMap> {
        let maps = self.looks.iter().flat_map(|look| &look.normal_map);
        group_by(maps, |map| Arc::as_ptr(map)).into_iter().map(|(_, uses)| &**uses[0]).collect()
    }

    /// The bytes of its arrays, which is all but about 100 bytes a part of what it takes in flash.
    pub fn flash_bytes(&self) -> usize {
        let maps = self.normal_maps().into_iter().map(BakedNormalMap::flash_bytes);
        let meshes = maps.chain(self.parts.iter().map(|part| part.mesh.flash_bytes()));
        let meshes = meshes.chain(self.rig.iter().map(|rig| rig.flash_bytes()));
        let meshes = meshes.chain(self.shells.iter().map(BakedShell::flash_bytes));
        meshes.chain(self.textures.iter().map(|texture| texture.flash_bytes())).sum()
    }
}
