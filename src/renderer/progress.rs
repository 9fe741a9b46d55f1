//! How far a frame has come, and the passes through its scene.

use core::mem::MaybeUninit;
use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;

use super::plan::{Measures, Plan};
use super::{Band, Error, Frame, RenderList};
use crate::describe::{Camera, Light};
use crate::geometry::{Lights, MAX_SIDE, Roster, Stage, Stats, View, new_cache};
use crate::list::{Canvas, Interval, List, Writer};

/// All of a frame but its scene, so that the code is not repeated for each one.
#[repr(C)]
pub struct Progress<'a> {
    /// The region is one band that overflows the list, so the list is not finished.
    pub crowded: bool,
    pub background: Rgb565,
    /// The first row that `next_band` has not yet given out.
    next_row: i32,
    view: View,
    pub stats: Stats,
    pub region: RenderList<'a>,
    lights: Lights,
    plan: Plan,
    roster: Roster,
}

pub type Scene<'s, 'a> = &'s dyn Fn(&mut Frame<'_, 'a>);

impl<'a> Progress<'a> {
    /// Whether a frame can be started.
    #[inline(never)]
    pub fn check(memory: &[u32], size: Size, lights: &[Light]) -> Result<(), Error> {
        if size.width > MAX_SIDE || size.height > MAX_SIDE {
            Err(Error::TooLarge)
        } else if memory.len() < List::MIN_WORDS {
            Err(Error::TooLittleMemory)
        } else if !Lights::can_hold(lights) {
            Err(Error::TooManyLights)
        } else {
            Ok(())
        }
    }

    /// Starts a frame that has passed [`check`](Self::check) in `place`, since it is too large to
    /// move about. Nothing is listed yet.
    #[inline(never)]
    pub fn start<'p>(
        place: &'p mut MaybeUninit<Self>,
        memory: &'a mut [u32],
        size: Size,
        measures: &Measures,
        camera: &Camera,
        lights: &[Light],
    ) -> &'p mut Self {
        let (width, height) = (size.width as i32, if size.width == 0 { 0 } else { size.height });
        let rows = Interval { start: 0, end: 0 };
        let progress = place.write(Self {
            region: RenderList { list: List::new(memory), rows, width },
            crowded: false,
            next_row: 0,
            background: camera.background,
            stats: Stats::default(),
            view: View::new(camera.culling),
            lights: Lights::new(camera),
            plan: Plan::new(height as i32, measures),
            roster: Roster::new(),
        });
        progress.view.set(camera, width, height as i32);
        progress.lights.add(lights, camera);
        progress
    }

    pub fn size(&self) -> Size {
        Size::new(self.view.screen.columns.end as u32, self.view.screen.rows.end as u32)
    }

    /// The rows below the region.
    pub fn rest(&self) -> Interval {
        Interval { start: self.region.rows.end, ..self.view.screen.rows }
    }

    /// Whether the region's bands have all been given out, and the frame has more.
    pub fn needs_region(&self) -> bool {
        self.next_row == self.region.rows.end && !self.rest().is_empty()
    }

    /// The region's next band, of at most `limit` rows.
    pub fn next_band(&mut self, limit: u32) -> Option<Range<u32>> {
        let start = self.next_row;
        self.next_row = self.region.rows.end.min(start + limit as i32);
        (start < self.next_row).then_some(start as u32..self.next_row as u32)
    }

    pub fn draw(
        &mut self,
        scene: Scene<'_, 'a>,
        band: &mut Band,
        depths: &mut [i32],
    ) -> Result<(), Error> {
        band.paint(self.region.width, depths, |mut canvas| {
            if self.crowded {
                return self
                    .pass(scene, canvas.rows(), Some(canvas), false)
                    .unwrap_or(Interval::EMPTY);
            }
            self.region.list.draw(&mut canvas);
            canvas.drawn_columns()
        })
    }

    /// Lists the next region, or returns false after the last.
    #[inline(never)]
    pub fn advance(&mut self, scene: Scene<'_, 'a>) -> bool {
        let rest = self.rest();
        if rest.is_empty() {
            return false;
        }
        self.next_row = rest.start;
        let streamed =
            Interval { end: rest.end.min(rest.start + self.plan.measures.streamed), ..rest };
        let mut limit = rest.end;
        loop {
            let rows = self.plan.next(rest, limit);
            self.crowded = rows.end < streamed.end;
            self.region.rows = if self.crowded { streamed } else { rows };
            if self.crowded {
                return true;
            } else if self.pass(scene, rows, None, false).is_some() {
                self.plan.fitted(self.region.list.len());
                return true;
            } else if self.plan.surveyed {
                self.plan.overflowed();
            } else {
                self.survey(scene);
            }
            // At most three quarters, whatever the survey says.
            limit = (rows.start + 3 * rows.end) >> 2;
        }
    }

    /// Estimates what each part of the picture needs of the list.
    pub fn survey(&mut self, scene: Scene<'_, 'a>) {
        self.plan.surveyed = true;
        self.pass(scene, self.view.screen.rows, None, true);
    }

    /// Goes through the scene for `rows`. Unless the list overflowed, returns the columns drawn on
    /// the canvas.
    #[inline(never)]
    fn pass(
        &mut self,
        scene: Scene<'_, 'a>,
        rows: Interval,
        canvas: Option<Canvas>,
        surveying: bool,
    ) -> Option<Interval> {
        let (survey, spills) = (surveying.then_some(&mut self.plan.survey), canvas.is_some());
        let list = Writer::new(&mut self.region.list, canvas);
        let cache = &mut new_cache();
        let stage =
            Stage::new(&self.view, &self.lights, rows, list, survey, &mut self.roster, cache);
        let mut frame = Frame { stage };
        let columns = loop {
            // Fog starts where the scene asks for it, and counts from nothing, each time through.
            (frame.stage.haze, frame.stage.stats) = (None, Stats::default());
            frame.stage.roster.place = 0;
            scene(&mut frame);
            self.stats.passes = self.stats.passes.wrapping_add((!surveying).into());
            let list = &mut frame.stage.list;
            if surveying || list.overflowed() {
                return None;
            }
            let columns = list.finish().map_or(Interval::EMPTY, Canvas::drawn_columns);
            if !list.start_blending() {
                break columns;
            }
        };
        self.stats.add(&frame.stage.stats);
        let list = &self.region.list;
        let words = if spills { list.capacity() } else { list.len() };
        self.stats.list_bytes = self.stats.list_bytes.max((words as u32).saturating_mul(4));
        Some(columns)
    }
}
