//! The RAM that the linker leaves over.

unsafe extern "C" {
    static mut _fixel_spare_start: u32;
    static mut _fixel_spare_end: u32;
}

/// All the RAM that the stacks, the code and the statics leave, for
/// [`Screen::new`](fixel_boards::Screen::new). Returns `None` if it has been called before.
///
/// It starts at `cortex_m_rt::heap_start`, so a program with a heap must keep that in a `static`.
pub fn take_spare_ram() -> Option<&'static mut [u32]> {
    cortex_m::singleton!(: () = ())?;
    let start = &raw mut _fixel_spare_start;
    let words = ((&raw mut _fixel_spare_end).addr() - start.addr()) / 4;
    // SAFETY: the linker script puts nothing there, and `singleton!` lets this be reached only once.
    unsafe {
        start.write_bytes(0, words);
        Some(core::slice::from_raw_parts_mut(start, words))
    }
}
