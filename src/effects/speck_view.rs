//! Specks, from the world to the screen.
//!
//! A speck's size and its offset from the eye are scaled to 16 bits together, as if they shared
//! the exponent of a floating-point number. Every product then fits in a word, and one reciprocal
//! places both its centre and its edges, to about a twentieth of a pixel through a usual lens.

use crate::geometry::View;
use crate::list::{Extent, Interval, PIXEL, first_pixel};
use crate::math::reciprocal::reciprocal_q16;
use crate::math::wide::{bit_length, leading_zeros, mul_short};
use crate::math::{Direction, Fx, Vec3};

/// A view that is made ready once for many specks.
pub struct SpeckView {
    /// Half of each coordinate, so that no offset from it overflows.
    eye: [i32; 3],
    /// The view's rows in 1.15, with the third at full length.
    rows: [[i32; 3]; 3],
    /// The least distance that shows and how much farther the greatest is, in fours of bits.
    near: i32,
    range: u32,
    /// An orthographic camera's one over `w`, in place of one over the distance; or else zero.
    fixed_inverse: i32,
    /// The parts of the two shifts in [`place`](Self::place) that all specks share.
    depth_shift: i32,
    screen_shift: i32,
    lateral_scale: u32,
    center: [i32; 2],
    flat: FlatDepth,
}

/// An orthographic camera's depths: the way to the far plane, shifted up or down.
struct FlatDepth {
    far: u32,
    up: u32,
    down: u32,
}

impl FlatDepth {
    #[inline(always)]
    fn depth(&self, distance: i32) -> i32 {
        (self.far.wrapping_sub(distance as u32) << (self.up & 31) >> (self.down & 31)) as i32
    }
}

/// Where a speck is on the screen.
pub struct Outline {
    /// It may reach far past the screen.
    pub extent: Extent,
    pub depth: i32,
}

/// A centre and half a size, in sub-pixels.
struct Spot {
    center: [i32; 2],
    reach: [i32; 2],
    depth: i32,
}

impl SpeckView {
    #[inline(never)]
    pub fn new(view: &View) -> Self {
        let short = |row: [i32; 3], up: i32| row.map(|entry| ((entry << up) + (1 << 14)) >> 15);
        let [right, down, ahead] = view.rows;
        let (fixed_inverse, screen_shift) = match view.fixed_w.map(|w| w.max(1) as u64) {
            Some(w) => (inverse((w << (64 - bit_length(w)) >> 32) as u32), bit_length(w) - 17),
            None => (0, 17 - view.depth_shift),
        };
        let (near, far) = (view.near >> 2, (view.far >> 2).min(i32::MAX.into()) as i32);
        Self {
            eye: view.eye.to_bits().map(|bits| bits >> 1),
            rows: [short(right, 0), short(down, 0), short(ahead, view.depth_shift)],
            near: if far < near { i32::MAX } else { near },
            range: far.max(near).abs_diff(near),
            fixed_inverse,
            depth_shift: 34 - bit_length(view.near as u64),
            screen_shift,
            lateral_scale: view.lateral_scale,
            // About what rounding down takes off.
            center: view.center.map(|middle| middle + 1),
            flat: FlatDepth {
                far: (view.far >> 2) as u32,
                up: (2 - view.own_unit).max(0) as u32,
                down: (view.own_unit - 2).max(0) as u32,
            },
        }
    }

    /// The pixels of a rectangle about `center`, unless the near or far plane cuts it.
    #[inline(always)]
    pub fn rectangle(&self, center: Vec3, width: Fx, height: Fx) -> Option<Outline> {
        let Spot { center: [x, y], reach: [across, down], depth } =
            self.place(center, width, height)?;
        let (rows, columns) = (covered(y, down), covered(x, across));
        Some(Outline { extent: Extent { rows, columns }, depth })
    }

    /// The pixels of a line that trails behind `head`, and whether it rises to the right. It is
    /// halved until the near and far planes miss its tail.
    #[inline(never)]
    pub fn streak(&self, head: Vec3, heading: Vec3, length: Fx) -> Option<(Outline, bool)> {
        let Direction(heading) = Direction::with_length(heading.to_bits()).0;
        let quarter = heading.map(|along| mul_short(length.to_bits().max(0), along));
        let behind = |halvings: u32| quarter.map(|bits| (bits >> halvings).saturating_mul(4));
        let Spot { center: [x0, y0], depth, .. } = self.point(head)?;
        let tail =
            (0..32).find_map(|halvings| self.point(head - Vec3::from_bits(behind(halvings))));
        let [x1, y1] = tail.map_or([x0, y0], |tail| tail.center);
        let between = |from: i32, to: i32| covered(from.midpoint(to), (to - from).abs() / 2);
        let (rows, columns) = (between(y0, y1), between(x0, x1));
        Some((Outline { extent: Extent { rows, columns }, depth }, (x0 < x1) != (y0 < y1)))
    }

    #[inline(never)]
    fn point(&self, point: Vec3) -> Option<Spot> {
        self.place(point, Fx::ZERO, Fx::ZERO)
    }

    #[inline(always)]
    fn place(&self, point: Vec3, width: Fx, height: Fx) -> Option<Spot> {
        let offset = |at: Fx, axis: usize| (at.to_bits() >> 1) - self.eye[axis];
        let (x, y, z) = (offset(point.x, 0), offset(point.y, 1), offset(point.z, 2));
        let (width, height) = (width.to_bits().max(0), height.to_bits().max(0));
        // `x ^ x << 1` has a leading zero for each bit that only repeats the sign.
        let all = x ^ x << 1 | y ^ y << 1 | z ^ z << 1 | width | height;
        let spare = leading_zeros(all as u32 | 1) as i32 & 31;
        let short = |length: i32| ((length as u32) << spare >> 17) as i32;
        let (width, height) = (short(width), short(height));
        let (x, y, z) = (x << spare >> 16, y << spare >> 16, z << spare >> 16);

        // In view space, as the world's bits times `2^(spare - 2)`.
        let along = |row: &[i32; 3]| x * row[0] + y * row[1] + z * row[2];
        let (x, y, z) = (along(&self.rows[0]), along(&self.rows[1]), along(&self.rows[2]));
        if (z >> spare).wrapping_sub(self.near) as u32 > self.range {
            return None;
        }
        let (inverse, shift, depth) = if self.fixed_inverse == 0 {
            let zeros = leading_zeros(z as u32) as i32 & 31;
            let inverse = inverse((z as u32) << zeros);
            let depth = inverse << 15 >> ((self.depth_shift - spare - zeros) & 31);
            (inverse, self.screen_shift - zeros, depth)
        } else {
            (self.fixed_inverse, (self.screen_shift + spare).min(31), self.flat.depth(z >> spare))
        };
        if shift < 2 {
            // It is millions of pixels away or across.
            return None;
        }
        let subpixels = |length: i32| ((length >> 15) * inverse) >> (shift & 31);
        let half_scale = ((self.lateral_scale * inverse as u32) >> 17) as i32;
        let reach = |length: i32| (length * half_scale) >> (shift & 31);
        Some(Spot {
            center: [self.center[0] + subpixels(x), self.center[1] + subpixels(y)],
            reach: [reach(width), reach(height)],
            depth,
        })
    }
}

/// `2^46 / normalised`.
#[inline(always)]
fn inverse(normalised: u32) -> i32 {
    (reciprocal_q16(normalised) >> 1) as i32
}

/// The pixels whose centres are within `reach` of `center`, or else the nearest one.
#[inline(always)]
fn covered(center: i32, reach: i32) -> Interval {
    let reach = reach.max(PIXEL / 2);
    Interval { start: first_pixel(center - reach), end: first_pixel(center + reach) }
}
