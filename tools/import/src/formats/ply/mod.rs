//! Stanford PLY, text and binary.

mod table;

use glam::{DVec3, DVec4, Vec2, Vec3};

use self::table::{Element, Row, Table};
use super::polygon::Polygon;
use super::{NO_FACES, full_color, winding};
use crate::asset::{Asset, Map, Material, Mesh, Vertex, channel};
use crate::error::{ensure, error};
use crate::files::Source;
use crate::{Result, limits};

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Asset> {
    let mut text = String::new();
    let (header, mut table) = Table::open(bytes, &mut text)?;
    let has_faces = header.elements.iter().any(|element| is_faces(element) && element.count > 0);
    ensure!(has_faces, "{NO_FACES}");
    let mut asset = Asset::default();
    for name in &header.textures {
        let color_map = source.image(name, "header", &mut asset.images).map(Map::new);
        asset.add_material(Material { color_map, ..Material::default() });
    }
    if asset.materials.is_empty() {
        asset.add_material(Material::default());
    }

    let vertices = header.elements.iter().find(|element| element.name == "vertex");
    let vertex_count = vertices.map_or(0, |element| element.count);
    let (mut mesh, mut faces) = (Mesh::default(), Vec::new());
    for element in &header.elements {
        if vertices.is_some_and(|first| std::ptr::eq(first, element)) {
            read_vertices(element, &mut table, &mut mesh)?;
        } else if is_faces(element) {
            read_faces(element, &mut table, vertex_count, asset.materials.len(), &mut faces)?;
        } else {
            table.for_each_row(element, |_| Ok(()))?;
        }
    }
    table.finish()?;
    for (index, face) in faces.into_iter().enumerate() {
        // Scanners leave NaN in vertices that no face uses.
        let position = |&corner: &u32| mesh.vertices[corner as usize].position.to_array();
        let checked = limits::check_numbers(face.polygon.corners.iter().flat_map(position));
        checked
            .and_then(|()| face.add_to(&mut mesh))
            .map_err(|error| error.at(format_args!("face {index}")))?;
    }
    if mesh.vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO) {
        winding::face_outward(&mut mesh);
    }
    Ok(Asset { meshes: vec![mesh], ..asset })
}

fn is_faces(element: &Element) -> bool {
    matches!(element.name.as_str(), "face" | "tristrips")
}

/// Reads a row's colour, if the element has one. Floats are left as written.
fn color_columns(element: &Element) -> Option<impl Fn(&Row) -> DVec4> {
    let rgb = element.columns(&[
        ["red", "green", "blue"],
        ["r", "g", "b"],
        ["diffuse_red", "diffuse_green", "diffuse_blue"],
    ])?;
    let alpha = element.columns(&[["alpha"], ["a"]]);
    let value = |row: &Row, column| row.value(column) / element.full_scale(column).unwrap_or(1.0);
    Some(move |row: &Row| {
        let rgb = DVec3::from(rgb.map(|column| value(row, column)));
        rgb.extend(alpha.map_or(f64::MAX, |[column]| value(row, column)))
    })
}

/// All of an element's colours, whether they run to 1 or to 255.
fn to_bytes(colors: &[DVec4]) -> impl Iterator<Item = [u8; 4]> {
    let full = full_color(colors.iter().map(|color| color.truncate().max_element()));
    colors.iter().map(move |color| (color / full).to_array().map(channel))
}

fn read_vertices(element: &Element, table: &mut Table, mesh: &mut Mesh) -> Result<()> {
    limits::check(element.count, limits::VERTICES, "vertices")
        .map_err(|error| error.at("header"))?;
    let position = element.columns(&[["x", "y", "z"]]);
    let position =
        position.ok_or_else(|| error!("the vertices have no x, y and z").at("header"))?;
    let normal = element.columns(&[["nx", "ny", "nz"], ["normal_x", "normal_y", "normal_z"]]);
    let uv_names = [["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"]];
    let (uv, color) = (element.columns(&uv_names), color_columns(element));
    let mut colors = Vec::new();
    table.for_each_row(element, |row| {
        let mut vertex = Vertex::at(row.values(position).into());
        if let Some(normal) = normal {
            vertex.normal = DVec3::from(row.values(normal)).normalize_or_zero().as_vec3();
        }
        if let Some(uv) = uv {
            vertex.uv[0] = row.values(uv).map(|value| value as f32).into();
        }
        colors.extend(color.as_ref().map(|color| color(row)));
        mesh.vertices.push(vertex);
        Ok(())
    })?;
    mesh.vertices.iter_mut().zip(to_bytes(&colors)).for_each(|(vertex, own)| vertex.color = own);
    Ok(())
}

/// A face, with the attributes that it may give its corners.
struct Face {
    polygon: Polygon,
    uvs: Vec<Vec2>,
    color: Option<[u8; 4]>,
}

fn read_faces(
    element: &Element,
    table: &mut Table,
    vertices: usize,
    materials: usize,
    faces: &mut Vec<Face>,
) -> Result<()> {
    limits::check(element.count, limits::TRIANGLES, "faces").map_err(|error| error.at("header"))?;
    let Some([indices]) = element.columns(&[["vertex_indices"], ["vertex_index"]]) else {
        ensure!(element.count == 0, "the faces have no list named vertex_indices");
        return Ok(());
    };
    let (uvs, texture) = (element.columns(&[["texcoord"]]), element.columns(&[["texnumber"]]));
    let (color, mut colors, first) = (color_columns(element), Vec::new(), faces.len());
    let index = |&value: &f64| {
        let exists = value >= 0.0 && value < vertices as f64 && value.fract() == 0.0;
        ensure!(exists, "vertex {value} does not exist: the file has {vertices}, counted from 0");
        Ok(value as u32)
    };
    table.for_each_row(element, |row| {
        let material =
            texture.map_or(0, |[column]| row.value(column) as usize).min(materials - 1) as u32;
        let mut add = |corners, uvs| {
            let polygon = Polygon { corners, material, ..Polygon::default() };
            faces.push(Face { polygon, uvs, color: None });
            colors.extend(color.as_ref().map(|color| color(row)));
            limits::check(faces.len(), limits::TRIANGLES, "faces")
        };
        if element.name == "face" {
            let uvs = uvs.map_or(&[][..], |[column]| row.list(column));
            let uvs = uvs.chunks_exact(2).map(|uv| Vec2::new(uv[0] as f32, uv[1] as f32)).collect();
            return add(row.list(indices).iter().map(index).collect::<Result<_>>()?, uvs);
        }
        for strip in row.list(indices).split(|&value| value == -1.0) {
            for (n, three) in strip.windows(3).enumerate() {
                let order = [three[n % 2], three[1 - n % 2], three[2]];
                add(order.iter().map(index).collect::<Result<_>>()?, Vec::new())?;
            }
        }
        Ok(())
    })?;
    faces[first..].iter_mut().zip(to_bytes(&colors)).for_each(|(face, own)| face.color = Some(own));
    Ok(())
}

impl Face {
    fn add_to(mut self, mesh: &mut Mesh) -> Result<()> {
        if self.color.is_some() || !self.uvs.is_empty() {
            for (n, corner) in self.polygon.corners.iter_mut().enumerate() {
                let mut vertex = mesh.vertices[*corner as usize];
                vertex.uv[0] = self.uvs.get(n).copied().unwrap_or(vertex.uv[0]);
                // Where a file has both, tools show the vertices' colours.
                vertex.color =
                    self.color.filter(|_| vertex.color == [255; 4]).unwrap_or(vertex.color);
                *corner = mesh.vertices.len() as u32;
                mesh.vertices.push(vertex);
            }
        }
        self.polygon.add_to(mesh)
    }
}
