//! What looks cost: four scenes against their budgets, and a pixel of each look in the example.

use std::fs;

use anyhow::{Context, Result, ensure};
use fixel_emulator::Image;
use fixel_emulator::meter::{self, Profile};

use super::{Core, Options, RAM_LIMIT, TOLERANCE_PERCENT, measure, profile, worlds};
use crate::project;
use crate::scene::NamedScene;

const FILE: &str = "tools/bench/surfaces.tsv";

/// In M0+ cycles. Four million are 30 frames a second on one core.
const BUDGETS: [(&str, u64); 4] = [
    ("two-textures", 4_000_000),
    ("cube-map", 4_000_000),
    ("projector", 4_000_000),
    ("normal-map", 6_000_000),
];

/// What `--ram` is for these scenes. Looks take up to 3 KiB more stack than it allows for.
const RAM_KIB: u64 = (RAM_LIMIT >> 10) - 3;

pub fn budgets(options: &Options) -> Result<()> {
    let options = &Options { ram: Some(RAM_KIB), scenes: Vec::new(), ..*options };
    let text = fs::read_to_string(project::path(FILE)).context(FILE)?;
    let (mut table, mut faults) = (String::from("scene\trecorded\n"), Vec::new());
    println!("Looks: whole frames in millions of emulated m0plus cycles.");
    println!("scene           cost  recorded  budget  RAM KiB  code KiB");
    for (name, budget) in BUDGETS {
        let scene = NamedScene::load(name.as_ref())?;
        let run = measure(&scene, &scene.scene.render()?, Core::M0plus, "scene", options)?;
        let recorded = worlds::recorded(&text, name).context(FILE)?;
        let [cost, before, most] = [run.cost, recorded, budget].map(|count| count as f64 / 1e6);
        let [ram, code] = [run.ram, run.code].map(|bytes| bytes as f64 / 1024.0);
        println!("{name:<12} {cost:>7.3} {before:>9.3} {most:>7.3} {ram:>8.1} {code:>9.1}");
        profile::print_code(&run, options)?;
        let allowed = budget.min(recorded * (100 + TOLERANCE_PERCENT) / 100);
        if run.cost > allowed {
            faults.push(format!("{name} costs {}, and at most {allowed} is allowed", run.cost));
        }
        if run.ram > RAM_LIMIT {
            faults.push(format!("{name} takes {} bytes of RAM, which is over 64 KiB", run.ram));
        }
        table += &format!("{name}\t{}\n", run.cost);
    }
    ensure!(!options.check || faults.is_empty(), "{}", faults.join("\n       "));
    if options.record { fs::write(project::path(FILE), table).context(FILE) } else { Ok(()) }
}

pub fn looks(options: &Options) -> Result<()> {
    for core in Core::ALL.into_iter().filter(|&core| options.core.is_none_or(|only| only == core)) {
        let built =
            core.firmware().build("looks", |cargo| _ = cargo.arg("--features=fixel-macros"));
        let image = Image::open(&built?)?;
        let (readings, unit) = match core {
            Core::M0plus => (meter::run_m0plus(&image, Profile::default())?, "cycles"),
            Core::M33 => (meter::run_m33(&image, None)?, "instructions"),
        };
        println!("Whole frames in emulated {} {unit}, and over the pixels covered.", core.name());
        println!("look                    millions  pixels  a pixel");
        for (name, cost) in readings.iter() {
            if let Ok(pixels) = readings.get(&format!("{name} pixels")) {
                let (millions, each) = (cost as f64 / 1e6, cost as f64 / pixels as f64);
                println!("{name:<24} {millions:>7.3} {pixels:>7} {each:>8.0}");
            }
        }
    }
    Ok(())
}
