//! A model whose parts keep the names that they have in its file.

use super::names::find;
use crate::{Frame, Material, Model, Transform};

/// A model with the names of its parts: `include_model!("x.glb", keep_parts)`.
///
/// Its look-up is a `const fn`, so in a `const` a wrong name stops the build.
#[derive(Clone, Copy, Debug)]
pub struct Assembly<'a> {
    /// All the parts.
    pub model: Model<'a>,
    /// In the file's order, parents before their children.
    pub groups: &'a [Group<'a>],
}

/// The parts of an [`Assembly`] that have one name: a node's, with those of its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group<'a> {
    /// The name in the file.
    pub name: &'a str,
    /// The index of its first part in the model.
    pub first: usize,
    /// How many parts it has.
    pub count: usize,
}

impl<'a> Assembly<'a> {
    /// The first group of this name, as a model in the assembly's space.
    pub const fn part(&self, name: &str) -> Option<Model<'a>> {
        let Some((_, group)) = find!(self.groups, name) else { return None };
        let Some((_, rest)) = self.model.parts.split_at_checked(group.first) else { return None };
        let Some((parts, _)) = rest.split_at_checked(group.count) else { return None };
        Some(if self.model.is_sorted() { Model::new(parts).sorted() } else { Model::new(parts) })
    }

    /// The name of the innermost group that holds a part, such as [`Hit::part`](super::Hit::part).
    /// It is empty if none does.
    pub fn name_of(&self, part: usize) -> &'a str {
        let holds = |group: &&Group| part.checked_sub(group.first).is_some_and(|i| i < group.count);
        self.groups.iter().rfind(holds).map_or("", |group| group.name)
    }

    /// As [`Frame::draw_with`], by each part's [name](Self::name_of).
    pub fn draw_with(
        &self,
        frame: &mut Frame<'_, 'a>,
        pose: Transform,
        change: impl Fn(&str, Material<'a>) -> Option<Material<'a>>,
    ) {
        frame.draw_with(&self.model, pose, |index, material| change(self.name_of(index), material));
    }
}
