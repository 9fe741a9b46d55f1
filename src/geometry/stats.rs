//! What a frame took.

/// Triangles that do not face away. Each is counted in one region of a frame.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub rejected: u32,
    pub drawn: u32,
    pub clipped: u32,
}

/// What happened in one frame.
///
/// Each object and triangle counts once, however many passes the frame took. An object is one
/// mesh drawn once. Every triangle of an object that was not culled is a back face, rejected or
/// drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Objects submitted.
    pub objects: u32,
    /// Objects whose bounds lie outside the view.
    pub objects_culled: u32,
    /// Triangles dropped for facing away, or for being sealed inside their model.
    pub back_faces: u32,
    /// Triangles outside the view, or too small to reach a pixel's centre.
    pub rejected: u32,
    /// Triangles that were drawn after being cut by the near or far plane or the guard band.
    pub clipped: u32,
    /// Triangles sent to the rasteriser, whole or in pieces.
    pub drawn: u32,
    /// The most bytes of render list in use at once.
    pub list_bytes: u32,
    /// How many times the scene was gone through, not counting an estimate from its bounds. One, if the
    /// list held it all.
    pub passes: u32,
}

impl Stats {
    /// Adds `count` triangles as back faces, and moves those of `tally` out of the back faces.
    pub(super) fn add_triangles(&mut self, count: u32, tally: &Tally) {
        let facing = tally.rejected + tally.drawn;
        self.back_faces = self.back_faces.wrapping_add(count).wrapping_sub(facing);
        self.rejected = self.rejected.wrapping_add(tally.rejected);
        self.clipped = self.clipped.wrapping_add(tally.clipped);
        self.drawn = self.drawn.wrapping_add(tally.drawn);
    }
}
