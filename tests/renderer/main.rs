//! Tests of the public API. Expected values come from Mesa's pictures and from `f64` maths.

mod antialiasing;
mod backs;
mod coverage;
mod depth;
mod lines;
mod maths;
mod memory;
mod mipmaps;
mod output;
mod scenes;
mod shading;
mod shapes;
mod statistics;
mod strokes;
mod support;
mod textures;
mod traps;
