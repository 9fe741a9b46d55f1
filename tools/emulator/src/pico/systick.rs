//! A core's SysTick timer, worked out from the time when it is looked at.

pub(super) const REGISTERS: std::ops::Range<u32> = CONTROL..CURRENT + 4;
const CONTROL: u32 = 0xe000_e010;
const RELOAD: u32 = 0xe000_e014;
const CURRENT: u32 = 0xe000_e018;

const ENABLE: u32 = 1;
const INTERRUPT: u32 = 2;
const CORE_CLOCK: u32 = 4;
const COUNTED: u32 = 1 << 16;

#[derive(Default)]
pub(super) struct SysTick {
    control: u32,
    reload: u32,
    current: u32,
    /// The cycle that `current` is for.
    time: u64,
}

impl SysTick {
    /// Counts up to the cycle `now`, and returns whether that raises the exception. The other clock
    /// ticks every `microsecond` cycles.
    pub fn advance(&mut self, now: u64, microsecond: u64) -> bool {
        let tick = if self.control & CORE_CLOCK != 0 { 1 } else { microsecond.max(1) };
        let ticks = now.saturating_sub(self.time) / tick;
        self.time += ticks * tick;
        if self.control & ENABLE == 0 || self.current | self.reload == 0 {
            return false;
        }
        let period = u64::from(self.reload) + 1;
        let to_zero = if self.current == 0 { period } else { self.current.into() };
        if ticks < to_zero {
            self.current = if ticks == 0 { self.current } else { (to_zero - ticks) as u32 };
            return false;
        }
        self.current = ((period - (ticks - to_zero) % period) % period) as u32;
        self.control |= COUNTED;
        self.control & INTERRUPT != 0
    }

    pub fn read(&mut self, address: u32) -> u32 {
        match address {
            CONTROL => {
                let control = self.control;
                self.control &= !COUNTED;
                control
            }
            RELOAD => self.reload,
            _ => self.current,
        }
    }

    pub fn write(&mut self, address: u32, value: u32) {
        match address {
            CONTROL => self.control = self.control & COUNTED | value & 7,
            RELOAD => self.reload = value & 0xff_ffff,
            _ => (self.current, self.control) = (0, self.control & !COUNTED),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reaches_zero_every_reload_plus_one_ticks() {
        let mut timer = SysTick::default();
        timer.write(RELOAD, 9);
        timer.write(CONTROL, ENABLE | INTERRUPT);
        let raised: Vec<_> = (0..4000).filter(|&now| timer.advance(now, 125)).collect();
        assert_eq!(raised, [1250, 2500, 3750]);
        assert_eq!([CURRENT, CONTROL, CONTROL].map(|at| timer.read(at)), [9, COUNTED | 3, 3]);
    }
}
