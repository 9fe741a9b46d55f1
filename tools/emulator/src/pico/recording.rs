//! What a run showed, as figures and as pictures.

use std::fmt::Write;
use std::{io::Cursor, path::PathBuf, rc::Rc};

use anyhow::{Result, bail, ensure};
use image::{ColorType, ImageFormat};

use super::MOST_FRAMES;

/// The frames before the queue, the cache and the tracker have settled.
const WARM_UP: usize = 4;
const PROFILED_FUNCTIONS: usize = 25;
/// Browsers slow down a GIF with frames shorter than this many hundredths of a second.
const SHORTEST_DELAY: u16 = 2;

/// How to run, and what to tell.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Reporting {
    /// Write the panel's last picture to a .png file, or all of them to a .gif
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Print only a JSON object, with `frame_ms`, `spi_bytes` and more
    #[arg(long)]
    pub json: bool,
    /// Print the time that each function took
    #[arg(long)]
    pub profile: bool,
    /// How many frames to run [default: 60, or 12 of a scene]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=MOST_FRAMES as i64))]
    pub frames: Option<u16>,
    /// Fail below this many frames a second
    #[arg(long, value_name = "FPS")]
    pub min_fps: Option<f64>,
    /// Fail if any frame takes more than this many milliseconds
    #[arg(long, value_name = "MS")]
    pub max_ms: Option<f64>,
    /// Leave out the waits for flash, as the benchmark does
    #[arg(long)]
    pub ideal_flash: bool,
}

/// What the glass shows, the way up that the program draws it.
#[derive(Debug, PartialEq)]
pub struct Picture {
    /// The width and the height.
    pub size: [usize; 2],
    /// Row by row, in RGB565.
    pub pixels: Vec<u16>,
}

/// The state of things when the last byte of a frame reached the panel.
pub struct Frame {
    /// The time since reset, counting every cycle at the system clock's present rate.
    pub seconds: f64,
    /// The bytes sent to the panel since reset.
    pub spi_bytes: u64,
    /// Shared with the frame before, if nothing changed.
    pub picture: Rc<Picture>,
}

/// The time in one function, on both cores, as shares of one core's.
pub(super) struct Cost {
    pub function: String,
    pub share: f64,
    pub waiting: f64,
}

/// A run of at least one frame. Loads and costs are from the end of the first.
pub struct Recording {
    /// In order.
    pub frames: Vec<Frame>,
    /// The share of its time for which each core was awake.
    pub loads: [f64; 2],
    /// The deepest that each core's stack has been.
    pub stack_bytes: [usize; 2],
    /// Of the system and the SPI, in hertz.
    pub(super) clocks: [u32; 2],
    /// The dearest first.
    pub(super) costs: Vec<Cost>,
}

/// Of the frames after the warm-up.
pub struct Timing {
    count: usize,
    /// The mean time of a frame.
    pub mean_ms: f64,
    /// The longest.
    pub worst_ms: f64,
    spi_bytes: u64,
}

impl Reporting {
    /// Whether the output is a GIF. Fails if its name is of neither kind.
    pub fn is_film(&self) -> Result<bool> {
        let Some(path) = &self.output else { return Ok(false) };
        match path.extension().map(|name| name.to_ascii_lowercase()) {
            Some(name) if name == "png" || name == "gif" => Ok(name == "gif"),
            _ => bail!("{}: the name must end in .png or .gif", path.display()),
        }
    }
}

impl Recording {
    /// The figures, to print.
    pub fn report(&self, options: &Reporting) -> String {
        if options.json { format!("{}\n", self.json()) } else { self.text() }
    }

    /// Fails if the frame rate is below, or a frame longer than, what `options` allow.
    pub fn check_rate(&self, options: &Reporting) -> Result<()> {
        let fps = self.timing().map_or(0.0, |timing| 1e3 / timing.mean_ms);
        let least = options.min_fps.unwrap_or(0.0);
        ensure!(fps >= least, "{fps:.1} frames a second is below {least}");
        let worst = self.timing().map_or(f64::INFINITY, |timing| timing.worst_ms);
        let most = options.max_ms.unwrap_or(f64::INFINITY);
        ensure!(worst <= most, "a frame took {worst:.1} ms, which is over {most}");
        Ok(())
    }

    /// The contents of the output file.
    pub fn encode(&self, options: &Reporting) -> Result<Vec<u8>> {
        if options.is_film()? { self.gif() } else { self.png() }
    }

    /// `None` if there was only one frame.
    pub fn timing(&self) -> Option<Timing> {
        let timed = &self.frames[WARM_UP.min((self.frames.len() - 1) / 2)..];
        let [first, .., last] = timed else { return None };
        let times = timed.windows(2).map(|pair| pair[1].seconds - pair[0].seconds);
        let count = timed.len() - 1;
        Some(Timing {
            count,
            mean_ms: (last.seconds - first.seconds) * 1e3 / count as f64,
            worst_ms: times.fold(0.0, f64::max) * 1e3,
            spi_bytes: (last.spi_bytes - first.spi_bytes) / count as u64,
        })
    }

    fn json(&self) -> serde_json::Value {
        let (timing, round) = (self.timing(), |value: f64| (value * 1e3).round() / 1e3);
        let mut json = serde_json::json!({
            "frames": self.frames.len(),
            "frame_ms": timing.as_ref().map(|timing| round(timing.mean_ms)),
            "worst_frame_ms": timing.as_ref().map(|timing| round(timing.worst_ms)),
            "spi_bytes": timing.map_or(self.frames[0].spi_bytes, |timing| timing.spi_bytes),
            "load": self.loads.map(round),
            "stack_bytes": self.stack_bytes,
            "frame_ends_ms": Vec::from_iter(self.frames.iter().map(|frame| round(frame.seconds * 1e3))),
        });
        if !self.costs.is_empty() {
            let cost = |Cost { function, share, waiting }: &Cost| serde_json::json!({ "function": function, "load": round(*share), "waiting": round(*waiting) });
            json["profile"] = self.costs.iter().map(cost).collect();
        }
        json
    }

    fn text(&self) -> String {
        let [system, spi] = self.clocks.map(|hertz| f64::from(hertz) / 1e6);
        let mut text = format!("Emulated Pico at {system} MHz, SPI at {spi:.1} MHz");
        let timing = self.timing();
        let _ = match timing {
            Some(Timing { count, mean_ms, worst_ms, spi_bytes }) => writeln!(
                text,
                ", over {count} frames:\n{mean_ms:.2} ms a frame ({:.1} a second), \
                 {worst_ms:.2} at worst, {spi_bytes} bytes sent a frame",
                1e3 / mean_ms
            ),
            None => {
                writeln!(text, ":\none frame, {:.0} ms after reset", self.frames[0].seconds * 1e3)
            }
        };
        for (core, (load, stack)) in self.loads.iter().zip(self.stack_bytes).enumerate() {
            let _ =
                writeln!(text, "core {core}: {:.0}% busy, {stack} bytes of stack", load * 100.0);
        }
        if !self.costs.is_empty() {
            text += "\nOf a core   ms a frame   of which waiting   Function\n";
        }
        let frame_ms = timing.map_or(0.0, |timing| timing.mean_ms);
        for Cost { function, share, waiting } in self.costs.iter().take(PROFILED_FUNCTIONS) {
            let (percent, ms, waiting) = (share * 100.0, share * frame_ms, waiting * frame_ms);
            let _ = writeln!(text, "{percent:8.1}% {ms:12.2} {waiting:18.2}   {function}");
        }
        text
    }

    fn png(&self) -> Result<Vec<u8>> {
        let (mut file, picture) =
            (Cursor::new(Vec::new()), &self.frames[self.frames.len() - 1].picture);
        let [width, height] = picture.size.map(|side| side as u32);
        let (color, format) = (ColorType::Rgb8, ImageFormat::Png);
        image::write_buffer_with_format(&mut file, &picture.rgb(), width, height, color, format)?;
        Ok(file.into_inner())
    }

    /// In real time, without the frames that are too short to show.
    fn gif(&self) -> Result<Vec<u8>> {
        let side = |index| self.frames.iter().map(|frame| frame.picture.size[index] as u16).max();
        let [width, height] = [0, 1].map(|index| side(index).unwrap_or(0));
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let hundredths = |frame: &Frame| (frame.seconds * 100.0) as u16;
        let mut shown_until = hundredths(&self.frames[0]);
        for (index, frame) in self.frames.iter().enumerate() {
            let until = self.frames.get(index + 1).map_or(shown_until + SHORTEST_DELAY, hundredths);
            let delay = until.saturating_sub(shown_until);
            if delay >= SHORTEST_DELAY {
                let [width, height] = frame.picture.size.map(|side| side as u16);
                let frame = gif::Frame::from_rgb_speed(width, height, &frame.picture.rgb(), 10);
                encoder.write_frame(&gif::Frame { delay, ..frame })?;
                shown_until = until;
            }
        }
        Ok(encoder.into_inner()?)
    }
}

impl Picture {
    fn rgb(&self) -> Vec<u8> {
        let widen = |level: u16, most: u16| ((level * 255 + most / 2) / most) as u8;
        let rgb = |&pixel: &u16| {
            [widen(pixel >> 11, 31), widen(pixel >> 5 & 63, 63), widen(pixel & 31, 31)]
        };
        self.pixels.iter().flat_map(rgb).collect()
    }
}
