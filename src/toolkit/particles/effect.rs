//! Kinds of particle, and the presets.

use super::Particle;
use crate::math::{Fx, Vec3};
use crate::{Blend, Shape, fx, vec3};

/// How particles are emitted and how they look. The presets are in metres and seconds.
///
/// ```
/// use fixel::{fx, toolkit::Effect, vec3};
/// const BLIZZARD: Effect = Effect { velocity_spread: vec3!(3, 1, 3), rate: fx!(200), ..Effect::SNOW };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect {
    /// What each particle starts as. Its position is added to the place of emission.
    pub particle: Particle,
    /// How far each way along each axis a particle may start from there.
    pub position_spread: Vec3,
    /// How far its velocity may differ.
    pub velocity_spread: Vec3,
    /// How far its lifetime may differ.
    pub lifetime_spread: Fx,
    /// How many particles a second [`Particles::stream`](super::Particles::stream) emits.
    pub rate: Fx,
    /// What a second adds to a particle's width and height.
    pub growth: Fx,
    /// The outline of each particle.
    pub shape: Shape,
    /// How each is mixed with what lies behind it.
    pub blend: Blend,
}

impl Effect {
    /// Streaks that fall 9 metres from a square 16 across. About 300 are alive at once.
    pub const RAIN: Self = Self {
        particle: Particle {
            velocity: vec3!(1.5, -9, 0),
            lifetime: fx!(1),
            color: [170, 195, 240, 150],
            final_color: [170, 195, 240, 150],
            height: fx!(0.5),
            ..Particle::STILL
        },
        position_spread: vec3!(8, 0.3, 8),
        velocity_spread: vec3!(0.2, 1, 0.2),
        lifetime_spread: Fx::ZERO,
        rate: fx!(300),
        growth: Fx::ZERO,
        shape: Shape::Line,
        blend: Blend::Alpha,
    };

    /// Flakes that drift down 9 metres from a square 16 across. About 500 are alive at once.
    pub const SNOW: Self = Self {
        particle: Particle {
            velocity: vec3!(0.1, -1.125, 0),
            lifetime: fx!(8),
            color: [255, 255, 255, 230],
            final_color: [225, 235, 255, 140],
            width: fx!(0.09),
            height: fx!(0.09),
            ..Particle::STILL
        },
        velocity_spread: vec3!(0.3, 0.15, 0.3),
        rate: fx!(62.5),
        shape: Shape::Quad,
        ..Self::RAIN
    };

    /// Puffs that rise about 4 metres, swell and thin out. About 40 are alive at once.
    pub const SMOKE: Self = Self {
        particle: Particle {
            velocity: vec3!(0.2, 0.9, 0),
            weight: fx!(-0.03),
            lifetime: fx!(3),
            color: [70, 66, 64, 130],
            final_color: [170, 170, 175, 0],
            width: fx!(0.4),
            height: fx!(0.4),
            ..Particle::STILL
        },
        position_spread: vec3!(0.2, 0.1, 0.2),
        velocity_spread: vec3!(0.25, 0.15, 0.25),
        lifetime_spread: fx!(0.5),
        rate: fx!(13),
        growth: fx!(0.35),
        shape: Shape::Disc,
        blend: Blend::Alpha,
    };

    /// Flames about 1.5 metres high that go from yellow to red. About 80 are alive at once.
    pub const FIRE: Self = Self {
        particle: Particle {
            velocity: vec3!(0, 0.8, 0),
            weight: fx!(-0.25),
            lifetime: fx!(0.8),
            color: [255, 140, 30, 130],
            final_color: [255, 20, 0, 20],
            width: fx!(0.45),
            height: fx!(0.7),
            ..Particle::STILL
        },
        position_spread: vec3!(0.35, 0.1, 0.35),
        velocity_spread: vec3!(0.2, 0.3, 0.2),
        lifetime_spread: fx!(0.25),
        rate: fx!(100),
        growth: fx!(-0.4),
        shape: Shape::Triangle,
        blend: Blend::Additive,
    };
}
