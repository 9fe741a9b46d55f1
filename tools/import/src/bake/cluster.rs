//! Cutting a mesh into clusters that the renderer can skip whole.
//!
//! A cluster grows from a seed, one neighbouring triangle at a time, always taking the one that
//! keeps it smallest, flattest and with the fewest vertices. The next seed is the most hemmed-in
//! triangle on its rim, so that clusters follow each other over the surface and leave few scraps.

use fixel::{Cluster, Direction, FaceBound};
use glam::{DVec3, DVec4, I16Vec3};
use rustc_hash::FxHashMap;

use super::numbers::direction;
use crate::asset::area_vector;
use crate::process::weld::Corners;

/// A cluster ends here. Each costs as much as testing 150 triangles by their own bounds, but larger
/// ones outgrow the post-transform cache, and are drawn in a worse order.
const FULL: usize = 64;
/// Fewer triangles than this are not worth a test of their own.
const SCRAP: usize = 32;
/// An island of up to so many triangles is kept whole.
const FACET: usize = 16;
/// A normal this far from a cluster's is as bad as a position on its rim.
const BEND: f64 = 1.2;
/// The cost of a triangle that brings a new vertex.
const NEW_VERTEX: f64 = 1.0;
/// How many of the triangles at one point are considered, which keeps the work linear at a hub.
const MOST_AT_A_POINT: usize = 16;

struct Face {
    center: DVec3,
    normal: DVec3,
    area: f64,
}

struct Grower {
    faces: Vec<Face>,
    /// Each triangle's corners as points.
    shape: Vec<[u32; 3]>,
    corners: Corners,
    taken: Vec<bool>,
    /// For each point, how many triangles there are still free.
    free: Vec<u32>,
    /// For each point, the number of the last cluster that had it.
    last_cluster: Vec<usize>,
    /// Triangles next to the cluster being grown.
    rim: Vec<usize>,
    /// All the triangles along a space-filling curve, last first, for when the rim is empty.
    curve: Vec<usize>,
}

/// The triangles of each cluster, in drawing order.
pub fn partition(triangles: &[[[i16; 3]; 3]]) -> Vec<Vec<usize>> {
    let mut grower = Grower::new(triangles);
    let mut clusters: Vec<Vec<usize>> = Vec::new();
    // Seeds that were passed over, so that growth resumes at the edge of what is done.
    let mut old_rim = Vec::new();
    for number in 1.. {
        let hemmed_in =
            |&t: &usize| grower.shape[t].iter().map(|&p| grower.free[p as usize]).sum::<u32>();
        let beside = grower.rim.iter().copied().min_by_key(hemmed_in);
        old_rim.append(&mut grower.rim);
        let earlier = || next_free(&mut old_rim, &grower.taken);
        let Some(seed) =
            beside.or_else(earlier).or_else(|| next_free(&mut grower.curve, &grower.taken))
        else {
            break;
        };
        let cluster = grower.grow(seed, number);
        match clusters.last_mut() {
            Some(last) if beside.is_some() && cluster.len() < SCRAP => last.extend(cluster),
            _ => clusters.push(cluster),
        }
    }
    clusters
}

/// The clusters with each small `island` of triangles, such as a polygon, in the one that has most of
/// it. Its vertices are then listed once, and its inner edges need no anti-aliasing.
pub fn with_whole_facets(
    clusters: Vec<Vec<usize>>,
    island: impl Fn(usize) -> u32,
) -> Vec<Vec<usize>> {
    let mut homes = FxHashMap::<u32, Vec<usize>>::default();
    let members =
        || clusters.iter().enumerate().flat_map(|(n, own)| own.iter().map(move |&t| (n, t)));
    members().for_each(|(cluster, t)| homes.entry(island(t)).or_default().push(cluster));
    let mut moved = vec![Vec::new(); clusters.len()];
    for (cluster, t) in members() {
        let homes = &homes[&island(t)];
        moved[if homes.len() <= FACET { homes[homes.len() / 2] } else { cluster }].push(t);
    }
    moved.retain(|cluster| !cluster.is_empty());
    moved
}

fn next_free(stack: &mut Vec<usize>, taken: &[bool]) -> Option<usize> {
    while stack.pop_if(|triangle| taken[*triangle]).is_some() {}
    stack.last().copied()
}

fn real(position: [i16; 3]) -> DVec3 {
    I16Vec3::from(position).as_dvec3()
}

/// A point's place along the Z-order curve.
fn morton(point: DVec3) -> u64 {
    let cell = (point + 32768.0).as_u64vec3();
    (0..48).map(|bit| (cell[bit % 3] >> (bit / 3) & 1) << bit).sum()
}

impl Grower {
    fn new(triangles: &[[[i16; 3]; 3]]) -> Self {
        let mut points = FxHashMap::default();
        let mut point = |position| {
            let next = points.len() as u32;
            *points.entry(position).or_insert(next)
        };
        let shape: Vec<[u32; 3]> =
            triangles.iter().map(|triangle| triangle.map(&mut point)).collect();
        let face = |corners: [DVec3; 3]| Face {
            center: corners.iter().sum::<DVec3>() / 3.0,
            normal: area_vector(corners).normalize_or_zero(),
            area: area_vector(corners).length() / 2.0,
        };
        let faces: Vec<Face> = triangles.iter().map(|triangle| face(triangle.map(real))).collect();
        let mut curve: Vec<usize> = (0..faces.len()).collect();
        curve.sort_by_cached_key(|&t| std::cmp::Reverse(morton(faces[t].center)));
        let corners = Corners::new(&shape, points.len());
        Self {
            free: (0..points.len() as u32).map(|point| corners.at(point).len() as u32).collect(),
            taken: vec![false; faces.len()],
            last_cluster: vec![0; points.len()],
            rim: Vec::new(),
            faces,
            shape,
            corners,
            curve,
        }
    }

    fn grow(&mut self, seed: usize, number: usize) -> Vec<usize> {
        let (mut cluster, mut next) = (Vec::new(), Some(seed));
        let (mut centers, mut normals, mut area) = (DVec3::ZERO, DVec3::ZERO, 0.0);
        while let Some(triangle) = next {
            self.take(triangle, number);
            cluster.push(triangle);
            centers += self.faces[triangle].center;
            normals += self.faces[triangle].normal;
            area += self.faces[triangle].area;

            let (center, axis) = (centers / cluster.len() as f64, normals.normalize_or_zero());
            let full_area = area / cluster.len() as f64 * FULL as f64;
            let distance =
                |t: usize| self.faces[t].center.distance_squared(center) / (full_area / 3.0 + 1.0);
            let bend = |t: usize| self.faces[t].normal.distance_squared(axis) / (BEND * BEND);
            let new = |t: usize| {
                self.shape[t].iter().filter(|&&p| self.last_cluster[p as usize] != number).count()
            };
            // The last triangle at a point would otherwise be left as a scrap.
            let stranded =
                |t: usize| self.shape[t].iter().any(|&point| self.free[point as usize] == 1);
            let cost = |t: usize| {
                distance(t) + bend(t) + NEW_VERTEX * (new(t).pow(2) as f64 - f64::from(stranded(t)))
            };
            let best = self
                .rim
                .iter()
                .map(|&t| (cost(t), t))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|best| best.1);
            next = match best {
                _ if cluster.len() >= FULL => None,
                Some(_) => best,
                // Loose leaves and rivets share a cluster with what is near them.
                None => {
                    let alone = cluster.iter().flat_map(|&t| self.shape[t]).all(|point| {
                        self.corners
                            .at(point)
                            .take(MOST_AT_A_POINT)
                            .all(|(t, _)| cluster.contains(&t))
                    });
                    next_free(&mut self.curve, &self.taken)
                        .filter(|&t| alone && (cluster.len() < SCRAP || distance(t) < 4.0))
                }
            };
        }
        cluster
    }

    fn take(&mut self, triangle: usize, number: usize) {
        self.taken[triangle] = true;
        self.rim.retain(|&other| other != triangle);
        for point in self.shape[triangle] {
            self.free[point as usize] -= 1;
            if std::mem::replace(&mut self.last_cluster[point as usize], number) != number {
                for (other, _) in self.corners.at(point).take(MOST_AT_A_POINT) {
                    if !self.taken[other] && !self.rim.contains(&other) {
                        self.rim.push(other);
                    }
                }
            }
        }
    }
}

/// The sphere and the cone of normals that hold these triangles.
pub fn bound(triangles: Vec<[[i16; 3]; 3]>, shell: u16) -> Cluster {
    let mut positions = triangles.as_flattened().to_vec();
    positions.sort_unstable();
    positions.dedup();
    let points: Vec<DVec3> = positions.into_iter().map(real).collect();
    let center = middle(&points).round();
    let radius = points.iter().map(|point| point.distance(center)).fold(0.0, f64::max);

    let normals: Vec<DVec3> =
        triangles.iter().filter_map(|t| area_vector(t.map(real)).try_normalize()).collect();
    let axis = direction(middle(&normals));
    let cosine = normals
        .iter()
        .map(|normal| normal.dot(real(axis.0).normalize_or_zero()))
        .fold(1.0, f64::min);
    let sine = (1.0 - cosine.max(0.0).powi(2)).sqrt();
    Cluster {
        triangles: triangles.len() as u16,
        center: center.as_i16vec3().into(),
        radius: radius.ceil() as u16,
        axis,
        spread: (sine * f64::from(Direction::ONE)).ceil() as u16,
        shell,
    }
}

/// The plane of one of a cluster's triangles. One with no area never faces away.
pub fn plane(triangle: [[i16; 3]; 3], cluster: &Cluster) -> FaceBound {
    let (corners, one) = (triangle.map(real), f64::from(FaceBound::ONE));
    let normal = (area_vector(corners).normalize_or_zero() * one).round();
    let distance = normal.dot(corners[0] - real(cluster.center)) / f64::from(cluster.radius);
    FaceBound::new(normal.extend(distance.floor().clamp(-one - 1.0, one)).as_i8vec4().into())
}

/// The sphere of one of a cluster's triangles: about the middle of its longest edge or its centroid,
/// or else the cluster's own.
pub fn sphere(triangle: [[i16; 3]; 3], cluster: &Cluster) -> FaceBound {
    let one = f64::from(FaceBound::ONE);
    let scale = one / f64::from(cluster.radius.max(1));
    let corners @ [a, b, c] = triangle.map(|corner| (real(corner) - real(cluster.center)) * scale);
    let about = |center: DVec3| {
        center.extend(corners.iter().map(|at| at.distance(center)).fold(0.0, f64::max).ceil())
    };
    let centers = [a.midpoint(b), b.midpoint(c), c.midpoint(a), (a + b + c) / 3.0];
    let spheres = centers.into_iter().map(|center| about(center.round()));
    let least =
        spheres.fold(DVec4::W * one, |least, next| if next.w < least.w { next } else { least });
    FaceBound::new(least.as_i8vec4().into())
}

/// Near the centre of the smallest sphere that holds `points`: Bădoiu and Clarkson's ever shorter
/// steps toward the farthest one.
fn middle(points: &[DVec3]) -> DVec3 {
    let mut center = points.iter().sum::<DVec3>() / points.len().max(1) as f64;
    for step in 8..40 {
        let distances = points.iter().map(|&point| (point.distance_squared(center), point));
        let farthest =
            distances.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(center, |farthest| farthest.1);
        center = center.lerp(farthest, 1.0 / f64::from(step));
    }
    center
}
