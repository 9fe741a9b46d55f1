//! Places on the screen.

/// Screen coordinates have this many fraction bits.
pub const SUBPIXEL_BITS: u32 = 5;
/// One pixel, in sub-pixels.
pub const PIXEL: i32 = 1 << SUBPIXEL_BITS;

/// The first pixel whose centre is at or after a sub-pixel coordinate: the top-left rule.
#[inline(always)]
pub const fn first_pixel(subpixels: i32) -> i32 {
    (subpixels + PIXEL - 1) >> SUBPIXEL_BITS
}

/// The least and the greatest.
#[inline(always)]
pub fn bounds([a, b, c]: [i32; 3]) -> (i32, i32) {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if c < low { (c, high) } else { (low, if c > high { c } else { high }) }
}

/// `y << 16 | x` in sub-pixels, with pixel centres at multiples of [`PIXEL`].
///
/// Points lie within the guard band, so any two differ by less than 2^15 along each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Point(pub i32);

impl Point {
    #[inline(always)]
    pub const fn new(x: i32, y: i32) -> Self {
        Self(y << 16 | (x & 0xffff))
    }

    #[inline(always)]
    pub const fn x(self) -> i32 {
        self.0 as i16 as i32
    }

    #[inline(always)]
    pub const fn y(self) -> i32 {
        self.0 >> 16
    }

    /// Twice the area of a triangle, positive if it runs clockwise on the screen.
    #[inline(always)]
    pub const fn area([a, b, c]: [Self; 3]) -> i32 {
        (b.x() - a.x()) * (c.y() - a.y()) - (c.x() - a.x()) * (b.y() - a.y())
    }
}

/// A projected vertex.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Vertex {
    pub point: Point,
    /// From 0 to 2^30, and greater is nearer. In perspective it is in proportion to 1/w.
    pub depth: i32,
}
