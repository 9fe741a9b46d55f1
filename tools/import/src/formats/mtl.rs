//! Wavefront MTL, and the line syntax that it shares with OBJ.

use std::path::{Path, PathBuf};

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use crate::Result;
use crate::asset::{AlphaMode, Map, Material, Shading, Wrap, channel, srgb};
use crate::error::{ensure, error};
use crate::files::Source;
use crate::picture::Image;
use crate::text::{self, first_word, number};

/// Calls `visit` with the line number, lower-case keyword and remainder of each statement.
pub fn for_each_statement(
    text: &str,
    mut visit: impl FnMut(usize, &str, &str) -> Result<()>,
) -> Result<()> {
    let mut lines = text::lines(text).filter(|(_, line)| !line.starts_with('#'));
    let (mut statement, mut keyword) = (String::new(), String::new());
    while let Some((number, line)) = lines.next() {
        statement.clear();
        statement.push_str(line);
        // A backslash at the end of a comment, such as a folder's name, continues nothing.
        let mut continues = !line.contains('#');
        while continues && statement.ends_with('\\') {
            let next = lines.next().map_or("", |(_, line)| line);
            statement.pop();
            statement.extend([" ", next]);
            continues = !next.contains('#');
        }
        let (first, rest) = first_word(&statement);
        first.clone_into(&mut keyword);
        keyword.make_ascii_lowercase();
        visit(number, &keyword, rest).map_err(|error| error.at_line(number))?;
    }
    Ok(())
}

/// Cuts a comment from a name. A `#` that is part of a word stays, as in `Material #25`.
pub fn without_comment(name: &str) -> &str {
    let alone = |&(at, _): &(usize, &str)| {
        name[..at].ends_with(char::is_whitespace)
            && name[at + 1..].chars().next().is_none_or(char::is_whitespace)
    };
    name.match_indices('#').find(alone).map_or(name, |(at, _)| name[..at].trim_end())
}

/// A material's name, with its blanks made uniform.
pub fn name(rest: &str) -> String {
    without_comment(rest).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The materials of all the MTL files that a model names.
#[derive(Default)]
pub struct Library {
    pub materials: FxHashMap<String, Material>,
    pub images: Vec<Image>,
    /// The first material with each lower-case name.
    any_case: FxHashMap<String, String>,
    loaded: Vec<PathBuf>,
}

/// A material whose statements, which come in any order, are still being read.
#[derive(Default)]
struct Draft {
    material: Material,
    /// Whether it names a colour image, and an emissive one, found or not.
    textured: bool,
    patterned_glow: bool,
    illumination: Option<f64>,
    dissolve: Option<f64>,
    transparency: Option<f64>,
}

impl Library {
    pub fn get(&self, name: &str) -> Option<&Material> {
        let other_case = || self.materials.get(self.any_case.get(&name.to_lowercase())?);
        self.materials.get(name).or_else(other_case)
    }

    pub fn load(&mut self, path: &Path, source: &mut Source) -> Result<()> {
        if self.loaded.iter().any(|loaded| loaded == path) {
            return Ok(());
        }
        self.loaded.push(path.to_owned());
        let bytes = source.read(path)?;
        source.within(path, |source| self.parse(&bytes, source))
    }

    pub fn parse(&mut self, bytes: &[u8], source: &mut Source) -> Result<()> {
        let mut drafts: Vec<Draft> = Vec::new();
        let text = text::decode(bytes);
        // Blender signs the first line, and writes its linear colours as they are.
        let first = text::lines(&text).next().map_or("", |(_, line)| line);
        let signature = first.strip_prefix('#').unwrap_or_default().trim().to_lowercase();
        let encode = if signature.starts_with("blender") { srgb } else { channel };
        for_each_statement(&text, |line, keyword, rest| {
            if keyword == "newmtl" {
                let material = Material { name: name(rest), shininess: 0.0, ..Material::default() };
                drafts.push(Draft { material, ..Draft::default() });
            }
            let Some(draft) = drafts.last_mut() else { return Ok(()) };
            let numbers = rest.split('#').next().unwrap_or_default();
            let last_number = || number(numbers.split_whitespace().last());
            let mut map = || self.map(without_comment(rest), line, source);
            match keyword {
                "kd" | "ks" | "ke" if rest.starts_with("spectral") => {
                    source.warn(error!("spectral colours are left out").at_line(line));
                }
                "kd" => draft.material.color = color(numbers)?.map(encode),
                "ks" => draft.material.specular = color(numbers)?.map(channel),
                "ke" => draft.material.emission = color(numbers)?.map(encode),
                "ns" => draft.material.shininess = last_number()? as f32,
                "d" => draft.dissolve = Some(last_number()?),
                "tr" => draft.transparency = Some(last_number()?),
                "illum" => draft.illumination = Some(last_number()?),
                "map_kd" => (draft.material.color_map, draft.textured) = (map()?, true),
                "map_ke" => (draft.material.emission_map, draft.patterned_glow) = (map()?, true),
                "map_d" => draft.material.opacity_map = map()?,
                "norm" | "map_kn" | "map_norm" => draft.material.normal_map = map()?,
                "bump" | "map_bump" => draft.material.height_map = map()?,
                "map_ks" | "map_ns" | "map_pr" | "map_pm" | "map_ps" | "map_refl" | "refl"
                | "disp" | "decal" => source.warn(error!("the images of `{keyword}` are left out")),
                _ => {}
            }
            Ok(())
        })?;
        // A library in which nothing shows comes from a program that takes `d` for transparency.
        if drafts.iter().all(|draft| draft.dissolve == Some(0.0)) {
            drafts.iter_mut().for_each(|draft| draft.dissolve = None);
        }
        for material in drafts.into_iter().map(Draft::finish) {
            self.any_case.entry(material.name.to_lowercase()).or_insert(material.name.clone());
            self.materials.entry(material.name.clone()).or_insert(material);
        }
        Ok(())
    }

    /// Reads options such as `-s 2 2 1` and then a file name, which may have blanks in it.
    fn map(&mut self, mut rest: &str, line: usize, source: &mut Source) -> Result<Option<Map>> {
        let (mut map, mut scale, mut offset) = (Map::new(0), Vec2::ONE, Vec2::ZERO);
        loop {
            let (option, mut after) = first_word(rest);
            let mut numbers = |most: usize| {
                let mut values = Vec::new();
                while values.len() < most && first_word(after).0.parse::<f64>().is_ok() {
                    values.push(number(Some(first_word(after).0))? as f32);
                    after = first_word(after).1;
                }
                ensure!(!values.is_empty(), "{option} needs a number");
                Ok(values)
            };
            let pair = |values: Vec<f32>, default| {
                Vec2::new(values[0], *values.get(1).unwrap_or(&default))
            };
            match option.to_ascii_lowercase().as_str() {
                "-s" => scale = pair(numbers(3)?, 1.0),
                "-o" => offset = pair(numbers(3)?, 0.0),
                "-bm" => map.strength = numbers(1)?[0],
                "-t" | "-mm" | "-boost" | "-texres" => drop(numbers(3)?),
                "-clamp" => {
                    let clamp = first_word(after).0.eq_ignore_ascii_case("on");
                    map.wrap = [if clamp { Wrap::Clamp } else { Wrap::Repeat }; 2];
                    after = first_word(after).1;
                }
                "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" => after = first_word(after).1,
                _ => break,
            }
            rest = after;
        }
        if rest.is_empty() {
            source.warn(error!("the map names no image").at_line(line));
            return Ok(None);
        }
        let transform = Affine2::from_translation(offset) * Affine2::from_scale(scale);
        let image = source.image(rest, &format!("line {line}"), &mut self.images);
        Ok(image.map(|image| Map { image, transform, ..map }))
    }
}

/// One number for a grey, or three.
fn color(numbers: &str) -> Result<[f64; 3]> {
    let words = numbers.split_whitespace().filter(|&word| word != "xyz");
    let rgb = match words.map(|word| number(Some(word))).collect::<Result<Vec<_>>>()?[..] {
        [grey] => [grey; 3],
        [r, g, b, ..] => [r, g, b],
        _ => return Err(error!("a colour needs one number or three")),
    };
    let full = super::full_color(rgb);
    Ok(rgb.map(|value| value / full))
}

impl Draft {
    fn finish(self) -> Material {
        let mut material = self.material;
        // Exporters disagree on which way `Tr` runs, and none means "invisible".
        let from_transparency = self.transparency.filter(|&tr| tr < 1.0).map(|tr| 1.0 - tr);
        material.set_opacity(self.dissolve.or(from_transparency).unwrap_or(1.0) as f32);
        if material.opacity_map.is_some() {
            material.alpha_mode = AlphaMode::Blend;
        }
        if self.textured {
            material.set_texture(material.color_map);
        }
        // An image stands in for a black `Ke`, and one that is lost must not light the whole face.
        match material.emission_map {
            Some(_) if material.emission == [0; 3] => material.emission = [255; 3],
            None if self.patterned_glow => material.emission = [0; 3],
            _ => {}
        }
        // Tinkercad writes `illum 0` for plain colours that it shows lit.
        if self.illumination == Some(0.0) && self.textured {
            material.shading = Shading::Constant;
        }
        if material.shininess < 1.0 || self.illumination.is_some_and(|model| model < 2.0) {
            (material.specular, material.shininess) = ([0; 3], 1.0);
        }
        material
    }
}
