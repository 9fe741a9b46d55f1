//! Triangles that close the holes of a surface.

use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::asset::area_vector;

/// Finding the least area takes the cube of a rim's length, so a longer rim is halved first.
const LONGEST_RIM: usize = 48;

/// With these added, every edge is run along as often one way as the other. `faces` are of points,
/// whose places are in `positions`.
pub fn find(faces: &[[u32; 3]], positions: &[DVec3]) -> Vec<[DVec3; 3]> {
    let mut caps = Vec::new();
    for rim in rims(faces) {
        fill(&rim.iter().map(|&point| positions[point as usize]).collect::<Vec<_>>(), &mut caps);
    }
    caps
}

/// The loops of edges that lack a face, each in the order in which that face would have them.
pub fn rims(faces: &[[u32; 3]]) -> Vec<Vec<u32>> {
    let mut excess = FxHashMap::<_, i32>::default();
    for &[a, b, c] in faces {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *excess.entry((from.min(to), from.max(to))).or_default() += from.cmp(&to) as i32;
        }
    }
    let mut onward = FxHashMap::<u32, Vec<u32>>::default();
    for ((low, high), excess) in excess.into_iter().filter(|edge| edge.1 != 0) {
        let (from, to) = if excess > 0 { (low, high) } else { (high, low) };
        onward
            .entry(from)
            .or_default()
            .extend(std::iter::repeat_n(to, excess.unsigned_abs() as usize));
    }
    onward.values_mut().for_each(|ends| ends.sort_unstable());
    let mut starts: Vec<u32> = onward.keys().copied().collect();
    starts.sort_unstable();

    // As many edges leave each point as reach it, so a walk can end only where it began.
    let (mut rims, mut places) = (Vec::new(), FxHashMap::default());
    for start in starts {
        let mut path = vec![start];
        places.insert(start, 0);
        while let Some(next) = onward.get_mut(&path[path.len() - 1]).and_then(Vec::pop) {
            match places.get(&next).filter(|&&place| path.get(place) == Some(&next)) {
                Some(&place) => {
                    rims.push(path[place..].to_vec());
                    path.truncate(place + 1);
                }
                None => {
                    places.insert(next, path.len());
                    path.push(next);
                }
            }
        }
    }
    rims
}

/// The triangles of least area, as in Barequet and Sharir's hole filling. They are flat wherever
/// the rim is, and have no area along a mere crack.
fn fill(rim: &[DVec3], caps: &mut Vec<[DVec3; 3]>) {
    let count = rim.len();
    if count > LONGEST_RIM {
        fill(&rim[..=count / 2], caps);
        return fill(&[&rim[count / 2..], &rim[..1]].concat(), caps);
    }
    // For the stretch from i to j: its least area, and the third corner of the triangle on i and j.
    let mut best = vec![vec![(0.0, 0); count]; count];
    for (i, j) in (2..count).flat_map(|span| (span..count).map(move |j| (j - span, j))) {
        let area = |k: usize| area_vector([rim[i], rim[k], rim[j]]).length();
        let choices = (i + 1..j).map(|k| (best[i][k].0 + best[k][j].0 + area(k), k));
        best[i][j] = choices.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    }
    let mut stretches = vec![(0, count - 1)];
    while let Some((i, j)) = stretches.pop() {
        if j > i + 1 {
            let k = best[i][j].1;
            caps.push([rim[i], rim[k], rim[j]]);
            stretches.extend([(i, k), (k, j)]);
        }
    }
}
