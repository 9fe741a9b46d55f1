//! Meshes made by hand, with every mistake that a hand can make.

use fixel::{Cluster, FaceBound, Grid, Mesh, shapes};

use crate::Wild;

pub const VERTICES: usize = 8;
pub const TRIANGLES: usize = 12;

static BUILT_IN: [Mesh; 4] =
    [shapes::CUBE, shapes::PLANE, fixel::sphere!(12, 7), fixel::torus!(8, 4, 0.3)];

/// Lends a mesh to `work`.
#[inline(never)]
pub fn with(wild: &mut Wild, work: &mut dyn FnMut(&mut Wild, &Mesh)) {
    if wild.one_in(4) {
        let mesh = wild.one_of(&BUILT_IN);
        return work(wild, mesh);
    }
    let positions: [_; VERTICES] = wild.array(position);
    let triangles = triangles(wild);
    let mut normals: [_; VERTICES] = wild.array(Wild::direction);
    let face_normals: [_; TRIANGLES] = wild.array(Wild::direction);
    let uvs: [[_; VERTICES]; 2] = wild.array(|wild| wild.array(Wild::uv));
    let tangents: [_; VERTICES] = wild.array(|wild| wild.array(Wild::direction));
    let colors: [_; VERTICES] = wild.array(|wild| wild.array(Wild::byte));
    let clusters: [_; 3] = wild.array(cluster);
    let planes: [_; TRIANGLES] = wild.array(|wild| FaceBound(wild.bits()));

    let fraction_bits = if wild.now() { wild.short() as i8 } else { 14 };
    let grid = Grid { origin: wild.vec3(1), fraction_bits };
    let bare = Mesh::new(grid, wild.most(&positions), wild.most(&triangles));
    if wild.one_in(4) {
        bare.smooth_normals(&mut normals);
    }
    let mut mesh = Mesh { face_normals: optional(wild, &face_normals), ..bare }
        .with_normals(optional(wild, &normals))
        .with_uvs(wild.most(&uvs[0]))
        .with_second_uvs(optional(wild, &uvs[1]))
        .with_tangents(optional(wild, &tangents))
        .with_colors(optional(wild, &colors));
    if wild.now() && wild.one_in(2) {
        wild.lied = true;
        mesh = Mesh { radius: wild.short() as u16, clusters: wild.few(&clusters), ..mesh };
        mesh.face_planes = optional(wild, &planes);
        mesh.face_spheres = optional(wild, &planes);
    }
    work(wild, &mesh);
}

pub fn triangles(wild: &mut Wild) -> [[u16; 3]; TRIANGLES] {
    wild.array(|wild| wild.array(|wild| wild.index(VERTICES as u32)))
}

pub fn position(wild: &mut Wild) -> [i16; 3] {
    wild.array(|wild| if wild.now() { wild.short() } else { wild.bits() as i16 })
}

fn optional<'a, T>(wild: &mut Wild, items: &'a [T]) -> &'a [T] {
    if wild.one_in(2) { wild.most(items) } else { &[] }
}

fn cluster(wild: &mut Wild) -> Cluster {
    Cluster {
        triangles: wild.index(6),
        center: position(wild),
        radius: wild.short() as u16,
        axis: wild.direction(),
        spread: wild.short() as u16,
        shell: wild.pick([0, 1, fixel::Shell::ENCLOSED, fixel::Shell::NONE, u16::MAX]),
    }
}
