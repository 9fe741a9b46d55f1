//! Planar shadows: a mesh is flattened onto a plane, and tints what has that plane's depth.

use embedded_graphics::pixelcolor::IntoStorage;

use crate::geometry::{Draw, Pass};
use crate::list::{Batch, Canvas, DrawCall, Faces, Format, Painter, Phase};
use crate::math::{Fx, Transform, Vec3, div};
use crate::raster::{DepthTest, Triangle};
use crate::scene::{Mesh, Shadow, ShadowLight, Shell};
use crate::shading::rgb565;

/// How many [tolerances](Triangle::depth_tolerance) from the plane a surface may be. The faces are
/// biased by as many, so that the scan leaves out what is nearer.
const BIAS: i8 = 2;

/// The pass's [hidden backs](Pass::hidden_backs) are those that the light cannot reach.
pub fn list(pass: &mut Pass, mesh: &Mesh, pose: &Transform, shadow: &Shadow) {
    let Shadow { plane, light, color, opacity } = *shadow;
    let mut format = Format::new(false, 0, pass.view.in_perspective());
    format.depth_bias = BIAS;
    let call = DrawCall {
        painter: Painter::new(&(), |_, batch, canvas| paint(batch, canvas)),
        layer: Phase::Tint,
        format,
        uniforms: &[&[color.into_storage().into(), rgb565::weight(opacity.into())]],
    };
    let draw = &Draw::bare(call, pass.hidden_backs >> Shell::NONE == 0);
    pass.submit(mesh, false);
    match light {
        ShadowLight::Directional(direction) if direction.dot(plane.normal()) < 0 => {
            let fall = direction.normalized().dot(plane.normal()).saturating_neg();
            let (slide, normal) = (direction.normalized() * div(Fx::ONE, fall), plane.normal());
            let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis + slide * axis.dot(normal));
            let foot = pose.position + slide * plane.distance(pose.position);
            let mut turned = *pose;
            turned.position = Vec3::ZERO;
            let mut flattened = turned.then(&Transform::from_axes(foot, axes));
            // Flattened, what faces the light faces up.
            let is_from_below = match pass.view.in_perspective() {
                true => plane.distance(pass.view.eye) < 0,
                false => !plane.faces(&pass.view.rows[2]),
            };
            flattened.mirrored = pose.mirrored != is_from_below;
            pass.admit(mesh, &flattened, Phase::Tint, |pass, object| pass.draw(object, draw));
        }
        ShadowLight::Point(bulb) if plane.distance(bulb) > 0 => {
            let height = plane.distance(bulb);
            let position = |index: u16| {
                let point = pose.apply(mesh.grid.point(*mesh.positions.get(usize::from(index))?));
                // What is level with the bulb would cast a shadow without end.
                let drop = height.saturating_sub(plane.distance(point)).max(height >> 6);
                let cast = bulb + (point - bulb) * div(height, drop);
                Some(cast - plane.normal() * plane.distance(cast))
            };
            pass.draw_procedural(mesh.welded_triangles(), &position, &Transform::IDENTITY, draw);
        }
        _ => {}
    }
}

/// A tinted pixel is moved nearer, out of the tolerance, so that overlapping triangles tint once.
fn paint(batch: &Batch, canvas: &mut Canvas) {
    // SAFETY: the painter gets the faces that are listed for it.
    let faces = unsafe { Faces::new(batch, canvas.rows()) };
    let &[color, weight] = faces.uniforms else { return };
    Triangle::for_each(faces, |triangle| {
        triangle.for_each_visible(canvas, DepthTest::Read, |fragments, depths| {
            let (tolerance, depth) =
                (i32::from(BIAS) * triangle.depth_tolerance(), triangle.depth());
            let behind = 2 * tolerance + i32::from(BIAS) * Canvas::RESIDUE;
            fragments.for_each(|run, pixels| {
                let mut least = depth.at(run.x, run.y).wrapping_sub(behind);
                // SAFETY: the run was lent with the depths.
                for (pixel, nearest) in pixels.iter_mut().zip(unsafe { depths.under(run) }) {
                    if nearest.wrapping_sub(least) as u32 <= 2 * tolerance as u32 {
                        *nearest = least.wrapping_add(5 * tolerance);
                        *pixel = rgb565::between(*pixel, color as u16, weight);
                    }
                    least = least.wrapping_add(depth.dx);
                }
            });
        });
    });
}
