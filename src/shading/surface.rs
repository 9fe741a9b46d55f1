//! The colours of one object's faces and vertices.

use super::{Material, Shading};
use crate::geometry::lighting::{
    AddPlaced, FromMesh, Incident, Incidents, Lights, Reflectance, Terms,
};
use crate::geometry::{Corner, Object, VertexStage};
use crate::list::{Color, NewVertices};
use crate::math::wide::dot_i16;
use crate::math::{Direction, each};
use crate::scene::{Adjacency, Mesh};

/// A mesh under the frame's lights.
#[repr(C)]
pub struct Surface<'s> {
    /// Whether a colour needs more than the key light on a stored normal, and to be
    /// [inset](Color::inset).
    is_special: bool,
    /// Whether colours are not inset, and whether they have alpha.
    is_exact: bool,
    has_alpha: bool,
    opacity: u8,
    is_light_grey: bool,
    pub shading: Shading,
    /// Whether the surface is matt and all lights are directional.
    is_diffuse: bool,
    colors: &'s [[u8; 4]],
    pub terms: Terms,
    pub adjacency: Adjacency<'s>,
    pub axes: FromMesh<'s>,
    pub others: &'s [Incident],
    add_placed: AddPlaced,
}

impl<'s> Surface<'s> {
    /// Darkness, until it is [lit](Self::light) in place: it is too large to move about.
    #[inline(always)]
    pub fn new(object: &Object<'s>, material: &Material, shading: Shading, is_exact: bool) -> Self {
        let has_alpha = material.raster.uses_alpha() && shading != Shading::Wireframe;
        Self {
            is_special: is_exact || has_alpha,
            is_exact,
            has_alpha,
            opacity: material.opacity,
            is_light_grey: false,
            shading,
            is_diffuse: false,
            colors: object.mesh.colors,
            terms: Terms::default(),
            adjacency: Adjacency::new(object.mesh),
            axes: FromMesh::new(object.pose),
            others: &[],
            add_placed: |_, _| {},
        }
    }

    /// Takes in the lights, if its shading has any use for them, with room for all but the key light.
    #[inline(never)]
    pub fn light(
        &mut self,
        lights: Option<(&Lights, &'s mut Incidents)>,
        object: &Object,
        reflectance: &Reflectance,
    ) {
        let is_lit = !matches!(self.shading, Shading::Constant | Shading::Wireframe);
        self.add_placed =
            lights.as_ref().and_then(|(lights, _)| lights.add_placed()).unwrap_or(self.add_placed);
        self.others = self.terms.gather(lights.filter(|_| is_lit), object, reflectance);
        self.is_light_grey = self.others.is_empty() && self.terms.is_grey();
        self.is_special |= !self.others.is_empty()
            || self.terms.is_shiny()
            || is_lit && !self.axes.keeps_directions();
        self.is_diffuse = !self.others.iter().any(Incident::is_placed) && !self.terms.is_shiny();
    }

    #[inline(always)]
    pub fn mesh(&self) -> &'s Mesh<'s> {
        self.adjacency.mesh
    }

    /// Whether each face has one colour, alpha included.
    #[inline(always)]
    pub fn has_face_colors(&self) -> bool {
        match self.shading {
            Shading::Wireframe => true,
            Shading::Flat => self.colors.is_empty() || !self.has_alpha,
            Shading::Gouraud => false,
            Shading::Constant | Shading::PerPixel => self.colors.is_empty(),
        }
    }

    /// Whether a vertex has the same colour in all its faces.
    #[inline(always)]
    pub fn shares_vertices(&self) -> bool {
        self.shading != Shading::Flat || self.has_face_colors()
    }

    /// Whether every colour is a grey.
    pub fn is_grey(&self) -> bool {
        self.colors.is_empty() && self.is_light_grey
    }

    /// Lights any other vertices that have normals.
    #[inline(never)]
    fn shade_special(&self, vertices: NewVertices) {
        for (index, back, varyings) in vertices {
            let index = usize::from(index);
            if let (Some(position), Some(normal)) =
                (self.mesh().positions.get(index), self.mesh().normals.get(index))
            {
                varyings[0] = self.color_at(position, normal, back, self.colors.get(index)).0;
            }
        }
    }

    #[inline(never)]
    fn shade_any(&self, vertices: NewVertices) {
        Corner::of_each(vertices, |corner, varyings| varyings[0] = self.any_vertex_color(corner).0);
    }

    #[inline(never)]
    fn any_vertex_color(&self, corner: &Corner) -> Color {
        let own = self.colors.get(corner.vertex);
        let mesh = self.mesh();
        let normal = match (self.shading, mesh.normals.get(corner.vertex)) {
            (Shading::Flat, _) => return self.face_color(corner).with_alpha(self.alpha(own)),
            (Shading::Gouraud, Some(normal)) => normal,
            (Shading::Gouraud, None) => &self.adjacency.normal(corner.vertex as u16),
            _ => &Direction([0; 3]),
        };
        let position = mesh.positions.get(corner.vertex).unwrap_or(&[0; 3]);
        self.color_at(position, normal, corner.back, own)
    }

    #[inline(never)]
    fn any_face_color(&self, corner: &Corner) -> Color {
        let mesh = self.mesh();
        let Some(triangle) = mesh.triangles.get(corner.triangle) else { return Color::default() };
        let normal = match mesh.face_normals.get(corner.triangle) {
            Some(normal) => *normal,
            None if self.shading == Shading::Flat => mesh.face_normal(*triangle),
            None => Direction::default(),
        };
        let center = if self.others.is_empty() {
            [0; 3]
        } else {
            mean(mesh.positions, triangle, |sum| sum as i16)
        };
        let own = (!self.colors.is_empty()).then(|| mean(self.colors, triangle, |sum| sum as u8));
        self.color_at(&center, &normal, corner.back, own.as_ref())
    }

    #[inline(never)]
    fn color_at(
        &self,
        position: &[i16; 3],
        normal: &Direction,
        back: bool,
        own: Option<&[u8; 4]>,
    ) -> Color {
        let normal = &self.axes.normal(normal, back);
        let filter = own.map(|own| each!(|i| own[i].into()));
        let levels = &if self.is_diffuse {
            self.terms.directionally_lit(self.others, normal, filter)
        } else {
            let position = &self.axes.position(position);
            self.terms.lit((self.others, self.add_placed), normal, position, filter.as_ref())
        };
        let color = if self.is_exact {
            Color::new(each!(|i| levels[i].min(255)))
        } else {
            Color::inset_cold(levels)
        };
        color.with_alpha(self.alpha(own))
    }

    #[inline(always)]
    fn alpha(&self, own: Option<&[u8; 4]>) -> u32 {
        let own = || own.map_or(255, |own| own[3].into());
        if self.has_alpha { (own() * (u32::from(self.opacity) + 1)) >> 8 } else { 0 }
    }
}

impl VertexStage for Surface<'_> {
    /// The colour at the centre of the triangle.
    #[inline(never)]
    fn face_color(&self, corner: &Corner) -> Color {
        let unlit = (self.shading == Shading::Constant).then_some(&Direction([0; 3]));
        match self.mesh().face_normals.get(corner.triangle).or(unlit) {
            Some(normal) if self.colors.is_empty() && !self.is_special => Color::inset_cold(
                &self.terms.key_lit(key_cosine(&self.terms, normal, corner.back), None),
            ),
            _ => self.any_face_color(corner),
        }
    }

    #[inline(never)]
    fn varyings(&self, corner: &Corner, varyings: &mut [u32]) {
        if let Some(color) = varyings.first_mut() {
            *color = self.any_vertex_color(corner).0;
        }
    }

    fn shade(&self, vertices: NewVertices) {
        let normals = self.mesh().normals.len();
        if normals < self.mesh().positions.len().max(1) {
            self.shade_any(vertices);
        } else if self.is_special || (1..normals).contains(&self.colors.len()) {
            self.shade_special(vertices);
        } else if self.colors.is_empty() {
            shade_key_lit::<false, false>(&self.terms, self.mesh(), vertices);
        } else if self.is_light_grey {
            shade_key_lit::<true, true>(&self.terms, self.mesh(), vertices);
        } else {
            shade_key_lit::<true, false>(&self.terms, self.mesh(), vertices);
        }
    }
}

/// Lights vertices by the key light alone. If they are `COLORED`, each normal has a colour.
#[inline(never)]
fn shade_key_lit<const COLORED: bool, const GREY: bool>(
    terms: &Terms,
    mesh: &Mesh,
    vertices: NewVertices,
) {
    // The corners of a facet come together, and without colours are alike.
    let (mut last, mut color) = (-1, 0);
    let terms = if GREY { &terms.as_grey() } else { terms };
    for (index, back, varyings) in vertices {
        let index = usize::from(index);
        if let Some(normal) = mesh.normals.get(index) {
            // SAFETY: if there are any colours, there are as many as those normals.
            let own = COLORED.then(|| unsafe { mesh.colors.get_unchecked(index) });
            let cosine = key_cosine(terms, normal, back).max(0);
            if COLORED || cosine != last {
                let own = own.map(|own| each!(|i| own[i].into()));
                (last, color) = (cosine, Color::inset(terms.key_lit(cosine, own)).0);
            }
        }
        varyings[0] = color;
    }
}

#[inline(always)]
fn key_cosine(terms: &Terms, normal: &Direction, back: bool) -> i32 {
    let cosine = dot_i16(&normal.parts(), &terms.toward_key);
    if back { cosine.wrapping_neg() } else { cosine }
}

/// The average of an attribute over a triangle.
#[inline(always)]
fn mean<T: Copy + Default + Into<i32>, const N: usize>(
    attribute: &[[T; N]],
    triangle: &[u16; 3],
    narrow: impl Fn(i32) -> T,
) -> [T; N] {
    const THIRD_Q16: i32 = 21845;
    let mut mean = [T::default(); N];
    if let [Some(a), Some(b), Some(c)] = each!(|i| attribute.get(usize::from(triangle[i]))) {
        for (i, part) in mean.iter_mut().enumerate() {
            *part = narrow(((a[i].into() + b[i].into() + c[i].into()) * THIRD_Q16 + 0x7fff) >> 16);
        }
    }
    mean
}
