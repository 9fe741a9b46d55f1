//! From a scene file's values to Fixel's.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fixel::{Angle, Attenuation, Cone, Light, LightKind, MAX_LIGHTS, Projection, Rgb565, Vec3};
use glam::{Affine2, DVec3, Vec2};

use super::file::{self, Color, SceneFile, Vector};
use super::{Object, Scene, View};
use crate::asset::{Asset, FLIP_V, Map, Shading, Wrap};
use crate::bake::{Extras, direction, fx, rgb};
use crate::error::{ensure, error};
use crate::{BakedModel, BakedTexture, Image, Options, Report, Result};

impl Scene {
    /// Reads a scene file and the models and images that it names.
    pub fn load(path: &Path, report: &mut Report) -> Result<Self> {
        let file = SceneFile::parse(path, &report.read(path)?)?;
        Self::from_file(&file, path.parent().unwrap_or(Path::new("")), report)
            .map_err(|e| e.in_file(path))
    }

    fn from_file(file: &SceneFile, folder: &Path, report: &mut Report) -> Result<Self> {
        let lights: Vec<Light> = file.light.iter().map(|table| light(table.get_ref())).collect();
        let count = lights.iter().filter(|light| light.kind != LightKind::Ambient).count();
        ensure!(
            count <= MAX_LIGHTS,
            "{count} lights besides ambient ones are more than the limit of {MAX_LIGHTS}"
        );
        let tables = file.object.iter().map(|table| table.get_ref());
        let two_sided =
            tables.filter(|table| table.two_sided == Some(true)).map(|table| &table.mesh).collect();
        let mut loader = Loader {
            folder,
            report,
            two_sided,
            shapes: Vec::new(),
            textures: Vec::new(),
            padded: Vec::new(),
        };
        let objects =
            file.object.iter().map(|table| file.within(table, |table| loader.object(table)));
        Ok(Self {
            size: file.size.get_ref().numbers().map(|side| side as u32),
            view: view(file.camera.get_ref(), file.background.map_or([0; 3], color)),
            lights,
            objects: objects.collect::<Result<_>>()?,
            effects: loader.effects(file)?,
        })
    }
}

fn view(camera: &file::Camera, [r, g, b]: [u8; 3]) -> View {
    View {
        eye: vector(camera.eye.numbers()),
        target: vector(camera.target.numbers()),
        up: camera.up.map_or(Vec3::Y, |up| direction(up.numbers().into()).to_vec3()),
        projection: match camera.orthographic {
            Some(height) => Projection::Orthographic { height: fx(height.0) },
            None => Projection::Perspective { fov: angle(camera.fov.unwrap_or_default().0) },
        },
        near: fx(camera.near.0),
        far: fx(camera.far.0),
        background: Rgb565::new(r >> 3, g >> 2, b >> 3),
    }
}

fn light(table: &file::Light) -> Light {
    let position = vector(or_zero(table.position));
    let direction = direction(DVec3::from(or_zero(table.direction)));
    let attenuation =
        table.attenuation.map_or(Attenuation::NONE, |terms| Attenuation::from_f64(terms.numbers()));
    let kind = match table.kind {
        file::LightKind::Ambient => LightKind::Ambient,
        file::LightKind::Directional => LightKind::Directional { direction },
        file::LightKind::Point => LightKind::Point { position, attenuation },
        file::LightKind::SimpleSpot => LightKind::SimpleSpot { position, direction, attenuation },
        file::LightKind::Spot => {
            let outer = table.outer.unwrap_or_default();
            let (inner, exponent) =
                (table.inner.unwrap_or(outer), table.exponent.unwrap_or_default());
            let cone =
                Cone { inner: angle(inner.0), outer: angle(outer.0), exponent: fx(exponent.0) };
            LightKind::Spot { position, direction, attenuation, cone }
        }
    };
    let light = Light::new(rgb(color(table.color)), kind);
    let light = light.with_specular(rgb(color(table.specular.unwrap_or(table.color))));
    if table.carried { light.carried() } else { light }
}

/// Everything that decides an object's meshes, so that objects alike in it share them.
#[derive(PartialEq)]
struct Shape {
    path: PathBuf,
    options: Options,
    /// The wrap mode of a texture that the scene lays on it.
    texture: Option<Wrap>,
    /// The share of its padded form that the image takes, if it has one.
    share: Option<Vec2>,
    extras: Extras,
}

pub(super) struct Loader<'a> {
    folder: &'a Path,
    pub(super) report: &'a mut Report,
    /// The meshes that any object makes two-sided. All their objects get shells, and so share them.
    two_sided: Vec<&'a PathBuf>,
    /// Each with whether it is for the padded form of its texture.
    shapes: Vec<(Shape, (BakedModel, bool))>,
    textures: Vec<((PathBuf, Options), Arc<BakedTexture>)>,
    padded: Vec<((PathBuf, Options), Option<Padded>)>,
}

/// See [`BakedTexture::padded`].
type Padded = (Arc<BakedTexture>, Vec2);

impl Loader<'_> {
    fn object(&mut self, table: &file::Object) -> Result<Object> {
        let playing = table.clip.is_some() || table.time.is_some();
        // Reflections need normals, even on a surface that is not lit.
        let reflects = table.stage.iter().any(|stage| stage.get_ref().reflects());
        let unlit_mirror = reflects && table.shading == Some(Shading::Constant);
        let options = Options {
            shading: if table.wireframe {
                Some(Shading::Constant)
            } else if unlit_mirror {
                Some(Shading::Gouraud)
            } else {
                table.shading.or(table.import.shading)
            },
            filter: table.filter.or(table.import.filter),
            wrap: table.wrap.or(table.import.wrap),
            animated: table.import.animated || playing,
            mipmaps: table.mipmaps || table.import.mipmaps,
            keep_textures: table.import.keep_textures || table.is_redressed(),
            texture: table
                .import
                .texture
                .as_ref()
                .map(|name| self.find(name, "texture"))
                .transpose()?,
            ..table.import.clone()
        };
        let texture =
            table.texture.as_ref().map(|name| self.texture(name, &options)).transpose()?;
        let wrap = texture.as_ref().map(|_| options.wrap.unwrap_or(Wrap::Repeat));
        // Stages and normal maps are at the same coordinates, which padding scales.
        let alone =
            table.texture.as_ref().filter(|_| table.stage.is_empty() && table.normal_map.is_none());
        let padded = alone.map(|name| self.padded(name, &options)).transpose()?.flatten();
        let shape = Shape {
            path: self.find(&table.mesh, "mesh")?,
            options: options.clone(),
            texture: wrap,
            share: padded.as_ref().map(|&(_, share)| share),
            extras: Extras { backs: self.two_sided.contains(&&table.mesh), ..table.extras() },
        };
        let (mut model, is_padded) =
            cached(&mut self.shapes, shape, |shape| shape.import(self.report))?;
        let texture = padded.filter(|_| is_padded).map(|(texture, _)| texture).or(texture);

        for material in model.parts.iter_mut().map(|part| &mut part.material) {
            if texture.is_some() {
                (material.texture, material.color) = (Some(0), [255; 3]);
            }
            material.color = table.color.map_or(material.color, color);
            material.specular = table.specular.map_or(material.specular, color);
            material.shininess =
                table.shininess.map_or(material.shininess, |shininess| fx(shininess.0));
            material.emission = table.emission.map_or(material.emission, color);
            material.two_sided = table.two_sided.unwrap_or(material.two_sided);
            material.wireframe = table.wireframe;
            material.shading = if unlit_mirror { Shading::Constant } else { material.shading };
            material.texture = material.texture.filter(|_| !table.wireframe);
        }
        if texture.is_some() || table.wireframe {
            model.textures = texture.into_iter().filter(|_| !table.wireframe).collect();
        }
        let (clip, time) = (table.clip.as_deref(), table.time.unwrap_or_default().0);
        if table.wireframe {
            model
                .parts
                .iter_mut()
                .for_each(|part| part.material.raster = table.raster(fixel::Raster::OPAQUE));
        } else {
            self.dress(table, &options, &mut model)?;
        }
        Ok(Object {
            moment: model
                .rig
                .as_ref()
                .filter(|_| playing)
                .map(|rig| rig.moment(clip, time))
                .transpose()?,
            model: Arc::new(model),
            position: vector(or_zero(table.position)),
            angles: or_zero(table.rotation).map(angle),
            scale: table.scale.map_or(Vec3::ONE, |scale| vector(scale.0)),
        })
    }

    pub(super) fn texture(&mut self, name: &Path, options: &Options) -> Result<Arc<BakedTexture>> {
        let key = (self.find(name, "texture")?, options.for_textures());
        cached(&mut self.textures, key, |(path, options)| {
            BakedTexture::import(path, options, self.report).map(Arc::new)
        })
    }

    fn padded(&mut self, name: &Path, options: &Options) -> Result<Option<Padded>> {
        let key = (self.find(name, "texture")?, options.for_textures());
        cached(&mut self.padded, key, |(path, options)| {
            let padded = BakedTexture::padded(Image::read(path, self.report)?.decode()?, options);
            Ok(padded.map(|(texture, share)| (Arc::new(texture), share)))
        })
    }

    pub(super) fn find(&mut self, name: &Path, key: &str) -> Result<PathBuf> {
        let path = self.folder.join(name.to_string_lossy().replace('\\', "/"));
        self.report.note(&path);
        if path.exists() {
            Ok(path)
        } else {
            Err(error!("the {key} \"{}\" was not found", path.display()))
        }
    }
}

impl Shape {
    /// The model, and whether it is for the padded texture, which it is unless the image repeats.
    fn import(&self, report: &mut Report) -> Result<(BakedModel, bool)> {
        let mut asset = Asset::read(&self.path, &self.options, report)?;
        asset.prepare(&self.options).map_err(|error| error.in_file(&self.path))?;
        let within = |uv: Vec2| (uv - 0.5).abs().max_element() <= 0.5001;
        let share =
            self.share.filter(|_| asset.meshes[0].vertices.iter().all(|it| within(it.uv[0])));
        if let Some(wrap) = self.texture {
            // The mesh needs texture coordinates; the texture itself is baked apart and shared.
            let scaled = |share| FLIP_V * Affine2::from_scale(share) * FLIP_V;
            let transform = share.map_or(Affine2::IDENTITY, scaled);
            let map =
                Map { wrap: [wrap; 2], transform, ..Map::new(asset.add_image(Image::blank())) };
            for material in &mut asset.materials {
                (material.color_map, material.opacity_map) = (Some(map), None);
                // The scene's colour is white, and lit.
                (material.color, material.reflection_map) = ([255; 3], None);
            }
        }
        let model = asset.bake_with(&self.options, self.extras);
        Ok((model.map_err(|error| error.in_file(&self.path))?, share.is_some()))
    }
}

fn cached<K: PartialEq, V: Clone>(
    cache: &mut Vec<(K, V)>,
    key: K,
    make: impl FnOnce(&K) -> Result<V>,
) -> Result<V> {
    if let Some((_, value)) = cache.iter().find(|(known, _)| *known == key) {
        return Ok(value.clone());
    }
    let value = make(&key)?;
    cache.push((key, value.clone()));
    Ok(value)
}

pub(super) fn or_zero(vector: Option<Vector>) -> [f64; 3] {
    vector.map_or([0.0; 3], Vector::numbers)
}

pub(super) fn vector([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(fx(x), fx(y), fx(z))
}

pub(super) fn angle(degrees: f64) -> Angle {
    Angle::from_bits((degrees / 360.0 * 2_f64.powi(32)).round() as i64 as u32)
}

pub(super) fn color(color: Color) -> [u8; 3] {
    color.numbers().map(|channel| channel.round() as u8)
}
