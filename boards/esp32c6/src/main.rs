//! The demo on a Waveshare ESP32-C6-LCD-1.47, whose ST7789 shows 320x172.
#![no_std]
#![no_main]

use esp_hal::gpio::{self, InputConfig, Level, Output, OutputConfig, Pull};
use esp_hal::ledc::channel::{self, ChannelIFace};
use esp_hal::ledc::timer::{self, TimerIFace};
use esp_hal::ledc::{LSGlobalClkSource, Ledc, LowSpeed};
use esp_hal::spi::master::{Config, Spi};
use esp_hal::time::{Instant, Rate};
use esp_hal::{clock::CpuClock, delay::Delay};
use fixel_boards::{Input, Panel, Screen, Setup, St7789};
use fixel_demo::Demo;
use fixel_esp::{Descriptors, SpiWire};
use mipidsi::options::{ColorInversion, Orientation, Rotation};
use panic_halt as _;
use static_cell::ConstStaticCell as Static;

esp_bootloader_esp_idf::esp_app_desc!();

/// The next step up, 80 MHz, is beyond the ST7789's 62.5.
const SPI_RATE: Rate = Rate::from_mhz(40);

static PANEL: Panel = Panel::new();
static MEMORY: Static<[u32; 60 * 1024]> = Static::new([0; _]);
static DESCRIPTORS: Static<Descriptors> = Static::new(Descriptors::NEW);

#[esp_hal::main]
fn main() -> ! {
    let p = esp_hal::init(esp_hal::Config::default().with_cpu_clock(CpuClock::max()));
    let plain = OutputConfig::default();
    let button = gpio::Input::new(p.GPIO9, InputConfig::default().with_pull(Pull::Up));
    // The card slot shares the bus.
    let _card_select = Output::new(p.GPIO4, Level::High, plain);
    let reset = Output::new(p.GPIO21, Level::High, plain);

    // Commands are too short to be worth a DMA transfer.
    let config = Config::default().with_frequency(SPI_RATE).with_min_async_transfer_size(64);
    let spi = Spi::new(p.SPI2, config).unwrap().with_mosi(p.GPIO6).with_sck(p.GPIO7);
    let mut spi = spi.with_cs(p.GPIO14).with_dma(p.DMA_CH0);
    spi.set_interrupt_handler(transfer_done);
    let wire = SpiWire::new(spi, Output::new(p.GPIO15, Level::Low, plain), DESCRIPTORS.take());
    // The glass covers the middle 172 of the controller's 240 columns.
    let display = mipidsi::Builder::new(St7789::WAVESHARE_1_47, Setup(wire))
        .display_size(172, 320)
        .display_offset(34, 0)
        .reset_pin(reset)
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut Delay::new())
        .unwrap();

    // Half brightness: at full, the backlight of this small board runs hot.
    let mut ledc = Ledc::new(p.LEDC);
    ledc.set_global_slow_clock(LSGlobalClkSource::APBClk);
    let mut pwm = ledc.timer::<LowSpeed>(timer::Number::Timer0);
    let (duty, clock_source) = (timer::config::Duty::Duty8Bit, timer::LSClockSource::APBClk);
    pwm.configure(timer::config::Config { duty, clock_source, frequency: Rate::from_khz(5) })
        .unwrap();
    let mut backlight = ledc.channel(channel::Number::Channel0, p.GPIO22);
    let drive_mode = gpio::DriveMode::PushPull;
    backlight.configure(channel::config::Config { timer: &pwm, duty_pct: 50, drive_mode }).unwrap();

    let mut screen = Screen::new(&PANEL, display, MEMORY.take()).unwrap();
    let (mut demo, mut then) = (Demo::default(), Instant::now());
    loop {
        let now = Instant::now();
        let elapsed = (now - core::mem::replace(&mut then, now)).as_micros() as u32;
        let input = Input { elapsed, buttons: [button.is_low(), false, false, false] };
        // The frames after an error are whole, and the demo has nobody to tell.
        let _ = screen.play(&mut demo, input);
    }
}

#[esp_hal::handler]
fn transfer_done() {
    PANEL.pump();
}
