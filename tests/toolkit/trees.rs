use std::collections::{HashMap, HashSet};

use fixel::math::Aabb;
use fixel::toolkit::{Full, Key, Octree, Quadtree, Random, Ray, Tree, Viewport};
use fixel::{Fx, Light, Material, Rgb888, RgbColor, Transform, Vec3, shapes, vec3};

use crate::picture;
use crate::support::{SIZE, camera, dot, minus, point, pose, real};

const AREA: Aabb = Aabb { min: vec3!(-100, -100, -100), max: vec3!(100, 100, 100) };

/// Mostly small and inside the area; some huge, far outside it, or all at one spot.
fn random_box(random: &mut Random) -> Aabb {
    let (center, size) = match random.below(20) {
        0 => (point(random, 400), 3),
        1 => (point(random, 100), 60),
        2 | 3 => (vec3!(7, 7, 7), 0),
        4..8 => (vec3!(-40, 0, 30) + point(random, 2), 1),
        _ => (point(random, 100), 4),
    };
    let half = point(random, size);
    let half = half.max(-half);
    Aabb { min: center - half, max: center + half }
}

/// The least of `point · axis` over a box.
fn lowest_along(bounds: &Aabb, axis: [f64; 3]) -> f64 {
    let (min, max) = (real(bounds.min), real(bounds.max));
    (0..3).map(|i| (min[i] * axis[i]).min(max[i] * axis[i])).sum()
}

fn check_queries<const WAYS: usize, const ITEMS: usize, const NODES: usize>(
    tree: &Tree<u32, WAYS, ITEMS, NODES>,
    all: &HashMap<u32, (Key, Aabb)>,
    random: &mut Random,
) -> [usize; 3] {
    let agree = |mut found: Vec<u32>, test: &dyn Fn(&Aabb) -> bool| {
        let mut expected: Vec<_> = all.keys().copied().filter(|id| test(&all[id].1)).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
        found.len()
    };
    assert_eq!(agree(tree.iter().map(|item| *item.value).collect(), &|_| true), tree.len());

    let region = random_box(random).union(&random_box(random));
    let within = tree.within(&region).map(|item| *item.value).collect();

    let camera = camera(random, 100);
    let (viewport, ahead) = (Viewport::new(&camera, SIZE), real(camera.rotation.apply(-Vec3::Z)));
    let depths: Vec<_> =
        tree.visible(&viewport).map(|item| lowest_along(&item.bounds, ahead)).collect();
    assert!(depths.is_sorted_by(|near, far| *near <= far + 0.03), "{depths:?}");
    let visible = tree.visible(&viewport).map(|item| *item.value).collect();

    let from = point(random, 120);
    let ray = Ray::new(from, random_box(random).center() - from).with_length(Fx::from_num(200));
    assert!(tree.along(&ray).is_sorted_by_key(|(distance, _)| distance));
    let along = tree.along(&ray).map(|(_, item)| *item.value).collect();
    [
        agree(within, &|bounds| bounds.intersects(&region)),
        agree(visible, &|bounds| viewport.sees(bounds)),
        agree(along, &|bounds| ray.crosses(bounds).is_some()),
    ]
}

fn churn<const WAYS: usize, const NODES: usize>(mut tree: Tree<u32, WAYS, 600, NODES>, seed: u32) {
    let (mut random, mut all, mut ids) = (Random::new(seed), HashMap::new(), Vec::new());
    let (mut most_found, mut refused) = ([0; 3], 0);
    for step in 0..9000 {
        let growing = step / 1500 % 2 == 0;
        let (bounds, place) =
            (random_box(&mut random), usize::from(random.below(ids.len() as u16)));
        match random.below(10) {
            0..3 if !ids.is_empty() => {
                let (key, kept): &mut (Key, Aabb) = all.get_mut(&ids[place]).unwrap();
                assert!(tree.move_to(*key, bounds));
                *kept = bounds;
            }
            choice if (choice == 3) == growing && !ids.is_empty() => {
                let id = ids.swap_remove(place);
                assert_eq!(tree.remove(all.remove(&id).unwrap().0), Some(id));
            }
            _ => match tree.insert(bounds, step) {
                Ok(key) => {
                    all.insert(step, (key, bounds));
                    ids.push(step);
                }
                Err(Full(value)) => {
                    assert_eq!((value, all.len()), (step, 600));
                    refused += 1;
                }
            },
        }
        if step % 60 == 0 {
            let found = check_queries(&tree, &all, &mut random);
            most_found = [0, 1, 2].map(|i| most_found[i].max(found[i]));
        }
    }
    assert!(refused > 0 && most_found[0] > 100 && most_found[1] > 200 && most_found[2] > 20);
}

#[test]
fn quadtree_queries_agree_with_brute_force() {
    churn(Quadtree::<_, 600, 300>::new(AREA), 1);
}

#[test]
fn octree_queries_agree_with_brute_force() {
    churn(Octree::<_, 600, 400>::new(AREA), 2);
}

#[test]
fn too_few_nodes_or_a_wrong_area_lose_nothing() {
    churn(Quadtree::<_, 600, 1>::new(AREA), 3);
    churn(Octree::<_, 600, 30>::new(Aabb::default()), 4);
}

#[test]
fn a_removed_items_key_does_not_reach_its_successor() {
    let mut tree = Quadtree::<char, 1, 1>::new(AREA);
    let old = tree.insert(AREA, 'a').unwrap();
    assert_eq!(tree.insert(AREA, 'b'), Err(Full('b')));
    assert_eq!(tree.remove(old), Some('a'));
    let new = tree.insert(AREA, 'c').unwrap();
    assert!(tree.get(old).is_none() && tree.get_mut(old).is_none() && tree.remove(old).is_none());
    assert!(!tree.move_to(old, Aabb::default()));
    *tree.get_mut(new).unwrap() = 'd';
    assert_eq!(tree.get(new).map(|item| (*item.value, item.bounds)), Some(('d', AREA)));
}

#[test]
fn a_ray_crosses_the_boxes_that_f64_says() {
    let (mut random, mut hits) = (Random::new(5), 0);
    for _ in 0..5000 {
        let (bounds, from) = (random_box(&mut random), point(&mut random, 120));
        let mut toward = bounds.center() + point(&mut random, 4) - from;
        if random.below(8) == 0 {
            toward.y = Fx::ZERO;
        }
        let unit = real(toward).map(|along| along / dot(real(toward), real(toward)).sqrt());
        let (low, high) =
            (minus(real(bounds.min), real(from)), minus(real(bounds.max), real(from)));
        let slabs = [0, 1, 2].map(|i| (low[i] / unit[i], high[i] / unit[i]));
        let enters = slabs.iter().fold(0.0, |most: f64, (a, b)| most.max(a.min(*b)));
        let leaves = slabs.iter().fold(32767.0, |least: f64, (a, b)| least.min(a.max(*b)));
        match Ray::new(from, toward).crosses(&bounds) {
            Some((got, _)) => {
                assert!(enters <= leaves + 0.05 && (got.to_num::<f64>() - enters).abs() < 0.05);
                hits += 1;
            }
            None => assert!(enters > leaves),
        }
    }
    assert!(hits > 300);
}

#[test]
fn a_scene_drawn_through_a_tree_has_the_same_bits() {
    let lights = [
        Light::directional(Rgb888::WHITE, vec3!(1, -2, -1)),
        Light::ambient(Rgb888::new(60, 60, 60)),
    ];
    let (mut random, mut tree) = (Random::new(6), Octree::<usize, 400, 200>::new(AREA));
    let mut objects: Vec<(Transform, Material)> = Vec::new();
    for index in 0..400 {
        let [red, green, blue, _] = random.bits().to_le_bytes();
        let pose = pose(&mut random, 50);
        // The tightest box, so that an error in the view's planes would lose something.
        let corners =
            shapes::CUBE.positions.iter().map(|&at| pose.apply(shapes::CUBE.grid.point(at)));
        tree.insert(Aabb::from_points(corners).unwrap(), index).unwrap();
        objects.push((pose, Material::flat(Rgb888::new(red, green, blue))));
    }
    let (mut skipped, mut colors) = (0, HashSet::<u16>::new());
    for _ in 0..30 {
        let camera = camera(&mut random, 40);
        let viewport = Viewport::new(&camera, SIZE);
        let draw = |order: &[usize]| {
            picture!(&camera, &lights, |frame| {
                for (pose, material) in order.iter().map(|&index| &objects[index]) {
                    frame.draw_mesh(&shapes::CUBE, material, *pose);
                }
            })
        };
        let visible: Vec<_> = tree.visible(&viewport).map(|item| *item.value).collect();
        let without = draw(&Vec::from_iter(0..400));
        assert!(draw(&visible) == without);
        skipped += 400 - visible.len();
        colors.extend(without);
    }
    assert!(skipped > 6000 && colors.len() > 500);
}

#[test]
fn queries_agree_with_brute_force_at_the_ends_of_every_range() {
    let random = &mut Random::new(1);
    let number = |random: &mut Random| match random.below(8) {
        end @ ..3 => [Fx::MIN, Fx::MAX, Fx::ZERO][usize::from(end)],
        _ => Fx::from_bits(random.bits() as i32 >> random.below(32)),
    };
    let vector = |random: &mut Random| Vec3::new(number(random), number(random), number(random));
    let any_box = |random: &mut Random| Aabb { min: vector(random), max: vector(random) };
    for _ in 0..300 {
        let mut tree = Octree::<(), 40, 90>::new(any_box(random));
        let keys: Vec<_> = (0..40).map(|_| tree.insert(any_box(random), ()).unwrap()).collect();
        for key in keys {
            let camera = fixel::Camera::new(vector(random), crate::support::rotation(random));
            let camera = camera.with_range(number(random), number(random));
            let camera =
                [camera, camera.orthographic(number(random))][usize::from(random.below(2))];
            let viewport = Viewport::new(&camera, crate::support::SIZE);
            let seen = tree.iter().filter(|item| viewport.sees(&item.bounds)).count();
            assert_eq!(tree.visible(&viewport).count(), seen);
            let ray = Ray::between(vector(random), vector(random));
            let crossed = tree.iter().filter(|item| ray.crosses(&item.bounds).is_some()).count();
            assert_eq!(tree.along(&ray).count(), crossed);
            assert!(tree.move_to(key, any_box(random)) && tree.remove(key).is_some());
        }
        assert!(tree.is_empty());
    }
}
