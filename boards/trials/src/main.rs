//! Programs as users write them, right and wrong, in one image. The pin that is low at reset and
//! high 20 ms later chooses. If GP20 is such a pin too, the panel is an ILI9488 on SPI1.
#![no_std]
#![no_main]

mod apps;

use embedded_hal::{i2c::I2c, spi::MODE_3};
use fixel_boards::mipidsi::options::{ColorInversion, ColorOrder, Orientation, Rotation::Deg90};
use fixel_boards::mipidsi::{Builder, models::ILI9488Rgb666};
use fixel_boards::{App, Input, Panel, Screen, Setup, St7789};
use fixel_rp::SpiWire;
use panic_halt as _;
use rp2040_hal::{self as hal, Clock, dma::DMAExt, fugit::RateExtU32, pac, pac::interrupt};

use apps::*;

static PANEL: Panel = Panel::new();

#[hal::entry]
fn main() -> ! {
    let (mut p, core) = (pac::Peripherals::take().unwrap(), pac::CorePeripherals::take().unwrap());
    let (resets, watchdog) = (&mut p.RESETS, &mut hal::Watchdog::new(p.WATCHDOG));
    let clocks = hal::clocks::init_clocks_and_plls(
        12_000_000, p.XOSC, p.CLOCKS, p.PLL_SYS, p.PLL_USB, resets, watchdog,
    );
    let rate = clocks.as_ref().unwrap().peripheral_clock.freq();
    let mut timer = hal::Timer::new(p.TIMER, resets, &clocks.unwrap());
    let mut sio = hal::Sio::new(p.SIO);
    let pins = hal::gpio::Pins::new(p.IO_BANK0, p.PADS_BANK0, sio.gpio_bank0, resets);
    let low = !hal::Sio::read_bank0();
    cortex_m::delay::Delay::new(core.SYST, rate.to_Hz()).delay_ms(20);
    let chosen = low & hal::Sio::read_bank0();

    let (dma, memory) = (p.DMA.split(resets), fixel_rp::take_spare_ram().unwrap());
    let screen = if chosen & 1 << 20 == 0 {
        let spi = hal::Spi::new(p.SPI0, (pins.gpio19.into_function(), pins.gpio18.into_function()));
        let spi = spi.init(resets, rate, 62_500.kHz(), MODE_3);
        let wire = SpiWire::new(spi, dma.ch0, pins.gpio16, pins.gpio17);
        let display = Builder::new(St7789::UNTUNED, Setup(wire))
            .orientation(Orientation::new().rotate(Deg90))
            .invert_colors(ColorInversion::Inverted);
        Screen::new(&PANEL, display.init(&mut timer).unwrap(), memory)
    } else {
        let spi = hal::Spi::new(p.SPI1, (pins.gpio11.into_function(), pins.gpio10.into_function()));
        let spi = spi.init(resets, rate, 62_500.kHz(), MODE_3);
        let wire = SpiWire::new(spi, dma.ch5, pins.gpio14, pins.gpio15);
        let display = Builder::new(ILI9488Rgb666, Setup(wire))
            .display_size(240, 320)
            .display_offset(7, 100)
            .orientation(Orientation { rotation: Deg90, mirrored: true })
            .color_order(ColorOrder::Bgr);
        Screen::new(&PANEL, display.init(&mut timer).unwrap(), memory)
    };
    let second = fixel_rp::start_second_core(&mut p.PSM, &mut p.PPB, &mut sio.fifo).unwrap();
    let screen = &mut screen.unwrap().with_second_core(second).unwrap();

    match (chosen & !(1 << 20)).trailing_zeros() {
        0 => play(screen, || Gauge(40)),
        1 => play(screen, counting(|count| Gauge(count % 100))),
        2 => show_on_a_press(screen, pins.gpio12.into_pull_up_input()),
        3 => play(screen, || *core::hint::black_box(&Plot([120; 2300]))),
        4 => play(screen, || Photo::<true>),
        5 => play(screen, || Photo::<false>),
        6 => play(screen, || Mistake(|| _ = recurse(1000))),
        7 => play(screen, || Mistake(|| _ = look_up(9))),
        8 => _ = recurse(1000),
        9 => read_nowhere(),
        22 => {
            let (data, clock) = (pins.gpio4.reconfigure(), pins.gpio5.reconfigure());
            read_sensor(&mut hal::I2C::i2c0(p.I2C0, data, clock, 100.kHz(), resets, rate));
        }
        26 => {
            // SAFETY: no critical section counts on this mask.
            unsafe { pac::NVIC::unmask(pac::Interrupt::TIMER_IRQ_2) };
            pac::NVIC::pend(pac::Interrupt::TIMER_IRQ_2);
        }
        27 => play(screen, || ()),
        _ => {}
    }
    wait_for_ever()
}

fn counting<T>(make: impl Fn(u32) -> T) -> impl Fn() -> T {
    let count = core::cell::Cell::new(0);
    move || make(count.replace(count.get() + 1))
}

#[inline(never)]
fn play<D: fixel_boards::Decor>(screen: &mut Screen, decor: impl Fn() -> D) {
    let mut app = Cube::new(decor);
    loop {
        screen.play(&mut app, Input::default()).unwrap();
    }
}

/// Draws once, and again when the button has been pressed. In between it sleeps.
#[inline(never)]
fn show_on_a_press(screen: &mut Screen, button: Button) {
    let mut app = Cube::new(counting(|count| Gauge(40 + 50 * count)));
    screen.show(&app).unwrap();
    button.set_interrupt_enabled(hal::gpio::Interrupt::EdgeLow, true);
    while !button.interrupt_status(hal::gpio::Interrupt::EdgeLow) {
        // SAFETY: the handler shares nothing.
        unsafe { pac::NVIC::unmask(pac::Interrupt::IO_IRQ_BANK0) };
        cortex_m::asm::wfi();
    }
    app.update(Input::default());
    screen.show(&app).unwrap();
}

type Button =
    hal::gpio::Pin<hal::gpio::bank0::Gpio12, hal::gpio::FunctionSioInput, hal::gpio::PullUp>;

#[inline(never)]
fn wait_for_ever() -> ! {
    loop {
        cortex_m::asm::wfi();
    }
}

/// Its frames are large enough to step over a small guard.
#[inline(never)]
fn recurse(depth: u32) -> u32 {
    let frame = core::hint::black_box([depth; 300]);
    if depth == 0 { 0 } else { recurse(depth - 1) ^ core::hint::black_box(&frame)[7] }
}

#[inline(never)]
fn look_up(index: usize) -> u8 {
    core::hint::black_box([1, 2, 3][core::hint::black_box(index)])
}

#[inline(never)]
fn read_nowhere() {
    // SAFETY: none; this is the mistake.
    unsafe { (0x3000_0000 as *const u32).read_volatile() };
}

#[inline(never)]
fn read_sensor(bus: &mut impl I2c) {
    let _ = bus.write_read(0x68, &[0x75], &mut [0]);
}

#[interrupt]
fn DMA_IRQ_0() {
    PANEL.pump();
}

#[interrupt]
fn IO_IRQ_BANK0() {
    pac::NVIC::mask(pac::Interrupt::IO_IRQ_BANK0);
}
