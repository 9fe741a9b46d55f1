//! The demo.
#![no_std]
#![no_main]

// The RP2350's `entry` refers to its crate by name.
#[cfg(target_abi = "eabihf")]
use hal as rp235x_hal;

#[hal::entry]
fn main() -> ! {
    pico::run(&mut fixel_demo::Demo::default(), pico::GLASS)
}
