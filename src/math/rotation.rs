//! Rotations as matrices, and Euler angles.

use core::ops::Mul;

use super::reciprocal::normalize_into;
use super::wide::{cross_wide, dot_q30, dot_wide, mul_wide, saturate};
use super::{Angle, ONE_Q30, Vec3, each, table};

/// The order in which Euler angles apply, each about a fixed axis of the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum EulerOrder {
    /// About X, then Y, then Z.
    #[default]
    Xyz,
    /// About X, then Z, then Y.
    Xzy,
    /// About Y, then X, then Z.
    Yxz,
    /// About Y, then Z, then X.
    Yzx,
    /// About Z, then X, then Y: roll, pitch and yaw, as a first-person camera turns.
    Zxy,
    /// About Z, then Y, then X.
    Zyx,
}

/// Three angles, each counter-clockwise as seen from the tip of its axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Euler {
    /// The angle about X.
    pub x: Angle,
    /// The angle about Y.
    pub y: Angle,
    /// The angle about Z.
    pub z: Angle,
    /// The order in which they apply.
    pub order: EulerOrder,
}

/// A rotation about the origin, as a matrix.
///
/// Products of matrices gather rounding error; keep a rotation that changes a little every frame
/// in a [`Quat`](super::Quat) or in angles.
///
/// ```
/// use fixel::{Rotation, Vec3, deg};
/// assert_eq!(Rotation::z(deg!(90)).apply(Vec3::X), Vec3::Y);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rotation {
    /// In 2.30.
    pub(crate) rows: [[i32; 3]; 3],
}

impl Rotation {
    /// The rotation with this matrix, if it is one to within 1/8,192.
    pub fn from_rows(rows: [Vec3; 3]) -> Option<Self> {
        /// Lets through no stretch greater than the renderer's bounds allow for rounding.
        const SLACK: u32 = 8;
        let rows @ [a, b, c] = &each!(|row| rows[row].to_bits());
        let is_short = |entry: &i32| entry.unsigned_abs() <= (1 << 16) + SLACK;
        let is_near = |a, b, to: i32| ((dot_wide(a, b) >> 16) as i32).abs_diff(to) <= SLACK;
        let minor = |i: usize, j: usize| (b[i] >> 2) * (c[j] >> 2) - (b[j] >> 2) * (c[i] >> 2);
        let is_rotation = rows.as_flattened().iter().all(is_short)
            && rows.iter().all(|row| is_near(row, row, 1 << 16))
            && is_near(a, b, 0)
            && is_near(b, c, 0)
            && is_near(c, a, 0)
            && dot_wide(a, &[minor(1, 2), minor(2, 0), minor(0, 1)]) > 0;
        is_rotation.then(|| Self { rows: each!(|row| each!(|axis| rows[row][axis] << 14)) })
    }

    /// Its matrix, in 2.30.
    #[inline(always)]
    pub const fn rows(&self) -> &[[i32; 3]; 3] {
        &self.rows
    }

    /// No rotation.
    pub const IDENTITY: Self = Self { rows: [[ONE_Q30, 0, 0], [0, ONE_Q30, 0], [0, 0, ONE_Q30]] };

    /// A rotation about the X axis.
    pub const fn x(angle: Angle) -> Self {
        Self::xyz(angle, Angle::ZERO, Angle::ZERO)
    }

    /// A rotation about the Y axis.
    pub const fn y(angle: Angle) -> Self {
        Self::xyz(Angle::ZERO, angle, Angle::ZERO)
    }

    /// A rotation about the Z axis.
    pub const fn z(angle: Angle) -> Self {
        Self::xyz(Angle::ZERO, Angle::ZERO, angle)
    }

    /// A rotation about X, then Y, then Z.
    pub const fn xyz(x: Angle, y: Angle, z: Angle) -> Self {
        Self::euler(Euler { x, y, z, order: EulerOrder::Xyz })
    }

    /// A rotation from Euler angles in any order.
    pub const fn euler(Euler { x, y, z, order }: Euler) -> Self {
        let axes: [u8; 3] = match order {
            EulerOrder::Xyz => [0, 1, 2],
            EulerOrder::Xzy => [0, 2, 1],
            EulerOrder::Yxz => [1, 0, 2],
            EulerOrder::Yzx => [1, 2, 0],
            EulerOrder::Zxy => [2, 0, 1],
            EulerOrder::Zyx => [2, 1, 0],
        };
        let (mut rotation, mut turned, mut i) =
            (Self { rows: copied(&Self::IDENTITY.rows) }, false, 0);
        while i < 3 {
            let (angle, from, to) = match axes[i] {
                0 => (x, 1, 2),
                1 => (y, 2, 0),
                _ => (z, 0, 1),
            };
            i += 1;
            if angle.to_bits() == 0 {
                continue;
            }
            let ((sin, cos), rows, mut axis) = (angle.sin_cos_q30(), &mut rotation.rows, 0);
            if !turned {
                (rows[from][from], rows[from][to]) = (cos, -sin);
                (rows[to][from], rows[to][to]) = (sin, cos);
            }
            while turned && axis < 3 {
                let (a, b) = (rows[from][axis], rows[to][axis]);
                (rows[from][axis], rows[to][axis]) = (mix(a, cos, b, -sin), mix(a, sin, b, cos));
                axis += 1;
            }
            turned = true;
        }
        Self { rows: copied(&rotation.rows) }
    }

    /// The rotation that turns -Z to point from `eye` at `target`, with +Y as near `up` as can be.
    ///
    /// If `eye` is `target` it keeps looking along -Z; if it looks along `up` it picks another.
    pub const fn look_at(eye: Vec3, target: Vec3, up: Vec3) -> Self {
        // Each axis keeps its last value if there is nothing to normalise.
        let mut back = [0, 0, ONE_Q30];
        normalize_into(&eye.offset_from(target), &mut back);
        let mut right = [back[2], 0, -back[0]];
        if !normalize_into(&cross_wide(&up.to_bits(), &back), &mut right) {
            normalize_into(&cross_wide(&[0, 0, -back[1]], &back), &mut right);
        }
        let up = cross_wide(&back, &right);
        let up = table!(3, |axis| (up[axis] >> 30) as i32);
        Self { rows: transposed(&[right, up, back]) }
    }

    /// The rotation that undoes this one.
    pub const fn inverse(&self) -> Self {
        Self { rows: transposed(&self.rows) }
    }

    /// `vector`, rotated.
    pub const fn apply(&self, vector: Vec3) -> Vec3 {
        let bits = vector.to_bits();
        Vec3::from_bits(table!(3, |axis| {
            saturate((dot_wide(&self.rows[axis], &bits) + (1 << 29)) >> 30)
        }))
    }

    /// This rotation followed by `next`; the same as `next * self`.
    pub const fn then(&self, next: &Self) -> Self {
        Self { rows: product(&next.rows, &self.rows) }
    }
}

/// `a * a_weight + b * b_weight` in 2.30.
#[inline(never)]
const fn mix(a: i32, a_weight: i32, b: i32, b_weight: i32) -> i32 {
    ((mul_wide(a, a_weight) + mul_wide(b, b_weight) + (1 << 29)) >> 30) as i32
}

/// Entry by entry on RISC-V, which would call `memcpy` and take four times as long.
#[inline(always)]
pub(super) const fn copied(rows: &[[i32; 3]; 3]) -> [[i32; 3]; 3] {
    if cfg!(target_arch = "riscv32") { each!(|row| each!(|i| rows[row][i])) } else { *rows }
}

/// A matrix with its rows as columns.
#[cfg_attr(target_os = "none", inline(never))]
pub const fn transposed([a, b, c]: &[[i32; 3]; 3]) -> [[i32; 3]; 3] {
    [[a[0], b[0], c[0]], [a[1], b[1], c[1]], [a[2], b[2], c[2]]]
}

/// The product of two 2.30 matrices.
pub const fn product(left: &[[i32; 3]; 3], right: &[[i32; 3]; 3]) -> [[i32; 3]; 3] {
    let (columns, mut rows, mut row) = (transposed(right), [[0; 3]; 3], 0);
    while row < 3 {
        rows[row] = table!(3, |column| dot_q30(&left[row], &columns[column]));
        row += 1;
    }
    rows
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Euler> for Rotation {
    fn from(angles: Euler) -> Self {
        Self::euler(angles)
    }
}

/// `a * b` applies `b` first.
impl Mul for Rotation {
    type Output = Self;
    fn mul(self, first: Self) -> Self {
        first.then(&self)
    }
}
