//! A frame's lights, placed in the world.

use super::Color;
use crate::describe::{Attenuation, Camera, Light, LightKind};
use crate::math::power::power_q14;
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{divide, leading_zeros, mul_fraction, mul_wide, saturate};
use crate::math::{Angle, Direction, Fx, Vec3, each};

/// The most lights that can be on at once, not counting ambient ones.
pub const MAX_LIGHTS: usize = 8;

/// One, in the 2.14 format of cosines and strengths.
const ONE: i32 = Direction::ONE as i32;

/// The lights that are on.
pub struct Lights {
    pub ambient: [i32; 3],
    pub sources: heapless::Vec<Source, MAX_LIGHTS>,
    /// Whether no source has a position.
    pub all_parallel: bool,
    /// The camera's +Z.
    pub toward_viewer: Direction,
}

/// A light that is not ambient.
#[repr(C)]
pub struct Source {
    /// Against the light's own direction.
    pub backward: Direction,
    /// Whether its rays all come from `backward`, wherever the surface is.
    pub parallel: bool,
    pub origin: Option<(Vec3, Attenuation)>,
    pub beam: Option<Beam>,
    pub color: Color,
    pub specular: Color,
}

pub struct Beam {
    /// The cosine of the outer angle, and how much greater that of the inner one is.
    pub outer: i32,
    pub fade: i32,
    pub exponent: Fx,
}

impl Lights {
    /// Whether no more than [`MAX_LIGHTS`] are on.
    pub fn can_hold(lights: &[Light]) -> bool {
        let is_source = |light: &&Light| light.on && !matches!(light.kind, LightKind::Ambient);
        lights.iter().filter(is_source).count() <= MAX_LIGHTS
    }

    /// No lights, until they are [added](Self::add) in place: they are too large to move about.
    #[inline(always)]
    pub fn new(camera: &Camera) -> Self {
        let toward_viewer = Direction::from_q30(each!(|axis| camera.rotation.rows[axis][2]));
        Self { ambient: [0; 3], sources: heapless::Vec::new(), all_parallel: true, toward_viewer }
    }

    #[inline(never)]
    pub fn add(&mut self, lights: &[Light], camera: &Camera) {
        for light in lights.iter().filter(|light| light.on) {
            if !matches!(light.kind, LightKind::Ambient) {
                let source = Source::new(light, camera);
                self.all_parallel &= source.origin.is_none();
                let _ = self.sources.push(source);
            } else {
                let levels = Color::from(light.color).levels();
                self.ambient = each!(|i| (self.ambient[i] + levels[i]).min(2047));
            }
        }
    }
}

impl Source {
    #[inline(never)]
    fn new(light: &Light, camera: &Camera) -> Self {
        use LightKind::{Directional, Point, SimpleSpot, Spot};
        let (color, specular) = (light.color.into(), light.specular.into());
        let parallel = matches!(light.kind, Directional { .. } | SimpleSpot { .. });
        let mut source = Self {
            backward: Direction([0, 0, 0]),
            parallel,
            origin: None,
            beam: None,
            color,
            specular,
        };
        if let Directional { direction } | SimpleSpot { direction, .. } | Spot { direction, .. } =
            &light.kind
        {
            source.backward =
                -if light.carried { camera.rotation.turn(*direction) } else { *direction };
        }
        if let Point { position, attenuation }
        | SimpleSpot { position, attenuation, .. }
        | Spot { position, attenuation, .. } = &light.kind
        {
            let carried = || camera.position + camera.rotation.apply(*position);
            let Attenuation { constant, linear, quadratic } = *attenuation;
            let position = if light.carried { carried() } else { *position };
            source.origin = Some((position, Attenuation { constant, linear, quadratic }));
        }
        if let Spot { cone, .. } = &light.kind {
            let cosine = |angle: Angle| angle.sin_cos_q30().1 >> 16;
            let outer = cosine(cone.outer);
            source.beam =
                Some(Beam { outer, fade: cosine(cone.inner) - outer, exponent: cone.exponent });
        }
        source
    }

    /// For a surface at `position` that faces the light: the way to the light, the cosine between
    /// that and `normal`, and the light's strength there, which is at most 32.
    #[inline(always)]
    pub fn reaching(&self, position: Vec3, normal: &Direction) -> Option<(Direction, i32, i32)> {
        self.reaching_by(&mut Direction([0, 0, 0]), &position, normal)
            .map(|(toward, facing, strength)| (*toward, facing, strength))
    }

    /// As [`reaching`](Self::reaching), with room for the way `straight` to the light.
    #[inline(always)]
    pub fn reaching_by<'d>(
        &'d self,
        straight: &'d mut Direction,
        position: &Vec3,
        normal: &Direction,
    ) -> Option<(&'d Direction, i32, i32)> {
        let distance =
            self.origin.map_or(0, |(origin, _)| straight.set(&(origin - *position).to_bits()));
        let toward = if self.parallel { &self.backward } else { &*straight };
        let facing = cosine(normal, toward);
        if facing <= 0 {
            return None;
        }
        let mut strength =
            self.origin.as_ref().map_or(ONE, |(_, terms)| attenuate(terms, distance));
        if let Some(beam) = &self.beam {
            let share = beam.strength(cosine(toward, &self.backward))?;
            strength = mul_fraction(strength, (share << 2) as u32);
        }
        Some((toward, facing, strength))
    }
}

#[inline(never)]
pub fn cosine(a: &Direction, b: &Direction) -> i32 {
    a.dot(b).min(ONE)
}

impl Beam {
    #[inline(always)]
    fn strength(&self, cosine: i32) -> Option<i32> {
        let within = u32::try_from(cosine - self.outer).ok()?;
        let strength = power_q14(cosine, self.exponent);
        Some(if (within as i32) < self.fade {
            divide(strength as u32 * within, self.fade as u32) as i32
        } else {
            strength
        })
    }
}

/// The share of a light that is left at `distance`, in 2.14.
#[inline(never)]
fn attenuate(terms: &Attenuation, distance: u32) -> i32 {
    let (constant, linear) = (terms.constant.to_bits(), terms.linear.to_bits());
    let quadratic = terms.quadratic.to_bits();
    let divisor_q16 = if distance >> 20 == 0 {
        // Each product with a sixteenth of the distance loses four bits, and eight are spare.
        let slope = (linear >> 4).saturating_add(mul_fraction(quadratic, distance >> 4));
        (constant >> 8).saturating_add(mul_fraction(slope, distance >> 4))
    } else {
        let times_distance = |term: i32| mul_wide(term, distance.min(i32::MAX as u32) as i32) >> 16;
        let slope = saturate(i64::from(linear) + times_distance(quadratic));
        saturate((i64::from(constant) + times_distance(slope)) >> 8)
    };
    let divisor_q16 = divisor_q16.max(1 << 11) as u32;
    let zeros = leading_zeros(divisor_q16) & 31;
    (reciprocal_q16(divisor_q16 << zeros) << 3 >> ((20 - zeros) & 31)) as i32
}
