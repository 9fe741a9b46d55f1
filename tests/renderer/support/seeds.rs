//! Which random cases are run.

use std::env;
use std::panic::{self, AssertUnwindSafe};

fn setting(name: &str) -> Option<f64> {
    env::var(name).ok().map(|number| number.parse().unwrap())
}

/// The share of a test's seeds that are run in turn: `FIXEL_EFFORT`, or none beside `FIXEL_SEED`.
pub fn effort() -> f64 {
    setting("FIXEL_SEED").map_or(setting("FIXEL_EFFORT").unwrap_or(1.0), |_| 0.0)
}

/// Runs `case` with each of `count` seeds, times `FIXEL_EFFORT`; or with `FIXEL_SEED` alone.
pub fn for_each(count: u64, case: impl Fn(u64)) {
    let all = 0..(count as f64 * effort()).ceil() as u64;
    let seeds = setting("FIXEL_SEED").map_or(all, |seed| seed as u64..seed as u64 + 1);
    let fails = |&seed: &u64| panic::catch_unwind(AssertUnwindSafe(|| case(seed))).is_err();
    let failed: Vec<u64> = seeds.filter(fails).take(20).collect();
    assert!(failed.is_empty(), "failed with the seeds {failed:?}");
}
