//! A surface whose heights change from frame to frame.

use crate::math::wide::saturate;
use crate::math::{Direction, Fx, Vec3, each, root};
use crate::{Grid, Mesh, fx};

/// A mesh of `COLUMNS` by `ROWS` vertices about the origin, with smooth normals, in 12 bytes each.
///
/// A row runs along +X, and rows follow each other along +Z. The front is +Y.
///
/// ```
/// use fixel::{fx, toolkit::HeightGrid, vec3};
///
/// let mut surface = HeightGrid::<3, 2>::new(fx!(1), fx!(4));
/// surface.set(&[[0i8, 1, 0], [2, 3, 9]]);
/// assert_eq!(surface.point(2, 1), Some(vec3!(1, 4, 0.5)));
/// assert_eq!(surface.mesh().triangles.len(), 4);
/// ```
#[derive(Clone, Debug)]
pub struct HeightGrid<const COLUMNS: usize, const ROWS: usize> {
    grid: Grid,
    radius: u16,
    cell: Fx,
    reach: Fx,
    positions: [[[i16; 3]; COLUMNS]; ROWS],
    normals: [[Direction; COLUMNS]; ROWS],
}

impl<const COLUMNS: usize, const ROWS: usize> HeightGrid<COLUMNS, ROWS> {
    const TRIANGLES: &'static [[u16; 3]] = {
        assert!(COLUMNS >= 2 && ROWS >= 2, "a height grid has two columns and two rows at least");
        assert!(COLUMNS * ROWS <= 1 << 16, "a mesh has at most 65,536 vertices");
        let cells = const { &Self::cells() }.as_flattened();
        cells.split_at((COLUMNS - 1) * (ROWS - 1)).0.as_flattened()
    };

    /// Each cell's two triangles, packed at the front: a type cannot say `COLUMNS - 1`.
    ///
    /// They go in narrow strips, so that neighbours in the order share vertices and rows of the screen.
    const fn cells() -> [[[[u16; 3]; 2]; COLUMNS]; ROWS] {
        const STRIP: usize = 8;
        let (mut cells, mut cell) = ([[[[0; 3]; 2]; COLUMNS]; ROWS], 0);
        while cell < (COLUMNS - 1) * (ROWS - 1) {
            let (left, within) = (cell / (STRIP * (ROWS - 1)) * STRIP, cell % (STRIP * (ROWS - 1)));
            let width = if left + STRIP < COLUMNS { STRIP } else { COLUMNS - 1 - left };
            let back = (within / width * COLUMNS + left + within % width) as u16;
            let front = back + COLUMNS as u16;
            cells.as_flattened_mut()[cell] =
                [[back, front, back + 1], [back + 1, front, front + 1]];
            cell += 1;
        }
        cells
    }

    /// A level surface with vertices `cell` apart, whose heights will be held within `reach` of zero.
    pub const fn new(cell: Fx, reach: Fx) -> Self {
        const fn place(index: usize, count: usize, cell: Fx) -> Fx {
            let halves = 2 * index as i64 + 1 - count as i64;
            Fx::from_bits(saturate((halves * cell.to_bits() as i64) >> 1))
        }
        let (cell, reach) = (cell.saturating_abs(), reach.saturating_abs());
        let corner =
            Vec3::new(place(COLUMNS - 1, COLUMNS, cell), reach, place(ROWS - 1, ROWS, cell));
        // No finer than an `Fx`, so that a height becomes grid steps by a shift to the right.
        let [x, y, z] = corner.to_bits();
        let grid = Grid::reaching(Fx::from_bits(x | y | z | fx!(0.25).to_bits()));
        let (mut positions, mut vertex) = ([[[0; 3]; COLUMNS]; ROWS], 0);
        let mut rest = positions.as_flattened_mut();
        while let [position, others @ ..] = rest {
            let (x, z) =
                (place(vertex % COLUMNS, COLUMNS, cell), place(vertex / COLUMNS, ROWS, cell));
            *position = grid.snap(Vec3::new(x, Fx::ZERO, z));
            (rest, vertex) = (others, vertex + 1);
        }
        let [x, y, z] = grid.snap(corner);
        let radius = root(Vec3::from_bits([x as i32, y as i32, z as i32]).square_bits()) as u16 + 3;
        let normals = [[Direction([0, Direction::ONE, 0]); COLUMNS]; ROWS];
        Self { grid, radius, cell, reach, positions, normals }
    }

    /// Takes new heights, and works out the normals from their central differences.
    pub fn set<T: Copy + Into<Fx>>(&mut self, heights: &[[T; COLUMNS]; ROWS]) {
        let (shift, reach) = (self.shift(), self.reach.to_bits());
        let bits = |height: T| height.into().to_bits().min(reach).max(-reach);
        let run = self.cell.to_bits().saturating_mul(2).max(1);
        let vertices = self.positions.iter_mut().zip(&mut self.normals).zip(heights);
        for (row, ((positions, normals), middle)) in vertices.enumerate() {
            let (back, front) = (heights.get(row.wrapping_sub(1)), heights.get(row + 1));
            for (column, (position, normal)) in positions.iter_mut().zip(normals).enumerate() {
                let here = bits(middle[column]);
                // The fall over two cells. At an edge it is twice that over one.
                let fall = |before: Option<&T>, after: Option<&T>| match (before, after) {
                    (Some(&before), Some(&after)) => bits(before).saturating_sub(bits(after)),
                    (Some(&before), None) => bits(before).saturating_sub(here).saturating_mul(2),
                    (None, Some(&after)) => here.saturating_sub(bits(after)).saturating_mul(2),
                    (None, None) => 0,
                };
                let x = fall(middle.get(column.wrapping_sub(1)), middle.get(column + 1));
                let z = fall(back.map(|row| &row[column]), front.map(|row| &row[column]));
                position[1] = (here >> shift) as i16;
                normal.set(&[x, run, z]);
            }
        }
    }

    /// Where a vertex is.
    pub fn point(&self, column: usize, row: usize) -> Option<Vec3> {
        let position = self.positions.get(row)?.get(column)?;
        Some(Vec3::from_bits(each!(|axis| i32::from(position[axis]) << self.shift())))
    }

    /// A grid step is this power of two of an `Fx`'s bits.
    fn shift(&self) -> i8 {
        (16 - self.grid.fraction_bits) & 31
    }

    /// The surface. Its vertices are in the order of the heights, as [`Mesh::with_colors`] needs.
    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            grid: self.grid,
            radius: self.radius,
            positions: self.positions.as_flattened(),
            triangles: Self::TRIANGLES,
            normals: self.normals.as_flattened(),
            ..Mesh::EMPTY
        }
    }
}
