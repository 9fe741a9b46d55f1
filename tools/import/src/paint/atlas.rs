//! Storing only the texels that faces cover.
//!
//! Each chart is shrunk on its own, so its neighbours in the image never tint it, and packed into a
//! new texture. Where that would be no smaller, the image keeps its layout.

use glam::{Affine2, DVec2, I64Vec2, UVec2};
use image::{RgbaImage, imageops};

use super::Painter;
use super::borders::withdraw;
use super::charts::{self, Chart};
use super::footprint::{Allowance, Footprint, Sampler};
use super::packing::{Packing, pack};
use super::resample::{Window, even_size, texture_size};
use crate::Result;
use crate::asset::{FLIP_V, Map, Material, Vertex, Wrap};
use crate::grouping::group_by;

/// Charts that fit in so many texels are not worth shrinking.
const SMALL_AREA: u32 = 64 * 64;

type MappedFace<'m> = ([&'m Vertex; 3], Footprint);

/// Charts as they will lie in a texture.
struct Atlas {
    charts: Vec<Chart>,
    /// The size in the image of one texel of the texture.
    step: I64Vec2,
    packing: Packing,
}

impl Painter<'_> {
    /// Replaces the image of each material's map in `slot` with one of its final size.
    pub fn trim_images(&mut self, slot: fn(&mut Material) -> &mut Option<Map>) -> Result<()> {
        let users = self.by_material();
        let with_map =
            |(index, faces): (usize, _)| Some((index, (*slot(&mut self.materials[index]))?, faces));
        let users: Vec<(usize, Map, Vec<usize>)> = users.into_iter().filter_map(with_map).collect();
        for (_, users) in
            group_by(users, |(_, map, _)| (map.image, map.wrap, map.has_alpha, map.nearest))
        {
            let sampler = self.sampler(users[0].1)?;
            let all =
                || users.iter().flat_map(|(_, map, faces)| faces.iter().map(|&face| (face, *map)));
            let face = |(face, map)| {
                (self.corners(face), Sampler { map, ..sampler }.footprint(self.corners(face)))
            };
            let faces: Vec<MappedFace> = all().map(face).collect();
            // A normal map shares the coordinates, and mipmaps would outgrow the borders.
            let is_free =
                |user: &(usize, _, _)| self.options.normal_map(&self.materials[user.0]).is_none();
            let movable =
                !self.keeps_textures && !self.options.mipmaps && users.iter().all(is_free);
            let most = self.options.most_texels();

            let Some(atlas) = movable.then(|| Atlas::plan(&faces, &sampler, most)).flatten() else {
                let size = even_size(&sampler, most);
                if self.keeps_textures && size.as_i64vec2().cmpge(sampler.size()).all() {
                    continue;
                }
                let apart = kept_apart(&faces, &sampler, size);
                let window = window(&apart, &sampler);
                let (pixels, moved) = if self.keeps_textures {
                    (sampler.favouring(&window, size), Vec::new())
                } else {
                    let moved = all().zip(faces.iter().zip(&apart));
                    let moved = moved.filter(|(_, (was, now))| was.1.corners != now.corners).map(
                        |((face, map), (_, now))| {
                            let sampler = Sampler { map, ..sampler };
                            (face, map.uv_set, now.corners.map(|at| sampler.coordinates(at)))
                        },
                    );
                    (sampler.trimmed(&window, size, 0), moved.collect())
                };
                for (face, set, uvs) in moved {
                    self.mesh.change_corners(face, |k, mut vertex| {
                        vertex.uv[set] = uvs[k].unwrap_or(vertex.uv[set]);
                        vertex
                    });
                }
                let image = self.add_image(pixels);
                for (index, map, _) in users {
                    *slot(&mut self.materials[index]) = Some(Map { image, ..map });
                }
                continue;
            };
            let (pixels, places) = (atlas.draw(&faces, &sampler), atlas.coordinates(&faces));
            let image = self.add_image(pixels);
            for ((face, map), places) in all().zip(places) {
                self.mesh.change_corners(face, |k, mut vertex| {
                    vertex.uv[map.uv_set] = FLIP_V.transform_point2(places[k].as_vec2());
                    vertex
                });
            }
            let wrap = [if atlas.packing.is_clamped { Wrap::Clamp } else { Wrap::Repeat }; 2];
            for (index, map, _) in users {
                let map = Map { image, wrap, transform: Affine2::IDENTITY, ..map };
                *slot(&mut self.materials[index]) = Some(map);
            }
        }
        Ok(())
    }
}

/// The faces' footprints, with no two charts in one texel of a texture of `size` where they meet.
fn kept_apart(faces: &[MappedFace], sampler: &Sampler, size: UVec2) -> Vec<Footprint> {
    let mut footprints: Vec<Footprint> = faces.iter().map(|face| face.1).collect();
    if size.as_i64vec2().cmplt(sampler.size()).any() {
        for chart in charts::islands(faces, sampler) {
            withdraw(&chart, &mut footprints, sampler, size);
        }
    }
    footprints
}

/// The whole image, and what faces cover of it.
fn window(footprints: &[Footprint], sampler: &Sampler) -> Window {
    let mut allowance = Allowance::new(sampler, footprints.len());
    let footprints = footprints.iter().map(|&footprint| (footprint, I64Vec2::ZERO));
    let used = covered(footprints, sampler.size(), &mut allowance, |x, y| sampler.index(x, y));
    Window { origin: I64Vec2::ZERO, extent: sampler.size(), used }
}

/// Marks the `index` of each texel under some shifted footprints, unless they cover too many.
fn covered(
    footprints: impl Iterator<Item = (Footprint, I64Vec2)>,
    extent: I64Vec2,
    allowance: &mut Allowance,
    index: impl Fn(i64, i64) -> usize,
) -> Option<Vec<bool>> {
    let mut used = vec![false; extent.element_product() as usize];
    for (footprint, shift) in footprints {
        (!footprint.tiles(extent)).then_some(())?;
        for (y, columns) in footprint.rows() {
            allowance.take(&columns).then_some(())?;
            columns.for_each(|x| used[index(x - shift.x, y - shift.y)] = true);
        }
    }
    Some(used)
}

impl Atlas {
    fn plan(faces: &[MappedFace], sampler: &Sampler, most: u32) -> Option<Self> {
        let charts = charts::find(faces, sampler)?;
        let size = texture_size(sampler, most);
        let copies = sampler.map.wrap.iter().filter(|&&wrap| wrap == Wrap::Mirror).count();
        let shrink = (sampler.size().max_element() as u64).div_ceil(1 << most.ilog2()) as i64;
        // An image that would be stretched to powers of two gains even texels from the same area.
        let is_stretched = shrink == 1 && size.as_i64vec2() != sampler.size();
        let area = (size.element_product() << copies) - u32::from(!is_stretched);
        let packed = |step: i64, area: u32| {
            let step = sampler.size().min(I64Vec2::splat(step));
            let sizes: Vec<I64Vec2> = charts.iter().map(|chart| cells(chart, step).1).collect();
            Some((step, pack(&sizes, most, area)?))
        };
        let (step, packing) = packed(1, area.min(SMALL_AREA)).or_else(|| packed(shrink, area))?;
        Some(Self { charts, step, packing })
    }

    fn draw(&self, faces: &[MappedFace], sampler: &Sampler) -> RgbaImage {
        let (mut atlas, mut allowance) = (None, Allowance::new(sampler, faces.len()));
        for (chart, corner) in self.charts.iter().zip(&self.packing.corners) {
            let (first, size) = cells(chart, self.step);
            let (origin, extent) = (first * self.step, size * self.step);
            let footprints =
                chart.faces.iter().map(|&(face, shift)| (faces[face].1, shift + origin));
            let used =
                covered(footprints, extent, &mut allowance, |x, y| (y * extent.x + x) as usize);
            let pixels = sampler.trimmed(&Window { origin, extent, used }, size.as_uvec2(), 1);
            let blank =
                || RgbaImage::from_pixel(self.packing.size.x, self.packing.size.y, pixels[(0, 0)]);
            imageops::replace(atlas.get_or_insert_with(blank), &pixels, corner.x - 1, corner.y - 1);
        }
        atlas.unwrap_or_default()
    }

    /// Where each face's corners are in the texture, from 0 at its top left to 1.
    fn coordinates(&self, faces: &[MappedFace]) -> Vec<[DVec2; 3]> {
        let mut all = vec![[DVec2::ZERO; 3]; faces.len()];
        for (chart, &corner) in self.charts.iter().zip(&self.packing.corners) {
            let offset = (corner - cells(chart, self.step).0).as_dvec2();
            for &(face, shift) in &chart.faces {
                all[face] = faces[face].1.corners.map(|place| {
                    ((place - shift.as_dvec2()) / self.step.as_dvec2() + offset)
                        / self.packing.size.as_dvec2()
                });
            }
        }
        all
    }
}

/// The first of the blocks of `step` texels that a chart touches, and how many it does.
fn cells(chart: &Chart, step: I64Vec2) -> (I64Vec2, I64Vec2) {
    let [first, last] = [chart.min, chart.max].map(|end| end.div_euclid(step));
    (first, last - first + 1)
}
