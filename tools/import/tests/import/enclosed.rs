//! Which faces are found to be sealed in by others, against rays and whole pictures.

use fixel::{Camera, Fx, Light, Model, Renderer, Rgb888, Shell, Transform, Vec3, fx, vec3};
use fixel_import::{BakedModel, Options};
use glam::DVec3;

use crate::solids::*;
use crate::support::*;

fn bake(text: &str) -> BakedModel {
    bake_with(text, &Options::default())
}

/// A ball and two boxes, of 144 triangles in all, within `container`.
fn ball_in(container: &str) -> String {
    sphere(6) + &cube([1.0; 3], 0.5, &[]) + &cube([-1.5; 3], 0.5, &[]) + container
}

#[test]
fn what_fronts_surround_is_enclosed_however_they_meet() {
    let side = |(x, y, z)| cube([x, y, z], 4.0, &[]);
    let apart =
        [(1.9, -2., -2.), (-5.9, -2., -2.), (-2., 1.9, -2.), (-2., -5.9, -2.), (-2., -2., 1.9)];
    let walls: String = apart.map(side).concat();
    let tub = cube([-2.0; 3], 4.0, &[TOP]);
    for (what, container, is_sealed) in [
        ("a box", cube([-2.0; 3], 4.0, &[]), true),
        ("a wider lid that rests on it", tub.clone() + &cube([-3.0, 2.0, -3.0], 6.0, &[]), true),
        ("solids that overlap", walls.clone() + &side((-2., -2., -5.9)), true),
        ("a lid that is ajar", tub.clone() + &cube([-3.0, 2.001, -3.0], 6.0, &[]), false),
        ("no lid", tub, false),
        ("a wall short", walls, false),
        ("backs alone", cube([2.0; 3], -4.0, &[]), false),
    ] {
        assert_eq!(
            bake(&ball_in(&container)).enclosed_faces(),
            144 * usize::from(is_sealed),
            "{what}"
        );
    }
}

#[test]
fn no_ray_from_outside_meets_an_enclosed_face_before_a_front() {
    let (mut dice, mut enclosed) = (Dice(3), 0);
    for round in 0..40 {
        let mut piece = |n: u32| {
            let missing = ((dice.number() + 1.0) * 12.0) as usize;
            // Every other heap is on a coarse grid, so that faces touch and share planes.
            let snap = |at: f64| if round % 2 == 0 { (at * 8.0).round() / 8.0 } else { at };
            let size = snap((dice.number() + 1.5) * if n < 5 { 0.6 } else { 0.1 });
            cube((dice.point() * 0.4 - size / 2.0).map(snap).into(), size, &[missing])
        };
        let rotate = (round % 4 == 1).then_some([round as f64, 40.0, 70.0]);
        let text: String = (0..16).map(&mut piece).collect();
        let faces = shelled_faces(&bake_with(&text, &Options { rotate, ..Options::default() }));
        for ([a, b, c], _) in faces.iter().filter(|face| face.1 == Shell::ENCLOSED) {
            enclosed += 1;
            for _ in 0..12 {
                let (eye, weights) = (dice.point().normalize() * 4.0, dice.point().abs());
                let aim = (a * weights.x + b * weights.y + c * weights.z) / weights.element_sum();
                let hits = hits(&faces, eye, aim - eye);
                let seen = hits.iter().find(|hit| !hit.is_back || hit.shell == Shell::ENCLOSED);
                assert!(seen.is_some_and(|hit| hit.shell != Shell::ENCLOSED), "round {round}");
            }
        }
    }
    assert!(enclosed > 2000, "{enclosed}");
}

/// The pixels, and how many triangles were drawn.
fn picture(model: &Model, eye: DVec3, near: f64, opacity: u8) -> (Vec<u16>, u32) {
    let camera = Camera::look_at(fixed(eye), Vec3::ZERO).with_range(Fx::from_num(near), fx!(99));
    let lights = [Light::directional(Rgb888::new(255, 255, 255), vec3!(-1, -2, -3))];
    let (mut renderer, mut pixels) = (Renderer::<16384>::new(), vec![0; 48 * 48]);
    let stats =
        renderer.render_to_buffer(&mut pixels, (48, 48).into(), &camera, &lights, |frame| {
            match opacity {
                255 => frame.draw(model, Transform::IDENTITY),
                _ => frame.draw_with(model, Transform::IDENTITY, |_, own| {
                    Some(own.with_opacity(opacity))
                }),
            }
        });
    (pixels, stats.unwrap().drawn)
}

#[test]
fn enclosed_faces_are_drawn_whenever_they_may_show() {
    let flap = "v 2 2 2\nv 2 2 -2\nv 3 3 0\nf -1 -2 -3\n";
    for (extra, two_sided) in [("", false), (flap, false), (flap, true)] {
        let options = Options { two_sided, ..Options::default() };
        let baked = bake_with(&ball_in(&(cube([-2.0; 3], 4.0, &[]) + extra)), &options);
        let (mut dice, mut skipped) = (Dice(4), 0);
        baked.with_model(|model| {
            for _ in 0..60 {
                let (eye, near) = (dice.point() * 6.0, 0.1 + 4.0 * dice.number().abs());
                let [own, whole] =
                    [*model, Model::new(model.parts)].map(|model| picture(&model, eye, near, 255));
                assert!(own.0 == whole.0, "{eye} {near}");
                skipped += u32::from(own.1 <= 13 && whole.1 > 40);
            }
            assert!((10..50).contains(&skipped), "{skipped}");
            assert!(picture(model, DVec3::splat(8.0), 0.1, 100).1 > 40, "through glass");
        });
    }
}

#[test]
fn parts_that_move_apart_and_glass_enclose_nothing() {
    let text = ball_in(&("o box\n".to_owned() + &cube([-2.0; 3], 4.0, &[])));
    assert_eq!(
        bake_with(&text, &Options { keep_parts: true, ..Options::default() }).enclosed_faces(),
        0
    );
    let glass = format!(
        "mtllib a.mtl\n{}",
        ball_in(&("usemtl glass\n".to_owned() + &cube([-2.0; 3], 4.0, &[])))
    );
    let files = [("a.obj", glass.as_bytes()), ("a.mtl", b"newmtl glass\nd 0.5")];
    assert_eq!(crate::walls::Shown::new(&files, "").model.enclosed_faces(), 0);
}
