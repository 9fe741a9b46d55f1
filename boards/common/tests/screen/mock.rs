//! A panel's controller on an 8-bit wire, whose transfers end on another thread as DMA's do.

use std::sync::{Arc, Mutex};

use embedded_graphics::pixelcolor::{Rgb666, raw::RawU16};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use fixel::{Rgb565, output::Signal};
use fixel_boards::{DisplayError, Wire};

pub type Picture = SimulatorDisplay<Rgb666>;

#[derive(Default)]
pub struct Record {
    /// The glass at the end of each frame.
    pub shown: Vec<Picture>,
    pub commands: Vec<(u8, Vec<u8>)>,
    /// Whether a transfer is under way. The test's interrupt clears it.
    pub is_sending: bool,
}

pub struct Mock {
    pub record: Arc<Mutex<Record>>,
    glass: Picture,
    /// Where the glass is in the controller's memory.
    offset: Point,
    window: [[i32; 2]; 2],
    written: i32,
    /// The bytes so far of the next pixel.
    partial: Vec<u8>,
    pixel_bytes: usize,
    /// The transfer that brings this to zero breaks off halfway.
    transfers_until_error: i32,
}

impl Mock {
    pub fn new(size: Size, offset: Point, transfers_until_error: i32) -> Self {
        Self {
            record: Arc::default(),
            glass: Picture::with_default_color(size, Rgb666::MAGENTA),
            offset,
            window: [[0; 2]; 2],
            written: 0,
            partial: Vec::new(),
            pixel_bytes: 3,
            transfers_until_error,
        }
    }

    fn data(&mut self, byte: u8) {
        self.partial.push(byte);
        let color = match (self.pixel_bytes, &self.partial[..]) {
            (2, &[high, low]) => Rgb565::from(RawU16::new(u16::from_be_bytes([high, low]))).into(),
            (3, &[red, green, blue]) => Rgb666::new(red >> 2, green >> 2, blue >> 2),
            _ => return,
        };
        let [[left, right], [top, bottom]] = self.window;
        let width = right - left + 1;
        let point = Point::new(left + self.written % width, top + self.written / width);
        assert!(point.y <= bottom && self.glass.bounding_box().contains(point - self.offset));
        Pixel(point - self.offset, color).draw(&mut self.glass).unwrap();
        self.written += 1;
        self.partial.clear();
    }
}

impl Wire for Mock {
    const BIG_ENDIAN: bool = true;
    const MAX_WORDS: usize = 2000;
    const SIGNAL: Signal = Signal { sleep: std::thread::yield_now, wake: || {} };

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        let mut record = self.record.lock().unwrap();
        assert!(!record.is_sending);
        let word = |at| i32::from(u16::from_be_bytes([arguments[at], arguments[at + 1]]));
        match command {
            0x00 if self.written > 0 => record.shown.push(self.glass.clone()),
            0x2a | 0x2b => self.window[usize::from(command - 0x2a)] = [word(0), word(2)],
            0x2c => self.written = 0,
            0x3a => self.pixel_bytes = if arguments[0] & 7 == 5 { 2 } else { 3 },
            _ => record.commands.push((command, arguments.into())),
        }
        self.partial.clear();
        Ok(())
    }

    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError> {
        assert!((1..=Self::MAX_WORDS).contains(&words.len()));
        self.transfers_until_error -= 1;
        let fails = self.transfers_until_error == 0;
        let sent = &words[..words.len() >> u32::from(fails)];
        sent.iter().flat_map(|word| word.to_ne_bytes()).for_each(|byte| self.data(byte));
        self.record.lock().unwrap().is_sending = !fails;
        if fails { Err(DisplayError::Bus) } else { Ok(()) }
    }

    fn is_sending(&mut self) -> Result<bool, DisplayError> {
        Ok(self.record.lock().unwrap().is_sending)
    }
}
