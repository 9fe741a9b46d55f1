//! One light as one object meets it.

use super::Source;
use super::axes::{FromWorld, Spot};
use super::sum::{Tint, amount, sun_amount};
use crate::geometry::{Color, Object};
use crate::math::{Direction, each};

/// A source of light in an object's [axes](super::axes).
#[repr(C)]
pub struct Ray<'l> {
    pub tint: Tint,
    /// For a lamp, these two and `origin` say where it is: see [`Far`](super::axes::Far).
    coarsening: u8,
    nearness: i8,
    /// Against the light's own direction.
    pub backward: Direction,
    /// Its source, if that has a position.
    pub lamp: Option<&'l Source>,
    origin: [i32; 3],
}

impl<'l> Ray<'l> {
    /// The ray of a directional light. A lamp's must then be [placed](Self::place).
    #[inline(always)]
    pub fn new(source: &Source, world: &FromWorld, surface: Color) -> Self {
        Self {
            tint: Tint::new(&source.color.levels(), surface),
            coarsening: 0,
            nearness: 0,
            backward: world.direction(&source.backward).to_direction(),
            lamp: None,
            origin: [0, 0, 0],
        }
    }

    #[inline(never)]
    pub fn place(&mut self, lamp: &'l Source, world: &FromWorld, object: &Object) {
        let far = world.point(lamp.position, object.pose, &object.mesh.grid);
        (self.lamp, self.origin, self.coarsening) = (Some(lamp), far.offset, far.coarsening);
        self.nearness = lamp.nearness(far.unit).max(i8::MIN.into()) as i8;
    }

    /// From a spot to a lamp.
    #[inline(always)]
    pub fn offset(&self, spot: &Spot) -> [i32; 3] {
        each!(|axis| self.origin[axis].wrapping_sub(spot.position[axis] >> (self.coarsening & 31)))
    }

    /// The [amount] of its tint that a spot scatters.
    #[inline(always)]
    pub fn amount(&self, spot: &Spot) -> u32 {
        match self.lamp {
            Some(lamp) => self.lamp_amount(lamp, spot),
            None => sun_amount(spot.normal.dot((&self.backward).into())),
        }
    }

    /// [`amount`](Self::amount) for a lamp. It is a call so that it has the registers to itself.
    #[inline(never)]
    pub fn lamp_amount(&self, lamp: &Source, spot: &Spot) -> u32 {
        let shine =
            lamp.shine(self.offset(spot), self.nearness.into(), &self.backward, &spot.normal);
        shine.map_or(0, |shine| amount(shine.strength, shine.facing))
    }
}
