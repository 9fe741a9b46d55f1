//! One step in building a surface's colour.

use core::fmt;

use super::image::{BoundImage, Fetch, StageImage, texture_fetch};
use super::operation::{Combine, Operation};
use super::projective;
use super::sampling;
use super::texgen::{self, TexGen, Tiling};
use crate::math::Fx;
use crate::raster::{Fragments, Triangle, homogeneous};
use crate::scene::{CubeMap, Pattern, Projector, Texture, Uv, Wrap};

/// Calls a function with those fragments that have texels.
type Reach = fn(&BoundImage, &mut Fragments, &mut dyn FnMut(&mut Fragments));

/// An image, where it is read, and what it does to the colour so far: one step of a
/// [`Look`](super::Look). Its filter and wrap mode are those of its [`Texture`].
#[derive(Clone, Copy)]
pub struct TextureStage<'a> {
    image: StageImage<'a>,
    pub(super) projector: Option<&'a Projector>,
    pub(super) texgen: &'static TexGen,
    pub(super) tiling: Tiling,
    pub(super) operation: Operation,
    fetch: Fetch,
    /// Unless it has a texel for every pixel.
    reach: Option<Reach>,
    combine: Combine,
}

impl<'a> TextureStage<'a> {
    #[inline(always)]
    const fn of(image: StageImage<'a>, texgen: &'static TexGen, fetch: Fetch) -> Self {
        let (operation, tiling) = (Operation::Modulate, Tiling::NONE);
        Self {
            image,
            projector: None,
            texgen,
            tiling,
            operation,
            fetch,
            reach: None,
            combine: operation.combiner(),
        }
    }

    /// A texture at the mesh's texture coordinates. Like every stage, it modulates by default.
    #[inline(always)]
    pub const fn new(texture: &'a Texture<'a>) -> Self {
        Self::of(
            StageImage::Texture(texture),
            &texgen::UVS,
            texture_fetch(sampling::has_mipmaps(texture)),
        )
    }

    /// As [`new`](Self::new), for listing alone: it cannot read the texture.
    #[inline(always)]
    pub(super) const fn coordinates_of(texture: &'a Texture<'a>) -> Self {
        Self::of(StageImage::Texture(texture), &texgen::UVS, |_, _| {})
    }

    /// Light that was worked out beforehand, at the mesh's second texture coordinates.
    #[inline(always)]
    pub const fn light_map(texture: &'a Texture<'a>) -> Self {
        Self::new(texture).on_second_uvs()
    }

    /// Fine grain about mid-grey, which `repeats` so many times as often as the first texture.
    #[inline(always)]
    pub const fn detail_map(texture: &'a Texture<'a>, repeats: Fx) -> Self {
        Self::new(texture)
            .with_tiling([repeats; 2], [Fx::ZERO; 2])
            .with_operation(Operation::Modulate2x)
    }

    /// A pattern that is worked out for each pixel, at the mesh's texture coordinates.
    #[inline(always)]
    pub const fn pattern(pattern: &'a dyn Pattern) -> Self {
        Self::of(
            StageImage::Pattern(pattern),
            &texgen::UVS,
            |&BoundImage { image, triangle, slot, .. }, fragments| {
                let StageImage::Pattern(pattern) = image else { return };
                sampling::coordinates(triangle, slot)
                    .shade(fragments, |_, uv, pixels| pattern.fill(uv, pixels));
            },
        )
    }

    /// What the surface reflects of the cube around it.
    #[inline(always)]
    pub const fn cube_map(cube: &'a CubeMap<'a>) -> Self {
        Self::of(
            StageImage::Cube(cube),
            &texgen::CUBE,
            |&BoundImage { image, triangle, slot, .. }, fragments| {
                let StageImage::Cube(cube) = image else { return };
                let rays = &homogeneous(triangle, slot);
                if cube.faces().iter().all(Texture::is_packed) {
                    projective::sample_each_ray(cube.faces(), rays, fragments);
                } else {
                    projective::sample_cube(cube, rays, fragments);
                }
            },
        )
    }

    /// What the surface reflects, from a picture of a mirror ball. It is cheaper than a cube map,
    /// but the surroundings turn with the camera.
    #[inline(always)]
    pub const fn sphere_map(texture: &'a Texture<'a>) -> Self {
        Self { texgen: &texgen::SPHERE, ..Self::new(texture) }
    }

    /// An image that `projector` throws. What lies behind it or outside its frame is unchanged.
    #[inline(always)]
    pub const fn projected(texture: &'a Texture<'a>, projector: &'a Projector) -> Self {
        let fetch: Fetch = match texture.is_packed() && texture.alpha().is_none() {
            true => |&BoundImage { image, triangle, slot, .. }, fragments| {
                let StageImage::Texture(texture) = image else { return };
                projective::sample_slide(texture, triangle, slot, fragments);
            },
            false => |&BoundImage { image, triangle, slot, .. }, fragments| {
                let StageImage::Texture(texture) = image else { return };
                // Rounding at the frame's edge must not reach round to the other side.
                projective::sample_frustum(
                    &texture.with_wrap(Wrap::Clamp),
                    &homogeneous(triangle, slot),
                    fragments,
                );
            },
        };
        let reach: Reach = |texels, fragments, inside| {
            projective::within_frustum(texels.triangle, texels.slot, fragments, inside);
        };
        let stage = Self::of(StageImage::Texture(texture), &texgen::PROJECTOR, fetch);
        Self { projector: Some(projector), reach: Some(reach), ..stage }
    }

    /// The stage with another operation.
    #[inline(always)]
    pub const fn with_operation(self, operation: Operation) -> Self {
        Self { operation, combine: operation.combiner(), ..self }
    }

    /// A texture or pattern at the mesh's second coordinates, or its first if it has no others.
    pub const fn on_second_uvs(self) -> Self {
        Self { tiling: Tiling { second: true, ..self.tiling }, ..self }
    }

    /// A texture or pattern with its coordinates multiplied by `scale` and then moved by `offset`.
    pub const fn with_tiling(self, scale: Uv, offset: Uv) -> Self {
        Self { tiling: Tiling { scale, offset, ..self.tiling }, ..self }
    }

    /// Its image over a face that has its coordinates in `slot`.
    #[inline(always)]
    pub(super) fn texels<'t>(&self, triangle: &'t Triangle<'t>, slot: usize) -> BoundImage<'t>
    where
        'a: 't,
    {
        BoundImage { image: self.image, fetch: self.fetch, triangle, slot }
    }

    /// The texels whose green multiplies the surface's alpha, if it has any.
    #[inline(always)]
    pub(super) fn mask<'t>(&self, triangle: &'t Triangle<'t>, slot: usize) -> Option<BoundImage<'t>>
    where
        'a: 't,
    {
        self.texels(triangle, slot).alpha().filter(|_| self.operation != Operation::BlendByAlpha)
    }

    /// Whether it has a texel for every pixel of a face that has its coordinates in `slot`.
    #[inline(always)]
    pub(super) fn covers(&self, triangle: &Triangle, slot: usize) -> bool {
        self.reach.is_none() || projective::is_inside(triangle, slot)
    }

    /// Calls `work` with the fragments that it has `texels` for.
    #[inline(always)]
    pub(super) fn where_it_reaches(
        &self,
        texels: &BoundImage,
        fragments: &mut Fragments,
        mut work: impl FnMut(&mut Fragments),
    ) {
        match self.reach {
            Some(reach) => reach(texels, fragments, &mut work),
            None => work(fragments),
        }
    }

    /// Does its operation to the fragments.
    #[inline(always)]
    pub(super) fn apply(&self, texels: &BoundImage, fragments: &mut Fragments) {
        self.where_it_reaches(texels, fragments, |fragments| {
            (self.combine)(self.operation, texels, fragments)
        });
    }
}

impl fmt::Debug for TextureStage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("TextureStage").field("operation", &self.operation).finish_non_exhaustive()
    }
}
