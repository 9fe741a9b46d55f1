//! Memory sets the speed, never the picture or the counts.

use embedded_graphics::prelude::Size;
use fixel::{
    Camera, Filter, Frame, Fx, Grid, Light, Material, Mesh, Renderer, Rgb888, RgbColor, Shading,
    Stroke, Texels, Texture, Transform, Vec3, attenuation, cylinder, fx, plane, shapes, sphere,
    torus, vec3,
};

use crate::support::{Dice, Memory, Picture, SMALL, Shot, fixed, for_seeds};

static TEXELS: [u16; 16] = [
    0xf800, 0x07e0, 0x001f, 0xffff, 0x8410, 0xffe0, 0x07ff, 0xf81f, 0x4208, 0xfd20, 0x2589, 0x9cd3,
    0x781f, 0xafe5, 0x7be0, 0x03ef,
];
static SHARP: Texture = Texture::new(4, 4, Texels::Rgb565(&TEXELS)).unwrap();
static SOFT: Texture = SHARP.with_filter(Filter::Bilinear);

pub static LIGHTS: [Light; 3] = [
    Light::ambient(Rgb888::new(60, 60, 70)),
    Light::directional(Rgb888::new(150, 140, 120), vec3!(-1, -2, -1)),
    Light::point(Rgb888::new(90, 160, 250), vec3!(1, 1, 2), attenuation!(1, 0.1, 0.05)),
];

/// A heap of shapes in every kind of material, and some lines, through which the camera cuts.
pub struct Jumble {
    pub camera: Camera,
    pub objects: Vec<(Mesh<'static>, Material<'static>, Transform)>,
    lines: Vec<(Vec3, Vec3, Rgb888)>,
}

impl Jumble {
    pub fn new(dice: &mut Dice) -> Self {
        let meshes = [shapes::CUBE, plane!(3), sphere!(10, 6), cylinder!(7), torus!(8, 5, 0.3)];
        let shadings = [Shading::Constant, Shading::Flat, Shading::Gouraud, Shading::Wireframe];
        let object = |dice: &mut Dice| {
            let mut material = Material::new(dice.pick(&shadings), dice.color());
            material.two_sided = dice.one_in(3);
            let material = dice.pick(&[
                material,
                material.with_specular(Rgb888::WHITE, fx!(9)),
                material.with_texture(&SHARP),
                material.with_texture(&SOFT),
            ]);
            let scale = if dice.one_in(2) { Vec3::ONE } else { fixed(dice.point(3.0)) };
            let pose = Transform::new(fixed(dice.point(3.0)), dice.rotation(), scale);
            (dice.pick(&meshes), material, pose)
        };
        let line = |dice: &mut Dice| (fixed(dice.point(5.0)), fixed(dice.point(5.0)), dice.color());
        let camera = Shot::random(dice, SMALL, 5.0).camera();
        Self { camera, objects: dice.several(8, object), lines: dice.several(4, line) }
    }

    pub fn draw(&self, frame: &mut Frame) {
        for (mesh, material, pose) in &self.objects {
            frame.draw_mesh(mesh, material, *pose);
        }
        for &(from, to, color) in &self.lines {
            frame.line(from, to, color);
            frame.point(from.lerp(Vec3::ZERO, fx!(0.5)), color);
            let stroke = Stroke::new(color).with_width(Fx::from_num(color.r()) / 32);
            let points =
                [(to, color), (to.lerp(Vec3::X, fx!(0.6)), Rgb888::WHITE), (Vec3::Y, color)];
            frame.polyline(points, &stroke, Transform::IDENTITY);
        }
    }

    pub fn picture(&self, mut memory: Memory, size: Size) -> Picture {
        memory.draw(size, &self.camera, &LIGHTS, |frame| self.draw(frame))
    }
}

#[test]
fn every_band_height_gives_the_same_bits() {
    for_seeds(3, |dice| {
        let (jumble, size) = (Jumble::new(dice), Size::new(61, 47));
        let whole = jumble.picture(Memory::ample(), size);
        for rows in 1..=size.height {
            let mut renderer: Renderer = Renderer::new();
            renderer.set_band_rows(rows);
            let mut pixels = vec![0; whole.pixels.len()];
            let scene = |frame: &mut Frame| jumble.draw(frame);
            renderer.render_to_buffer(&mut pixels, size, &jumble.camera, &LIGHTS, scene).unwrap();
            whole.assert_same(&pixels, rows);
        }
    });
}

#[test]
fn any_list_gives_the_same_bits_and_counts() {
    for_seeds(100, |dice| {
        let (jumble, size) =
            (Jumble::new(dice), Size::new(1 + dice.below(150), 1 + dice.below(150)));
        let (words, rows) = (dice.magnitude(128.0, 4000.0) as usize, 1 + dice.below(40));
        let whole = jumble.picture(Memory::ample(), size);
        let cramped = jumble.picture(Memory::new(words, rows), size);
        whole.assert_same(&cramped.pixels, (size, words, rows));
        assert_eq!(whole.counts(), cramped.counts());
        assert!(cramped.stats.list_bytes as usize <= 4 * words);
        assert!(whole.stats.list_bytes as usize <= 4 * words || cramped.stats.passes > 1);
    });
}

#[test]
fn a_renderer_of_any_size_gives_the_same_bits_and_counts() {
    fn check<const BYTES: usize>(jumble: &Jumble, whole: &Picture) {
        let (mut renderer, size) = (Renderer::<BYTES>::new(), whole.size);
        // Whether a frame starts with a survey depends on the one before.
        for _ in 0..2 {
            let (mut pixels, scene) =
                (vec![0; whole.pixels.len()], |frame: &mut Frame| jumble.draw(frame));
            let stats =
                renderer.render_to_buffer(&mut pixels, size, &jumble.camera, &LIGHTS, scene);
            whole.assert_same(&pixels, (size, BYTES));
            assert_eq!(whole.counts(), Picture { size, pixels, stats: stats.unwrap() }.counts());
        }
    }
    for_seeds(30, |dice| {
        let (jumble, size) =
            (Jumble::new(dice), Size::new(1 + dice.below(100), 1 + dice.below(300)));
        let whole = jumble.picture(Memory::ample(), size);
        check::<1200>(&jumble, &whole);
        check::<5000>(&jumble, &whole);
        check::<20_000>(&jumble, &whole);
    });
}

#[test]
fn no_list_is_filled_in_vain_after_a_frame_that_did_not_fit() {
    let (camera, size) = (Camera::look_at(vec3!(0, 0, 12), Vec3::ZERO), Size::new(320, 240));
    let (mut renderer, mut pixels) = (<Renderer>::new(), vec![0; 320 * 240]);
    let material = Material::gouraud(Rgb888::WHITE);
    let mut passes = |balls: i16| {
        let scene = |frame: &mut Frame| {
            for ball in 0..balls {
                let [x, y, z] = [ball % 6 * 2 - 5, ball / 6 % 6 * 2 - 5, -(ball / 36)];
                let place = Vec3::new(x.into(), y.into(), z.into());
                frame.draw_mesh(&sphere!(10, 6), &material, Transform::at(place));
            }
        };
        renderer.render_to_buffer(&mut pixels, size, &camera, &LIGHTS, scene).unwrap().passes
    };
    let [cold, _, sparse, sudden, second] = [108, 20, 20, 108, 108].map(&mut passes);
    assert!(1 < second && second < sudden, "{sudden} passes, then {second}");
    assert_eq!((cold, sparse), (second, 1));
}

#[test]
fn no_region_loses_a_line() {
    for_seeds(100, |dice| {
        let (reach, size) = (dice.magnitude(0.02, 300.0), Size::new(20, 1 + dice.below(1024)));
        let camera = Shot::random(dice, size, reach).camera();
        let camera = dice.pick(&[camera, camera.antialiased()]);
        let line = |dice: &mut Dice| {
            let (from, length) = (dice.point(reach), dice.magnitude(0.001, 50.0));
            let length = dice.pick(&[length, length, 0.0]);
            (fixed(from), fixed(from + dice.point(reach * length)), dice.color())
        };
        let lines: Vec<_> = (0..600).map(|_| line(dice)).collect();
        let scene = |frame: &mut Frame| lines.iter().for_each(|&(a, b, c)| frame.line(a, b, c));
        let whole = Memory::ample().draw(size, &camera, &[], scene);
        let cramped = Memory::new(128, 1 + dice.below(9)).draw(size, &camera, &[], scene);
        whole.assert_same(&cramped.pixels, size);
    });
}

#[test]
fn more_objects_than_a_frame_remembers_are_all_drawn_and_counted() {
    for_seeds(30, |dice| {
        let (reach, size) = (dice.magnitude(0.05, 3000.0), Size::new(40, 1 + dice.below(1024)));
        let camera = Shot::random(dice, size, reach).camera();
        let camera = dice.pick(&[camera, camera.antialiased()]);
        let cube = |dice: &mut Dice| {
            let (grid, color) = (shapes::CUBE.grid, dice.color());
            let origin = dice.pick(&[Vec3::ZERO, vec3!(3, -1, 2)]);
            let scale = fixed(dice.point(1.0).signum() * reach * dice.magnitude(0.001, 0.1));
            (
                Mesh { grid: Grid { origin, ..grid }, ..shapes::CUBE },
                dice.pick(&[Material::flat(color), Material::wireframe(color)]),
                Transform::new(fixed(dice.point(reach)), dice.rotation(), scale),
            )
        };
        let cubes: Vec<_> = (0..400).map(|_| cube(dice)).collect();
        let scene = |frame: &mut Frame| {
            cubes.iter().for_each(|(mesh, material, pose)| frame.draw_mesh(mesh, material, *pose));
        };
        let whole = Memory::ample().draw(size, &camera, &LIGHTS, scene);
        let cramped = Memory::new(400, 1 + dice.below(9)).draw(size, &camera, &LIGHTS, scene);
        whole.assert_same(&cramped.pixels, size);
        assert_eq!(whole.counts(), cramped.counts());
    });
}

#[test]
fn the_first_of_equal_depths_shows_however_the_list_is_split() {
    let camera = Camera::look_at(vec3!(1, 2, 2), Vec3::ZERO);
    let scene = |copies| {
        move |frame: &mut Frame| {
            for color in [Rgb888::RED, Rgb888::GREEN, Rgb888::BLUE].into_iter().take(copies) {
                frame.draw_mesh(&plane!(6), &Material::constant(color), Transform::IDENTITY);
            }
        }
    };
    let first = Picture::of(SMALL, &camera, &[], scene(1));
    assert!(first.pixels.contains(&0xf800));
    for (words, rows) in [(1 << 14, 48), (Memory::FEWEST_WORDS, 48), (400, 3)] {
        let all = Memory::new(words, rows).draw(SMALL, &camera, &[], scene(3));
        first.assert_same(&all.pixels, (words, rows));
    }
}

#[test]
fn a_hundred_textures_in_ram_are_all_drawn() {
    let texels: Vec<[u16; 1]> = (1..=100).map(|color| [color * 601]).collect();
    let textures: Vec<_> =
        texels.iter().map(|texel| Texture::new(1, 1, Texels::Rgb565(texel)).unwrap()).collect();
    let shot = Shot::in_pixels(Size::new(200, 2));
    let picture = Memory::ample().draw(shot.size, &shot.camera(), &[], |frame| {
        for (column, texture) in (0..).zip(&textures) {
            let pose = Transform::at(fixed(shot.point(f64::from(2 * column + 1), 1.0, 5.0)));
            let material = Material::constant(Rgb888::WHITE).with_texture(texture);
            frame.draw_mesh(&shapes::CUBE, &material, pose);
        }
    });
    let expected: Vec<u16> = picture.places().map(|(x, _)| texels[x as usize / 2][0]).collect();
    picture.assert_same(&expected, "textures");
}

#[test]
fn a_renderer_keeps_nothing_from_one_frame_to_the_next() {
    for_seeds(5, |dice| {
        let mut renderer = Renderer::<4000>::new();
        for size in [SMALL, Size::new(33, 70), SMALL] {
            let jumble = Jumble::new(dice);
            let mut pixels = vec![0; (size.width * size.height) as usize];
            let scene = |frame: &mut Frame| jumble.draw(frame);
            renderer.render_to_buffer(&mut pixels, size, &jumble.camera, &LIGHTS, scene).unwrap();
            jumble.picture(Memory::ample(), size).assert_same(&pixels, size);
        }
    });
}
