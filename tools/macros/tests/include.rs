//! What the macros compile in is what the importer makes at run time.

use std::path::Path;

use fixel::{Model, Texels, Texture};
use fixel_import::{BakedModel, Options, Report, Shading, TextureFormat};
use fixel_macros::{include_model, include_models, include_texture};

#[track_caller]
fn assert_same(compiled: &Model, path: &str, options: Options) {
    let baked = BakedModel::import(Path::new(path), &options, &mut Report::default()).unwrap();
    baked.with_model(|model| {
        assert_eq!(compiled.parts.len(), model.parts.len());
        for (compiled, baked) in compiled.parts.iter().zip(model.parts) {
            assert_eq!(compiled.mesh, baked.mesh);
            let [compiled, baked] = [compiled.material, baked.material].map(|m| {
                let texture = m.texture().map(|t| (t.texels(), t.width(), t.filter(), t.wrap()));
                (m.shading(), m.color, m.specular, m.shininess, m.two_sided, texture)
            });
            assert_eq!(compiled, baked);
        }
    });
}

#[test]
fn a_model_has_its_materials_and_textures() {
    static WEDGE: Model = include_model!("../import/tests/samples/wedge.obj");
    assert_same(&WEDGE, "../import/tests/samples/wedge.obj", Options::default());
    const MIXED: Model = include_model!("../import/tests/samples/wedge.plg");
    assert_same(&MIXED, "../import/tests/samples/wedge.plg", Options::default());
    let colored = include_model!("../import/tests/samples/wedge.ply");
    assert_same(&colored, "../import/tests/samples/wedge.ply", Options::default());
}

#[test]
fn options_apply_and_a_path_may_be_relative_to_the_source_file() {
    static WEDGE: Model = include_model!(
        "../../import/tests/samples/wedge.cob",
        rotate = [-90, 0, 12.5],
        scale = 0.37,
        center,
        shading = flat,
        texture_format = "palette8",
    );
    let options = Options {
        rotate: Some([-90.0, 0.0, 12.5]),
        scale: "0.37".parse().ok(),
        center: true,
        shading: Some(Shading::Flat),
        texture_format: Some(TextureFormat::Palette8),
        ..Options::default()
    };
    assert_same(&WEDGE, "../import/tests/samples/wedge.cob", options);
}

#[test]
fn a_large_model_has_its_clusters() {
    static KNOT: Model = include_model!("../../tests/scenes/meshes/knot.obj");
    assert!(!KNOT.parts[0].mesh.clusters.is_empty());
    assert_same(&KNOT, "../../tests/scenes/meshes/knot.obj", Options::default());
}

#[test]
fn a_two_sided_model_has_its_shells() {
    static WEDGE: Model = include_model!("../import/tests/samples/wedge.obj", two_sided);
    let (path, options) =
        ("../import/tests/samples/wedge.obj", Options { two_sided: true, ..Options::default() });
    let baked = BakedModel::import(Path::new(path), &options, &mut Report::default()).unwrap();
    let shells = |model: &Model| {
        format!("{model:?}")
            .split_once("shells")
            .unwrap()
            .1
            .split("hidden")
            .next()
            .map(str::to_owned)
    };
    assert_eq!(shells(&WEDGE), baked.with_model(shells));
}

#[test]
fn a_texture_has_its_pixels() {
    static QUARTERS: Texture =
        include_texture!("../import/tests/samples/quarters.png", wrap = clamp);
    assert_eq!(QUARTERS.texels(), Texels::Rgb565(&[0xf800, 0x07e0, 0x001f, 0xffff]));
    assert_eq!(QUARTERS.wrap(), [fixel::Wrap::Clamp; 2]);
}

#[test]
fn the_models_of_a_kit_point_to_one_texture() {
    static KIT: [Model; 2] =
        include_models!(["../import/tests/samples/wedge.obj", "../import/tests/samples/wedge.cob"]);
    let [a, b] =
        KIT.map(|model| model.parts.iter().find_map(|part| part.material.texture()).unwrap());
    assert!(std::ptr::eq(a, b));
}

#[test]
fn a_part_is_looked_up_by_name_in_a_const() {
    const PANEL: fixel::toolkit::Assembly =
        include_model!("../import/tests/samples/buttons.obj", keep_parts);
    const BUTTONS: [Option<Model>; 3] = [PANEL.part("ok"), PANEL.part("back"), PANEL.part("up")];
    let triangles = BUTTONS.map(|button| Some(button?.parts[0].mesh.triangles.len()));
    assert_eq!(triangles, [Some(2), Some(1), None]);
}
