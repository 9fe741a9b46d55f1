//! What has no one right picture: dithering, noise, stacked layers, and the order of a sort.

use embedded_graphics::prelude::{IntoStorage, Size};
use fixel::*;

use crate::support::{self, Picture, SMALL, Shot, fixed, for_seeds};

const GREYS: [Rgb888; 2] = [Rgb888::BLACK, Rgb888::WHITE];

/// A mesh like [`shapes::PLANE`] in `material`, facing the camera with a pixel for each unit.
fn square(size: Size, mesh: &Mesh, material: &Material, center: Vec3, half_side: Fx) -> Picture {
    let pose =
        Transform::new(center + vec3!(0, 0, -5), Rotation::x(deg!(90)), Vec3::splat(half_side));
    let mut memory = support::Memory::new(1 << 12, 16);
    memory.draw(size, &Shot::in_pixels(size).camera(), &[], |frame| {
        frame.draw_mesh(mesh, material, pose)
    })
}

#[test]
fn every_block_of_dithered_pixels_averages_to_its_colour() {
    for level in 0..=255 {
        let material = Material::constant(Rgb888::new(level, level, 255 - level)).dithered();
        let picture = square(Size::new(9, 9), &shapes::PLANE, &material, Vec3::ZERO, fx!(9));
        for (shift, most, level) in [(11, 31, level), (5, 63, level), (0, 31, 255 - level)] {
            let exact = f64::from(level) * f64::from(most) / 255.0;
            for corner in [0, 1, 5] {
                let block = (0..16)
                    .map(|i| f64::from(picture.at(corner + i % 4, corner + i / 4) >> shift & most));
                assert!(block.clone().all(|steps| (steps - exact).abs() < 1.0));
                assert!((block.sum::<f64>() / 16.0 - exact).abs() <= 1.0 / 30.0, "{level}");
            }
        }
    }
}

#[test]
fn dithering_stays_put_when_the_surface_moves() {
    let material = Material::constant(Rgb888::new(100, 101, 102)).dithered();
    let [still, moved] = [Vec3::ZERO, vec3!(1, 2.5, 0)]
        .map(|center| square(SMALL, &shapes::PLANE, &material, center, fx!(40)));
    still.assert_same(&moved.pixels, "moved");
    assert_ne!(still.at(0, 0), still.at(1, 0));
}

/// Green, from 0 to 63, at the middle of each cell of a 128 by 128 grid that starts at `origin`.
fn greens(pattern: &Procedural, origin: i32) -> Vec<Vec<i32>> {
    let along = |cell: i32| Fx::from_bits((origin << 16) + (cell << 9) + 256);
    (0..128)
        .map(|y| (0..128).map(|x| pattern.color([along(x), along(y)]).g().into()).collect())
        .collect()
}

/// The greatest step between neighbours, with the edges joined.
fn steepest(greens: &[Vec<i32>]) -> i32 {
    let step = |x: usize, y: usize| {
        (greens[y][x] - greens[y][(x + 1) % 128])
            .abs()
            .max((greens[y][x] - greens[(y + 1) % 128][x]).abs())
    };
    (0..128 * 128).map(|i| step(i % 128, i / 128)).max().unwrap()
}

#[test]
fn noise_is_smooth_seamless_balanced_and_unlike_itself_a_few_cells_away() {
    for cells in [7, 16, 32] {
        let greens = greens(&Procedural::noise(GREYS, cells), 0);
        // Easing is at most one and a half times as steep as a straight line.
        assert!(steepest(&greens) <= 63 * 3 * i32::from(cells) / 256 + 2);
        let all: Vec<f64> = greens.iter().flatten().map(|&green| green.into()).collect();
        let mean = all.iter().sum::<f64>() / all.len() as f64;
        let covariance = |apart: usize| {
            let product = |i: usize| (all[i] - mean) * (all[(i + apart) % all.len()] - mean);
            (0..all.len()).map(product).sum::<f64>() / all.len() as f64
        };
        assert!((mean - 31.5).abs() < 6.0 && covariance(0).sqrt() > 10.0, "{cells}: {mean}");
        for apart in [1, 128].map(|step| step * 384 / usize::from(cells)) {
            // Between `cells²` independent levels, chance alone leaves about `1 / cells`.
            assert!(
                covariance(apart).abs() < 3.5 / f64::from(cells) * covariance(0),
                "{cells} cells, {apart} apart"
            );
        }
    }
}

#[test]
fn patterns_repeat_and_use_both_colours() {
    let kinds = [Procedural::checker, Procedural::noise, Procedural::marble, Procedural::wood];
    for pattern in kinds.map(|kind| kind(GREYS, 6)).iter().chain([&Procedural::gradient(GREYS)]) {
        let first = greens(pattern, 0);
        assert!(first == greens(pattern, 3) && first == greens(pattern, -1));
        let all = || first.iter().flatten();
        assert!(all().min() < Some(&8) && all().max() > Some(&55));
    }
}

#[test]
fn marble_has_its_veins_and_wood_its_rings() {
    let peaks = |row: &[i32]| row.windows(2).filter(|pair| pair[0] < 32 && pair[1] >= 32).count();
    let mean_peaks =
        |greens: Vec<Vec<i32>>| greens.iter().map(|row| peaks(row)).sum::<usize>() as f64 / 128.0;
    assert!((7.5..9.5).contains(&mean_peaks(greens(&Procedural::marble(GREYS, 8), 0))));
    assert!((7..=9).contains(&peaks(&greens(&Procedural::wood(GREYS, 8), 0)[64][64..])));
}

#[test]
fn a_pattern_is_the_same_baked_or_worked_out_at_each_pixel() {
    // Constant within each texel.
    let cells = |[u, v]: Uv| Rgb565::new((u * 16).to_num(), 0, (v * 16).to_num());
    let mut texels = [0; 16 * 16];
    let texture = cells.bake(16, 16, &mut texels).unwrap();
    let [baked, live] = [TextureStage::new(&texture), TextureStage::pattern(&cells)].map(|stage| {
        let stages = [stage];
        let look = Look::new(&stages);
        let material = Material::constant(Rgb888::WHITE).with_look(&look);
        square(Size::new(64, 64), &shapes::PLANE, &material, Vec3::ZERO, fx!(32))
    });
    baked.assert_same(&live.pixels, "baked");
    assert_eq!(live.at(13, 42), Rgb565::new(3, 0, 10).into_storage());
    assert!(cells.bake(16, 32, &mut texels).is_none() && cells.bake(3, 4, &mut texels).is_none());
}

#[test]
fn a_light_map_is_read_at_the_second_coordinates() {
    let halves = Texture::new(2, 1, Texels::Rgb565(&[0xf800, 0x001f])).unwrap();
    let stages = [TextureStage::light_map(&halves)];
    let look = Look::new(&stages);
    let material = Material::constant(Rgb888::WHITE).with_look(&look);
    let swapped: Vec<Uv> = shapes::PLANE.uvs.iter().map(|&[u, v]| [v, u]).collect();
    for (second_uvs, top_right) in [(&swapped[..], 0xf800), (&[], 0x001f)] {
        let picture =
            square(SMALL, &Mesh { second_uvs, ..shapes::PLANE }, &material, Vec3::ZERO, fx!(40));
        assert_eq!(picture.at(60, 4), top_right);
    }
}

#[test]
fn the_sort_puts_the_farthest_first_and_loses_nothing() {
    for_seeds(20, |dice| {
        let (shot, count) = (Shot::random(dice, SMALL, 10.0), dice.pick(&[0, 1, 2, 30, 900]));
        let points = dice.several(count, |dice| dice.point(10.0));
        let mut order: Vec<usize> = (0..count).collect();
        sort_back_to_front(&mut order, &shot.camera(), |&index| fixed(points[index]));
        let depth = |index: usize| shot.project(points[index]).1;
        assert!(order.is_sorted_by(|&a, &b| depth(a) > depth(b) - 1e-4));
        order.sort_unstable();
        assert!(order.into_iter().eq(0..count));
    });
}

#[test]
fn layers_add_up_without_losing_precision() {
    for_seeds(300, |dice| {
        let (blend, count) = (dice.pick(&[Blend::Alpha, Blend::Additive]), 1 + dice.below(30));
        let (ground, color, alpha) = (dice.color(), dice.color(), 3 + dice.below(60) as u8);
        let (layer, as_specks) =
            (Material::constant(color).with_opacity(alpha).with_blend(blend), dice.one_in(2));
        let pose = |z| Transform::new(Vec3::Z * z, Rotation::x(deg!(90)), Vec3::splat(fx!(99)));
        let speck = Speck {
            position: vec3!(0, 0, -5),
            heading: Vec3::ZERO,
            width: fx!(200),
            height: fx!(200),
            color: [color.r(), color.g(), color.b(), alpha],
        };
        let picture = Picture::of(SMALL, &Shot::in_pixels(SMALL).camera(), &[], |frame| {
            frame.draw_mesh(&shapes::PLANE, &Material::constant(ground), pose(fx!(-6)));
            for _ in 0..count {
                if as_specks {
                    frame.specks(Shape::Quad, blend, [speck]);
                } else {
                    frame.draw_mesh(&shapes::PLANE, &layer, pose(fx!(-5)));
                }
            }
        });
        for (shift, step, under, over) in [
            (11, 8, ground.r(), color.r()),
            (5, 4, ground.g(), color.g()),
            (0, 8, ground.b(), color.b()),
        ] {
            // An 8-bit frame buffer, under layers whose colour may be anywhere in its RGB565 step.
            let [least, most] = [over / step * step, over | (step - 1)].map(|over| {
                let (over, alpha) = (f64::from(over), f64::from(alpha) / 255.0);
                (0..count).fold(f64::from(under), |sum, _| {
                    let hidden = if blend == Blend::Alpha { sum } else { 0.0 };
                    (sum + alpha * (over - hidden)).round().min(255.0)
                })
            });
            let step = u16::from(step);
            let wanted = (least as u16 / step).saturating_sub(1)..=most as u16 / step + 1;
            for (x, y) in picture.places() {
                let got = (picture.at(x, y) >> shift) & (255 / step);
                assert!(
                    wanted.contains(&got),
                    "{got} is not in {wanted:?} after {count} of {alpha}"
                );
            }
        }
    });
}

#[test]
fn the_nearest_opaque_speck_shows_in_any_order() {
    for shape in [Shape::Point, Shape::Quad, Shape::Disc, Shape::Triangle] {
        let speck = |z, color| Speck {
            position: vec3!(0.25, 0.25, 0) + Vec3::Z * z,
            heading: Vec3::ZERO,
            width: fx!(9),
            height: fx!(9),
            color,
        };
        let (near, far) = (speck(fx!(-5), [255, 0, 0, 255]), speck(fx!(-6), [0, 255, 0, 255]));
        let draw = |specks: &[Speck]| {
            Picture::of(SMALL, &Shot::in_pixels(SMALL).camera(), &[], |frame| {
                frame.specks(shape, Blend::Opaque, specks.iter().copied())
            })
        };
        let alone = draw(&[near]);
        assert!(alone.pixels.contains(&0xf800));
        alone.assert_same(&draw(&[near, far]).pixels, shape);
        alone.assert_same(&draw(&[far, near]).pixels, shape);
    }
}
