//! The one light sum, which serves faces, vertices and pixels.
//!
//! Whatever does not depend on the point is done once for an object: each light is carried into the
//! [axes] in which the object is lit, and its colours are filtered by the material's. The result is
//! plain words, so a material that is lit at each pixel puts it in the list.

mod axes;
mod incident;
mod lights;
mod positional;
mod source;
mod sum;

pub use self::axes::FromMesh;
use self::axes::FromWorld;
pub use self::incident::Incident;
use self::incident::Shaded;
pub use self::lights::{Lights, MAX_LIGHTS};
use self::source::WorldLight;
use self::sum::{AMOUNT_BITS, FULL_AMOUNT, Sum, tint};
use super::Object;
use crate::list::{Color, Record};
use crate::math::power::power_q14;
use crate::math::wide::{divide, dot_i16};
use crate::math::{Direction, Fx, each};

/// How a surface answers light.
#[derive(Clone, Copy)]
pub struct Reflectance {
    pub color: Color,
    pub specular: Color,
    pub shininess: Fx,
    pub emission: Color,
    /// Whether vertex colours multiply the finished colour, and not the material's.
    pub colors_as_texture: bool,
}

/// The terms that every point has. Most objects have no others.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Terms {
    /// Against the *key light*, which is the first directional one, and its [tint]; else zero.
    pub toward_key: [i32; 3],
    key: [i32; 3],
    ambient: Sum,
    emission: Sum,
    /// What the sum is clamped to before vertex colours multiply it, highlight and all; or else
    /// `i32::MAX`.
    ceiling: i32,
    /// Below this cosine in 2.14 a highlight is too faint to work out. Zero for a matt surface.
    faintest: i32,
    shininess: Fx,
    toward_viewer: [i32; 3],
    /// Between that and the direction to the key light, and the tint of the key light's highlight.
    pub halfway: [i32; 3],
    key_specular: [i32; 3],
}

// SAFETY: it is `repr(C)` and holds only 32-bit integers.
unsafe impl Record for Terms {}

/// Room for the lights that [`Terms`] leave out.
pub type Incidents = heapless::Vec<Incident, MAX_LIGHTS>;

/// [`Incident::add_placed`], where a program has any such light.
pub type AddPlaced = fn(&Incident, &mut Shaded);

impl Terms {
    /// Takes in the lights, and returns those that it has put in their room. With `None` every
    /// surface has its own colour.
    #[inline(never)]
    pub fn gather<'r>(
        &mut self,
        lights: Option<(&Lights, &'r mut Incidents)>,
        object: &Object,
        surface: &Reflectance,
    ) -> &'r [Incident] {
        let ambient =
            tint(lights.as_ref().map_or(&[255; 3], |(lights, _)| &lights.ambient), surface.color);
        self.ambient = Sum::default().plus(ambient, FULL_AMOUNT);
        self.emission = Sum::rounding(surface.emission);
        self.ceiling = if surface.colors_as_texture { Sum::WHITE } else { i32::MAX };
        let Some((lights, others)) = lights else { return &[] };
        let world = &FromWorld::new(object.pose);
        if surface.specular.0 != 0 {
            // `c^s < e^(s (c - 1))`, and 32 e^-9 is about a level.
            let reach =
                divide(9 << 22, surface.shininess.to_bits().max(0) as u32 >> 8).min(1 << 16);
            (self.faintest, self.shininess) = (((1 << 14) - reach as i32) | 1, surface.shininess);
            self.toward_viewer = world.direction(&lights.toward_viewer).parts();
        }
        let mut has_key = false;
        for source in &lights.sources {
            let backward = world.direction(&source.backward);
            if has_key || source.is_placed() {
                let _ = others.push(Incident::new(source, &backward, surface, self));
                if let (Some(positional), Some(light)) = (lights.positional, others.last_mut())
                    && source.is_placed()
                {
                    (positional.locate)(light, source, object);
                }
            } else {
                (self.toward_key, has_key) = (backward.parts(), true);
                self.key = tint(&source.color.levels(), surface.color);
                if self.is_shiny() {
                    self.halfway = self.halfway_from(&self.toward_key);
                    self.key_specular = tint(&source.specular.levels(), surface.specular);
                }
            }
        }
        others
    }

    #[inline(always)]
    pub fn is_shiny(&self) -> bool {
        self.faintest != 0
    }

    #[inline(never)]
    fn halfway_from(&self, toward_light: &[i32; 3]) -> [i32; 3] {
        Direction::with_length(each!(|axis| toward_light[axis] + self.toward_viewer[axis]))
            .0
            .parts()
    }

    /// The strength of a highlight in 2.14, unless it is faint, from the cosine to its halfway vector.
    ///
    /// A power multiplies a cosine's error by the shininess. So near one the cosine is taken again
    /// as `1 - |normal - halfway|^2 / 2`, in which errors in their lengths are squared.
    #[inline(always)]
    fn highlight(
        &self,
        cosine: i32,
        normal: impl FnOnce() -> [i32; 3],
        halfway: &[i32; 3],
    ) -> Option<i32> {
        (cosine > self.faintest).then(|| self.specular_power(cosine, &normal(), halfway))
    }

    #[inline(never)]
    fn specular_power(&self, mut cosine: i32, normal: &[i32; 3], halfway: &[i32; 3]) -> i32 {
        if cosine > 15 << 10 {
            let chord = each!(|axis| normal[axis].wrapping_sub(halfway[axis]));
            cosine = (1 << 14) - (((dot_i16(&chord, &chord) >> 14) + 1) >> 1);
        }
        power_q14(cosine, self.shininess)
    }

    /// The key light's highlight on a surface that faces it.
    #[inline(always)]
    fn key_highlight(&self, cosine: i32, normal: impl FnOnce() -> [i32; 3]) -> Option<Sum> {
        self.highlight(cosine, normal, &self.halfway)
            .map(|power| Sum::default().plus(self.key_specular, power >> (14 - AMOUNT_BITS)))
    }

    /// As [`key_lit`](Self::key_lit) for a shiny surface, with the cosine to the halfway vector and the
    /// normal in 2.14.
    #[inline(always)]
    pub fn key_lit_shiny(
        &self,
        cosine: i32,
        to_halfway: i32,
        normal: impl FnOnce() -> [i32; 3],
    ) -> [i32; 3] {
        let highlight = if cosine > 0 { self.key_highlight(to_halfway, normal) } else { None };
        self.finished(self.diffuse(cosine), highlight, None)
    }

    /// The ambient light and the key light's, given the cosine to the key light in 4.28.
    #[inline(always)]
    fn diffuse(&self, cosine: i32) -> Sum {
        self.ambient.plus(self.key, (cosine >> (28 - AMOUNT_BITS)).max(0))
    }

    /// The unclamped levels at a matt point that has no other lights, from the cosine to the key
    /// light in 4.28 and its vertex colour.
    #[inline(always)]
    pub fn key_lit(&self, cosine: i32, own: Option<[i32; 3]>) -> [i32; 3] {
        self.finished(self.diffuse(cosine), None, own)
    }

    /// As [`lit`](Self::lit), for a matt surface and `others` that are not placed.
    #[inline(always)]
    pub fn directionally_lit(
        &self,
        others: &[Incident],
        normal: &[i32; 3],
        own: Option<[i32; 3]>,
    ) -> [i32; 3] {
        if cfg!(target_arch = "riscv32") {
            // The same levels, in less code.
            return self.lit((others, |_, _| {}), normal, &[0; 3], own.as_ref());
        }
        let sum = self.diffuse(dot_i16(normal, &self.toward_key));
        let sum = others.iter().fold(sum, |sum, light| light.add_directional(sum, normal));
        self.finished(sum, None, own)
    }

    /// The same terms if they [are grey](Self::is_grey), in a form that has each worked out once.
    #[inline(always)]
    pub fn as_grey(&self) -> Self {
        let (key, ambient) = (each!(|_i| self.key[0]), Sum(each!(|_i| self.ambient.0[0])));
        Self { key, ambient, ..*self }
    }

    /// The unclamped levels at a point, with its normal in 2.14, and its vertex colour.
    #[inline(never)]
    pub fn lit(
        &self,
        (others, add_placed): (&[Incident], AddPlaced),
        normal: &[i32; 3],
        position: &[i32; 3],
        own: Option<&[i32; 3]>,
    ) -> [i32; 3] {
        let cosine = dot_i16(normal, &self.toward_key);
        let point = &mut Shaded {
            diffuse: self.diffuse(cosine),
            specular: Sum::default(),
            normal,
            position,
            terms: self,
        };
        if self.is_shiny() && cosine >> 14 > 0 {
            point.specular = self
                .key_highlight(dot_i16(normal, &self.halfway) >> 14, || *normal)
                .unwrap_or_default();
        }
        for light in others {
            if light.is_placed() { add_placed(light, point) } else { light.add_unplaced(point) }
        }
        self.finished(point.diffuse, Some(point.specular), own.copied())
    }

    #[inline(always)]
    fn finished(&self, mut sum: Sum, mut specular: Option<Sum>, own: Option<[i32; 3]>) -> [i32; 3] {
        let add = |sum: Sum, other: Option<Sum>| other.map_or(sum, |other| sum.plus(other.0, 1));
        if let Some(own) = own {
            if self.ceiling != i32::MAX {
                sum = add(sum, specular.take());
            }
            sum = sum.at_most(self.ceiling).filtered(own);
        }
        add(sum, specular).plus(self.emission.0, 1).levels()
    }

    /// Whether the key light and the ambient light leave red, green and blue equal.
    pub fn is_grey(&self) -> bool {
        let is_grey = |[red, green, blue]: [i32; 3]| red == green && green == blue;
        is_grey(self.key) && is_grey(self.ambient.0) && is_grey(self.key_specular)
    }
}
