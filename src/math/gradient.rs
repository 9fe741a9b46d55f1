//! A value that is linear over the screen.

/// `origin + dx * x + dy * y` at the centre of pixel (x, y).
///
/// The arithmetic wraps, so the value may overflow outside its triangle and still be right inside,
/// and it does not depend on where a band starts.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Gradient {
    pub origin: i32,
    pub dx: i32,
    pub dy: i32,
}

impl Gradient {
    #[inline(always)]
    pub const fn constant(value: i32) -> Self {
        Self { origin: value, dx: 0, dy: 0 }
    }

    /// The gradient that has `value` at pixel `[x, y]`.
    #[inline(always)]
    pub const fn through(value: i32, [x, y]: [i32; 2], dx: i32, dy: i32) -> Self {
        let origin = value.wrapping_sub(dx.wrapping_mul(x)).wrapping_sub(dy.wrapping_mul(y));
        Self { origin, dx, dy }
    }

    #[inline(always)]
    pub const fn at(&self, x: i32, y: i32) -> i32 {
        self.origin.wrapping_add(self.dx.wrapping_mul(x)).wrapping_add(self.dy.wrapping_mul(y))
    }
}
