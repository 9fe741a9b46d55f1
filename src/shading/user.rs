//! Shaders of the user's own.

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::pixelcolor::{IntoStorage, Rgb565};

use crate::math::{Fx, Ramp, Vec3};
use crate::scene::{Raster, Texture};

/// Turns a vertex of any format into a position and `N` values for a [`PixelShader`].
///
/// Both methods may be called any number of times for a vertex, and must give the same each time.
///
/// ```
/// use fixel::{Fx, PixelShader, Rgb565, RgbColor, Transform, Triangles, Vec3, VertexShader};
///
/// struct Sample { place: Vec3, heat: Fx }
/// struct Thermal;
///
/// impl VertexShader<1> for Thermal {
///     type Vertex = Sample;
///     fn position(&self, sample: &Sample) -> Vec3 { sample.place }
///     fn values(&self, sample: &Sample) -> [Fx; 1] { [sample.heat] }
/// }
///
/// impl PixelShader<1> for Thermal {
///     fn color(&self, [heat]: [Fx; 1]) -> Rgb565 {
///         if heat > 100 { Rgb565::RED } else { Rgb565::BLUE }
///     }
/// }
///
/// fn draw(frame: &mut fixel::Frame, vertices: &[Sample], triangles: &[[u16; 3]]) {
///     frame.draw_shaded(&Triangles { vertices, triangles }, &Thermal, Transform::IDENTITY);
/// }
/// ```
pub trait VertexShader<const N: usize> {
    /// The vertex format: [`MeshVertex`](crate::MeshVertex) for a [`Mesh`](crate::Mesh), or anything else.
    type Vertex;

    /// Where the vertex is in the object's space. It is rounded to a 32,768th of the object's size.
    fn position(&self, vertex: &Self::Vertex) -> Vec3;

    /// The values to interpolate, which on one triangle may differ by up to 8,000. It is asked
    /// only for triangles that show.
    fn values(&self, vertex: &Self::Vertex) -> [Fx; N];

    /// Whether the backs of triangles are drawn.
    fn two_sided(&self) -> bool {
        false
    }
}

/// Colours pixels from `N` values, at most 32, that are interpolated in perspective.
///
/// At a triangle's edge a value can lie a little outside those of its corners.
pub trait PixelShader<const N: usize>: Sync {
    /// The colour of one pixel.
    fn color(&self, values: [Fx; N]) -> Rgb565;

    /// Its alpha, asked only if [`raster`](Self::raster) blends or tests it.
    fn alpha(&self, _values: [Fx; N]) -> u8 {
        255
    }

    /// How its pixels reach the picture.
    fn raster(&self) -> Raster {
        Raster::OPAQUE
    }

    /// Colours a run of up to 32 pixels, as RGB565. Override it to work on the whole run, as with
    /// [`Texture::sample`].
    fn fill(&self, values: &[Ramp; N], pixels: &mut [u16]) {
        let mut ramps = *values;
        pixels.iter_mut().for_each(|pixel| *pixel = self.color(next(&mut ramps)).into_storage());
    }
}

#[inline(always)]
pub(super) fn next<const N: usize>(ramps: &mut [Ramp; N]) -> [Fx; N] {
    let mut values = [Fx::ZERO; N];
    for index in 0..N {
        values[index] = Fx::from_bits(ramps[index].advance());
    }
    values
}

/// The texture at `u` and `v`, without its mipmaps or alpha.
impl PixelShader<2> for Texture<'_> {
    fn color(&self, uv: [Fx; 2]) -> Rgb565 {
        let mut pixel = [0];
        self.sample(&uv.map(|at| Ramp { value: at.to_bits(), step: 0, bend: 0 }), &mut pixel);
        RawU16::new(pixel[0]).into()
    }

    fn fill(&self, uv: &[Ramp; 2], pixels: &mut [u16]) {
        self.sample(uv, pixels);
    }
}
