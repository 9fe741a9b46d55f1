//! `cargo xtask emulate`: the Pico's firmware on two emulated cores, with its panel.

mod picture;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::SimulatorDisplay;
use fixel::Renderer;
use fixel_boards::{App, Demo, Input, draw_app};
use fixel_emulator::Image;
use fixel_emulator::pico::{Frame, FrameEnd, Pico};
use fixel_games::{Blocks, Tanks};

use crate::firmware::{EMBASSY, PICO, STARTER, name};
use crate::project::Firmware;
use crate::scene::{NamedScene, parse_size};
use picture::{PANEL, crop, fits, save};

/// The frames before the queue, the cache and the tracker have settled.
const WARM_UP: usize = 4;

#[derive(clap::Args)]
pub struct Options {
    /// A scene file, or a name from tests/scenes, to draw and send in full on every frame
    scene: Option<PathBuf>,
    /// The program to run when there is no scene
    #[arg(long, value_enum, default_value_t, conflicts_with = "scene")]
    app: Program,
    /// Draw the scene at this size instead of its own
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "scene")]
    size: Option<[u32; 2]>,
    /// Write the panel's last picture to this PNG file
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,
    /// Print only a JSON object, with `frame_ms` and `spi_bytes`
    #[arg(long)]
    json: bool,
    /// How many frames to run [default: 12 of a scene, 60 of a program]
    #[arg(long, value_parser = clap::value_parser!(u16).range(WARM_UP as i64 + 2..))]
    frames: Option<u16>,
    /// Tap these buttons, one every four frames; for example `aab`
    #[arg(long, value_name = "a|b|x|y...", default_value = "", hide_default_value = true)]
    press: String,
    /// Fail below this many frames a second
    #[arg(long, value_name = "FPS")]
    min_fps: Option<f64>,
    /// Build with the wait for the panel's tearing-effect pin
    #[arg(long)]
    tearing_effect: bool,
    /// Make DMA fail once in mid-frame, and require that the firmware notices and recovers
    #[arg(long)]
    display_error: bool,
    /// Leave out the waits for flash, as the benchmark does
    #[arg(long)]
    ideal_flash: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Program {
    /// The demo that all boards share
    #[default]
    Demo,
    /// The tanks game
    Tanks,
    /// The blocks game
    Blocks,
    /// boards/starter: blocking, on one core
    Starter,
    /// boards/embassy: the demo with an async driver
    Embassy,
}

/// What a run showed, and the input that the firmware read for each frame.
struct Recording {
    frames: Vec<Frame>,
    inputs: Vec<u32>,
    clocks: (u32, u32),
    stack_bytes: [usize; 2],
}

pub fn run(options: &Options) -> Result<()> {
    let buttons = parse_buttons(&options.press)?;
    let (recording, size) = match &options.scene {
        Some(path) => run_scene(path, &buttons, options)?,
        None => (run_program(&buttons, options)?, PANEL),
    };
    let [first, .., last] = &recording.frames[WARM_UP..] else { bail!("too few frames") };
    if let Some(path) = &options.output {
        save(&crop(&last.pixels, size), size, path)?;
    }

    let count = (recording.frames.len() - WARM_UP - 1) as u64;
    let frame_ms = (last.seconds - first.seconds) * 1e3 / count as f64;
    let (fps, spi_bytes) = (1e3 / frame_ms, (last.spi_bytes - first.spi_bytes) / count);
    if options.json {
        println!(r#"{{"frame_ms": {frame_ms:.3}, "spi_bytes": {spi_bytes}}}"#);
    } else {
        let [system, spi] = <[u32; 2]>::from(recording.clocks).map(|hertz| f64::from(hertz) / 1e6);
        println!("Emulated Pico at {system} MHz, SPI at {spi} MHz, over {count} frames:");
        println!("{frame_ms:.2} ms a frame ({fps:.1} a second), {spi_bytes} bytes sent a frame");
        let [first, second] = recording.stack_bytes;
        println!("{first} bytes of stack on the first core, {second} on the second");
    }
    let least = options.min_fps.unwrap_or(0.0);
    ensure!(fps >= least, "{fps:.1} frames a second is below {least}");
    Ok(())
}

fn parse_buttons(letters: &str) -> Result<Vec<u8>> {
    let bit = |letter| "abxy".find(letter).map(|index| 1 << index);
    let buttons: Option<_> = letters.to_lowercase().chars().map(bit).collect();
    buttons.context("--press takes the letters a, b, x and y")
}

fn run_scene(path: &Path, buttons: &[u8], options: &Options) -> Result<(Recording, Size)> {
    let mut named = NamedScene::load(path)?;
    named.scene.size = options.size.unwrap_or(named.scene.size);
    let size = Size::from(named.scene.size);
    ensure!(fits(size), "{}: {size} does not fit the {PANEL} panel; try --size", path.display());
    let expected = named.scene.render()?;
    let source = named.write_rust("emulate", "")?;
    let elf = PICO.build("scene", |cargo| {
        cargo.env("FIXEL_SCENE", source).args(["--features", "scene"]).args(features(options));
    })?;
    let recording = record(&elf, FrameEnd::Nop, 12, buttons, options)?;
    for (number, frame) in recording.frames.iter().enumerate() {
        ensure!(crop(&frame.pixels, size) == expected, "frame {number} is not the host's picture");
    }
    Ok((recording, size))
}

fn run_program(buttons: &[u8], options: &Options) -> Result<Recording> {
    match options.app {
        Program::Demo => run_app("pico", Demo::default(), buttons, options),
        Program::Tanks => run_app("tanks", Tanks::demonstration(), buttons, options),
        Program::Blocks => run_app("blocks", Blocks::demonstration(), buttons, options),
        Program::Starter => run_example(STARTER, buttons, options),
        Program::Embassy => run_example(EMBASSY, buttons, options),
    }
}

/// Runs a program that does not say what input it read, so its pictures cannot be compared.
fn run_example(firmware: Firmware, buttons: &[u8], options: &Options) -> Result<Recording> {
    let bin = name(firmware);
    ensure!(!options.tearing_effect && !options.display_error, "{bin} has no such option");
    record(&firmware.build(bin, |_| {})?, FrameEnd::LastPixel, 8, buttons, options)
}

/// Runs a program of `boards/pico`, then gives the same inputs to `app` here, and requires the
/// same pictures.
fn run_app(bin: &str, mut app: impl App, buttons: &[u8], options: &Options) -> Result<Recording> {
    let games = (options.app != Program::Demo).then_some("--features=games");
    let elf = PICO.build(bin, |cargo| _ = cargo.args(features(options)).args(games))?;
    let recording = record(&elf, FrameEnd::Nop, 60, buttons, options)?;
    let (mut renderer, mut display) = (Box::<Renderer>::default(), SimulatorDisplay::new(PANEL));
    let mut expected = recording.inputs.iter().map(|&bits| {
        app.update(Input::from_bits(bits));
        draw_app(&app, &mut renderer, &mut display).ok()?;
        let points = display.bounding_box().points();
        Some(points.map(|point| display.get_pixel(point).into_storage()).collect::<Vec<_>>())
    });
    // An error may cost the frame being drawn and the one being listed.
    let mut spare = if options.display_error { 2 } else { 0 };
    for (number, frame) in recording.frames.iter().enumerate() {
        let is_shown = |picture: Option<Vec<u16>>| picture.as_ref() == Some(&frame.pixels);
        let skipped = expected.by_ref().take(1 + spare).position(is_shown);
        spare -= skipped.with_context(|| format!("frame {number} is not the host's picture"))?;
    }
    drop(expected);
    Ok(recording)
}

fn features(options: &Options) -> Option<&str> {
    options.tearing_effect.then_some("--features=tearing-effect")
}

fn record(
    elf: &Path,
    end: FrameEnd,
    usual: usize,
    buttons: &[u8],
    options: &Options,
) -> Result<Recording> {
    let image = Image::open(elf)?;
    let mut pico = Pico::new(&image, end)?;
    image.symbol("FRAME_INPUT").into_iter().for_each(|address| pico.watch(address));
    if !options.ideal_flash {
        pico.model_flash_cache();
    }
    let mut frames: Vec<Frame> = Vec::new();
    for number in 0..options.frames.map_or(usual, usize::from) {
        pico.press(buttons.get(number / 4).filter(|_| number % 4 < 2).copied().unwrap_or(0));
        if let ([before, last], true) = (&frames[..], options.display_error) {
            pico.fail_after((last.spi_bytes - before.spi_bytes) / 2);
        }
        frames.push(pico.next_frame()?);
    }
    ensure!(options.display_error || !pico.red_led(), "the firmware could not draw a frame");
    ensure!(!options.display_error || pico.red_led(), "the error did not reach the frame loop");
    let stack_end = image.symbol("_stack_end").unwrap_or(0);
    ensure!(pico.stacks()[0].start >= stack_end, "the stack overflowed");
    let stack_bytes = pico.stacks().map(|stack| stack.len());
    // The first write is the start-up code's, clearing RAM.
    let inputs = pico.watched().iter().skip(1).copied().collect();
    Ok(Recording { frames, inputs, clocks: pico.clocks(), stack_bytes })
}
