//! The geometry stage: culls, transforms, clips, lights and projects into a render list.
//!
//! Each object is worked on in 32-bit integers whose unit is a power of two chosen for that
//! object, so a pebble at the eye and a mountain at the horizon both keep about 28 bits.

mod clip;
mod color;
mod dots;
mod face;
mod frustum;
mod haze;
mod lens;
mod lighting;
mod lights;
mod line;
mod loose;
mod placement;
mod roster;
mod screen;
mod setup;
mod shortcuts;
mod sieve;
mod slopes;
mod space;
mod speck;
mod stage;
mod stats;
mod survey;
mod value_cache;
mod varied;
mod vertex;
mod view;
mod walk;

pub use color::Color;
pub use face::Face;
pub use haze::Haze;
pub use lighting::{FULL_STRENGTH, Lighting, Reflectance, Source, Sum};
pub use lights::{Lights, MAX_LIGHTS};
pub use line::{line_between, world_line};
pub use loose::Loose;
pub use placement::Placement;
pub use roster::Roster;
pub use screen::Screen;
pub use setup::Setup;
pub use space::Space;
pub use speck::{Outline, SpeckView};
pub use stage::{Object, Stage};
pub use stats::Stats;
pub use survey::Survey;
pub use value_cache::ValueCache;
pub use varied::{Counts, Recorder, depth_step};
pub use vertex::{Vertex, new_cache};
pub use view::{MAX_SIDE, View};
pub use walk::{Shortcut, Style};
