use embedded_graphics::prelude::Point;
use fixel::math::{Aabb, Plane, Sphere};
use fixel::toolkit::animation::{Figure, Rig};
use fixel::toolkit::{Assembly, Group, Lod, Octree, Random, Ray, Viewport};
use fixel::{Camera, Material, Mesh, Model, Part, Projection, Rgb888, RgbColor, Transform, Vec3};
use fixel::{Fx, Grid, Light, Rotation, Shadow, ShadowLight, deg, fx, shapes, vec3};

use crate::picture;
use crate::support::{SIZE, camera, cross, dot, lit, minus, point, pose, real};

static RING: Model = fixel_macros::include_model!("tests/scenes/meshes/knot.obj", fit = 3);

/// Möller and Trumbore's test on every triangle: the distance and index of each that is hit, and
/// how near the hit is to an edge.
fn brute_force(
    mesh: &Mesh,
    pose: &Transform,
    from: Vec3,
    toward: Vec3,
) -> Vec<(f64, usize, f64, bool)> {
    let unit = real(toward).map(|along| along / dot(real(toward), real(toward)).sqrt());
    let corners: Vec<_> =
        mesh.positions.iter().map(|&at| real(pose.apply(mesh.grid.point(at)))).collect();
    let hits = mesh.triangles.iter().enumerate().filter_map(|(index, triangle)| {
        let [a, b, c] = triangle.map(|i| corners[usize::from(i)]);
        let (ab, ac, offset) = (minus(b, a), minus(c, a), minus(real(from), a));
        let (p, q) = (cross(unit, ac), cross(offset, ab));
        let [u, v, distance] = [dot(offset, p), dot(unit, q), dot(ac, q)].map(|x| x / dot(ab, p));
        let inside = u.min(v).min(1.0 - u - v);
        (inside > -0.01 && distance > 0.0).then_some((distance, index, inside, dot(ab, p) > 0.0))
    });
    hits.collect()
}

#[test]
fn a_ray_hits_the_triangle_that_f64_says() {
    let (mut random, mesh, mut hits) = (Random::new(1), &RING.parts[0].mesh, 0);
    assert!(!mesh.clusters.is_empty());
    for _ in 0..500 {
        let (pose, two_sided) = (pose(&mut random, 50), random.below(2) == 0);
        let reach = [2, 60][usize::from(random.below(2))];
        let from = pose.position + point(&mut random, reach);
        let toward = pose.position + point(&mut random, 2) - from;
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| real(pose.apply_to_offset(axis)));
        let mirrored = dot(cross(x, y), z) < 0.0;
        let mut expected = brute_force(mesh, &pose, from, toward);
        expected.retain(|&(.., counter_clockwise)| two_sided || counter_clockwise != mirrored);
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        if expected.first().is_some_and(|hit| hit.2 < 0.01) {
            continue;
        }
        let got = Ray::new(from, toward).hit_mesh(mesh, &pose, two_sided);
        assert_eq!(got.map(|hit| hit.triangle), expected.first().map(|hit| hit.1));
        if let Some(hit) = got {
            assert!((hit.distance.to_num::<f64>() - expected[0].0).abs() < 0.002);
            let corner = |i: u16| real(pose.apply(mesh.grid.point(mesh.positions[usize::from(i)])));
            let [a, b, c] = mesh.triangles[hit.triangle].map(corner);
            let normal = cross(minus(b, a), minus(c, a));
            let facing = -dot(normal, real(toward)).signum() / dot(normal, normal).sqrt();
            assert!((dot(normal, real(hit.normal)) * facing - 1.0).abs() < 1e-4);
            let enough = Ray::new(from, toward).with_length(hit.distance);
            assert_eq!(enough.hit_mesh(mesh, &pose, two_sided), got);
            let short = Ray::new(from, toward).with_length(hit.distance - fx!(0.001));
            assert_eq!(short.hit_mesh(mesh, &pose, two_sided), None);
            hits += 1;
        }
    }
    assert!(hits > 120, "{hits}");
}

#[test]
fn no_ray_slips_through_a_corner_or_an_edge() {
    let (mut random, mesh) = (Random::new(2), shapes::CUBE);
    for _ in 0..100 {
        let pose = pose(&mut random, 50);
        for triangle in mesh.triangles {
            let [a, b, _] =
                triangle.map(|i| pose.apply(mesh.grid.point(mesh.positions[usize::from(i)])));
            for target in [a, a.lerp(b, fx!(0.5))] {
                let ray = Ray::new(pose.position, target - pose.position);
                assert!(ray.hit_mesh(&mesh, &pose, true).is_some());
            }
        }
    }
}

#[test]
fn a_touch_picks_the_object_that_is_drawn_there() {
    let mut random = Random::new(3);
    let part = |index: u8, mesh| Part {
        mesh,
        material: Material::constant(Rgb888::new(0, index << 2, 0)),
    };
    let parts: Vec<_> = (1..60).map(|index| [part(index, shapes::CUBE)]).collect();
    let objects: Vec<_> =
        parts.iter().map(|parts| (Model::new(parts), pose(&mut random, 12))).collect();
    let mut tree =
        Octree::<usize, 64, 64>::new(Aabb { min: vec3!(-12, -12, -12), max: vec3!(12, 12, 12) });
    for (index, (model, pose)) in objects.iter().enumerate() {
        tree.insert(model.bounds().transformed(pose).bounding_box(), index).unwrap();
    }
    let (mut touched, mut differing) = (0, 0);
    for _ in 0..12 {
        let camera = camera(&mut random, 16);
        let viewport = Viewport::new(&camera, SIZE);
        let pixels = picture!(&camera, &[], |frame| {
            objects.iter().for_each(|(model, pose)| frame.draw(model, *pose));
        });
        for (at, pixel) in (0..).zip(pixels).step_by(17) {
            let ray = viewport.ray(Point::new(at % SIZE.width as i32, at / SIZE.width as i32));
            let hit = |index: usize| ray.hit(&objects[index].0, &objects[index].1);
            let picked =
                tree.pick(&ray, |item| hit(*item.value)).map(|(item, hit)| (*item.value, hit));
            let every = (0..objects.len()).filter_map(|index| Some((index, hit(index)?)));
            assert_eq!(picked, every.min_by_key(|(_, hit)| hit.distance));
            touched += usize::from(picked.is_some());
            differing += usize::from(picked.map_or(0, |(index, _)| index as u16 + 1) != pixel >> 5);
        }
    }
    // The rasteriser moves corners by up to a 64th of a pixel, so a centre on an edge may differ.
    assert!(touched > 1500 && differing * 200 < touched, "{differing} of {touched}");
}

#[test]
fn points_project_as_f64_says_and_where_the_renderer_draws_them() {
    let (mut random, mut drawn) = (Random::new(4), 0);
    for _ in 0..400 {
        let (camera, at) = (camera(&mut random, 30), point(&mut random, 12));
        let (viewport, offset) = (Viewport::new(&camera, SIZE), real(at - camera.position));
        let [x, y, depth] =
            [Vec3::X, Vec3::Y, -Vec3::Z].map(|axis| dot(offset, real(camera.rotation.apply(axis))));
        let span = match camera.projection {
            Projection::Perspective { fov } => {
                2.0 * depth * (fov.to_degrees().to_num::<f64>() / 2.0).to_radians().tan()
            }
            Projection::Orthographic { height } => height.to_num(),
        };
        let projected = viewport.project(at);
        assert_eq!(
            projected.is_some(),
            (camera.near.to_num::<f64>()..camera.far.to_num()).contains(&depth)
        );
        let (x, y) = (48.0 + x / span * 64.0, 32.0 - y / span * 64.0);
        let Some(got) = projected.filter(|_| (0.0..96.0).contains(&x) && (0.0..64.0).contains(&y))
        else {
            continue;
        };
        assert!(
            (got.x.to_num::<f64>() - x).abs() < 0.02 && (got.y.to_num::<f64>() - y).abs() < 0.02
        );
        assert!((got.depth.to_num::<f64>() - depth).abs() < 0.001);
        let size = viewport.size_on_screen(&Sphere { center: at, radius: fx!(0.5) });
        assert!((size.to_num::<f64>() * span / 64.0 - 1.0).abs() < 0.001);
        assert!((viewport.length_of_pixels(size, at) - fx!(1)).abs() < fx!(0.001));
        if [x, y].iter().all(|along| (0.05..0.95).contains(&along.fract())) {
            let pixels = picture!(&camera, &[], |frame| frame.point(at, Rgb888::WHITE));
            assert_eq!(lit(&pixels), [got.pixel().into()]);
            let ray = viewport.ray(got.pixel());
            let back = viewport.project(ray.at(fx!(10))).unwrap();
            assert!((back.x - got.x.floor() - fx!(0.5)).abs() < fx!(0.01));
            assert!((back.y - got.y.floor() - fx!(0.5)).abs() < fx!(0.01));
            drawn += 1;
        }
    }
    assert!(drawn > 100);
}

#[test]
fn detail_follows_the_size_on_screen() {
    static COARSE: Model =
        fixel_macros::include_model!("tests/scenes/meshes/knot.obj", fit = 3, triangles = 200);
    static KNOT: Lod = Lod::new(&[(&RING, 32), (&COARSE, 4)]);
    // At 90 degrees, 64 pixels show twice the depth.
    let viewport = Viewport::new(&Camera::look_at(Vec3::ZERO, -Vec3::Z).with_fov(deg!(90)), SIZE);
    let triangles = |radii: Fx, scale: Fx| {
        let pose = Transform::at(-Vec3::Z * (radii * KNOT.bounds().radius)).scaled(scale);
        KNOT.select(&viewport, &pose).map(|model| model.parts[0].mesh.triangles.len())
    };
    let (fine, coarse) = (RING.parts[0].mesh.triangles.len(), COARSE.parts[0].mesh.triangles.len());
    assert!(coarse <= 200 && fine > 200);
    let depths = [fx!(0), fx!(1.7), fx!(2.3), fx!(15), fx!(17)];
    assert_eq!(
        depths.map(|radii| triangles(radii, fx!(1))),
        [Some(fine), Some(fine), Some(coarse), Some(coarse), None]
    );
    assert_eq!(triangles(fx!(17), fx!(10)), Some(fine));
}

#[test]
fn a_point_is_visible_unless_it_is_hidden_or_out_of_the_picture() {
    let eye = Camera::look_at(vec3!(3, 2, 6), Vec3::ZERO);
    for camera in [eye, eye.orthographic(fx!(6))] {
        let viewport = Viewport::new(&camera, SIZE);
        let cube = |ray: &Ray| ray.hit_mesh(&shapes::CUBE, &Transform::IDENTITY, false);
        for point in [vec3!(0.2, 0.3, 1), vec3!(1, -0.5, 0), vec3!(0, 1, -0.9), vec3!(0, 2, -3)] {
            let pixel = viewport.project(point).unwrap().pixel();
            assert_eq!(viewport.visible(point, cube), Some(pixel));
        }
        for point in [vec3!(0, 0, -1), vec3!(0, 0, 0.7), vec3!(0, -5, 3), vec3!(6, 4, 12)] {
            assert_eq!(viewport.visible(point, cube), None, "{point:?}");
        }
    }
}

#[test]
fn a_figure_is_picked_and_casts_its_shadow_in_its_present_pose() {
    static DINO: Rig =
        fixel_macros::include_model!("examples/animation/dino.glb", animated, fit = 2);
    let mut dino = Figure::new(&DINO, [0; DINO.words()]).unwrap();
    dino.pose(|pose| pose.sample(DINO.clip("walk").unwrap(), fx!(0.3)));
    let place = Transform::at(vec3!(0, 2, 0)).rotated(Rotation::z(deg!(90)));
    let camera = Camera::look_at(vec3!(0, 9, 0), Vec3::ZERO).orthographic(fx!(2.2));
    let lights = [Light::ambient(Rgb888::WHITE)];
    let drawn = picture!(&camera, &lights, |frame| dino.draw(frame, place));
    let ground = Plane::new(Vec3::ZERO, Vec3::Y).unwrap();
    let shadow = Shadow { opacity: 255, ..Shadow::new(ground, ShadowLight::Directional(-Vec3::Y)) };
    let floor = picture!(&camera, &lights, |frame| {
        let white = Material::constant(Rgb888::WHITE);
        frame.draw_mesh(&shapes::PLANE, &white, Transform::IDENTITY.scaled(fx!(4)));
        dino.draw_shadow(frame, place, &shadow);
    });
    let (viewport, width) = (Viewport::new(&camera, SIZE), SIZE.width as usize);
    let is_hit = |at: usize| {
        dino.hit(&viewport.ray(Point::new((at % width) as i32, (at / width) as i32)), place)
            .is_some()
    };
    let covered = lit(&drawn).len();
    let mispicked = (0..drawn.len()).filter(|&at| is_hit(at) != (drawn[at] != 0)).count();
    let misshadowed = floor.iter().zip(&drawn).filter(|(a, b)| (**a != !0) != (**b != 0)).count();
    assert!(
        covered > 300 && mispicked.max(misshadowed) < covered / 40,
        "{mispicked} {misshadowed}"
    );
}

#[test]
fn named_parts_are_found_by_a_hit_and_changed_at_a_draw() {
    let part = |x, color| Part {
        mesh: Mesh { grid: Grid { origin: Vec3::X * x, ..shapes::CUBE.grid }, ..shapes::CUBE },
        material: Material::constant(color),
    };
    let parts =
        [part(fx!(-3), Rgb888::RED), part(fx!(0), Rgb888::GREEN), part(fx!(3), Rgb888::RED)];
    let groups =
        [("arm", 0, 3), ("hand", 1, 1)].map(|(name, first, count)| Group { name, first, count });
    let robot = Assembly { model: Model::new(&parts), groups: &groups };
    let names = [-3, 0, 3].map(|x| {
        let ray = Ray::new(Vec3::new(Fx::from_num(x), fx!(0), fx!(5)), -Vec3::Z);
        robot.name_of(ray.hit(&robot.model, &Transform::IDENTITY).unwrap().part)
    });
    assert_eq!((names, robot.name_of(3)), (["arm", "hand", "arm"], ""));

    let (camera, blue) =
        (Camera::look_at(vec3!(0, 0, 9), Vec3::ZERO), Material::constant(Rgb888::BLUE));
    let changed = picture!(&camera, &[], |frame| {
        robot.draw_with(frame, Transform::IDENTITY, |name, _| (name == "hand").then_some(blue));
    });
    let hand = robot.part("hand").unwrap().parts[0].mesh;
    let alone = picture!(&camera, &[], |frame| frame.draw_mesh(&hand, &blue, Transform::IDENTITY));
    assert!(changed == alone && alone.contains(&0x1f));
}
