//! One reader for each kind of model file. Each turns bytes into an [`Asset`].

mod bytes;
mod cob;
mod gltf;
mod mtl;
mod obj;
mod plg;
mod ply;
mod polygon;
mod review;
mod selection;
mod stl;
mod winding;

use std::path::Path;

use glam::{DAffine3, DMat3, DVec3, Vec2};

use crate::asset::{Asset, Map, Material};
use crate::error::{ensure, error};
use crate::files::Source;
use crate::picture::{Image, KTX2};
use crate::{Error, Options, Report, Result, limits};

/// Turns a Z-up model upright: `(x, y, z)` becomes `(x, z, -y)`.
const Z_UP: DAffine3 = DAffine3 {
    matrix3: DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y),
    translation: DVec3::ZERO,
};

const NO_FACES: &str = "the file has no faces; points and lines are not imported";

impl Asset {
    /// Reads a model file, and the materials and images that it names.
    pub fn read(path: &Path, options: &Options, report: &mut Report) -> Result<Self> {
        let bytes = report.read(path)?;
        parse(&bytes, options, &mut Source::new(path, true, report)).map_err(|e| e.in_file(path))
    }

    /// Reads a model in memory, in the format of `name`'s extension. The disk is never touched,
    /// so any file that the model names counts as missing.
    pub fn parse(
        name: &Path,
        bytes: &[u8],
        options: &Options,
        report: &mut Report,
    ) -> Result<Self> {
        parse(bytes, options, &mut Source::new(name, false, report)).map_err(|e| e.in_file(name))
    }
}

impl Material {
    /// Reads an MTL file in memory, in order of name. Any image that it names counts as missing.
    pub fn parse_mtl(name: &Path, bytes: &[u8], report: &mut Report) -> Result<Vec<Self>> {
        let mut library = mtl::Library::default();
        library.parse(bytes, &mut Source::new(name, false, report)).map_err(|e| e.in_file(name))?;
        let mut materials: Vec<Self> = library.materials.into_values().collect();
        materials.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(materials)
    }
}

fn parse(bytes: &[u8], options: &Options, source: &mut Source) -> Result<Asset> {
    ensure!(!bytes.is_empty(), "the file is empty");
    ensure!(
        !bytes.starts_with(b"version https://git-lfs"),
        "this is a Git LFS pointer, not the model; run `git lfs pull`"
    );
    let extension = source.path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut asset = match extension.as_str() {
        "obj" => obj::read(bytes, source),
        "gltf" | "glb" => gltf::read(bytes, options, source),
        "stl" => stl::read(bytes, source),
        "ply" => ply::read(bytes, source),
        "plg" | "plx" => plg::read(bytes, options.plg_dialect, source),
        "cob" => cob::read(bytes, source),
        other => Err(unread(other)),
    }?;
    ensure!(
        asset.rig.is_some() || !options.animated,
        "only glTF files have nodes and clips; export the model as glTF to animate it"
    );
    ensure!(options.animated || options.clips.is_empty(), "`clips` needs `animated`");
    let triangles = asset.meshes.iter().map(|mesh| mesh.triangles.len()).sum();
    ensure!(triangles > 0, "{NO_FACES}");
    limits::check(triangles, limits::TRIANGLES, "triangles")?;
    asset.meshes.iter_mut().for_each(winding::mend_solids);
    selection::apply(&mut asset, options)?;
    if let Some(path) = &options.texture {
        lay_texture(&mut asset, source.chosen_image(path)?)?;
    }
    review::apply(&mut asset, source);
    Ok(asset)
}

/// What to do with a file that has this extension.
fn unread(extension: &str) -> Error {
    const BLENDER: &str = "import it into Blender and export it as glTF";
    let (format, advice) = match extension {
        "fbx" => ("FBX", BLENDER),
        "dae" => ("DAE (COLLADA)", "convert it with `assimp export IN.dae OUT.glb`"),
        "blend" => ("BLEND", "open it in Blender and export it as glTF"),
        "step" | "stp" => ("STEP", "open it in FreeCAD and export it as glTF or STL"),
        "3mf" => ("3MF", "open it in a slicer or FreeCAD and export it as STL or OBJ"),
        "vox" => ("VOX", "open it in MagicaVoxel and export it as OBJ"),
        "ktx2" => return error!("{KTX2}"),
        _ => {
            return error!(
                "the name must end in .obj, .gltf, .glb, .stl, .ply, .plg, .plx or .cob; \
                 export other formats as glTF"
            );
        }
    };
    error!("{format} files are not read; {advice}")
}

/// Gives an image to the materials that have none.
fn lay_texture(asset: &mut Asset, image: Image) -> Result<()> {
    let mut vertices = asset.meshes.iter().flat_map(|mesh| &mesh.vertices);
    let mapped = vertices.any(|vertex| vertex.uv[0] != Vec2::ZERO);
    ensure!(mapped, "`texture` needs texture coordinates, and the model has none");
    let map = Map::new(asset.add_image(image));
    let plain = asset.materials.iter_mut().filter(|material| material.color_map.is_none());
    plain.for_each(|material| material.set_texture(Some(map)));
    Ok(())
}

/// The value of a full colour channel, judged from those given: some programs write 0 to 255 where
/// 0 to 1 is due.
fn full_color(channels: impl IntoIterator<Item = f64>) -> f64 {
    if channels.into_iter().any(|value| value > 2.0) { 255.0 } else { 1.0 }
}
