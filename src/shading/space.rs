//! A posed mesh in axes of a shader's choosing.

use crate::geometry::Object;
use crate::math::wide::{dot_q30, mul_short, narrowed, size_in_bits};
use crate::math::{Direction, Rotation, Vec3, each, product};

/// Takes a mesh's positions and normals to an origin and axes in the world.
#[derive(Clone, Copy, Default)]
pub struct Space {
    rows: [[i32; 3]; 3],
    offset: [i32; 3],
    normals: [Direction; 3],
    even: bool,
}

impl Space {
    /// `axes` are in 2.30, and no longer than one. Directions need them to be a rotation.
    #[inline(never)]
    pub fn new(object: &Object, origin: Vec3, axes: &[[i32; 3]; 3]) -> Self {
        let (pose, grid) = (object.pose, &object.mesh.grid);
        let offset = pose.sight(&origin, &grid.origin);
        let own_unit = i32::from(pose.exponent) + 2 - i32::from(grid.fraction_bits);
        let unit = (own_unit + 2).max(size_in_bits(&offset) - 27);
        let offset = narrowed(&offset, -unit);
        let turned = |rows: &[[i32; 3]; 3]| {
            if *axes == Rotation::IDENTITY.rows { *rows } else { product(axes, rows) }
        };
        let rows = turned(&pose.rows);
        let normals = if pose.even {
            rows.map(|row| Direction::with_length(row).0)
        } else {
            let sign = if pose.mirrored { -1 } else { 1 };
            turned(&pose.cofactors())
                .map(|row| Direction(row.map(|entry| (sign * (entry >> 15)) as i16)))
        };
        Self {
            rows: rows.map(|row| row.map(|entry| entry >> (unit - own_unit).min(31))),
            offset: axes.map(|axis| dot_q30(&axis, &offset)),
            normals,
            even: pose.even,
        }
    }

    /// Within 2^29, in a unit that suits the object.
    #[inline(never)]
    pub fn position(&self, &[x, y, z]: &[i16; 3]) -> [i32; 3] {
        let along = |axis: usize| {
            let row = &self.rows[axis];
            self.offset[axis] + mul_short(row[0], x) + mul_short(row[1], y) + mul_short(row[2], z)
        };
        [along(0), along(1), along(2)]
    }

    #[inline(never)]
    pub fn normal(&self, normal: &Direction) -> Direction {
        let along = |axis: usize| self.normals[axis].dot_q28(normal);
        let turned = [along(0), along(1), along(2)];
        if self.even {
            Direction(each!(|axis| (turned[axis] >> 14) as i16))
        } else {
            Direction::with_length(turned).0
        }
    }
}
