//! Appending [faces](super::faces) to a render list.

use core::marker::PhantomData;
use core::{ptr, slice};

use super::{
    Color, Extent, Format, Interval, Painter, Phase, Point, Record, Vertex, Writer, as_words,
};
use crate::arch::Entry;
use crate::math::{each, reloaded};

/// How far back a face can reach, in bytes. It is also the mask of whole words up to there.
const WINDOW: u32 = 255 * 4;

/// A listed vertex is remembered by a *stamp* in its position's cache entry: its address plus its
/// *key*, `back << 31 | index << 15`. One subtraction then tests both that the key is the same and
/// that the vertex is in the window. An odd stamp matches nothing.
const INDEX_SHIFT: u32 = 15;
const BACK: u32 = 1 << 31;
/// Stamps are forgotten after so many bytes, before they could pass for another key's.
const EPOCH: u32 = 1 << (INDEX_SHIFT - 1);

/// What the faces of one draw have in common.
#[derive(Clone, Copy)]
pub struct DrawCall<'d, 'a> {
    pub painter: Painter<'a>,
    pub layer: Phase,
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
    /// The sizes of a face and of a vertex, in bytes.
    face_bytes: usize,
    vertex_bytes: usize,
    /// The last face that was [pushed](Self::push).
    pub face: *mut u32,
    /// The last vertex whose varyings are still to be set, or else `first`.
    newest: *mut u32,
    first: *mut u32,
    /// Where the stamps were last forgotten.
    epoch: u32,
    format: Format,
    /// The header's place in the list, and the list's flushes when it was written.
    header: Option<(u32, u32)>,
    call: &'f DrawCall<'f, 'a>,
    list: &'f mut Writer<'w, 'a>,
}

impl<'f, 'w, 'a> FaceWriter<'f, 'w, 'a> {
    #[inline(always)]
    pub fn new(list: &'f mut Writer<'w, 'a>, call: &'f DrawCall<'f, 'a>, triangles: usize) -> Self {
        list.close_batch();
        let none = ptr::null_mut();
        Self {
            cursor: none,
            extent: Extent::EMPTY,
            full: none,
            face_bytes: 4 * call.format.words(1, 0),
            vertex_bytes: 4 * call.format.vertex_words(),
            face: none,
            newest: none,
            first: none,
            epoch: 0,
            format: call.format.for_triangles(triangles),
            header: None,
            call,
            list,
        }
    }

    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.cursor < self.full
    }

    #[inline(always)]
    pub fn has_face_color(&self) -> bool {
        self.face_bytes > 4
    }

    pub fn overflowed(&self) -> bool {
        self.list.overflowed()
    }

    /// Notes where the next face is.
    #[inline(always)]
    pub fn cover(&mut self, extent: Extent) {
        self.extent.cover(extent);
    }

    /// Appends a face. If the format has a colour, the caller must [set](Self::set_color) it.
    ///
    /// Corners with the same index on the same side are one vertex. Those that are new to the list
    /// get their varyings when the batch is [closed](Self::close_batch).
    ///
    /// # Safety
    /// There must be room, and the corners must be three entries of the cache.
    #[cfg_attr(thumb1, inline(never))]
    #[cfg_attr(not(thumb1), inline(always))]
    pub unsafe fn push(&mut self, corners: &[*mut Entry; 3], indices: &[u16; 3], order: Order) {
        let face = self.cursor;
        (self.face, self.cursor) = (face, face.wrapping_byte_add(self.face_bytes));
        let (here, mut word) = ((face.addr() as u32) ^ order.0 & BACK, 0);
        each!(|corner| {
            let stamp = here.wrapping_add(u32::from(indices[corner]) << INDEX_SHIFT);
            // SAFETY: there is room for three vertices, and one more word.
            unsafe {
                let entry = &mut *corners[corner];
                let mut back = stamp.wrapping_sub(entry.stamp);
                if back & !WINDOW != 0 {
                    let (vertex, face) = (reloaded(&self.cursor), reloaded(&self.face));
                    entry.stamp = stamp.wrapping_add((vertex.addr() - face.addr()) as u32);
                    // With no varyings this word is the next record's, which overwrites it.
                    *vertex.add(Vertex::WORDS) =
                        entry.stamp.wrapping_sub(self.newest.addr() as u32);
                    (self.newest, self.cursor) = (vertex, vertex.byte_add(self.vertex_bytes));
                    vertex.cast::<Vertex>().write(entry.vertex);
                    (back, word) = (ahead(vertex.addr() - face.addr()), word + 1);
                }
                word += order.field(corner, back);
            }
        });
        // SAFETY: the face's own words are in the batch.
        unsafe { *reloaded(&self.face) = word };
    }

    /// # Safety
    /// A face must just have been [pushed](Self::push), and the format must have a colour.
    #[inline(always)]
    pub unsafe fn set_color(&mut self, color: Color) {
        // SAFETY: it follows the face's first word.
        unsafe { *self.face.add(1) = color.0 };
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
        let (face, stride) = (self.cursor, self.vertex_bytes / 4);
        let offset = |corner: usize| self.face_bytes / 4 + corner * stride;
        // SAFETY: there is room for three vertices, which are apart.
        unsafe {
            *face = 3;
            for (corner, vertex) in vertices.iter().enumerate() {
                face.add(offset(corner)).cast::<Vertex>().write(**vertex);
                *face |= order.field(corner, ahead(4 * offset(corner)));
            }
            let varyings = |corner| face.add(offset(corner) + Vertex::WORDS);
            let color = shade(each!(|corner| slice::from_raw_parts_mut(
                varyings(corner),
                stride - Vertex::WORDS
            )));
            if self.has_face_color() {
                *face.add(1) = color.0;
            }
            self.cursor = face.add(offset(3));
        }
    }

    /// Starts a batch, if the list has room. None may be open, and `cache` must be the same for each.
    #[inline(never)]
    pub fn open_batch(&mut self, cache: &mut [Entry]) {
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
            list.append(&[header, as_words(&[self.format])[0], call.uniform_words() as u32]);
            call.uniforms.iter().for_each(|words| list.append(words));
            self.header = Some((header, list.flushes));
        } else {
            return;
        }
        if is_stale {
            self.epoch = list.cursor.addr() as u32;
            if !self.first.is_null() {
                cache.iter_mut().for_each(|entry| entry.stamp = 1);
            }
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
        } else if let varyings @ 1.. = self.vertex_bytes / 4 - Vertex::WORDS {
            shade(NewVertices {
                next: self.newest,
                first: self.first,
                varyings,
                list: PhantomData,
            });
        }
        self.list.spare -= (self.cursor.addr() - self.list.cursor.addr()) / 4;
        // Anti-aliasing reads the depths on both sides of an edge.
        let Interval { start, end } = self.extent.columns;
        self.list.extent =
            Extent { columns: Interval { start: start - 1, end: end + 1 }, ..self.extent };
        self.full = ptr::null_mut();
        self.list.close_batch();
    }
}

/// How far back, in 11 signed bits, a vertex is that lies so many `bytes` after its face.
#[inline(always)]
fn ahead(bytes: usize) -> u32 {
    (1 << 11) - bytes as u32
}

/// For each corner of a face, a byte: its [interior edge](Self::interior_edge) in three bits, over
/// the shift that takes a count of bytes to its field in the face's word. And [`BACK`].
#[derive(Clone, Copy)]
pub struct Order(u32);

impl Order {
    pub const NONE: Self = Self(0);

    /// Also returns the top and bottom y. Level corners keep their order.
    #[inline(always)]
    pub fn of(points: [Point; 3]) -> (i32, i32, Self) {
        let [a, b, c] = each!(|corner| points[corner].y());
        let byte = |rank: u32| (21 - 9 * rank) | 0x80 >> rank;
        let ranks = |a: u32, b: u32, c: u32| Self(byte(a) | byte(b) << 8 | byte(c) << 16);
        match (a <= b, a <= c, b <= c) {
            (true, _, true) => (a, c, ranks(0, 1, 2)),
            (true, true, false) => (a, b, ranks(0, 2, 1)),
            (true, false, false) => (c, b, ranks(1, 2, 0)),
            (false, true, _) => (b, c, ranks(1, 0, 2)),
            (false, false, true) => (b, a, ranks(2, 0, 1)),
            (false, false, false) => (c, a, ranks(2, 1, 0)),
        }
    }

    /// On the back if `sign` is negative.
    #[inline(always)]
    pub fn on_side(self, sign: i32) -> Self {
        Self(self.0 | sign as u32 & BACK)
    }

    #[inline(always)]
    pub fn is_back(self) -> bool {
        self.0 & BACK != 0
    }

    /// Zero for the top corner, and two for the bottom one.
    #[inline(always)]
    pub fn rank(self, corner: usize) -> u32 {
        2 - (self.0 >> (8 * corner + 3) & 3)
    }

    /// The bit of a face's word that says that the edge opposite a corner is interior.
    #[inline(always)]
    pub fn interior_edge(self, corner: usize) -> u32 {
        self.0 >> (8 * corner + 3) & 0b1_1100
    }

    /// Names the vertex that is `back` bytes before a face as that of a corner.
    #[inline(always)]
    fn field(self, corner: usize, back: u32) -> u32 {
        back.wrapping_shl(self.0 >> (8 * corner))
    }
}

/// The vertices of a batch that have no varyings yet: each one's index, whether it is on a back,
/// and the room for them.
///
/// Until then the first holds its key, plus the bytes back to the vertex before.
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
                self.next = self.next.byte_sub((link % (1 << INDEX_SHIFT)) as usize);
                ((link >> INDEX_SHIFT) as u16, link & BACK != 0, varyings)
            }
        })
    }
}

impl NewVertices<'_> {
    /// The vertices, with all their varyings but the first.
    #[inline(always)]
    pub fn other_varyings(&mut self) -> impl Iterator<Item = (u16, &mut [u32])> {
        NewVertices { ..*self }.map(|(index, _, varyings)| (index, &mut varyings[1..]))
    }
}
