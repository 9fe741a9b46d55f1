//! No input makes Fixel panic, overflow or write outside its buffers. Tests run with overflow
//! checks on, so finishing is most of passing.

use std::cell::Cell;
use std::hint::black_box;

use embedded_graphics::prelude::{DrawTarget, Pixel, Point, Size};
use embedded_graphics::primitives::Rectangle;
use fixel::math::{self, Aabb, Plane, Sphere};
use fixel::*;

use crate::support::{Dice, Memory, for_seeds};

/// Awkward values: the ends of each range, their neighbours, and every size between.
struct Wild<'d> {
    dice: &'d mut Dice,
    /// One value in this many is wild; the rest are tame, so that something is in view.
    odds: u32,
}

impl Wild<'_> {
    fn now(&mut self) -> bool {
        self.dice.one_in(self.odds)
    }

    fn word(&mut self) -> i32 {
        let power = 1i32 << self.dice.below(32);
        let any = self.dice.bits() as i32;
        let shrunk = any >> self.dice.below(32);
        let ends =
            [0, 1, -1, i32::MIN, i32::MAX, power, power.wrapping_neg(), power.wrapping_sub(1)];
        if self.dice.one_in(2) { self.dice.pick(&ends) } else { self.dice.pick(&[any, shrunk]) }
    }

    fn short(&mut self) -> i16 {
        let word = self.word();
        self.dice.pick(&[word as i16, (word >> 16) as i16])
    }

    fn fx(&mut self, low: f64, high: f64) -> Fx {
        if self.now() {
            Fx::from_bits(self.word())
        } else {
            Fx::from_num(self.dice.between(low, high))
        }
    }

    fn vec3(&mut self, reach: f64) -> Vec3 {
        let [x, y, z] = [(); 3].map(|()| self.fx(-reach, reach));
        if self.now() {
            self.dice.pick(&[Vec3::splat(x), Vec3::ZERO, Vec3::Y * y])
        } else {
            Vec3::new(x, y, z)
        }
    }

    fn angle(&mut self) -> Angle {
        if self.now() { Angle::from_bits(self.word() as u32) } else { self.dice.angle() }
    }

    fn direction(&mut self) -> Direction {
        if self.now() {
            Direction([(); 3].map(|()| self.short()))
        } else {
            Direction::new(self.vec3(1.0))
        }
    }

    fn quat(&mut self) -> Quat {
        Quat::from_xyzw([(); 4].map(|()| self.word()))
    }

    fn rotation(&mut self) -> Rotation {
        match self.dice.below(4) {
            0 => Rotation::look_at(self.vec3(3.0), self.vec3(3.0), self.vec3(1.0)),
            1 => self.quat().into(),
            2 => self.rotation() * Rotation::y(self.angle()),
            _ => Rotation::xyz(self.angle(), self.angle(), self.angle()),
        }
    }

    fn pose(&mut self) -> Transform {
        match self.dice.below(5) {
            0 => Transform::from_axes(self.vec3(1.0), [(); 3].map(|()| self.vec3(2.0))),
            1 => self.pose() * self.pose(),
            2 => Transform::new(self.vec3(1.0), self.rotation(), self.vec3(3.0)),
            _ => Transform::at(self.vec3(1.0)).rotated(self.rotation()).scaled(self.fx(-3.0, 3.0)),
        }
    }

    fn camera(&mut self) -> Camera {
        let eye = self.vec3(3.0);
        let target = if self.now() { eye } else { self.vec3(0.5) };
        let mut camera =
            Camera::look_at(eye, target).with_range(self.fx(0.01, 1.0), self.fx(2.0, 50.0));
        if self.now() {
            camera = Camera { rotation: self.rotation(), ..camera.with_fov(self.angle()) };
        }
        if self.dice.one_in(4) {
            camera = camera.orthographic(self.fx(1.0, 9.0));
        }
        let [back_faces, left_right, top_bottom, far] = [(); 4].map(|()| !self.dice.one_in(4));
        let clipped_tint = self.now().then(|| self.dice.color());
        Camera {
            culling: Culling { back_faces, left_right, top_bottom, far, clipped_tint },
            ..camera
        }
    }

    fn light(&mut self) -> Light {
        let (position, direction) = (self.vec3(4.0), self.direction());
        let attenuation = Attenuation::from_bits([(); 3].map(|()| self.fx(0.0, 200.0).to_bits()));
        let cone = Cone { inner: self.angle(), outer: self.angle(), exponent: self.fx(0.0, 9.0) };
        let kind = self.dice.pick(&[
            LightKind::Ambient,
            LightKind::Directional { direction },
            LightKind::Point { position, attenuation },
            LightKind::SimpleSpot { position, direction, attenuation },
            LightKind::Spot { position, direction, attenuation, cone },
        ]);
        Light { carried: self.dice.one_in(3), ..Light::new(self.color(), kind) }
    }

    fn color(&mut self) -> Rgb888 {
        if self.now() { Rgb888::WHITE } else { self.dice.color() }
    }

    fn texture<'a>(&mut self, colors: &'a [u16], indices: &'a [u8]) -> Texture<'a> {
        let palette = &colors[..self.dice.below(300) as usize];
        let texels = [
            Texels::Rgb565(colors),
            Texels::Indexed8 { indices, palette },
            Texels::Indexed4 { indices, palette },
        ];
        let width_bits = self.dice.below(11);
        let height_bits = self.dice.pick(&[0, 10 - width_bits]);
        let [across, down] = [(); 2].map(|()| self.dice.pick(&[Wrap::Repeat, Wrap::Clamp]));
        Texture::new(1 << width_bits, 1 << height_bits, self.dice.pick(&texels))
            .unwrap()
            .with_filter(self.dice.pick(&[Filter::Nearest, Filter::Bilinear]))
            .with_wraps(across, down)
    }

    fn material<'a>(&mut self, texture: &'a Texture) -> Material<'a> {
        let shadings = [Shading::Constant, Shading::Flat, Shading::Gouraud, Shading::Wireframe];
        let mut material = Material::new(self.dice.pick(&shadings), self.color());
        material.two_sided = self.dice.one_in(2);
        if self.dice.one_in(2) {
            material = material.with_specular(self.color(), self.fx(0.0, 50.0));
        }
        if self.dice.one_in(2) { material.with_texture(texture) } else { material }
    }

    /// Usually `usual` entries, and otherwise none or too few.
    fn attribute<T>(&mut self, usual: u32, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let count = if self.dice.one_in(3) {
            self.dice.below(2 * usual).saturating_sub(usual)
        } else {
            usual
        };
        (0..count).map(|_| make(self)).collect()
    }

    fn position(&mut self) -> [i16; 3] {
        [(); 3].map(|()| if self.now() { self.short() } else { self.dice.bits() as i16 })
    }
}

#[test]
fn any_scene_is_drawn_within_its_buffers() {
    let colors: Vec<u16> = (0..1024u16).map(|i| i.wrapping_mul(40_503)).collect();
    let indices: Vec<u8> = colors.iter().map(|&color| (color >> 5) as u8).collect();
    let (cases, showing) = (Cell::new(0), Cell::new(0));
    for_seeds(3000, |dice| {
        let odds = dice.pick(&[1, 3, 10, 30]);
        let mut wild = Wild { dice, odds };
        let positions: Vec<_> = (0..8).map(|_| wild.position()).collect();
        let triangles = wild.attribute(12, |wild| {
            [(); 3].map(|()| {
                if wild.dice.one_in(30) { wild.short() as u16 } else { wild.dice.below(8) as u16 }
            })
        });
        let grid = Grid {
            origin: wild.vec3(0.5),
            fraction_bits: if wild.now() { wild.short() as i8 } else { 14 },
        };
        let bare = Mesh::new(grid, &positions, &triangles);
        let honest = !wild.now();
        let clusters = wild.attribute(3, |wild| Cluster {
            triangles: if wild.now() { wild.short() as u16 } else { 3 },
            center: wild.position(),
            radius: wild.short() as u16,
            axis: wild.direction(),
            spread: wild.short() as u16,
            shell: fixel::Shell::NONE,
        });
        let mesh = Mesh {
            radius: if honest { bare.radius } else { wild.short() as u16 },
            normals: &wild.attribute(8, Wild::direction),
            face_normals: &wild.attribute(12, Wild::direction),
            uvs: &wild.attribute(8, |wild| [wild.fx(-3.0, 3.0), wild.fx(-3.0, 3.0)]),
            colors: &wild.attribute(8, |wild| wild.word().to_le_bytes()),
            clusters: if honest { &[] } else { &clusters },
            ..bare
        };
        let texture = wild.texture(&colors, &indices);
        let draws = [(); 2].map(|()| (wild.material(&texture), wild.pose()));
        let ends = [wild.vec3(3.0), wild.vec3(3.0)];
        let (camera, lights) = (wild.camera(), wild.attribute(8, Wild::light));

        let (long, short) = (dice.pick(&[0, 1, 2, 97, 1023, 1024]), dice.below(4));
        let size = dice.pick(&[Size::new(33, 25), Size::new(long, short), Size::new(short, long)]);
        let cramped =
            Memory::new(Memory::FEWEST_WORDS + dice.below(200) as usize, 1 + size.height / 5);
        let [whole, cramped] = [Memory::new(1 << 14, 1024), cramped].map(|mut memory| {
            memory.draw(size, &camera, &lights, |frame| {
                draws.iter().for_each(|(material, pose)| frame.draw_mesh(&mesh, material, *pose));
                frame.line(ends[0], ends[1], Rgb888::RED);
                frame.point(ends[0], Rgb888::GREEN);
            })
        });
        // Bounds that do not hold their triangles may lose them, but nothing else may.
        if honest {
            whole.assert_same(&cramped.pixels, size);
        }
        black_box((mesh.bounds(), grid.snap(ends[0]), grid.point(positions[0])));
        cases.set(cases.get() + 1);
        showing.set(showing.get() + u32::from(whole.stats.drawn > 0));
    });
    assert!(
        showing.get() * 6 > cases.get(),
        "only {} scenes reached the rasteriser",
        showing.get()
    );
}

#[test]
fn a_buffer_is_untouched_past_the_picture() {
    for_seeds(100, |dice| {
        let mut wild = Wild { dice, odds: 10 };
        let (camera, pose) = (wild.camera(), wild.pose());
        let size = Size::new(dice.below(40), dice.below(40));
        let (start, length) = (1 + dice.below(4) as usize, (size.width * size.height) as usize);
        let mut buffer = vec![0xdead; start + length + 64];
        let material = Material::gouraud(Rgb888::WHITE).two_sided();
        let scene = |frame: &mut Frame| frame.draw_mesh(&shapes::CUBE, &material, pose);
        Renderer::<2001>::new()
            .render_to_buffer(&mut buffer[start..], size, &camera, &[], scene)
            .unwrap();
        for (i, pixel) in buffer.into_iter().enumerate() {
            assert_eq!(pixel != 0xdead, (start..start + length).contains(&i));
        }
    });
}

#[test]
fn a_band_discards_whatever_is_drawn_outside_it() {
    for_seeds(2000, |dice| {
        let mut wild = Wild { dice, odds: 1 };
        let corner = Point::new(wild.word(), wild.word());
        let area = Rectangle::new(corner, Size::new(wild.word() as u32, wild.word() as u32));
        let mut buffer = [0; 50];
        let mut band = Band::new(&mut buffer, 10, 3..7).unwrap();
        let Ok(()) = band.fill_solid(&area, Rgb565::RED);
        let Ok(()) = band.fill_contiguous(&area, [Rgb565::RED; 30]);
        let Ok(()) = band.draw_iter([Pixel(corner, Rgb565::RED)]);
        for (i, pixel) in (0..).zip(buffer) {
            let (x, y) = (i % 10 - i64::from(corner.x), 3 + i / 10 - i64::from(corner.y));
            let inside = (0..area.size.width.into()).contains(&x)
                && (0..area.size.height.into()).contains(&y);
            assert_eq!(pixel != 0, i < 40 && (inside || (x, y) == (0, 0)));
        }
    });
}

#[test]
fn maths_never_overflows() {
    for_seeds(20_000, |dice| {
        let mut wild = Wild { dice, odds: 1 };
        let [a, b, c] = [(); 3].map(|()| wild.vec3(1.0));
        let (angle, quat, rotation, pose) =
            (wild.angle(), wild.quat(), wild.rotation(), wild.pose());
        black_box((math::mul(a.x, b.x), math::div(a.x, b.x), math::sqrt(a.x), Grid::reaching(a.x)));
        black_box((a + b, a - b, -a, a * b.x, a.dot(b), a.cross(b), a.length(), a.normalized()));
        black_box((
            a.lerp(b, c.x),
            Direction::new(a),
            wild.direction().to_vec3(),
            -wild.direction(),
        ));
        black_box((
            Angle::from_degrees(a.x),
            Angle::atan2(a.y, a.x),
            angle.to_degrees(),
            angle * a.x,
        ));
        black_box((
            quat * wild.quat(),
            quat.slerp(wild.quat(), a.x),
            Quat::from_axis_angle(a, angle),
        ));
        black_box((rotation.apply(a), pose.apply(a), pose.unapply(a), pose.largest_scale()));
        for plane in [Plane::new(a, b), Plane::from_points(a, b, c)].into_iter().flatten() {
            black_box((plane.side(wild.vec3(1.0)), plane.normal()));
        }
        let (sphere, aabb) = (Sphere { center: a, radius: b.x }, Aabb { min: b, max: c });
        black_box((sphere.transformed(&pose), sphere.intersects(&aabb.bounding_sphere())));
    });
}
