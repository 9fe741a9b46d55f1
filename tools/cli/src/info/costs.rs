//! What makes a model dear to draw or to store, and the option that would help.

use fixel::{Blend, Texels};
use fixel_import::{BakedMaterial, BakedModel, Shading};

/// More than these seldom show on a small panel.
const MANY_TRIANGLES: usize = 2000;
const MANY_PARTS: usize = 16;
/// The flash cache of an RP2040.
const CACHE_BYTES: usize = 16 * 1024;

pub fn advice(model: &BakedModel) -> Vec<String> {
    let count = |wanted: &dyn Fn(&BakedMaterial) -> bool| -> usize {
        let parts = model.parts.iter().filter(|part| wanted(&part.material));
        parts.map(|part| part.mesh.mesh().triangles.len()).sum()
    };
    let look = |material: &BakedMaterial| material.look.map(|index| &model.looks[index]);
    let faces = [
        (
            count(&|it| look(it).is_some_and(|look| look.normal_map.is_some())),
            "have a normal map, which is lit at each pixel; `--relief 0` leaves it out",
        ),
        (
            count(&|it| it.shading == Shading::PerPixel),
            "are lit at each pixel; `--shading gouraud` lights their corners",
        ),
        (
            count(&|it| it.raster.blend != Blend::Opaque),
            "blend, so what they cover is drawn too; `--skip-nodes` leaves a node out",
        ),
        (
            count(&|it| look(it).is_some_and(|look| look.has_stages())),
            "have an emissive image, which is a second texture to read",
        ),
    ];
    let faces = faces.into_iter().filter(|&(count, _)| count > 0);
    let mut advice: Vec<String> =
        faces.map(|(count, why)| format!("{count} triangles {why}")).collect();
    let (triangles, parts) = (count(&|_| true), model.parts.len());
    if triangles > MANY_TRIANGLES {
        advice.push(format!(
            "each of {triangles} triangles takes time, however small; try `--triangles {MANY_TRIANGLES}`"
        ));
    }
    if parts > MANY_PARTS {
        advice.push(format!("each of {parts} parts is set up on its own; `--nodes` chooses some"));
    }
    for (index, baked) in model.textures.iter().enumerate() {
        let texture = baked.texture();
        if texture.filter() == fixel::Filter::Bilinear {
            advice.push(format!(
                "texture {index} is read four times a pixel; try `--filter nearest`"
            ));
        }
        if baked.flash_bytes() > CACHE_BYTES {
            let half = texture.width().max(texture.height()) / 2;
            let wide = matches!(texture.texels(), Texels::Rgb565(_));
            let or = if wide { " or `--texture-format palette8`" } else { "" };
            advice.push(format!(
                "texture {index} outgrows a flash cache; try `--texture-size {half}`{or}"
            ));
        }
    }
    advice
}
