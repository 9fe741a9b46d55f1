//! Wavefront OBJ.

use glam::{DVec3, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::mtl::{self, Library};
use super::polygon::Polygon;
use crate::asset::{Asset, Material, Mesh, Shading, Vertex, channel};
use crate::error::{ensure, error};
use crate::files::Source;
use crate::text::{self, float, quoted};
use crate::{Error, Result, limits};

/// Indices from 0 of a position, a texture coordinate and a normal.
type Corner = (u32, Option<u32>, Option<u32>);

struct Face {
    line: usize,
    corners: std::ops::Range<usize>,
    /// An index into `Reader::used_materials`.
    material: Option<usize>,
    /// 0 after `s off`.
    smoothing_group: u32,
    group: u32,
}

/// Faces are resolved after the last line, since a file may define things after their use.
#[derive(Default)]
struct Reader {
    positions: Vec<DVec3>,
    /// What is wrong with a position, which matters only if a face uses it.
    faults: FxHashMap<u32, Error>,
    colors: Vec<Option<DVec3>>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    corners: Vec<Corner>,
    faces: Vec<Face>,
    /// The name and line of each `usemtl`.
    used_materials: Vec<(String, usize)>,
    smoothing_group: u32,
    library: Library,
    /// It has the groups.
    asset: Asset,
    /// The index of each name, within its object if it has one.
    groups: FxHashMap<(String, Option<u32>), u32>,
    object: Option<u32>,
    group: u32,
}

pub fn read(bytes: &[u8], source: &mut Source) -> Result<Asset> {
    let text = text::decode(bytes);
    ensure!(!text.contains('\0'), "this is not text in UTF-8, or in UTF-16 with a byte-order mark");
    let mut reader = Reader { smoothing_group: u32::MAX, ..Reader::default() };
    reader.enter("", None);
    mtl::for_each_statement(&text, |line, keyword, rest| {
        reader.statement(line, keyword, rest, source)
    })?;
    if let Some(face) = reader.faces.last().filter(|face| face.corners.len() < 3) {
        // Exporters write loose edges as faces of two corners, but never leave a line unfinished.
        if text::raw_lines(&text).count() == face.line {
            return Err(error!("the file is cut off in the middle of a face").at_line(face.line));
        }
    }
    if reader.library.materials.is_empty() && !reader.used_materials.is_empty() {
        // A renamed pair of files still names the old library, or none.
        let twin = source.path.with_extension("mtl");
        if let Some(path) = source.find(&twin.file_name().unwrap_or_default().to_string_lossy()) {
            reader.library.load(&path, source)?;
        }
    }
    reader.finish(source)
}

impl Reader {
    fn statement(
        &mut self,
        line: usize,
        keyword: &str,
        rest: &str,
        source: &mut Source,
    ) -> Result<()> {
        // A `#` after a point starts no comment: it is in one of Microsoft's NaNs.
        let is_comment = |&(at, _): &(usize, &str)| !rest[..at].ends_with(['.', ',']);
        let end = rest.match_indices('#').find(is_comment).map_or(rest.len(), |(at, _)| at);
        let mut words = rest[..end].split_whitespace();
        let mut vector = || -> Result<DVec3> {
            Ok(DVec3::new(float(words.next())?, float(words.next())?, float(words.next())?))
        };
        match keyword {
            "v" => {
                let position = vector()?;
                if let Err(fault) = limits::check_numbers(position.to_array()) {
                    self.faults.insert(self.positions.len() as u32, fault.at_line(line));
                }
                self.positions.push(position);
                let extra = words.map(|word| float(Some(word))).collect::<Result<Vec<_>>>()?;
                self.colors.push(extra.first_chunk().map(|&rgb| DVec3::from_array(rgb)));
                limits::check(self.positions.len(), limits::VERTICES, "vertices")?;
            }
            "vt" => {
                let (u, v) = (float(words.next())?, float(words.next().or(Some("0")))?);
                self.uvs.push(Vec2::new(u as f32, v as f32));
            }
            "vn" => self.normals.push(vector()?.normalize_or_zero().as_vec3()),
            "f" | "fo" => {
                let start = self.corners.len();
                for word in words {
                    self.corners.push(self.corner(word)?);
                }
                self.faces.push(Face {
                    line,
                    corners: start..self.corners.len(),
                    material: self.used_materials.len().checked_sub(1),
                    smoothing_group: self.smoothing_group,
                    group: self.group,
                });
                limits::check(self.faces.len(), limits::TRIANGLES, "faces")?;
            }
            "s" => {
                let group = words.next().unwrap_or("off");
                self.smoothing_group =
                    group.parse().unwrap_or(group.eq_ignore_ascii_case("on").into());
            }
            "usemtl" => self.used_materials.push((mtl::name(rest), line)),
            "mtllib" => self.load_libraries(line, mtl::without_comment(rest), source)?,
            "surf" | "curv" => {
                source.warn(error!("free-form curves and surfaces are not imported"))
            }
            "o" => self.object = Some(self.enter(rest, None)),
            "g" => drop(self.enter(rest, self.object)),
            "l" | "p" => source.warn(error!("points and lines are not imported")),
            "vp" | "mg" | "cstype" | "deg" | "parm" | "end" | "usemap" => {}
            _ => source.warn(error!("the statement {} is ignored", quoted(keyword)).at_line(line)),
        }
        Ok(())
    }

    /// Puts the faces that follow in the group of this name.
    fn enter(&mut self, name: &str, object: Option<u32>) -> u32 {
        let entry = self.groups.entry((mtl::name(name), object));
        self.group = *entry.or_insert_with_key(|(name, _)| self.asset.add_group(name, object));
        self.group
    }

    /// `names` is one name with blanks in it, or several names.
    fn load_libraries(&mut self, line: usize, names: &str, source: &mut Source) -> Result<()> {
        let paths: Vec<_> = match source.find(names) {
            Some(path) => vec![path],
            None => names.split_whitespace().filter_map(|name| source.find(name)).collect(),
        };
        if paths.is_empty() {
            source.warn(error!("the material library \"{names}\" was not found").at_line(line));
        }
        paths.iter().try_for_each(|path| self.library.load(path, source))
    }

    fn corner(&self, word: &str) -> Result<Corner> {
        let mut fields = word.split('/');
        let mut index = |count: usize| {
            let Some(field) = fields.next().filter(|field| !field.is_empty()) else {
                return Ok(None);
            };
            let index: i32 =
                field.parse().map_err(|_| error!("{} is not an index", quoted(field)))?;
            ensure!(index != 0, "index 0 does not exist: indices count from 1");
            let index = i64::from(index);
            let from_zero = if index > 0 { index - 1 } else { count as i64 + index };
            ensure!(from_zero >= 0, "index {index} reaches back past the first of {count}");
            Ok(Some(from_zero as u32))
        };
        let position = index(self.positions.len())?;
        let position =
            position.ok_or_else(|| error!("the corner {} has no vertex", quoted(word)))?;
        Ok((position, index(self.uvs.len())?, index(self.normals.len())?))
    }

    fn vertex(&self, (position, uv, normal): Corner, full_color: f64) -> Result<Vertex> {
        fn get<T: Copy>(pool: &[T], index: u32, what: &str) -> Result<T> {
            let missing =
                || error!("{what} {} does not exist: the file has {}", index + 1, pool.len());
            pool.get(index as usize).copied().ok_or_else(missing)
        }
        if let Some(fault) = self.faults.get(&position) {
            return Err(fault.clone());
        }
        let mut vertex = Vertex::at(get(&self.positions, position, "vertex")?);
        if let Some(color) = self.colors[position as usize] {
            vertex.color = (color / full_color).extend(1.0).to_array().map(channel);
        }
        if let Some(uv) = uv {
            vertex.uv[0] = get(&self.uvs, uv, "texture coordinate")?;
        }
        if let Some(normal) = normal {
            vertex.normal = get(&self.normals, normal, "normal")?;
        }
        Ok(vertex)
    }

    fn material(&self, face: &Face, source: &mut Source) -> Material {
        let Some((name, line)) = face.material.map(|index| &self.used_materials[index]) else {
            return Material::default();
        };
        self.library.get(name).cloned().unwrap_or_else(|| {
            // Blender writes these two for faces that have no material.
            if !matches!(name.as_str(), "(null)" | "None" | "") {
                source.warn(error!("the material \"{name}\" was not found").at_line(*line));
            }
            Material { name: name.clone(), ..Material::default() }
        })
    }

    fn finish(mut self, source: &mut Source) -> Result<Asset> {
        let full_color = super::full_color(self.colors.iter().flatten().map(|c| c.max_element()));
        // Programs that leave out these lists often keep the indices into them.
        let mut lost = false;
        for (_, uv, normal) in &mut self.corners {
            lost |= uv.take_if(|_| self.uvs.is_empty()).is_some();
            lost |= normal.take_if(|_| self.normals.is_empty()).is_some();
        }
        if lost {
            source
                .warn(error!("the faces name texture coordinates or normals, and there are none"));
        }
        let (mut asset, mut mesh, mut polygon) =
            (std::mem::take(&mut self.asset), Mesh::default(), Polygon::default());
        let mut vertices = FxHashMap::default();
        let mut materials = FxHashMap::default();
        for face in &self.faces {
            let corners = &self.corners[face.corners.clone()];
            let name = face.material.map(|index| &self.used_materials[index].0);
            let faceted =
                face.smoothing_group == 0 && corners.iter().all(|corner| corner.2.is_none());
            polygon.material = *materials.entry((name, faceted)).or_insert_with(|| {
                let mut material = self.material(face, source);
                if faceted && material.shading == Shading::Gouraud {
                    material.shading = Shading::Flat;
                }
                asset.add_material(material)
            });
            (polygon.smoothing_group, polygon.group) = (face.smoothing_group, face.group);
            polygon.corners.clear();
            for &corner in corners {
                let next = mesh.vertices.len() as u32;
                let index = *vertices.entry(corner).or_insert(next);
                if index == next {
                    mesh.vertices
                        .push(self.vertex(corner, full_color).map_err(|e| e.at_line(face.line))?);
                }
                polygon.corners.push(index);
            }
            polygon.add_to(&mut mesh).map_err(|error| error.at_line(face.line))?;
        }
        Ok(Asset { meshes: vec![mesh], images: self.library.images, ..asset })
    }
}
