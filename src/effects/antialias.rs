//! Anti-aliasing from geometry, which works only along edges.
//!
//! A band is drawn as usual. Each listed edge is then walked along its major axis, and at each step
//! it passes between the centres of a pair of pixels. If their colours differ and their depths do
//! not hide the edge, the *crossing* is noted. Last, in each such pair, the pixel that the edge runs
//! through takes the other's colour over the area that the edge cuts off.
//!
//! A pixel so depends on the rows above and below it, and on no others: the first and last rows of
//! a canvas are guard rows, and come out unfinished.
//!
//! Where two faces pierce each other there is no edge, and nothing is smoothed.

use core::mem::MaybeUninit;
use core::slice;

use crate::arch::{self, Crossings, MARKED_PIXELS, Outline, RECENT_EDGES, Tolerance, Window};
use crate::list::{Canvas, FaceLog, Interval, List, PIXEL, Vertex};

/// The pixels that a word has the marks of.
const WORD_PIXELS: usize = 4 * MARKED_PIXELS;

/// The faces that are noted in one call.
const AT_A_TIME: usize = 16;

/// The words that a row needs beside its colours and depths: its marks, and a face's place in the log
/// for every 32 pixels. Three rows have room for all padding.
pub const fn row_words(width: u32) -> u32 {
    width.div_ceil(WORD_PIXELS as u32) + width / 32 + 3
}

/// Takes a list that has been drawn on a canvas, and whether its faces are all in the log.
pub type Visit<'v> = &'v mut dyn FnMut(&List, &mut Canvas, bool);

/// The memory for the marks, and for the log.
pub type Spare<'s> = [&'s mut [i32]; 2];

/// Divides `memory` into the colours and depths of so many `pixels`, and the rest.
#[inline(always)]
pub fn split(memory: &mut [i32], pixels: usize) -> Option<(&mut [u16], &mut [i32], Spare<'_>)> {
    let memory = memory.get_mut(memory.as_ptr().addr() / 4 % 2..)?;
    let (colors, rest) = memory.split_at_mut_checked(pixels.div_ceil(2))?;
    let (depths, rest) = rest.split_at_mut_checked(pixels.next_multiple_of(MARKED_PIXELS))?;
    // SAFETY: any words make valid pixels, and the reverse.
    let colors = unsafe { colors.align_to_mut().1 };
    let (marks, log) = rest.split_at_mut_checked(pixels.div_ceil(WORD_PIXELS) + 1)?;
    (!log.is_empty()).then_some((colors, depths, [marks, log]))
}

/// Smooths the `own` rows of a canvas, on which `draw` must draw lists and then visit them.
///
/// # Safety
/// The canvas's buffers and the spare memory must be from one [`split`], and `own` must be in its rows.
pub unsafe fn smooth(
    canvas: &mut Canvas,
    own: Interval,
    [marks, log]: Spare,
    tolerance: Tolerance,
    draw: impl FnOnce(&mut Canvas, &FaceLog, Visit),
) {
    let target = canvas.target();
    let first = target.rows[0] as usize * target.width;
    let crossings = &mut Crossings {
        colors: target.colors.wrapping_add(first),
        depths: target.depths.wrapping_add(first),
        marks: marks.as_mut_ptr().cast(),
        mark_words: marks.len() - 1,
        width: target.width,
        tolerance,
        recent: core::ptr::null_mut(),
        windows: Window::both(target, [own.start, own.end]),
        reach: [target.rows[0] * PIXEL, (target.rows[1] - 1) * PIXEL],
    };
    // SAFETY: it writes the marks alone.
    unsafe { arch::fill_words(crossings.marks.cast(), crossings.mark_words, 0) };
    let log = &FaceLog::new(log);
    draw(canvas, log, &mut |list, canvas, is_logged| note(list, canvas, crossings, log, is_logged));
    if !canvas.cleared_columns().is_empty() {
        // SAFETY: as the caller promises.
        unsafe { arch::blend_crossings(crossings) };
    }
}

/// The crossings must be those of the canvas, and valid but for their recent edges.
#[inline(never)]
fn note(list: &List, canvas: &mut Canvas, crossings: &mut Crossings, log: &FaceLog, is_logged: bool) {
    let recent = &mut MaybeUninit::<[[Vertex; 2]; RECENT_EDGES]>::uninit();
    // SAFETY: it is whole words.
    unsafe { arch::fill_words(recent.as_mut_ptr().cast(), size_of_val(recent) / 4, 0) };
    crossings.recent = recent.as_mut_ptr();
    let crossings = &*crossings;
    let line = |&[a, b]: &[Vertex; 2], spread: i32| {
        let [top, bottom] = if a.point <= b.point { [a, b] } else { [b, a] };
        let is_steep = (a.point.x() - b.point.x()).abs() <= bottom.point.y() - top.point.y();
        for offset in [-spread, spread] {
            let [x, y] = if is_steep { [offset, 0] } else { [0, offset] };
            let moved = |Vertex { point, depth }| Vertex { point: point.moved(x, y), depth };
            let (top, bottom) = (&moved(top), &moved(bottom));
            let edge = Outline { corners: [top, top, bottom], interior: 0b101 };
            // SAFETY: the crossings are now valid.
            unsafe { arch::note_crossings(crossings, &[edge]) };
        }
    };
    // SAFETY: as above, and the log has faces of this list.
    unsafe {
        let empty = || log.take().chunks(AT_A_TIME).for_each(|faces| note_faces(list, faces, crossings));
        if !is_logged {
            log.take();
        }
        canvas.with_tracer(&line, |canvas| list.trace(canvas, (!is_logged).then_some(log), empty));
        empty();
    }
}

/// # Safety
/// The crossings must be valid, and the faces logged from the list, at most [`AT_A_TIME`].
#[inline(never)]
unsafe fn note_faces(list: &List, faces: &[u32], crossings: &Crossings) {
    let room = &mut [MaybeUninit::<Outline>::uninit(); AT_A_TIME];
    let first = room.as_mut_ptr().cast::<Outline>();
    // SAFETY: as the caller promises.
    unsafe {
        let mut next = first;
        for &face in faces {
            next.write(list.outline(face));
            next = next.add(1);
        }
        arch::note_crossings(crossings, slice::from_raw_parts(first, faces.len()));
    }
}
