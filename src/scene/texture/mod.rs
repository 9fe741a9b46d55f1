//! Images that are laid on surfaces.

mod addressing;
mod clamp;
mod sample;

use crate::arch::{PackedAddressing, PackedImage, Path};
use crate::math::wide::bit_length;
use crate::math::{Ramp, table};
pub(crate) use addressing::Axis;
use sample::Sampler;
pub(crate) use sample::{Repeating, SamplePaths};

/// How a point between texels gets its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Filter {
    /// From the texel it falls in.
    #[default]
    Nearest,
    /// From the four around it: smoother and slower.
    Bilinear,
}

/// What lies outside a texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// Its edge, drawn out.
    Clamp,
}

/// A texture's pixels, row by row from the top. Colours are RGB565 with red in the high bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texels<'a> {
    /// A colour for each texel.
    Rgb565(&'a [u16]),
    /// A byte for each texel, which picks one of up to 256 colours.
    Indexed8 {
        /// The place of each texel's colour in the palette.
        indices: &'a [u8],
        /// The colours. An index past the end gives black.
        palette: &'a [u16],
    },
    /// Two texels to a byte, the first in the high half, each picking one of up to 16 colours.
    Indexed4 {
        /// The place of each texel's colour in the palette; rows are not padded.
        indices: &'a [u8],
        /// The colours. An index past the end gives black.
        palette: &'a [u16],
    },
}

/// An image, borrowed from flash or RAM, and the way it is sampled.
///
/// ```
/// use fixel::{Filter, Texels, Texture};
/// static CHECKS: Texture = Texture::new(2, 2, Texels::Rgb565(&[0xffff, 0, 0, 0xffff]))
///     .unwrap()
///     .with_filter(Filter::Bilinear);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a> {
    sampler: &'static Sampler,
    /// Samplers rely on there being a texel for every position.
    texels: Texels<'a>,
    size: [u16; 2],
    /// The base-two logarithms of that, rounded up.
    size_bits: [u8; 2],
    /// Whether its sides are powers of two, and it has a colour for each texel.
    packs: bool,
    /// The texels again, for samplers that are chosen only if it `packs`.
    image: PackedImage,
    filter: Filter,
    wrap: [Wrap; 2],
    alpha: Option<&'a Texture<'a>>,
    /// Gives the indices of texels, if the alpha has a byte at each of the same.
    index_sampler: Option<&'static Sampler>,
    smaller: Option<&'a Texture<'a>>,
}

// SAFETY: the image's pointers are those of the texels, which are shared borrows.
unsafe impl Sync for Texture<'_> {}
// SAFETY: as above.
unsafe impl Send for Texture<'_> {}

impl<'a> Texture<'a> {
    /// The most texels along a side.
    pub const MAX_SIDE: u32 = 1024;

    /// A repeating texture with the nearest filter.
    ///
    /// Returns `None` unless each side is from 1 to [`Texture::MAX_SIDE`] and there are texels
    /// enough. Sides that are powers of two are much quicker to read.
    pub const fn new(width: u32, height: u32, texels: Texels<'a>) -> Option<Self> {
        let count = match texels {
            Texels::Rgb565(colors) => colors.len(),
            Texels::Indexed8 { indices, .. } => indices.len(),
            Texels::Indexed4 { indices, .. } => indices.len().saturating_mul(2),
        };
        let fits = matches!((width, height), (1..=Self::MAX_SIDE, 1..=Self::MAX_SIDE));
        if !fits || count < (width * height) as usize {
            return None;
        }
        let size = [width as u16, height as u16];
        let size_bits = table!(2, |axis| bit_length(size[axis] as u64 - 1) as u8);
        let (packs, addressing) = match sample::packs(texels, size) {
            Some(addressing) => (true, addressing),
            None => (false, PackedAddressing::FIRST_TEXEL),
        };
        let image = sample::image(texels, addressing);
        let (filter, wrap) = (Filter::Nearest, [Wrap::Repeat; 2]);
        let (sampler, alpha, smaller) = (sample::choose(texels, packs, filter, wrap), None, None);
        Some(Self {
            sampler,
            texels,
            size,
            size_bits,
            packs,
            image,
            filter,
            wrap,
            alpha,
            index_sampler: None,
            smaller,
        })
    }

    const fn sampled(self, filter: Filter, wrap: [Wrap; 2]) -> Self {
        let sampler = sample::choose(self.texels, self.packs, filter, wrap);
        let mut new = Self { sampler, filter, wrap, index_sampler: None, ..self };
        if let Some(alpha @ Self { texels: Texels::Indexed8 { .. }, .. }) = self.alpha
            && new.is_addressed_as(alpha)
        {
            new.index_sampler = Some(sample::nearest::<0>(wrap));
        }
        new
    }

    /// Whether both are packed, and have the same index at any coordinates.
    const fn is_addressed_as(&self, other: &Self) -> bool {
        const fn layout(Texture { size_bits, wrap, .. }: &Texture) -> u32 {
            u32::from_le_bytes([size_bits[0], size_bits[1], wrap[0] as u8, wrap[1] as u8])
        }
        self.is_packed() && other.is_packed() && layout(self) == layout(other)
    }

    /// The texture with other colours, as for a team's livery or colour cycling. Returns `None`
    /// unless it has a palette of the same length.
    #[inline]
    pub const fn with_palette(mut self, colors: &'a [u16]) -> Option<Self> {
        if self.set_palette(colors) { Some(self) } else { None }
    }

    /// Says whether it has [taken](Self::with_palette) them.
    #[inline]
    pub(crate) const fn set_palette(&mut self, colors: &'a [u16]) -> bool {
        match &mut self.texels {
            Texels::Indexed8 { palette, .. } | Texels::Indexed4 { palette, .. }
                if palette.len() == colors.len() =>
            {
                (*palette, self.image.colors) = (colors, colors.as_ptr());
                true
            }
            _ => false,
        }
    }

    /// The texture with an opacity for each point, from black (clear) to white (solid). Of `alpha`
    /// only green is read, by its own filter and wrap mode.
    pub const fn with_alpha(self, alpha: &'a Texture<'a>) -> Self {
        Self { alpha: Some(alpha), ..self }.sampled(self.filter, self.wrap)
    }

    /// The texture with its next mipmap level: the same image at half the size, which may have a
    /// level of its own. Each pixel is read from the level whose texels are nearest to it in size,
    /// with this one's sides rounded up to powers of two.
    pub const fn with_mipmap(self, smaller: &'a Texture<'a>) -> Self {
        Self { smaller: Some(smaller), ..self }
    }

    /// Its opacity, if it has any.
    pub const fn alpha(&self) -> Option<&'a Texture<'a>> {
        self.alpha
    }

    /// Its next mipmap level, if it has one.
    pub const fn mipmap(&self) -> Option<&'a Texture<'a>> {
        self.smaller
    }

    /// The texture with another filter.
    pub const fn with_filter(self, filter: Filter) -> Self {
        self.sampled(filter, self.wrap)
    }

    /// The texture with another wrap mode on both axes.
    pub const fn with_wrap(self, wrap: Wrap) -> Self {
        self.with_wraps(wrap, wrap)
    }

    /// The texture with one wrap mode across and another down.
    pub const fn with_wraps(self, across: Wrap, down: Wrap) -> Self {
        self.sampled(self.filter, [across, down])
    }

    /// The number of texels in a row.
    pub const fn width(&self) -> u32 {
        self.size[0] as u32
    }

    /// The number of rows.
    pub const fn height(&self) -> u32 {
        self.size[1] as u32
    }

    #[inline(always)]
    pub(crate) fn size_bits(&self) -> [u32; 2] {
        [(self.size_bits[0] & 15).into(), (self.size_bits[1] & 15).into()]
    }

    /// The pixels.
    pub const fn texels(&self) -> Texels<'a> {
        self.texels
    }

    #[inline(always)]
    pub(crate) fn palette(&self) -> Option<&'a [u16]> {
        match self.texels {
            Texels::Rgb565(_) => None,
            Texels::Indexed8 { palette, .. } | Texels::Indexed4 { palette, .. } => Some(palette),
        }
    }

    /// How it is read between texels.
    pub const fn filter(&self) -> Filter {
        self.filter
    }

    /// How it is read outside itself, across and down.
    pub const fn wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// Fills `pixels` with the RGB565 colours along a path of texture coordinates.
    #[inline(always)]
    pub fn sample(&self, path: &[Ramp; 2], pixels: &mut [u16]) {
        if let length @ 1.. = pixels.len() {
            // SAFETY: the path's pixels are those of a slice.
            unsafe {
                self.sampler()(self, &mut [Path { pixels: pixels.as_mut_ptr(), length, uv: *path }])
            }
        }
    }

    #[inline(always)]
    pub(crate) fn sampler(&self) -> SamplePaths {
        self.sampler.paths
    }

    /// Its quick samplers, if they read it rightly over a face with these coordinates at its corners.
    #[inline(always)]
    pub(crate) fn repeating_over(&self, uv: &mut [[i32; 3]; 2]) -> Option<&'static Repeating> {
        let sampler = self.sampler.repeating.as_ref();
        sampler.filter(|sampler| sampler.clamp_corners.is_none_or(|clamp| clamp(self, uv)))
    }

    /// Whether a face stays clear of the image's edges, by more than its rounding.
    #[inline(always)]
    pub(crate) fn holds(uv: &[[i32; 3]; 2]) -> bool {
        uv.iter().all(clamp::is_clear_of_edges)
    }

    /// Whether it has a packed image and the nearest filter.
    #[inline(always)]
    pub(crate) const fn is_packed(&self) -> bool {
        self.sampler.repeating.is_some()
    }

    /// What the leaves read, if it [is packed](Self::is_packed).
    #[inline(always)]
    pub(crate) fn image(&self) -> &PackedImage {
        &self.image
    }

    /// A texture of the indices of its texels, and the 8-bit image of an alpha that they also index.
    #[inline(always)]
    pub(crate) fn indices_and_alpha(&self) -> Option<(Self, &'a PackedImage)> {
        Some((Self { sampler: self.index_sampler?, ..*self }, &self.alpha?.image))
    }

    /// A repeating texture whose colour at each texel is its index, if the size packs.
    #[inline(always)]
    pub(crate) fn of_indices(size_bits: [u8; 2]) -> Option<Self> {
        let addressing = PackedAddressing::new([size_bits[0].into(), size_bits[1].into()])?;
        Some(Self {
            sampler: const { sample::nearest::<0>([Wrap::Repeat; 2]) },
            texels: Texels::Rgb565(&[]),
            size: [1 << (size_bits[0] & 15), 1 << (size_bits[1] & 15)],
            size_bits,
            packs: true,
            image: sample::image(Texels::Rgb565(&[]), addressing),
            filter: Filter::Nearest,
            wrap: [Wrap::Repeat; 2],
            alpha: None,
            index_sampler: None,
            smaller: None,
        })
    }
}
