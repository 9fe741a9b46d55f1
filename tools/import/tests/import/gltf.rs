use base64::Engine;
use fixel_import::asset::{AlphaMode, Asset};
use fixel_import::{Shading, Wrap};
use glam::{DVec3, Vec2};
use serde_json::{Value, json};

use crate::support::*;

pub fn glb(document: &Value, blob: &[u8]) -> Vec<u8> {
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let body = [chunk(b"JSON", document.to_string().as_bytes()), chunk(b"BIN\0", blob)].concat();
    [b"glTF\x02\0\0\0", &(body.len() as u32 + 12).to_le_bytes()[..], &body].concat()
}

/// A 1 x 1 square in strip order, as 16-bit integers with a stride, then a sparse index and value.
pub const SQUARE: [u8; 40] = [
    0, 0, 0, 0, 0, 0, 9, 9, 1, 0, 0, 0, 0, 0, 9, 9, 0, 0, 1, 0, 0, 0, 9, 9, 1, 0, 1, 0, 0, 0, 9,
    9, //
    3, 0, 1, 0, 3, 0, 0, 0,
];

pub fn square() -> Value {
    json!({
        "asset": {"version": "2.0"},
        "extensionsRequired": ["KHR_mesh_quantization"],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5}]}],
        "accessors": [{"bufferView": 0, "componentType": 5122, "count": 4, "type": "VEC3"}],
        "bufferViews": [
            {"buffer": 0, "byteLength": 32, "byteStride": 8},
            {"buffer": 0, "byteOffset": 32, "byteLength": 8},
        ],
        "buffers": [{"byteLength": 40}],
    })
}

pub fn changed(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut document = square();
    change(&mut document);
    glb(&document, &SQUARE)
}

fn fronts(asset: &Asset) -> Vec<f64> {
    faces(&asset.meshes[0]).map(|normal| normal.z).collect()
}

#[test]
fn strips_keep_their_side_and_fans_share_a_corner() {
    assert_eq!(fronts(&parse("a.glb", changed(|_| ()))), [0.5, 0.5]);
    let fan = changed(|d| d["meshes"][0]["primitives"][0]["mode"] = json!(6));
    assert_eq!(fronts(&parse("a.glb", fan)), [0.5, -0.5]);
}

#[test]
fn an_empty_scene_or_a_channel_without_a_node_is_no_fault() {
    let file = changed(|d| {
        (d["scene"], d["scenes"]) = (json!(1), json!([{"name": "Empty"}, {"nodes": [0]}]));
        let channel = json!({"sampler": 0, "target": {"path": "pointer"}});
        d["animations"] = json!([{"channels": [channel], "samplers": [{"input": 0, "output": 0}]}]);
    });
    assert_eq!(fronts(&parse("a.glb", file)), [0.5, 0.5]);
}

#[test]
fn sparse_values_replace_the_dense_ones() {
    let file = changed(|d| {
        d["accessors"][0]["sparse"] = json!({
            "count": 1,
            "indices": {"bufferView": 1, "componentType": 5123},
            "values": {"bufferView": 1, "byteOffset": 2},
        });
    });
    assert_eq!(parse("a.glb", file).meshes[0].bounds().1, DVec3::new(1.0, 3.0, 0.0));
}

#[test]
fn nodes_nest_and_a_mirror_keeps_the_front() {
    let half = 0.5_f64.sqrt();
    let file = changed(|d| {
        d["nodes"] = json!([
            {"children": [1], "translation": [10, 0, 0], "rotation": [0, 0, half, half]},
            {"mesh": 0, "scale": [-2, 1, 1]},
        ]);
    });
    let asset = parse("a.glb", file);
    assert!(asset.meshes[0].bounds().0.distance(DVec3::new(9.0, -2.0, 0.0)) < 1e-6);
    assert!(fronts(&asset).iter().all(|area| (area - 1.0).abs() < 1e-6));
}

#[test]
fn colour_factors_are_linear_and_missing_normals_mean_flat() {
    let asset = read(&sample("wedge.gltf")).0;
    assert_eq!(
        (asset.materials[0].color, asset.materials[0].shading),
        ([255, 128, 0], Shading::Flat)
    );
}

#[test]
fn a_texture_keeps_its_transform_wrap_and_alpha_mode() {
    let png =
        base64::prelude::BASE64_STANDARD.encode(std::fs::read(sample("quarters.png")).unwrap());
    let file = changed(|d| {
        let transform =
            json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2, "scale": [0.5, 0.5]});
        let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": transform}});
        d["materials"] =
            json!([{"pbrMetallicRoughness": {"baseColorTexture": texture}, "alphaMode": "MASK"}]);
        d["meshes"][0]["primitives"][0]["material"] = json!(0);
        d["textures"] = json!([{"source": 0, "sampler": 0}]);
        d["samplers"] = json!([{"wrapS": 33071, "wrapT": 33648}]);
        d["images"] = json!([{"uri": format!("data:image/png;base64,{png}")}]);
    });
    let asset = parse("a.glb", file);
    let map = asset.materials[0].color_map.unwrap();
    assert_eq!(
        (map.wrap, asset.materials[0].alpha_mode),
        ([Wrap::Clamp, Wrap::Mirror], AlphaMode::Mask(0.5))
    );
    // The specification's example: this transform shows the image's lower left quarter, turned.
    let corner = |u, v| map.transform.transform_point2(Vec2::new(u, v));
    assert!(corner(0.0, 1.0).length() + corner(1.0, 1.0).distance(Vec2::new(0.0, 0.5)) < 1e-4);
    assert_eq!(asset.images[0].decode().unwrap().get_pixel(1, 0).0, [0, 255, 0, 255]);
}

#[test]
fn an_external_buffer_has_a_percent_encoded_name() {
    let mut document = square();
    document["buffers"][0]["uri"] = json!("my%20data.bin");
    let files = folder(&[("a.gltf", document.to_string().as_bytes()), ("my data.bin", &SQUARE)]);
    assert_eq!(fronts(&read(&files.path().join("a.gltf")).0), [0.5, 0.5]);
    assert_eq!(
        refusal("a.gltf", document.to_string()),
        "a.gltf: buffers[0]: the file \"my data.bin\" was not found"
    );
}

#[test]
fn faults_are_named_with_their_place() {
    for (pointer, value, message) in [
        (
            "/nodes",
            json!([{"mesh": 0, "children": [1]}, {"children": [0]}]),
            "nodes[0]: the node tree has a cycle",
        ),
        ("/asset/version", json!("1.0"), "only glTF 2 is read"),
        ("/accessors/0/count", json!(-1), "accessors[0].count: invalid value"),
        ("/nodes/0/mesh", json!(4), "nodes[0]: meshes[4] does not exist"),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(9),
            "primitives[0]: accessors[9] does not exist",
        ),
        ("/meshes/0/primitives/0/mode", json!(1), "no faces"),
        (
            "/accessors/0/count",
            json!(5),
            "accessors[0]: it declares 5 elements and bufferViews[0] holds 4",
        ),
        ("/accessors/0/count", json!(1_u64 << 60), "more than the file's data can hold"),
        ("/bufferViews/0/byteLength", json!(u64::MAX), "past the end of its buffer"),
        ("/extensionsRequired/0", json!("EXT_unheard_of"), "EXT_unheard_of is not supported"),
    ] {
        let refusal = refusal("a.glb", changed(|d| *d.pointer_mut(pointer).unwrap() = value));
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn each_instance_is_a_copy_in_its_nodes_space() {
    let file = changed(|d| {
        let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}});
        d["nodes"][0] = json!({"mesh": 0, "scale": [3, 1, 1], "extensions": instancing});
        d["extensionsRequired"][0] = json!("EXT_mesh_gpu_instancing");
    });
    let asset = parse("a.glb", file);
    assert_eq!(fronts(&asset), [1.5; 8]);
    assert_eq!(asset.meshes[0].bounds().1, DVec3::new(6.0, 2.0, 0.0));
}

#[test]
fn glass_shows_what_it_covers() {
    let file = changed(|d| {
        let glass = json!({"KHR_materials_transmission": {"transmissionFactor": 1}});
        d["materials"] = json!([{"extensions": glass}]);
        d["meshes"][0]["primitives"][0]["material"] = json!(0);
    });
    let glass = &parse("a.glb", file).materials[0];
    assert!(glass.alpha_mode == AlphaMode::Blend && glass.opacity < 0.5);
}
