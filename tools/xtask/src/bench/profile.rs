//! Where a frame's cost goes.

use std::collections::BTreeMap;
use std::{cmp::Reverse, fmt::Write, fs, process::Command};

use anyhow::{Context, Result};
use embedded_graphics::prelude::IntoStorage;
use fixel::Rgb565;
use fixel_emulator::{Image, Source, meter::Profile};

use super::{Options, Run};

/// The function that runs once for each vertex that is transformed.
const PROJECT_VERTEX: &str = "walk::thumb::project";

/// The stages of assembly, which has no source lines, by a part of its name.
const KERNELS: [(&str, Stage); 3] = [
    (PROJECT_VERTEX, Stage::Vertices),
    ("walk::thumb::kernel", Stage::Triangles),
    ("raster::small::thumb::draw", Stage::Pixels),
];

#[derive(Clone, Copy)]
enum Stage {
    Objects,
    Vertices,
    Lighting,
    Triangles,
    Pixels,
    Bands,
}

/// The stage that a place in the source belongs to. Maths belongs to whatever calls it.
fn stage(source: &Source) -> Option<Stage> {
    let within = |paths: &[&str]| paths.iter().any(|path| source.file.contains(path));
    if within(&["src/raster/", "src/list/canvas"]) {
        Some(Stage::Pixels)
    } else if within(&["src/geometry/lighting", "src/material/surface"]) {
        Some(Stage::Lighting)
    } else if within(&["src/geometry/"]) && source.function.ends_with("project") {
        Some(Stage::Vertices)
    } else if within(&[
        "geometry/walk/",
        "pipeline.rs",
        "setup.rs",
        "clip.rs",
        "face.rs",
        "list/writer.rs",
    ]) {
        Some(Stage::Triangles)
    } else if within(&["src/renderer/band", "src/list/mod.rs"]) {
        Some(Stage::Bands)
    } else {
        within(&["src/bin/", "src/renderer/", "src/geometry/stage"]).then_some(Stage::Objects)
    }
}

/// An empty profile that knows the stage of each instruction.
pub fn staged(image: &Image) -> Result<Profile> {
    let functions = image.functions().into_iter();
    let addresses: Vec<u32> = functions.flat_map(|each| each.addresses.step_by(2)).collect();
    let chains = addresses.iter().zip(image.sources(&addresses)?);
    let stage_of = |(&at, chain): (_, Vec<_>)| Some((at, chain.iter().find_map(stage)? as usize));
    let kernels = image.functions().into_iter().filter_map(|each| {
        let &(_, stage) = KERNELS.iter().find(|(name, _)| each.name.contains(name))?;
        Some(each.addresses.step_by(2).map(move |at| (at, stage as usize)))
    });
    Ok(Profile::with_stages(chains.filter_map(stage_of).chain(kernels.flatten())))
}

/// Prints what `options` ask for.
pub fn print(run: &Run, picture: &[u16], background: Rgb565, options: &Options) -> Result<()> {
    if options.profile {
        let covered = picture.iter().filter(|&&pixel| pixel != background.into_storage()).count();
        print_stages(run, covered as u64, picture.len() as u64)?;
    }
    print_code(run, options)
}

/// Prints the part of that which is about functions, lines and instructions.
pub fn print_code(run: &Run, options: &Options) -> Result<()> {
    if options.profile {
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

fn share(run: &Run, cycles: u64) -> String {
    format!("{cycles:>10} {:>5.1}%", cycles as f64 * 100.0 / run.cost as f64)
}

fn print_stages(run: &Run, covered: u64, pixels: u64) -> Result<()> {
    let (profile, get) = (&run.readings.profile, |name| run.readings.get(name));
    let projections =
        (run.image.functions().into_iter()).filter(|each| each.name.ends_with(PROJECT_VERTEX));
    let vertices = projections.map(|each| profile.at(each.addresses.start).runs).sum();
    println!("\n      cost  share       each  stage");
    for (stage, name, count, unit) in [
        (Stage::Objects, "matrices and culling", get("objects")?, "objects"),
        (Stage::Vertices, "projection", vertices, "vertices"),
        (Stage::Lighting, "lighting", get("drawn")?, "triangles drawn"),
        (Stage::Triangles, "facing, clipping and set-up", get("triangles")?, "triangles"),
        (Stage::Pixels, "edges and spans", covered, "pixels covered"),
        (Stage::Bands, "clearing and the band loop", pixels, "pixels"),
    ] {
        let cycles = profile.stage_cycles(stage as usize);
        let each =
            if count == 0 { "-".into() } else { format!("{:.1}", cycles as f64 / count as f64) };
        println!("{} {each:>10}  {name}, for {count} {unit}", share(run, cycles));
    }
    let (passes, list, stack) = (get("passes")?, get("list")?, get("stack")?);
    println!("    passes: {passes}, list: {list} bytes, stack: {stack} bytes");
    Ok(())
}

fn print_functions(run: &Run) {
    let profile = &run.readings.profile;
    let mut rows: Vec<_> = (run.image.functions().into_iter())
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
fn own_sources(run: &Run) -> Result<BTreeMap<u32, Source>> {
    let addresses = || run.readings.profile.instructions().map(|(address, _)| address);
    let is_foreign =
        |source: &Source| ["/library/", "/registry/"].iter().any(|path| source.file.contains(path));
    let own = |chain: Vec<Source>| {
        let found = chain.iter().find(|source| !is_foreign(source)).or(chain.last());
        let source = found.cloned().unwrap_or_default();
        Source { file: source.file.rsplit("src/").next().unwrap_or_default().into(), ..source }
    };
    Ok(addresses()
        .zip(run.image.sources(&Vec::from_iter(addresses()))?.into_iter().map(own))
        .collect())
}

fn print_lines(run: &Run) -> Result<()> {
    let (mut functions, mut lines) = (BTreeMap::new(), BTreeMap::new());
    for (address, Source { function, file, line }) in own_sources(run)? {
        let cycles = run.readings.profile.at(address).cycles;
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
fn write_listing(run: &Run) -> Result<()> {
    let output = Command::new("arm-none-eabi-objdump")
        .args(["--disassemble", "--demangle", "--no-show-raw-insn"])
        .arg(&run.elf)
        .output()
        .context("--listing needs arm-none-eabi-objdump")?;
    let (sources, mut text) = (own_sources(run)?, String::from("    cost    runs\n"));
    for line in String::from_utf8(output.stdout)?.lines() {
        let Some(Ok(address)) = line.get(..8).map(|hex| u32::from_str_radix(hex, 16)) else {
            continue;
        };
        let Some(Source { file, line: number, .. }) = sources.get(&address) else { continue };
        let count = run.readings.profile.at(address);
        if line.ends_with(">:") {
            writeln!(text, "\n{line}")?;
        } else {
            let code = line.split(['<', '@']).next().unwrap_or(line).replace('\t', " ");
            writeln!(text, "{:>8} {:>7}  {code:<44} {file}:{number}", count.cycles, count.runs)?;
        }
    }
    let path = run.elf.with_extension("txt");
    fs::write(&path, text)?;
    println!("  The listing is {}", path.display());
    Ok(())
}
