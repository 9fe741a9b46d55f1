//! The importer, from files of our own that have the peculiarities of other people's.

mod bad_input;
mod bake;
mod gltf;
mod obj;
mod other_formats;
mod process;
mod scene;
mod shells;
mod support;
mod vertex_colors;
mod walls;
