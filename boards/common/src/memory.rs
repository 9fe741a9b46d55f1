//! How a screen's memory is shared out.

use core::mem::MaybeUninit;

use embedded_graphics::prelude::Size;

use crate::Error;

/// The most buffers in a queue.
pub const MAX_QUEUED_BANDS: usize = 32;

/// How a [`Screen`](crate::Screen) uses its memory. This sets the speed and never the picture.
///
/// About 5 KiB goes to book-keeping, and each core takes four bytes for each pixel of a band, or
/// about seven with anti-aliasing. The render lists get what is left, and lend the queue what
/// recent frames have not needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// The height of a band. Taller bands cut fewer triangles in two.
    pub band_rows: u32,
    /// The fewest bands that can be drawn or waiting at once, from 1 to 32. Each takes two bytes a
    /// pixel, or three for an `Rgb666` panel. They keep the wire busy while the cores do geometry.
    pub queued_bands: usize,
    /// For the recording of [`Decor::backdrop`](crate::Decor::backdrop).
    pub backdrop_bytes: usize,
    /// For the recording of [`Decor::overlay`](crate::Decor::overlay).
    pub overlay_bytes: usize,
}

impl Layout {
    /// The default for a picture of `size` in `bytes` of memory.
    pub fn new(size: Size, bytes: usize) -> Self {
        let row_pixels = size.width.max(1) as usize;
        let rows = (bytes / 42 / row_pixels).clamp(1, 16);
        Self {
            band_rows: rows as u32,
            queued_bands: (bytes / 14 / (rows * row_pixels)).clamp(2, MAX_QUEUED_BANDS),
            backdrop_bytes: bytes / 16,
            overlay_bytes: bytes / 16,
        }
    }
}

/// The memory that has not yet been given out.
pub struct Arena(pub &'static mut [u32]);

impl Arena {
    /// Moves `value` in, for good.
    pub fn place<T>(&mut self, value: T) -> Result<&'static mut T, Error> {
        let words = self.words((size_of::<T>() + align_of::<T>()).div_ceil(4))?;
        // SAFETY: any bytes are a valid `MaybeUninit`, and these are never seen as words again.
        let places = unsafe { words.align_to_mut::<MaybeUninit<T>>() }.1;
        Ok(places.first_mut().ok_or(Error::TooLittleMemory)?.write(value))
    }

    fn words(&mut self, count: usize) -> Result<&'static mut [u32], Error> {
        self.0.split_off_mut(..count).ok_or(Error::TooLittleMemory)
    }
}
