//! Materials' colours and emission.

use fixel_import::Shading;
use fixel_import::asset::Material;
use serde_json::{Value, json};

use crate::gltf::changed;
use crate::support::*;
use crate::walls::*;

fn plain(color: [u8; 3]) -> Vec<u8> {
    png(&image(4, 4, |_, _| color))
}

fn older(fields: Value) -> Value {
    json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": fields}})
}

#[test]
fn blenders_colours_are_linear() {
    for (first_line, expected) in [
        ("# Blender 4.2.0 MTL File: 'None'", [124, 63, 25]),
        ("\u{feff}# Blender MTL File: 'a.blend'\r", [124, 63, 25]),
        ("# Not from Blender", [51, 13, 3]),
    ] {
        let text = format!("{first_line}\nnewmtl a\nKd 0.2 0.05 0.01\nKe 0.2 0.05 0.01");
        let read = Material::parse_mtl("a.mtl".as_ref(), text.as_bytes(), &mut Default::default());
        assert_eq!(read.map(|all| [all[0].color, all[0].emission]), Ok([expected; 2]));
    }
}

#[test]
fn a_metal_has_the_colour_of_its_reflections_and_paint_keeps_its_own() {
    let gold = older(json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34]}));
    Shown::gltf(gold, &[], |_| ()).assert_shows(0, |_, _| [255, 227, 158]);
    let paint = older(json!({"diffuseFactor": [0, 0.8, 0, 1], "specularFactor": [0.5, 0.5, 0.5]}));
    Shown::gltf(paint, &[], |_| ()).assert_shows(0, |_, _| [0, 231, 0]);

    // Copper on the left, and dark rubber on the right.
    let halves = |left, right| png(&image(2, 1, |x, _| [left, right][x as usize]));
    let images = [halves([0; 3], [16; 3]), halves([240, 160, 120], [56; 3])];
    let both =
        older(json!({"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}));
    let shown = Shown::gltf(both, &images, |_| ());
    shown.assert_shows(0, |x, _| if x < 32 { [240, 160, 120] } else { [16; 3] });
}

#[test]
fn black_velvet_has_the_colour_of_its_sheen() {
    for (sheen, images) in [
        (json!({"sheenColorFactor": [0, 0, 1]}), vec![]),
        (
            json!({"sheenColorFactor": [1, 1, 1], "sheenColorTexture": {"index": 0}}),
            vec![plain([0, 0, 255])],
        ),
    ] {
        let base = json!({"baseColorFactor": [0, 0, 0, 1]});
        let velvet =
            json!({"pbrMetallicRoughness": base, "extensions": {"KHR_materials_sheen": sheen}});
        // Half of the light is 188 in sRGB.
        Shown::gltf(velvet, &images, |_| ()).assert_shows(0, |_, _| [0, 0, 188]);
    }
}

#[test]
fn what_only_glows_is_drawn_unlit() {
    let (picture, all) = (image(8, 8, noise), [[0.0, 0.0, 8.0, 8.0]]);
    let lamp = Shown::with_mtl(&picture, &all, "Kd 0 0 0\nKe 1 1 0", "");
    lamp.assert_shows(0, |_, _| [255, 255, 0]);
    let screen = Shown::with_mtl(&picture, &all, "Kd 0 0 0\nmap_Ke a.png", "");
    screen.assert_shows(0, |x, y| noise(x / 8, y / 8));
    assert!(
        [lamp, screen].iter().all(|it| it.model.parts[0].material.shading == Shading::Constant)
    );
}

#[test]
fn an_emissive_image_adds_to_the_lit_colour() {
    let [base, glow] =
        [[1, 0, 0], [0, 1, 1]].map(|mask| move |x, y| [0, 1, 2].map(|k| noise(x, y)[k] * mask[k]));
    let material = json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "emissiveTexture": {"index": 1},
        "emissiveFactor": [1, 1, 0],
    });
    let shown = Shown::gltf(material, &[png(&image(8, 8, base)), png(&image(4, 4, glow))], |_| ());
    shown.assert_shows(1, |x, y| [base(x / 8, y / 8)[0], glow(x / 16, y / 16)[1], 0]);
}

#[test]
fn an_emissive_image_stays_only_where_it_varies() {
    let glow = image(24, 8, |x, y| [[0; 3], [0, 200, 0], noise(x, y)][x as usize / 8]);
    let areas = [0.0, 8.0, 16.0].map(|left| [left, 0.0, left + 8.0, 8.0]);
    let shown = Shown::with_mtl(&glow, &areas, "Kd 0.2 0 0\nKe 1 0.5 1\nmap_Ke a.png", "");
    let parts =
        shown.model.parts.iter().map(|it| (it.material.emission, it.material.look.is_some()));
    assert_eq!(parts.collect::<Vec<_>>(), [([0; 3], false), ([0, 100, 0], false), ([0; 3], true)]);
}

#[test]
fn what_is_left_out_gets_a_warning() {
    for (material, word) in [
        (json!({"occlusionTexture": {"index": 0}}), "occlusion"),
        (json!({"extensions": {"KHR_materials_iridescence": {}}}), "iridescence"),
        (json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}), "KTX2"),
    ] {
        let file = changed(|d| {
            (d["materials"], d["meshes"][0]["primitives"][0]["material"]) =
                (json!([material]), json!(0));
            d["textures"] = json!([{"extensions": {"KHR_texture_basisu": {"source": 0}}}]);
        });
        assert!(warnings("a.glb", file).contains(word), "{word}");
    }
    assert!(warnings("a.obj", format!("{CUBE}l 1 2\n")).contains("lines are not imported"));
    let triangle = |last| format!("v 0 0 0 0 0 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 {last}\nf 1 2 3\n");
    assert!(warnings("a.obj", triangle(0)).contains("vertex colours are all black"));
    assert_eq!(warnings("a.obj", triangle(1)), "");
}

#[test]
fn plain_emission_adds_to_the_lit_colour() {
    let (picture, all) = (image(8, 8, |x, y| [0, 0, noise(x, y)[2]]), [[0.0, 0.0, 8.0, 8.0]]);
    let lamp = Shown::with_mtl(&picture, &all, "Kd 0.25 0.25 0\nKe 0.5 0 0", "");
    lamp.assert_shows(0, |_, _| [192, 64, 0]);
    assert!(lamp.model.to_rust().contains(".with_emission(Rgb888::new(128, 0, 0))"));
    let keyed = Shown::textured(&picture, &all, "emission = [0, 200, 0]");
    keyed.assert_shows(0, |x, y| [0, 200, noise(x / 8, y / 8)[2]]);

    // A screen: black in the base image, and lit in the emissive one at twice its strength.
    let screen = json!({
        "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
        "emissiveTexture": {"index": 1},
        "emissiveFactor": [1, 1, 1],
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 2}},
    });
    let shown = Shown::gltf(screen, &[plain([0; 3]), plain([0, 137, 0])], |_| ());
    shown.assert_shows(0, |_, _| [0, 188, 0]);
}
