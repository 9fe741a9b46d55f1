//! glTF 2.0 and GLB.
//!
//! `gltf-json` gives the document's structure. The `gltf` crate's views of it panic on indices out
//! of range, so every reference is followed through [`get`] instead.

mod clips;
mod data;
mod deform;
mod draco;
mod material;
mod mesh;
mod meshopt;
mod nodes;
mod primitive;
mod rig;

use gltf_json::{Index, Root};
use serde_json::Value;

use self::data::Data;
use self::mesh::Reader;
use self::nodes::{INSTANCING, Tree, VISIBILITY};
use self::rig::RigReader;
use super::bytes::Bytes;
use crate::asset::Asset;
use crate::error::{ensure, error};
use crate::files::Source;
use crate::{Options, Result, text};

pub fn read(bytes: &[u8], options: &Options, source: &mut Source) -> Result<Asset> {
    let (json, blob) = if bytes.starts_with(b"glTF") { split_glb(bytes)? } else { (bytes, None) };
    let root = document(json)?;
    let (mut data, tree) = (Data::load(&root, blob, source)?, Tree::new(&root)?);
    let shown = tree.shown(&root)?;
    let has_mesh = |&node: &usize| root.nodes[node].mesh.is_some();
    ensure!(
        root.meshes.is_empty() || shown.iter().any(has_mesh),
        "the file has meshes, but none is in its default scene"
    );
    let rig =
        options.animated.then(|| RigReader::new(&tree, &options.clips, &mut data)).transpose()?;
    let mut reader = Reader::new(data, tree, rig, source);
    for node in shown {
        reader.node(node).map_err(|error| error.at(format_args!("nodes[{node}]")))?;
    }
    Ok(Asset { has_clips: !root.animations.is_empty(), ..reader.finish() })
}

fn document(json: &[u8]) -> Result<Root> {
    let mut document: Value = serde_json::from_str(&text::decode(json)).map_err(|cause| {
        let fault = if cause.is_eof() { "the file is cut off" } else { "this is not glTF" };
        error!("{fault}: {cause}")
    })?;
    let version = document["asset"]["version"].as_str().unwrap_or("unknown");
    ensure!(version.starts_with('2'), "only glTF 2 is read, and this file's version is {version}");
    let required = document["extensionsRequired"].as_array().into_iter().flatten();
    required.filter_map(Value::as_str).try_for_each(check_extension)?;

    // The specification allows a scene with no nodes and a channel with none; `gltf-json` does not.
    fn list<'a>(parent: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        parent.get_mut(key)?.as_array_mut()
    }
    for scene in
        list(&mut document, "scenes").into_iter().flatten().filter_map(Value::as_object_mut)
    {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    let animations = list(&mut document, "animations").into_iter().flatten();
    for channels in animations.filter_map(|animation| list(animation, "channels")) {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    serde_path_to_error::deserialize(document)
        .map_err(|fault| error!("{}", fault.inner()).at(fault.path()))
}

/// The JSON and the binary chunk.
fn split_glb(file: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    let mut header = Bytes::new(file);
    let (_magic, version, length) = (header.u32()?, header.u32()?, header.u32()?);
    ensure!(version == 2, "only glTF 2 is read, and this is {version}");
    let mut bytes = header.take((length as usize).saturating_sub(12))?;
    let (mut json, mut blob) = (None, None);
    while bytes.rest().len() >= 8 {
        let (length, kind) = (bytes.u32()?, bytes.array()?);
        let chunk = Some(bytes.take(length as usize)?.rest());
        match &kind {
            b"JSON" => json = json.or(chunk),
            b"BIN\0" => blob = blob.or(chunk),
            _ => {}
        }
    }
    let json = json.ok_or_else(|| error!("the file has no JSON chunk"))?;
    // Some exporters pad with zeros instead of blanks.
    Ok((json.split(|&byte| byte == 0).next().unwrap_or(json), blob))
}

/// Refuses a required extension unless it is read, or changes only what Fixel does not draw.
fn check_extension(name: &str) -> Result<()> {
    let harmless =
        ["KHR_mesh_quantization", "KHR_texture_", "EXT_texture_", "KHR_materials_", "KHR_lights_"];
    let is_read =
        [INSTANCING, VISIBILITY, draco::NAME].contains(&name) || meshopt::NAMES.contains(&name);
    if is_read || harmless.iter().any(|start| name.starts_with(start)) {
        return Ok(());
    }
    let cause = error!("the extension {name} is not supported; export the model again without it");
    Err(cause.at("extensionsRequired"))
}

/// Follows a reference into the list named `list`.
fn get<'a, T>(items: &'a [T], index: Index<T>, list: &str) -> Result<&'a T> {
    let missing = || error!("{list}[{index}] does not exist: the file has {}", items.len());
    items.get(index.value()).ok_or_else(missing)
}
