//! Parts for building worlds on the renderer. Each works alone, needs no heap and gives the same
//! bits on every processor.
//!
//! | Part | For |
//! |---|---|
//! | [`Viewport`], [`Ray`] | projecting points, and picking what is under a touch |
//! | [`Sweep`], [`Blob`] | sliding along walls, and a shadow on the ground |
//! | [`FirstPerson`], [`Orbit`], [`Chase`] | steering the camera |
//! | [`Quadtree`], [`Octree`] | finding what is in view, in a box or along a ray |
//! | [`Terrain`] | ground from a [`HeightMap`] |
//! | [`HeightGrid`] | a surface whose heights change |
//! | [`Lod`], [`Billboard`] | drawing far things cheaply |
//! | [`Particles`] | rain, snow, smoke, fire and other [`Effect`]s |
//! | [`Assembly`] | drawing the named parts of a model each on its own |
//! | [`animation`] | playing the clips of glTF models, and posing their nodes |

pub mod animation;
mod assembly;
mod billboard;
mod blob;
mod broad_phase;
mod cameras;
mod detail;
mod height_grid;
mod names;
mod particles;
mod random;
mod ray;
mod ray_space;
mod sweep;
mod terrain;
mod time;
mod tree;
mod viewport;

pub use assembly::{Assembly, Group};
pub use billboard::Billboard;
pub use blob::Blob;
pub use cameras::{Chase, FirstPerson, Heading, Orbit};
pub use detail::Lod;
pub use height_grid::HeightGrid;
pub use particles::{Effect, Particle, Particles};
pub use random::Random;
pub use ray::{Hit, Ray};
pub use sweep::Sweep;
pub use terrain::{HeightMap, Terrain};
pub use time::seconds;
pub use tree::{Item, Key, Octree, Quadtree, Tree};
pub use viewport::{ScreenPoint, Viewport};

/// There was no room for this value, and nothing was changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full<T>(pub T);

impl<T> core::fmt::Display for Full<T> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter) -> core::fmt::Result {
        formatter.write_str("there is no room for another item")
    }
}

impl<T: core::fmt::Debug> core::error::Error for Full<T> {}
