use std::path::{Path, PathBuf};

use fixel_import::asset::{Asset, Material, Mesh};
use fixel_import::{Options, Report, Result};
use glam::DVec3;

pub const TEXT_SAMPLES: [&str; 6] =
    ["wedge.obj", "wedge.gltf", "wedge.stl", "wedge.ply", "wedge.plg", "wedge.cob"];
pub const WEDGE_CORNERS: [[f32; 3]; 4] = [[0., 0., 0.], [1., 0., 0.], [0., 2., 0.], [0., 0., 3.]];
pub const WEDGE_FACES: [[usize; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub fn sample_text(name: &str) -> String {
    std::fs::read_to_string(sample(name)).unwrap()
}

pub fn try_parse(name: &str, bytes: impl AsRef<[u8]>, options: &Options) -> Result<Asset> {
    let mut asset = Asset::parse(Path::new(name), bytes.as_ref(), options, &mut Report::default())?;
    asset.prepare(options).map_err(|error| error.in_file(Path::new(name)))?;
    Ok(asset)
}

pub fn parse(name: &str, bytes: impl AsRef<[u8]>) -> Asset {
    try_parse(name, bytes, &Options::default()).unwrap()
}

pub fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    try_parse(name, bytes, &Options::default()).expect_err("it was accepted").to_string()
}

/// A temporary folder that holds these files.
pub fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

pub fn read(path: &Path) -> (Asset, Report) {
    let mut report = Report::default();
    let mut asset = Asset::read(path, &Options::default(), &mut report).unwrap();
    asset.prepare(&Options::default()).unwrap();
    (asset, report)
}

pub fn material_of(asset: &Asset, triangle: usize) -> &Material {
    &asset.materials[asset.meshes[0].triangles[triangle].material as usize]
}

/// Each face's normal, as long as its area.
pub fn faces(mesh: &Mesh) -> impl Iterator<Item = DVec3> {
    mesh.triangles.iter().map(|t| mesh.positions(t)).map(|[a, b, c]| (b - a).cross(c - a) / 2.0)
}

pub fn area(mesh: &Mesh) -> f64 {
    faces(mesh).map(DVec3::length).sum()
}

/// Negative for a solid that is inside out.
pub fn volume(mesh: &Mesh) -> f64 {
    mesh.triangles.iter().map(|t| mesh.positions(t)).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

#[track_caller]
pub fn assert_wedge(asset: &Asset) {
    let mesh = &asset.meshes[0];
    let (min, max) = mesh.bounds();
    assert_eq!(mesh.triangles.len(), 4);
    assert!(min.length() + max.distance(DVec3::new(1.0, 2.0, 3.0)) < 1e-5, "{min} to {max}");
    assert!((area(mesh) - 9.0).abs() + (volume(mesh) - 1.0).abs() < 1e-4, "{mesh:?}");
}

/// A sphere of radius 1 in quads, with a texture seam, as OBJ.
pub fn sphere(rings: usize) -> String {
    let (mut text, columns) = (String::new(), 2 * rings);
    for (ring, column) in
        (0..=rings).flat_map(|ring| (0..=columns).map(move |column| (ring, column)))
    {
        let (u, v) = (column as f64 / columns as f64, ring as f64 / rings as f64);
        let ((sin, cos), (radius, y)) =
            ((u * std::f64::consts::TAU).sin_cos(), (v * std::f64::consts::PI).sin_cos());
        text += &format!("v {} {} {}\nvt {u} {v}\n", radius * sin, -y, radius * cos);
        if ring > 0 && column > 0 {
            let below = columns + 2;
            text += &format!("f -{0}/-{0} -{below}/-{below} -1/-1 -2/-2\n", below + 1);
        }
    }
    text
}

/// A box as OBJ, two units a side about the origin. Its sides face +Z, -Z, +X, -X, +Y and -Y.
pub const CUBE: &str = "\
v -1 -1 -1\nv -1 -1 1\nv -1 1 -1\nv -1 1 1\nv 1 -1 -1\nv 1 -1 1\nv 1 1 -1\nv 1 1 1
f 2 6 8 4\nf 5 1 3 7\nf 6 5 7 8\nf 1 2 4 3\nf 4 8 7 3\nf 1 5 6 2\n";

/// The warnings that reading a model in memory gives, a line each.
pub fn warnings(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let mut report = Report::default();
    Asset::parse(Path::new(name), bytes.as_ref(), &Options::default(), &mut report).unwrap();
    report.warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}
