//! The scene files: against Mesa's GLSL, and the same with any memory.

use std::path::Path;

use embedded_graphics::prelude::Size;
use fixel_import::{Report, Scene};

use crate::support::{Memory, Picture, mesa::assert_scores};

pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes/surfaces");

macro_rules! scenes {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(#[test] fn $name() { check(&stringify!($name).replace('_', "-")) })*
    };
}

scenes! {
    alpha_blend alpha_test bulb_shadows cube_map decals detail_map dither dot3 fog glass mipmaps
    mirrors normal_map object_normals operations pattern per_pixel pixel_lamps projector relief
    shadows sky slide_show sphere_map two_textures vertex_colors poster
}

#[test]
fn every_reference_picture_is_checked() {
    for entry in Path::new(FOLDER).join("reference").read_dir().unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().replace('-', "_");
        assert!(NAMES.contains(&&*name), "{name} has no test");
    }
}

pub fn load(name: &str) -> Scene {
    Scene::load(&Path::new(FOLDER).join(format!("{name}.toml")), &mut Report::default()).unwrap()
}

fn check(name: &str) {
    let scene = load(name);
    let (size, camera, lights) = (Size::from(scene.size), scene.view.camera(), &scene.lights);
    let picture = scene.with_drawing(|drawing| {
        with_any_memory(|memory| memory.draw(size, &camera, lights, |frame| drawing.draw(frame)))
    });
    // Dot3 takes two vectors as RGB565, and the rounding of their six parts adds up.
    let steps = if name == "dot3" { 2 } else { 1 };
    let bars = match name {
        // Unfiltered noise, whose every error `modulate2x` doubles.
        "detail-map" => [98.0, 99.75],
        // OpenGL lets the choice of level be approximate, so it changes along another line.
        "mipmaps" => [98.0, 99.72],
        _ => [98.0, 99.8],
    };
    assert_scores(&format!("{FOLDER}/reference/{name}.png"), &picture, steps, bars);
}

/// What `draw` draws, which must not depend on the list's size or the bands' height.
pub fn with_any_memory(draw: impl Fn(&mut Memory) -> Picture) -> Picture {
    let picture = draw(&mut Memory::ample());
    for (words, rows) in [(4000, 1), (900, 27), (Memory::FEWEST_WORDS, 120)] {
        let other = draw(&mut Memory::new(words, rows));
        picture.assert_same(&other.pixels, (words, rows));
        assert_eq!(picture.counts(), other.counts(), "{words} words, {rows} rows");
    }
    picture
}
