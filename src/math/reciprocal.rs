//! Reciprocals and inverse square roots from small tables, since Cortex-M0+ cannot divide.

use super::table;
use super::wide::{
    bit_length, leading_zeros_cold, mul_q30, mul_wide, narrow, narrowed, times_two_to,
};

/// `2^24 / (1 + i / 256)`.
pub(crate) static RECIPROCALS: [u32; 257] = table!(257, |i| ((1 << 32) / (256 + i as u64)) as u32);

/// `2^12 / (1 + i / 1024)`, halfway to the next `i`.
pub(crate) static ROUGH_RECIPROCALS: [u16; 1024] =
    table!(1024, |i| ((1 << 24) / (2049 + 2 * i)).div_ceil(2) as u16);

/// `2^23 / sqrt(i / 256)`, for `i` from 64 up.
const INVERSE_ROOTS: &[u32; 257] =
    &table!(257, |i| ((1 << 54) / if i < 64 { 64 } else { i as u64 }).isqrt() as u32);

/// The table's value between two entries, `fraction` being 15 bits of the way.
#[inline(always)]
const fn between(table: &[u32; 257], index: u32, fraction: u32) -> u32 {
    let (before, after) = (table[index as usize & 255], table[(index as usize & 255) + 1]);
    before - (((before - after) * fraction) >> 15)
}

/// `2^47 / normalised`, from 2^15 to 2^16, for a number whose top bit is set. Within 1 of exact.
#[inline(always)]
pub(crate) const fn reciprocal_q16(normalised: u32) -> u32 {
    (between(&RECIPROCALS, normalised >> 23, normalised << 9 >> 17) + 64) >> 8
}

/// `2^43 / normalised`, from 2^11 to 2^12, for a number whose top bit is set. Within 2.5 of exact.
#[inline(always)]
pub const fn reciprocal_q12(normalised: u32) -> i32 {
    ROUGH_RECIPROCALS[(normalised << 1 >> 22) as usize] as i32
}

/// `2^61 / normalised`, from 2^29 to 2^30, for a number whose top bit is set. Within 3 of exact.
pub(crate) const fn reciprocal_q30(normalised: u32) -> i32 {
    let guess = (between(&RECIPROCALS, normalised >> 23, normalised << 9 >> 17) << 6) as i32;
    let shortfall = (1 << 60) - mul_wide((normalised >> 1) as i32, guess);
    guess + mul_q30(guess, (shortfall >> 30) as i32)
}

/// `2^31 / sqrt(normalised)`, from 2^15 to 2^16, for a number of at least 2^30. Within 2 of exact.
#[inline(always)]
pub(crate) const fn inverse_root_q16(normalised: u32) -> u32 {
    between(INVERSE_ROOTS, normalised >> 24, normalised << 8 >> 17) >> 8
}

/// `2^45 / sqrt(normalised)`, from 2^29 to 2^30, for a number of at least 2^30.
const fn inverse_root_q30(normalised: u32) -> i32 {
    let guess = (inverse_root_q16(normalised) << 14) as i32;
    let root = (mul_wide((normalised >> 1) as i32, guess) >> 30) as i32;
    let shortfall = (1 << 59) - mul_wide(root, guess);
    guess + mul_q30(guess, (shortfall >> 30) as i32)
}

/// `numerator * 2^exponent / denominator` to 28 bits, saturated, for an exponent within ±2^30. A
/// zero denominator counts as one.
pub const fn quotient(numerator: i64, denominator: u64, exponent: i32) -> i64 {
    let (above, below) = (bit_length(numerator.unsigned_abs()), bit_length(denominator));
    let normalised = (denominator << ((64 - below) & 63) >> 32) as u32 | 1 << 31;
    let mantissa = narrow(numerator, 30 - above);
    let below = if below == 0 { 1 } else { below };
    let exponent = exponent.wrapping_add(above - below - 59);
    times_two_to(mul_wide(mantissa, reciprocal_q30(normalised)), exponent)
}

/// `vector` at unit length in 2.30, or `None` if it is zero. Up to four components.
pub const fn normalize<const N: usize>(vector: [i64; N]) -> Option<[i32; N]> {
    const { assert!(N <= 4) };
    let mut unit = [0; N];
    if normalize_into(&vector, &mut unit) { Some(unit) } else { None }
}

/// As [`normalize`]. For a vector of zero it returns false, and leaves `unit` as it is.
pub(crate) const fn normalize_into<const N: usize>(vector: &[i64; N], unit: &mut [i32; N]) -> bool {
    let (mut largest, mut i) = (0, 0);
    while i < N {
        largest |= vector[i].unsigned_abs();
        i += 1;
    }
    if largest == 0 {
        return false;
    }
    let scaled = narrowed(vector, 29 - bit_length(largest));
    let (mut square, mut i) = (0, 0);
    while i < N {
        square += mul_wide(scaled[i], scaled[i]);
        i += 1;
    }
    let even_zeros = leading_zeros_cold((square >> 32) as u32) & 30;
    let inverse = inverse_root_q30((square << even_zeros >> 32) as u32);
    while i > 0 {
        i -= 1;
        unit[i] = mul_q30(scaled[i] << (even_zeros / 2 - 1), inverse);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_within_their_stated_error() {
        for x in (1 << 30..=u32::MAX).step_by(9973).chain([u32::MAX, 1 << 31]) {
            let error = |got: u32, exact: f64| (f64::from(got) - exact).abs();
            let (real, root) = (f64::from(x), f64::from(x).sqrt());
            assert!(error(inverse_root_q16(x), 2f64.powi(31) / root) <= 2.0);
            assert!(error(inverse_root_q30(x) as u32, 2f64.powi(45) / root) <= 4.0);
            if x >= 1 << 31 {
                assert!(error(reciprocal_q16(x), 2f64.powi(47) / real) <= 1.0);
                assert!(error(reciprocal_q12(x) as u32, 2f64.powi(43) / real) <= 2.5);
                assert!(error(reciprocal_q30(x) as u32, 2f64.powi(61) / real) <= 3.0);
            }
        }
    }
}
