//! Triangles whose corners are given on the screen.
//!
//! They are taken back into view space, so that the one clipper and the frame's depths serve.

use super::clip::{Polygon, clip_triangle};
use super::face::{columns, for_each_piece, rows};
use super::frustum::Frustum;
use super::{Face, View};
use crate::list::{Extent, PIXEL, SUBPIXEL_BITS};
use crate::math::reciprocal::quotient;
use crate::math::wide::{bit_length, mul_wide, times_two_to};

/// Half the guard band is two to this power in sub-pixels.
const GUARD_BITS: i32 = super::MAX_SIDE.ilog2() as i32 - 1 + SUBPIXEL_BITS as i32;

/// x and y in pixels and one over the distance, all in 16.16.
pub type ScreenPlace = [i32; 3];

/// The unit of view space that some places on the screen share.
pub struct Screen<'v> {
    view: &'v View,
    frustum: Frustum,
    exponent: i32,
}

impl<'v> Screen<'v> {
    pub fn new(view: &'v View, places: impl Iterator<Item = ScreenPlace>) -> Self {
        let reach = places.fold(0, |reach, place| {
            let ([x, y], distance) = (offsets(view, &place), distance(view, &place));
            let outward = bit_length((x.unsigned_abs() | y.unsigned_abs()).into()) - GUARD_BITS;
            reach | distance.abs().max(view.fixed_w.unwrap_or(0)) << outward.clamp(0, 8)
        });
        let unit = view.unit_for(&[reach, 0, 0]);
        Self { view, frustum: Frustum::new(view, unit), exponent: -unit - view.depth_shift }
    }

    fn locate(&self, place: &ScreenPlace) -> [i32; 3] {
        let length = |bits: i64| times_two_to(bits, self.exponent) as i32;
        let z = length(distance(self.view, place));
        let w = self.view.fixed_w.map_or(z, length);
        let [x, y] =
            offsets(self.view, place).map(|along| (mul_wide(along, w) >> GUARD_BITS) as i32);
        [x, y, z]
    }

    /// Calls `emit` with each piece of a triangle that covers any of the screen. A piece's weights
    /// refer to `places`.
    pub fn for_each_face(&self, places: &[ScreenPlace; 3], emit: &mut dyn FnMut(&Face)) {
        let mut polygon = Polygon::new();
        clip_triangle(&self.frustum, &places.map(|place| self.locate(&place)), &mut polygon);
        let (screen, triangle) = (self.view.screen, &[0, 1, 2]);
        for_each_piece(&self.frustum, &polygon, triangle, &mut |corners, area, weights| {
            let (points, area) = (corners.map(|corner| corner.point), area.unsigned_abs());
            let extent = Extent { rows: rows(points, 0), columns: columns(points, 0) };
            if area != 0
                && !extent.rows.within(screen.rows).is_empty()
                && !extent.columns.within(screen.columns).is_empty()
            {
                emit(&Face {
                    back: false,
                    corners,
                    extent,
                    area,
                    triangle,
                    weights: Some(weights),
                });
            }
        });
    }
}

/// From the middle of the picture, in sub-pixels.
fn offsets(view: &View, place: &ScreenPlace) -> [i32; 2] {
    let offset =
        |along: i32, center: i32| (((along >> (15 - SUBPIXEL_BITS)) + 1) >> 1) - PIXEL / 2 - center;
    [offset(place[0], view.center[0]), offset(place[1], view.center[1])]
}

/// In the world's bits, and kept between the near and far planes.
fn distance(view: &View, &[_, _, reciprocal]: &ScreenPlace) -> i64 {
    quotient(1, reciprocal.max(1) as u64, 32).min(view.far).max(view.near.into())
}
