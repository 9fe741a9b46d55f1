//! What simplifying keeps besides the shape.

use std::f64::consts::{PI, TAU};

use crate::walls::*;

/// A ball as OBJ, in red, white or black.
fn ball([x, y, z]: [f64; 3], radius: f64, rings: usize, material: &str) -> String {
    let (mut text, columns) = (format!("usemtl {material}\n"), 2 * rings);
    for (ring, column) in (0..=rings).flat_map(|ring| (0..=columns).map(move |it| (ring, it))) {
        let (sin, cos) = (TAU * column as f64 / columns as f64).sin_cos();
        let (out, down) = (PI * ring as f64 / rings as f64).sin_cos();
        text += &format!(
            "v {} {} {}\n",
            x + radius * out * sin,
            y - radius * down,
            z + radius * out * cos
        );
        if ring > 0 && column > 0 {
            text += &format!("f -{} -{} -1 -2\n", columns + 3, columns + 2);
        }
    }
    text
}

fn simplified(balls: &[String], triangles: usize) -> Shown {
    let (obj, mtl) = (
        "mtllib a.mtl\n".to_owned() + &balls.concat(),
        "newmtl white\nnewmtl black\nKd 0 0 0\nnewmtl red\nKd 1 0 0",
    );
    let keys = format!("import = {{ triangles = {triangles} }}");
    let shown = Shown::new(&[("a.obj", obj.as_bytes()), ("a.mtl", mtl.as_bytes())], &keys);
    assert!(
        shown.model.parts.iter().map(|part| part.mesh.mesh().triangles.len()).sum::<usize>()
            <= triangles
    );
    shown
}

fn count(shown: &Shown, color: [u8; 3]) -> usize {
    (0..SIDE * SIDE).filter(|n| shown.pixel(n % SIDE, n / SIDE) == color).count()
}

#[test]
fn a_head_keeps_its_eyes() {
    for radius in [0.05, 0.1] {
        let eye = |x| ball([x, 0.25, 0.83], radius, 6, "black");
        let shown = simplified(&[ball([0.0; 3], 0.9, 20, "white"), eye(-0.25), eye(0.25)], 120);
        assert_eq!([shown.pixel(24, 24), shown.pixel(39, 24)], [[0; 3]; 2], "{radius}");
    }
}

#[test]
fn inner_layers_stay_inside() {
    let layers = [(0.86, 17, "red"), (0.88, 20, "black"), (0.9, 23, "white")];
    let balls = layers.map(|(radius, rings, material)| ball([0.0; 3], radius, rings, material));
    for triangles in [200, 500] {
        let shown = simplified(&balls, triangles);
        let (inner, outer) =
            (count(&shown, [248, 0, 0]) + count(&shown, [0; 3]), count(&shown, [248, 252, 248]));
        assert!(inner < outer / 100 && outer > 2200, "{inner} and {outer} of {triangles}");
    }
}
