//! A model or an image as a Rust source file, for the command and for build scripts.

use std::path::{Path, PathBuf};

use crate::error::{ensure, error};
use crate::{BakedModel, BakedTexture, Image, Options, Report, Result, write_file};

/// Source that defines `pub static NAME`: a `fixel::Texture` for an image file, and a
/// `fixel::Model` for anything else. Without a `name`, it is the file's in capitals.
pub fn convert(
    path: &Path,
    name: Option<&str>,
    options: &Options,
    report: &mut Report,
) -> Result<String> {
    let name = name.map_or_else(|| constant_name(path), str::to_owned);
    let allowed = |c: char| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '_';
    let valid = name.starts_with(|c: char| c.is_ascii_uppercase()) && name.chars().all(allowed);
    ensure!(
        valid,
        "the name {name:?} must be a capital letter, then capitals, digits and underscores"
    );
    let (kind, bytes, value) = if Image::is_named(path) {
        let texture = BakedTexture::import(path, options, report)?;
        ("Texture", texture.flash_bytes(), texture.to_rust())
    } else {
        let model = BakedModel::import(path, options, report)?;
        (model.rust_type(), model.flash_bytes(), model.to_rust())
    };
    // `{:?}` escapes whatever in a file's name could end a comment.
    let file = path.file_name().unwrap_or_default();
    Ok(format!(
        "// Written by fixel-import from {file:?}.\n\n/// {bytes} bytes of data.\n#[rustfmt::skip]\n\
         pub static {name}: ::fixel::{kind} = {value};\n"
    ))
}

/// For `build.rs`: converts a model or an image to the file `output` in `OUT_DIR`, and tells Cargo
/// of the warnings and of the files to watch.
///
/// ```no_run
/// use fixel_import::{Options, build};
///
/// build("assets/ship.glb", "ship.rs", &Options { fit: Some(2.0), ..Options::default() }).unwrap();
/// ```
///
/// The program then gets `SHIP`, named after `output`, with
/// `include!(concat!(env!("OUT_DIR"), "/ship.rs"));`.
pub fn build(input: impl AsRef<Path>, output: impl AsRef<Path>, options: &Options) -> Result<()> {
    let folder = std::env::var_os("OUT_DIR")
        .ok_or_else(|| error!("OUT_DIR is not set: call this from build.rs"))?;
    let mut report = Report::default();
    let source =
        convert(input.as_ref(), Some(&constant_name(output.as_ref())), options, &mut report);
    let tell =
        |key: &str, value: String| println!("cargo::{key}={}", value.replace(['\n', '\r'], " "));
    report.files.iter().for_each(|file| tell("rerun-if-changed", file.display().to_string()));
    report.warnings.iter().for_each(|warning| tell("warning", warning.to_string()));
    write_file(&PathBuf::from(folder).join(output), source?.as_bytes())
}

fn constant_name(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
    let mut words: Vec<&str> =
        stem.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.first().is_none_or(|word| word.starts_with(|c: char| c.is_ascii_digit())) {
        words.insert(0, "MODEL");
    }
    words.join("_")
}
