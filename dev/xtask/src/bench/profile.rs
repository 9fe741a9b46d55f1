//! Where a frame's cost goes.

use std::collections::BTreeMap;
use std::{cmp::Reverse, fmt::Write, fs, process::Command};

use anyhow::{Context, Result};
use embedded_graphics::prelude::IntoStorage;
use fixel::Rgb565;
use fixel_emulator::{Image, Source, meter::Profile};

use super::{Options, program::Run};

/// The stages, which are folders of `src`, and the reading that each one's cost is divided by.
/// Maths, leaf loops and library code count toward the stage that calls them.
const STAGES: [(&str, &str); 8] = [
    ("bin", "objects"),
    ("toolkit", "objects"),
    ("renderer", "pixels"),
    ("geometry", "triangles"),
    ("list", "drawn"),
    ("raster", "covered"),
    ("shading", "covered"),
    ("effects", "pixels"),
];

/// One measurement of a run, instruction by instruction.
struct Profiled<'r> {
    of: &'r Run,
    profile: Profile,
    cost: u64,
}

/// An empty profile that knows the stage of each instruction.
fn staged(image: &Image) -> Result<Profile> {
    let folders = STAGES.map(|(folder, _)| format!("src/{folder}/"));
    let stage = |source: &Source| folders.iter().position(|folder| source.file.contains(folder));
    let functions = image.functions().into_iter();
    let addresses: Vec<u32> = functions.flat_map(|each| each.addresses.step_by(2)).collect();
    let chains = addresses.iter().zip(image.sources(&addresses)?);
    let stage_of = |(&at, chain): (_, Vec<_>)| Some((at, chain.iter().find_map(stage)?));
    Ok(Profile::with_stages(chains.filter_map(stage_of)))
}

/// Prints what `options` ask for about the measurement at `index`. The stages are shown for a
/// scene, which has a picture and a background.
pub fn print(
    run: &Run,
    index: usize,
    picture: Option<(&[u16], Rgb565)>,
    options: &Options,
) -> Result<()> {
    if !(options.profile || options.lines || options.listing) {
        return Ok(());
    }
    let profile = run.core.meter().profile(&run.image, index, staged(&run.image)?)?;
    let run = &Profiled { of: run, profile, cost: run.readings.costs[index].1 };
    if options.profile {
        if let Some((picture, background)) = picture {
            print_stages(run, picture, background)?;
        }
        print_functions(run);
    }
    if options.lines {
        print_lines(run)?;
    }
    if options.listing {
        write_listing(run)?;
    }
    Ok(())
}

fn share(run: &Profiled, cycles: u64) -> String {
    format!("{cycles:>10} {:>5.1}%", cycles as f64 * 100.0 / run.cost as f64)
}

fn print_stages(run: &Profiled, picture: &[u16], background: Rgb565) -> Result<()> {
    let get = |name| run.of.readings.get(name);
    let covered = picture.iter().filter(|&&pixel| pixel != background.into_storage()).count();
    println!("\n      cost  share       each  stage");
    for (stage, (folder, reading)) in STAGES.into_iter().enumerate() {
        let (count, unit) = match reading {
            "pixels" => (picture.len() as u64, "pixels"),
            "covered" => (covered as u64, "pixels covered"),
            "drawn" => (get(reading)?, "triangles drawn"),
            _ => (get(reading)?, reading),
        };
        let name = if folder == "bin" { "the program" } else { folder };
        let cycles = run.profile.stage_cycles(stage);
        if cycles > 0 {
            let each = cycles as f64 / count.max(1) as f64;
            println!("{} {each:>10.1}  {name}, for {count} {unit}", share(run, cycles));
        }
    }
    println!("{} {:>10}  in all", share(run, run.profile.total()), "");
    let (passes, list, stack) = (get("passes")?, get("list")?, get("stack")?);
    println!("    passes: {passes}, list: {list} bytes, stack: {stack} bytes");
    Ok(())
}

fn print_functions(run: &Profiled) {
    let profile = &run.profile;
    let mut rows: Vec<_> = (run.of.image.functions().into_iter())
        .map(|each| (each.addresses.clone().step_by(2).map(|at| profile.at(at).cycles).sum(), each))
        .filter(|&(cycles, _): &(u64, _)| cycles * 500 >= run.cost)
        .collect();
    rows.sort_by_key(|&(cycles, _)| Reverse(cycles));
    println!("\n      cost  share    calls     each  bytes  function, without what it calls");
    for (cycles, function) in rows {
        let (calls, bytes) = (profile.at(function.addresses.start).runs, function.addresses.len());
        let each = cycles / calls.max(1);
        println!("{} {calls:>8} {each:>8} {bytes:>6}  {}", share(run, cycles), function.name);
    }
    println!();
}

/// For each instruction that ran, the innermost place in the project's own source.
fn own_sources(run: &Profiled) -> Result<BTreeMap<u32, Source>> {
    let addresses = || run.profile.instructions().map(|(address, _)| address);
    let is_foreign =
        |source: &Source| ["/library/", "/registry/"].iter().any(|path| source.file.contains(path));
    let own = |chain: Vec<Source>| {
        let found = chain.iter().find(|source| !is_foreign(source)).or(chain.last());
        let source = found.cloned().unwrap_or_default();
        Source { file: source.file.rsplit("src/").next().unwrap_or_default().into(), ..source }
    };
    Ok(addresses()
        .zip(run.of.image.sources(&Vec::from_iter(addresses()))?.into_iter().map(own))
        .collect())
}

fn print_lines(run: &Profiled) -> Result<()> {
    let (mut functions, mut lines) = (BTreeMap::new(), BTreeMap::new());
    for (address, Source { function, file, line }) in own_sources(run)? {
        let cycles = run.profile.at(address).cycles;
        let function = function.split('<').find(|part| !part.is_empty()).unwrap_or_default();
        *functions.entry(format!("{file} {function}")).or_insert(0) += cycles;
        *lines.entry(format!("{file}:{line}")).or_insert(0) += cycles;
    }
    for (title, totals) in [("function, before inlining", functions), ("line", lines)] {
        let mut rows = Vec::from_iter(totals);
        rows.sort_by_key(|&(_, cycles)| Reverse(cycles));
        println!("      cost  share  {title}");
        rows.iter().take(30).for_each(|(name, cycles)| println!("{}  {name}", share(run, *cycles)));
        println!();
    }
    Ok(())
}

/// Annotates the disassembly of the instructions that ran.
fn write_listing(run: &Profiled) -> Result<()> {
    let output = Command::new("llvm-objdump")
        .args(["--disassemble", "--demangle", "--no-show-raw-insn", "--mattr=+dsp"])
        .arg(&run.of.elf)
        .output()
        .context("--listing needs llvm-objdump")?;
    let (sources, mut text) = (own_sources(run)?, String::from("    cost    runs\n"));
    for line in String::from_utf8(output.stdout)?.lines() {
        let Some(Ok(address)) = line.get(..8).map(|hex| u32::from_str_radix(hex, 16)) else {
            continue;
        };
        let Some(Source { file, line: number, .. }) = sources.get(&address) else { continue };
        let count = run.profile.at(address);
        if line.contains("<.L") && line.ends_with(">:") {
            continue;
        } else if line.ends_with(">:") {
            writeln!(text, "\n{line}")?;
        } else {
            let code = line.split(['<', '@']).next().unwrap_or(line).replace('\t', " ");
            writeln!(text, "{:>8} {:>7}  {code:<44} {file}:{number}", count.cycles, count.runs)?;
        }
    }
    let path = run.of.elf.with_extension("txt");
    fs::write(&path, text)?;
    println!("  The listing is {}", path.display());
    Ok(())
}
