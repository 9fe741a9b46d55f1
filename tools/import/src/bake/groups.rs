//! The names of a model's parts.

use crate::asset::Group;

/// The data of a `fixel::toolkit::Group`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BakedGroup {
    /// The name in the file.
    pub name: String,
    /// The index of its first part.
    pub first: usize,
    /// How many parts it has, with those of its children.
    pub count: usize,
}

/// A depth-first order of groups, in which each is next to all that is part of it.
pub struct Order<'a> {
    groups: &'a [Group],
    ranks: Vec<usize>,
    /// How many groups each has, counting itself.
    sizes: Vec<usize>,
}

impl<'a> Order<'a> {
    pub fn new(groups: &'a [Group]) -> Self {
        let mut sizes = vec![1; groups.len()];
        for (index, group) in groups.iter().enumerate().rev() {
            group.parent.iter().for_each(|&parent| sizes[parent as usize] += sizes[index]);
        }
        // The next free rank within each group, and outside them all.
        let (mut ranks, mut within, mut outside) = (Vec::new(), Vec::new(), 0);
        for (group, size) in groups.iter().zip(&sizes) {
            let next = group.parent.map_or(&mut outside, |parent| &mut within[parent as usize]);
            let rank = std::mem::replace(next, *next + size);
            ranks.push(rank);
            within.push(rank + 1);
        }
        Self { groups, ranks, sizes }
    }

    pub fn rank(&self, group: u32) -> usize {
        self.ranks.get(group as usize).copied().unwrap_or_default()
    }

    /// The groups that have a name of their own and any of the parts, whose ranks these are.
    pub fn bake(&self, parts: &[usize]) -> Vec<BakedGroup> {
        let bake = |(index, Group { name, parent, .. }): (usize, &Group)| {
            let [first, end] = [self.ranks[index], self.ranks[index] + self.sizes[index]]
                .map(|rank| parts.partition_point(|&part| part < rank));
            let is_own = parent.is_none_or(|parent| self.groups[parent as usize].name != *name);
            (is_own && !name.is_empty() && end > first).then(|| BakedGroup {
                name: name.clone(),
                first,
                count: end - first,
            })
        };
        self.groups.iter().enumerate().filter_map(bake).collect()
    }
}
