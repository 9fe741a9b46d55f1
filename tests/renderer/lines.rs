//! Lines, points and wireframes.

use embedded_graphics::prelude::Size;
use fixel::{
    Frame, Material, Mesh, Raster, Rgb888, RgbColor, Rotation, Transform, deg, fx, shapes, vec3,
};
use glam::{DVec2, DVec3};

use crate::support::{Picture, SMALL, Shot, fixed, for_seeds, snapped};

fn picture(shot: &Shot, scene: impl Fn(&mut Frame)) -> Picture {
    Picture::of(shot.size, &shot.camera(), &[], scene)
}

/// The ends on the screen of what the near and far planes leave of a line.
fn seen(shot: &Shot, from: DVec3, to: DVec3) -> Option<[DVec2; 2]> {
    let (start, end) = (shot.project(from).1, shot.project(to).1);
    let [a, b] = [shot.near, shot.far].map(|depth| (depth - start) / (end - start));
    let (first, last) = (a.min(b).max(0.0), a.max(b).min(1.0));
    (first < last).then(|| [first, last].map(|share| shot.project(from.lerp(to, share)).0))
}

#[test]
fn a_line_has_one_pixel_at_each_step_of_its_longer_axis() {
    for_seeds(1000, |dice| {
        let reach = dice.magnitude(0.2, 100.0);
        let shot = Shot::random(dice, SMALL, reach);
        let [from, to] = [(); 2].map(|()| {
            let spread = dice.magnitude(0.3, 30.0);
            dice.point(reach * spread)
        });
        let drawn =
            picture(&shot, |frame| frame.line(fixed(from), fixed(to), Rgb888::WHITE)).drawn();
        let Some([a, b]) = seen(&shot, from, to) else { return assert_eq!(drawn, []) };

        let centers: Vec<_> =
            drawn.iter().map(|&(x, y)| DVec2::new(x.into(), y.into()) + 0.5).collect();
        let long = usize::from((b - a).y.abs() > (b - a).x.abs());
        let at = |along: f64| a.lerp(b, (along - a[long]) / (b - a)[long]);
        let span = |margin: f64| a[long].min(b[long]) - margin..a[long].max(b[long]) + margin;
        for center in &centers {
            assert!(span(0.6).contains(&center[long]), "{center} is past {a} or {b}");
            assert!(center.distance(at(center[long])) < 0.6, "{center} is off {a} to {b}");
        }
        let diagonal = ((b - a).x.abs() - (b - a).y.abs()).abs() < 0.01 * a.distance(b) + 0.1;
        for along in
            (0..64).map(|step| f64::from(step) + 0.5).filter(|along| span(-0.1).contains(along))
        {
            let on_screen = at(along).min(DVec2::new(64.0, 48.0) - at(along)).min_element() > 0.1;
            let count = centers.iter().filter(|center| center[long] == along).count();
            assert!(count == 1 || !on_screen || diagonal, "{count} at {along} of {a} to {b}");
        }
    });
}

#[test]
fn a_point_is_the_pixel_that_it_falls_in() {
    for_seeds(300, |dice| {
        let shot = Shot::random(dice, SMALL, 10.0);
        let (x, y) = (dice.below(70) as i32 - 3, dice.below(54) as i32 - 3);
        let depth = dice.magnitude(shot.near / 2.0, shot.far * 2.0);
        let [across, down] = [x, y].map(|whole| f64::from(whole) + dice.between(0.1, 0.9));
        let point = fixed(shot.point(across, down, depth));
        let shows =
            (0..64).contains(&x) && (0..48).contains(&y) && (shot.near..shot.far).contains(&depth);
        let expected = Vec::from_iter(shows.then_some((x as u32, y as u32)));
        assert_eq!(picture(&shot, |frame| frame.point(point, Rgb888::WHITE)).drawn(), expected);
    });
}

#[test]
fn a_line_is_hidden_from_where_it_pierces_a_wall() {
    for shot in [Shot::ahead(SMALL), Shot { height: Some(8.0), ..Shot::ahead(SMALL) }] {
        let (from, to) = (DVec3::new(-2.0, 0.1, -2.0), DVec3::new(6.0, 0.1, -10.0));
        let wall = Transform::at(vec3!(0, 0, -5)).rotated(Rotation::x(deg!(90))).scaled(fx!(20));
        let picture = picture(&shot, |frame| {
            frame.line(fixed(from), fixed(to), Rgb888::WHITE);
            frame.draw_mesh(&shapes::PLANE, &Material::constant(Rgb888::BLACK), wall);
            frame.point(vec3!(2, 2, -6), Rgb888::WHITE);
        });
        let columns: Vec<u32> = picture.drawn().iter().map(|&(x, _)| x).collect();
        let [start, end] =
            [from, from.lerp(to, 3.0 / 8.0)].map(|p| shot.project(p).0.x.round() as u32);
        assert_eq!(columns, Vec::from_iter(start..end));
    }
}

#[test]
fn a_wireframe_is_the_edges_of_the_triangles_that_face_the_eye() {
    for_seeds(100, |dice| {
        let shot = Shot::random(dice, Size::new(90, 70), 4.0);
        let mut material = Material::wireframe(Rgb888::WHITE);
        material.two_sided = dice.one_in(3);
        let (cube, mut edges) = (shapes::CUBE, Vec::new());
        for triangle in cube.triangles {
            let [a, b, c] = triangle.map(|i| cube.grid.point(cube.positions[usize::from(i)]));
            let normal = crate::support::real((b - a).cross(c - a).normalized());
            let sight =
                shot.height.map_or(shot.eye - crate::support::real(a), |_| shot.axes().z_axis);
            if normal.dot(sight.normalize()).abs() < 0.05 {
                return;
            } else if material.two_sided || normal.dot(sight) > 0.0 {
                edges.extend([(a, b), (b, c), (c, a)]);
            }
        }
        let wires =
            picture(&shot, |frame| frame.draw_mesh(&cube, &material, Transform::IDENTITY)).drawn();
        let lines = picture(&shot, |frame| {
            edges.iter().for_each(|&(a, b)| frame.line(a, b, Rgb888::WHITE))
        })
        .drawn();
        let strays = |these: &[(u32, u32)], those: &[(u32, u32)]| {
            let inner = these.iter().filter(|(x, y)| (1..89).contains(x) && (1..69).contains(y));
            inner
                .filter(|a| !those.iter().any(|b| a.0.abs_diff(b.0) <= 1 && a.1.abs_diff(b.1) <= 1))
                .count()
        };
        assert!(strays(&wires, &lines) + strays(&lines, &wires) <= 1, "{shot:?}");
    });
}

#[test]
fn a_wireframe_keeps_its_edges_when_the_near_plane_barely_cuts_a_corner() {
    let shot = Shot::ahead(SMALL);
    let points = [(10.0, 8.0, 1.0), (20.0, 40.0, 3.0), (55.0, 20.0, 2.0)];
    let (grid, positions, _) = snapped(&points.map(|(x, y, depth)| shot.point(x, y, depth)));
    for triangle in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
        let [whole, cut] = [0.999, 1.0001].map(|near| {
            let scene = |frame: &mut Frame| {
                let wires = Material::wireframe(Rgb888::WHITE);
                frame.draw_mesh(
                    &Mesh::new(grid, &positions, &[triangle]),
                    &wires,
                    Transform::IDENTITY,
                );
            };
            picture(&Shot { near, ..shot }, scene)
        });
        assert_eq!((whole.stats.clipped, cut.stats.clipped), (0, 1));
        assert!(whole.drawn().len().abs_diff(cut.drawn().len()) <= 2);
    }
}

/// The pixels that a red wireframe shows when it is drawn after a `solid`, or alone.
fn edges_shown(shot: &Shot, pose: Transform, raster: Raster, solid: Option<Transform>) -> usize {
    let picture = picture(shot, |frame| {
        if let Some(place) = solid {
            frame.draw_mesh(&shapes::SPHERE, &Material::constant(Rgb888::GREEN), place);
        }
        frame.draw_mesh(
            &shapes::SPHERE,
            &Material::wireframe(Rgb888::RED).with_raster(raster),
            pose,
        );
    });
    picture.pixels.iter().filter(|&&pixel| pixel == 0xf800).count()
}

#[test]
fn a_biased_wireframe_shows_on_its_own_solid() {
    for_seeds(20, |dice| {
        let shot = Shot::ahead(Size::new(320, 240));
        let center = fixed(shot.point(160.0, 120.0, dice.between(2.0, 4.0)));
        let pose = Transform::new(center, dice.rotation(), vec3!(1, 1, 1));
        let alone = edges_shown(&shot, pose, Raster::OPAQUE, None);
        let biased =
            edges_shown(&shot, pose, Raster { depth_bias: 1, ..Raster::OPAQUE }, Some(pose));
        assert!(alone > 500 && biased * 100 >= alone * 95, "{biased} of {alone}");
    });
}

#[test]
fn a_wireframe_without_a_depth_test_shows_through_a_solid() {
    let shot = Shot::ahead(SMALL);
    let [near, far] = [3.0, 8.0].map(|depth| {
        Transform::new(fixed(shot.point(32.0, 24.0, depth)), Rotation::IDENTITY, vec3!(1, 1, 1))
    });
    let through = Raster { depth_test: false, ..Raster::OPAQUE };
    let alone = edges_shown(&shot, far, Raster::OPAQUE, None);
    assert!(alone > 10);
    assert_eq!(edges_shown(&shot, far, Raster::OPAQUE, Some(near)), 0);
    assert_eq!(edges_shown(&shot, far, through, Some(near)), alone);
}
