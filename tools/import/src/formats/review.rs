//! What is mended or remarked on in a model of any format.

use glam::Vec2;

use crate::asset::Asset;
use crate::error::error;
use crate::files::Source;
use crate::limits;

pub fn apply(asset: &mut Asset, source: &mut Source) {
    let is_usable = |uv: Vec2| limits::check_numbers(uv.as_dvec2().to_array()).is_ok();
    let uv_sets = asset.materials.iter_mut().map(|material| material.maps().map(|map| map.uv_set));
    let uv_sets: Vec<Vec<usize>> = uv_sets.map(Iterator::collect).collect();
    // For each material, whether all its vertices are black; `None` if it has none.
    let (mut black, mut lost) = (vec![None; asset.materials.len()], false);
    for mesh in &mut asset.meshes {
        for triangle in &mesh.triangles {
            let material = triangle.material as usize;
            for vertex in mesh.corners(triangle) {
                *black[material].get_or_insert(true) &= vertex.color[..3] == [0; 3];
                lost |= uv_sets[material].iter().any(|&set| !is_usable(vertex.uv[set]));
            }
        }
        let uvs = mesh.vertices.iter_mut().flat_map(|vertex| &mut vertex.uv);
        uvs.filter(|uv| !is_usable(**uv)).for_each(|uv| *uv = Vec2::ZERO);
    }
    if lost {
        source.warn(error!("some texture coordinates are not finite, and count as 0"));
    }
    let hides_a_texture = (black.iter().zip(&asset.materials))
        .any(|(&black, material)| black == Some(true) && material.color_map.is_some());
    if hides_a_texture || !black.contains(&Some(false)) {
        source.warn(error!(
            "a material shows black, because its vertex colours are all black and multiply it; \
             export the model without them"
        ));
    }
}
