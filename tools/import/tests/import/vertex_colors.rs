//! Which faces give up their texture for vertex colours.

use crate::walls::*;

fn gradient(x: u32, y: u32) -> [u8; 3] {
    [(40 + x) as u8, (200 - y) as u8, 90]
}

#[test]
fn a_gradient_becomes_shared_vertex_colours_and_looks_the_same() {
    let shown = Shown::textured(&image(128, 128, gradient), &[[32.0, 16.0, 96.0, 80.0]], "");
    let mesh = shown.model.parts[0].mesh.mesh();
    assert!(shown.model.textures.is_empty() && mesh.uvs.is_empty());
    assert_eq!(mesh.colors.len(), 4);
    shown.assert_shows(4, |x, y| gradient(32 + x, 16 + y));
}

#[test]
fn a_line_along_a_gradient_will_do() {
    let shown = Shown::textured(&image(128, 128, gradient), &[[32.0, 16.0, 32.0, 80.0]], "");
    assert_eq!(shown.textured_faces(), 0);
    shown.assert_shows(4, |_, y| gradient(32, 16 + y));
}

#[test]
fn a_face_over_one_pixel_has_exactly_its_colour() {
    let atlas = image(100, 97, noise);
    for shift in [0.0, 100.0, -300.0] {
        let shown = Shown::textured(&atlas, &[[shift + 41.0, 13.0, shift + 42.0, 14.0]], "");
        assert_eq!(shown.model.parts[0].mesh.mesh().colors, [atlas.get_pixel(41, 13).0; 4]);
    }
}

#[test]
fn one_stray_texel_keeps_the_texture_on_its_face_alone() {
    for dot in [(50, 10), (3, 58), (63, 0), (1, 1)] {
        let color = |x, y| if (x, y) == dot { [0, 0, 0] } else { [240, 200, 0] };
        let shown = Shown::textured(&image(64, 64, color), &[[0.0, 0.0, 64.0, 64.0]], "");
        // The last texel of the diagonal is in both faces.
        assert_eq!(shown.textured_faces(), if dot == (63, 0) { 2 } else { 1 });
        shown.assert_shows(2, color);
    }
}

#[test]
fn large_texels_are_not_smoothed_away() {
    let steps = |x: u32, _| [(60 * x) as u8; 3];
    let shown = Shown::textured(&image(4, 1, steps), &[[0.0, 0.0, 4.0, 1.0]], "");
    shown.assert_shows(2, |x, y| steps(x / 16, y));
}

#[test]
fn flat_shading_keeps_a_gradient_in_its_texture() {
    let areas = [[32.0, 16.0, 96.0, 80.0], [5.0, 5.0, 6.0, 6.0]];
    let shown = Shown::textured(&image(128, 128, gradient), &areas, "shading = 'flat'");
    assert_eq!(shown.textured_faces(), 2);
}

#[test]
fn a_model_for_other_materials_keeps_its_coordinates() {
    for keys in [
        "import = { keep_textures = true }",
        "import = { for_looks = true }",
        "texture = 'a.png'",
        "stage = [{ texture = 'a.png' }]",
    ] {
        let shown = Shown::textured(&image(8, 8, noise), &[[2.0, 2.0, 3.0, 3.0]], keys);
        let mesh = shown.model.parts[0].mesh.mesh();
        assert_eq!((shown.textured_faces(), mesh.colors.len()), (2, 0), "{keys}");
        assert!(mesh.uvs.iter().all(|uv| (0.24..0.38).contains(&uv[0].to_num::<f64>())));
    }
}
