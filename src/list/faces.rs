//! Indexed triangles in a render list.
//!
//! ```text
//! batch    the place of its draw's header in the list; [the header]; faces
//! header   a `Format`; the number of uniforms; the uniforms        once for a draw
//! face     top << 23 | middle << 14 | bottom << 5 | interior edges << 2 | new vertices;
//!          [colour]; the new vertices
//! vertex   point; depth; varyings
//! ```
//!
//! A face names its vertices, from the top of the screen down, by how many words they lie before
//! it, in 9 signed bits. It can so share any of the last 255 words, and a smooth mesh takes about
//! three and a half words a face.
//!
//! An anti-aliased face has a bit for each corner, from the bottom up, if its opposite edge is
//! *interior*: if the surface runs on beyond it, so that it needs no smoothing.

use core::marker::PhantomData;
use core::slice;

use super::{Batch, Color, FaceLog, Interval, PIXEL, Point, Record, Vertex};
use crate::arch::Ends;
use crate::math::{each, reloaded};

/// How the faces of a draw are laid out, and what their set-up needs to know.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Format {
    /// The words of a face itself: two if it has a colour, else one.
    face_words: u8,
    vertex_words: u8,
    flags: u8,
    pub depth_bias: i8,
}

// SAFETY: it is `repr(C)`, and its four bytes fill a word.
unsafe impl Record for Format {}

impl Format {
    const PERSPECTIVE: u8 = 1;
    const DECAL: u8 = 2;

    /// The most words that follow a vertex's depth.
    pub const MAX_VARYINGS: usize = 40;

    #[inline(always)]
    pub fn new(has_face_color: bool, varyings: usize, in_perspective: bool) -> Self {
        Self {
            face_words: 1 + u8::from(has_face_color),
            vertex_words: (Vertex::WORDS + varyings.min(Self::MAX_VARYINGS)) as u8,
            flags: if in_perspective { Self::PERSPECTIVE } else { 0 },
            depth_bias: 0,
        }
    }

    #[inline(always)]
    pub fn has_face_color(&self) -> bool {
        self.face_words > 1
    }

    #[inline(always)]
    pub fn in_perspective(&self) -> bool {
        self.flags & Self::PERSPECTIVE != 0
    }

    /// Marks the faces as ones that may lie just over others, if they are as few as a sign's.
    #[inline(always)]
    pub fn for_triangles(self, count: usize) -> Self {
        Self { flags: self.flags | if count <= 4 { Self::DECAL } else { 0 }, ..self }
    }

    #[inline(always)]
    pub fn is_decal(&self) -> bool {
        self.flags & Self::DECAL != 0
    }

    #[inline(always)]
    pub fn vertex_words(&self) -> usize {
        self.vertex_words.into()
    }

    /// The bytes of a face itself, and of a vertex.
    #[inline(always)]
    fn sizes(&self) -> [usize; 2] {
        [4 * self.words(1, 0), 4 * self.words(0, 1)]
    }

    /// What so many faces and vertices take.
    #[inline(always)]
    pub fn words(&self, faces: usize, vertices: usize) -> usize {
        faces * usize::from(self.face_words) + vertices * self.vertex_words()
    }
}

/// The faces of a batch that touch some rows.
#[derive(Clone)]
pub struct Faces<'l> {
    next: *const u32,
    end: *const u32,
    /// A face must start at or before the first and end after the second.
    reach: [Point; 2],
    /// The bytes of a face itself, and of a vertex.
    sizes: [usize; 2],
    /// For those that are drawn as triangles.
    pub log: Option<&'l FaceLog<'l>>,
    pub format: Format,
    pub uniforms: &'l [u32],
}

impl<'l> Faces<'l> {
    /// # Safety
    /// A [`FaceWriter`](super::FaceWriter) must have written the batch.
    #[inline(always)]
    pub unsafe fn new(batch: &Batch<'l>, rows: Interval) -> Self {
        // Points are ordered by y, and then by the bits of x.
        let end_of_row = |row: i32| Point::new(-1, (row * PIXEL).min(i16::MAX.into()));
        // SAFETY: the batch starts with the place of a whole header, in itself or an earlier one.
        unsafe {
            let (list, start) = (batch.list.as_ptr(), batch.list.as_ptr().add(batch.start));
            let header = list.add(*start as usize);
            let format = *header.cast::<Format>();
            let uniforms = slice::from_raw_parts(header.add(2), *header.add(1) as usize);
            Self {
                next: header.add(2 + uniforms.len()).max(start.add(1)),
                end: list.add(batch.end),
                reach: [end_of_row(rows.end - 1), end_of_row(rows.start)],
                sizes: format.sizes(),
                log: batch.log,
                format,
                uniforms,
            }
        }
    }
}

impl Faces<'_> {
    /// Lets the compiler know the sizes of the records.
    ///
    /// # Safety
    /// They must be those of `format`.
    #[inline(always)]
    pub unsafe fn sized_as(self, format: Format) -> Self {
        Self { sizes: format.sizes(), ..self }
    }
}

impl<'l> Iterator for Faces<'l> {
    type Item = Face<'l>;

    #[inline(always)]
    fn next(&mut self) -> Option<Face<'l>> {
        while self.next < self.end {
            let record = FaceRecord(self.next);
            // SAFETY: the batch is whole faces, each of which names vertices in the list.
            unsafe {
                self.next =
                    record.0.byte_add(self.sizes[0] + (*record.0 as usize & 3) * self.sizes[1]);
                let vertices @ [top, _, bottom] = each!(|rank| record.vertex(*record.0, rank));
                if (*top).point <= reloaded(&self.reach[0])
                    && (*bottom).point > reloaded(&self.reach[1])
                {
                    return Some(Face { format: self.format, vertices, record, list: PhantomData });
                }
            }
        }
        None
    }
}

/// Where a face is in a list.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct FaceRecord(*const u32);

impl FaceRecord {
    /// One of the vertices that its `word` names, from the top down.
    #[inline(always)]
    fn vertex(self, word: u32, rank: usize) -> *const Vertex {
        self.0.wrapping_offset(-((word << (9 * rank)) as i32 >> 23) as isize).cast()
    }

    /// Gives `visit` the edges that are not interior, and not wholly outside the rows from the
    /// first to the last of `reach`.
    ///
    /// # Safety
    /// The face must stay in its list for `'l`.
    #[inline(always)]
    pub unsafe fn outline<'l>(self, reach: &[Point; 2], mut visit: impl FnMut(Ends<'l>)) {
        // SAFETY: as the caller promises.
        let word = unsafe { *self.0 };
        // SAFETY: the word names vertices.
        let vertex = |rank| unsafe { &*self.vertex(word, rank) };
        let middle = vertex(1);
        if word & 4 == 0 && middle.point >= reloaded(&reach[0]) {
            visit([vertex(0), middle]);
        }
        if word & 16 == 0 && middle.point <= reloaded(&reach[1]) {
            visit([middle, vertex(2)]);
        }
        if word & 8 == 0 {
            visit([vertex(0), vertex(2)]);
        }
    }
}

/// A listed triangle. Its corners are in order from the top down.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Face<'l> {
    pub format: Format,
    vertices: [*const Vertex; 3],
    pub record: FaceRecord,
    list: PhantomData<&'l [u32]>,
}

impl<'l> Face<'l> {
    #[inline(always)]
    pub fn vertex(&self, corner: usize) -> &'l Vertex {
        // SAFETY: it points at a vertex.
        unsafe { &*self.vertices[corner] }
    }

    #[inline(always)]
    pub fn depths(&self) -> [i32; 3] {
        each!(|corner| self.vertex(corner).depth)
    }

    /// A varying at each corner; the depths if the format has no such slot.
    #[inline(always)]
    pub fn varying(&self, slot: usize) -> [i32; 3] {
        let word = (Vertex::WORDS + slot).min(self.format.vertex_words() - 1);
        // SAFETY: each vertex has that word.
        each!(|corner| unsafe { self.vertices[corner].cast::<u32>().add(word).read() as i32 })
    }

    /// As [`varying`](Self::varying), for that slot and the next.
    #[inline(always)]
    pub fn varyings(&self, slot: usize) -> [[i32; 3]; 2] {
        let first = (Vertex::WORDS + slot).min(self.format.vertex_words() - 2);
        // SAFETY: each vertex has those words.
        let at = |word| each!(|i| unsafe { self.vertices[i].cast::<i32>().add(word).read() });
        [at(first), at(first + 1)]
    }

    /// The first varying at each corner, as a colour.
    ///
    /// # Safety
    /// The format must have one.
    #[inline(always)]
    pub unsafe fn vertex_colors(&self) -> [Color; 3] {
        // SAFETY: as the caller promises.
        each!(|corner| unsafe { self.vertices[corner].add(1).cast::<Color>().read() })
    }

    /// The face's own colour.
    ///
    /// # Safety
    /// The format must have one.
    #[inline(always)]
    pub unsafe fn own_color(&self) -> Color {
        // SAFETY: it then follows the face's first word.
        Color(unsafe { self.record.0.add(1).read() })
    }

    /// The face's own colour, if the format has one.
    #[inline(always)]
    pub fn color(&self) -> Option<Color> {
        // SAFETY: it has.
        self.format.has_face_color().then(|| unsafe { self.own_color() })
    }

    /// The colour at each corner: the face's own, or else the first varying.
    #[inline(always)]
    pub fn colors(&self) -> [Color; 3] {
        match self.color() {
            Some(color) => each!(|_corner| color),
            None => {
                let colors = self.varying(0);
                each!(|corner| Color(colors[corner] as u32))
            }
        }
    }
}
