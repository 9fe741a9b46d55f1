//! Image files.

use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use crate::error::{ensure, error};
use crate::{Result, limits};

/// A PNG, JPEG, BMP or TGA image, kept encoded so that one nobody draws costs no time.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// The file that holds it.
    pub file: PathBuf,
    format: ImageFormat,
    bytes: Arc<[u8]>,
    /// Decoded when they are first needed, for every copy of the image.
    pixels: Arc<OnceLock<Result<RgbaImage>>>,
}

impl Image {
    /// Recognises the format by content, or for TGA, which has no signature, by `file`'s extension.
    pub fn new(file: &Path, bytes: &[u8]) -> Result<Self> {
        use ImageFormat::{Bmp, Jpeg, Png, Tga};
        let named = ImageFormat::from_path(file).ok();
        let found = image::guess_format(bytes).ok().filter(|f| matches!(f, Png | Jpeg | Bmp));
        match found.or(named) {
            Some(format @ (Png | Jpeg | Bmp | Tga)) => Ok(Self {
                file: file.to_owned(),
                format,
                bytes: bytes.into(),
                pixels: Arc::default(),
            }),
            _ => Err(error!("the image is not a PNG, JPEG, BMP or TGA")),
        }
    }

    /// One white pixel.
    pub(crate) fn blank() -> Self {
        let tga = [0, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 8, 0, 255];
        Self {
            file: PathBuf::new(),
            format: ImageFormat::Tga,
            bytes: tga.into(),
            pixels: Arc::default(),
        }
    }

    /// The pixels, top row first.
    pub fn decode(&self) -> Result<&RgbaImage> {
        let pixels = self.pixels.get_or_init(|| self.try_decode());
        pixels.as_ref().map_err(|error| error.clone().in_file(&self.file))
    }

    fn try_decode(&self) -> Result<RgbaImage> {
        let damaged = |cause| error!("the image is damaged or cut off: {cause}");
        let reader = ImageReader::with_format(Cursor::new(&self.bytes[..]), self.format);
        let decoder = reader.into_decoder().map_err(damaged)?;
        let (width, height) = decoder.dimensions();
        ensure!(width > 0 && height > 0, "the image has no pixels");
        limits::check(
            (width as usize).saturating_mul(height as usize),
            limits::IMAGE_PIXELS,
            "pixels",
        )?;
        Ok(DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8())
    }
}
