//! Finding the edges inside a surface, which anti-aliasing can leave alone.
//!
//! Only consecutive triangles are compared, which finds the diagonals of polygons and the rungs of
//! strips. Both are listed wherever their edge matters, so regions do not change the picture.

use core::{mem, ptr};

use crate::arch::is_contrast;
use crate::list::{Color, Order};
use crate::math::reloaded;

/// A triangle that has been listed.
pub struct Neighbor {
    /// The one after it in its mesh.
    next: *const [u16; 3],
    order: Order,
    /// Of the face, if its format has any.
    color: Color,
    /// Its face's word, while that is in the list.
    face: *mut u32,
}

impl Neighbor {
    pub const NONE: Self =
        Self { next: ptr::null(), order: Order::NONE, color: Color(0), face: ptr::null_mut() };

    #[inline(always)]
    pub fn precedes(&self, triangle: *const [u16; 3]) -> bool {
        triangle == self.next
    }

    /// Takes the colour of the next face, to which it is no neighbour if there is a step between them.
    #[inline(always)]
    pub fn compare(&mut self, color: Color) {
        let last = mem::replace(&mut self.color, color);
        if last != color && is_contrast(last.to_rgb565(), color.to_rgb565()) {
            self.next = ptr::null();
        }
    }

    /// Moves on to `triangle`, and marks the edge between the two in both their faces if the surface
    /// runs on there with no fold. With no `face` yet, it marks its own face and lets go of that.
    ///
    /// # Safety
    /// The triangle must be one of a mesh's, and the face in the list unless it is null.
    #[inline(always)]
    pub unsafe fn join(&mut self, triangle: *const [u16; 3], order: Order, face: *mut u32) {
        let last = mem::replace(&mut self.face, face);
        // SAFETY: as the caller promises, and it follows another of the mesh's.
        unsafe {
            if self.precedes(triangle)
                && let Some([own, other]) = opposite_corners(&*triangle.sub(1).cast())
                && let before = reloaded(&self.order)
                && order.is_back() == before.is_back()
            {
                if let Some(word) = last.as_mut() {
                    *word |= before.interior_edge(own);
                }
                if let Some(word) = face.as_mut() {
                    *word |= order.interior_edge(other);
                }
            }
        }
        if !face.is_null() {
            (self.next, self.order) = (triangle.wrapping_add(1), order);
        }
    }
}

/// The corner of each triangle that is opposite an edge that they run along in opposite directions.
#[inline(always)]
fn opposite_corners(pair: &[[u16; 3]; 2]) -> Option<[usize; 2]> {
    let [first, second] = pair;
    let shared = |at: usize, with: usize| first[at % 3] == second[with % 3];
    // The edges on each side of a shared corner.
    let beside = |at: usize, with: usize| match () {
        _ if shared(at + 2, with + 1) => Some([(at + 1) % 3, (with + 2) % 3]),
        _ if shared(at + 1, with + 2) => Some([(at + 2) % 3, (with + 1) % 3]),
        _ => None,
    };
    match () {
        _ if shared(0, 0) => beside(0, 0),
        _ if shared(1, 0) => beside(1, 0),
        _ if shared(2, 0) => beside(2, 0),
        _ if shared(0, 1) => beside(0, 1),
        _ if shared(1, 1) => beside(1, 1),
        _ if shared(2, 1) => beside(2, 1),
        _ => None,
    }
}
