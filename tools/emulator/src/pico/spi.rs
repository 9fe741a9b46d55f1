//! An SPI, an Arm PL022, as a master with nothing on its input.

use std::collections::VecDeque;

pub(super) const BASES: [u32; 2] = [0x4003_c000, 0x4004_0000];
pub(super) const DATA: u32 = 0x08;
const CONTROL_0: usize = 0;
const CONTROL_1: usize = 1;
const STATUS: u32 = 0x0c;
const PRESCALE: usize = 4;
const DMA_CONTROL: usize = 9;
const FIFO_DEPTH: usize = 8;

pub(super) fn index(base: u32) -> usize {
    usize::from(base == BASES[1])
}

#[derive(Default)]
pub(super) struct Spi {
    registers: [u32; 16],
    queued: VecDeque<u16>,
    unread: usize,
    /// The word on the wire, and when its last bit is out.
    shifting: Option<(u16, u64)>,
}

impl Spi {
    /// The peripheral clock is taken to be the system clock, as every HAL sets it.
    pub fn cycles_per_bit(&self) -> u32 {
        (self.registers[PRESCALE] & 0xfe) * (1 + (self.registers[CONTROL_0] >> 8 & 0xff))
    }

    pub fn word_bits(&self) -> u32 {
        (self.registers[CONTROL_0] & 0xf) + 1
    }

    /// Clock polarity in bit 1 and phase in bit 0.
    pub fn mode(&self) -> u32 {
        (self.registers[CONTROL_0] >> 5 & 2) | (self.registers[CONTROL_0] >> 7 & 1)
    }

    pub fn is_busy(&self) -> bool {
        self.shifting.is_some() || !self.queued.is_empty()
    }

    pub fn requests_dma(&self) -> bool {
        self.registers[DMA_CONTROL] & 2 != 0 && self.queued.len() < FIFO_DEPTH
    }

    pub fn has_unread(&self) -> bool {
        self.unread > 0
    }

    /// When the word on the wire is out.
    pub fn next_event(&self) -> u64 {
        self.shifting.map_or(u64::MAX, |(_, end)| end)
    }

    /// Takes the word on the wire, at the time of [`Spi::next_event`], and starts the next.
    pub fn finish_word(&mut self) -> Option<u16> {
        let (word, end) = self.shifting.take()?;
        self.unread = FIFO_DEPTH.min(self.unread + 1);
        self.start_word(end);
        Some(word)
    }

    fn start_word(&mut self, now: u64) {
        if self.shifting.is_none() && self.registers[CONTROL_1] & 2 != 0 {
            // With a clock phase of 0 the PL022 pulses its select line between words.
            let half_bits = 2 * self.word_bits() + if self.mode() & 1 == 0 { 3 } else { 0 };
            let end = now + u64::from(half_bits * self.cycles_per_bit() / 2);
            self.shifting = self.queued.pop_front().map(|word| (word, end));
        }
    }

    /// The value of a register, without the effect of reading it.
    pub fn peek(&self, offset: u32) -> u32 {
        let status = [
            self.queued.is_empty(),
            self.queued.len() < FIFO_DEPTH,
            self.unread > 0,
            self.unread == FIFO_DEPTH,
            self.is_busy(),
        ];
        match offset {
            STATUS => status.iter().rfold(0, |bits, &bit| bits << 1 | u32::from(bit)),
            _ => self.registers.get(offset as usize / 4).copied().unwrap_or(0),
        }
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        if offset == DATA {
            self.unread = self.unread.saturating_sub(1);
        }
        self.peek(offset)
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) {
        if offset == DATA {
            // A write to a full FIFO is lost.
            if self.queued.len() < FIFO_DEPTH {
                self.queued.push_back(value as u16);
            }
        } else if let Some(register) = self.registers.get_mut(offset as usize / 4) {
            *register = value;
        }
        self.start_word(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cycles_for_eight_bytes(control_0: u32) -> u64 {
        let mut spi = Spi::default();
        for (offset, value) in [(0x00, control_0), (0x10, 2), (0x04, 2)] {
            spi.write(offset, value, 0);
        }
        (0..8).for_each(|byte| spi.write(DATA, byte, 0));
        (0..7).for_each(|byte| assert_eq!(spi.finish_word(), Some(byte)));
        spi.next_event()
    }

    #[test]
    fn only_mode_0_leaves_gaps_between_bytes() {
        assert_eq!(cycles_for_eight_bytes(0xc7), 8 * 16);
        assert_eq!(cycles_for_eight_bytes(0x07), 8 * 19);
    }
}
