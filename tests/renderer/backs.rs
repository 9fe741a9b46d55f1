//! Closed models, which go without the backs that cannot show.

use std::cell::Cell;

use fixel::math::Plane;
use fixel::{
    Camera, Frame, Material, Mesh, Model, Part, Rgb888, RgbColor, Shading, Shadow, ShadowLight,
    Transform, Vec3, shapes, vec3,
};
use glam::DVec3;

use crate::memory::LIGHTS;
use crate::scenes::load;
use crate::support::{Dice, Memory, SMALL, Shot, assert_met, fixed, for_seeds, fx};

fn with_knot(test: impl FnOnce(Part)) {
    load("knot").with_objects(|objects| test(objects[0].0.parts[0]));
}

/// Even, mirrored or uneven.
fn random_pose(dice: &mut Dice, position: DVec3, size: f64) -> Transform {
    let uneven = dice.point(size);
    let scale = dice.pick(&[DVec3::splat(size), DVec3::splat(-size), uneven]);
    Transform::new(fixed(position), dice.rotation(), fixed(scale))
}

#[test]
fn a_closed_model_drops_its_backs_only_where_none_can_show() {
    with_knot(|Part { mesh, material }| {
        let parts = [Part { mesh, material: material.two_sided() }];
        let (spared, kept) = (Cell::new(0), Cell::new(0));
        for_seeds(100, |dice| {
            let size = dice.magnitude(0.05, 25.0);
            let distance = size * dice.magnitude(1.0, 12.0);
            let camera = Shot::random(dice, SMALL, distance).camera();
            let pose = random_pose(dice, DVec3::ZERO, size);
            let [open, closed] = [Model::new(&parts), Model::new(&parts).closed()].map(|model| {
                Memory::ample().draw(SMALL, &camera, &LIGHTS, |frame| frame.draw(&model, pose))
            });
            // On an outline, a back is as near as the front beside it.
            let changed = open.pixels.iter().zip(&closed.pixels).filter(|(a, b)| a != b).count();
            assert!(changed <= 2 + open.drawn().len() / 200, "{changed} pixels differ");
            let count = if closed.stats.drawn < open.stats.drawn { &spared } else { &kept };
            count.set(count.get() + 1);
        });
        assert_met(spared.get(), 20, "models that dropped their backs");
        assert_met(kept.get(), 20, "models that kept them");
    });
}

#[test]
fn a_closed_model_keeps_the_backs_that_show_through_it() {
    let camera = Camera::look_at(vec3!(2, 3, 9), Vec3::ZERO);
    let solid = Material::flat(Rgb888::new(200, 90, 40)).two_sided();
    for material in [solid.with_opacity(100), solid.with_shading(Shading::Wireframe)] {
        let parts = [Part { mesh: shapes::CUBE, material }];
        let model = Model::new(&parts).closed();
        let picture = Memory::ample()
            .draw(SMALL, &camera, &LIGHTS, |frame| frame.draw(&model, Transform::IDENTITY));
        assert_eq!(picture.stats.drawn, 12);
    }
}

#[test]
fn a_changed_model_drops_its_backs_only_while_it_stays_solid() {
    const CUBE: Mesh = shapes::CUBE;
    let (lid, sides) = CUBE.triangles.split_at(2);
    let material = Material::flat(Rgb888::WHITE).two_sided();
    let parts = [sides, lid]
        .map(|triangles| Part { mesh: Mesh::new(CUBE.grid, CUBE.positions, triangles), material });
    let (open, closed) = (Model::new(&parts), Model::new(&parts).closed());
    let eye = parts[1].mesh.face_normal(lid[0]).to_vec3() * fx(5.0) + fixed(DVec3::ONE);
    let camera = Camera::look_at(eye, Vec3::ZERO);
    let (mut red, mut faded) = (material, material.with_opacity(99));
    (red.color, faded.color) = (Rgb888::RED, Rgb888::RED);
    for (lid, is_solid) in [(Some(red), true), (Some(faded), false), (None, false)] {
        let [all, some] = [open, closed].map(|model| {
            Memory::ample().draw(SMALL, &camera, &LIGHTS, |frame| {
                frame.draw_with(&model, Transform::IDENTITY, |index, own| [Some(own), lid][index]);
            })
        });
        all.assert_same(&some.pixels, lid);
        assert_eq!(some.stats.drawn < all.stats.drawn, is_solid);
    }
}

#[test]
fn a_closed_model_whose_parts_are_written_keeps_its_backs() {
    let camera = Camera::look_at(vec3!(2, 3, 9), Vec3::ZERO);
    let material = Material::constant(Rgb888::WHITE).two_sided();
    let halves = [0..6, 6..12].map(|faces| {
        let triangles = &shapes::CUBE.triangles[faces];
        Part { mesh: fixel::Mesh { triangles, ..shapes::CUBE }, material }
    });
    let mut model = Model::new(&halves).closed();
    model.parts = &halves[..1];
    let picture =
        Memory::ample().draw(SMALL, &camera, &[], |frame| frame.draw(&model, Transform::IDENTITY));
    assert_eq!(picture.stats.drawn, 6);
}

#[test]
fn shadows_fades_and_fills_are_the_same_without_hidden_backs() {
    // The knot is watertight, and the tractor has shells with openings.
    for name in ["knot", "everyday/tractor"] {
        load(name).with_objects(|objects| {
            let (model, spared) = (objects[0].0, [const { Cell::new(0) }; 3]);
            for_seeds(90, |dice| {
                let camera = Shot::random(dice, SMALL, 9.0).camera();
                let size = 1.5 / model.bounds().radius.to_num::<f64>();
                let (pose, kind) = (random_pose(dice, DVec3::Y * 3.0, size), dice.below(3));
                let rays = ShadowLight::Directional(fixed(dice.point(0.5) - DVec3::Y));
                let light = dice.pick(&[rays, rays, ShadowLight::Point(vec3!(1, 12, 2))]);
                let shadow = Shadow::new(Plane::new(Vec3::ZERO, Vec3::Y).unwrap(), light);
                let [all, fronts] = [&Model::new(model.parts), &model].map(|model| {
                    Memory::ample().draw(SMALL, &camera, &LIGHTS, |frame: &mut Frame| {
                        let ground = Material::constant(Rgb888::WHITE).two_sided();
                        let wide = Transform::IDENTITY.scaled(fx(6.0));
                        frame.draw_mesh(&shapes::PLANE, &ground, wide);
                        match kind {
                            0 => frame.draw_shadow(model, pose, &shadow),
                            1 => frame.draw_faded(model, 128, pose),
                            _ => frame.draw_filled(model, Rgb888::RED, pose),
                        }
                    })
                });
                let changed = all.pixels.iter().zip(&fronts.pixels).filter(|(a, b)| a != b).count();
                // A faded back that is just behind its front is within the depth pass's bias.
                let allowed = if kind == 1 { all.stats.drawn as usize / 20 } else { 2 };
                assert!(changed <= allowed, "{name}, {kind}: {changed} pixels differ");
                let count = &spared[kind as usize];
                count.set(count.get() + usize::from(fronts.stats.drawn < all.stats.drawn * 3 / 4));
            });
            let kinds = if name == "knot" { 1 } else { 3 };
            spared[..kinds].iter().for_each(|count| assert_met(count.get(), 4, name));
        });
    }
}
