//! The radar, the armour and the score, drawn with embedded-graphics.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{
    Circle, Line, PrimitiveStyle, PrimitiveStyleBuilder, Rectangle,
};
use fixel::{Band, Rgb565, Vec3, fx};
use fixel_boards::Decor;
use heapless::Vec;

use super::battle::{ARMOUR, Battle};
use super::field::Kind;
use crate::landscape::Landscape;
use crate::text::{self, LARGE, SMALL};

const RADAR: Point = Point::new(284, 36);
/// In pixels, each of which is two metres.
const RADIUS: i32 = 29;
const GLOW: Rgb565 = Rgb565::new(8, 50, 14);

/// The 2D of one frame of [`Tanks`](super::Tanks).
pub struct Dashboard {
    landscape: Option<Landscape>,
    /// Each one's offset from the middle of the radar, its size and its colour.
    blips: Vec<([i8; 2], u8, Rgb565), 64>,
    armour: u8,
    destroyed: u32,
}

impl Dashboard {
    pub(super) fn new(battle: &Battle, landscape: Option<Landscape>) -> Self {
        let (mut blips, player, ahead) =
            (Vec::new(), battle.player.position, battle.player.ahead());
        let [sin, cos] = [-ahead.x, -ahead.z].map(|part| part.to_bits() >> 6);
        let mut add = |place: Vec3, size: u8, color: Rgb565| {
            let [x, _, z] = (place - player).to_bits().map(|bits| bits >> 12);
            let (x, y) = ((x * cos - z * sin) >> 15, (x * sin + z * cos) >> 15);
            if x * x + y * y < (RADIUS - 2).pow(2) {
                let _ = blips.push(([x as i8, y as i8], size, color));
            }
        };
        battle.hunters.iter().for_each(|hunter| add(hunter.position, 3, Rgb565::new(31, 20, 8)));
        battle.survey(player, fx!(2 * RADIUS), |prop, place| match prop.kind {
            Kind::Tank => add(place, 2, Rgb565::new(26, 16, 6)),
            Kind::Tower => add(place, 2, Rgb565::new(24, 52, 26)),
            Kind::Marker => add(place, 1, Rgb565::new(28, 48, 4)),
        });
        Self { landscape, blips, armour: battle.armour, destroyed: battle.destroyed }
    }

    fn radar(&self, band: &mut Band) {
        let dial = PrimitiveStyleBuilder::new().fill_color(Rgb565::new(1, 9, 4)).stroke_color(GLOW);
        let dial = dial.stroke_width(1).build();
        let Ok(()) = Circle::with_center(RADAR, 2 * RADIUS as u32 + 1).into_styled(dial).draw(band);
        for edge in [Point::new(-17, -22), Point::new(17, -22)] {
            let sight = Line::with_delta(RADAR, edge);
            let Ok(()) =
                sight.into_styled(PrimitiveStyle::with_stroke(Rgb565::new(4, 26, 8), 1)).draw(band);
        }
        for &([x, y], size, color) in self.blips.iter().rev().chain(&[([0, 0], 3, GLOW)]) {
            let center = RADAR + Point::new(x.into(), y.into());
            if text::touches(band, center.y - 1, 3) {
                let blip = Rectangle::with_center(center, Size::new_equal(size.into()));
                let Ok(()) = band.fill_solid(&blip, color);
            }
        }
    }
}

impl Decor for Dashboard {
    // Both work out only the band's rows.
    const RECORDS_BACKDROP: bool = false;
    const RECORDS_OVERLAY: bool = false;

    fn backdrop(&self, band: &mut Band) {
        self.landscape.iter().for_each(|landscape| landscape.paint(band));
    }

    fn overlay(&self, band: &mut Band) {
        if text::touches(band, RADAR.y - RADIUS, 2 * RADIUS as u32 + 1) {
            self.radar(band);
            for plate in 0..ARMOUR {
                let color = if plate < self.armour { GLOW } else { Rgb565::new(6, 12, 10) };
                let corner = Point::new(8 + 8 * i32::from(plate), 19);
                let Ok(()) = band.fill_solid(&Rectangle::new(corner, Size::new(6, 8)), color);
            }
        }
        text::write(band, Point::new(39, 6), SMALL, Rgb565::WHITE, format_args!("ARMOUR"));
        let score = self.destroyed * 100;
        text::write(band, Point::new(160, 6), LARGE, Rgb565::WHITE, format_args!("{score:05}"));
        if self.armour == 0 {
            text::notice(band, "DESTROYED", "fire to start again");
        }
    }
}
