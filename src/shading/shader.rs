//! What colours fragments: the one interface of built-in materials and users' shaders.

use crate::list::{Canvas, Faces};
use crate::raster::{DepthTest, Fragments, Scratch, Triangle};

/// Colours the visible pixels of faces. It may be called several times for one face.
pub trait Shader {
    /// Sets each fragment to its RGB565 colour.
    fn colors(&self, triangle: &Triangle, fragments: &mut Fragments);

    /// Moves the fragments a `weight` of the way to their colours, if it can do that in place.
    fn blend(&self, _triangle: &Triangle, _weight: u32, _fragments: &mut Fragments) -> bool {
        false
    }

    /// The alpha of the whole face, if it has only one.
    fn even_alpha(&self, _triangle: &Triangle) -> Option<u32> {
        None
    }

    /// Colours the fragments of a chunk that have an alpha of at `least` so much, and calls
    /// `passed` with them, if it can do that more quickly than in two steps.
    fn cut_out(
        &self,
        _triangle: &Triangle,
        _least: u32,
        _chunk: (&mut Fragments, &mut Scratch),
        _passed: &mut dyn FnMut(&mut Fragments),
    ) -> bool {
        false
    }

    /// Sets each fragment to its alpha.
    fn alphas(&self, triangle: &Triangle, fragments: &mut Fragments) -> AlphaFormat;
}

/// How fragments hold alphas.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AlphaFormat {
    /// From 0 to 255.
    Level,
    /// As a texture does, which is enough for an alpha test.
    Green,
}

/// Draws faces that test and write depth and take no notice of alpha. A face that is hidden is
/// never set up for shading.
#[inline(always)]
pub fn draw_opaque(shader: &impl Shader, faces: Faces, canvas: &mut Canvas) {
    Triangle::for_each(faces, |triangle| {
        triangle.for_each_visible(canvas, DepthTest::Write, |fragments, _| {
            shader.colors(triangle, fragments)
        });
    });
}
