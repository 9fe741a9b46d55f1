//! Appending [faces](super::faces) to a render list.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::{ptr, slice};

use super::{Color, Extent, Format, Layer, Painter, Record, Vertex, Writer, as_words};
use crate::arch;
use crate::math::each;

/// How far back a face can reach, in bytes.
const WINDOW: u32 = 511 * 4;

/// A listed vertex is remembered by a stamp, `address + key / SLOTS * 2 MiB`, in the slot of its
/// 17-bit key modulo this. One subtraction then tests both that the key is the same and that the
/// vertex is in the window.
const SLOTS: usize = 64;
/// Stamps are forgotten after so many bytes, well before they could pass for another key's.
const EPOCH: u32 = 1 << 19;

/// What the faces of one draw have in common.
#[derive(Clone, Copy)]
pub struct DrawCall<'d, 'a> {
    pub painter: Painter<'a>,
    pub layer: Layer,
    pub format: Format,
    /// Words for the painter, which gets them joined.
    pub uniforms: &'d [&'d [u32]],
}

impl DrawCall<'_, '_> {
    fn uniform_words(&self) -> usize {
        self.uniforms.iter().fold(0, |sum, words| sum + words.len())
    }

    /// The words of a batch that holds the header, one face, and a word to spare.
    pub fn least_words(&self) -> usize {
        4 + self.uniform_words() + self.format.words(1, 3)
    }
}

/// Appends the faces of one draw. Before each, the caller must see that it
/// [has room](Self::has_room).
#[repr(C)]
pub struct FaceWriter<'f, 'w, 'a> {
    /// While a batch is open, these stand for the list's own.
    cursor: *mut u32,
    extent: Extent,
    /// A face and three vertices fit at any place before this. Null if no batch is open.
    full: *mut u32,
    /// The sizes of a face and of a vertex, in words.
    face_words: usize,
    vertex_words: usize,
    /// The last vertex whose varyings are still to be set, or else `first`.
    newest: *mut u32,
    first: *mut u32,
    stamps: [i32; SLOTS],
    /// Where the stamps were last forgotten.
    epoch: u32,
    /// The header's place in the list, and the list's flushes when it was written.
    header: Option<(u32, u32)>,
    call: &'f DrawCall<'f, 'a>,
    list: &'f mut Writer<'w, 'a>,
}

impl<'f, 'w, 'a> FaceWriter<'f, 'w, 'a> {
    /// Sets one up in `room`, since it is too large to move about.
    #[inline(always)]
    pub fn new<'r>(
        room: &'r mut MaybeUninit<Self>,
        list: &'f mut Writer<'w, 'a>,
        call: &'f DrawCall<'f, 'a>,
    ) -> &'r mut Self {
        list.close_batch();
        let none = ptr::null_mut();
        room.write(Self {
            cursor: none,
            extent: Extent::EMPTY,
            full: none,
            face_words: call.format.words(1, 0),
            vertex_words: call.format.vertex_words(),
            newest: none,
            first: none,
            stamps: [0; SLOTS],
            epoch: 0,
            header: None,
            call,
            list,
        })
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.cursor < self.full
    }

    pub fn overflowed(&self) -> bool {
        self.list.overflowed()
    }

    /// Notes where the next face is.
    #[inline(always)]
    pub fn cover(&mut self, extent: Extent) {
        self.extent.cover(extent);
    }

    /// Appends a face, and returns the room for its colour if the format has any.
    ///
    /// Corners with the same index on the same side are one vertex. Those that are new to the list
    /// get their varyings when the batch is [closed](Self::close_batch).
    ///
    /// # Safety
    /// There must be room.
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    pub unsafe fn push(
        &mut self,
        vertices: &[&Vertex; 3],
        indices: &[u16; 3],
        order: Order,
    ) -> Option<&mut Color> {
        let (face, side, mut new) = (self.cursor, order.0 & Order::BACK, 0);
        self.cursor = face.wrapping_add(self.face_words);
        let [top, middle, bottom] = each!(|rank| {
            let corner = order.corner(rank);
            let key = u32::from(indices[corner]) | side;
            let (stamp, here) = (&mut self.stamps[key as usize % SLOTS], stamp_of(face, key));
            let mut back = here.wrapping_sub(*stamp);
            if back as u32 > WINDOW {
                let vertex = self.cursor;
                back = face.addr().wrapping_sub(vertex.addr()) as i32;
                (*stamp, new) = (here.wrapping_sub(back), new + 1);
                // SAFETY: there is room for three vertices, and one more word.
                unsafe {
                    vertex.cast::<Vertex>().write(*vertices[corner]);
                    self.cursor = vertex.add(self.vertex_words);
                    // With no varyings this word is the next record's, which overwrites it.
                    *vertex.add(Vertex::WORDS) =
                        key | ((vertex.addr() - self.newest.addr()) << 17) as u32;
                }
                self.newest = vertex;
            }
            field(back, rank)
        });
        // SAFETY: the face's own words are in the batch.
        unsafe {
            *face = top | middle | bottom | new;
            (self.face_words > 1).then(|| &mut *face.add(1).cast())
        }
    }

    /// Appends a face that has three vertices of its own, whose varyings `shade` sets.
    #[inline(never)]
    pub fn push_unshared(
        &mut self,
        vertices: &[&Vertex; 3],
        order: Order,
        shade: &mut dyn FnMut([&mut [u32]; 3]) -> Color,
    ) {
        if !self.has_room() {
            return;
        }
        let (face, stride) = (self.cursor, self.vertex_words);
        let offset = |corner: usize| self.face_words + corner * stride;
        // SAFETY: there is room for three vertices, which are apart.
        unsafe {
            for (corner, vertex) in vertices.iter().enumerate() {
                face.add(offset(corner)).cast::<Vertex>().write(**vertex);
            }
            let varyings = |corner| face.add(offset(corner) + Vertex::WORDS);
            let color = shade(each!(|corner| slice::from_raw_parts_mut(
                varyings(corner),
                stride - Vertex::WORDS
            )));
            if self.face_words > 1 {
                *face.add(1) = color.0;
            }
            let [top, middle, bottom] =
                each!(|rank| field(-4 * offset(order.corner(rank)) as i32, rank));
            (*face, self.cursor) = (top | middle | bottom | 3, face.add(offset(3)));
        }
    }

    /// Starts a batch, if the list has room. None may be open.
    #[inline(never)]
    pub fn open_batch(&mut self) {
        let (list, call) = (&mut *self.list, self.call);
        // The word after the last vertex is written too.
        let (most, mut is_stale) = (call.format.words(1, 3) + 1, true);
        if let Some((header, flushes)) = self.header
            && flushes == list.flushes
            && list.try_open_batch(call.painter, call.layer, 1 + most).is_some()
        {
            list.append(&[header]);
            is_stale = (list.cursor.addr() as u32).wrapping_sub(self.epoch) > EPOCH;
        } else if list.open_batch(call.painter, call.layer, call.least_words()) {
            let header = list.position() as u32 + 1;
            list.append(&[header, as_words(&[call.format])[0], call.uniform_words() as u32]);
            call.uniforms.iter().for_each(|words| list.append(words));
            self.header = Some((header, list.flushes));
        } else {
            return;
        }
        if is_stale {
            self.epoch = list.cursor.addr() as u32;
            // SAFETY: it writes the array alone.
            unsafe {
                arch::fill_words(
                    self.stamps.as_mut_ptr(),
                    SLOTS,
                    self.epoch.wrapping_sub(2 * EPOCH) as i32,
                )
            };
        }
        (self.cursor, self.first, self.newest) = (list.cursor, list.cursor, list.cursor);
        (self.full, self.extent) =
            (list.cursor.wrapping_add((list.spare + 1).saturating_sub(most)), Extent::EMPTY);
    }

    /// Ends the batch, if one is open, after `shade` has set the varyings of its shared vertices.
    #[inline(always)]
    pub fn close_batch(&mut self, shade: impl FnOnce(NewVertices)) {
        if self.full.is_null() {
            return;
        } else if let varyings @ 1.. = self.vertex_words - Vertex::WORDS {
            shade(NewVertices {
                next: self.newest,
                first: self.first,
                varyings,
                list: PhantomData,
            });
        }
        self.list.spare -= (self.cursor.addr() - self.list.cursor.addr()) / 4;
        self.list.extent.cover(self.extent);
        self.full = ptr::null_mut();
        self.list.close_batch();
    }
}

#[inline(always)]
fn stamp_of(place: *mut u32, key: u32) -> i32 {
    (place.addr() as u32).wrapping_add((key / SLOTS as u32) << 21) as i32
}

/// Names the vertex that is `back` bytes before a face as its top, middle or bottom one.
#[inline(always)]
fn field(back: i32, rank: usize) -> u32 {
    (back as u32) << 20 >> (10 * rank)
}

/// A face's corners from the top down, two bits each, and whether it is a [back](Self::BACK).
#[derive(Clone, Copy)]
pub struct Order(u32);

impl Order {
    const BACK: u32 = 1 << 16;

    /// Also returns the top and bottom y. Level corners keep their order.
    #[inline(always)]
    pub fn of(vertices: &[&Vertex; 3]) -> (i32, i32, Self) {
        let [a, b, c] = each!(|corner| vertices[corner].point.y());
        let order = |top: u32, middle: u32, bottom: u32| Self(top | middle << 2 | bottom << 4);
        match (a <= b, a <= c, b <= c) {
            (true, _, true) => (a, c, order(0, 1, 2)),
            (true, true, false) => (a, b, order(0, 2, 1)),
            (true, false, false) => (c, b, order(2, 0, 1)),
            (false, true, _) => (b, c, order(1, 0, 2)),
            (false, false, true) => (b, a, order(1, 2, 0)),
            (false, false, false) => (c, a, order(2, 1, 0)),
        }
    }

    #[inline(always)]
    pub fn on_side(self, back: bool) -> Self {
        Self(self.0 | if back { Self::BACK } else { 0 })
    }

    #[inline(always)]
    pub fn is_back(self) -> bool {
        self.0 & Self::BACK != 0
    }

    /// The top, middle or bottom one.
    #[inline(always)]
    pub fn corner(self, rank: usize) -> usize {
        let corner = self.0 as usize >> (2 * rank) & 3;
        // SAFETY: `of` makes every order.
        unsafe { core::hint::assert_unchecked(corner < 3) };
        corner
    }
}

/// The vertices of a batch that have no varyings yet: each one's index, whether it is on a back,
/// and the room for them.
///
/// Until then the first holds `bytes back to the vertex before << 17 | back << 16 | index`.
pub struct NewVertices<'n> {
    next: *mut u32,
    first: *mut u32,
    varyings: usize,
    list: PhantomData<&'n mut [u32]>,
}

impl<'n> Iterator for NewVertices<'n> {
    type Item = (u16, bool, &'n mut [u32]);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        (self.next != self.first).then(|| {
            // SAFETY: `push` linked whole vertices of one batch, which have varyings.
            unsafe {
                core::hint::assert_unchecked(self.varyings != 0);
                let varyings =
                    slice::from_raw_parts_mut(self.next.add(Vertex::WORDS), self.varyings);
                let link = varyings[0];
                self.next = self.next.byte_sub(link as usize >> 17);
                (link as u16, link >> 16 & 1 != 0, varyings)
            }
        })
    }
}
