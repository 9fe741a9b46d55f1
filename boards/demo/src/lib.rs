//! The demo that every board runs.
//!
//! A shows the next scene, B pauses, and X and Y move the camera in and out.
#![no_std]

use core::fmt::Write;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_8X13};
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use fixel::{
    Angle, Band, Camera, Frame, Fx, Light, Material, Rgb565, Rgb888, Rotation, Texels, Texture,
    Transform, Vec3, attenuation, fx, shapes, vec3,
};
use fixel_boards::{App, Decor, Input};

const SIDE: usize = 32;
static TEXELS: [u16; SIDE * SIDE] = tile();
static TILE: Texture = Texture::new(SIDE as u32, SIDE as u32, Texels::Rgb565(&TEXELS)).unwrap();

static TILED: Material = Material::flat(Rgb888::WHITE).with_texture(&TILE);
static FLOOR: Material = Material::gouraud(Rgb888::new(170, 170, 190)).with_texture(&TILE);
static TEAL: Material =
    Material::gouraud(Rgb888::new(30, 190, 170)).with_specular(Rgb888::WHITE, fx!(16));
static BULB: Material = Material::constant(LAMP);

const LAMP: Rgb888 = Rgb888::new(255, 235, 180);
const AMBIENT: Light = Light::ambient(Rgb888::new(70, 70, 85));
const SUN: Light = Light::directional(Rgb888::new(230, 225, 210), vec3!(0.5, -0.7, -0.8));

/// A framed orange tile with a pale diamond.
const fn tile() -> [u16; SIDE * SIDE] {
    let (mut texels, mut index) = ([0; SIDE * SIDE], 0);
    while index < texels.len() {
        let (x, y) = ((index % SIDE * 2).abs_diff(SIDE - 1), (index / SIDE * 2).abs_diff(SIDE - 1));
        texels[index] = match (x + y, x > 26 || y > 26) {
            (_, true) => 0x4a8d,
            (10..=20, _) => 0xff9a,
            _ => 0xf3c3,
        };
        index += 1;
    }
    texels
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Scene {
    /// Little changes, so little is sent.
    #[default]
    Cube,
    Ring,
    /// Most of the panel changes.
    Lamp,
}

/// A tumbling cube, a ring, and a lamp over a floor, with the frame rate on top.
pub struct Demo {
    scene: Scene,
    paused: bool,
    held: [bool; 4],
    /// Every motion is a whole multiple of this, so nothing jumps when it wraps.
    phase: Angle,
    distance: Fx,
    lights: [Light; 2],
    /// The frames and the microseconds since `rate` was worked out.
    counted: (u32, u32),
    rate: u32,
}

impl Default for Demo {
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            paused: false,
            held: [false; 4],
            phase: Angle::ZERO,
            distance: fx!(6),
            lights: [AMBIENT, SUN],
            counted: (0, 0),
            rate: 0,
        }
    }
}

impl Demo {
    /// A place that goes round the Y axis.
    fn orbit(&self, speed: u32, start: Angle, offset: Vec3) -> Vec3 {
        Rotation::y(self.phase * speed + start).apply(offset)
    }

    fn lamp(&self) -> Vec3 {
        self.orbit(3, Angle::ZERO, vec3!(0, 0.9, 2.2))
    }

    fn count_frame(&mut self, elapsed: u32) {
        let (frames, time) = (self.counted.0 + 1, self.counted.1.saturating_add(elapsed));
        self.counted = (frames, time);
        if time >= 250_000 {
            (self.rate, self.counted) = ((frames * 1000 + time / 2000) / (time / 1000), (0, 0));
        }
    }

    fn draw_scene(&self, frame: &mut Frame) {
        let tumble = Rotation::xyz(self.phase * 3, self.phase * 4, Angle::ZERO);
        let tumbling = |position, size| Transform::new(position, tumble, Vec3::splat(size));
        match self.scene {
            Scene::Cube => {
                let position = self.orbit(2, Angle::ZERO, vec3!(1.2, 0, 0));
                frame.draw_mesh(&shapes::CUBE, &TILED, tumbling(position, fx!(0.9)));
            }
            Scene::Ring => {
                frame.draw_mesh(&shapes::TORUS, &TEAL, tumbling(Vec3::ZERO, fx!(1.8)));
                for third in 0..3 {
                    let start = Angle::from_bits(u32::MAX / 3 * third);
                    let position = self.orbit(2, start, vec3!(2.8, 0, 0));
                    frame.draw_mesh(&shapes::CUBE, &TILED, tumbling(position, fx!(0.45)));
                }
            }
            Scene::Lamp => {
                let bulb = Transform::at(self.lamp()).scaled(fx!(0.1));
                frame.draw_mesh(&shapes::CUBE, &BULB, bulb);
                frame.draw_mesh(&shapes::SPHERE, &TEAL, Transform::at(Vec3::ZERO));
                let floor = Transform::at(vec3!(0, -1, 0)).rotated(Rotation::y(self.phase));
                for index in 0..16 {
                    let [x, z] = [index % 4, index / 4].map(|step| Fx::from_num(2 * step - 3));
                    let tile = Transform::at(Vec3::new(x, Fx::ZERO, z)).then(&floor);
                    frame.draw_mesh(&fixel::plane!(2), &FLOOR, tile);
                }
            }
        }
    }
}

impl App for Demo {
    type Decor = FrameRate;
    const DRAW_STATIC: Option<fn(&Self, &mut Frame)> = Some(Self::draw_scene);

    fn update(&mut self, Input { elapsed, buttons }: Input) {
        let [next, pause, closer, farther] = buttons;
        if next && !self.held[0] {
            self.scene = match self.scene {
                Scene::Cube => Scene::Ring,
                Scene::Ring => Scene::Lamp,
                Scene::Lamp => Scene::Cube,
            };
        }
        self.paused ^= pause && !self.held[1];
        self.held = buttons;
        self.count_frame(elapsed);

        // About a turn in 17 seconds, and four units a second.
        let step = elapsed.min(100_000);
        self.phase += Angle::from_bits(if self.paused { 0 } else { step * 256 });
        let zoom = Fx::from_bits((i32::from(farther) - i32::from(closer)) * step as i32 / 4);
        self.distance = (self.distance + zoom).clamp(fx!(2), fx!(14));
        self.lights[1] = match self.scene {
            Scene::Lamp => Light::point(LAMP, self.lamp(), attenuation!(0.5, 0.1, 0.03)),
            _ => SUN,
        };
    }

    fn camera(&self) -> Camera {
        let eye = Vec3::new(Fx::ZERO, self.distance / 3, self.distance);
        Camera::look_at(eye, Vec3::ZERO).with_background(Rgb565::new(2, 6, 6))
    }

    fn lights(&self) -> &[Light] {
        &self.lights
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_scene(frame);
    }

    fn decor(&self) -> FrameRate {
        FrameRate(self.rate)
    }
}

/// Frames a second, written near the top left, clear of any rounded corner.
pub struct FrameRate(u32);

impl Decor for FrameRate {
    const RECORDS_BACKDROP: bool = false;

    fn overlay(&self, band: &mut Band) {
        let mut text = heapless::String::<16>::new();
        let _ = write!(text, "{} fps", self.0);
        let style = MonoTextStyle::new(&FONT_8X13, Rgb565::WHITE);
        let Ok(_) = Text::with_baseline(&text, Point::new(16, 8), style, Baseline::Top).draw(band);
    }

    fn overlay_key(&self) -> Option<u64> {
        Some(self.0.into())
    }
}
