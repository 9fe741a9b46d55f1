//! Fractional powers, for spot lights and highlights.

use super::Fx;
use super::table;
use super::wide::mul_fraction;

const ONE: i32 = 1 << 14;

/// `2^x` for `x` from -2 to 0, at compile time.
const fn exp2(x: f64) -> f64 {
    let (mut sum, mut term, mut n) = (1.0, 1.0, 1.0);
    while n < 20.0 {
        term *= x * core::f64::consts::LN_2 / n;
        sum += term;
        n += 1.0;
    }
    sum
}

/// `log2(x)` for `x` from a quarter to 1, at compile time.
const fn log2(x: f64) -> f64 {
    let (mut guess, mut round) = (-1.0, 0);
    while round < 8 {
        guess += (x / exp2(guess) - 1.0) * core::f64::consts::LOG2_E;
        round += 1;
    }
    guess
}

/// Together, so that one address serves both.
struct Tables {
    /// `-log2(x) / (1 - x)` in 4.12, for `x` halfway from `i / 256` to the next and from a quarter
    /// up. Unlike the logarithm it changes slowly and is never near zero, so it needs no
    /// interpolation.
    slopes: [u16; 256],
    /// `2^(-i / 256)` in 2.14.
    powers: [u16; 256],
}

const TABLES: &Tables = &Tables {
    slopes: table!(256, |i| {
        let x = (if i < 64 { 64 } else { i } as f64 + 0.5) / 256.0;
        (-log2(x) / (1.0 - x) * 4096.0 + 0.5) as u16
    }),
    powers: table!(256, |i| (exp2(-(i as f64) / 256.0) * 16384.0 + 0.5) as u16),
};

/// `base^exponent`, with the base and the result in 2.14 and kept between 0 and 1.
pub fn power_q14(mut base: i32, exponent: Fx) -> i32 {
    let exponent = exponent.to_bits();
    if base >= ONE || exponent <= 0 {
        return ONE;
    }
    // How often the result is halved, in 16.16. It starts at half a step of the table.
    let mut halvings = 1 << 7;
    while base < ONE / 4 {
        halvings += exponent as u32;
        if base <= 0 || halvings >= 10 << 16 {
            return 0;
        }
        base *= 2;
    }
    // The rest of them are `exponent * (1 - base)`, here in 18.14, times the slope.
    let shortfall = mul_fraction(exponent, (ONE - base) as u32) as u32;
    if shortfall > 10 << 14 {
        return 0;
    }
    halvings += (shortfall * u32::from(TABLES.slopes[(base >> 6) as usize & 255])) >> 10;
    i32::from(TABLES.powers[(halvings >> 8) as usize & 255]) >> ((halvings >> 16) & 31)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powers_are_within_a_colour_step_of_f64() {
        for exponent in [0.5, 1.0, 3.0, 7.5, 16.0, 128.0] {
            for base in 0..=1 << 14 {
                let got = f64::from(power_q14(base, Fx::from_num(exponent))) / 16384.0;
                assert!((got - (f64::from(base) / 16384.0).powf(exponent)).abs() < 1.0 / 255.0);
            }
        }
    }
}
