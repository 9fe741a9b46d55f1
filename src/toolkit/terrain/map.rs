//! Heights on a square lattice.

use crate::math::reciprocal::quotient;
use crate::math::wide::{mul_fraction, saturate};
use crate::math::{Fx, Vec3};

/// The ground as a byte of height at each corner of square cells, borrowed from flash or RAM.
///
/// The first sample is at the origin. A row runs along +X, and rows follow each other along +Z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeightMap<'a> {
    heights: &'a [u8],
    /// Cells along x and z: one fewer than samples.
    pub(super) cells: [u32; 2],
    /// The side of a cell, in bits.
    pub(super) cell: i32,
    /// The height of one level, in bits.
    pub(super) level: i32,
}

impl<'a> HeightMap<'a> {
    /// A map with `columns` samples in a row, `cell` apart, in which each level is `level` high.
    ///
    /// Returns `None` unless there are from 2 to 2,049 whole rows and columns, both sizes are above
    /// zero, and the ground fits in an [`Fx`].
    pub const fn new(heights: &'a [u8], columns: usize, cell: Fx, level: Fx) -> Option<Self> {
        if !matches!(columns, 2..=2049) {
            return None;
        }
        let (rows, cell, level) = (heights.len() / columns, cell.to_bits(), level.to_bits());
        if !matches!(rows, 2..=2049) || rows * columns != heights.len() || cell <= 0 || level <= 0 {
            return None;
        }
        let longest = if rows > columns { rows } else { columns } as i32 - 1;
        if cell.checked_mul(longest).is_none() || level.checked_mul(255).is_none() {
            return None;
        }
        Some(Self { heights, cells: [columns as u32 - 1, rows as u32 - 1], cell, level })
    }

    /// The corner opposite the origin, at the greatest height that a byte can give.
    pub const fn extent(&self) -> Vec3 {
        self.point(self.cells[0], self.cells[1], u8::MAX)
    }

    /// The height of the finest triangles at `x` and `z`. Outside the map, that of its edge.
    pub const fn height_at(&self, x: Fx, z: Fx) -> Fx {
        let ((column, across), (row, down)) = (self.locate(x, 0), self.locate(z, 1));
        // Cells are cut from their first corner to their last.
        let (middle, longer, shorter) = if across > down {
            (self.sample(column + 1, row), across, down)
        } else {
            (self.sample(column, row + 1), down, across)
        };
        let first = self.sample(column, row) as i32 * self.level;
        let last = self.sample(column + 1, row + 1) as i32 * self.level;
        let middle = middle as i32 * self.level;
        let height = first + mul_fraction(middle - first, longer);
        Fx::from_bits(height.saturating_add(mul_fraction(last - middle, shorter)))
    }

    /// The cell that `along` falls in, and how far into it in 65,536ths.
    const fn locate(&self, along: Fx, axis: usize) -> (u32, u32) {
        let cells = saturate(quotient(along.to_bits() as i64, self.cell as u64, 16));
        match if cells < 0 { 0 } else { cells as u32 } {
            cells if cells >> 16 >= self.cells[axis] => (self.cells[axis], 0),
            cells => (cells >> 16, cells & 0xffff),
        }
    }

    /// The byte at a corner, or at the nearest one on the map.
    pub(super) const fn sample(&self, column: u32, row: u32) -> u8 {
        let [columns, rows] = self.cells;
        let column = if column < columns { column } else { columns };
        let index = (if row < rows { row } else { rows } * (columns + 1) + column) as usize;
        if index < self.heights.len() { self.heights[index] } else { 0 }
    }

    /// The place of a corner that is on the map.
    pub(super) const fn point(&self, column: u32, row: u32, height: u8) -> Vec3 {
        Vec3::from_bits([
            column as i32 * self.cell,
            height as i32 * self.level,
            row as i32 * self.cell,
        ])
    }

    /// A vector along the normal at a corner, from its neighbours.
    pub(super) fn upward(&self, column: u32, row: u32) -> [i32; 3] {
        let fall = |before: u8, after: u8| (i32::from(before) - i32::from(after)) * self.level / 2;
        let across = fall(self.sample(column.saturating_sub(1), row), self.sample(column + 1, row));
        let down = fall(self.sample(column, row.saturating_sub(1)), self.sample(column, row + 1));
        [across, self.cell, down]
    }
}
