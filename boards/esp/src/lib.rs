//! Fixel on the ESP32 family: a [`Wire`] for [`fixel_boards::Screen`], on esp-hal.
//!
//! Turn on the chip's feature here, and esp-hal's `unstable` in the program. Only `esp32c6` has been
//! built, and nothing has run on silicon. `boards/esp32c6`, in the repository, is a whole program.
#![no_std]

mod signal;

use esp_hal::dma::{self, BurstConfig, DmaDescriptor, DmaTxBuffer, Preparation};
use esp_hal::spi::master::{SpiDma, SpiDmaTransfer, SpiInterrupt::TransferDone};
use esp_hal::{Blocking, gpio::Output};
use fixel::output::Signal;
use fixel_boards::{DisplayError, Wire, send_command};

/// Enough for the longest transfer that the SPI can make, of 32,736 bytes.
const DESCRIPTORS: usize = 8;

/// The memory that tells DMA where a band lies, for a `static`.
pub struct Descriptors([DmaDescriptor; DESCRIPTORS]);

impl Descriptors {
    /// Descriptors of nothing.
    pub const NEW: Self = Self([DmaDescriptor::EMPTY; DESCRIPTORS]);
}

struct Chain(&'static mut [DmaDescriptor; DESCRIPTORS]);

/// A panel on an SPI bus with DMA. The bus's interrupt handler must call `Panel::pump`, and the
/// screen's memory must be internal RAM.
pub struct SpiWire {
    /// The HAL moves the bus into each transfer, so just one of these two is set.
    idle: Option<(SpiDma<'static, Blocking>, Chain)>,
    sending: Option<SpiDmaTransfer<'static, Blocking, Chain>>,
    data_command: Output<'static>,
}

impl SpiWire {
    /// Takes a bus that has its chip select pin, and the panel's data/command pin.
    pub fn new(
        spi: SpiDma<'static, Blocking>,
        data_command: Output<'static>,
        descriptors: &'static mut Descriptors,
    ) -> Self {
        Self { idle: Some((spi, Chain(&mut descriptors.0))), sending: None, data_command }
    }
}

impl Wire for SpiWire {
    const BIG_ENDIAN: bool = true;
    const MAX_WORDS: usize = DESCRIPTORS * (dma::CHUNK_SIZE / 2);
    const SIGNAL: Signal = signal::SIGNAL;

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        let (spi, _) = self.idle.as_mut().ok_or(DisplayError::Bus)?;
        send_command(spi, &mut self.data_command, command, arguments)
    }

    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError> {
        let (mut spi, mut chain) = self.idle.take().ok_or(DisplayError::Bus)?;
        chain.point_at(words);
        spi.clear_interrupts(TransferDone);
        spi.listen(TransferDone);
        match spi.write_buffer(size_of_val(words), chain) {
            Ok(transfer) => self.sending = Some(transfer),
            Err((_, spi, chain)) => self.idle = Some((spi, chain)),
        }
        if self.sending.is_some() { Ok(()) } else { Err(DisplayError::Dma) }
    }

    fn is_sending(&mut self) -> Result<bool, DisplayError> {
        if let Some(transfer) = self.sending.take_if(|transfer| transfer.is_done()) {
            self.idle = Some(transfer.wait());
        }
        if let Some((spi, _)) = &mut self.idle {
            spi.unlisten(TransferDone);
        }
        Ok(self.sending.is_some())
    }
}

impl Chain {
    fn point_at(&mut self, words: &[u16]) {
        let mut next = core::ptr::null_mut::<DmaDescriptor>();
        let parts = self.0.iter_mut().zip(words.chunks(dma::CHUNK_SIZE / 2));
        for (descriptor, part) in parts.rev() {
            (descriptor.buffer, descriptor.next) = (part.as_ptr().cast_mut().cast(), next);
            descriptor.set_size(size_of_val(part));
            descriptor.set_length(size_of_val(part));
            descriptor.reset_for_tx(next.is_null());
            next = descriptor;
        }
    }
}

// SAFETY: the descriptors are static, and the caller of `Wire::start` keeps what they point at.
unsafe impl DmaTxBuffer for Chain {
    type View = Self;
    type Final = Self;

    fn prepare(&mut self) -> Preparation {
        Preparation {
            start: self.0.as_mut_ptr(),
            #[cfg(feature = "esp32s3")]
            accesses_psram: false,
            burst_transfer: BurstConfig::default(),
            check_owner: None,
            auto_write_back: false,
        }
    }

    fn into_view(self) -> Self {
        self
    }

    fn from_view(view: Self) -> Self {
        view
    }
}
