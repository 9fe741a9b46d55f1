//! Projecting the positions of triangles, and dropping those that face away.

use crate::math::point::{Point, Vertex};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros, mul_reciprocal, mul_short};
use crate::math::{each, unlikely};

/// An affine map of 16-bit positions: `(rows * position >> 16) + offset`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct GridMap {
    pub rows: [[i32; 3]; 3],
    pub offset: [i32; 3],
}

impl GridMap {
    #[inline(always)]
    pub fn axis(&self, axis: usize, &[x, y, z]: &[i16; 3]) -> i32 {
        let row = &self.rows[axis];
        self.offset[axis] + mul_short(row[0], x) + mul_short(row[1], y) + mul_short(row[2], z)
    }

    #[inline(always)]
    pub fn apply(&self, position: &[i16; 3]) -> [i32; 3] {
        [self.axis(0, position), self.axis(1, position), self.axis(2, position)]
    }

    /// [`apply`](Self::apply) where code size counts for more than a call.
    #[inline(never)]
    pub fn apply_cold(&self, position: &[i16; 3]) -> [i32; 3] {
        each!(|axis| self.offset[axis] + dot_short(&self.rows[axis], position))
    }
}

/// `row * position >> 16`, term by term.
#[cfg_attr(target_os = "none", inline(never))]
pub fn dot_short(row: &[i32; 3], position: &[i16; 3]) -> i32 {
    let [x, y, z] = each!(|axis| mul_short(row[axis], position[axis]));
    x + y + z
}

/// What can be seen, in the unit of one object.
#[repr(C)]
pub struct Frustum {
    pub near: i32,
    pub far: i32,
    /// Zero in perspective.
    pub fixed_w: i32,
    /// Brings depths to the scale that the whole frame shares.
    pub depth_shift: i32,
    /// The middle of the picture, with 15 more bits than a sub-pixel.
    pub center: [i32; 2],
}

impl Frustum {
    /// Coordinates in view space stay below this.
    pub const LIMIT: i32 = 1 << 30;

    #[inline(always)]
    pub fn w(&self, z: i32) -> i32 {
        if self.fixed_w == 0 { z } else { self.fixed_w }
    }

    /// Whether a point is inside every plane, and a hair more inside the guard band, so that
    /// rounding cannot take it out.
    #[inline(always)]
    pub fn holds(&self, [x, y, z]: [i32; 3]) -> bool {
        let w = self.w(z) - (self.w(z) >> 12);
        let within = |along: i32| w.wrapping_add(along) as u32 <= (w as u32) << 1;
        within(x) && within(y) && z >= self.near && z <= self.far
    }

    /// Projects a point that the frustum [holds](Frustum::holds).
    #[inline(always)]
    pub fn project(&self, [x, y, z]: [i32; 3]) -> Vertex {
        let w = self.w(z) as u32;
        let zeros = leading_zeros(w);
        let inverse = reciprocal_q16(w << (zeros & 31));
        let on_screen = |along: i32, axis: usize| {
            mul_reciprocal(along << (zeros.wrapping_sub(2) & 31), inverse) + self.center[axis]
        };
        let depth = if self.fixed_w == 0 {
            let mut shift = self.depth_shift - zeros as i32;
            if shift as u32 > 31 {
                unlikely();
                shift = shift.clamp(0, 31);
            }
            (inverse << 14) as i32 >> shift
        } else {
            (self.far - z) << (self.depth_shift & 31) & (Self::LIMIT - 1)
        };
        Vertex::snapped(on_screen(x, 0), on_screen(y, 1), depth)
    }
}

/// How many projected positions are kept.
pub const CACHE: usize = 64;

/// A projected position.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Entry {
    pub vertex: Vertex,
    /// The position's index. Any greater value is the caller's own.
    pub tag: u32,
    /// The caller's own. It starts odd.
    pub stamp: u32,
}

impl Entry {
    #[inline(always)]
    pub fn new(vertex: Vertex, tag: u32) -> Self {
        Self { vertex, tag, stamp: 1 }
    }
}

/// Triangles on their way through a post-transform cache.
#[repr(C)]
pub struct Culler<'c> {
    /// The last triangle, and a bit for each after it, from the lowest, that is to be tested.
    pub triangle: *const [u16; 3],
    pub wanted: u32,
    /// The sign of the areas that are wanted, or zero for all.
    pub shown: i32,
    /// Of the triangle that was found: twice its area, and its corners in the cache.
    pub area: i32,
    pub corners: [*mut Entry; 3],
    pub to_view: &'c GridMap,
    pub frustum: &'c Frustum,
    pub positions: *const [i16; 3],
    pub position_count: usize,
    /// A position has the entry of its index modulo [`CACHE`]. The last two are the caller's.
    pub cache: [Entry; CACHE + 2],
}

/// Why [`next_front`] stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Found {
    Nothing = 0,
    Front = 1,
    /// A position is missing or not held by the frustum, or two share an entry.
    Trouble = 2,
}

/// Moves on to the next triangle that has a wanted area, or that it cannot judge.
///
/// # Safety
/// The culler must be valid, with the positions of a slice and only triangles that exist wanted.
#[inline(always)]
pub unsafe fn next_front(culler: *mut Culler) -> Found {
    // SAFETY: as the caller promises.
    unsafe {
        let (mut triangle, mut wanted) = ((*culler).triangle, (*culler).wanted);
        while wanted != 0 {
            let is_wanted = wanted & 1 != 0;
            (triangle, wanted) = (triangle.wrapping_add(1), wanted >> 1);
            if !is_wanted {
                continue;
            }
            ((*culler).triangle, (*culler).wanted) = (triangle, wanted);
            let indices = *triangle;
            let entries @ [a, b, c] =
                each!(|i| &raw mut (*culler).cache[usize::from(indices[i]) % CACHE]);
            let holds = |i: usize| (*entries[i]).tag == u32::from(indices[i]);
            if !((holds(0) || project(culler, indices[0], a))
                && (holds(1) || b != a && project(culler, indices[1], b))
                && (holds(2) || c != a && c != b && project(culler, indices[2], c)))
            {
                return Found::Trouble;
            }
            let area = Point::area(each!(|i| (*entries[i]).vertex.point));
            if area * (*culler).shown >= 0 {
                ((*culler).area, (*culler).corners) = (area, entries);
                return Found::Front;
            }
        }
    }
    Found::Nothing
}

#[inline(never)]
unsafe fn project(culler: *const Culler, index: u16, entry: *mut Entry) -> bool {
    // SAFETY: as for `next_front`.
    unsafe {
        let (to_view, frustum) = ((*culler).to_view, (*culler).frustum);
        if usize::from(index) >= (*culler).position_count {
            return false;
        }
        let place = to_view.apply(&*(*culler).positions.add(index.into()));
        let holds = frustum.holds(place);
        if holds {
            *entry = Entry::new(frustum.project(place), index.into());
        }
        holds
    }
}
