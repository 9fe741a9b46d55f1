//! Pieces of a model whose backs can be seen only from within, or through a few openings.

use crate::math::{Aabb, Plane};

/// Opaque faces that enclose solids but for some openings, and face outward. The importer makes
/// these; each [`Cluster`](super::Cluster) names its own.
///
/// Their backs cannot show while the near plane is clear of `bounds` and the eye is in front of
/// none of the `openings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shell<'a> {
    /// In the model's space, with any other solids that seal its openings.
    pub bounds: Aabb,
    /// The planes of the openings that lead outside, facing outward.
    pub openings: &'a [Plane],
}

impl Shell<'_> {
    /// How many shells of a model count.
    pub const MAX: usize = 30;
    /// The number that a cluster has if the fronts of other faces seal it in, so that none of it can
    /// show while the near plane is clear of the model. Such clusters come last in their mesh.
    pub const ENCLOSED: u16 = 30;
    /// The number that a cluster has if it is in no shell.
    pub const NONE: u16 = 31;
}
