//! Interrupts 26 to 31, which only software raises, and which `rp2040-emu` leaves out.

use rp2040_emu::core::Nvic;

const LINES: u32 = !0 << 26;

const SET_ENABLE: u32 = 0xe000_e100;
const CLEAR_ENABLE: u32 = 0xe000_e180;
const SET_PENDING: u32 = 0xe000_e200;
const CLEAR_PENDING: u32 = 0xe000_e280;

/// Their part of a write to any register.
pub(super) fn write(nvic: &mut Nvic, address: u32, value: u32) {
    let lines = value & LINES;
    match address {
        SET_ENABLE => nvic.enabled |= lines,
        CLEAR_ENABLE => nvic.enabled &= !lines,
        SET_PENDING => nvic.pending |= lines,
        CLEAR_PENDING => nvic.pending &= !lines,
        _ => {}
    }
}

/// Ends the wait of any among the `exceptions` whose handlers have just started.
#[inline]
pub(super) fn taken(nvic: &mut Nvic, exceptions: u64) {
    nvic.pending &= !((exceptions >> 16) as u32 & LINES);
}
