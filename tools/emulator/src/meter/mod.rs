//! Counts the cost of firmware: cycles on Cortex-M0+, instructions on Cortex-M33 and RV32IMAC.
//!
//! Flash has no wait states and counts repeat exactly. Cortex-M firmware talks to the meter with
//! `bkpt #N`, which is not counted. Names are NUL-terminated strings.
//!
//! | N | Call  | Arguments                |
//! |---|-------|--------------------------|
//! | 1 | start | none                     |
//! | 2 | stop  | r0 name                  |
//! | 3 | value | r0 name, r1 value        |
//! | 5 | exit  | r0 exit status           |

mod m0plus;
mod profile;
mod qemu;
mod rv32;

use anyhow::{Context, Result, bail, ensure};

use crate::image::{FLASH, Image, RAM};
pub use profile::{Count, Profile};

/// Firmware that has not exited by this count is taken to be stuck.
const LIMIT: u64 = 2_000_000_000;

const START: [u8; 2] = [1, 0xbe];
const STOP: [u8; 2] = [2, 0xbe];
const VALUE: [u8; 2] = [3, 0xbe];
const EXIT: [u8; 2] = [5, 0xbe];

/// An emulated processor that counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meter {
    /// Cycles of `thumbv6m-none-eabi` firmware.
    M0Plus,
    /// Instructions of `thumbv8m.main-none-eabihf` firmware, in `qemu-system-arm`.
    M33,
    /// Instructions of `riscv32imac-unknown-none-elf` firmware, in `qemu-system-riscv32`.
    Rv32,
}

/// What the firmware reported before it exited, by name and in order.
#[derive(Default)]
pub struct Readings {
    /// Its measurements.
    pub costs: Vec<(String, u64)>,
    /// Its other numbers.
    pub values: Vec<(String, u64)>,
}

impl Readings {
    /// The measurement or value called `name`.
    pub fn get(&self, name: &str) -> Result<u64> {
        let found = self.costs.iter().chain(&self.values).find(|(each, _)| each == name);
        found.map(|&(_, number)| number).with_context(|| format!("the firmware gave no `{name}`"))
    }
}

impl Meter {
    /// Runs firmware until it exits.
    pub fn run(self, image: &Image) -> Result<Readings> {
        match self {
            Self::M0Plus => {
                serve(&mut m0plus::M0Plus::boot(image, Profile::default())?, image, None)
            }
            Self::M33 => serve(&mut qemu::Qemu::boot(image, None)?, image, None),
            Self::Rv32 => rv32::run(image),
        }
    }

    /// Runs firmware until the end of the measurement at `index` in [`Readings::costs`], and adds
    /// that one to `profile`.
    pub fn profile(self, image: &Image, index: usize, mut profile: Profile) -> Result<Profile> {
        match self {
            Self::M0Plus => {
                let mut machine = m0plus::M0Plus::boot(image, profile)?;
                serve(&mut machine, image, Some(index)).map(|_| machine.profile)
            }
            Self::M33 => {
                let mut machine = qemu::Qemu::boot(image, Some(profile))?;
                serve(&mut machine, image, Some(index)).map(|_| machine.finish())
            }
            Self::Rv32 => rv32::profile(image, index, &mut profile).map(|()| profile),
        }
    }
}

trait Machine {
    /// Runs until a `bkpt`, a fault or [`LIMIT`]. Returns r0 to r15 and the count so far.
    fn resume(&mut self, profiling: bool) -> Result<([u32; 16], u64)>;
    fn set_pc(&mut self, pc: u32) -> Result<()>;
    fn read(&mut self, address: u32) -> Result<u8>;

    fn bytes<const N: usize>(&mut self, address: u32) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        for (byte, address) in bytes.iter_mut().zip(address..) {
            *byte = self.read(address)?;
        }
        Ok(bytes)
    }

    fn name(&mut self, address: u32) -> Result<String> {
        let letters = (address..).take(256).map(|address| self.read(address).map(char::from));
        letters.take_while(|letter| !matches!(letter, Ok('\0'))).collect()
    }
}

fn hard_fault_handler(image: &Image) -> Result<u32> {
    let vector = image.flash.get(12..16).filter(|_| image.origin == FLASH);
    let vector = vector.with_context(|| format!("no vector table at {FLASH:#x}"))?;
    Ok(u32::from_le_bytes(vector.try_into()?) & !1)
}

/// Answers the firmware's calls until it exits, or until the `profiled` measurement ends.
fn serve(machine: &mut impl Machine, image: &Image, profiled: Option<usize>) -> Result<Readings> {
    let hard_fault = hard_fault_handler(image)?;
    let (mut start, mut readings) = (None, Readings::default());
    loop {
        let profiling = start.is_some() && profiled == Some(readings.costs.len());
        let ([r0, r1, .., sp, _, pc], count) = machine.resume(profiling)?;
        ensure!(sp >= RAM, "stack overflow at {pc:#010x}");
        ensure!(count <= LIMIT, "the firmware does not finish: it is at {pc:#010x}");
        if pc == hard_fault {
            bail!("HardFault at {:#010x}", u32::from_le_bytes(machine.bytes(sp + 24)?));
        }
        match machine.bytes(pc)? {
            START => start = Some(count),
            STOP if profiling => return Ok(readings),
            STOP => {
                let start = start.take().context("a measurement stops that never started")?;
                readings.costs.push((machine.name(r0)?, count - start));
            }
            VALUE => readings.values.push((machine.name(r0)?, r1.into())),
            EXIT if r0 == 0 => return Ok(readings),
            EXIT => bail!("the firmware exited with status {r0}"),
            _ => bail!("unknown bkpt at {pc:#010x}"),
        }
        machine.set_pc(pc + 2)?;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Measures `body`, placed after a vector table and the name "t".
    fn cycles(body: &[u16]) -> Result<u64> {
        let head = [0, 0x2001, 0x15, 0x1000, 0, 0, 0x13, 0x1000, u16::from(b't'), 0xe7fe, 0xbe01];
        // movs r0, #1; lsls r0, #28; adds r0, #16; stop; movs r0, #0; exit
        let tail = [0x2001, 0x0700, 0x3010, 0xbe02, 0x2000, 0xbe05];
        Ok(Meter::M0Plus.run(&Image::from_code(&[&head, body, &tail].concat()))?.get("t")? - 3)
    }

    /// The expected figures are those of the Cortex-M0+ Technical Reference Manual's table 3-1.
    #[test]
    fn instructions_cost_what_arm_says() {
        assert_eq!(cycles(&[]).unwrap(), 0);
        assert_eq!(cycles(&[0x4348]).unwrap(), 1, "muls");
        assert_eq!(cycles(&[0xb403, 0x9800, 0xbc03]).unwrap(), 3 + 2 + 3, "push, ldr, pop");
        assert_eq!(cycles(&[0x2003, 0x3801, 0xd1fd]).unwrap(), 1 + 3 + 2 + 2 + 1, "three loops");
        assert_eq!(cycles(&[0xf000, 0xf801, 0xe000, 0x4770]).unwrap(), 3 + 2 + 2, "bl, bx, b");
    }

    #[test]
    fn a_fault_is_reported_with_its_address() {
        let error = cycles(&[0xde00]).unwrap_err().to_string();
        assert!(error.starts_with("HardFault at 0x1000001"), "{error}");
    }
}
