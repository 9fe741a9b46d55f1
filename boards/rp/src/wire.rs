//! Either SPI and any DMA channel, the same on both chips.

use core::sync::atomic::{Ordering, fence};

use cortex_m::peripheral::NVIC;
use embedded_hal::digital::{InputPin, OutputPin};
use fixel::output::Signal;
use fixel_boards::{DisplayError, Wire, send_command};

use crate::hal::dma::SingleChannel;
use crate::hal::gpio::{self, AnyPin, DynPinId, Interrupt::EdgeHigh, Pin, PinState, ValidFunction};
use crate::hal::pac::{self, Interrupt};
use crate::hal::spi::{Enabled, Spi, SpiDevice, ValidSpiPinout};

type Output = Pin<DynPinId, gpio::FunctionSioOutput, gpio::PullDown>;
type Input = Pin<DynPinId, gpio::FunctionSioInput, gpio::PullUp>;

/// A panel on an SPI bus of its own. The program's `DMA_IRQ_0` handler must call `Panel::pump`.
///
/// Use SPI mode 3 if the panel takes it: in mode 0 these chips pause after every word.
pub struct SpiWire<D: SpiDevice, P: ValidSpiPinout<D>, Channel> {
    spi: Spi<Enabled, D, P>,
    dma: Channel,
    data_command: Output,
    select: Output,
    tearing_effect: Option<Input>,
    /// The size of the words that the SPI is set to.
    word_bits: u8,
}

impl<D: SpiDevice, P: ValidSpiPinout<D>, Channel: SingleChannel> SpiWire<D, P, Channel> {
    /// Takes the bus, the channel and the two pins, and unmasks `DMA_IRQ_0` on this core.
    pub fn new(
        spi: Spi<Enabled, D, P>,
        mut dma: Channel,
        data_command: impl AnyPin<Id: ValidFunction<gpio::FunctionSioOutput>>,
        select: impl AnyPin<Id: ValidFunction<gpio::FunctionSioOutput>>,
    ) -> Self {
        dma.enable_irq0();
        // SAFETY: the handler shares only the `Panel`, which locks by other means than this mask.
        unsafe { NVIC::unmask(Interrupt::DMA_IRQ_0) };
        let (data_command, select) = (output(data_command), output(select));
        Self { spi, dma, data_command, select, tearing_effect: None, word_bits: 0 }
    }

    /// Starts each frame while the panel's TE pin is high, and unmasks `IO_IRQ_BANK0`, whose
    /// handler must call `Panel::pump` too. mipidsi's `set_tearing_effect` turns the pin on.
    pub fn with_tearing_effect(
        self,
        pin: impl AnyPin<Id: ValidFunction<gpio::FunctionSioInput>>,
    ) -> Self {
        let pin = pin.into().into_pull_up_input().into_dyn_pin();
        // SAFETY: as in `new`.
        unsafe { NVIC::unmask(Interrupt::IO_IRQ_BANK0) };
        Self { tearing_effect: Some(pin), ..self }
    }

    fn registers() -> &'static pac::spi0::RegisterBlock {
        // SAFETY: the wire owns this SPI.
        unsafe { &*if D::ID == 0 { pac::SPI0::ptr() } else { pac::SPI1::ptr() } }
    }

    /// Pixels go as 16-bit words, high bit first, which spares swapping their bytes.
    fn set_word_bits(&mut self, bits: u8) {
        if self.word_bits == bits {
            return;
        }
        self.word_bits = bits;
        let registers = Self::registers();
        while self.spi.is_busy() {}
        let Ok(()) = self.select.set_high();
        // DMA leaves the receive FIFO full, and the HAL's writes count on its being empty.
        while registers.sspsr().read().rne().bit() {
            registers.sspdr().read();
        }
        registers.sspcr1().modify(|_, w| w.sse().clear_bit());
        // SAFETY: 8 and 16 are valid sizes.
        registers.sspcr0().modify(|_, w| unsafe { w.dss().bits(bits - 1) });
        registers.sspcr1().modify(|_, w| w.sse().set_bit());
        let Ok(()) = self.select.set_low();
    }
}

fn output(pin: impl AnyPin<Id: ValidFunction<gpio::FunctionSioOutput>>) -> Output {
    pin.into().into_push_pull_output_in_state(PinState::High).into_pull_type().into_dyn_pin()
}

impl<D: SpiDevice, P: ValidSpiPinout<D>, Channel: SingleChannel> Wire for SpiWire<D, P, Channel> {
    const SIGNAL: Signal = crate::SIGNAL;

    fn command(&mut self, command: u8, arguments: &[u8]) -> Result<(), DisplayError> {
        self.set_word_bits(8);
        send_command(&mut self.spi, &mut self.data_command, command, arguments)
    }

    unsafe fn start(&mut self, words: &[u16]) -> Result<(), DisplayError> {
        self.set_word_bits(16);
        fence(Ordering::SeqCst);
        let channel = self.dma.ch();
        // SAFETY: the caller keeps `words` for as long as DMA reads them.
        unsafe {
            channel.ch_read_addr().write(|w| w.bits(words.as_ptr() as u32));
            channel.ch_write_addr().write(|w| w.bits(Self::registers().sspdr().as_ptr() as u32));
            channel.ch_trans_count().write(|w| w.bits(words.len() as u32));
            channel.ch_ctrl_trig().write(|w| {
                // A channel that is chained to itself starts no other.
                w.chain_to().bits(self.dma.id()).treq_sel().bits(D::tx_dreq());
                w.data_size().size_halfword().incr_read().set_bit();
                w.high_priority().set_bit().en().set_bit()
            });
        }
        Ok(())
    }

    fn is_sending(&mut self) -> Result<bool, DisplayError> {
        // Interrupts are cleared first, so that whatever happens from here on raises them again.
        self.dma.check_irq0();
        self.tearing_effect.iter_mut().for_each(|pin| pin.clear_interrupt(EdgeHigh));
        let control = self.dma.ch().ch_ctrl_trig();
        let status = control.read();
        if status.ahb_error().bit() {
            while control.read().busy().bit() {}
            control.write(|w| w.read_error().clear_bit_by_one().write_error().clear_bit_by_one());
            return Err(DisplayError::Dma);
        }
        Ok(status.busy().bit())
    }

    fn may_start_frame(&mut self) -> bool {
        self.tearing_effect.as_mut().is_none_or(|pin| {
            // Not before the first frame: until the `Panel` has the wire, nothing would clear it.
            pin.set_interrupt_enabled(EdgeHigh, true);
            pin.is_high() == Ok(true)
        })
    }
}
