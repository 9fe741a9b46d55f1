//! The round face of a gadget, on which a CAD model follows an IMU. The program itself is in `products/`.
//!
//! Up touches the middle, space fades the case, and left and right move the gauge.

mod common;
mod games;

fn main() {
    games::play::<240>(fixel_products::Gadget::demonstration(), None, "");
}
