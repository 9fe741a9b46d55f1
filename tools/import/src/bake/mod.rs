//! From floating point to Fixel's own formats.
//!
//! Fixel's types borrow their data. The types here own it, and lend it out in Fixel's form.

mod batches;
mod cluster;
mod decals;
mod grid;
mod groups;
mod kit;
mod look;
mod material;
mod mesh;
mod normal_map;
mod numbering;
mod palette;
mod rig;
mod shells;
mod tangents;
mod texture;

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use bumpalo::Bump;
use fixel::{Blend, Fx, Model, Part, Rgb888, Shell};
use rustc_hash::FxHashMap;

pub use self::groups::BakedGroup;
pub use self::look::BakedLook;
pub(crate) use self::look::{
    BakedCube, BakedPattern, BakedProjector, BakedStage, PatternKind, StageImage,
};
pub use self::material::BakedMaterial;
pub(crate) use self::material::Extras;
use self::material::Materials;
pub use self::mesh::BakedMesh;
use self::mesh::Needs;
pub(crate) use self::mesh::direction;
pub use self::normal_map::BakedNormalMap;
pub use self::rig::{BakedClip, BakedRig, Moment};
pub use self::shells::BakedShell;
pub use self::texture::BakedTexture;
use crate::asset::{Asset, Mesh, Triangle};
use crate::error::ensure;
use crate::{Options, Report, Result, limits};

/// A model in fixed point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakedModel {
    /// One for each material, or more where a mesh would be too large.
    pub parts: Vec<BakedPart>,
    /// What [`BakedMaterial::look`] indexes.
    pub looks: Vec<BakedLook>,
    /// What [`BakedMaterial::texture`] indexes, and the emissive images.
    pub textures: Vec<Arc<BakedTexture>>,
    /// What moves the parts, if it was imported as `animated`.
    pub rig: Option<Arc<BakedRig>>,
    /// What the clusters of a still model with two-sided faces name.
    pub shells: Vec<BakedShell>,
    /// The names of its parts, if it was imported with `keep_parts`.
    pub groups: Option<Vec<BakedGroup>>,
}

/// A mesh and its material.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedPart {
    /// The shape, which the objects of a scene share.
    pub mesh: Arc<BakedMesh>,
    /// The look.
    pub material: BakedMaterial,
}

impl BakedModel {
    /// Reads, prepares and bakes a model file.
    pub fn import(path: &Path, options: &Options, report: &mut Report) -> Result<Self> {
        options.check()?;
        let mut asset = Asset::read(path, options, report)?;
        asset
            .prepare(options)
            .and_then(|()| asset.bake(options))
            .map_err(|error| error.in_file(path))
    }

    /// Lends the model in the form that Fixel draws.
    pub fn with_model<R>(&self, work: impl FnOnce(&Model) -> R) -> R {
        work(&self.lend(&Bump::new()))
    }

    pub(crate) fn lend<'a>(&'a self, arena: &'a Bump) -> Model<'a> {
        let lend = |part: &'a BakedPart| Part {
            mesh: part.mesh.mesh(),
            material: part.material.lend(self, arena),
        };
        let model = Model::new(arena.alloc_slice_fill_iter(self.parts.iter().map(lend)));
        let model = if self.needs_sorting() { model.sorted() } else { model };
        let shells = self.shells.iter().map(|shell| shell.lend(arena)).collect::<Vec<_>>();
        model.with_shells(arena.alloc_slice_copy(&shells))
    }

    /// Whether it has a few blended parts, whose order depends on the view.
    pub(crate) fn needs_sorting(&self) -> bool {
        let blended = self.parts.iter().filter(|part| part.material.raster.blend == Blend::Alpha);
        self.rig.is_none() && (2..=batches::MOST_LAYERS).contains(&blended.count())
    }

    /// The index of `look`, which is added unless it is there.
    pub(crate) fn add_look(&mut self, look: BakedLook) -> usize {
        self.looks.iter().position(|known| *known == look).unwrap_or_else(|| {
            self.looks.push(look);
            self.looks.len() - 1
        })
    }

    /// The index of `texture`, which is added unless it is there.
    fn add_texture(&mut self, texture: Arc<BakedTexture>) -> usize {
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

impl Asset {
    /// Converts a prepared asset to fixed point. Materials that come out alike share a part.
    pub fn bake(&self, options: &Options) -> Result<BakedModel> {
        self.bake_with(options, Extras::default())
    }

    pub(crate) fn bake_with(&self, options: &Options, extras: Extras) -> Result<BakedModel> {
        self.check_size()?;
        let asset = self.repainted(options, extras)?;
        asset.bake_mesh(&asset.meshes[0], &mut Materials::new(&asset, options), options, extras)
    }

    /// Bakes some or all of the faces of a repainted asset.
    fn bake_mesh(
        &self,
        mesh: &Mesh,
        materials: &mut Materials,
        options: &Options,
        extras: Extras,
    ) -> Result<BakedModel> {
        let (mut model, mut looks) = (BakedModel::default(), FxHashMap::default());
        for face in &mesh.triangles {
            if let Entry::Vacant(entry) = looks.entry(face.material) {
                entry.insert(materials.bake(&self.materials[face.material as usize], &mut model)?);
            }
        }
        let look = |face: &Triangle| looks[&face.material];
        let opaque = |face: &Triangle| look(face).raster == fixel::Raster::OPAQUE;
        let has_backs = |face: &Triangle| opaque(face) && (look(face).two_sided || extras.backs);
        let mut shells = vec![Shell::NONE; mesh.triangles.len()];
        if self.rig.is_none() && mesh.triangles.iter().any(has_backs) {
            (model.shells, shells) = shells::find(mesh, opaque);
        }

        let order = options.keep_parts.then(|| groups::Order::new(&self.groups));
        let rank = |face: &Triangle| order.as_ref().map_or(0, |order| order.rank(face.group));
        let (mesh, grids) = match &self.rig {
            Some(rig) => (Cow::Borrowed(mesh), rig.assign_grids(mesh)),
            None => grid::assign(mesh),
        };
        let (mesh, mut batches) = (&*mesh, batches::find(&mesh, grids, look, rank));
        if self.rig.is_none() {
            batches = batches::layered(mesh, batches);
        }
        batches.sort_by_key(|batch| batch.rank);
        let needs: Vec<Needs> =
            self.materials.iter().map(|each| Needs::of(each, options, extras)).collect();
        let mut ranks = Vec::new();
        for batches::Batch { grid, material, rank, faces } in batches {
            let faces: Vec<_> = faces.iter().map(|&t| (mesh.triangles[t], shells[t])).collect();
            let meshes = BakedMesh::bake(mesh, &faces, grid, &needs).into_iter().map(Arc::new);
            model.parts.extend(meshes.map(|mesh| BakedPart { mesh, material }));
            ranks.resize(model.parts.len(), rank);
        }
        limits::check(model.parts.len(), limits::PARTS, "parts, one for each material,")?;
        ensure!(!model.parts.is_empty(), "every face is too thin for 16-bit positions to hold");
        model.groups = order.map(|order| order.bake(&ranks));
        if let Some(rig) = &self.rig {
            model.rig = Some(Arc::new(rig.bake(mesh, &mut model.parts, options)?));
        }
        Ok(model)
    }
}

/// The items with each key, in order of first appearance.
pub(crate) fn group_by<T, K: Copy + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
    mut key: impl FnMut(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut groups, mut places) = (Vec::new(), FxHashMap::default());
    for item in items {
        let key = key(&item);
        let place = *places.entry(key).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// The nearest [`Fx`].
pub(crate) fn fx(value: f64) -> Fx {
    Fx::from_bits((value * 65536.0).round() as i32)
}

pub(crate) fn rgb([r, g, b]: [u8; 3]) -> Rgb888 {
    Rgb888::new(r, g, b)
}
