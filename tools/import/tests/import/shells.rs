//! Which backs of two-sided models are found to be hidden, against rays cast in floating point.

use fixel::{Camera, Fx, Model, Renderer, Rotation, Shell, Transform, Vec3, deg};
use fixel_import::{BakedModel, Options};
use glam::{DAffine3, DMat3, DVec3};

use crate::solids::*;
use crate::support::*;

fn bake(text: &str) -> BakedModel {
    bake_with(text, &Options { two_sided: true, ..Options::default() })
}

fn is_hidden(model: &BakedModel, shell: u16, eye: DVec3) -> bool {
    let behind = |&[point, normal]: &[Vec3; 2]| (eye - real(point)).dot(real(normal)) <= 0.0;
    let shell = model.shells.get(usize::from(shell));
    shell.is_some_and(|shell| {
        !shell.bounds.contains(fixed(eye)) && shell.openings.iter().all(behind)
    })
}

/// How many faces keep their backs.
fn backs(text: &str, eye: [f64; 3]) -> usize {
    let model = bake(text);
    shelled_faces(&model).iter().filter(|face| !is_hidden(&model, face.1, eye.into())).count()
}

/// The shell of the first face along a ray, if the ray meets its back.
fn back_along(faces: &[([DVec3; 3], u16)], start: DVec3, direction: DVec3) -> Option<u16> {
    hits(faces, start, direction).first().filter(|hit| hit.is_back).map(|hit| hit.shell)
}

const ABOVE: [f64; 3] = [3.0, 9.0, 4.0];
const BELOW: [f64; 3] = [3.0, -9.0, 4.0];

#[test]
fn solids_hide_their_backs_however_they_touch() {
    let first = cube([0.0; 3], 1.0, &[]);
    for (what, text) in [
        ("a texture seam is no gap", sphere(40)),
        ("side by side", first.clone() + &cube([1.0, 0.0, 0.0], 1.0, &[])),
        ("overlapping", first.clone() + &cube([0.5; 3], 1.0, &[])),
        ("an opening that is buried", first.clone() + &cube([0.2, 0.9, 0.2], 0.5, &[BOTTOM])),
        ("an opening that is flush", first + &cube([0.5, 1.0, 0.5], 0.5, &[BOTTOM])),
        ("mouth to mouth", cube([0.0; 3], 1.0, &[TOP]) + &cube([0.0, 1.0, 0.0], 1.0, &[BOTTOM])),
    ] {
        assert_eq!((backs(&text, ABOVE), backs(&text, BELOW)), (0, 0), "{what}");
        assert!(backs(&text, [0.3; 3]) > 0, "{what}, from within");
    }
}

#[test]
fn backs_stay_on_the_side_of_an_opening() {
    let (lid, sheet) = (cube([0.0; 3], 1.0, &[BOTTOM]), "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    assert_eq!((backs(&lid, ABOVE), backs(&lid, BELOW)), (0, 10));
    assert_eq!((backs(sheet, ABOVE), backs(sheet, BELOW)), (0, 1));
    let overhang = cube([0.0; 3], 1.0, &[]) + &cube([0.7, 1.0, 0.2], 0.5, &[BOTTOM]);
    assert_eq!((backs(&overhang, ABOVE), backs(&overhang, BELOW)), (0, 10));
    let chimney = lid + &cube([0.2, 0.9, 0.2], 0.5, &[BOTTOM]);
    assert_eq!((backs(&chimney, ABOVE), backs(&chimney, BELOW)), (0, 20));
    let inside_out = cube([0.0; 3], 1.0, &[]) + &cube([2.0; 3], -0.1, &[]);
    assert_eq!(backs(&inside_out, ABOVE), 12);
}

#[test]
fn no_ray_meets_a_hidden_back() {
    let (mut dice, mut hidden, mut seen) = (Dice(1), 0, 0);
    for _ in 0..60 {
        let mut piece = |_| {
            let missing = [0; 2].map(|_| ((dice.number() + 1.0) * 7.0) as usize);
            cube((dice.point() * 0.6).into(), dice.number() * 0.7 + 0.55, &missing)
        };
        let model = bake(&(0..5).map(&mut piece).collect::<String>());
        let faces = shelled_faces(&model);
        for _ in 0..20 {
            let eye = dice.point() * 3.0;
            hidden += faces.iter().filter(|face| is_hidden(&model, face.1, eye)).count();
            for shell in (0..20).filter_map(|_| back_along(&faces, eye, dice.point() - eye)) {
                assert!(!is_hidden(&model, shell, eye));
                seen += 1;
            }
        }
    }
    assert!(hidden > 20_000 && seen > 500, "{hidden} and {seen}");
}

#[test]
fn a_ragged_opening_and_many_pieces_stay_within_the_limits() {
    let mut cone = "v 0 1 0\n".to_owned();
    for n in 0..70 {
        let (sin, cos) = (f64::from(n) * std::f64::consts::TAU / 70.0).sin_cos();
        cone += &format!("v {sin} {} {cos}\nf 1 {} {}\n", 0.1 * sin * cos, n + 2, (n + 1) % 70 + 2);
    }
    assert_eq!((backs(&cone, ABOVE), backs(&cone, BELOW)), (0, 70));
    let house = |n: u32| cube([(n % 30).into(), 0.0, (n / 30).into()], 0.5, &[BOTTOM]);
    let town: String = (0..900).map(house).collect();
    assert_eq!(bake(&town).shells.len(), Shell::MAX);
    assert!(backs(&town, [10.2, 0.2, 10.7]) < 900, "in a street");
}

#[test]
fn the_renderer_drops_backs_only_where_no_ray_meets_one() {
    let baked = bake(&cube([-0.5; 3], 1.0, &[BOTTOM]));
    let (mut dice, mut dropped, mut seen) = (Dice(2), [0; 2], 0);
    for round in 0..1200 {
        let (size, flat) = (10_f64.powf(1.5 * dice.number()), round % 4 == 3);
        let scale = fixed(size * [DVec3::ONE, DVec3::NEG_ONE, dice.point() * 2.0][round % 3]);
        let turn = Rotation::look_at(Vec3::ZERO, fixed(dice.point()), Vec3::Y);
        let pose = Transform::new(fixed(dice.point() * size * 0.3), turn, scale);
        let (eye, near) = (fixed(dice.point() * size * 1.6), size * (0.21 + 0.2 * dice.number()));
        let camera = Camera::look_at(eye, fixed(dice.point() * size)).with_fov(deg!(90));
        let camera = camera.with_range(Fx::from_num(near), Fx::from_num(20.0 * size));
        let camera = if flat { camera.orthographic(Fx::from_num(2.0 * size)) } else { camera };
        let culled = |model: &Model| {
            let (mut renderer, mut pixels) = (Renderer::<16384>::new(), [0; 64]);
            let stats =
                renderer.render_to_buffer(&mut pixels, (8, 8).into(), &camera, &[], |frame| {
                    frame.draw(model, pose)
                });
            stats.unwrap().back_faces
        };
        let drops = baked.with_model(|model| culled(model) > culled(&Model::new(model.parts)));

        let axes = |apply: &dyn Fn(Vec3) -> Vec3| {
            let [x, y, z] = DVec3::AXES.map(|axis| real(apply(fixed(axis * 100.0))) / 100.0);
            DMat3::from_cols(x, y, z)
        };
        let to_world = axes(&|axis| pose.apply_to_offset(axis));
        let to_model = DAffine3::from_mat3_translation(to_world, real(pose.position)).inverse();
        let (view, faces) = (axes(&|axis| camera.rotation.apply(axis)), shelled_faces(&baked));
        let meets_a_back = (0..81).any(|n| {
            let aside = view * DVec3::new(f64::from(n % 9 - 4), f64::from(n / 9 - 4), 0.0) / 4.0;
            let direction = if flat { -view.z_axis } else { aside - view.z_axis };
            let start =
                real(eye) + direction * near + if flat { aside * size } else { DVec3::ZERO };
            let (start, direction) =
                (to_model.transform_point3(start), to_model.matrix3 * direction);
            back_along(&faces, start, direction).is_some()
        });
        assert!(!(drops && meets_a_back), "round {round}");
        dropped[usize::from(flat)] += usize::from(drops);
        seen += usize::from(meets_a_back);
    }
    assert!(dropped[0] > 150 && dropped[1] > 10 && seen > 200, "{dropped:?} and {seen}");
}

#[test]
fn a_one_sided_model_is_closed_only_if_it_is_watertight() {
    let is_closed = |text: &str| bake_with(text, &Options::default()).closed;
    let whole = cube([0.0; 3], 1.0, &[]);
    assert!(is_closed(&sphere(40)) && is_closed(&(whole.clone() + &cube([0.5; 3], 1.0, &[]))));
    assert!(!is_closed(&(whole + &cube([0.5; 3], 1.0, &[BOTTOM]))));
}

#[test]
fn glass_seals_nothing() {
    let glass =
        "mtllib a.mtl\n".to_owned() + &cube([0.0; 3], 1.0, &[TOP]) + "usemtl glass\nf 3 7 8 4\n";
    let files = [("a.obj", glass.as_bytes()), ("a.mtl", b"newmtl glass\nd 0.5")];
    let model = crate::walls::Shown::new(&files, "two_sided = true").model;
    let backs = |eye: [f64; 3]| {
        shelled_faces(&model).iter().filter(|face| !is_hidden(&model, face.1, eye.into())).count()
    };
    assert_eq!((backs(ABOVE), backs(BELOW)), (12, 2));
}
