//! A camera in `f64`, which casts rays.

use embedded_graphics::prelude::Size;
use fixel::{Camera, Rotation};
use glam::{DMat3, DVec2, DVec3};

use super::{Dice, degrees, fixed, fx};

#[derive(Clone, Copy, Debug)]
pub struct Shot {
    pub size: Size,
    pub eye: DVec3,
    pub target: DVec3,
    pub up: DVec3,
    /// In degrees; not used if there is an orthographic `height`.
    pub fov: f64,
    pub height: Option<f64>,
    pub near: f64,
    pub far: f64,
}

/// Where a ray meets a triangle.
pub struct Hit {
    /// The share of each corner.
    pub weights: DVec3,
    pub front: bool,
}

impl Shot {
    /// From the origin along -Z, with a right angle of view.
    pub fn ahead(size: Size) -> Self {
        let (eye, target, up) = (DVec3::ZERO, DVec3::NEG_Z, DVec3::Y);
        Self { size, eye, target, up, fov: 90.0, height: None, near: 1.0, far: 100.0 }
    }

    /// As [`Shot::ahead`], but orthographic with one unit to the pixel.
    pub fn in_pixels(size: Size) -> Self {
        Self { height: Some(size.height.into()), ..Self::ahead(size) }
    }

    /// From within `reach` of the origin and roughly toward it, with any roll and lens.
    pub fn random(dice: &mut Dice, size: Size, reach: f64) -> Self {
        Self {
            size,
            eye: dice.point(reach),
            target: dice.point(reach / 4.0),
            up: dice.point(1.0),
            fov: dice.between(20.0, 130.0),
            height: dice.one_in(5).then(|| fx(dice.between(0.5, 2.0) * reach).to_num()),
            near: fx(dice.magnitude(0.01, 0.5) * reach).to_num(),
            far: fx((dice.magnitude(1.0, 100.0) * reach).min(32_000.0)).to_num(),
        }
    }

    pub fn camera(&self) -> Camera {
        let rotation = Rotation::look_at(fixed(self.eye), fixed(self.target), fixed(self.up));
        let camera = Camera::new(fixed(self.eye), rotation).with_range(fx(self.near), fx(self.far));
        match self.height {
            Some(height) => camera.orthographic(fx(height)),
            None => camera.with_fov(degrees(self.fov)),
        }
    }

    /// The camera's right, up and back, as columns.
    pub fn axes(&self) -> DMat3 {
        let back = (self.eye - self.target).normalize();
        let right = self.up.cross(back).normalize();
        DMat3::from_cols(right, back.cross(right), back)
    }

    /// The point that shows at `(x, y)` pixels from the top left corner, `depth` ahead of the eye.
    pub fn point(&self, x: f64, y: f64, depth: f64) -> DVec3 {
        let offset = (DVec2::new(x, y) - self.middle()) * self.pixel(depth);
        self.eye + self.axes() * DVec3::new(offset.x, -offset.y, -depth)
    }

    /// The reverse of [`Shot::point`].
    pub fn project(&self, point: DVec3) -> (DVec2, f64) {
        let seen = self.axes().transpose() * (point - self.eye);
        (self.middle() + DVec2::new(seen.x, -seen.y) / self.pixel(-seen.z), -seen.z)
    }

    /// Casts rays at a triangle, from the near plane to the far one.
    pub fn caster(self, [a, b, c]: [DVec3; 3]) -> impl Fn(f64, f64) -> Option<Hit> {
        let normal = (b - a).cross(c - a);
        let planes = [self.near, self.far].map(|depth| {
            let corner = self.point(0.0, 0.0, depth);
            let steps = [self.point(1.0, 0.0, depth), self.point(0.0, 1.0, depth)];
            DMat3::from_cols(steps[0] - corner, steps[1] - corner, corner)
        });
        move |x, y| {
            let [start, end] = planes.map(|plane| plane * DVec3::new(x, y, 1.0));
            let share = normal.dot(a - start) / normal.dot(end - start);
            let point = start.lerp(end, share);
            let weight = |from: DVec3, to: DVec3| normal.dot((from - point).cross(to - point));
            let weights = DVec3::new(weight(b, c), weight(c, a), weight(a, b)) / normal.dot(normal);
            ((0.0..=1.0).contains(&share) && weights.min_element() >= 0.0)
                .then_some(Hit { weights, front: normal.dot(end - start) < 0.0 })
        }
    }

    /// Five places in and about a pixel's centre, as far apart as rounding may move things.
    pub fn probes(x: u32, y: u32) -> [(f64, f64); 5] {
        [(0.5, 0.5), (0.3, 0.3), (0.7, 0.3), (0.3, 0.7), (0.7, 0.7)]
            .map(|(across, down)| (f64::from(x) + across, f64::from(y) + down))
    }

    /// The whole square through the outer [`probes`](Self::probes), in very small steps.
    pub fn fence(x: u32, y: u32) -> impl Iterator<Item = (f64, f64)> {
        (3000..=7000)
            .map(|step| f64::from(step) / 1e4)
            .flat_map(|along| [(along, 0.3), (along, 0.7), (0.3, along), (0.7, along)])
            .map(move |(across, down)| (f64::from(x) + across, f64::from(y) + down))
    }

    fn middle(&self) -> DVec2 {
        DVec2::new(self.size.width.into(), self.size.height.into()) / 2.0
    }

    /// The side of a pixel at `depth`.
    fn pixel(&self, depth: f64) -> f64 {
        let perspective = || 2.0 * depth * (self.fov.to_radians() / 2.0).tan();
        self.height.unwrap_or_else(perspective) / f64::from(self.size.height)
    }
}
