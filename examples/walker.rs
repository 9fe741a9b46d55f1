//! A character who walks through a level and collects gems. The program itself is in `products/`.
//!
//! Left and right turn, and up walks.

mod common;
mod games;

fn main() {
    games::play::<320>(fixel_products::Walker::demonstration(), None, "");
}
