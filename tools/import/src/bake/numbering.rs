//! Numbering a mesh's vertices for the renderer's post-transform cache.
//!
//! One *primary* vertex for each position comes first, in order of use, and the welded triangles
//! name only those. Vertices that differ from one in anything but position follow them all.

use fixel::Mesh;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy)]
enum Number {
    Primary(usize),
    Other(usize),
}

/// Numbers vertices as triangles are added, playing the renderer's cache along.
pub struct Numbering<'p> {
    /// For each given vertex, an id of its position.
    positions: &'p [u32],
    /// The given vertex that has each number.
    primaries: Vec<u32>,
    others: Vec<u32>,
    /// The latest primary at each position, and the latest number of each given vertex.
    primary_at: FxHashMap<u32, usize>,
    numbers: FxHashMap<u32, Number>,
    /// The position in each entry.
    cache: [Option<u32>; Mesh::CACHE],
    /// Each corner's own number, and its primary.
    triangles: Vec<[(Number, usize); 3]>,
}

impl<'p> Numbering<'p> {
    pub fn new(positions: &'p [u32]) -> Self {
        Self {
            positions,
            primaries: Vec::new(),
            others: Vec::new(),
            primary_at: FxHashMap::default(),
            numbers: FxHashMap::default(),
            cache: [None; Mesh::CACHE],
            triangles: Vec::new(),
        }
    }

    /// How many vertices it has numbered.
    pub fn len(&self) -> usize {
        self.primaries.len() + self.others.len()
    }

    /// Adds the triangles of one cluster.
    pub fn add(&mut self, triangles: &[[u32; 3]]) {
        let position = |&vertex: &u32| self.positions[vertex as usize];
        let positions: Vec<u32> = triangles.as_flattened().iter().map(position).collect();
        for (n, triangle) in triangles.iter().enumerate() {
            let corners = triangle.map(|vertex| self.number(vertex, &positions[3 * n..]));
            self.triangles.push(corners);
        }
    }

    /// A position that has left the cache must be projected again whatever its number. It is
    /// written again only if its old number would push out one that is `ahead` in this cluster.
    fn number(&mut self, vertex: u32, ahead: &[u32]) -> (Number, usize) {
        let position = self.positions[vertex as usize];
        let harmless = |primary: &usize| {
            self.cache[primary % Mesh::CACHE]
                .is_none_or(|held| held == position || !ahead.contains(&held))
        };
        let primary =
            self.primary_at.get(&position).copied().filter(harmless).unwrap_or_else(|| {
                let primary = self.primaries.len();
                self.primaries.push(vertex);
                self.primary_at.insert(position, primary);
                self.numbers.insert(vertex, Number::Primary(primary));
                primary
            });
        self.cache[primary % Mesh::CACHE] = Some(position);
        let number = self.numbers.entry(vertex).or_insert_with(|| {
            self.others.push(vertex);
            Number::Other(self.others.len() - 1)
        });
        (*number, primary)
    }

    /// The given vertex that has each number, the triangles, and the welded ones if they differ.
    pub fn finish(self) -> (Vec<u32>, Vec<[u16; 3]>, Vec<[u16; 3]>) {
        let own = |(number, _)| match number {
            Number::Primary(primary) => primary as u16,
            Number::Other(other) => (self.primaries.len() + other) as u16,
        };
        let triangles: Vec<_> = self.triangles.iter().map(|corners| corners.map(own)).collect();
        let mut welded: Vec<_> = self
            .triangles
            .iter()
            .map(|corners| corners.map(|(_, primary)| primary as u16))
            .collect();
        if welded == triangles {
            welded.clear();
        }
        ([self.primaries, self.others].concat(), triangles, welded)
    }
}
