//! A face, set up for drawing.

use core::mem::MaybeUninit;

use crate::arch::{self, Solver};
use crate::list::{Canvas, Face, Faces, Format, PIXEL, Vertex, bounds};
use crate::math::wide::{magnitude, mul_short};
use crate::math::{Gradient, each};

/// Past this width plus height, in sub-pixels, a face has pixels enough to pay for its exact plane.
const LARGE: i32 = 112 * PIXEL;

/// A face, with what its gradients share.
#[repr(C)]
pub struct Triangle<'l> {
    pub solver: Solver,
    pub face: Face<'l>,
}

impl<'l> Triangle<'l> {
    /// Calls `draw` with each face, set up in one place.
    #[inline(always)]
    pub fn for_each(faces: Faces<'l>, mut draw: impl FnMut(&Self)) {
        let (room, plain) = (&mut MaybeUninit::uninit(), largest_plain(faces.format));
        let log = faces.log;
        for face in faces {
            let triangle = Self::set_up(room, face);
            log.inspect(|log| log.push(triangle.face.record));
            if triangle.solver.size > plain {
                triangle.adjust_depth();
            }
            draw(triangle);
        }
    }

    #[inline(always)]
    fn set_up<'r>(room: &'r mut MaybeUninit<Self>, face: Face<'l>) -> &'r mut Self {
        let triangle = room.as_mut_ptr();
        // SAFETY: both fields are written.
        unsafe {
            (*triangle).face = face;
            let solver = &mut *(&raw mut (*triangle).solver).cast();
            arch::set_up(solver, face.vertex(0), face.vertex(1), face.vertex(2));
            &mut *triangle
        }
    }

    #[inline(never)]
    fn adjust_depth(&mut self) {
        let format = self.face.format;
        if (self.solver.size > LARGE || format.is_decal()) && !self.is_sliver() {
            self.refine_depth();
        }
        if format.depth_bias != 0 {
            let step = self.depth_tolerance() + Canvas::RESIDUE;
            let bias = step.wrapping_mul(format.depth_bias.into());
            self.solver.depth.origin = self.solver.depth.origin.wrapping_add(bias);
        }
    }

    /// Moves the depths from the plane of the snapped corners to that of the true ones, by solving
    /// again for what is left over there. That also restores the bits that the first solution cut.
    #[inline(always)]
    fn refine_depth(&mut self) {
        let errors = each!(|corner| depth_error(&self.solver.depth, self.face.vertex(corner)));
        let (Gradient { origin, dx, dy }, depth) = (self.solve(&errors), &mut self.solver.depth);
        depth.origin = depth.origin.wrapping_add(origin);
        (depth.dx, depth.dy) = (depth.dx.wrapping_add(dx), depth.dy.wrapping_add(dy));
    }

    #[inline(always)]
    pub fn depth(&self) -> &Gradient {
        &self.solver.depth
    }

    /// The gradient through values at its corners that differ by less than 2^30.
    #[inline(always)]
    pub fn solve(&self, values: &[i32; 3]) -> Gradient {
        *self.solve_in(&mut MaybeUninit::uninit(), values)
    }

    /// As [`solve`](Self::solve), which spares copying it.
    #[inline(always)]
    pub fn solve_in<'r>(
        &self,
        room: &'r mut MaybeUninit<Gradient>,
        values: &[i32; 3],
    ) -> &'r Gradient {
        arch::solve(room, &self.solver, values);
        // SAFETY: it has just been set.
        unsafe { room.assume_init_ref() }
    }

    /// A change in depth that outweighs the rounding of any other face in the same plane: an
    /// eighth of a pixel's slope, and 2^-14 of the depth.
    #[inline(never)]
    pub fn depth_tolerance(&self) -> i32 {
        let slope = (self.depth().dx.unsigned_abs() >> 3) + (self.depth().dy.unsigned_abs() >> 3);
        slope.min(1 << 22) as i32 + (bounds(self.face.depths()).1 >> 14) + 66
    }

    /// Whether it is over about 64 times as long as it is thick, or under about 1/32 of a pixel in
    /// area. A pixel that the rounding of its edges lets in may then have values well outside those
    /// of its corners.
    #[inline(always)]
    pub fn is_sliver(&self) -> bool {
        let Solver { size, area, .. } = self.solver;
        magnitude(area) <= ((size + 96).min(0xffff) as u32).wrapping_pow(2) >> 7
    }

    /// Whether none of its pixels is over so many `steps` from the middle one.
    #[inline(always)]
    pub fn is_within(&self, steps: i32) -> bool {
        self.solver.size <= 2 * (steps - 1) * PIXEL
    }

    /// Whether no row has over so many `pixels`. The widest is that of the middle corner.
    #[inline(always)]
    pub fn is_narrower_than(&self, pixels: usize) -> bool {
        self.solver.area.abs() <= pixels as i32 * PIXEL * self.solver.ac[1]
    }

    /// Whether leaving out perspective is certain to move nothing by a pixel, by a quick test.
    /// Most often that is a quarter of a pixel or less.
    #[inline(always)]
    pub fn is_nearly_affine(&self) -> bool {
        let [a, b, c] = self.face.depths();
        let spread = magnitude(b - a) + magnitude(c - a);
        (spread >> 15 | 1) * self.solver.size as u32 <= a as u32 >> 8
    }
}

/// The size of the largest face whose depths need no [adjusting](Triangle::adjust_depth).
#[inline(always)]
fn largest_plain(format: Format) -> i32 {
    if format.depth_bias != 0 || format.is_decal() { 0 } else { LARGE }
}

/// How much nearer a vertex is than `depth` at its place before snapping.
#[inline(never)]
fn depth_error(depth: &Gradient, vertex: &Vertex) -> i32 {
    let [x, y] = vertex.unsnapped();
    let within = |change: i32, at: i32| mul_short(change, ((at & 511) << 6) as i16) << 1;
    let there = depth.at(x >> 9, y >> 9).wrapping_add(within(depth.dx, x));
    (vertex.depth & !Vertex::SNAP).wrapping_sub(there).wrapping_sub(within(depth.dy, y))
}
