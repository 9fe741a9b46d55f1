//! Clipping, interpolation and light against `f64`, with the mistakes that textbooks make.

mod specimen;

use std::cell::Cell;

use embedded_graphics::prelude::Size;
use fixel::{
    Attenuation, Cone, Direction, Light, Material, Mesh, Rgb888, RgbColor, Shading, Transform,
    Vec3, attenuation, deg, fx, vec3,
};
use glam::DVec3;
use specimen::{RULER, Specimen};

use crate::support::{self, Dice, Picture, SMALL, Shot, degrees, fixed, for_seeds, snapped};

const PRIMARIES: [[u8; 4]; 3] = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]];
const PLAIN: Material = Material::constant(Rgb888::WHITE).two_sided();
const SMOOTH: Material = Material::gouraud(Rgb888::WHITE).two_sided();
const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [1, 2, 0], [2, 0, 1], [0, 2, 1], [1, 0, 2], [2, 1, 0]];

/// A large triangle square on to the eye.
fn wall(material: Material<'static>) -> Specimen {
    let corners = [[-3.0, -2.5, -3.0], [3.5, -2.0, -3.0], [0.0, 2.5, -3.0]].map(DVec3::from);
    Specimen::new(Shot::ahead(SMALL), corners, material)
}

/// Triangles with one and with two corners past the near or the far plane, in every order.
fn cut(material: Material<'static>) -> impl Iterator<Item = Specimen> {
    let depths =
        [[0.3, 3.0, 2.5], [0.3, -0.2, 3.0], [7.0, 2.0, 2.5], [7.0, 6.0, 1.5], [0.2, 3.0, 7.0]];
    depths.into_iter().flat_map(move |[a, b, c]| {
        let corners = [[-1.0, -0.8, -a], [2.0, -1.2, -b], [0.2, 1.5, -c]].map(DVec3::from);
        let shot = Shot { far: 4.0, ..Shot::ahead(SMALL) };
        ORDERS.map(|order| Specimen::new(shot, order.map(|i| corners[i]), material))
    })
}

#[test]
fn clipping_classifies_each_corner_by_itself_and_draws_every_piece() {
    cut(PLAIN).for_each(|specimen| assert!(specimen.check() > 30));
}

#[test]
fn clipping_gives_texture_coordinates_to_the_right_corners() {
    cut(PLAIN.with_texture(&RULER)).for_each(|specimen| assert!(specimen.check() > 30));
}

#[test]
fn clipping_interpolates_colours() {
    for specimen in cut(PLAIN) {
        assert!(Specimen { colors: Some(PRIMARIES), ..specimen }.check() > 30);
    }
}

#[test]
fn clipping_interpolates_the_light_of_each_normal() {
    let lights = vec![
        Light::directional(Rgb888::RED, vec3!(-1, -0.1, -0.1)),
        Light::directional(Rgb888::GREEN, vec3!(0.1, 1, 0.1)),
        Light::directional(Rgb888::BLUE, vec3!(0.1, -0.1, -1)),
    ];
    for specimen in cut(SMOOTH) {
        assert!(Specimen { normals: DVec3::AXES, lights: lights.clone(), ..specimen }.check() > 30);
    }
}

#[test]
fn a_texture_is_lit_by_a_colour_that_is_the_same_at_every_corner() {
    for color in
        [Rgb888::WHITE, Rgb888::BLACK, Rgb888::new(140, 140, 140), Rgb888::new(250, 90, 20)]
    {
        let lights = vec![Light::ambient(color)];
        let material = SMOOTH.with_texture(&RULER);
        for specimen in cut(material).chain([wall(material)]) {
            assert!(Specimen { lights: lights.clone(), ..specimen }.check() > 30);
        }
    }
}

#[test]
fn colours_stay_with_their_corners_when_those_are_sorted() {
    for (order, size) in ORDERS.into_iter().flat_map(|order| [(order, 1.0), (order, 0.2)]) {
        let corners = order.map(|i| wall(PLAIN).corners[i] * DVec3::new(size, size, 1.0));
        assert!(Specimen { corners, colors: Some(PRIMARIES), ..wall(PLAIN) }.check() > 20);
    }
}

#[test]
fn vertex_colours_that_stand_for_a_texture_multiply_the_clamped_light_at_each_pixel() {
    let corners = wall(PLAIN).corners;
    let (grid, positions, _) = snapped(&corners);
    let normals = [Direction::new(Vec3::Z); 3];
    let mesh =
        Mesh::new(grid, &positions, &[[0, 1, 2]]).with_normals(&normals).with_colors(&PRIMARIES);
    let lit = Material::new(Shading::PerPixel, Rgb888::WHITE).with_colors_as_texture();
    let shot = Shot::ahead(SMALL);
    // The sun is 60 degrees off the normal, so half of it arrives.
    for (ambient, sun, emission) in
        [(20, [200, 100, 0], 0), (200, [255, 80, 0], 0), (0, [255; 3], 64)]
    {
        let lights = [
            Light::ambient(Rgb888::new(ambient, ambient, ambient)),
            Light::directional(Rgb888::new(sun[0], sun[1], sun[2]), vec3!(0.866, 0, -0.5)),
        ];
        let material = lit.with_emission(Rgb888::new(0, 0, emission));
        let picture = Picture::of(SMALL, &shot.camera(), &lights, |frame| {
            frame.draw_mesh(&mesh, &material, Transform::IDENTITY);
        });
        let light =
            DVec3::from(sun.map(|sun| (f64::from(ambient) + f64::from(sun) / 2.0).min(255.0)));
        let (cast, mut checked) = (shot.caster(corners), 0);
        for (x, y) in picture.drawn() {
            let Some(hit) = cast(f64::from(x) + 0.5, f64::from(y) + 0.5) else { continue };
            let wanted = (hit.weights * light + DVec3::Z * f64::from(emission)).to_array();
            assert!(
                support::agree(picture.at(x, y), wanted.map(|level| level as u8), 1),
                "({x}, {y}): {:04x} {wanted:?}",
                picture.at(x, y)
            );
            checked += 1;
        }
        assert!(checked > 500);
    }
}

#[test]
fn a_translucent_face_mixes_its_colours_with_the_background() {
    let (shot, checked) = (Shot::in_pixels(SMALL), Cell::new(0));
    for_seeds(1500, |dice| {
        let (center, size) = (dice.point(20.0), dice.magnitude(4.0, 150.0));
        let corners @ [a, b, c] = [(); 3].map(|()| (center + dice.point(size)).with_z(-5.0));
        // Across a sliver, snapping the corners changes the colours.
        if (b - a).cross(c - a).length() < 6.0 * size {
            return;
        }
        // Black and white are where a packed channel would wrap.
        let mut level = || [0, 255, dice.bits() as u8][dice.below(3) as usize];
        let colors = [(); 3].map(|()| [level(), level(), level(), 255]);
        let under = [level() | 4, level() | 2, level() | 4];
        let background = fixel::Rgb565::new(under[0] >> 3, under[1] >> 2, under[2] >> 3);
        let ((grid, positions, _), opacity) = (snapped(&corners), 96 + dice.below(160) as u8);
        let mesh = Mesh::new(grid, &positions, &[[0, 1, 2]]).with_colors(&colors);
        let picture =
            Picture::of(SMALL, &shot.camera().with_background(background), &[], |frame| {
                frame.draw_mesh(&mesh, &PLAIN.with_opacity(opacity), Transform::IDENTITY)
            });
        let real = |color: &[u8]| DVec3::from([0, 1, 2].map(|i| f64::from(color[i])));
        let (cast, [a, b, c]) = (shot.caster(corners), colors.map(|color| real(&color)));
        for (x, y) in picture.places() {
            if let Some(hit) = cast(f64::from(x) + 0.5, f64::from(y) + 0.5)
                && hit.weights.min_element() > 0.02
            {
                let over = glam::DMat3::from_cols(a, b, c) * hit.weights;
                let wanted = real(&under).lerp(over, f64::from(opacity) / 255.0).to_array();
                let got = picture.at(x, y);
                assert!(
                    support::agree(got, wanted.map(|level| level as u8), 1),
                    "{got:x} {wanted:?}"
                );
                checked.set(checked.get() + 1);
            }
        }
    });
    support::assert_met(checked.get(), 100_000, "pixels");
}

#[test]
fn a_point_light_is_aimed_from_each_vertex() {
    let lights = vec![Light::point(Rgb888::WHITE, vec3!(-3, -2, -2), attenuation!(1, 0, 0))];
    assert!(Specimen { lights, ..wall(SMOOTH) }.check() > 500);
}

#[test]
fn a_spot_takes_any_exponent_as_a_power() {
    for exponent in [0.0, 0.5, 1.0, 2.0, 3.0, 5.0, 7.5, 20.0] {
        let cone = Cone { exponent: support::fx(exponent), ..Cone::new(deg!(80)) };
        let spot =
            Light::spot(Rgb888::WHITE, vec3!(-1, 0, 4), vec3!(0, 0, -1), Attenuation::NONE, cone);
        assert!(Specimen { lights: vec![spot], ..wall(SMOOTH) }.check() > 500);
    }
}

/// The level from 0 to 255 of a white face that is centred on the origin and faces along z.
fn level_under(light: Light) -> f64 {
    const GRID: fixel::Grid = fixel::Grid::reaching(fx!(2));
    let corners = GRID.snap_all([vec3!(-1, -1, 0), vec3!(2, -1, 0), vec3!(-1, 2, 0)]);
    let (mesh, camera) = (
        Mesh::new(GRID, &corners, &[[0, 1, 2]]),
        fixel::Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO),
    );
    let picture = Picture::of(SMALL, &camera, &[light], |frame| {
        frame.draw_mesh(&mesh, &Material::flat(Rgb888::WHITE), Transform::IDENTITY);
    });
    f64::from(picture.at(32, 24) >> 5 & 63) * 4.0 + 2.0
}

#[test]
fn tiny_terms_of_attenuation_count() {
    for_seeds(300, |dice| {
        let distance = dice.magnitude(1.0, 30_000.0);
        let [linear, quadratic] = [(); 2].map(|()| dice.between(-1.0, 2.0).max(0.0));
        let fade = Attenuation::from_f64([1.0, linear / distance, quadratic / distance.powi(2)]);
        let got = level_under(Light::point(Rgb888::WHITE, fixed(DVec3::Z * distance), fade));
        let wanted = 255.0 / (1.0 + linear + quadratic);
        assert!((got - wanted).abs() < 4.0, "{got} for {wanted} at {distance}");
    });
}

#[test]
fn a_dim_lamp_grows_brighter_without_a_cap() {
    for_seeds(300, |dice| {
        let (gain, wanted) = (dice.magnitude(20.0, 250.0), dice.between(40.0, 400.0));
        let level = (wanted / gain).ceil();
        // The light may graze the face, and so still fall short of white.
        let toward = DVec3::new(dice.between(0.0, 6.0), 0.0, 1.0).normalize();
        let (color, distance) = (level as u8, dice.magnitude(1.0, 50.0));
        let fade = Attenuation::from_f64([0.0, 0.0, 1.0 / (gain * distance * distance)]);
        let got =
            level_under(Light::point(Rgb888::new(0, color, 0), fixed(toward * distance), fade));
        let wanted = (level * gain * toward.z).min(255.0);
        assert!((got - wanted).abs() < 4.0 + wanted / 30.0, "{got} for {wanted} at {gain} times");
    });
}

#[test]
fn a_sharp_highlight_is_steady_as_a_surface_creeps() {
    let shot = Shot::in_pixels(SMALL);
    let places = [[-70.0, -30.0], [70.0, -30.0], [0.0, 90.0]].map(glam::DVec2::from);
    let bulge = |at: glam::DVec2| (at / 300.0).extend(1.0).normalize();
    let normals = places.map(|at| fixel::Direction::new(fixed(bulge(at))));
    let (grid, positions, _) = snapped(&places.map(|at| at.extend(-5.0)));
    let mesh = Mesh::new(grid, &positions, &[[0, 1, 2]]).with_normals(&normals);
    let sun = Light::directional(Rgb888::WHITE, vec3!(0, 0, -1));
    let dark = Light::point(Rgb888::BLACK, Vec3::Z, Attenuation::NONE);
    for (lights, shininess) in [(&[sun][..], 128.0), (&[sun], 600.0), (&[sun, dark], 600.0)] {
        let material =
            Material::per_pixel(Rgb888::BLACK).with_specular(Rgb888::WHITE, support::fx(shininess));
        let mut worst = 0.0_f64;
        for shift in (0..40).map(|step| f64::from(step) / 32.0) {
            let picture = Picture::of(SMALL, &shot.camera(), lights, |frame| {
                frame.draw_mesh(&mesh, &material, Transform::at(fixed(DVec3::X * shift)));
            });
            for (x, y) in
                picture.places().filter(|&(x, y)| x.abs_diff(32) < 20 && y.abs_diff(24) < 20)
            {
                let at = shot.point(f64::from(x) + 0.5 - shift, f64::from(y) + 0.5, 5.0).truncate();
                let weight =
                    |k: usize| (places[(k + 1) % 3] - at).perp_dot(places[(k + 2) % 3] - at);
                let normal: DVec3 = (0..3).map(|k| bulge(places[k]) * weight(k)).sum();
                let wanted = 255.0 * normal.normalize().z.powf(shininess);
                let got = f64::from(picture.at(x, y) >> 5 & 63) * 4.0 + 2.0;
                worst = worst.max((got - wanted).abs());
            }
        }
        // Half a step of green, and half a step of a 2.14 cosine.
        assert!(worst < 4.0 + 255.0 * shininess / 32768.0, "{worst} levels out at {shininess}");
    }
}

#[test]
fn a_narrow_spot_is_round_and_fades_evenly() {
    for_seeds(500, |dice| {
        let outer = dice.magnitude(1.0, 10.0);
        let cone = Cone { inner: degrees(outer / 2.0), ..Cone::new(degrees(outer)) };
        let (off, around) = (dice.between(0.0, 1.5 * outer), dice.between(0.0, 7.0));
        let place = (DVec3::Z * 2.0 + dice.point(1.0)) * 4.0;
        let ray = -place.normalize();
        let (across, up) = ray.any_orthonormal_pair();
        let axis = ray + (across * around.cos() + up * around.sin()) * off.to_radians().tan();
        let spot = Light::spot(Rgb888::WHITE, fixed(place), fixed(axis), Attenuation::NONE, cone);
        let [off, inner, outer] = [off, outer / 2.0, outer].map(|angle| angle.to_radians().cos());
        let wanted = 255.0 * -ray.z * ((off - outer) / (inner - outer)).clamp(0.0, 1.0);
        let got = level_under(spot);
        assert!((got - wanted).abs() < 12.0, "{got} for {wanted} in {cone:?}");
    });
}

#[test]
fn spans_of_one_pixel_have_their_own_colours() {
    let shot = Shot::ahead(SMALL);
    let column = [(20.0, -40.0, 2.0), (20.0, 90.0, 6.0), (21.4, 24.0, 3.0)];
    let corners = column.map(|(x, y, depth)| shot.point(x, y, depth));
    for material in [PLAIN, PLAIN.with_texture(&RULER)] {
        for colors in [None, Some(PRIMARIES)] {
            assert_eq!(Specimen { colors, ..Specimen::new(shot, corners, material) }.check(), 48);
        }
    }
}

#[test]
fn small_faces_of_any_shape_keep_their_colours_up_to_the_sides_of_the_picture() {
    let (shot, checked) = (Shot::ahead(SMALL), Cell::new(0));
    for_seeds(600, |dice| {
        // Their width and height add up to about the most that one loop draws.
        let width = dice.between(2.0, 54.0);
        let (left, top) = (dice.between(-width, 64.0), dice.between(-4.0, 20.0));
        let corners = [0.0, 1.0, dice.between(0.0, 1.0)].map(|across| {
            let y = top + dice.pick(&[0.0, 0.5, 1.0]) * (56.0 - width) + dice.between(0.0, 1.0);
            shot.point(left + across * width, y, dice.between(3.0, 3.03))
        });
        let material = dice.pick(&[PLAIN, PLAIN.with_texture(&RULER)]);
        let colors = dice.pick(&[None, Some(PRIMARIES), Some(PRIMARIES)]);
        let specimen = Specimen { colors, ..Specimen::new(shot, corners, material) };
        checked.set(checked.get() + specimen.check());
    });
    support::assert_met(checked.get(), 30_000, "pixels");
}

#[test]
fn backs_are_drawn_and_lit_only_if_two_sided() {
    for shading in [Shading::Constant, Shading::Flat, Shading::Gouraud] {
        let [a, b, c] = wall(PLAIN).corners;
        let lights = vec![Light::directional(Rgb888::YELLOW, vec3!(1, 0, -2))];
        let material = Material::new(shading, Rgb888::WHITE);
        let mut back =
            Specimen { lights, ..Specimen::new(Shot::ahead(SMALL), [a, c, b], material) };
        assert_eq!(back.check(), 0);
        back.material.two_sided = true;
        assert!(back.check() > 500);
    }
}

#[test]
fn a_missing_normal_is_the_average_of_the_adjoining_faces() {
    // A roof whose ridge runs down the middle of the picture and whose sides differ in area.
    let points = [[0.0, -9.0, -3.0], [0.0, 9.0, -3.0], [-2.0, 0.0, -5.0], [6.0, 0.0, -9.0]];
    let (grid, positions, _) = snapped(&points.map(DVec3::from));
    let roof = Mesh::new(grid, &positions, &[[0, 1, 2], [1, 0, 3]]);
    let mut normals = [fixel::Direction::default(); 4];
    roof.smooth_normals(&mut normals);
    assert!(support::real(normals[0].to_vec3()).distance(DVec3::Z) < 1e-3);
    assert!(
        support::real(normals[3].to_vec3()).distance(DVec3::new(1.0, 0.0, 1.0).normalize()) < 1e-3
    );

    let lights = [Light::directional(Rgb888::WHITE, vec3!(-1, 0, -2))];
    let [bare, given] = [roof, roof.with_normals(&normals)].map(|mesh| {
        Picture::of(SMALL, &Shot::ahead(SMALL).camera(), &lights, |frame| {
            frame.draw_mesh(&mesh, &SMOOTH, Transform::IDENTITY);
        })
    });
    assert!(given.drawn().len() > 500);
    bare.assert_same(&given.pixels, "normals");
}

fn any_light(dice: &mut Dice, reach: f64) -> Light {
    let (color, place) = (dice.color(), fixed(dice.point(2.0 * reach)));
    let direction = if dice.one_in(2) { Vec3::ZERO - place } else { fixed(dice.point(1.0)) };
    let terms = [
        dice.between(0.3, 1.5),
        dice.between(0.0, 0.3) / reach,
        dice.between(0.0, 0.2) / reach.powi(2),
    ];
    let fade = Attenuation::from_bits(terms.map(|term| (term * f64::from(1 << 24)) as i32));
    let outer = dice.between(10.0, 90.0);
    let cone = Cone {
        inner: degrees(outer * dice.between(0.0, 1.5).min(1.0)),
        outer: degrees(outer),
        exponent: support::fx(dice.between(-4.0, 12.0).max(0.0)),
    };
    let light = dice.pick(&[
        Light::ambient(Rgb888::new(color.r() / 3, color.g() / 3, color.b() / 3)),
        Light::directional(color, direction),
        Light::point(color, place, fade),
        Light::simple_spot(color, place, direction, fade),
        Light::spot(color, place, direction, fade, cone),
    ]);
    Light { on: !dice.one_in(6), carried: dice.one_in(4), ..light.with_specular(dice.color()) }
}

#[test]
fn any_triangle_under_any_lights_matches_f64() {
    let checked = Cell::new(0);
    for_seeds(600, |dice| {
        let reach = dice.magnitude(0.2, 200.0);
        let shot = Shot::random(dice, Size::new(32, 24), reach);
        let spread = reach * dice.magnitude(0.3, 10.0);
        let shading = dice.pick(&[Shading::Constant, Shading::Flat, Shading::Gouraud]);
        let mut material = Material::new(shading, dice.color());
        material.two_sided = !dice.one_in(4);
        if dice.one_in(2) {
            material = material.with_specular(dice.color(), support::fx(dice.magnitude(1.0, 64.0)));
        }
        if dice.one_in(3) {
            material = material.with_texture(&RULER);
        }
        let uneven = [(); 3].map(|()| dice.magnitude(0.3, 3.0) * dice.pick(&[1.0, -1.0]));
        let count = dice.below(5) as usize;
        let specimen = Specimen {
            normals: [(); 3].map(|()| dice.point(1.0)),
            colors: dice
                .one_in(3)
                .then(|| [(); 3].map(|()| (dice.bits() as u32 | 255 << 24).to_le_bytes())),
            lights: dice.several(count, |dice| any_light(dice, reach)),
            rotation: dice.rotation(),
            scale: dice.pick(&[DVec3::ONE, DVec3::splat(uneven[0]), uneven.into()]),
            ..Specimen::new(shot, [(); 3].map(|()| dice.point(spread)), material)
        };
        checked.set(checked.get() + specimen.check());
    });
    support::assert_met(checked.get(), 30_000, "pixels");
}

#[test]
fn lamps_at_any_distance_from_a_corner_of_a_triangle_of_any_size_match_f64() {
    let checked = Cell::new(0);
    for_seeds(400, |dice| {
        // The first corner is in view, and the others may be far outside it.
        let depth = dice.magnitude(0.02, 50.0);
        let size = (depth * dice.magnitude(1.0, 5000.0)).min(4000.0);
        let shot = Shot { near: depth / 2.0, far: depth * 4.0, ..Shot::ahead(Size::new(32, 24)) };
        let corner = DVec3::new(-0.3, -0.3, -1.0) * depth;
        let corners = [corner, corner + DVec3::X * size, corner + DVec3::Y * size];
        let count = dice.pick(&[1, 2, 8]);
        let lights = dice.several(count, |dice| {
            let distance = dice.magnitude(size.max(50.0) / 10_000.0, 15_000.0);
            let toward = (dice.point(1.0) + DVec3::Z).normalize();
            let terms =
                [0, 1, 2].map(|power| dice.between(0.0, count as f64) / distance.powi(power));
            let fade = Attenuation::from_bits(terms.map(|term| (term * f64::from(1 << 24)) as i32));
            let (color, place) = (dice.color(), fixed(corner + toward * distance));
            let cone = Cone { inner: deg!(5), outer: deg!(40), exponent: fx!(3) };
            let axis = fixed(dice.point(0.3) - toward);
            dice.pick(&[
                Light::point(color, place, fade),
                Light::spot(color, place, axis, fade, cone),
            ])
        });
        let scale = dice.magnitude(0.3, 300.0) * dice.pick(&[1.0, -1.0]);
        let specimen = Specimen {
            lights,
            rotation: dice.rotation(),
            scale: dice.pick(&[DVec3::splat(scale), DVec3::new(1.0, 2.0, 1.5) * scale]),
            ..Specimen::new(shot, corners, SMOOTH)
        };
        checked.set(checked.get() + specimen.check());
    });
    support::assert_met(checked.get(), 50_000, "pixels");
}

#[test]
fn the_brightest_lights_clamp_to_white() {
    let glare = Light::point(Rgb888::WHITE, vec3!(0, 0, 5), attenuation!(0.04, 0, 0));
    let lights = [vec![glare; 8], vec![Light::ambient(Rgb888::WHITE); 40]].concat();
    let material = SMOOTH.with_specular(Rgb888::WHITE, fx!(1));
    assert!(Specimen { lights, ..wall(material) }.check() > 500);
}
