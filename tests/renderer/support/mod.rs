//! What the tests share.

mod dice;
pub mod mesa;
mod picture;
mod seeds;
mod shot;

use embedded_graphics::prelude::Size;
use fixel::{Angle, Fx, Grid, Vec3};
use glam::DVec3;

pub use dice::{Dice, for_seeds};
pub use mesa::{agree, assert_matches_mesa};
pub use picture::{Memory, Picture};
pub use shot::Shot;

/// Small, so that thousands of frames are quick.
pub const SMALL: Size = Size::new(64, 48);

pub fn fx(value: f64) -> Fx {
    Fx::from_num(value)
}

pub fn fixed(vector: DVec3) -> Vec3 {
    Vec3::new(fx(vector.x), fx(vector.y), fx(vector.z))
}

pub fn real(vector: Vec3) -> DVec3 {
    DVec3::new(vector.x.to_num(), vector.y.to_num(), vector.z.to_num())
}

pub fn degrees(degrees: f64) -> Angle {
    Angle::from_bits((degrees / 360.0 * 2f64.powi(32)).round() as i64 as u32)
}

pub fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) / 2f64.powi(32) * std::f64::consts::TAU
}

/// The finest grid that holds `points`, their positions on it, and where that leaves them.
pub fn snapped(points: &[DVec3]) -> (Grid, Vec<[i16; 3]>, Vec<DVec3>) {
    let reach = points.iter().map(|point| point.abs().max_element()).fold(0.0, f64::max);
    let grid = Grid::reaching(fx(reach * 1.001));
    let positions: Vec<_> = points.iter().map(|&point| grid.snap(fixed(point))).collect();
    let step = 0.5f64.powi(grid.fraction_bits.into());
    let moved = positions.iter().map(|position| DVec3::from(position.map(f64::from)) * step);
    (grid, positions.clone(), moved.collect())
}

/// Fails unless the cases met `what` more than `least` times. A short run is a small sample, and
/// needs half its share of that.
#[track_caller]
pub fn assert_met(count: usize, least: usize, what: &str) {
    let share = if seeds::effort() < 1.0 { seeds::effort() / 2.0 } else { 1.0 };
    assert!(count >= ((least + 1) as f64 * share) as usize, "the cases met only {count} {what}");
}
