//! The 2D under and over the 3D, recorded when it changes.

use core::ops::Range;

use embedded_graphics::prelude::Size;
use fixel::{Band, output::Layer};

use crate::{Decor, pool::Pool};

#[derive(Clone, Copy)]
pub enum Side {
    Backdrop,
    Overlay,
}

/// A [`Decor`] without its type.
pub trait Drawings: Sync {
    fn draw(&self, side: Side, band: &mut Band);
    fn key(&self, side: Side) -> Option<u64>;
    fn is_recorded(&self, side: Side) -> bool;
}

impl<D: Decor> Drawings for D {
    fn draw(&self, side: Side, band: &mut Band) {
        match side {
            Side::Backdrop => self.backdrop(band),
            Side::Overlay => self.overlay(band),
        }
    }

    fn key(&self, side: Side) -> Option<u64> {
        match side {
            Side::Backdrop => self.backdrop_key(),
            Side::Overlay => self.overlay_key(),
        }
    }

    fn is_recorded(&self, side: Side) -> bool {
        [D::RECORDS_BACKDROP, D::RECORDS_OVERLAY][side as usize]
    }
}

/// One of the two drawings of a [`Decor`].
pub struct Recording {
    layer: Layer<'static>,
    /// That of the drawing in `layer`.
    key: Option<u64>,
    /// The bytes that it takes when it is first needed.
    owed: usize,
}

impl Recording {
    pub fn new(bytes: usize) -> Self {
        Self { layer: Layer::new(&mut []), key: None, owed: bytes }
    }

    fn take_memory(&mut self, pool: &mut Pool) {
        if self.owed > 0 {
            let memory = pool.take(core::mem::take(&mut self.owed) / 4).unwrap_or_default();
            self.layer = Layer::new(bytemuck::cast_slice_mut(memory));
        }
    }

    fn update(&mut self, size: Size, decor: &dyn Drawings, side: Side) {
        let key = decor.key(side);
        if !decor.is_recorded(side) {
            self.forget();
        } else if key.is_none() || key != self.key {
            self.layer.record_for_streaming(size, |band| decor.draw(side, band));
            self.key = key;
        }
    }

    fn forget(&mut self) {
        self.layer.forget();
        self.key = None;
    }
}

pub struct Layers {
    pub backdrop: Recording,
    pub overlay: Recording,
}

/// The backdrop and the overlay.
pub type Pair<'l> = [&'l Layer<'l>; 2];

impl Layers {
    /// Gives memory to the recordings that a `D` needs, if they have none yet.
    pub fn take_memory<D: Decor>(&mut self, pool: &mut Pool) {
        if D::RECORDS_BACKDROP {
            self.backdrop.take_memory(pool);
        }
        if D::RECORDS_OVERLAY {
            self.overlay.take_memory(pool);
        }
    }

    pub fn update(&mut self, size: Size, decor: &dyn Drawings) {
        self.backdrop.update(size, decor, Side::Backdrop);
        self.overlay.update(size, decor, Side::Overlay);
    }

    pub fn forget(&mut self) {
        self.backdrop.forget();
        self.overlay.forget();
    }

    pub fn pair(&self) -> Pair<'_> {
        [&self.backdrop.layer, &self.overlay.layer]
    }

    pub fn need_streaming(&self) -> bool {
        self.pair().iter().any(|layer| layer.needs_streaming())
    }

    /// [`Layer::stream`] for whichever needs it, or the backdrop if both do.
    pub fn stream(
        &mut self,
        rows: Range<u32>,
        decor: &dyn Drawings,
        mut paint: impl FnMut(Pair, Range<u32>) + Send + Sync,
    ) {
        let (under, over) = (&mut self.backdrop.layer, &mut self.overlay.layer);
        if under.needs_streaming() {
            under.stream(
                rows,
                |band| decor.draw(Side::Backdrop, band),
                |it, rows| paint([it, over], rows),
            );
        } else {
            over.stream(
                rows,
                |band| decor.draw(Side::Overlay, band),
                |it, rows| paint([under, it], rows),
            );
        }
    }
}
