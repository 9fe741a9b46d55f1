//! A scene file, drawn and sent in full on every frame. `cargo xtask emulate` builds it.
//!
//! Nothing moves, so `black_box` keeps the compiler from doing any of a frame's work beforehand.
#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::primitives::Rectangle;
use fixel::{Camera, Frame, Light};
use fixel_boards::{App, Input};

mod scene {
    include!(env!("FIXEL_SCENE"));
}

struct Still(scene::Figures<'static>);

impl Still {
    fn draw_scene(&self, frame: &mut Frame) {
        scene::with_effects(frame, |frame| self.0.draw(frame, black_box(&scene::OBJECTS)));
    }
}

impl App for Still {
    type Decor = ();
    const DRAW_STATIC: Option<fn(&Self, &mut Frame)> = Some(Self::draw_scene);
    const TRACKED: bool = false;

    fn update(&mut self, _: Input) {
        self.0.pose();
    }

    fn camera(&self) -> Camera {
        black_box(&scene::VIEW).camera()
    }

    fn lights(&self) -> &[Light] {
        black_box(&scene::LIGHTS)
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_scene(frame);
    }

    fn decor(&self) {}
}

#[hal::entry]
fn main() -> ! {
    static mut MEMORY: [i32; scene::FIGURE_WORDS] = [0; _];

    let mut still = Still(scene::Figures::new(MEMORY).unwrap());
    pico::run(&mut still, Rectangle::new(pico::GLASS.top_left, scene::SIZE.into()))
}
