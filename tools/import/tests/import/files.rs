//! What is read from the disk, and how it is written.

use fixel_import::asset::Asset;
use fixel_import::{Options, Report};
use serde_json::json;

use crate::gltf;
use crate::support::*;

fn naming(uri: &str) -> Vec<u8> {
    let mut document = gltf::square();
    document["buffers"][0]["uri"] = json!(uri);
    document.to_string().into_bytes()
}

#[test]
fn outside_its_folder_a_model_reads_only_what_models_use() {
    let files = folder(&[
        ("data.BIN", &gltf::SQUARE),
        ("notes.txt", &gltf::SQUARE),
        ("in/data.txt", &gltf::SQUARE),
        ("in/a.gltf", &naming("data.txt")),
        ("in/b.gltf", &naming("../data.BIN")),
        ("in/c.gltf", &naming("../notes.txt")),
        ("in/d.gltf", &naming("link.bin")),
    ]);
    let path = |name: &str| files.path().join("in").join(name);
    assert_eq!(read(&path("a.gltf")).1.warnings, []);
    assert!(read(&path("b.gltf")).1.warnings[0].cause.contains("data.BIN\" is read from outside"));
    let refusal =
        |name| Asset::read(&path(name), &Options::default(), &mut Report::default()).unwrap_err();
    assert!(refusal("c.gltf").cause.contains("notes.txt\" is outside the model's folder"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../notes.txt", path("link.bin")).unwrap();
        assert!(refusal("d.gltf").cause.contains("notes.txt\" is outside the model's folder"));
    }
}

#[cfg(unix)]
#[test]
fn writing_follows_a_link_keeps_the_mode_and_respects_read_only() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};

    use fixel_import::write_file;

    let files = folder(&[("real", b"old")]);
    let [real, link] = ["real", "link"].map(|name| files.path().join(name));
    symlink("real", &link).unwrap();
    fs::set_permissions(&real, Permissions::from_mode(0o600)).unwrap();
    write_file(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);

    fs::set_permissions(&real, Permissions::from_mode(0o444)).unwrap();
    assert_eq!(write_file(&link, b"newer").unwrap_err().cause, "is read-only");
    assert_eq!(fs::read(&real).unwrap(), b"new");
}
