//! The colours and texture coordinates of one object's faces.

use core::mem::MaybeUninit;

use super::{Material, Shading};
use crate::describe::{Mesh, Texture, Wrap};
use crate::geometry::{Color, Face, Lighting, Object, Reflectance, Stage, Sum, Vertex};
use crate::math::{Direction, each};

/// A mesh under the frame's lights.
#[repr(C)]
pub struct Surface<'s> {
    /// The normals of the vertices and of the faces, if [`Lighting::of_sun`] will do for them.
    sunlit_normals: [&'s [Direction]; 2],
    mesh: &'s Mesh<'s>,
    pub in_perspective: bool,
    lit: bool,
    /// Whether the scattered light is all: there are no highlights, and the mesh has no colours.
    is_plain: bool,
    clipped_tint: Option<Color>,
    lighting: Lighting<'s>,
}

impl<'s> Surface<'s> {
    /// Sets the surface up in `place`, since it is too large to move about.
    #[inline(never)]
    pub fn new<'p, 't: 's>(
        place: &'p mut MaybeUninit<Self>,
        Stage { view, lights, .. }: &Stage<'t, '_>,
        object: &Object<'s>,
        material: &Material,
    ) -> &'p Self {
        let surface = place.write(Self {
            in_perspective: view.fixed_w.is_none(),
            lit: matches!(material.shading, Shading::Flat | Shading::Gouraud),
            mesh: object.mesh,
            sunlit_normals: [&[], &[]],
            is_plain: false,
            clipped_tint: view.culling.clipped_tint.map(Color::from),
            lighting: Lighting::new(),
        });
        let (Material { color, specular, shininess, .. }, lights) =
            (*material, surface.lit.then_some(*lights));
        surface.lighting.gather(lights, object, &Reflectance { color, specular, shininess });
        surface.is_plain = surface.lighting.is_matt() && object.mesh.colors.is_empty();
        if surface.is_plain && surface.lighting.is_sunlit() && surface.clipped_tint.is_none() {
            surface.sunlit_normals = [object.mesh.normals, object.mesh.face_normals];
        }
        surface
    }

    /// The colour at the centre of the face's triangle.
    #[inline(always)]
    pub fn face_color(&self, face: &Face) -> Color {
        self.sunlit_face(face).map_or_else(|| self.any_face_color(face), Sum::clamped)
    }

    /// [`face_color`](Self::face_color) as RGB565.
    #[inline(never)]
    pub extern "C" fn face_rgb565(&self, face: &Face) -> u32 {
        self.sunlit_face(face).map_or_else(|| self.any_face_color(face).to_rgb565(), Sum::to_rgb565)
    }

    /// The light on a face, if its stored normal alone decides that.
    #[inline(always)]
    fn sunlit_face(&self, face: &Face) -> Option<Sum> {
        let normal = self.sunlit_normals[1].get(face.place_in(self.mesh.triangles))?;
        Some(self.lighting.of_sun(normal, face.back))
    }

    #[inline(never)]
    fn any_face_color(&self, face: &Face) -> Color {
        let mesh = self.mesh;
        let normal = match mesh.face_normals.get(face.place_in(mesh.triangles)) {
            Some(normal) => *normal,
            None if self.lit => mesh.face_normal(*face.triangle),
            None => Direction::default(),
        };
        let center = if self.lighting.mesh.places() {
            mean(mesh.positions, face, |sum| sum as i16)
        } else {
            [0; 3]
        };
        let spot = &self.lighting.mesh.spot(&center, &normal, face.back);
        let mut sum = self.lighting.scattered(spot);
        if !self.is_plain {
            let own = (!mesh.colors.is_empty()).then(|| mean(mesh.colors, face, |sum| sum as u8));
            sum = self.lighting.finished(sum, spot, own.as_ref());
        }
        let color = sum.clamped();
        if face.weights.is_some() { self.tinted(color) } else { color }
    }

    /// The colours at the face's corners.
    #[inline(always)]
    pub fn corner_colors(&self, face: &Face) -> [Color; 3] {
        self.colors(face, false)
    }

    /// The [inset](Color::inset) colours at the face's corners.
    #[inline(always)]
    pub fn inset_colors(&self, face: &Face) -> [Color; 3] {
        self.colors(face, true)
    }

    #[inline(never)]
    fn colors(&self, face: &Face, inset: bool) -> [Color; 3] {
        let mut colors = [Color(0), Color(0), Color(0)];
        for (color, corner) in colors.iter_mut().zip(&face.corners) {
            *color = match corner.lit.get() {
                Color(lit) if lit & mark(face.back) != 0 => Color(lit),
                _ if inset => self.light_inset(corner, face.back),
                _ => self.light(corner, face.back, false),
            };
        }
        if face.weights.is_some() {
            self.blend_for_piece(face, &mut colors, inset);
        }
        colors
    }

    /// Sets and returns the [inset](Color::inset) colour of a vertex's front, or of its `back`.
    #[inline(never)]
    pub extern "C" fn light_inset(&self, vertex: &Vertex, back: bool) -> Color {
        let Some(normal) = self.sunlit_normals[0].get(vertex.index as usize) else {
            return self.light(vertex, back, true);
        };
        remember(vertex, self.lighting.of_sun(normal, back).inset(), back)
    }

    #[inline(never)]
    fn light(&self, vertex: &Vertex, back: bool, inset: bool) -> Color {
        let (mesh, index) = (self.mesh, vertex.index as usize);
        let Some(position) = mesh.positions.get(index) else { return Color(0) };
        let missing;
        let normal = match mesh.normals.get(index) {
            Some(normal) => normal,
            None => {
                missing = self.missing_normal(index);
                &missing
            }
        };
        let spot = &self.lighting.mesh.spot(position, normal, back);
        let mut sum = self.lighting.scattered(spot);
        if !self.is_plain {
            sum = self.lighting.finished(sum, spot, self.mesh.colors.get(vertex.index as usize));
        }
        remember(vertex, if inset { sum.inset() } else { sum.clamped() }, back)
    }

    #[inline(never)]
    fn blend_for_piece(&self, face: &Face, colors: &mut [Color; 3], inset: bool) {
        for levels in &Color::channels(colors) {
            // Each channel pushes the one before it up, and the old ones out.
            for (color, level) in colors.iter_mut().zip(&face.at_corners(*levels)) {
                color.0 = color.0 << 16 >> 8 | (level >> 16).clamp(0, 255) as u32;
            }
        }
        for color in colors {
            *color = if inset { self.tinted(*color).moved_in() } else { self.tinted(*color) };
        }
    }

    /// Sets `u` and `v` at the face's corners.
    #[inline(never)]
    pub fn corner_uvs(&self, face: &Face, texture: &Texture, [u, v]: &mut [[i32; 3]; 2]) {
        if let [Some(a), Some(b), Some(c)] =
            each!(|i| self.mesh.uvs.get(face.corners[i].index as usize))
        {
            *u = [a[0].to_bits(), b[0].to_bits(), c[0].to_bits()];
            *v = [a[1].to_bits(), b[1].to_bits(), c[1].to_bits()];
        } else {
            (*u, *v) = ([0, 0, 0], [0, 0, 0]);
        }
        if face.weights.is_some() {
            (*u, *v) = (face.at_corners(*u), face.at_corners(*v));
        }
        // Whole repeats of `u` spill into the last bits of `v` when the two are packed.
        if (u[0] | u[1] | u[2]) >> 16 != 0 && texture.wrap()[0] == Wrap::Repeat {
            let repeats = u[face.nearest()] & !0xffff;
            *u = each!(|corner| u[corner].wrapping_sub(repeats));
        }
    }

    fn tinted(&self, color: Color) -> Color {
        self.clipped_tint.map_or(color, |tint| color.mixed(tint))
    }

    #[cold]
    fn missing_normal(&self, vertex: usize) -> Direction {
        if self.lit { self.mesh.vertex_normal(vertex) } else { Direction([0, 0, 0]) }
    }
}

#[inline(always)]
fn remember(vertex: &Vertex, color: Color, back: bool) -> Color {
    vertex.lit.set(Color(color.0 | mark(back)));
    vertex.lit.get()
}

/// Above a vertex's colour, says which side it is of.
#[inline(always)]
fn mark(back: bool) -> u32 {
    1 << 31 >> u32::from(back)
}

/// The average of an attribute over the face's triangle.
#[inline(always)]
fn mean<T: Copy + Default + Into<i32>, const N: usize>(
    attribute: &[[T; N]],
    face: &Face,
    narrow: impl Fn(i32) -> T,
) -> [T; N] {
    const THIRD_Q16: i32 = 21845;
    let mut mean = [T::default(); N];
    if let [Some(a), Some(b), Some(c)] = each!(|i| attribute.get(usize::from(face.triangle[i]))) {
        for (i, part) in mean.iter_mut().enumerate() {
            *part = narrow(((a[i].into() + b[i].into() + c[i].into()) * THIRD_Q16 + 0x7fff) >> 16);
        }
    }
    mean
}
