//! Animations.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::DVec4;
use gltf_json::Animation;
use gltf_json::animation::{self, Interpolation as Written, Property as Path};
use gltf_json::validation::Checked::Valid;
use rustc_hash::FxHashSet;

use super::data::Data;
use super::get;
use crate::error::{ensure, error};
use crate::rig::{Channel, Clip, Curve, Interpolation, Property};
use crate::{Result, limits, names};

/// What one of the file's nodes is in the rig.
#[derive(Clone, Default)]
pub struct Owner {
    pub node: usize,
    pub targets: Range<usize>,
}

/// The animations that are `wanted` or else all, each with a name of its own.
pub fn read(data: &mut Data, owners: &[Owner], wanted: &[String]) -> Result<Vec<Clip>> {
    let (animations, mut taken) = (&data.root.animations, FxHashSet::default());
    limits::check(animations.len(), limits::CLIPS, "clips")?;
    let name = |(index, animation): (usize, &Animation)| {
        let given = animation.name.clone().filter(|name| !name.is_empty());
        let mut name = given.unwrap_or_else(|| index.to_string());
        while !taken.insert(name.clone()) {
            name += &format!(".{index}");
        }
        name
    };
    let all: Vec<String> = animations.iter().enumerate().map(name).collect();
    let chosen =
        names::chosen(&all.iter().map(String::as_str).collect::<Vec<_>>(), wanted, "clip")?;
    let mut reader = Reader { data, owners, keys: 0 };
    let read = |(index, name)| {
        let clip = reader.clip(name, &animations[index]);
        clip.map_err(|error| error.at(format_args!("animations[{index}]")))
    };
    all.into_iter()
        .enumerate()
        .filter(|clip| wanted.is_empty() || chosen[clip.0])
        .map(read)
        .collect()
}

struct Reader<'a, 'b> {
    data: &'a mut Data<'b>,
    owners: &'a [Owner],
    /// How many have been read.
    keys: usize,
}

impl Reader<'_, '_> {
    fn clip(&mut self, name: String, animation: &Animation) -> Result<Clip> {
        let (mut curves, mut duration) = (BTreeMap::new(), 0.0);
        for channel in &animation.channels {
            get(&self.data.root.nodes, channel.target.node, "nodes")?;
            let Owner { node, targets } = self.owners[channel.target.node.value()].clone();
            let (property, owners) = match channel.target.path {
                Valid(Path::Translation) => (Property::Position, node..node + 1),
                Valid(Path::Rotation) => (Property::Rotation, node..node + 1),
                Valid(Path::Scale) => (Property::Scale, node..node + 1),
                Valid(Path::MorphTargetWeights) => (Property::Weight, targets),
                _ => continue,
            };
            let sampler = get(&animation.samplers, channel.sampler, "samplers")?;
            for (owner, curve) in
                owners.clone().zip(self.curves(sampler, property, owners.len())?)
            {
                duration = curve.times.iter().copied().fold(duration, f64::max);
                curves.insert((owner, property), curve);
            }
        }
        let channels = curves.into_iter();
        let channels =
            channels.map(|((owner, property), curve)| Channel { owner, property, curve });
        Ok(Clip { name, duration, channels: channels.collect() })
    }

    /// The `count` curves of a sampler: one, or one for each morph target.
    fn curves(
        &mut self,
        sampler: &animation::Sampler,
        property: Property,
        count: usize,
    ) -> Result<Vec<Curve>> {
        let (interpolation, per_key) = match sampler.interpolation {
            Valid(Written::Step) => (Interpolation::Step, 1),
            Valid(Written::Linear) if property == Property::Rotation => {
                (Interpolation::Spherical, 1)
            }
            Valid(Written::Linear) => (Interpolation::Linear, 1),
            Valid(Written::CubicSpline) => (Interpolation::Cubic, 3),
            _ => return Err(error!("the interpolation is unknown")),
        };
        let width = match property {
            Property::Position | Property::Scale => 3,
            Property::Rotation => 4,
            Property::Weight => 1,
        };
        let input = self.data.accessor(sampler.input, 1..=1)?;
        let output = self.data.accessor(sampler.output, width..=width)?;
        self.keys += input.len() * count.max(1);
        limits::check(self.keys, limits::KEYS, "keys")?;
        let times: Vec<f64> = (0..input.len()).map(|key| input.get(key)[0]).collect();
        let last = *times.last().ok_or_else(|| error!("a sampler has no keys"))?;
        ensure!(times.is_sorted(), "the times in accessors[{}] go backward", sampler.input);
        limits::check(last.ceil() as usize, limits::CLIP_SECONDS, "seconds in a clip")?;
        let needed = times.len() * per_key * count;
        ensure!(
            count == 0 || output.len() == needed,
            "{} keys need {needed} values, and accessors[{}] has {}",
            times.len(),
            sampler.output,
            output.len()
        );
        let curve = |which: usize| {
            let element = |key: usize, slot: usize| {
                let mut value = [0.0; 4];
                value[..width].copy_from_slice(output.get((key * per_key + slot) * count + which));
                DVec4::from(value)
            };
            let cubic_keys = 0..if per_key == 3 { times.len() } else { 0 };
            Curve {
                interpolation,
                times: times.clone(),
                values: (0..times.len()).map(|key| element(key, per_key / 2)).collect(),
                tangents: cubic_keys.map(|key| [element(key, 0), element(key, 2)]).collect(),
            }
        };
        Ok((0..count).map(curve).collect())
    }
}
