//! One light, and how much of it reaches a point.

use super::axes::along;
use crate::list::Color;
use crate::math::power::power_q14;
use crate::math::reciprocal::reciprocal_q12;
use crate::math::wide::{
    apply_wide, divide, dot_i16, leading_zeros, leading_zeros_cold, magnitude, mul_short, saturate,
};
use crate::math::{Angle, Direction, Fx, Rotation, Vec3, each};
use crate::scene::{Attenuation, Camera, Cone, Light, LightKind};

/// The strength of a light that has not faded, in 20.12.
pub const FULL_STRENGTH: u32 = 1 << 12;

/// A light that is not ambient, placed in the world.
#[derive(Clone, Copy)]
pub struct WorldLight {
    /// Against the light's own direction.
    pub backward: Direction,
    /// Whether its rays are [`PARALLEL`], it is [`PLACED`] and so fades, and it has a [`BEAM`].
    pub kind: u8,
    /// The [`Falloff`]'s unit of length is two to this power of the world's bits.
    reach: u8,
    pub position: Vec3,
    pub falloff: Falloff,
    pub beam: Beam,
    pub color: Color,
    pub specular: Color,
}

pub const PARALLEL: u8 = 1;
pub const PLACED: u8 = 2;
pub const BEAM: u8 = 4;

impl WorldLight {
    /// With no position, until it is [placed](Self::place).
    #[inline(always)]
    pub fn new(light: &Light, camera: &Camera) -> Self {
        use LightKind::{Directional, SimpleSpot, Spot};
        let is_parallel = matches!(light.kind, Directional { .. } | SimpleSpot { .. });
        let mut source = Self {
            backward: Direction([0, 0, 0]),
            kind: if is_parallel { PARALLEL } else { 0 },
            reach: 16,
            position: Vec3::ZERO,
            falloff: Falloff::NONE,
            beam: Beam::ALL_ROUND,
            color: light.color.into(),
            specular: light.specular.into(),
        };
        if let Directional { direction } | SimpleSpot { direction, .. } | Spot { direction, .. } =
            &light.kind
        {
            let axes = if light.carried { &camera.rotation } else { &Rotation::IDENTITY };
            let direction = along(&axes.inverse().rows, direction);
            source.backward =
                Direction(each!(|i| ((1i32 << 15).wrapping_sub(direction[i]) >> 16) as i16));
        }
        source
    }

    /// Takes in the position of a light that has one, and how it fades.
    pub(super) fn place(&mut self, light: &Light, camera: &Camera) {
        let Some((position, attenuation)) = light.kind.position() else { return };
        self.position = if light.carried { in_world(position, camera) } else { *position };
        (self.falloff, self.reach) = Falloff::new(attenuation);
        self.kind |= PLACED;
        if let LightKind::Spot { cone, .. } = &light.kind {
            self.beam = Beam::new(cone);
            self.kind |= BEAM;
        }
    }

    /// Whether it has a position, and fades with the distance from there.
    #[inline(always)]
    pub fn is_placed(&self) -> bool {
        self.kind & PLACED != 0
    }

    /// How often 2^33 units, each `2^unit` of the world's bits, must be doubled to make the
    /// [`Falloff`]'s unit.
    #[inline(always)]
    pub fn nearness(&self, unit: i32) -> i32 {
        i32::from(self.reach) - 33 - unit
    }
}

/// Where a point that the camera carries is.
#[inline(always)]
fn in_world(point: &Vec3, camera: &Camera) -> Vec3 {
    let mut bits = camera.position.to_bits();
    for (part, offset) in
        bits.iter_mut().zip(&apply_wide(&camera.rotation.rows, &point.to_bits(), -30))
    {
        *part = saturate(i64::from(*part) + offset);
    }
    Vec3::from_bits(bits)
}

/// The terms of an [`Attenuation`] in 18.14, for a unit of length so long that no light is left a
/// quarter of the way. Every distance that matters is then a fraction, and 32 bits hold the sums.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Falloff {
    constant: i32,
    linear: i32,
    quadratic: i32,
}

impl Falloff {
    const NONE: Self = Self { constant: 1 << 14, linear: 0, quadratic: 0 };

    /// Also returns the unit, as a power of two of the world's bits.
    #[inline(always)]
    fn new(&Attenuation { constant, linear, quadratic, scale, .. }: &Attenuation) -> (Self, u8) {
        let (linear, quadratic) = (linear.to_bits(), quadratic.to_bits());
        let spare_bits = |term: i32| leading_zeros_cold(magnitude(term));
        // From 8.24 to 18.14 a term loses 10 bits. This leaves the linear one within 2^30.
        let unit = (spare_bits(linear) + 8).min((spare_bits(quadratic) + 9) / 2);
        let falloff = Self {
            constant: constant.to_bits() >> 10,
            linear: if unit < 10 { linear >> (10 - unit) } else { linear << (unit - 10) },
            quadratic: quadratic << (2 * unit - 10),
        };
        (falloff, (unit as u8 + 16).wrapping_add(scale))
    }

    /// The strength at a distance of `fraction / 2^halvings`, the fraction being in 16.16. It is at
    /// most 32, and comes with how often it must be doubled.
    #[inline(always)]
    pub fn at(&self, fraction: i16, halvings: i32) -> (u32, u32) {
        let times_distance = |term: i32| mul_short(term, fraction) >> halvings.clamp(0, 31);
        let divisor = self.constant + times_distance(self.linear + times_distance(self.quadratic));
        let divisor = divisor.max(1) as u32;
        let zeros = leading_zeros(divisor) & 31;
        let (most, doublings) = ((reciprocal_q12(divisor << zeros) as u32) << 5, zeros as i32 - 22);
        if doublings > 0 { (most, doublings as u32) } else { (most >> -doublings, 0) }
    }
}

/// A spot's [`Cone`]. Its angles are squared chords, `2 - 2 cos`, in 4.28: a cosine is too near one
/// to tell the angles of a narrow beam apart.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Beam {
    outer: u32,
    /// Shifted right by this, the way from `outer` to the inner angle has 12 bits.
    shift: u16,
    /// One over those bits, times 2^26.
    steepness: u16,
    exponent: Fx,
}

impl Beam {
    const ALL_ROUND: Self = Self { outer: 0, shift: 0, steepness: 0, exponent: Fx::ZERO };

    #[inline(always)]
    fn new(cone: &Cone) -> Self {
        let chord = |angle: Angle| (1 << 29) - (angle.sin_cos_q30().1 >> 1);
        let outer = chord(cone.outer);
        let penumbra = (outer - chord(cone.inner)).max(1 << 11) as u32;
        let shift = 20 - leading_zeros_cold(penumbra);
        let steepness = divide(1 << 26, penumbra >> shift) as u16 + 1;
        Self { outer: outer as u32, shift: shift as u16, steepness, exponent: cone.exponent }
    }

    /// What is left of `strength` for a ray. Both directions are in 2.14.
    #[inline(always)]
    pub fn dim(&self, strength: u32, axis: &[i32; 3], ray: &[i32; 3]) -> u32 {
        let offset = each!(|i| ray[i] - axis[i]);
        let chord = dot_i16(&offset, &offset) as u32;
        let Some(within) = self.outer.checked_sub(chord) else { return 0 };
        let fraction =
            ((within >> (self.shift & 31)).min(1 << 12) * u32::from(self.steepness)) >> 12;
        let strength = (strength * fraction.min(1 << 14)) >> 14;
        (strength * power_q14((1 << 14) - (chord >> 15) as i32, self.exponent) as u32) >> 14
    }
}
