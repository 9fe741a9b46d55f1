//! What a frame can draw besides surfaces. Each is whole in its own file, and unknown to the stages
//! below.

pub mod antialias;
pub mod depth_pass;
pub mod fog;
pub mod lines;
pub mod shadow;
pub mod sky;
mod speck_view;
pub mod specks;
pub mod strokes;
pub mod tolerance;
