//! What each kind of built-in material does with a visible face.

use core::mem::MaybeUninit;

use super::surface::Surface;
use super::{Material, Shading};
use crate::describe::Texture;
use crate::geometry::{Color, Face, Object, Setup, Shortcut, Stage, Style, line_between};
use crate::list::{
    Gradient, Line, PIXEL, PackedColors, PainterOf, Perspective, Record, Solid, Textured, Triangle,
    Writer,
};
use crate::raster::small::Small;
use crate::raster::{line, plain, textured};

/// Lists an object's faces.
pub type Pipeline = for<'a> fn(&mut Stage<'_, 'a>, &Object, &Material<'a>);

/// Chosen in a `const`, so that a program links only the pipelines that it names.
pub const fn choose(shading: Shading, textured: bool) -> Pipeline {
    match (shading, textured) {
        (Shading::Wireframe, _) => wireframe,
        (Shading::PerPixel, _) => super::look::PER_PIXEL,
        (Shading::Flat, false) => flat,
        (Shading::Flat, true) => flat_textured,
        (Shading::Gouraud, false) => smooth,
        (Shading::Gouraud, true) => smooth_textured,
        (Shading::Constant, false) => |stage, object, material| {
            if object.mesh.colors.is_empty() {
                flat(stage, object, material)
            } else {
                smooth(stage, object, material)
            }
        },
        (Shading::Constant, true) => |stage, object, material| {
            if object.mesh.colors.is_empty() {
                flat_textured(stage, object, material)
            } else {
                smooth_textured(stage, object, material)
            }
        },
    }
}

fn style<R: Record>(material: &Material) -> Style {
    Style { two_sided: material.two_sided, margin: 0, words: R::WORDS }
}

fn flat<'a>(stage: &mut Stage<'_, 'a>, object: &Object, material: &Material<'a>) {
    let (place, width) = (&mut MaybeUninit::uninit(), stage.view.screen.columns.end);
    let surface = Surface::new(place, stage, object, material);
    let shortcut = Shortcut::solid(Small::TESTED_ELSEWHERE.solid(), surface, Surface::face_rgb565);
    let style = style::<Triangle<Solid>>(material);
    stage.for_each_face_or(&shortcut, object, style, &mut move |list, face| {
        let small = Small::new(&face.extent, width);
        let painter = small.map_or(plain::solid(), Small::solid);
        if let Some(paint) = list_face(list, painter, face, &[], |_| &mut []) {
            let color = surface.face_rgb565(face);
            *paint = small.map_or(Solid(color), |small| small.solid_paint(color));
        }
    });
}

fn smooth<'a>(stage: &mut Stage<'_, 'a>, object: &Object, material: &Material<'a>) {
    let (place, width) = (&mut MaybeUninit::uninit(), stage.view.screen.columns.end);
    let surface = Surface::new(place, stage, object, material);
    let shortcut =
        Shortcut::smooth(Small::TESTED_ELSEWHERE.smooth(), surface, Surface::light_inset);
    let style = style::<Triangle<PackedColors>>(material);
    stage.for_each_face_or(&shortcut, object, style, &mut move |list, face| {
        let colors = &surface.inset_colors(face);
        let small = Small::new(&face.extent, width);
        if !Shortcut::TAKES_ALL_DOTS
            && let Some(small) = small.filter(|small| small.is_unmarked())
            && let Some(most) = face.most_dots()
        {
            list.push_dots(small.smooth(), &face.extent, most, |dots| {
                face.dots(colors, width, dots)
            });
        } else if face.is_sliver() || (surface.in_perspective && !face.colors_look_flat(colors)) {
            let painter = plain::smooth_in_perspective();
            list_in_perspective(list, painter, face, &Color::channels(colors), surface);
        } else if let Some(small) = small {
            if let Some(paint) = list_face(list, small.smooth(), face, &[], |_| &mut []) {
                *paint = small.smooth_paint(Setup::packed_colors(face, colors));
            }
        } else {
            list_face(list, plain::smooth(), face, &Color::channels(colors), |paint| &mut paint.0);
        }
    });
}

fn flat_textured<'a>(stage: &mut Stage<'_, 'a>, object: &Object, material: &Material<'a>) {
    let (place, Some(texture)) = (&mut MaybeUninit::uninit(), material.texture) else { return };
    let surface = Surface::new(place, stage, object, material);
    let style = style::<Triangle<Textured<Solid>>>(material);
    stage.for_each_face(object, style, &mut move |list, face| {
        let (Color(color), uv) = (surface.face_color(face), &mut [[0, 0, 0], [0, 0, 0]]);
        surface.corner_uvs(face, texture, uv);
        if !face.looks_flat(surface.in_perspective) {
            let painter = textured::flat_in_perspective(texture);
            if let Some(paint) = list_in_perspective(list, painter, face, uv, surface) {
                paint.face = color;
            }
        } else if let Some(paint) = list_face(list, textured::flat(texture), face, uv, uv_of) {
            paint.color = Solid(color);
        }
    });
}

fn smooth_textured<'a>(stage: &mut Stage<'_, 'a>, object: &Object, material: &Material<'a>) {
    let (place, Some(texture)) = (&mut MaybeUninit::uninit(), material.texture) else { return };
    let surface = Surface::new(place, stage, object, material);
    let style = style::<Triangle<Textured<PackedColors>>>(material);
    let width = stage.view.screen.columns.end;
    let mapped = &Mapped { surface, texture };
    let painter = Small::TESTED_ELSEWHERE.textured(texture);
    let shortcut =
        Shortcut::textured(painter, (surface, Surface::light_inset), (mapped, Mapped::map));
    stage.for_each_face_or(&shortcut, object, style, &mut move |list, face| {
        let (colors, uv) = (&surface.inset_colors(face), &mut [[0, 0, 0], [0, 0, 0]]);
        let looks_flat = mapped.map(face, uv);
        if let Some(small) = Small::new(&face.extent, width)
            && !face.is_sliver()
            && looks_flat
        {
            if let Some(paint) = list_face(list, small.textured(texture), face, uv, uv_of) {
                paint.color = Setup::packed_colors(face, colors);
            }
        } else {
            let [red, green, blue] = Color::channels(colors);
            let (values, even) = (&[uv[0], uv[1], red, green, blue], Color::common(colors));
            let values = if even.is_some() { &values[..2] } else { values };
            let painter = textured::smooth_in_perspective(texture);
            if let Some(paint) = list_in_perspective(list, painter, face, values, surface) {
                paint.face = even.map_or(textured::COLOR_VARIES, |Color(color)| color);
            }
        }
    });
}

struct Mapped<'m> {
    surface: &'m Surface<'m>,
    texture: &'m Texture<'m>,
}

impl Mapped<'_> {
    /// Sets `u` and `v` at the face's corners, and says whether they may go straight across it.
    #[inline(never)]
    extern "C" fn map(&self, face: &Face, uv: &mut [[i32; 3]; 2]) -> bool {
        self.surface.corner_uvs(face, self.texture, uv);
        face.looks_flat(self.surface.in_perspective)
    }
}

fn wireframe<'a>(stage: &mut Stage<'_, 'a>, object: &Object, material: &Material<'a>) {
    let (place, view) = (&mut MaybeUninit::uninit(), stage.view);
    let surface = Surface::new(place, stage, object, material);
    let style = Style { margin: PIXEL, words: 3 * Line::WORDS, ..style::<Line>(material) };
    let region = stage.region;
    stage.for_each_face(object, style, &mut |list, face| {
        let color = surface.face_color(face).to_rgb565() as u16;
        for edge in 0..3 {
            let (from, to) = (edge & 1, 2.min(edge + 1));
            // An edge of a clipped piece is the triangle's own if one vertex has no share in it.
            let own = face
                .weights
                .is_none_or(|weights| (0..3).any(|i| weights[from][i] | weights[to][i] == 0));
            if own
                && let Some((extent, line)) = line_between(
                    view,
                    face.corners[from].projected(),
                    face.corners[to].projected(),
                    color,
                )
                && extent.rows.overlaps(region)
            {
                list.push(line::painter(), &extent, line);
            }
        }
    });
}

/// Lists a face with the `gradients` of `values` at its corners, and returns its paint to be
/// completed.
#[inline(always)]
fn list_face<'l, 'a, T: Record + 'l>(
    list: &'l mut Writer<'_, 'a>,
    painter: PainterOf<'a, Triangle<T>>,
    face: &Face,
    values: &[[i32; 3]],
    gradients: impl FnOnce(&mut T) -> &mut [Gradient],
) -> Option<&'l mut T> {
    let Triangle { corners, depth, paint } = list.blank(painter, &face.extent)?;
    *corners = face.points();
    Setup::gradients(face, depth, values, gradients(paint));
    Some(paint)
}

fn uv_of<C>(paint: &mut Textured<C>) -> &mut [Gradient] {
    &mut paint.uv
}

/// As [`list_face`], for a face on which perspective may show.
#[inline(always)]
fn list_in_perspective<'l, 'a, const N: usize>(
    list: &'l mut Writer<'_, 'a>,
    painter: PainterOf<'a, Triangle<Perspective<N>>>,
    face: &Face,
    values: &[[i32; 3]],
    surface: &Surface,
) -> Option<&'l mut Perspective<N>> {
    let Triangle { corners, depth, paint } = list.blank(painter, &face.extent)?;
    *corners = face.points();
    Setup::gradients(face, depth, &[], &mut []);
    paint.lens = Setup::weigh(face, values, surface.in_perspective, &mut paint.values);
    Some(paint)
}
