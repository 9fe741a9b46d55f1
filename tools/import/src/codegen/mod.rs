//! Baked data as Rust source, which names no crate but `fixel`.

mod look;
mod material;
mod rig;
mod scene;

use std::fmt::{Debug, Display};
use std::sync::Arc;

use fixel::{Angle, Cluster, Fx, Grid, Texels, Vec3};

use crate::{BakedEdges, BakedGroup, BakedMesh, BakedModel, BakedPart, BakedShell, BakedTexture};

const LINE_LENGTH: usize = 100;

impl BakedModel {
    /// A constant expression of type `fixel::Model<'static>`, or a `Rig` if it has one, or an
    /// `Assembly` if it has the names of its parts.
    pub fn to_rust(&self) -> String {
        let mut statics = Statics::default();
        let model = statics.model_or_rig(self);
        statics.block(&self.groups.as_ref().map(|groups| assembly(groups, &model)).unwrap_or(model))
    }

    /// Where the type of [`to_rust`](Self::to_rust)'s expression is, under `fixel`.
    pub(crate) fn rust_type(&self) -> &'static str {
        match (&self.rig, &self.groups) {
            (Some(_), _) => rig::RIG,
            (None, Some(_)) => "toolkit::Assembly",
            (None, None) => "Model",
        }
    }

    /// A constant array of the models of [`import_kit`](Self::import_kit).
    pub fn kit_to_rust(kit: &[Self]) -> String {
        let mut statics = Statics::default();
        let models = lines('[', kit.iter().map(|model| statics.model(model)), ']');
        statics.block(&models)
    }
}

impl BakedTexture {
    /// A constant expression of type `fixel::Texture<'static>`.
    pub fn to_rust(&self) -> String {
        Statics::default().block(&texture(self))
    }
}

impl BakedEdges {
    /// A constant expression of type `&'static [[fixel::Vec3; 2]]`.
    pub fn to_rust(&self) -> String {
        let edges = slice(&self.0, |&[from, to]| format!("[{}, {}]", vec3(from), vec3(to)));
        Statics::default().block(&edges)
    }
}

/// The `static` items that an expression refers to. What is shared is written once.
#[derive(Default)]
struct Statics {
    text: String,
    meshes: Vec<Arc<BakedMesh>>,
    textures: Vec<Arc<BakedTexture>>,
    /// The initialiser of each `PARTS_n`.
    parts: Vec<String>,
    /// The initialisers of the other items.
    items: Vec<Arc<String>>,
}

impl Statics {
    /// A block that holds the items and has `value`.
    fn block(&self, value: &str) -> String {
        format!("{{\n{}\n}}", indent(&format!("use ::fixel::*;\n\n{}{value}", self.text)))
    }

    fn model_or_rig(&mut self, baked: &BakedModel) -> String {
        let model = self.model(baked);
        baked.with_rig(|rig| rig::rig(rig, &model)).unwrap_or(model)
    }

    fn model(&mut self, model: &BakedModel) -> String {
        let parts = model.parts.iter().map(|BakedPart { mesh, material }| {
            let fields = [
                format!("mesh: {}", self.mesh(mesh)),
                format!("material: {}", self.material(material, model)),
            ];
            format!("Part {}", lines('{', fields, '}'))
        });
        let parts = lines('[', parts, ']');
        let index = self.parts.iter().position(|known| *known == parts).unwrap_or_else(|| {
            self.text += &format!(
                "static PARTS_{}: [Part; {}] = {parts};\n\n",
                self.parts.len(),
                model.parts.len()
            );
            self.parts.push(parts);
            self.parts.len() - 1
        });
        let sorted = if model.needs_sorting() { ".sorted()" } else { "" };
        let closed = if model.closed { ".closed()" } else { "" };
        let plain = format!("Model::new(&PARTS_{index}){sorted}{closed}");
        if model.closed || model.shells.is_empty() && model.enclosed_faces() == 0 {
            return plain;
        }
        let articulated = if model.rig.is_some() { ".articulated()" } else { "" };
        format!(
            "{plain}{articulated}.with_shells(&const {{ {} }})",
            lines('[', model.shells.iter().map(shell), ']')
        )
    }

    fn item(&mut self, kind: &str, value: String) -> String {
        intern(&mut self.items, &value.into(), kind, &mut self.text, String::clone)
    }

    fn mesh(&mut self, baked: &Arc<BakedMesh>) -> String {
        intern(&mut self.meshes, baked, "Mesh", &mut self.text, mesh)
    }

    fn texture(&mut self, baked: &Arc<BakedTexture>) -> String {
        intern(&mut self.textures, baked, "Texture", &mut self.text, texture)
    }
}

/// The name of the `static` for `value`, which is written at its first use.
fn intern<T: PartialEq>(
    known: &mut Vec<Arc<T>>,
    value: &Arc<T>,
    kind: &str,
    text: &mut String,
    write: fn(&T) -> String,
) -> String {
    let found = known.iter().position(|other| Arc::ptr_eq(other, value) || other == value);
    let name = format!("{}_{}", kind.to_uppercase(), found.unwrap_or(known.len()));
    if found.is_none() {
        *text += &format!("static {name}: {kind} = {};\n\n", write(value));
        known.push(value.clone());
    }
    name
}

fn mesh(baked: &BakedMesh) -> String {
    let mesh = baked.mesh();
    let Grid { origin, fraction_bits } = mesh.grid;
    let uv = |uv: &[Fx; 2]| {
        format!("[Fx::from_bits({}), Fx::from_bits({})]", uv[0].to_bits(), uv[1].to_bits())
    };
    let fields = [
        format!("grid: Grid {{ origin: {}, fraction_bits: {fraction_bits} }}", vec3(origin)),
        format!("trim: {:?}", mesh.trim),
        format!("radius: {}", mesh.radius),
        format!("positions: {}", slice(mesh.positions, literal)),
        format!("triangles: {}", slice(mesh.triangles, literal)),
        format!("normals: {}", slice(mesh.normals, literal)),
        format!("face_normals: {}", slice(mesh.face_normals, literal)),
        format!("uvs: {}", slice(mesh.uvs, uv)),
        format!("second_uvs: {}", slice(mesh.second_uvs, uv)),
        format!("tangents: {}", slice(mesh.tangents, literal)),
        format!("colors: {}", slice(mesh.colors, literal)),
        format!("clusters: {}", slice::<Cluster>(mesh.clusters, literal)),
        format!("face_planes: {}", slice(mesh.face_planes, literal)),
        format!("face_spheres: {}", slice(mesh.face_spheres, literal)),
        format!("welded: {}", slice(mesh.welded, literal)),
    ];
    let given = fields.iter().filter(|field| !field.ends_with("&[]"));
    let body: String = given.map(|field| format!("{field},\n")).collect();
    format!("Mesh {{\n{}\n    ..Mesh::EMPTY\n}}\n.as_measured()", indent(&body))
}

fn assembly(groups: &[BakedGroup], model: &str) -> String {
    let group = |BakedGroup { name, first, count }: &BakedGroup| {
        format!("toolkit::Group {{ name: {name:?}, first: {first}, count: {count} }}")
    };
    let groups = lines('[', groups.iter().map(group), ']');
    let fields = [format!("model: {model}"), format!("groups: &{groups}")];
    format!("toolkit::Assembly {}", lines('{', fields, '}'))
}

fn shell(BakedShell { bounds, openings }: &BakedShell) -> String {
    let plane = |&[point, normal]: &[Vec3; 2]| {
        format!("math::Plane::new({}, {}).unwrap()", vec3(point), vec3(normal))
    };
    let fields = [
        format!("bounds: math::Aabb {{ min: {}, max: {} }}", vec3(bounds.min), vec3(bounds.max)),
        format!("openings: &const {{ {} }}", lines('[', openings.iter().map(plane), ']')),
    ];
    format!("Shell {}", lines('{', fields, '}'))
}

fn texture(baked: &BakedTexture) -> String {
    let texture = baked.texture();
    let colors = |colors: &[u16]| slice(colors, |color| format!("{color:#06x}"));
    let indexed = |kind: &str, indices: &[u8], palette: &[u16]| {
        let fields = [
            format!("indices: {}", slice(indices, literal)),
            format!("palette: {}", colors(palette)),
        ];
        format!("Texels::{kind} {}", lines('{', fields, '}'))
    };
    let texels = match texture.texels() {
        Texels::Rgb565(texels) => format!("Texels::Rgb565({})", colors(texels)),
        Texels::Indexed8 { indices, palette } => indexed("Indexed8", indices, palette),
        Texels::Indexed4 { indices, palette } => indexed("Indexed4", indices, palette),
    };
    let (width, height, filter, [wrap_u, wrap_v]) =
        (texture.width(), texture.height(), texture.filter(), texture.wrap());
    let others = [("alpha", &baked.alpha), ("mipmap", &baked.smaller)].map(|(name, other)| {
        let call =
            |other| format!("\n.with_{name}(&const {{\n{}\n}})", indent(&self::texture(other)));
        other.as_deref().map(call).unwrap_or_default()
    });
    format!(
        "Texture::new({width}, {height}, {texels})\n.unwrap()\n.with_filter(Filter::{filter:?})\n\
         .with_wraps(Wrap::{wrap_u:?}, Wrap::{wrap_v:?}){}",
        others.concat()
    )
}

/// For types whose `Debug` form is the Rust that builds them.
fn literal<T: Debug>(value: &T) -> String {
    format!("{value:?}")
}

/// The shortest decimal that rounds to the same bits.
fn decimal(value: Fx) -> String {
    let exact: f64 = value.to_num();
    let rounded = (0..6).map(|digits| format!("{exact:.digits$}"));
    let same = |text: &String| text.parse().is_ok_and(|parsed| crate::bake::fx(parsed) == value);
    rounded.into_iter().find(same).unwrap_or_else(|| literal(&exact))
}

fn fx(value: Fx) -> String {
    format!("fx!({})", decimal(value))
}

fn vec3(vector: Vec3) -> String {
    format!("vec3!({}, {}, {})", decimal(vector.x), decimal(vector.y), decimal(vector.z))
}

fn angle(angle: Angle) -> String {
    format!("Angle::from_bits({:#x})", angle.to_bits())
}

fn rgb888([r, g, b]: [u8; 3]) -> String {
    format!("Rgb888::new({r}, {g}, {b})")
}

/// A borrowed array, with as many items to a line as fit.
fn slice<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    let mut rows: Vec<String> = Vec::new();
    for item in items.iter().map(write) {
        match rows.last_mut() {
            Some(row) if row.len() + item.len() + 15 <= LINE_LENGTH => row.extend([", ", &item]),
            _ => rows.push(item),
        }
    }
    format!("&{}", lines('[', rows, ']'))
}

/// Items between brackets, each on its own line.
fn lines(open: char, items: impl IntoIterator<Item = impl Display>, close: char) -> String {
    let body: String = items.into_iter().map(|item| format!("{item},\n")).collect();
    if body.is_empty() {
        format!("{open}{close}")
    } else {
        format!("{open}\n{}\n{close}", indent(&body))
    }
}

fn indent(text: &str) -> String {
    let indented = |line: &str| if line.is_empty() { String::new() } else { format!("    {line}") };
    text.lines().map(indented).collect::<Vec<_>>().join("\n")
}
