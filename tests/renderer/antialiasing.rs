//! Anti-aliasing, against the true areas of pixels and Mesa at 64 samples a pixel.

use std::path::Path;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use fixel::output::Tracker;
use fixel::{
    Antialiasing, Band, Error, Frame, Material, Mesh, Regions, Renderer, Rgb565, Rgb888, Rotation,
    Transform, plane, vec3,
};
use fixel_import::{Report, Scene};
use glam::DVec2;

use crate::memory::{Jumble, LIGHTS};
use crate::support::{Dice, Memory, Picture, SMALL, Shot, degrees, fixed, for_seeds, snapped};

/// The most of a picture's aliasing that may be left.
const BAR: f64 = 0.35;

/// From 0 to 1, of a pixel of white over black.
pub fn whiteness(pixel: u16) -> f64 {
    f64::from(pixel >> 5 & 63) / 63.0
}

/// The share of a pixel in which `holds` is true.
pub fn area((x, y): (u32, u32), holds: impl Fn(DVec2) -> bool) -> f64 {
    let corner = DVec2::new(x.into(), y.into());
    let sample = |i: i32| corner + (DVec2::new((i % 16).into(), (i / 16).into()) + 0.5) / 16.0;
    (0..256).filter(|&i| holds(sample(i))).count() as f64 / 256.0
}

fn white_triangle(corners: [DVec2; 3], antialiasing: Antialiasing) -> Picture {
    let shot = Shot::in_pixels(SMALL);
    let (grid, positions, _) = snapped(&corners.map(|at| shot.point(at.x, at.y, 5.0)));
    let (mesh, white) =
        (Mesh::new(grid, &positions, &[[0, 1, 2]]), Material::constant(Rgb888::WHITE));
    Picture::of(SMALL, &fixel::Camera { antialiasing, ..shot.camera() }, &[], |frame| {
        frame.draw_mesh(&mesh, &white.two_sided(), Transform::IDENTITY);
    })
}

/// One that is about equilateral, and may run off the picture.
fn triangle(dice: &mut Dice) -> [DVec2; 3] {
    let center = DVec2::new(dice.between(10.0, 54.0), dice.between(10.0, 38.0));
    let (turn, radius) = (dice.between(0.0, 7.0), dice.between(10.0, 22.0));
    [0.0, 2.1, 4.2].map(|angle| center + DVec2::from_angle(turn + angle) * radius)
}

#[test]
fn pixels_on_an_edge_show_their_covered_area() {
    for_seeds(40, |dice| {
        let corners @ [a, b, c] = triangle(dice);
        let holds = |at: DVec2| {
            [(a, b), (b, c), (c, a)].iter().all(|&(p, q)| (q - p).perp_dot(at - p) > 0.0)
        };
        let [plain, smooth] = [Antialiasing::OFF, Antialiasing::ON].map(|antialiasing| {
            let picture = white_triangle(corners, antialiasing);
            let error = |(x, y)| (whiteness(picture.at(x, y)) - area((x, y), holds)).abs();
            picture.places().map(error).sum::<f64>()
        });
        assert!(smooth < BAR * plain, "{smooth} of {plain}");
    });
}

#[test]
fn edges_do_not_crawl_as_a_shape_turns() {
    let turned = |tenths: i32, antialiasing| {
        let (center, turn) = (DVec2::new(32.0, 24.0), (f64::from(tenths) / 10.0).to_radians());
        let corners = [0.3, 2.4, 4.5].map(|angle| center + DVec2::from_angle(turn + angle) * 22.0);
        white_triangle(corners, antialiasing).pixels.into_iter().map(whiteness)
    };
    // The true area of a pixel changes by a 25th at most. Its square counts jumps and not drift.
    let [plain, smooth] = [Antialiasing::OFF, Antialiasing::ON].map(|antialiasing| {
        let step = |tenths| turned(tenths, antialiasing).zip(turned(tenths + 1, antialiasing));
        (0..1200).step_by(7).flat_map(step).map(|(a, b)| (a - b).powi(2)).sum::<f64>()
    });
    assert!(smooth < 0.1 * plain, "{smooth} of {plain}");
}

#[test]
fn a_mesh_of_one_colour_has_no_seams() {
    for_seeds(10, |dice| {
        let shot = Shot::ahead(SMALL);
        let turn = Rotation::z(degrees(dice.between(0.0, 360.0))) * Rotation::x(degrees(80.0));
        let pose = Transform::new(fixed(shot.point(32.0, 24.0, 5.0)), turn, vec3!(30, 30, 30));
        let camera = shot.camera().antialiased();
        let picture = Picture::of(SMALL, &camera, &[], |frame| {
            frame.draw_mesh(&plane!(20), &Material::constant(Rgb888::RED).two_sided(), pose);
        });
        picture.assert_same(&vec![0xf800; picture.pixels.len()], "red");
    });
}

#[test]
fn a_hidden_edge_leaves_no_mark() {
    let shot = Shot::in_pixels(SMALL);
    let corners =
        |depth| [(3.3, 2.1), (60.2, 9.7), (20.5, 45.4)].map(|(x, y)| shot.point(x, y, depth));
    let (grid, positions, _) = snapped(&corners(50.0));
    let behind = Mesh::new(grid, &positions, &[[0, 1, 2]]);
    let texels = [0xffff, 0, 0, 0xffff];
    let checks = fixel::Texture::new(2, 2, fixel::Texels::Rgb565(&texels)).unwrap();
    let wall = Material::constant(Rgb888::WHITE).with_texture(&checks);
    let pose = Transform::new(vec3!(0, 0, -5), Rotation::x(degrees(90.0)), vec3!(90, 90, 90));
    let [alone, covering] = [0, 1].map(|count| {
        Memory::ample().draw(SMALL, &shot.camera().antialiased(), &[], |frame| {
            frame.draw_mesh(&plane!(1), &wall, pose);
            let red = Material::constant(Rgb888::RED).two_sided();
            (0..count).for_each(|_| frame.draw_mesh(&behind, &red, Transform::IDENTITY));
        })
    });
    assert!(alone.pixels.contains(&0) && alone.pixels.contains(&0xffff));
    alone.assert_same(&covering.pixels, "hidden");
}

#[test]
fn scenes_lose_most_of_their_aliasing() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenes/antialiased");
    for name in ["smooth-knot", "smooth-tanks", "smooth-tractor"] {
        let mut scene =
            Scene::load(&folder.join(format!("{name}.toml")), &mut Report::default()).unwrap();
        let mesa = image::open(folder.join(format!("reference/{name}.png"))).unwrap().into_rgb8();
        let error = |scene: &Scene| {
            let colors = scene.render().unwrap().into_iter();
            let colors = colors.map(|pixel| Rgb888::from(Rgb565::from(RawU16::new(pixel))));
            let levels = colors.flat_map(|color| [color.r(), color.g(), color.b()]);
            // Less a step of RGB565.
            levels
                .zip(&*mesa)
                .map(|(a, &b)| f64::from(a.abs_diff(b).saturating_sub(8)))
                .sum::<f64>()
        };
        let smooth = error(&scene);
        scene.view.antialiasing = Antialiasing::OFF;
        assert!(smooth < BAR * error(&scene), "{name}: {smooth} of {}", error(&scene));
    }
}

/// Stripes that differ from row to row.
fn backdrop(band: &mut Band) {
    let stripes = band.area().points().filter(|at| (at.x + 3 * at.y) % 11 < 3);
    let Ok(()) = band.draw_iter(stripes.map(|at| Pixel(at, Rgb565::new(9, 40, at.y as u8 % 32))));
}

/// A jumble in which some things are faint, and some are opaque but do not test depth.
fn smooth_jumble(dice: &mut Dice) -> Jumble {
    let mut jumble = Jumble::new(dice);
    jumble.camera = jumble.camera.antialiased();
    for (_, material, _) in &mut jumble.objects {
        let on_top = fixel::Raster { depth_test: false, ..material.raster() };
        *material = dice.pick(&[
            *material,
            *material,
            material.with_opacity(60),
            material.with_raster(on_top),
        ]);
    }
    jumble
}

fn over_backdrop<const BYTES: usize>(jumble: &Jumble, size: Size, rows: u32) -> Vec<u16> {
    let (mut renderer, mut pixels) = (Renderer::<BYTES>::new(), Vec::new());
    renderer.set_band_rows(rows);
    let scene = |frame: &mut Frame| jumble.draw(frame);
    let mut bands = renderer.bands(size, &jumble.camera, &LIGHTS, scene).unwrap();
    while let Some(band) = bands.next_over(backdrop) {
        pixels.extend(band.pixels());
    }
    pixels
}

#[test]
fn memory_changes_no_bit() {
    for_seeds(60, |dice| {
        let (jumble, size) =
            (smooth_jumble(dice), Size::new(1 + dice.below(90), 1 + dice.below(90)));
        let pixels = over_backdrop::<200_000>(&jumble, size, 90);
        let whole = Picture { size, pixels, stats: Default::default() };
        for rows in [0, 1, 2, 1 + dice.below(20)] {
            whole.assert_same(&over_backdrop::<30_000>(&jumble, size, rows), (size, rows));
        }
        whole.assert_same(&over_backdrop::<2600>(&jumble, size, 0), size);
        let (words, rows) = (dice.magnitude(128.0, 4000.0) as usize, 1 + dice.below(40));
        let cramped = jumble.picture(Memory::new(words, rows), size);
        let ample = jumble.picture(Memory::ample(), size);
        ample.assert_same(&cramped.pixels, (size, words, rows));
        assert_eq!(cramped.counts(), ample.counts(), "{size} {words} {rows}");
    });
}

#[test]
fn bands_drawn_in_any_order_and_tracked_give_the_same_bits() {
    for_seeds(20, |dice| {
        let (tracker, mut panel) = (Tracker::<48>::new(), vec![0xdead; 64 * 48]);
        for with_backdrop in [true, false, false] {
            let (jumble, mut list) = (smooth_jumble(dice), vec![0; 1 << 14]);
            let scene = |frame: &mut Frame| jumble.draw(frame);
            let regions =
                Regions::new(&mut list, SMALL, 8, &jumble.camera, &LIGHTS, scene).unwrap();
            let mut scratch = vec![7; Antialiasing::ON.scratch_words(64, 1 + dice.below(8))];
            for start in [24, 0, 40, 8, 32, 16] {
                let mut pixels = [0; 64 * 8];
                let mut band = Band::in_picture(&mut pixels, SMALL, start..start + 8).unwrap();
                band.fill(Rgb565::BLACK);
                let under = &mut if with_backdrop { backdrop } else { |_: &mut Band| {} };
                regions.list().unwrap().draw_over(&mut band, &mut scratch, under).unwrap();
                let (area, drawn) = (band.area(), band.drawn_columns());
                let sent = tracker.trim(area, &mut pixels, 0, drawn);
                sent.points()
                    .zip(pixels)
                    .for_each(|(at, pixel)| panel[(at.y * 64 + at.x) as usize] = pixel);
            }
            let mut whole = jumble.picture(Memory::ample(), SMALL);
            if with_backdrop {
                whole.pixels = over_backdrop::<50_000>(&jumble, SMALL, 0);
            }
            whole.assert_same(&panel, with_backdrop);
        }
    });
}

#[test]
fn a_band_that_cannot_be_smoothed_is_refused() {
    let (camera, mut list) = (Shot::ahead(SMALL).camera().antialiased(), [0; 200]);
    let mut regions = Regions::new(&mut list, SMALL, 8, &camera, &[], |_| {}).unwrap();
    let (mut pixels, mut scratch) = ([0; 64 * 8], vec![0; Antialiasing::ON.scratch_words(64, 1)]);
    let mut band = Band::in_picture(&mut pixels, SMALL, 8..16).unwrap();
    assert_eq!(regions.draw(&mut band, &mut scratch[1..]), Err(Error::BufferTooShort));
    assert_eq!(regions.draw(&mut band, &mut scratch), Ok(()));
    backdrop(&mut band);
    assert_eq!(regions.draw(&mut band, &mut scratch), Err(Error::BackdropTooSoon));
}
