//! The gadget's face, in the middle of the panel.
#![no_std]
#![no_main]

use embedded_graphics::{prelude::Point, primitives::Rectangle};
use fixel_products::Gadget;
use static_cell::ConstStaticCell;

static APP: ConstStaticCell<Gadget> = ConstStaticCell::new(Gadget::demonstration());

#[hal::entry]
fn main() -> ! {
    pico::run(APP.take(), Rectangle::new(Point::new(40, 0), fixel_products::gadget::SIZE))
}
