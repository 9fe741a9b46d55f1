//! Triangle meshes.

use super::FaceBound;
use crate::math::wide::{bit_length, saturate, times_two_to};
use crate::math::{Direction, Fx, Sphere, Vec3, root, table};

/// Texture coordinates: `[0, 0]` is the image's top left corner and `[1, 1]` its bottom right.
///
/// The corners of one triangle may lie up to 8,000 repeats apart.
pub type Uv = [Fx; 2];

/// The lattice on which a mesh's 16-bit positions lie.
///
/// A position `p` stands for `origin + p / 2^fraction_bits` in the object's space. Meshes that
/// share a grid and a pose meet without cracks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    /// The point that `[0, 0, 0]` stands for, and the centre of the mesh's bounding sphere.
    pub origin: Vec3,
    /// How fine the steps are. The picture is most exact when positions use most of their range.
    pub fraction_bits: i8,
}

impl Grid {
    /// The finest grid about the origin that reaches at least `reach` along each axis.
    pub const fn reaching(reach: Fx) -> Self {
        let fraction_bits = 31 - bit_length(reach.to_bits().unsigned_abs() as u64) as i8;
        Self { origin: Vec3::ZERO, fraction_bits }
    }

    /// The position nearest to `point`.
    pub const fn snap(&self, point: Vec3) -> [i16; 3] {
        let offset = point.offset_from(self.origin);
        table!(3, |axis| match times_two_to(offset[axis], self.fraction_bits as i32 - 16) {
            ..-0x8000 => i16::MIN,
            0x8000.. => i16::MAX,
            steps => steps as i16,
        })
    }

    /// The positions nearest to `points`.
    pub const fn snap_all<const N: usize>(&self, points: [Vec3; N]) -> [[i16; 3]; N] {
        let (mut positions, mut i) = ([[0; 3]; N], 0);
        while i < N {
            positions[i] = self.snap(points[i]);
            i += 1;
        }
        positions
    }

    /// The point that `position` stands for.
    pub const fn point(&self, position: [i16; 3]) -> Vec3 {
        let origin = self.origin.to_bits();
        Vec3::from_bits(table!(3, |axis| {
            self.length(position[axis] as i32).to_bits().saturating_add(origin[axis])
        }))
    }

    const fn length(&self, steps: i32) -> Fx {
        Fx::from_bits(saturate(times_two_to(steps as i64, 16 - self.fraction_bits as i32)))
    }
}

/// A run of neighbouring triangles that can be skipped together when they are off screen, outside
/// the rows being drawn, or all facing away. The importer makes these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// How many triangles it has. They follow those of the cluster before it.
    pub triangles: u16,
    /// The centre of a sphere that holds their corners, on the mesh's grid.
    pub center: [i16; 3],
    /// That sphere's radius in grid steps, rounded up.
    pub radius: u16,
    /// The middle of their face normals.
    pub axis: Direction,
    /// The sine of the widest angle between `axis` and a face normal, rounded up, with 16,384 for
    /// one. At 16,384 or more the cluster is never taken to face away.
    pub spread: u16,
    /// Which of its model's [shells](super::Shell) it is in, or else
    /// [`Shell::ENCLOSED`](super::Shell::ENCLOSED) or [`Shell::NONE`](super::Shell::NONE).
    pub shell: u16,
}

/// Triangles over shared vertices, borrowed from flash or RAM.
///
/// Each attribute is either empty or has an entry for every vertex (or triangle). A triangle that
/// names a missing position is skipped.
///
/// ```
/// use fixel::{Grid, Mesh, fx, vec3};
/// const GRID: Grid = Grid::reaching(fx!(1));
/// static SAIL: Mesh = Mesh::new(
///     GRID,
///     &GRID.snap_all([vec3!(-1, 0, 0), vec3!(1, 0, 0), vec3!(0, 1, 0)]),
///     &[[0, 1, 2]],
/// );
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mesh<'a> {
    /// What the positions stand for.
    pub grid: Grid,
    /// What the positions are drawn stretched by along each axis, in parts of 2^27. With this the
    /// importer gives a model its true size, which steps cannot, so that tiles meet with no crack.
    pub trim: [i16; 3],
    /// No position is more than this many grid steps from `[0, 0, 0]`.
    pub radius: u16,
    /// Where each vertex is. [`Mesh::with_positions`] replaces them and measures the mesh again.
    pub positions: &'a [[i16; 3]],
    /// The positions and triangles that `radius`, `clusters`, the faces' bounds and `welded` were made
    /// for. With others, the mesh is drawn without those. With none, they are taken on trust.
    pub measured: Option<Geometry<'a>>,
    /// Three vertices each, counter-clockwise from the front.
    ///
    /// A vertex is worked on once as long as it stays in a cache of [`Mesh::CACHE`] entries, in
    /// which its place is its index modulo that size. So number vertices in order of use.
    pub triangles: &'a [[u16; 3]],
    /// Each vertex's normal. Without them Gouraud shading averages the adjoining faces' normals on
    /// every draw, which is slow, and slower if neighbours are far apart in the arrays; see
    /// [`Mesh::smooth_normals`].
    pub normals: &'a [Direction],
    /// Each triangle's normal, which makes flat shading faster.
    pub face_normals: &'a [Direction],
    /// Each vertex's texture coordinates.
    pub uvs: &'a [Uv],
    /// A second set of texture coordinates, as for a light map.
    pub second_uvs: &'a [Uv],
    /// Each vertex's tangents, which a normal map in tangent space needs: the directions that are right
    /// and up in the image.
    pub tangents: &'a [[Direction; 2]],
    /// Each vertex's red, green, blue and alpha, which multiply the material's.
    pub colors: &'a [[u8; 4]],
    /// The triangles in groups, which make large meshes faster.
    pub clusters: &'a [Cluster],
    /// Each triangle's plane in its cluster, which spares projecting most of those that face away.
    pub face_planes: &'a [FaceBound],
    /// Each triangle's sphere in its cluster, which spares projecting those in the rows of other
    /// [regions](crate::Regions).
    pub face_spheres: &'a [FaceBound],
    /// The triangles again, with each vertex replaced by another at the same position where that
    /// saves projecting it. The importer makes these.
    pub welded: &'a [[u16; 3]],
}

/// Positions, and the triangles over them.
type Geometry<'a> = (&'a [[i16; 3]], &'a [[u16; 3]]);

impl<'a> Mesh<'a> {
    /// How many vertices the renderer remembers while it goes through a mesh.
    pub const CACHE: usize = crate::arch::CACHE;

    /// A mesh with nothing in it.
    pub const EMPTY: Self = Self {
        grid: Grid { origin: Vec3::ZERO, fraction_bits: 0 },
        trim: [0; 3],
        radius: 0,
        positions: &[],
        measured: None,
        triangles: &[],
        normals: &[],
        face_normals: &[],
        uvs: &[],
        second_uvs: &[],
        tangents: &[],
        colors: &[],
        clusters: &[],
        face_planes: &[],
        face_spheres: &[],
        welded: &[],
    };

    /// A mesh of bare triangles. This measures its radius.
    pub const fn new(grid: Grid, positions: &'a [[i16; 3]], triangles: &'a [[u16; 3]]) -> Self {
        let (mut farthest, mut rest) = (0, positions);
        while let [position, others @ ..] = rest {
            let [x, y, z] = table!(3, |axis| position[axis].unsigned_abs() as u32);
            let square = x * x + y * y + z * z;
            farthest = if square > farthest { square } else { farthest };
            rest = others;
        }
        let radius = root(farthest as u64) as u16 + 1;
        Self { grid, radius, positions, triangles, ..Self::EMPTY }.as_measured()
    }

    /// The mesh with its vertices moved, and without what held only where they were: its radius,
    /// clusters, welds and face normals. Its vertex normals stay.
    pub const fn with_positions(self, positions: &'a [[i16; 3]]) -> Self {
        let radius = Self::new(self.grid, positions, self.triangles).radius;
        Self { positions, radius, face_normals: &[], clusters: &[], welded: &[], ..self }
            .as_measured()
    }

    /// Whether its positions are not those that it was measured for.
    #[inline(always)]
    fn has_moved(&self) -> bool {
        self.measured.is_some_and(|(positions, _)| positions.as_ptr() != self.positions.as_ptr())
    }

    /// Whether its positions or its triangles are not.
    #[inline(always)]
    fn is_stale(&self) -> bool {
        self.has_moved()
            || self.measured.is_some_and(|(_, own)| own.as_ptr() != self.triangles.as_ptr())
    }

    /// Its `radius`, or one that holds any positions.
    #[inline(always)]
    pub fn valid_radius(&self) -> u16 {
        if self.has_moved() { u16::MAX } else { self.radius }
    }

    /// Its `clusters`, if they hold its triangles.
    #[inline(always)]
    pub fn valid_clusters(&self) -> &'a [Cluster] {
        if self.is_stale() { &[] } else { self.clusters }
    }

    /// The mesh with a promise that its radius, clusters and welds hold for the
    /// positions and triangles that it has now.
    pub const fn as_measured(self) -> Self {
        Self { measured: Some((self.positions, self.triangles)), ..self }
    }

    /// The mesh with a normal for each vertex.
    pub const fn with_normals(self, normals: &'a [Direction]) -> Self {
        Self { normals, ..self }
    }

    /// The mesh with texture coordinates for each vertex.
    pub const fn with_uvs(self, uvs: &'a [Uv]) -> Self {
        Self { uvs, ..self }
    }

    /// The mesh with a second set of texture coordinates.
    pub const fn with_second_uvs(self, second_uvs: &'a [Uv]) -> Self {
        Self { second_uvs, ..self }
    }

    /// The mesh with tangents for each vertex.
    pub const fn with_tangents(self, tangents: &'a [[Direction; 2]]) -> Self {
        Self { tangents, ..self }
    }

    /// The mesh with a colour for each vertex.
    pub const fn with_colors(self, colors: &'a [[u8; 4]]) -> Self {
        Self { colors, ..self }
    }

    /// The triangles over as few positions as the mesh knows of.
    pub fn welded_triangles(&self) -> &'a [[u16; 3]] {
        if self.welded.len() == self.triangles.len() && !self.is_stale() {
            self.welded
        } else {
            self.triangles
        }
    }

    /// A sphere that holds the mesh, in its own space.
    pub const fn bounds(&self) -> Sphere {
        let radius = self.grid.length(self.radius as i32).saturating_add(Fx::DELTA);
        Sphere { center: self.grid.origin, radius }
    }
}
