//! From what a file holds to what will be drawn, still in floating point.

pub(crate) mod bvh;
mod normals;
mod simplify;
pub(crate) mod weld;

use glam::{DAffine3, DMat3, DVec2, DVec3, U8Vec3, Vec2, Vec3};

use crate::asset::{Asset, Mesh, Rig, Triangle, area_vector};
use crate::error::ensure;
use crate::paint::Sampler;
use crate::{Options, Result};

/// The crease angle, in degrees, where neither the file nor the user gives one. It smooths a
/// cylinder of ten sides and keeps the edges of a 45-degree chamfer.
pub(crate) const CREASE: f32 = 40.0;

impl Asset {
    /// Applies the options, and leaves one welded mesh with a normal wherever shading needs one.
    pub fn prepare(&mut self, options: &Options) -> Result<()> {
        options.check()?;
        for material in &mut self.materials {
            material.shading = options.shading.unwrap_or(material.shading);
            material.two_sided = options.two_sided || material.two_sided && !options.one_sided;
            material.crease = options.crease.map(|angle| angle as f32).or(material.crease);
            for map in material.maps() {
                map.wrap = options.wrap.map_or(map.wrap, |wrap| [wrap; 2]);
            }
        }
        let mut mesh = Mesh::joined(std::mem::take(&mut self.meshes));
        if !options.keep_parts {
            mesh.triangles.iter_mut().for_each(|triangle| triangle.group = 0);
        }
        place(&mut mesh, &mut self.rig, options);
        adjust_attributes(&mut mesh, options);
        weld::weld(&mut mesh);
        ensure!(!mesh.triangles.is_empty(), "the file has no faces with any area");
        // Before simplifying, whose coarser faces would meet at angles that pass for creases.
        normals::make_missing(&mut mesh, &self.materials, CREASE);
        if let Some(budget) = options.triangles.filter(|&budget| budget < mesh.triangles.len()) {
            let colors =
                mesh.triangles.iter().map(|face| self.color_at_center(&mesh, face, options));
            let colors = colors.collect::<Result<_>>()?;
            simplify::simplify(&mut mesh, colors, budget);
            ensure!(
                !mesh.triangles.is_empty(),
                "nothing is left of the model at {budget} triangles"
            );
            // Simplifying can shave the extremes that these options measured.
            place(
                &mut mesh,
                &mut self.rig,
                &Options { center: options.center, fit: options.fit, ..Options::default() },
            );
        }
        self.meshes = vec![mesh];
        Ok(())
    }

    /// A face's colour in full light, from 0 to 255.
    fn color_at_center(&self, mesh: &Mesh, face: &Triangle, options: &Options) -> Result<DVec3> {
        let real = |color: &[u8]| U8Vec3::from_slice(color).as_dvec3();
        let (material, corners) = (&self.materials[face.material as usize], mesh.corners(face));
        let tint = corners.iter().map(|vertex| real(&vertex.color)).sum::<DVec3>() / (3.0 * 255.0);
        let mut color = real(&material.color) * tint;
        if let Some(map) = material.color_map {
            let sampler = Sampler::new(self.images[map.image].decode()?, map, options);
            let place = corners.iter().map(|vertex| sampler.place(vertex)).sum::<DVec2>() / 3.0;
            color *= real(&sampler.texel(place.x.floor() as i64, place.y.floor() as i64)) / 255.0;
        }
        Ok(color + real(&material.emission))
    }
}

/// The rotation by these degrees about X, then Y, then Z.
fn rotation(degrees: [f64; 3]) -> DMat3 {
    let [x, y, z] = degrees.map(f64::to_radians);
    DMat3::from_rotation_z(z) * DMat3::from_rotation_y(y) * DMat3::from_rotation_x(x)
}

fn place(mesh: &mut Mesh, rig: &mut Option<Rig>, options: &Options) {
    let matrix = options.rotate.map_or(DMat3::IDENTITY, rotation)
        * DMat3::from_diagonal(options.scale.map_or(DVec3::ONE, |scale| scale.0.into()))
        * options.axes.map_or(DMat3::IDENTITY, |axes| axes.0);
    if matrix != DMat3::IDENTITY {
        mesh.transform(DAffine3::from_mat3(matrix));
        rig.iter_mut().for_each(|rig| rig.moved(DAffine3::from_mat3(matrix)));
    }
    if options.center || options.fit.is_some() {
        let (min, max) = rig.as_ref().map_or_else(|| mesh.bounds(), |rig| mesh.rest_bounds(rig));
        let longest = (max - min).max_element().max(1e-100);
        let factor = options.fit.map_or(1.0, |length| length / longest);
        for vertex in &mut mesh.vertices {
            vertex.position = (vertex.position - (min + max) / 2.0) * factor;
        }
        let moved = DAffine3::from_scale(DVec3::splat(factor))
            * DAffine3::from_translation(-(min + max) / 2.0);
        rig.iter_mut().for_each(|rig| rig.moved(moved));
    }
}

fn adjust_attributes(mesh: &mut Mesh, options: &Options) {
    let mut normal_factor = if options.crease.is_some() { 0.0 } else { 1.0 };
    if options.invert_winding {
        mesh.reverse_winding();
        // The file's normals may have been wrong with its winding, or right in spite of it.
        let agreement = mesh.triangles.iter().map(|triangle| {
            let normals: Vec3 =
                triangle.corners.iter().map(|&c| mesh.vertices[c as usize].normal).sum();
            area_vector(mesh.positions(triangle)).dot(normals.as_dvec3())
        });
        normal_factor *= agreement.sum::<f64>().signum() as f32;
    }
    let invert = |value: f32, invert: bool| if invert { 1.0 - value } else { value };
    for vertex in &mut mesh.vertices {
        vertex.normal *= normal_factor;
        for uv in &mut vertex.uv {
            let (u, v) = (invert(uv.x, options.invert_u), invert(uv.y, options.invert_v));
            *uv = if options.swap_uv { Vec2::new(v, u) } else { Vec2::new(u, v) };
        }
    }
}
