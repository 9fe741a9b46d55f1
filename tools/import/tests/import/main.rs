//! The importer, from files of our own that have the peculiarities of other people's.

mod alpha;
mod atlas;
mod bad_input;
mod bake;
mod colors;
mod compression;
mod enclosed;
mod files;
mod gltf;
mod mending;
mod names;
mod obj;
mod other_formats;
mod process;
mod scene;
mod shells;
mod simplify;
mod solids;
mod support;
mod vertex_colors;
mod walls;
