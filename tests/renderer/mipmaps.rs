//! The level that each pixel reads, against OpenGL's `round(log2(ρ))` in `f64`.

use std::cell::Cell;

use embedded_graphics::prelude::Size;
use fixel::{Material, Mesh, Rgb888, RgbColor, Texels, Texture, Transform};
use glam::DVec2;

use crate::support::{Picture, Shot, assert_met, for_seeds, fx, snapped};

const SIDE: u16 = 64;

/// Each level's green is four times one more than its number, which survives white light.
fn levels() -> &'static Texture<'static> {
    let level = |smaller: Option<&'static Texture>, number: u16| {
        let side = SIDE >> number;
        let texels = vec![(4 * (number + 1)) << 5; usize::from(side * side)].leak();
        let texture = Texture::new(side.into(), side.into(), Texels::Rgb565(texels)).unwrap();
        Some(&*Box::leak(Box::new(smaller.map_or(texture, |next| texture.with_mipmap(next)))))
    };
    (0..=6).rev().fold(None, level).unwrap()
}

#[test]
fn each_pixel_reads_the_level_nearest_its_size() {
    let material = Material::constant(Rgb888::WHITE).two_sided().with_texture(levels());
    let (shot, all, wrong) = (Shot::ahead(Size::new(160, 120)), Cell::new(0), Cell::new(0));
    for_seeds(600, |dice| {
        let (size, slant) = (dice.magnitude(8.0, 120.0), dice.magnitude(0.01, 1.5));
        let places = [(); 3].map(|()| dice.point(1.0));
        let corners = places.map(|at| {
            shot.point(80.0 + size * at.x, 60.0 + size * at.y, 8.0 * (slant * at.z).exp())
        });
        let repeats = dice.magnitude(0.5, 16.0) * size / f64::from(SIDE);
        let uvs = [(); 3].map(|()| dice.point(repeats).truncate());
        let (grid, positions, corners) = snapped(&corners);
        let fixed_uvs = uvs.map(|uv| uv.to_array().map(fx));
        let mesh = Mesh::new(grid, &positions, &[[0, 1, 2]]).with_uvs(&fixed_uvs);
        let picture = Picture::of(shot.size, &shot.camera(), &[], |frame| {
            frame.draw_mesh(&mesh, &material, Transform::IDENTITY)
        });
        let cast = shot.caster(corners.try_into().unwrap());
        let texel = |at: DVec2| {
            let [a, b, c] = cast(at.x, at.y)?.weights.to_array();
            Some((uvs[0] * a + uvs[1] * b + uvs[2] * c) * f64::from(SIDE))
        };
        let log_rho = |at: DVec2| {
            let length =
                |step: DVec2| Some(texel(at + step / 2.0)?.distance(texel(at - step / 2.0)?));
            Some(length(DVec2::X)?.max(length(DVec2::Y)?).log2().clamp(0.0, 6.0))
        };
        for (x, y) in picture.drawn() {
            // A cut between levels may be out by a pixel and a half.
            let near =
                [-2.0, 0.0, 2.0].map(|by| log_rho(DVec2::new(x as f64 + by, y as f64) + 0.5));
            let [Some(left), Some(here), Some(right)] = near else { continue };
            let got = f64::from(((picture.at(x, y) >> 5) + 2) / 4 - 1);
            let error =
                [left, here, right].map(|log| (log - got).abs()).into_iter().fold(9.0, f64::min);
            // On a steep face, a dip in ρ between the samples of a run can be missed.
            assert!(error < 1.0, "({x}, {y}): level {got} for {here}");
            wrong.set(wrong.get() + usize::from(error > 0.55));
            all.set(all.get() + 1);
        }
    });
    assert_met(all.get(), 100_000, "pixels");
    assert!(wrong.get() <= all.get() / 1000, "{} of {}", wrong.get(), all.get());
}
