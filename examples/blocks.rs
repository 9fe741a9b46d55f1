//! A falling-block game in 3D. The game itself is in `games/`.
//!
//! Left and right move, up rotates, down or space drops, and P pauses.

mod common;
mod games;

fn main() {
    let legend = " arrows move, rotate and drop   P pauses ";
    games::play::<320>(fixel_games::Blocks::demonstration(), Some('p'), legend);
}
