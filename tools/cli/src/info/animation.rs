//! What `fixel info` says of a rig.

use std::fmt;

use fixel_import::{BakedClip, BakedModel};
use serde_json::{Value, json};

pub struct Animation {
    clips: Vec<BakedClip>,
    nodes: Vec<String>,
    targets: Vec<String>,
    joints: usize,
    flash_bytes: usize,
    ram_bytes: usize,
}

impl Animation {
    pub fn of(model: &BakedModel) -> Option<Self> {
        let clips = model.rig.as_ref()?.clips.clone();
        model.with_rig(|rig| Self {
            clips,
            nodes: distinct(rig.nodes.iter().map(|node| node.name)),
            targets: distinct(rig.targets.iter().map(|target| target.name)),
            joints: rig.joints.len(),
            flash_bytes: model.flash_bytes(),
            ram_bytes: 4 * rig.words(),
        })
    }

    pub fn to_json(&self) -> Value {
        let clips = self.clips.iter().map(|clip| {
            json!({
                "name": clip.name,
                "seconds": clip.duration.to_num::<f64>(),
                "keys": clip.keys(),
                "keys_in_file": clip.keys_in_file,
                "flash_bytes": clip.flash_bytes(),
            })
        });
        json!({
            "flash_bytes": self.flash_bytes,
            "ram_bytes": self.ram_bytes,
            "joints": self.joints,
            "nodes": self.nodes,
            "targets": self.targets,
            "clips": clips.collect::<Value>(),
        })
    }
}

impl fmt::Display for Animation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { flash_bytes, ram_bytes, joints, .. } = self;
        writeln!(
            f,
            "animated   {flash_bytes} bytes of flash, {ram_bytes} of RAM a figure, {joints} joints"
        )?;
        write_names(f, "morphs", &self.targets)?;
        self.clips.iter().try_for_each(|clip| {
            let BakedClip { name, duration, keys_in_file, .. } = clip;
            let (keys, bytes) = (clip.keys(), clip.flash_bytes());
            writeln!(f, "clip       {name:?}, {duration:.2} s, {keys} keys from {keys_in_file}, {bytes} bytes")
        })
    }
}

/// A line of names, unless there are none.
pub fn write_names(f: &mut fmt::Formatter, title: &str, names: &[String]) -> fmt::Result {
    let quoted: Vec<String> = names.iter().map(|name| format!("{name:?}")).collect();
    if names.is_empty() { Ok(()) } else { writeln!(f, "{title:<10} {}", quoted.join(", ")) }
}

pub fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    names.filter(|name| !name.is_empty() && seen.insert(*name)).map(str::to_owned).collect()
}
