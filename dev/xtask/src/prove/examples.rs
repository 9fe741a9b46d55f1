//! The examples, unchanged, on the emulated processors.

use std::path::{Path, PathBuf};
use std::{fs, process::Command};

use anyhow::{Result, ensure};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use embedded_graphics_simulator::SimulatorDisplay;
use rayon::prelude::*;

use super::{bits, machine::Machine};
use crate::{bench, project};

#[derive(clap::Args)]
pub struct Options {
    /// Only these [default: all]
    examples: Vec<String>,
    /// Only on these
    #[arg(long, value_delimiter = ',', default_values_t = Machine::CHIPS)]
    on: Vec<Machine>,
}

pub fn run(options: &Options) -> Result<()> {
    let names = if options.examples.is_empty() { &every_example()? } else { &options.examples };
    let examples = &Vec::from_iter(names.iter().flat_map(|name| ["--example", name]));
    for machine in &options.on {
        let (mut cargo, _) = machine.cargo()?;
        project::run(cargo.args(["--features", "examples"]).args(examples))?;
    }
    project::run(project::cargo(".").args(["build", "--quiet"]).args(examples))?;
    let results = names.par_iter().map(|name| compare(name, &options.on));
    ensure!(results.collect::<Result<Vec<_>>>()?.iter().all(|&same| same), "the bits differ");
    Ok(())
}

fn compare(name: &str, machines: &[Machine]) -> Result<bool> {
    let (mut expected, mut same) = (Vec::new(), true);
    for &machine in machines {
        let rows = machine.run(&link(name, machine)?)?;
        for row in &rows[expected.len()..] {
            expected.push(screenshot(name, row[1])?);
        }
        let what = format!("frames of {name}");
        same &= bits::compare(machine, &what, &expected, &rows, |i| rows[i][1].to_string());
    }
    Ok(same)
}

fn every_example() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(project::path("examples"))? {
        let path = entry?.path();
        if path.is_file() || path.join("main.rs").exists() {
            names.push(path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        }
    }
    names.sort();
    Ok(names)
}

fn link(name: &str, machine: Machine) -> Result<PathBuf> {
    let (_, folder) = machine.cargo()?;
    let libraries = Command::new("rustc").args(["--print", "target-libdir"]).output()?.stdout;
    let linker = Path::new(String::from_utf8(libraries)?.trim()).join("../bin/rust-lld");
    let elf = project::output_folder("proof")?.join(format!("{name}-{machine}.elf"));
    let mut link = Command::new(linker);
    link.args(["-flavor", "gnu", "--gc-sections", "--nmagic", "-T"]);
    link.args([project::path("dev/proof/link.x"), folder.join(format!("examples/lib{name}.a"))]);
    project::run(link.arg("-o").arg(&elf))?;
    Ok(elf)
}

/// The hash of a frame as the host's debug build draws it.
fn screenshot(name: &str, frame: u32) -> Result<u32> {
    let path = project::output_folder("proof")?.join(format!("{name}-{frame}.png"));
    let mut example = Command::new(project::path("target/debug/examples").join(name));
    project::run(example.args(["--frame", &frame.to_string(), "--screenshot"]).arg(&path))?;
    let picture = SimulatorDisplay::<Rgb565>::load_png(path)?;
    let points = picture.bounding_box().points();
    Ok(bench::hash(&points.map(|at| picture.get_pixel(at).into_storage()).collect::<Vec<_>>()))
}
