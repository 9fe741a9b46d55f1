//! The records that the geometry stage writes and the raster stage draws.

/// Screen coordinates have this many bits below the pixel.
pub const SUBPIXEL_BITS: u32 = 5;
/// One pixel, in sub-pixels.
pub const PIXEL: i32 = 1 << SUBPIXEL_BITS;

/// A triangle is small if its rows and columns together are no more than this.
pub const SMALL_SIZE: i32 = 56;
/// The most columns of a small triangle that needs no [mark](crate::raster::small::Small).
pub const SMALL_WIDTH: i32 = 32;

/// The first pixel whose centre is at or after a sub-pixel coordinate: the top-left rule.
#[inline(always)]
pub const fn first_pixel(subpixels: i32) -> i32 {
    (subpixels + PIXEL - 1) >> SUBPIXEL_BITS
}

/// Plain words that may be stored in a render list.
///
/// # Safety
/// The type must be `repr(C)` and made of 32-bit integers alone.
pub unsafe trait Record: Copy {
    /// Its size in a list.
    const WORDS: usize = size_of::<Self>() / 4;
}

/// A place on the screen in sub-pixels, with pixel centres at whole multiples of [`PIXEL`].
/// Points order from the top down.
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

/// A value that is linear over the screen. It may wrap outside its triangle and still be right
/// inside, and it does not depend on where a band starts.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Gradient {
    /// The value at pixel (0, 0).
    pub origin: i32,
    /// What a pixel to the right adds.
    pub across: i32,
    /// What a pixel down adds.
    pub down: i32,
}

impl Gradient {
    #[inline(always)]
    pub const fn at(&self, x: i32, y: i32) -> i32 {
        self.origin
            .wrapping_add(self.across.wrapping_mul(x))
            .wrapping_add(self.down.wrapping_mul(y))
    }

    /// The gradient that has `value` at pixel `(x, y)`.
    #[inline(always)]
    pub const fn through(value: i32, (x, y): (i32, i32), across: i32, down: i32) -> Self {
        Self { origin: Self { origin: value, across, down }.at(-x, -y), across, down }
    }
}

/// A triangle, and the `paint` that colours it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Triangle<T> {
    /// The top one, and then counter-clockwise: its left and its right neighbour.
    pub corners: [Point; 3],
    /// Greater is nearer.
    pub depth: Gradient,
    pub paint: T,
}

/// One pixel of a tiny triangle. It shares batches with small triangles.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Dot {
    /// How many pixels of the picture come before it, plus [`Dot::MARK`].
    marked_place: i32,
    pub depth: i32,
    /// RGB565, below a few bits that may be anything.
    color: i32,
}

impl Dot {
    /// Makes a dot's first word greater than its third, which a triangle's never is.
    pub const MARK: i32 = 1 << 30;

    #[inline(always)]
    pub const fn new(place: i32, depth: i32, color: u16) -> Self {
        Self { marked_place: place + Self::MARK, depth, color: color as i32 }
    }

    /// Its place and its colour, or `None` if these words are the start of a triangle.
    #[cfg(not(thumb))]
    #[inline(always)]
    pub fn pixel(&self) -> Option<(i32, u16)> {
        (self.color < self.marked_place)
            .then(|| (self.marked_place - Self::MARK, self.color as u16))
    }
}

/// One RGB565 colour.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Solid(pub u32);

/// Three colour channels in one gradient, which is exact enough over a small triangle: each step
/// from its middle may be half a unit out, and colours keep 20 units from the ends of their range.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PackedColors(pub Gradient);

impl PackedColors {
    /// The fraction bits of red, green and blue, below those of an 8-bit level.
    pub const FRACTION_BITS: [u32; 3] = [3, 3, 2];

    /// Red, blue and green from the top down, so that a mask and a fold make RGB565.
    #[inline(always)]
    pub const fn pack([red, green, blue]: [i32; 3]) -> i32 {
        (red << 21).wrapping_add(blue << 11).wrapping_add(green)
    }

    #[cfg(not(thumb))]
    #[inline(always)]
    pub const fn to_rgb565(packed: i32) -> u16 {
        let channels = packed as u32 & 0xf81f_07e0;
        (channels | channels >> 16) as u16
    }
}

/// Red, green and blue as 8.16 levels.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Colors(pub [Gradient; 3]);

/// Texture coordinates in 16.16 and a colour, over a triangle on which perspective does not show.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Textured<C> {
    pub uv: [Gradient; 2],
    pub color: C,
}

/// A shader's 16.16 values in perspective. Each is `base + (rise * 2^30 / weight >> shift)`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Perspective<const N: usize> {
    /// The colour of the whole face, for a painter that has none among its values.
    pub face: u32,
    pub lens: Lens,
    pub values: [Weighted; N],
}

/// What the values of a [`Perspective`] share.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Lens {
    /// In proportion to one over the distance, and below 2^30.
    pub weight: Gradient,
    pub shift: u32,
}

/// One value of a [`Perspective`].
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Weighted {
    /// The value at the nearest corner, where errors would show most.
    pub base: i32,
    pub rise: Gradient,
}

/// A line or a point: `count` pixels, walked from the top down in 16.16.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Line {
    /// x, y and depth.
    pub start: [i32; 3],
    pub step: [i32; 3],
    /// The count above an RGB565 colour.
    pub count_and_color: u32,
}

/// A shape of one colour and one depth.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Blot {
    /// The intervals that it fits in, each as a word. They may run off the screen.
    pub rows: u32,
    pub columns: u32,
    pub depth: i32,
    /// From the top down: RGB565, an opacity from 0 to 32, and the form of its outline.
    pub paint: u32,
}

impl Blot {
    pub const RECTANGLE: u32 = 0;
    pub const TRIANGLE: u32 = 1;
    pub const ELLIPSE: u32 = 2;
    /// A line from the top left to the bottom right.
    pub const FALLING: u32 = 3;
    /// A line from the bottom left to the top right.
    pub const RISING: u32 = 4;
    /// One pixel.
    pub const DOT: u32 = 5;
}

// SAFETY: each of these is `repr(C)` and holds only 32-bit integers, at any depth.
unsafe impl<T: Record> Record for Triangle<T> {}
// SAFETY: as above.
unsafe impl Record for Solid {}
// SAFETY: as above.
unsafe impl Record for Dot {}
// SAFETY: as above.
unsafe impl Record for PackedColors {}
// SAFETY: as above.
unsafe impl Record for Colors {}
// SAFETY: as above.
unsafe impl<C: Record> Record for Textured<C> {}
// SAFETY: as above.
unsafe impl<const N: usize> Record for Perspective<N> {}
// SAFETY: as above.
unsafe impl Record for Line {}
// SAFETY: as above.
unsafe impl Record for Blot {}
