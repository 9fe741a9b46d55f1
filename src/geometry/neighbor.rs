//! Finding the edges inside a surface, which anti-aliasing can leave alone.
//!
//! Only consecutive triangles are compared, which finds the diagonals of polygons and the rungs of
//! strips. Both are listed wherever their edge matters, so regions do not change the picture.

use core::ptr;

use crate::arch::is_contrast;
use crate::list::{Color, Order};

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
    pub fn new(triangle: *const [u16; 3], order: Order, color: Color, face: *mut u32) -> Self {
        Self { next: triangle.wrapping_add(1), order, color, face }
    }

    #[inline(always)]
    pub fn precedes(&self, triangle: *const [u16; 3]) -> bool {
        triangle == self.next
    }

    #[inline(always)]
    pub fn lose_face(&mut self) {
        self.face = ptr::null_mut();
    }

    /// If the surface runs on into `triangle` with no fold and no step in colour, marks the edge
    /// between the two in its own face, and returns the mark for the other's.
    ///
    /// # Safety
    /// The triangle must be one of a mesh's.
    #[inline(always)]
    pub unsafe fn join(&self, triangle: *const [u16; 3], order: Order, color: Color) -> u32 {
        if !self.precedes(triangle)
            || order.is_back() != self.order.is_back()
            || color != self.color && is_step(color, self.color)
        {
            return 0;
        }
        // SAFETY: it follows another of the mesh's, and the face is in the list unless it is null.
        unsafe {
            let corners = opposite_corners(&*triangle.sub(1).cast());
            let Some([own, other]) = corners else { return 0 };
            if let Some(face) = self.face.as_mut() {
                *face |= self.order.interior_edge(own);
            }
            order.interior_edge(other)
        }
    }
}

#[inline(never)]
fn is_step(a: Color, b: Color) -> bool {
    is_contrast(a.to_rgb565(), b.to_rgb565())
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
