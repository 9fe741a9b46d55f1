//! Lighting one object.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::lights::cosine;
use super::{Color, Lights, MAX_LIGHTS, Object, Source};
use crate::math::power::power_q14;
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{mul_fraction, saturate, times_two_to};
use crate::math::{Direction, Fx, ONE_Q30, Vec3, each, transposed};

/// How a surface answers light.
#[derive(Clone, Copy)]
pub struct Reflectance {
    pub color: Rgb888,
    pub specular: Rgb888,
    pub shininess: Fx,
}

/// Levels of red, green and blue with 16 fraction bits, not yet clamped.
type Sum = [i32; 3];

/// Half a level, which is added to the ambient light so that sums round to the nearest.
const HALF: i32 = 1 << 15;

/// The lights as one object with one material meets them.
#[repr(C)]
pub struct Lighting<'l> {
    ambient: Sum,
    rays: heapless::Vec<Ray, MAX_LIGHTS>,
    /// Set unless the quick way, in the object's own space, will do.
    world: Option<World<'l>>,
}

/// One source of light.
#[repr(C)]
struct Ray {
    /// Its colour times the material's, in 16ths of a level.
    color: [i32; 3],
    /// For a matt object under parallel rays, the way to it in the object's own space.
    toward: [i32; 3],
}

impl Ray {
    #[inline(always)]
    fn added_to(&self, sum: Sum, normal: &Direction, back: bool) -> Sum {
        let [x, y, z] = each!(|i| i32::from(normal.0[i]) * self.toward[i]);
        let facing_q28 = x.wrapping_add(y).wrapping_add(z);
        let facing = (if back { facing_q28.wrapping_neg() } else { facing_q28 } >> 16).max(0);
        each!(|i| sum[i].wrapping_add(self.color[i] * facing))
    }
}

/// What it takes to light an object in the world's space.
#[repr(C)]
struct World<'l> {
    /// Carries normals. It changes their length unless the pose is even.
    normals: [Direction; 3],
    even: bool,
    lights: &'l Lights,
    highlight: Option<(Color, Fx)>,
    /// To the grid's origin from a position, in units of `2^exponent` bits.
    offsets: [Direction; 3],
    exponent: i32,
    origin: Vec3,
}

impl<'l> Lighting<'l> {
    /// Lighting that gives every surface its own colour.
    #[inline(always)]
    pub fn unlit(color: Rgb888) -> Self {
        let ambient = each!(|i| Color::from(color).levels()[i] << 16 | HALF);
        Self { ambient, rays: heapless::Vec::new(), world: None }
    }

    /// Turns [unlit](Self::unlit) lighting into that of `lights`.
    #[inline(never)]
    pub fn gather(&mut self, lights: &'l Lights, object: &Object, surface: &Reflectance) {
        let (pose, color) = (object.pose, Color::from(surface.color));
        let columns = unit_rows(&transposed(&pose.rows), pose.stretch);
        for source in &lights.sources {
            let toward = each!(|axis| cosine(&columns[axis], &source.backward).max(-1 << 15));
            let _ = self.rays.push(Ray { color: filtered(&source.color.levels(), color), toward });
        }
        self.ambient = filtered(&lights.ambient, color);
        self.ambient = each!(|i| (self.ambient[i] << 12) + HALF);
        let shiny = surface.specular != Rgb888::BLACK;
        if shiny || !pose.even || !lights.all_parallel {
            self.world = Some(World::new(lights, object, shiny.then_some(surface)));
        }
    }

    /// Whether a surface's colour follows from its normal alone, by [`matt`](Self::matt).
    #[inline(always)]
    pub fn is_matt(&self) -> bool {
        self.world.is_none()
    }

    /// The levels of a surface with `normal`, or of its back, not yet clamped.
    #[inline(always)]
    pub fn matt(&self, normal: &Direction, back: bool) -> [i32; 3] {
        match self.rays.as_slice() {
            [only] => levels(only.added_to(self.ambient, normal, back)),
            _ => self.color(normal, back, None, &[0; 3]).levels(),
        }
    }

    /// The colour of any surface, which may have a colour of its `own`.
    #[inline(never)]
    pub fn color(
        &self,
        normal: &Direction,
        back: bool,
        own: Option<&[u8; 4]>,
        position: &[i16; 3],
    ) -> Color {
        let mut sums = [self.ambient, [0, 0, 0]];
        match &self.world {
            Some(world) => world.add(&self.rays, position, &world.normal(normal, back), &mut sums),
            None => self.rays.iter().for_each(|ray| sums[0] = ray.added_to(sums[0], normal, back)),
        }
        let [mut sum, highlight] = sums;
        if let Some(own) = own {
            sum = each!(|i| mul_fraction(sum[i], u32::from(own[i]) * 257));
        }
        Color::clamped(levels(each!(|i| sum[i].wrapping_add(highlight[i]))))
    }
}

impl<'l> World<'l> {
    #[inline(always)]
    fn new(lights: &'l Lights, object: &Object, shiny: Option<&Reflectance>) -> Self {
        let (pose, grid) = (object.pose, &object.mesh.grid);
        let (rows, length) = match (pose.even, pose.mirrored) {
            (true, _) => (pose.rows, pose.stretch),
            (false, mirrored) => (pose.cofactors(), if mirrored { -1 << 29 } else { 1 << 29 }),
        };
        Self {
            normals: unit_rows(&rows, length),
            even: pose.even,
            lights,
            highlight: shiny.map(|surface| (surface.specular.into(), surface.shininess)),
            offsets: unit_rows(&pose.rows, ONE_Q30),
            exponent: i32::from(pose.exponent) + 2 - i32::from(grid.fraction_bits),
            origin: pose.apply(grid.origin),
        }
    }

    #[inline(always)]
    fn normal(&self, normal: &Direction, back: bool) -> Direction {
        let turned = turned(&self.normals, &normal.0);
        let turned = if back { each!(|axis| turned[axis].wrapping_neg()) } else { turned };
        if self.even {
            Direction(each!(|axis| (turned[axis] >> 14) as i16))
        } else {
            Direction::with_length(turned).0
        }
    }

    /// Adds to the scattered light and to the highlight.
    #[inline(always)]
    fn add(&self, rays: &[Ray], position: &[i16; 3], normal: &Direction, sums: &mut [Sum; 2]) {
        let position = if self.lights.all_parallel { Vec3::ZERO } else { self.place(position) };
        for (source, ray) in self.lights.sources.iter().zip(rays) {
            let straight = &mut Direction([0, 0, 0]);
            let Some((toward, facing, strength)) = source.reaching_by(straight, &position, normal)
            else {
                continue;
            };
            add(&mut sums[0], &ray.color, strength, facing);
            if let Some(highlight) = &self.highlight {
                let (color, gleam) = self.gleam(highlight, source, toward, normal);
                add(&mut sums[1], &color, strength, gleam);
            }
        }
    }

    #[inline(never)]
    fn gleam(
        &self,
        &(specular, shininess): &(Color, Fx),
        source: &Source,
        toward: &Direction,
        normal: &Direction,
    ) -> ([i32; 3], i32) {
        let viewer = self.lights.toward_viewer.0;
        let halfway =
            Direction::with_length(each!(|i| i32::from(toward.0[i]) + i32::from(viewer[i]))).0;
        (
            filtered(&source.specular.levels(), specular),
            power_q14(cosine(normal, &halfway), shininess),
        )
    }

    #[inline(always)]
    fn place(&self, position: &[i16; 3]) -> Vec3 {
        let mut offset = turned(&self.offsets, position);
        match self.exponent {
            -31..=0 => offset = each!(|axis| offset[axis] >> -self.exponent),
            _ => offset.iter_mut().for_each(|length| {
                *length = saturate(times_two_to((*length).into(), self.exponent));
            }),
        }
        self.origin + Vec3::from_bits(offset)
    }
}

#[inline(always)]
fn levels(sum: Sum) -> [i32; 3] {
    each!(|i| (sum[i] as u32 >> 16) as i32)
}

/// Adds `color` times two 2.14 factors. The cap is far past white, and keeps the sum in range.
#[inline(never)]
fn add(sum: &mut Sum, color: &[i32; 3], strength: i32, share: i32) {
    let amount = mul_fraction(strength, share as u32);
    *sum = each!(|i| (sum[i] + color[i] * amount).min(1 << 29));
}

/// A light's levels times a surface's colour, in 16ths of a level.
#[inline(never)]
fn filtered(light: &[i32; 3], surface: Color) -> [i32; 3] {
    each!(|i| (light[i] * surface.levels()[i] * 257 + (1 << 11)) >> 12)
}

#[inline(never)]
fn turned(rows: &[Direction; 3], &[x, y, z]: &[i16; 3]) -> [i32; 3] {
    each!(|axis| rows[axis].dot_q28(&Direction([x, y, z])))
}

/// `rows / length` in 2.14, for a `length` that is from 2^29 to 2^30 either way.
#[inline(never)]
fn unit_rows(rows: &[[i32; 3]; 3], length: i32) -> [Direction; 3] {
    let size = length.unsigned_abs().clamp(1 << 29, (1 << 30) - 1);
    let inverse = (reciprocal_q16(size << 2) >> 1) as i32 * length.signum();
    each!(|row| Direction(each!(|i| (((rows[row][i] >> 15) * inverse + (1 << 14)) >> 15) as i16)))
}
