//! Testing vectors of four small parts against a hyperplane, with two products each.

/// A word holds its parts, each plus 64, as two such pairs, the second shifted left by seven.
pub const PAIR: u32 = 0x7f_007f;

/// Parts of -64 to 63 in one word.
pub const fn pack_parts([x, y, z, w]: [i8; 4]) -> u32 {
    const fn pair(low: i8, high: i8) -> u32 {
        ((low as i32 + 64) & 127 | (high as i32 + 64) << 16) as u32 & PAIR
    }
    pair(x, y) | pair(z, w) << 7
}

/// Passes the [packed](pack_parts) vectors whose dot product with some weights is under a limit.
#[repr(C)]
pub struct LinearTest {
    /// What the whole word and its second pair are multiplied by. The upper half of the sum is the
    /// dot product, within one.
    pub weights: [i32; 2],
    pub constant: i32,
}

impl LinearTest {
    /// The weights' sizes must add up to at most 520.
    #[inline(always)]
    pub fn new([x, y, z, w]: [i32; 4], limit: i32) -> Self {
        let (first, second) = ((x << 16).wrapping_add(y), (z << 16).wrapping_add(w));
        let constant = (-limit - 64 * (x + y + z + w)) << 16;
        Self { weights: [first, second.wrapping_sub(first << 7)], constant }
    }
}

/// A bit for each of up to 32 words, from the lowest, that passes the test.
#[inline(never)]
pub fn passing(&LinearTest { weights, constant }: &LinearTest, words: &[u32]) -> u32 {
    let (mut rest, mut passed) = (words, 0);
    while let [before @ .., word] = rest {
        let product = |bits: u32, i: usize| (bits as i32).wrapping_mul(weights[i]);
        let excess = product(*word, 0).wrapping_add(product(word >> 7 & PAIR, 1));
        (rest, passed) = (before, passed << 1 | excess.wrapping_add(constant) as u32 >> 31);
    }
    passed
}
