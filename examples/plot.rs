//! A live plot of a surface. The program itself is in `products/`.
//!
//! Left and right turn the view, and up shows a point cloud.

mod common;
mod games;

fn main() {
    games::play::<320>(fixel_products::Plot::demonstration(), None, "");
}
