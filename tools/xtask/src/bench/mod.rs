//! `cargo xtask bench`: what a frame costs on the emulated cores.

mod chart;
mod cores;
mod figures;
mod looks;
mod profile;
pub mod program;
mod scenes;
mod worlds;

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::scene::parse_size;
pub use cores::Core;
use figures::{Figures, Targets};
pub use program::{hash, write_scene};

const RAM_LIMIT: u64 = 64 << 10;
const CODE_LIMIT: u64 = 48 << 10;
const TOLERANCE_PERCENT: u64 = 2;

#[derive(clap::Args)]
pub struct Options {
    /// Scene files, folders of them, or names from tests/scenes [default: all that is timed]
    scenes: Vec<PathBuf>,
    /// Measure only the toolkit: large worlds and snow. A run with no arguments ends with these
    #[arg(long, conflicts_with_all = ["scenes", "core", "ram", "size", "draw_target"])]
    worlds: bool,
    /// Measure only the four looks that have budgets. A run with no arguments includes these
    #[arg(long, conflicts_with_all = ["scenes", "ram", "size", "draw_target", "worlds"])]
    surfaces: bool,
    /// Measure what a pixel costs in each look of the `surfaces` example
    #[arg(long, conflicts_with_all = ["scenes", "ram", "size", "draw_target", "check", "record"])]
    looks: bool,
    /// Measure on these cores only
    #[arg(long, value_delimiter = ',')]
    core: Vec<Core>,
    /// Show where the cost goes: by stage and by function
    #[arg(long)]
    profile: bool,
    /// Also show the costliest inlined functions and source lines
    #[arg(long)]
    lines: bool,
    /// Write each instruction's cost to target/bench/SCENE-CORE.txt (needs llvm-objdump)
    #[arg(long)]
    listing: bool,
    /// Fail on a cost 2% above the recorded one, or beyond 64 KiB of RAM or 48 KiB of code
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

impl Options {
    fn cores(&self) -> impl Iterator<Item = Core> {
        Core::ALL.into_iter().filter(|core| self.core.is_empty() || self.core.contains(core))
    }
}

/// The tables, and what `--check` objects to so far.
struct Ledger {
    targets: Targets,
    figures: Figures,
    faults: Vec<String>,
}

impl Ledger {
    fn limit(&mut self, what: &str, core: Core, found: u64, limit: u64) {
        if found > limit {
            let core = core.name();
            self.faults
                .push(format!("{what} on {core} is {found}, and at most {limit} is allowed"));
        }
    }

    /// Checks a first and a later cost against the recorded ones, and replaces the row.
    fn enter(&mut self, name: &str, core: Core, numbers: [Option<u64>; 4]) {
        let recorded = self.figures.get(name, core);
        for (index, what) in ["the cost", "a later frame"].into_iter().enumerate() {
            match (numbers[index], recorded[index]) {
                (Some(cost), Some(recorded)) => {
                    let allowed = recorded * (100 + TOLERANCE_PERCENT) / 100;
                    self.limit(&format!("{name}: {what}"), core, cost, allowed);
                }
                (Some(_), None) => {
                    self.faults.push(format!("{name}: {what} on {} is not recorded", core.name()));
                }
                (None, _) => {}
            }
        }
        self.figures.set(name, core, numbers);
    }
}

pub fn run(options: &Options) -> Result<()> {
    if options.looks {
        return looks::run(options);
    }
    let (targets, figures) = (figures::targets()?, figures::recorded()?);
    let mut ledger = Ledger { targets, figures, faults: Vec::new() };
    if !options.worlds {
        scenes::run(options, &mut ledger)?;
    }
    let Options { scenes, core, ram, size, surfaces, .. } = options;
    if scenes.is_empty() && core.is_empty() && ram.is_none() && size.is_none() && !surfaces {
        worlds::run(options, &mut ledger)?;
    }
    ensure!(!options.check || ledger.faults.is_empty(), "{}", ledger.faults.join("\n       "));
    if options.record {
        ledger.figures.save()?;
        chart::save(&ledger)?;
    }
    Ok(())
}

/// A count in millions, or a dash.
fn millions(count: impl Into<Option<u64>>, decimals: usize) -> String {
    count.into().map_or("-".into(), |count| format!("{:.decimals$}", count as f64 / 1e6))
}
