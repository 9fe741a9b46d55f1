//! Keeping the panel's wire busy, on any chip.
//!
//! Each part works alone, and needs only atomic loads and stores, which a Cortex-M0+ has.
//!
//! | Part | What it gives |
//! |---|---|
//! | [`BandQueue`] | DMA sends bands while one or two cores draw the next |
//! | [`SecondCore`] | Another core runs a closure that borrows from this one |
//! | [`Layer`] | 2D drawing is worked out once, and replayed into each band |
//! | [`Tracker`] | Only the part of a band that may have changed is sent |
//! | [`Dithered`] | A 1-bit or grey panel shows shading |
//! | [`wait_for_tearing_effect`] | A frame starts in step with the panel's refresh |

mod dither;
mod layer;
mod queue;
mod second_core;
mod tearing;
mod tracker;

pub use dither::{Dithered, Monochrome};
pub use layer::Layer;
pub use queue::{BandQueue, BandRing, Draft, InFlight, Lane, Producer, Sender};
pub use second_core::{Foreman, SecondCore, Signal, Worker};
pub use tearing::wait_for_tearing_effect;
pub use tracker::Tracker;
