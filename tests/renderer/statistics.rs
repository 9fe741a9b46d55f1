//! What a frame reports, and the switches of `Culling`.

use embedded_graphics::prelude::Size;
use fixel::{
    Camera, Culling, Material, Rgb888, RgbColor, Rotation, Transform, Vec3, deg, fx, shapes, vec3,
};

use crate::memory::{Jumble, LIGHTS};
use crate::support::{Memory, Picture, SMALL, Shot, for_seeds};

const WHITE: Material = Material::constant(Rgb888::WHITE);

fn cube_at(position: Vec3, size: Size, culling: Culling) -> Picture {
    let camera = Camera { culling, ..Shot::ahead(size).camera() };
    Picture::of(size, &camera, &[], |frame| {
        frame.draw_mesh(&shapes::CUBE, &WHITE, Transform::at(position));
    })
}

#[test]
fn a_cube_is_counted_as_the_eye_sees_it() {
    let counts = |position| cube_at(position, SMALL, Culling::NORMAL).counts();
    // Objects, culled, back faces, rejected, clipped, drawn.
    assert_eq!(counts(vec3!(0, 0, -5)), [1, 0, 10, 0, 0, 2]);
    assert_eq!(counts(vec3!(3, 2.5, -6)), [1, 0, 6, 0, 0, 6]);
    for unseen in [vec3!(0, 0, 5), vec3!(20, 0, -5), vec3!(0, -20, -5), vec3!(0, 0, -110)] {
        assert_eq!(counts(unseen), [1, 1, 0, 0, 0, 0]);
    }
}

#[test]
fn every_triangle_of_a_kept_object_has_one_fate() {
    for_seeds(100, |dice| {
        let jumble = Jumble::new(dice);
        let mut sums = [0; 6];
        for (mesh, material, pose) in &jumble.objects {
            let alone = Picture::of(SMALL, &jumble.camera, &LIGHTS, |frame| {
                frame.draw_mesh(mesh, material, *pose);
            });
            let counts @ [objects, culled, backs, rejected, clipped, drawn] = alone.counts();
            assert_eq!(backs + rejected + drawn, (objects - culled) * mesh.triangles.len() as u32);
            assert!(clipped <= drawn && (backs == 0 || !material.two_sided));
            assert!(drawn > 0 || alone.drawn().is_empty());
            assert_eq!(alone.stats.passes, 1);
            sums = std::array::from_fn(|i| sums[i] + counts[i]);
        }
        assert_eq!(jumble.picture(Memory::ample(), SMALL).counts(), sums);
    });
}

#[test]
fn top_and_bottom_are_judged_by_the_height_and_the_sides_by_the_width() {
    let (tall, wide) = (Size::new(30, 120), Size::new(120, 30));
    let shows = |position, size| {
        let picture = cube_at(position, size, Culling::NORMAL);
        assert_eq!(picture.stats.objects_culled == 1, picture.drawn().is_empty());
        picture.stats.objects_culled == 0
    };
    assert!(shows(vec3!(0, 18, -20), tall) && shows(vec3!(0, -18, -20), tall));
    assert!(!shows(vec3!(0, 30, -20), wide) && !shows(vec3!(0, -30, -20), wide));
    assert!(shows(vec3!(70, 0, -20), wide) && shows(vec3!(-70, 0, -20), wide));
    assert!(!shows(vec3!(12, 0, -20), tall) && !shows(vec3!(-12, 0, -20), tall));
}

#[test]
fn rejection_changes_the_counts_and_not_the_picture() {
    for_seeds(60, |dice| {
        let mut jumble = Jumble::new(dice);
        let normal = jumble.picture(Memory::ample(), SMALL);
        jumble.camera.culling.left_right = dice.one_in(2);
        jumble.camera.culling.top_bottom = dice.one_in(2);
        let (lax, cramped) = (Memory::ample(), Memory::new(300, 5));
        let (lax, cramped) = (jumble.picture(lax, SMALL), jumble.picture(cramped, SMALL));
        normal.assert_same(&lax.pixels, jumble.camera.culling);
        normal.assert_same(&cramped.pixels, jumble.camera.culling);
        assert_eq!(lax.counts(), cramped.counts());
    });
    let drawn = |position, culling| cube_at(position, SMALL, culling).stats.drawn;
    let no_sides = Culling { left_right: false, ..Culling::NORMAL };
    let no_ends = Culling { top_bottom: false, ..Culling::NORMAL };
    assert_eq!([no_sides, no_ends].map(|culling| drawn(vec3!(20, 0, -8), culling)), [4, 0]);
    assert_eq!([no_sides, no_ends].map(|culling| drawn(vec3!(0, 20, -8), culling)), [0, 4]);
}

#[test]
fn back_faces_and_the_far_plane_can_be_switched_off() {
    let both_sides = Culling { back_faces: false, ..Culling::NORMAL };
    assert_eq!(cube_at(vec3!(0, 0, -5), SMALL, both_sides).counts(), [1, 0, 0, 0, 0, 12]);
    let (size, endless) = (Size::new(300, 300), Culling { far: false, ..Culling::NORMAL });
    assert_eq!(cube_at(vec3!(0, 0, -110), size, endless).drawn().len(), 4);
}

#[test]
fn the_tint_marks_clipped_triangles_alone() {
    let mut camera = Shot::ahead(SMALL).camera();
    camera.culling.clipped_tint = Some(Rgb888::RED);
    let picture = Picture::of(SMALL, &camera, &[], |frame| {
        let floor = Transform::at(vec3!(0, -1, 0)).scaled(fx!(9));
        frame.draw_mesh(&shapes::PLANE, &WHITE, floor);
        let wall = Transform::at(vec3!(0, 1, -3)).rotated(Rotation::x(deg!(90)));
        frame.draw_mesh(&shapes::PLANE, &WHITE, wall);
    });
    assert_eq!((picture.stats.clipped, picture.stats.drawn), (2, 4));
    assert_eq!(picture.at(32, 16), 0xffff);
    assert!(crate::support::agree(picture.at(32, 40), [255, 128, 128], 1));
}
