//! One colour image for each material, from the several that files have.

use std::collections::hash_map::Entry;

use glam::{U8Vec3, Vec3};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::Painter;
use crate::asset::{Map, Material};
use crate::picture::check_memory;
use crate::{Result, limits};

/// The most that a surface which is not metal reflects, in sRGB: 5%.
const DIELECTRIC: f32 = 64.0;

/// Images, and the colours that multiply them.
type Layers = [(Option<usize>, [u8; 3]); 2];

impl Painter<'_> {
    /// Folds reflections and opacity maps into colours and colour maps.
    pub fn merge_layers(&mut self) -> Result<()> {
        let (mut reflecting, mut masked) = Default::default();
        for (index, _) in self.by_material() {
            let mut material = self.materials[index].clone();
            self.merge_reflection(&mut material, &mut reflecting)?;
            self.merge_opacity(&mut material, &mut masked)?;
            self.materials[index] = material;
        }
        Ok(())
    }

    fn merge_reflection(
        &mut self,
        material: &mut Material,
        made: &mut FxHashMap<Layers, usize>,
    ) -> Result<()> {
        let (tint @ [r, g, b], over) =
            (std::mem::take(&mut material.reflection), material.reflection_map.take());
        // A plain grey over an image is gloss, and would only wash out its dark parts.
        if over.is_none() && material.color_map.is_some() && r == g && g == b {
            return Ok(());
        }
        let Some(map) = material.color_map.or(over) else {
            material.color = reflecting(real(material.color), real(tint));
            return Ok(());
        };
        let color = std::mem::replace(&mut material.color, [255; 3]);
        let images = [material.color_map, over].map(|map| Some(map?.image));
        let key = [(images[0], color), (images[1], tint)];
        if let Entry::Vacant(entry) = made.entry(key) {
            let times = |[r, g, b, _]: [u8; 4], factor| real([r, g, b]) * real(factor) / 255.0;
            let image = self.combine(images, |own, over| {
                let [r, g, b] = reflecting(times(own, color), times(over, tint));
                [r, g, b, own[3]]
            })?;
            entry.insert(image);
        }
        material.color_map = Some(Map { image: made[&key], ..map });
        Ok(())
    }

    /// A mask's alpha counts if it has any, and otherwise its grey.
    fn merge_opacity(
        &mut self,
        material: &mut Material,
        made: &mut FxHashMap<[Option<usize>; 2], usize>,
    ) -> Result<()> {
        let has_alpha = material.uses_alpha();
        if let Some(mask) = material.opacity_map.take().filter(|_| has_alpha) {
            let images = [material.color_map.map(|map| map.image), Some(mask.image)];
            if let Entry::Vacant(entry) = made.entry(images) {
                let is_grey =
                    self.images[mask.image].decode()?.pixels().all(|pixel| pixel[3] == 255);
                let from = if is_grey { 1 } else { 3 };
                let image = self.combine(images, |[r, g, b, _], mask| [r, g, b, mask[from]])?;
                entry.insert(image);
            }
            material.color_map =
                Some(Map { image: made[&images], ..material.color_map.unwrap_or(mask) });
        }
        material.color_map.iter_mut().for_each(|map| map.has_alpha = has_alpha);
        Ok(())
    }

    /// Adds an image made from two, of any sizes, where `None` is white.
    fn combine(
        &mut self,
        images: [Option<usize>; 2],
        pixel: impl Fn([u8; 4], [u8; 4]) -> [u8; 4],
    ) -> Result<usize> {
        let white = RgbaImage::from_pixel(1, 1, [255; 4].into());
        let [a, b] = images.map(|image| image.map_or(Ok(&white), |it| self.images[it].decode()));
        let (a, b) = (a?, b?);
        let (width, height) = (a.width().max(b.width()), a.height().max(b.height()));
        let pixels = (width as usize).saturating_mul(height as usize);
        limits::check(pixels, limits::IMAGE_PIXELS, "pixels in two images combined")?;
        check_memory(8 * pixels)?;
        let nearest = |at: u32, own: u32, all: u32| {
            ((2 * u64::from(at) + 1) * u64::from(own) / (2 * u64::from(all))) as u32
        };
        let combined = RgbaImage::from_fn(width, height, |x, y| {
            let of = |it: &RgbaImage| {
                it.get_pixel(nearest(x, it.width(), width), nearest(y, it.height(), height)).0
            };
            pixel(of(a), of(b)).into()
        });
        Ok(self.add_image(combined))
    }
}

fn real(color: [u8; 3]) -> Vec3 {
    U8Vec3::from(color).as_vec3()
}

/// With nothing around to reflect, a metal is best shown as matt, in the colour of its reflections.
/// Those count where they are strong and the diffuse colour is under half as bright.
fn reflecting(diffuse: Vec3, reflection: Vec3) -> [u8; 3] {
    let peak = reflection.max_element().max(DIELECTRIC);
    let strong = (2.0 * (peak / DIELECTRIC - 1.0)).min(1.0);
    let dark = (1.0 - 2.0 * diffuse.max_element() / peak).max(0.0);
    (diffuse + reflection * strong * dark).round().as_u8vec3().into()
}
