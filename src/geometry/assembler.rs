//! Primitive assembly: from a mesh's triangles to listed faces.

use core::ptr;

use embedded_graphics::pixelcolor::Rgb888;

use super::clip::{self, Polygon, Weights};
use super::cluster_culler::Group;
use super::neighbor::Neighbor;
use super::source::Source;
use super::stats::Tally;
use super::{Corner, Draw};
use crate::arch::{self, CACHE, Culler, Entry, Found};
use crate::list::{
    Color, Extent, FaceWriter, Interval, Order, PIXEL, Point, SUBPIXEL_BITS, Vertex, bounds,
};
use crate::math::each;

/// What became of a triangle; a clipped one fares as its best piece does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Rejected,
    Back,
    Drawn,
}

/// Marks the interior edges of the triangle in hand, and sets any colour that its face has. It is
/// called with that face, and before that with none if the list may first be drawn.
type Join = unsafe fn(&mut Assembler, Order, *mut u32);
pub type Joins = [Join; 2];

/// Lists the triangles of one draw.
#[repr(C)]
pub struct Assembler<'s, 'f, 'w, 'a> {
    shares_vertices: bool,
    /// Whether a face needs a colour or a join once it is listed.
    needs_finish: bool,
    /// The source's triangle in hand.
    triangle: *const [u16; 3],
    /// The source's triangles, less the address of its welded ones.
    to_own: *const [u16; 3],
    /// A triangle is seen from behind if its area, exclusive-ored with this, is negative.
    fronts: i32,
    /// What rounds the least and the greatest sub-pixel to the pixels that a face may cover.
    rounding: [i32; 2],
    region: Interval,
    /// Triangles with their top row in these are counted. It has no start in the object's first
    /// region, which also counts the triangles that have no such row.
    counted: Interval,
    /// What lies outside this is rejected.
    kept: Extent,
    pub tally: Tally,
    join: Option<Join>,
    last: Neighbor,
    faces: FaceWriter<'f, 'w, 'a>,
    source: &'s Source<'s>,
    draw: &'s Draw<'s, 'a>,
}

impl<'s, 'f, 'w, 'a> Assembler<'s, 'f, 'w, 'a> {
    #[inline(always)]
    pub fn new(
        faces: FaceWriter<'f, 'w, 'a>,
        source: &'s Source,
        draw: &'s Draw<'s, 'a>,
        region: Interval,
        counted: Interval,
        joins: Option<&Joins>,
    ) -> Self {
        let join = joins.map(|joins| joins[usize::from(faces.has_face_color())]);
        Self {
            triangle: source.triangles.as_ptr(),
            to_own: source.triangles.as_ptr().wrapping_byte_sub(source.welded.as_ptr().addr()),
            fronts: -i32::from(!source.mirrored),
            shares_vertices: draw.shares_vertices,
            needs_finish: faces.has_face_color() || join.is_some(),
            rounding: [PIXEL - 1 - draw.margin(), PIXEL - 1 + draw.margin()],
            region,
            counted,
            kept: source.view.kept,
            join,
            tally: Tally::default(),
            last: Neighbor::NONE,
            faces,
            source,
            draw,
        }
    }

    /// Goes through some of the triangles. Returns false once the list has overflowed.
    #[inline(never)]
    pub fn triangles(&mut self, culler: &mut Culler, group: &mut Group) -> bool {
        let welded = self.source.welded;
        culler.shown = if group.two_sided { 0 } else { self.fronts | 1 };
        let culler = &raw mut *culler;
        while let Some(rest @ [_, ..]) = welded.get(group.triangles.clone()) {
            // SAFETY: the culler has the source's positions, and wants only some of these triangles.
            unsafe {
                ((*culler).triangle, (*culler).wanted) =
                    (rest.as_ptr().wrapping_sub(1), group.take());
                while let found @ (Found::Front | Found::Trouble) = arch::next_front(culler) {
                    let welded = (*culler).triangle;
                    self.triangle = self.to_own.wrapping_byte_add(welded.addr());
                    if found == Found::Front || self.fetch(&*welded, culler) {
                        self.accept(culler);
                    }
                }
            }
        }
        self.close_batch();
        !self.faces.overflowed()
    }

    /// Takes a triangle that the culler could not judge. Returns true if it has set that as found.
    ///
    /// # Safety
    /// The culler must be valid.
    #[inline(never)]
    unsafe fn fetch(&mut self, triangle: &[u16; 3], culler: *mut Culler) -> bool {
        // SAFETY: as the caller promises.
        let (cache, shown) = unsafe { (&mut (*culler).cache, (*culler).shown) };
        let fate = match each!(|corner| self.source.fetch(cache, triangle[corner])) {
            [Ok(a), Ok(b), Ok(c)] => {
                let (vertices, area) = ([a, b, c], Point::area([a.point, b.point, c.point]));
                // A position that has lost its entry to another of the three borrows a spare one.
                let slots = each!(|corner| {
                    let slot = usize::from(triangle[corner]) % CACHE;
                    if corner == 2 || cache[slot].tag == u32::from(triangle[corner]) {
                        slot
                    } else {
                        cache[CACHE + corner] = Entry::new(vertices[corner], 0);
                        CACHE + corner
                    }
                });
                let first = cache.as_mut_ptr();
                // SAFETY: as the caller promises.
                unsafe {
                    ((*culler).area, (*culler).corners) = (area, each!(|i| first.add(slots[i])))
                };
                return area * shown >= 0;
            }
            [Err(a), Err(b), Err(c)] if a & b & c != 0 => Fate::Rejected,
            _ => self.clip(triangle, shown, cache),
        };
        if self.counted.start == i32::MIN {
            self.tally.rejected += u32::from(fate == Fate::Rejected);
            self.tally.drawn += u32::from(fate == Fate::Drawn);
            self.tally.clipped += u32::from(fate == Fate::Drawn);
        }
        false
    }

    /// A face's rows, and the order of its corners.
    #[inline(always)]
    fn rows(&self, points: [Point; 3]) -> (Interval, Order) {
        let (top, bottom, order) = Order::of(points);
        (self.covered(top, bottom), order)
    }

    /// A face's columns, if it may cover a pixel's centre in its `rows`.
    #[inline(always)]
    fn columns(&self, points: [Point; 3], area: i32, rows: Interval) -> Option<Interval> {
        if rows.is_empty() || area == 0 {
            return None;
        }
        let (left, right) = bounds(each!(|i| points[i].x()));
        let columns = self.covered(left, right);
        (!columns.is_empty() && columns.overlaps(self.kept.columns)).then_some(columns)
    }

    #[inline(always)]
    fn covered(&self, low: i32, high: i32) -> Interval {
        let [start, end] = [low + self.rounding[0], high + self.rounding[1]];
        Interval { start: start >> SUBPIXEL_BITS, end: end >> SUBPIXEL_BITS }
    }

    /// Counts and lists the triangle in hand, which needs no clipping and does not face away.
    ///
    /// # Safety
    /// The culler must have it as found.
    #[inline(always)]
    unsafe fn accept(&mut self, culler: *mut Culler) {
        // SAFETY: as the caller promises.
        let (corners, area) = unsafe { (&(*culler).corners, (*culler).area) };
        // SAFETY: as above.
        let points = || each!(|i| unsafe { (*corners[i]).vertex.point });
        let (rows, order) = self.rows(points());
        if !rows.overlaps(self.region) {
            if self.counted.contains(rows.start) {
                self.count_elsewhere(&points(), area);
            }
            return;
        }
        let order = order.on_side(area ^ self.fronts);
        let Some(columns) = self.columns(points(), area, rows) else {
            return self.tally.rejected += u32::from(rows.start >= self.counted.start);
        };
        if rows.start >= self.counted.start {
            self.tally.drawn += 1;
        }
        // SAFETY: nothing else borrows the cache, there is room for `push`, and a triangle is in hand.
        unsafe {
            if !(self.faces.has_room() || self.make_room(&mut (*culler).cache, order)) {
                return;
            }
            self.faces.cover(Extent { rows, columns });
            if !self.shares_vertices {
                return self.emit_unshared(&each!(|i| &(*corners[i]).vertex), order, None);
            }
            self.faces.push(corners, &*self.triangle, order);
            if !self.needs_finish {
            } else if let Some(join) = self.join {
                join(self, order, self.faces.face);
            } else {
                self.faces.set_color(self.face_color(order));
            }
        }
    }

    #[inline(always)]
    fn face_color(&self, order: Order) -> Color {
        self.draw.stage.face_color(&corner(self.source, self.triangle, order))
    }

    /// As [`next_batch`](Self::next_batch), for the triangle in hand.
    #[inline(never)]
    unsafe fn make_room(&mut self, cache: &mut [Entry], order: Order) -> bool {
        if let Some(join) = self.join.filter(|_| self.last.precedes(self.triangle)) {
            // SAFETY: a triangle is in hand.
            unsafe { join(self, order, ptr::null_mut()) };
        }
        self.next_batch(cache)
    }

    #[inline(never)]
    fn count_elsewhere(&mut self, points: &[Point; 3], area: i32) {
        let is_drawn = self.extent(points, area).is_some();
        *if is_drawn { &mut self.tally.drawn } else { &mut self.tally.rejected } += 1;
    }

    /// Where a face is, unless it is rejected.
    #[inline(never)]
    fn extent(&self, points: &[Point; 3], area: i32) -> Option<(Extent, Order)> {
        let (rows, order) = self.rows(*points);
        let columns =
            self.columns(*points, area, rows).filter(|_| rows.overlaps(self.kept.rows))?;
        Some((Extent { rows, columns }, order))
    }

    #[inline(never)]
    fn close_batch(&mut self) {
        self.faces.close_batch(|vertices| self.draw.stage.shade(vertices));
    }

    /// Says whether that has made room.
    #[inline(never)]
    fn next_batch(&mut self, cache: &mut [Entry]) -> bool {
        self.close_batch();
        self.faces.open_batch(cache);
        self.faces.has_room()
    }

    /// Lists the triangle in hand with vertices of its own. `weights` make it a clipped piece.
    #[inline(never)]
    fn emit_unshared(
        &mut self,
        vertices: &[&Vertex; 3],
        order: Order,
        weights: Option<&[&Weights; 3]>,
    ) {
        let (draw, corner, tint) = (
            self.draw,
            corner(self.source, self.triangle, order),
            self.source.view.culling.clipped_tint,
        );
        let Some(triangle) = self.source.triangles.get(corner.triangle) else { return };
        let tinted = |color: Color| tinted(color, tint);
        self.faces.push_unshared(vertices, order, &mut |mut varyings| {
            for (varyings, &vertex) in varyings.iter_mut().zip(triangle) {
                draw.stage.varyings(&Corner { vertex: vertex.into(), ..corner }, varyings);
            }
            let has_color = draw.call.format.has_face_color();
            let color = if has_color { draw.stage.face_color(&corner) } else { Color::default() };
            let Some(weights) = weights else { return color };
            clip::blend_varyings(weights, &mut varyings, draw.has_vertex_color.then_some(&tinted));
            if let Some(wireframe) = draw.wireframe {
                return tinted(color).with_alpha((wireframe.new_edges)(weights, order));
            }
            tinted(color)
        });
    }

    /// Lists the pieces of a triangle that is not wholly within the frustum.
    #[inline(never)]
    fn clip(&mut self, triangle: &[u16; 3], shown: i32, cache: &mut [Entry]) -> Fate {
        let (frustum, mut places, mut common) = (self.source.frustum, [[0; 3]; 3], -1);
        for (place, &index) in places.iter_mut().zip(triangle) {
            let Some(found) = self.source.place(index) else { return Fate::Rejected };
            (*place, common) = (found, common & frustum.outcode(self.source.view, &found));
        }
        if common != 0 {
            return Fate::Rejected;
        }
        let polygon = &mut Polygon::new();
        clip::clip_triangle(frustum, &places, polygon);
        // A piece that rounding has flattened or turned over still carries a wireframe's edge.
        let whole_area = self.draw.wireframe.map(|wireframe| (wireframe.area)(frustum, polygon));
        let mut fate = Fate::Rejected;
        let [first, rest @ ..] = &polygon[..] else { return fate };
        for pair in rest.windows(2) {
            let fan = [first, &pair[0], &pair[1]];
            let vertices = each!(|i| frustum.nearest(&fan[i].place));
            let points = each!(|i| vertices[i].point);
            let area = whole_area.unwrap_or(Point::area(points));
            let vertices = &vertices.each_ref();
            if area * shown < 0 {
                fate = fate.max(Fate::Back);
            } else if let Some((extent, order)) = self.extent(&points, area) {
                fate = Fate::Drawn;
                if extent.rows.overlaps(self.region)
                    && (self.faces.has_room() || self.next_batch(cache))
                {
                    self.faces.cover(extent);
                    self.emit_unshared(
                        vertices,
                        order.on_side(area ^ self.fronts),
                        Some(&each!(|i| &fan[i].weights)),
                    );
                }
            }
        }
        fate
    }
}

/// The [`Join`] of an anti-aliased frame for faces that have no colours, and for those that have.
pub const JOINS: Joins = [join, join_colored];

#[inline(never)]
unsafe fn join(to: &mut Assembler, order: Order, face: *mut u32) {
    // SAFETY: a triangle is in hand, and a list is drawn only to make room.
    unsafe { to.last.join(to.triangle, order, face) }
}

unsafe fn join_colored(to: &mut Assembler, order: Order, face: *mut u32) {
    let color = to.face_color(order);
    to.last.compare(color);
    // SAFETY: as for any join, and a face has just been pushed.
    unsafe {
        if !face.is_null() {
            to.faces.set_color(color);
        }
        join(to, order, face);
    }
}

/// A clipped face's colour.
#[inline(never)]
fn tinted(color: Color, tint: Option<Rgb888>) -> Color {
    tint.map_or(color, |tint| color.mixed(Color::inset_cold(&Color::from(tint).levels())))
}

/// A corner of one of the source's triangles, with no vertex yet.
#[inline(always)]
fn corner(source: &Source, triangle: *const [u16; 3], order: Order) -> Corner {
    // SAFETY: the assembler's triangle is always one of the source's.
    let triangle = unsafe { triangle.offset_from_unsigned(source.triangles.as_ptr()) };
    Corner { vertex: 0, triangle, back: order.is_back() }
}
