//! One light as one object meets it.

use super::WorldLight;
use super::axes::FromWorld;
use super::source::{BEAM, Beam, FULL_STRENGTH, Falloff, PARALLEL, PLACED};
use super::sum::{AMOUNT_BITS, GLARING_AMOUNT, Sum, tint};
use super::{Reflectance, Terms};
use crate::geometry::Object;
use crate::list::{Color, Record};
use crate::math::wide::dot_i16;
use crate::math::{Direction, Mantissa, each};

/// A light in an object's [axes](super::axes), with its colours filtered by the material's.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Incident {
    /// As [`WorldLight::kind`].
    kind: u8,
    /// For a placed light, these and `origin` say where it is: see
    /// [`LightOffset`](super::axes::LightOffset) and [`WorldLight::nearness`].
    coarsening: u8,
    nearness: i16,
    diffuse: [u16; 3],
    specular: [u16; 3],
    /// Against the light's own direction.
    backward: Direction,
    /// Between that and the direction to the viewer.
    halfway: Direction,
    origin: [i32; 3],
    falloff: Falloff,
    beam: Beam,
}

// SAFETY: it is `repr(C)`, and its integers fill whole words with no padding.
unsafe impl Record for Incident {}
const _: () = assert!(size_of::<Incident>() == 64);

impl Incident {
    /// `backward` is the source's in the axes, and `terms` are the object's.
    #[inline(never)]
    pub fn new(
        source: &WorldLight,
        backward: &Direction,
        surface: &Reflectance,
        terms: &Terms,
    ) -> Self {
        let filtered = |light: Color, surface: Color| {
            let levels = tint(&light.levels(), surface);
            each!(|i| levels[i] as u16)
        };
        let mut light = Self {
            kind: source.kind,
            coarsening: 0,
            nearness: 0,
            diffuse: filtered(source.color, surface.color),
            specular: [0; 3],
            backward: *backward,
            halfway: *backward,
            origin: [0; 3],
            falloff: source.falloff,
            beam: source.beam,
        };
        if terms.is_shiny() {
            light.specular = filtered(source.specular, surface.specular);
            let halfway = terms.halfway_from(&backward.parts());
            light.halfway = Direction(each!(|axis| halfway[axis] as i16));
        }
        light
    }

    /// Takes in where a source that has a position lies from the object.
    pub(super) fn locate(&mut self, source: &WorldLight, object: &Object) {
        let far =
            FromWorld::new(object.pose).point(&source.position, object.pose, &object.mesh.grid);
        (self.origin, self.coarsening) = (far.offset, far.coarsening);
        self.nearness = source.nearness(far.unit) as i16;
    }

    pub fn is_placed(&self) -> bool {
        self.kind & PLACED != 0
    }

    /// As [`add_unplaced`](Self::add_unplaced), on a matt surface.
    #[inline(always)]
    pub fn add_directional(&self, sum: Sum, normal: &[i32; 3]) -> Sum {
        match dot_i16(normal, &self.backward.parts()) >> (28 - AMOUNT_BITS) {
            amount @ 1.. => sum.plus(each!(|i| self.diffuse[i].into()), amount),
            _ => sum,
        }
    }

    pub fn has_beam(&self) -> bool {
        self.kind & BEAM != 0
    }

    /// Adds the terms of a light that is not placed.
    #[inline(always)]
    pub fn add_unplaced(&self, point: &mut Shaded) {
        if let facing @ 1.. = dot_i16(point.normal, &self.backward.parts()) >> 14 {
            self.add(point, (FULL_STRENGTH, 0), facing, || None);
        }
    }

    /// Adds the terms of a light that is.
    #[inline(never)]
    pub fn add_placed(&self, point: &mut Shaded) {
        let (normal, position, is_parallel) =
            (point.normal, point.position, self.kind & PARALLEL != 0);
        let offset = each!(|i| self.origin[i].wrapping_sub(position[i] >> (self.coarsening & 31)));
        let offset = Mantissa::new(offset, self.nearness.into());
        let product = if is_parallel {
            dot_i16(normal, &self.backward.parts()) >> 14
        } else {
            offset.dot(normal)
        };
        if product <= 0 {
            return;
        }
        let measured = offset.measure();
        let (mut strength, doublings) = self.falloff.at(measured.fraction, measured.halvings);
        if self.kind & BEAM != 0 {
            strength = self.beam.dim(strength, &self.backward.parts(), &measured.direction());
        }
        let facing = if is_parallel { product } else { measured.cosine(product) };
        self.add(point, (strength, doublings), facing, || {
            (!is_parallel).then(|| measured.direction())
        });
    }

    /// `facing` is the cosine in 2.14 between the normal and the direction `toward` the light, if that
    /// is not its own.
    #[inline(always)]
    fn add(
        &self,
        point: &mut Shaded,
        strength: Strength,
        facing: i32,
        toward: impl FnOnce() -> Option<[i32; 3]>,
    ) {
        add_light(&mut point.diffuse, &self.diffuse, strength, facing);
        if point.terms.is_shiny() {
            self.add_highlight(point, strength, toward().as_ref());
        }
    }

    #[inline(never)]
    fn add_highlight(&self, point: &mut Shaded, strength: Strength, toward: Option<&[i32; 3]>) {
        let Shaded { terms, normal, .. } = *point;
        let halfway = &toward.map_or(self.halfway.parts(), |toward| terms.halfway_from(toward));
        if let Some(fraction) = terms.highlight(dot_i16(normal, halfway) >> 14, || *normal, halfway)
        {
            add_light(&mut point.specular, &self.specular, strength, fraction);
        }
    }
}

/// A point of a surface, and the light that has been added up there.
pub struct Shaded<'p> {
    pub diffuse: Sum,
    pub specular: Sum,
    /// In 2.14.
    pub normal: &'p [i32; 3],
    pub position: &'p [i32; 3],
    pub terms: &'p Terms,
}

/// In 20.12, and how often it must be doubled.
type Strength = (u32, u32);

/// Adds a `fraction` of a light, in 2.14.
#[inline(always)]
fn add_light(sum: &mut Sum, tint: &[u16; 3], (strength, doublings): Strength, fraction: i32) {
    let amount = strength.wrapping_mul(fraction as u32) >> (26 - AMOUNT_BITS - doublings);
    if amount < GLARING_AMOUNT {
        *sum = sum.plus(each!(|i| tint[i].into()), amount as i32);
    } else {
        sum.add_glare(tint, amount);
    }
}
