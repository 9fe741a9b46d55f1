//! Which two-sided models are found to hide their backs.

use fixel_import::Options;

use crate::support::*;

/// A box as OBJ, with `faces` of its six. A negative `size` turns it inside out.
fn cube(corner: [f64; 3], size: f64, faces: usize) -> String {
    let vertex = |i: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| corner[axis] + size * (i >> axis & 1) as f64);
        format!("v {x} {y} {z}\n")
    };
    let quads =
        ["-8 -6 -5 -7", "-4 -3 -1 -2", "-8 -7 -3 -4", "-6 -2 -1 -5", "-8 -4 -2 -6", "-7 -5 -1 -3"];
    (0..8).map(vertex).chain(quads[..faces].iter().map(|quad| format!("f {quad}\n"))).collect()
}

fn is_closed(text: &str) -> bool {
    let options = Options { two_sided: true, ..Options::default() };
    let model = try_parse("a.obj", text, &options).unwrap().bake(&options).unwrap();
    assert_eq!(model.to_rust().contains(".closed()"), model.is_closed());
    model.is_closed()
}

#[test]
fn solids_are_closed_however_they_touch() {
    let first = cube([0.0; 3], 1.0, 6);
    assert!(is_closed(&first));
    assert!(is_closed(&sphere(40)), "a texture seam is no gap");
    assert!(is_closed(&(first.clone() + &cube([1.0, 0.0, 0.0], 1.0, 6))), "side by side");
    assert!(is_closed(&(first.clone() + &cube([0.5; 3], 1.0, 6))), "overlapping");
    assert!(is_closed(&(first + &cube([0.75; 3], -0.5, 6))), "hollow");
}

#[test]
fn whatever_shows_a_back_is_not_closed() {
    let first = cube([0.0; 3], 1.0, 6);
    assert!(!is_closed(&cube([0.0; 3], 1.0, 5)), "no lid");
    assert!(!is_closed(&cube([0.0; 3], -1.0, 6)), "inside out");
    assert!(!is_closed(&(first.clone() + &cube([2.0; 3], -0.1, 6))), "a small piece inside out");
    assert!(!is_closed(&(first + &cube([1.3, 0.7, 0.7], -0.5, 6))), "a hollow that breaks through");
    assert!(!is_closed("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 3 2\n"), "a sheet");
}
