//! Listing and painting triangles for a user's shaders.

use super::compose::draw_composed;
use super::shader::{AlphaFormat, Shader, draw_opaque};
use super::user::next;
use super::{Geometry, PixelShader, ScreenVertex, Triangles, VertexShader};
use crate::geometry::{Corner, Draw, Pass, VertexStage};
use crate::list::{DrawCall, Faces, Format, Painter, Phase};
use crate::math::{Fx, Transform};
use crate::raster::{Fragments, Triangle};
use crate::scene::Blend;

struct User<'s, S, const N: usize>(&'s S);

impl<S: PixelShader<N>, const N: usize> Shader for User<'_, S, N> {
    #[inline(never)]
    fn colors(&self, triangle: &Triangle, fragments: &mut Fragments) {
        let values = triangle.varyings(0, triangle.is_affine(0));
        values.shade(fragments, |_, ramps, pixels| self.0.fill(ramps, pixels));
    }

    fn alphas(&self, triangle: &Triangle, fragments: &mut Fragments) -> AlphaFormat {
        triangle.varyings(0, triangle.is_affine(0)).shade(fragments, |_, &(mut ramps), alphas| {
            alphas.fill_with(|| self.0.alpha(next(&mut ramps)).into());
        });
        AlphaFormat::Level
    }
}

/// A function from a vertex's index to its values.
struct Values<F>(F);

impl<F: Fn(u16) -> Option<[Fx; N]>, const N: usize> VertexStage for Values<F> {
    fn varyings(&self, corner: &Corner, varyings: &mut [u32]) {
        let values = self.0(corner.vertex as u16).unwrap_or([Fx::ZERO; N]);
        varyings.iter_mut().zip(&values).for_each(|(room, value)| *room = value.to_bits() as u32);
    }
}

fn draw_of<'d, 'a, S: PixelShader<N>, const N: usize>(
    pass: &Pass,
    shader: &'a S,
    stage: &'d dyn VertexStage,
    two_sided: bool,
) -> Draw<'d, 'a> {
    const { assert!(N <= 32, "a shader has at most 32 values") };
    let painter = Painter::new(shader, |shader: &S, batch, canvas| {
        // SAFETY: the painter gets the faces that are listed for it.
        let faces = unsafe { Faces::new(batch, canvas.rows()) };
        match shader.raster() {
            raster if raster.is_composed() => {
                draw_composed(&User(shader), &raster, batch.depth_cue, faces, canvas)
            }
            _ => draw_opaque(&User(shader), faces, canvas),
        }
    });
    let (raster, mut format) = (shader.raster(), Format::new(false, N, pass.view.in_perspective()));
    format.depth_bias = raster.depth_bias;
    let layer = if raster.blend == Blend::Opaque { Phase::Opaque } else { Phase::Blended };
    let call = DrawCall { painter, layer, format, uniforms: &[] };
    Draw { call, stage, two_sided, shares_vertices: true, has_vertex_color: false, wireframe: None }
}

pub fn list_shaded<'a, G: Geometry, S, const N: usize>(
    pass: &mut Pass<'_, 'a>,
    geometry: &G,
    shader: &'a S,
    pose: &Transform,
) where
    S: VertexShader<N, Vertex = G::Vertex> + PixelShader<N>,
{
    let position = |index| geometry.with_vertex(index, |vertex| shader.position(vertex));
    let values = Values(|index| geometry.with_vertex(index, |vertex| shader.values(vertex)));
    let draw = draw_of(pass, shader, &values, shader.two_sided());
    pass.draw_procedural(geometry.triangles(), &position, pose, &draw);
}

pub fn list_on_screen<'a, S: PixelShader<N>, const N: usize>(
    pass: &mut Pass<'_, 'a>,
    geometry: &Triangles<ScreenVertex<N>>,
    shader: &'a S,
) {
    let place = |index| {
        geometry
            .with_vertex(index, |vertex| [vertex.x, vertex.y, vertex.reciprocal_w].map(Fx::to_bits))
    };
    let values = Values(|index| geometry.with_vertex(index, |vertex| vertex.values));
    pass.draw_on_screen(geometry.triangles, &place, &draw_of(pass, shader, &values, true));
}
