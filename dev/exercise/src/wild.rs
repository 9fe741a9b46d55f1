//! Awkward values: the ends of each range, their neighbours, and every size between.

use core::hint::black_box;

use fixel::math::{Aabb, Sphere};
use fixel::*;

/// The source of every choice in a case.
#[derive(Clone, Copy, Debug)]
pub struct Wild<'b> {
    bytes: &'b [u8],
    state: u32,
    /// One value in this many is wild; the rest are tame, so that something is in view.
    odds: u32,
    is_grey: bool,
    /// A mesh has been given bounds that do not hold it.
    pub(crate) lied: bool,
}

impl<'b> Wild<'b> {
    /// Chooses by a fuzzer's `bytes` while they last, and then by the `seed`.
    pub fn new(seed: u32, bytes: &'b [u8]) -> Self {
        let state = seed.wrapping_mul(0x2545_f491);
        let mut wild = Self { bytes, state, odds: 1, is_grey: false, lied: false };
        (wild.odds, wild.is_grey) = (wild.pick([1, 3, 10, 30, 100, 1000]), wild.one_in(4));
        wild
    }

    /// Chooses by the `seed`, and all but never wildly.
    pub(crate) fn tame(seed: u32) -> Self {
        Self { odds: u32::MAX, ..Self::new(seed, &[]) }
    }

    #[inline(never)]
    pub(crate) fn bits(&mut self) -> u32 {
        if let Some((word, rest)) = self.bytes.split_first_chunk() {
            self.bytes = rest;
            return u32::from_le_bytes(*word);
        }
        self.state = self.state.wrapping_add(0x9e37_79b9);
        let mixed = (self.state ^ self.state >> 16).wrapping_mul(0x85eb_ca6b);
        let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
        mixed ^ mixed >> 16
    }

    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.bits().checked_rem(limit).unwrap_or(0)
    }

    pub(crate) fn one_in(&mut self, odds: u32) -> bool {
        self.below(odds) + 1 == odds
    }

    /// Whether the next value is to be wild.
    pub(crate) fn now(&mut self) -> bool {
        self.one_in(self.odds)
    }

    pub(crate) fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        *self.one_of(&choices)
    }

    pub(crate) fn one_of<'a, T, const N: usize>(&mut self, choices: &'a [T; N]) -> &'a T {
        black_box(&choices[self.bits() as usize % N])
    }

    pub(crate) fn array<T, const N: usize>(&mut self, make: impl Fn(&mut Self) -> T) -> [T; N] {
        core::array::from_fn(|_| make(self))
    }

    /// Any number of the first `items`.
    pub(crate) fn few<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        black_box(items.get(..self.below(items.len() as u32 + 1) as usize).unwrap_or(items))
    }

    /// Usually all the `items`, and otherwise too few.
    pub(crate) fn most<'a, T>(&mut self, items: &'a [T]) -> &'a [T] {
        if self.now() { self.few(items) } else { black_box(items) }
    }

    /// An index below `count`, unless it is wild.
    pub(crate) fn index(&mut self, count: u32) -> u16 {
        if self.now() && self.one_in(8) { self.short() as u16 } else { self.below(count) as u16 }
    }

    /// An end of the range, a power of two or its neighbour, or a number of any size.
    pub fn word(&mut self) -> i32 {
        let (power, any) = (1i32 << (self.bits() & 31), self.bits() as i32);
        let shrunk = any >> (self.bits() & 31);
        let ends =
            [0, 1, -1, i32::MIN, i32::MAX, power, power.wrapping_neg(), power.wrapping_sub(1)];
        if self.one_in(2) { self.pick(ends) } else { self.pick([any, shrunk]) }
    }

    pub(crate) fn short(&mut self) -> i16 {
        let word = self.word();
        self.pick([word as i16, (word >> 16) as i16])
    }

    pub(crate) fn byte(&mut self) -> u8 {
        if self.now() { self.pick([0, 1, 127, 128, 255]) } else { self.bits() as u8 }
    }

    /// From `low` to `high`, unless it is wild.
    #[inline(never)]
    pub(crate) fn fx(&mut self, low: i32, high: i32) -> Fx {
        let tame = (low << 16) + self.below(((high - low) << 16) as u32) as i32;
        Fx::from_bits(if self.now() { self.word() } else { tame })
    }

    #[inline(never)]
    pub(crate) fn vec3(&mut self, reach: i32) -> Vec3 {
        let [x, y, z] = self.array(|wild| wild.fx(-reach, reach));
        let special = [Vec3::splat(x), Vec3::ZERO, Vec3::Y * y];
        if self.now() { self.pick(special) } else { Vec3::new(x, y, z) }
    }

    pub(crate) fn uv(&mut self) -> Uv {
        self.array(|wild| wild.fx(-3, 3))
    }

    /// Any angle.
    pub fn angle(&mut self) -> Angle {
        Angle::from_bits(if self.now() { self.word() as u32 } else { self.bits() })
    }

    pub(crate) fn direction(&mut self) -> Direction {
        if self.now() { Direction(self.array(Self::short)) } else { Direction::new(self.vec3(1)) }
    }

    pub(crate) fn quat(&mut self) -> Quat {
        Quat::from_xyzw(self.array(Self::word))
    }

    #[inline(never)]
    pub(crate) fn rotation(&mut self) -> Rotation {
        use EulerOrder::*;
        let ([x, y, z], order) =
            (self.array(Self::angle), self.pick([Xyz, Xzy, Yxz, Yzx, Zxy, Zyx]));
        match self.below(5) {
            0 => Rotation::look_at(self.vec3(3), self.vec3(3), self.vec3(1)),
            1 => self.quat().into(),
            2 => Rotation::x(x) * Rotation::y(y).inverse() * Rotation::z(z),
            3 => Euler { x, y, z, order }.into(),
            _ => Rotation::xyz(x, y, z),
        }
    }

    #[inline(never)]
    pub(crate) fn pose(&mut self) -> Transform {
        let (position, rotation) = (self.vec3(1), self.rotation());
        let turned = Transform::at(position).rotated(rotation);
        match self.below(5) {
            0 => Transform::from_axes(position, self.array(|wild| wild.vec3(2))),
            1 => turned.scaled_by(self.vec3(2)) * turned.scaled_by(self.vec3(2)),
            2 => Transform::new(position, rotation, self.vec3(3)),
            3 => turned.scaled(self.fx(-3, 3)),
            _ => turned,
        }
    }

    pub(crate) fn aabb(&mut self) -> Aabb {
        let min = self.vec3(3);
        Aabb { min, max: if self.now() { self.vec3(3) } else { min + Vec3::splat(self.fx(0, 2)) } }
    }

    pub(crate) fn sphere(&mut self) -> Sphere {
        Sphere { center: self.vec3(3), radius: self.fx(0, 3) }
    }

    pub(crate) fn color(&mut self) -> Rgb888 {
        let [red, green, blue] = self.array(Self::byte);
        // Grey light on a grey material has loops of its own.
        if self.is_grey { Rgb888::new(red, red, red) } else { Rgb888::new(red, green, blue) }
    }

    pub(crate) fn blend(&mut self) -> Blend {
        self.pick([Blend::Opaque, Blend::Alpha, Blend::Additive])
    }

    pub(crate) fn shape(&mut self) -> Shape {
        self.pick([Shape::Point, Shape::Line, Shape::Triangle, Shape::Quad, Shape::Disc])
    }

    pub(crate) fn camera(&mut self) -> Camera {
        let eye = self.vec3(3);
        let target = if self.now() { eye } else { self.vec3(1) };
        let mut camera = Camera::look_at(eye, target)
            .with_range(self.fx(0, 1), self.fx(2, 50))
            .with_background(self.color());
        if self.now() {
            camera = Camera { rotation: self.rotation(), ..camera.with_fov(self.angle()) };
        }
        if self.one_in(4) {
            camera = camera.orthographic(self.fx(1, 9));
        }
        let [back_faces, left_right, top_bottom, far] = self.array(|wild| !wild.one_in(8));
        let clipped_tint = self.now().then(|| self.color());
        Camera {
            culling: Culling { back_faces, left_right, top_bottom, far, clipped_tint },
            ..camera
        }
    }

    pub(crate) fn light(&mut self) -> Light {
        let (color, position, way) = (self.color(), self.vec3(4), self.vec3(1));
        let fading = Attenuation::from_bits(self.array(|wild| wild.fx(0, 200).to_bits()));
        let cone = Cone { inner: self.angle(), outer: self.angle(), exponent: self.fx(0, 9) };
        let light = match self.below(6) {
            0 => Light::ambient(color),
            1 => Light::point(color, position, fading),
            2 => Light::simple_spot(color, position, way, fading),
            3 => Light::spot(color, position, way, fading, cone),
            4 => Light::new(color, LightKind::Directional { direction: self.direction() }),
            _ => Light::directional(color, way),
        };
        Light { carried: self.one_in(3), on: self.one_in(2), ..light.with_specular(self.color()) }
    }
}
