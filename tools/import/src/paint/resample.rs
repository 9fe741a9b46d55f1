//! Resizing images with a box filter, in which only texels that show have a say.

use std::collections::VecDeque;

use glam::{I64Vec2, UVec2};
use image::RgbaImage;

use super::footprint::Sampler;
use crate::Filter;
use crate::asset::Wrap;

/// Each side of an image rounded up to a power of two, and both halved until they are within `most`,
/// with room for the reflection of one that wraps by mirroring.
///
/// Pixel art of, say, 24 pixels would come out uneven in 32 texels, so a small image gets two or
/// more for each.
pub fn texture_size(sampler: &Sampler, most: u32) -> UVec2 {
    const SMALL: u32 = 64;
    let own = UVec2::from(sampler.pixels.dimensions());
    let is_small = own.max_element() <= SMALL;
    let room = |side: u32| if is_small && !side.is_power_of_two() { 2 * side } else { side };
    let most = sampler.map.wrap.map(|wrap| (most >> u32::from(wrap == Wrap::Mirror)).max(1));
    let mut size = own.map(|side| room(side).next_power_of_two());
    while size.cmpgt(most.into()).any() {
        size = size.map(|side| side.div_ceil(2));
    }
    size
}

/// As [`texture_size`], but an image that fits keeps its own size where stretching it would make
/// its texels uneven.
pub fn even_size(sampler: &Sampler, most: u32) -> UVec2 {
    let own = UVec2::from(sampler.pixels.dimensions());
    let copies = UVec2::from(sampler.map.wrap.map(|wrap| 1 + u32::from(wrap == Wrap::Mirror)));
    let is_kept = sampler.filter == Filter::Nearest && (own * copies).max_element() <= most;
    if is_kept { own } else { texture_size(sampler, most) }
}

/// A rectangle of places in a sampler's image.
pub struct Window {
    pub origin: I64Vec2,
    pub extent: I64Vec2,
    /// Row by row, which of its texels faces cover, unless all count.
    pub used: Option<Vec<bool>>,
}

impl Sampler<'_> {
    /// The whole image at another size.
    pub fn resized(&self, size: UVec2) -> RgbaImage {
        self.resampled(&Window { origin: I64Vec2::ZERO, extent: self.size(), used: None }, size).0
    }

    /// A window at another size, all of it, but with no unused texel mixed into a used one.
    pub fn favouring(&self, window: &Window, size: UVec2) -> RgbaImage {
        let (mut pixels, (used, shown)) = (self.resized(size), self.resampled(window, size));
        for ((pixel, &used), shown) in pixels.pixels_mut().zip(used.pixels()).zip(shown) {
            *pixel = if shown { used } else { *pixel };
        }
        pixels
    }

    /// A window at another size, within a border. What no face shows takes the nearest colour that
    /// one does, so it neither leaves a fringe nor takes an entry of a palette.
    pub fn trimmed(&self, window: &Window, size: UVec2, border: u32) -> RgbaImage {
        let (inner, shown) = self.resampled(window, size);
        let mut pixels = RgbaImage::new(size.x + 2 * border, size.y + 2 * border);
        let mut known = vec![false; pixels.pixels().len()];
        for ((x, y, &pixel), shown) in inner.enumerate_pixels().zip(shown) {
            pixels.put_pixel(x + border, y + border, pixel);
            known[((y + border) * pixels.width() + x + border) as usize] = shown;
        }
        spread(&mut pixels, known, 4);
        let visible = pixels.pixels().map(|pixel| pixel[3] > 0).collect();
        spread(&mut pixels, visible, 3);
        pixels
    }

    /// The pixels, and whether each has a used texel in it.
    fn resampled(&self, window: &Window, size: UVec2) -> (RgbaImage, Vec<bool>) {
        let Window { origin, extent, used } = window;
        let [columns, rows] = [0, 1].map(|axis| self.taps(extent[axis], size[axis].into()));
        let (mut shown, used) = (Vec::new(), used.as_deref());
        let pixels = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let (mut sums, mut weight, mut area) = ([0; 4], 0, 0);
            'texels: for &(row, height) in &rows[y as usize] {
                for &(column, width) in &columns[x as usize] {
                    if let Some(used) = used
                        && !used[(row * extent.x + column) as usize]
                    {
                        continue;
                    }
                    let [r, g, b, alpha] = self.texel(origin.x + column, origin.y + row);
                    // Colours count by their alpha, and a trace more in case all are clear.
                    let own = width * height * (1024 * alpha as u64 + 1);
                    sums[0] += own * r as u64;
                    sums[1] += own * g as u64;
                    sums[2] += own * b as u64;
                    sums[3] += width * height * alpha as u64;
                    (weight, area) = (weight + own, area + width * height);
                    if self.map.nearest {
                        break 'texels;
                    }
                }
            }
            shown.push(area > 0);
            let mean = |sum: u64, total: u64| ((sum + total / 2) / total.max(1)) as u8;
            [
                mean(sums[0], weight),
                mean(sums[1], weight),
                mean(sums[2], weight),
                mean(sums[3], area),
            ]
            .into()
        });
        (pixels, shown)
    }

    /// For each of `to` pixels along an axis, which of `from` texels it overlaps and by how much,
    /// the nearest to its centre first.
    fn taps(&self, from: i64, to: i64) -> Vec<Vec<(i64, u64)>> {
        let taps = |pixel: i64| {
            let (start, end, center) =
                (pixel * from, (pixel + 1) * from, (2 * pixel + 1) * from / (2 * to));
            if from <= to && self.filter == Filter::Nearest {
                return vec![(center, 1)];
            }
            let overlap = |texel: i64| (end.min((texel + 1) * to) - start.max(texel * to)) as u64;
            let mut taps: Vec<_> =
                (start / to..=(end - 1) / to).map(|at| (at, overlap(at))).collect();
            taps.sort_by_key(|&(texel, _)| texel.abs_diff(center));
            taps
        };
        (0..to).map(taps).collect()
    }
}

/// Copies the first `channels` of the `known` pixels to the others that are nearest to each.
fn spread(pixels: &mut RgbaImage, mut known: Vec<bool>, channels: usize) {
    if !known.contains(&false) {
        return;
    }
    let (width, bytes) = (pixels.width() as usize, &mut **pixels);
    let mut rim: VecDeque<usize> = (0..known.len()).filter(|&at| known[at]).collect();
    while let Some(at) = rim.pop_front() {
        let left = if at % width > 0 { at - 1 } else { at };
        let right = if (at + 1) % width > 0 { at + 1 } else { at };
        for next in [left, right, at.wrapping_sub(width), at + width] {
            if next < known.len() && !known[next] {
                known[next] = true;
                bytes.copy_within(4 * at..4 * at + channels, 4 * next);
                rim.push_back(next);
            }
        }
    }
}
