//! What a scene is made of, as plain data that can be built at compile time.

mod adjacency;
mod antialiasing;
mod camera;
mod color;
mod face_bound;
mod fog;
mod light;
mod mesh;
mod normal_map;
mod normals;
mod pattern;
mod raster;
pub mod shapes;
mod shell;
mod speck;
mod stroke;
mod surroundings;
mod texture;

pub(crate) use adjacency::Adjacency;
pub use antialiasing::Antialiasing;
pub use camera::{Camera, Culling, Projection};
pub use color::{AnyColor, rgb565, rgba};
pub use face_bound::FaceBound;
pub use fog::Fog;
pub(crate) use light::PositionalCode;
pub use light::{Attenuation, Cone, Light, LightKind};
pub use mesh::{Cluster, Grid, Mesh, Uv};
pub use normal_map::{NormalMap, NormalSpace};
pub use pattern::{Pattern, Procedural};
pub use raster::{Blend, Raster};
pub use shell::Shell;
pub use speck::{Shape, Speck};
pub use stroke::{LinePoint, Stroke};
pub use surroundings::{CubeMap, Projector, Shadow, ShadowLight};
pub use texture::{Filter, Texels, Texture, Wrap};
pub(crate) use texture::{Repeating, SamplePaths};
