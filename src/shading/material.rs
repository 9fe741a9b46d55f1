//! How a surface looks.

use embedded_graphics::pixelcolor::Rgb888;

use super::Look;
use crate::geometry::{Object, Pass};
use crate::list::Phase;
use crate::math::{Fx, Transform};
use crate::scene::{Blend, Mesh, Raster, Texture};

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
    /// The light that it gives off, which is added after any texture; black for none.
    pub emission: Rgb888,
    pub(super) opacity: u8,
    pub(super) colors_as_texture: bool,
    pub(super) dithered: bool,
    pub(super) shading: Shading,
    pub(super) raster: Raster,
    /// At most one of these two.
    pub(super) texture: Option<&'a Texture<'a>>,
    pub(super) look: Option<&'a Look<'a>>,
    pub(super) pipeline: Pipeline,
}

/// Lists an object's faces.
pub type Pipeline = for<'a> fn(&mut Pass<'_, 'a>, &Object, &Material<'a>);

impl<'a> Material<'a> {
    /// Where it is lit.
    pub const fn shading(&self) -> Shading {
        self.shading
    }

    /// Its alpha. The alphas of its vertices and its texture multiply it.
    pub const fn opacity(&self) -> u8 {
        self.opacity
    }

    /// How its pixels reach the picture.
    pub const fn raster(&self) -> Raster {
        self.raster
    }

    /// Its texture, if it has one.
    pub const fn texture(&self) -> Option<&'a Texture<'a>> {
        self.texture
    }

    /// Whether it hides all that lies behind it.
    pub(crate) const fn is_solid(&self) -> bool {
        self.raster.is_plain() && !matches!(self.shading, Shading::Wireframe)
    }

    pub(super) fn layer(&self) -> Phase {
        let blends = self.raster.blend != Blend::Opaque && self.shading != Shading::Wireframe;
        if blends { Phase::Blended } else { Phase::Opaque }
    }

    /// Lists a posed mesh in this material.
    #[inline(never)]
    pub(crate) fn draw(&self, pass: &mut Pass<'_, 'a>, mesh: &Mesh, pose: &Transform) {
        pass.submit(mesh, self.two_sided);
        pass.admit(mesh, pose, self.layer(), |pass, object| (self.pipeline)(pass, object, self));
    }
}
