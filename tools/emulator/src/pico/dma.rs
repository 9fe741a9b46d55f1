//! The DMA controller's registers. [`Bus`](super::Bus) moves the data.

pub(super) const BASE: u32 = 0x5000_0000;
pub(super) const CHANNELS: usize = 12;

const RAW_INTERRUPTS: u32 = 0x400;
const ENABLES: [u32; 2] = [0x404, 0x414];
const STATUSES: [u32; 2] = [0x40c, 0x41c];
const MULTI_CHANNEL_TRIGGER: u32 = 0x430;
const ABORT: u32 = 0x444;
const RING_SIZE: u32 = 0xf << 6;
const BUSY: u32 = 1 << 24;
const READ_ERROR: u32 = 1 << 30;
const ANY_ERROR: u32 = 1 << 31;

const READ: usize = 0;
const WRITE: usize = 1;
const COUNT: usize = 2;
const CONTROL: usize = 3;
/// Each channel shows its registers four times, in these orders. The last of each four triggers.
const ALIASES: [[usize; 4]; 4] = [
    [READ, WRITE, COUNT, CONTROL],
    [CONTROL, READ, WRITE, COUNT],
    [CONTROL, COUNT, READ, WRITE],
    [CONTROL, WRITE, COUNT, READ],
];

/// What paces a channel.
#[derive(PartialEq)]
pub(super) enum Pace {
    SpiTransmit(usize),
    SpiReceive(usize),
    Unpaced,
    Other,
}

/// One item to move.
pub(super) struct Transfer {
    pub from: u32,
    pub to: u32,
    pub bytes: u32,
    pub swap: bool,
}

#[derive(Clone, Copy, Default)]
struct Channel {
    registers: [u32; 4],
    left: u32,
    failed: bool,
}

#[derive(Default)]
pub(super) struct Dma {
    channels: [Channel; CHANNELS],
    finished: u32,
    enabled: [u32; 2],
}

impl Dma {
    /// The levels of DMA_IRQ_0 and DMA_IRQ_1, in bits 0 and 1.
    pub fn interrupts(&self) -> u32 {
        let [first, second] = self.enabled.map(|enabled| u32::from(enabled & self.finished != 0));
        first | second << 1
    }

    /// What the channel waits for, if it is running.
    pub fn pace(&self, channel: usize) -> Option<Pace> {
        let Channel { registers, left, .. } = self.channels[channel];
        (left > 0 && registers[CONTROL] & 1 != 0).then(|| match registers[CONTROL] >> 15 & 0x3f {
            _ if registers[CONTROL] & RING_SIZE != 0 => Pace::Other,
            request @ (16 | 18) => Pace::SpiTransmit(usize::from(request == 18)),
            request @ (17 | 19) => Pace::SpiReceive(usize::from(request == 19)),
            0x3f => Pace::Unpaced,
            _ => Pace::Other,
        })
    }

    /// Takes the next item of a running channel.
    pub fn transfer(&mut self, channel: usize) -> Transfer {
        let Channel { registers, left, .. } = &mut self.channels[channel];
        let [from, to, _, control] = *registers;
        let bytes = 1 << (control >> 2 & 3).min(2);
        registers[READ] = from.wrapping_add(bytes * (control >> 4 & 1));
        registers[WRITE] = to.wrapping_add(bytes * (control >> 5 & 1));
        *left -= 1;
        if *left == 0 {
            self.finished |= (!control >> 21 & 1) << channel;
            let chained = (control >> 11 & 0xf) as usize;
            self.trigger(1 << chained & !(1 << channel));
        }
        Transfer { from, to, bytes, swap: control >> 22 & 1 != 0 }
    }

    /// Halts a channel as a bus error does.
    pub fn fail(&mut self, channel: usize) {
        (self.channels[channel].left, self.channels[channel].failed) = (0, true);
        self.finished |= 1 << channel;
    }

    fn trigger(&mut self, mask: u32) {
        for (index, channel) in self.channels.iter_mut().enumerate() {
            if mask >> index & channel.registers[CONTROL] & 1 != 0
                && channel.left == 0
                && !channel.failed
            {
                channel.left = channel.registers[COUNT];
            }
        }
    }

    pub fn read(&self, offset: u32) -> u32 {
        if let Some(channel) = self.channels.get(offset as usize / 0x40) {
            return match register(offset) {
                COUNT => channel.left,
                CONTROL if channel.failed => channel.registers[CONTROL] | READ_ERROR | ANY_ERROR,
                CONTROL if channel.left > 0 => channel.registers[CONTROL] | BUSY,
                other => channel.registers[other],
            };
        }
        let line = usize::from(offset > STATUSES[0]);
        match offset {
            RAW_INTERRUPTS => self.finished,
            _ if offset == ENABLES[line] => self.enabled[line],
            _ if offset == STATUSES[line] => self.enabled[line] & self.finished,
            _ => 0,
        }
    }

    pub fn write(&mut self, offset: u32, value: u32) {
        let index = offset as usize / 0x40;
        if let Some(channel) = self.channels.get_mut(index) {
            channel.registers[register(offset)] = value;
            channel.failed &= channel.registers[CONTROL] & READ_ERROR == 0;
            channel.registers[CONTROL] &= BUSY - 1;
            // Writing zero to a trigger register does not start the channel.
            return self.trigger(u32::from(offset % 16 == 12 && value != 0) << index);
        }
        let line = usize::from(offset > STATUSES[0]);
        match offset {
            MULTI_CHANNEL_TRIGGER => self.trigger(value),
            ABORT => (0..CHANNELS)
                .filter(|index| value >> index & 1 != 0)
                .for_each(|index| self.channels[index].left = 0),
            _ if offset == ENABLES[line] => self.enabled[line] = value,
            _ if offset == RAW_INTERRUPTS || offset == STATUSES[line] => self.finished &= !value,
            _ => {}
        }
    }
}

fn register(offset: u32) -> usize {
    ALIASES.as_flattened()[offset as usize / 4 % 16]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_register_of_an_alias_starts_a_channel() {
        for offset in (0x40..0x80).step_by(4) {
            let mut dma = Dma::default();
            dma.write(0x50, 1);
            dma.write(0x48, 5);
            dma.write(offset, 1);
            let triggers = [0x4c, 0x5c, 0x6c, 0x7c];
            assert_eq!(dma.pace(1).is_some(), triggers.contains(&offset), "{offset:#x}");
        }
    }
}
