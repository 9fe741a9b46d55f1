//! The toolkit, against brute force, `f64` maths and the renderer's own pictures.

mod billboards;
mod cameras;
mod normals;
mod particles;
mod picking;
mod support;
mod surfaces;
mod sweeps;
mod terrain;
mod trees;
