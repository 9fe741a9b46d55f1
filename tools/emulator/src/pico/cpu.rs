//! One Cortex-M0+ core with Arm's timings.

use rp2040_emu::CortexM0Plus;

use super::{Bus, rom, software_interrupts};

/// How often a sleeping core looks for a reason to wake, in cycles.
const DOZE: u64 = 4;

pub(crate) struct Cpu {
    pub core: CortexM0Plus,
    /// The cycle at which its next instruction starts.
    pub time: u64,
    /// Where its stack started, and the lowest that it has been.
    pub stack: std::ops::Range<u32>,
}

impl Cpu {
    /// Core 0, about to run the reset handler of `vector_table`.
    pub fn boot(bus: &mut Bus, vector_table: u32) -> Self {
        let vector = |index: u32| bus.peek(vector_table + 4 * index).map_or(0, u32::from_le_bytes);
        let mut cpu = Self { core: CortexM0Plus::with_id(0), time: 0, stack: 0..0 };
        cpu.start(vector(0), vector(1), 0);
        bus.chip.ppb[0].vtor = vector_table;
        cpu
    }

    /// Core 1, which does nothing until it is started.
    pub fn second() -> Self {
        Self { core: CortexM0Plus::with_id(1), time: u64::MAX, stack: 0..0 }
    }

    pub fn start(&mut self, stack: u32, entry: u32, time: u64) {
        let registers = &mut self.core.regs;
        (registers.msp, registers.r[13], registers.r[15]) = (stack, stack, entry & !1);
        self.core.reset_control_for_launch();
        (self.time, self.stack) = (time, stack..stack);
    }

    pub fn pc(&self) -> u32 {
        self.core.reg(15)
    }

    /// Executes the next instruction, which is `opcode`, and returns its cycles.
    #[inline]
    pub fn step(&mut self, bus: &mut Bus, opcode: u16) -> u32 {
        // The emulator charges the three-stage Cortex-M0's price for a branch: one too many.
        let cycles = match (opcode, self.core.step(bus)) {
            (0xf000.., ..=4) => 3,                       // bl, mrs, msr, barriers
            (0x4400..=0x47ff | 0xd000..=0xe7ff, 3) => 2, // bx, blx, mov pc, b
            (0xbd00..=0xbdff, cycles) => cycles - 1,     // pop {.., pc}
            (_, cycles) => cycles.max(1),
        };
        self.time += u64::from(cycles);
        cycles
    }

    /// Like [`Cpu::step`], with sleep, the boot ROM and waits for flash and peripherals.
    #[inline]
    pub fn run(&mut self, bus: &mut Bus) {
        let pc = self.pc();
        if self.sleeps(bus) {
            self.time += DOZE;
        } else if pc < rom::SIZE {
            self.time += rom::call(&mut self.core.regs.r, bus);
        } else {
            bus.touch_flash(pc);
            let id = usize::from(self.core.id());
            let active = bus.chip.ppb[id].active;
            self.step(bus, bus.opcode(pc));
            software_interrupts::taken(&mut bus.chip.nvics[id], bus.chip.ppb[id].active & !active);
            self.stack.start = self.stack.start.min(self.core.reg(13));
        }
        self.time += std::mem::take(&mut bus.wait);
    }

    fn sleeps(&mut self, bus: &mut Bus) -> bool {
        let (id, chip) = (usize::from(self.core.id()), &mut bus.chip);
        let interrupt = chip.nvics[id].pending_and_enabled() != 0;
        if chip.wfe_waiting[id] && (std::mem::take(&mut chip.event_flag[id]) || interrupt) {
            chip.wfe_waiting[id] = false;
        }
        if interrupt {
            self.core.wake();
            // Returning from the handler sets the event register.
            chip.event_flag[id] = true;
        }
        chip.wfe_waiting[id] || self.core.is_halted()
    }
}
