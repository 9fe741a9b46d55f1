//! Feeds the wire from the queue of bands, mostly in an interrupt.

use core::cell::RefCell;

use critical_section::Mutex;
use embedded_graphics::{prelude::*, primitives::Rectangle};
use fixel::output::{InFlight, Sender};

use crate::DisplayError;
use crate::{controller::Controller, encoding::Encoding};

const NOP: u8 = 0x00;

/// A panel that the drawing cores and the wire's interrupt share, as a `static`.
pub struct Panel(Mutex<RefCell<Option<Feeder>>>);

pub struct Feeder {
    controller: &'static mut dyn Controller,
    sender: Sender<'static>,
    encoding: Encoding,
    height: u32,
    /// Wakes the cores that wait for room in the queue.
    wake: fn(),
    in_flight: Option<InFlight<'static>>,
    /// Where the open window takes its next pixel, and its width.
    cursor: Option<(Point, u32)>,
    error: Option<DisplayError>,
}

impl Panel {
    /// A panel with no wire yet.
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(None)))
    }

    pub(crate) fn connect(&self, feeder: Feeder) {
        // An earlier wire's DMA may still be reading its band, so that is never given back.
        core::mem::forget(critical_section::with(|lock| self.0.replace(lock, Some(feeder))));
    }

    /// Starts the next band if the wire is free. Call it from the wire's interrupt.
    ///
    /// After an error the band stays in the queue, and the next call sends it again.
    #[inline(never)]
    pub fn pump(&self) {
        self.with(|feeder| {
            if let Err(error) = feeder.feed() {
                (feeder.in_flight, feeder.cursor, feeder.error) = (None, None, Some(error));
                (feeder.wake)();
            }
        });
    }

    /// Fails from an error until that is taken.
    pub(crate) fn check(&self) -> Result<(), DisplayError> {
        self.with(|feeder| feeder.error).flatten().map_or(Ok(()), Err)
    }

    pub(crate) fn take_error(&self) -> Result<(), DisplayError> {
        self.with(|feeder| feeder.error.take()).flatten().map_or(Ok(()), Err)
    }

    /// Sends a command. The queue is empty.
    pub(crate) fn command(&self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        let send = |feeder: &mut Feeder| {
            feeder.cursor = None;
            feeder.controller.command(command, arguments)
        };
        self.with(send).unwrap_or(Ok(()))
    }

    /// Takes bands from the sender that `make` returns. It runs once the old one is out of use.
    pub(crate) fn replace_sender(&self, make: impl FnOnce() -> Sender<'static>) {
        self.with(|feeder| feeder.sender = make());
    }

    fn with<T>(&self, work: impl FnOnce(&mut Feeder) -> T) -> Option<T> {
        critical_section::with(|lock| self.0.borrow_ref_mut(lock).as_mut().map(work))
    }
}

impl Default for Panel {
    fn default() -> Self {
        Self::new()
    }
}

impl Feeder {
    pub fn new(
        controller: &'static mut dyn Controller,
        sender: Sender<'static>,
        encoding: Encoding,
        height: u32,
        wake: fn(),
    ) -> Self {
        Self {
            controller,
            sender,
            encoding,
            height,
            wake,
            in_flight: None,
            cursor: None,
            error: None,
        }
    }

    fn feed(&mut self) -> Result<(), DisplayError> {
        while !self.controller.is_sending()? {
            let has_finished = self.finish_band()?;
            let next = self.sender.take();
            if has_finished {
                (self.wake)();
            }
            let Some(band) = next else { break };
            if band.band().top_left.y == 0 && !self.controller.may_start_frame() {
                break;
            }
            let pixels = band.pixels().len();
            if let Some(words @ [_, ..]) = band.buffer().get(..self.encoding.words(pixels)) {
                self.open_window(band.area())?;
                self.cursor = self.cursor.filter(|_| self.encoding.is_unpadded(pixels));
                // SAFETY: `in_flight` keeps the band until the wire has finished or failed.
                unsafe { self.controller.start(words) }?;
            }
            self.in_flight = Some(band);
        }
        Ok(())
    }

    /// Returns whether a band was in flight.
    fn finish_band(&mut self) -> Result<bool, DisplayError> {
        let Some(band) = self.in_flight.take() else { return Ok(false) };
        if band.band().rows().end == self.height as i32 {
            // The panel ignores this. It shows a logic analyser, or the emulator, a frame's end.
            self.cursor = None;
            self.controller.command(NOP, &[])?;
        }
        band.sent();
        Ok(true)
    }

    /// A window reaches to the bottom of the picture, so a band that carries on from the last one
    /// needs no commands.
    fn open_window(&mut self, area: Rectangle) -> Result<(), DisplayError> {
        let Rectangle { top_left, size } = area;
        let below = top_left + size.y_axis();
        if self.cursor.replace((below, size.width)) == Some((top_left, size.width)) {
            return Ok(());
        }
        let size = Size::new(size.width, self.height - top_left.y as u32);
        self.controller.open_window(Rectangle::new(top_left, size))
    }
}
