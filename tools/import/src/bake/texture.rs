//! Images into textures.

use std::collections::BTreeSet;
use std::path::Path;

use bumpalo::Bump;
use fixel::{Texels, Texture};
use glam::{UVec2, Vec2};
use image::RgbaImage;

use super::palette;
use crate::asset::{Map, Wrap};
use crate::paint::{Sampler, even_size};
use crate::{Filter, Options, Report, Result, TextureFormat};

/// The data of a [`fixel::Texture`].
#[derive(Clone, Debug, PartialEq)]
pub struct BakedTexture {
    size: [u32; 2],
    format: TextureFormat,
    /// The texels, or the palette.
    colors: Vec<u16>,
    indices: Vec<u8>,
    filter: fixel::Filter,
    wrap: [fixel::Wrap; 2],
    pub(crate) alpha: Option<Box<Self>>,
    pub(crate) smaller: Option<Box<Self>>,
}

impl BakedTexture {
    /// Reads and bakes an image file. Of the options, those for textures apply.
    pub fn import(path: &Path, options: &Options, report: &mut Report) -> Result<Self> {
        options.check()?;
        let image = report.read_image(path)?;
        Ok(Self::whole(image.decode()?, options))
    }

    /// An image that is not a model's own.
    pub(crate) fn whole(pixels: &RgbaImage, options: &Options) -> Self {
        let sampler = Sampler::new(pixels, Map { has_alpha: true, ..options.lone_map() }, options);
        let most = options.texture_size.unwrap_or(Texture::MAX_SIDE);
        let pixels = fitted(&sampler, even_size(&sampler, most), most);
        Self::bake(&pixels, sampler.map.wrap, options)
    }

    /// An image whose sides are not powers of two, in the top left corner of a texture whose are, and
    /// the fraction of that which it takes. It cannot repeat, but it is quick to read.
    pub(crate) fn padded(pixels: &RgbaImage, options: &Options) -> Option<(Self, Vec2)> {
        let sampler = Sampler::new(pixels, Map { has_alpha: true, ..options.lone_map() }, options);
        let own = UVec2::from(pixels.dimensions());
        let size = own.map(u32::next_power_of_two);
        let fits = size.max_element() <= options.texture_size.unwrap_or(Texture::MAX_SIDE);
        if size == own || !fits || options.mipmaps || options.wrap == Some(Wrap::Mirror) {
            return None;
        }
        // Half of the padding goes on from the far edge, and half leads up to the near one.
        let wraps = options.wrap != Some(Wrap::Clamp);
        let place = |at: u32, axis: usize| {
            let leads_up = wraps && at >= (own[axis] + size[axis]).div_ceil(2);
            i64::from(at) - if leads_up { size[axis].into() } else { 0 }
        };
        let padded = RgbaImage::from_fn(size.x, size.y, |x, y| {
            sampler.texel(place(x, 0), place(y, 1)).into()
        });
        Some((Self::bake(&padded, sampler.map.wrap, options), own.as_vec2() / size.as_vec2()))
    }

    /// Its colours at their full size, in the form that Fixel draws.
    pub fn texture(&self) -> Texture<'_> {
        let (indices, palette) = (&self.indices[..], &self.colors[..]);
        let texels = match self.format {
            TextureFormat::Rgb565 => Texels::Rgb565(&self.colors),
            TextureFormat::Palette8 => Texels::Indexed8 { indices, palette },
            TextureFormat::Palette4 => Texels::Indexed4 { indices, palette },
        };
        let texture =
            Texture::new(self.size[0], self.size[1], texels).expect("baking chose the size");
        texture.with_filter(self.filter).with_wraps(self.wrap[0], self.wrap[1])
    }

    /// The bytes of its arrays.
    pub fn flash_bytes(&self) -> usize {
        let others =
            [&self.alpha, &self.smaller].into_iter().flatten().map(|other| other.flash_bytes());
        2 * self.colors.len() + self.indices.len() + others.sum::<usize>()
    }

    /// The texture with its alpha and its mipmaps.
    pub(crate) fn lend<'a>(&'a self, arena: &'a Bump) -> &'a Texture<'a> {
        let mut texture = self.texture();
        if let Some(alpha) = &self.alpha {
            texture = texture.with_alpha(alpha.lend(arena));
        }
        if let Some(smaller) = &self.smaller {
            texture = texture.with_mipmap(smaller.lend(arena));
        }
        arena.alloc(texture)
    }

    /// `pixels` are [`fitted`].
    pub(super) fn bake(pixels: &RgbaImage, wrap: [Wrap; 2], options: &Options) -> Self {
        let format = options.texture_format.unwrap_or_else(|| lossless_format(pixels, options));
        let mut texture = Self::levels(pixels, |[r, g, b, _]| [r, g, b], format, wrap, options);
        let alphas: BTreeSet<u8> = pixels.pixels().map(|pixel| pixel[3] >> 2).collect();
        if alphas != [63].into() {
            // Whole bytes are quicker to read.
            let is_small = alphas.len() <= 16 && format == TextureFormat::Palette4;
            let format = if is_small { TextureFormat::Palette4 } else { TextureFormat::Palette8 };
            texture.alpha = Some(
                Self::levels(pixels, |[.., alpha]| [0, alpha, 0], format, wrap, options).into(),
            );
        }
        texture
    }

    /// Some `channels` of an image, with mipmaps if they are wanted.
    fn levels(
        pixels: &RgbaImage,
        channels: fn([u8; 4]) -> [u8; 3],
        format: TextureFormat,
        wrap: [Wrap; 2],
        options: &Options,
    ) -> Self {
        let shrinks = options.mipmaps && pixels.dimensions() != (1, 1);
        let smaller = shrinks.then(|| {
            Self::levels(&next_level(pixels, options), channels, format, wrap, options).into()
        });
        let texels: Vec<u16> = pixels.pixels().map(|pixel| rgb565(channels(pixel.0))).collect();
        let (colors, indices) = match format {
            TextureFormat::Rgb565 => (texels, Vec::new()),
            TextureFormat::Palette8 => palette::reduce(&texels, 256),
            TextureFormat::Palette4 => {
                let (colors, indices) = palette::reduce(&texels, 16);
                (
                    colors,
                    indices
                        .chunks(2)
                        .map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0))
                        .collect(),
                )
            }
        };
        let (filter, wrap) = sampling(wrap, options);
        Self {
            size: pixels.dimensions().into(),
            format,
            colors,
            indices,
            filter,
            wrap,
            alpha: None,
            smaller,
        }
    }
}

/// The image at `size`, and beside its reflections if it wraps by mirroring and they fit.
pub(super) fn fitted(sampler: &Sampler, size: UVec2, most: u32) -> RgbaImage {
    let mirror = sampler.map.wrap.map(|wrap| wrap == Wrap::Mirror && most > 1);
    mirrored(sampler.resized(size), mirror)
}

pub(super) fn sampling(wrap: [Wrap; 2], options: &Options) -> (fixel::Filter, [fixel::Wrap; 2]) {
    let filter = match options.filter.unwrap_or_default() {
        Filter::Nearest => fixel::Filter::Nearest,
        Filter::Bilinear => fixel::Filter::Bilinear,
    };
    (
        filter,
        wrap.map(|wrap| if wrap == Wrap::Clamp { fixel::Wrap::Clamp } else { fixel::Wrap::Repeat }),
    )
}

/// The next mipmap level. Its sides are powers of two, which are quick to read: uneven texels show
/// only in the largest level.
fn next_level(pixels: &RgbaImage, options: &Options) -> RgbaImage {
    let size = UVec2::from(pixels.dimensions()).map(|side| side.next_power_of_two().div_ceil(2));
    Sampler::new(pixels, Map { has_alpha: true, ..options.lone_map() }, options).resized(size)
}

/// The image beside its reflection, on the chosen axes.
fn mirrored(pixels: RgbaImage, [across, down]: [bool; 2]) -> RgbaImage {
    let (width, height) = pixels.dimensions();
    RgbaImage::from_fn(width << u32::from(across), height << u32::from(down), |x, y| {
        *pixels.get_pixel(x.min(2 * width - 1 - x), y.min(2 * height - 1 - y))
    })
}

/// The top bits of each channel.
fn rgb565([r, g, b]: [u8; 3]) -> u16 {
    u16::from(r >> 3) << 11 | u16::from(g >> 2) << 5 | u16::from(b >> 3)
}

/// A palette where that changes no texel and is smaller. It is also faster to light.
fn lossless_format(pixels: &RgbaImage, options: &Options) -> TextureFormat {
    let colors: BTreeSet<u16> = pixels.pixels().map(|p| rgb565([p[0], p[1], p[2]])).collect();
    let fits = colors.len() <= 256 && 2 * colors.len() < pixels.pixels().len();
    let plainly_read = !options.mipmaps && options.filter != Some(Filter::Bilinear);
    if fits && plainly_read { TextureFormat::Palette8 } else { TextureFormat::Rgb565 }
}
