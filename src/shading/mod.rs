//! Materials and users' shaders: what a face is listed with, and how its pixels are coloured.
//!
//! Each has a [`VertexStage`](crate::geometry::VertexStage), which gives listed vertices their
//! varyings, and a [`Shader`](shader::Shader), which colours the visible fragments of a face. A
//! material's shader is a [`program`]: the lit colour, and then one short loop over the fragments
//! for each texture stage. Its `const` constructor chooses the [`pipeline`], so a program links only
//! what its materials name.

pub(crate) mod blend;
mod builder;
mod compose;
mod cutout;
mod dither;
mod hull;
mod image;
mod key_light;
mod lit_color;
mod look;
mod material;
mod mip_level;
mod model;
mod operation;
pub(crate) mod order;
mod per_pixel;
mod pipeline;
mod program;
pub(crate) mod projective;
pub(crate) mod rgb565;
mod sampling;
mod shader;
mod solid;
mod space;
mod stage;
mod surface;
mod tangents;
mod texgen;
mod user;
pub(crate) mod user_draw;
mod vertex_formats;
mod wireframe;

pub use look::Look;
pub use material::{Material, Shading};
pub use model::{Model, Part};
pub use operation::Operation;
pub use stage::TextureStage;
pub use user::{PixelShader, VertexShader};
pub use vertex_formats::{Geometry, MeshVertex, ScreenVertex, Triangles};
