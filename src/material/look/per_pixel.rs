//! Light at each pixel, from any of the frame's lights, with or without a normal map.
//!
//! A face's values are its normal in the world, or else its texture coordinates and the three
//! axes of its normal map; and then, if any light has a position, its own. Under one directional light,
//! the commonest materials take the quicker ways of [`sun`](super::sun) and [`relief`].

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use heapless::Vec;

use super::Look;
use super::layout::Layout;
use super::listing::PixelLighting;
use super::program::{Base, Start};
use super::relief;
use super::source::Corner;
use super::sun::{Highlight, Shades};
use crate::describe::{NormalMap, NormalSpace};
use crate::geometry::{Color, FULL_STRENGTH, Face, Lights, MAX_LIGHTS, Object, Source, Space};
use crate::list::Record;
use crate::list::varied::{put, take, take_many};
use crate::material::Material;
use crate::math::wide::{saturate, times_two_to};
use crate::math::{Direction, Fx, Ramp, Rotation, Short, Vec3, each};
use crate::raster::programmed::Layer;
use crate::raster::shades::Dither;
use crate::raster::values::{Run, Values};

pub const MAX_CONSTANTS: usize = Setting::WORDS + MAX_LIGHTS * Source::WORDS;

/// A direction's values have this many bits more than it has, for the sake of their steps.
const FINER: u32 = 8;

/// What follows the [`Layout`] in a batch. After it come the lamps, or else [`Shades`].
#[derive(Clone, Copy)]
#[repr(C)]
struct Setting {
    quick: u32,
    lamps: u32,
    ambient: [i32; 3],
    toward_viewer: [i32; 3],
    highlight: Highlight,
}

// SAFETY: it is `repr(C)` and holds only 32-bit integers.
unsafe impl Record for Setting {}

/// One object under the frame's lights.
pub struct Illumination<'i> {
    lights: &'i Lights,
    material: &'i Material<'i>,
    world: Space,
    map: Option<NormalSpace>,
    /// For the quick ways, the one light.
    sun: Option<&'i Source>,
    shared: bool,
}

impl<'i> Illumination<'i> {
    pub fn new(lights: &'i Lights, object: &Object, material: &'i Material) -> Self {
        let world = Space::new(object, Vec3::ZERO, &Rotation::IDENTITY.rows);
        let map = material.look.and_then(Look::normal_map).map(NormalMap::space);
        let is_matt = material.specular == Rgb888::BLACK;
        let is_simple = !material.dithered
            && object.mesh.colors.is_empty()
            && (map.is_none() || (is_matt && object.pose.even));
        let sun = match &lights.sources[..] {
            [sun] if is_simple && lights.all_parallel => Some(sun),
            _ => None,
        };
        let shared = map != Some(NormalSpace::Tangent) || !object.mesh.tangents.is_empty();
        Self { lights, material, world, map, sun, shared }
    }
}

impl PixelLighting for Illumination<'_> {
    fn values(&self) -> usize {
        let position = if self.lights.all_parallel { 0 } else { 3 };
        match (self.sun, self.map) {
            (Some(_), _) => 5,
            (None, Some(_)) => 11 + position,
            (None, None) => 3 + position,
        }
    }

    fn is_shared(&self) -> bool {
        self.shared
    }

    fn put_constants(&self, words: &mut &mut [u32]) {
        let Self { lights, material, .. } = self;
        let mut specular = Color::from(material.specular);
        if let Some(sun) = self.sun {
            let (own, light) = (specular.levels(), sun.specular.levels());
            specular = Color::new(each!(|i| (own[i] * (light[i] + 1)) >> 8));
        }
        let setting = Setting {
            quick: self.sun.is_some().into(),
            lamps: lights.sources.len() as u32,
            ambient: lights.ambient,
            toward_viewer: lights.toward_viewer.0.map(i32::from),
            highlight: Highlight::new(specular, material.shininess),
        };
        put(words, setting);
        match self.sun {
            Some(sun) => put(words, Shades::new(material.color.into(), lights.ambient, sun.color)),
            None => lights.sources.iter().for_each(|source| put(words, *source)),
        }
    }

    fn vertex(&self, corner: &Corner, face: &Face, values: &mut [i32]) {
        let (mut values, sign) = (values.iter_mut(), if corner.back { -1 } else { 1 });
        let mut put =
            |parts: &[i32]| parts.iter().zip(&mut values).for_each(|(part, room)| *room = *part);
        let finer =
            |direction: Direction| direction.0.map(|part| (sign * i32::from(part)) << FINER);
        if self.map.is_some() {
            put(&corner.uv(false).map(Fx::to_bits));
        }
        let tangents = || {
            corner
                .mesh
                .tangents
                .get(corner.vertex)
                .copied()
                .unwrap_or_else(|| relief::tangents(corner, face))
        };
        // The way to a light, in the object's space.
        let toward = |sun: &Source| {
            let axes = self.world.normal_axes();
            Direction(each!(|i| axes[i].dot(&sun.backward) as i16))
        };
        match (self.map, self.sun) {
            (None, None) => put(&finer(self.world.normal(&corner.normal))),
            (None, Some(sun)) => {
                let normal = self.world.normal(&corner.normal);
                let halfway = halfway(&sun.backward, &self.lights.toward_viewer.0.map(i32::from));
                put(&finer(normal));
                put(&[&sun.backward, &halfway].map(|way| (sign * normal.dot(way)) << FINER));
            }
            (Some(NormalSpace::Object), Some(sun)) => put(&finer(toward(sun))),
            (Some(NormalSpace::Object), None) => {
                put(self.world.normal_axes().map(finer).as_flattened())
            }
            (Some(NormalSpace::Tangent), Some(sun)) => {
                let ([right, up], toward) = (tangents(), toward(sun));
                let axes = [right, up, corner.normal];
                put(&finer(Direction(each!(|i| axes[i].dot(&toward) as i16))));
            }
            (Some(NormalSpace::Tangent), None) => {
                let [right, up] = tangents().map(|tangent| self.world.tangent(&tangent));
                put([right, up, self.world.normal(&corner.normal)].map(finer).as_flattened());
            }
        }
        if !self.lights.all_parallel {
            let position = self.world.position(corner.position());
            put(&position.map(|length| saturate(times_two_to(length.into(), self.world.unit))));
        }
    }
}

/// Lights a batch's pixels by its constants.
pub struct Lit;

impl Base for Lit {
    #[inline(always)]
    fn with(look: &Look, layout: &Layout, mut constants: &[u32], draw: impl FnOnce(Start)) {
        let Some(setting) = take::<Setting>(&mut constants) else { return };
        if setting.quick != 0 {
            let Some(shades) = take::<Shades>(&mut constants) else { return };
            return draw(&|patch| {
                let (values, slot) = (patch.values, layout.lighting);
                match look.normal_map {
                    Some(map) => shades.light_relief(map, patch, slot),
                    None => patch.fill(Layer::Colors, |run, pixels| {
                        shades.light_smooth(&setting.highlight, &values.along(slot, run), pixels);
                    }),
                }
                0
            });
        }
        let mut lamps =
            Lamps { setting, layout, map: look.normal_map, sources: Vec::new(), placed: false };
        for source in
            take_many::<Source>(&mut constants, setting.lamps as usize).unwrap_or_default()
        {
            let halfway = halfway(&source.backward, &setting.toward_viewer);
            lamps.placed |= source.is_placed();
            let _ = lamps.sources.push((source, halfway));
        }
        draw(&|patch| {
            let values = patch.values;
            patch.fill(Layer::Colors, |run, pixels| lamps.light(&values, run, pixels));
            0
        });
    }
}

#[inline(always)]
fn halfway(toward: &Direction, viewer: &[i32; 3]) -> Direction {
    Direction::with_length(each!(|axis| i32::from(toward.0[axis]) + viewer[axis])).0
}

struct Lamps<'l> {
    setting: &'l Setting,
    layout: &'l Layout,
    map: Option<&'l NormalMap<'l>>,
    /// Each with the halfway vector of its own direction.
    sources: Vec<(&'l Source, Direction), MAX_LIGHTS>,
    placed: bool,
}

#[inline(always)]
fn advance(ramps: &mut [Ramp; 3]) -> [i32; 3] {
    [ramps[0].advance(), ramps[1].advance(), ramps[2].advance()]
}

impl Lamps<'_> {
    #[inline(never)]
    fn light(&self, values: &Values, run: &Run, pixels: &mut [u16]) {
        let slot = self.layout.lighting;
        let three = |offset: u32| values.along::<3>(slot + offset, run);
        let (mut colors, mut dither) = (self.layout.colors(values, run), Dither::new(run.x, run.y));
        let (mut first, mut axes) = (three(0), [[Ramp::default(); 3]; 3]);
        let mut position = three(if self.map.is_some() { 11 } else { 3 });
        if self.map.is_some() {
            axes = [three(2), three(5), three(8)];
        }
        for pixel in pixels {
            let mut normal = advance(&mut first);
            if let Some(map) = self.map {
                let parts = map.normal([normal[0], normal[1]]);
                normal = [0; 3];
                for (axis, &part) in axes.iter_mut().zip(&parts) {
                    let axis = advance(axis);
                    normal = each!(|i| normal[i].wrapping_add(axis[i].wrapping_mul(part)));
                }
            }
            let position = if self.placed { advance(&mut position) } else { [0; 3] };
            let levels =
                self.levels(&Direction::with_length(normal).0, position, advance(&mut colors));
            *pixel = match self.layout.dithered {
                0 => Color::new(levels).to_rgb565() as u16,
                _ => dither.next(0xffff, each!(|i| levels[i] as u32)),
            };
        }
    }

    /// The lit colour of a point whose own is `color`, in 8.16.
    #[inline(always)]
    fn levels(&self, normal: &Direction, position: [i32; 3], color: [i32; 3]) -> [i32; 3] {
        let Setting { ambient, toward_viewer, highlight: gloss, .. } = self.setting;
        // In 16ths of a level.
        let (mut diffuse, mut highlight) = (each!(|i| ambient[i] << 4), [0; 3]);
        for (source, own_halfway) in &self.sources {
            let (facing, strength, way) = if source.is_placed() {
                let shine = source.shine_on(Vec3::from_bits(position), Short::from(normal));
                let Some(shine) = shine.filter(|shine| shine.facing > 0 && shine.strength > 0)
                else {
                    continue;
                };
                (shine.facing, shine.strength, Some(shine.way).filter(|_| !source.is_parallel()))
            } else {
                let facing @ 1.. = normal.dot(&source.backward) else { continue };
                (facing, FULL_STRENGTH, None)
            };
            let add = |sum: &mut [i32; 3], color: Color, share: i32| {
                let amount = (strength.wrapping_mul(share as u32) >> 12) as i32;
                let levels = color.levels();
                *sum = each!(|i| sum[i] + ((levels[i] * amount) >> 10));
            };
            add(&mut diffuse, source.color, facing);
            if gloss.color != 0 {
                let cosine = match way {
                    None => normal.dot(own_halfway),
                    Some(way) => normal.dot(&halfway(&way.direction(), toward_viewer)),
                };
                if let Some(share) = gloss.at(cosine) {
                    add(&mut highlight, source.specular, share);
                }
            }
        }
        let specular = Color(gloss.color).levels();
        each!(|i| {
            let sum = diffuse[i] * (color[i] >> 16).clamp(0, 255) + highlight[i] * specular[i];
            ((sum + (sum >> 8) + 2048) >> 12).min(255)
        })
    }
}
