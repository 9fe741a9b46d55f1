//! Normal maps, tangents, mipmaps and alpha, from files to materials.

use std::fs;
use std::path::{Path, PathBuf};

use fixel::{Blend, Direction, Model, Raster};
use fixel_import::{BakedModel, BakedNormalMap, Options, Report};
use image::{Rgba, RgbaImage};

/// A square in the XY plane, whose image is turned so that its right is +Y.
const SQUARE: &str =
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3 4/4\n";

fn file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

fn image(name: &str, pixel: impl Fn(u32, u32) -> [u8; 4]) -> PathBuf {
    RgbaImage::from_fn(32, 32, |x, y| Rgba(pixel(x, y))).save(file(name)).unwrap();
    file(name)
}

fn with_model<R>(name: &str, text: &str, options: &Options, work: impl FnOnce(&Model) -> R) -> R {
    fs::write(file(name), text).unwrap();
    BakedModel::import(&file(name), options, &mut Report::default()).unwrap().with_model(work)
}

#[track_caller]
fn assert_tangents(model: &Model) {
    let (right, up) = (Direction([0, Direction::ONE, 0]), Direction([-Direction::ONE, 0, 0]));
    assert_eq!(model.parts[0].mesh.tangents, [[right, up]; 4]);
}

#[test]
fn a_height_map_becomes_the_normals_of_its_slopes() {
    // White stands a 32nd of the width, or one texel, above black.
    let path = image("heights.png", |x, y| {
        let grey = (5 * x + 3 * y) as u8;
        [grey, grey, grey, 255]
    });
    let options = Options { relief: Some(20.0), ..Options::default() };
    let baked = BakedNormalMap::import(&path, &options, &mut Report::default()).unwrap();
    let normal = glam::DVec3::new(-5.0 * 20.0 / 255.0, 3.0 * 20.0 / 255.0, 1.0).normalize();
    let got = baked.normal_map().texels()[16 * 32 + 16];
    for (got, exact) in got.into_iter().zip(normal.to_array()) {
        assert!((f64::from(got) - (127.0 * exact + 128.0)).abs() <= 1.0, "{got} for {exact}");
    }
}

#[test]
fn an_mtl_normal_map_brings_tangents() {
    image("normals.png", |_, _| [200, 128, 232, 255]);
    fs::write(file("bumpy.mtl"), "newmtl bumpy\nKd 1 1 1\nnorm normals.png\n").unwrap();
    let text = format!("mtllib bumpy.mtl\nusemtl bumpy\n{SQUARE}");
    with_model("bumpy.obj", &text, &Options::default(), assert_tangents);
}

#[test]
fn a_bare_mesh_keeps_coordinates_and_tangents_only_if_asked() {
    with_model("bare.obj", SQUARE, &Options::default(), |model| {
        assert!(model.parts[0].mesh.uvs.is_empty() && model.parts[0].mesh.tangents.is_empty());
    });
    with_model("bare.obj", SQUARE, &Options { for_looks: true, ..Options::default() }, |model| {
        assert_eq!(model.parts[0].mesh.uvs.len(), 4);
        assert_tangents(model);
    });
}

#[test]
fn transparency_in_files_becomes_a_raster() {
    let sample = |name| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tools/import/tests/samples");
        fs::read_to_string(Path::new(folder).join(name)).unwrap()
    };
    let gltf = |mode: &str| sample("wedge.gltf").replace("0, 1]}", &format!("0, 0.6]}}, {mode}"));
    let cases = [
        ("solid.gltf", gltf(r#""alphaMode": "OPAQUE""#), Raster::OPAQUE, 255),
        (
            "mask.gltf",
            gltf(r#""alphaMode": "MASK", "alphaCutoff": 0.2"#),
            Raster { alpha_test: 51, ..Raster::OPAQUE },
            153,
        ),
        ("blend.gltf", gltf(r#""alphaMode": "BLEND""#), Raster::new(Blend::Alpha), 153),
        ("glass.cob", sample("wedge.cob"), Raster::new(Blend::Alpha), 128),
    ];
    for (name, text, raster, opacity) in cases {
        with_model(name, &text, &Options::default(), |model| {
            let found: Vec<_> = model
                .parts
                .iter()
                .map(|part| (part.material.raster(), part.material.opacity()))
                .collect();
            assert!(found.contains(&(raster, opacity)), "{name}: {found:?}");
        });
    }
}

#[test]
fn mipmaps_halve_down_to_the_mean() {
    image("checks.png", |x, y| if (x + y) % 2 == 0 { [255, 0, 0, 255] } else { [0, 0, 255, 255] });
    let options = Options { mipmaps: true, ..Options::default() };
    fs::write(file("checks.mtl"), "newmtl checks\nmap_Kd checks.png\n").unwrap();
    let text = format!("mtllib checks.mtl\nusemtl checks\n{SQUARE}");
    with_model("checks.obj", &text, &options, |model| {
        let texture = model.parts[0].material.texture().unwrap();
        let levels: Vec<_> = std::iter::successors(Some(texture), |level| level.mipmap()).collect();
        assert_eq!(
            levels.iter().map(|level| level.width()).collect::<Vec<_>>(),
            [32, 16, 8, 4, 2, 1]
        );
        let mut pixel = [0];
        levels[5].sample(&Default::default(), &mut pixel);
        assert!(crate::support::agree(pixel[0], [127, 0, 127], 1));
    });
}
