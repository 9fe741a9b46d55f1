//! Highlights.

use super::axes::Spot;
use super::ray::Ray;
use super::sum::{FULL_AMOUNT, Sum, Tint};
use crate::geometry::{Color, Lights};
use crate::math::power::power_q14;
use crate::math::{Direction, Fx, Short, each};

/// What the highlights of one object need.
pub struct Gloss<'l> {
    pub lights: &'l Lights,
    pub specular: Color,
    pub shininess: Fx,
    /// In the object's axes.
    pub toward_viewer: Short,
}

impl Gloss<'_> {
    /// Adds the highlight of each ray to `sum`.
    #[inline(always)]
    pub fn add(&self, sum: &mut Sum, rays: &[Ray], spot: &Spot) {
        for (ray, source) in rays.iter().zip(&self.lights.sources) {
            let toward =
                if source.is_parallel() { (&ray.backward).into() } else { unit(ray.offset(spot)) };
            if spot.normal.cosine(&toward) <= 0 {
                continue;
            }
            let halfway = unit(each!(|i| toward.parts()[i] + self.toward_viewer.parts()[i]));
            let share = power_q14(spot.normal.cosine(&halfway), self.shininess) as u32;
            if share != 0 {
                let tint = Tint::new(&source.specular.levels(), self.specular);
                *sum = sum.plus(&tint, (strength(ray, spot, toward) * share) >> 14);
            }
        }
    }
}

/// A ray's strength at a spot, which is the amount that a surface turned `toward` it would get.
#[inline(always)]
fn strength(ray: &Ray, spot: &Spot, toward: Short) -> u32 {
    /// A hair less than a lamp can give, so that eight highlights fit in a sum with the rest.
    const MOST: u32 = 31 * FULL_AMOUNT;
    let Some(lamp) = ray.lamp else { return FULL_AMOUNT };
    ray.lamp_amount(lamp, &Spot { normal: toward, ..*spot }).min(MOST)
}

#[inline(never)]
fn unit(vector: [i32; 3]) -> Short {
    (&Direction::with_length(vector).0).into()
}
