//! Plays a game or another of the boards' apps on the desktop, with keys for its four buttons.

use embedded_graphics::mono_font::{MonoTextStyleBuilder, ascii::FONT_6X10};
use embedded_graphics::prelude::{DrawTarget, Drawable, Point, Size};
use embedded_graphics::text::{Alignment, Text};
use fixel::{Error, Renderer, Rgb565, RgbColor};
use fixel_boards::{App, draw_app};
use fixel_games::Buttons;

use crate::common::{self, Key, Keys, TICKS_PER_SECOND};

/// Runs `game` on a panel 240 pixels high. The key `chord` presses left and right together, and
/// `legend` names the keys until one is pressed.
pub fn play<const WIDTH: u32>(game: impl App, chord: Option<char>, legend: &'static str) {
    common::run(Cabinet::<_, WIDTH> { game, chord, legend, renderer: Renderer::new() });
}

struct Cabinet<G, const WIDTH: u32> {
    game: G,
    chord: Option<char>,
    legend: &'static str,
    renderer: Renderer,
}

impl<G: App, const WIDTH: u32> common::App for Cabinet<G, WIDTH> {
    const SIZE: Size = Size::new(WIDTH, 240);
    const POSTER_FRAME: u32 = 120;

    fn tick(&mut self, keys: &Keys) {
        let (both, side) =
            (self.chord.is_some_and(|key| keys.pressed(key)), keys.axis(Key::Left, Key::Right));
        let buttons = Buttons {
            left: both || side < 0,
            right: both || side > 0,
            go: keys.held(Key::Up),
            fire: keys.held(' ') || keys.held(Key::Down),
        };
        self.game.update(buttons.held_for(1_000_000 / TICKS_PER_SECOND));
        if !keys.untouched() {
            self.legend = "";
        }
    }

    fn draw<D: DrawTarget<Color = Rgb565>>(
        &mut self,
        display: &mut D,
    ) -> Result<(), Error<D::Error>> {
        draw_app(&self.game, &mut self.renderer, display)?;
        let style = MonoTextStyleBuilder::new().font(&FONT_6X10).text_color(Rgb565::WHITE);
        let style = style.background_color(Rgb565::new(2, 5, 7)).build();
        let legend =
            Text::with_alignment(self.legend, Point::new(160, 237), style, Alignment::Center);
        legend.draw(display).map(drop).map_err(Error::Display)
    }
}
