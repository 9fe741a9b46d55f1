//! What is easy to write, and must not give a wrong picture.

use fixel::{
    Camera, Frame, Material, Mesh, Model, Part, Rgb888, RgbColor, Transform, Vec3, shapes, vec3,
};

use crate::support::{Memory, Picture, SMALL, agree};

const CAMERA: Camera = Camera::look_at(vec3!(0, 1, 3), Vec3::ZERO);

#[test]
fn a_mesh_whose_positions_are_written_is_drawn_whole() {
    let small: Vec<_> = shapes::TORUS.positions.iter().map(|at| at.map(|part| part / 8)).collect();
    let stale = Mesh { positions: shapes::TORUS.positions, ..shapes::TORUS.with_positions(&small) };
    let draw = |mesh: Mesh, mut memory: Memory| {
        let (white, pose) = (Material::constant(Rgb888::WHITE), Transform::at(vec3!(2.5, 0, 0)));
        memory.draw(SMALL, &CAMERA, &[], |frame| frame.draw_mesh(&mesh, &white, pose))
    };
    let whole = draw(shapes::TORUS, Memory::ample());
    assert!(whole.drawn().len() > 30);
    for memory in [Memory::ample(), Memory::new(200, 2)] {
        whole.assert_same(&draw(stale, memory).pixels, "stale");
    }
}

#[test]
fn a_mesh_whose_triangles_are_written_is_drawn_with_those() {
    let Mesh { grid, positions, triangles, .. } = shapes::CUBE;
    let inward: Vec<_> = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    let draw = |mesh: Mesh| {
        let (white, pose) =
            (Material::constant(Rgb888::WHITE), Transform::IDENTITY.scaled(fixel::fx!(9)));
        Memory::ample().draw(SMALL, &CAMERA, &[], |frame| frame.draw_mesh(&mesh, &white, pose))
    };
    let room = draw(Mesh::new(grid, positions, &inward));
    assert_eq!(room.drawn().len(), room.pixels.len());
    room.assert_same(&draw(Mesh { triangles: &inward, ..shapes::CUBE }).pixels, "inward");
}

#[test]
fn a_faded_model_is_one_layer_over_what_lies_behind() {
    let red = Material::constant(Rgb888::RED).two_sided();
    let small: Vec<_> = shapes::CUBE.positions.iter().map(|at| at.map(|part| part / 3)).collect();
    let parts = [shapes::CUBE.with_positions(&small), shapes::SPHERE]
        .map(|mesh| Part { mesh, material: red });
    let model = Model::new(&parts);
    let wall = |frame: &mut Frame| {
        let pose = Transform::at(vec3!(0, 0, -30)).scaled(fixel::fx!(25));
        frame.draw_mesh(&shapes::CUBE, &Material::constant(Rgb888::BLUE), pose);
    };
    let mut memory = Memory::ample();
    let solid = memory.draw(SMALL, &CAMERA, &[], |frame| frame.draw(&model, Transform::IDENTITY));
    for opacity in [40, 128] {
        let mut memory = Memory::new(600, 7);
        let faded = memory.draw(SMALL, &CAMERA, &[], |frame| {
            frame.draw_faded(&model, opacity, Transform::IDENTITY);
            wall(frame);
        });
        let is_right = |&(x, y): &(u32, u32)| agree(faded.at(x, y), [opacity, 0, 255 - opacity], 1);
        let (count, right) =
            (solid.drawn().len(), solid.drawn().into_iter().filter(is_right).count());
        // On the outline, a back is as near as the front beside it.
        assert!(count > 500 && right >= count - count / 50, "{right} of {count}");
    }
}

#[test]
fn faint_layers_over_black_add_up_as_in_real_numbers() {
    for (level, opacity, layers) in [(200, 3, 30), (255, 5, 12), (120, 20, 9), (255, 10, 60)] {
        let veil = Material::constant(Rgb888::new(level, level, level)).with_opacity(opacity);
        let picture = Picture::of(SMALL, &CAMERA, &[], |frame| {
            (0..layers).for_each(|_| frame.draw_mesh(&shapes::CUBE, &veil, Transform::IDENTITY));
        });
        let wanted = f64::from(level) * (1.0 - (1.0 - f64::from(opacity) / 255.0).powi(layers));
        let green = f64::from(picture.at(32, 24) >> 5 & 63) * 255.0 / 63.0;
        assert!((green - wanted).abs() < 5.0, "{green} for {wanted}");
    }
}
