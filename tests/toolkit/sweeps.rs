use fixel::toolkit::{Chase, Random, Sweep, seconds};
use fixel::{Angle, Fx, Mesh, Model, Rotation, Transform, Vec3, deg, fx, shapes, vec3};
use glam::DVec3;

use crate::support::{point, pose, real};

static RING: Model =
    fixel_macros::include_model!("tests/scenes/meshes/knot.obj", fit = 3, triangles = 300);

type Triangle = [DVec3; 3];

fn triangles(mesh: &Mesh, pose: &Transform) -> Vec<Triangle> {
    let corner = |i: u16| real(pose.apply(mesh.grid.point(mesh.positions[usize::from(i)]))).into();
    mesh.triangles.iter().map(|triangle| triangle.map(corner)).collect()
}

fn closest([a, b, c]: Triangle, point: DVec3) -> DVec3 {
    let (normal, edges) = ((b - a).cross(c - a).normalize(), [(a, b), (b, c), (c, a)]);
    if edges.iter().all(|&(p, q)| (q - p).cross(point - p).dot(normal) >= 0.0) {
        return point - normal * normal.dot(point - a);
    }
    let feet = edges
        .map(|(p, q)| p.lerp(q, ((point - p).dot(q - p) / p.distance_squared(q)).clamp(0., 1.)));
    feet.into_iter().min_by(|p, q| p.distance(point).total_cmp(&q.distance(point))).unwrap()
}

fn clearance(triangles: &[Triangle], point: Vec3) -> f64 {
    let point = real(point).into();
    triangles.iter().map(|&each| closest(each, point).distance(point)).fold(f64::MAX, f64::min)
}

/// The distance at which a sphere first touches any face, edge or corner, each in closed form.
fn first_touch(triangles: &[Triangle], from: DVec3, unit: DVec3, radius: f64) -> f64 {
    let ball = |offset: DVec3, velocity: DVec3| {
        let (a, b) = (velocity.length_squared(), offset.dot(velocity));
        (-b - (b * b - a * (offset.length_squared() - radius * radius)).sqrt()) / a
    };
    let touches = triangles.iter().flat_map(|&triangle @ [a, b, c]| {
        let normal = (b - a).cross(c - a).normalize();
        let faces = [radius, -radius].map(|side| (side - normal.dot(from - a)) / normal.dot(unit));
        let edges = [(a, b), (b, c), (c, a)]
            .map(|(p, q)| ball((from - p).reject_from(q - p), unit.reject_from(q - p)));
        let candidates =
            faces.into_iter().chain(edges).chain(triangle.map(|p| ball(from - p, unit)));
        candidates.filter(move |&distance| {
            let center = from + unit * distance;
            distance >= 0.0 && closest(triangle, center).distance(center) < radius + 1e-7
        })
    });
    touches.fold(f64::MAX, f64::min)
}

#[test]
fn a_sweep_stops_where_f64_says() {
    let (mut random, mut hits, mut misses) = (Random::new(1), 0, 0);
    for case in 0..600 {
        let mesh = [&RING.parts[0].mesh, &shapes::CUBE][case % 2];
        let pose = pose(&mut random, 50);
        let from = pose.position + point(&mut random, [4, 300][case / 2 % 2]);
        let to = pose.position + point(&mut random, 4);
        let radius = [fx!(0.01), fx!(0.3), fx!(2)][case % 3];
        let (triangles, r) = (triangles(mesh, &pose), radius.to_num::<f64>());
        if clearance(&triangles, from) < r + 0.001 {
            continue;
        }
        let (start, path) = (DVec3::from(real(from)), DVec3::from(real(to - from)));
        // It must stop between where a slightly larger and a slightly smaller sphere would.
        let [earliest, latest] =
            [r + 3e-4, r - 3e-4].map(|r| first_touch(&triangles, start, path.normalize(), r));
        let sweep = Sweep::between(from, to, radius);
        let Some(hit) = sweep.hit_mesh(mesh, &pose) else {
            assert!(latest > path.length(), "case {case} passed through");
            misses += 1;
            continue;
        };
        let distance = hit.distance.to_num::<f64>();
        assert!((earliest..=latest.min(path.length())).contains(&distance), "case {case}");
        let center = start + path.normalize() * distance;
        let away = center - closest(triangles[hit.triangle], center);
        assert!(away.distance(DVec3::from(real(hit.normal)) * r) < 5e-4, "case {case}");
        hits += 1;
    }
    assert!(hits > 150 && misses > 100, "{hits} and {misses}");
}

#[test]
fn a_sliding_sphere_never_leaves_a_closed_room_or_sinks_into_it() {
    let mut random = Random::new(2);
    // The last is a wedge, whose walls meet at 11 degrees.
    let sheared = Transform::from_axes(Vec3::ZERO, [Vec3::X, Vec3::Y, vec3!(5, 0, 1)]);
    for case in 0..30 {
        let mesh = [shapes::CUBE, fixel::sphere!(8, 4), shapes::CUBE][case % 3];
        let shape = if case % 3 == 2 { sheared } else { Transform::IDENTITY };
        let pose = pose(&mut random, 1000) * shape;
        let (walls, radius) = (triangles(&mesh, &pose), [fx!(0.002), fx!(0.1)][case % 2]);
        let (mut position, mut push, middle) = (pose.position, Vec3::ZERO, real(pose.position));
        for step in 0..200 {
            if step % 20 == 0 {
                push = point(&mut random, 1) * [fx!(0.05), fx!(1), fx!(500)][step / 20 % 3];
            }
            let sweep = Sweep::between(position, position + push, radius);
            position = sweep.slide(|sweep| sweep.hit_mesh(&mesh, &pose));
            for &[a, b, c] in &walls {
                let normal = (b - a).cross(c - a).normalize();
                let inward = normal * normal.dot(DVec3::from(middle) - a).signum();
                let gap = inward.dot(DVec3::from(real(position)) - a) - radius.to_num::<f64>();
                assert!(gap > -3e-4, "case {case}, step {step}: {gap}");
            }
        }
    }
}

#[test]
fn a_slide_keeps_the_motion_along_a_floor_of_many_triangles_and_along_a_crease() {
    let tilt = Rotation::xyz(deg!(20), deg!(35), deg!(-10));
    let floor = Transform::from(tilt).scaled(fx!(10));
    let wall = floor.rotated(Rotation::x(deg!(60)));
    let tiles = fixel::plane!(20);
    let hit = |sweep: &Sweep| {
        let hits = [floor, wall].into_iter().filter_map(|pose| sweep.hit_mesh(&tiles, &pose));
        hits.min_by_key(|hit| hit.distance)
    };
    // Pressed down all the way, it reaches the wall halfway and goes on along the crease.
    let mut position = tilt.apply(vec3!(-5, 0.5, 3));
    for _ in 0..100 {
        let push = tilt.apply(vec3!(0.1, -0.05, -0.05));
        position = Sweep::between(position, position + push, fx!(0.5)).slide(hit);
    }
    let from_wall = 0.5 * 30f64.to_radians().tan();
    let end = DVec3::from(real(tilt.inverse().apply(position)));
    assert!(end.distance(DVec3::new(5.0, 0.5, from_wall)) < 0.02, "{end}");
}

#[test]
fn a_sphere_that_overlaps_a_wall_may_leave_it_and_go_no_deeper() {
    let wall = |sweep: &Sweep| sweep.hit_mesh(&shapes::CUBE, &Transform::IDENTITY);
    let from = vec3!(0.2, 0, 1.25);
    let toward = |offset| Sweep::between(from, from + offset, fx!(0.5));
    assert_eq!(wall(&toward(vec3!(0.2, 0.3, 0.01))), None);
    let hit = wall(&toward(vec3!(0, 0, -9))).unwrap();
    assert_eq!((hit.distance, hit.normal), (Fx::ZERO, Vec3::Z));
}

#[test]
fn a_chase_camera_stays_inside_a_room_and_backs_off_again() {
    let room = Transform::IDENTITY.scaled(fx!(5));
    let (mut chase, walls) =
        (Chase::new(vec3!(0, 1, 4), Vec3::ZERO), triangles(&shapes::CUBE, &room));
    let mut watch = |subject: Vec3, yaw: Angle| {
        chase.follow(subject, yaw, fx!(0.1));
        chase.avoid(subject, fx!(0.3), |sweep| sweep.hit_mesh(&shapes::CUBE, &room));
        chase.camera().position
    };
    for step in 0..100 {
        let eye = watch(vec3!(4, 0, 4), deg!(7) * step);
        assert!(eye.x.max(eye.z) < 5 && clearance(&walls, eye) > 0.299, "{eye:?}");
    }
    let settled = (0..50).map(|_| watch(Vec3::ZERO, Angle::ZERO)).last().unwrap();
    assert!((settled - vec3!(0, 1, 4)).length() < 0.01);
}

#[test]
fn seconds_are_the_nearest_step() {
    let mut random = Random::new(3);
    for microseconds in (0..2000).map(|i| random.bits() >> (i % 32)).chain([u32::MAX]) {
        let error = seconds(microseconds).to_num::<f64>() - f64::from(microseconds) / 1e6;
        assert!(error.abs() * 65536.0 < 0.55, "{microseconds}");
    }
}
