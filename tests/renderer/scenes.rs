//! The scene files: against Mesa's pictures, and the same with any memory.

use std::path::Path;

use embedded_graphics::prelude::Size;
use fixel::{Frame, Mesh, Model, Part, Regions, Renderer, Transform, Vec3};
use fixel_import::{Report, Scene};
use glam::DVec3;

use crate::memory::LIGHTS;
use crate::support::{Memory, Picture, SMALL, Shot, assert_matches_mesa, fixed, for_seeds};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scenes");

macro_rules! scenes {
    ($($name:ident)*) => {
        const NAMES: &[&str] = &[$(stringify!($name)),*];
        $(#[test] fn $name() { check(&stringify!($name).replace('_', "-")) })*
    };
}

scenes! {
    beams clamp far_cut far_off gloss glow graze hall huge isometric knot knot_dense lamps largest
    letterbox near_cut pierce seams tall_roll tanks warp wires
}

/// Apart, since `crate` cannot name a function.
#[test]
fn wooden_crate() {
    check("crate");
}

#[test]
fn every_reference_picture_is_checked() {
    for entry in Path::new(FOLDER).join("reference").read_dir().unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_str().unwrap().replace('-', "_");
        assert!(name == "crate" || NAMES.contains(&&*name), "{name} has no test");
    }
}

#[test]
fn clusters_never_lose_a_triangle_that_shows() {
    load("knot").with_objects(|objects| {
        let Part { mesh, material } = objects[0].0.parts[0];
        assert!(mesh.clusters.len() > 10);
        assert_eq!([mesh.face_planes.len(), mesh.face_spheres.len()], [mesh.triangles.len(); 2]);
        for_seeds(60, |dice| {
            let size = dice.magnitude(0.05, 500.0);
            let distance = size * dice.magnitude(0.5, 8.0);
            let camera = Shot::random(dice, SMALL, distance).camera();
            let uneven = dice.point(size);
            let flat = uneven * DVec3::new(1.0, dice.pick(&[0.0, 1e-3]), 1.0);
            let scale = dice.pick(&[DVec3::splat(size), DVec3::splat(-size), uneven, flat]);
            let pose = Transform::new(Vec3::ZERO, dice.rotation(), fixed(scale));
            let draw = |mut memory: Memory, mesh: Mesh| {
                memory
                    .draw(SMALL, &camera, &LIGHTS, |frame| frame.draw_mesh(&mesh, &material, pose))
            };
            let (whole, split) = (draw(Memory::ample(), mesh), draw(Memory::new(900, 6), mesh));
            whole.assert_same(&split.pixels, "in regions");
            assert_eq!(whole.counts(), split.counts());
            // Rounding can turn a sliver that faces away toward the eye; a cluster still drops it.
            let bare = draw(Memory::ample(), Mesh { clusters: &[], ..mesh });
            // A flattened mesh has little else.
            let changed = bare.pixels.iter().zip(&whole.pixels).filter(|(a, b)| a != b).count();
            assert!(changed <= if scale == flat { 2 } else { 1 }, "{changed} pixels at {scale}");
        });
    });
}

#[test]
fn a_frame_that_expects_the_last_ones_words_fills_no_list_in_vain() {
    let scene = load("knot-dense");
    let (size, camera, lights) = (Size::from(scene.size), scene.view.camera(), &scene.lights);
    scene.with_objects(|objects| {
        for capacity in (9000..16_000).step_by(1000) {
            let frame = |expected: usize| {
                let memory = &mut vec![0; capacity];
                let regions =
                    Regions::expecting(expected, memory, size, 12, &camera, lights, all(objects));
                let (mut regions, mut lists) = (regions.unwrap(), Vec::new());
                while lists.is_empty() || regions.advance() {
                    lists.push(regions.list().map_or(capacity + 1, |list| list.words()));
                }
                (lists, regions.stats().passes as usize)
            };
            let (lists, passes) = frame(frame(frame(0).0.iter().sum()).0.iter().sum());
            let words: usize = lists.iter().sum();
            assert!(words > capacity && passes == lists.len(), "{passes} passes for {lists:?}");
            assert!(lists.iter().all(|&words| words <= capacity), "{lists:?} in {capacity}");
            assert!(2 * words > lists.len() * capacity, "{lists:?} are half empty");
        }
    });
}

pub fn load(name: &str) -> Scene {
    Scene::load(&Path::new(FOLDER).join(format!("{name}.toml")), &mut Report::default()).unwrap()
}

fn check(name: &str) {
    let scene = load(name);
    let (size, camera, lights) = (Size::from(scene.size), scene.view.camera(), &scene.lights);
    scene.with_objects(|objects| {
        let mut pixels = vec![0; (size.width * size.height) as usize];
        let mut renderer: Renderer = Renderer::new();
        let stats = renderer.render_to_buffer(&mut pixels, size, &camera, lights, all(objects));
        let picture = Picture { size, pixels, stats: stats.unwrap() };
        assert_matches_mesa(&format!("{FOLDER}/reference/{name}.png"), &picture, 1);

        for (words, rows) in [(1 << 19, 1024), (4000, 1), (900, 7), (Memory::FEWEST_WORDS, 50)] {
            let other = Memory::new(words, rows).draw(size, &camera, lights, all(objects));
            picture.assert_same(&other.pixels, (words, rows));
            assert_eq!(picture.counts(), other.counts(), "{words} words, {rows} rows");
        }
    });
}

fn all<'a>(objects: &[(Model<'a>, Transform)]) -> impl Fn(&mut Frame<'_, 'a>) {
    |frame| objects.iter().for_each(|(model, pose)| frame.draw(model, *pose))
}
