//! Lighting one object.
//!
//! Whatever does not depend on the vertex is done once: each light becomes a [`Ray`] in the
//! [axes] in which the object is lit, with its colour filtered by the material's. A vertex or a face
//! then becomes a [`Spot`] in those axes, and each ray adds an amount of its colour to a [`Sum`].

mod axes;
mod gloss;
mod ray;
mod source;
mod sum;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use self::axes::{FromMesh, FromWorld, Spot};
use self::gloss::Gloss;
use self::ray::Ray;
pub use self::source::{FULL_STRENGTH, Source};
pub use self::sum::Sum;
use self::sum::{FULL_AMOUNT, Tint, sun_amount};
use super::{Color, Lights, MAX_LIGHTS, Object};
use crate::math::wide::mul_fraction;
use crate::math::{Direction, Fx, Short, each};

/// How a surface answers light.
#[derive(Clone, Copy)]
pub struct Reflectance {
    pub color: Rgb888,
    pub specular: Rgb888,
    pub shininess: Fx,
}

/// The lights as one object with one material meets them.
#[repr(C)]
pub struct Lighting<'l> {
    sun: Sun,
    ambient: Sum,
    gloss: Option<Gloss<'l>>,
    pub mesh: FromMesh<'l>,
    rays: heapless::Vec<Ray<'l>, MAX_LIGHTS>,
}

/// The last ray, or a black one, as whole words in a place that takes no loop to reach.
#[repr(C)]
struct Sun {
    backward: Short,
    tint: [i32; 3],
}

impl<'l> Lighting<'l> {
    /// Darkness, until the lights are [gathered](Self::gather) in place.
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            sun: Sun { backward: Short::new([0, 0, Direction::ONE]), tint: [0, 0, 0] },
            ambient: Sum::HALF,
            gloss: None,
            mesh: FromMesh::unlit(),
            rays: heapless::Vec::new(),
        }
    }

    /// Takes in the lights. With `None` every surface has its own colour.
    #[inline(always)]
    pub fn gather(
        &mut self,
        lights: Option<&'l Lights>,
        object: &Object<'l>,
        surface: &Reflectance,
    ) {
        let (world, color) = (&FromWorld::new(object.pose), Color::from(surface.color));
        let ambient = Tint::new(lights.map_or(&[255; 3], |lights| &lights.ambient), color);
        self.ambient = Sum::HALF.plus(&ambient, FULL_AMOUNT);
        let Some(lights) = lights else { return };
        for source in &lights.sources {
            let ray = Ray::new(source, world, color);
            self.sun = Sun { backward: (&ray.backward).into(), tint: ray.tint.levels() };
            let _ = self.rays.push(ray);
            if let Some(ray) = self.rays.last_mut().filter(|_| source.is_placed()) {
                ray.place(source, world, object);
            }
        }
        if surface.specular != Rgb888::BLACK {
            self.gloss = Some(Gloss {
                lights,
                specular: surface.specular.into(),
                shininess: surface.shininess,
                toward_viewer: world.direction(&lights.toward_viewer),
            });
        }
        self.mesh.set(object.pose, !lights.all_parallel);
    }

    /// Whether the material has no highlights.
    #[inline(always)]
    pub fn is_matt(&self) -> bool {
        self.gloss.is_none()
    }

    /// Whether the pose is even, and there is at most one source, which is directional.
    #[inline(always)]
    pub fn is_sunlit(&self) -> bool {
        self.rays.len() <= 1 && self.mesh.is_direct()
    }

    /// The light that a [sunlit](Self::is_sunlit) surface with `normal`, or its `back`, scatters.
    #[inline(always)]
    pub fn of_sun(&self, normal: &Direction, back: bool) -> Sum {
        let facing = Short::from(normal).dot(self.sun.backward);
        let amount = sun_amount(if back { facing.wrapping_neg() } else { facing }) as i32;
        Sum(each!(|i| self.ambient.0[i] + self.sun.tint[i] * amount))
    }

    /// The light that the material scatters at a spot.
    #[inline(always)]
    pub fn scattered(&self, spot: &Spot) -> Sum {
        let (mut sum, mut rays) = (self.ambient, self.rays.as_slice());
        while let [ray, rest @ ..] = rays {
            (sum, rays) = (sum.plus(&ray.tint, ray.amount(spot)), rest);
        }
        sum
    }

    /// Filters [scattered](Self::scattered) light by the spot's `own` colour, and adds highlights.
    #[inline(always)]
    pub fn finished(&self, sum: Sum, spot: &Spot, own: Option<&[u8; 4]>) -> Sum {
        // The call needs the sum in memory. With a copy, the caller's own can stay in registers.
        let mut copy = sum;
        self.finish(&mut copy, spot, own);
        copy
    }

    #[inline(never)]
    fn finish(&self, sum: &mut Sum, spot: &Spot, own: Option<&[u8; 4]>) {
        if let Some(own) = own {
            for (level, &own) in sum.0.iter_mut().zip(own) {
                *level = mul_fraction(*level, u32::from(own) * 257);
            }
        }
        if let Some(gloss) = &self.gloss {
            gloss.add(sum, &self.rays, spot);
        }
    }
}
