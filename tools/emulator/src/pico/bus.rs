//! The memory map, and the wires between the SPIs, DMA, the pins and the panel.

use anyhow::{Result, ensure};
use rp2040_emu::bus::{TIMER_BASE, ppb::Ppb};
use rp2040_emu::core::{CoreBus, Nvic};

use super::dma::{self, Dma, Pace, Transfer};
use super::gpio::{self, PinInterrupts};
use super::spi::{self, Spi};
use super::{Board, flash_cache::FlashCache, panel::Panel, rom, systick::SysTick};
use crate::image::{FLASH, Image, RAM};

/// The Pico's. A larger image is taken to have a larger chip.
const FLASH_SIZE: usize = 2 << 20;
const RAM_SIZE: usize = 264 << 10;

const TIMER_INTERRUPTS: u32 = TIMER_BASE + 0x40;
const FIFO_STATUS: u32 = 0x50;
const FIRST_DMA_IRQ: u32 = 11;
const PIN_IRQ: u32 = 13;
const FIRST_FIFO_IRQ: usize = 15;
const SYSTICK_PENDING: u32 = 1 << 26;

/// How often the timers and the pins are looked at, in cycles.
const POLL_PERIOD: u64 = 128;

pub(crate) struct Bus {
    flash: Vec<u8>,
    ram: Vec<u8>,
    /// Everything that is not modelled here.
    pub(super) chip: rp2040_emu::Bus,
    pub(super) spis: [Spi; 2],
    pub(super) dma: Dma,
    pub(super) pin_interrupts: PinInterrupts,
    pub(super) systicks: [SysTick; 2],
    pub(super) divider_is_dirty: [bool; 2],
    pub(super) mpu_base: [u32; 2],
    /// The lowest address that each core's stack may use.
    pub(super) stack_limits: [u32; 2],
    pub(super) flash_cache: Option<FlashCache>,
    pub(super) board: Board,
    pub(super) panel: Panel,
    /// The SPI that the panel is on.
    wired: usize,
    /// The words that each SPI has sent.
    sent: [u64; 2],
    pub(super) pulled_up: u32,
    /// The pins that are pulled low besides the board's presses.
    pub(super) held: u32,
    /// DMA fails once when the panel has had this many bytes.
    pub(super) fail_at: u64,
    pub(super) watch: u32,
    pub(super) watched: Vec<u32>,
    pub(super) now: u64,
    /// `now` at the last poll, counting every cycle at the system clock's present rate.
    pub(super) seconds: f64,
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
        Self::on_board(image, &Board::default())
    }

    pub(super) fn on_board(image: &Image, board: &Board) -> Result<Self> {
        ensure!(image.origin == FLASH, "the image does not start at {FLASH:#x}");
        let mut flash = image.flash.clone();
        flash.resize(flash.len().next_power_of_two().max(FLASH_SIZE), 0xff);
        let mut chip = rp2040_emu::Bus::new();
        chip.load_bootrom(&rom::image());
        Ok(Self {
            flash,
            ram: vec![0; RAM_SIZE],
            chip,
            spis: Default::default(),
            dma: Dma::default(),
            pin_interrupts: PinInterrupts::default(),
            systicks: Default::default(),
            divider_is_dirty: [false; 2],
            mpu_base: [0; 2],
            stack_limits: [RAM; 2],
            flash_cache: None,
            board: board.clone(),
            panel: Panel::new(board.glass()?),
            wired: board.spi()?,
            sent: [0; 2],
            pulled_up: 0,
            held: 0,
            fail_at: u64::MAX,
            watch: u32::MAX,
            watched: Vec::new(),
            now: 0,
            seconds: 0.0,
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

    pub(super) fn panel_spi(&self) -> &Spi {
        &self.spis[self.wired]
    }

    /// The next cycle at which a peripheral may do anything.
    #[inline]
    pub(super) fn next_event(&self) -> u64 {
        self.next_poll.min(self.spis[0].next_event()).min(self.spis[1].next_event())
    }

    /// Brings the peripherals up to the time `now`.
    #[inline]
    pub(super) fn advance(&mut self, now: u64) {
        self.now = now;
        if now < self.next_event() {
            return;
        }
        for index in 0..2 {
            while self.spis[index].next_event() <= now {
                self.deliver_word(index);
                self.run_dma();
            }
        }
        if now >= self.next_poll {
            self.next_poll = now + POLL_PERIOD;
            self.update_chip();
            self.seconds = now as f64 / f64::from(self.chip.sys_clk_hz().max(1_000_000));
            self.pin_interrupts.update(self.levels());
            (0..2).for_each(|core| self.advance_systick(core));
            self.raise_interrupts();
        }
    }

    pub(super) fn update_chip(&mut self) {
        self.chip.advance_lazy_scheduled(self.now - self.chip_time);
        self.chip_time = self.now;
    }

    pub(super) fn advance_systick(&mut self, core: usize) {
        if self.systicks[core].advance(self.now, (self.chip.sys_clk_hz() / 1_000_000).into()) {
            self.chip.ppb[core].icsr |= SYSTICK_PENDING;
        }
    }

    /// Whether an interrupt waits for the core.
    #[inline]
    pub(super) fn is_interrupted(&self, core: usize) -> bool {
        self.chip.nvics[core].pending_and_enabled() | self.chip.ppb[core].icsr & SYSTICK_PENDING
            != 0
    }

    /// Interrupts are levels: one that is still high when its handler returns is taken again.
    fn raise_interrupts(&mut self) {
        let shared = self.chip.read32(TIMER_INTERRUPTS) | self.dma.interrupts() << FIRST_DMA_IRQ;
        for core in 0..2 {
            let has_mail = self.chip.sio.read32(FIFO_STATUS, core) & 1;
            let levels = shared
                | u32::from(self.pin_interrupts.is_raised(core)) << PIN_IRQ
                | has_mail << (FIRST_FIFO_IRQ + core);
            self.chip.nvics[core].pending |= levels & !((self.chip.ppb[core].active >> 16) as u32);
        }
    }

    /// The level of each pin. A button has a pull-up resistor of its own.
    pub(super) fn levels(&self) -> u32 {
        let (mut high, mut low) = (self.pulled_up, self.held);
        for press in &self.board.press {
            high |= 1 << press.pin;
            low |= u32::from(press.seconds.contains(&self.seconds)) << press.pin;
        }
        if let Some(level) = self.panel.tearing_effect(self.seconds) {
            *if level { &mut high } else { &mut low } |= 1 << self.board.te;
        }
        let pins = &self.chip.sio;
        high & !low & !pins.gpio_oe | pins.gpio_out & pins.gpio_oe
    }

    fn is_given_to_spi(&mut self, pin: u32) -> bool {
        self.chip.read32(gpio::BASE + 8 * pin + 4) & 0x1f == 1
    }

    fn deliver_word(&mut self, index: usize) {
        let bytes = self.spis[index].word_bits() as usize / 8;
        let Some(word) = self.spis[index].finish_word() else { return };
        self.sent[index] += 1;
        // A pin that is not an output floats; take that as high.
        let pins = self.chip.sio.gpio_out | !self.chip.sio.gpio_oe;
        let Board { dc, cs, no_cs, .. } = self.board;
        if index != self.wired || pins >> cs & 1 != 0 && !no_cs && !self.is_given_to_spi(cs) {
            return;
        }
        for &byte in &word.to_be_bytes()[2 - bytes..] {
            match pins >> dc & 1 {
                0 => self.deliver_command(byte),
                _ => self.panel.data(byte, self.seconds),
            }
        }
    }

    fn deliver_command(&mut self, command: u8) {
        let Board { sck, mosi, .. } = self.board;
        if !self.is_given_to_spi(sck) || !self.is_given_to_spi(mosi) {
            self.complain(format!("GP{sck} and GP{mosi} (--sck, --mosi) are not given to the SPI"));
        }
        if !matches!(self.panel_spi().mode(), 0 | 3) {
            self.complain("the panel samples on the rising edge, in SPI mode 0 or 3");
        }
        self.panel.command(command, self.seconds);
    }

    /// Complains if the pins that have `moved` cut a word in two.
    pub(super) fn check_pins(&mut self, moved: u32) {
        let Board { dc, cs, no_cs, .. } = self.board;
        let is_in_use = self.panel.bytes > 0 && self.panel_spi().is_busy();
        if is_in_use && moved & (1 << dc | u32::from(!no_cs) << cs) != 0 {
            self.complain("D/C or CS moved while the SPI was sending");
        }
    }

    /// How far the program got towards a picture.
    pub(super) fn cause_of_silence(&self) -> String {
        let (Board { dc, cs, .. }, wired) = (&self.board, self.wired);
        match (self.sent[wired], self.sent[1 - wired], self.panel.bytes) {
            (0, 0, _) => "the program sent nothing".into(),
            (0, ..) => format!("only SPI{} sent anything, and --sck is on SPI{wired}", 1 - wired),
            (.., 0) => format!("the chip select GP{cs} (--cs) was never low"),
            _ if !self.panel.has_had_command() => {
                format!("data/command GP{dc} (--dc) was never low")
            }
            _ => self.panel.fault().unwrap_or("the panel had no whole frame").into(),
        }
    }

    pub(super) fn run_dma(&mut self) {
        let before = self.dma.interrupts();
        for channel in 0..dma::CHANNELS {
            while let Some(pace) = self.dma.pace(channel) {
                match pace {
                    Pace::SpiTransmit(index) if !self.spis[index].requests_dma() => break,
                    Pace::SpiReceive(index) if !self.spis[index].has_unread() => break,
                    Pace::Other => {
                        return self.complain(
                            "DMA in a ring, or paced by anything but an SPI, is not modelled",
                        );
                    }
                    _ if self.panel.bytes >= self.fail_at => {
                        self.fail_at = u64::MAX;
                        self.dma.fail(channel);
                    }
                    _ => self.move_item(channel),
                }
                if self.problem.is_some() {
                    return;
                }
            }
        }
        if self.dma.interrupts() != before {
            self.raise_interrupts();
        }
    }

    fn move_item(&mut self, channel: usize) {
        let Transfer { from, to, bytes, swap } = self.dma.transfer(channel);
        let spi_at = |address| spi::BASES.iter().position(|base| base + spi::DATA == address);
        let word = match spi_at(from) {
            Some(index) => Some(self.spis[index].read(spi::DATA)),
            None => self.peek(from & !3).map(u32::from_le_bytes),
        };
        let Some(word) = word else {
            return self
                .complain(format!("DMA reads {from:#010x}, which is neither memory nor an SPI"));
        };
        let (item, unused) = (word >> (from % 4 * 8), 32 - 8 * bytes);
        let item = if swap { item.swap_bytes() >> unused } else { item << unused >> unused };
        if let Some(index) = spi_at(to) {
            self.spis[index].write(spi::DATA, item, self.now);
        } else if !self.store(to, &item.to_le_bytes()[..bytes as usize]) {
            self.complain(format!("DMA writes {to:#010x}, which is neither RAM nor an SPI"));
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
