//! The backs of two-sided rigid pieces, which are dropped only where they cannot show.

use fixel::toolkit::Random;
use fixel::{Angle, Camera, Frame, Light, Material, Quat, Renderer, Rgb888, RgbColor, Transform};
use fixel::{Vec3, fx, vec3};
use fixel_import::{BakedModel, Options};
use serde_json::json;

use crate::glb::Glb;
use crate::support::{posed, try_import, with_rig};

const LIGHTS: [Light; 2] =
    [Light::ambient(Rgb888::new(90, 90, 90)), Light::directional(Rgb888::WHITE, vec3!(-1, -2, -3))];

/// A box for a body, and one with no left side for an arm. At rest that opening is buried.
fn robot() -> Vec<u8> {
    const QUADS: [[u16; 4]; 6] =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let mut glb = Glb::new();
    glb.add("materials", json!({"doubleSided": true}));
    let mut piece = |name: &str, low: [f32; 3], high: [f32; 3], quads: &[[u16; 4]]| {
        let corner = |i: usize| [0, 1, 2].map(|axis| [low, high][i >> axis & 1][axis]);
        let positions = glb.floats(3, &(0..8).flat_map(corner).collect::<Vec<_>>());
        let corners: Vec<_> = quads.iter().flat_map(|&[a, b, c, d]| [a, b, c, a, c, d]).collect();
        let indices = glb.shorts(1, &corners);
        let primitive =
            json!({"attributes": {"POSITION": positions}, "indices": indices, "material": 0});
        let mesh = glb.add("meshes", json!({"primitives": [primitive]}));
        glb.node(None, json!({"name": name, "mesh": mesh}))
    };
    let body = piece("body", [-2.0, -1.0, -1.0], [0.5, 1.0, 1.0], &QUADS);
    let arm = piece("arm", [0.2, -0.6, -0.6], [2.5, 0.6, 0.6], &QUADS[1..]);
    glb.add("scenes", json!({"nodes": [body, arm]}));
    glb.clip("wave", &[(arm, "translation", "STEP", vec![0.0, 1.0], vec![0., 0., 0., 1., 0., 0.])]);
    glb.bytes()
}

fn draw<'a>(
    renderer: &'a mut Renderer,
    camera: &Camera,
    scene: impl Fn(&mut Frame<'_, 'a>),
) -> (Vec<u16>, u32) {
    let mut pixels = vec![0; 64 * 48];
    let stats = renderer.render_to_buffer(&mut pixels, (64, 48).into(), camera, &LIGHTS, scene);
    (pixels, stats.unwrap().drawn)
}

#[test]
fn one_sided_overrules_the_file() {
    let import = |one_sided, two_sided| {
        try_import(&robot(), &Options { one_sided, two_sided, ..Options::default() })
    };
    let has_backs = |model: BakedModel| model.parts.iter().any(|part| part.material.two_sided);
    assert!(has_backs(import(false, false).unwrap()) && !has_backs(import(true, false).unwrap()));
    assert!(import(true, true).unwrap_err().to_string().contains("not both"));
}

#[test]
fn a_piece_that_moves_out_of_another_shows_its_inside() {
    with_rig(&robot(), |rig| {
        let (random, renderer) = (&mut Random::new(3), &mut Renderer::new());
        let (mut spared, mut seen) = (0, 0);
        for round in 0..400 {
            let figure = posed(rig, |pose| {
                let (arm, axis) = (rig.node("arm").unwrap(), random.offset(Vec3::ONE));
                pose.shift(arm, random.offset(vec3!(2, 2, 2)));
                pose.turn(arm, Quat::from_axis_angle(axis, Angle::from_bits(random.bits())));
                if round % 2 == 0 {
                    pose.scale(arm, random.offset(vec3!(2, 2, 2)));
                }
            });
            let camera = Camera::look_at(random.offset(vec3!(7, 7, 7)), Vec3::ZERO);
            let camera = &camera.with_range(fx!(0.3), fx!(50));
            let place = Transform::at(random.offset(Vec3::ONE));
            let [(all, most), (fronts, _)] = [true, false].map(|two_sided| {
                draw(renderer, camera, |frame| {
                    for ((mesh, pose), part) in figure.meshes(place).zip(rig.model.parts) {
                        let mut material: Material = part.material;
                        material.two_sided = two_sided;
                        frame.draw_mesh(&mesh, &material, pose);
                    }
                })
            });
            let (got, drawn) = draw(renderer, camera, |frame| figure.draw(frame, place));
            let changed = |other: &[u16]| all.iter().zip(other).filter(|(a, b)| a != b).count();
            // On an outline, a back is as near as the front beside it.
            assert!(changed(&got) <= 2, "round {round}: {} pixels differ", changed(&got));
            spared += usize::from(drawn < most);
            seen += usize::from(changed(&fronts) > 10);
        }
        assert!(spared > 250 && seen > 40, "{spared} and {seen}");
    });
}
