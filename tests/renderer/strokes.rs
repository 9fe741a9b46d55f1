//! Polylines, feature edges and hidden lines.

use embedded_graphics::prelude::Size;
use fixel::{
    Camera, Frame, Material, Model, Part, Rgb888, RgbColor, Rotation, Stroke, Transform, Vec3,
    plane, shapes, vec3,
};
use glam::{DVec2, DVec3};

use crate::antialiasing::{area, whiteness};
use crate::support::{Dice, Memory, Picture, SMALL, Shot, degrees, fixed, for_seeds, fx, real};

const WHITE: Stroke = Stroke::new(Rgb888::WHITE);

fn distance(at: DVec2, path: &[DVec2]) -> f64 {
    let to_segment = |ends: &[DVec2]| {
        let along = ends[1] - ends[0];
        let share = (at - ends[0]).dot(along) / along.length_squared().max(1e-9);
        at.distance(ends[0] + along * share.clamp(0.0, 1.0))
    };
    path.windows(2).map(to_segment).fold(f64::MAX, f64::min)
}

fn center((x, y): (u32, u32)) -> DVec2 {
    DVec2::new(x.into(), y.into()) + 0.5
}

/// Some places in and about the picture, and points at any depth that show there.
fn zigzag(dice: &mut Dice, shot: &Shot) -> (Vec<DVec2>, Vec<Vec3>) {
    let place = |dice: &mut Dice| DVec2::new(dice.between(-9.0, 73.0), dice.between(-9.0, 57.0));
    let path = vec![place(dice), DVec2::new(32.0, 24.0) + dice.point(9.0).truncate(), place(dice)];
    let points = path.iter().map(|at| fixed(shot.point(at.x, at.y, dice.between(2.0, 30.0))));
    (path.clone(), points.collect())
}

fn picture(camera: Camera, scene: impl Fn(&mut Frame)) -> Picture {
    Picture::of(SMALL, &camera, &[], scene)
}

#[test]
fn a_wide_polyline_is_the_pixels_within_half_its_width() {
    for_seeds(200, |dice| {
        let (shot, width) = (Shot::ahead(SMALL), dice.magnitude(1.2, 32.0));
        let (mut path, mut points) = zigzag(dice, &shot);
        if dice.one_in(10) {
            (path, points) = (vec![path[1]; 2], vec![points[1]; 2]);
        }
        let picture = picture(shot.camera(), |frame| {
            frame.polyline(
                points.iter().copied(),
                &WHITE.with_width(fx(width)),
                Transform::IDENTITY,
            );
        });
        for place @ (x, y) in picture.places() {
            let inside = width / 2.0 - distance(center(place), &path);
            assert!(
                inside.abs() < 0.12 || (inside > 0.0) == (picture.at(x, y) != 0),
                "{place:?} of {path:?}"
            );
        }
    });
}

#[test]
fn an_antialiased_polyline_shows_its_area() {
    for_seeds(12, |dice| {
        let (shot, width) = (Shot::ahead(SMALL), dice.magnitude(1.5, 32.0));
        let (path, points) = zigzag(dice, &shot);
        let holds = |at| distance(at, &path) < width / 2.0;
        let is_near = |place| distance(center(place), &path) < width;
        let [plain, smooth] = [shot.camera(), shot.camera().antialiased()].map(|camera| {
            let picture = picture(camera, |frame| {
                frame.polyline(
                    points.iter().copied(),
                    &WHITE.with_width(fx(width)),
                    Transform::IDENTITY,
                );
            });
            let covered = |place| if is_near(place) { area(place, holds) } else { 0.0 };
            let error = |place @ (x, y)| (whiteness(picture.at(x, y)) - covered(place)).abs();
            picture.places().map(error).sum::<f64>()
        });
        assert!(smooth < 0.35 * plain, "{smooth} of {plain} at a width of {width}");
    });
}

/// A pixel whose centre is on a side is half covered. It stays black or white if the fill and the
/// outline disagree about it, which they may only within the rounding of their slopes.
#[test]
fn the_sides_of_antialiased_lines_are_not_speckled() {
    for_seeds(10, |dice| {
        let (shot, mut greys) = (Shot::ahead(SMALL), Vec::new());
        for _ in 0..60 {
            let width = dice.magnitude(2.0, 12.0);
            let path = [-20.0, 84.0].map(|x| DVec2::new(x, dice.between(8.0, 40.0)));
            let ends = path.map(|at| fixed(shot.point(at.x, at.y, 5.0)));
            let picture = picture(shot.camera().antialiased(), |frame| {
                frame.lines(&[ends], &WHITE.with_width(fx(width)), Transform::IDENTITY);
            });
            let on_a_side = |&place: &_| (distance(center(place), &path) - width / 2.0).abs() < 0.1;
            greys.extend(
                picture.places().filter(on_a_side).map(|(x, y)| whiteness(picture.at(x, y))),
            );
        }
        let speckles = greys.iter().filter(|&grey| (grey - 0.5).abs() > 0.3).count();
        assert!(50 * speckles < greys.len(), "{speckles} of {}", greys.len());
    });
}

#[test]
fn an_antialiased_hairline_is_shared_between_two_rows() {
    let shot = Shot::in_pixels(SMALL);
    let [from, to] = [(-1.0, 10.2), (65.0, 16.8)].map(|(x, y)| fixed(shot.point(x, y, 5.0)));
    let ways: [&dyn Fn(&mut Frame); 2] = [&|frame| frame.line(from, to, Rgb888::WHITE), &|frame| {
        frame.lines(&[[from, to]], &WHITE, Transform::IDENTITY)
    }];
    for picture in ways.map(|way| picture(shot.camera().antialiased(), way)) {
        for (x, y) in picture.places() {
            let at = center((x, y));
            let wanted = (1.0 - (10.3 + at.x / 10.0 - at.y).abs()).max(0.0);
            assert!((whiteness(picture.at(x, y)) - wanted).abs() < 0.12, "at {at}");
        }
    }
}

#[test]
fn a_posed_and_clipped_polyline_is_where_its_lines_are() {
    for_seeds(300, |dice| {
        let reach = dice.magnitude(0.2, 300.0);
        let camera = Shot::random(dice, SMALL, reach).camera();
        let pose =
            Transform::new(fixed(dice.point(reach)), dice.rotation(), fixed(dice.point(3.0)));
        let points = [(); 4].map(|()| fixed(dice.point(reach)));
        let whole = picture(camera, |frame| frame.polyline(points, &WHITE, pose)).drawn();
        let apart = picture(camera, |frame| {
            for ends in points.windows(2) {
                frame.line(pose.apply(ends[0]), pose.apply(ends[1]), Rgb888::WHITE);
            }
        });
        let is_inside = |&&(x, y): &&(u32, u32)| (1..63).contains(&x) && (1..47).contains(&y);
        for &(x, y) in apart.drawn().iter().filter(is_inside) {
            assert!(whole.iter().any(|near| near.0.abs_diff(x) <= 1 && near.1.abs_diff(y) <= 1));
        }
        assert!(whole.len().abs_diff(apart.drawn().len()) <= 8);
    });
}

#[test]
fn colours_blend_evenly_in_space() {
    let shot = Shot::ahead(SMALL);
    // The first end is behind the near plane.
    let (from, to) = (DVec3::new(-1.5, 0.0, 0.0), DVec3::new(9.0, 0.0, -10.0));
    let picture = picture(shot.camera(), |frame| {
        let points = [(fixed(from), Rgb888::RED), (fixed(to), Rgb888::BLUE)];
        frame.polyline(points, &WHITE.with_width(fx(3.0)), Transform::IDENTITY);
    });
    for x in 23..53 {
        let slope = (f64::from(x) + 0.5 - 32.0) / 24.0;
        let (share, pixel) = (1.5 / (10.5 - 10.0 * slope), picture.at(x, 24));
        assert!((f64::from(pixel & 31) - 31.0 * share).abs() < 1.5, "blue at {x}");
        assert!((f64::from(pixel >> 11) - 31.0 * (1.0 - share)).abs() < 1.5, "red at {x}");
    }
}

#[test]
fn a_line_on_a_surface_is_whole_and_one_behind_it_is_hidden_unless_on_top() {
    for_seeds(100, |dice| {
        let shot = Shot { height: dice.one_in(3).then_some(4.0), ..Shot::ahead(SMALL) };
        let camera = Shot { fov: 30.0, ..shot }.camera();
        let turn = Rotation::z(degrees(dice.between(0.0, 360.0)))
            * Rotation::x(degrees(dice.between(32.0, 90.0)));
        let pose = Transform::new(vec3!(0, 0, -10), turn, vec3!(9, 1, 9));
        let stroke = WHITE.with_width(fx(dice.between(0.0, 3.0)));
        let ends = [(); 2].map(|()| dice.point(0.08) * DVec3::new(1.0, 0.0, 1.0));
        let shown = |stroke: Stroke, wall: Option<f64>| {
            let picture = picture(camera, |frame| {
                frame.lines(&[ends.map(fixed)], &stroke, pose);
                if let Some(nearer) = wall {
                    let mut pose = pose;
                    pose.position = fixed(real(pose.position) + DVec3::Z * nearer);
                    frame.draw_mesh(&plane!(2), &Material::constant(Rgb888::BLACK), pose);
                }
            });
            picture.drawn().len()
        };
        let alone = shown(stroke, None);
        assert!(alone > 0);
        assert_eq!(shown(stroke, Some(0.0)), alone);
        assert_eq!(shown(stroke, Some(2.5)), 0);
        assert_eq!(shown(stroke.on_top(), Some(2.5)), alone);
    });
}

#[test]
fn a_filled_model_hides_its_far_edges() {
    let camera = Camera::look_at(vec3!(0, 0, 4), Vec3::ZERO).with_fov(degrees(50.0));
    let parts = [Part { mesh: shapes::CUBE, material: Material::flat(Rgb888::RED) }];
    let side = real(shapes::CUBE.grid.point(shapes::CUBE.positions[0])).abs().x;
    let square = |z: f64| {
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|(x, y)| fixed(DVec3::new(x, y, z) * side))
    };
    let front = picture(camera, |frame| frame.polyline(square(1.0), &WHITE, Transform::IDENTITY));
    let hidden = picture(camera, |frame| {
        [-1.0, 1.0]
            .into_iter()
            .for_each(|z| frame.polyline(square(z), &WHITE, Transform::IDENTITY));
        frame.draw_filled(&Model::new(&parts), Rgb888::BLACK, Transform::IDENTITY);
    });
    assert!(front.drawn().len() > 40);
    front.assert_same(&hidden.pixels, "hidden lines");
}

#[test]
fn strokes_anywhere_about_the_eye_are_the_same_in_any_memory() {
    for_seeds(200, |dice| {
        let size = dice.pick(&[SMALL, Size::new(1024, 24), Size::new(24, 1024)]);
        let reach = dice.magnitude(0.2, 100.0);
        let camera = Shot::random(dice, size, reach).camera();
        let camera = if dice.one_in(2) { camera.antialiased() } else { camera };
        let spread = reach * dice.magnitude(0.3, 10.0);
        let points = dice.several(120, |dice| fixed(dice.point(spread)));
        let width = dice.pick(&[fx(1.0), fx(1.0), fx(2.5), fx(9.0)]);
        let (stroke, pose) = (Stroke::new(Rgb888::WHITE).with_width(width), dice.rotation().into());
        let draw = |mut memory: Memory| {
            memory.draw(size, &camera, &[], |frame| {
                frame.polyline(points[..60].iter().copied(), &stroke, pose);
                frame.lines(points[60..].as_chunks().0, &Stroke::new(Rgb888::RED), pose);
            })
        };
        draw(Memory::ample()).assert_same(&draw(Memory::new(200, 3)).pixels, "in regions");
    });
}
