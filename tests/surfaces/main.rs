//! Tests of looks, shaders and raster features. Expected values come from Mesa and from `f64`.

mod import;
mod properties;
mod scenes;
mod shaders;
#[path = "../renderer/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the renderer's tests use the rest")]
mod support;
#[path = "../../examples/surfaces/toon.rs"]
mod toon;
