//! A textured model under a line of text, on a Pico with a 320x240 ST7789: DMA and both cores.
#![no_std]
#![no_main]

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_10X20};
use embedded_graphics::{prelude::*, text::Text};
use fixel::{Angle, Band, Camera, Frame, Light, Model, Rgb565, Rgb888, Rotation, Vec3, deg, vec3};
use fixel_boards::mipidsi::{Builder, options, options::Rotation::Deg90};
use fixel_boards::{App, Decor, Input, Panel, Screen, Setup, St7789};
use panic_halt as _;
use rp2040_hal::{self as hal, Clock, dma::DMAExt, fugit::RateExtU32, pac::interrupt};

static MODEL: Model = fixel_macros::include_model!("crate.obj", fit = 2);
static LIGHTS: [Light; 2] =
    [Light::ambient(Rgb888::new(90, 90, 110)), Light::directional(Rgb888::WHITE, vec3!(1, -2, -2))];
static PANEL: Panel = Panel::new();

struct Turntable(Angle);
struct Degrees(u32);

impl App for Turntable {
    type Decor = Degrees;
    fn update(&mut self, input: Input) {
        self.0 += deg!(0.01) * (input.elapsed / 200);
    }
    fn camera(&self) -> Camera {
        Camera::look_at(vec3!(0, 2, 4), Vec3::ZERO).with_background(Rgb565::new(2, 6, 6))
    }
    fn lights(&self) -> &[Light] {
        &LIGHTS
    }
    fn draw(&self, frame: &mut Frame) {
        frame.draw(&MODEL, Rotation::y(self.0).into());
    }
    fn decor(&self) -> Degrees {
        Degrees(self.0.to_bits() / deg!(1).to_bits())
    }
}

impl Decor for Degrees {
    fn overlay(&self, band: &mut Band) {
        let style = MonoTextStyle::new(&FONT_10X20, Rgb565::WHITE);
        let Ok(end) = Text::new("Angle: ", Point::new(12, 24), style).draw(band);
        let Ok(_) = Text::new(itoa::Buffer::new().format(self.0), end, style).draw(band);
    }
    fn overlay_key(&self) -> Option<u64> {
        Some(self.0.into())
    }
}

#[hal::entry]
fn main() -> ! {
    let mut p = hal::pac::Peripherals::take().unwrap();
    let (resets, watchdog) = (&mut p.RESETS, &mut hal::Watchdog::new(p.WATCHDOG));
    let start = hal::clocks::init_clocks_and_plls;
    let clocks =
        start(12_000_000, p.XOSC, p.CLOCKS, p.PLL_SYS, p.PLL_USB, resets, watchdog).unwrap();
    let (mut timer, mut sio) = (hal::Timer::new(p.TIMER, resets, &clocks), hal::Sio::new(p.SIO));
    let pins = hal::gpio::Pins::new(p.IO_BANK0, p.PADS_BANK0, sio.gpio_bank0, resets);

    let spi = hal::Spi::new(p.SPI0, (pins.gpio19.into_function(), pins.gpio18.into_function()));
    let rate = clocks.peripheral_clock.freq();
    let spi = spi.init(resets, rate, 62_500.kHz(), embedded_hal::spi::MODE_3);
    let wire = fixel_rp::SpiWire::new(spi, p.DMA.split(resets).ch0, pins.gpio16, pins.gpio17);
    let display = Builder::new(St7789::DISPLAY_PACK_2, Setup(wire))
        .orientation(options::Orientation::new().rotate(Deg90))
        .invert_colors(options::ColorInversion::Inverted);
    let memory = fixel_rp::take_spare_ram().unwrap();
    let screen = Screen::new(&PANEL, display.init(&mut timer).unwrap(), memory).unwrap();
    let core = fixel_rp::start_second_core(&mut p.PSM, &mut p.PPB, &mut sio.fifo).unwrap();
    let mut screen = screen.with_second_core(core).unwrap();
    let _backlight = pins.gpio20.into_push_pull_output_in_state(true.into());

    let (mut app, mut then) = (Turntable(deg!(30)), timer.get_counter_low());
    loop {
        let now = timer.get_counter_low();
        let elapsed = now.wrapping_sub(core::mem::replace(&mut then, now));
        screen.play(&mut app, Input { elapsed, ..Input::default() }).unwrap();
    }
}

#[interrupt]
fn DMA_IRQ_0() {
    PANEL.pump();
}
