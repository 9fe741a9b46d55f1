//! What differs between the RP2040 and the RP2350, whose target is the one with hard floats.

pub(crate) use this::*;

#[cfg(not(target_abi = "eabihf"))]
mod this {
    macro_rules! timer {
        ($p:ident, $clocks:expr) => {
            hal::Timer::new($p.TIMER, &mut $p.RESETS, $clocks)
        };
    }
    pub(crate) use timer;
}

#[cfg(target_abi = "eabihf")]
mod this {
    #[unsafe(link_section = ".start_block")]
    #[used]
    static IMAGE_DEFINITION: hal::block::ImageDef = hal::block::ImageDef::secure_exe();

    macro_rules! timer {
        ($p:ident, $clocks:expr) => {
            hal::Timer::new_timer0($p.TIMER0, &mut $p.RESETS, $clocks)
        };
    }
    pub(crate) use timer;
}
