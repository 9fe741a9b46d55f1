//! Images that reach a surface from elsewhere in the world, and shadows.

use embedded_graphics::pixelcolor::{Rgb565, RgbColor};

use super::color::{AnyColor, rgb565};
use super::{Texture, Wrap};
use crate::math::reciprocal::quotient;
use crate::math::wide::mul_q30;
use crate::math::{Angle, Fx, ONE_Q30, Plane, Rotation, Vec3, each, table};

/// What lies all around, infinitely far away, as the six faces of a cube.
#[derive(Clone, Copy, Debug)]
pub struct CubeMap<'a> {
    faces: [Texture<'a>; 6],
}

impl<'a> CubeMap<'a> {
    /// The faces toward +X, -X, +Y, -Y, +Z and -Z, laid out as OpenGL's are and as the usual sets
    /// named right, left, top, bottom, front and back come. Only their filters count.
    pub const fn new([a, b, c, d, e, f]: [Texture<'a>; 6]) -> Self {
        const fn face(texture: Texture) -> Texture {
            texture.with_wrap(Wrap::Clamp)
        }
        Self { faces: [face(a), face(b), face(c), face(d), face(e), face(f)] }
    }

    pub(crate) const fn faces(&self) -> &[Texture<'a>; 6] {
        &self.faces
    }
}

/// Throws an image, like a slide projector. Unrotated, it points along -Z with +Y up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Projector {
    /// Where its lens is.
    pub position: Vec3,
    /// How it is turned in the world.
    pub rotation: Rotation,
    /// The angle from the top of its image to the bottom, under 180 degrees.
    pub fov: Angle,
    /// The width of its image over the height; one by default.
    pub aspect: Fx,
}

impl Projector {
    /// An upright projector at `eye` that points at `target`, with a square image.
    pub const fn look_at(eye: Vec3, target: Vec3, fov: Angle) -> Self {
        Self {
            position: eye,
            rotation: Rotation::look_at(eye, target, Vec3::Y),
            fov,
            aspect: Fx::ONE,
        }
    }

    /// Right, down and ahead in 2.30, scaled so that the image fills a right-angled frustum.
    pub(crate) fn axes(&self) -> [[i32; 3]; 3] {
        let (sin, cos) = self.fov.half().sin_cos_q30();
        let aspect = self.aspect.max(Fx::DELTA).to_bits();
        let (across, others) = match aspect {
            ..0x1_0000 => (ONE_Q30, aspect << 14),
            _ => (quotient(1, aspect as u64, 46).min(ONE_Q30.into()) as i32, ONE_Q30),
        };
        let scales = [mul_q30(cos, across), -mul_q30(cos, others), -mul_q30(sin, others)];
        let rows = self.rotation.inverse().rows;
        each!(|row| table!(3, |axis| mul_q30(rows[row][axis], scales[row])))
    }
}

/// Where the light that casts a [`Shadow`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShadowLight {
    /// Parallel rays that travel this way.
    Directional(Vec3),
    /// A bulb here.
    Point(Vec3),
}

/// The shadows that one light casts on one flat surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shadow {
    /// The plane of the surface, facing the light.
    pub plane: Plane,
    /// What casts them.
    pub light: ShadowLight,
    /// What the surface fades toward; black by default.
    pub color: Rgb565,
    /// How far it fades, up to 255; half by default.
    pub opacity: u8,
}

impl Shadow {
    /// Shadows that halve the brightness of the surface.
    pub const fn new(plane: Plane, light: ShadowLight) -> Self {
        Self { plane, light, color: Rgb565::BLACK, opacity: 128 }
    }

    /// The shadows, fading the surface toward another colour.
    pub const fn with_color(self, color: impl AnyColor) -> Self {
        Self { color: rgb565(color), ..self }
    }
}
