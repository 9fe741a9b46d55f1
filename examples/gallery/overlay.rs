//! The sky behind the 3D and the text over it, drawn into each band with embedded-graphics.

use embedded_graphics::mono_font::ascii::{FONT_5X7, FONT_7X13_BOLD};
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Baseline, Text};
use fixel::{Band, Rgb565, Shading, Stats};

use crate::exhibits::{EXHIBITS, LIGHTS};
use crate::state::State;

const PANEL: Rgb565 = Rgb565::new(1, 4, 5);
const KEY: Rgb565 = Rgb565::new(31, 52, 10);
const ON: Rgb565 = Rgb565::new(28, 58, 31);
const OFF: Rgb565 = Rgb565::new(12, 27, 18);

const LINE: i32 = 9;
const MARGIN: i32 = 4;

/// Dusk, from the top down, in 16ths of a step of red, green and blue.
const SKY: [[u32; 3]; 3] = [[36, 120, 140], [130, 270, 250], [420, 520, 270]];

pub fn draw_sky(band: &mut Band, size: Size) {
    // Ordered dithering hides the steps of RGB565.
    const DITHER: [[u32; 2]; 2] = [[2, 10], [14, 6]];
    for y in band.rows() {
        let (half, along) = ((2 * y / size.height) as usize, 2 * y % size.height);
        let level = |i: usize| {
            (SKY[half][i] * (size.height - along) + SKY[half + 1][i] * along) / size.height
        };
        let colors = DITHER[y as usize % 2].map(|offset| {
            let [red, green, blue] = [0, 1, 2].map(|i| ((level(i) + offset) / 16) as u8);
            Rgb565::new(red, green, blue)
        });
        let row = Rectangle::new(Point::new(0, y as i32), Size::new(size.width, 1));
        let Ok(()) = band.fill_contiguous(&row, colors.into_iter().cycle());
    }
}

pub fn draw_text(band: &mut Band, size: Size, state: &State, stats: &Stats) {
    if state.shows_text {
        let title =
            format!("{}/{} {}", state.exhibit + 1, EXHIBITS.len(), EXHIBITS[state.exhibit].name);
        write(band, Point::new(MARGIN, MARGIN), &title, &FONT_7X13_BOLD, ON);
        draw_stats(band, size, stats);
        draw_keys(band, size, state);
    }
}

fn draw_stats(band: &mut Band, size: Size, stats: &Stats) {
    let rows = [
        ("drawn", stats.drawn),
        ("clipped", stats.clipped),
        ("backs", stats.back_faces),
        ("rejected", stats.rejected),
        ("objects", stats.objects),
        ("culled", stats.objects_culled),
        ("list KiB", stats.list_bytes.div_ceil(1024)),
        ("passes", stats.passes),
    ];
    for (row, (name, count)) in (0..).zip(rows) {
        let corner = Point::new(size.width as i32 - MARGIN - 13 * 5, MARGIN + row * LINE);
        write(band, corner, &format!("{name:>8}{count:5}"), &FONT_5X7, ON);
    }
}

fn draw_keys(band: &mut Band, size: Size, state: &State) {
    let shading = match state.shading {
        Some(Shading::Constant) => "constant",
        Some(Shading::Flat) => "flat",
        Some(_) => "Gouraud",
        None => "shading",
    };
    let (culling, near) = (state.culling, format!("near {:.2}", state.near));
    let light = |i: usize| (["1", "2", "3", "4", "5"][i], LIGHTS[i].0, state.lights[i].on);
    let rows: [&[(&str, &str, bool)]; 4] = [
        &[
            ("Space Z", "object", true),
            ("WASD QE arrows", "fly", true),
            ("P", "spin", state.spinning),
            ("R", "reset", true),
            ("H", "hide", true),
        ],
        &[0, 1, 2, 3, 4].map(light),
        &[
            ("B", "back faces", culling.back_faces),
            ("L", "left-right", culling.left_right),
            ("T", "top-bottom", culling.top_bottom),
            ("F", "far", culling.far),
        ],
        &[
            ("G", shading, state.shading.is_some()),
            ("X", "wireframe", state.wireframe),
            ("C", "tint clipped", culling.clipped_tint.is_some()),
            ("N M", &near, true),
        ],
    ];
    let top = size.height as i32 - rows.len() as i32 * LINE - 3;
    let Ok(()) = band.fill_solid(&Rectangle::new(Point::new(0, top), size), PANEL);
    for (row, switches) in (0..).zip(rows) {
        let mut corner = Point::new(MARGIN, top + 2 + row * LINE);
        for &(key, label, on) in switches {
            corner.x = write(band, corner, key, &FONT_5X7, KEY) + 4;
            corner.x = write(band, corner, label, &FONT_5X7, if on { ON } else { OFF }) + 9;
        }
    }
}

/// Returns the column where the text ends.
fn write(band: &mut Band, corner: Point, text: &str, font: &MonoFont, color: Rgb565) -> i32 {
    let text = |corner, color| {
        Text::with_baseline(text, corner, MonoTextStyle::new(font, color), Baseline::Top)
    };
    let area = text(corner, color).bounding_box();
    if !area.offset(1).intersection(&band.area()).is_zero_sized() {
        // A shadow keeps it legible over a bright object.
        let Ok(_) = text(corner + Point::new(1, 1), PANEL).draw(band);
        let Ok(_) = text(corner, color).draw(band);
    }
    corner.x + area.size.width as i32
}
