//! Fitting rectangles into a texture.

use glam::{I64Vec2, UVec2};

/// Up to so many texels, speed counts for more than flash.
const NEGLIGIBLE_AREA: u32 = 1024;

/// Where rectangles lie in a texture.
pub struct Packing {
    pub size: UVec2,
    /// The top left corner of each, inside its border.
    pub corners: Vec<I64Vec2>,
    /// Whether the outer borders are left off, for clamping to stand in for.
    pub is_clamped: bool,
}

/// The smallest texture, of at most `most_side` a side and `most_area` texels, that holds
/// rectangles of these sizes with a border of one texel round each.
pub fn pack(sizes: &[I64Vec2], most_side: u32, most_area: u32) -> Option<Packing> {
    let sides = || (0..=most_side.ilog2()).map(|bits| 1 << bits);
    let mut choices: Vec<UVec2> =
        sides().flat_map(|x| sides().map(move |y| UVec2::new(x, y))).collect();
    choices.retain(|size| size.element_product() <= most_area);
    let mut choices: Vec<_> =
        choices.iter().flat_map(|&size| [(size, false), (size, true)]).collect();
    // Repeating is quicker to draw than clamping, and a square is kinder to a flash cache.
    choices.sort_by_key(|&(size, is_clamped)| {
        let area = size.element_product();
        (area.max(NEGLIGIBLE_AREA), is_clamped, area, size.max_element())
    });
    let mut tallest_first: Vec<usize> = (0..sizes.len()).collect();
    tallest_first.sort_by_key(|&index| (-sizes[index].y, -sizes[index].x));
    choices.into_iter().find_map(|(size, is_clamped)| {
        let overhang = i64::from(is_clamped);
        let mut skyline = vec![0; size.x as usize + 2 * overhang as usize];
        let mut corners = vec![I64Vec2::ZERO; sizes.len()];
        for &index in &tallest_first {
            let height = i64::from(size.y) + 2 * overhang;
            corners[index] = place(&mut skyline, height, sizes[index] + 2)? + 1 - overhang;
        }
        Some(Packing { size, corners, is_clamped })
    })
}

/// Puts a rectangle where it lies nearest to row 0. `skyline` has the first free row of each column.
fn place(skyline: &mut [i64], height: i64, size: I64Vec2) -> Option<I64Vec2> {
    let width = usize::try_from(size.x).ok()?;
    let steps =
        (0..=skyline.len().checked_sub(width)?).filter(|&x| x == 0 || skyline[x] != skyline[x - 1]);
    let (y, x) = steps.filter_map(|x| Some((*skyline[x..x + width].iter().max()?, x))).min()?;
    skyline[x..x + width].fill(y + size.y);
    (y + size.y <= height).then_some(I64Vec2::new(x as i64, y))
}
