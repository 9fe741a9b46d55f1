//! The pins' interrupts. Each pin has four bits: low, high, has fallen and has risen.

pub(super) const BASE: u32 = 0x4001_4000;
pub(super) const REGISTERS: std::ops::Range<u32> = RAW..0x160;
const RAW: u32 = 0xf0;
const ENABLES: [u32; 2] = [0x100, 0x130];
const STATUSES: [u32; 2] = [0x120, 0x150];
const EDGES: u128 = u128::MAX / 15 * 0b1100;

#[derive(Default)]
pub(super) struct PinInterrupts {
    levels: Option<u32>,
    raw: u128,
    enabled: [u128; 2],
}

impl PinInterrupts {
    pub fn update(&mut self, levels: u32) {
        let before = self.levels.replace(levels);
        if before != Some(levels) {
            let moved = before.map_or(0, |before| before ^ levels);
            let bits = |pin: u32| u128::from((1 | (moved >> pin & 1) << 2) << (levels >> pin & 1));
            self.raw = (0..30).fold(self.raw & EDGES, |raw, pin| raw | bits(pin) << (4 * pin));
        }
    }

    pub fn is_raised(&self, core: usize) -> bool {
        self.raw & self.enabled[core] != 0
    }

    pub fn read(&self, offset: u32) -> u32 {
        let (group, core) = (offset & !15, usize::from(offset >= ENABLES[1]));
        let bits = match group {
            RAW => self.raw,
            _ if group == ENABLES[core] => self.enabled[core],
            _ if group == STATUSES[core] => self.enabled[core] & self.raw,
            _ => 0,
        };
        (bits >> (offset % 16 * 8)) as u32
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        let (group, core) = (offset & !15, usize::from(offset >= ENABLES[1]));
        let placed = |word: u32| u128::from(word) << (offset % 16 * 8);
        if group == RAW {
            self.raw &= !(placed(value) & EDGES);
        } else if group == ENABLES[core] {
            self.enabled[core] = self.enabled[core] & !placed(!0) | placed(value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_kept_until_it_is_cleared() {
        // GP12's falling edge is bit 18 of INTR1, and PROC1_INTE1 is at 0x134.
        let mut pins = PinInterrupts::default();
        pins.write(0x134, 1 << 18);
        [1 << 12, 0, 1 << 12].into_iter().for_each(|levels| pins.update(levels));
        assert_eq!(
            (pins.is_raised(0), pins.is_raised(1), pins.read(0x154)),
            (false, true, 1 << 18)
        );
        pins.write(0xf4, !0);
        assert_eq!((pins.is_raised(1), pins.read(0xf4) >> 16 & 15), (false, 0b0010));
    }
}
