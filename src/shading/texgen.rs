//! Where each kind of stage reads its image, as worked out at vertices.

use super::space::Space;
use crate::geometry::{Corner, Object, View};
use crate::math::{Direction, Fx, Rotation, mul};
use crate::scene::{Adjacency, Mesh, Projector, Uv};

/// Which of a mesh's coordinates a stage reads at, and how it moves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    pub second: bool,
    pub scale: Uv,
    pub offset: Uv,
}

impl Tiling {
    pub const NONE: Self = Self { second: false, scale: [Fx::ONE; 2], offset: [Fx::ZERO; 2] };
}

/// A corner of a face of a mesh.
pub struct MeshCorner<'c> {
    pub mesh: &'c Mesh<'c>,
    pub adjacency: &'c Adjacency<'c>,
    pub corner: &'c Corner,
    /// Whether it takes the normal of its face.
    pub is_faceted: bool,
}

impl MeshCorner<'_> {
    #[inline(always)]
    pub fn position(&self) -> &[i16; 3] {
        self.mesh.positions.get(self.corner.vertex).unwrap_or(&[0; 3])
    }

    #[inline(always)]
    pub fn uv(&self, second: bool) -> Uv {
        let own = if second { self.mesh.second_uvs.get(self.corner.vertex) } else { None };
        own.or(self.mesh.uvs.get(self.corner.vertex)).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn triangle(&self) -> [u16; 3] {
        self.mesh.triangles.get(self.corner.triangle).copied().unwrap_or_default()
    }

    #[inline(never)]
    pub fn normal(&self) -> Direction {
        let (mesh, Corner { vertex, triangle, .. }) = (self.mesh, *self.corner);
        if self.is_faceted {
            mesh.face_normals
                .get(triangle)
                .copied()
                .unwrap_or_else(|| mesh.face_normal(self.triangle()))
        } else {
            mesh.normals
                .get(vertex)
                .copied()
                .unwrap_or_else(|| self.adjacency.normal(vertex as u16))
        }
    }
}

/// What one draw's stage needs at each vertex.
#[derive(Clone, Copy, Default)]
pub struct Prepared {
    space: Space,
    /// Without perspective, the direction that the camera looks, in that space.
    ahead: Option<Direction>,
}

/// The functions behind a kind of stage. A program links only the kinds that it names.
pub struct TexGen {
    /// Two texture coordinates, or three values of which only the ratios count.
    pub varyings: usize,
    pub needs_normals: bool,
    pub prepare: fn(Option<&Projector>, &View, &Object) -> Prepared,
    pub vertex: fn(&Tiling, &Prepared, &MeshCorner) -> [i32; 3],
}

pub const UVS: TexGen = TexGen {
    varyings: 2,
    needs_normals: false,
    prepare: |_, _, _| Prepared::default(),
    vertex: |&Tiling { second, scale, offset }, _, corner| {
        let mut uv = corner.uv(second);
        if (scale[0], scale[1]) != (Fx::ONE, Fx::ONE) {
            uv = [mul(uv[0], scale[0]), mul(uv[1], scale[1])];
        }
        [uv[0].wrapping_add(offset[0]).to_bits(), uv[1].wrapping_add(offset[1]).to_bits(), 0]
    },
};

pub const SPHERE: TexGen = TexGen {
    varyings: 2,
    needs_normals: true,
    prepare: |_, view, object| {
        let axes = view.axes().map(|(axis, _)| axis.0.map(|part| i32::from(part) << 16));
        let ahead = (!view.in_perspective()).then_some(Direction([0, 0, Direction::ONE]));
        Prepared { space: Space::new(object, view.eye, &axes), ahead }
    },
    vertex: |_, prepared, corner| {
        // A mirror ball shows a reflection where its own normal is halfway from that to the eye.
        let [x, y, z] = prepared.reflection(corner);
        let [x, y, _] = Direction::with_length([x, y, z.wrapping_sub(1 << 28)]).0.parts();
        [2 * x + 0x8000, 2 * y + 0x8000, 0]
    },
};

pub const CUBE: TexGen = TexGen {
    varyings: 3,
    needs_normals: true,
    prepare: |_, view, object| Prepared {
        space: Space::new(object, view.eye, &Rotation::IDENTITY.rows),
        ahead: (!view.in_perspective()).then(|| view.axes()[2].0),
    },
    vertex: |_, prepared, corner| prepared.reflection(corner),
};

pub const PROJECTOR: TexGen = TexGen {
    varyings: 3,
    needs_normals: false,
    prepare: |projector, _, object| {
        let space =
            projector.map(|projector| Space::new(object, projector.position, &projector.axes()));
        Prepared { space: space.unwrap_or_default(), ahead: None }
    },
    vertex: |_, prepared, corner| prepared.space.position(corner.position()),
};

impl Prepared {
    /// The direction that the line of sight to a vertex goes on, in 4.28.
    #[inline(never)]
    fn reflection(&self, corner: &MeshCorner) -> [i32; 3] {
        let normal = self.space.normal(&corner.normal());
        let sight = self
            .ahead
            .unwrap_or_else(|| Direction::with_length(self.space.position(corner.position())).0);
        let twice = 2 * sight.dot(&normal);
        let along = |axis: usize| {
            (i32::from(sight.0[axis]) << 14).wrapping_sub(twice.wrapping_mul(normal.0[axis].into()))
        };
        [along(0), along(1), along(2)]
    }
}
