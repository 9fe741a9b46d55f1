//! A triangle's plane or sphere in one word, by which it is culled before its corners are projected.

use core::slice;

use crate::arch::{self, LinearTest};

/// The plane or the bounding sphere of a triangle of a [`Cluster`](super::Cluster), roughly. The
/// importer makes these.
///
/// It has four parts, in 63rds. Lengths are from the cluster's centre, over its radius.
///
/// | | First three | Last |
/// |---|---|---|
/// | Plane | The unit normal | That times the way to the triangle, rounded down |
/// | Sphere | The centre | The radius, rounded up |
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct FaceBound(pub u32);

impl FaceBound {
    /// What stands for one in each part.
    pub const ONE: i32 = 63;

    /// From parts of -64 to 63.
    pub const fn new(parts: [i8; 4]) -> Self {
        Self(arch::pack_parts(parts))
    }

    /// A bit for each of up to 32 `bounds`, from the lowest, that passes the test.
    #[inline(always)]
    pub(crate) fn passing(test: &LinearTest, bounds: &[Self]) -> u32 {
        // SAFETY: each is a word.
        arch::passing(test, unsafe { slice::from_raw_parts(bounds.as_ptr().cast(), bounds.len()) })
    }
}
