//! A Raspberry Pi Pico with a Pimoroni Display Pack 2.0, running an unmodified image.
//!
//! The cores, clocks, timer and inter-core FIFOs are `rp2040-emu`'s. The parts that set a frame
//! rate are modelled here: SPI0, DMA, the flash cache and the panel. Cores never wait for each
//! other on the bus, and the second-stage boot loader is skipped.

mod bus;
mod cpu;
mod dma;
mod flash_cache;
mod rom;
mod software_interrupts;
mod spi;
mod st7789;

use anyhow::{Context, Result, bail, ensure};

use crate::image::{FLASH, Image};
pub use st7789::{FrameEnd, HEIGHT, WIDTH};
pub(crate) use {bus::Bus, cpu::Cpu};

/// The vector table follows the 256 bytes of the second-stage boot loader.
const VECTOR_TABLE: u32 = FLASH + 0x100;

/// Firmware that sends no frame in this many cycles (ten seconds) is taken to be stuck.
const PATIENCE: u64 = 1_250_000_000;

const RED_LED: u32 = 6;

/// The board.
pub struct Pico {
    cpus: [Cpu; 2],
    bus: Bus,
}

/// The state of things when the last byte of a frame reached the panel.
pub struct Frame {
    /// The time since reset, counting every cycle at the system clock's final rate.
    pub seconds: f64,
    /// The bytes sent to the panel since reset.
    pub spi_bytes: u64,
    /// What the panel shows, row by row, in RGB565.
    pub pixels: Vec<u16>,
}

impl Pico {
    /// Powers the board up.
    pub fn new(image: &Image, frame_end: FrameEnd) -> Result<Self> {
        let mut bus = Bus::new(image)?;
        bus.panel.frame_end = frame_end;
        Ok(Self { cpus: [Cpu::boot(&mut bus, VECTOR_TABLE), Cpu::second()], bus })
    }

    /// Makes reads from flash wait when they miss its cache, as they do on silicon.
    pub fn model_flash_cache(&mut self) {
        self.bus.flash_cache = Some(flash_cache::FlashCache::new());
    }

    /// Holds down the buttons whose bits are set: A, B, X and Y from bit 0 up.
    pub fn press(&mut self, buttons: u8) {
        self.bus.buttons = buttons & 0xf;
    }

    /// Makes DMA fail with a bus error, once, when the panel has had `bytes` more bytes.
    pub fn fail_after(&mut self, bytes: u64) {
        self.bus.fail_at = self.bus.panel.bytes + bytes;
    }

    /// Whether the Display Pack's red LED is lit.
    pub fn red_led(&self) -> bool {
        let pins = &self.bus.chip.sio;
        (pins.gpio_oe & !pins.gpio_out) >> RED_LED & 1 != 0
    }

    /// Keeps every word written to `address` from now on, for [`Pico::watched`].
    pub fn watch(&mut self, address: u32) {
        self.bus.watch = address;
    }

    /// The words written to the watched address, oldest first.
    pub fn watched(&self) -> &[u32] {
        &self.bus.watched
    }

    /// The addresses that each core's stack has used.
    pub fn stacks(&self) -> [std::ops::Range<u32>; 2] {
        self.cpus.each_ref().map(|cpu| cpu.stack.clone())
    }

    /// The system clock and the SPI clock, in hertz.
    pub fn clocks(&self) -> (u32, u32) {
        let system = self.bus.chip.sys_clk_hz();
        (system, system / self.bus.spi.cycles_per_bit().max(1))
    }

    /// Runs until the panel has had one more frame.
    pub fn next_frame(&mut self) -> Result<Frame> {
        let deadline = self.bus.now + PATIENCE;
        while !std::mem::take(&mut self.bus.panel.frame_ended) {
            self.step()?;
            ensure!(
                self.bus.now < deadline,
                "no frame in ten seconds: the cores are at {:#010x} and {:#010x}",
                self.cpus[0].pc(),
                self.cpus[1].pc()
            );
        }
        Ok(Frame {
            seconds: self.bus.seconds(),
            spi_bytes: self.bus.panel.bytes,
            pixels: self.bus.panel.picture()?,
        })
    }

    /// Runs one instruction on whichever core is behind.
    fn step(&mut self) -> Result<()> {
        let id = usize::from(self.cpus[1].time < self.cpus[0].time);
        let (cpu, bus) = (&mut self.cpus[id], &mut self.bus);
        bus.advance(cpu.time);
        bus.chip.set_active_core(id);
        let pc = cpu.pc();
        cpu.run(bus);
        if let Some(problem) = bus.problem.take() {
            bail!("{problem} (core {id} at {pc:#010x})");
        }
        if cpu.core.is_in_hardfault() {
            let stacked = bus.peek(cpu.core.reg(13) + 24).context("stack overflow")?;
            bail!("HardFault on core {id} at {:#010x}", u32::from_le_bytes(stacked));
        }
        if let Some(launch) = bus.chip.sio.take_pending_launch() {
            bus.chip.sio.set_handshake_armed(false);
            bus.chip.ppb[1].vtor = launch.vtor;
            self.cpus[1].start(launch.sp, launch.entry, bus.now);
        }
        Ok(())
    }
}
