//! Keeping the groups that the file shows and the user wants.

use crate::asset::Asset;
use crate::error::ensure;
use crate::{Options, Result, names};

/// What is said of a group overrides what is said of its parent, so a hidden one can be asked for.
pub fn apply(asset: &mut Asset, options: &Options) -> Result<()> {
    let all: Vec<&str> = asset.groups.iter().map(|group| group.name.as_str()).collect();
    let wanted = names::chosen(&all, &options.nodes, "node")?;
    let skipped = names::chosen(&all, &options.skip_nodes, "node")?;
    let mut kept: Vec<bool> = Vec::new();
    for (index, group) in asset.groups.iter().enumerate() {
        let inherited = group.parent.map_or(options.nodes.is_empty(), |up| kept[up as usize]);
        kept.push(!skipped[index] && (wanted[index] || inherited && !group.hidden));
    }
    if kept.contains(&false) {
        for mesh in &mut asset.meshes {
            mesh.triangles.retain(|triangle| kept[triangle.group as usize]);
        }
        asset.meshes.retain(|mesh| !mesh.triangles.is_empty());
        ensure!(!asset.meshes.is_empty(), "every face is in a node that is hidden or left out");
    }
    Ok(())
}
