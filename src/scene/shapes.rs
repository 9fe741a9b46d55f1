//! Built-in meshes, with normals and texture coordinates.
//!
//! Each is centred on the origin and reaches out to 1, so its pose's scale is its radius or half
//! its side. They are made at compile time, and only those that a program names take flash.
//! The macros [`plane!`](crate::plane), [`sphere!`](crate::sphere),
//! [`cylinder!`](crate::cylinder) and [`torus!`](crate::torus) make coarser or finer ones.
//!
//! ```
//! use fixel::{Material, Mesh, Model, Part, Rgb888, RgbColor, shapes, sphere};
//! static DIE: Model = Model::new(&[Part { mesh: shapes::CUBE, material: Material::flat(Rgb888::RED) }]);
//! static PEBBLE: Mesh = sphere!(8, 4);
//! ```

use super::{Grid, Mesh, Uv};
use crate::fx;
use crate::math::wide::cross_wide;
use crate::math::{Angle, Direction, Fx, Vec3, mul, table};

/// A cube of 12 triangles, with the whole texture on each face and upright on the sides.
pub const CUBE: Mesh<'static> = {
    const ARRAYS: Arrays<24, 12> = Arrays::cube();
    Mesh { welded: &const { ARRAYS.welded() }, ..ARRAYS.mesh() }
};

/// A square of two triangles that faces +Y, with the top of the texture toward -Z.
pub const PLANE: Mesh<'static> = crate::plane!(1);

/// A sphere of 528 triangles. The middle of the texture faces +Z.
pub const SPHERE: Mesh<'static> = crate::sphere!(24, 12);

/// A closed cylinder of 96 triangles about the Y axis. The middle of the texture faces +Z.
pub const CYLINDER: Mesh<'static> = crate::cylinder!(24);

/// A ring of 576 triangles about the Y axis, whose tube has a radius of 0.3.
pub const TORUS: Mesh<'static> = crate::torus!(24, 12, 0.3);

/// A [`PLANE`](crate::shapes::PLANE) with `cells` squares along a side. Lights are worked out at
/// vertices, so a lamp's pool of light needs several.
#[macro_export]
macro_rules! plane {
    ($cells:expr $(,)?) => {
        $crate::shape!(($cells + 1) * ($cells + 1), 2 * $cells * $cells, plane($cells))
    };
}

/// A [`SPHERE`](crate::shapes::SPHERE) with so many faces `around` its equator and `down` from
/// pole to pole.
#[macro_export]
macro_rules! sphere {
    ($around:expr, $down:expr $(,)?) => {
        $crate::shape!(
            ($around + 1) * ($down + 1),
            2 * $around * ($down - 1),
            sphere($around, $down)
        )
    };
}

/// A [`CYLINDER`](crate::shapes::CYLINDER) with so many faces `around` it.
#[macro_export]
macro_rules! cylinder {
    ($around:expr $(,)?) => {
        $crate::shape!(4 * ($around + 1), 4 * $around, cylinder($around))
    };
}

/// A [`TORUS`](crate::shapes::TORUS) with so many faces `around` the ring and round the `tube`,
/// whose radius is `thickness`: more than 0 and less than 0.5.
#[macro_export]
macro_rules! torus {
    ($around:expr, $tube:expr, $thickness:expr $(,)?) => {
        $crate::shape!(
            ($around + 1) * ($tube + 1),
            2 * $around * $tube,
            torus($around, $tube, $crate::fx!($thickness))
        )
    };
}

/// Sizes a shape's arrays, which const generics cannot work out on stable Rust.
#[doc(hidden)]
#[macro_export]
macro_rules! shape {
    ($vertices:expr, $triangles:expr, $($build:tt)*) => {{
        #[allow(long_running_const_eval)]
        const MESH: $crate::Mesh<'static> =
            $crate::shapes::Arrays::<{ $vertices }, { $triangles }>::$($build)*.mesh();
        MESH
    }};
}

const GRID: Grid = Grid::reaching(fx!(1));

/// The arrays behind a built-in mesh.
#[doc(hidden)]
pub struct Arrays<const VERTICES: usize, const TRIANGLES: usize> {
    positions: [[i16; 3]; VERTICES],
    normals: [Direction; VERTICES],
    uvs: [Uv; VERTICES],
    triangles: [[u16; 3]; TRIANGLES],
    face_normals: [Direction; TRIANGLES],
    vertex_count: usize,
    triangle_count: usize,
}

/// A point or normal of an outline that is swept round the Y axis: outward, then up.
type Profile = [Fx; 2];

impl<const VERTICES: usize, const TRIANGLES: usize> Arrays<VERTICES, TRIANGLES> {
    pub const fn mesh(&self) -> Mesh<'_> {
        Mesh {
            normals: &self.normals,
            uvs: &self.uvs,
            face_normals: &self.face_normals,
            ..Mesh::new(GRID, &self.positions, &self.triangles)
        }
    }

    /// The triangles over the first vertex at each position.
    const fn welded(&self) -> [[u16; 3]; TRIANGLES] {
        let mut triangles = self.triangles;
        let mut rest = triangles.as_flattened_mut();
        while let [corner, others @ ..] = rest {
            let [x, y, z] = self.positions[*corner as usize];
            *corner = 0;
            while !matches!(self.positions[*corner as usize], [a, b, c] if a == x && b == y && c == z)
            {
                *corner += 1;
            }
            rest = others;
        }
        triangles
    }

    const fn cube() -> Self {
        // Each face's normal, and the direction that is up in its texture.
        const FACES: [[Vec3; 2]; 6] = [
            [Vec3::Z, Vec3::Y],
            [Vec3::X, Vec3::Y],
            [crate::vec3!(0, 0, -1), Vec3::Y],
            [crate::vec3!(-1, 0, 0), Vec3::Y],
            [Vec3::Y, crate::vec3!(0, 0, -1)],
            [crate::vec3!(0, -1, 0), Vec3::Z],
        ];
        let (mut shape, mut face) = (Self::new(), 0);
        while face < FACES.len() {
            let [normal, up] = FACES[face];
            shape.square(normal, normal, up, 1);
            face += 1;
        }
        shape
    }

    pub const fn plane(cells: usize) -> Self {
        assert!(cells >= 1, "a plane needs at least one cell");
        let mut shape = Self::new();
        shape.square(Vec3::ZERO, Vec3::Y, crate::vec3!(0, 0, -1), cells);
        shape
    }

    pub const fn sphere(around: usize, down: usize) -> Self {
        assert!(down >= 2, "a sphere needs at least 2 faces from pole to pole");
        let (mut shape, mut row) = (Self::new(), 0);
        while row <= down {
            let angle = turn(row, 2 * down);
            let normal = [angle.sin(), angle.cos()];
            shape.ring(around, normal, normal, share(row, down));
            row += 1;
        }
        shape.join_rows(0, around, down);
        shape
    }

    pub const fn cylinder(around: usize) -> Self {
        let mut shape = Self::new();
        shape.ring(around, [fx!(1), fx!(1)], [fx!(1), fx!(0)], fx!(0));
        shape.ring(around, [fx!(1), fx!(-1)], [fx!(1), fx!(0)], fx!(1));
        shape.join_rows(0, around, 1);
        shape.lid(around, fx!(1));
        shape.lid(around, fx!(-1));
        shape
    }

    pub const fn torus(around: usize, tube: usize, thickness: Fx) -> Self {
        assert!(tube >= 3, "a torus needs at least 3 faces round its tube");
        assert!(matches!(thickness.to_bits(), 1..0x8000), "thickness must be between 0 and 0.5");
        let (mut shape, mut row) = (Self::new(), 0);
        while row <= tube {
            let angle = turn(row, tube);
            let normal = [angle.cos().wrapping_neg(), angle.sin()];
            let inset = mul(thickness, Fx::ONE.wrapping_sub(normal[0]));
            let point = [Fx::ONE.wrapping_sub(inset), mul(thickness, normal[1])];
            shape.ring(around, point, normal, share(row, tube));
            row += 1;
        }
        shape.join_rows(0, around, tube);
        shape
    }

    const fn new() -> Self {
        assert!(VERTICES <= 1 << 16, "a mesh holds at most 65,536 vertices");
        Self {
            positions: [[0; 3]; VERTICES],
            normals: [Direction([0; 3]); VERTICES],
            uvs: [[Fx::ZERO; 2]; VERTICES],
            triangles: [[0; 3]; TRIANGLES],
            face_normals: [Direction([0; 3]); TRIANGLES],
            vertex_count: 0,
            triangle_count: 0,
        }
    }

    const fn square(&mut self, center: Vec3, normal: Vec3, up: Vec3, cells: usize) {
        let (first, mut i) = (self.vertex_count, 0);
        let (center, right, up) = (center.to_bits(), up.cross(normal).to_bits(), up.to_bits());
        while i < (cells + 1) * (cells + 1) {
            let uv = [share(i % (cells + 1), cells), share(i / (cells + 1), cells)];
            let [across, down] = table!(2, |axis| 2 * uv[axis].to_bits() - 0x1_0000);
            let point = table!(3, |axis| {
                center[axis] + (right[axis] >> 16) * across - (up[axis] >> 16) * down
            });
            self.vertex(Vec3::from_bits(point), normal, uv);
            i += 1;
        }
        self.join_rows(first, cells, cells);
    }

    /// A row of vertices round the Y axis, whose last lies on its first.
    const fn ring(&mut self, around: usize, point: Profile, normal: Profile, v: Fx) {
        assert!(around >= 3, "a round shape needs at least 3 faces around it");
        let mut column = 0;
        while column <= around {
            let angle = turn(column, around);
            self.vertex(swept(point, angle), swept(normal, angle), [share(column, around), v]);
            column += 1;
        }
    }

    /// A disc at height 1 or -1, with the texture laid as on that face of the cube.
    const fn lid(&mut self, around: usize, height: Fx) {
        let (middle, normal) = (self.vertex_count, Vec3::new(Fx::ZERO, height, Fx::ZERO));
        self.vertex(normal, normal, [fx!(0.5); 2]);
        let mut column = 0;
        while column < around {
            let point = swept([Fx::ONE, height], turn(column, around));
            self.vertex(point, normal, [point.x.mean(Fx::ONE), mul(point.z, height).mean(Fx::ONE)]);
            column += 1;
        }
        while column > 0 {
            let (a, b) = (middle + column, middle + column % around + 1);
            self.triangle(if height.is_positive() { [middle, a, b] } else { [middle, b, a] });
            column -= 1;
        }
    }

    /// Spans cells between rows of vertices that run left to right, from the top down.
    const fn join_rows(&mut self, first: usize, columns: usize, rows: usize) {
        let mut cell = 0;
        while cell < columns * rows {
            let top = first + cell + cell / columns;
            let bottom = top + columns + 1;
            self.triangle([top, bottom, bottom + 1]);
            self.triangle([top, bottom + 1, top + 1]);
            cell += 1;
        }
    }

    const fn vertex(&mut self, point: Vec3, normal: Vec3, uv: Uv) {
        let index = self.vertex_count;
        self.positions[index] = GRID.snap(point);
        self.normals[index] = Direction(GRID.snap(normal));
        self.uvs[index] = uv;
        self.vertex_count += 1;
    }

    /// Adds a triangle, unless it has no area, as half of those at a pole have not.
    const fn triangle(&mut self, corners: [usize; 3]) {
        let (a, b, c) =
            (self.positions[corners[0]], self.positions[corners[1]], self.positions[corners[2]]);
        let normal = cross_wide(
            &table!(3, |axis| b[axis] as i32 - a[axis] as i32),
            &table!(3, |axis| c[axis] as i32 - a[axis] as i32),
        );
        if !matches!(normal, [0, 0, 0]) {
            self.triangles[self.triangle_count] = table!(3, |i| corners[i] as u16);
            self.face_normals[self.triangle_count] = Direction::of_wide(normal);
            self.triangle_count += 1;
        }
    }
}

/// `profile` turned about the Y axis, starting from -Z.
const fn swept([outward, up]: Profile, angle: Angle) -> Vec3 {
    let inward = outward.wrapping_neg();
    Vec3::new(mul(inward, angle.sin()), up, mul(inward, angle.cos()))
}

const fn turn(part: usize, whole: usize) -> Angle {
    Angle::from_bits((((part as u64) << 32) / whole as u64) as u32)
}

const fn share(part: usize, whole: usize) -> Fx {
    Fx::from_bits((((part as u64) << 16) / whole as u64) as i32)
}
