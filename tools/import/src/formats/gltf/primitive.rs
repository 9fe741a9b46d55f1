//! A primitive's vertices and triangles.

use std::rc::Rc;

use glam::{DVec3, Vec2};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;

use super::data::{Data, Values};
use super::draco;
use crate::asset::{FLIP_V, Vertex, channel, srgb};
use crate::error::ensure;
use crate::{Result, limits};

/// The arrays of a primitive made of triangles.
pub struct Arrays {
    mode: Mode,
    indices: Option<Rc<Values>>,
    pub positions: Rc<Values>,
    pub normals: Option<Rc<Values>>,
    colors: Option<Rc<Values>>,
    uvs: [Option<Rc<Values>>; 2],
}

impl Arrays {
    /// `None` if it has no positions, which glTF allows.
    pub fn read(primitive: &Primitive, mode: Mode, data: &mut Data) -> Result<Option<Self>> {
        let faces = draco::unpack(primitive, data)?;
        let mode = if faces.is_some() { Mode::Triangles } else { mode };
        // Exporters leave NaN in normals, and in vertices and coordinates that nothing uses.
        let mut attribute = |semantic, widths| {
            let accessor = primitive.attributes.get(&Valid(semantic));
            accessor.map(|&accessor| data.unchecked(accessor, widths)).transpose()
        };
        let Some(positions) = attribute(Semantic::Positions, 3..=3)? else { return Ok(None) };
        let normals = attribute(Semantic::Normals, 3..=3)?;
        let colors = attribute(Semantic::Colors(0), 3..=4)?;
        let uvs =
            [attribute(Semantic::TexCoords(0), 2..=2)?, attribute(Semantic::TexCoords(1), 2..=2)?];
        let count = positions.len();
        let complete =
            [&normals, &colors, &uvs[0], &uvs[1]].into_iter().flatten().all(|a| a.len() >= count);
        ensure!(complete, "an attribute has fewer values than the {count} positions");
        let listed = || primitive.indices.map(|indices| data.accessor(indices, 1..=1));
        let indices = faces.map(Ok).or_else(listed).transpose()?;
        Ok(Some(Self { mode, indices, positions, normals, colors, uvs }))
    }

    pub fn triangles(&self) -> usize {
        let length = self.indices.as_ref().unwrap_or(&self.positions).len();
        if self.mode == Mode::Triangles { length / 3 } else { length.saturating_sub(2) }
    }

    /// The vertices of the `n`th triangle.
    pub fn corners(&self, n: usize) -> Result<[usize; 3]> {
        let places = match self.mode {
            Mode::TriangleStrip => [n, n + 1 + n % 2, n + 2 - n % 2],
            Mode::TriangleFan => [n + 1, n + 2, 0],
            _ => [3 * n, 3 * n + 1, 3 * n + 2],
        };
        let index = |at: usize| self.indices.as_ref().map_or(at as f64, |all| all.get(at)[0]);
        let (corners, count) = (places.map(index), self.positions.len());
        for index in corners {
            let exists = (0.0..count as f64).contains(&index);
            ensure!(exists, "vertex {index} does not exist: there are {count}");
            limits::check_numbers(self.positions.get(index as usize).iter().copied())?;
        }
        Ok(corners.map(|index| index as usize))
    }

    pub fn vertex(&self, index: usize) -> Vertex {
        let mut vertex = Vertex::at(DVec3::from_slice(self.positions.get(index)));
        if let Some(normals) = &self.normals {
            vertex.normal = DVec3::from_slice(normals.get(index)).normalize_or_zero().as_vec3();
        }
        if let Some(color) = self.colors.as_ref().map(|colors| colors.get(index)) {
            let alpha = color.get(3).map_or(255, |&alpha| channel(alpha));
            vertex.color = [srgb(color[0]), srgb(color[1]), srgb(color[2]), alpha];
        }
        for (uv, set) in vertex.uv.iter_mut().zip(&self.uvs) {
            if let Some(&[u, v]) = set.as_ref().map(|set| set.get(index)) {
                *uv = FLIP_V.transform_point2(Vec2::new(u as f32, v as f32));
            }
        }
        vertex
    }
}
