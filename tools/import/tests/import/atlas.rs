//! Which texels are stored, and how they are shrunk.

use std::sync::Arc;

use fixel_import::{BakedModel, Options, Report};
use serde_json::json;

use crate::support::*;
use crate::walls::*;

fn texels(shown: &Shown) -> u32 {
    let texture = shown.model.textures[0].texture();
    texture.width() * texture.height()
}

#[test]
fn only_the_texels_that_faces_cover_are_stored() {
    let atlas = image(512, 512, noise);
    for left in [101.0, 504.0, -1000.0] {
        let areas = [[left, 37.0, left + 16.0, 53.0], [300.0, 400.0, 310.0, 405.0]];
        let shown = Shown::textured(&atlas, &areas, "");
        assert!(texels(&shown) <= 32 * 32);
        shown.assert_shows(0, |x, y| {
            noise((left + 1024.0 + f64::from(x / 4)) as u32 % 512, 37 + y / 4)
        });
    }
}

#[test]
fn a_trimmed_texture_wraps_and_filters_as_the_whole_one_does() {
    for keys in ["wrap = 'clamp'", "wrap = 'mirror'", "filter = 'bilinear'"] {
        let [trimmed, whole] = ["", "import = { keep_textures = true }"].map(|import| {
            let areas = [[-4.0, 120.0, 12.0, 136.0]];
            Shown::textured(&image(128, 128, noise), &areas, &format!("{keys}\n{import}"))
        });
        assert!(texels(&trimmed) <= 32 * 32, "{keys}");
        trimmed.assert_shows(9, |x, y| whole.pixel(x, y));
    }
}

#[test]
fn a_tiled_image_keeps_its_layout() {
    let shown = Shown::textured(&image(16, 16, noise), &[[0.0, 0.0, 64.0, 64.0]], "");
    assert_eq!(texels(&shown), 16 * 16);
    shown.assert_shows(0, |x, y| noise(x % 16, y % 16));
}

#[test]
fn shrinking_mixes_in_no_neighbour() {
    // Reds and greens in a sea of blue that another face shows, off the grid of any shrinking.
    let color = |x, y| {
        let [r, g, _] = noise(x, y);
        if (3..259).contains(&x) && (5..261).contains(&y) { [r, g, 0] } else { [r, 0, 255] }
    };
    let areas = [[3.0, 5.0, 259.0, 261.0], [259.0, 5.0, 400.0, 261.0]];
    for (count, keys) in [(2, ""), (1, "mipmaps = true")] {
        let shown = Shown::textured(&image(1024, 512, color), &areas[..count], keys);
        assert!((0..SIDE * SIDE).all(|n| shown.pixel(n % SIDE, n / SIDE)[2] == 0), "{keys}");
    }
}

#[test]
fn a_palette_is_chosen_from_the_texels_in_use() {
    for import in ["", ", mipmaps = true"] {
        let keys = format!("import = {{ texture_format = 'palette4'{import} }}");
        let shown = Shown::textured(&image(32, 32, noise), &[[8.0, 8.0, 12.0, 12.0]], &keys);
        shown.assert_shows(0, |x, y| noise(8 + x / 16, 8 + y / 16));
    }
}

#[test]
fn pixel_art_is_shrunk_without_new_colours() {
    let checks = png(&image(512, 512, |x, y| [255 * ((x + y / 3) % 2) as u8, 0, 0]));
    let reds = |filter: u32| {
        let material = json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}});
        let shown = Shown::gltf(material, std::slice::from_ref(&checks), |d| {
            (d["textures"][0]["sampler"], d["samplers"]) =
                (json!(0), json!([{"magFilter": filter}]));
        });
        (0..SIDE).map(|y| shown.pixel(9, y)[0]).collect::<Vec<_>>()
    };
    assert!(reds(9728).iter().all(|red| [0, 248].contains(red)));
    assert!(reds(9729).iter().all(|red| red.abs_diff(128) <= 8));
}

#[test]
fn an_image_of_any_size_has_even_texels() {
    // Pixel `x` of 64 has its centre in texel (2x + 1) * 100 / 128, never near an edge of one.
    let expected = |x: u32, y: u32| noise((2 * x + 1) * 100 / 128, (2 * y + 1) * 60 / 128);
    let (picture, all) = (image(100, 60, noise), [[0.0, 0.0, 100.0, 60.0]]);
    for keys in ["", "texture = 'a.png'"] {
        let shown = Shown::textured(&picture, &all, keys);
        assert_eq!(texels(&shown), 128 * 64);
        shown.assert_shows(0, expected);
    }
    // Pixel `x` has its centre in texel (2x + 1) * 300 / 128 of three tiles.
    for keys in ["", "texture = 'a.png'"] {
        let thrice = Shown::textured(&picture, &[[0.0, 0.0, 300.0, 60.0]], keys);
        thrice.assert_shows(0, |x, y| noise((2 * x + 1) * 300 / 128 % 100, (2 * y + 1) * 60 / 128));
    }
}

#[test]
fn a_magnified_image_of_any_size_has_even_texels_with_mipmaps() {
    let (picture, all) = (image(25, 15, noise), [[0.0, 0.0, 25.0, 15.0]]);
    for keys in ["import = { mipmaps = true }", "texture = 'a.png'\nimport = { mipmaps = true }"] {
        let shown = Shown::textured(&picture, &all, keys);
        shown.assert_shows(0, |x, y| noise((2 * x + 1) * 25 / 128, (2 * y + 1) * 15 / 128));
    }
}

#[test]
fn a_kit_shares_one_texture_even_from_copies_of_its_image() {
    let atlas = image(256, 256, noise);
    let [a, b] = [10.0, 200.0].map(|at| squares(&atlas, &[[at, at, at + 6.0, at + 6.0]]));
    let (mtl, png) = (b"newmtl a\nmap_Kd a.png", png(&atlas));
    let files = folder(&[
        ("a.obj", a.as_bytes()),
        ("a.mtl", mtl),
        ("a.png", &png),
        ("b/b.obj", b.as_bytes()),
        ("b/a.mtl", mtl),
        ("b/a.png", &png),
    ]);
    let paths = ["a.obj", "b/b.obj"].map(|name| files.path().join(name));
    let kit = BakedModel::import_kit(&paths, &Options::default(), &mut Report::default()).unwrap();
    assert!(Arc::ptr_eq(&kit[0].textures[0], &kit[1].textures[0]));
    for (model, at) in kit.iter().zip([10, 200]) {
        let (texture, uvs) = (model.textures[0].texture(), model.parts[0].mesh.mesh().uvs);
        let fixel::Texels::Rgb565(texels) = texture.texels() else { panic!() };
        let first = |axis: usize, side: u32| {
            let places = uvs.iter().map(|uv| uv[axis].to_num::<f64>() * f64::from(side));
            places.fold(f64::MAX, f64::min).round() as u32
        };
        let index = first(1, texture.height()) * texture.width() + first(0, texture.width());
        let [r, g, b] = noise(at, at).map(u16::from);
        assert_eq!((texels.len(), texels[index as usize]), (128, r << 8 | g << 3 | b >> 3));
    }
}

#[test]
fn a_normal_map_that_changes_nothing_is_dropped() {
    let bump = |x, _| if x < 16 { [128, 127, 255] } else { [200, 128, 230] };
    let maps = |picture, right| {
        Shown::with_mtl(&picture, &[[0.0, 0.0, right, 32.0]], "bump a.png", "")
            .model
            .normal_maps()
            .len()
    };
    assert_eq!([16.0, 17.0].map(|right| maps(image(32, 32, bump), right)), [0, 1]);
    assert_eq!(maps(image(32, 32, |_, _| [90; 3]), 32.0), 0);
    assert_eq!(maps(image(32, 32, |x, _| [120 + x as u8 / 4; 3]), 32.0), 1);
}

#[test]
fn an_option_names_the_image_of_a_model_without_one() {
    let (picture, keys) = (image(8, 8, noise), "import = { texture = 'a.png' }");
    let shown = Shown::with_mtl(&picture, &[[0.0, 0.0, 8.0, 8.0]], "Kd 0.8 0.8 0.8", keys);
    shown.assert_shows(0, |x, y| noise(x / 8, y / 8));
    let unmapped = Shown::try_new(&[("a.obj", CUBE.as_bytes()), ("a.png", &png(&picture))], keys);
    assert!(unmapped.err().unwrap().cause.contains("needs texture coordinates"));
}

#[test]
fn one_narrow_swatch_survives_among_many_detailed_faces() {
    let color = |x, y| if x == 101 { [0, 0, 248] } else { [noise(x, y)[0], 200, 0] };
    let areas = [&[[101.0, 0.0, 102.0, 9.0]][..], &[[0.0, 0.0, 256.0, 256.0]; 60]].concat();
    let shown = Shown::textured(&image(256, 256, color), &areas, "import = { texture_size = 64 }");
    shown.assert_shows(0, |_, _| [0, 0, 248]);
}

#[test]
fn a_long_strip_of_an_image_is_trimmed_too() {
    let strip = image(1 << 18, 1, |x, _| noise(x >> 10, 0));
    let shown = Shown::textured(&strip, &[[0.0, 0.0, 65536.0, 1.0]], "");
    assert!(texels(&shown) < 256);
    shown.assert_shows(0, |x, _| noise(x, 0));
}

#[test]
fn a_face_on_a_line_or_a_point_is_filtered_from_all_its_neighbours() {
    let quarters = image(64, 64, |x, y| [240 * (x % 2) as u8, 240 * (y % 2) as u8, 0]);
    let point = Shown::textured(&quarters, &[[9.0; 4]], "filter = 'bilinear'");
    point.assert_shows(8, |_, _| [120, 120, 0]);
    let line = Shown::textured(&quarters, &[[8.5, 9.0, 9.5, 9.0]], "filter = 'bilinear'");
    line.assert_shows(8, |x, _| [(240 * x / 64) as u8, 120, 0]);
}

/// Reds to the left of `border` and blues from there on, with detail in green.
fn two_swatches(border: u32) -> image::RgbaImage {
    image(
        1024,
        256,
        |x, y| if x < border { [248, noise(x, y)[1], 0] } else { [0, noise(x, y)[1], 248] },
    )
}

#[test]
fn charts_that_touch_stay_apart_where_the_layout_is_kept() {
    for border in [297, 304, 311] {
        let (picture, at) = (two_swatches(border), f64::from(border));
        // Twice down the image, so packing saves nothing.
        let [red, blue] = [[200.0, 0.0, at, 512.0], [at, 0.0, 1000.0, 512.0]];
        for keys in ["", ", mipmaps = true", ", mipmaps = true, filter = 'bilinear'"] {
            let keys = format!("import = {{ texture_size = 64{keys} }}");
            for (areas, foreign) in [([red, blue], 2), ([blue, red], 0)] {
                let shown = Shown::textured(&picture, &areas, &keys);
                let clean = (0..SIDE * SIDE).all(|n| shown.pixel(n % SIDE, n / SIDE)[foreign] == 0);
                assert!(clean, "{border} {keys} {foreign}");
            }
        }
    }
}

#[test]
fn a_kept_texture_is_whole_and_mixes_no_swatches() {
    let keys = "import = { texture_size = 64, keep_textures = true }";
    let shown = Shown::textured(&two_swatches(300), &[[200.0, 0.0, 300.0, 256.0]], keys);
    assert!((0..SIDE * SIDE).all(|n| shown.pixel(n % SIDE, n / SIDE)[2] == 0));
    let last = match shown.model.textures[0].texture().texels() {
        fixel::Texels::Indexed8 { indices, palette } => palette[usize::from(indices[63])],
        fixel::Texels::Rgb565(texels) => texels[63],
        fixel::Texels::Indexed4 { .. } => panic!(),
    };
    assert_eq!(last & 0xf81f, 0x001f);
}
