//! One triangle, drawn by Fixel and worked out ray by ray in `f64`.

use fixel::{
    Direction, Light, LightKind, Material, Mesh, Rgb888, RgbColor, Rotation, Shading, Texels,
    Texture, Transform, Vec3,
};
use glam::{DMat3, DVec3};

use crate::support::{Picture, Shot, agree, fixed, fx, radians, real, snapped};

/// Red counts columns and green rows, so a pixel tells its texture coordinates.
pub static RULER: Texture = Texture::new(32, 64, Texels::Rgb565(&RULER_TEXELS)).unwrap();

static RULER_TEXELS: [u16; 2048] = {
    let (mut texels, mut i) = ([0; 2048], 0);
    while i < 2048 {
        texels[i as usize] = (i % 32) << 11 | (i / 32) << 5 | 31;
        i += 1;
    }
    texels
};

/// Nothing in these tests has this colour.
const BACKGROUND: u16 = 0xf81e;

#[derive(Clone, Debug)]
pub struct Specimen {
    pub shot: Shot,
    /// In the world, before `scale` and `rotation` are taken out of them.
    pub corners: [DVec3; 3],
    pub normals: [DVec3; 3],
    pub colors: Option<[[u8; 4]; 3]>,
    pub uvs: [[f64; 2]; 3],
    pub material: Material<'static>,
    pub lights: Vec<Light>,
    pub rotation: Rotation,
    pub scale: DVec3,
}

impl Specimen {
    pub fn new(shot: Shot, corners: [DVec3; 3], material: Material<'static>) -> Self {
        Self {
            shot,
            corners,
            normals: [(corners[1] - corners[0]).cross(corners[2] - corners[0]); 3],
            colors: None,
            uvs: [[0.02, 0.02], [0.98, 0.3], [0.4, 0.98]],
            material,
            lights: Vec::new(),
            rotation: Rotation::IDENTITY,
            scale: DVec3::ONE,
        }
    }

    /// Checks every pixel that is clearly inside or outside. Returns how many were inside.
    #[track_caller]
    pub fn check(&self) -> usize {
        let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| self.rotation.apply(axis * fx(16384.0)));
        let [x, y, z] = axes.map(|axis| real(axis) / 16384.0);
        let linear = DMat3::from_cols(x, y, z) * DMat3::from_diagonal(real(fixed(self.scale)));
        let (grid, positions, local) = snapped(&self.corners.map(|c| linear.inverse() * c));
        let normals =
            self.normals.map(|n| Direction::new(fixed((linear.transpose() * n).normalize())));
        let uvs = self.uvs.map(|uv| uv.map(fx));
        let mesh = Mesh::new(grid, &positions, &[[0, 1, 2]]).with_normals(&normals).with_uvs(&uvs);
        let mesh = self.colors.as_ref().map_or(mesh, |colors| mesh.with_colors(colors));
        let pose = Transform::new(Vec3::ZERO, self.rotation, fixed(self.scale));
        let camera = self.shot.camera().with_background(fixel::Rgb565::new(31, 0, 30));
        let picture = Picture::of(self.shot.size, &camera, &self.lights, |frame| {
            frame.draw_mesh(&mesh, &self.material, pose);
        });

        let corners = [0, 1, 2].map(|i| linear * local[i]);
        let mirrored = linear.determinant() < 0.0;
        let sides = [true, false].map(|front| self.corner_colors(corners, front, mirrored));
        let (cast, mut inside) = (self.shot.caster(corners), 0);
        let cast = |x, y| cast(x, y).filter(|hit| hit.front != mirrored || self.material.two_sided);
        for (x, y) in picture.places() {
            let colors = Shot::probes(x, y).map(|(x, y)| {
                let hit = cast(x, y)?;
                let lit = sides[usize::from(hit.front == mirrored)].map(|side| side * hit.weights);
                Some(lit.map(|lit| lit * self.texel(hit.weights)))
            });
            let pixel = picture.at(x, y);
            if colors.iter().all(Option::is_none) {
                // A sliver can slip between the probes.
                let is_grazed = || Shot::fence(x, y).any(|(x, y)| cast(x, y).is_some());
                assert!(pixel == BACKGROUND || is_grazed(), "({x}, {y}) is stray: {self:?}");
            } else if let Some(colors) = colors.into_iter().collect::<Option<Vec<_>>>() {
                inside += 1;
                let Some(colors) = colors.into_iter().collect::<Option<Vec<_>>>() else { continue };
                let low = colors.iter().copied().fold(DVec3::MAX, DVec3::min) * 255.0;
                let high = colors.iter().copied().fold(DVec3::MIN, DVec3::max) * 255.0;
                let got = DVec3::from(
                    [pixel >> 11 << 3, (pixel >> 5 & 63) << 2, (pixel & 31) << 3].map(f64::from),
                );
                let nearest = got.clamp(low, high).round().to_array().map(|level| level as u8);
                assert!(
                    agree(pixel, nearest, 1),
                    "({x}, {y}) is {got}, not {low} to {high}: {self:?}"
                );
            }
        }
        inside
    }

    fn texel(&self, weights: DVec3) -> DVec3 {
        let along = |axis: usize| DVec3::from(self.uvs.map(|uv| uv[axis])).dot(weights);
        let level = |axis: usize, texels: f64| (along(axis) * texels).floor() / (texels - 1.0);
        self.material
            .texture()
            .map_or(DVec3::ONE, |_| DVec3::new(level(0, 32.0), level(1, 64.0), 1.0))
    }

    /// The colours as columns, or `None` where rounding may tip a light on or off.
    fn corner_colors(&self, corners: [DVec3; 3], front: bool, mirrored: bool) -> Option<DMat3> {
        let own =
            self.colors.unwrap_or([[255; 4]; 3]).map(|[r, g, b, _]| share(Rgb888::new(r, g, b)));
        let sign = if front { 1.0 } else { -1.0 };
        let [a, b, c] = corners;
        let color = |i: usize| match self.material.shading() {
            Shading::Flat => {
                let normal = (b - a).cross(c - a).normalize() * if mirrored { -sign } else { sign };
                self.lit((a + b + c) / 3.0, normal, (own[0] + own[1] + own[2]) / 3.0)
            }
            Shading::Gouraud => self.lit(corners[i], self.normals[i].normalize() * sign, own[i]),
            _ => Some(share(self.material.color) * own[i]),
        };
        Some(DMat3::from_cols(color(0)?, color(1)?, color(2)?))
    }

    /// The formulas of docs/conventions.md.
    fn lit(&self, point: DVec3, normal: DVec3, own: DVec3) -> Option<DVec3> {
        let (axes, mut sum) = (self.shot.axes(), DVec3::ZERO);
        for light in self.lights.iter().filter(|light| light.on) {
            let turned =
                |vector: Vec3| if light.carried { axes * real(vector) } else { real(vector) };
            let back = |direction: Direction| -turned(direction.to_vec3()).normalize();
            let to = |place: Vec3| turned(place) + self.shot.eye * f64::from(light.carried) - point;
            let fade = |place: Vec3, terms: fixel::Attenuation| {
                let distance = to(place).length() / 2f64.powi(terms.scale.into());
                let terms =
                    [terms.constant, terms.linear, terms.quadratic].map(|term| term.to_num());
                1.0 / DVec3::from(terms).dot(DVec3::new(1.0, distance, distance * distance))
            };
            let scattered = share(light.color) * share(self.material.color) * own;
            let (toward, strength) = match light.kind {
                LightKind::Ambient => {
                    sum += scattered;
                    continue;
                }
                LightKind::Directional { direction } => (back(direction), 1.0),
                LightKind::Point { position, attenuation } => {
                    (to(position).normalize(), fade(position, attenuation))
                }
                LightKind::SimpleSpot { position, direction, attenuation } => {
                    (back(direction), fade(position, attenuation))
                }
                LightKind::Spot { position, direction, attenuation, cone } => {
                    let cosine = to(position).normalize().dot(back(direction));
                    let [inner, outer] = [cone.inner, cone.outer].map(|angle| radians(angle).cos());
                    if inner - outer < 0.02 && (outer - 0.001..inner + 0.001).contains(&cosine) {
                        return None;
                    }
                    let beam = ((cosine - outer) / (inner - outer)).clamp(0.0, 1.0)
                        * cosine.max(0.0).powf(cone.exponent.to_num());
                    (to(position).normalize(), fade(position, attenuation) * beam)
                }
            };
            let facing = normal.dot(toward);
            if facing.abs() < 0.002 {
                return None;
            } else if facing > 0.0 {
                let gleam = normal.dot((toward + axes.z_axis).normalize()).max(0.0);
                let mirrored = share(light.specular) * share(self.material.specular);
                sum += strength
                    * (scattered * facing
                        + mirrored * gleam.powf(self.material.shininess.to_num()));
            }
        }
        Some(sum.min(DVec3::ONE))
    }
}

fn share(color: Rgb888) -> DVec3 {
    DVec3::from([color.r(), color.g(), color.b()].map(f64::from)) / 255.0
}
