//! Gradients over a face. On one of modest size and shape they take a third of the usual cost.

use super::face::bounds;
use super::{Face, Setup};
use crate::list::{Gradient, PIXEL, SUBPIXEL_BITS};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{leading_zeros, mul_short};

/// A face's shape, from which the gradient of any value follows.
pub enum Slopes<'f> {
    Quick(Shares),
    Exact(&'f Face<'f>),
}

/// How fast the shares of a face's second and third corners grow across and down, to 14 bits.
pub struct Shares {
    across: [i16; 2],
    down: [i16; 2],
    /// What is then to be dropped from a product, besides 16 bits.
    shift: i32,
    /// The pixel nearest to the first corner, and how far past that corner it is in sub-pixels.
    anchor: (i32, i32),
    past: (i32, i32),
}

impl Face<'_> {
    /// Whether a thousandth of the face is too little to see, and it is at least so many 1,024ths
    /// as wide as it is long. On a thinner one, the slight error of an edge or a slope could take a
    /// pixel far outside the range of its values.
    #[inline(always)]
    fn is_compact(&self, width: i32) -> bool {
        let length = self.length() + 2;
        length <= 160 && self.area as i32 >= width * length * length
    }

    /// Whether [`Shares`] will do.
    #[inline(always)]
    pub fn is_modest(&self) -> bool {
        self.is_compact(16)
    }

    /// Whether its values can follow straight lines; see [`values`](crate::raster::values).
    #[inline(always)]
    pub fn is_mild(&self) -> bool {
        let (least, most) = bounds(self.depths());
        least >= most >> 1 && self.is_compact(2)
    }
}

impl<'f> Slopes<'f> {
    #[inline(always)]
    pub fn new(face: &'f Face<'f>) -> Self {
        if face.is_modest() { Self::Quick(Shares::new(face)) } else { Self::Exact(face) }
    }

    /// Sets a gradient for each of `values`, whose corners differ by at most 2^30.
    #[inline(never)]
    pub fn gradients(&self, values: &[[i32; 3]], gradients: &mut [Gradient]) {
        match self {
            Self::Quick(shares) => shares.gradients(values, gradients),
            Self::Exact(face) => {
                Setup::gradients(face, &mut Gradient::default(), values, gradients)
            }
        }
    }
}

impl Shares {
    #[inline(always)]
    fn new(face: &Face) -> Self {
        let [a, b, c] = face.points();
        let sides = [a.y() - c.y(), b.y() - a.y(), c.x() - a.x(), a.x() - b.x()];
        let longest = sides[0].abs() | sides[1].abs() | sides[2].abs() | sides[3].abs();
        let (headroom, zeros) = (leading_zeros(longest as u32) - 17, leading_zeros(face.area));
        let inverse = reciprocal_q16(face.area << (zeros & 31)) as i32;
        let per_area = |side: i32| (((side << (headroom & 31)) * inverse) >> 16) as i16;
        let nearest = |subpixels: i32| (subpixels + PIXEL / 2) >> SUBPIXEL_BITS;
        let anchor = (nearest(a.x()), nearest(a.y()));
        Self {
            across: [per_area(sides[0]), per_area(sides[1])],
            down: [per_area(sides[2]), per_area(sides[3])],
            shift: 10 + headroom as i32 - zeros as i32,
            anchor,
            past: (anchor.0 * PIXEL - a.x(), anchor.1 * PIXEL - a.y()),
        }
    }

    #[inline(always)]
    fn gradients(&self, values: &[[i32; 3]], gradients: &mut [Gradient]) {
        let (left, right) = ((-self.shift).max(0) & 31, self.shift.max(0) & 31);
        for (gradient, &[first, second, third]) in gradients.iter_mut().zip(values) {
            let rises = [second.wrapping_sub(first), third.wrapping_sub(first)];
            let slope = |[of_second, of_third]: [i16; 2]| {
                mul_short(rises[0], of_second).wrapping_add(mul_short(rises[1], of_third))
            };
            let (across, down) = (slope(self.across), slope(self.down));
            let past = Gradient {
                origin: 0,
                across: across >> SUBPIXEL_BITS,
                down: down >> SUBPIXEL_BITS,
            }
            .at(self.past.0, self.past.1);
            let scaled = |value: i32| value >> right << left;
            let value = first.wrapping_add(scaled(past));
            *gradient = Gradient::through(value, self.anchor, scaled(across), scaled(down));
        }
    }
}
