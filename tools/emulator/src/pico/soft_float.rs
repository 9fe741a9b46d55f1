//! The boot ROM's floating-point functions, by their place in its two tables. The cycles are
//! estimates.

/// The entries of each table.
pub(super) const FUNCTIONS: u32 = 32;

/// The result in r0 and r1, and the cycles, for arguments in r0 to r3.
pub(super) fn call(index: u32, is_double: bool, [r0, r1, r2, r3]: [u32; 4]) -> Option<(u64, u32)> {
    let wide = |low, high| u64::from(high) << 32 | u64::from(low);
    // Rounding to a double and then to a float gives what rounding once does, for + - * / and root.
    let (a, b, after_a) = match is_double {
        true => (f64::from_bits(wide(r0, r1)), f64::from_bits(wide(r2, r3)), r2),
        false => (f32::from_bits(r0).into(), f32::from_bits(r1).into(), r1),
    };
    let bits =
        |value: f64, double| if double { value.to_bits() } else { (value as f32).to_bits().into() };
    let float = |value, cycles: [u32; 2]| (bits(value, is_double), cycles[usize::from(is_double)]);
    // Each conversion is followed by one with a binary point, whose place is the last argument.
    let scale =
        |point: u32, first| 2f64.powi(if (index - first) % 2 == 1 { point as i32 } else { 0 });
    let fixed = |first| (a * scale(after_a, first)).floor();
    let unfixed = |value: f64, point, first| float(value / scale(point, first), [55, 70]);
    Some(match index {
        0 => float(a + b, [71, 91]),
        1 => float(a - b, [74, 95]),
        2 => float(a * b, [58, 155]),
        3 => float(a / b, [71, 183]),
        6 => float(a.sqrt(), [63, 169]),
        7 | 8 => ((fixed(7) as i32) as u64, 40),
        9 | 10 => ((fixed(9) as u32).into(), 40),
        11 | 12 => unfixed((r0 as i32).into(), r1, 11),
        13 | 14 => unfixed(r0.into(), r1, 13),
        15 => float(a.cos(), [590, 1620]),
        16 => float(a.sin(), [580, 1620]),
        17 => float(a.tan(), [650, 1890]),
        19 => float(a.exp(), [530, 800]),
        20 => float(a.ln(), [790, 430]),
        21 => (a.partial_cmp(&b).map_or(1, |order| order as i64) as u64, 25),
        22 => float(a.atan2(b), [670, 2170]),
        23 | 24 => unfixed(wide(r0, r1) as i64 as f64, r2, 23),
        25 | 26 => unfixed(wide(r0, r1) as f64, r2, 25),
        27 | 28 => (fixed(27) as i64 as u64, 60),
        29 | 30 => (fixed(29) as u64, 60),
        31 => (bits(a, !is_double), 20),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_are_at_the_offsets_that_the_hal_uses() {
        let float = |offset: u32, a, b| call(offset / 4, false, [a, b, 0, 0]).unwrap().0;
        let bits = f32::to_bits;
        assert_eq!(float(0x0c, bits(1.0), bits(3.0)), u64::from(bits(1.0 / 3.0)));
        assert_eq!(float(0x1c, bits(-2.5), 9) as i32, -3, "it rounds down");
        assert_eq!(float(0x20, bits(2.5), 4), 40);
        assert_eq!(float(0x30, -24_i32 as u32, 4), u64::from(bits(-1.5)));
        assert_eq!(float(0x7c, bits(0.5), 0), 0.5_f64.to_bits());
        assert_eq!(
            call(0x08 / 4, true, [0, 0x4000_0000, 0, 0x4008_0000]).unwrap().0,
            6f64.to_bits()
        );
    }
}
