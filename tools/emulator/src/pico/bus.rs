//! The memory map, and the wires between SPI0, DMA, the pins and the panel.

use anyhow::{Result, ensure};
use rp2040_emu::bus::{TIMER_BASE, ppb::Ppb};
use rp2040_emu::core::{CoreBus, Nvic};

use super::dma::{self, Dma, Pace, Transfer};
use super::spi::{self, Spi};
use super::{flash_cache::FlashCache, rom, software_interrupts, st7789::St7789};
use crate::image::{FLASH, Image, RAM};

const FLASH_SIZE: usize = 2 << 20;
const RAM_SIZE: usize = 264 << 10;

const GPIO_IN: u32 = 0xd000_0004;
const DIVIDER_STATUS: u32 = 0xd000_0078;
const TIMER_INTERRUPTS: u32 = TIMER_BASE + 0x40;
const IO_BANK: u32 = 0x4001_4000;
const FIRST_DMA_IRQ: u32 = 11;
const PIN_IRQ: u32 = 13;
/// The raw interrupts of GP16 to GP23, core 0's enables for them, and GP21's rising edge in both.
const PIN_EVENTS: u32 = 0xf8;
const PIN_ENABLES: u32 = 0x108;
const TEARING_EDGE: u32 = 8 << (TEARING_EFFECT % 8 * 4);

const FIRST_BUTTON: u32 = 12;
const DATA_COMMAND: u32 = 16;
const CHIP_SELECT: u32 = 17;
const SPI_PINS: [u32; 2] = [18, 19];
const TEARING_EFFECT: u32 = 21;

/// The extra cycles of an access through the APB bridge.
const APB_WAIT: u64 = 3;
/// How often the timer's alarms and the tearing-effect pin are looked at, in cycles.
const POLL_PERIOD: u64 = 128;

pub(crate) struct Bus {
    flash: Vec<u8>,
    ram: Vec<u8>,
    /// Everything that is not modelled here.
    pub(super) chip: rp2040_emu::Bus,
    pub(super) spi: Spi,
    dma: Dma,
    pub(super) panel: St7789,
    pub(super) flash_cache: Option<FlashCache>,
    pub(super) buttons: u8,
    /// DMA fails once when the panel has had this many bytes.
    pub(super) fail_at: u64,
    tearing_level: bool,
    pin_events: u32,
    pin_enables: u32,
    pub(super) watch: u32,
    pub(super) watched: Vec<u32>,
    pub(super) now: u64,
    /// When `chip` was last told the time.
    chip_time: u64,
    next_poll: u64,
    /// The wait states of the instruction under way.
    pub(super) wait: u64,
    /// The first thing the firmware did that would not work on the board, or is not emulated.
    pub(super) problem: Option<String>,
}

impl Bus {
    pub fn new(image: &Image) -> Result<Self> {
        ensure!(image.origin == FLASH, "the image does not start at {FLASH:#x}");
        ensure!(image.flash.len() <= FLASH_SIZE, "the image is larger than the Pico's flash");
        let mut flash = image.flash.clone();
        flash.resize(FLASH_SIZE, 0xff);
        let mut chip = rp2040_emu::Bus::new();
        chip.load_bootrom(&rom::image());
        Ok(Self {
            flash,
            ram: vec![0; RAM_SIZE],
            chip,
            spi: Spi::default(),
            dma: Dma::default(),
            panel: St7789::new(),
            flash_cache: None,
            buttons: 0,
            fail_at: u64::MAX,
            tearing_level: false,
            pin_events: 0,
            pin_enables: 0,
            watch: 0,
            watched: Vec::new(),
            now: 0,
            chip_time: 0,
            next_poll: 0,
            wait: 0,
            problem: None,
        })
    }

    /// Reads flash or RAM, with no effect on anything.
    #[inline]
    pub fn peek<const N: usize>(&self, address: u32) -> Option<[u8; N]> {
        let (memory, base) = if address >= RAM { (&self.ram, RAM) } else { (&self.flash, FLASH) };
        memory.get(address.wrapping_sub(base) as usize..)?.first_chunk().copied()
    }

    #[inline]
    pub fn opcode(&self, pc: u32) -> u16 {
        self.peek(pc).map_or(0, u16::from_le_bytes)
    }

    pub(super) fn complain(&mut self, problem: impl Into<String>) {
        self.problem.get_or_insert(problem.into());
    }

    /// Charges for a read of `address` if it is in flash and not in the cache.
    #[inline]
    pub(super) fn touch_flash(&mut self, address: u32) {
        if let (Some(cache), FLASH..RAM) = (&mut self.flash_cache, address) {
            self.wait += cache.read(address, self.now + self.wait);
        }
    }

    /// Brings the peripherals up to the time `now`.
    #[inline]
    pub(super) fn advance(&mut self, now: u64) {
        self.now = now;
        while self.spi.next_event() <= now {
            self.deliver_word();
            self.run_dma();
        }
        if now >= self.next_poll {
            self.next_poll = now + POLL_PERIOD;
            self.update_chip();
            let was_high = self.tearing_level;
            self.tearing_level = self.panel.tearing_effect(self.seconds());
            self.pin_events |= if self.tearing_level && !was_high { TEARING_EDGE } else { 0 };
            self.raise_interrupts();
        }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.now as f64 / f64::from(self.chip.sys_clk_hz())
    }

    fn update_chip(&mut self) {
        self.chip.advance_lazy_scheduled(self.now - self.chip_time);
        self.chip_time = self.now;
    }

    /// Interrupts are levels: one that is still high when its handler returns is taken again.
    fn raise_interrupts(&mut self) {
        let levels = self.chip.read32(TIMER_INTERRUPTS)
            | self.dma.interrupts() << FIRST_DMA_IRQ
            | u32::from(self.pin_events & self.pin_enables != 0) << PIN_IRQ;
        for (nvic, ppb) in self.chip.nvics.iter_mut().zip(&self.chip.ppb) {
            nvic.pending |= levels & !((ppb.active >> 16) as u32);
        }
    }

    fn deliver_word(&mut self) {
        let bytes = self.spi.word_bits() as usize / 8;
        let Some(word) = self.spi.finish_word() else { return };
        // A pin that is not an output floats; take that as deselected.
        let pins = self.chip.sio.gpio_out | !self.chip.sio.gpio_oe;
        if pins >> CHIP_SELECT & 1 != 0 {
            return;
        }
        for &byte in &word.to_be_bytes()[2 - bytes..] {
            match pins >> DATA_COMMAND & 1 {
                0 => self.deliver_command(byte),
                _ => self.panel.data(byte),
            }
        }
    }

    fn deliver_command(&mut self, command: u8) {
        if SPI_PINS.iter().any(|pin| self.chip.read32(IO_BANK + 8 * pin + 4) & 0x1f != 1) {
            self.complain("GP18 and GP19 are not given to SPI0");
        }
        if !matches!(self.spi.mode(), 0 | 3) {
            self.complain("the ST7789 samples on the rising edge, in SPI mode 0 or 3");
        }
        self.panel.command(command);
    }

    fn run_dma(&mut self) {
        let before = self.dma.interrupts();
        for channel in 0..dma::CHANNELS {
            while let Some(pace) = self.dma.pace(channel) {
                match pace {
                    Pace::Spi0Transmit if !self.spi.requests_dma() => break,
                    Pace::Other => return self.complain("only SPI0 can pace the emulated DMA"),
                    _ if self.panel.bytes >= self.fail_at => {
                        self.fail_at = u64::MAX;
                        self.dma.fail(channel);
                    }
                    _ => self.move_item(channel),
                }
            }
        }
        if self.dma.interrupts() != before {
            self.raise_interrupts();
        }
    }

    fn move_item(&mut self, channel: usize) {
        let Transfer { from, to, bytes, swap } = self.dma.transfer(channel);
        let Some(word) = self.peek(from & !3).map(u32::from_le_bytes) else {
            return self.complain(format!("DMA reads {from:#010x}, which is not memory"));
        };
        let (item, unused) = (word >> (from % 4 * 8), 32 - 8 * bytes);
        let item = if swap { item.swap_bytes() >> unused } else { item << unused >> unused };
        if to == spi::BASE + spi::DATA {
            self.spi.write(spi::DATA, item, self.now);
        } else if !self.store(to, &item.to_le_bytes()[..bytes as usize]) {
            self.complain(format!("DMA writes {to:#010x}, which is neither RAM nor SPI0"));
        }
    }

    #[inline]
    fn load<const N: usize>(&mut self, address: u32) -> Option<[u8; N]> {
        self.touch_flash(address);
        self.peek(address)
    }

    /// Writes to RAM, if `address` is there.
    #[inline]
    fn store(&mut self, address: u32, bytes: &[u8]) -> bool {
        let start = address.wrapping_sub(RAM) as usize;
        let place = self.ram.get_mut(start..start + bytes.len());
        place.map(|place| place.copy_from_slice(bytes)).is_some()
    }

    fn reach_peripheral(&mut self, address: u32) {
        self.update_chip();
        self.wait += if address >> 28 == 4 { APB_WAIT } else { 0 };
    }

    #[cold]
    fn read_register(&mut self, address: u32) -> u32 {
        self.reach_peripheral(address);
        match (address & !0x3fff, address & 0xfff) {
            (spi::BASE, offset) => self.spi.read(offset),
            (dma::BASE, offset) => self.dma.read(offset),
            _ if address == GPIO_IN => self.inputs(),
            // Ready and never dirty: rp2040-emu can leave the flag set for good.
            _ if address == DIVIDER_STATUS => 1,
            _ => self.chip.read32(address),
        }
    }

    fn inputs(&self) -> u32 {
        let released = u32::from(!self.buttons & 0xf) << FIRST_BUTTON;
        let driven = self.chip.sio.gpio_out & self.chip.sio.gpio_oe;
        released | driven | u32::from(self.tearing_level) << TEARING_EFFECT
    }

    #[cold]
    fn write_register(&mut self, address: u32, value: u32) {
        self.reach_peripheral(address);
        // Each register has aliases that toggle, set and clear bits.
        let updated = |old: u32| [value, old ^ value, old | value, old & !value];
        let (alias, pins) = (address as usize >> 12 & 3, self.chip.sio.gpio_out);
        match (address & !0x3fff, address & 0xfff) {
            (spi::BASE, at) => self.spi.write(at, updated(self.spi.peek(at))[alias], self.now),
            (dma::BASE, at) => self.dma.write(at, updated(self.dma.read(at))[alias]),
            (IO_BANK, PIN_EVENTS) => self.pin_events &= !value,
            (IO_BANK, PIN_ENABLES) => self.pin_enables = updated(self.pin_enables)[alias],
            _ => {
                self.chip.write32(address, value);
                let core = self.active_core();
                software_interrupts::write(&mut self.chip.nvics[core], address, value);
            }
        }
        self.run_dma();
        let moved = pins ^ self.chip.sio.gpio_out;
        if moved & (1 << DATA_COMMAND | 1 << CHIP_SELECT) != 0 && self.spi.is_busy() {
            self.complain("D/C or CS moved while SPI0 was sending");
        }
    }
}

impl CoreBus for Bus {
    #[inline]
    fn read8(&mut self, address: u32) -> u8 {
        let register =
            |bus: &mut Self| (bus.read_register(address & !3) >> (address % 4 * 8)) as u8;
        self.load(address).map_or_else(|| register(self), u8::from_le_bytes)
    }

    #[inline]
    fn read16(&mut self, address: u32) -> u16 {
        let register =
            |bus: &mut Self| (bus.read_register(address & !3) >> (address % 4 * 8)) as u16;
        self.load(address).map_or_else(|| register(self), u16::from_le_bytes)
    }

    #[inline]
    fn read32(&mut self, address: u32) -> u32 {
        self.load(address).map_or_else(|| self.read_register(address), u32::from_le_bytes)
    }

    // A narrow write to a register is repeated across its width.
    #[inline]
    fn write8(&mut self, address: u32, value: u8) {
        if !self.store(address, &[value]) {
            self.write_register(address & !3, u32::from(value) * 0x0101_0101);
        }
    }

    #[inline]
    fn write16(&mut self, address: u32, value: u16) {
        if !self.store(address, &value.to_le_bytes()) {
            self.write_register(address & !3, u32::from(value) * 0x0001_0001);
        }
    }

    #[inline]
    fn write32(&mut self, address: u32, value: u32) {
        if address == self.watch {
            self.watched.push(value);
        }
        if !self.store(address, &value.to_le_bytes()) {
            self.write_register(address, value);
        }
    }

    fn set_active_pc(&mut self, _: u32) {}

    fn bus_fault(&self) -> bool {
        self.chip.bus_fault()
    }

    fn bus_fault_addr(&self) -> u32 {
        self.chip.bus_fault_addr()
    }

    fn clear_bus_fault(&mut self) {
        self.chip.clear_bus_fault();
    }

    fn ppb(&self, core: usize) -> &Ppb {
        &self.chip.ppb[core]
    }

    fn ppb_mut(&mut self, core: usize) -> &mut Ppb {
        &mut self.chip.ppb[core]
    }

    fn nvic(&self, core: usize) -> &Nvic {
        &self.chip.nvics[core]
    }

    fn nvic_mut(&mut self, core: usize) -> &mut Nvic {
        &mut self.chip.nvics[core]
    }

    fn active_core(&self) -> usize {
        self.chip.active_core()
    }

    fn event_flag(&self, core: usize) -> bool {
        self.chip.event_flag[core]
    }

    fn consume_event_flag(&mut self, core: usize) -> bool {
        std::mem::take(&mut self.chip.event_flag[core])
    }

    fn set_wfe_waiting(&mut self, core: usize, waiting: bool) {
        self.chip.wfe_waiting[core] = waiting;
    }

    fn signal_sev(&mut self) {
        self.chip.signal_sev();
    }
}
