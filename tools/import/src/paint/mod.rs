//! Judging each face by the texels that it covers, and giving it the cheapest material that shows
//! the same.

mod footprint;
mod vertex_colors;

use std::borrow::Cow;

use self::footprint::Sampler;
use crate::asset::{Asset, Material, Mesh, Triangle, Vertex};
use crate::bake::group_by;
use crate::{Options, Result};

impl Asset {
    /// A prepared asset with its faces in the materials that they will be drawn in.
    pub(crate) fn repainted(&self, options: &Options) -> Result<Cow<'_, Self>> {
        let plain = self.materials.iter().all(|material| material.color_map.is_none());
        if plain || options.keep_textures || options.for_looks {
            return Ok(Cow::Borrowed(self));
        }
        let mut asset = self.clone();
        for mesh in &mut asset.meshes {
            color_vertices(mesh, &mut asset.materials, self, options)?;
        }
        Ok(Cow::Owned(asset))
    }
}

fn color_vertices(
    mesh: &mut Mesh,
    materials: &mut Vec<Material>,
    asset: &Asset,
    options: &Options,
) -> Result<()> {
    for (index, faces) in group_by(0..mesh.triangles.len(), |&t| mesh.triangles[t].material) {
        let material = materials[index as usize].clone();
        let simple = material.opacity_map.is_none() && material.relief(options).is_none();
        let Some(map) = material.color_map.filter(|_| simple) else { continue };
        let pixels = asset.images[map.image].decode()?;
        let sampler = Sampler { pixels, map, filter: options.filter.unwrap_or_default() };
        let triangles: Vec<Triangle> = faces.iter().map(|&t| mesh.triangles[t]).collect();
        let found = vertex_colors::find(mesh, &triangles, &material, &sampler);
        for (&t, colors) in faces.iter().zip(found) {
            let Some(colors) = colors else { continue };
            mesh.change_corners(t, |k, vertex| Vertex { color: colors[k], ..vertex });
            mesh.triangles[t].material = materials.len() as u32;
        }
        materials.push(Material { color_map: None, colors_as_texture: true, ..material });
    }
    Ok(())
}
