//! Materials, their stages and a scene's effects as Rust source.

use fixel::{Blend, Fog, NormalSpace, Operation, Raster, Rgb565, RgbColor, ShadowLight, Uv};

use super::scene::angle;
use super::{Statics, fx, lines, literal, rgb888, slice, vec3};
use crate::bake::{BakedCube, BakedPattern, BakedProjector, BakedStage, PatternKind, StageImage};
use crate::scene::{Scene, Shadows};
use crate::{BakedLook, BakedMaterial, BakedModel, BakedNormalMap, Shading};

impl BakedNormalMap {
    /// A constant expression of type `fixel::NormalMap<'static>`.
    pub fn to_rust(&self) -> String {
        Statics::default().block(&normal_map(self))
    }
}

impl Statics {
    /// Names only the constructors that the material needs, so that only their code is linked.
    pub(super) fn material(&mut self, material: &BakedMaterial, model: &BakedModel) -> String {
        let constructor = match material.shading {
            _ if material.wireframe => "wireframe",
            Shading::Constant => "constant",
            Shading::Flat => "flat",
            Shading::Gouraud => "gouraud",
            Shading::PerPixel => "per_pixel",
        };
        let mut text = format!("Material::{constructor}({})", rgb888(material.color));
        let texture = material.texture.map(|index| &model.textures[index]);
        if let Some(look) = material.look.map(|index| &model.looks[index]) {
            text += &format!(".with_look(&{})", self.look(look, &look.stages_after(texture)));
        } else if let Some(texture) = texture {
            text += &format!(".with_texture(&{})", self.texture(texture));
        }
        if material.specular != [0; 3] {
            text += &format!(
                ".with_specular({}, {})",
                rgb888(material.specular),
                fx(material.shininess)
            );
        }
        if material.emission != [0; 3] {
            text += &format!(".with_emission({})", rgb888(material.emission));
        }
        if material.opacity != 255 {
            text += &format!(".with_opacity({})", material.opacity);
        }
        if material.opacity != 255 || material.raster != Raster::new(Blend::Opaque) {
            text += &format!(
                ".with_raster({})",
                literal(&material.raster).replace("blend: ", "blend: Blend::")
            );
        }
        for (wanted, call) in [
            (material.colors_as_texture, ".with_colors_as_texture()"),
            (material.two_sided, ".two_sided()"),
            (material.dithered, ".dithered()"),
        ] {
            text += if wanted { call } else { "" };
        }
        text
    }

    fn look(&mut self, look: &BakedLook, stages: &[BakedStage]) -> String {
        let stages = lines('[', stages.iter().map(|stage| self.stage(stage)), ']');
        let mut text = format!("Look::new(&{stages})");
        if let Some(map) = &look.normal_map {
            text += &format!(".with_normal_map(&{})", self.item("NormalMap", normal_map(map)));
        }
        self.item("Look", text)
    }

    fn stage(&mut self, stage: &BakedStage) -> String {
        let constructor = match &stage.image {
            StageImage::Texture(texture) => format!("new(&{})", self.texture(texture)),
            StageImage::SphereMap(texture) => format!("sphere_map(&{})", self.texture(texture)),
            StageImage::CubeMap(cube) => format!("cube_map(&{})", self.cube(cube)),
            &StageImage::Projected(ref texture, BakedProjector { eye, target, fov, aspect }) => {
                let aimed =
                    format!("Projector::look_at({}, {}, {})", vec3(eye), vec3(target), angle(fov));
                let projector = self.item(
                    "Projector",
                    format!("Projector {{ aspect: {}, ..{aimed} }}", fx(aspect)),
                );
                format!("projected(&{}, &{projector})", self.texture(texture))
            }
            StageImage::Pattern(baked) => {
                format!("pattern(&{})", self.item("Procedural", pattern(baked)))
            }
        };
        let mut text = format!("TextureStage::{constructor}");
        if stage.on_second_uvs {
            text += ".on_second_uvs()";
        }
        if let Some(tiling) = stage.tiling {
            text += &format!(
                ".with_tiling({})",
                tiling.map(|[u, v]: Uv| format!("[{}, {}]", fx(u), fx(v))).join(", ")
            );
        }
        match stage.operation {
            Operation::Modulate => text,
            Operation::Blend(factor) => {
                format!("{text}.with_operation(Operation::Blend({}))", fx(factor))
            }
            operation => format!("{text}.with_operation(Operation::{operation:?})"),
        }
    }

    fn cube(&mut self, cube: &BakedCube) -> String {
        let faces = cube.0.each_ref().map(|face| self.texture(face)).join(", ");
        self.item("CubeMap", format!("CubeMap::new([{faces}])"))
    }

    /// A function that makes the same calls as [`Scene::with_drawing`].
    pub(super) fn effects(&mut self, scene: &Scene) -> String {
        let mut calls = Vec::new();
        if let Some(Fog { color, start, end }) = scene.effects.fog {
            calls.push(format!(
                "frame.fog(&Fog::new({}, {}, {}));",
                rgb565(color),
                fx(start),
                fx(end)
            ));
        }
        if let Some(Shadows { point, normal, shadow, casters }) = &scene.effects.shadows {
            let light = match shadow.light {
                ShadowLight::Directional(way) => format!("Directional({})", vec3(way)),
                ShadowLight::Point(bulb) => format!("Point({})", vec3(bulb)),
            };
            let fields = [
                format!("plane: math::Plane::new({}, {}).unwrap()", vec3(*point), vec3(*normal)),
                format!("light: ShadowLight::{light}"),
                format!("color: {}", rgb565(shadow.color)),
                format!("opacity: {}", shadow.opacity),
            ];
            let shadow = self.item("Shadow", format!("Shadow {}", lines('{', fields, '}')));
            calls.push(format!("for caster in {casters:?}.map(|index: usize| &OBJECTS[index]) {{"));
            calls.push(format!(
                "    frame.draw_shadow(&caster.model, caster.pose(), &{shadow});\n    }}"
            ));
        }
        calls.push("objects(frame);".to_owned());
        calls.extend(
            scene.effects.sky.as_ref().map(|sky| format!("frame.sky(&{});", self.cube(sky))),
        );
        format!(
            "/// Draws the fog, shadows and sky, with what `objects` draws.\n#[inline(always)]\n\
             pub fn with_effects<'f, 'a>(frame: &mut Frame<'f, 'a>, objects: impl FnOnce(&mut Frame<'f, 'a>)) {{\n    {}\n}}\n",
            calls.join("\n    ")
        )
    }
}

fn normal_map(baked: &BakedNormalMap) -> String {
    let map = baked.normal_map();
    let ([width, height], filter, [across, down]) = (map.size(), map.filter(), map.wrap());
    let space =
        if map.space() == NormalSpace::Object { "\n.with_space(NormalSpace::Object)" } else { "" };
    format!(
        "NormalMap::new({width}, {height}, {})\n.unwrap(){space}\n.with_filter(Filter::{filter:?})\n\
         .with_wraps(Wrap::{across:?}, Wrap::{down:?})",
        slice(map.texels(), literal)
    )
}

fn pattern(&BakedPattern { kind, colors, count }: &BakedPattern) -> String {
    let count = if kind == PatternKind::Gradient { String::new() } else { format!(", {count}") };
    format!(
        "Procedural::{}([{}]{count})",
        literal(&kind).to_lowercase(),
        colors.map(rgb888).join(", ")
    )
}

pub(super) fn rgb565(color: Rgb565) -> String {
    format!("Rgb565::new({}, {}, {})", color.r(), color.g(), color.b())
}
