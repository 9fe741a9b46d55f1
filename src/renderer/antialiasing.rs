//! Drawing anti-aliased bands, which need a guard row above and below.

use core::ops::Range;
use core::ptr;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;

use super::progress::{Progress, Scene};
use super::{Band, Error, RenderList};
use crate::arch::Tolerance;
use crate::effects::{antialias, tolerance::tolerance};
use crate::geometry::{JOINS, Joins, View};
use crate::list::{Canvas, FaceLog, Interval, List};
use crate::math::wide::divide;
use crate::scene::{Antialiasing, Camera};

/// Here so that a program links them only if it names [`Antialiasing::ON`].
pub(super) struct Functions {
    pub tolerance: fn(&View) -> Tolerance,
    pub joins: Joins,
    pub draw_in_scratch: DrawInScratch,
    pub draw_over: fn(&mut Content, &mut Band, &mut [i32], Backdrop) -> Result<(), Error>,
}

type DrawInScratch = for<'s> fn(
    &mut Content,
    Range<u32>,
    Rgb565,
    &'s mut [i32],
    Backdrop,
) -> Result<Band<'s>, Error>;

pub(super) type Backdrop<'b> = &'b mut dyn FnMut(&mut Band);

impl Antialiasing {
    /// Edges are smoothed.
    pub const ON: Self = {
        let functions: &'static Functions =
            &Functions { tolerance, joins: JOINS, draw_in_scratch, draw_over };
        Self(ptr::from_ref(functions).cast())
    };

    #[inline(always)]
    pub(super) fn functions(self) -> Option<&'static Functions> {
        // SAFETY: `ON` is the only one that is not null.
        unsafe { self.0.cast::<Functions>().as_ref() }
    }

    /// The words of scratch memory with which [`RenderList::draw`] draws so many rows at once. With
    /// anti-aliasing it takes as many rows at a time as fit, so the words for one row will do.
    pub const fn scratch_words(self, width: u32, rows: u32) -> usize {
        let row_words = if self.is_on() { self.row_words(width) } else { width };
        row_words as usize * (rows + 2 * self.guard_rows()) as usize
    }

    /// On each side of a band.
    pub(super) const fn guard_rows(self) -> u32 {
        self.is_on() as u32
    }

    /// Each pixel has a depth and a colour.
    pub(super) const fn row_words(self, width: u32) -> u32 {
        width + width.div_ceil(2) + self.guard_rows() * antialias::row_words(width)
    }
}

impl Camera {
    /// The camera with anti-aliasing of the edges of faces and lines: silhouettes, creases and
    /// borders between colours. The inside of a texture is left as it is.
    pub const fn antialiased(self) -> Self {
        Self { antialiasing: Antialiasing::ON, ..self }
    }
}

/// What a band is drawn from.
pub(super) enum Content<'c, 'a> {
    List(&'c RenderList<'a>),
    Scene(&'c mut Progress<'a>, Scene<'c, 'a>),
}

impl<'a> Content<'_, 'a> {
    fn region(&self) -> &RenderList<'a> {
        match self {
            Self::List(region) => region,
            Self::Scene(progress, _) => &progress.region,
        }
    }

    /// Draws on the canvas of `rows` and their guard rows, and logs the faces if they are of one list.
    fn draw(&mut self, rows: Interval, canvas: &mut Canvas, log: &FaceLog) {
        match self {
            Self::Scene(progress, scene) if progress.immediate => {
                log.give_up();
                progress.draw_immediately(*scene, rows, canvas);
            }
            _ => self.region().list.draw(canvas, Some(log)),
        }
    }

    /// Calls `visit` with lists that together hold all that is in `rows` and their guard rows.
    fn revisit(&mut self, rows: Interval, visit: &mut dyn FnMut(&List)) {
        match self {
            Self::Scene(progress, scene) if progress.immediate => {
                progress.list_again(*scene, rows, visit);
            }
            _ => visit(&self.region().list),
        }
    }
}

/// Draws `rows` and their guard rows in `scratch`, and returns the former.
fn draw_in_scratch<'s>(
    content: &mut Content,
    rows: Range<u32>,
    background: Rgb565,
    scratch: &'s mut [i32],
    backdrop: Backdrop,
) -> Result<Band<'s>, Error> {
    let &RenderList { width, height, tolerance, .. } = content.region();
    let own = Interval { start: rows.start as i32, end: rows.end as i32 };
    let all = content.region().with_guard_rows(own);
    let count = ((all.end - all.start) * width) as usize;
    let needed = Antialiasing::ON.scratch_words(width as u32, rows.len() as u32);
    let buffers = scratch.get_mut(..needed).and_then(|scratch| antialias::split(scratch, count));
    let (pixels, depths, marks) = buffers.ok_or(Error::BufferTooShort)?;
    let size = Size::new(width as u32, height as u32);
    let mut band = Band::in_picture(pixels, size, all.start as u32..all.end as u32)?;
    band.fill(background);
    backdrop(&mut band);
    band.paint(width, depths, |canvas| {
        // The marks are not needed until all is drawn, so the log has their memory.
        let log = FaceLog::new(marks);
        content.draw(own, canvas, &log);
        let lists = &mut |note: &mut dyn FnMut(&List)| content.revisit(own, note);
        log.finish(&mut |marks, logged| {
            // SAFETY: the band has those buffers, and the rows that it keeps are among those drawn.
            unsafe {
                antialias::smooth(canvas, own.within(all), marks, tolerance, logged, &mut *lists)
            }
        });
    })?;
    Ok(band.cropped_to(own))
}

/// Draws a band that has no guard rows, by way of `scratch`.
fn draw_over(
    content: &mut Content,
    band: &mut Band,
    scratch: &mut [i32],
    backdrop: Backdrop,
) -> Result<(), Error> {
    let (width, mut rows) = (band.area().size.width, band.rows());
    if width != content.region().width as u32 {
        return Err(Error::WrongWidth);
    } else if !band.drawn_columns().is_empty() {
        return Err(Error::BackdropTooSoon);
    }
    let Some(background) = band.colors().next() else { return Ok(()) };
    let room = divide(scratch.len().min(1 << 30) as u32, Antialiasing::ON.row_words(width));
    let room = room.saturating_sub(2).max(1);
    while !rows.is_empty() {
        let end = rows.end.min(rows.start + room);
        band.copy_drawn(&draw_in_scratch(content, rows.start..end, background, scratch, backdrop)?);
        rows.start = end;
    }
    Ok(())
}
