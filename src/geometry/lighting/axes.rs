//! The axes in which an object is lit.
//!
//! For a pose that keeps angles they are the object's own. The lights are carried there once, and
//! its vertices need no turning. Any other pose is lit in the world's axes.

use crate::describe::Grid;
use crate::math::reciprocal::{reciprocal_q16, reciprocal_q30};
use crate::math::wide::{dot_q30, mul_q30, mul_short, narrowed, size_in_bits};
use crate::math::{Direction, Short, Transform, Vec3, each, transposed};

/// Takes things from the world to the axes.
pub struct FromWorld<'p> {
    /// Its columns are the axes, all of one length.
    turn: &'p [[i32; 3]; 3],
    /// Four times that length or a hair less, so that the top bit is set.
    length: u32,
}

/// A point as seen from the origin of an object's grid.
pub struct Far {
    /// Within 2^30, in units of `2^unit` of the world's bits.
    pub offset: [i32; 3],
    pub unit: i32,
    /// Shifts the position of a [`Spot`] right into that unit.
    pub coarsening: u8,
}

impl<'p> FromWorld<'p> {
    #[inline(always)]
    pub fn new(pose: &'p Transform) -> Self {
        let turn = if pose.even { pose } else { &Transform::IDENTITY };
        Self { turn: &turn.rows, length: ((turn.stretch - 1) as u32) << 2 | 1 << 31 }
    }

    #[inline(never)]
    pub fn direction(&self, direction: &Direction) -> Short {
        let (turned, inverse) = (along(self.turn, direction), reciprocal_q16(self.length) >> 1);
        let unit = |part: i32| (part >> 14).wrapping_mul(inverse as i32).wrapping_add(1 << 15);
        Short::top_of(each!(|axis| unit(turned[axis])))
    }

    #[inline(always)]
    pub fn point(&self, point: Vec3, pose: &Transform, grid: &Grid) -> Far {
        let mut offset = point.offset_from(pose.position);
        for (part, shift) in offset.iter_mut().zip(&pose.offset_of(grid.origin)) {
            *part = part.wrapping_sub(*shift);
        }
        // The unit of a spot's position, unless the point is too far away for that.
        let own_unit = i32::from(pose.exponent) + 2 - i32::from(grid.fraction_bits);
        let unit = (size_in_bits(&offset) - 29).max(own_unit);
        let (short, inverse) = (narrowed(&offset, -unit), reciprocal_q30(self.length));
        let mut offset = [0, 0, 0];
        for (axis, part) in offset.iter_mut().enumerate() {
            *part = mul_q30(dot_q30(&each!(|i| self.turn[i][axis]), &short), inverse) << 1;
        }
        Far { offset, unit, coarsening: (unit - own_unit).min(31) as u8 }
    }
}

/// A place on a surface, in the axes.
pub struct Spot {
    pub normal: Short,
    /// Within 2^30.
    pub position: [i32; 3],
}

/// Takes a mesh's vertices to the axes.
pub struct FromMesh<'p> {
    /// The pose, if any light needs positions.
    placing: Option<&'p Transform>,
    /// For an uneven pose, what carries normals, in its columns.
    cofactors: Option<[[i32; 3]; 3]>,
    /// Whether those reverse every normal.
    mirrored: bool,
}

impl<'p> FromMesh<'p> {
    /// For an object that no light falls on.
    #[inline(always)]
    pub fn unlit() -> Self {
        Self { placing: None, cofactors: None, mirrored: false }
    }

    #[inline(always)]
    pub fn set(&mut self, pose: &'p Transform, has_lamps: bool) {
        self.placing = has_lamps.then_some(pose);
        if !pose.even {
            self.set_uneven(pose);
        }
    }

    #[inline(never)]
    fn set_uneven(&mut self, pose: &Transform) {
        (self.cofactors, self.mirrored) = (Some(transposed(&pose.cofactors())), pose.mirrored);
    }

    /// Whether spots need only their normals, and those as they are.
    #[inline(always)]
    pub fn is_direct(&self) -> bool {
        self.placing.is_none() && self.cofactors.is_none()
    }

    /// Whether spots have positions.
    #[inline(always)]
    pub fn places(&self) -> bool {
        self.placing.is_some()
    }

    /// A place on the mesh with its normal, or with that of its `back`.
    #[inline(always)]
    pub fn spot(&self, position: &[i16; 3], normal: &Direction, back: bool) -> Spot {
        let mut spot = Spot { normal: normal.into(), position: [0, 0, 0] };
        if let Some(pose) = self.placing {
            spot.position = each!(|axis| mul_short(pose.stretch, position[axis]));
        }
        if back || self.cofactors.is_some() {
            self.turn(&mut spot, position, back);
        }
        spot
    }

    /// Mends a spot that was taken to be on the front of an evenly posed mesh.
    #[inline(never)]
    fn turn(&self, spot: &mut Spot, position: &[i16; 3], back: bool) {
        let mut normal = spot.normal.to_direction();
        if let Some(cofactors) = &self.cofactors {
            normal = Direction::with_length(along(cofactors, &normal)).0;
            if let Some(pose) = self.placing {
                for (part, row) in spot.position.iter_mut().zip(&pose.rows) {
                    *part = (0..3).map(|i| mul_short(row[i], position[i])).sum();
                }
            }
        }
        spot.normal = (&if back != self.mirrored { -normal } else { normal }).into();
    }
}

/// How far a direction goes along each of the `columns`, in their format.
#[inline(never)]
pub fn along(columns: &[[i32; 3]; 3], direction: &Direction) -> [i32; 3] {
    let mut lengths = [0, 0, 0];
    for (axis, length) in lengths.iter_mut().enumerate() {
        let [x, y, z] = each!(|i| (columns[i][axis] >> 14).wrapping_mul(direction.0[i].into()));
        *length = x.wrapping_add(y).wrapping_add(z);
    }
    lengths
}
