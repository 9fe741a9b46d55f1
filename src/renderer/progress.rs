//! How far a frame has come, and the passes through its scene.

use core::mem::MaybeUninit;
use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;

use super::plan::Plan;
use super::shares::Shares;
use super::{Band, Error, Frame, RenderList};
use crate::describe::{Camera, Light};
use crate::geometry::{Lights, MAX_SIDE, Stage, Stats, View, new_cache};
use crate::list::{Canvas, Interval, List, Writer};
use crate::math::wide::divide;

/// All of a frame but its scene, so that the code is not repeated for each one.
#[repr(C)]
pub struct Progress<'a> {
    /// The region is one band that overflows the list, so the list is not finished.
    pub crowded: bool,
    pub background: Rgb565,
    /// The first row that `next_band` has not yet given out.
    next_row: i32,
    band_rows: i32,
    pub stats: Stats,
    pub region: RenderList<'a>,
    view: View,
    lights: Lights,
    plan: Plan,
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
        band_rows: u32,
        camera: &Camera,
        lights: &[Light],
    ) -> &'p mut Self {
        let (width, height) = (size.width as i32, if size.width == 0 { 0 } else { size.height });
        let rows = Interval { start: 0, end: 0 };
        let progress = place.write(Self {
            region: RenderList { list: List::new(memory), rows, width },
            crowded: false,
            next_row: 0,
            band_rows: band_rows.clamp(1, MAX_SIDE) as i32,
            background: camera.background,
            stats: Stats::default(),
            view: View::new(camera.culling),
            lights: Lights::new(camera),
            plan: Plan::new(height as i32),
        });
        progress.view.set(camera, width, height as i32);
        progress.lights.add(lights, camera);
        progress
    }

    pub fn size(&self) -> Size {
        Size::new(self.view.screen.columns.end as u32, self.view.screen.rows.end as u32)
    }

    /// At most `limit` rows of the next band, advancing to the region that holds them.
    pub fn next_band(&mut self, scene: Scene<'_, 'a>, limit: u32) -> Option<Range<u32>> {
        if self.next_row == self.region.rows.end && !self.advance(scene) {
            return None;
        }
        let start = self.next_row;
        self.next_row = self.region.rows.end.min(start + self.band_rows.min(limit as i32));
        Some(start as u32..self.next_row as u32)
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

    /// Lists the first region, and takes words for a band from the end of the list: for
    /// `band_rows`, or if that is zero for the height that suits the scene.
    #[inline(never)]
    pub fn share_out(
        &mut self,
        scene: Scene<'_, 'a>,
        band_rows: u32,
    ) -> Result<&'a mut [u32], Error> {
        let (screen, list) = (self.view.screen, &mut self.region.list);
        let shares = Shares::new(list.total(), screen, band_rows).ok_or(Error::TooLittleMemory)?;
        list.reserve(shares.band_words(shares.fewest_rows()));
        let whole = !screen.rows.is_empty() && self.pass(scene, screen.rows, None, false).is_some();
        self.band_rows = if whole || screen.rows.is_empty() {
            self.region.rows = screen.rows;
            shares.rows_beside(self.region.list.len())
        } else {
            self.pass(scene, screen.rows, None, true);
            let band_rows = shares.rows_for(&self.plan.survey, screen.rows);
            self.plan.start(shares.list_words(band_rows));
            band_rows
        };
        let band = self.region.list.split_off(shares.band_words(self.band_rows));
        if !whole {
            self.advance(scene);
        }
        Ok(band)
    }

    /// Lists the next region, or returns false after the last.
    #[inline(never)]
    pub fn advance(&mut self, scene: Scene<'_, 'a>) -> bool {
        let mut candidate = Interval { start: self.region.rows.end, ..self.view.screen.rows };
        if candidate.is_empty() {
            return false;
        }
        let first_band =
            Interval { end: candidate.start + self.band_rows, ..candidate }.within(candidate);
        self.next_row = candidate.start;
        loop {
            let rows = if self.plan.is_started() {
                self.plan.next(candidate, self.band_rows)
            } else {
                candidate
            };
            self.crowded = rows.is_empty();
            self.region.rows = if self.crowded { first_band } else { rows };
            if self.crowded || self.pass(scene, rows, None, false).is_some() {
                if self.plan.is_started() && !self.crowded {
                    self.plan.fitted(rows, self.region.list.len());
                }
                return true;
            }
            if self.plan.is_started() {
                self.plan.overflowed(rows);
            } else {
                self.pass(scene, self.view.screen.rows, None, true);
                self.plan.start(self.region.list.capacity());
            }
            // At least a band fewer, and at most three quarters, whatever the survey says.
            let bands = divide((rows.end - rows.start - 1) as u32, self.band_rows as u32) + 1;
            candidate.end = rows.start + (bands * 3 / 4) as i32 * self.band_rows;
        }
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
        let stage = Stage::new(&self.view, &self.lights, rows, list, survey, cache);
        let mut frame = Frame { stage };
        let columns = loop {
            // Fog starts where the scene asks for it, and counts from nothing, each time through.
            (frame.stage.haze, frame.stage.stats) = (None, Stats::default());
            scene(&mut frame);
            self.stats.passes = self.stats.passes.wrapping_add(1);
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
