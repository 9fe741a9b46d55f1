//! Light sources.

use core::fmt;

use embedded_graphics::pixelcolor::Rgb888;
use fixed::types::I8F24;

use crate::math::{Angle, Direction, Fx, Vec3};

/// How light fades: at distance `d` it is divided by `constant + linear d + quadratic d²`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attenuation {
    /// The divisor at the light itself.
    pub constant: I8F24,
    /// What each unit of distance adds.
    pub linear: I8F24,
    /// What each unit of squared distance adds.
    pub quadratic: I8F24,
    /// That unit is `2^scale` of the world's, since in a large world the last two terms are tiny.
    pub scale: u8,
    #[doc(hidden)]
    pub code: PositionalCode,
}

/// The geometry stage's functions for lights that have a position. Each such light has an
/// [`Attenuation`], so a program links them only if it has one.
#[derive(Clone, Copy, Eq)]
pub struct PositionalCode(pub(crate) *const ());

// SAFETY: it points at a constant table of functions.
unsafe impl Send for PositionalCode {}
// SAFETY: as above.
unsafe impl Sync for PositionalCode {}

impl PartialEq for PositionalCode {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for PositionalCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("..")
    }
}

/// An [`Attenuation`] from its constant, linear and quadratic terms, converted at compile time.
#[macro_export]
macro_rules! attenuation {
    ($constant:expr, $linear:expr, $quadratic:expr $(,)?) => {
        const {
            $crate::Attenuation::from_f64([
                ($constant) as f64,
                ($linear) as f64,
                ($quadratic) as f64,
            ])
        }
    };
}

impl Attenuation {
    /// Light that does not fade.
    pub const NONE: Self = Self::from_bits([1 << 24, 0, 0]);

    /// The three terms from their bits; [`attenuation!`](crate::attenuation) writes constants.
    pub const fn from_bits([constant, linear, quadratic]: [i32; 3]) -> Self {
        Self {
            constant: I8F24::from_bits(constant),
            linear: I8F24::from_bits(linear),
            quadratic: I8F24::from_bits(quadratic),
            scale: 0,
            code: PositionalCode::LINKED,
        }
    }

    /// The three terms, at the least [`scale`](Self::scale) that leaves each 12 significant bits.
    pub const fn from_f64([constant, mut linear, mut quadratic]: [f64; 3]) -> Self {
        const fn is_tiny(term: f64) -> bool {
            term != 0.0 && term.abs() < 1.0 / 4096.0
        }
        const fn bits(term: f64) -> i32 {
            (term * 16_777_216.0 + 0.5) as i32
        }
        let mut scale = 0;
        // No two points of the world are over 2^16 apart, and a term must stay under 128.
        while scale < 16 && linear.max(quadratic) < 16.0 && (is_tiny(linear) || is_tiny(quadratic))
        {
            (scale, linear, quadratic) = (scale + 1, linear * 2.0, quadratic * 4.0);
        }
        Self { scale, ..Self::from_bits([bits(constant), bits(linear), bits(quadratic)]) }
    }
}

/// The beam of a spot light. Angles are measured from its axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cone {
    /// Where the light starts to fade toward `outer`, evenly in the cosine.
    pub inner: Angle,
    /// Where the light ends.
    pub outer: Angle,
    /// The light is multiplied by the cosine of the angle, raised to this power.
    pub exponent: Fx,
}

impl Cone {
    /// An even beam with a sharp edge at `outer`.
    pub const fn new(outer: Angle) -> Self {
        Self { inner: outer, outer, exponent: Fx::ZERO }
    }
}

/// The shape of a light. A `direction` is the direction the light travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightKind {
    /// The same from every side.
    Ambient,
    /// Parallel rays, like the sun's.
    Directional {
        /// The direction the rays go.
        direction: Direction,
    },
    /// Rays in all directions from one point.
    Point {
        /// Where the rays start.
        position: Vec3,
        /// How they fade.
        attenuation: Attenuation,
    },
    /// Parallel rays that fade with the distance from a point.
    SimpleSpot {
        /// Where the light is brightest.
        position: Vec3,
        /// The direction the rays go.
        direction: Direction,
        /// How they fade.
        attenuation: Attenuation,
    },
    /// A beam from one point.
    Spot {
        /// Where the rays start.
        position: Vec3,
        /// The axis of the beam.
        direction: Direction,
        /// How the rays fade with distance.
        attenuation: Attenuation,
        /// How they fade away from the axis.
        cone: Cone,
    },
}

impl LightKind {
    /// Where it is and how it fades from there, if it has a position.
    #[inline(always)]
    pub(crate) fn position(&self) -> Option<(&Vec3, &Attenuation)> {
        match self {
            Self::Ambient | Self::Directional { .. } => None,
            Self::Point { position, attenuation }
            | Self::SimpleSpot { position, attenuation, .. }
            | Self::Spot { position, attenuation, .. } => Some((position, attenuation)),
        }
    }
}

/// A light source. Lights add up, and the sum is clamped.
///
/// ```
/// use fixel::{Light, Rgb888, attenuation, vec3};
/// static LIGHTS: [Light; 3] = [
///     Light::ambient(Rgb888::new(40, 40, 50)),
///     Light::directional(Rgb888::new(200, 200, 180), vec3!(-1, -2, -1)),
///     Light::point(Rgb888::new(255, 160, 80), vec3!(0, 0, 0), attenuation!(1, 0.1, 0.02)).carried(),
/// ];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Light {
    /// Its shape and place.
    pub kind: LightKind,
    /// The colour that surfaces scatter.
    pub color: Rgb888,
    /// The colour of its highlights; `color` by default.
    pub specular: Rgb888,
    /// Whether it shines.
    pub on: bool,
    /// Whether its position and direction are relative to the camera, and not the world.
    pub carried: bool,
}

impl Light {
    /// A light that is on and placed in the world.
    pub const fn new(color: Rgb888, kind: LightKind) -> Self {
        Self { kind, color, specular: color, on: true, carried: false }
    }

    /// Light that reaches every surface alike.
    pub const fn ambient(color: Rgb888) -> Self {
        Self::new(color, LightKind::Ambient)
    }

    /// Parallel rays that travel along `direction`, which may have any length.
    pub const fn directional(color: Rgb888, direction: Vec3) -> Self {
        Self::new(color, LightKind::Directional { direction: Direction::new(direction) })
    }

    /// A bulb at `position`.
    pub const fn point(color: Rgb888, position: Vec3, attenuation: Attenuation) -> Self {
        Self::new(color, LightKind::Point { position, attenuation })
    }

    /// Parallel rays along `direction` that fade with the distance from `position`.
    pub const fn simple_spot(
        color: Rgb888,
        position: Vec3,
        direction: Vec3,
        attenuation: Attenuation,
    ) -> Self {
        let direction = Direction::new(direction);
        Self::new(color, LightKind::SimpleSpot { position, direction, attenuation })
    }

    /// A beam from `position` along `direction`.
    pub const fn spot(
        color: Rgb888,
        position: Vec3,
        direction: Vec3,
        attenuation: Attenuation,
        cone: Cone,
    ) -> Self {
        let direction = Direction::new(direction);
        Self::new(color, LightKind::Spot { position, direction, attenuation, cone })
    }

    /// The light with highlights of another colour.
    pub const fn with_specular(self, specular: Rgb888) -> Self {
        Self { specular, ..self }
    }

    /// The light carried by the camera, like a head lamp.
    pub const fn carried(self) -> Self {
        Self { carried: true, ..self }
    }
}
