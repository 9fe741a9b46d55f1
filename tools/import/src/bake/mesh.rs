//! Meshes in fixed point, ordered for the renderer.

use fixel::{Blend, Cluster, Direction, FaceBound, Grid, Mesh, Shell, Uv};
use glam::{Affine2, DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::numbering::Numbering;
use super::numbers::{direction, fx};
use super::tangents::Tangents;
use super::{cluster, lattice, overdraw, strips};
use crate::asset::{self, Shading, Triangle, area_vector};
use crate::grouping::group_by;
use crate::process::weld;
use crate::{Result, limits};

/// Smaller meshes are drawn faster without clusters, unless they need them for their shells.
const FEWEST_TO_CLUSTER: usize = 100;
/// How many vertices 16-bit indices reach.
const MOST_VERTICES: usize = 1 << 16;
/// Texture coordinates are kept this near to zero.
const UV_REACH: f32 = limits::REPEATS as f32 / 2.0;

/// The arrays of a [`fixel::Mesh`].
#[derive(Clone, Debug, PartialEq)]
pub struct BakedMesh {
    pub(super) grid: Grid,
    pub(super) trim: [i16; 3],
    pub(super) radius: u16,
    pub(super) positions: Vec<[i16; 3]>,
    pub(super) triangles: Vec<[u16; 3]>,
    pub(super) normals: Vec<Direction>,
    pub(super) face_normals: Vec<Direction>,
    pub(super) uvs: Vec<Uv>,
    pub(super) second_uvs: Vec<Uv>,
    pub(super) tangents: Vec<[Direction; 2]>,
    pub(super) colors: Vec<[u8; 4]>,
    pub(super) clusters: Vec<Cluster>,
    pub(super) face_planes: Vec<FaceBound>,
    pub(super) face_spheres: Vec<FaceBound>,
    pub(super) welded: Vec<[u16; 3]>,
    /// Each vertex's motion and tilt, until a rig takes them.
    pub(super) motions: Vec<(u32, u32)>,
}

/// What a material needs of its mesh. Anything else is left out, so that more vertices are shared.
pub(super) struct Needs {
    pub shading: Shading,
    /// The set of texture coordinates, and the transform from it to Fixel's.
    pub uv: Option<(usize, Affine2)>,
    pub second_uv: Option<(usize, Affine2)>,
    pub tangents: bool,
}

impl Needs {
    pub fn check_repeats(&self, mesh: &asset::Mesh, face: &Triangle) -> Result<()> {
        [self.uv, self.second_uv].into_iter().flatten().try_for_each(|(set, transform)| {
            let uv =
                |corner: u32| transform.transform_point2(mesh.vertices[corner as usize].uv[set]);
            limits::check_repeats(face.corners.map(|corner| uv(corner).as_dvec2()))
        })
    }

    fn tangent_mapping(&self) -> Option<super::tangents::Mapping> {
        self.uv.filter(|_| self.tangents).map(|uv| (uv, !self.shading.is_smooth()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Vertex {
    position: [i16; 3],
    normal: Option<Direction>,
    uv: Option<Uv>,
    second_uv: Option<Uv>,
    tangents: Option<[Direction; 2]>,
    color: Option<[u8; 4]>,
    motion: (u32, u32),
}

/// Triangles in fixed point, before they are ordered and split.
#[derive(Default)]
struct Welded {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    face_normals: Vec<Direction>,
    shells: Vec<u16>,
}

impl BakedMesh {
    /// The mesh in the form that Fixel draws.
    pub fn mesh(&self) -> Mesh<'_> {
        Mesh {
            grid: self.grid,
            trim: self.trim,
            radius: self.radius,
            positions: &self.positions,
            measured: Some((&self.positions, &self.triangles)),
            triangles: &self.triangles,
            normals: &self.normals,
            face_normals: &self.face_normals,
            uvs: &self.uvs,
            second_uvs: &self.second_uvs,
            tangents: &self.tangents,
            colors: &self.colors,
            clusters: &self.clusters,
            face_planes: &self.face_planes,
            face_spheres: &self.face_spheres,
            welded: &self.welded,
        }
    }

    /// Where the corners of each triangle are, after rounding.
    pub fn corners(&self) -> impl Iterator<Item = [DVec3; 3]> {
        let point = |corner: u16| lattice::point(self.grid, self.positions[usize::from(corner)]);
        self.triangles.iter().map(move |triangle| triangle.map(point))
    }

    /// The bytes of its arrays.
    pub fn flash_bytes(&self) -> usize {
        size_of_val(&self.positions[..])
            + size_of_val(&self.triangles[..])
            + size_of_val(&self.normals[..])
            + size_of_val(&self.face_normals[..])
            + size_of_val(&self.uvs[..])
            + size_of_val(&self.second_uvs[..])
            + size_of_val(&self.tangents[..])
            + size_of_val(&self.colors[..])
            + size_of_val(&self.clusters[..])
            + size_of_val(&self.face_planes[..])
            + size_of_val(&self.face_spheres[..])
            + size_of_val(&self.welded[..])
    }

    /// Bakes triangles that look alike, each with the number of its shell, into as many meshes as
    /// 16-bit indices call for.
    pub(super) fn bake(
        from: &asset::Mesh,
        faces: &[(Triangle, u16)],
        grid: Grid,
        needs: &[Needs],
        blend: Blend,
    ) -> Vec<Self> {
        let mut welded = Welded::new(from, faces, grid, needs);
        let corners =
            |triangle: &[u32; 3]| triangle.map(|corner| welded.vertices[corner as usize].position);
        let corners: Vec<[[i16; 3]; 3]> = welded.triangles.iter().map(corners).collect();
        let clustered = corners.len() >= FEWEST_TO_CLUSTER
            || welded.shells.iter().any(|&shell| shell != Shell::NONE);
        let roots = weld::pieces(welded.triangles.iter().copied(), welded.vertices.len());
        let islands: Vec<u32> = welded.triangles.iter().map(|&[a, ..]| roots[a as usize]).collect();
        let partition = |(_, own): (_, Vec<usize>)| {
            let runs = if clustered {
                let runs = cluster::partition(&own.iter().map(|&t| corners[t]).collect::<Vec<_>>());
                cluster::with_whole_facets(runs, |n| islands[own[n]])
            } else {
                vec![(0..own.len()).collect()]
            };
            let islands = &islands;
            runs.into_iter().map(move |run| {
                // The renderer remembers one vertex at each position, so those that share go together.
                let sets =
                    group_by(run.into_iter().map(|n| own[n]), |&t| clustered.then(|| islands[t]));
                sets.into_iter().flat_map(|(_, set)| set).collect::<Vec<_>>()
            })
        };
        let runs =
            group_by(0..corners.len(), |&t| welded.shells[t]).into_iter().flat_map(partition);
        let mut runs: Vec<Vec<usize>> = runs.collect();
        for run in runs.iter_mut().filter(|_| clustered) {
            let strips = strips::order(run, &welded.triangles);
            strips.iter().for_each(|&(t, start)| welded.triangles[t].rotate_left(start));
            *run = strips.into_iter().map(|(t, _)| t).collect();
        }
        if runs.len() > 1 && blend == Blend::Opaque {
            let order = overdraw::order(&runs, &corners);
            runs = order.into_iter().map(|run| std::mem::take(&mut runs[run])).collect();
        }
        runs.sort_by_key(|run| run.first().is_some_and(|&t| welded.shells[t] == Shell::ENCLOSED));

        let mut places = FxHashMap::default();
        let place = |vertex: &Vertex| {
            let next = places.len() as u32;
            *places.entry((vertex.position, vertex.motion.0)).or_insert(next)
        };
        let places: Vec<u32> = welded.vertices.iter().map(place).collect();

        let (mut meshes, mut runs) = (Vec::new(), runs.into_iter().peekable());
        while runs.peek().is_some() {
            let (mut mesh, mut numbering) = (Self::empty(grid), Numbering::new(&places));
            while let Some(run) =
                runs.next_if(|run| numbering.len() + 3 * run.len() <= MOST_VERTICES)
            {
                numbering.add(&run.iter().map(|&t| welded.triangles[t]).collect::<Vec<_>>());
                mesh.face_normals.extend(run.iter().filter_map(|&t| welded.face_normals.get(t)));
                if clustered {
                    let triangles = run.iter().map(|&t| corners[t]).collect();
                    let bounds = cluster::bound(triangles, welded.shells[run[0]]);
                    for &t in &run {
                        mesh.face_planes.push(cluster::plane(corners[t], &bounds));
                        mesh.face_spheres.push(cluster::sphere(corners[t], &bounds));
                    }
                    mesh.clusters.push(bounds);
                }
            }
            let vertices;
            (vertices, mesh.triangles, mesh.welded) = numbering.finish();
            vertices.into_iter().for_each(|vertex| mesh.push(welded.vertices[vertex as usize]));
            mesh.radius = Mesh::new(grid, &mesh.positions, &[]).radius;
            meshes.push(mesh);
        }
        meshes
    }

    fn empty(grid: Grid) -> Self {
        Self {
            grid,
            trim: [0; 3],
            radius: 0,
            positions: Vec::new(),
            triangles: Vec::new(),
            normals: Vec::new(),
            face_normals: Vec::new(),
            uvs: Vec::new(),
            second_uvs: Vec::new(),
            tangents: Vec::new(),
            colors: Vec::new(),
            clusters: Vec::new(),
            face_planes: Vec::new(),
            face_spheres: Vec::new(),
            welded: Vec::new(),
            motions: Vec::new(),
        }
    }

    fn push(
        &mut self,
        Vertex { position, normal, uv, second_uv, tangents, color, motion }: Vertex,
    ) {
        self.positions.push(position);
        self.normals.extend(normal);
        self.uvs.extend(uv);
        self.second_uvs.extend(second_uv);
        self.tangents.extend(tangents);
        self.colors.extend(color);
        self.motions.push(motion);
    }
}

impl Welded {
    fn new(from: &asset::Mesh, faces: &[(Triangle, u16)], grid: Grid, needs: &[Needs]) -> Self {
        let triangles = || faces.iter().map(|face| &face.0);
        let corners =
            |triangle: &Triangle| triangle.corners.map(|corner| &from.vertices[corner as usize]);
        let colored = triangles().flat_map(corners).any(|vertex| vertex.color != [255; 4]);
        let has_second_uvs = triangles().flat_map(corners).any(|vertex| vertex.uv[1] != Vec2::ZERO);
        let mut sums = Tangents::default();
        for triangle in triangles() {
            if let Some(mapping) = needs[triangle.material as usize].tangent_mapping() {
                sums.add(from, triangle, mapping);
            }
        }
        let (mut welded, mut indices) = (Self::default(), FxHashMap::default());
        for (triangle, shell) in faces {
            let (corners, needs @ Needs { shading, uv, second_uv, .. }) =
                (corners(triangle), &needs[triangle.material as usize]);
            let positions = corners.map(|vertex| lattice::snap(grid, vertex.position));
            let [a, b, c] = [0, 1, 2].map(|k| (positions[k], corners[k].motion));
            if a == b || b == c || c == a {
                continue;
            }
            let mapped = |(set, transform): (usize, Affine2)| {
                fixed_uvs(corners.map(|v| transform.transform_point2(v.uv[set])))
            };
            let second_uv = second_uv.filter(|&(set, _)| set == 0 || has_second_uvs);
            let (uvs, second_uvs) = (uv.map(mapped), second_uv.map(mapped));
            let tangents = needs.tangent_mapping().map(|mapping| sums.of(from, triangle, mapping));
            welded.triangles.push([0, 1, 2].map(|k| {
                let vertex = Vertex {
                    position: positions[k],
                    normal: shading.is_smooth().then(|| direction(corners[k].normal.as_dvec3())),
                    uv: uvs.map(|uvs| uvs[k]),
                    second_uv: second_uvs.map(|uvs| uvs[k]),
                    tangents: tangents.map(|tangents| tangents[k]),
                    color: colored.then_some(corners[k].color),
                    motion: (
                        corners[k].motion,
                        if shading.is_smooth() { corners[k].tilt } else { 0 },
                    ),
                };
                *indices.entry(vertex).or_insert_with(|| {
                    welded.vertices.push(vertex);
                    welded.vertices.len() as u32 - 1
                })
            }));
            welded.shells.push(*shell);
            if *shading == Shading::Flat {
                welded.face_normals.push(direction(area_vector(from.positions(triangle))));
            }
        }
        welded
    }
}

/// Whole repeats are taken off coordinates that are too large.
fn fixed_uvs(uvs: [Vec2; 3]) -> [Uv; 3] {
    let too_large = uvs.iter().any(|uv| uv.abs().max_element() > UV_REACH);
    let [a, b, c] = uvs;
    let middle = (a.min(b).min(c) + a.max(b).max(c)) / 2.0;
    let offset = if too_large { middle.round() } else { Vec2::ZERO };
    uvs.map(|uv| (uv - offset).to_array().map(|value| fx(value.into())))
}
