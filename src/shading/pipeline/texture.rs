//! Listing a surface that has one texture and is lit before its pixels.

use super::{draw_of, uniforms, with_surface};
use crate::geometry::{Corner, Object, Pass, VertexStage};
use crate::list::{Color, NewVertices, Painter, as_words};
use crate::scene::{Texture, Uv};
use crate::shading::Material;
use crate::shading::program::{self, Base, Single};
use crate::shading::surface::Surface;

/// The varyings of a surface with one texture.
struct Textured<'t> {
    surface: &'t Surface<'t>,
    uvs: &'t [Uv],
}

impl VertexStage for Textured<'_> {
    fn face_color(&self, corner: &Corner) -> Color {
        self.surface.face_color(corner)
    }

    fn varyings(&self, corner: &Corner, varyings: &mut [u32]) {
        self.surface.varyings(corner, self.set_uv(corner.vertex, varyings));
    }

    fn shade(&self, mut vertices: NewVertices) {
        if self.surface.has_face_colors() {
            return vertices
                .for_each(|(index, _, varyings)| _ = self.set_uv(index.into(), varyings));
        }
        vertices
            .other_varyings()
            .for_each(|(index, varyings)| _ = self.set_uv(index.into(), varyings));
        self.surface.shade(vertices);
    }
}

impl Textured<'_> {
    /// Returns the varyings before those.
    #[inline(always)]
    fn set_uv<'v>(&self, vertex: usize, varyings: &'v mut [u32]) -> &'v mut [u32] {
        let [color @ .., u, v] = varyings else { return &mut [] };
        let [own_u, own_v] = self.uvs.get(vertex).copied().unwrap_or_default();
        (*u, *v) = (own_u.to_bits() as u32, own_v.to_bits() as u32);
        color
    }
}

pub fn list_textured<'a, B: Base, const MIPMAPPED: bool, const COMPOSED: bool>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material<'a>,
) {
    #[inline(never)]
    fn list<'a>(
        pass: &mut Pass<'_, 'a>,
        object: &Object,
        material: &Material,
        painter: Painter<'a>,
    ) {
        with_surface(pass, object, (material, true), &|pass, surface| {
            let (stage, uniforms) =
                (&Textured { surface, uvs: object.mesh.uvs }, &[uniforms(material, surface, true)]);
            let uniforms = &[as_words(uniforms)];
            pass.draw(object, &draw_of(pass, material, surface, &(painter, uniforms), &(stage, 2)));
        });
    }
    let Some(texture) = material.texture else { return };
    list(pass, object, material, painter_of::<B, MIPMAPPED, COMPOSED>(texture));
}

/// What draws faces that have been listed with one texture's coordinates.
#[inline(always)]
pub(super) fn painter_of<'a, B: Base, const MIPMAPPED: bool, const COMPOSED: bool>(
    texture: &'a Texture,
) -> Painter<'a> {
    // SAFETY: it is given faces alone.
    Painter::new(texture, |texture: &Texture, batch, canvas| unsafe {
        program::paint::<B, _, COMPOSED>(&Single::<MIPMAPPED>(texture), batch, canvas);
    })
}
