//! Ordering things for blending.

use crate::math::Vec3;
use crate::math::wide::dot_wide;
use crate::scene::Camera;

/// Sorts `items` so that the farthest ahead of `camera` comes first, as blending needs.
///
/// Do this before the frame. It is quickest when they are nearly in order from the frame before.
pub fn sort_back_to_front<T>(items: &mut [T], camera: &Camera, position: impl Fn(&T) -> Vec3) {
    let back = camera.rotation.inverse().rows[2];
    let nearness = |item: &T| dot_wide(&back, &position(item).to_bits());
    // Shell's sort, since those of `core` can panic.
    for gap in [701, 132, 23, 4, 1] {
        for end in gap..items.len() {
            let mut later = end;
            while let Some([first, .., second]) =
                later.checked_sub(gap).and_then(|start| items.get_mut(start..=later))
                && nearness(first) > nearness(second)
            {
                core::mem::swap(first, second);
                later -= gap;
            }
        }
    }
}
