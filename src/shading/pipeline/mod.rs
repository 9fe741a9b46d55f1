//! Listing a mesh in each kind of material.

mod look;
mod texture;

use self::look::{list_looked, list_textured_per_pixel};
use self::texture::list_textured;
use super::material::Pipeline;
use super::per_pixel::{PerPixel, PerPixelOverColors};
use super::program::{Base, DitheredVertexLit, Uniforms, VertexLit};
use super::sampling::has_mipmaps;
use super::surface::Surface;
use super::{Material, Shading, solid, wireframe};
use crate::geometry::lighting::{Incidents, Reflectance};
use crate::geometry::{Draw, Object, Pass, VertexStage, WireframeClipping};
use crate::list::{Color, DrawCall, Format, Painter};
use crate::scene::{Blend, Raster};

/// The pipeline of a material with nothing but its shading.
pub const fn bare(shading: Shading) -> Pipeline {
    // SAFETY: `list_solid` gives its first painter faces with colours, and its second those whose
    // one varying is a colour.
    const FLAT: Painter =
        Painter::new(&(), |_, batch, canvas| unsafe { solid::paint_flat(batch, canvas) });
    // SAFETY: as above.
    const SMOOTH: Painter =
        Painter::new(&(), |_, batch, canvas| unsafe { solid::paint_smooth(batch, canvas) });
    match shading {
        Shading::PerPixel => list_looked::<PerPixel<false>, true, false>,
        Shading::Flat => {
            |pass, object, material| list_solid(pass, object, material, &[FLAT; 2], None)
        }
        Shading::Gouraud => {
            |pass, object, material| list_solid(pass, object, material, &[SMOOTH; 2], None)
        }
        Shading::Constant => {
            |pass, object, material| list_solid(pass, object, material, &[FLAT, SMOOTH], None)
        }
        Shading::Wireframe => list_wireframe,
    }
}

/// Chosen in a `const`, so that a program links only what its materials need.
pub const fn choose(material: &Material) -> Pipeline {
    const fn by_stages<B: Base, const COMPOSED: bool>(material: &Material) -> Pipeline {
        match material.texture {
            Some(texture) if has_mipmaps(texture) => list_textured::<B, true, COMPOSED>,
            Some(_) => list_textured::<B, false, COMPOSED>,
            None => list_looked::<B, false, COMPOSED>,
        }
    }
    const fn per_pixel<B: Base, const COMPOSED: bool>(material: &Material) -> Pipeline {
        match material.texture {
            Some(texture) if has_mipmaps(texture) => list_textured_per_pixel::<B, true, COMPOSED>,
            Some(_) => list_textured_per_pixel::<B, false, COMPOSED>,
            None => list_looked::<B, true, COMPOSED>,
        }
    }
    const fn by_base<const COMPOSED: bool>(material: &Material) -> Pipeline {
        let is_bumpy = matches!(material.look, Some(look) if look.normal_map().is_some());
        match material.shading {
            Shading::Flat | Shading::Gouraud | Shading::PerPixel if is_bumpy => {
                list_looked::<PerPixel<true>, true, COMPOSED>
            }
            Shading::PerPixel if material.colors_as_texture && !material.dithered => {
                per_pixel::<PerPixelOverColors, COMPOSED>(material)
            }
            Shading::PerPixel => per_pixel::<PerPixel<false>, COMPOSED>(material),
            _ if material.dithered => by_stages::<DitheredVertexLit, COMPOSED>(material),
            _ => by_stages::<VertexLit, COMPOSED>(material),
        }
    }
    let is_bare = material.texture.is_none() && material.look.is_none() && !material.dithered;
    match (material.shading, material.raster.is_composed()) {
        (Shading::Wireframe, _) => bare(Shading::Wireframe),
        (shading @ (Shading::Flat | Shading::Gouraud | Shading::Constant), false) if is_bare => {
            bare(shading)
        }
        (_, false) => by_base::<false>(material),
        (_, true) => by_base::<true>(material),
    }
}

/// With stages, emission is added after them and not here.
#[inline(always)]
fn reflectance(material: &Material, has_stages: bool) -> Reflectance {
    Reflectance {
        color: material.color.into(),
        specular: material.specular.into(),
        shininess: material.shininess,
        emission: if has_stages { Color::default() } else { material.emission.into() },
        colors_as_texture: material.colors_as_texture,
    }
}

fn uniforms(material: &Material, surface: &Surface, has_stages: bool) -> Uniforms {
    Uniforms {
        raster: material.raster.to_word(),
        emission: if has_stages { Color::from(material.emission).to_rgb565() } else { 0 },
        is_grey: surface.is_grey().into(),
        is_dithered: material.dithered.into(),
    }
}

/// Calls `work` with the object's surface, lit.
#[inline(never)]
fn with_surface<'p, 'a>(
    pass: &mut Pass<'p, 'a>,
    object: &Object,
    (material, has_stages): (&Material, bool),
    work: &dyn Fn(&mut Pass<'p, 'a>, &Surface),
) {
    let room = &mut Incidents::new();
    let surface = &mut Surface::new(object, material, material.shading, material.dithered);
    if pass.estimate.is_none() {
        surface.light(Some((pass.lights, room)), object, &reflectance(material, has_stages));
    }
    work(pass, surface);
}

/// The draw of a surface whose vertices have so many `varyings` after their colour.
#[inline(never)]
fn draw_of<'d, 'a>(
    pass: &Pass,
    material: &Material,
    surface: &Surface,
    &(painter, uniforms): &(Painter<'a>, &'d [&'d [u32]]),
    &(stage, varyings): &(&'d dyn VertexStage, usize),
) -> Draw<'d, 'a> {
    let has_vertex_color = !surface.has_face_colors();
    let mut format = Format::new(
        !has_vertex_color,
        usize::from(has_vertex_color) + varyings,
        pass.view.in_perspective(),
    );
    format.depth_bias = material.raster.depth_bias;
    Draw {
        call: DrawCall { painter, layer: material.layer(), format, uniforms },
        stage,
        two_sided: material.two_sided,
        shares_vertices: surface.shares_vertices(),
        has_vertex_color,
        wireframe: None,
    }
}

/// Lists a surface with no stages. The first of `painters` is for faces that have one colour. Only
/// a `wireframe` has uniforms.
#[inline(never)]
fn list_solid<'a>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material,
    painters: &[Painter<'a>; 2],
    wireframe: Option<(&'static WireframeClipping, &[&[u32]])>,
) {
    with_surface(pass, object, (material, false), &|pass, surface| {
        let painter = painters[usize::from(!surface.has_face_colors())];
        let (wireframe, uniforms) = wireframe.unzip();
        let painting = &(painter, uniforms.unwrap_or_default());
        let draw = &mut draw_of(pass, material, surface, painting, &(surface, 0));
        draw.wireframe = wireframe;
        pass.draw(object, draw);
    });
}

fn list_wireframe<'a>(pass: &mut Pass<'_, 'a>, object: &Object, material: &Material<'a>) {
    // SAFETY: the painter gets the faces that are listed here.
    let painter = Painter::of_lines(|batch, canvas| unsafe { wireframe::paint(batch, canvas) });
    // A wireframe is opaque whatever its blend, which would otherwise stop it writing depth.
    let depth_write = material.raster.depth_write || material.raster.blend != Blend::Opaque;
    let raster = [Raster { depth_write, ..material.raster }.to_word()];
    list_solid(pass, object, material, &[painter; 2], Some((WireframeClipping::ON, &[&raster])));
}
