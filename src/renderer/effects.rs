//! What a frame can draw besides models: users' shaders, fog, a sky and shadows.

use embedded_graphics::pixelcolor::IntoStorage;

use super::Frame;
use crate::describe::{Camera, CubeMap, Fog, Mesh, Shadow, ShadowLight};
use crate::geometry::{Face, Haze, Loose, MAX_SIDE, Setup, Style, depth_step};
use crate::list::{Extent, Gradient, Interval, Record, Triangle, Writer};
use crate::material::Model;
use crate::math::reciprocal::quotient;
use crate::math::wide::{bit_length, dot_wide, times_two_to};
use crate::math::{Transform, Vec3, div, each};
use crate::raster::air::{self, Shade, Sky, Veil};
use crate::raster::mix;
use crate::shader::{self, Geometry, PixelShader, ScreenVertex, Triangles, VertexShader};

impl<'a> Frame<'_, 'a> {
    /// Draws a [`Mesh`] or [`Triangles`] with shaders of your own; see [`VertexShader`].
    pub fn draw_shaded<G: Geometry, S, const N: usize>(
        &mut self,
        geometry: &G,
        shader: &'a S,
        pose: Transform,
    ) where
        S: VertexShader<N, Vertex = G::Vertex> + PixelShader<N>,
    {
        shader::list_shaded(&mut self.stage, geometry, shader, &pose);
    }

    /// Draws triangles whose vertices are already on the screen, whichever way round they run.
    /// A [`Texture`](crate::Texture) will do for a shader.
    pub fn draw_on_screen<S: PixelShader<N>, const N: usize>(
        &mut self,
        triangles: &Triangles<ScreenVertex<N>>,
        shader: &'a S,
    ) {
        shader::list_on_screen(&mut self.stage, triangles, shader);
    }

    /// Fogs the frame. Call it once, before drawing anything blended.
    pub fn fog(&mut self, fog: &Fog) {
        let (haze, stage) = (Haze::new(self.stage.view, fog), &mut self.stage);
        stage.haze = Some(haze);
        if stage.survey.is_none() {
            let veil = Veil { color: haze.color.into(), thresholds: haze.thresholds(stage.view) };
            stage.list.set_blended(true);
            stage.list.push(
                air::fog(),
                &Extent { rows: stage.region, columns: Interval::EMPTY },
                veil,
            );
            stage.list.set_blended(false);
        }
    }

    /// Fills the background with a sky box. It is quickest after everything opaque.
    pub fn sky(&mut self, cube: &'a CubeMap<'a>) {
        let view = self.stage.view;
        let [(right, lateral), (down, _), (ahead, deep)] = view.axes();
        // In half pixels, as the middle of the picture may lie between two.
        let focal = quotient(i64::from(lateral) * i64::from(MAX_SIDE), deep.into(), 8);
        let shift = 14 - bit_length(((focal >> 8) as u64).saturating_add(2 * u64::from(MAX_SIDE)));
        let Extent { rows, columns } = view.screen;
        let direction = each!(|axis| {
            let scaled = |part: i16| times_two_to(part.into(), shift) as i32;
            let (across, downward) = (scaled(right.0[axis]), scaled(down.0[axis]));
            let middle =
                times_two_to(i64::from(ahead.0[axis]).wrapping_mul(focal), shift - 8) as i32;
            let origin = middle - across * (columns.end - 1) - downward * (rows.end - 1);
            Gradient { origin, across: 2 * across, down: 2 * downward }
        });
        if self.stage.survey.is_none() {
            self.stage.list.push(
                air::sky(cube),
                &view.screen,
                Sky { width: columns.end, direction },
            );
        }
    }

    /// Draws a model's shadow, on whatever opaque surface lies in the shadow's plane.
    ///
    /// The model must lie between the light and the plane. Shadows are blended, so draw them
    /// before anything else that is. Where they overlap they are no darker.
    pub fn draw_shadow(&mut self, model: &Model, pose: Transform, shadow: &Shadow) {
        model.parts.iter().for_each(|part| self.draw_mesh_shadow(&part.mesh, pose, shadow));
    }

    /// As [`draw_shadow`](Self::draw_shadow), for a mesh.
    pub fn draw_mesh_shadow(&mut self, mesh: &Mesh, pose: Transform, shadow: &Shadow) {
        let (Shadow { plane, light, color, opacity }, stage) = (*shadow, &mut self.stage);
        let style = Style { two_sided: true, margin: 0, words: Triangle::<Shade>::WORDS };
        let tint = mix::share(opacity.into()) << 16 | u32::from(color.into_storage());
        let mut emit = |list: &mut Writer<'_, 'a>, face: &Face| {
            let mut triangle = Setup::triangle(face, Shade { tint, tolerance: 0 });
            triangle.paint.tolerance = 2 * depth_step(&triangle.depth, face);
            list.push(air::shadow(), &face.extent, triangle);
        };
        stage.list.set_blended(true);
        match light {
            ShadowLight::Directional(way) if way.dot(plane.normal()) < 0 => {
                let fall = way.normalized().dot(plane.normal()).saturating_neg();
                let (slide, normal) = (way.normalized() * div(crate::fx!(1), fall), plane.normal());
                let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis + slide * axis.dot(normal));
                let foot = pose.position + slide * plane.distance(pose.position);
                let mut turned = pose;
                turned.position = Vec3::ZERO;
                let flattened = turned.then(&Transform::from_axes(foot, axes));
                stage.admit(mesh, &flattened, |stage, object| {
                    stage.for_each_face(object, style, &mut emit)
                });
            }
            ShadowLight::Point(bulb) if plane.distance(bulb) > 0 => {
                let height = plane.distance(bulb);
                let position = |index: u16| {
                    let point =
                        pose.apply(mesh.grid.point(*mesh.positions.get(usize::from(index))?));
                    // What is level with the bulb would cast a shadow without end.
                    let drop = height.saturating_sub(plane.distance(point)).max(height >> 6);
                    let cast = bulb + (point - bulb) * div(height, drop);
                    Some(cast - plane.normal() * plane.distance(cast))
                };
                let loose = Loose { triangles: mesh.triangles, position: &position };
                loose.for_each_face(stage, &Transform::IDENTITY, style, &mut |list, face, _| {
                    emit(list, face)
                });
            }
            _ => {}
        }
        stage.list.set_blended(false);
    }
}

/// Sorts `items` so that the farthest ahead of `camera` comes first, as blending needs.
///
/// Do this before the frame. It is quickest when they are nearly in order from the frame before.
pub fn sort_back_to_front<T>(items: &mut [T], camera: &Camera, position: impl Fn(&T) -> Vec3) {
    let back = camera.rotation.inverse().rows[2];
    let nearness = |item: &T| dot_wide(&back, &position(item).to_bits());
    // Shell's sort, since those of `core` can panic.
    for gap in [701, 132, 23, 4, 1] {
        for end in gap..items.len() {
            let mut later = end;
            while let Some([first, .., second]) =
                later.checked_sub(gap).and_then(|start| items.get_mut(start..=later))
                && nearness(first) > nearness(second)
            {
                core::mem::swap(first, second);
                later -= gap;
            }
        }
    }
}
