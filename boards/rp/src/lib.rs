//! Fixel on the RP2040 and the RP2350's Arm cores: a [`Wire`](fixel_boards::Wire) for
//! [`fixel_boards::Screen`], the second core, and the layout of RAM.
//!
//! Turn on the feature `rp2040` or `rp235x`, and end `memory.x` with `INCLUDE fixel-rp2040.x` or
//! `INCLUDE fixel-rp235x.x`. That runs the renderer from RAM, and puts the stacks where an overflow
//! faults. `boards/template`, in the repository, is a whole project.
#![no_std]

mod memory;
mod second_core;
mod wire;

#[cfg(feature = "rp235x")]
use rp235x_hal as hal;
#[cfg(feature = "rp2040")]
use rp2040_hal as hal;

pub use memory::take_spare_ram;
pub use second_core::start_second_core;
pub use wire::SpiWire;

#[cfg(not(any(feature = "rp2040", feature = "rp235x")))]
compile_error!("turn on the feature `rp2040` or `rp235x`");

#[cfg(feature = "boot2")]
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// The return from an interrupt also ends a `wfe`.
const SIGNAL: fixel::output::Signal = fixel::output::Signal {
    sleep: || cortex_m::asm::wfe(),
    wake: || {
        cortex_m::asm::dsb();
        cortex_m::asm::sev();
    },
};
