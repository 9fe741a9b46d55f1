//! 3D model files and images as constants for [Fixel](https://docs.rs/fixel).
//!
//! The work happens while compiling. The program gains the data and no code.

mod arguments;

use std::path::{Path, PathBuf};

use fixel_import::{BakedEdges, BakedModel, BakedNormalMap, BakedTexture, Options, Report};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse::Parser;

use crate::arguments::{Arguments, find_file};

/// A `fixel::Model` from an OBJ, glTF, GLB, STL, PLY, PLG or COB file.
///
/// ```
/// use fixel::Model;
/// use fixel_macros::include_model;
///
/// static WEDGE: Model = include_model!("../import/tests/samples/wedge.obj");
/// static SMALL: Model = include_model!("../import/tests/samples/wedge.obj", fit = 0.5, shading = flat);
/// ```
///
/// The path is relative to the source file, or else to the package's `Cargo.toml`. After it come
/// any fields of [`fixel_import::Options`]; a name alone means `true`. Cargo builds again when the
/// model, its materials or its images change.
///
/// With the option `animated`, a glTF file gives a `fixel::toolkit::animation::Rig` instead.
/// With `keep_parts`, a model gives a `fixel::toolkit::Assembly`.
///
/// A fault in the file is a compile error, and a missing material or image a warning.
///
/// ```compile_fail
/// static NOTHING: fixel::Model = fixel_macros::include_model!("no-such-file.obj");
/// ```
#[proc_macro]
pub fn include_model(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), model).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// An array of `fixel::Model`s that share their textures, as the pieces of a kit can.
///
/// ```
/// use fixel::Model;
/// use fixel_macros::include_models;
///
/// static KIT: [Model; 2] = include_models!(
///     ["../import/tests/samples/wedge.obj", "../import/tests/samples/wedge.cob"],
///     scale = 0.5,
/// );
/// ```
///
/// The paths and options are as for [`include_model!`], and the options apply to each model.
#[proc_macro]
pub fn include_models(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let import = |paths: &[PathBuf], options: &Options, report: &mut Report| {
        Ok(BakedModel::kit_to_rust(&BakedModel::import_kit(paths, options, report)?))
    };
    let expansion =
        Arguments::list_of_paths.parse2(input.into()).and_then(|it| expand_all(it, import));
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// A model's creases and borders, as a `&[[fixel::Vec3; 2]]` of their ends.
///
/// ```
/// static OUTLINE: &[[fixel::Vec3; 2]] =
///     fixel_macros::include_edges!("../import/tests/samples/wedge.stl");
/// assert_eq!(OUTLINE.len(), 6);
/// ```
///
/// The path and options are as for [`include_model!`]. A crease is where faces meet at more than
/// the angle `crease`.
#[proc_macro]
pub fn include_edges(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let import: Import =
        |path, options, report| Ok(BakedEdges::import(path, options, report)?.to_rust());
    expand(input.into(), import).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// A `fixel::Texture` from a PNG, JPEG, WebP, BMP or TGA file.
///
/// ```
/// use fixel::Texture;
/// use fixel_macros::include_texture;
///
/// static TILES: Texture =
///     include_texture!("../import/tests/samples/quarters.png", texture_format = palette4);
/// ```
///
/// The path is found as by [`include_model!`]. The options are `texture_size`, `texture_format`,
/// `filter`, `wrap` and `mipmaps`. An image that is not opaque all over keeps its alpha.
#[proc_macro]
pub fn include_texture(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(input.into(), texture).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// A `fixel::NormalMap` in tangent space, from an image of normals or a grey one of heights.
///
/// ```
/// use fixel::NormalMap;
/// use fixel_macros::include_normal_map;
///
/// static BUMPS: NormalMap = include_normal_map!("../import/tests/samples/quarters.png");
/// ```
///
/// The path is found as by [`include_model!`]. The options are `texture_size`, `filter`, `wrap`
/// and `relief`.
#[proc_macro]
pub fn include_normal_map(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let import: Import =
        |path, options, report| Ok(BakedNormalMap::import(path, options, report)?.to_rust());
    expand(input.into(), import).unwrap_or_else(syn::Error::into_compile_error).into()
}

type Import = fn(&Path, &Options, &mut Report) -> fixel_import::Result<String>;

fn model(path: &Path, options: &Options, report: &mut Report) -> fixel_import::Result<String> {
    BakedModel::import(path, options, report).map(|model| model.to_rust())
}

fn texture(path: &Path, options: &Options, report: &mut Report) -> fixel_import::Result<String> {
    BakedTexture::import(path, options, report).map(|texture| texture.to_rust())
}

fn expand(input: TokenStream, import: Import) -> syn::Result<TokenStream> {
    let arguments = Arguments::one_path.parse2(input)?;
    expand_all(arguments, |paths, options, report| import(&paths[0], options, report))
}

fn expand_all(
    Arguments { paths, options }: Arguments,
    import: impl Fn(&[PathBuf], &Options, &mut Report) -> fixel_import::Result<String>,
) -> syn::Result<TokenStream> {
    let (span, mut report) = (paths[0].span(), Report::default());
    let files = paths.iter().map(|path| find_file(&path.value(), path.span()));
    let source = import(&files.collect::<syn::Result<Vec<_>>>()?, &options, &mut report);
    let value: TokenStream = source.map_err(|error| syn::Error::new(span, error))?.parse()?;

    // Cargo watches what `include_bytes!` names, and unused constants reach no binary.
    let read = report.files.iter().filter(|file| file.is_file());
    let files =
        read.filter_map(|file| std::path::absolute(file).ok()?.into_os_string().into_string().ok());
    // Deprecation is the only warning that a macro can raise on stable Rust.
    let warnings = report.warnings.iter().map(ToString::to_string).map(|note| {
        quote_spanned! {span=>
            const _: () = {
                #[deprecated(note = #note)]
                const IMPORT_WARNING: () = ();
                IMPORT_WARNING
            };
        }
    });
    Ok(quote!({
        #(const _: &[u8] = ::core::include_bytes!(#files);)*
        #(#warnings)*
        const #value
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expansion(input: TokenStream) -> String {
        expand(input, model).map_or_else(|error| error.to_string(), |tokens| tokens.to_string())
    }

    #[test]
    fn every_file_that_was_read_is_watched() {
        let text = expansion(quote!("../import/tests/samples/wedge.obj"));
        for name in ["wedge.obj", "wedge.mtl", "quarters.png"] {
            assert!(text.contains(&format!("{name}\")")), "{name}");
        }
    }

    #[test]
    fn mistakes_are_explained() {
        let wedge = "../import/tests/samples/wedge.obj";
        for (input, message) in [
            (quote!("gone.obj"), "gone.obj was not found"),
            (quote!(#wedge, fitt = 2), "unknown option `fitt`, expected one of"),
            (quote!(#wedge, shading = phong), "unknown variant `phong`"),
            (quote!(#wedge, fit = 1, fit = 2), "given twice"),
            (quote!(#wedge, fit = -2), "`fit` must be a length above 0"),
            (quote!(#wedge, scale = 20_000), "wedge.obj: the model reaches 60000 units"),
        ] {
            let text = expansion(input);
            assert!(text.contains(message), "{text}");
        }
    }
}
