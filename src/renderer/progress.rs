//! How far a frame has come, and the passes through its scene.

use core::mem::MaybeUninit;
use core::ops::Range;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::Size;

use super::plan::{Measures, Plan};
use super::{Error, Frame, RenderList};
use crate::arch::Tolerance;
use crate::geometry::lighting::Lights;
use crate::geometry::{MAX_SIDE, Pass, RowCache, Stats, View};
use crate::list::{Canvas, Immediate, Interval, List, Phase, Writer};
use crate::scene::{Camera, Light};

/// All of a frame but its scene, so that the code is not repeated for each one.
#[repr(C)]
pub struct Progress<'a> {
    /// The region is one band that overflows the list, so the list is not finished.
    pub immediate: bool,
    pub background: Rgb565,
    /// The first row that `next_band` has not yet given out.
    next_row: i32,
    view: View,
    pub stats: Stats,
    pub region: RenderList<'a>,
    lights: Lights,
    plan: Plan,
    row_cache: RowCache,
    /// The last pass's [guess](Self::guess_words).
    submitted: usize,
}

pub type Scene<'s, 'a> = &'s dyn Fn(&mut Frame<'_, 'a>);

/// What a pass through the scene is for.
enum Purpose<'p> {
    /// To measure the scene, and list nothing.
    Estimate,
    /// To fill the list once.
    List,
    /// To list one layer, and hand the list over whenever it fills.
    Stream(Immediate<'p>),
}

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
            region: RenderList {
                list: List::new(memory),
                rows,
                width,
                height: height as i32,
                antialiasing: camera.antialiasing,
                tolerance: Tolerance { shift: 0, constant: 0 },
            },
            immediate: false,
            next_row: 0,
            background: camera.background,
            stats: Stats::default(),
            view: View::new(camera.culling),
            lights: Lights::new(camera),
            plan: Plan::new(height as i32, measures),
            row_cache: RowCache::new(height),
            submitted: 0,
        });
        progress.view.set(camera, width, height as i32);
        progress.lights.add(lights, camera);
        if let Some(functions) = camera.antialiasing.functions() {
            progress.region.tolerance = (functions.tolerance)(&progress.view);
        }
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

    /// Whether the region has a band that is not yet given out.
    pub fn has_band(&self) -> bool {
        self.next_row < self.region.rows.end
    }

    /// The region's next band, of at most `limit` rows.
    pub fn next_band(&mut self, limit: u32) -> Option<Range<u32>> {
        let start = self.next_row;
        self.next_row = self.region.rows.end.min(start + limit as i32);
        (start < self.next_row).then_some(start as u32..self.next_row as u32)
    }

    #[inline(always)]
    pub fn draw_on(&mut self, scene: Scene<'_, 'a>, canvas: &mut Canvas) {
        if self.immediate {
            self.draw_immediately(scene, canvas.rows(), canvas);
        } else {
            self.region.list.draw(canvas, None);
        }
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
            self.immediate = rows.end < streamed.end;
            self.region.rows = if self.immediate { streamed } else { rows };
            if self.immediate {
                return true;
            } else if self.list_region(scene, rows) {
                self.plan.fitted(self.region.list.len());
                return true;
            } else if self.plan.estimated {
                self.plan.overflowed();
            } else {
                self.estimate(scene);
            }
            // At most three quarters, whatever the estimate says.
            limit = (rows.start + 3 * rows.end) >> 2;
        }
    }

    /// As [`advance`](Self::advance), after an [estimate](Self::estimate) that is scaled to the
    /// `words` that the rest should take, unless they are zero. The region's are taken off them.
    #[inline(never)]
    pub fn advance_expecting(&mut self, scene: Scene<'_, 'a>, words: &mut u32) -> bool {
        if *words != 0 {
            self.plan.expect(self.rest(), *words);
        }
        let (has_region, list) = (self.advance(scene), &self.region.list);
        let listed = if self.immediate { list.capacity() } else { list.len() };
        *words = words.saturating_sub(listed as u32);
        has_region
    }

    /// Roughly the words that the scene takes, from the sizes of its meshes alone.
    pub fn guess_words(&mut self, scene: Scene<'_, 'a>) -> usize {
        self.pass(scene, Interval::EMPTY, Purpose::Estimate);
        self.submitted
    }

    /// Estimates what each part of the picture needs of the list.
    pub fn estimate(&mut self, scene: Scene<'_, 'a>) {
        self.plan.estimated = true;
        self.pass(scene, self.view.screen.rows, Purpose::Estimate);
    }

    /// Lists `rows`, and says whether they fit.
    fn list_region(&mut self, scene: Scene<'_, 'a>, rows: Interval) -> bool {
        self.region.list.reset();
        let before = self.stats;
        let fits = self.pass(scene, rows, Purpose::List);
        if fits {
            self.count_list(self.region.list.len());
        } else {
            self.stats = Stats { passes: self.stats.passes, ..before };
        }
        fits
    }

    /// Goes through the scene once for each of its layers, and draws the list whenever it fills.
    /// The canvas has `rows` and their guard rows.
    #[inline(never)]
    pub fn draw_immediately(&mut self, scene: Scene<'_, 'a>, rows: Interval, canvas: &mut Canvas) {
        self.region.list.reset();
        self.count_list(self.region.list.capacity());
        for layer in Phase::ALL {
            if layer == Phase::Opaque || self.region.list.uses(layer) {
                let draw = &mut |list: &List| list.draw_layer(layer, canvas, None);
                self.pass(scene, rows, Purpose::Stream((draw, layer)));
            }
            self.region.list.end_layer(layer, canvas);
        }
    }

    /// Goes through the layers that [`draw_immediately`](Self::draw_immediately) found once more.
    pub fn list_again(
        &mut self,
        scene: Scene<'_, 'a>,
        rows: Interval,
        visit: &mut dyn FnMut(&List),
    ) {
        let before = self.stats;
        for layer in Phase::ALL {
            if self.region.list.uses(layer) {
                self.pass(scene, rows, Purpose::Stream((visit, layer)));
            }
        }
        self.stats = Stats { passes: self.stats.passes, ..before };
    }

    fn count_list(&mut self, words: usize) {
        self.stats.list_bytes = self.stats.list_bytes.max((words as u32).saturating_mul(4));
    }

    /// Goes through the scene for `rows` and their guard rows. Returns false if the list overflowed.
    #[inline(never)]
    fn pass(&mut self, scene: Scene<'_, 'a>, rows: Interval, purpose: Purpose) -> bool {
        let estimating = matches!(purpose, Purpose::Estimate);
        let immediate = match purpose {
            Purpose::Stream((draw, layer)) => Some((draw as _, layer)),
            _ => None,
        };
        (self.row_cache.count, self.submitted) = (0, 0);
        self.stats.passes = self.stats.passes.wrapping_add((!estimating).into());
        let region = self.region.with_guard_rows(rows);
        let counted_from = if rows.start == 0 { 0 } else { 2 * rows.start - region.start };
        let frame = &mut Frame {
            pass: Pass {
                joins: self.region.antialiasing.functions().map(|functions| &functions.joins),
                list: Writer::new(&mut self.region.list, immediate),
                view: &self.view,
                lights: &self.lights,
                region,
                counted_from,
                estimate: estimating.then_some(&mut self.plan.estimate),
                hidden_backs: 0,
                slab: None,
                stats: &mut self.stats,
                row_cache: &mut self.row_cache,
                submitted: &mut self.submitted,
            },
        };
        if rows.is_empty() {
            frame.pass.list.expect(usize::MAX);
        }
        scene(frame);
        frame.pass.list.flush();
        !frame.pass.list.overflowed()
    }
}
