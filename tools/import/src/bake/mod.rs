//! From floating point to Fixel's own formats.
//!
//! Fixel's types borrow their data. The types here own it, and lend it out in Fixel's form.

mod batches;
mod cluster;
mod decals;
mod enclosed;
mod grid;
mod groups;
mod kit;
mod lattice;
mod look;
mod material;
mod materials;
mod mesh;
mod model;
mod normal_map;
mod numbering;
mod numbers;
mod overdraw;
mod palette;
mod part;
mod posing;
mod rig;
mod shells;
mod strips;
mod tangents;
mod texture;

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::path::Path;
use std::sync::Arc;

use fixel::Shell;
use rustc_hash::FxHashMap;

pub use self::groups::BakedGroup;
pub use self::look::BakedLook;
pub(crate) use self::look::{
    BakedCube, BakedPattern, BakedProjector, BakedStage, PatternKind, StageImage,
};
pub use self::material::BakedMaterial;
use self::materials::Materials;
pub use self::mesh::BakedMesh;
use self::mesh::Needs;
pub use self::model::BakedModel;
pub use self::normal_map::BakedNormalMap;
pub(crate) use self::numbers::{direction, fx, rgb};
pub use self::part::BakedPart;
pub use self::rig::{BakedClip, BakedRig, Moment};
pub use self::shells::BakedShell;
pub use self::texture::BakedTexture;
use crate::asset::{Asset, Mesh, Triangle};
use crate::error::ensure;
pub(crate) use crate::extras::Extras;
use crate::{Options, Report, Result, limits};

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
        // A skin may fold through itself and show its backs, so only what is rigid has shells.
        let body = |face: &Triangle| match &self.rig {
            _ if !opaque(face) => None,
            Some(rig) => rig.carrier(mesh, face).map(Some),
            None => Some(None),
        };
        let has_backs =
            |face: &Triangle| body(face).is_some() && (look(face).two_sided || extras.backs);
        let mut shells = vec![Shell::NONE; mesh.triangles.len()];
        if mesh.triangles.iter().any(has_backs) {
            (model.shells, shells) = shells::find(mesh, body);
        } else if self.rig.is_none() && mesh.triangles.iter().all(opaque) {
            model.closed = shells::is_watertight(mesh);
        }

        let order = options.keep_parts.then(|| groups::Order::new(&self.groups));
        let rank = |face: &Triangle| order.as_ref().map_or(0, |order| order.rank(face.group));
        let (mesh, grids) = match &self.rig {
            Some(rig) => (Cow::Borrowed(mesh), rig.assign_grids(mesh)),
            None => grid::assign(mesh),
        };
        // Named parts move apart, and a second grid has finer gaps than the search sees.
        let is_one_body = self.rig.is_none() && !options.keep_parts && grids.len() == 1;
        if is_one_body && mesh.triangles.iter().all(opaque) {
            enclosed::find(&mesh).into_iter().for_each(|face| shells[face] = Shell::ENCLOSED);
        }
        let (mesh, batches) = (&*mesh, batches::find(&mesh, grids, look, rank));
        let mut batches = batches::layered(mesh, batches, self.rig.is_none());
        batches.sort_by_key(|batch| batch.rank);
        let needs: Vec<Needs> =
            self.materials.iter().map(|each| Needs::of(each, options, extras)).collect();
        let check = |face: &Triangle| needs[face.material as usize].check_repeats(mesh, face);
        mesh.triangles.iter().try_for_each(check)?;
        // Parts on other grids would not move with it.
        let only_grid = batches
            .first()
            .map(|batch| batch.grid)
            .filter(|&grid| self.rig.is_none() && batches.iter().all(|batch| batch.grid == grid));
        let trim = only_grid.map_or([0; 3], |grid| lattice::trim(grid, mesh.bounds()));
        let mut ranks = Vec::new();
        for batches::Batch { grid, material, rank, faces } in batches {
            let faces: Vec<_> = faces.iter().map(|&t| (mesh.triangles[t], shells[t])).collect();
            let meshes = BakedMesh::bake(mesh, &faces, grid, &needs, material.raster.blend);
            let meshes = meshes.into_iter().map(|mesh| Arc::new(BakedMesh { trim, ..mesh }));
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
