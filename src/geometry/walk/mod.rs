//! Going through a mesh's triangles: projecting, dropping back faces, rejecting and clipping.

mod shortcut;
#[cfg(thumb)]
mod thumb;

pub use shortcut::Shortcut;

use super::clip::{Polygon, area_on_screen, clip_triangle};
use super::face::{self, Weights, arranged};
use super::frustum::Projected;
use super::vertex::Cache;
use super::{Face, Placement, Vertex, View};
use crate::describe::Mesh;
use crate::list::{Extent, Interval, Point, Writer};
use crate::math::each;

/// What the walk needs to know of a material.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Style {
    pub two_sided: bool,
    /// How far outside a triangle it may draw, in sub-pixels.
    pub margin: i32,
    /// About how many list words a triangle takes.
    pub words: usize,
}

/// What became of a triangle; a clipped one fares as its best piece does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Rejected,
    Back,
    Drawn,
}

/// Triangles that do not face away. Each is counted in one region of a frame.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub rejected: u32,
    pub drawn: u32,
    pub clipped: u32,
}

/// In place of a depth, marks a vertex that needs clipping; its point is then its outcode.
const OUTSIDE: i32 = -1;

const NO_SLOT: usize = usize::MAX;

/// In this order, because Cortex-M0+ reaches only the first 32 words in one instruction.
#[repr(C)]
pub struct Walk<'w, 's, 'a> {
    pub style: Style,
    /// A triangle is seen from behind if its area on the screen, exclusive-ored with this, is positive.
    pub mirror: i32,
    /// The sign of the areas that are drawn, or zero for both.
    pub shown: i32,
    pub region: Interval,
    /// Triangles with their top row in these are counted.
    pub counted: Interval,
    /// Whether this is the object's first region, which counts the triangles that have no such row.
    pub is_first: bool,
    /// What lies outside this is rejected.
    pub kept: Extent,
    pub tally: Tally,
    /// The picture's.
    pub width: i32,
    pub list: &'w mut Writer<'s, 'a>,
    pub shortcut: Shortcut<'w, 'a>,
    /// The address of the positions, and how many the assembly may project: none without perspective.
    pub position_parts: [usize; 2],
    pub placement: &'w Placement,
    pub positions: &'w [[i16; 3]],
    pub view: &'w View,
    pub emit: &'w mut dyn FnMut(&mut Writer<'s, 'a>, &Face),
}

impl Walk<'_, '_, '_> {
    /// Goes through some of the mesh's triangles.
    #[inline(always)]
    pub fn triangles(&mut self, cache: &mut Cache, triangles: &[[u16; 3]]) {
        #[cfg(thumb)]
        {
            let (kernel, triangles) = (self.shortcut.kernel, triangles.as_ptr_range());
            // SAFETY: a shortcut's constructor chose the kernel that suits it.
            unsafe { kernel(self, cache, triangles.start, triangles.end) };
        }
        #[cfg(not(thumb))]
        triangles.iter().for_each(|triangle| self.triangle(cache, triangle));
        self.list.end_group();
    }

    #[inline(always)]
    fn triangle(&mut self, cache: &mut Cache, triangle: &[u16; 3]) {
        let first = self.fetch(cache, triangle[0], [NO_SLOT, NO_SLOT], Mesh::CACHE);
        let second = self.fetch(cache, triangle[1], [first, NO_SLOT], Mesh::CACHE);
        let third = self.fetch(cache, triangle[2], [first, second], Mesh::CACHE + 1);
        let (Some(a), Some(b), Some(c)) = (cache.get(first), cache.get(second), cache.get(third))
        else {
            return;
        };
        if (a.depth | b.depth | c.depth) < 0 {
            return self.clip(&[a, b, c], triangle);
        }
        let area = Point::area([a.point, b.point, c.point]);
        if self.faces_away(area) {
            return;
        }
        let rows = face::rows([a.point, b.point, c.point], self.style.margin);
        let counts = rows.start >= self.counted.start;
        if rows.start < self.counted.end && (counts || rows.end > self.region.start) {
            let fate = self.send(arranged([a, b, c], area), rows, area, triangle, None);
            self.count(fate, counts);
        }
    }

    /// The slot of a vertex: its own, or `spare` if an earlier corner has `taken` that.
    #[cfg_attr(thumb, inline(never))]
    #[cfg_attr(not(thumb), inline(always))]
    fn fetch(&self, cache: &mut Cache, index: u16, taken: [usize; 2], spare: usize) -> usize {
        let mut slot = usize::from(index) % Mesh::CACHE;
        if cache[slot].index != u32::from(index) {
            if slot == taken[0] || slot == taken[1] {
                slot = spare;
            }
            if let Some(vertex) = cache.get_mut(slot) {
                self.project(index.into(), vertex);
            }
        }
        slot
    }

    #[inline(never)]
    extern "C" fn project(&self, index: u32, vertex: &mut Vertex) {
        *vertex = Vertex::new(index, Projected { point: Point(0), depth: OUTSIDE });
        let Some(position) = self.positions.get(index as usize) else { return };
        let Placement { to_view, frustum, .. } = self.placement;
        // The assembly leaves little to do here, so beside it size counts for more.
        let seldom = cfg!(thumb);
        let place = if seldom { to_view.apply_seldom(position) } else { to_view.apply(position) };
        if frustum.holds(place) {
            let projected = if seldom { frustum.nearest(&place) } else { frustum.project(place) };
            (vertex.point, vertex.depth) = (projected.point, projected.depth);
        } else {
            vertex.point = Point(frustum.outcode(self.view, &place));
        }
    }

    #[inline(always)]
    fn faces_away(&self, area: i32) -> bool {
        area.signum() * self.shown < 0
    }

    #[inline(always)]
    fn count(&mut self, fate: Fate, counts: bool) {
        match fate {
            Fate::Back => {}
            Fate::Rejected => self.tally.rejected += u32::from(counts),
            Fate::Drawn => self.tally.drawn += u32::from(counts),
        }
    }

    /// Sends on a face that is seen and within the guard band, if it covers anything.
    #[cfg_attr(thumb, inline(never))]
    #[cfg_attr(not(thumb), inline(always))]
    fn send(
        &mut self,
        corners: [&Vertex; 3],
        rows: Interval,
        area: i32,
        triangle: &[u16; 3],
        weights: Option<&[&Weights; 3]>,
    ) -> Fate {
        let (points, margin) = (each!(|i| corners[i].point), self.style.margin);
        let kept = |pixels: Interval, kept| !pixels.is_empty() && pixels.overlaps(kept);
        if area == 0 || !kept(rows, self.kept.rows) {
            return Fate::Rejected;
        }
        let columns = face::columns(points, margin);
        if !kept(columns, self.kept.columns) {
            return Fate::Rejected;
        }
        if rows.overlaps(self.region) {
            let (extent, back) = (Extent { rows, columns }, area ^ self.mirror >= 0);
            let area = area.unsigned_abs();
            (self.emit)(self.list, &Face { back, corners, extent, area, triangle, weights });
        }
        Fate::Drawn
    }

    #[inline(never)]
    fn clip(&mut self, corners: &[&Vertex; 3], triangle: &[u16; 3]) {
        let outcode = |corner: &Vertex| if corner.depth == OUTSIDE { corner.point.0 } else { 0 };
        let outside = outcode(corners[0]) & outcode(corners[1]) & outcode(corners[2]) != 0;
        let fate = if outside { Fate::Rejected } else { self.send_pieces(triangle) };
        self.count(fate, self.is_first);
        self.tally.clipped += u32::from(fate == Fate::Drawn && self.is_first);
    }

    #[inline(never)]
    fn send_pieces(&mut self, triangle: &[u16; 3]) -> Fate {
        let (frustum, mut places, mut common) = (&self.placement.frustum, [[0; 3]; 3], -1);
        for (place, &vertex) in places.iter_mut().zip(triangle) {
            let Some(position) = self.positions.get(usize::from(vertex)) else {
                return Fate::Rejected;
            };
            *place = self.placement.to_view.apply_seldom(position);
            common &= frustum.outcode(self.view, place);
        }
        if common != 0 {
            return Fate::Rejected;
        }
        let mut polygon = Polygon::new();
        clip_triangle(frustum, &places, &mut polygon);
        // A piece that rounding has flattened or turned over still carries a wireframe's edge.
        let whole_area = (self.style.margin != 0).then(|| area_on_screen(frustum, &polygon));
        let mut fate = Fate::Rejected;
        face::for_each_piece(frustum, &polygon, triangle, &mut |corners, area, weights| {
            let area = whole_area.unwrap_or(area);
            fate = fate.max(if self.faces_away(area) {
                Fate::Back
            } else {
                let rows = face::rows(each!(|i| corners[i].point), self.style.margin);
                self.send(corners, rows, area, triangle, Some(weights))
            });
        });
        fate
    }
}
