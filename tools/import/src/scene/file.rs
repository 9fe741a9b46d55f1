//! The keys of a scene file and their ranges.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;

use super::surface_keys::{Blend, Fog, NormalSpace, Shadow, Share, Sky, Stage};
use crate::asset::{Shading, Wrap};
use crate::error::{ensure, error};
use crate::options::{any_case, lower_case};
use crate::{Error, Filter, Options, Result, Scale, text};

/// A number from `LOW` to `HIGH`, written as an integer or a decimal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Within<const LOW: i32, const HIGH: i32>(pub f64);

/// Exactly `N` values. An array would let more through unread.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "Vec<T>")]
pub struct List<T, const N: usize>(pub [T; N]);

pub type Coordinate = Within<-32767, 32767>;
pub type Vector = List<Coordinate, 3>;
pub type Color = List<Within<0, 255>, 3>;

/// A scene file as written, with every value in range.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SceneFile {
    pub(super) size: Spanned<List<Within<1, { fixel::MAX_SIDE as i32 }>, 2>>,
    pub(super) background: Option<Color>,
    pub(super) camera: Spanned<Camera>,
    #[serde(default)]
    pub(super) light: Vec<Spanned<Light>>,
    #[serde(default)]
    pub(super) object: Vec<Spanned<Object>>,
    pub(super) fog: Option<Spanned<Fog>>,
    pub(super) sky: Option<Spanned<Sky>>,
    pub(super) shadow: Option<Spanned<Shadow>>,
    /// The offset at which each line starts.
    #[serde(skip)]
    line_starts: Vec<usize>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub eye: Vector,
    pub target: Vector,
    pub up: Option<Vector>,
    pub fov: Option<Within<1, 179>>,
    /// The height of the view, in place of `fov`.
    pub orthographic: Option<Within<0, 32767>>,
    pub near: Within<0, 32767>,
    pub far: Within<0, 32767>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    #[serde(deserialize_with = "lower_case")]
    pub kind: LightKind,
    pub color: Color,
    pub specular: Option<Color>,
    pub direction: Option<Vector>,
    pub position: Option<Vector>,
    pub attenuation: Option<List<Within<0, 127>, 3>>,
    pub inner: Option<Within<0, 90>>,
    pub outer: Option<Within<0, 90>>,
    pub exponent: Option<Within<0, 128>>,
    /// Whether `position` and `direction` are in the camera's space.
    #[serde(default)]
    pub carried: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    Ambient,
    Directional,
    Point,
    #[serde(alias = "simple-spot")]
    SimpleSpot,
    Spot,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    pub mesh: PathBuf,
    #[serde(default)]
    pub import: Options,
    #[serde(default, deserialize_with = "any_case")]
    pub shading: Option<Shading>,
    pub color: Option<Color>,
    pub texture: Option<PathBuf>,
    #[serde(default, deserialize_with = "any_case")]
    pub filter: Option<Filter>,
    #[serde(default, deserialize_with = "any_case")]
    pub wrap: Option<Wrap>,
    pub specular: Option<Color>,
    pub shininess: Option<Within<0, 128>>,
    pub emission: Option<Color>,
    pub two_sided: Option<bool>,
    #[serde(default)]
    pub wireframe: bool,
    #[serde(default)]
    pub mipmaps: bool,
    #[serde(default)]
    pub stage: Vec<Spanned<Stage>>,
    pub normal_map: Option<PathBuf>,
    #[serde(default, deserialize_with = "any_case")]
    pub normal_space: Option<NormalSpace>,
    pub opacity: Option<Share>,
    #[serde(default, deserialize_with = "any_case")]
    pub blend: Option<Blend>,
    pub alpha_test: Option<Share>,
    pub depth_test: Option<bool>,
    pub depth_write: Option<bool>,
    pub depth_bias: Option<i8>,
    #[serde(default)]
    pub dither: bool,
    #[serde(default)]
    pub shadow: bool,
    pub position: Option<Vector>,
    pub rotation: Option<Vector>,
    pub scale: Option<Scale>,
    pub clip: Option<String>,
    pub time: Option<Within<0, 32767>>,
}

impl<const LOW: i32, const HIGH: i32> TryFrom<f64> for Within<LOW, HIGH> {
    type Error = Error;

    fn try_from(value: f64) -> Result<Self> {
        ensure!(
            (f64::from(LOW)..=f64::from(HIGH)).contains(&value),
            "{value} is out of the range {LOW} to {HIGH}"
        );
        Ok(Self(value))
    }
}

impl<T, const N: usize> TryFrom<Vec<T>> for List<T, N> {
    type Error = Error;

    fn try_from(values: Vec<T>) -> Result<Self> {
        let count = values.len();
        values.try_into().map(Self).map_err(|_| error!("expected {N} numbers, found {count}"))
    }
}

impl<const LOW: i32, const HIGH: i32, const N: usize> List<Within<LOW, HIGH>, N> {
    pub fn numbers(self) -> [f64; N] {
        self.0.map(|number| number.0)
    }
}

impl SceneFile {
    /// Parses and checks a scene file without opening the files that it names.
    pub fn parse(name: &Path, bytes: &[u8]) -> Result<Self> {
        Self::parse_text(&text::decode(bytes)).map_err(|error| error.in_file(name))
    }

    fn parse_text(text: &str) -> Result<Self> {
        let lines: Vec<&str> = text::raw_lines(text).collect();
        let start =
            |next: &mut usize, line: &&str| Some(std::mem::replace(next, *next + line.len() + 1));
        let line_starts: Vec<usize> = lines.iter().scan(0, start).collect();
        let mut scene: Self = toml::from_str(&lines.join("\n")).map_err(|fault| {
            let cause = fault.message().trim().replace(" field", " key");
            let cause =
                cause.replace("unknown variant", "unknown value").replace("f64", "a number");
            let Some(span) = fault.span().filter(|span| span.end > 0) else {
                return Error::new(cause);
            };
            let line = line_starts.partition_point(|&start| start <= span.start);
            let written: String = lines[line - 1].trim().chars().take(60).collect();
            error!("{cause}, at `{written}`").at_line(line)
        })?;
        scene.line_starts = line_starts;
        let whole = |size: &List<Within<1, { fixel::MAX_SIDE as i32 }>, 2>| {
            ensure!(
                size.numbers().iter().all(|side| side.fract() == 0.0),
                "`size` must be whole pixels"
            );
            Ok(())
        };
        scene.within(&scene.size, whole)?;
        scene.within(&scene.camera, Camera::check)?;
        scene.light.iter().try_for_each(|light| scene.within(light, Light::check))?;
        let mut stages = scene.object.iter().flat_map(|object| &object.get_ref().stage);
        stages.try_for_each(|stage| scene.within(stage, Stage::check))?;
        scene.object.iter().try_for_each(|object| scene.within(object, Object::check))?;
        Ok(scene)
    }

    /// Runs `work` on a table, and places any error at the table's first line.
    pub(super) fn within<T, R>(
        &self,
        table: &Spanned<T>,
        work: impl FnOnce(&T) -> Result<R>,
    ) -> Result<R> {
        let line = self.line_starts.partition_point(|&start| start <= table.span().start);
        work(table.get_ref()).map_err(|error| error.at_line(line))
    }
}

/// The least length that Fixel's numbers hold with any accuracy.
const TINY: f64 = 0.001;

impl Camera {
    fn check(&self) -> Result<()> {
        let lenses = usize::from(self.fov.is_some()) + usize::from(self.orthographic.is_some());
        ensure!(lenses == 1, "the camera needs either `fov` or `orthographic`");
        ensure!(
            self.orthographic.is_none_or(|height| height.0 >= TINY),
            "`orthographic` must be at least {TINY}"
        );
        ensure!(self.near.0 >= TINY || self.fov.is_none(), "`near` must be at least {TINY}");
        ensure!(self.far.0 > self.near.0, "`far` must be greater than `near`");
        let forward =
            glam::DVec3::from(self.target.numbers()) - glam::DVec3::from(self.eye.numbers());
        ensure!(forward.length() >= TINY, "`eye` and `target` must differ");
        ensure!(self.up.is_none_or(|up| up.numbers() != [0.0; 3]), "`up` must not be zero");
        Ok(())
    }
}

impl Light {
    fn check(&self) -> Result<()> {
        let (name, needed, allowed): (_, &[&str], &[&str]) = match self.kind {
            LightKind::Ambient => ("an ambient", &[], &[]),
            LightKind::Directional => ("a directional", &["direction"], &["specular"]),
            LightKind::Point => ("a point", &["position"], &["specular", "attenuation"]),
            LightKind::SimpleSpot => {
                ("a simple spot", &["position", "direction"], &["specular", "attenuation"])
            }
            LightKind::Spot => (
                "a spot",
                &["position", "direction", "outer"],
                &["specular", "attenuation", "inner", "exponent"],
            ),
        };
        for (key, given) in [
            ("specular", self.specular.is_some()),
            ("direction", self.direction.is_some()),
            ("position", self.position.is_some()),
            ("attenuation", self.attenuation.is_some()),
            ("inner", self.inner.is_some()),
            ("outer", self.outer.is_some()),
            ("exponent", self.exponent.is_some()),
        ] {
            ensure!(given || !needed.contains(&key), "{name} light needs `{key}`");
            ensure!(
                !given || needed.contains(&key) || allowed.contains(&key),
                "{name} light has no `{key}`"
            );
        }
        ensure!(
            self.direction.is_none_or(|d| d.numbers() != [0.0; 3]),
            "`direction` must not be zero"
        );
        ensure!(
            self.attenuation.is_none_or(|a| a.numbers() != [0.0; 3]),
            "`attenuation` must not be all zero"
        );
        let cones = self.inner.zip(self.outer);
        ensure!(
            cones.is_none_or(|(inner, outer)| inner.0 <= outer.0),
            "`inner` must not exceed `outer`"
        );
        Ok(())
    }
}

impl Object {
    fn check(&self) -> Result<()> {
        let usable = |factor: &f64| (TINY..=32767.0).contains(&factor.abs());
        ensure!(
            self.scale.is_none_or(|scale| scale.0.iter().all(usable)),
            "`scale` must be from {TINY} to 32767, or the negative; `import = {{ scale = ... }}` has no such limit"
        );
        ensure!(
            self.normal_space.is_none() || self.normal_map.is_some(),
            "`normal_space` needs a `normal_map`"
        );
        ensure!(
            self.normal_map.is_none() || self.shading != Some(Shading::Constant),
            "a `normal_map` needs a `shading` that is lit"
        );
        self.import.check()
    }
}
