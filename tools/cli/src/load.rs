//! The importer's steps, with progress, for a model of any size.

use std::path::Path;

use fixel_import::asset::Asset;
use fixel_import::{BakedModel, Error, Options, Report, Result};
use glam::{DAffine3, DVec3};

use crate::progress;

/// A model ready to bake. That it would not fit Fixel's numbers is only a warning here.
pub fn prepared(path: &Path, options: &Options, report: &mut Report) -> Result<Asset> {
    let mut asset = progress::during(path, "reading", || Asset::read(path, options, report))?;
    let doing = if options.triangles.is_some() { "simplifying" } else { "welding" };
    progress::during(path, doing, || asset.prepare(options))
        .map_err(|error| error.in_file(path))?;
    report.warnings.extend(asset.check_size().err().map(|error| error.in_file(path)));
    Ok(asset)
}

pub fn bake(path: &Path, asset: &Asset, options: &Options) -> Result<BakedModel> {
    progress::during(path, "baking", || asset.bake(options)).map_err(|error| error.in_file(path))
}

/// Centres a prepared model and brings its longest side to between 1 and 2. Returns the way back.
///
/// The factor is a power of two, so that positions round as they would at the model's own size.
pub fn normalize(asset: &mut Asset) -> DAffine3 {
    let (min, max) = asset.meshes[0].bounds();
    let unit = (max - min).max_element().log2().floor().exp2();
    let back =
        DAffine3::from_translation((min + max) / 2.0) * DAffine3::from_scale(DVec3::splat(unit));
    asset.meshes[0]
        .vertices
        .iter_mut()
        .for_each(|v| v.position = (v.position - back.translation) / unit);
    asset.rig.iter_mut().for_each(|rig| rig.moved(back.inverse()));
    back
}

/// The model as `animated`, at the size that [`normalize`] gives. Nobody asked for that, so a rig
/// that cannot be imported is only a warning.
pub fn with_clips(path: &Path, options: &Options, report: &mut Report) -> Option<BakedModel> {
    let options = Options { animated: true, keep_parts: false, ..options.clone() };
    let model = prepared(path, &options, &mut Report::default()).and_then(|mut asset| {
        normalize(&mut asset);
        bake(path, &asset, &options)
    });
    let warn = |error: Error| Error {
        cause: format!("the clips cannot be imported: {}", error.cause),
        ..error
    };
    model.map_err(|error| report.warnings.push(warn(error))).ok()
}
