//! Listing a surface that has any texture stages, or light at each pixel.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::texture::painter_of;
use super::{draw_of, reflectance, uniforms, with_surface};
use crate::geometry::lighting::{Incidents, Lights, Reflectance};
use crate::geometry::{Corner, Object, Pass, VertexStage};
use crate::list::{Batch, Canvas, Color, NewVertices, Painter, as_words};
use crate::scene::{NormalMap, NormalSpace};
use crate::shading::key_light::Shades;
use crate::shading::per_pixel::Layout;
use crate::shading::program::{self, Base, Stages};
use crate::shading::surface::Surface;
use crate::shading::texgen::{MeshCorner, Prepared};
use crate::shading::{Look, Material, Shading, TextureStage};

/// Where a surface is lit, with the code for that, so that a program links only what it uses.
enum Lighting<'l> {
    AtVertices(fn(&Surface, NewVertices)),
    /// Through so many varyings.
    AtPixels {
        set: &'l dyn Fn(&MeshCorner, &mut [u32]),
        count: usize,
        are_shared: bool,
    },
}

/// The varyings of a surface with any stages, and perhaps light at each pixel.
struct Looked<'l> {
    surface: &'l Surface<'l>,
    stages: &'l [TextureStage<'l>],
    /// One for each stage.
    prepared: &'l [Prepared],
    is_faceted: bool,
    lighting: &'l Lighting<'l>,
}

impl VertexStage for Looked<'_> {
    fn face_color(&self, corner: &Corner) -> Color {
        self.surface.face_color(corner)
    }

    fn varyings(&self, corner: &Corner, mut varyings: &mut [u32]) {
        let mut take = |count: usize| varyings.split_off_mut(..count).unwrap_or_default();
        self.surface.varyings(corner, take((!self.surface.has_face_colors()).into()));
        let corner = &MeshCorner {
            mesh: self.surface.mesh(),
            adjacency: &self.surface.adjacency,
            corner,
            is_faceted: self.is_faceted,
        };
        for (stage, prepared) in self.stages.iter().zip(self.prepared) {
            let values = (stage.texgen.vertex)(&stage.tiling, prepared, corner);
            if let [u, v, rest @ ..] = take(stage.texgen.varyings) {
                (*u, *v) = (values[0] as u32, values[1] as u32);
                rest.iter_mut().take(1).for_each(|w| *w = values[2] as u32);
            }
        }
        if let Lighting::AtPixels { set, .. } = self.lighting {
            set(corner, varyings);
        }
    }

    fn shade(&self, vertices: NewVertices) {
        if let (Lighting::AtVertices(shade), []) = (self.lighting, self.stages) {
            return shade(self.surface, vertices);
        }
        Corner::of_each(vertices, |corner, varyings| self.varyings(corner, varyings));
    }
}

pub fn list_looked<'a, B: Base, const PER_PIXEL: bool, const COMPOSED: bool>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material<'a>,
) {
    static BARE: Look = Look::new(&[]);
    let list = if PER_PIXEL { list_per_pixel::<B> } else { list_per_vertex };
    // SAFETY: the painter gets the faces that are listed for it.
    let paint = |look: &Look, batch: &Batch, canvas: &mut Canvas| unsafe {
        program::paint::<B, _, COMPOSED>(look, batch, canvas)
    };
    let look = material.look.unwrap_or(&BARE);
    list(pass, object, material, look, Painter::new(look, paint));
}

/// Lit at each pixel over one texture, which links no code for other stages.
pub fn list_textured_per_pixel<'a, B: Base, const MIPMAPPED: bool, const COMPOSED: bool>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material<'a>,
) {
    let Some(texture) = material.texture else { return };
    let stages = &[TextureStage::coordinates_of(texture)];
    list_per_pixel::<B>(
        pass,
        object,
        material,
        &Look::new(stages),
        painter_of::<B, MIPMAPPED, COMPOSED>(texture),
    );
}

#[inline(never)]
fn list_per_vertex<'a>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material,
    look: &Look,
    painter: Painter<'a>,
) {
    let has_stages = !look.stages.is_empty();
    with_surface(pass, object, (material, has_stages), &|pass, surface| {
        let uniforms = &[uniforms(material, surface, has_stages)];
        let lighting = &Lighting::AtVertices(|surface, vertices| surface.shade(vertices));
        list_look(
            pass,
            object,
            material,
            look,
            surface,
            (painter, &[as_words(uniforms)]),
            lighting,
        );
    });
}

#[inline(never)]
fn list_per_pixel<'a, B: Base>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material,
    look: &Look,
    painter: Painter<'a>,
) {
    let (room, has_stages) = (&mut Incidents::new(), B::COLORS_FIRST || !look.stages.is_empty());
    let lit = &mut Surface::new(object, material, Shading::PerPixel, material.dithered);
    let own = &mut Surface::new(object, material, Shading::Constant, !B::COLORS_FIRST);
    light_both([lit, own], (pass.lights, room), object, material, has_stages);

    let map = look.normal_map().map(NormalMap::space).filter(|_| B::MAPPED);
    let (first, layout) =
        ([uniforms(material, own, has_stages)], Layout::new(lit, material.dithered, map));
    let table;
    let shades = if lit.others.is_empty() && !lit.terms.is_shiny() {
        table = Shades::new(&lit.terms);
        as_words(core::slice::from_ref(&table))
    } else {
        &[]
    };
    let uniforms = [
        as_words(&first),
        as_words(core::slice::from_ref(&layout)),
        as_words(core::slice::from_ref(&lit.terms)),
        as_words(lit.others),
        shades,
    ];
    let lighting = &Lighting::AtPixels {
        set: &|corner, varyings| layout.set(lit, map.filter(|_| B::MAPPED), corner, varyings),
        count: layout.varyings.into(),
        are_shared: map != Some(NormalSpace::Tangent) || !object.mesh.tangents.is_empty(),
    };
    list_look(pass, object, material, look, own, (painter, &uniforms), lighting);
}

/// Out of line, so that what it needs is off the stack while faces are listed.
#[inline(never)]
fn light_both<'s>(
    [lit, own]: [&mut Surface<'s>; 2],
    lights: (&Lights, &'s mut Incidents),
    object: &Object,
    material: &Material,
    has_stages: bool,
) {
    lit.light(Some(lights), object, &reflectance(material, has_stages));
    // The listed colours are the mesh's own, as a white material that is not lit has them.
    own.light(
        None,
        object,
        &Reflectance { color: Rgb888::WHITE.into(), ..reflectance(material, true) },
    );
}

#[inline(never)]
fn list_look<'a>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material,
    look: &Look,
    surface: &Surface,
    painting: (Painter<'a>, &[&[u32]]),
    lighting: &Lighting,
) {
    let (mesh, stages) = (object.mesh, look.stages);
    let is_faceted = material.shading == Shading::Flat
        || (mesh.normals.is_empty() && !mesh.face_normals.is_empty());
    let (needs_normals, count, are_shared) = match *lighting {
        Lighting::AtVertices(_) => (stages.iter().any(|stage| stage.texgen.needs_normals), 0, true),
        Lighting::AtPixels { count, are_shared, .. } => (true, count, are_shared),
    };
    let mut list = |pass: &mut Pass<'_, 'a>, prepared: &[Prepared]| {
        let stage = &Looked { surface, stages, prepared, is_faceted, lighting };
        let mut draw =
            draw_of(pass, material, surface, &painting, &(stage, look.varyings() + count));
        draw.shares_vertices &= are_shared && !(needs_normals && is_faceted);
        pass.draw_large(object, &draw);
    };
    match stages.len() {
        ..=2 => prepare::<2>(pass, object, stages, &mut list),
        _ => prepare::<{ Look::MAX_STAGES }>(pass, object, stages, &mut list),
    }
}

/// Calls `list` with up to `N` stages prepared. Most looks have few, and need less of the stack.
#[inline(never)]
fn prepare<'p, 'a, const N: usize>(
    pass: &mut Pass<'p, 'a>,
    object: &Object,
    stages: &[TextureStage],
    list: &mut dyn FnMut(&mut Pass<'p, 'a>, &[Prepared]),
) {
    let mut prepared = heapless::Vec::<Prepared, N>::new();
    for stage in stages {
        let _ = prepared.push((stage.texgen.prepare)(stage.projector, pass.view, object));
    }
    list(pass, &prepared);
}
