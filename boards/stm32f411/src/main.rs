//! The demo on a WeAct STM32F411 "Black Pill" with a 320x240 ILI9341.
#![no_std]
#![no_main]

mod wire;

use fixel_boards::{Input, Panel, Screen, Setup};
use fixel_demo::Demo;
use mipidsi::options::{ColorOrder, Orientation, Rotation};
use panic_halt as _;
use stm32f4xx_hal::gpio::{PinState, Speed};
use stm32f4xx_hal::pac::{self, interrupt};
use stm32f4xx_hal::{dma::StreamsTuple, prelude::*, rcc, spi::Spi};

use wire::Stm32Wire;

/// The ILI9341 is rated for 10 MHz, and commonly run at this. Short wires may manage 48.
const SPI_MHZ: u32 = 24;

static PANEL: Panel = Panel::new();

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: [u32; 26 * 1024] = [0; _];

    let p = pac::Peripherals::take().unwrap();
    // The regulator starts in scale 2, which is rated for 84 MHz, and the HAL leaves it so. The
    // scale can be set only while the PLL is off, and takes effect once that is on.
    p.RCC.apb1enr().modify(|_, w| w.pwren().set_bit());
    cortex_m::asm::dsb();
    p.PWR.cr().modify(|_, w| w.vos().scale1());
    let clocks = rcc::Config::hse(25.MHz()).sysclk(96.MHz()).pclk1(48.MHz()).pclk2(96.MHz());
    let mut rcc = p.RCC.freeze(clocks);
    while p.PWR.csr().read().vosrdy().bit_is_clear() {}
    let mut delay = p.TIM5.delay_us(&mut rcc);
    let mut clock = p.TIM2.counter_us(&mut rcc);
    clock.start(u32::MAX.micros()).unwrap();

    let (a, b) = (p.GPIOA.split(&mut rcc), p.GPIOB.split(&mut rcc));
    let key = a.pa0.into_pull_up_input();
    let reset = b.pb1.into_push_pull_output_in_state(PinState::High);
    let sck = a.pa5.into_alternate().speed(Speed::High);
    let mosi = a.pa7.into_alternate().speed(Speed::High);
    let pins = (Some(sck), pac::SPI1::NoMiso, Some(mosi));
    let wire = Stm32Wire::new(
        Spi::new(p.SPI1, pins, embedded_hal::spi::MODE_0, SPI_MHZ.MHz(), &mut rcc),
        StreamsTuple::new(p.DMA2, &mut rcc).3,
        b.pb0.into_push_pull_output(),
        a.pa4.into_push_pull_output_in_state(PinState::High),
    );
    // The usual modules have blue first, and their columns wired from right to left.
    let display = mipidsi::Builder::new(mipidsi::models::ILI9341Rgb565, Setup(wire))
        .reset_pin(reset)
        .color_order(ColorOrder::Bgr)
        .orientation(Orientation { rotation: Rotation::Deg90, mirrored: true })
        .init(&mut delay)
        .unwrap();

    let mut screen = Screen::new(&PANEL, display, MEMORY).unwrap();
    // SAFETY: the handler shares only `PANEL`, which locks.
    unsafe { cortex_m::peripheral::NVIC::unmask(pac::Interrupt::DMA2_STREAM3) };

    let (mut demo, mut then) = (Demo::default(), clock.now().ticks());
    loop {
        let now = clock.now().ticks();
        let elapsed = now.wrapping_sub(core::mem::replace(&mut then, now));
        let input = Input { elapsed, buttons: [key.is_low(), false, false, false] };
        // The frames after an error are whole, and the demo has nobody to tell.
        let _ = screen.play(&mut demo, input);
    }
}

#[interrupt]
fn DMA2_STREAM3() {
    PANEL.pump();
}
