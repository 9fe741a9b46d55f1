//! Draco, meshopt and WebP. The two cubes were written by glTF-Transform and gltfpack.

use std::io::Cursor;

use glam::DVec3;
use serde_json::json;

use crate::support::*;
use crate::walls::*;

#[test]
fn a_compressed_cube_has_its_corners_faces_and_normals() {
    for name in ["cube-draco.glb", "cube-meshopt.glb"] {
        let (asset, report) = read(&sample(name));
        let mesh = &asset.meshes[0];
        assert_eq!((mesh.triangles.len(), report.warnings.len()), (12, 0));
        assert!((volume(mesh) - 1.6_f64.powi(3)).abs() < 1e-3, "{name}");
        for vertex in &mesh.vertices {
            assert!(vertex.position.abs().abs_diff_eq(DVec3::splat(0.8), 1e-3), "{name}");
            assert!(vertex.normal.as_dvec3().dot(vertex.position.normalize()) > 0.999, "{name}");
        }
    }
}

#[test]
fn a_view_that_would_inflate_past_the_limit_is_refused() {
    let file = crate::gltf::changed(|d| {
        let packed = json!({"buffer": 0, "byteLength": 40, "byteStride": 8, "count": 1_u64 << 40, "mode": "ATTRIBUTES"});
        d["bufferViews"][0]["extensions"] = json!({"KHR_meshopt_compression": packed});
    });
    assert!(refusal("a.glb", file).contains("more than the limit"));
}

#[test]
fn a_webp_texture_needs_no_fallback() {
    let mut webp = Cursor::new(Vec::new());
    image(8, 8, noise).write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
    let shown = Shown::gltf(material, &[webp.into_inner()], |d| {
        d["textures"][0] = json!({"extensions": {"EXT_texture_webp": {"source": 0}}});
        d["extensionsRequired"] = json!(["EXT_texture_webp"]);
    });
    shown.assert_shows(0, |x, y| noise(x / 8, y / 8));
}

/// The packed file is from `gltfpack -cz -vpf`, which uses every filter.
#[test]
fn a_packed_figure_has_the_colours_and_pose_of_its_source() {
    let [packed, source] =
        ["dino-meshopt.glb", "../../../../examples/animation/dino.glb"].map(|name| {
            let keys = "clip = 'run'\ntime = 0.1\nrotation = [0, 90, 0]\nimport = { fit = 2 }";
            Shown::new(&[("a.glb", &std::fs::read(sample(name)).unwrap())], keys)
        });
    let pixels =
        (0..SIDE * SIDE).map(|n| [&packed, &source].map(|it| it.pixel(n % SIDE, n / SIDE)));
    let covered: Vec<_> = pixels.filter(|both| *both != [BACKGROUND; 2]).collect();
    let differing = covered.iter().filter(|[a, b]| (0..3).any(|k| a[k].abs_diff(b[k]) > 8)).count();
    assert!(
        covered.len() > 500 && differing < covered.len() / 50,
        "{differing} of {}",
        covered.len()
    );
}
