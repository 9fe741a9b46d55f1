//! Shaders and vertex formats from outside the crate.

use std::cell::Cell;

use embedded_graphics::prelude::Size;
use fixel::*;
use glam::DVec3;

use crate::scenes::{FOLDER, load, with_any_memory};
use crate::support::assert_matches_mesa;
use crate::support::{self, Picture, SMALL, Shot, fixed, for_seeds};
use crate::toon::Toon;

#[test]
fn the_toon_shader_matches_the_same_in_glsl() {
    let scene = load("dither");
    let bands = [Rgb565::BLUE, Rgb565::RED, Rgb565::GREEN, Rgb565::WHITE];
    let toon = Toon { bands, toward_light: vec3!(-0.48, 0.6, 0.64), toward_eye: Vec3::Z };
    let picture = scene.with_objects(|objects| {
        with_any_memory(|memory| {
            memory.draw(scene.size.into(), &scene.view.camera(), &[], |frame| {
                frame.draw_shaded(&objects[0].0.parts[0].mesh, &toon, Transform::IDENTITY);
            })
        })
    });
    assert_matches_mesa(&format!("{FOLDER}/shaders/reference/toon.png"), &picture, 1);
}

#[test]
fn vertices_on_the_screen_match_mesa_s_picture_of_the_same_square() {
    let (scene, size) = (load("poster"), Size::new(320, 240));
    let shot = Shot {
        eye: DVec3::new(0.75, 1.25, 2.0),
        target: DVec3::ZERO,
        fov: 45.0,
        ..Shot::ahead(size)
    };
    let vertices = &[[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(|[u, v]| {
        let (place, depth) = shot.project(DVec3::new(2.0 * u - 1.0, 0.0, 2.0 * v - 1.0));
        let [x, y, reciprocal_w, u, v] = [place.x, place.y, 1.0 / depth, u, v].map(support::fx);
        ScreenVertex { x, y, reciprocal_w, values: [u, v] }
    });
    let square = Triangles { vertices, triangles: &[[0, 1, 2], [0, 3, 2]] };
    let picture = scene.with_objects(|objects| {
        let texture = objects[0].0.parts[0].material.texture().unwrap();
        with_any_memory(|memory| {
            memory.draw(size, &scene.view.camera(), &[], |frame| {
                frame.draw_on_screen(&square, texture)
            })
        })
    });
    assert_matches_mesa(&format!("{FOLDER}/reference/poster.png"), &picture, 1);
}

/// A vertex format of the user's own.
struct Sample {
    place: Vec3,
    reading: Fx,
}

/// Shows the last of `N` values, from 0 to 1, as the bits of a pixel.
struct Gauge<const N: usize>(Raster);

impl<const N: usize> VertexShader<N> for Gauge<N> {
    type Vertex = Sample;

    fn position(&self, sample: &Sample) -> Vec3 {
        sample.place
    }

    fn values(&self, sample: &Sample) -> [Fx; N] {
        std::array::from_fn(|index| if index == N - 1 { sample.reading } else { -sample.place.x })
    }

    fn two_sided(&self) -> bool {
        true
    }
}

impl<const N: usize> PixelShader<N> for Gauge<N> {
    fn color(&self, values: [Fx; N]) -> Rgb565 {
        embedded_graphics::pixelcolor::raw::RawU16::new(
            values[N - 1].to_bits().clamp(1, 0xffff) as u16
        )
        .into()
    }

    fn alpha(&self, values: [Fx; N]) -> u8 {
        if values[N - 1] < 0.5 { 0 } else { 255 }
    }

    fn raster(&self) -> Raster {
        self.0
    }
}

#[test]
fn values_are_clipped_and_interpolated_as_rays_in_f64_find_them() {
    let checked = Cell::new(0);
    for_seeds(150, |dice| {
        let shot = Shot::random(dice, SMALL, 4.0);
        let reach = dice.pick(&[0.7, 2.0, 6.0]);
        let corners = [(); 3].map(|()| dice.point(reach));
        let readings = DVec3::new(0.1, 0.9, dice.between(0.1, 0.9));
        let vertices = &[0, 1, 2]
            .map(|i| Sample { place: fixed(corners[i]), reading: support::fx(readings[i]) });
        let triangle = Triangles { vertices, triangles: &[[0, 1, 2]] };
        let picture = Picture::of(SMALL, &shot.camera(), &[], |frame| match readings.z < 0.5 {
            true => frame.draw_shaded(&triangle, &Gauge::<1>(Raster::OPAQUE), Transform::IDENTITY),
            false => {
                frame.draw_shaded(&triangle, &Gauge::<32>(Raster::OPAQUE), Transform::IDENTITY)
            }
        });
        let cast = shot.caster(corners);
        for (x, y) in picture.places() {
            // The pixel's corners.
            let probes = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(i, j)| cast(f64::from(x + i), f64::from(y + j)));
            let near: Vec<f64> =
                probes.iter().flatten().map(|hit| hit.weights.dot(readings)).collect();
            if near.len() == probes.len() {
                let got = f64::from(picture.at(x, y)) / 65536.0;
                let is_between = near.iter().any(|&at| at <= got + 1e-3)
                    && near.iter().any(|&at| at >= got - 1e-3);
                assert!(is_between, "{got} at {x}, {y} is not among {near:?}");
                checked.set(checked.get() + 1);
            }
        }
    });
    support::assert_met(checked.get(), 10_000, "pixels");
}

/// A square that fills the view: 2 ahead at x = 0, and a third farther for each unit to the right.
fn slope() -> [Sample; 4] {
    [(-3, -9, -1, 0), (9, -9, -5, 1), (9, 9, -5, 1), (-3, 9, -1, 0)].map(|(x, y, z, reading)| {
        Sample {
            place: Vec3::from_bits([x << 16, y << 16, z << 16]),
            reading: Fx::from_num(reading),
        }
    })
}

/// Draws the [`slope`] and a red wall 2.5 ahead, which it passes through at x = 1.5.
fn slope_and_wall<const N: usize>(gauge: &Gauge<N>, wall_first: bool) -> Picture {
    static RED: Material = Material::constant(Rgb888::RED);
    let wall = Transform::new(vec3!(0, 0, -2.5), Rotation::x(deg!(90)), Vec3::splat(fx!(9)));
    let square = Triangles { vertices: &slope(), triangles: &[[0, 1, 2], [0, 2, 3]] };
    with_any_memory(|memory| {
        memory.draw(SMALL, &Shot::ahead(SMALL).camera(), &[], |frame| {
            for is_wall in [wall_first, !wall_first] {
                match is_wall {
                    true => frame.draw_mesh(&shapes::PLANE, &RED, wall),
                    false => frame.draw_shaded(&square, gauge, Transform::IDENTITY),
                }
            }
        })
    })
}

fn red_columns(picture: &Picture) -> Vec<u32> {
    (0..SMALL.width).filter(|&x| picture.at(x, 20) == 0xf800).collect()
}

#[test]
fn shaders_and_materials_share_depth_in_either_order() {
    // The crossing is 1.5 / 2.5 of 24 pixels right of the middle.
    let beyond: Vec<u32> = (46..64).collect();
    for wall_first in [false, true] {
        assert_eq!(red_columns(&slope_and_wall(&Gauge::<1>(Raster::OPAQUE), wall_first)), beyond);
    }
}

#[test]
fn a_shader_s_alpha_is_tested_and_blended() {
    // Its alpha is zero up to x = 3, where it is 3 ahead: 24 pixels right of the middle.
    let clear: Vec<u32> = (0..56).collect();
    for raster in [Raster { alpha_test: 128, ..Raster::OPAQUE }, Raster::new(Blend::Alpha)] {
        let gauge = Gauge::<2>(Raster { depth_test: false, ..raster });
        assert_eq!(red_columns(&slope_and_wall(&gauge, true)), clear);
    }
}
