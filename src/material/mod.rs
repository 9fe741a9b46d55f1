//! How surfaces look, and models that pair meshes with those looks.

mod look;
mod model;
mod pipeline;
mod surface;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

pub use look::{Look, Operation, TextureStage};
pub use model::{Model, Part};

use crate::describe::{Blend, Mesh, Raster, Texture};
use crate::geometry::Stage;
use crate::math::{Fx, Transform};
use pipeline::Pipeline;

/// Where a surface is lit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shading {
    /// Nowhere: it has its own colour whatever the lights.
    Constant,
    /// Once a triangle, at its centre. Vertex colours are taken there too.
    Flat,
    /// At each vertex, and blended between them.
    Gouraud,
    /// At each pixel, so that highlights and pools of light do not depend on the mesh. It is slow.
    PerPixel,
    /// Nowhere, and only the edges of triangles are drawn, opaque and with no texture.
    Wireframe,
}

/// How a surface looks.
///
/// Make materials in a `const` or `static`: a program then links the code for those alone.
///
/// ```
/// use fixel::{Material, Rgb888, RgbColor, fx};
/// static PLASTIC: Material = Material::gouraud(Rgb888::RED).with_specular(Rgb888::WHITE, fx!(16));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Material<'a> {
    /// The colour that it scatters.
    pub color: Rgb888,
    /// The colour of its highlights; black for none.
    pub specular: Rgb888,
    /// How tight its highlights are.
    pub shininess: Fx,
    /// Whether the backs of its triangles are drawn.
    pub two_sided: bool,
    /// Its alpha, which counts only if it blends or tests alpha. The alphas of its vertices and
    /// its texture multiply it.
    pub opacity: u8,
    dithered: bool,
    shading: Shading,
    raster: Raster,
    /// At most one of these two.
    texture: Option<&'a Texture<'a>>,
    look: Option<&'a Look<'a>>,
    pipeline: Pipeline,
}

impl<'a> Material<'a> {
    /// A plain, one-sided material.
    #[inline(always)]
    pub const fn new(shading: Shading, color: Rgb888) -> Self {
        Self {
            color,
            specular: Rgb888::BLACK,
            shininess: Fx::ONE,
            two_sided: false,
            opacity: 255,
            dithered: false,
            shading,
            raster: Raster::OPAQUE,
            texture: None,
            look: None,
            pipeline: pipeline::choose(shading, false),
        }
    }

    /// A material that ignores lights.
    pub const fn constant(color: Rgb888) -> Self {
        Self::new(Shading::Constant, color)
    }

    /// A material that is lit once a triangle.
    pub const fn flat(color: Rgb888) -> Self {
        Self::new(Shading::Flat, color)
    }

    /// A material that is lit at each vertex.
    pub const fn gouraud(color: Rgb888) -> Self {
        Self::new(Shading::Gouraud, color)
    }

    /// A material that is lit at each pixel.
    pub const fn per_pixel(color: Rgb888) -> Self {
        Self::new(Shading::PerPixel, color)
    }

    /// A material that draws only the edges of triangles.
    pub const fn wireframe(color: Rgb888) -> Self {
        Self::new(Shading::Wireframe, color)
    }

    /// The material with a texture, which multiplies the lit colour. It replaces any look.
    #[inline(always)]
    pub const fn with_texture(self, texture: &'a Texture<'a>) -> Self {
        Self { texture: Some(texture), look: None, ..self }.with_pipeline()
    }

    /// The material with texture stages or a normal map. They replace any texture.
    #[inline(always)]
    pub const fn with_look(self, look: &'a Look<'a>) -> Self {
        Self { texture: None, look: Some(look), ..self }.with_pipeline()
    }

    /// The material lit in another way.
    #[inline(always)]
    pub const fn with_shading(self, shading: Shading) -> Self {
        Self { shading, ..self }.with_pipeline()
    }

    /// The material with this [`opacity`](Self::opacity). One that took no notice of alpha now
    /// blends by it.
    #[inline(always)]
    pub const fn with_opacity(self, opacity: u8) -> Self {
        let material = Self { opacity, ..self };
        if self.raster.uses_alpha() { material } else { material.with_blend(Blend::Alpha) }
    }

    /// The material blended in this way. It then writes depth only if it is opaque.
    #[inline(always)]
    pub const fn with_blend(self, blend: Blend) -> Self {
        let depth_write = Raster::new(blend).depth_write;
        self.with_raster(Raster { blend, depth_write, ..self.raster })
    }

    /// The material without the pixels that have less alpha than `least`, as for leaves.
    #[inline(always)]
    pub const fn with_alpha_test(self, least: u8) -> Self {
        self.with_raster(Raster { alpha_test: least, ..self.raster })
    }

    /// The material with its blending, alpha test and use of depth all set.
    #[inline(always)]
    pub const fn with_raster(self, raster: Raster) -> Self {
        Self { raster, ..self }.with_pipeline()
    }

    /// The material with its lit colour dithered in a pattern that is fixed to the screen, which
    /// hides the bands of RGB565.
    #[inline(always)]
    pub const fn dithered(self) -> Self {
        Self { dithered: true, ..self }.with_pipeline()
    }

    #[inline(always)]
    const fn with_pipeline(self) -> Self {
        let mipmapped = matches!(self.texture, Some(texture) if texture.mipmap().is_some());
        let plain = self.raster.is_plain() && self.look.is_none() && !self.dithered && !mipmapped;
        let pipeline = match self.shading {
            Shading::PerPixel => look::choose(&self),
            Shading::Constant | Shading::Flat | Shading::Gouraud if !plain => look::choose(&self),
            shading => pipeline::choose(shading, self.texture.is_some()),
        };
        Self { pipeline, ..self }
    }

    /// The material with highlights.
    pub const fn with_specular(self, specular: Rgb888, shininess: Fx) -> Self {
        Self { specular, shininess, ..self }
    }

    /// The material drawn from both sides.
    pub const fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }

    /// Where it is lit.
    pub const fn shading(&self) -> Shading {
        self.shading
    }

    /// How its pixels reach the picture.
    pub const fn raster(&self) -> Raster {
        self.raster
    }

    /// Its texture, if it has one.
    pub const fn texture(&self) -> Option<&'a Texture<'a>> {
        self.texture
    }

    /// Lists a posed mesh in this material.
    #[inline(never)]
    pub(crate) fn draw(&self, stage: &mut Stage<'_, 'a>, mesh: &Mesh, pose: &Transform) {
        stage.admit(mesh, pose, |stage, object| (self.pipeline)(stage, object, self));
    }
}
