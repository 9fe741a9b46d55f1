use fixel_import::Options;

use crate::gltf;
use crate::other_formats::{binary_cob, binary_ply, binary_stl};
use crate::support::*;

fn every_kind_of_file() -> Vec<(&'static str, Vec<u8>)> {
    let mut files = vec![
        ("a.stl", binary_stl(WEDGE_FACES, 0)),
        ("a.ply", binary_ply(true)),
        ("a.cob", binary_cob()),
        ("a.glb", gltf::glb(&gltf::square(), &gltf::SQUARE)),
    ];
    let compressed = ["cube-draco.glb", "cube-meshopt.glb"];
    files.extend(compressed.map(|name| (name, std::fs::read(sample(name)).unwrap())));
    files.extend(TEXT_SAMPLES.map(|name| (name, sample_text(name).into_bytes())));
    files
}

#[test]
fn messages_give_the_file_the_place_and_the_cause() {
    for (name, from, to, message) in [
        ("wedge.obj", "f 1 4 3", "f 1 4 9", "line 13: vertex 9 does not exist: the file has 4"),
        ("wedge.obj", "f 1 4 3", "f 0 1 2", "line 13: index 0 does not exist"),
        ("wedge.obj", "f 1 4 3", "f 1 2 -5", "line 13: index -5 reaches back"),
        ("wedge.obj", "v 0 2 0", "v 0 nan 0", "line 5: NaN is not a finite number"),
        ("wedge.obj", "v 0 2 0", "v 0 1e300 0", "line 5: 1e300 is beyond the limit"),
        ("wedge.obj", "v 0 2 0", "v 0,2,0", "line 5: \"0,2,0\" is not a number; put blanks"),
        ("wedge.obj", " 4/1\n", "", "line 15: the file is cut off"),
        ("wedge.obj", "\nf ", "\nl ", "the file has no faces"),
        ("wedge.stl", "endsolid wedge", "", "line 29: the file is cut off"),
        (
            "wedge.ply",
            "vertex 4",
            "vertex 4000000000",
            "header: 4000000000 vertices are more than the limit",
        ),
        ("wedge.ply", "face 4", "face 5", "line 21: the file is cut off (in face 5 of 5)"),
        ("wedge.ply", "face 4", "face 3", "line 21: the file holds more data"),
        ("wedge.ply", "3 1 2 3", "3 1 2 4", "line 21: vertex 4 does not exist"),
        ("wedge.plg", "4 4", "4 9999999999", "line 10: the file is cut off after 4 of"),
        ("wedge.plg", "1 3 2", "1 3 4", "line 10: vertex 4 does not exist"),
        ("wedge.cob", "Faces 4", "Faces 5", "line 32: the mesh declares 5 faces and holds 4"),
        ("wedge.cob", "<2,2>", "<7,2>", "line 2: vertex 7 does not exist"),
    ] {
        let refusal = refusal(name, sample_text(name).replace(from, to));
        assert!(refusal.starts_with(&format!("{name}: {message}")), "{refusal}");
    }
    assert!(refusal("a.max", "data").contains("export other formats as glTF"));
    for (name, tool) in [
        ("FBX", "Blender"),
        ("STEP", "FreeCAD"),
        ("3MF", "slicer"),
        ("DAE", "assimp"),
        ("VOX", "MagicaVoxel"),
        ("BLEND", "Blender"),
        ("KTX2", "ktx extract"),
    ] {
        let refusal = refusal(&format!("a.{}", name.to_lowercase()), "data");
        assert!(refusal.contains(name) && refusal.contains(tool), "{refusal}");
    }
    assert!(refusal("a.obj", "v 1 1 1\nf 1 1 1\n").contains("no faces with any area"));
}

#[test]
fn a_file_cut_anywhere_is_refused_or_whole() {
    // OBJ has no counts and no end mark, so a cut between two lines leaves a valid file.
    for (name, file) in every_kind_of_file().into_iter().filter(|(name, _)| *name != "wedge.obj") {
        let whole = parse(name, &file).meshes;
        for length in 0..file.len() {
            if let Ok(asset) = try_parse(name, &file[..length], &Options::default()) {
                assert_eq!(asset.meshes, whole, "{name} cut at {length}");
            }
        }
    }
}

#[test]
fn no_damaged_byte_panics_or_yields_a_broken_mesh() {
    for (name, file) in every_kind_of_file() {
        for (at, byte) in (0..file.len()).flat_map(|at| [b'9', b'-', 0xff].map(|byte| (at, byte))) {
            let mut damaged = file.clone();
            damaged[at] = byte;
            match try_parse(name, damaged, &Options::default()) {
                Ok(asset) => assert!(area(&asset.meshes[0]).is_finite()),
                Err(error) => assert!(error.to_string().starts_with(name)),
            }
        }
    }
}
