//! Ordering a cluster's triangles in strips. Anti-aliasing skips the edge between two that follow
//! each other, and finds it soonest between the second's first two corners.

/// The `triangles` that `run` names, in strips, each with the corner that it should start at.
pub fn order(run: &[usize], triangles: &[[u32; 3]]) -> Vec<(usize, usize)> {
    let edge = |t: usize, k: usize| [triangles[t][k], triangles[t][(k + 1) % 3]];
    // The edge of `to` that `from` has the other way round.
    let shared = |from: usize, to: usize| {
        (0..3).find(|&k| (0..3).map(|j| edge(from, j)).any(|[a, b]| [b, a] == edge(to, k)))
    };
    let (mut left, mut strips) = (run.to_vec(), Vec::<(usize, usize)>::new());
    while let [first, ..] = left[..] {
        let beside = |t: usize| left.iter().filter_map(move |&to| Some((to, shared(t, to)?)));
        // A triangle with few neighbours left would soon be stranded.
        let loneliest = |&(t, _): &(usize, usize)| beside(t).count();
        let onward = strips.last().and_then(|&(last, _)| beside(last).min_by_key(loneliest));
        // A new strip starts near the front, which keeps together triangles that share vertices.
        let next = onward.unwrap_or_else(|| {
            let (mut start, mut passed) = (first, vec![first]);
            while let Some((to, _)) =
                beside(start).filter(|(to, _)| !passed.contains(to)).min_by_key(loneliest)
                && beside(start).count() > 1
            {
                start = to;
                passed.push(to);
            }
            (start, 0)
        });
        left.retain(|&t| t != next.0);
        strips.push(next);
    }
    strips
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_shuffled_fan_becomes_one_strip() {
        let fan = [4, 1, 6, 3, 7, 2, 5].map(|rim| [0, rim, rim + 1]);
        let strip = super::order(&Vec::from_iter(0..fan.len()), &fan);
        assert_eq!(strip.len(), fan.len());
        for pair in strip.windows(2) {
            let (last, (next, start)) = (fan[pair[0].0], pair[1]);
            assert!((start..start + 2).all(|corner| last.contains(&fan[next][corner % 3])));
        }
    }
}
