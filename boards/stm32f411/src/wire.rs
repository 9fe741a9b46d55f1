//! SPI1, and stream 3 of DMA2.

use core::sync::atomic::{Ordering, fence};

use fixel::output::Signal;
use fixel_boards::{DisplayError, Wire, send_command};
use stm32f4xx_hal::dma::traits::{Stream, StreamISR};
use stm32f4xx_hal::dma::{DmaChannel, DmaDataSize, DmaDirection, Stream3};
use stm32f4xx_hal::gpio::{Output, PA4, PB0};
use stm32f4xx_hal::{ClearFlags, pac, spi::Spi};

pub struct Stm32Wire {
    spi: Spi<pac::SPI1>,
    dma: Stream3<pac::DMA2>,
    data_command: PB0<Output>,
    select: PA4<Output>,
    /// The size of the words that SPI1 is set to.
    word_bits: u8,
}

fn spi1() -> &'static pac::spi1::RegisterBlock {
    // SAFETY: only the wire, which owns SPI1, calls this.
    unsafe { &*pac::SPI1::ptr() }
}

impl Stm32Wire {
    pub fn new(
        spi: Spi<pac::SPI1>,
        mut dma: Stream3<pac::DMA2>,
        data_command: PB0<Output>,
        select: PA4<Output>,
    ) -> Self {
        dma.set_channel(DmaChannel::Channel3);
        dma.set_direction(DmaDirection::MemoryToPeripheral);
        dma.set_peripheral_address(spi1().dr().as_ptr() as u32);
        dma.set_memory_increment(true);
        // SAFETY: pixels are halfwords, and so are SPI1's words while DMA runs.
        unsafe {
            dma.set_memory_size(DmaDataSize::HalfWord);
            dma.set_peripheral_size(DmaDataSize::HalfWord);
        }
        dma.listen_transfer_complete();
        dma.listen_transfer_error();
        Self { spi, dma, data_command, select, word_bits: 0 }
    }

    /// Pixels go as 16-bit words, high bit first, which spares swapping their bytes.
    fn set_word_bits(&mut self, bits: u8) {
        if self.word_bits == bits {
            return;
        }
        self.word_bits = bits;
        self.finish();
        self.select.set_high();
        // DMA leaves the receiver overrun; reading these two, in this order, clears that.
        spi1().dr().read();
        spi1().sr().read();
        self.spi.enable(false);
        spi1().cr1().modify(|_, w| w.dff().bit(bits == 16));
        self.spi.enable(true);
        self.select.set_low();
    }

    fn finish(&self) {
        while !self.spi.is_tx_empty() {}
        while self.spi.is_busy() {}
    }
}

impl Wire for Stm32Wire {
    const MAX_WORDS: usize = u16::MAX as usize;
    const SIGNAL: Signal = Signal { sleep: || cortex_m::asm::wfe(), wake: || cortex_m::asm::sev() };

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        self.set_word_bits(8);
        send_command(&mut self.spi, &mut self.data_command, command, arguments)
    }

    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError> {
        self.set_word_bits(16);
        fence(Ordering::SeqCst);
        self.dma.set_memory_address(words.as_ptr() as u32);
        self.dma.set_number_of_transfers(words.len() as u16);
        // SAFETY: the caller keeps `words` for as long as DMA reads them.
        unsafe { self.dma.enable() };
        spi1().cr2().modify(|_, w| w.txdmaen().set_bit());
        Ok(())
    }

    fn is_sending(&mut self) -> Result<bool, DisplayError> {
        // The stream switches itself off at the end, and on an error.
        if self.dma.is_enabled() {
            return Ok(true);
        }
        spi1().cr2().modify(|_, w| w.txdmaen().clear_bit());
        let failed = self.dma.is_transfer_error();
        self.dma.clear_all_flags();
        if failed { Err(DisplayError::Dma) } else { Ok(false) }
    }
}
