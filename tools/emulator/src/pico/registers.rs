//! The peripherals' registers: which model answers at each address.

use rp2040_emu::core::CoreBus;

use super::{Bus, dma, gpio, software_interrupts, spi, systick, unmodelled};

const PADS: u32 = 0x4001_c000;
const PULL_UP: u32 = 1 << 3;
const UARTS: [u32; 2] = [0x4003_4000, 0x4003_8000];
const UART_FLAGS: u32 = 0x18;
const BOTH_FIFOS_EMPTY: u32 = 0x90;
const GPIO_IN: u32 = 0xd000_0004;
const DIVIDER: std::ops::Range<u32> = 0xd000_0060..DIVIDER_STATUS;
const QUOTIENT: u32 = 0xd000_0070;
const DIVIDER_STATUS: u32 = 0xd000_0078;
const RESET_CONTROL: u32 = 0xe000_ed0c;
const MPU_BASE: u32 = 0xe000_ed9c;
const MPU_ATTRIBUTES: u32 = 0xe000_eda0;

/// The extra cycles of an access through the APB bridge.
const APB_WAIT: u64 = 3;

impl Bus {
    fn reach_peripheral(&mut self, address: u32) {
        self.update_chip();
        self.wait += if address >> 28 == 4 { APB_WAIT } else { 0 };
        if systick::REGISTERS.contains(&address) {
            self.advance_systick(self.active_core());
        }
    }

    #[cold]
    pub(super) fn read_register(&mut self, address: u32) -> u32 {
        self.reach_peripheral(address);
        let core = self.active_core();
        self.divider_is_dirty[core] &= address != QUOTIENT;
        let value = match (address & !0x3fff, address & 0xfff) {
            (base, at) if spi::BASES.contains(&base) => self.spis[spi::index(base)].read(at),
            (dma::BASE, at) => self.dma.read(at),
            (gpio::BASE, at) if gpio::REGISTERS.contains(&at) => self.pin_interrupts.read(at),
            // A UART sends at once, to nowhere, and receives nothing.
            (base, UART_FLAGS) if UARTS.contains(&base) => BOTH_FIFOS_EMPTY,
            _ if address == GPIO_IN => self.levels(),
            // rp2040-emu can leave the divider dirty for good.
            _ if address == DIVIDER_STATUS => 1 | u32::from(self.divider_is_dirty[core]) << 1,
            _ if systick::REGISTERS.contains(&address) => self.systicks[core].read(address),
            _ => self.chip.read32(address),
        };
        self.check_address("reading", address);
        value
    }

    #[cold]
    pub(super) fn write_register(&mut self, address: u32, value: u32) {
        self.reach_peripheral(address);
        // Each register has aliases that toggle, set and clear bits.
        let updated =
            |old: u32| [value, old ^ value, old | value, old & !value][address as usize >> 12 & 3];
        let (base, at, core) = (address & !0x3fff, address & 0xfff, self.active_core());
        let pins = self.chip.sio.gpio_out;
        if let Some(name) = unmodelled::started(base, at, updated(0)) {
            self.complain(format!("{name} is not modelled"));
        }
        self.divider_is_dirty[core] |= DIVIDER.contains(&address);
        match base {
            _ if spi::BASES.contains(&base) => {
                let spi = &mut self.spis[spi::index(base)];
                spi.write(at, updated(spi.peek(at)), self.now);
            }
            dma::BASE => self.dma.write(at, updated(self.dma.read(at))),
            gpio::BASE if gpio::REGISTERS.contains(&at) => {
                self.pin_interrupts.write(at, updated(self.pin_interrupts.read(at)));
            }
            _ if systick::REGISTERS.contains(&address) => self.systicks[core].write(address, value),
            _ if address == MPU_BASE => self.mpu_base[core] = value & !0xff,
            _ if address == MPU_ATTRIBUTES => self.guard_stack(core, value),
            _ if address == RESET_CONTROL && value & 4 != 0 => {
                self.complain("the program reset the chip")
            }
            _ => {
                self.chip.write32(address, value);
                software_interrupts::write(&mut self.chip.nvics[core], address, value);
            }
        }
        if base == PADS {
            let mut is_up = |pin: u32| self.chip.read32(PADS + 4 + 4 * pin) & PULL_UP != 0;
            self.pulled_up = (0..30).fold(0, |pins, pin| pins | u32::from(is_up(pin)) << pin);
        }
        self.check_address("writing", address);
        self.run_dma();
        self.check_pins(pins ^ self.chip.sio.gpio_out);
    }

    fn check_address(&mut self, access: &str, address: u32) {
        if self.chip.bus_fault() {
            self.complain(format!("a HardFault, from {access} {address:#010x}"));
        }
    }

    /// Takes an MPU region that allows no access for the end of the core's stack.
    fn guard_stack(&mut self, core: usize, attributes: u32) {
        let (is_enabled, permissions) = (attributes & 1 != 0, attributes >> 24 & 7);
        let eighths = 8 - ((attributes >> 8) as u8).leading_ones();
        let end =
            u64::from(self.mpu_base[core]) + (2 << (attributes >> 1 & 31)) / 8 * u64::from(eighths);
        if is_enabled && permissions == 0 && self.peek::<1>(self.mpu_base[core]).is_some() {
            self.stack_limits[core] = self.stack_limits[core].max(end as u32);
        }
    }
}
