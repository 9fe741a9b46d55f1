use std::array;

use embedded_graphics::prelude::Point;
use fixel::toolkit::{Blob, HeightGrid, Viewport};
use fixel::{Camera, Fx, Material, Rgb888, RgbColor, Transform, Vec3, fx, shapes, vec3};
use glam::DVec3;

use crate::picture;
use crate::support::{SIZE, real};

#[test]
fn a_height_grid_has_the_points_and_normals_of_its_function() {
    let height = |x: f64, z: f64| 0.5 * (0.8 * x).sin() * (0.5 * z).cos() + 0.1 * z;
    let place = |column: usize, row: usize| (column as f64 / 8.0 - 2.5, row as f64 / 8.0 - 1.4375);
    let mut surface = HeightGrid::<41, 24>::new(fx!(0.125), fx!(1));
    surface.set(&array::from_fn(|row| {
        array::from_fn(|column| Fx::from_num(height(place(column, row).0, place(column, row).1)))
    }));
    let mesh = surface.mesh();
    for (vertex, normal) in mesh.normals.iter().enumerate() {
        let (x, z) = place(vertex % 41, vertex / 41);
        let point = surface.point(vertex % 41, vertex / 41).unwrap();
        assert!(DVec3::new(x, height(x, z), z).distance(real(point).into()) < 2e-4);
        assert!(mesh.bounds().contains(point));
        let fall = |dx, dz| height(x - dx, z - dz) - height(x + dx, z + dz);
        let expected = DVec3::new(fall(1e-5, 0.0), 2e-5, fall(0.0, 1e-5)).normalize();
        let is_inside = x.abs() < 2.5 && z.abs() < 1.4;
        let error = expected.distance(real(normal.to_vec3()).into());
        assert!(error < if is_inside { 0.002 } else { 0.025 }, "{error} at {x}, {z}");
    }
    // The triangles face up, and cover the rectangle once.
    let areas = mesh.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|i| mesh.grid.point(mesh.positions[usize::from(i)]));
        (b - a).cross(c - a).y
    });
    assert!(areas.clone().all(|twice| twice == fx!(1.0 / 64.0)) && areas.count() == 2 * 40 * 23);
}

#[test]
fn a_blob_darkens_the_ground_under_it_and_nothing_else() {
    let mut ridge = HeightGrid::<5, 5>::new(fx!(1), fx!(2));
    ridge.set(&array::from_fn(|row| [0, 0, 3, 1, 1].map(|y| fx!(0.2) * (y + row as i32 / 3))));
    let step = Transform::new(vec3!(-0.9, 0, 1), fixel::Rotation::IDENTITY, vec3!(-0.5, 0.7, 0.5));
    let ground = [(ridge.mesh(), Transform::IDENTITY), (shapes::CUBE, step)];
    let mut blob = Blob::new(vec3!(-0.1, 2, 0.3), fx!(1), fx!(3));
    ground.iter().for_each(|(mesh, pose)| blob.fall_on_mesh(mesh, pose));

    let camera = Camera::look_at(vec3!(0.5, 4.5, 2), Vec3::ZERO);
    let pixels = picture!(&camera, &[], |frame| {
        let white = Material::constant(Rgb888::WHITE);
        ground.iter().for_each(|(mesh, pose)| frame.draw_mesh(mesh, &white, *pose));
        blob.draw(frame);
    });
    let (viewport, mut shaded) = (Viewport::new(&camera, SIZE), 0);
    for (at, pixel) in (0..).zip(pixels) {
        let ray = viewport.ray(Point::new(at % SIZE.width as i32, at / SIZE.width as i32));
        let hits = ground.iter().filter_map(|(mesh, pose)| ray.hit_mesh(mesh, pose, false));
        let Some(hit) = hits.min_by_key(|hit| hit.distance) else { continue };
        let [x, _, z] = real(ray.at(hit.distance));
        let (from_middle, is_dark) = ((x + 0.1).hypot(z - 0.3), pixel != 0 && pixel != !0);
        if from_middle < 0.93 && hit.normal.y > 0.5 || from_middle > 1.3 {
            assert_eq!(is_dark, from_middle < 1.0, "at {x}, {z}");
        }
        shaded += usize::from(is_dark);
    }
    assert!(shaded > 300, "{shaded}");
}
