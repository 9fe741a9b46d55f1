//! A whole scene as the body of a module.

use fixel::{
    Attenuation, Fog, Light, LightKind, Projection, Rgb565, Rgb888, RgbColor, ShadowLight, Stroke,
};

use super::{Statics, angle, fx, lines, rgb888, vec3};
use crate::scene::{Edges, Object, Scene, Shadows, View};

/// The same types and arithmetic as `scene::View` and `scene::Object`.
const TYPES: &str = "\
use ::fixel::*;

/// A camera before its matrix is made.
pub struct View {
    eye: Vec3,
    target: Vec3,
    up: Vec3,
    projection: Projection,
    near: Fx,
    far: Fx,
    background: Rgb565,
    antialiasing: Antialiasing,
}

impl View {
    /// The camera.
    pub fn camera(&self) -> Camera {
        let Self { eye, target, up, projection, near, far, background, antialiasing } = *self;
        let camera = Camera::new(eye, Rotation::look_at(eye, target, up));
        Camera { projection, near, far, background, antialiasing, ..camera }
    }
}

/// A model and its place.
pub struct Object {
    /// What is drawn.
    pub model: Model<'static>,
    position: Vec3,
    angles: [Angle; 3],
    scale: Vec3,
}

impl Object {
    /// The transform that places it.
    pub fn pose(&self) -> Transform {
        let [x, y, z] = self.angles;
        Transform::new(self.position, Rotation::xyz(x, y, z), self.scale)
    }
}
";

impl Scene {
    /// Items for a `no_std` module that draws the same bits as this scene:
    ///
    /// - `const SIZE: [u32; 2]`
    /// - `static VIEW: View`, with `camera()`
    /// - `static LIGHTS: [Light; _]`
    /// - `static OBJECTS: [Object; _]`, each with `model` and `pose()`
    /// - `Figures`, which poses the animated objects in `FIGURE_WORDS` of memory and draws them all
    /// - `fn with_effects(frame, objects)`, which draws the fog, shadows, edges and sky around `objects`
    ///
    /// The camera and the poses are positions and angles, which become matrices at run time.
    pub fn to_rust(&self) -> String {
        let mut statics = Statics::default();
        let objects = lines(
            '[',
            self.objects.iter().map(|each| object(each, statics.model(&each.model))),
            ']',
        );
        [
            TYPES.to_owned(),
            format!(
                "/// The picture's width and height.\npub const SIZE: [u32; 2] = {:?};\n",
                self.size
            ),
            format!(
                "/// Where the picture is taken from.\npub static VIEW: View = {};\n",
                view(&self.view)
            ),
            format!(
                "/// The lights.\npub static LIGHTS: [Light; {}] = {};\n",
                self.lights.len(),
                lines('[', self.lights.iter().map(light), ']')
            ),
            format!(
                "/// What is drawn.\npub static OBJECTS: [Object; {}] = {objects};\n",
                self.objects.len()
            ),
            super::rig::figures(self, &mut statics),
            statics.effects(self),
            statics.text,
        ]
        .join("\n")
    }
}

impl Statics {
    /// A function that makes the same calls as [`Scene::with_drawing`].
    fn effects(&mut self, scene: &Scene) -> String {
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
                ShadowLight::Directional(rays) => format!("Directional({})", vec3(rays)),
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
        for Edges { object, lines: edges, stroke } in &scene.effects.edges {
            let Stroke { color, width, depth_test, depth_bias } = *stroke;
            let fields = [
                format!("color: {}", rgb888([color.r(), color.g(), color.b()])),
                format!("width: {}", fx(width)),
                format!("depth_test: {depth_test}"),
                format!("depth_bias: {depth_bias}"),
            ];
            let stroke = self.item("Stroke", format!("Stroke {}", lines('{', fields, '}')));
            let edges = edges.to_rust();
            calls.push(format!(
                "frame.lines(const {{ {edges} }}, &{stroke}, OBJECTS[{object}].pose());"
            ));
        }
        calls.extend(
            scene.effects.sky.as_ref().map(|sky| format!("frame.sky(&{});", self.cube(sky))),
        );
        format!(
            "/// Draws the fog, shadows, edges and sky, with what `objects` draws.\n#[inline(always)]\n\
             pub fn with_effects<'f, 'a>(frame: &mut Frame<'f, 'a>, objects: impl FnOnce(&mut Frame<'f, 'a>)) {{\n    {}\n}}\n",
            calls.join("\n    ")
        )
    }
}

fn view(view: &View) -> String {
    let projection = match view.projection {
        Projection::Perspective { fov } => format!("Perspective {{ fov: {} }}", angle(fov)),
        Projection::Orthographic { height } => format!("Orthographic {{ height: {} }}", fx(height)),
    };
    let fields = [
        format!("eye: {}", vec3(view.eye)),
        format!("target: {}", vec3(view.target)),
        format!("up: {}", vec3(view.up)),
        format!("projection: Projection::{projection}"),
        format!("near: {}", fx(view.near)),
        format!("far: {}", fx(view.far)),
        format!("background: {}", rgb565(view.background)),
        format!("antialiasing: Antialiasing::{:?}", view.antialiasing),
    ];
    format!("View {}", lines('{', fields, '}'))
}

fn object(object: &Object, model: String) -> String {
    let fields = [
        format!("model: {model}"),
        format!("position: {}", vec3(object.position)),
        format!("angles: [{}]", object.angles.map(angle).join(", ")),
        format!("scale: {}", vec3(object.scale)),
    ];
    format!("Object {}", lines('{', fields, '}'))
}

fn light(light: &Light) -> String {
    let place = |position, Attenuation { constant, linear, quadratic, scale, .. }| {
        let bits = [constant, linear, quadratic].map(|term| term.to_bits());
        let terms = format!("Attenuation {{ scale: {scale}, ..Attenuation::from_bits({bits:?}) }}");
        format!("position: {}, attenuation: {terms}", vec3(position))
    };
    let kind = match light.kind {
        LightKind::Ambient => "Ambient".to_owned(),
        LightKind::Directional { direction } => {
            format!("Directional {{ direction: {direction:?} }}")
        }
        LightKind::Point { position, attenuation } => {
            format!("Point {{ {} }}", place(position, attenuation))
        }
        LightKind::SimpleSpot { position, direction, attenuation } => {
            format!("SimpleSpot {{ {}, direction: {direction:?} }}", place(position, attenuation))
        }
        LightKind::Spot { position, direction, attenuation, cone } => {
            let (inner, outer, exponent) =
                (angle(cone.inner), angle(cone.outer), fx(cone.exponent));
            let cone = format!("Cone {{ inner: {inner}, outer: {outer}, exponent: {exponent} }}");
            format!(
                "Spot {{ {}, direction: {direction:?}, cone: {cone} }}",
                place(position, attenuation)
            )
        }
    };
    let color = |color: Rgb888| rgb888([color.r(), color.g(), color.b()]);
    let mut text = format!("Light::new({}, LightKind::{kind})", color(light.color));
    if light.specular != light.color {
        text += &format!(".with_specular({})", color(light.specular));
    }
    if light.carried {
        text += ".carried()";
    }
    text
}

fn rgb565(color: Rgb565) -> String {
    format!("Rgb565::new({}, {}, {})", color.r(), color.g(), color.b())
}
