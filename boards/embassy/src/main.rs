//! The demo under Embassy, on a Pico wired as for the Display Pack 2.0, through lcd-async.
//!
//! Drawing never yields within a band, so the task that sends runs on an interrupt executor,
//! where it can start each transfer on time. A channel lends it the finished bands.
#![no_std]
#![no_main]

use embassy_executor::{InterruptExecutor, Spawner};
use embassy_rp::gpio::{self, Level, Output, Pull};
use embassy_rp::interrupt::{InterruptExt, Priority};
use embassy_rp::peripherals::{DMA_CH0, SPI0};
use embassy_rp::spi::{self, Spi};
use embassy_rp::{bind_interrupts, dma, interrupt};
use embassy_sync::blocking_mutex::raw::CriticalSectionRawMutex as Lock;
use embassy_sync::zerocopy_channel::{Channel, Receiver};
use embassy_time::{Delay, Instant};
use embedded_hal_bus::spi::ExclusiveDevice;
use fixel::{Renderer, output::Layer};
use fixel_boards::{App, Decor, Input, St7789};
use fixel_demo::Demo;
use lcd_async::options::{ColorInversion, Orientation, Rotation};
use lcd_async::{Builder, dcs::InterfaceExt, interface::SpiInterface, models::ST7789};
use panic_halt as _;
use static_cell::{ConstStaticCell, StaticCell};

const WIDTH: u16 = 320;
const HEIGHT: u16 = 240;
const BAND_ROWS: u16 = 8;

/// A band on its way to the panel.
struct Strip {
    top: u16,
    /// High byte first.
    pixels: [u16; (WIDTH * BAND_ROWS) as usize],
}

static RENDERER: ConstStaticCell<Renderer> = ConstStaticCell::new(Renderer::new());
static STRIPS: ConstStaticCell<[Strip; 16]> =
    ConstStaticCell::new([const { Strip { top: 0, pixels: [0; _] } }; _]);
static RUNS: ConstStaticCell<[u16; 2048]> = ConstStaticCell::new([0; _]);
static CHANNEL: StaticCell<Channel<Lock, Strip>> = StaticCell::new();
static SENDING: InterruptExecutor = InterruptExecutor::new();

bind_interrupts!(struct Irqs { DMA_IRQ_0 => dma::InterruptHandler<DMA_CH0>; });

#[interrupt]
unsafe fn SWI_IRQ_0() {
    // SAFETY: this is the interrupt that the executor is started on.
    unsafe { SENDING.on_interrupt() }
}

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let p = embassy_rp::init(Default::default());
    let mut config = spi::Config::default();
    config.frequency = 62_500_000;
    (config.polarity, config.phase) =
        (spi::Polarity::IdleHigh, spi::Phase::CaptureOnSecondTransition);
    let spi = Spi::new_txonly(p.SPI0, p.PIN_18, p.PIN_19, p.DMA_CH0, Irqs, config);
    let (select, data_command) =
        (Output::new(p.PIN_17, Level::High), Output::new(p.PIN_16, Level::Low));
    let _backlight = Output::new(p.PIN_20, Level::High);
    let buttons = [
        gpio::Input::new(p.PIN_12, Pull::Up),
        gpio::Input::new(p.PIN_13, Pull::Up),
        gpio::Input::new(p.PIN_14, Pull::Up),
        gpio::Input::new(p.PIN_15, Pull::Up),
    ];

    let (mut strips, finished) = CHANNEL.init(Channel::new(STRIPS.take())).split();
    interrupt::SWI_IRQ_0.set_priority(Priority::P2);
    SENDING.start(interrupt::SWI_IRQ_0).spawn(send(spi, select, data_command, finished).unwrap());

    let (renderer, mut overlay) = (RENDERER.take(), Layer::new(RUNS.take()));
    renderer.set_band_rows(BAND_ROWS.into());
    let (mut demo, mut then) = (Demo::default(), Instant::now());
    loop {
        let now = Instant::now();
        let elapsed = (now - core::mem::replace(&mut then, now)).as_micros() as u32;
        demo.update(Input { elapsed, buttons: buttons.each_ref().map(gpio::Input::is_low) });

        let size = [WIDTH, HEIGHT].map(u32::from).into();
        let decor = demo.decor();
        overlay.record(size, |band| decor.overlay(band));
        let bands = renderer.bands(size, &demo.camera(), demo.lights(), |frame| demo.draw(frame));
        let mut bands = bands.unwrap();
        loop {
            let strip = strips.send().await;
            let Some(mut band) = bands.next_into(&mut strip.pixels, |_| {}).unwrap() else { break };
            overlay.replay(&mut band, |band| decor.overlay(band));
            strip.top = band.rows().start as u16;
            band.into_be_bytes();
            strips.send_done();
        }
    }
}

#[embassy_executor::task]
async fn send(
    spi: Spi<'static, SPI0, spi::Async>,
    select: Output<'static>,
    data_command: Output<'static>,
    mut strips: Receiver<'static, Lock, Strip>,
) {
    let spi = ExclusiveDevice::new_no_delay(spi, select).unwrap();
    let mut display = Builder::new(ST7789, SpiInterface::new(spi, data_command))
        .orientation(Orientation::new().rotate(Rotation::Deg90))
        .invert_colors(ColorInversion::Inverted)
        .init(&mut Delay)
        .await
        .unwrap();
    for (command, arguments) in St7789::DISPLAY_PACK_2.commands() {
        // SAFETY: these change nothing that the driver keeps track of.
        unsafe { display.dcs() }.write_raw(command, arguments).await.unwrap();
    }
    loop {
        let Strip { top, pixels } = strips.receive().await;
        display
            .show_raw_data(0, *top, WIDTH, BAND_ROWS, bytemuck::cast_slice(pixels))
            .await
            .unwrap();
        strips.receive_done();
    }
}
