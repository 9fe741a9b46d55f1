//! Estimating from bounds alone how much of a scene falls in each part of the picture.

use crate::arch::INVERSE_HEIGHTS;
use crate::list::Interval;
use crate::math::wide::bit_length;
use crate::scene::Mesh;

const STRIPS: usize = 64;

/// An estimate of the list words that each strip of rows needs.
pub struct LoadEstimate {
    strip_bits: u32,
    loads: [u16; STRIPS],
}

impl LoadEstimate {
    #[inline(always)]
    pub fn new(height: i32) -> Self {
        let strip_bits = bit_length(((height.max(1) - 1) as usize / STRIPS) as u64) as u32;
        Self { strip_bits, loads: [0; STRIPS] }
    }

    /// How many objects the one at a `place` in the scene stands for, or none. Of small meshes it
    /// takes the first 64, and then 32 each time that their number doubles.
    #[inline(always)]
    pub fn weight(place: usize, mesh: &Mesh) -> usize {
        /// Multiples of the golden ratio keep in step with no pattern of a model's parts.
        const GOLDEN: u32 = 0x9e37_79b9;
        let bits =
            if mesh.triangles.len() <= 64 { bit_length(place as u64 >> 6).min(8) } else { 0 };
        usize::from((place as u32).wrapping_mul(GOLDEN) <= u32::MAX >> bits) << bits
    }

    /// Spreads `words` evenly over `rows`.
    pub fn add(&mut self, rows: Interval, words: usize) {
        let (first, last) = (rows.start >> self.strip_bits, (rows.end - 1) >> self.strip_bits);
        if let Some(loads @ [_, ..]) = self.loads.get_mut(first as usize..(last + 1) as usize) {
            let (words, strips) = (words.min(1 << 20) as u32, loads.len() as u32);
            // `2^11 / strips`.
            let inverse = INVERSE_HEIGHTS[2 * strips as usize % 256] as u32 >> 20;
            let share = ((words * inverse) >> 11) + 1;
            loads.iter_mut().for_each(|load| *load = (u32::from(*load) + share).min(0xffff) as u16);
        }
    }

    /// The words that `rows` are thought to need.
    pub fn load(&self, rows: Interval) -> u32 {
        let of_row = |row: i32| self.loads.get((row >> self.strip_bits) as usize).copied();
        (rows.start..rows.end).filter_map(of_row).map(u32::from).sum::<u32>() >> self.strip_bits
    }
}
