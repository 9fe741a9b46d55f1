//! Reading a texture: every format, wrap mode and size against the texel that `f64` maths names.

use embedded_graphics::prelude::Size;
use fixel::*;

use crate::support::{Dice, Memory, Shot, for_seeds};

/// One image in the three formats.
struct Image {
    size: [u32; 2],
    palette: Vec<u16>,
    indices: Vec<u8>,
    pairs: Vec<u8>,
    colors: Vec<u16>,
}

impl Image {
    fn random(dice: &mut Dice) -> Self {
        let size = [(); 2]
            .map(|()| if dice.one_in(4) { 1 + dice.below(300) } else { 1 << dice.below(10) });
        Self::of_size(size, dice)
    }

    fn of_size(size: [u32; 2], dice: &mut Dice) -> Self {
        let palette = dice.several(16, |dice| dice.bits() as u16);
        let indices = dice.several((size[0] * size[1]) as usize, |dice| dice.below(16) as u8);
        let pairs = indices.chunks(2).map(|pair| pair[0] << 4 | pair[pair.len() - 1]).collect();
        let colors = indices.iter().map(|&index| palette[usize::from(index)]).collect();
        Self { size, palette, indices, pairs, colors }
    }

    /// The texel under a pixel, where the image fills a square of that `side`.
    fn stretched(&self, side: u32, x: u32, y: u32) -> u16 {
        self.colors[(y * self.size[1] / side * self.size[0] + x * self.size[0] / side) as usize]
    }

    fn textures(&self) -> [Texture<'_>; 3] {
        let palette = &self.palette;
        [
            Texels::Rgb565(&self.colors),
            Texels::Indexed8 { indices: &self.indices, palette },
            Texels::Indexed4 { indices: &self.pairs, palette },
        ]
        .map(|texels| Texture::new(self.size[0], self.size[1], texels).unwrap())
    }
}

fn along(texture: &Texture, path: &[Ramp; 2]) -> [u16; 16] {
    let mut pixels = [0; 16];
    texture.sample(path, &mut pixels);
    pixels
}

/// A straight path that starts within three tiles. It keeps off the lines between texels, where
/// a carry between packed coordinates may tip a point either way.
fn any_path(dice: &mut Dice) -> [Ramp; 2] {
    let mut coordinate = |reach: u32| (dice.below(2 * reach) as i32 - reach as i32) * 16;
    [(); 2].map(|()| Ramp { value: coordinate(3 << 12) + 8, step: coordinate(1 << 9), bend: 0 })
}

#[test]
fn each_format_and_wrap_mode_gives_the_texel_under_the_point() {
    for_seeds(200, |dice| {
        let image = Image::random(dice);
        let wraps = [(); 2].map(|()| dice.pick(&[Wrap::Repeat, Wrap::Clamp]));
        let path = any_path(dice);
        let expected: [u16; 16] = std::array::from_fn(|pixel| {
            let [column, row] = [0, 1].map(|axis| {
                let (Ramp { value, step, .. }, size) = (path[axis], f64::from(image.size[axis]));
                let texel = (f64::from(value + step * pixel as i32) / 65536.0 * size).floor();
                match wraps[axis] {
                    Wrap::Repeat => texel.rem_euclid(size) as u32,
                    Wrap::Clamp => texel.clamp(0.0, size - 1.0) as u32,
                }
            });
            image.colors[(row * image.size[0] + column) as usize]
        });
        for texture in image.textures() {
            assert_eq!(along(&texture.with_wraps(wraps[0], wraps[1]), &path), expected);
        }
    });
}

#[test]
fn another_palette_recolours_a_texture_if_it_is_as_long() {
    for_seeds(20, |dice| {
        let (image, path) = (Image::random(dice), any_path(dice));
        let negative: Vec<u16> = image.palette.iter().map(|color| !color).collect();
        let [direct, indexed @ ..] = image.textures();
        assert!(direct.with_palette(&negative).is_none());
        for texture in indexed {
            let expected = along(&direct, &path).map(|color| !color);
            assert_eq!(along(&texture.with_palette(&negative).unwrap(), &path), expected);
            assert!(texture.with_palette(&negative[1..]).is_none());
        }
    });
}

#[test]
fn an_alpha_test_keeps_the_colour_and_depth_of_just_the_texels_that_pass() {
    const SIDE: u32 = 64;
    let size = Size::new_equal(SIDE);
    let at = |z| Transform::new(Vec3::Z * z, Rotation::x(deg!(90)), Vec3::splat(fx!(32)));
    for_seeds(200, |dice| {
        let sides = |dice: &mut Dice| [(); 2].map(|()| 1 << dice.below(6));
        let colors = Image::of_size(sides(dice), dice);
        let alphas = Image::of_size(if dice.one_in(3) { sides(dice) } else { colors.size }, dice);
        let wrap = dice.pick(&[Wrap::Repeat, Wrap::Clamp]);
        let alpha = dice.pick(&alphas.textures()).with_wrap(wrap);
        let texture = dice.pick(&colors.textures()).with_alpha(&alpha).with_wrap(wrap);
        let least = dice.bits() as u8;
        let leaves =
            Material::constant(Rgb888::WHITE).with_texture(&texture).with_alpha_test(least);
        let picture = Memory::ample().draw(size, &Shot::in_pixels(size).camera(), &[], |frame| {
            frame.draw_mesh(&shapes::PLANE, &leaves, at(fx!(-5)));
            frame.draw_mesh(&shapes::PLANE, &Material::constant(Rgb888::RED), at(fx!(-6)));
        });
        for (x, y) in picture.places() {
            let level = f64::from(alphas.stretched(SIDE, x, y) >> 5 & 63) * 255.0 / 63.0;
            let expected =
                if level >= f64::from(least) { colors.stretched(SIDE, x, y) } else { 0xf800 };
            assert!(
                picture.at(x, y) == expected || (level - f64::from(least)).abs() < 1.0,
                "{x} {y}"
            );
        }
    });
}
