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
use core::ops::Range;
use core::slice;

use crate::arch::{self, Crossings, Ends, MARKED_PIXELS, RECENT_EDGES, Tolerance, Window};
use crate::list::{Canvas, FaceRecord, Faces, Interval, List, PIXEL, Point, Vertex};
use crate::math::reloaded;

/// The pixels that a word has the marks of.
const WORD_PIXELS: usize = 4 * MARKED_PIXELS;

/// The most faces that are noted in one call.
const AT_A_TIME: usize = 24;

/// The words that a row needs beside its colours and depths. Three rows have room for all padding.
pub const fn row_words(width: u32) -> u32 {
    width.div_ceil(WORD_PIXELS as u32) + 2
}

/// Divides `memory` into the colours, depths and marks of so many `pixels`.
#[inline(always)]
pub fn split(memory: &mut [i32], pixels: usize) -> Option<(&mut [u16], &mut [i32], &mut [i32])> {
    let memory = memory.get_mut(memory.as_ptr().addr() / 4 % 2..)?;
    let (colors, rest) = memory.split_at_mut_checked(pixels.div_ceil(2))?;
    let (depths, rest) = rest.split_at_mut_checked(pixels.next_multiple_of(MARKED_PIXELS))?;
    // SAFETY: any words make valid pixels, and the reverse.
    let colors = unsafe { colors.align_to_mut().1 };
    Some((colors, depths, rest.get_mut(..pixels.div_ceil(WORD_PIXELS) + 1)?))
}

/// Smooths the `own` rows of a canvas that has been drawn. `lists` must give its argument all that
/// was. If that is one list, the faces may have been `logged`.
///
/// # Safety
/// The canvas's buffers and the `marks` must be from one [`split`], and `own` must be in its rows.
pub unsafe fn smooth(
    canvas: &mut Canvas,
    own: Interval,
    marks: &mut [i32],
    tolerance: Tolerance,
    logged: Option<&[FaceRecord]>,
    lists: impl FnOnce(&mut dyn FnMut(&List)),
) {
    if canvas.drawn_columns().is_empty() {
        return;
    }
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
    };
    // SAFETY: it writes the marks alone.
    unsafe { arch::fill_words(crossings.marks.cast(), crossings.mark_words, 0) };
    lists(&mut |list| note(list, canvas, crossings, logged));
    if !canvas.cleared_columns().is_empty() {
        // SAFETY: as the caller promises.
        unsafe { arch::blend_crossings(crossings) };
    }
}

/// The crossings must be those of the canvas, and valid but for their recent edges.
#[inline(never)]
fn note(
    list: &List,
    canvas: &mut Canvas,
    crossings: &mut Crossings,
    logged: Option<&[FaceRecord]>,
) {
    let needs_tracing = logged.is_none() || list.has_lines();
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
            // SAFETY: the crossings are now valid.
            unsafe { arch::note_crossings(crossings, &[[top, bottom]]) };
        }
    };
    let Interval { start, end } = canvas.rows();
    let reach = &[Point::new(0, start * PIXEL), Point::new(-1, (end - 1) * PIXEL)];
    // SAFETY: as above, and the faces are the list's.
    let note = |faces: &[FaceRecord]| unsafe { note_faces(faces, reach, crossings) };
    logged.unwrap_or_default().chunks(AT_A_TIME).for_each(note);
    let faces = |mut faces: Faces| {
        while logged.is_none()
            && let some @ [_, ..] = &gather(&mut faces)[..]
        {
            note(some);
        }
    };
    if needs_tracing {
        canvas.with_tracer(&line, |canvas| list.trace(canvas, faces));
    }
}

/// A call of its own, so that the loop has the registers to itself.
#[inline(never)]
fn gather(faces: &mut Faces) -> heapless::Vec<FaceRecord, AT_A_TIME> {
    let (mut rest, mut some) = (faces.clone(), heapless::Vec::new());
    while !some.is_full()
        && let Some(face) = rest.next()
    {
        let _ = some.push(face.record);
    }
    *faces = rest;
    some
}

/// # Safety
/// The crossings must be valid, and the faces in a list and at most [`AT_A_TIME`].
#[inline(never)]
unsafe fn note_faces(faces: &[FaceRecord], reach: &[Point; 2], crossings: &Crossings) {
    let room = &mut [MaybeUninit::<Ends>::uninit(); 3 * AT_A_TIME];
    let first = room.as_mut_ptr().cast::<Ends>();
    // SAFETY: as the caller promises, and a face has three edges.
    unsafe {
        let (mut next, reach) = (first, &[reach[0], reach[1]]);
        let Range { start: mut face, end } = faces.as_ptr_range();
        while face < reloaded(&end) {
            (*face).outline(reach, |ends| (*next, next) = (ends, next.add(1)));
            face = face.add(1);
        }
        let edges = slice::from_raw_parts(first, next.offset_from_unsigned(first));
        arch::note_crossings(crossings, edges);
    }
}
