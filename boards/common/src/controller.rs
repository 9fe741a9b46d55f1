//! The panel's controller, through mipidsi, which knows how each model starts and is addressed.

use embedded_graphics::primitives::Rectangle;
use embedded_hal::digital::OutputPin;
use mipidsi::interface::{Interface, InterfaceKind, InterfacePixelFormat};
use mipidsi::{Display, models::Model};

use crate::{DisplayError, Wire};

/// A [`Wire`] as the interface for mipidsi's `Builder`. It takes commands and no pixels.
pub struct Setup<W>(pub W);

impl<W: Wire> Interface for Setup<W> {
    type Word = u8;
    type Error = DisplayError;
    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        self.0.command(command, arguments)
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), DisplayError> {
        pixels.into_iter().next().map_or(Ok(()), |_| Err(DisplayError::Bus))
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        _: [u8; N],
        _: u32,
    ) -> Result<(), DisplayError> {
        Err(DisplayError::Bus)
    }
}

/// A started display without its types, so that the `static` that holds it need not name them.
pub trait Controller: Send {
    /// Makes the pixels that follow fill `area` of the picture, which is not empty.
    fn open_window(&mut self, area: Rectangle) -> Result<(), DisplayError>;

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError>;

    /// # Safety
    ///
    /// As [`Wire::start`].
    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError>;

    fn is_sending(&mut self) -> Result<bool, DisplayError>;

    fn may_start_frame(&mut self) -> bool;
}

impl<W, M, Reset> Controller for Display<Setup<W>, M, Reset>
where
    W: Wire + Send,
    M: Model<ColorFormat: InterfacePixelFormat<u8>> + Send,
    Reset: OutputPin + Send,
{
    fn open_window(&mut self, area: Rectangle) -> Result<(), DisplayError> {
        let [(left, right), (top, bottom)] =
            [area.columns(), area.rows()].map(|side| (side.start as u16, side.end as u16 - 1));
        self.set_pixels(left, top, right, bottom, [])
    }

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        wire(self).command(command, arguments)
    }

    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError> {
        // SAFETY: the caller's promise is the same.
        unsafe { wire(self).start(words) }
    }

    fn is_sending(&mut self) -> Result<bool, DisplayError> {
        wire(self).is_sending()
    }

    fn may_start_frame(&mut self) -> bool {
        wire(self).may_start_frame()
    }
}

fn wire<W: Wire>(
    display: &mut Display<
        Setup<W>,
        impl Model<ColorFormat: InterfacePixelFormat<u8>>,
        impl OutputPin,
    >,
) -> &mut W {
    // SAFETY: no memory is at stake, only mipidsi's idea of the controller's settings.
    &mut unsafe { display.dcs() }.0
}
