//! A triangle's values in perspective, as parabolas about one pixel.

use core::marker::PhantomData;

use crate::list::{Lens, Weighted};
use crate::math::Ramp;

/// The most values that a triangle can have.
pub const MAX_VALUES: usize = 5;

/// In the order that the assembly reads.
#[repr(C)]
pub struct Curves<'t> {
    lens: Lens,
    /// A slice, in parts whose layout is known.
    values: *const Weighted,
    count: usize,
    pub ramps: [Ramp; MAX_VALUES],
    borrow: PhantomData<&'t [Weighted]>,
}

impl<'t> Curves<'t> {
    #[inline(always)]
    pub fn new(lens: &Lens, values: &'t [Weighted]) -> Self {
        let (count, ramps) = (values.len().min(MAX_VALUES), Default::default());
        Self { lens: *lens, values: values.as_ptr(), count, ramps, borrow: PhantomData }
    }

    /// Sets the ramps to follow the values for `length` pixels about `(x, y)`, from `offset` pixels
    /// past it.
    #[cfg(not(thumb))]
    #[inline(never)]
    pub fn follow(&mut self, x: i32, y: i32, offset: i32, length: i32) {
        use crate::math::reciprocal::reciprocal_q16;
        use crate::math::wide::{halved, leading_zeros, mul_reciprocal, mul_short};

        let Lens { weight, shift } = self.lens;
        let divisor = weight.at(x, y).max(1) as u32;
        let zeros = (leading_zeros(divisor) - 1) & 31;
        let inverse = reciprocal_q16(divisor << zeros << 1);
        let divided = |value: i32| mul_reciprocal(value << zeros, inverse);
        // How fast the weight grows, as a share of itself each pixel, in 2^-17.
        let growth = (divided(weight.across) >> 13) as i16;
        // The tangent's parabola falls short toward both ends. A slope that is steeper by this
        // share, in 2^-16, halves the error.
        let spread = (i32::from(growth) * length) >> 2;
        let steeper = (spread.wrapping_mul(spread) as u32 >> 17) as i16;
        let rounded = |twice: i32| halved(twice >> (shift & 31));
        // SAFETY: the parts are those of a slice that is still borrowed.
        let values = unsafe { core::slice::from_raw_parts(self.values, self.count) };
        for (Weighted { base, rise }, ramp) in values.iter().zip(&mut self.ramps) {
            let value = divided(rise.at(x, y));
            let twice_slope = (divided(rise.across) << 1).wrapping_sub(mul_short(value, growth));
            let twice_slope = twice_slope.wrapping_add(mul_short(twice_slope, steeper));
            let twice_bend = mul_short(twice_slope, growth).wrapping_neg();
            let value = base.wrapping_add(value >> (shift & 31));
            let step = rounded(twice_slope.wrapping_add(twice_bend >> 1));
            *ramp = Ramp { value, step, bend: rounded(twice_bend) }.skipped(offset);
        }
    }

    /// The portable `follow`, at two thirds of the compiler's cost.
    #[cfg(thumb)]
    #[unsafe(naked)]
    pub extern "C" fn follow(&mut self, x: i32, y: i32, offset: i32, length: i32) {
        core::arch::naked_asm!(
            include_str!("../../processor.s"),
            include_str!("../../macros.s"),
            ".if DSP",
            include_str!("dsp.s"),
            ".else",
            include_str!("narrow.s"),
            ".endif",
            dsp = const cfg!(dsp) as u32,
            cortex_m33 = const cfg!(cortex_m33) as u32,
            zeros_in_byte = sym crate::math::wide::ZEROS_IN_BYTE,
            reciprocals = sym crate::math::reciprocal::RECIPROCALS,
        )
    }
}
