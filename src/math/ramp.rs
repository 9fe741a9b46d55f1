//! A value that changes from pixel to pixel.

/// The bits of a value along a row of pixels, as a parabola that takes two additions a pixel.
///
/// All arithmetic wraps, so the value at a pixel is the same however that pixel was reached.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Ramp {
    /// The value at this pixel.
    pub value: i32,
    /// What the next pixel adds to `value`.
    pub step: i32,
    /// What the next pixel adds to `step`.
    pub bend: i32,
}

impl Ramp {
    /// Returns the value and moves on a pixel.
    #[inline(always)]
    pub fn advance(&mut self) -> i32 {
        let value = self.value;
        self.value = value.wrapping_add(self.step);
        self.step = self.step.wrapping_add(self.bend);
        value
    }

    /// The ramp `pixels` further on.
    #[inline(always)]
    pub fn skipped(self, pixels: i32) -> Self {
        let bent = self.bend.wrapping_mul(pixels.wrapping_mul(pixels.wrapping_sub(1)) >> 1);
        Self {
            value: self.value.wrapping_add(self.step.wrapping_mul(pixels)).wrapping_add(bent),
            step: self.step.wrapping_add(self.bend.wrapping_mul(pixels)),
            bend: self.bend,
        }
    }
}
