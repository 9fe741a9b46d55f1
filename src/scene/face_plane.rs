//! A triangle's plane in one word, by which it is culled before its corners are projected.

/// The plane of a triangle of a [`Cluster`](super::Cluster), roughly. The importer makes these.
///
/// It has four parts, each from -63 to 63 and stored plus 64: the unit normal in 63rds, and that
/// normal times the way from the cluster's centre to the triangle, over the cluster's radius and
/// rounded down. They lie in pairs 16 bits apart, so that two products make a dot product.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct FacePlane(pub u32);

impl FacePlane {
    /// What stands for one in each part.
    pub const ONE: i32 = 63;

    /// From the normal's parts and the distance.
    pub const fn new([x, y, z, distance]: [i8; 4]) -> Self {
        const fn pair(low: i8, high: i8) -> u32 {
            (low as u32).wrapping_add(64) & 127 | ((high as u32).wrapping_add(64) & 127) << 16
        }
        Self(pair(x, y) | pair(z, distance) << 7)
    }
}

/// What the parts of face planes are multiplied by. Their sizes must add up to at most 520.
#[derive(Clone, Copy)]
pub struct PlaneWeights {
    pairs: [i32; 2],
    constant: i32,
}

impl PlaneWeights {
    #[inline(always)]
    pub fn new([x, y, z, distance]: [i32; 4], constant: i32) -> Self {
        let constant = (constant - 64 * (x + y + z + distance)) << 16;
        Self { pairs: [(x << 16).wrapping_add(y), (z << 16).wrapping_add(distance)], constant }
    }

    /// The dot product plus the constant, in 16.16 and within one.
    #[inline(always)]
    pub fn dot(&self, FacePlane(bits): FacePlane) -> i32 {
        let product = |bits: u32, i: usize| ((bits & 0x7f_007f) as i32).wrapping_mul(self.pairs[i]);
        product(bits, 0).wrapping_add(product(bits >> 7, 1)).wrapping_add(self.constant)
    }
}
