//! The `fixel` command.

mod emulate;
mod info;
mod load;
mod orbit;
mod picture;
mod playback;
mod preview;
mod progress;
mod subject;
#[cfg(feature = "view")]
mod view;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use fixel_import::{Error, Options, Report, Result};

use crate::subject::{Showing, Subject};

const EXAMPLES: &str = "\
Examples:
  fixel info ship.glb --triangles 500
  fixel render ship.glb -o ship.png --size 240x240
  fixel render ship.glb -o turntable.gif
  fixel render fox.glb --clip Run --time 0.5 -o fox.png
  fixel view scene.toml
  fixel convert ship.glb -o src/ship.rs --fit 2 --texture-format palette8
  fixel emulate target/thumbv6m-none-eabi/release/game -o game.gif --profile";

/// Inspects, previews and converts 3D models for the Fixel renderer.
///
/// Models are OBJ, glTF, GLB, STL, PLY, PLG or COB files; scenes are TOML files.
#[derive(Parser)]
#[command(name = "fixel", version, after_help = EXAMPLES)]
enum Command {
    /// Print a model's triangles, size, materials, clips and cost in flash
    Info {
        /// A model file
        model: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        options: Options,
    },
    /// Draw a model or a scene as the board would
    Render {
        /// A .png file, or a .gif of the clip or else of a turntable
        #[arg(short, long)]
        output: PathBuf,
        #[command(flatten)]
        subject: Subject,
    },
    /// Show a model or a scene in a window, and reload it when a file is saved
    ///
    /// Drag or use the arrow keys to orbit; scroll or press + and - to zoom; R resets, Esc quits.
    /// A model plays its first clip unless one is named; Space pauses and N goes to the next.
    View(Subject),
    /// Write a model or an image as Rust source
    Convert {
        /// A model or an image file
        file: PathBuf,
        /// A .rs file (default: standard output)
        #[arg(short, long)]
        output: Option<PathBuf>,
        /// The name of the static (default: the input file's, in capitals)
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        options: Options,
    },
    /// Run a program for the RP2040 on an emulated Pico: its picture, frame rate and profile
    Emulate(fixel_emulator::pico::Emulation),
}

fn main() -> ExitCode {
    let mut report = Report::default();
    let result = run(Command::parse(), &mut report);
    print_warnings(&report);
    result.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(command: Command, report: &mut Report) -> Result<()> {
    match command {
        Command::Info { model, json, options } => {
            let info = info::Info::measure(&model, &options, report)?;
            print(&if json { format!("{:#}\n", info.to_json()) } else { info.to_string() })
        }
        Command::Render { output, subject } => {
            let film = extension(&output, &["png", "gif"])? == "gif";
            let scene = subject.load(if film { Showing::Film } else { Showing::Still }, report)?;
            let encode = if film { picture::gif } else { picture::png };
            let bytes = progress::during(&subject.file, "drawing", || encode(&scene));
            write(&output, &bytes.map_err(|error| error.in_file(&subject.file))?, report)
        }
        Command::Emulate(emulation) => emulate::run(&emulation, report),
        #[cfg(feature = "view")]
        Command::View(subject) => view::run(&subject),
        #[cfg(not(feature = "view"))]
        Command::View(_) => Err(Error::new(
            "this build has no window. Install SDL2 (libsdl2-dev on Debian and Ubuntu, sdl2 in \
             Homebrew), then repeat the `cargo install` of fixel-cli with `--features view`. \
             `fixel render` works without it.",
        )),
        Command::Convert { file, output, name, options } => {
            output.iter().try_for_each(|output| extension(output, &["rs"]).map(drop))?;
            let convert = || fixel_import::convert(&file, name.as_deref(), &options, report);
            let source = progress::during(&file, "converting", convert)?;
            output
                .map_or_else(|| print(&source), |output| write(&output, source.as_bytes(), report))
        }
    }
}

fn print_warnings(report: &Report) {
    report.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
}

/// Which of `allowed` a file's name ends in.
fn extension(path: &Path, allowed: &[&'static str]) -> Result<&'static str> {
    let found =
        allowed.iter().find(|&name| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(name)));
    found.copied().ok_or_else(|| {
        Error::new(format!("the name must end in .{}", allowed.join(" or ."))).in_file(path)
    })
}

/// Writes the output, unless it would replace one of the inputs, such as the model's texture.
fn write(path: &Path, bytes: &[u8], report: &Report) -> Result<()> {
    let existing = path.canonicalize().ok();
    if existing.is_some() && report.files.iter().any(|input| input.canonicalize().ok() == existing)
    {
        return Err(Error::new("this file is one of the inputs; choose another name").in_file(path));
    }
    fixel_import::write_file(path, bytes)
}

/// Unlike `print!`, this does not panic when a pipe's reader has had enough.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(Error::new(error)),
        _ => Ok(()),
    }
}
