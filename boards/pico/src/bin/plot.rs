//! The live plot.
#![no_std]
#![no_main]

use fixel_products::Plot;
use static_cell::ConstStaticCell;

static APP: ConstStaticCell<Plot> = ConstStaticCell::new(Plot::demonstration());

#[hal::entry]
fn main() -> ! {
    pico::run(APP.take(), pico::GLASS)
}
