//! What a scene draws into.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use crate::effects::strokes::{self, Topology};
use crate::effects::{depth_pass, fog, lines, shadow, sky, specks};
use crate::geometry::Pass;
use crate::math::wide::dot_wide;
use crate::math::{Transform, Vec3};
use crate::scene::{Blend, CubeMap, Fog, LinePoint, Mesh, Shadow, Shape, Speck, Stroke};
use crate::shading::order::deepest_first;
use crate::shading::{
    Geometry, Material, Model, Part, PixelShader, ScreenVertex, Triangles, VertexShader, user_draw,
};

/// Takes the things in a scene. At equal depth, what was drawn first shows.
///
/// **A scene may be gone through several times for one picture**, when it may not fit in the
/// render list. It must draw the same each time, in the same order, so move things before the
/// frame and not in it.
///
/// Textures, and the parts of a model, are borrowed for `'a`, the whole frame. A mesh given to
/// [`draw_mesh`](Self::draw_mesh) is done with when the call returns.
pub struct Frame<'f, 'a> {
    pub(crate) pass: Pass<'f, 'a>,
}

impl<'a> Frame<'_, 'a> {
    /// Draws every part of a model.
    #[inline]
    pub fn draw(&mut self, model: &Model<'a>, pose: Transform) {
        model.draw(&mut self.pass, &pose);
    }

    /// Draws each part of a model in what `change` makes of its index and material: a tinted, faded
    /// or other material, or `None` to hide it. Those that then blend come last, from back to front.
    pub fn draw_with(
        &mut self,
        model: &Model<'a>,
        pose: Transform,
        change: impl Fn(usize, Material<'a>) -> Option<Material<'a>>,
    ) {
        model.draw_with(&mut self.pass, &pose, &change);
    }

    /// Draws one of a model's parts, with the origin of its [grid](crate::Grid) at the pose's. Only an
    /// [`articulated`](Model::articulated) model drops hidden backs here.
    #[inline]
    pub fn draw_part(&mut self, model: &Model<'a>, index: usize, pose: Transform) {
        model.draw_part(&mut self.pass, index, &pose);
    }

    /// Draws a mesh.
    #[inline]
    pub fn draw_mesh(&mut self, mesh: &Mesh, material: &Material<'a>, pose: Transform) {
        material.draw(&mut self.pass, mesh, &pose);
    }

    /// Draws a line one pixel wide, depth-tested and unlit. For many, [`lines`](Self::lines) and
    /// [`polyline`](Self::polyline) are quicker.
    #[inline]
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Rgb888) {
        lines::list(&mut self.pass, &[from, to], color.into());
    }

    /// Draws one pixel, depth-tested and unlit.
    pub fn point(&mut self, at: Vec3, color: Rgb888) {
        self.line(at, at, color);
    }

    /// Draws lines from each point to the next. A point is a `Vec3`, or a `(Vec3, Rgb888)` whose
    /// colour blends into its neighbours'.
    #[inline]
    pub fn polyline(
        &mut self,
        points: impl IntoIterator<Item: Into<LinePoint>, IntoIter: Clone>,
        stroke: &Stroke,
        pose: Transform,
    ) {
        let points = points.into_iter().map(Into::into);
        strokes::list(&mut self.pass, points, Topology::Strip, stroke, &pose);
    }

    /// Draws separate lines, such as the feature edges that `include_edges!` gives.
    pub fn lines(&mut self, lines: &[[Vec3; 2]], stroke: &Stroke, pose: Transform) {
        let points = lines.as_flattened().iter().map(|&point| point.into());
        strokes::list(&mut self.pass, points, Topology::Pairs, stroke, &pose);
    }

    /// Draws a model in one unlit colour. In the background's, with [`lines`](Self::lines) for its
    /// edges, that makes a hidden-line view.
    pub fn draw_filled(&mut self, model: &Model, color: Rgb888, pose: Transform) {
        const FILL: Material = Material::constant(Rgb888::BLACK);
        self.pass.without_backs(model.hidden_backs(self.pass.view, &pose), |pass| {
            for Part { mesh, material } in model.parts {
                let mut fill = FILL;
                (fill.color, fill.two_sided) = (color, material.two_sided);
                fill.draw(pass, &Mesh { colors: &[], ..*mesh }, &pose);
            }
        });
    }

    /// Draws a model with its opacity multiplied by `opacity`, as one layer: what its opaque parts
    /// hide of it stays hidden. They also hide blended things behind it that are drawn later.
    pub fn draw_faded(&mut self, model: &Model<'a>, opacity: u8, pose: Transform) {
        match opacity {
            0 => return,
            255 => return self.draw(model, pose),
            _ => {}
        }
        self.pass.without_backs(model.hidden_backs(self.pass.view, &pose), |pass| {
            for part in model.parts.iter().filter(|part| part.material.is_solid()) {
                depth_pass::list(pass, &part.mesh, &pose, part.material.two_sided);
            }
            for Part { mesh, material } in model.parts {
                material.faded(opacity).draw(pass, mesh, &pose);
            }
        });
    }

    /// Draws a [`Mesh`] or [`Triangles`] with shaders of your own; see [`VertexShader`].
    pub fn draw_shaded<G: Geometry, S, const N: usize>(
        &mut self,
        geometry: &G,
        shader: &'a S,
        pose: Transform,
    ) where
        S: VertexShader<N, Vertex = G::Vertex> + PixelShader<N>,
    {
        user_draw::list_shaded(&mut self.pass, geometry, shader, &pose);
    }

    /// Draws triangles whose vertices are already on the screen, whichever way round they run.
    /// A [`Texture`](crate::Texture) will do for a shader.
    pub fn draw_on_screen<S: PixelShader<N>, const N: usize>(
        &mut self,
        triangles: &Triangles<ScreenVertex<N>>,
        shader: &'a S,
    ) {
        user_draw::list_on_screen(&mut self.pass, triangles, shader);
    }

    /// Fogs the whole frame, wherever in the scene it is called. The first call counts.
    pub fn fog(&mut self, fog: &Fog) {
        fog::list(&mut self.pass, fog);
    }

    /// Fills the background with a sky box. It is quickest after everything opaque.
    pub fn sky(&mut self, cube: &'a CubeMap<'a>) {
        sky::list(&mut self.pass, cube);
    }

    /// Draws a model's shadow, on whatever opaque surface lies in the shadow's plane.
    ///
    /// The model must lie between the light and the plane. Where shadows overlap they are no darker.
    pub fn draw_shadow(&mut self, model: &Model, pose: Transform, shadow: &Shadow) {
        self.pass.without_backs(model.unlit_backs(shadow.light, &pose), |pass| {
            model.parts.iter().for_each(|part| shadow::list(pass, &part.mesh, &pose, shadow));
        });
    }

    /// As [`draw_shadow`](Self::draw_shadow), for a mesh.
    pub fn draw_mesh_shadow(&mut self, mesh: &Mesh, pose: Transform, shadow: &Shadow) {
        shadow::list(&mut self.pass, mesh, &pose, shadow);
    }

    /// Draws specks: unlit, fogged and depth-tested. Opaque ones write depth, so they need no
    /// sorting; the others take their place in the order of blended things.
    ///
    /// This is much cheaper than a mesh for each, and cheapest when neighbours in the order are at
    /// about the same height on the screen.
    #[inline]
    pub fn specks(&mut self, shape: Shape, blend: Blend, specks: impl IntoIterator<Item = Speck>) {
        specks::list(&mut self.pass, shape, blend, specks);
    }

    /// Calls `draw` with each index below `count` that has a `position`, the farthest ahead first,
    /// as blending needs. Equally far ones keep their order.
    ///
    /// It needs no memory, and asks for every position once for each 32 that it draws. For
    /// thousands, use [`sort_back_to_front`](crate::sort_back_to_front) before the frame.
    pub fn back_to_front(
        &mut self,
        count: usize,
        position: impl Fn(usize) -> Option<Vec3>,
        mut draw: impl FnMut(&mut Self, usize),
    ) {
        let ahead = self.pass.view.rows[2];
        let depth = |index| Some(dot_wide(&ahead, &position(index)?.to_bits()));
        deepest_first(count, &depth, &mut |index| draw(self, index));
    }
}
