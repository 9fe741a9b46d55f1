//! The raster stage: turns a render list's records into pixels.
//!
//! [`edges`] cuts every kind of triangle into spans. A span of plain or smoothly changing colour
//! is tested and drawn in one loop; a shader's span first has its visible runs found, so that the
//! shader's loops have the registers to themselves.

pub mod air;
mod curves;
mod edges;
pub mod line;
pub mod mipmap;
pub mod mix;
mod pieces;
pub mod plain;
pub mod programmed;
pub mod projective;
mod runs;
pub mod shaded;
pub mod shades;
pub mod small;
pub mod speck;
pub mod textured;
pub mod tint;
pub mod values;
