//! The timed scenes that stand for users' models: against Mesa, and the same with any memory.

#[path = "renderer/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the renderer's tests use the rest")]
mod support;

use std::path::Path;

use embedded_graphics::prelude::Size;
use fixel_import::{Report, Scene};
use support::{Memory, assert_matches_mesa};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes/everyday");

macro_rules! scenes {
    ($($name:ident)*) => { $(#[test] fn $name() { check(stringify!($name)) })* };
}

scenes! { tractor teapot study hamlet knight }

fn check(name: &str) {
    let path = Path::new(FOLDER).join(format!("{name}.toml"));
    let scene = Scene::load(&path, &mut Report::default()).unwrap();
    let (size, camera, lights) = (Size::from(scene.size), scene.view.camera(), &scene.lights);
    scene.with_drawing(|drawing| {
        let draw = |mut memory: Memory| memory.draw(size, &camera, lights, |f| drawing.draw(f));
        let picture = draw(Memory::ample());
        assert_matches_mesa(&format!("{FOLDER}/reference/{name}.png"), &picture, 1);
        for (words, rows) in [(4000, 1), (Memory::FEWEST_WORDS, 50)] {
            picture.assert_same(&draw(Memory::new(words, rows)).pixels, (words, rows));
        }
    });
}
