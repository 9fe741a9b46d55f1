//! A macro's arguments: a path, then options.

use std::path::PathBuf;

use fixel_import::Options;
use proc_macro2::Span;
use serde_json::{Map, Value};
use syn::parse::ParseStream;
use syn::punctuated::Punctuated;
use syn::{Error, Ident, Lit, LitStr, Result, Token};

pub struct Arguments {
    /// One, unless the macro takes a list.
    pub paths: Vec<LitStr>,
    pub options: Options,
}

/// The file beside the source file, as for `include_bytes!`, or else beside `Cargo.toml`.
pub fn find_file(name: &str, span: Span) -> Result<PathBuf> {
    let source = proc_macro::is_available().then(|| span.unwrap().local_file());
    let beside_source = source.flatten().and_then(|file| file.parent().map(PathBuf::from));
    let folders =
        beside_source.into_iter().chain(std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from));
    folders.map(|folder| folder.join(name)).find(|path| path.exists()).ok_or_else(|| {
        Error::new(span, format!("{name} was not found beside this file or beside Cargo.toml"))
    })
}

impl Arguments {
    pub fn one_path(input: ParseStream) -> Result<Self> {
        Self::with_options(vec![input.parse()?], input)
    }

    pub fn list_of_paths(input: ParseStream) -> Result<Self> {
        let list;
        syn::bracketed!(list in input);
        let paths = Punctuated::<LitStr, Token![,]>::parse_terminated(&list)?;
        if paths.is_empty() {
            return Err(list.error("expected a path"));
        }
        Self::with_options(paths.into_iter().collect(), input)
    }

    fn with_options(paths: Vec<LitStr>, input: ParseStream) -> Result<Self> {
        let (mut options, mut given) = (Options::default(), Map::new());
        while input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let key: Ident = input.parse()?;
            let value = if input.parse::<Option<Token![=]>>()?.is_some() {
                value(input)?
            } else {
                true.into()
            };
            if given.insert(key.to_string(), value).is_some() {
                return Err(Error::new(key.span(), format!("`{key}` is given twice")));
            }
            // Checking after each option puts an error at the one that caused it.
            options = serde_json::from_value(given.clone().into()).map_err(|error| {
                Error::new(key.span(), error.to_string().replace("field", "option"))
            })?;
        }
        if let Some(image) = &mut options.texture {
            *image = find_file(&image.to_string_lossy(), paths[0].span())?;
        }
        Ok(Self { paths, options })
    }
}

/// A literal, a bare word or a list in brackets.
fn value(input: ParseStream) -> Result<Value> {
    if input.peek(syn::token::Bracket) {
        let items;
        syn::bracketed!(items in input);
        return Ok(items.parse_terminated(value, Token![,])?.into_iter().collect());
    }
    if let Some(word) = input.parse::<Option<Ident>>()? {
        return Ok(word.to_string().into());
    }
    match input.parse()? {
        Lit::Str(text) => Ok(text.value().into()),
        Lit::Int(number) => Ok(number.base10_parse::<i64>()?.into()),
        Lit::Float(number) => Ok(number.base10_parse::<f64>()?.into()),
        Lit::Bool(flag) => Ok(flag.value.into()),
        other => Err(Error::new(other.span(), "expected a number, a word or a list")),
    }
}
