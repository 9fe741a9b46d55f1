//! What a pixel costs in each look of the `surfaces` example.

use anyhow::Result;

use super::{Options, millions, program};

pub fn run(options: &Options) -> Result<()> {
    for core in options.cores() {
        let run = program::run(core, &program::build_own(core, &["looks"])?)?.remove(0);
        let (name, unit) = (core.name(), core.unit());
        println!("Whole frames in emulated {name} {unit}, and over the pixels covered.");
        println!("look                    millions  pixels  a pixel");
        for (name, cost) in &run.readings.costs {
            let pixels = run.readings.get(&format!("{name} pixels"))?;
            let each = *cost as f64 / pixels as f64;
            println!("{name:<24} {:>7} {pixels:>7} {each:>8.0}", millions(*cost, 3));
        }
    }
    Ok(())
}
