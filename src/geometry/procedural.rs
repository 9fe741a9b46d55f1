//! Triangles whose positions are worked out as they are drawn.

use super::source::Source;
use super::{Draw, Pass};
use crate::math::{Aabb, Transform, Vec3};
use crate::scene::{Grid, Mesh};

impl<'a> Pass<'_, 'a> {
    /// Lists triangles over the points that `position` gives, in the object's space. It has none
    /// for every index past the last. They are snapped to a grid, as a mesh's are.
    #[inline(never)]
    pub fn draw_procedural(
        &mut self,
        triangles: &[[u16; 3]],
        position: &dyn Fn(u16) -> Option<Vec3>,
        pose: &Transform,
        draw: &Draw<'_, 'a>,
    ) {
        let Some(bounds) = Aabb::from_points((0..=u16::MAX).map_while(position)) else { return };
        let grid = Grid::holding(&bounds);
        let corners = [grid.snap(bounds.max), grid.snap(bounds.min)];
        let radius = Mesh::new(grid, &corners, &[]).radius.saturating_add(2);
        let mesh = Mesh { grid, radius, triangles, ..Mesh::EMPTY };
        self.admit(&mesh, pose, draw.call.layer, |pass, object| {
            let to_view = &object.placement.to_view;
            let locate = |index| Some(to_view.apply_cold(&grid.snap(position(index)?)));
            let source = &Source { locate: Some(&locate), ..Source::of(pass.view, object) };
            pass.draw_from(object, source, draw);
        });
    }
}
