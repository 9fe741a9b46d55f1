//! A Raspberry Pi Pico with an SPI panel, running an unmodified image.
//!
//! The cores, clocks, timer and inter-core FIFOs are `rp2040-emu`'s. The parts that set a frame
//! rate are modelled here: SPI, DMA, the flash cache and the panel. Cores never wait for each
//! other on the bus, and the second-stage boot loader is skipped.

mod board;
mod bus;
mod calls;
mod cpu;
mod dma;
mod flash_cache;
mod frames;
mod gpio;
mod panel;
mod recording;
mod registers;
mod rom;
mod rom_calls;
mod soft_float;
mod software_interrupts;
mod spi;
mod systick;
mod unmodelled;

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use crate::image::{FLASH, Image, RAM};
use crate::meter::Profile;
pub use board::{BUTTONS, Board, Controller, Press};
use calls::Names;
use cpu::Event;
use recording::Cost;
pub use recording::{Frame, Picture, Recording, Reporting};
pub(crate) use {bus::Bus, cpu::Cpu};

/// The vector table follows the 256 bytes of the second-stage boot loader.
const VECTOR_TABLE: u32 = FLASH + 0x100;
/// Each one's picture is kept.
const MOST_FRAMES: usize = 2000;
/// How long a run goes on after the last button is let go, in seconds.
const AFTER_PRESS: f64 = 0.1;

/// A run of any program.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Emulation {
    /// The ELF file of a program for the RP2040
    pub firmware: PathBuf,
    /// Stop after this much of the program's time, if its frames have not all come
    #[arg(long, default_value_t = 5.0)]
    pub seconds: f64,
    /// What to tell.
    #[command(flatten)]
    pub reporting: Reporting,
    /// What is wired to it.
    #[command(flatten)]
    pub board: Board,
}

impl Emulation {
    /// Runs the program.
    pub fn record(&self) -> Result<Recording> {
        let (seconds, longest) = (self.seconds, board::LONGEST);
        ensure!(seconds > 0.0 && seconds <= longest, "--seconds is more than 0, up to {longest}");
        self.reporting.is_film()?;
        let image = Image::open(&self.firmware)?;
        let frames = self.reporting.frames.map_or(60, usize::from);
        Pico::new(&image, &self.board, &self.reporting)?.record(frames, seconds, |_, _| {})
    }
}

/// The board.
pub struct Pico<'i> {
    cpus: [Cpu; 2],
    bus: Bus,
    names: Names<'i>,
    /// Where cortex-m-rt sends an interrupt that has no handler.
    default_handler: Option<u32>,
    /// The cycles of each instruction, and those of them that were waits.
    profiles: Option<[Profile; 2]>,
}

/// Fails unless an RP2040 would boot the image: its first 256 bytes end with their checksum.
pub fn check_boot_loader(image: &Image) -> Result<()> {
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2);
    let boots = (image.flash.get(..256).map(|block| block.split_at(252)))
        .is_some_and(|(code, stored)| checksum.checksum(code).to_le_bytes() == stored);
    let problem =
        "not a program for the RP2040's flash, which starts with a second-stage boot loader";
    ensure!(boots && image.origin == FLASH, "{}: {problem}", image.path.display());
    Ok(())
}

impl<'i> Pico<'i> {
    /// Powers the board up.
    pub fn new(image: &'i Image, board: &Board, options: &Reporting) -> Result<Self> {
        check_boot_loader(image)?;
        let mut bus = Bus::on_board(image, board)?;
        bus.flash_cache = (!options.ideal_flash).then(flash_cache::FlashCache::new);
        let cpus = [Cpu::boot(&mut bus, VECTOR_TABLE), Cpu::second()];
        let ends = ["_stack_end", "__sheap"].into_iter().filter_map(|name| image.symbol(name));
        bus.stack_limits[0] = ends.filter(|&end| end < cpus[0].stack.end).max().unwrap_or(RAM);
        Ok(Self {
            cpus,
            bus,
            names: Names::new(image),
            default_handler: image.symbol("DefaultHandler_").map(|address| address & !1),
            profiles: options.profile.then(Default::default),
        })
    }

    /// Pulls low the pins whose bits are set, and lets go of the others.
    pub fn hold(&mut self, pins: u32) {
        self.bus.held = pins;
    }

    /// Makes DMA fail with a bus error, once, when the panel has had `bytes` more bytes.
    pub fn fail_after(&mut self, bytes: u64) {
        self.bus.fail_at = self.bus.panel.bytes + bytes;
    }

    /// Whether the program drives `pin` low.
    pub fn is_driven_low(&self, pin: u32) -> bool {
        let pins = &self.bus.chip.sio;
        (pins.gpio_oe & !pins.gpio_out) >> pin & 1 != 0
    }

    /// The arguments that the panel last had with `command`, if it has had it.
    pub fn last_arguments(&self, command: u8) -> Option<&[u8]> {
        self.bus.panel.last_arguments(command)
    }

    /// Keeps every word written to `address` from now on, for [`Pico::watched`].
    pub fn watch(&mut self, address: u32) {
        self.bus.watch = address;
    }

    /// The words written to the watched address, oldest first.
    pub fn watched(&self) -> &[u32] {
        &self.bus.watched
    }

    /// Runs for `count` frames or `seconds`, and at least until the board's presses are over.
    /// `after_frame` gets the frames so far.
    pub fn record(
        &mut self,
        count: usize,
        seconds: f64,
        mut after_frame: impl FnMut(&mut Self, &[Frame]),
    ) -> Result<Recording> {
        let ends = self.bus.board.press.iter().map(|press| press.seconds.end + AFTER_PRESS);
        let (pressing, mut frames, mut start) = (ends.fold(0.0, f64::max), Vec::new(), 0);
        while frames.len() < count || self.bus.seconds < pressing && frames.len() < MOST_FRAMES {
            let deadline = if frames.len() < count { seconds.max(pressing) } else { pressing };
            self.run_to_frame(deadline)?;
            let Some(frame) = self.bus.panel.frame.take() else {
                frames.extend(self.bus.panel.last_frame(self.bus.seconds));
                break;
            };
            frames.push(frame);
            if frames.len() == 1 {
                start = self.bus.now;
                self.cpus.iter_mut().for_each(|cpu| cpu.awake = 0);
                self.profiles.iter_mut().for_each(|profiles| *profiles = Default::default());
            }
            after_frame(self, &frames);
        }
        ensure!(!frames.is_empty(), "{}", self.explain_silence());

        let (system, cycles) = (self.bus.chip.sys_clk_hz(), (self.bus.now - start).max(1) as f64);
        Ok(Recording {
            frames,
            loads: self.cpus.each_ref().map(|cpu| (cpu.awake as f64 / cycles).min(1.0)),
            stack_bytes: self.cpus.each_ref().map(|cpu| cpu.stack.len()),
            clocks: [system, system / self.bus.panel_spi().cycles_per_bit().max(1)],
            costs: self.costs(cycles),
        })
    }

    /// Not generic or inline, so that it is optimised with this crate in a caller's debug build.
    #[inline(never)]
    fn run_to_frame(&mut self, deadline: f64) -> Result<()> {
        while self.bus.panel.frame.is_none() && self.bus.seconds < deadline {
            self.step()?;
        }
        Ok(())
    }

    /// Runs one instruction on whichever core is behind.
    #[inline]
    fn step(&mut self) -> Result<()> {
        let id = usize::from(self.cpus[1].time < self.cpus[0].time);
        let is_alone = self.cpus[1 - id].is_asleep;
        let (cpu, bus) = (&mut self.cpus[id], &mut self.bus);
        bus.advance(cpu.time);
        bus.chip.set_active_core(id);
        let (pc, stack, start) = (cpu.pc(), cpu.core.reg(13), cpu.time);
        let (event, waits) = cpu.run(bus, is_alone);
        if let (Some([cycles, waiting]), false) = (&mut self.profiles, cpu.is_asleep) {
            let place = if pc < rom::SIZE { cpu.pc() } else { pc };
            cycles.record(place, (cpu.time - start) as u32);
            waiting.record(place, waits as u32);
        }
        if let Some(launch) = bus.chip.sio.take_pending_launch() {
            bus.chip.sio.set_handshake_armed(false);
            bus.chip.ppb[1].vtor = launch.vtor;
            self.cpus[1].start(launch.sp, launch.entry, bus.now);
        }
        if (event != Event::None || self.bus.problem.is_some())
            && let Some(problem) = self.problem(id, event)
        {
            let place = self.names.describe(&self.cpus[id].calls.trace(pc, stack));
            bail!("{problem}, on core {id} {place}");
        }
        Ok(())
    }

    fn problem(&mut self, id: usize, event: Event) -> Option<String> {
        let cpu = &self.cpus[id];
        let limit = self.bus.stack_limits[id];
        Some(match event {
            Event::Overflow => {
                format!("the stack of {} bytes overflowed", cpu.stack.end.saturating_sub(limit))
            }
            _ if self.bus.problem.is_some() => return self.bus.problem.take(),
            Event::Exception if cpu.core.is_in_hardfault() => {
                "a HardFault, from an unaligned access or an invalid instruction".into()
            }
            Event::Exception if Some(cpu.pc()) == self.default_handler => {
                let (number, first_interrupt) = (cpu.core.regs.xpsr & 0x3f, 16);
                match number.checked_sub(first_interrupt) {
                    Some(11) => "the interrupt DMA_IRQ_0 has no handler".into(),
                    Some(line) => format!("interrupt {line} has no handler"),
                    None => format!("exception {number} has no handler"),
                }
            }
            Event::Call if self.names.starts_panic(cpu.pc()) => "the program panicked".into(),
            _ => return None,
        })
    }

    fn explain_silence(&self) -> String {
        let started = self.cpus.iter().enumerate().filter(|(_, cpu)| !cpu.stack.is_empty());
        let places: Vec<_> = started
            .map(|(id, cpu)| {
                let place = self.names.describe(&cpu.calls.trace(cpu.pc(), cpu.core.reg(13)));
                format!("core {id} is {}{place}", if cpu.is_asleep { "asleep " } else { "" })
            })
            .collect();
        let (seconds, cause) = (self.bus.seconds, self.bus.cause_of_silence());
        format!("no picture in {seconds:.1} s: {cause}; {}", places.join("; "))
    }

    /// The profile by function, as shares of `total` cycles.
    fn costs(&self, total: f64) -> Vec<Cost> {
        let Some([cycles, waiting]) = &self.profiles else { return Vec::new() };
        let mut sums = HashMap::<_, [u64; 2]>::new();
        for (address, count) in cycles.instructions() {
            let sum = sums.entry(self.names.function(address).unwrap_or("(no name)")).or_default();
            *sum = [sum[0] + count.cycles, sum[1] + waiting.at(address).cycles];
        }
        let mut sums: Vec<_> = sums.into_iter().collect();
        sums.sort_by_key(|&(name, sum)| (std::cmp::Reverse(sum), name));
        let cost = |(name, sum): (&str, [u64; 2])| {
            let [share, waiting] = sum.map(|cycles| cycles as f64 / total);
            Cost { function: name.into(), share, waiting }
        };
        sums.into_iter().map(cost).collect()
    }
}
