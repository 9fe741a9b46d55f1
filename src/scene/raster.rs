//! How a surface's pixels reach the picture.

/// How a surface's colour meets what lies behind it.
///
/// Blended surfaces are drawn after all opaque ones, in the order submitted. Where
/// [`Alpha`](Blend::Alpha) surfaces overlap, submit the farthest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It replaces it.
    #[default]
    Opaque,
    /// It covers it in proportion to its alpha, like glass or smoke.
    Alpha,
    /// It is added in proportion to its alpha, like fire. Order does not matter.
    Additive,
}

/// What is done with a pixel once it has a colour and an alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Raster {
    /// How it meets what lies behind it.
    pub blend: Blend,
    /// With less alpha than this it is left out, depth and all.
    pub alpha_test: u8,
    /// Whether nearer things hide it.
    pub depth_test: bool,
    /// Whether it hides farther things that are drawn later.
    pub depth_write: bool,
    /// How much nearer it counts as. One is enough for a decal to show on the face it lies in, two
    /// for a decal on that, and so on.
    pub depth_bias: i8,
}

impl Raster {
    /// A solid surface.
    pub const OPAQUE: Self = Self::new(Blend::Opaque);

    /// Tests depth, and writes it unless it blends.
    pub const fn new(blend: Blend) -> Self {
        let depth_write = matches!(blend, Blend::Opaque);
        Self { blend, alpha_test: 0, depth_test: true, depth_write, depth_bias: 0 }
    }

    /// Whether alpha makes any difference.
    pub(crate) const fn uses_alpha(&self) -> bool {
        self.alpha_test != 0 || !matches!(self.blend, Blend::Opaque)
    }

    /// Whether depth can be written as it is tested, before there are any colours.
    #[inline(always)]
    pub(crate) const fn claims_depth(&self) -> bool {
        self.depth_test && self.depth_write && self.alpha_test == 0
    }

    /// Whether a pixel needs more than to claim its depth and then take its colour.
    pub(crate) const fn is_composed(&self) -> bool {
        self.uses_alpha() || !self.claims_depth()
    }

    /// The word that stands for it in a list, which keeps its bias elsewhere.
    pub(crate) fn to_word(self) -> u32 {
        u32::from_le_bytes([
            self.blend as u8,
            self.alpha_test,
            self.depth_test.into(),
            self.depth_write.into(),
        ])
    }

    pub(crate) fn from_word(word: u32) -> Self {
        let [blend, alpha_test, depth_test, depth_write] = word.to_le_bytes();
        let blend = [Blend::Opaque, Blend::Alpha, Blend::Additive][usize::from(blend).min(2)];
        Self {
            blend,
            alpha_test,
            depth_test: depth_test != 0,
            depth_write: depth_write != 0,
            depth_bias: 0,
        }
    }

    /// Whether it is [`Raster::OPAQUE`].
    pub(crate) const fn is_plain(&self) -> bool {
        !self.uses_alpha() && self.depth_test && self.depth_write && self.depth_bias == 0
    }
}

impl Default for Raster {
    fn default() -> Self {
        Self::OPAQUE
    }
}
