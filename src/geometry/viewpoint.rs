//! Telling in a mesh's own space which of its clusters and triangles face away.

use super::View;
use crate::arch::LinearTest;
use crate::math::wide::{
    apply_wide, bit_length, bits_in_half, divide, dot_wide, mul_fraction, narrow, narrowed,
    size_in_bits,
};
use crate::math::{Direction, Transform, each, transposed};
use crate::scene::{Cluster, FaceBound, Grid};

/// The eye's place on a mesh's grid, in coarse steps that keep products within 32 bits.
#[derive(Clone, Copy)]
pub struct Viewpoint {
    /// From the eye to the grid's origin.
    offset: [i32; 3],
    /// Grid steps shifted right by this are coarse steps.
    shift: u32,
}

impl Viewpoint {
    /// Which side of a face shows is the same before any pose as after. A pose that flattens the
    /// mesh puts the eye at infinity.
    pub fn new(view: &View, grid: &Grid, pose: &Transform) -> Self {
        let parallel = view.fixed_w.is_some();
        let toward = if parallel {
            each!(|axis| view.rows[2][axis].into())
        } else {
            pose.sight(&view.eye, &grid.origin)
        };
        // The inverse of the pose's rows is `matrix / divisor`.
        let columns = &transposed(&pose.rows);
        let matrix = if pose.even { columns } else { &pose.adjugate() };
        let divisor = dot_wide(&matrix[0], &columns[0]).abs();
        let (bits, excess) = (bit_length(divisor as u64), size_in_bits(&toward) - 30);
        let inverse = divide(1 << 31, narrow(divisor, 16 - bits) as u32).min(1 << 16);
        let mut short = narrowed(&toward, -excess);
        short.iter_mut().for_each(|part| *part = mul_fraction(*part, inverse));
        // The offset in grid steps, times two to the minus `exponent`.
        let along = apply_wide(matrix, &short, -31);
        let exponent =
            excess + i32::from(grid.fraction_bits) - i32::from(pose.exponent) + 46 - bits;
        let shift = size_in_bits(&along) + exponent - 13;
        let shift = if parallel { shift } else { shift.max(2) };
        let offset = narrowed(&along, exponent - shift);
        Self { offset, shift: if parallel { 31 } else { shift.min(31) as u32 } }
    }

    /// From the eye to the cluster's centre.
    #[inline(always)]
    fn sight(&self, cluster: &Cluster) -> [i32; 3] {
        each!(|axis| self.offset[axis] + (i32::from(cluster.center[axis]) >> (self.shift & 31)))
    }

    /// Passes the cluster's planes that are not certain to face away.
    #[inline(always)]
    pub fn test(&self, cluster: &Cluster) -> LinearTest {
        let ([x, y, z], radius) =
            (self.sight(cluster), i32::from(cluster.radius) >> (self.shift & 31));
        let size = x.abs() + y.abs() + z.abs() + radius;
        let excess = bits_in_half(size as u32 >> 9) & 31;
        let rounded = |part: i32| (((2 * part) >> excess) + 1) >> 1;
        let weights = [rounded(x), rounded(y), rounded(z), rounded(radius)];
        // For the rounding of the normal, of these weights and of the viewpoint.
        let margin = (size >> excess) + 96 + ((8 * FaceBound::ONE) >> excess);
        LinearTest::new(weights, margin)
    }

    /// Whether every triangle of the cluster is certain to face away.
    #[inline]
    pub fn sees_only_backs(&self, cluster: &Cluster) -> bool {
        /// Covers the rounding here, in the axis and in the projection.
        const MARGIN: i32 = 32;
        let spread = i32::from(cluster.spread);
        if spread >= i32::from(Direction::ONE) {
            return false;
        }
        let (shift, sight) = (self.shift & 31, self.sight(cluster));
        let dot = |[x, y, z]: [i32; 3]| sight[0] * x + sight[1] * y + sight[2] * z;
        let (along, square) = (dot(each!(|axis| cluster.axis.0[axis].into())), dot(sight));
        let clear = (along >> 14) - (i32::from(cluster.radius) >> shift) - MARGIN;
        clear > 0
            && (clear as u32).pow(2)
                > ((square >> 14) + 1) as u32 * (((spread * spread) >> 14) + 1) as u32
    }
}
