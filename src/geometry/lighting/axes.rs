//! The axes in which an object is lit.
//!
//! For a pose that keeps angles they are the object's own. The lights are carried there once, and
//! its vertices need no turning. Any other pose is lit in the world's axes.

use crate::arch::dot_short;
use crate::math::reciprocal::{reciprocal_q16, reciprocal_q30};
use crate::math::wide::{dot_q30, mul_q30, mul_short, narrowed, size_in_bits};
use crate::math::{Direction, Rotation, Transform, Vec3, each};
use crate::scene::Grid;

/// Takes things from the world to the axes.
pub struct FromWorld<'p> {
    /// Its columns are the axes, all of one length.
    turn: &'p [[i32; 3]; 3],
    /// Four times that length or a hair less, so that the top bit is set.
    length: u32,
}

/// A point as seen from the origin of an object's grid.
pub struct LightOffset {
    /// Within 2^30, in units of `2^unit` of the world's bits.
    pub offset: [i32; 3],
    pub unit: i32,
    /// Shifts the [position](FromMesh::position) of a vertex right into that unit.
    pub coarsening: u8,
}

impl<'p> FromWorld<'p> {
    #[inline(always)]
    pub fn new(pose: &'p Transform) -> Self {
        let turn = if pose.even { pose } else { &Transform::IDENTITY };
        Self { turn: &turn.rows, length: ((turn.stretch - 1) as u32) << 2 | 1 << 31 }
    }

    #[inline(never)]
    pub fn direction(&self, direction: &Direction) -> Direction {
        let (turned, inverse) = (along(self.turn, direction), reciprocal_q16(self.length) >> 1);
        let unit = |part: i32| (part >> 14).wrapping_mul(inverse as i32).wrapping_add(1 << 15);
        Direction(each!(|axis| (unit(turned[axis]) >> 16) as i16))
    }

    #[inline(always)]
    pub fn point(&self, point: &Vec3, pose: &Transform, grid: &Grid) -> LightOffset {
        let offset = pose.sight(point, &grid.origin);
        // The unit of a vertex's position, unless the point is too far away for that.
        let own_unit = i32::from(pose.exponent) + 2 - i32::from(grid.fraction_bits);
        let unit = (size_in_bits(&offset) - 29).max(own_unit);
        let (short, inverse) = (narrowed(&offset, -unit), -reciprocal_q30(self.length));
        let mut offset = [0, 0, 0];
        for (axis, part) in offset.iter_mut().enumerate() {
            *part = mul_q30(dot_q30(&each!(|i| self.turn[i][axis]), &short), inverse) << 1;
        }
        LightOffset { offset, unit, coarsening: (unit - own_unit).min(31) as u8 }
    }
}

/// Takes a mesh's vertices to the axes.
pub struct FromMesh<'p> {
    pose: &'p Transform,
    /// For an uneven pose, what carries normals, in its columns.
    cofactors: Option<[[i32; 3]; 3]>,
}

impl<'p> FromMesh<'p> {
    #[inline(always)]
    pub fn new(pose: &'p Transform) -> Self {
        let mut axes = Self { pose, cofactors: None };
        if !pose.even {
            axes.cofactors = Some(pose.adjugate());
        }
        axes
    }

    /// Whether directions stay as they are.
    #[inline(always)]
    pub fn keeps_directions(&self) -> bool {
        self.cofactors.is_none()
    }

    /// A normal, or that of the `back`, in 2.14.
    #[inline(always)]
    pub fn normal(&self, normal: &Direction, back: bool) -> [i32; 3] {
        let parts = match &self.cofactors {
            None => normal.parts(),
            Some(cofactors) => Direction::with_length(along(cofactors, normal)).0.parts(),
        };
        if back { each!(|axis| -parts[axis]) } else { parts }
    }

    /// Where the normals along the mesh's own axes go, at lengths that are in proportion and at
    /// most one, in 2.14.
    pub fn normal_axes(&self) -> [[i32; 3]; 3] {
        let rows = self.cofactors.as_ref().unwrap_or(&Rotation::IDENTITY.rows);
        each!(|row| each!(|axis| rows[row][axis] >> 16))
    }

    /// A direction that lies in the surface, in 2.14.
    pub fn tangent(&self, tangent: &Direction) -> [i32; 3] {
        match self.cofactors {
            None => tangent.parts(),
            Some(_) => Direction::with_length(self.position(&tangent.0)).0.parts(),
        }
    }

    /// A position, within 2^30.
    #[inline(always)]
    pub fn position(&self, position: &[i16; 3]) -> [i32; 3] {
        match self.cofactors {
            None => each!(|axis| mul_short(self.pose.stretch, position[axis])),
            Some(_) => each!(|axis| dot_short(&self.pose.rows[axis], position)),
        }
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
