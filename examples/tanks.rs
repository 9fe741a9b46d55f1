//! A tank battle on a field of 3,600 tanks, towers and markers. The game itself is in `games/`.
//!
//! Left and right turn, up drives, space fires, and W switches between solid and wireframe.

mod common;
mod games;

fn main() {
    let legend = " arrows drive   space fires   W wireframe ";
    games::play::<320>(fixel_games::Tanks::demonstration(), Some('w'), legend);
}
