//! Triangles whose corners are given on the screen.
//!
//! They are taken back into view space, so that the one clipper and the frame's depths serve.

use core::mem::MaybeUninit;

use super::assembler::Assembler;
use super::cluster_culler::Group;
use super::source::Source;
use super::{Draw, Pass, View};
use crate::arch::Frustum;
use crate::arch::GridMap;
use crate::list::{FaceWriter, PIXEL, SUBPIXEL_BITS};
use crate::math::reciprocal::quotient;
use crate::math::wide::{bit_length, mul_wide, narrow};

/// Half the guard band is two to this power in sub-pixels.
const GUARD_BITS: i32 = super::MAX_SIDE.ilog2() as i32 - 1 + SUBPIXEL_BITS as i32;

/// x and y in pixels and one over the distance, all in 16.16.
pub type ScreenPlace = [i32; 3];

impl<'a> Pass<'_, 'a> {
    /// Lists triangles over the places that `place` gives, which has none for every index past the
    /// last.
    #[inline(never)]
    pub fn draw_on_screen(
        &mut self,
        triangles: &[[u16; 3]],
        place: &dyn Fn(u16) -> Option<ScreenPlace>,
        draw: &Draw<'_, 'a>,
    ) {
        let (view, region) = (self.view, self.region);
        if !self.list.wants(draw.call.layer) {
            return;
        } else if let Some(estimate) = &mut self.estimate {
            return estimate.add(region, draw.call.format.words(triangles.len(), triangles.len()));
        }
        let reach = (0..=u16::MAX).map_while(place).fold(0, |reach, place| {
            let ([x, y], distance) = (offsets(view, &place), distance(view, &place));
            let outward = bit_length((x.unsigned_abs() | y.unsigned_abs()).into()) - GUARD_BITS;
            reach | distance.abs().max(view.fixed_w.unwrap_or(0)) << outward.clamp(0, 8)
        });
        let unit = view.unit_for(&[reach, 0, 0]);
        let locate = |index: u16| {
            let length = |bits: i64| narrow(bits, -unit - view.depth_shift);
            let place = &place(index)?;
            let z = length(distance(view, place));
            let w = view.fixed_w.map_or(z, length);
            let [x, y] =
                offsets(view, place).map(|along| (mul_wide(along, w) >> GUARD_BITS) as i32);
            Some([x, y, z])
        };
        let source = &Source {
            positions: &[],
            to_view: &GridMap { rows: [[0; 3]; 3], offset: [0; 3] },
            frustum: &Frustum::new(view, unit),
            view,
            triangles,
            welded: triangles,
            mirrored: false,
            locate: Some(&locate),
        };
        let (is_first, counted) = (self.counted_from == 0, self.counted(view.screen.rows));
        let assembler = &mut Assembler::new(
            FaceWriter::new(&mut self.list, &draw.call, triangles.len()),
            source,
            draw,
            region,
            counted,
            self.joins,
        );
        let group = &mut Group { triangles: 0..triangles.len(), two_sided: true, cluster: None };
        assembler.triangles(source.culler(&mut MaybeUninit::uninit()), group);
        self.stats.objects = self.stats.objects.wrapping_add(is_first.into());
        self.stats
            .add_triangles(if is_first { triangles.len() as u32 } else { 0 }, &assembler.tally);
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
