//! A stand-in for the boot ROM, whose licence keeps it out: the bit, memory and floating-point
//! functions that HALs put in place of the compiler's. They run on the host, at an estimated cost.

use rp2040_emu::core::CoreBus;

use super::{Bus, soft_float};

pub(super) const SIZE: u32 = 0x4000;

/// Where the table look-up function is, and the first of `FUNCTIONS`, two bytes apart.
const LOOKUP: u32 = 0x20;
const FIRST_FUNCTION: u32 = 0x100;
const FUNCTIONS: [&[u8; 2]; 8] = [b"P3", b"R3", b"L3", b"T3", b"MS", b"S4", b"MC", b"C4"];
/// The table of pointers to the float functions, which that for doubles follows, and the first
/// that they point to.
const FLOAT_TABLE: u32 = 0x200;
const FIRST_FLOAT: u32 = 0x400;

/// The header (magic number, version 3 and a pointer to the look-up function) and the float tables.
pub(super) fn image() -> Vec<u8> {
    let mut rom = vec![0; SIZE as usize];
    rom[0x10..0x14].copy_from_slice(b"Mu\x01\x03");
    rom[0x18] = LOOKUP as u8 | 1;
    let pointers = (0..2 * soft_float::FUNCTIONS).map(|index| FIRST_FLOAT + 2 * index + 1);
    let entries = rom[FLOAT_TABLE as usize..].as_chunks_mut().0;
    entries.iter_mut().zip(pointers).for_each(|(entry, pointer)| *entry = pointer.to_le_bytes());
    rom
}

/// Performs the function at the program counter, returns from it, and gives its cycles.
pub(super) fn call(registers: &mut [u32; 16], bus: &mut Bus) -> u64 {
    let [r0, r1, r2, r3, .., lr, pc] = *registers;
    let function = (pc.wrapping_sub(FIRST_FUNCTION) / 2) as usize;
    let (result, cycles) = match FUNCTIONS.get(function).copied() {
        Some(b"P3") => (r0.count_ones(), 20),
        Some(b"R3") => (r0.reverse_bits(), 22),
        Some(b"L3") => (r0.leading_zeros(), 10),
        Some(b"T3") => (r0.trailing_zeros(), 11),
        Some(b"MS" | b"S4") => {
            for index in 0..r2 {
                bus.write8(r0.wrapping_add(index), r1 as u8);
                if bus.problem.is_some() {
                    break;
                }
            }
            (r0, 24 + r2 / 2)
        }
        Some(_) => {
            for index in 0..r2 {
                let byte = bus.read8(r1.wrapping_add(index));
                bus.write8(r0.wrapping_add(index), byte);
                if bus.problem.is_some() {
                    break;
                }
            }
            (r0, r2.saturating_mul(if (r0 ^ r1) % 4 == 0 { 1 } else { 4 }).saturating_add(24))
        }
        None if pc == LOOKUP => look_up((r1 as u16).to_le_bytes()),
        None => {
            let index = pc.wrapping_sub(FIRST_FLOAT) / 2;
            let (table, index) = (index / soft_float::FUNCTIONS, index % soft_float::FUNCTIONS);
            let called =
                soft_float::call(index, table == 1, [r0, r1, r2, r3]).filter(|_| table < 2);
            let (result, cycles) = called.unwrap_or_else(|| {
                bus.complain(match pc {
                    0 => "a call through a null pointer",
                    _ => "of the boot ROM, only the bit, memory and float functions are modelled",
                });
                (0, 0)
            });
            registers[1] = (result >> 32) as u32;
            (result as u32, cycles)
        }
    };
    (registers[0], registers[15]) = (result, lr & !1);
    cycles.into()
}

/// The address for a code, and the cycles to find it. An unknown one complains when it is called.
fn look_up(code: [u8; 2]) -> (u32, u32) {
    let index =
        FUNCTIONS.iter().position(|&known| *known == code).unwrap_or(FUNCTIONS.len()) as u32;
    match &code {
        b"SF" => (FLOAT_TABLE, 32),
        b"SD" => (FLOAT_TABLE + 4 * soft_float::FUNCTIONS, 42),
        _ => (FIRST_FUNCTION + 2 * index + 1, 12 + 10 * index),
    }
}
