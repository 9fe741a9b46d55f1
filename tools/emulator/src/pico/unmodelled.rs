//! The peripherals that are not modelled. A program may set them up, but not set them going.

/// A block's address, a register in it, the bits that start it, and what they start.
const STARTS: [(u32, u32, u32, &str); 10] = [
    (0x4004_c000, 0x00, 0b1100, "the ADC"),
    (0x4005_0000, 0xa8, !0, "PWM's interrupt"),
    (0x4005_c000, 0x0c, 1, "the RTC"),
    (0x5011_0000, 0x40, 1, "USB"),
    (0x5020_0000, 0x00, 0xf, "PIO0"),
    (0x5030_0000, 0x00, 0xf, "PIO1"),
    (0x1800_0000, 0x08, 1, "the flash's SSI"),
    (0x4005_8000, 0x00, 1 << 31, "a reset by the watchdog"),
    (0x4004_4000, 0x10, ANY_WRITE, "I2C0"),
    (0x4004_8000, 0x10, ANY_WRITE, "I2C1"),
];
const ANY_WRITE: u32 = 0;

/// What writing `value` at `offset` in the block at `base` would start, if it is one of them.
pub(super) fn started(base: u32, offset: u32, value: u32) -> Option<&'static str> {
    let starts = |&&(block, register, bits, _): &&(u32, u32, u32, &str)| {
        (block, register) == (base, offset) && (bits == ANY_WRITE || value & bits != 0)
    };
    STARTS.iter().find(starts).map(|&(.., name)| name)
}
