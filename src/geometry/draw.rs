//! What the geometry stage needs to know of a material.

use super::WireframeClipping;
use crate::list::{Color, DrawCall, NewVertices, PIXEL};

/// A corner of a face.
#[derive(Clone, Copy)]
pub struct Corner {
    /// Places in the mesh.
    pub vertex: usize,
    pub triangle: usize,
    /// Whether the face is seen from behind.
    pub back: bool,
}

impl Corner {
    /// Calls `shade` with each of some vertices, whose triangles do not matter.
    #[inline(always)]
    pub fn of_each(vertices: NewVertices, shade: impl Fn(&Self, &mut [u32])) {
        for (vertex, back, varyings) in vertices {
            shade(&Self { vertex: vertex.into(), triangle: 0, back }, varyings);
        }
    }
}

/// Gives faces and vertices their values. It is asked only for those that are listed.
pub trait VertexStage {
    /// The colour of a corner's face, if the draw's format has one.
    fn face_color(&self, _corner: &Corner) -> Color {
        Color::default()
    }

    /// Sets all of a corner's varyings.
    fn varyings(&self, _corner: &Corner, _varyings: &mut [u32]) {}

    /// Sets those of vertices that faces share, in one dynamic call.
    fn shade(&self, vertices: NewVertices) {
        Corner::of_each(vertices, |corner, varyings| self.varyings(corner, varyings));
    }
}

/// How a mesh is to be listed.
pub struct Draw<'d, 'a> {
    pub call: DrawCall<'d, 'a>,
    pub stage: &'d dyn VertexStage,
    pub two_sided: bool,
    /// Whether a vertex has the same varyings in all its faces.
    pub shares_vertices: bool,
    /// Whether the first varying is a [`Color`]. The others are numbers.
    pub has_vertex_color: bool,
    /// Set if the painter draws edges. A face's alpha then has a bit for each corner, from the top
    /// down, whose opposite edge was made by clipping.
    pub wireframe: Option<&'static WireframeClipping>,
}

impl<'d, 'a> Draw<'d, 'a> {
    /// No draw takes more for its uniforms and one face.
    pub const MAX_WORDS: usize = 320;

    /// Of faces that have no colours or other varyings.
    #[inline(always)]
    pub fn bare(call: DrawCall<'d, 'a>, two_sided: bool) -> Self {
        struct Bare;
        impl VertexStage for Bare {}
        let (shares_vertices, has_vertex_color) = (true, false);
        Self { call, stage: &Bare, two_sided, shares_vertices, has_vertex_color, wireframe: None }
    }

    /// How far outside a triangle it may draw, in sub-pixels.
    #[inline(always)]
    pub(super) fn margin(&self) -> i32 {
        PIXEL * i32::from(self.wireframe.is_some())
    }
}
