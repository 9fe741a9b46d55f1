//! The ST7789, with what its vendors send and mipidsi does not.

use embedded_hal::delay::DelayNs;
use fixel::Rgb565;
use mipidsi::models::{Model, ModelInitError, ST7789};
use mipidsi::{dcs::SetAddressMode, interface::Interface, options::ModelOptions};

const RAMCTRL: u8 = 0xb0;
const VCOMS: u8 = 0xbb;
const VRHS: u8 = 0xc3;
const POSITIVE_GAMMA: u8 = 0xe0;
const NEGATIVE_GAMMA: u8 = 0xe1;

/// A mipidsi model to use in place of `ST7789`. It also sets RAMCTRL, without which some panels
/// show odd greens as grey, and the voltages and gamma of the glass.
#[derive(Clone, Copy, Debug)]
pub struct St7789 {
    /// The vendor's commands for the glass, each with its arguments.
    pub tuning: &'static [(u8, &'static [u8])],
}

impl St7789 {
    /// Any glass, with the controller's own voltages and gamma.
    pub const UNTUNED: Self = Self { tuning: &[] };

    /// The Pimoroni Pico Display Pack 2.0, as its vendor's driver sets it.
    #[rustfmt::skip]
    pub const DISPLAY_PACK_2: Self = Self { tuning: &[
        (VCOMS, &[0x1f]),
        (VRHS, &[0x12]),
        (POSITIVE_GAMMA, b"\xd0\x08\x11\x08\x0c\x15\x39\x33\x50\x36\x13\x14\x29\x2d"),
        (NEGATIVE_GAMMA, b"\xd0\x08\x10\x08\x06\x06\x39\x44\x51\x0b\x16\x14\x2f\x31"),
    ] };

    /// Waveshare's 1.47-inch glass of 172x320, as its vendor's sample sets it.
    #[rustfmt::skip]
    pub const WAVESHARE_1_47: Self = Self { tuning: &[
        (VCOMS, &[0x35]),
        (VRHS, &[0x13]),
        (POSITIVE_GAMMA, b"\xf0\x00\x04\x04\x04\x05\x29\x33\x3e\x38\x12\x12\x28\x30"),
        (NEGATIVE_GAMMA, b"\xf0\x07\x0a\x0d\x0b\x07\x28\x33\x3e\x36\x14\x14\x29\x32"),
    ] };

    /// All that it sends after `ST7789`'s start-up, for use with another driver.
    pub fn commands(self) -> impl Iterator<Item = (u8, &'static [u8])> {
        [(RAMCTRL, &[0x00, 0xc0][..])].into_iter().chain(self.tuning.iter().copied())
    }
}

impl Model for St7789 {
    type ColorFormat = Rgb565;
    const FRAMEBUFFER_SIZE: (u16, u16) = ST7789::FRAMEBUFFER_SIZE;

    fn init<D: DelayNs, I: Interface>(
        &mut self,
        interface: &mut I,
        delay: &mut D,
        options: &ModelOptions,
    ) -> Result<SetAddressMode, ModelInitError<I::Error>> {
        let mode = ST7789.init(interface, delay, options)?;
        for (command, arguments) in self.commands() {
            interface.send_command(command, arguments)?;
        }
        Ok(mode)
    }
}
