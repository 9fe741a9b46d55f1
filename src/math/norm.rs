//! Angles to a vector and its length, from one inverse root and without making it a unit vector.

use super::each;
use super::reciprocal::inverse_root_q16;
use super::wide::{dot_i16, leading_zeros};

/// The top bits of a vector, of which at least 11 count.
#[derive(Clone, Copy)]
pub struct Mantissa {
    short: [i32; 3],
    square: u32,
    /// How often the vector was doubled to bring those bits to the top.
    doublings: i32,
}

/// A [`Mantissa`] whose length is known.
#[derive(Clone, Copy)]
pub struct Measured {
    short: [i32; 3],
    /// A product with `short`, shifted right by this and times `inverse`, is over its length in
    /// 16.16.
    shift: u32,
    inverse: i32,
    /// The vector's length is `2^33 * fraction / 2^halvings`, with the fraction in 16.16 and from a
    /// quarter to a half.
    pub fraction: i16,
    pub halvings: i32,
}

impl Mantissa {
    /// From a vector that was doubled so many times. It is quickest for one of 27 bits or more.
    #[inline(always)]
    pub fn new(mut vector: [i32; 3], mut doublings: i32) -> Self {
        loop {
            let short = each!(|axis| vector[axis] >> 16);
            let square = dot_i16(&short, &short) as u32;
            if square >> 22 != 0 {
                return Self { short, square, doublings };
            }
            // The added bit makes this end for a vector of zero too.
            vector = each!(|axis| (vector[axis] << 4) + 1);
            doublings += 4;
        }
    }

    /// The product with a direction, whose sign is that of their cosine.
    #[inline(always)]
    pub fn dot(&self, direction: &[i32; 3]) -> i32 {
        dot_i16(&self.short, direction)
    }

    #[inline(always)]
    pub fn measure(&self) -> Measured {
        let halvings = (leading_zeros(self.square) & 31) / 2;
        let square = self.square << (2 * halvings);
        let inverse = inverse_root_q16(square);
        Measured {
            short: self.short,
            shift: 15 - halvings,
            inverse: inverse as i32,
            fraction: (((square >> 16) * inverse) >> 16) as i16,
            halvings: halvings as i32 + self.doublings,
        }
    }
}

impl Measured {
    /// The cosine in 2.14, from a [product](Mantissa::dot) with a direction.
    #[inline(always)]
    pub fn cosine(&self, product: i32) -> i32 {
        (product >> self.shift).wrapping_mul(self.inverse) >> 16
    }

    /// The unit vector, in 2.14.
    #[inline(always)]
    pub fn direction(&self) -> [i32; 3] {
        each!(|axis| self.cosine(self.short[axis] << 14))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_and_directions_agree_with_f64() {
        for i in 1..50_000i32 {
            let vector =
                [3, 5, 7].map(|k| i.wrapping_mul(0x2545_f491).wrapping_mul(k * i) >> (i % 20));
            let exact = vector.iter().map(|&part| f64::from(part).powi(2)).sum::<f64>().sqrt();
            if exact < 500.0 {
                continue;
            }
            let measured = Mantissa::new(vector, 0).measure();
            let length = f64::from(measured.fraction) * 2f64.powi(17 - measured.halvings);
            assert!((length - exact).abs() < exact / 1000.0, "{vector:?}");
            for (got, part) in measured.direction().into_iter().zip(vector) {
                assert!((f64::from(got) / 16384.0 - f64::from(part) / exact).abs() < 1e-3);
            }
        }
    }

    #[test]
    fn the_fraction_never_wraps() {
        for square in (0..1 << 16).map(|short| u32::MAX - short * 1021).chain([1 << 22, 1 << 30]) {
            let fraction = Mantissa { square, ..Mantissa::new([0; 3], 0) }.measure().fraction;
            assert!(fraction >= (1 << 14) - 1, "{square}");
        }
    }
}
