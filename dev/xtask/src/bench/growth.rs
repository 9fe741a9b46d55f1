//! What each kind of work costs at its usual size, and at ten times that.

use anyhow::{Result, bail};

use super::{Ledger, Options, millions, profile, program};

/// Each measures its cases twice: at the usual size, and later at ten times it.
const PROGRAMS: [&str; 3] = ["growth-queries", "growth-meshes", "growth-frames"];
/// The name of each case in its program, and what it is at the usual size.
pub const CASES: [(&str, &str); 14] = [
    ("ray", "A ray of 0.4 units, in a level of 2,400 triangles"),
    ("slide", "A sphere's slide into a corner of that level"),
    ("height-grid", "`HeightGrid::set` for 32x32 vertices"),
    ("smooth-normals", "`smooth_normals` for 32x32 vertices"),
    ("skinning", "Posing the dinosaur's 500 triangles on 15 joints"),
    ("morphing", "The same with a morph target"),
    ("lines", "A frame of 300 lines"),
    ("particles", "A frame of 200 particles"),
    ("objects", "A frame of 160 cubes"),
    ("billboards", "A frame of 30 alpha-tested billboards"),
    ("detail", "A frame of 20 models with two levels of detail"),
    ("faded", "A frame of a tractor drawn with `draw_faded`"),
    ("terrain", "A frame of terrain of 64x64 cells"),
    ("no-normals", "A frame of 224 Gouraud triangles without normals"),
];
/// M0+ cycles at the usual size.
const BUDGETS: [(&str, u64); 2] = [("ray", 40_000), ("smooth-normals", 1_200_000)];
/// The most that ten times the work should multiply the cost by.
const GROWTH_BUDGET: f64 = 13.0;

/// A case's rows in the recorded figures.
pub fn keys(case: &str) -> [String; 2] {
    [format!("growth/{case}"), format!("growth/{case}-x10")]
}

pub fn run(options: &Options, ledger: &mut Ledger) -> Result<()> {
    println!("Growth: emulated, in millions.");
    println!("case            core      usual  recorded  ten times  recorded  growth");
    for core in options.cores() {
        let runs = program::run(core, &program::build_own(core, &PROGRAMS)?)?;
        let costs = runs.iter().flat_map(|run| {
            let costs = run.readings.costs.iter().enumerate();
            costs.map(move |(index, (name, cost))| (name, *cost, run, index))
        });
        for (case, _) in CASES {
            let found = Vec::from_iter(costs.clone().filter(|(name, ..)| *name == case));
            let [(_, usual, ..), (_, tenfold, run, index)] = found[..] else {
                bail!("the firmware did not measure `{case}` twice");
            };
            let [small, large] = keys(case).map(|key| ledger.figures.get(&key, core)[0]);
            let [a, b, c, d] = [Some(usual), small, Some(tenfold), large].map(|n| millions(n, 3));
            let (name, growth) = (core.name(), tenfold as f64 / usual as f64);
            let remark = if growth > GROWTH_BUDGET { "  over budget" } else { "" };
            println!("{case:<15} {name:<6} {a:>8} {b:>9} {c:>10} {d:>9} {growth:>6.1}x{remark}");
            profile::print(run, index, None, options)?;
            for (key, cost) in keys(case).iter().zip([usual, tenfold]) {
                ledger.enter(key, core, [Some(cost), None, None, None]);
            }
        }
    }
    for (case, budget) in BUDGETS {
        let core = super::Core::M0plus;
        ledger.limit(case, core, ledger.figures.get(&keys(case)[0], core)[0].unwrap_or(0), budget);
    }
    Ok(())
}
