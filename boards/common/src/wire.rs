//! What a board provides: commands, and pixels by DMA.

use embedded_hal::{digital::OutputPin, spi::SpiBus};
use fixel::output::Signal;

/// Something went wrong on the way to the panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayError {
    /// The SPI peripheral or a pin reported an error.
    Bus,
    /// The DMA controller did.
    Dma,
}

/// A board's connection to its panel.
pub trait Wire {
    /// Whether [`Wire::start`] wants each word's high byte first in memory, as 8-bit SPI does.
    const BIG_ENDIAN: bool = false;

    /// The most words that one [`Wire::start`] can send.
    const MAX_WORDS: usize = usize::MAX;

    /// How cores sleep while they wait for the wire. The wire's interrupt must be able to run
    /// while they do.
    const SIGNAL: Signal = Signal::SPIN;

    /// Sends a command and waits for it. The data/command pin is left at data.
    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError>;

    /// Starts sending `words`, of which there is at least one, and has an interrupt call
    /// [`Panel::pump`](crate::Panel::pump) when they are out.
    ///
    /// # Safety
    ///
    /// `words` must stay as they are until [`Wire::is_sending`] returns anything but `Ok(true)`.
    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError>;

    /// Whether DMA is still reading words. Once it is not, this clears the interrupt.
    fn is_sending(&mut self) -> Result<bool, DisplayError>;

    /// Whether a frame may start now. A board that follows the tearing-effect pin returns its
    /// level, and has its rising edge call [`Panel::pump`](crate::Panel::pump).
    fn may_start_frame(&mut self) -> bool {
        true
    }
}

/// [`Wire::command`] for an idle 8-bit bus, given the panel's data/command pin.
pub fn send_command(
    spi: &mut impl SpiBus,
    data_command: &mut impl OutputPin,
    command: u8,
    arguments: &[u8],
) -> Result<(), DisplayError> {
    for (is_data, bytes) in [(false, &[command][..]), (true, arguments)] {
        data_command.set_state(is_data.into()).or(Err(DisplayError::Bus))?;
        if !bytes.is_empty() {
            spi.write(bytes).and_then(|()| spi.flush()).or(Err(DisplayError::Bus))?;
        }
    }
    Ok(())
}
