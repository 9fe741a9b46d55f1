//! A camera and the size of its picture: between the world and the screen.

use embedded_graphics::prelude::{Point, Size};

use super::{Hit, Ray};
use crate::math::reciprocal::{normalize, quotient};
use crate::math::wide::{dot_q30, dot_wide, mul_short, mul_wide, saturate};
use crate::math::{Aabb, Angle, Direction, Fx, ONE_Q30, Rotation, Sphere, Vec3, div};
use crate::{Camera, MAX_SIDE, Projection, deg, fx};

/// What a camera sees of the world in a picture of some size. Make one each frame.
///
/// ```
/// use embedded_graphics::prelude::{Point, Size};
/// use fixel::{Camera, Vec3, toolkit::Viewport, vec3};
///
/// let viewport = Viewport::new(&Camera::look_at(vec3!(0, 0, 5), Vec3::ZERO), Size::new(320, 240));
/// assert_eq!(viewport.project(Vec3::ZERO).unwrap().pixel(), Point::new(160, 120));
/// assert_eq!(viewport.project(vec3!(0, 0, 6)), None);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    eye: Vec3,
    rotation: Rotation,
    /// The width and height in pixels, at least one each.
    sides: [i64; 2],
    optics: Optics,
    near: Fx,
    far: Fx,
    /// The near plane first.
    planes: [HalfSpace; 6],
}

#[derive(Clone, Copy, Debug)]
enum Optics {
    /// Of half the field of view, in 2.30.
    Perspective { sin: i32, cos: i32 },
    /// The height that shows, in bits.
    Orthographic { span: i32 },
}

/// Where a point of the world falls in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenPoint {
    /// Pixels from the left edge; the centre of the first pixel is at one half.
    pub x: Fx,
    /// Pixels from the top edge.
    pub y: Fx,
    /// How far ahead of the eye the point is, along the camera's axis.
    pub depth: Fx,
}

impl ScreenPoint {
    /// The pixel that it falls in, which may be outside the picture.
    pub fn pixel(&self) -> Point {
        Point::new(self.x.to_bits() >> 16, self.y.to_bits() >> 16)
    }
}

impl Viewport {
    /// The view through `camera` in a picture of `size`.
    pub fn new(camera: &Camera, size: Size) -> Self {
        let (optics, near) = match camera.projection {
            Projection::Perspective { fov } => {
                let fov = fov.to_bits().clamp(deg!(0.1).to_bits(), deg!(179).to_bits());
                let (sin, cos) = Angle::from_bits(fov).half().sin_cos_q30();
                (Optics::Perspective { sin, cos }, camera.near.max(fx!(0.001)))
            }
            Projection::Orthographic { height } => {
                (Optics::Orthographic { span: height.to_bits().max(1) }, camera.near)
            }
        };
        let mut viewport = Self {
            eye: camera.position,
            rotation: camera.rotation,
            sides: [size.width, size.height].map(|side| side.clamp(1, MAX_SIDE).into()),
            optics,
            near,
            far: if camera.culling.far { camera.far } else { Fx::MAX },
            planes: [HalfSpace::ALL; 6],
        };
        viewport.planes = viewport.frustum();
        if !camera.culling.far {
            viewport.planes[1] = HalfSpace::ALL;
        }
        viewport
    }

    /// Where the eye is.
    pub fn eye(&self) -> Vec3 {
        self.eye
    }

    /// How the camera is turned.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Where `point` falls, on the screen or beside it. `None` if the near or far plane cuts it.
    pub fn project(&self, point: Vec3) -> Option<ScreenPoint> {
        let seen = self.rotation.inverse().apply(point - self.eye);
        let depth = seen.z.saturating_neg();
        let from_edge = |length: Fx, side: i64| {
            Fx::from_bits(saturate(self.pixels(length, depth) + (side << 15)))
        };
        (self.near <= depth && depth <= self.far).then(|| ScreenPoint {
            x: from_edge(seen.x, self.sides[0]),
            y: from_edge(seen.y.saturating_neg(), self.sides[1]),
            depth,
        })
    }

    /// The pixel at which `point` shows. `None` if it is out of the picture, or behind something
    /// that `hit` finds. What is within a pixel's width of the point does not hide it, so it may
    /// lie on a surface.
    pub fn visible(&self, point: Vec3, hit: impl FnOnce(&Ray) -> Option<Hit>) -> Option<Point> {
        let seen = self.project(point)?;
        let (pixel, [width, height]) = (seen.pixel(), self.sides);
        if !(0..width).contains(&i64::from(pixel.x)) || !(0..height).contains(&i64::from(pixel.y)) {
            return None;
        }
        let start = match self.optics {
            Optics::Perspective { .. } => self.eye.lerp(point, div(self.near, seen.depth)),
            Optics::Orthographic { .. } => {
                point + self.rotation.apply(Vec3::Z * seen.depth.saturating_sub(self.near))
            }
        };
        let ray = Ray::between(start, point);
        let length = ray.length.saturating_sub(self.length_of_pixels(Fx::ONE, point));
        hit(&ray.with_length(length)).is_none().then_some(pixel)
    }

    /// The ray through the centre of `pixel`, from the near plane to the far one.
    pub fn ray(&self, pixel: Point) -> Ray {
        let [width, height] = self.sides;
        let halves = |pixel: i32| 2 * i64::from(pixel.clamp(-1 << 20, 1 << 20)) + 1;
        let (right, up) = (halves(pixel.x) - width, height - halves(pixel.y));
        let (start, toward) = match self.optics {
            Optics::Perspective { sin, cos } => {
                let (sin, cos) = (i64::from(sin), i64::from(cos));
                (Vec3::ZERO, [right * sin, up * sin, -height * cos])
            }
            Optics::Orthographic { span } => {
                let along =
                    |halves| saturate(quotient(halves * i64::from(span), height as u64, -1));
                (Vec3::from_bits([along(right), along(up), 0]), [0, 0, -1])
            }
        };
        let toward = normalize(toward).unwrap_or([0, 0, -ONE_Q30]);
        let distance_to = |depth: Fx| {
            let ahead = toward[2].unsigned_abs().into();
            Fx::from_bits(saturate(quotient(depth.to_bits().into(), ahead, 30)))
        };
        let (near, far) = (distance_to(self.near), distance_to(self.far));
        let direction = self.rotation.apply(Vec3::from_bits(toward));
        let origin = Ray::new(self.eye + self.rotation.apply(start), direction).at(near);
        Ray::new(origin, direction).with_length(far.saturating_sub(near))
    }

    /// How far ahead of the eye `point` is, along the camera's axis.
    pub fn depth(&self, point: Vec3) -> Fx {
        let [x, y, z] = self.rotation.rows();
        let back = [x[2], y[2], z[2]];
        Fx::from_bits(saturate(dot_wide(&back, &(self.eye - point).to_bits()) >> 30))
    }

    /// About how many pixels across `sphere` looks: its diameter at the depth of its centre.
    pub fn size_on_screen(&self, sphere: &Sphere) -> Fx {
        let radius = self.pixels(sphere.radius, self.depth(sphere.center));
        Fx::from_bits(saturate(2 * radius))
    }

    /// The length that covers `pixels` at the depth of `point`.
    pub fn length_of_pixels(&self, pixels: Fx, point: Vec3) -> Fx {
        let scaled = mul_wide(pixels.to_bits(), saturate(self.span_at(self.depth(point))));
        Fx::from_bits(saturate(quotient(scaled, self.sides[1] as u64, -16)))
    }

    /// Whether anything in `bounds` may show. It may say yes for a box just outside the view, and
    /// never says no for one inside.
    #[inline]
    pub fn sees(&self, bounds: &Aabb) -> bool {
        self.planes.iter().all(|plane| plane.highest(bounds) >= plane.least)
    }

    /// Numbers that order as the depths of the nearest and farthest corners of `bounds` do.
    #[inline]
    pub(super) fn depth_range(&self, bounds: &Aabb) -> (i32, i32) {
        let ahead = &self.planes[0];
        (ahead.highest(&Aabb { min: bounds.max, max: bounds.min }), ahead.highest(bounds))
    }

    /// The way the camera looks.
    pub(super) fn ahead(&self) -> Vec3 {
        self.planes[0].normal.to_vec3()
    }

    /// How many pixels `length` covers at `depth`, in 16.16.
    fn pixels(&self, length: Fx, depth: Fx) -> i64 {
        let (length, height) = match self.optics {
            Optics::Perspective { sin, cos } => {
                (mul_wide(length.to_bits(), cos), 2 * mul_wide(depth.to_bits().max(1), sin))
            }
            Optics::Orthographic { span } => (length.to_bits().into(), span.into()),
        };
        (quotient(length, height as u64, 26).clamp(-1 << 48, 1 << 48) * self.sides[1]) >> 10
    }

    /// The height that shows at `depth`, in bits.
    fn span_at(&self, depth: Fx) -> i64 {
        match self.optics {
            Optics::Perspective { sin, cos } => {
                quotient(mul_wide(depth.to_bits(), sin), cos as u64, 1)
            }
            Optics::Orthographic { span } => span.into(),
        }
    }

    /// The six planes, with a pixel to spare and pushed out by more than their normals' rounding.
    fn frustum(&self) -> [HalfSpace; 6] {
        let [width, height] = self.sides;
        let [near, far] = [self.near, self.far].map(|depth| i64::from(depth.to_bits()));
        let breadth = quotient(self.span_at(self.far).abs() * (width + height), height as u64, 0);
        let slack = ((far.abs().max(near.abs()) + breadth).min(1 << 33) >> 13) + 32;
        let plane = |inward: [i64; 3], least: i64| {
            let inward = normalize(inward).unwrap_or_default();
            let normal =
                Direction::from_q30(self.rotation.rows().map(|row| dot_q30(&row, &inward)));
            let plane = HalfSpace { normal, least: 0 };
            let at_eye = plane.highest(&Aabb { min: self.eye, max: self.eye });
            HalfSpace { least: saturate(i64::from(at_eye) + ((least - slack) >> 2)), ..plane }
        };
        let side = |right: i64, up: i64, pixels: i64| match self.optics {
            Optics::Perspective { sin, cos } => {
                let across = i64::from(cos) * height;
                plane([right * across, up * across, -i64::from(sin) * (pixels + 2)], 0)
            }
            Optics::Orthographic { span } => {
                plane([right, up, 0], -quotient(i64::from(span) * (pixels + 2), height as u64, -1))
            }
        };
        [
            plane([0, 0, -1], near),
            plane([0, 0, 1], -far),
            side(1, 0, width),
            side(-1, 0, width),
            side(0, 1, height),
            side(0, -1, height),
        ]
    }
}

/// The points whose height along `normal`, in units of four bits, is at least `least`.
#[derive(Clone, Copy, Debug)]
struct HalfSpace {
    normal: Direction,
    least: i32,
}

impl HalfSpace {
    const ALL: Self = Self { normal: Direction([0; 3]), least: i32::MIN };

    /// The height of the highest corner. Rounding never puts a box above one that holds it, so a
    /// tree finds exactly what testing every item would.
    #[inline]
    fn highest(&self, Aabb { min, max }: &Aabb) -> i32 {
        let along = |normal: i16, min: Fx, max: Fx| {
            mul_short(if normal < 0 { min } else { max }.to_bits(), normal)
        };
        let [x, y, z] = self.normal.0;
        along(x, min.x, max.x) + along(y, min.y, max.y) + along(z, min.z, max.z)
    }
}
