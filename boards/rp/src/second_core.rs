//! Starting the second core, on the stack that the linker script sets aside.

use fixel::output::{Foreman, SecondCore};

use crate::hal::multicore::{Multicore, StackAllocation};
use crate::hal::{pac, sio::SioFifo};

unsafe extern "C" {
    /// The top of the second core's stack, and the bottom of the first's.
    static mut _fixel_second_stack_start: usize;
}

const RAM: usize = 0x2000_0000;

/// Sets the second core to drawing, for [`Screen::with_second_core`](fixel_boards::Screen::with_second_core).
/// It sleeps whenever it has nothing to draw.
///
/// From here on the first core faults if its stack overflows into the second's. On the RP2040 that
/// takes the MPU's region 7.
///
/// Returns `None` if it has been called before, or the core does not answer.
pub fn start_second_core(
    psm: &mut pac::PSM,
    ppb: &mut pac::PPB,
    fifo: &mut SioFifo,
) -> Option<Foreman<'static>> {
    let meeting_place = cortex_m::singleton!(: SecondCore = SecondCore::new())?;
    let (foreman, worker) = meeting_place.split_with(crate::SIGNAL);
    let top = &raw mut _fixel_second_stack_start;
    // SAFETY: the linker script reserves it, and `singleton!` lets this be reached only once.
    let stack = unsafe { StackAllocation::from_raw_parts(top.with_addr(RAM), top) };
    Multicore::new(psm, ppb, fifo).cores()[1].spawn(stack, move || worker.run()).ok()?;
    limit_stack(top.addr() as u32);
    Some(foreman)
}

/// Denies this core all the RAM below `limit`: a large frame could step over a small guard.
#[cfg(feature = "rp2040")]
fn limit_stack(limit: u32) {
    const VALID: u32 = 1 << 4;
    const NEVER_EXECUTE: u32 = 1 << 28;
    const ENABLE: u32 = 1;
    const DEFAULT_MAP: u32 = 1 << 2;
    // A region spans 2^(size + 1) bytes, and with no permissions set allows no access.
    let size = (limit - RAM as u32).trailing_zeros() - 1;
    // SAFETY: nothing on this core has any business in the other's stack.
    unsafe {
        let mpu = &*cortex_m::peripheral::MPU::PTR;
        mpu.rbar.write(RAM as u32 | VALID | 7);
        mpu.rasr.write(NEVER_EXECUTE | size << 1 | ENABLE);
        mpu.ctrl.modify(|control| control | DEFAULT_MAP | ENABLE);
    }
    cortex_m::asm::dsb();
    cortex_m::asm::isb();
}

#[cfg(feature = "rp235x")]
fn limit_stack(limit: u32) {
    // SAFETY: the stack is above it.
    unsafe { cortex_m::register::msplim::write(limit) }
}
