//! The geometry stage: culls, transforms, clips, lights and projects into a render list.
//!
//! Each object is worked on in 32-bit integers whose unit is a power of two chosen for that
//! object, so a pebble at the eye and a mountain at the horizon both keep about 28 bits.

mod assembler;
mod clip;
mod cluster_culler;
mod cut;
mod draw;
mod frustum;
pub mod lighting;
mod load;
mod neighbor;
mod object;
mod object_culler;
mod pass;
mod placement;
mod points;
mod procedural;
mod row_cache;
mod screen;
mod sight;
mod slab;
mod source;
mod stats;
mod view;
mod viewpoint;

pub use assembler::{JOINS, Joins};
pub use clip::{WireframeClipping, project_line};
pub use draw::{Corner, Draw, VertexStage};
pub use load::LoadEstimate;
pub use object::Object;
pub use pass::Pass;
pub use points::{GridPoint, PlacedPoint, PointPlacement};
pub use row_cache::RowCache;
pub use stats::Stats;
pub use view::{MAX_SIDE, View};
