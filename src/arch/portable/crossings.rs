//! Noting where edges pass between pixels of different colours, and blending those pixels.
//!
//! A *crossing* is in 15ths of the way from one centre to the next, counted from one; zero is none.
//! The low byte of a pixel's depth holds the one from the left in its low half, and the one downward
//! in its high half. That byte counts only once the pixel's group of four has been *marked*.

use super::{Framebuffer, INVERSE_HEIGHTS, SPREAD};
use crate::math::point::{PIXEL, SUBPIXEL_BITS, Vertex, first_pixel};
use crate::math::wide::divide;

/// Of a place across an edge.
const FRACTION_BITS: u32 = 20;
/// More than the rounding along a short edge, and less than the least by which it misses a centre.
const TIE: i32 = 32;
/// The crossing on the boundary between two pixels.
const HALFWAY: u32 = 8;
/// The low bits of a depth, which hold crossings.
const COARSE: u32 = 8;

/// How many edges are remembered, so that one that two faces share is walked once.
pub const RECENT_EDGES: usize = 128;
/// The pixels that share a mark.
pub const MARKED_PIXELS: usize = 4;
pub const MARK: u8 = 0x80;

/// Some rows of a picture, and the crossings in them.
///
/// It is *valid* if all its buffers are borrowed uniquely, the colours start at a multiple of eight
/// bytes, the depths are padded to whole groups, and a spare word follows the marks.
#[repr(C)]
pub struct Crossings {
    /// At the first row.
    pub colors: *mut u16,
    pub depths: *mut i32,
    /// A byte for each group, zero at first, and the words that those take.
    pub marks: *mut u32,
    pub mark_words: usize,
    pub width: usize,
    pub tolerance: Tolerance,
    /// Any edges that have been noted, or zeros. They set only the speed.
    pub recent: *mut [[Vertex; 2]; RECENT_EDGES],
    /// For steep edges, and for shallow ones.
    pub windows: [Window; 2],
}

/// The ends of an edge, from the top down.
pub type Ends<'v> = [&'v Vertex; 2];

/// Where edges are walked, along their major axis and across it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Window {
    /// The first step and the end, in the picture's pixels.
    pub along: [i32; 2],
    /// The first pixel across, plus a [`TIE`]; and from there to the last. Both in 12.20.
    pub origin: i32,
    pub limit: i32,
    /// Where step zero of the first pixel across would be.
    pub colors: *mut u16,
}

impl Window {
    /// Guard rows are not finished, so steep edges are walked in the `own` rows alone.
    #[inline(always)]
    pub fn both(
        &Framebuffer { colors, width, rows, .. }: &Framebuffer,
        own: [i32; 2],
    ) -> [Self; 2] {
        let window = |along, [first, end]: [i32; 2], colors| Self {
            along,
            origin: (first << FRACTION_BITS) + TIE,
            limit: (end - first - 1) << FRACTION_BITS,
            colors,
        };
        let (columns, top) = ([0, width as i32], colors.wrapping_add(rows[0] as usize * width));
        [window(own, columns, colors), window(columns, rows, top)]
    }
}

/// How far behind a surface an edge still counts as on it: `(depth >> shift) + constant`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Tolerance {
    pub shift: u32,
    /// Not zero.
    pub constant: i32,
}

impl Tolerance {
    #[inline(always)]
    pub fn at(self, depth: i32) -> i32 {
        (depth >> (self.shift & 31)) + self.constant
    }
}

/// Notes where edges cross pairs of pixels.
///
/// # Safety
/// The crossings must be valid.
#[inline(never)]
pub unsafe fn note_crossings(crossings: &Crossings, edges: &[Ends]) {
    // SAFETY: as the caller promises.
    edges.iter().for_each(|[from, to]| unsafe { crossings.note_edge(from, to) });
}

impl Crossings {
    #[inline(always)]
    unsafe fn note_edge(&self, from: &Vertex, to: &Vertex) {
        let hash = (from.point.0.wrapping_add(to.point.0) as u32).wrapping_pow(2);
        // SAFETY: the crossings are valid.
        let known = unsafe { &mut (*self.recent)[(hash >> (32 - RECENT_EDGES.ilog2())) as usize] };
        let is_same = |a: &Vertex, b: &Vertex| a.point == b.point && a.depth == b.depth;
        if is_same(&known[0], from) && is_same(&known[1], to) {
            return;
        }
        *known = [*from, *to];
        let width = to.point.x() - from.point.x();
        // SAFETY: as above.
        unsafe {
            if width.abs() <= to.point.y() - from.point.y() {
                self.walk::<false>(from, to);
            } else {
                let (left, right) = if width < 0 { (to, from) } else { (from, to) };
                self.walk::<true>(left, right);
            }
        }
    }

    /// The changes of index from a pixel to the other of its pair, and along an edge.
    #[inline(always)]
    fn strides<const DOWN: bool>(&self) -> (usize, usize) {
        if DOWN { (self.width, 1) } else { (1, self.width) }
    }

    /// Walks an edge that passes between pixels and those to their right, or those below if `DOWN`.
    #[inline(never)]
    unsafe fn walk<const DOWN: bool>(&self, from: &Vertex, to: &Vertex) {
        let Window { along: steps, origin, limit, colors } = self.windows[usize::from(DOWN)];
        let place = |Vertex { point, .. }: &Vertex| match DOWN {
            true => (point.y(), point.x()),
            false => (point.x(), point.y()),
        };
        let ((across, along), (last_across, last_along)) = (place(from), place(to));
        let first = first_pixel(along);
        let (mut start, mut end) = (first.max(steps[0]), first_pixel(last_along).min(steps[1]));
        if start >= end {
            return;
        }
        let (inverse, lead) = (inverse((last_along - along) as u32), first * PIXEL - along);
        let slope = ((last_across - across) * (inverse >> 1) as i32) >> (31 - FRACTION_BITS);
        // A centre on the edge goes to the face on its right, or else to the one below. The bias
        // must not carry the walk past the edge's lower end.
        let bias = if DOWN && slope >= 2 * TIE * PIXEL { 2 * TIE } else { 0 };
        let across = (across << (FRACTION_BITS - SUBPIXEL_BITS)) - origin;
        let origin = across + ((lead * slope) >> SUBPIXEL_BITS) + bias;
        // The whole part is the first pixel of the pair.
        let at = |step: i32| origin + (step - first) * slope;
        let (head, tail) = (at(start), at(end - 1));
        if head as u32 >= limit as u32 || tail as u32 >= limit as u32 {
            let outside = |short_by: i32| match short_by {
                ..=0 => 0,
                _ => divide(short_by as u32 - 1, slope.unsigned_abs()).min(1 << 16) as i32 + 1,
            };
            let (head, tail) =
                if slope < 0 { (head + 1 - limit, -tail) } else { (-head, tail + 1 - limit) };
            (start, end) = (start + outside(head), end - outside(tail));
            if start >= end {
                return;
            }
        }
        let ((other, stride), mut depth) = (self.strides::<DOWN>(), None);
        let (mut across, mut line) = (at(start), colors.wrapping_add(start as usize * stride));
        for step in start - first..end - first {
            let pixel = line.wrapping_add((across >> FRACTION_BITS) as usize * other);
            // SAFETY: both pixels are in the buffers.
            unsafe {
                if is_contrast(*pixel, *pixel.add(other)) {
                    let depth =
                        depth.get_or_insert_with(|| self.depth_along(from, to, inverse, lead));
                    self.note::<DOWN>(pixel.offset_from_unsigned(self.colors), across, depth, step);
                }
            }
            (across, line) = (across + slope, line.wrapping_add(stride));
        }
    }

    #[inline(never)]
    fn depth_along(&self, from: &Vertex, to: &Vertex, inverse: u32, lead: i32) -> EdgeDepth {
        // `change * inverse >> 27`, by halves.
        let change = to.depth.wrapping_sub(from.depth);
        let (high, low) = (change >> 16, change as u32 & 0xffff);
        let (coarse, fine) = (inverse >> 16, inverse & 0xffff);
        let step = ((high * coarse as i32) << 5)
            .wrapping_add((high * fine as i32) >> 11)
            .wrapping_add((((low * coarse) >> 11) + ((low * fine) >> 27)) as i32);
        EdgeDepth {
            first: from.depth.wrapping_add((step >> SUBPIXEL_BITS).wrapping_mul(lead)),
            step,
            tolerance: self.tolerance.at(from.depth.min(to.depth)),
        }
    }

    /// An edge counts unless it lies behind both pixels or, where one is far behind the other, in
    /// the surface of that one. Of those that count, the farthest from the nearer pixel is kept: a
    /// silhouette may have many thin faces inside it.
    #[inline(always)]
    unsafe fn note<const DOWN: bool>(
        &self,
        index: usize,
        across: i32,
        depth: &EdgeDepth,
        step: i32,
    ) {
        let (other, shift) = (self.strides::<DOWN>().0, 4 * u32::from(DOWN));
        // SAFETY: the caller vouches for the pair.
        let (first, second, word) = unsafe {
            let (holder, depth) = (index + usize::from(!DOWN), |at| *self.depths.add(at) >> COARSE);
            if !self.is_marked(holder) {
                self.mark(holder);
            }
            (depth(index), depth(index + other), &mut *self.depths.add(holder))
        };
        let is_silhouette = (first - second).abs() << (COARSE - 4) > depth.tolerance;
        let margin = if is_silhouette { -depth.tolerance } else { depth.tolerance };
        let edge = depth.first.wrapping_add(depth.step.wrapping_mul(step)).wrapping_add(margin);
        if edge >> COARSE >= first.min(second) {
            let old = *word as u32 >> shift & 15;
            let new = (((across as u32 & ((1 << FRACTION_BITS) - 1)) * 15) >> FRACTION_BITS) + 1;
            if if first >= second { new > old } else { old == 0 || new < old } {
                *word ^= ((new ^ old) << shift) as i32;
            }
        }
    }

    #[inline(always)]
    unsafe fn is_marked(&self, index: usize) -> bool {
        // SAFETY: the caller vouches for the index.
        unsafe { *self.marks.cast::<u8>().add(index / MARKED_PIXELS) != 0 }
    }

    #[inline(always)]
    unsafe fn mark(&self, index: usize) {
        // SAFETY: the caller vouches for the index, and the depths are whole groups.
        unsafe {
            *self.marks.cast::<u8>().add(index / MARKED_PIXELS) = MARK;
            let group = &mut *self.depths.cast::<[i32; MARKED_PIXELS]>().add(index / MARKED_PIXELS);
            group.iter_mut().for_each(|word| *word = *word >> COARSE << COARSE);
        }
    }
}

struct EdgeDepth {
    first: i32,
    step: i32,
    tolerance: i32,
}

/// Whether two colours may differ by an eighth or more in some channel.
#[inline(always)]
pub fn is_contrast(a: u16, b: u16) -> bool {
    // The quick test passes on neighbouring levels too. The last holds if the top bits are equal.
    (a ^ b) & 0xe71c != 0
        && ((a ^ b) & 0x8410 != 0 || a.wrapping_sub(b).wrapping_add(0x2104) & 0xc618 != 0)
}

/// A hair under `2^32 / length`. Past the table's end it takes two of Newton's steps.
#[inline(always)]
fn inverse(length: u32) -> u32 {
    let entry = |length: u32| INVERSE_HEIGHTS.get(length as usize).map(|&entry| entry as u32);
    let refined = |guess: u32| {
        guess + (((guess >> 7) * (guess.wrapping_mul(length).wrapping_neg() >> 11)) >> 14)
    };
    entry(length).unwrap_or_else(|| refined(refined(entry((length >> 5) + 1).unwrap_or(0) >> 5)))
}

/// In each pair with a crossing, the pixel that the edge runs through takes the other's colour over
/// the area cut off. The picture is as if all pairs one above the other were blended at once, and
/// then all that are side by side.
///
/// # Safety
/// The crossings must be valid, and only [`note_crossings`] may have set any.
#[inline(never)]
pub unsafe fn blend_crossings(crossings: &Crossings) {
    // The last pixel that took its left neighbour's colour, and what it had before.
    let (colors, mut changed) = (crossings.colors, (usize::MAX, 0));
    // SAFETY: a marked group has depths, and a crossing's pair is in the buffers.
    unsafe {
        let words = (0..crossings.mark_words).filter(|&word| *crossings.marks.add(word) != 0);
        let groups = words.flat_map(|word| (4 * word..).take(4)).map(|at| at * MARKED_PIXELS);
        for first in groups.filter(|&first| crossings.is_marked(first)) {
            for index in first..first + MARKED_PIXELS {
                let byte = *crossings.depths.add(index) as u32 & 255;
                if byte >> 4 != 0 {
                    blend_down(crossings, index, byte >> 4);
                }
                let crossing @ 1.. = byte & 15 else { continue };
                let (left, right) = (&mut *colors.add(index - 1), &mut *colors.add(index));
                if crossing <= HALFWAY {
                    *left = mix(*left, *right, HALFWAY - crossing);
                } else {
                    let old = if changed.0 == index - 1 { changed.1 } else { *left };
                    (changed, *right) = ((index, *right), mix(*right, old, crossing - HALFWAY));
                }
            }
        }
    }
}

/// A pair that changes its lower pixel is followed by the pair that starts there, which needs the
/// old colour.
#[inline(always)]
unsafe fn blend_down(crossings: &Crossings, mut index: usize, mut crossing: u32) {
    let &Crossings { colors, depths, width, .. } = crossings;
    // SAFETY: the caller vouches for the crossing.
    unsafe {
        let mut upper = *colors.add(index);
        if crossing < HALFWAY {
            *colors.add(index) = mix(upper, *colors.add(index + width), HALFWAY - crossing);
        }
        while crossing > HALFWAY {
            *depths.add(index) &= !0xf0;
            index += width;
            let lower = *colors.add(index);
            *colors.add(index) = mix(lower, upper, crossing - HALFWAY);
            let byte = if crossings.is_marked(index) { *depths.add(index) as u32 & 255 } else { 0 };
            (upper, crossing) = (lower, byte >> 4);
        }
    }
}

/// Half of 16 in each spread channel.
pub const HALF_SIXTEENTHS: u32 = 8 * 0x0020_0801;

#[inline(always)]
fn mix(from: u16, to: u16, sixteenths: u32) -> u16 {
    let [from, to] = [from, to].map(|color| (u32::from(color) * 0x1_0001) & SPREAD);
    let sum = to.wrapping_sub(from).wrapping_mul(sixteenths).wrapping_add(from << 4);
    let channels = (sum.wrapping_add(HALF_SIXTEENTHS) >> 4) & SPREAD;
    (channels | channels >> 16) as u16
}
