//! Boxes, and rays cast at baked models in floating point.

use fixel::{Shell, Vec3};
use fixel_import::{BakedModel, Options};
use glam::{DMat3, DVec3};

use crate::support::try_parse;

pub const BOTTOM: usize = 2;
pub const TOP: usize = 3;

/// A box as OBJ, without the sides in `missing`. A negative `size` turns it inside out.
pub fn cube(corner: [f64; 3], size: f64, missing: &[usize]) -> String {
    let vertex = |i: usize| {
        let [x, y, z] = [0, 1, 2].map(|axis| corner[axis] + size * (i >> axis & 1) as f64);
        format!("v {x} {y} {z}\n")
    };
    let quads =
        ["-8 -6 -5 -7", "-4 -3 -1 -2", "-8 -7 -3 -4", "-6 -2 -1 -5", "-8 -4 -2 -6", "-7 -5 -1 -3"];
    let sides = (0..6).filter(|side| !missing.contains(side));
    (0..8).map(vertex).chain(sides.map(|side| format!("f {}\n", quads[side]))).collect()
}

pub fn bake_with(text: &str, options: &Options) -> BakedModel {
    try_parse("a.obj", text, options).unwrap().bake(options).unwrap()
}

/// Each face, with the number of its shell.
pub fn shelled_faces(model: &BakedModel) -> Vec<([DVec3; 3], u16)> {
    let faces = model.parts.iter().flat_map(|part| {
        let clusters = part.mesh.mesh().clusters.iter();
        let shells =
            clusters.flat_map(|each| std::iter::repeat_n(each.shell, each.triangles.into()));
        part.mesh.corners().zip(shells.chain(std::iter::repeat(Shell::NONE)))
    });
    faces.collect()
}

pub fn real(vector: Vec3) -> DVec3 {
    DVec3::from(vector.to_bits().map(f64::from)) / 65536.0
}

pub fn fixed(vector: DVec3) -> Vec3 {
    Vec3::from_bits((vector * 65536.0).round().as_ivec3().into())
}

pub struct Dice(pub u64);

impl Dice {
    /// From -1 to 1.
    pub fn number(&mut self) -> f64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    pub fn point(&mut self) -> DVec3 {
        DVec3::new(self.number(), self.number(), self.number())
    }
}

pub struct Hit {
    distance: f64,
    pub is_back: bool,
    pub shell: u16,
}

/// The faces along a ray, nearest first. Möller and Trumbore's test.
pub fn hits(faces: &[([DVec3; 3], u16)], start: DVec3, direction: DVec3) -> Vec<Hit> {
    let hit = |&([a, b, c], shell): &([DVec3; 3], u16)| {
        let matrix = DMat3::from_cols(b - a, c - a, -direction);
        let [u, v, distance] = (matrix.inverse() * (start - a)).to_array();
        let is_back = (b - a).cross(c - a).dot(direction) > 0.0;
        (u >= 0.0 && v >= 0.0 && u + v <= 1.0 && distance > 0.0).then_some(Hit {
            distance,
            is_back,
            shell,
        })
    };
    let mut hits: Vec<Hit> = faces.iter().filter_map(hit).collect();
    hits.sort_by(|a, b| a.distance.total_cmp(&b.distance));
    hits
}
