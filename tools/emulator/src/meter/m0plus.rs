//! One core of the emulated Pico as a meter.

use anyhow::{Context, Result};

use super::{LIMIT, Machine, Profile};
use crate::image::{Image, RAM};
use crate::pico::{Bus, Cpu};

pub(super) struct M0Plus {
    cpu: Cpu,
    bus: Bus,
    pub profile: Profile,
}

impl M0Plus {
    pub fn boot(image: &Image, profile: Profile) -> Result<Self> {
        let mut bus = Bus::new(image)?;
        Ok(Self { cpu: Cpu::boot(&mut bus, image.origin), bus, profile })
    }
}

impl Machine for M0Plus {
    fn resume(&mut self, profiling: bool) -> Result<([u32; 16], u64)> {
        let Self { cpu, bus, profile } = self;
        while cpu.time <= LIMIT && !cpu.core.is_in_hardfault() && cpu.core.reg(13) >= RAM {
            let (pc, opcode) = (cpu.pc(), bus.opcode(cpu.pc()));
            if opcode >> 8 == 0xbe {
                break;
            }
            let cycles = cpu.step(bus, opcode);
            if profiling {
                profile.record(pc, cycles);
            }
        }
        Ok((cpu.core.regs.r, cpu.time))
    }

    fn set_pc(&mut self, pc: u32) -> Result<()> {
        self.cpu.core.regs.set_pc(pc);
        Ok(())
    }

    fn read(&mut self, address: u32) -> Result<u8> {
        let byte = self.bus.peek(address).map(u8::from_le_bytes);
        byte.with_context(|| format!("{address:#010x} is outside flash and RAM"))
    }
}
