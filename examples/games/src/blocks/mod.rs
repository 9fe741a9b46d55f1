//! A falling-block game, with glossy blocks in falling snow.

mod gloss;
mod masonry;
mod pilot;
mod rules;
mod scoreboard;
mod view;
mod well;

pub use rules::{Game, Phase};
pub use scoreboard::Scoreboard;
pub use well::{COLUMNS, Kind, Piece, ROWS, Well};

use fixel::toolkit::{Effect, Orbit, Particle, Particles, Viewport};
use fixel::{Angle, Blend, Camera, Frame, Fx, Light, Rgb888, Vec3, deg, fx, vec3};
use fixel_boards::{App, Input};

use crate::landscape::{Landscape, Palette};
use crate::{Buttons, SIZE};
use pilot::Pilot;

static NIGHT: Palette = Palette {
    zenith: Rgb888::new(10, 12, 44),
    horizon: Rgb888::new(62, 70, 134),
    slopes: [Rgb888::new(150, 165, 215), Rgb888::new(72, 86, 150)],
    ground: Some(Rgb888::new(150, 170, 222)),
};
static LIGHTS: [Light; 2] = [
    Light::ambient(Rgb888::new(90, 100, 140)),
    Light::directional(Rgb888::new(190, 190, 180), vec3!(2, -1.8, -1.2)),
];

const SNOW: Effect = Effect {
    particle: Particle {
        position: vec3!(0, 24, 0),
        velocity: vec3!(0.4, -3.2, 0),
        width: fx!(0.17),
        height: fx!(0.17),
        ..Effect::SNOW.particle
    },
    position_spread: vec3!(20, 0.5, 12),
    velocity_spread: vec3!(0.8, 0.4, 0.5),
    rate: fx!(30),
    ..Effect::SNOW
};
const MOST_CHIPS: usize = 40;
const CHIPS: Effect = Effect {
    particle: Particle {
        velocity: vec3!(0, 5, 6),
        weight: fx!(2),
        width: fx!(0.4),
        height: fx!(0.4),
        ..Particle::STILL
    },
    position_spread: vec3!(0.4, 0.4, 0),
    velocity_spread: vec3!(8, 5, 4),
    lifetime_spread: fx!(0.3),
    blend: Blend::Alpha,
    ..Effect::SNOW
};

/// How long the end of a game shows before a button starts the next.
const MOURNING: Fx = fx!(1);

/// The game, its scenery and its controls.
///
/// Left and right move the piece, `go` rotates it and `fire` drops it. Left and right together
/// pause.
pub struct Blocks {
    game: Game,
    /// Plays until a button is pressed.
    pilot: Option<Pilot>,
    paused: bool,
    held: Buttons,
    /// Drives the sway of the camera and the spin of the next piece, and seeds each new game.
    clock: Angle,
    snow: Particles<250>,
    chips: Particles<MOST_CHIPS>,
}

impl Blocks {
    /// A game that plays itself until a button starts a new one.
    pub const fn demonstration() -> Self {
        let mut blocks = Self::new(pilot::under_way(3));
        blocks.pilot = Some(Pilot::NEW);
        blocks
    }

    /// Starts playing `game` at once.
    pub const fn new(game: Game) -> Self {
        Self {
            game,
            pilot: None,
            paused: false,
            held: Buttons::NONE,
            clock: Angle::ZERO,
            snow: Particles::new(SNOW, 1),
            chips: Particles::new(CHIPS, 2),
        }
    }

    /// The state of play.
    pub fn game(&self) -> &Game {
        &self.game
    }

    fn play(&mut self, mut held: Buttons, elapsed: Fx) {
        let ended = self.game.phase == Phase::Over && self.game.timer > MOURNING;
        if let Some(pilot) = &mut self.pilot {
            if held.any() {
                (self.game, self.pilot, self.held) = (Game::new(self.clock.to_bits()), None, held);
            } else if ended {
                self.game = pilot::under_way(self.clock.to_bits());
            } else {
                held = pilot.buttons(&self.game, elapsed);
            }
        }
        let pressed = held.since(self.held);
        let chord = held.chord() && !self.held.chord();
        self.held = held;
        if self.paused {
            self.paused = !(chord || pressed.go || pressed.fire);
        } else if ended && pressed.any() && self.pilot.is_none() {
            self.game = Game::new(self.clock.to_bits());
        } else if chord && self.game.phase != Phase::Over {
            self.paused = true;
        } else {
            let was_clearing = self.game.phase == Phase::Clearing;
            self.game.update(held, pressed, elapsed);
            if self.game.phase == Phase::Clearing && !was_clearing {
                self.shatter();
            }
        }
    }

    /// Throws chips of their own colours from the blocks of the full rows.
    fn shatter(&mut self) {
        let well = &self.game.well;
        let rows = || (0..ROWS).filter(|&y| well.is_full(y));
        let each = (MOST_CHIPS / COLUMNS).checked_div(rows().count()).unwrap_or(0);
        for y in rows() {
            for (x, kind) in (0..).zip(well.0[y].into_iter().flatten()) {
                let [red, green, blue] = gloss::COLORS[kind as usize];
                let chip = &mut self.chips.effect.particle;
                (chip.color, chip.final_color) =
                    ([red | 64, green | 64, blue | 64, 255], [red, green, blue, 120]);
                self.chips.emit(view::place(x, y as i8), each);
            }
        }
    }

    fn let_it_snow(&mut self, elapsed: Fx) {
        self.snow.update(elapsed);
        self.snow.stream(Vec3::ZERO, elapsed);
    }

    fn draw_scene(&self, frame: &mut Frame) {
        view::draw(frame, &self.game, self.camera().position, self.clock * 2);
        self.snow.draw(frame);
        self.chips.draw(frame);
    }
}

impl App for Blocks {
    type Decor = Scoreboard;
    const DRAW_STATIC: Option<fn(&Self, &mut Frame)> = Some(Self::draw_scene);
    const TRACKED: bool = false;

    fn update(&mut self, input: Input) {
        let (held, elapsed) = Buttons::read(input);
        if !self.snow.any_alive() {
            // It has been snowing for a while when the game starts.
            (0..32).for_each(|_| self.let_it_snow(fx!(0.25)));
        }
        self.clock += deg!(36) * elapsed;
        self.let_it_snow(elapsed);
        self.chips.update(elapsed);
        self.play(held, elapsed);
    }

    fn camera(&self) -> Camera {
        let mut orbit = Orbit::new(vec3!(0, 9.3, 0), fx!(25));
        orbit.heading.turn(deg!(14) * self.clock.sin(), deg!(4));
        orbit.camera().with_fov(deg!(49)).with_range(fx!(4), fx!(100))
    }

    fn lights(&self) -> &[Light] {
        &LIGHTS
    }

    fn draw(&self, frame: &mut Frame) {
        self.draw_scene(frame);
    }

    fn decor(&self) -> Scoreboard {
        let notice = match self.game.phase {
            _ if self.pilot.is_some() => None,
            _ if self.paused => Some(("PAUSED", "rotate to go on")),
            Phase::Over => Some(("GAME OVER", "press any button")),
            _ => None,
        };
        let landscape = Landscape::new(&NIGHT, &Viewport::new(&self.camera(), SIZE));
        Scoreboard::new(&self.game, landscape, notice)
    }
}
