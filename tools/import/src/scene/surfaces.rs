//! Loading what a scene lays on its objects, and its fog, sky and shadows.

use std::path::Path;
use std::sync::Arc;

use fixel::math::Plane;
use fixel::{
    Blend, Fog, Look, NormalSpace, Operation, Pattern, Raster, Rgb565, Shadow, ShadowLight, Vec3,
};
use image::RgbaImage;

use super::file::{Color, Object, SceneFile};
use super::load::{Loader, angle, color, or_zero, vector};
use super::surface_keys::{self as keys, Coordinates, Share};
use crate::asset::{Wrap, channel};
use crate::bake::{
    BakedCube, BakedPattern, BakedProjector, BakedStage, Extras, StageImage, direction, fx,
};
use crate::error::{ensure, error};
use crate::{BakedLook, BakedModel, BakedNormalMap, BakedTexture, Options, Result};

/// What a scene draws besides its objects.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    pub(crate) fog: Option<Fog>,
    pub(crate) sky: Option<BakedCube>,
    pub(crate) shadows: Option<Shadows>,
}

#[derive(Clone, Debug)]
pub struct Shadows {
    /// What the shadow's plane was made from.
    pub point: Vec3,
    pub normal: Vec3,
    pub shadow: Shadow,
    /// Indices of objects.
    pub casters: Vec<usize>,
}

impl Object {
    /// Whether the scene replaces the model's texture, or lays something else on its coordinates.
    pub(super) fn is_redressed(&self) -> bool {
        self.texture.is_some()
            || self.wireframe
            || !self.stage.is_empty()
            || self.normal_map.is_some()
    }

    /// Whether it changes how alpha is used, which must then be the same for a whole material.
    pub(super) fn sets_alpha(&self) -> bool {
        self.opacity.is_some() || self.blend.is_some() || self.alpha_test.is_some()
    }

    pub(super) fn extras(&self) -> Extras {
        let stages = || self.stage.iter().map(|stage| stage.get_ref());
        Extras {
            backs: false,
            whole_alpha: self.sets_alpha(),
            uvs: self.normal_map.is_some() || stages().any(keys::Stage::is_on_uvs),
            second_uvs: stages().any(|stage| stage.coordinates == Some(Coordinates::SecondUv)),
            tangents: self.normal_map.is_some()
                && self.normal_space != Some(keys::NormalSpace::Object),
        }
    }

    /// `own` with whatever the keys change.
    pub(super) fn raster(&self, own: Raster) -> Raster {
        let tested = self.alpha_test.is_some() || own.alpha_test != 0;
        let blend = match self.blend {
            Some(keys::Blend::Opaque) => Blend::Opaque,
            Some(keys::Blend::Alpha) => Blend::Alpha,
            Some(keys::Blend::Additive) => Blend::Additive,
            None if self.opacity.is_some_and(|opacity| opacity.0 < 1.0) && !tested => Blend::Alpha,
            None => own.blend,
        };
        Raster {
            blend,
            alpha_test: self
                .alpha_test
                .map_or(own.alpha_test, |least| (least.0 * 255.0).ceil() as u8),
            depth_test: self.depth_test.unwrap_or(true),
            depth_write: self.depth_write.unwrap_or(Raster::new(blend).depth_write),
            depth_bias: self.depth_bias.unwrap_or(0),
        }
    }
}

impl Loader<'_> {
    /// Gives a model the stages, normal map and raster keys of its table.
    pub(super) fn dress(
        &mut self,
        table: &Object,
        options: &Options,
        model: &mut BakedModel,
    ) -> Result<()> {
        let stages = table.stage.iter().map(|stage| self.stage(stage.get_ref(), options));
        let stages = stages.collect::<Result<Vec<_>>>()?;
        let normal_map = table
            .normal_map
            .as_ref()
            .map(|name| self.normal_map(name, table, options))
            .transpose()?;
        for index in 0..model.parts.len() {
            let mut material = model.parts[index].material;
            if !stages.is_empty() || normal_map.is_some() {
                let own = material.look.map(|look| model.looks[look].clone()).unwrap_or_default();
                let count =
                    stages.len() + own.stages.len() + usize::from(material.texture.is_some());
                let most = Look::MAX_STAGES;
                ensure!(
                    count <= most,
                    "{count} stages, counting the object's texture, are more than the limit of {most}"
                );
                let normal_map = normal_map.clone().or(own.normal_map);
                let stages = [&stages[..], &own.stages].concat();
                material.look = Some(model.add_look(BakedLook { stages, normal_map, ..own }));
            }
            material.opacity = table.opacity.map_or(material.opacity, level);
            material.raster = table.raster(material.raster);
            material.dithered = table.dither;
            model.parts[index].material = material;
        }
        Ok(())
    }

    fn normal_map(
        &mut self,
        name: &Path,
        table: &Object,
        options: &Options,
    ) -> Result<Arc<BakedNormalMap>> {
        let mut map =
            BakedNormalMap::import(&self.find(name, "normal map")?, options, self.report)?;
        if table.normal_space == Some(keys::NormalSpace::Object) {
            map.space = NormalSpace::Object;
        }
        Ok(Arc::new(map))
    }

    fn stage(&mut self, table: &keys::Stage, object: &Options) -> Result<BakedStage> {
        let wrap =
            table.wrap.or((!table.is_on_uvs() && table.filter == Some(crate::Filter::Bilinear))
                .then_some(Wrap::Clamp));
        let options =
            Options { filter: table.filter, wrap, mipmaps: table.mipmaps, ..object.for_textures() };
        let image = match (&table.texture, &table.cube, &table.pattern) {
            (Some(name), ..) => placed(self.texture(name, &options)?, table),
            (_, _, Some(pattern)) => {
                let (colors, count) =
                    (pattern.colors.0.map(color), pattern.count.map_or(8, |count| count.0 as u8));
                let baked = BakedPattern { kind: pattern.kind, colors, count };
                pattern.baked.map_or(StageImage::Pattern(baked), |side| {
                    placed(texture_of(&baked, side, &options), table)
                })
            }
            (_, faces, _) => {
                StageImage::CubeMap(self.cube(faces.as_ref().expect("it was checked"), &options)?)
            }
        };
        // Fixel's `v` runs down from the top, and a mirrored texture is baked twice as large.
        let ([across, up], [right, raised]) = (
            table.tiling.map_or([1.0; 2], |tiling| tiling.numbers()),
            table.offset.map_or([0.0; 2], |offset| offset.numbers()),
        );
        let halve = if wrap == Some(Wrap::Mirror) { 0.5 } else { 1.0 };
        let tiling =
            [[across, up], [right, 1.0 - up - raised]].map(|pair| pair.map(|part| part * halve));
        Ok(BakedStage {
            image,
            on_second_uvs: table.coordinates == Some(Coordinates::SecondUv),
            tiling: (tiling != [[1.0; 2], [0.0; 2]]).then(|| tiling.map(|pair| pair.map(fx))),
            operation: match table.operation.unwrap_or(keys::Operation::Modulate) {
                keys::Operation::Replace => Operation::Replace,
                keys::Operation::Modulate => Operation::Modulate,
                keys::Operation::Modulate2x => Operation::Modulate2x,
                keys::Operation::Add => Operation::Add,
                keys::Operation::Blend => Operation::Blend(fx(table.factor.unwrap_or_default().0)),
                keys::Operation::BlendByAlpha => Operation::BlendByAlpha,
                keys::Operation::Dot3 => Operation::Dot3,
            },
        })
    }

    fn cube(&mut self, faces: &keys::Faces, options: &Options) -> Result<BakedCube> {
        let [a, b, c, d, e, f] = faces.0.each_ref().map(|name| self.texture(name, options));
        Ok(BakedCube([a?, b?, c?, d?, e?, f?]))
    }

    pub(super) fn effects(&mut self, file: &SceneFile) -> Result<Effects> {
        let fog = |fog: &keys::Fog| {
            ensure!(fog.end.0 > fog.start.0, "the fog's `end` must be beyond its `start`");
            Ok(Fog::new(rgb565(fog.color.or(file.background)), fx(fog.start.0), fx(fog.end.0)))
        };
        let mut sky = |sky: &keys::Sky| {
            self.cube(&sky.cube, &Options { filter: sky.filter, ..Options::default() })
        };
        let mut casters = Vec::new();
        for (index, object) in
            file.object.iter().enumerate().filter(|(_, object)| object.get_ref().shadow)
        {
            file.within(object, |object| {
                ensure!(
                    file.shadow.is_some(),
                    "`shadow` needs a [shadow] table, for the plane and the light"
                );
                ensure!(
                    object.clip.is_none() && object.time.is_none(),
                    "an object that plays a clip cannot have a `shadow`"
                );
                Ok(())
            })?;
            casters.push(index);
        }
        Ok(Effects {
            fog: file.fog.as_ref().map(|table| file.within(table, fog)).transpose()?,
            sky: file.sky.as_ref().map(|table| file.within(table, &mut sky)).transpose()?,
            shadows: file
                .shadow
                .as_ref()
                .map(|table| file.within(table, |table| shadows(table, casters)))
                .transpose()?,
        })
    }
}

fn shadows(table: &keys::Shadow, casters: Vec<usize>) -> Result<Shadows> {
    let unit = |way: super::file::Vector| direction(way.numbers().into()).to_vec3();
    let (point, normal) = (vector(or_zero(table.point)), table.normal.map_or(Vec3::Y, unit));
    let plane = Plane::new(point, normal).ok_or_else(|| error!("`normal` must not be zero"))?;
    let (light, in_front) =
        match (table.direction.map(unit), table.position.map(|bulb| vector(bulb.numbers()))) {
            (Some(way), None) => (ShadowLight::Directional(way), way.dot(normal) < 0),
            (None, Some(bulb)) => (ShadowLight::Point(bulb), plane.distance(bulb) > 0),
            _ => {
                return Err(error!(
                    "a shadow needs either the `direction` or the `position` of its light"
                ));
            }
        };
    ensure!(
        in_front,
        "the shadow's light must be on the side of the plane that `normal` points to"
    );
    let shadow = Shadow {
        plane,
        light,
        color: rgb565(table.color),
        opacity: table.opacity.map_or(128, level),
    };
    Ok(Shadows { point, normal, shadow, casters })
}

fn placed(texture: Arc<BakedTexture>, table: &keys::Stage) -> StageImage {
    match &table.projector {
        Some(keys::Projector { eye, target, fov, aspect }) => {
            let (eye, target, aspect) = (
                vector(eye.numbers()),
                vector(target.numbers()),
                fx(aspect.map_or(1.0, |aspect| aspect.0)),
            );
            StageImage::Projected(
                texture,
                BakedProjector { eye, target, fov: angle(fov.0), aspect },
            )
        }
        None if table.reflects() => StageImage::SphereMap(texture),
        None => StageImage::Texture(texture),
    }
}

fn texture_of(pattern: &BakedPattern, side: u32, options: &Options) -> Arc<BakedTexture> {
    let mut texels = vec![0; (side * side) as usize];
    pattern.procedural().bake(side, side, &mut texels);
    let pixels = RgbaImage::from_fn(side, side, |x, y| {
        let texel = texels[(y * side + x) as usize];
        [(texel >> 11 << 3) as u8 | 4, (texel >> 5 << 2) as u8 | 2, (texel << 3) as u8 | 4, 255]
            .into()
    });
    Arc::new(BakedTexture::whole(&pixels, &Options { texture_size: None, ..options.clone() }))
}

fn level(share: Share) -> u8 {
    channel(share.0)
}

fn rgb565(given: Option<Color>) -> Rgb565 {
    let [r, g, b] = given.map_or([0; 3], color);
    Rgb565::new(r >> 3, g >> 2, b >> 3)
}
