//! Products wider than 32 bits.
//!
//! Cortex-M0+ has no long multiply, and the compiler's library call for one costs 40 cycles or
//! more. There the products are built from 16-bit halves; the results are exact either way.

use super::{each, table};

/// Whether the processor lacks long multiplies, division and a count of leading zeros.
pub const THUMB1: bool = cfg!(thumb1);

/// `a * b`.
#[cfg_attr(thumb1, inline(never))]
#[cfg_attr(not(thumb1), inline(always))]
pub const fn mul_wide(a: i32, b: i32) -> i64 {
    mul_wide_inline(a, b)
}

#[inline(always)]
const fn mul_wide_inline(a: i32, b: i32) -> i64 {
    if THUMB1 { mul_wide_by_halves(a, b) } else { a as i64 * b as i64 }
}

#[inline(always)]
const fn mul_wide_by_halves(a: i32, b: i32) -> i64 {
    let (a_high, a_low, b_high, b_low) = (a >> 16, a & 0xffff, b >> 16, b & 0xffff);
    let first = a_high * b_low + ((a_low as u32 * b_low as u32) >> 16) as i32;
    let second = a_low * b_high + (first & 0xffff);
    let high = a_high * b_high + (first >> 16) + (second >> 16);
    (high as i64) << 32 | a.wrapping_mul(b) as u32 as i64
}

/// `a * b >> 30`, rounded: the product of two 2.30 numbers.
#[cfg_attr(target_os = "none", inline(never))]
pub const fn mul_q30(a: i32, b: i32) -> i32 {
    ((mul_wide_inline(a, b) + (1 << 29)) >> 30) as i32
}

/// `a * b >> 16` for a signed 16-bit `b`.
#[inline(always)]
pub const fn mul_short(a: i32, b: i16) -> i32 {
    // The high word of a product is one instruction wherever there is a long multiply.
    if THUMB1 {
        mul_short_by_halves(a, b)
    } else {
        ((a as i64 * ((b as i32) << 16) as i64) >> 32) as i32
    }
}

#[inline(always)]
const fn mul_short_by_halves(a: i32, b: i16) -> i32 {
    (a >> 16) * b as i32 + (((a & 0xffff) * b as i32) >> 16)
}

/// `a * fraction >> 16` for a `fraction` of at most 65,536.
#[inline(always)]
pub const fn mul_fraction(a: i32, fraction: u32) -> i32 {
    if THUMB1 {
        mul_fraction_by_halves(a, fraction)
    } else {
        ((a as i64 * fraction as i32 as i64) >> 16) as i32
    }
}

/// [`mul_fraction`] for a `fraction` of at least a half, which is quicker with a long multiply.
#[inline(always)]
pub(crate) const fn mul_reciprocal(a: i32, fraction: u32) -> i32 {
    if THUMB1 { mul_fraction(a, fraction) } else { a.wrapping_add(mul_short(a, fraction as i16)) }
}

#[inline(always)]
const fn mul_fraction_by_halves(a: i32, fraction: u32) -> i32 {
    let low = (a as u32 & 0xffff).wrapping_mul(fraction) >> 16;
    (a >> 16).wrapping_mul(fraction as i32).wrapping_add(low as i32)
}

/// The dot product of two vectors of 16-bit parts, which wraps.
#[inline(always)]
pub(crate) const fn dot_i16(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    let [x, y, z] = each!(|axis| a[axis].wrapping_mul(b[axis]));
    x.wrapping_add(y).wrapping_add(z)
}

/// The dot product, which wraps only if both vectors are longer than 2³¹.
#[inline(never)]
pub const fn dot_wide(a: &[i32; 3], b: &[i32; 3]) -> i64 {
    // Most poses turn about one axis, and so have zeros that are worth a test.
    let mut sum = 0i64;
    each!(|i| if !THUMB1 || b[i] != 0 {
        sum = sum.wrapping_add(mul_wide_inline(a[i], b[i]));
    });
    sum
}

/// The dot product of two 2.30 vectors, rounded.
pub const fn dot_q30(a: &[i32; 3], b: &[i32; 3]) -> i32 {
    (dot_wide(a, b).wrapping_add(1 << 29) >> 30) as i32
}

/// The exact cross product.
#[inline(never)]
pub const fn cross_wide(a: &[i32; 3], b: &[i32; 3]) -> [i64; 3] {
    let (mut product, mut i, mut j, mut k) = ([0; 3], 0, 1, 2);
    while i < 3 {
        product[i] = mul_wide(a[j], b[k]) - mul_wide(a[k], b[j]);
        (i, j, k) = (i + 1, k, i);
    }
    product
}

/// `dividend / divisor`, and the greatest value for a divisor of zero. It is slow but small: the
/// compiler's own division takes 400 bytes on Cortex-M0+, and a frame needs only a few.
#[inline]
pub(crate) const fn divide(dividend: u32, divisor: u32) -> u32 {
    match dividend.checked_div(if THUMB1 { 0 } else { divisor }) {
        Some(quotient) => quotient,
        None => divide_by_bits(dividend, divisor),
    }
}

#[inline(never)]
const fn divide_by_bits(mut rest: u32, divisor: u32) -> u32 {
    let (mut quotient, mut bit) = (0, bit_length(rest as u64) - bit_length(divisor as u64) + 1);
    if divisor == 0 {
        return u32::MAX;
    }
    while bit > 0 {
        bit -= 1;
        if rest >> (bit & 31) >= divisor {
            (rest, quotient) = (rest - (divisor << (bit & 31)), quotient | 1 << (bit & 31));
        }
    }
    quotient
}

/// The nearest `i32`.
#[cfg_attr(target_os = "none", inline(never))]
pub const fn saturate(value: i64) -> i32 {
    let low = value as i32;
    if low as i64 == value { low } else { (value >> 63) as i32 ^ i32::MAX }
}

/// `value * 2^exponent`, rounded to nearest and saturated.
#[cfg_attr(target_os = "none", inline(never))]
pub const fn times_two_to(value: i64, exponent: i32) -> i64 {
    let size = if exponent < 0 { !exponent } else { exponent };
    let shift = if size < 63 { size } else { 63 };
    let lifted = if exponent < 0 { value } else { value << shift };
    let lowered = lifted >> shift;
    if exponent < 0 {
        // That was one bit short, and the bit says which way to round.
        lowered - (lowered >> 1)
    } else if lowered == value {
        lifted
    } else {
        (value >> 63) ^ i64::MAX
    }
}

/// [`times_two_to`] for a result that fits in 32 bits, which is much quicker without 64-bit shifts.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) const fn narrow(value: i64, exponent: i32) -> i32 {
    let (low, high) = (value as u32, (value >> 32) as i32);
    // It is shifted one bit short, and that bit says which way to round.
    let (shifted, half) = match !exponent {
        ..0 => return (low << (exponent & 31)) as i32,
        short @ ..31 => ((high << (31 - short)) | (low >> (short + 1)) as i32, low >> short),
        31 => (high, low >> 31),
        short @ ..63 => (high >> (short - 31), (high >> (short - 32)) as u32),
        _ => (0, 0),
    };
    shifted.wrapping_add(half as i32 & 1)
}

/// Each of `values`, [`narrow`]ed.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) const fn narrowed<const N: usize>(values: &[i64; N], exponent: i32) -> [i32; N] {
    table!(N, |i| narrow(values[i], exponent))
}

/// `rows * vector * 2^exponent`, rounded to nearest and saturated.
#[cfg_attr(target_os = "none", inline(never))]
pub(crate) const fn apply_wide(rows: &[[i32; 3]; 3], vector: &[i32; 3], exponent: i32) -> [i64; 3] {
    each!(|axis| times_two_to(dot_wide(&rows[axis], vector), exponent))
}

/// How many bits `value` takes.
#[cfg_attr(target_os = "none", inline(never))]
pub const fn bit_length(value: u64) -> i32 {
    let (bits, word) = match (value >> 32) as u32 {
        0 => (32, value as u32),
        high => (64, high),
    };
    bits - leading_zeros(word) as i32
}

/// The bits of a value's magnitude: one less than that if it is negative, which spares an addition.
#[inline(always)]
pub(crate) const fn magnitude(value: i32) -> u32 {
    (value ^ value >> 31) as u32
}

/// How many bits the largest of three values takes.
#[inline(never)]
pub(crate) const fn size_in_bits([x, y, z]: &[i64; 3]) -> i32 {
    bit_length(x.unsigned_abs() | y.unsigned_abs() | z.unsigned_abs())
}

/// [`leading_zeros`] where code size counts for more than a call.
#[cfg_attr(any(thumb1, target_arch = "riscv32"), inline(never))]
pub(crate) const fn leading_zeros_cold(value: u32) -> u32 {
    leading_zeros(value)
}

/// As [`u32::leading_zeros`].
#[inline(always)]
pub const fn leading_zeros(value: u32) -> u32 {
    if LACKS_CLZ { leading_zeros_by_table(value) } else { value.leading_zeros() }
}

/// How many bits a `value` of under 2^16 takes.
#[inline(always)]
pub(crate) const fn bits_in_half(value: u32) -> u32 {
    let bits = match value >> 8 {
        _ if !LACKS_CLZ => 32 - value.leading_zeros(),
        0 => 8 - ZEROS_IN_BYTE[value as u8 as usize] as u32,
        high => 16 - ZEROS_IN_BYTE[high as u8 as usize] as u32,
    };
    bits & 31
}

const LACKS_CLZ: bool = THUMB1 || cfg!(all(target_arch = "riscv32", not(target_feature = "zbb")));

pub(crate) static ZEROS_IN_BYTE: [u8; 256] = table!(256, |byte| (byte as u8).leading_zeros() as u8);

#[inline(always)]
const fn leading_zeros_by_table(value: u32) -> u32 {
    if value >> 24 != 0 {
        ZEROS_IN_BYTE[(value >> 24) as usize] as u32
    } else if value >> 16 != 0 {
        ZEROS_IN_BYTE[(value >> 16) as usize & 255] as u32 + 8
    } else if value >> 8 != 0 {
        ZEROS_IN_BYTE[(value >> 8) as usize & 255] as u32 + 16
    } else {
        ZEROS_IN_BYTE[value as usize & 255] as u32 + 24
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn awkward_words() -> impl Iterator<Item = i32> + Clone {
        let scattered = (0..300).map(|i: i32| i.wrapping_mul(0x3c6e_f35f) >> (i % 32));
        [i32::MIN, i32::MAX, -1, 0xffff, 0x8000, -0x8000, -0x10000].into_iter().chain(scattered)
    }

    #[test]
    fn narrow_processors_get_the_same_products() {
        for a in awkward_words() {
            assert_eq!(leading_zeros_by_table(a as u32), a.leading_zeros());
            assert_eq!(mul_fraction_by_halves(a, 65536), a);
            for b in awkward_words() {
                assert_eq!(mul_wide_by_halves(a, b), mul_wide(a, b));
                assert_eq!(mul_short_by_halves(a, b as i16), mul_short(a, b as i16));
                let quotient = (a as u32).checked_div(b as u32).unwrap_or(u32::MAX);
                assert_eq!(divide_by_bits(a as u32, b as u32), quotient);
                let fraction = b as u32 & 0xffff;
                assert_eq!(mul_fraction_by_halves(a, fraction), mul_fraction(a, fraction));
            }
        }
    }

    #[test]
    fn scaling_rounds_and_saturates() {
        assert_eq!([-2, -1, 1].map(|exponent| times_two_to(5, exponent)), [1, 3, 10]);
        assert_eq!([62, 200].map(|exponent| times_two_to(-5, exponent)), [i64::MIN; 2]);
        assert_eq!(times_two_to(i64::MAX, -200), 0);
    }

    #[test]
    fn narrowing_is_scaling_where_the_result_fits() {
        for (word, up) in awkward_words().zip((0..33).cycle()) {
            let value = i64::from(word) << up | i64::from(word & 1);
            for exponent in -80..40 {
                if let Ok(scaled) = i32::try_from(times_two_to(value, exponent)) {
                    assert_eq!(narrow(value, exponent), scaled, "{value} {exponent}");
                }
            }
        }
    }
}
