//! Sleeping until the wire's interrupt.

use fixel::output::Signal;

/// A RISC-V core leaves `wfi` for an interrupt even while that is masked, so none slips in between
/// the look at the flag and the sleep.
#[cfg(target_arch = "riscv32")]
pub const SIGNAL: Signal = {
    use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

    static WOKEN: AtomicBool = AtomicBool::new(false);
    Signal {
        sleep: || {
            critical_section::with(|_| {
                if !WOKEN.swap(false, Relaxed) {
                    esp_hal::interrupt::wait_for_interrupt();
                }
            })
        },
        wake: || WOKEN.store(true, Relaxed),
    }
};

/// Xtensa's `waiti` unmasks interrupts, and one core cannot end the other's without a handler.
#[cfg(not(target_arch = "riscv32"))]
pub const SIGNAL: Signal = Signal::SPIN;
