//! A series of texture stages.

use super::TextureStage;
use crate::scene::NormalMap;

/// What a [`Material`](super::Material) can have in place of one texture: a series of
/// [`TextureStage`]s, and a normal map.
///
/// ```
/// use fixel::{Look, Material, Rgb888, RgbColor, Texels, Texture, TextureStage};
/// # static BRICK: Texture = Texture::new(1, 1, Texels::Rgb565(&[0])).unwrap();
/// # static LIGHT: Texture = BRICK;
/// static WALL: Material = Material::constant(Rgb888::WHITE)
///     .with_look(&Look::new(&[TextureStage::new(&BRICK), TextureStage::light_map(&LIGHT)]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Look<'a> {
    pub(super) stages: &'a [TextureStage<'a>],
    normal_map: Option<&'a NormalMap<'a>>,
}

impl<'a> Look<'a> {
    /// The most stages in a look.
    pub const MAX_STAGES: usize = 8;

    /// A look of `stages`, which apply in order. More than [`Look::MAX_STAGES`] do not compile.
    pub const fn new<const N: usize>(stages: &'a [TextureStage<'a>; N]) -> Self {
        const { assert!(N <= Self::MAX_STAGES, "a look has at most eight stages") };
        Self { stages, normal_map: None }
    }

    /// As [`new`](Self::new), or `None` if there are too many stages.
    pub const fn from_slice(stages: &'a [TextureStage<'a>]) -> Option<Self> {
        if stages.len() <= Self::MAX_STAGES {
            Some(Self { stages, normal_map: None })
        } else {
            None
        }
    }

    /// The look with a normal map at the mesh's texture coordinates. A material that is lit at all
    /// is then lit at each pixel.
    pub const fn with_normal_map(self, normal_map: &'a NormalMap<'a>) -> Self {
        Self { normal_map: Some(normal_map), ..self }
    }

    /// Its normal map, if it has one.
    pub const fn normal_map(&self) -> Option<&'a NormalMap<'a>> {
        self.normal_map
    }
}
