//! Places on the screen.

use super::branch;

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
    let (mut low, mut high) = (a, b);
    if b < a {
        branch();
        (low, high) = (b, a);
    }
    if c < low {
        branch();
        low = c;
    } else if c > high {
        high = c;
    }
    (low, high)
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

    /// Both parts of one in memory, whose halves load with no shifts.
    #[inline(always)]
    pub fn parts(&self) -> [i32; 2] {
        // SAFETY: a word is two halves.
        let halves = unsafe { &*core::ptr::from_ref(self).cast::<[i16; 2]>() };
        let x = usize::from(cfg!(target_endian = "big"));
        [halves[x].into(), halves[1 - x].into()]
    }

    /// The point moved by up to a few pixels, as far as it can be.
    #[inline(always)]
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new((self.x() + dx).min(i16::MAX.into()), (self.y() + dy).min(i16::MAX.into()))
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
    /// From 0 to 2^30, and greater is nearer. In perspective it is in proportion to 1/w. As in OpenGL
    /// 24 bits count, and the [rest](Self::SNAP) say how far the point was moved.
    pub depth: i32,
}

impl Vertex {
    /// Three more bits of x, and above them three of y, from before the point was rounded.
    pub const SNAP: i32 = 63;

    /// From x and y with 20 fraction bits, to which half a sub-pixel has been added.
    #[inline(always)]
    pub fn snapped(x: i32, y: i32, depth: i32) -> Self {
        let snap = (x >> 12 & 7) | (y >> 9 & 56);
        Self { point: Point::new(x >> 15, y >> 15), depth: depth & !Self::SNAP | snap }
    }

    /// Where it was before that, in 512ths of a pixel.
    #[inline(always)]
    pub fn unsnapped(&self) -> [i32; 2] {
        let along = |point: i32, snap: i32| (point << 4) + 2 * (snap & 7) - 7;
        [along(self.point.x(), self.depth), along(self.point.y(), self.depth >> 3)]
    }
}
