//! A draw's triangles, and the way from their positions to the screen.

use core::mem::MaybeUninit;
use core::ptr;

use super::{Object, View};
use crate::arch::{self, CACHE, Culler, Entry, Frustum, GridMap};
use crate::list::Vertex;

/// Beside an index in a tag, marks a position that needs clipping. Its depth is then its outcode.
const OUTSIDE: u32 = 1 << 16;

/// Where a position that a mesh does not store is in view space.
pub type Locate<'l> = &'l dyn Fn(u16) -> Option<[i32; 3]>;

/// Triangles, and the way to their places in view space.
#[repr(C)]
pub struct Source<'s> {
    pub positions: &'s [[i16; 3]],
    pub to_view: &'s GridMap,
    pub frustum: &'s Frustum,
    pub view: &'s View,
    pub triangles: &'s [[u16; 3]],
    /// The same triangles, over as few positions as can be.
    pub welded: &'s [[u16; 3]],
    pub mirrored: bool,
    pub locate: Option<Locate<'s>>,
}

impl<'s> Source<'s> {
    #[inline(always)]
    pub fn of(view: &'s View, Object { mesh, pose, placement, .. }: &'s Object) -> Self {
        Self {
            positions: mesh.positions,
            to_view: &placement.to_view,
            frustum: &placement.frustum,
            view,
            triangles: mesh.triangles,
            welded: mesh.welded_triangles(),
            mirrored: pose.mirrored,
            locate: None,
        }
    }

    #[inline(never)]
    pub fn place(&self, index: u16) -> Option<[i32; 3]> {
        match self.positions.get(usize::from(index)) {
            Some(position) => Some(self.to_view.apply_cold(position)),
            None => self.locate?(index),
        }
    }

    /// Sets a culler with no triangles up in `room`, since it is too large to move about.
    #[inline(always)]
    pub fn culler<'r>(&self, room: &'r mut MaybeUninit<Culler<'s>>) -> &'r mut Culler<'s> {
        let culler = room.as_mut_ptr();
        // SAFETY: every field is written. Any words make valid ones, but for the two references.
        unsafe {
            arch::fill_words(culler.cast(), size_of::<Culler>() / 4, -1);
            ptr::write(&raw mut (*culler).to_view, self.to_view);
            ptr::write(&raw mut (*culler).frustum, self.frustum);
            ((*culler).positions, (*culler).position_count) =
                (self.positions.as_ptr(), self.positions.len());
            room.assume_init_mut()
        }
    }

    /// Any position on the screen, or else its outcode.
    #[inline(never)]
    pub fn fetch(&self, cache: &mut [Entry; CACHE + 2], index: u16) -> Result<Vertex, i32> {
        let entry = &mut cache[usize::from(index) % CACHE];
        if entry.tag & !OUTSIDE != u32::from(index) {
            *entry = Entry::new(entry.vertex, index.into());
            match &self.place(index) {
                Some(place) if self.frustum.holds(*place) => {
                    entry.vertex = self.frustum.nearest(place)
                }
                place => {
                    entry.tag |= OUTSIDE;
                    entry.vertex.depth =
                        place.as_ref().map_or(0, |place| self.frustum.outcode(self.view, place));
                }
            }
        }
        if entry.tag & OUTSIDE == 0 { Ok(entry.vertex) } else { Err(entry.vertex.depth) }
    }
}
