//! What a frame borrows: textures, materials and shaders.

use core::hint::black_box;

use embedded_graphics::pixelcolor::raw::RawU16;
use fixel::*;

use crate::Wild;
use crate::shader::Shader;

const TEXELS: usize = 1024;

/// Noise, with each texel made by `$texel` from a word.
macro_rules! noise {
    ($zero:expr, $texel:expr) => {{
        let (mut texels, mut i) = ([$zero; TEXELS], 0);
        while i < TEXELS {
            texels[i] = $texel((i as u32 * 40_503).wrapping_mul(0x9e37_79b9).rotate_left(13));
            i += 1;
        }
        texels
    }};
}

static COLORS: [u16; TEXELS] = noise!(0, low_half);
static INDICES: [u8; TEXELS] = noise!(0, low_byte);
static NORMALS: [[u8; 3]; TEXELS] = noise!([0; 3], low_bytes);

const fn low_half(word: u32) -> u16 {
    word as u16
}

const fn low_byte(word: u32) -> u8 {
    word as u8
}

const fn low_bytes(word: u32) -> [u8; 3] {
    let [x, y, z, _] = word.to_le_bytes();
    [x, y, z]
}

static BLANK: Texture = Texture::new(1, 1, Texels::Rgb565(&[0xffff])).unwrap();

pub struct Props<'a> {
    pub materials: [Material<'a>; 3],
    pub texture: &'a Texture<'a>,
    /// One without alpha or mipmaps.
    pub plain_texture: &'a Texture<'a>,
    pub sky: &'a CubeMap<'a>,
    pub shader: &'a Shader,
}

/// Lends props to `work`.
#[inline(never)]
pub fn with<R>(wild: &mut Wild, work: impl for<'a> FnOnce(&mut Wild, &'a Props<'a>) -> R) -> R {
    let (procedural, mut baked) = (procedural(wild), [0; 64]);
    let [width, height] = wild.array(|wild| if wild.now() { wild.word() as u32 } else { 8 });
    let baked = procedural.bake(width, height, &mut baked).unwrap_or(BLANK);
    let plain: [_; 3] = wild.array(texture);
    let mipmapped = texture(wild).with_mipmap(&plain[0]);
    let textures = [
        texture(wild),
        baked,
        // One that is its own alpha has the same layout.
        if wild.one_in(3) { texture(wild) } else { plain[1] }.with_alpha(&plain[1]),
        texture(wild).with_mipmap(&mipmapped).with_alpha(&plain[2]),
    ];
    let sky = CubeMap::new(wild.array(texture));
    let projector = Projector {
        aspect: wild.fx(0, 2),
        ..Projector::look_at(wild.vec3(4), wild.vec3(1), wild.angle())
    };
    let stripes = |[u, v]: Uv| Rgb565::from(RawU16::new(((u.to_bits() ^ v.to_bits()) >> 8) as u16));
    let patterns: [&dyn Pattern; 2] = [&procedural, &stripes];

    let stages: [_; 9] = wild.array(|wild| stage(wild, &textures, &patterns, &sky, &projector));
    let normal_map = normal_map(wild);
    let some_stages = wild.few(&stages);
    let look = Look::from_slice(wild.few(some_stages)).unwrap_or(Look::new(&[]));
    let looks = [look, normal_map.as_ref().map_or(look, |map| look.with_normal_map(map))];
    let materials = wild.array(|wild| material(wild, &textures, &looks));
    let shader = Shader { raster: raster(wild), two_sided: wild.one_in(2) };
    let (texture, plain_texture) = (wild.one_of(&textures), &textures[0]);
    let props = Props { materials, texture, plain_texture, sky: &sky, shader: &shader };
    work(wild, &props)
}

fn sides(wild: &mut Wild) -> (u32, u32) {
    if wild.now() && wild.one_in(8) {
        return (wild.word() as u32, wild.word() as u32);
    }
    let width_bits = wild.below(11);
    (1 << width_bits, 1 << wild.below(11 - width_bits))
}

fn filter(wild: &mut Wild) -> Filter {
    wild.pick([Filter::Nearest, Filter::Bilinear])
}

fn wrap(wild: &mut Wild) -> Wrap {
    wild.pick([Wrap::Repeat, Wrap::Clamp])
}

/// The end of `texels`, so that reading past a texture is reading past its array.
fn last<T>(texels: &[T], count: u32) -> &[T] {
    black_box(texels.get(texels.len().saturating_sub(count as usize)..).unwrap_or_default())
}

#[inline(never)]
fn texture(wild: &mut Wild) -> Texture<'static> {
    let ((width, height), palette) = (sides(wild), last(&COLORS, wild.below(300)));
    let count = width.wrapping_mul(height);
    let texels = match wild.below(4) {
        0 => Texels::Indexed8 { indices: wild.most(last(&INDICES, count)), palette },
        1 => Texels::Indexed4 { indices: wild.most(last(&INDICES, count.div_ceil(2))), palette },
        _ => Texels::Rgb565(wild.most(last(&COLORS, count))),
    };
    let texture = Texture::new(width, height, texels).unwrap_or(BLANK).with_filter(filter(wild));
    texture.with_wraps(wrap(wild), wrap(wild))
}

fn normal_map(wild: &mut Wild) -> Option<NormalMap<'static>> {
    let (width, height) = sides(wild);
    let map = NormalMap::new(width, height, wild.most(last(&NORMALS, width.wrapping_mul(height))))?;
    let space = wild.pick([NormalSpace::Tangent, NormalSpace::Object]);
    Some(map.with_space(space).with_filter(filter(wild)).with_wraps(wrap(wild), wrap(wild)))
}

fn procedural(wild: &mut Wild) -> Procedural {
    let (colors, count) = (wild.array(Wild::color), wild.byte());
    match wild.below(5) {
        0 => Procedural::checker(colors, count),
        1 => Procedural::gradient(colors),
        2 => Procedural::noise(colors, count),
        3 => Procedural::marble(colors, count),
        _ => Procedural::wood(colors, count),
    }
}

#[inline(never)]
fn stage<'a>(
    wild: &mut Wild,
    textures: &'a [Texture; 4],
    patterns: &[&'a dyn Pattern; 2],
    sky: &'a CubeMap,
    projector: &'a Projector,
) -> TextureStage<'a> {
    use Operation::*;
    let texture = wild.one_of(textures);
    let stage = match wild.below(8) {
        0 => TextureStage::light_map(texture),
        1 => TextureStage::detail_map(texture, wild.fx(0, 9)),
        2 => TextureStage::pattern(*wild.one_of(patterns)),
        3 => TextureStage::cube_map(sky),
        4 => TextureStage::sphere_map(texture),
        5 => TextureStage::projected(texture, projector),
        6 => TextureStage::new(texture).on_second_uvs().with_tiling(wild.uv(), wild.uv()),
        _ => TextureStage::new(texture),
    };
    let share = wild.fx(0, 1);
    let operations = [Replace, Modulate, Modulate2x, Add, Blend(share), BlendByAlpha, Dot3];
    if wild.one_in(2) { stage.with_operation(wild.pick(operations)) } else { stage }
}

fn raster(wild: &mut Wild) -> Raster {
    let [depth_test, depth_write] = wild.array(|wild| !wild.one_in(4));
    let [alpha_test, bias] = wild.array(|wild| if wild.one_in(3) { wild.byte() } else { 0 });
    Raster { blend: wild.blend(), alpha_test, depth_test, depth_write, depth_bias: bias as i8 }
}

#[inline(never)]
fn material<'a>(wild: &mut Wild, textures: &'a [Texture; 4], looks: &'a [Look; 2]) -> Material<'a> {
    use Shading::*;
    let shading = wild.pick([Constant, Flat, Flat, Gouraud, Gouraud, PerPixel, Wireframe]);
    let mut material = Material::new(shading, wild.color());
    material.two_sided = wild.one_in(2);
    if wild.one_in(2) {
        material = material.with_specular(wild.color(), wild.fx(0, 50));
    }
    material = match wild.below(3) {
        0 => material,
        1 => material.with_texture(wild.one_of(textures)),
        _ => material.with_look(wild.one_of(looks)),
    };
    if wild.one_in(6) {
        material = material.dithered();
    }
    match wild.below(11) {
        0 => material.with_opacity(wild.byte()),
        1 => material.with_blend(wild.blend()),
        2 => material.with_alpha_test(wild.byte()),
        3 => material.with_raster(raster(wild)),
        4 => material.with_texture(&textures[2]).with_alpha_test(wild.byte()),
        _ => material,
    }
}
