//! Whole frames of many things, at the usual number and at ten times it.
#![no_std]
#![no_main]

use core::{ffi::CStr, hint::black_box};

use bench::toolkit::{SIZE, frame};
use bench::{exit, measure};
use fixel::toolkit::{Billboard, Effect, HeightMap, Lod, Particles, Random, Terrain, Viewport};
use fixel::{Camera, Frame, Fx, Material, Mesh, Model, Renderer, Rgb888, RgbColor, Shape, Texture};
use fixel::{Transform, Vec3, fx, shapes, sphere, vec3};
use fixel_macros::{include_model, include_texture};

static CAMERA: Camera = Camera::look_at(vec3!(0, 12, 26), Vec3::ZERO);
static FLAT: Material = Material::flat(Rgb888::new(220, 160, 90));
static SMOOTH: Material = Material::gouraud(Rgb888::new(120, 180, 90));
static LEAVES: Texture = include_texture!("../../tests/scenes/surfaces/textures/leaves.png");
static FOLIAGE: Material =
    Material::constant(Rgb888::WHITE).with_texture(&LEAVES).with_alpha_test(128);
static KNOT: Lod = Lod::new(&[
    (&include_model!("../../tests/scenes/meshes/knot.obj", fit = 1.5, triangles = 200), 32),
    (&include_model!("../../tests/scenes/meshes/knot.obj", fit = 1.5, triangles = 40), 2),
]);
static TRACTOR: Model = include_model!("../../tests/scenes/everyday/models/tractor.glb", fit = 8);

/// Scattered all over the view.
static PLACES: [Vec3; 3000] = {
    let (mut places, mut random, mut index) = ([Vec3::ZERO; _], Random::new(1), 0);
    while index < places.len() {
        places[index] = random.offset(vec3!(9, 4, 7));
        index += 1;
    }
    places
};

static HEIGHTS: [u8; 201 * 201] = {
    let (mut heights, mut random, mut index) = ([0; _], Random::new(2), 0);
    while index < heights.len() {
        heights[index] = random.bits() as u8;
        index += 1;
    }
    heights
};
static FIELD: Terrain<64> = terrain(65);
#[allow(long_running_const_eval)]
static PLAIN: Terrain<625> = terrain(201);

const fn terrain<const PATCHES: usize>(side: usize) -> Terrain<'static, PATCHES> {
    let map = HeightMap::new(HEIGHTS.split_at(side * side).0, side, fx!(1), fx!(1.0 / 256.0));
    Terrain::new(map.unwrap()).unwrap()
}

type Sparks = Particles<2000>;

bench::entry! {
    main,
    Renderer = Renderer::new(),
    Sparks = Particles::new(Effect { shape: Shape::Quad, ..Effect::SNOW }, 1),
}

fn main(renderer: &mut Renderer, sparks: &mut Sparks) -> ! {
    let mut time = |name: &CStr, camera: &Camera, scene: &dyn Fn(&mut Frame, &Viewport)| {
        // From cold, since a renderer plans by its last frame.
        *renderer = const { Renderer::new() };
        measure(name, || {
            let viewport = Viewport::new(black_box(camera), SIZE);
            frame(renderer, camera, &|frame| scene(frame, &viewport), &mut |pixels| {
                black_box(pixels);
            })
        });
    };
    for times in [1, 10] {
        let places = |count: usize| black_box(&PLACES[..count * times]).iter().copied();
        time(c"lines", &CAMERA, &|frame, _| {
            places(300).for_each(|at| frame.line(at, at + vec3!(0.6, 0.5, 0), Rgb888::WHITE));
        });
        time(c"objects", &CAMERA, &|frame, _| {
            let poses = places(160).map(|at| Transform::at(at).scaled(fx!(0.2)));
            poses.for_each(|pose| frame.draw_mesh(&shapes::CUBE, &FLAT, pose));
        });
        time(c"billboards", &CAMERA, &|frame, viewport| {
            let tree = Billboard::upright(&FOLIAGE, fx!(1), fx!(2));
            places(30).for_each(|at| tree.draw(frame, viewport, at));
        });
        time(c"detail", &CAMERA, &|frame, viewport| {
            places(20).for_each(|at| KNOT.draw(frame, viewport, Transform::at(at)));
        });
        time(c"faded", &CAMERA, &|frame, _| {
            places(1).for_each(|at| frame.draw_faded(&TRACTOR, 128, Transform::at(at)));
        });
        sparks.reset();
        places(200).for_each(|at| _ = sparks.emit(at, 1));
        time(c"particles", &CAMERA, &|frame, _| sparks.draw(frame));
    }
    for mesh in const { &[bare(sphere!(16, 8)), bare(sphere!(50, 23))] } {
        let pose = Transform::IDENTITY.scaled(fx!(8));
        time(c"no-normals", &CAMERA, &|frame, _| frame.draw_mesh(mesh, &SMOOTH, pose));
    }
    // From a corner, with nothing beyond the far plane.
    let camera = Camera::look_at(vec3!(2, 7, 2), vec3!(30, 0, 30)).with_range(Fx::ONE, fx!(300));
    time(c"terrain", &camera, &|frame, viewport| FIELD.draw(frame, viewport, &SMOOTH));
    time(c"terrain", &camera, &|frame, viewport| PLAIN.draw(frame, viewport, &SMOOTH));
    exit(0)
}

/// The positions and triangles of a mesh, without its normals or other attributes.
const fn bare(mesh: Mesh<'static>) -> Mesh<'static> {
    Mesh::new(mesh.grid, mesh.positions, mesh.triangles)
}
