//! Reading a texture at the ratios of three values: a cube map, or a projector's image.

use core::mem;
use core::slice;

use super::sampling::{sample, sample_patch};
use crate::arch::{self, Channel, Division, Divisor, RayRamp};
use crate::math::wide::{leading_zeros, magnitude, mul_short};
use crate::math::{Gradient, each};
use crate::raster::{Fragments, Triangle, Varyings, homogeneous};
use crate::scene::{CubeMap, Texels, Texture};

/// Three values that are linear over the screen, within 2^29.
pub type Rays = [Gradient; 3];

/// Reads a texture that fills the square frustum of rays that are right, down and ahead.
pub(super) fn sample_frustum(
    texture: &Texture,
    [right, down, ahead]: &Rays,
    fragments: &mut Fragments,
) {
    // From -1 to 1, a ratio runs over the texture.
    let channel = |numerator: &Gradient| Channel { numerator: *numerator, shift: 15, base: 0x8000 };
    sample(
        texture,
        &Varyings {
            divisor: Some(Divisor::new(*ahead)),
            channels: [channel(right), channel(down)],
        },
        fragments,
    );
}

/// Calls `shade` with the fragments that lie within the frustum of the rays in `slot`.
pub(super) fn within_frustum(
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
    shade: &mut dyn FnMut(&mut Fragments),
) {
    let [a, b, c] = outcodes(triangle, slot);
    if a | b | c == 0 {
        shade(fragments);
    } else if a & b & c == 0 {
        let rays = &homogeneous(triangle, slot);
        let outcode = &|x, y| outcode(each!(|axis| rays[axis].at(x, y)));
        fragments.classify([crate::MAX_SIDE as usize, 1], Some(0), outcode, &mut |_, inside| {
            shade(inside)
        });
    }
}

/// Whether all of the face does.
#[inline(always)]
pub(super) fn is_inside(triangle: &Triangle, slot: usize) -> bool {
    let [a, b, c] = outcodes(triangle, slot);
    a | b | c == 0
}

#[inline(never)]
fn outcodes(triangle: &Triangle, slot: usize) -> [u32; 3] {
    let parts = each!(|axis| triangle.face.varying(slot + axis));
    each!(|corner| outcode(each!(|axis| parts[axis][corner])))
}

/// A bit for each side of the frustum that a ray is outside.
#[inline(always)]
fn outcode([right, down, ahead]: [i32; 3]) -> u32 {
    let sides = |along: i32| {
        ahead.wrapping_sub(along) as u32 >> 31 << 1 | ahead.wrapping_add(along) as u32 >> 31
    };
    sides(down) << 2 | sides(right)
}

/// The face of a cube that a direction meets: +X, -X, +Y, -Y, +Z or -Z.
#[inline(always)]
fn cube_face(direction: [i32; 3]) -> u32 {
    let [x, y, z] = each!(|axis| magnitude(direction[axis]));
    let face = |axis: usize| 2 * axis as u32 + u32::from(direction[axis] < 0);
    match () {
        () if x >= y.max(z) => face(0),
        () if y >= z => face(1),
        () => face(2),
    }
}

/// A direction as right, down and ahead for a face of a cube, as OpenGL lays them out.
#[inline(always)]
fn on_face(face: usize, [x, y, z]: [i32; 3]) -> [i32; 3] {
    let minus = i32::wrapping_neg;
    match face {
        0 => [minus(z), minus(y), x],
        1 => [z, minus(y), minus(x)],
        2 => [x, z, y],
        3 => [x, minus(z), minus(y)],
        4 => [x, minus(y), z],
        _ => [minus(x), minus(y), minus(z)],
    }
}

/// Reads one face of a cube in these directions.
#[inline(never)]
fn sample_face(cube: &CubeMap, face: u32, directions: &Rays, fragments: &mut Fragments) {
    let face = (face as usize).min(5);
    let part = |of: fn(&Gradient) -> i32| on_face(face, each!(|axis| of(&directions[axis])));
    let [origin, dx, dy] = [part(|it| it.origin), part(|it| it.dx), part(|it| it.dy)];
    sample_frustum(
        &cube.faces()[face],
        &each!(|i| Gradient { origin: origin[i], dx: dx[i], dy: dy[i] }),
        fragments,
    );
}

/// Sets the fragments to what `directions` in the world meet on a cube.
pub fn sample_cube(cube: &CubeMap, directions: &Rays, fragments: &mut Fragments) {
    let face = &|x, y| cube_face(each!(|axis| directions[axis].at(x, y)));
    fragments.classify([crate::MAX_SIDE as usize, 1], None, face, &mut |face, fragments| {
        sample_face(cube, face, directions, fragments)
    });
}

/// Sets the fragments to what a face's `rays` meet on a cube's six `faces`, or on a single one.
///
/// Rays that a curved surface reflects turn too fast for parabolas, so this divides at each pixel.
/// The faces must be [packed](Texture::is_packed).
#[inline(never)]
pub(super) fn sample_each_ray(faces: &[Texture], rays: &Rays, fragments: &mut Fragments) {
    fragments.for_each(|run, mut pixels| {
        let mut x = run.x;
        while !pixels.is_empty() {
            let mut ramp =
                RayRamp { start: each!(|i| rays[i].at(x, run.y)), step: each!(|i| rays[i].dx) };
            let face = if faces.len() == 6 { turn_to_face(&mut ramp) } else { 0 };
            let count =
                faces.get(face).map_or(0, |face| fetch_rays(face, &mut ramp, pixels)).max(1);
            (pixels, x) =
                (mem::take(&mut pixels).get_mut(count..).unwrap_or_default(), x + count as i32);
        }
    });
}

/// Turns directions into the axes of the face that the first meets, and returns that.
#[inline(always)]
fn turn_to_face(ramp: &mut RayRamp) -> usize {
    let face = cube_face(ramp.start) as usize;
    (ramp.start, ramp.step) = (on_face(face, ramp.start), on_face(face, ramp.step));
    face
}

/// Sets one or more pixels, and returns how many.
#[inline(always)]
fn fetch_rays(face: &Texture, ramp: &mut RayRamp, mut pixels: &mut [u16]) -> usize {
    // From -1 to 1, a ratio runs over the texture.
    let down = (32 - RayRamp::BITS).saturating_sub(leading_zeros(ramp.start[2] as u32));
    let scaled = |[right, below, ahead]: [i32; 3]| {
        [right.wrapping_add(ahead) >> down, below.wrapping_add(ahead) >> down, ahead >> down]
    };
    (ramp.start, ramp.step) = (scaled(ramp.start), scaled(ramp.step));
    loop {
        match fetch_packed(face, ramp, pixels) {
            0 if confine(ramp) => pixels = pixels.get_mut(..1).unwrap_or_default(),
            count => return count,
        }
    }
}

/// Mends a ray that is very short, or that rounding has taken just off the face. Says whether it has
/// changed.
#[inline(never)]
fn confine(ramp: &mut RayRamp) -> bool {
    let ahead = ramp.start[2].clamp(1, (1 << RayRamp::BITS) - 1);
    let up = leading_zeros(ahead as u32).saturating_sub(32 - RayRamp::BITS);
    let confined =
        |part: i32| (part.clamp(0, 2 * ahead) << up).min((ahead << up) * 2 - (ahead << up >> 8));
    let start = [confined(ramp.start[0]), confined(ramp.start[1]), ahead << up];
    mem::replace(&mut ramp.start, start) != start
}

#[inline(always)]
fn fetch_packed(face: &Texture, ramp: &RayRamp, pixels: &mut [u16]) -> usize {
    // SAFETY: a packed image has a colour for every index.
    unsafe {
        match face.texels() {
            _ if pixels.is_empty() => 0,
            Texels::Rgb565(_) => arch::fetch_rays::<16>(face.image(), ramp, pixels),
            Texels::Indexed8 { .. } => arch::fetch_rays::<8>(face.image(), ramp, pixels),
            Texels::Indexed4 { .. } => arch::fetch_rays::<4>(face.image(), ramp, pixels),
        }
    }
}

/// Sets the fragments to what the rays in `slot` meet on a [packed](Texture::is_packed) texture.
///
/// A face inside the frame is an ordinary textured one, with its 1/w multiplied by the ray's length
/// ahead.
#[inline(never)]
pub(super) fn sample_slide(
    texture: &Texture,
    triangle: &Triangle,
    slot: usize,
    fragments: &mut Fragments,
) {
    let (rays, reciprocals) =
        (each!(|axis| triangle.face.varying(slot + axis)), triangle.reciprocal_ws());
    let (mut uv, mut q) = ([[0; 3]; 2], [0; 3]);
    let zeros = leading_zeros((reciprocals[0] | reciprocals[1] | reciprocals[2]) as u32) & 31;
    for corner in 0..3 {
        let ahead = rays[2][corner].clamp(1, (1 << 30) - 1);
        let division = Division::by(ahead);
        for (uv, along) in uv.iter_mut().zip(&rays) {
            uv[corner] = 0x8000
                + (division.of(along[corner].clamp(-ahead, ahead) << (division.zeros - 1) >> 1)
                    >> 14);
        }
        q[corner] = mul_short(ahead, ((reciprocals[corner] as u32) << zeros >> 17) as i16);
    }
    let sampler = texture
        .repeating_over(&mut { uv })
        .filter(|_| Texture::holds(&uv) && q.iter().all(|&q| q > 1 << 14));
    // SAFETY: the sampler is the texture's own.
    let sample = |it| unsafe { sample_patch((texture, it), triangle, &uv, &q, fragments) };
    if !sampler.is_some_and(sample) {
        sample_each_ray(slice::from_ref(texture), &homogeneous(triangle, slot), fragments);
    }
}
