//! Particles in a fixed pool.

mod effect;
mod ring;

pub use effect::Effect;

use super::{Full, Random};
use crate::math::reciprocal::reciprocal_q12;
use crate::math::wide::{leading_zeros, mul_fraction};
use crate::math::{Fx, Vec3, mul};
use crate::{Frame, Speck, fx, vec3};
use ring::Ring;

/// One flake, drop, spark or puff. Times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Particle {
    /// Where it is.
    pub position: Vec3,
    /// How far it goes in a second.
    pub velocity: Vec3,
    /// Its share of gravity: one to fall freely, zero to drift, below zero to rise.
    pub weight: Fx,
    /// How long it has lived.
    pub age: Fx,
    /// The age at which it dies.
    pub lifetime: Fx,
    /// Red, green, blue and alpha at birth.
    pub color: [u8; 4],
    /// What they fade to by its death.
    pub final_color: [u8; 4],
    /// Its width.
    pub width: Fx,
    /// Its height, or its length when it is drawn as a line.
    pub height: Fx,
}

impl Particle {
    /// A small white particle that stays at the origin for a second; a base for others.
    pub const STILL: Self = Self {
        position: Vec3::ZERO,
        velocity: Vec3::ZERO,
        weight: Fx::ZERO,
        age: Fx::ZERO,
        lifetime: Fx::ONE,
        color: [255; 4],
        final_color: [255; 4],
        width: fx!(0.1),
        height: fx!(0.1),
    };

    /// Its colour at its present age.
    #[inline(always)]
    pub fn faded_color(&self) -> [u8; 4] {
        const EVEN: u32 = 0x00ff_00ff;
        let (age, lifetime) = (self.age.to_bits().max(0) as u32, self.lifetime.to_bits());
        if age as i32 >= lifetime {
            return self.final_color;
        }
        let zeros = leading_zeros(lifetime as u32) & 31;
        let inverse = reciprocal_q12((lifetime as u32) << zeros) as u32;
        let share = ((age << zeros >> 16) * inverse) >> 19;
        let (first, last) = (u32::from_le_bytes(self.color), u32::from_le_bytes(self.final_color));
        let mix = |first: u32, last: u32| {
            let (first, last) = (first & EVEN, last & EVEN);
            last.wrapping_sub(first).wrapping_mul(share).wrapping_add((first << 8) + 0x0080_0080)
        };
        (mix(first, last) >> 8 & EVEN | mix(first >> 8, last >> 8) & !EVEN).to_le_bytes()
    }

    #[inline(always)]
    fn is_dead(&self) -> bool {
        self.age >= self.lifetime
    }

    /// Keeps its velocity for `step`, which is at most a second.
    #[inline(always)]
    fn drift(&mut self, step: Fx) {
        let travel = |at: &mut Fx, pace: Fx| {
            let way = mul_fraction(pace.to_bits(), step.to_bits() as u32);
            *at = at.saturating_add(Fx::from_bits(way));
        };
        travel(&mut self.position.x, self.velocity.x);
        travel(&mut self.position.y, self.velocity.y);
        travel(&mut self.position.z, self.velocity.z);
    }

    /// Travels at its mean velocity over `step`, so that its path does not depend on the frame rate.
    #[inline(never)]
    fn fall(&mut self, step: Fx, pull: &Vec3) {
        let half_gain = *pull * (self.weight >> 1);
        self.velocity += half_gain;
        self.drift(step);
        self.velocity += half_gain;
    }
}

/// Up to `N` living particles of one [`Effect`], at 52 bytes each.
///
/// The same seed and calls give the same particles. Move them before a frame, and only
/// [`draw`](Self::draw) them in it.
///
/// ```
/// use fixel::{fx, toolkit::{Effect, Particles}, vec3};
///
/// let mut fire = Particles::<100>::new(Effect::FIRE, 7);
/// fire.emit(vec3!(0, 0, -5), 20);
/// fire.update(fx!(0.1));
/// assert_eq!(fire.len(), 20);
/// fire.update(fx!(2));
/// assert!(!fire.any_alive());
/// ```
#[derive(Clone, Debug)]
pub struct Particles<const N: usize> {
    /// How new particles start, and how all of them look.
    pub effect: Effect,
    /// What a second adds to the velocity of a particle of weight one; 9.8 downward by default.
    pub gravity: Vec3,
    seed: u32,
    random: Random,
    /// The part of a particle that streaming has not yet emitted.
    owed: Fx,
    alive: Ring<N>,
}

impl<const N: usize> Particles<N> {
    /// An empty pool.
    pub const fn new(effect: Effect, seed: u32) -> Self {
        let (gravity, random) = (vec3!(0, -9.8, 0), Random::new(seed));
        Self { effect, gravity, seed, random, owed: Fx::ZERO, alive: Ring::EMPTY }
    }

    /// Emits `count` particles about `origin`, or as many as there is room for. Returns how many.
    pub fn emit(&mut self, origin: Vec3, count: usize) -> usize {
        let count = count.min(N - self.len());
        for _ in 0..count {
            let (Effect { particle, .. }, effect, random) =
                (self.effect, &self.effect, &mut self.random);
            self.alive.push(Particle {
                position: origin + particle.position + random.offset(effect.position_spread),
                velocity: particle.velocity + random.offset(effect.velocity_spread),
                lifetime: particle.lifetime.saturating_add(random.within(effect.lifetime_spread)),
                ..particle
            });
        }
        count
    }

    /// Emits about `origin` as many particles as the effect's rate gives in `elapsed` seconds.
    pub fn stream(&mut self, origin: Vec3, elapsed: Fx) {
        let due = self.owed.saturating_add(mul(self.effect.rate, elapsed)).max(Fx::ZERO);
        self.owed = due.frac();
        self.emit(origin, (due.to_bits() >> 16) as usize);
    }

    /// Adds a particle as it is. A full pool gives it back.
    pub fn add(&mut self, particle: Particle) -> Result<(), Full<Particle>> {
        self.alive.push(particle).ok_or(Full(particle))
    }

    /// Moves and ages every particle by `elapsed` seconds, and drops those that die.
    pub fn update(&mut self, mut elapsed: Fx) {
        while elapsed > Fx::ZERO && self.any_alive() {
            let step = elapsed.min(Fx::ONE);
            let (pull, growth) = (self.gravity * step, mul(self.effect.growth, step));
            let dead = self.alive.halves_mut().map(|half| advance(half, step, pull, growth));
            self.alive.bury(dead[0] + dead[1]);
            elapsed -= step;
        }
    }

    /// Drops every particle, and starts the seed's sequence again.
    pub fn reset(&mut self) {
        self.alive.clear();
        (self.random, self.owed) = (Random::new(self.seed), Fx::ZERO);
    }

    /// Whether any particle is alive.
    pub const fn any_alive(&self) -> bool {
        self.len() != 0
    }

    /// How many are alive.
    #[expect(clippy::len_without_is_empty, reason = "`any_alive` says it better")]
    pub const fn len(&self) -> usize {
        self.alive.len()
    }

    /// The living particles in the order in which they are drawn: unless sorted, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Particle> {
        self.alive.halves().into_iter().flatten()
    }

    /// The living particles, to be steered.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Particle> {
        self.alive.halves_mut().into_iter().flatten()
    }

    /// The living particles in one piece, to be [sorted](crate::sort_back_to_front).
    pub fn as_mut_slice(&mut self) -> &mut [Particle] {
        self.alive.make_contiguous()
    }

    /// Draws the particles.
    pub fn draw(&self, frame: &mut Frame) {
        for half in self.alive.halves() {
            draw(frame, &self.effect, half);
        }
    }
}

// These are apart from the pool, so that pools of all sizes share their code.

/// Moves particles on by `step`, which is at most a second, and counts those that are then dead.
/// In that time free fall adds `pull` to a velocity, and sizes gain `growth`.
#[inline(never)]
fn advance(particles: &mut [Particle], step: Fx, pull: Vec3, growth: Fx) -> usize {
    let mut dead = 0;
    for particle in particles.iter_mut() {
        if particle.weight == Fx::ZERO {
            particle.drift(step);
        } else {
            particle.fall(step, &pull);
        }
        particle.age = particle.age.saturating_add(step);
        dead += usize::from(particle.is_dead());
    }
    if growth != Fx::ZERO {
        for Particle { width, height, .. } in particles {
            (*width, *height) = (width.saturating_add(growth), height.saturating_add(growth));
        }
    }
    dead
}

#[inline(never)]
fn draw(frame: &mut Frame, effect: &Effect, particles: &[Particle]) {
    let specks = particles.iter().map(|particle| Speck {
        position: particle.position,
        heading: particle.velocity,
        width: particle.width,
        height: particle.height,
        color: particle.faded_color(),
    });
    if !particles.is_empty() {
        frame.specks(effect.shape, effect.blend, specks);
    }
}
