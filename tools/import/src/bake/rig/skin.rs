//! Tying baked meshes to joints and morph targets.

use std::collections::BTreeMap;
use std::sync::Arc;

use fixel::Grid;
use fixel::toolkit::animation::data::{Affine, Influence, Joint};
use glam::{DVec3, I16Vec3};

use super::skeleton::{Skeleton, morph_reach};
use crate::Result;
use crate::asset::{Mesh, Triangle, bounds};
use crate::bake::mesh::BakedMesh;
use crate::bake::part::BakedPart;
use crate::bake::{grid, lattice};
use crate::grouping::group_by;
use crate::rig::{Motion, Rig};

/// A smaller skin is drawn faster than its clusters can be measured in each pose.
const FEWEST_TO_CLUSTER: usize = 1000;
/// What stands for one in the offsets of normals.
const UNIT_TILT: f64 = 4096.0;

#[derive(Clone, Debug, PartialEq)]
pub enum BakedBinding {
    Rigid { node: u16, inverse_bind: Affine },
    Skin { influences: Vec<Influence>, morphs: BTreeMap<u16, BakedMorph> },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakedMorph {
    pub positions: Vec<(u16, [i16; 3])>,
    pub normals: Vec<(u16, [i16; 3])>,
}

impl Rig {
    /// The joint that carries a face, if it is rigid.
    pub(in crate::bake) fn carrier(&self, mesh: &Mesh, face: &Triangle) -> Option<Influence> {
        let motion = mesh.vertices[face.corners[0] as usize].motion;
        let Motion { rigid, influences, .. } = &self.motions[motion as usize];
        rigid.then(|| influences[0])
    }

    /// The triangles of each rigid piece, and those of the whole skin, each with a grid.
    pub(in crate::bake) fn assign_grids(&self, mesh: &Mesh) -> Vec<(Grid, Vec<usize>)> {
        let vertex = |corner: u32| &mesh.vertices[corner as usize];
        let motion = |corner: u32| &self.motions[vertex(corner).motion as usize];
        let piece = |&face: &usize| self.carrier(mesh, &mesh.triangles[face]);
        let weights = self.weight_limits();
        let extremes = |corner: u32| {
            let reach = morph_reach(self, motion(corner), &weights);
            [vertex(corner).position - reach, vertex(corner).position + reach]
        };
        let with_grid = |(_, triangles): (_, Vec<usize>)| {
            let corners = triangles.iter().flat_map(|&face| mesh.triangles[face].corners);
            (grid::fitting(bounds(corners.flat_map(extremes))), triangles)
        };
        group_by(0..mesh.triangles.len(), piece).into_iter().map(with_grid).collect()
    }
}

pub struct Binder<'a> {
    rig: &'a Rig,
    skeleton: &'a Skeleton,
    weights: &'a [f64],
    /// That of the skin.
    pub grid: Grid,
    /// The rig's joints that the skin uses, each with the corners of its box.
    used: Vec<(u16, DVec3, DVec3)>,
    /// Where each of the rig's joints is in `used`.
    places: Vec<Option<u16>>,
}

impl<'a> Binder<'a> {
    pub fn new(rig: &'a Rig, skeleton: &'a Skeleton, weights: &'a [f64]) -> Self {
        let (grid, places) = (fixel::Mesh::EMPTY.grid, vec![None; rig.joints.len()]);
        Self { rig, skeleton, weights, grid, used: Vec::new(), places }
    }

    /// A part's binding. Its mesh loses what a pose would make wrong.
    pub fn bind(&mut self, part: &mut BakedPart) -> Result<BakedBinding> {
        let (rig, mesh) = (self.rig, Arc::make_mut(&mut part.mesh));
        let motions = std::mem::take(&mut mesh.motions);
        let first = &rig.motions[motions[0].0 as usize];
        if first.rigid {
            let origin = lattice::point(mesh.grid, [0; 3]);
            let (node, inverse_bind) = self.skeleton.bind(rig, first.influences[0].0, origin)?;
            return Ok(BakedBinding::Rigid { node, inverse_bind });
        }
        self.grid = mesh.grid;
        mesh.face_normals.clear();
        mesh.face_planes.clear();
        mesh.face_spheres.clear();
        if mesh.mesh().triangles.len() < FEWEST_TO_CLUSTER {
            mesh.clusters.clear();
        }
        let (mut influences, mut morphs) = (Vec::new(), BTreeMap::new());
        for (vertex, &(motion, tilt)) in motions.iter().enumerate() {
            let motion = &rig.motions[motion as usize];
            let reach = self.morph_position(motion, vertex as u16, &mut morphs);
            self.morph_normal(mesh, tilt, vertex as u16, &mut morphs);
            let position = I16Vec3::from(mesh.positions[vertex]).as_dvec3();
            for &Influence(joint, weight) in &motion.influences {
                influences
                    .push(Influence(self.widen(joint, position - reach, position + reach), weight));
            }
        }
        Ok(BakedBinding::Skin { influences, morphs })
    }

    /// Returns how many steps the vertex can move, with rounding.
    fn morph_position(
        &self,
        motion: &Motion,
        vertex: u16,
        morphs: &mut BTreeMap<u16, BakedMorph>,
    ) -> DVec3 {
        let (steps, mut reach) = (2_f64.powi(self.grid.fraction_bits.into()), DVec3::ZERO);
        for &(target, by) in &motion.offsets {
            let by = (self.rig.placement.transform_vector3(by) * steps).round();
            if by != DVec3::ZERO {
                morphs
                    .entry(target as u16)
                    .or_default()
                    .positions
                    .push((vertex, by.as_i16vec3().into()));
                reach += (by.abs() * self.weights[target]).ceil();
            }
        }
        reach
    }

    fn morph_normal(
        &self,
        mesh: &BakedMesh,
        tilt: u32,
        vertex: u16,
        morphs: &mut BTreeMap<u16, BakedMorph>,
    ) {
        let Some(baked) = mesh.normals.get(usize::from(vertex)) else { return };
        let tilt = &self.rig.tilts[tilt as usize];
        for &(target, by) in &tilt.offsets {
            let placed = self.rig.placement.matrix3.inverse().transpose();
            let normal = placed * tilt.normal;
            // An option may have reversed the normal.
            let sign = normal.dot(I16Vec3::from(baked.0).as_dvec3()).signum();
            let by = (placed * by * (sign * UNIT_TILT / normal.length())).round().as_i16vec3();
            if by != I16Vec3::ZERO {
                morphs.entry(target as u16).or_default().normals.push((vertex, by.into()));
            }
        }
    }

    /// Makes a joint's box hold another, and returns the joint's number in the skin.
    fn widen(&mut self, joint: u16, low: DVec3, high: DVec3) -> u16 {
        let place = *self.places[usize::from(joint)].get_or_insert_with(|| {
            self.used.push((joint, low, high));
            self.used.len() as u16 - 1
        });
        let (_, min, max) = &mut self.used[usize::from(place)];
        (*min, *max) = (min.min(low), max.max(high));
        place
    }

    /// The joints of the skin, once every part is bound.
    pub fn joints(&self) -> Result<Vec<Joint>> {
        let joint = |&(joint, min, max): &(u16, DVec3, DVec3)| {
            let center = ((min + max) / 2.0).as_i16vec3();
            let reach = (max - center.as_dvec3()).max(center.as_dvec3() - min).as_u16vec3().into();
            let (node, inverse_bind) =
                self.skeleton.bind(self.rig, joint, lattice::point(self.grid, center.into()))?;
            Ok(Joint { node, inverse_bind, center: center.into(), reach })
        };
        self.used.iter().map(joint).collect()
    }
}
