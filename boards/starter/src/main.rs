//! A lit ring on a Raspberry Pi Pico with a 320x240 ST7789, over blocking SPI.
#![no_std]
#![no_main]

use embedded_hal::spi::MODE_3;
use embedded_hal_bus::spi::ExclusiveDevice;
use fixel::{Angle, Camera, Light, Material, Renderer, Rgb888, RgbColor, Rotation, Vec3};
use fixel::{deg, shapes, vec3};
use mipidsi::options::{ColorInversion, Orientation, Rotation::Deg90};
use mipidsi::{Builder, dcs::InterfaceExt, interface::SpiInterface, models::ST7789};
use panic_halt as _;
use rp2040_hal::{self as hal, Clock, fugit::RateExtU32, gpio::PinState};

#[unsafe(link_section = ".boot2")]
#[used]
static BOOT_LOADER: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

/// What the Display Pack 2.0's vendor sends and mipidsi does not: RAMCTRL, without which odd greens
/// can show as grey, then the voltages and the gamma of the glass.
const TUNING: [(u8, &[u8]); 5] = [
    (0xb0, b"\x00\xc0"),
    (0xbb, b"\x1f"),
    (0xc3, b"\x12"),
    (0xe0, b"\xd0\x08\x11\x08\x0c\x15\x39\x33\x50\x36\x13\x14\x29\x2d"),
    (0xe1, b"\xd0\x08\x10\x08\x06\x06\x39\x44\x51\x0b\x16\x14\x2f\x31"),
];

static CAMERA: Camera = Camera::look_at(vec3!(0, 0, 2.4), Vec3::ZERO);
static LIGHTS: [Light; 2] =
    [Light::ambient(Rgb888::new(50, 50, 70)), Light::directional(Rgb888::WHITE, vec3!(1, -1, -1))];
static ORANGE: Material = Material::gouraud(Rgb888::new(240, 110, 20));

#[hal::entry]
fn main() -> ! {
    // `entry` turns these into `&'static mut`, so they never pass over the stack.
    static mut RENDERER: Renderer = Renderer::new();
    static mut BUFFER: [u8; 512] = [0; 512];

    let mut p = hal::pac::Peripherals::take().unwrap();
    let (resets, watchdog) = (&mut p.RESETS, &mut hal::Watchdog::new(p.WATCHDOG));
    let clocks = hal::clocks::init_clocks_and_plls(
        12_000_000, p.XOSC, p.CLOCKS, p.PLL_SYS, p.PLL_USB, resets, watchdog,
    )
    .unwrap();
    let mut timer = hal::Timer::new(p.TIMER, resets, &clocks);
    let pins =
        hal::gpio::Pins::new(p.IO_BANK0, p.PADS_BANK0, hal::Sio::new(p.SIO).gpio_bank0, resets);

    let spi_pins = (pins.gpio19.into_function(), pins.gpio18.into_function());
    let spi = hal::Spi::<_, _, _, 8>::new(p.SPI0, spi_pins);
    let spi = spi.init(resets, clocks.peripheral_clock.freq(), 62_500.kHz(), MODE_3);
    let spi = ExclusiveDevice::new_no_delay(spi, pins.gpio17.into_push_pull_output()).unwrap();
    let interface = SpiInterface::new(spi, pins.gpio16.into_push_pull_output(), BUFFER);
    let mut display = Builder::new(ST7789, interface)
        .orientation(Orientation::new().rotate(Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut timer)
        .unwrap();
    for (command, arguments) in TUNING {
        // SAFETY: these change nothing that the driver keeps track of.
        unsafe { display.dcs() }.write_raw(command, arguments).unwrap();
    }
    let _backlight = pins.gpio20.into_push_pull_output_in_state(PinState::High);

    let mut angle = Angle::ZERO;
    loop {
        angle += deg!(2);
        let pose = Rotation::xyz(angle * 2, angle, Angle::ZERO).into();
        let scene = |frame: &mut fixel::Frame| frame.draw_mesh(&shapes::TORUS, &ORANGE, pose);
        RENDERER.render(&mut display, &CAMERA, &LIGHTS, scene).unwrap();
    }
}
