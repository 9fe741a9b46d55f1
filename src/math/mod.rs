//! Fixed-point numbers, vectors, rotations, transforms, planes and bounds.
//!
//! Everything here is a `const fn` where Rust allows it, saturates instead of overflowing, and
//! gives the same bits on every processor. [`wide`] and [`reciprocal`] work on the bits themselves,
//! for inner loops, and leave ranges to the caller.
//!
//! | Type | Format | Range | Step |
//! |---|---|---|---|
//! | [`Fx`], [`Vec3`] | 16.16 | ±32,768 | 1.5e-5 |
//! | [`Angle`] | 32 bits to the turn | wraps | 8.4e-8 degrees |
//! | [`Direction`] | 2.14 | unit length | 6.1e-5 |
//! | [`Rotation`], [`Quat`] | 2.30 | unit length | 9.3e-10 |
//! | [`Transform`] | 2.30 with a shared exponent | any scale an [`Fx`] holds | 2e-9 of the largest scale |

mod angle;
mod arrays;
mod bounds;
mod direction;
mod gradient;
mod norm;
mod plane;
pub(crate) mod point;
pub(crate) mod power;
mod quat;
mod ramp;
pub mod reciprocal;
mod rotation;
mod scalar;
mod transform;
mod vector;
pub mod wide;

use core::sync::atomic::{Ordering, compiler_fence};

pub use angle::Angle;
pub(crate) use arrays::{each, table};
pub use bounds::{Aabb, Sphere};
pub use direction::Direction;
pub(crate) use gradient::Gradient;
pub(crate) use norm::Mantissa;
pub use plane::{Plane, Side};
pub use quat::Quat;
pub use ramp::Ramp;
pub use rotation::{Euler, EulerOrder, Rotation};
pub use rotation::{product, transposed};
pub use scalar::{Fx, div, mul, root, sqrt};
pub use transform::Transform;
pub use vector::Vec3;

/// Keeps the branch that calls it a branch, and out of the way.
#[cold]
#[inline(always)]
pub(crate) const fn unlikely() {}

/// Keeps the branch that calls it a branch, where a chain of selects would take more instructions.
#[inline(always)]
pub(crate) fn branch() {
    compiler_fence(Ordering::Release);
}

/// One, in the 2.30 format of rotations.
pub const ONE_Q30: i32 = 1 << 30;

/// A value that is read afresh at each use on Thumb-1, where the compiler would otherwise shuffle
/// registers to keep it in one.
#[inline(always)]
pub(crate) fn reloaded<T: Copy>(value: &T) -> T {
    // SAFETY: it is a reference.
    if wide::THUMB1 { unsafe { core::ptr::read_volatile(value) } } else { *value }
}
