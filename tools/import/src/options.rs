//! How a model is imported. The macros' arguments, the command's flags and a scene's `import`
//! tables are all this one struct.

use std::path::PathBuf;
use std::str::FromStr;

use glam::{DMat3, DVec3};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer};

use crate::asset::{Map, Material, Shading, Wrap};
use crate::error::{ensure, error};
use crate::{Error, Result, limits};

/// How a model is imported. Geometry changes in the order of the fields.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Import options"))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Keep only the nodes, objects, groups or solids of these names, with their children
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[serde(deserialize_with = "names")]
    pub nodes: Vec<String>,
    /// Leave out those of these names, with their children
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[serde(deserialize_with = "names")]
    pub skip_nodes: Vec<String>,
    /// Keep nodes, objects, groups and solids apart, with their names
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_parts: bool,
    /// Which of the model's axes become X, Y and Z: "x,z,-y" stands a Z-up model upright
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true))]
    pub axes: Option<Axes>,
    /// Multiply sizes by one number, or by three
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true, value_name = "X[,Y,Z]"))]
    pub scale: Option<Scale>,
    /// Turn by these degrees about X, then Y, then Z
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true, value_name = "X,Y,Z", value_parser = three))]
    pub rotate: Option<[f64; 3]>,
    /// Move the middle of the bounding box to the origin
    #[cfg_attr(feature = "clap", arg(long))]
    pub center: bool,
    /// Centre the model and make its longest side this long
    #[cfg_attr(feature = "clap", arg(long, value_name = "LENGTH"))]
    pub fit: Option<f64>,
    /// Exchange front and back, for a model that shows inside out
    #[cfg_attr(feature = "clap", arg(long))]
    pub invert_winding: bool,
    /// Mirror textures left to right
    #[cfg_attr(feature = "clap", arg(long))]
    pub invert_u: bool,
    /// Mirror textures top to bottom
    #[cfg_attr(feature = "clap", arg(long))]
    pub invert_v: bool,
    /// Exchange the two texture coordinates
    #[cfg_attr(feature = "clap", arg(long))]
    pub swap_uv: bool,
    /// Shade every material this way
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    #[serde(deserialize_with = "any_case")]
    pub shading: Option<Shading>,
    /// Draw the back of every face too
    #[cfg_attr(feature = "clap", arg(long))]
    pub two_sided: bool,
    /// Draw the back of no face, whatever the file says
    #[cfg_attr(feature = "clap", arg(long))]
    pub one_sided: bool,
    /// Make new normals, smooth where faces meet at up to this angle (missing normals use 40)
    #[cfg_attr(feature = "clap", arg(long, value_name = "DEGREES"))]
    pub crease: Option<f64>,
    /// Simplify the model to at most this many triangles
    #[cfg_attr(feature = "clap", arg(long, value_name = "COUNT"))]
    pub triangles: Option<usize>,
    /// Lay this image on the faces that have none
    #[cfg_attr(feature = "clap", arg(long, value_name = "IMAGE"))]
    pub texture: Option<PathBuf>,
    /// Keep every face's texture and its coordinates, even where vertex colours would show the same
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_textures: bool,
    /// Shrink textures to at most this many texels a side (default 256)
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXELS"))]
    pub texture_size: Option<u32>,
    /// How texels are stored (default palette8 if that changes no texel, else rgb565)
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    #[serde(deserialize_with = "any_case")]
    pub texture_format: Option<TextureFormat>,
    /// How textures are sampled (default nearest)
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    #[serde(deserialize_with = "any_case")]
    pub filter: Option<Filter>,
    /// What textures show outside 0..1 (default: what the file says)
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    #[serde(deserialize_with = "any_case")]
    pub wrap: Option<Wrap>,
    /// Keep a glTF file's nodes, skins, morph targets and clips
    #[cfg_attr(feature = "clap", arg(long))]
    pub animated: bool,
    /// Keep only the clips of these names
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAMES", value_delimiter = ','))]
    #[serde(deserialize_with = "names")]
    pub clips: Vec<String>,
    /// How far compacting keys may move a vertex, in percent of the model's size (default 0.1)
    #[cfg_attr(feature = "clap", arg(long, value_name = "PERCENT"))]
    pub animation_error: Option<f64>,
    /// Store each texture at every smaller size too, so that it does not shimmer from afar
    #[cfg_attr(feature = "clap", arg(long))]
    pub mipmaps: bool,
    /// Multiply the slopes of normal and height maps; 0 leaves them out, which draws far faster
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true, value_name = "FACTOR"))]
    pub relief: Option<f64>,
    /// Keep both sets of texture coordinates, and tangents, for materials that are made in code
    #[cfg_attr(feature = "clap", arg(long))]
    pub for_looks: bool,
    /// Which kind of PLG the file is (default: judged from its contents)
    #[cfg_attr(feature = "clap", arg(long, ignore_case = true))]
    #[serde(deserialize_with = "any_case")]
    pub plg_dialect: Option<PlgDialect>,
}

/// How texels are stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum TextureFormat {
    /// Two bytes a texel.
    #[default]
    Rgb565,
    /// One byte a texel, and up to 256 colours.
    Palette8,
    /// Half a byte a texel, and up to 16 colours.
    Palette4,
}

/// How a texture is sampled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Filter {
    /// The nearest texel.
    #[default]
    Nearest,
    /// A blend of the four nearest.
    Bilinear,
}

/// The three formats that share the extension `.plg`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum PlgDialect {
    /// From "Tricks of the 3D Game Programming Gurus".
    Plx,
    /// The original.
    Rend386,
    /// From "Black Art of 3D Game Programming".
    BlackArt,
}

/// A factor for each axis, written as one number or three.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(pub [f64; 3]);

/// An exchange of axes, parsed from text such as `x,z,-y`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Axes(pub(crate) DMat3);

impl Options {
    /// A material's normal or height map, unless these leave that out.
    pub(crate) fn normal_map(&self, material: &Material) -> Option<Map> {
        let wanted = material.shading != Shading::Constant && self.relief != Some(0.0);
        let asked_for_less = matches!(self.shading, Some(Shading::Flat | Shading::Gouraud));
        material.normal_map.or(material.height_map).filter(|_| wanted && !asked_for_less)
    }

    /// How an image that belongs to no model is read.
    pub(crate) fn lone_map(&self) -> Map {
        Map { wrap: [self.wrap.unwrap_or(Wrap::Repeat); 2], ..Map::new(0) }
    }

    /// Only the options that apply to an image on its own.
    pub fn for_textures(&self) -> Self {
        let Self { texture_size, texture_format, filter, wrap, mipmaps, .. } = *self;
        Self { texture_size, texture_format, filter, wrap, mipmaps, ..Self::default() }
    }

    /// The longest side of a model's own textures. One of 256 is 128 KiB.
    pub(crate) fn most_texels(&self) -> u32 {
        self.texture_size.unwrap_or(256)
    }

    /// Refuses values that mean nothing.
    pub(crate) fn check(&self) -> Result<()> {
        let usable = |value: f64| (1.0 / limits::MAGNITUDE..=limits::MAGNITUDE).contains(&value);
        let scale = self.scale.map_or([1.0; 3], |scale| scale.0);
        ensure!(
            scale.iter().all(|factor| usable(factor.abs())),
            "`scale` must be finite and not 0"
        );
        ensure!(
            self.rotate.iter().flatten().all(|angle| angle.is_finite()),
            "`rotate` must be finite"
        );
        ensure!(self.fit.is_none_or(usable), "`fit` must be a length above 0");
        ensure!(
            self.crease.is_none_or(|a| (0.0..=180.0).contains(&a)),
            "`crease` must be from 0 to 180"
        );
        ensure!(
            self.animation_error.is_none_or(|error| (0.0..=10.0).contains(&error)),
            "`animation_error` must be from 0 to 10"
        );
        ensure!(
            self.relief.is_none_or(|factor| factor.abs() <= 100.0),
            "`relief` must be from -100 to 100"
        );
        ensure!(
            !(self.keep_parts && self.animated),
            "`keep_parts` is for still models; an `animated` one has its nodes by name"
        );
        ensure!(!(self.one_sided && self.two_sided), "give `one_sided` or `two_sided`, not both");
        ensure!(self.triangles != Some(0), "`triangles` must be at least 1");
        let size_fits =
            self.texture_size.is_none_or(|size| (1..=fixel::Texture::MAX_SIDE).contains(&size));
        ensure!(size_fits, "`texture_size` must be from 1 to {}", fixel::Texture::MAX_SIDE);
        Ok(())
    }
}

/// An optional word from a fixed set, in any letter case.
pub(crate) fn any_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    word: D,
) -> Result<Option<T>, D::Error> {
    lower_case(word).map(Some)
}

pub(crate) fn lower_case<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    word: D,
) -> Result<T, D::Error> {
    T::deserialize(String::deserialize(word)?.trim().to_lowercase().into_deserializer())
}

/// One name, or a list.
fn names<'de, D: Deserializer<'de>>(written: D) -> Result<Vec<String>, D::Error> {
    #[derive(serde::Deserialize)]
    #[serde(untagged, expecting = "expected a name or a list of names")]
    enum Written {
        One(String),
        Several(Vec<String>),
    }
    Written::deserialize(written).map(|written| match written {
        Written::One(name) => vec![name],
        Written::Several(names) => names,
    })
}

fn three(text: &str) -> Result<[f64; 3]> {
    let numbers = text.split(',').map(|word| crate::text::number(Some(word.trim())));
    let numbers = numbers.collect::<Result<Vec<_>>>()?;
    numbers.try_into().map_err(|_| error!("expected three numbers with commas between"))
}

impl FromStr for Scale {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.parse().map(|factor| [factor; 3]).or_else(|_| three(text)).map(Self)
    }
}

impl<'de> Deserialize<'de> for Scale {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(untagged)]
        enum Written {
            One(f64),
            Several(Vec<f64>),
        }
        let factors = Written::deserialize(deserializer).ok().and_then(|written| match written {
            Written::One(factor) => Some([factor; 3]),
            Written::Several(factors) => factors.try_into().ok(),
        });
        factors.map(Self).ok_or_else(|| de::Error::custom("a scale is one number or three"))
    }
}

impl FromStr for Axes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wrong = || error!("axes are x, y and z once each, in any order, such as \"x,z,-y\"");
        let (mut rows, mut sign) = (Vec::new(), 1.0);
        for letter in text.to_ascii_lowercase().chars() {
            match letter {
                'x'..='z' => rows.push(DVec3::AXES[letter as usize - 'x' as usize] * sign),
                '-' | '+' | ',' | ' ' => {}
                _ => return Err(wrong()),
            }
            sign = if letter == '-' { -1.0 } else { 1.0 };
        }
        let [x, y, z] = rows[..] else { return Err(wrong()) };
        let matrix = DMat3::from_cols(x, y, z).transpose();
        if matrix.determinant() == 0.0 { Err(wrong()) } else { Ok(Self(matrix)) }
    }
}

impl TryFrom<String> for Axes {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        text.parse()
    }
}
