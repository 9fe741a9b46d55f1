//! A depth pre-pass among blended surfaces, after which only a mesh's nearest layer passes.

use crate::geometry::{Draw, Pass};
use crate::list::{Batch, Canvas, DrawCall, Faces, Format, Painter, Phase};
use crate::math::Transform;
use crate::raster::{DepthTest, Triangle};
use crate::scene::Mesh;

/// Writes depth a little behind the surface, once all that is opaque has been drawn.
pub fn list(pass: &mut Pass, mesh: &Mesh, pose: &Transform, two_sided: bool) {
    let mut format = Format::new(false, 0, pass.view.in_perspective());
    format.depth_bias = -1;
    let painter = Painter::new(&(), |_, batch, canvas| paint(batch, canvas));
    let call = DrawCall { painter, layer: Phase::Blended, format, uniforms: &[] };
    pass.submit(mesh, two_sided);
    pass.admit(mesh, pose, call.layer, |pass, object| {
        pass.draw(object, &Draw::bare(call, two_sided))
    });
}

fn paint(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: the painter gets the faces that are listed for it.
    let faces = unsafe { Faces::new(batch, canvas.rows()) };
    Triangle::for_each(faces, |triangle| {
        triangle.for_each_visible(canvas, DepthTest::Blend, |fragments, depths| {
            depths.write::<{ Canvas::RESIDUE }>(triangle.depth(), fragments)
        });
    });
}
