//! `fixel info`: a model as it will be drawn, in the file's units.

mod animation;
mod costs;

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use fixel::Blend;
use fixel_import::{BakedMaterial, BakedModel, BakedShell, Options, Report, Result};
use glam::{DAffine3, DVec3};
use serde_json::{Value, json};

use self::animation::{Animation, distinct, write_names};
use crate::load;

/// The text form lists at most this many parts.
const MOST_LISTED: usize = 20;

pub struct Info {
    model: BakedModel,
    animation: Option<Animation>,
    /// What options can choose, in the file's order.
    nodes: Vec<String>,
    triangles: usize,
    vertices: usize,
    materials: usize,
    area: f64,
    min: DVec3,
    max: DVec3,
}

impl Info {
    pub fn measure(path: &Path, options: &Options, report: &mut Report) -> Result<Self> {
        let mut asset = load::prepared(path, options, report)?;
        let to_file_units = asset
            .check_size()
            .map_or_else(|_| load::normalize(&mut asset), |()| DAffine3::IDENTITY);
        let model = load::bake(path, &asset, options)?;
        let (mut triangles, mut area, mut min, mut max) =
            (0, 0.0, DVec3::INFINITY, DVec3::NEG_INFINITY);
        for corners in model.parts.iter().flat_map(|part| part.mesh.corners()) {
            let [a, b, c] = corners.map(|corner| to_file_units.transform_point3(corner));
            triangles += 1;
            area += (b - a).cross(c - a).length() / 2.0;
            (min, max) = (min.min(a).min(b).min(c), max.max(a).max(b).max(c));
        }
        let vertices = model.parts.iter().map(|part| part.mesh.mesh().positions.len()).sum();
        let materials = model.parts.iter().map(|part| part.material).collect::<HashSet<_>>().len();
        let unasked = model.rig.is_none() && asset.has_clips;
        let rigged = unasked.then(|| load::with_clips(path, options, report)).flatten();
        let animation = Animation::of(rigged.as_ref().unwrap_or(&model));
        let nodes = distinct(asset.groups.iter().map(|group| group.name.as_str()));
        Ok(Self { model, animation, nodes, triangles, vertices, materials, area, min, max })
    }

    pub fn to_json(&self) -> Value {
        let textures = self.model.textures.iter().map(|baked| {
            let texture = baked.texture();
            json!({"width": texture.width(), "height": texture.height(), "flash_bytes": baked.flash_bytes()})
        });
        let maps = self.model.normal_maps().into_iter().map(|baked| {
            let [width, height] = baked.normal_map().size();
            json!({"width": width, "height": height, "flash_bytes": baked.flash_bytes()})
        });
        json!({
            "triangles": self.triangles,
            "vertices": self.vertices,
            "materials": self.materials,
            "parts": self.model.parts.len(),
            "textures": textures.collect::<Value>(),
            "normal_maps": maps.collect::<Value>(),
            "nodes": self.nodes,
            "advice": costs::advice(&self.model),
            "flash_bytes": self.model.flash_bytes(),
            "animation": self.animation.as_ref().map(Animation::to_json),
            "area": self.area,
            "min": self.min.to_array(),
            "max": self.max.to_array(),
        })
    }
}

impl fmt::Display for Info {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.max - self.min;
        let point = |point: DVec3| {
            point.to_array().map(|value| rounded(value, size.max_element())).join(", ")
        };
        writeln!(f, "triangles  {}", self.triangles)?;
        writeln!(f, "vertices   {}", self.vertices)?;
        writeln!(f, "materials  {}", self.materials)?;
        writeln!(f, "flash      {} bytes", self.model.flash_bytes())?;
        writeln!(f, "area       {}", rounded(self.area, self.area))?;
        writeln!(f, "min        {}", point(self.min))?;
        writeln!(f, "max        {}", point(self.max))?;
        writeln!(f, "size       {}", point(size))?;
        for (index, part) in self.model.parts.iter().enumerate().take(MOST_LISTED) {
            let (triangles, bytes) = (part.mesh.mesh().triangles.len(), part.mesh.flash_bytes());
            writeln!(
                f,
                "part {index:<5} {triangles} triangles, {bytes} bytes, {}",
                describe(&part.material, &self.model)
            )?;
        }
        if let Some(more @ 1..) = self.model.parts.len().checked_sub(MOST_LISTED) {
            let rest = self.model.parts[MOST_LISTED..].iter().map(|part| part.mesh.flash_bytes());
            writeln!(f, "           and {more} more parts, {} bytes", rest.sum::<usize>())?;
        }
        for (index, baked) in self.model.textures.iter().enumerate() {
            let texture = baked.texture();
            writeln!(
                f,
                "texture {index:<2} {}x{}, {} bytes",
                texture.width(),
                texture.height(),
                baked.flash_bytes()
            )?;
        }
        for (index, baked) in self.model.normal_maps().into_iter().enumerate() {
            let ([width, height], bytes) = (baked.normal_map().size(), baked.flash_bytes());
            writeln!(f, "normals {index:<2} {width}x{height}, {bytes} bytes")?;
        }
        if let shells @ [_, ..] = &self.model.shells[..] {
            let bytes: usize = shells.iter().map(BakedShell::flash_bytes).sum();
            writeln!(f, "shells     {}, {bytes} bytes", shells.len())?;
        }
        if let count @ 1.. = self.model.enclosed_faces() {
            writeln!(f, "enclosed   {count} triangles, which cost no time from outside")?;
        }
        if let Some(rig) = &self.model.rig {
            writeln!(f, "rig        with its clips, {} bytes", rig.flash_bytes())?;
        }
        write_names(f, "nodes", &self.nodes)?;
        self.animation.iter().try_for_each(|animation| animation.fmt(f))?;
        costs::advice(&self.model).iter().try_for_each(|advice| writeln!(f, "cost       {advice}"))
    }
}

fn describe(material: &BakedMaterial, model: &BakedModel) -> String {
    let hex = |[r, g, b]: [u8; 3]| format!("#{r:02x}{g:02x}{b:02x}");
    let look = material.look.map(|index| &model.looks[index]);
    let words = [
        Some(format!("{:?} {}", material.shading, hex(material.color)).to_lowercase()),
        material.texture.map(|index| format!("texture {index}")),
        (material.specular != [0; 3]).then(|| "specular".to_owned()),
        (material.emission != [0; 3]).then(|| format!("emission {}", hex(material.emission))),
        look.filter(|look| look.has_stages()).map(|_| "emissive image".to_owned()),
        look.filter(|look| look.normal_map.is_some()).map(|_| "normal map".to_owned()),
        (material.raster.blend != Blend::Opaque).then(|| "blended".to_owned()),
        (material.raster.alpha_test != 0).then(|| "alpha-tested".to_owned()),
        material.two_sided.then(|| "two-sided".to_owned()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// `value` to the five digits that matter in something as large as `scale`.
fn rounded(value: f64, scale: f64) -> String {
    let decimals = (4.0 - scale.log10().floor()).clamp(0.0, 30.0) as usize;
    let text = format!("{value:.decimals$}");
    text.parse::<f64>().map_or(text, |short| (short + 0.0).to_string())
}
