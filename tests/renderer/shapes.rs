//! The built-in meshes, against the solids that they stand for.

use std::collections::HashMap;
use std::f64::consts::PI;

use fixel::{Mesh, cylinder, plane, shapes, sphere, torus};
use glam::{DVec2, DVec3};

use crate::support::real;

fn corners(mesh: &Mesh, triangle: [u16; 3]) -> [DVec3; 3] {
    triangle.map(|i| real(mesh.grid.point(mesh.positions[usize::from(i)])))
}

const SOLIDS: [Mesh; 7] = [
    shapes::CUBE,
    shapes::SPHERE,
    shapes::CYLINDER,
    shapes::TORUS,
    sphere!(3, 2),
    cylinder!(3),
    torus!(5, 3, 0.1),
];

#[test]
fn solids_are_closed() {
    for mesh in SOLIDS {
        let mut edges = HashMap::new();
        for triangle in mesh.triangles {
            let [a, b, c] = triangle.map(|i| mesh.positions[usize::from(i)]);
            [(a, b), (b, c), (c, a)]
                .into_iter()
                .for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
        }
        assert!(edges.iter().all(|(&(a, b), &count)| count == 1 && edges.contains_key(&(b, a))));
    }
}

#[test]
fn fine_solids_have_their_true_volumes() {
    let torus_volume = 2.0 * PI * PI * 0.75 * 0.25 * 0.25;
    for (mesh, expected) in [
        (shapes::CUBE, 8.0),
        (sphere!(48, 24), 4.0 / 3.0 * PI),
        (cylinder!(48), 2.0 * PI),
        (torus!(40, 30, 0.25), torus_volume),
    ] {
        let wedges = mesh.triangles.iter().map(|&triangle| corners(&mesh, triangle));
        let volume: f64 = wedges.map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum();
        assert!((0.985..=1.0001).contains(&(volume / expected)), "{volume}, not {expected}");
    }
}

#[test]
fn normals_face_out_and_textures_are_not_mirrored() {
    for mesh in SOLIDS[..4].iter().chain(&[shapes::PLANE, plane!(5)]) {
        for (&triangle, face_normal) in mesh.triangles.iter().zip(mesh.face_normals) {
            let [a, b, c] = corners(mesh, triangle);
            let normal = (b - a).cross(c - a).normalize();
            assert!(real(face_normal.to_vec3()).distance(normal) < 1e-4);
            for own in triangle.map(|i| real(mesh.normals[usize::from(i)].to_vec3())) {
                assert!((own.length() - 1.0).abs() < 1e-4 && own.dot(normal) > 0.95);
            }
            let [a, b, c] =
                triangle.map(|i| DVec2::from(mesh.uvs[usize::from(i)].map(|x| x.to_num())));
            assert!((b - a).perp_dot(c - a) < 0.0, "v runs down, so fronts are clockwise in it");
            assert!(a.min(b).min(c).min_element() >= 0.0 && a.max(b).max(c).max_element() <= 1.0);
        }
    }
}

#[test]
fn textures_are_upright_and_centred_on_the_front() {
    for (mesh, point, uv) in [
        (shapes::CUBE, [-1.0, 1.0, 1.0], [0.0, 0.0]),
        (shapes::PLANE, [-1.0, 0.0, -1.0], [0.0, 0.0]),
        (shapes::SPHERE, [0.0, 0.0, 1.0], [0.5, 0.5]),
        (shapes::SPHERE, [1.0, 0.0, 0.0], [0.75, 0.5]),
        (shapes::CYLINDER, [0.0, 1.0, 1.0], [0.5, 0.0]),
        (shapes::TORUS, [0.0, 0.0, 1.0], [0.5, 0.5]),
    ] {
        let vertex =
            mesh.positions.iter().position(|&at| real(mesh.grid.point(at)) == point.into());
        assert_eq!(mesh.uvs[vertex.unwrap()].map(|along| along.to_num::<f64>()), uv);
    }
}

#[test]
fn a_mesh_with_new_positions_is_drawn_where_they_are() {
    use crate::support::{Picture, SMALL};
    use fixel::{Camera, Material, Mesh, Rgb888, RgbColor, Transform, vec3};

    let scaled = |offset: i16| {
        let shrunk = |&[x, y, z]: &[i16; 3]| [x / 8 + offset, y / 8, z / 8];
        fixel::shapes::SPHERE.positions.iter().map(shrunk).collect::<Vec<_>>()
    };
    let (before, after) = (scaled(0), scaled(25_000));
    let old = Mesh::new(fixel::shapes::SPHERE.grid, &before, fixel::shapes::SPHERE.triangles);
    let center = old.grid.point([25_000, 0, 0]);
    let camera = Camera::look_at(center + vec3!(0, 0, 0.6), center);
    let draw = |mesh: Mesh| {
        Picture::of(SMALL, &camera, &[], |frame| {
            frame.draw_mesh(&mesh, &Material::constant(Rgb888::RED), Transform::IDENTITY)
        })
    };
    let fresh = draw(Mesh::new(old.grid, &after, old.triangles));
    assert!(fresh.drawn().len() > 50);
    fresh.assert_same(&draw(old.with_positions(&after)).pixels, "moved");
}
