//! A file's materials as Fixel's.

use std::sync::Arc;

use bumpalo::Bump;
use fixel::{Blend, Fx, Material, Raster};
use glam::Affine2;
use image::imageops::{self, FilterType};
use image::{Rgba, RgbaImage};
use rustc_hash::FxHashMap;

use super::mesh::Needs;
use super::{BakedLook, BakedModel, BakedNormalMap, BakedTexture, fx, rgb};
use crate::asset::{self, AlphaMode, Asset, FLIP_V, Map, Shading, Wrap, channel};
use crate::{Options, Result};

/// The longest side of a model's textures, unless the options give one. One such is 128 KiB.
const TEXTURE_SIZE: u32 = 256;

/// The arguments of the constructors of [`fixel::Material`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BakedMaterial {
    /// Where it is lit.
    pub shading: Shading,
    /// Whether only edges are drawn, whatever the shading.
    pub wireframe: bool,
    /// The diffuse colour.
    pub color: [u8; 3],
    /// The colour of highlights; black for none.
    pub specular: [u8; 3],
    /// The exponent of highlights.
    pub shininess: Fx,
    /// Whether backs are drawn.
    pub two_sided: bool,
    /// An index into [`BakedModel::textures`].
    pub texture: Option<usize>,
    /// An index into [`BakedModel::looks`], for what it has besides that texture.
    pub look: Option<usize>,
    /// Its alpha.
    pub opacity: u8,
    /// How its pixels reach the picture.
    pub raster: Raster,
    /// Whether its lit colour is dithered.
    pub dithered: bool,
    /// Whether its vertices' colours multiply the lit colour, as the texture that they came from did.
    pub colors_as_texture: bool,
}

impl BakedMaterial {
    /// `codegen` writes out these same calls.
    pub(super) fn lend<'a>(&self, model: &'a BakedModel, arena: &'a Bump) -> Material<'a> {
        let mut material = match self.shading {
            _ if self.wireframe => Material::wireframe(rgb(self.color)),
            Shading::Constant => Material::constant(rgb(self.color)),
            Shading::Flat => Material::flat(rgb(self.color)),
            Shading::Gouraud => Material::gouraud(rgb(self.color)),
            Shading::PerPixel => Material::per_pixel(rgb(self.color)),
        };
        material = match (self.look, self.texture.map(|index| model.textures[index].lend(arena))) {
            (Some(look), texture) => material.with_look(model.looks[look].lend(texture, arena)),
            (None, Some(texture)) => material.with_texture(texture),
            (None, None) => material,
        };
        if self.specular != [0; 3] {
            material = material.with_specular(rgb(self.specular), self.shininess);
        }
        material = material.with_opacity(self.opacity).with_raster(self.raster);
        material.two_sided = self.two_sided;
        if self.dithered { material.dithered() } else { material }
    }
}

/// What a scene will lay on a model, whose meshes must then have more than its own materials need.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extras {
    pub uvs: bool,
    pub second_uvs: bool,
    pub tangents: bool,
    pub backs: bool,
}

/// A colour image, its wrap modes, and whether it has alpha: from another image, or else its own.
type TextureKey = (Option<usize>, [Wrap; 2], Option<Option<usize>>);

/// Bakes the images of an asset's materials, each at its first use.
pub struct Materials<'m> {
    asset: &'m Asset,
    options: &'m Options,
    textures: FxHashMap<TextureKey, usize>,
    normal_maps: FxHashMap<(usize, [Wrap; 2], u32), Arc<BakedNormalMap>>,
}

impl<'m> Materials<'m> {
    pub fn new(asset: &'m Asset, options: &'m Options) -> Self {
        Self { asset, options, textures: FxHashMap::default(), normal_maps: FxHashMap::default() }
    }

    /// `clear_vertices` says whether any of its vertices has less than full alpha.
    pub fn bake(
        &mut self,
        from: &asset::Material,
        clear_vertices: bool,
        model: &mut BakedModel,
    ) -> Result<BakedMaterial> {
        let texture =
            surface_map(from).map(|map| self.texture(from, map.wrap, model)).transpose()?;
        let look = from.relief(self.options).map(|map| self.look(from, &map, model)).transpose()?;
        let opacity =
            if from.alpha_mode == AlphaMode::Opaque { 255 } else { channel(from.opacity.into()) };
        let alphas = texture.map_or(vec![255], |index| model.textures[index].alphas());
        let solid = opacity == 255 && !clear_vertices;
        // Files often ask for blending that they have no use for, which would lose their depth.
        let raster = match from.alpha_mode {
            AlphaMode::Opaque => Raster::OPAQUE,
            _ if solid && alphas == [255] => Raster::OPAQUE,
            AlphaMode::Mask(cutoff) => {
                Raster { alpha_test: (cutoff * 255.0).ceil() as u8, ..Raster::OPAQUE }
            }
            AlphaMode::Blend if solid && alphas == [0, 255] => {
                Raster { alpha_test: 128, ..Raster::OPAQUE }
            }
            AlphaMode::Blend => Raster::new(Blend::Alpha),
        };
        let shiny = from.shading != Shading::Constant && from.specular != [0; 3];
        Ok(BakedMaterial {
            shading: from.shading,
            wireframe: false,
            color: from.color,
            specular: if shiny { from.specular } else { [0; 3] },
            shininess: if shiny { fx(from.shininess.clamp(0.0, 128.0).into()) } else { Fx::ONE },
            two_sided: from.two_sided,
            texture,
            look,
            opacity,
            raster,
            dithered: false,
            colors_as_texture: from.colors_as_texture,
        })
    }

    fn most_texels(&self) -> u32 {
        self.options.texture_size.unwrap_or(TEXTURE_SIZE)
    }

    fn texture(
        &mut self,
        from: &asset::Material,
        wrap: [Wrap; 2],
        model: &mut BakedModel,
    ) -> Result<usize> {
        let image = |map: Option<Map>| map.map(|map| map.image);
        let (color, alpha) = (
            image(from.color_map),
            (from.alpha_mode != AlphaMode::Opaque).then(|| image(from.opacity_map)),
        );
        let next = model.textures.len();
        let index = *self.textures.entry((color, wrap, alpha)).or_insert(next);
        if index == next {
            let decode = |image: Option<usize>| {
                image.map(|image| self.asset.images[image].decode().cloned()).transpose()
            };
            let mut pixels = match (decode(color)?, decode(alpha.flatten())?) {
                (colors, Some(mask)) => masked(colors, &mask),
                (colors, None) => {
                    colors.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([255; 4])))
                }
            };
            if alpha.is_none() {
                pixels.pixels_mut().for_each(|pixel| pixel[3] = 255);
            }
            model.textures.push(Arc::new(BakedTexture::bake(
                pixels,
                wrap,
                self.most_texels(),
                self.options,
            )));
        }
        Ok(index)
    }

    fn look(&mut self, from: &asset::Material, map: &Map, model: &mut BakedModel) -> Result<usize> {
        let key = (map.image, map.wrap, map.strength.to_bits());
        if !self.normal_maps.contains_key(&key) {
            let pixels = self.asset.images[map.image].decode()?.clone();
            let baked = BakedNormalMap::bake(
                pixels,
                map.wrap,
                self.most_texels(),
                map.strength,
                self.options,
            );
            self.normal_maps.insert(key, Arc::new(baked));
        }
        let texture_on_second_uvs =
            surface_map(from).is_some_and(|surface| coordinates(surface) != coordinates(*map));
        Ok(model.add_look(BakedLook {
            stages: Vec::new(),
            normal_map: self.normal_maps.get(&key).cloned(),
            texture_on_second_uvs,
        }))
    }
}

impl Needs {
    pub(super) fn of(material: &asset::Material, options: &Options, extras: Extras) -> Self {
        let (surface, relief) =
            (surface_map(material).map(coordinates), material.relief(options).map(coordinates));
        let plain = |uv_set: usize| coordinates(Map { uv_set, ..Map::new(0) });
        let all = Extras { uvs: true, second_uvs: true, tangents: true, backs: true };
        let extras = if options.for_looks { all } else { extras };
        let uv = relief.or(surface).or(extras.uvs.then(|| plain(0)));
        Self {
            shading: material.shading,
            uv,
            second_uv: surface.filter(|_| surface != uv).or(extras.second_uvs.then(|| plain(1))),
            // A figure's would stay at rest as it moved, so the renderer works those out.
            tangents: (relief.is_some() || extras.tangents) && !options.animated,
        }
    }
}

/// The map whose coordinates the texture has.
fn surface_map(material: &asset::Material) -> Option<Map> {
    material.color_map.or(material.opacity_map.filter(|_| material.alpha_mode != AlphaMode::Opaque))
}

/// A map's set of texture coordinates, and the way from it to Fixel's.
fn coordinates(map: Map) -> (usize, Affine2) {
    // Fixel's `v` runs down the image, and a mirrored texture is baked twice as large.
    let halve = map.wrap.map(|wrap| if wrap == Wrap::Mirror { 0.5 } else { 1.0 });
    (map.uv_set, Affine2::from_scale(halve.into()) * FLIP_V * map.transform)
}

/// `colors`, or white, with the alpha of `mask` if that has any, and otherwise with its grey.
fn masked(colors: Option<RgbaImage>, mask: &RgbaImage) -> RgbaImage {
    let from = if mask.pixels().all(|pixel| pixel[3] == 255) { 1 } else { 3 };
    let mut colors = colors.unwrap_or_else(|| RgbaImage::from_pixel(1, 1, Rgba([255; 4])));
    let (width, height) = (colors.width().max(mask.width()), colors.height().max(mask.height()));
    colors = imageops::resize(&colors, width, height, FilterType::Nearest);
    let mask = imageops::resize(mask, width, height, FilterType::Nearest);
    colors.pixels_mut().zip(mask.pixels()).for_each(|(pixel, mask)| pixel[3] = mask[from]);
    colors
}
