//! Finding the things that a user names.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::error::ensure;

/// A message lists at most this many.
const MOST_LISTED: usize = 200;

/// The indices of the `names` that are `wanted`, or failing that differ from it only in case.
/// If there are none, the error lists every `kind` of thing there is.
pub fn find(names: &[&str], wanted: &str, kind: &str) -> Result<Vec<usize>> {
    let all = |same: &dyn Fn(&str) -> bool| -> Vec<usize> {
        (0..names.len()).filter(|&index| !names[index].is_empty() && same(names[index])).collect()
    };
    let mut found = all(&|name| name == wanted);
    if found.is_empty() {
        let loosely = wanted.trim().to_lowercase();
        found = all(&|name| name.to_lowercase() == loosely);
    }
    ensure!(!found.is_empty(), "there is no {kind} {wanted:?}; {}", listed(names, kind));
    Ok(found)
}

/// For each of `names`, whether it is one of those `wanted`.
pub fn chosen(names: &[&str], wanted: &[String], kind: &str) -> Result<Vec<bool>> {
    let mut chosen = vec![false; names.len()];
    for wanted in wanted {
        find(names, wanted, kind)?.into_iter().for_each(|index| chosen[index] = true);
    }
    Ok(chosen)
}

fn listed(names: &[&str], kind: &str) -> String {
    let mut seen = FxHashSet::default();
    let distinct = names.iter().filter(|&name| !name.is_empty() && seen.insert(name));
    let quoted: Vec<String> = distinct.take(MOST_LISTED).map(|name| format!("{name:?}")).collect();
    if quoted.is_empty() {
        format!("the file names no {kind}s")
    } else {
        format!("the {kind}s are {}", quoted.join(", "))
    }
}
