//! A file's materials as Fixel's.

use std::sync::Arc;

use fixel::{Blend, Fx, Operation, Raster};
use glam::Affine2;
use rustc_hash::FxHashMap;

use super::look::{BakedLook, BakedStage, StageImage};
use super::material::BakedMaterial;
use super::mesh::Needs;
use super::model::BakedModel;
use super::normal_map::BakedNormalMap;
use super::numbers::fx;
use super::texture::{BakedTexture, fitted};
use crate::asset::{self, AlphaMode, Asset, FLIP_V, Map, Shading, Wrap, channel};
use crate::extras::Extras;
use crate::paint::{Sampler, even_size};
use crate::{Options, Result};

/// An image, its wrap modes, whether it has alpha and is pixel art, and what white becomes.
type TextureKey = (usize, [Wrap; 2], [bool; 2], Option<([u8; 3], u32)>);

/// Bakes the images of an asset's materials, each at its first use.
pub struct Materials<'m> {
    asset: &'m Asset,
    options: &'m Options,
    textures: FxHashMap<TextureKey, Arc<BakedTexture>>,
    normal_maps: FxHashMap<(usize, [Wrap; 2], u32), Arc<BakedNormalMap>>,
}

impl<'m> Materials<'m> {
    pub fn new(asset: &'m Asset, options: &'m Options) -> Self {
        Self { asset, options, textures: FxHashMap::default(), normal_maps: FxHashMap::default() }
    }

    /// `from` has been repainted.
    pub fn bake(
        &mut self,
        from: &asset::Material,
        model: &mut BakedModel,
    ) -> Result<BakedMaterial> {
        let texture = from.color_map.map(|map| self.texture(map, None)).transpose()?;
        let (texture, look) = (texture.map(|it| model.add_texture(it)), self.look(from, model)?);
        let opacity = if from.uses_alpha() { channel(from.opacity.into()) } else { 255 };
        let raster = match from.alpha_mode {
            AlphaMode::Opaque | AlphaMode::Unstated => Raster::OPAQUE,
            AlphaMode::Mask(cutoff) => {
                Raster { alpha_test: (cutoff * 255.0).ceil() as u8, ..Raster::OPAQUE }
            }
            AlphaMode::Blend => Raster::new(Blend::Alpha),
        };
        let shiny = from.shading != Shading::Constant && from.specular != [0; 3];
        Ok(BakedMaterial {
            specular: if shiny { from.specular } else { [0; 3] },
            shininess: if shiny { fx(from.shininess.clamp(0.0, 128.0).into()) } else { Fx::ONE },
            emission: if from.emission_map.is_some() { [0; 3] } else { from.emission },
            two_sided: from.two_sided,
            texture,
            look,
            opacity,
            raster,
            colors_as_texture: from.colors_as_texture,
            ..BakedMaterial::new(from.shading, from.color)
        })
    }

    /// A map's texture, or the light that it makes a `glowing` material give off.
    fn texture(
        &mut self,
        map: Map,
        glowing: Option<&asset::Material>,
    ) -> Result<Arc<BakedTexture>> {
        let tint = glowing.map(|material| (material.emission, map.strength.to_bits()));
        let key = (map.image, map.wrap, [map.has_alpha, map.nearest], tint);
        if !self.textures.contains_key(&key) {
            let sampler = Sampler::new(self.asset.images[map.image].decode()?, map, self.options);
            let most = self.options.most_texels();
            let mut pixels = fitted(&sampler, even_size(&sampler, most), most);
            if let Some(material) = glowing {
                for pixel in pixels.pixels_mut() {
                    let [r, g, b] = material.glow(pixel.0);
                    pixel.0 = [r, g, b, 255];
                }
            }
            self.textures
                .insert(key, Arc::new(BakedTexture::bake(&pixels, map.wrap, self.options)));
        }
        Ok(self.textures[&key].clone())
    }

    fn normal_map(&mut self, map: Map) -> Result<Arc<BakedNormalMap>> {
        let key = (map.image, map.wrap, map.strength.to_bits());
        if !self.normal_maps.contains_key(&key) {
            let (pixels, most) =
                (self.asset.images[map.image].decode()?, self.options.most_texels());
            let baked = BakedNormalMap::bake(pixels, map, most, self.options);
            self.normal_maps.insert(key, Arc::new(baked));
        }
        Ok(self.normal_maps[&key].clone())
    }

    /// What a material with a normal map or an emissive image has besides its texture.
    fn look(&mut self, from: &asset::Material, model: &mut BakedModel) -> Result<Option<usize>> {
        let normal_map = self.options.normal_map(from);
        if normal_map.is_none() && from.emission_map.is_none() {
            return Ok(None);
        }
        let first = mappings(from, self.options).next();
        let is_second = |map: Map| Some(coordinates(map)) != first;
        let mut stages = Vec::new();
        if let Some(map) = from.emission_map {
            let texture = self.texture(map, Some(from))?;
            model.add_texture(texture.clone());
            let (image, on_second_uvs) = (StageImage::Texture(texture), is_second(map));
            stages.push(BakedStage {
                image,
                on_second_uvs,
                tiling: None,
                operation: Operation::Add,
            });
        }
        Ok(Some(model.add_look(BakedLook {
            stages,
            normal_map: normal_map.map(|map| self.normal_map(map)).transpose()?,
            texture_on_second_uvs: from.color_map.is_some_and(is_second),
        })))
    }
}

impl Needs {
    pub(super) fn of(material: &asset::Material, options: &Options, extras: Extras) -> Self {
        let plain = |uv_set: usize| coordinates(Map { uv_set, ..Map::new(0) });
        let all = Extras { uvs: true, second_uvs: true, tangents: true, ..extras };
        let extras = if options.for_looks { all } else { extras };
        let uv = mappings(material, options).next().or(extras.uvs.then(|| plain(0)));
        let second_uv = mappings(material, options).find(|&other| Some(other) != uv);
        Self {
            shading: material.shading,
            uv,
            second_uv: second_uv.or(extras.second_uvs.then(|| plain(1))),
            // A figure's would stay at rest as it moved, so the renderer works those out.
            tangents: (options.normal_map(material).is_some() || extras.tangents)
                && !options.animated,
        }
    }
}

/// The coordinates of a material's maps. A mesh has the first, and the next that differs.
fn mappings(
    material: &asset::Material,
    options: &Options,
) -> impl Iterator<Item = (usize, Affine2)> {
    let maps = [options.normal_map(material), material.color_map, material.emission_map];
    maps.into_iter().flatten().map(coordinates)
}

/// A map's set of texture coordinates, and the transform from it to Fixel's.
fn coordinates(map: Map) -> (usize, Affine2) {
    // Fixel's `v` runs down the image, and a mirrored texture is baked twice as large.
    let halve = map.wrap.map(|wrap| if wrap == Wrap::Mirror { 0.5 } else { 1.0 });
    (map.uv_set, Affine2::from_scale(halve.into()) * FLIP_V * map.transform)
}
