//! Animation from file to picture, against an `f64` evaluation of the glTF specification.

mod accuracy;
mod backs;
mod bad_input;
#[path = "../../examples/dino/glb.rs"]
mod glb;
mod pictures;
mod posing;
mod reference;
mod snake;
mod support;
