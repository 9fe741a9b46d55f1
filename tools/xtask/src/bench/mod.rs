//! `cargo xtask bench`: what a frame costs on the emulated cores.

mod chart;
mod figures;
mod profile;
mod surfaces;
mod worlds;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use fixel_emulator::Image;
use fixel_emulator::meter::{self, Readings};

use crate::project::{self, Firmware};
use crate::scene::{NamedScene, parse_size};
use figures::Figures;

const RAM_LIMIT: u64 = 64 << 10;
const CODE_LIMIT: u64 = 32 << 10;
const TOLERANCE_PERCENT: u64 = 2;

#[derive(clap::Args)]
pub struct Options {
    /// Scene files, or names from tests/scenes [default: the six timed scenes]
    scenes: Vec<PathBuf>,
    /// Measure only the toolkit: large worlds and snow. A run with no arguments ends with these
    #[arg(long, conflicts_with_all = ["scenes", "core", "ram", "size", "draw_target"])]
    worlds: bool,
    /// Measure only the four looks that have budgets. A run with no arguments includes these
    #[arg(long, conflicts_with_all = ["scenes", "core", "ram", "size", "draw_target", "worlds"])]
    surfaces: bool,
    /// Measure what a pixel costs in each look of the `surfaces` example
    #[arg(long, conflicts_with_all = ["scenes", "ram", "size", "draw_target", "check", "record"])]
    looks: bool,
    /// Measure on this core only
    #[arg(long)]
    core: Option<Core>,
    /// Show where the cost goes: by stage and by function
    #[arg(long)]
    profile: bool,
    /// Also show the costliest inlined functions and source lines
    #[arg(long)]
    lines: bool,
    /// Write each instruction's cost to target/bench/SCENE-CORE.txt (needs arm-none-eabi-objdump)
    #[arg(long)]
    listing: bool,
    /// Fail on a cost 2% above the recorded one, or beyond 64 KiB of RAM or 32 KiB of code
    #[arg(long, conflicts_with_all = ["ram", "size", "draw_target", "record"])]
    check: bool,
    /// Make these costs the recorded ones
    #[arg(long, conflicts_with_all = ["ram", "size", "draw_target"])]
    record: bool,
    /// KiB of RAM for the renderer and its stack
    #[arg(long, value_name = "KIB", value_parser = clap::value_parser!(u64).range(10..=256))]
    ram: Option<u64>,
    /// Draw at this size instead of the scene's
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// Also measure sending through `DrawTarget` and mipidsi to a null SPI bus
    #[arg(long)]
    draw_target: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Core {
    /// Cortex-M0+, in cycles
    M0plus,
    /// Cortex-M33, in instructions
    M33,
}

impl Core {
    pub const ALL: [Self; 2] = [Self::M0plus, Self::M33];

    fn name(self) -> &'static str {
        match self {
            Self::M0plus => "m0plus",
            Self::M33 => "m33",
        }
    }

    pub fn firmware(self) -> Firmware {
        let target = match self {
            Self::M0plus => "thumbv6m-none-eabi",
            Self::M33 => "thumbv8m.main-none-eabihf",
        };
        Firmware { folder: "tools/bench", target }
    }
}

/// One program's run on one core.
struct Run {
    elf: PathBuf,
    image: Image,
    readings: Readings,
    cost: u64,
    ram: u64,
    code: u64,
}

pub fn run(options: &Options) -> Result<()> {
    if options.worlds {
        return worlds::run(options);
    } else if options.surfaces {
        return surfaces::budgets(options);
    } else if options.looks {
        return surfaces::looks(options);
    }
    let mut table = figures::load()?;
    let mut paths = options.scenes.clone();
    if paths.is_empty() {
        let timed = table.iter().filter(|figures| figures.core == Core::M0plus);
        paths = timed.map(|figures| figures.scene.clone().into()).collect();
    }
    let mut scenes = paths.iter().map(|path| NamedScene::load(path)).collect::<Result<Vec<_>>>()?;
    scenes.iter_mut().for_each(|each| each.scene.size = options.size.unwrap_or(each.scene.size));

    println!("Emulated, in millions: cycles on m0plus, instructions on m33.");
    println!(
        "scene        core       cost  recorded best peer  budget    goal  vs peer  RAM KiB  code KiB"
    );
    let mut failures = Vec::new();
    for core in Core::ALL.into_iter().filter(|&core| options.core.is_none_or(|only| only == core)) {
        for scene in &scenes {
            let comparable = scene.is_reference && options.size.is_none();
            let is_its = |row: &&mut Figures| row.scene == scene.name && row.core == core;
            let figures = table.iter_mut().find(is_its).filter(|_| comparable);
            let run = report(scene, core, figures.as_deref(), options)?;
            let named = |fault| format!("{} on {}: {fault}", scene.name, core.name());
            failures.extend(faults(&run, figures.as_deref()).map(named));
            figures.into_iter().for_each(|figures| figures.recorded = run.cost);
        }
    }
    ensure!(!options.check || failures.is_empty(), "{}", failures.join("\n       "));
    if options.record {
        figures::save(&table)?;
        chart::save(&table)?;
    }
    let Options { core, ram, size, .. } = options;
    let is_plain = options.scenes.is_empty() && core.is_none() && ram.is_none() && size.is_none();
    if is_plain { surfaces::budgets(options).and(worlds::run(options)) } else { Ok(()) }
}

/// Measures a scene and prints its row, with whatever else was asked for.
fn report(
    scene: &NamedScene,
    core: Core,
    figures: Option<&Figures>,
    options: &Options,
) -> Result<Run> {
    let picture = scene.scene.render()?;
    let run = measure(scene, &picture, core, "scene", options)?;
    let millions = |count: u64| format!("{:.3}", count as f64 / 1e6);
    let [recorded, peer, budget, goal, speed] = figures.map_or(["-"; 5].map(String::from), |row| {
        let speed = format!("{:.1}x", row.best_peer as f64 / run.cost as f64);
        [
            millions(row.recorded),
            millions(row.best_peer),
            millions(row.budget),
            millions(row.goal),
            speed,
        ]
    });
    println!(
        "{:<12} {:<7} {:>7} {recorded:>9} {peer:>9} {budget:>7} {goal:>7} {speed:>8} {:>8.1} {:>9.1}{}",
        scene.name,
        core.name(),
        millions(run.cost),
        run.ram as f64 / 1024.0,
        run.code as f64 / 1024.0,
        if figures.is_some_and(|row| run.cost > row.budget) { "  over budget" } else { "" },
    );
    if options.draw_target {
        let [width, height] = scene.scene.size;
        ensure!(width <= 320 && height <= 240, "--draw-target sends to a 320x240 panel");
        let sent = measure(scene, &picture, core, "draw-target", options)?;
        let extra = (sent.cost as f64 - run.cost as f64) / picture.len() as f64;
        println!("  through mipidsi    {:>7}, {extra:.1} more a pixel", millions(sent.cost));
    }
    profile::print(&run, &picture, scene.scene.view.background, options)?;
    Ok(run)
}

/// The scene as Rust, with the size of the renderer that leaves the stack and the figures their
/// share of `ram` KiB.
pub fn write_scene(scene: &NamedScene, ram: Option<u64>) -> Result<PathBuf> {
    let stack = RAM_LIMIT - fixel::DEFAULT_BYTES as u64;
    let figures = 4 * scene.scene.figure_words() as u64;
    let bytes = ram.map_or(RAM_LIMIT, |kib| kib << 10).saturating_sub(stack + figures);
    scene.write_rust("bench", &format!("pub const RENDERER_BYTES: usize = {bytes};\n"))
}

fn measure(
    scene: &NamedScene,
    picture: &[u16],
    core: Core,
    bin: &str,
    options: &Options,
) -> Result<Run> {
    let source = write_scene(scene, options.ram)?;
    let built = core.firmware().build(bin, |cargo| _ = cargo.env("FIXEL_SCENE", &source))?;
    let variant = if bin == "scene" { String::new() } else { format!("-{bin}") };
    let elf = project::output_folder("bench")?.join(format!(
        "{}{variant}-{}.elf",
        scene.name,
        core.name()
    ));
    fs::copy(built, &elf)?;

    let image = Image::open(&elf)?;
    let is_profiled = options.profile || options.lines || options.listing;
    let profile = is_profiled.then(|| profile::staged(&image)).transpose()?;
    let readings = match core {
        Core::M0plus => meter::run_m0plus(&image, profile.unwrap_or_default()),
        Core::M33 => meter::run_m33(&image, profile),
    };
    let name = || format!("{} on {}", scene.name, core.name());
    let readings = readings.with_context(name)?;
    ensure!(
        readings.get("picture")? == u64::from(hash(picture)),
        "{}: the picture is not the host's",
        name()
    );
    let statics: u64 =
        [".data", ".bss", ".uninit"].map(|name| image.section_size(name)).iter().sum();
    let (cost, ram) = (readings.get("frame")?, statics + readings.get("stack")?);
    Ok(Run { code: image.section_size(".text"), elf, image, readings, cost, ram })
}

/// The same as the firmware's `PictureHash`.
pub fn hash(picture: &[u16]) -> u32 {
    let add = |hash: u32, &pixel: &u16| (hash ^ u32::from(pixel)).wrapping_mul(0x0100_0193);
    picture.iter().fold(0x811c_9dc5, add)
}

/// What `--check` objects to.
fn faults(run: &Run, figures: Option<&Figures>) -> impl Iterator<Item = String> + use<> {
    let allowed = figures.map_or(u64::MAX, |row| row.recorded * (100 + TOLERANCE_PERCENT) / 100);
    let limits = [
        ("the cost", run.cost, allowed),
        ("RAM", run.ram, RAM_LIMIT),
        ("code", run.code, CODE_LIMIT),
    ];
    let over = limits.into_iter().filter(|(_, found, limit)| found > limit);
    over.map(|(what, found, limit)| format!("{what} is {found}, and at most {limit} is allowed"))
}
