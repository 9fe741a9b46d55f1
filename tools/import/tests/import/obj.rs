use fixel_import::asset::AlphaMode;
use fixel_import::{Shading, Wrap};
use glam::Vec2;

use crate::support::*;

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";

fn with_library(library: &str, more: &[&str]) -> (fixel_import::asset::Material, Vec<String>) {
    let model = format!("mtllib my paints.mtl\n{TRIANGLE}usemtl Leaf #2\nf 1/1 2/1 3/1\n");
    let library = format!("newmtl Leaf  #2 \n{library}");
    let image = std::fs::read(sample("quarters.png")).unwrap();
    let mut files = vec![("m.obj", model.as_bytes()), ("my paints.mtl", library.as_bytes())];
    files.extend(more.iter().map(|&name| (name, &image[..])));
    let (asset, report) = read(&folder(&files).path().join("m.obj"));
    (material_of(&asset, 0).clone(), report.warnings.iter().map(ToString::to_string).collect())
}

#[test]
fn materials_and_images_are_read_and_reported_as_dependencies() {
    let (asset, report) = read(&sample("wedge.obj"));
    let (paint, picture) = (material_of(&asset, 0), material_of(&asset, 3));
    assert_eq!((paint.color, paint.specular, paint.shininess), ([255, 128, 0], [51; 3], 20.0));
    assert_eq!((picture.color, picture.color_map.unwrap().image), ([255; 3], 0));
    assert_eq!(report.files, ["wedge.obj", "wedge.mtl", "quarters.png"].map(sample));
    assert_eq!(report.warnings, []);
}

#[test]
fn a_library_reads_the_same_however_it_is_typed() {
    let parse = |text: &str| {
        let mut report = fixel_import::Report::default();
        fixel_import::asset::Material::parse_mtl("a.mtl".as_ref(), text.as_bytes(), &mut report)
            .unwrap()
    };
    let text = sample_text("wedge.mtl");
    let typed = text.replace("Kd", "KD").replace(' ', " \t").replace('\n', " # note\r");
    assert_eq!(parse(&format!("\u{feff}{typed}")), parse(&text));
    assert_eq!(parse(&text)[0].color, [255, 128, 0]);
}

#[test]
fn relative_forward_and_continued_indices_mean_the_same() {
    let plain = parse("a.obj", format!("{TRIANGLE}f 1 2 3\n"));
    assert_eq!(parse("a.obj", format!("{TRIANGLE}f -3 -2 -1 # the only face")), plain);
    assert_eq!(parse("a.obj", format!("f 1 2 3\n{TRIANGLE}")), plain);
    assert_eq!(
        parse("a.OBJ", format!("# C:\\models\\\n{TRIANGLE}F 1// \\\n 2 3\nl 1 2 3\nf 1 2\n")),
        plain
    );
}

#[test]
fn vertex_colours_are_fractions_or_bytes() {
    for (half, full) in [("0.5", "1"), ("128", "255")] {
        let asset = parse("a.obj", format!("v 0 0 0 {full} {half} 0\nv 1 0 0 1\nv 0 1 0\nf 1 2 3"));
        assert_eq!(asset.meshes[0].vertices[0].color, [255, 128, 0, 255]);
        assert_eq!(asset.meshes[0].vertices[1].color, [255; 4]);
    }
}

#[test]
fn smoothing_off_is_flat_shading() {
    let asset = parse("a.obj", format!("{TRIANGLE}s off\nf 1 2 3\ns 1\nf 3 2 1\n"));
    assert_eq!(
        [0, 1].map(|face| material_of(&asset, face).shading),
        [Shading::Flat, Shading::Gouraud]
    );
}

#[test]
fn map_options_come_before_a_name_with_blanks() {
    let (material, _) =
        with_library("map_Kd -s 2 3 -o 0.5 0 0 -clamp on 1 leaf.png", &["1 leaf.png"]);
    let map = material.color_map.unwrap();
    assert_eq!(
        (map.transform.transform_point2(Vec2::ONE), map.wrap),
        (Vec2::new(2.5, 3.0), [Wrap::Clamp; 2])
    );
}

#[test]
fn an_image_is_found_from_the_authors_path() {
    for (written, saved) in [
        (r"C:\Users\sam\Leaf One.PNG", "leaf one.png"),
        (r".\maps\leaf.png", "Maps/leaf.png"),
        ("/home/sam/tree/maps/leaf.png", "maps/leaf.png"),
        ("leaf.png", "Textures/leaf.png"),
        ("leaf.jpg", "leaf.jpg"),
    ] {
        let (material, warnings) = with_library(&format!("map_Kd {written}"), &[saved]);
        assert!(material.color_map.is_some(), "{written}: {warnings:?}");
    }
}

#[test]
fn what_is_missing_is_named_and_the_geometry_loads() {
    let (material, warnings) = with_library("Kd 0 1 0\nmap_Kd gone.png", &[]);
    assert_eq!(material.color, [0, 255, 0]);
    assert!(warnings[0].ends_with("my paints.mtl: line 3: the image \"gone.png\" was not found"));

    let (asset, report) =
        read(&folder(&[("w.obj", sample_text("wedge.obj").as_bytes())]).path().join("w.obj"));
    assert_wedge(&asset);
    let causes: Vec<&str> = report.warnings.iter().map(|warning| warning.cause.as_str()).collect();
    assert!(
        causes[0].contains("\"wedge.mtl\"") && causes[1].contains("\"orange paint\""),
        "{causes:?}"
    );
}

#[test]
fn opacity_and_surface_maps_are_kept() {
    assert_eq!(with_library("Tr 1", &[]).0.alpha_mode, AlphaMode::Opaque);
    assert_eq!(with_library("Tr 0.25", &[]).0.opacity, 0.75);
    let (material, _) = with_library("d 0.5\nnorm a.png\nbump -bm 2 a.png", &["a.png"]);
    assert_eq!((material.alpha_mode, material.opacity), (AlphaMode::Blend, 0.5));
    assert_eq!(
        (material.normal_map.unwrap().image, material.height_map.unwrap().strength),
        (0, 2.0)
    );
}

#[test]
fn exporters_habits_leave_a_model_visible_and_lit() {
    let tinkercad = with_library("Ka 0 0 0\nKd 1 0 0\nd 1.0\nillum 0.0", &[]).0;
    assert_eq!(tinkercad.shading, Shading::Gouraud);
    assert_eq!(with_library("illum 0\nmap_Kd a.png", &["a.png"]).0.shading, Shading::Constant);
    assert_eq!(with_library("d 0", &[]).0.opacity, 1.0);
    assert_eq!(with_library("d 0\nnewmtl solid", &[]).0.opacity, 0.0);
    assert_eq!(with_library("Kd 0 0 0\nmap_Kd gone.png", &[]).0.color, [255; 3]);
}

#[test]
fn indices_into_a_list_that_was_left_out_are_ignored() {
    let plain = parse("a.obj", format!("{TRIANGLE}f 1 2 3\n"));
    assert_eq!(parse("a.obj", format!("{TRIANGLE}f 1//1 2//2 3//3\n")), plain);
    let refusal = refusal("a.obj", format!("{TRIANGLE}f 1/1 2/2 3/3\n"));
    assert!(refusal.ends_with("line 5: texture coordinate 2 does not exist: the file has 1"));
}
