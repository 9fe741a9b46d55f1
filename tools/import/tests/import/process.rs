use std::collections::HashMap;

use fixel_import::asset::Mesh;
use fixel_import::{BakedEdges, Options, Scale};
use glam::{DVec3, Vec2};

use crate::support::*;

fn mesh(text: &str, options: Options) -> Mesh {
    try_parse("a.obj", text, &options).unwrap().meshes.remove(0)
}

#[test]
fn missing_normals_are_smooth_up_to_the_crease_angle() {
    let ball = mesh(&sphere(12), Options::default());
    assert!(ball.vertices.iter().all(|v| v.normal.as_dvec3().dot(v.position) > 0.999));

    let sharp = mesh(&sample_text("wedge.obj"), Options::default());
    for (triangle, face) in sharp.triangles.iter().zip(faces(&sharp)) {
        let normals =
            triangle.corners.map(|corner| sharp.vertices[corner as usize].normal.as_dvec3());
        assert!(normals.iter().all(|normal| normal.distance(face.normalize()) < 1e-6));
    }
    let round =
        mesh(&sample_text("wedge.obj"), Options { crease: Some(180.0), ..Options::default() });
    assert!(round.vertices[0].normal.as_dvec3().distance(DVec3::NEG_ONE.normalize()) < 1e-6);
}

#[test]
fn a_soup_of_triangles_is_welded() {
    let options = Options { crease: Some(180.0), ..Options::default() };
    assert_eq!(
        try_parse("a.stl", sample_text("wedge.stl"), &options).unwrap().meshes[0].vertices.len(),
        4
    );
}

#[test]
fn options_place_the_model_and_keep_it_facing_outward() {
    let none = Options::default;
    for (options, min, max, expected_volume) in [
        (Options { axes: "x,z,-y".parse().ok(), ..none() }, [0., 0., -2.], [1., 3., 0.], 1.0),
        (Options { axes: "yxz".parse().ok(), ..none() }, [0., 0., 0.], [2., 1., 3.], 1.0),
        (Options { scale: Some(Scale([-2., 1., 1.])), ..none() }, [-2., 0., 0.], [0., 2., 3.], 2.0),
        (Options { rotate: Some([90., 90., 0.]), ..none() }, [0., -3., -1.], [2., 0., 0.], 1.0),
        (Options { center: true, ..none() }, [-0.5, -1., -1.5], [0.5, 1., 1.5], 1.0),
        (Options { fit: Some(6.0), ..none() }, [-1., -2., -3.], [1., 2., 3.], 8.0),
        (Options { invert_winding: true, ..none() }, [0., 0., 0.], [1., 2., 3.], -1.0),
    ] {
        let mesh = mesh(&sample_text("wedge.obj"), options.clone());
        let (low, high) = mesh.bounds();
        let error = low.distance(min.into())
            + high.distance(max.into())
            + (volume(&mesh) - expected_volume).abs();
        assert!(error < 1e-9, "{options:?}: {low} to {high}");
    }
    assert!("x,x,y".parse::<fixel_import::Axes>().is_err());
}

#[test]
fn texture_coordinates_are_inverted_and_then_swapped() {
    let text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0.25 0.125\nf 1/1 2/1 3/1";
    let options = Options { invert_u: true, swap_uv: true, ..Options::default() };
    assert_eq!(mesh(text, options).vertices[0].uv[0], Vec2::new(0.125, 0.75));
}

#[test]
fn a_simplified_sphere_is_closed_round_and_keeps_its_seam() {
    let ball = mesh(&sphere(40), Options { triangles: Some(500), ..Options::default() });
    assert!((490..=500).contains(&ball.triangles.len()), "{}", ball.triangles.len());
    assert!(volume(&ball) > 0.94 * 4.0 / 3.0 * std::f64::consts::PI, "{}", volume(&ball));
    let mut edges = HashMap::new();
    for (triangle, face) in ball.triangles.iter().zip(faces(&ball)) {
        let corners = ball.positions(triangle);
        assert!(face.dot(corners[0]) > 0.0, "a face turned inward");
        let u = triangle.corners.map(|corner| ball.vertices[corner as usize].uv[0].x);
        let at_pole = corners.iter().any(|corner| corner.y.abs() > 0.95);
        assert!(
            at_pole || (u[0] - u[1]).abs().max((u[1] - u[2]).abs()) < 0.3,
            "a face crosses the seam"
        );
        for k in 0..3 {
            let [from, to] = [k, (k + 1) % 3].map(|k| corners[k].to_array().map(f64::to_bits));
            *edges.entry((from.min(to), from.max(to))).or_insert(0) +=
                if from < to { 1 } else { -1 };
        }
    }
    assert!(edges.values().all(|&balance| balance == 0), "the surface has a hole");
}

#[test]
fn a_flat_grid_keeps_its_outline_down_to_two_triangles() {
    let mut text = String::new();
    for (x, y) in (0..9).flat_map(|y| (0..9).map(move |x| (x, y))) {
        text += &format!("v {x} {y} 0\n{}", if x > 0 && y > 0 { "f -11 -10 -1 -2\n" } else { "" });
    }
    let sheet = mesh(&text, Options { triangles: Some(2), ..Options::default() });
    assert_eq!((sheet.triangles.len(), area(&sheet)), (2, 64.0));
}

#[test]
fn a_flat_side_stays_flat_beside_a_fillet() {
    // A slab two units wide, then a quarter circle of radius 0.4 in three steps.
    let arc = (0..=3).map(|n| (f64::from(n) * 30_f64.to_radians()).sin_cos());
    let profile = [(-2.0, 0.4)].into_iter().chain(arc.map(|(sin, cos)| (0.4 * sin, 0.4 * cos)));
    let strip = |(n, (x, y))| {
        format!("v {x} {y} 0\nv {x} {y} 2\n{}", if n > 0 { "f -4 -3 -1 -2\n" } else { "" })
    };
    let mesh = mesh(&profile.enumerate().map(strip).collect::<String>(), Options::default());
    for vertex in &mesh.vertices {
        let true_normal = DVec3::new(vertex.position.x.max(0.0), vertex.position.y, 0.0);
        let error = vertex.normal.as_dvec3().angle_between(true_normal).to_degrees();
        assert!(error < 0.5 || vertex.position.y < 0.01, "{error} at {}", vertex.position);
    }
}

#[test]
fn feature_edges_are_creases_and_borders() {
    let lengths = |text: &str, crease| {
        let (files, options) =
            (folder(&[("a.obj", text.as_bytes())]), Options { crease, ..Options::default() });
        let edges =
            BakedEdges::import(&files.path().join("a.obj"), &options, &mut Default::default());
        edges
            .unwrap()
            .0
            .iter()
            .map(|&[from, to]| (to - from).length().to_num())
            .collect::<Vec<f64>>()
    };
    assert_eq!(lengths(CUBE, None), [2.0; 12], "no diagonals");
    assert_eq!(lengths(&CUBE.replace("f 4 8 7 3", ""), Some(90.0)), [2.0; 4], "only the rim");
    assert_eq!(lengths(&sphere(12), None), [0.0; 0], "no seam");
}
