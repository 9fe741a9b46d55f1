//! Triangles whose positions are worked out as they are drawn.
//!
//! They are snapped to a grid a few at a time, and each few go through the walk as a small mesh.

use heapless::Vec;

use super::{Face, Roster, Stage, Style};
use crate::describe::{Grid, Mesh};
use crate::list::Writer;
use crate::math::{Aabb, Fx, Transform, Vec3};

const AT_A_TIME: usize = Mesh::CACHE;

/// Triangles, and where each of their vertices is in the object's space.
pub struct Loose<'l> {
    pub triangles: &'l [[u16; 3]],
    /// Has none for every index past the last.
    pub position: &'l dyn Fn(u16) -> Option<Vec3>,
}

/// A small mesh, and the vertex that each of its own stands for.
struct Chunk {
    originals: Vec<u16, AT_A_TIME>,
    positions: Vec<[i16; 3], AT_A_TIME>,
    triangles: Vec<[u16; 3], AT_A_TIME>,
    /// By an original's last bits, where it may be.
    places: [u8; AT_A_TIME],
}

impl Loose<'_> {
    /// As [`Stage::for_each_face`]. Each face comes with the indices of its own vertices.
    #[inline(never)]
    pub fn for_each_face<'s, 'a>(
        &self,
        stage: &mut Stage<'s, 'a>,
        pose: &Transform,
        style: Style,
        emit: &mut dyn FnMut(&mut Writer<'s, 'a>, &Face, [u16; 3]),
    ) {
        let Some(bounds) = Aabb::from_points((0..=u16::MAX).map_while(self.position)) else {
            return;
        };
        let (origin, half) = (bounds.center(), bounds.max - bounds.center());
        let grid = Grid {
            origin,
            ..Grid::reaching(half.x.max(half.y).max(half.z).saturating_add(Fx::DELTA))
        };
        let radius = Mesh::new(grid, &[grid.snap(bounds.max), grid.snap(bounds.min)], &[])
            .radius
            .saturating_add(2);
        let whole = Mesh { grid, radius, ..Mesh::EMPTY };
        let mut shows = false;
        stage.admit(&whole, pose, |_, _| shows = true);
        let (objects, mut rest) = (stage.stats.objects, self.triangles);
        // The chunks come up in only some passes, so they must take no places.
        let place = core::mem::replace(&mut stage.roster.place, Roster::BEYOND);
        while shows && !rest.is_empty() {
            let mut chunk = Chunk {
                originals: Vec::new(),
                positions: Vec::new(),
                triangles: Vec::new(),
                places: [0; AT_A_TIME],
            };
            while let [triangle, others @ ..] = rest
                && chunk.positions.len() + 3 <= AT_A_TIME
                && !chunk.triangles.is_full()
            {
                let triangle =
                    triangle.map(|vertex| chunk.index(self, &grid, vertex).unwrap_or(u16::MAX));
                let _ = chunk.triangles.push(triangle);
                rest = others;
            }
            let mesh = Mesh { positions: &chunk.positions, triangles: &chunk.triangles, ..whole };
            let original = |own: u16| chunk.originals.get(usize::from(own)).copied().unwrap_or(0);
            stage.admit(&mesh, pose, |stage, object| {
                stage.for_each_face(object, style, &mut |list, face| {
                    emit(list, face, face.vertices().map(original))
                });
            });
        }
        (stage.stats.objects, stage.roster.place) = (objects, place);
    }
}

impl Chunk {
    #[inline(never)]
    fn index(&mut self, loose: &Loose, grid: &Grid, vertex: u16) -> Option<u16> {
        let place = &mut self.places[usize::from(vertex) % AT_A_TIME];
        if self.originals.get(usize::from(*place)) != Some(&vertex) {
            self.positions.push(grid.snap((loose.position)(vertex)?)).ok()?;
            *place = self.originals.len() as u8;
            self.originals.push(vertex).ok()?;
        }
        Some((*place).into())
    }
}
