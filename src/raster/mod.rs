//! The raster stage: from a listed face to the pixels that it shows, and its varyings there.
//!
//! A [`Triangle`] is a face set up for one band. It turns values at the corners into gradients.
//! Scanning it tests depth and gives the visible runs as [`Fragments`], along which
//! [`Varyings`] interpolate in perspective. A face with no texture can have its colour written as
//! it is scanned, which is the same loop with no runs between.
//!
//! Every value is a function of the pixel's place in the picture, and no choice of method depends
//! on the band. That is why memory never changes the picture.

mod chords;
mod fragments;
mod line;
mod patch;
mod scan;
mod scratch;
mod segment;
mod triangle;
mod varyings;

pub use fragments::Fragments;
pub use line::{Pen, draw_line};
pub use scan::{DepthTest, Depths, scan_fragments};
pub use scratch::Scratch;
pub use segment::Segment;
pub use triangle::Triangle;
pub use varyings::{Varyings, affine, homogeneous};
