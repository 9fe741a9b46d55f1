//! Comparing colours and pictures with a reference.

use embedded_graphics::prelude::Size;

use super::Picture;

/// Whether each channel is within so many `steps` of 32.
pub fn agree(pixel: u16, [red, green, blue]: [u8; 3], steps: u16) -> bool {
    let off = |got: u16, expected: u8| got.abs_diff(expected.into());
    off(pixel >> 11, red >> 3) <= steps
        && off(pixel >> 5 & 63, green >> 2) <= 2 * steps
        && off(pixel & 31, blue >> 3) <= steps
}

/// 98% of pixels [`agree`] in place, and 99.8% there or with a neighbour: an edge may fall either way.
#[track_caller]
pub fn assert_matches_mesa(path: &str, picture: &Picture, steps: u16) {
    let reference = image::open(path).unwrap().into_rgb8();
    assert_eq!(Size::from(reference.dimensions()), picture.size);
    let agrees = |(x, y): (u32, u32), across, down| {
        let there =
            reference.get_pixel_checked(x.wrapping_add_signed(across), y.wrapping_add_signed(down));
        there.is_some_and(|there| agree(picture.at(x, y), there.0, steps))
    };
    let moved: Vec<_> = picture.places().filter(|&place| !agrees(place, 0, 0)).collect();
    let wrong = moved.iter().filter(|&&place| !(0..9).any(|i| agrees(place, i % 3 - 1, i / 3 - 1)));
    let [in_place, nearby] = [moved.len(), wrong.count()]
        .map(|count| 100.0 - 100.0 * count as f64 / picture.pixels.len() as f64);
    assert!(in_place >= 98.0 && nearby >= 99.8, "in place {in_place:.2}%, nearby {nearby:.3}%");
}
