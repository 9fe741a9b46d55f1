//! The walk through a level.
#![no_std]
#![no_main]

use fixel_products::Walker;
use static_cell::ConstStaticCell;

static APP: ConstStaticCell<Walker> = ConstStaticCell::new(Walker::demonstration());

#[hal::entry]
fn main() -> ! {
    pico::run(APP.take(), pico::GLASS)
}
