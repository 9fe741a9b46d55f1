//! The node tree, and where each node rests.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf_json::{Index, Node, Root};

use super::data::Data;
use super::get;
use crate::error::{ensure, error};
use crate::{Result, limits};

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";
pub const VISIBILITY: &str = "KHR_node_visibility";

/// The file's nodes, checked to form a tree. Every index is one of the file's.
pub struct Tree {
    pub parents: Vec<Option<usize>>,
    /// Every node, depth first.
    pub order: Vec<usize>,
    /// From each node's space to the model's.
    pub places: Vec<DAffine3>,
}

impl Tree {
    pub fn new(root: &Root) -> Result<Self> {
        let mut parents = vec![None; root.nodes.len()];
        for (index, node) in root.nodes.iter().enumerate() {
            for &child in node.children.iter().flatten() {
                get(&root.nodes, child, "nodes")
                    .map_err(|error| error.at(format_args!("nodes[{index}]")))?;
                if parents[child.value()].replace(index).is_some() {
                    let cause = error!(
                        "the node has two parents or is part of a cycle; nodes must form a tree"
                    );
                    return Err(cause.at(format_args!("nodes[{child}]")));
                }
            }
        }
        let order = depth_first(root, (0..parents.len()).filter(|&node| parents[node].is_none()));
        let mut places = vec![None; parents.len()];
        for &node in &order {
            let outer = parents[node].and_then(|parent| places[parent]);
            places[node] = Some(outer.unwrap_or(DAffine3::IDENTITY) * local(&root.nodes[node]));
        }
        // With one parent each, the nodes that no root leads to are on or under a cycle.
        if let Some(index) = places.iter().position(Option::is_none) {
            return Err(error!("the node tree has a cycle").at(format_args!("nodes[{index}]")));
        }
        Ok(Self { parents, order, places: places.into_iter().flatten().collect() })
    }

    /// The nodes of the default scene, or all if the file has no scenes.
    pub fn shown(&self, root: &Root) -> Result<Vec<usize>> {
        let Some(scene) = root.scene.or((!root.scenes.is_empty()).then(|| Index::new(0))) else {
            return Ok(self.order.clone());
        };
        let tops = &get(&root.scenes, scene, "scenes")?.nodes;
        tops.iter().try_for_each(|&top| get(&root.nodes, top, "nodes").map(drop))?;
        Ok(depth_first(root, tops.iter().map(Index::value)))
    }
}

/// `tops` and all that hangs from them, each once.
fn depth_first(root: &Root, tops: impl DoubleEndedIterator<Item = usize>) -> Vec<usize> {
    let mut pending: Vec<usize> = tops.rev().collect();
    let (mut order, mut seen) = (Vec::new(), vec![false; root.nodes.len()]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut seen[node], true) {
            order.push(node);
            pending.extend(root.nodes[node].children.iter().flatten().rev().map(Index::value));
        }
    }
    order
}

pub fn is_hidden(node: &Node) -> bool {
    let extension = node.extensions.as_ref().and_then(|all| all.others.get(VISIBILITY));
    extension.is_some_and(|extension| extension["visible"] == false)
}

/// From a node's space to its parent's.
pub fn local(node: &Node) -> DAffine3 {
    if let Some(matrix) = node.matrix {
        return DAffine3::from_mat4(DMat4::from_cols_array(&matrix.map(f64::from)));
    }
    let (scale, rotation, translation) = parts(node);
    DAffine3::from_scale_rotation_translation(scale, rotation, translation)
}

/// The scale, rotation and translation of a node that has no matrix.
pub fn parts(node: &Node) -> (DVec3, DQuat, DVec3) {
    let vector =
        |v: Option<[f32; 3]>, default| v.map_or(default, |v| DVec3::from(v.map(f64::from)));
    (
        vector(node.scale, DVec3::ONE),
        node.rotation.map_or(DQuat::IDENTITY, |q| rotation(&q.0.map(f64::from))),
        vector(node.translation, DVec3::ZERO),
    )
}

fn rotation(xyzw: &[f64]) -> DQuat {
    DQuat::from_vec4(DVec4::from_slice(xyzw).normalize_or(DVec4::W))
}

/// Where in a node's space the copies of its mesh are, if it has the instancing extension.
pub fn instances(node: &Node, data: &mut Data) -> Result<Option<Vec<DAffine3>>> {
    let extension = node.extensions.as_ref().and_then(|all| all.others.get(INSTANCING));
    let Some(attributes) = extension.map(|extension| &extension["attributes"]) else {
        return Ok(None);
    };
    let mut read = |name: &str, width| {
        let index = serde_json::from_value(attributes[name].clone()).ok();
        index.map(|index| data.accessor(index, width..=width)).transpose()
    };
    let lists = [read("SCALE", 3)?, read("ROTATION", 4)?, read("TRANSLATION", 3)?];
    let lengths = || lists.iter().flatten().map(|list| list.len());
    let count = lengths().max().unwrap_or(1);
    ensure!(lengths().all(|length| length == count), "its instances' attributes differ in count");
    limits::check(count, limits::TRIANGLES, "instances")?;
    let instance = |n| {
        let [scale, turn, shift] = lists.each_ref().map(|list| Some(list.as_ref()?.get(n)));
        DAffine3::from_scale_rotation_translation(
            scale.map_or(DVec3::ONE, DVec3::from_slice),
            turn.map_or(DQuat::IDENTITY, rotation),
            shift.map_or(DVec3::ZERO, DVec3::from_slice),
        )
    };
    Ok(Some((0..count).map(instance).collect()))
}
