//! Vectors of 16-bit parts, held as the processor best multiplies them.

use super::{Direction, each};

/// Three signed 16-bit parts. DSP instructions multiply two at a time, so there x and y share a
/// word.
#[derive(Clone, Copy, Default)]
pub struct Short(#[cfg(dsp)] [i32; 2], #[cfg(not(dsp))] [i32; 3]);

impl Short {
    /// The top 16 bits of each part.
    #[inline(always)]
    pub fn top_of(vector: [i32; 3]) -> Self {
        Self::new(each!(|axis| (vector[axis] >> 16) as i16))
    }

    #[inline(always)]
    pub fn to_direction(self) -> Direction {
        Direction(each!(|axis| self.parts()[axis] as i16))
    }

    /// The cosine between two directions in 2.14, where code size counts for more than a call.
    #[inline(never)]
    pub fn cosine(&self, other: &Self) -> i32 {
        self.dot(*other) >> 14
    }
}

#[cfg(not(dsp))]
impl Short {
    #[inline(always)]
    pub fn new(parts: [i16; 3]) -> Self {
        Self(each!(|axis| parts[axis].into()))
    }

    #[inline(always)]
    pub fn parts(self) -> [i32; 3] {
        self.0
    }

    /// The dot product, which wraps.
    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        let [x, y, z] = each!(|axis| self.0[axis] * other.0[axis]);
        x.wrapping_add(y).wrapping_add(z)
    }
}

#[cfg(dsp)]
impl Short {
    #[inline(always)]
    pub fn new([x, y, z]: [i16; 3]) -> Self {
        Self([i32::from(y) << 16 | i32::from(x as u16), z.into()])
    }

    #[inline(always)]
    pub fn parts(self) -> [i32; 3] {
        [self.0[0] << 16 >> 16, self.0[0] >> 16, self.0[1]]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> i32 {
        let sum;
        // SAFETY: it changes only its result and the flag for saturation.
        unsafe {
            core::arch::asm!(
                "smlad {}, {}, {}, {}",
                lateout(reg) sum,
                in(reg) self.0[0],
                in(reg) other.0[0],
                in(reg) self.0[1] * other.0[1],
                options(pure, nomem, nostack),
            );
        }
        sum
    }
}

impl From<&Direction> for Short {
    #[inline(always)]
    fn from(direction: &Direction) -> Self {
        Self::new(direction.0)
    }
}
