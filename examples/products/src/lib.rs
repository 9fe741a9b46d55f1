//! Three small products, each written once for the simulator and for the boards.
//!
//! Each is an [`App`](fixel_boards::App) for four buttons, and plays itself until one is pressed.
#![no_std]

pub mod gadget;
pub mod plot;
pub mod walker;

pub use gadget::Gadget;
pub use plot::Plot;
pub use walker::Walker;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13_BOLD};
use embedded_graphics::prelude::{Drawable, Point};
use embedded_graphics::text::{Alignment, Text};
use fixel::{Band, Fx, Rgb565, toolkit};
use fixel_boards::Input;

/// The length of a frame. A long stall counts as a tenth of a second.
fn elapsed(input: Input) -> Fx {
    toolkit::seconds(input.elapsed.min(100_000))
}

/// Writes with the middle of the baseline `at`.
fn write(band: &mut Band, text: &str, at: Point, color: Rgb565) {
    let style = MonoTextStyle::new(&FONT_7X13_BOLD, color);
    let Ok(_) = Text::with_alignment(text, at, style, Alignment::Center).draw(band);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/recipes.md")]
mod recipes {}
