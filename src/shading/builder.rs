//! Making materials. Each step that changes what a material needs chooses its pipeline again.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::{Look, Material, Shading, pipeline};
use crate::math::Fx;
use crate::scene::{Blend, Raster, Texture};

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
            emission: Rgb888::BLACK,
            colors_as_texture: false,
            dithered: false,
            shading,
            raster: Raster::OPAQUE,
            texture: None,
            look: None,
            pipeline: pipeline::bare(shading),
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
        Self { pipeline: pipeline::choose(&self), ..self }
    }

    /// The material with highlights.
    pub const fn with_specular(self, specular: Rgb888, shininess: Fx) -> Self {
        Self { specular, shininess, ..self }
    }

    /// The material giving off this light.
    pub const fn with_emission(self, emission: Rgb888) -> Self {
        Self { emission, ..self }
    }

    /// The material with the mesh's vertex colours standing for a texture: they multiply the lit
    /// colour, highlight and all, after it is clamped. The importer sets this where it has turned
    /// a texture into vertex colours.
    #[inline(always)]
    pub const fn with_colors_as_texture(self) -> Self {
        Self { colors_as_texture: true, ..self }.with_pipeline()
    }

    /// The material drawn from both sides.
    pub const fn two_sided(self) -> Self {
        Self { two_sided: true, ..self }
    }

    /// The material with its alpha, and its alpha test, multiplied by `opacity`.
    pub(crate) fn faded(self, opacity: u8) -> Self {
        let times =
            |alpha: u8| ((u32::from(alpha) * u32::from(opacity) * 257 + 0x8000) >> 16) as u8;
        let Raster { blend, alpha_test, .. } = self.raster;
        let raster = Raster {
            blend: if blend == Blend::Opaque { Blend::Alpha } else { blend },
            alpha_test: times(alpha_test),
            depth_write: false,
            ..self.raster
        };
        let own = if self.raster.uses_alpha() { self.opacity } else { 255 };
        Self { opacity: times(own), ..self }.with_raster(raster)
    }
}
