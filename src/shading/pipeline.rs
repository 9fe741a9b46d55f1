//! Listing a mesh in each kind of material.

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};

use super::key_light::Shades;
use super::material::Pipeline;
use super::per_pixel::{Layout, PerPixel, PerPixelOverColors};
use super::program::{self, Base, DitheredVertexLit, Single, Stages, Uniforms, VertexLit};
use super::sampling::has_mipmaps;
use super::surface::Surface;
use super::texgen::{MeshCorner, Prepared};
use super::{Look, Material, Shading, TextureStage, solid, wireframe};
use crate::geometry::lighting::{Incidents, Lights, Reflectance};
use crate::geometry::{Corner, Draw, Object, Pass, VertexStage, WireframeClipping};
use crate::list::{Color, DrawCall, Format, NewVertices, Painter, as_words};
use crate::scene::{Blend, NormalMap, NormalSpace, Raster, Texture, Uv};

/// The pipeline of a material with nothing but its shading.
pub const fn bare(shading: Shading) -> Pipeline {
    // SAFETY: `list_solid` lists faces, and gives the second painter those that have varyings.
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
    const fn by_base<const COMPOSED: bool>(material: &Material) -> Pipeline {
        let is_bumpy = matches!(material.look, Some(look) if look.normal_map().is_some());
        match material.shading {
            Shading::Flat | Shading::Gouraud | Shading::PerPixel if is_bumpy => {
                list_looked::<PerPixel<true>, true, COMPOSED>
            }
            Shading::PerPixel if material.colors_as_texture && !material.dithered => {
                list_looked::<PerPixelOverColors, true, COMPOSED>
            }
            Shading::PerPixel => list_looked::<PerPixel<false>, true, COMPOSED>,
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

/// The varyings of a surface with one texture.
struct Textured<'t> {
    surface: &'t Surface<'t>,
    uvs: &'t [Uv],
}

impl VertexStage for Textured<'_> {
    fn face_color(&self, corner: &Corner) -> Color {
        self.surface.face_color(corner)
    }

    fn varyings(&self, corner: &Corner, varyings: &mut [u32]) {
        self.surface.varyings(corner, self.set_uv(corner.vertex, varyings));
    }

    fn shade(&self, mut vertices: NewVertices) {
        if self.surface.has_face_colors() {
            return vertices
                .for_each(|(index, _, varyings)| _ = self.set_uv(index.into(), varyings));
        }
        vertices
            .other_varyings()
            .for_each(|(index, varyings)| _ = self.set_uv(index.into(), varyings));
        self.surface.shade(vertices);
    }
}

impl Textured<'_> {
    /// Returns the varyings before those.
    #[inline(always)]
    fn set_uv<'v>(&self, vertex: usize, varyings: &'v mut [u32]) -> &'v mut [u32] {
        let [color @ .., u, v] = varyings else { return &mut [] };
        let [own_u, own_v] = self.uvs.get(vertex).copied().unwrap_or_default();
        (*u, *v) = (own_u.to_bits() as u32, own_v.to_bits() as u32);
        color
    }
}

fn list_textured<'a, B: Base, const MIPMAPPED: bool, const COMPOSED: bool>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material<'a>,
) {
    #[inline(never)]
    fn list<'a>(
        pass: &mut Pass<'_, 'a>,
        object: &Object,
        material: &Material,
        painter: Painter<'a>,
    ) {
        with_surface(pass, object, (material, true), &|pass, surface| {
            let (stage, uniforms) =
                (&Textured { surface, uvs: object.mesh.uvs }, &[uniforms(material, surface, true)]);
            let uniforms = &[as_words(uniforms)];
            pass.draw(object, &draw_of(pass, material, surface, &(painter, uniforms), &(stage, 2)));
        });
    }
    let Some(texture) = material.texture else { return };
    // SAFETY: the painter gets the faces that are listed for it.
    let painter = Painter::new(texture, |texture: &Texture, batch, canvas| unsafe {
        program::paint::<B, _, COMPOSED>(&Single::<MIPMAPPED>(texture), batch, canvas);
    });
    list(pass, object, material, painter);
}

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
        let corner = &MeshCorner { mesh: self.surface.mesh, corner, is_faceted: self.is_faceted };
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

fn list_looked<'a, B: Base, const PER_PIXEL: bool, const COMPOSED: bool>(
    pass: &mut Pass<'_, 'a>,
    object: &Object,
    material: &Material<'a>,
) {
    static BARE: Look = Look::new(&[]);
    let list = if PER_PIXEL { list_per_pixel::<B> } else { list_per_vertex };
    // SAFETY: each painter gets the faces that are listed for it.
    unsafe {
        // A normal map is part of a look, so such a material has no lone texture.
        if let Some(texture) = material.texture.filter(|_| PER_PIXEL && !B::MAPPED) {
            let painter = Painter::new(texture, |texture: &Texture, batch, canvas| {
                paint_look::<B, COMPOSED>(&Look::new(&[TextureStage::new(texture)]), batch, canvas);
            });
            list(pass, object, material, &Look::new(&[TextureStage::new(texture)]), painter);
        } else {
            let look = material.look.unwrap_or(&BARE);
            let painter = Painter::new(look, |look: &Look, batch, canvas| {
                paint_look::<B, COMPOSED>(look, batch, canvas)
            });
            list(pass, object, material, look, painter);
        }
    }
}

/// # Safety
/// The batch must be of faces.
#[inline(never)]
unsafe fn paint_look<B: Base, const COMPOSED: bool>(
    look: &Look,
    batch: &crate::list::Batch,
    canvas: &mut crate::list::Canvas,
) {
    // SAFETY: as the caller promises.
    unsafe { program::paint::<B, _, COMPOSED>(look, batch, canvas) }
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
