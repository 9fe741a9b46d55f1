//! A tank battle on a field of 3,600 tanks, towers and markers.

mod battle;
mod dashboard;
mod field;
mod pilot;
mod pyrotechnics;
mod view;

pub use battle::{ARMOUR, Battle, Tank};
pub use dashboard::Dashboard;

use fixel::toolkit::{Chase, Viewport};
use fixel::{Camera, Frame, Fx, Light, Rgb565, Rgb888, RgbColor, deg, fx, vec3};
use fixel_boards::{App, Input};

use crate::landscape::{Landscape, Palette};
use crate::{Buttons, SIZE};
use field::on_ground;
use pyrotechnics::Pyrotechnics;
use view::{Artist, FAR, HAZE};

static EVENING: Palette = Palette {
    zenith: Rgb888::new(50, 100, 190),
    // The same as `HAZE`, so that the ground fades into the sky.
    horizon: Rgb888::new(232, 204, 168),
    slopes: [Rgb888::new(205, 165, 170), Rgb888::new(135, 125, 170)],
    ground: None,
};
static LIGHTS: [Light; 3] = [
    Light::ambient(Rgb888::new(92, 96, 114)),
    Light::directional(Rgb888::new(235, 210, 165), vec3!(3, -2.2, -1.5)),
    // The sky opposite, which gives shape to the sides in shadow.
    Light::directional(Rgb888::new(70, 74, 104), vec3!(-3, -0.8, -0.5)),
];

/// How long a lost battle shows before another can start.
const MOURNING: Fx = fx!(1.5);

/// The battle, its scenery and its controls.
///
/// Left and right turn, `go` drives and `fire` fires. Left and right together switch between solid
/// and wireframe.
pub struct Tanks {
    battle: Battle,
    fires: Pyrotechnics,
    chase: Chase,
    /// Whether it still plays itself.
    piloted: bool,
    wireframe: bool,
    held: Buttons,
    /// Seconds since the battle was lost.
    lost_for: Fx,
}

impl Tanks {
    /// A battle that plays itself until a button is pressed.
    pub const fn demonstration() -> Self {
        Self {
            battle: Battle::NEW,
            fires: Pyrotechnics::new(),
            chase: Chase::new(vec3!(0, 6, 11), vec3!(0, 2.4, -12)),
            piloted: true,
            wireframe: false,
            held: Buttons::NONE,
            lost_for: Fx::ZERO,
        }
    }

    /// The state of play.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    fn viewport(&self) -> Viewport {
        Viewport::new(&self.camera(), SIZE)
    }

    fn draw_scene(&self, frame: &mut Frame) {
        Artist { frame, viewport: self.viewport(), wireframe: self.wireframe }
            .draw(&self.battle, &self.fires);
    }
}

impl App for Tanks {
    type Decor = Dashboard;
    const DRAW_STATIC: Option<fn(&Self, &mut Frame)> = Some(Self::draw_scene);
    const TRACKED: bool = false;

    fn update(&mut self, input: Input) {
        let (held, elapsed) = Buttons::read(input);
        self.wireframe ^= held.chord() && !self.held.chord();
        if self.piloted && (held.go || held.fire || held.side() != 0) {
            self.piloted = false;
            (self.battle.armour, self.battle.destroyed) = (ARMOUR, 0);
        }
        self.lost_for =
            if self.battle.armour == 0 { self.lost_for.saturating_add(elapsed) } else { Fx::ZERO };
        if self.lost_for > MOURNING && (self.piloted || held.since(self.held).fire) {
            self.battle = Battle::NEW;
            self.fires.wrecks.clear();
        }
        self.held = held;

        let buttons = if self.piloted { pilot::buttons(&self.battle) } else { held };
        self.battle.update(buttons, elapsed, &mut |event| self.fires.show(event));
        self.chase.follow(self.battle.player.position, self.battle.player.yaw, elapsed);
        self.fires.update(self.camera().position, elapsed);
    }

    fn camera(&self) -> Camera {
        let mut camera = self.chase.camera().with_fov(deg!(54)).with_range(fx!(1), FAR);
        camera.position.y = camera.position.y.max(on_ground(camera.position).y + fx!(2));
        camera.with_background(if self.wireframe { Rgb565::BLACK } else { HAZE })
    }

    fn lights(&self) -> &[Light] {
        &LIGHTS
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_scene(frame);
    }

    fn decor(&self) -> Dashboard {
        let landscape = (!self.wireframe).then(|| Landscape::new(&EVENING, &self.viewport()));
        Dashboard::new(&self.battle, landscape)
    }
}
