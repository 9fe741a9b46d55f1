//! Placing an object: scale, rotation and position.

use core::ops::Mul;

use super::reciprocal::quotient;
use super::rotation::copied;
use super::wide::{
    apply_wide, bit_length, cross_wide, dot_wide, leading_zeros_cold, mul_q30, narrow, narrowed,
    saturate, size_in_bits, times_two_to,
};
use super::{Fx, ONE_Q30, Rotation, Vec3, each, product, root, table, transposed};

/// An affine map from an object's own space to the world: its pose.
///
/// Scale may be uneven or negative (mirrored); faces still point outward and are lit rightly.
///
/// ```
/// use fixel::{Rotation, Transform, deg, fx, vec3};
/// let pose = Transform::at(vec3!(0, 0, -5)).rotated(Rotation::y(deg!(90))).scaled(fx!(2));
/// assert_eq!(pose.apply(vec3!(1, 0, 0)), vec3!(0, 0, -7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    /// Where the object's origin lies.
    pub position: Vec3,
    /// The linear part is `rows * 2^(exponent - 30)`. One exponent for all keeps 30 bits at any
    /// scale, which a large object seen from close by needs.
    pub(crate) rows: [[i32; 3]; 3],
    pub(crate) exponent: i16,
    /// Whether the linear part keeps angles; `stretch` is then its exact scale.
    pub(crate) even: bool,
    pub(crate) mirrored: bool,
    /// No unit vector comes out of `rows` longer than this, which is from 2^29 to 2^30.
    pub(crate) stretch: i32,
}

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// Scales along the object's axes, then rotates, then moves to `position`.
    pub const fn new(position: Vec3, rotation: Rotation, scale: Vec3) -> Self {
        let mut transform = Self { rows: copied(&rotation.rows), ..Self::at(position) };
        transform.scale(&scale.to_bits());
        transform
    }

    /// Moves to `position`.
    pub const fn at(position: Vec3) -> Self {
        let rows = Rotation::IDENTITY.rows;
        Self { position, rows, exponent: 0, even: true, mirrored: false, stretch: ONE_Q30 }
    }

    /// Any affine map, shears and flattenings too, by where it takes the three unit axes.
    pub const fn from_axes(position: Vec3, [x, y, z]: [Vec3; 3]) -> Self {
        let square = x.square_bits() / 4 + y.square_bits() / 4 + z.square_bits() / 4;
        let rows = transposed(&[x.to_bits(), y.to_bits(), z.to_bits()]);
        let mut transform = Self { rows, exponent: 14, even: false, ..Self::at(position) };
        transform.normalise(2 * root(square) as u64 + 4);
        transform.mirrored = transform.determinant() < 0;
        transform
    }

    /// The pose with the object first turned about its own origin.
    pub const fn rotated(self, rotation: Rotation) -> Self {
        Self { rows: product(&self.rows, &rotation.rows), ..self }
    }

    /// The pose with the object first scaled evenly.
    pub const fn scaled(self, scale: Fx) -> Self {
        self.scaled_by(Vec3::splat(scale))
    }

    /// The pose with the object first scaled along its own axes.
    pub const fn scaled_by(mut self, scale: Vec3) -> Self {
        self.scale(&scale.to_bits());
        self
    }

    /// This transform followed by `parent`; the same as `parent * self`.
    pub const fn then(&self, parent: &Self) -> Self {
        let mut both = Self {
            position: parent.apply(self.position),
            rows: product(&parent.rows, &self.rows),
            exponent: self.exponent + parent.exponent,
            even: self.even && parent.even,
            mirrored: self.mirrored != parent.mirrored,
            stretch: 0,
        };
        both.normalise(mul_q30(self.stretch, parent.stretch) as u64);
        both
    }

    /// Where `point` goes.
    pub const fn apply(&self, point: Vec3) -> Vec3 {
        let (offset, position) = (self.offset_of(point), self.position.to_bits());
        Vec3::from_bits(table!(3, |axis| saturate(
            offset[axis].saturating_add(position[axis] as i64)
        )))
    }

    /// Where an offset goes: scaled and rotated, not moved.
    pub const fn apply_to_offset(&self, offset: Vec3) -> Vec3 {
        Self { position: Vec3::ZERO, ..*self }.apply(offset)
    }

    /// The point that goes to `point`, or `None` if the transform flattens space.
    pub const fn unapply(&self, point: Vec3) -> Option<Vec3> {
        let cofactors = self.cofactors();
        let determinant = dot_wide(&cofactors[0], &self.rows[0]);
        if determinant == 0 {
            return None;
        }
        let offset = point.offset_from(self.position);
        let excess = size_in_bits(&offset) - 30;
        let offset = narrowed(&offset, -excess);
        let columns = transposed(&cofactors);
        Some(Vec3::from_bits(table!(3, |axis| saturate(quotient(
            dot_wide(&columns[axis], &offset) * determinant.signum(),
            determinant.unsigned_abs(),
            30 + excess - self.exponent as i32,
        )))))
    }

    /// A bound on how much the transform lengthens anything: its largest scale, or more.
    pub const fn largest_scale(&self) -> Fx {
        let bits = times_two_to(self.stretch as i64, self.exponent as i32 - 14);
        Fx::from_bits(saturate(bits.saturating_add(1)))
    }

    /// Whether it turns fronts into backs.
    #[inline(always)]
    pub const fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// Its linear part in 2.30, over two to the [`exponent`](Self::exponent).
    #[inline(always)]
    pub const fn rows(&self) -> &[[i32; 3]; 3] {
        &self.rows
    }

    /// From -100 to 100.
    #[inline(always)]
    pub const fn exponent(&self) -> i16 {
        self.exponent
    }

    /// No unit vector comes out of the [`rows`](Self::rows) longer than this: from 2^29 to 2^30.
    #[inline(always)]
    pub const fn stretch(&self) -> i32 {
        self.stretch
    }

    /// `point` scaled and rotated, in bits.
    const fn offset_of(&self, point: Vec3) -> [i64; 3] {
        apply_wide(&self.rows, &point.to_bits(), self.exponent as i32 - 30)
    }

    /// From an `eye` in the world to a `point` of the object, in the world's bits.
    #[inline(never)]
    pub(crate) fn sight(&self, eye: &Vec3, point: &Vec3) -> [i64; 3] {
        let offset = self.position.offset_from(*eye);
        if *point == Vec3::ZERO {
            return offset;
        }
        // This wraps only where the shift has saturated, and means nothing.
        let shift = self.offset_of(*point);
        each!(|axis| offset[axis].wrapping_add(shift[axis]))
    }

    /// The matrix that carries normals, up to sign and scale, with its largest entry near 2^29.
    pub const fn cofactors(&self) -> [[i32; 3]; 3] {
        let [a, b, c] = &self.rows;
        let wide = [cross_wide(b, c), cross_wide(c, a), cross_wide(a, b)];
        let [x, y, z] = each!(|row| size_in_bits(&wide[row]));
        let most = if x > y { x } else { y };
        let exponent = 29 - if z > most { z } else { most };
        each!(|row| narrowed(&wide[row], exponent))
    }

    /// The [`cofactors`](Self::cofactors) transposed, with the sign that keeps fronts in front: the
    /// inverse, up to scale. Its rows are where the normals along the object's axes go.
    #[inline(never)]
    pub(crate) fn adjugate(&self) -> [[i32; 3]; 3] {
        let mut rows = transposed(&self.cofactors());
        if self.mirrored {
            rows.as_flattened_mut().iter_mut().for_each(|entry| *entry = entry.wrapping_neg());
        }
        rows
    }

    pub(crate) const fn determinant(&self) -> i64 {
        dot_wide(&self.cofactors()[0], &self.rows[0])
    }

    /// [`scaled_by`](Self::scaled_by) in place, which saves copies.
    const fn scale(&mut self, bits: &[i32; 3]) {
        if matches!(bits, [0x1_0000, 0x1_0000, 0x1_0000]) {
            return;
        }
        let [x, y, z] = each!(|axis| bits[axis].unsigned_abs());
        self.even &= x == y && y == z;
        self.mirrored ^= (bits[0] ^ bits[1] ^ bits[2]) < 0;
        let largest = if x > y { x } else { y };
        let largest = if z > largest { z } else { largest };
        let shift = leading_zeros_cold(largest) as i32 - 2;
        self.exponent += 14 - shift as i16;
        let factors =
            each!(|axis| if shift < 0 { bits[axis] >> -shift } else { bits[axis] << shift });
        let mut rows: &mut [[i32; 3]] = &mut self.rows;
        while let [row, rest @ ..] = rows {
            each!(|i| row[i] = scaled(row[i], factors[i]));
            rows = rest;
        }
        let largest = if shift < 0 { largest >> -shift } else { largest << shift };
        self.stretch = scaled(self.stretch, largest as i32);
        if self.stretch <= ONE_Q30 / 2 || self.exponent.unsigned_abs() > 100 {
            self.normalise(self.stretch as u64);
        }
    }

    /// Moves bits between `rows` and `exponent` until `stretch`, their new bound, is in range.
    const fn normalise(&mut self, stretch: u64) {
        let shift = 30 - bit_length(stretch.saturating_sub(1));
        self.stretch = if stretch == 0 { ONE_Q30 } else { narrow(stretch as i64, shift) };
        let mut entries = self.rows.as_flattened_mut();
        while let ([entry, rest @ ..], true) = (entries, shift != 0) {
            (*entry, entries) = (narrow(*entry as i64, shift), rest);
        }
        // Far past what a position can hold; the limit only keeps sums of exponents from wrapping.
        self.exponent = match self.exponent - shift as i16 {
            ..-100 => -100,
            101.. => 100,
            exponent => exponent,
        };
    }
}

/// A product in 2.30. Most poses have entries of zero and one, which are worth a test.
#[inline(always)]
const fn scaled(entry: i32, factor: i32) -> i32 {
    match entry {
        0 => 0,
        ONE_Q30 => factor,
        _ => mul_q30(entry, factor),
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Rotation> for Transform {
    fn from(rotation: Rotation) -> Self {
        Self { rows: rotation.rows, ..Self::IDENTITY }
    }
}

/// `parent * child` applies `child` first.
impl Mul for Transform {
    type Output = Self;
    fn mul(self, child: Self) -> Self {
        child.then(&self)
    }
}
