//! Everything that a frame can be asked to draw.

use fixel::math::{Aabb, Plane};
use fixel::*;

use crate::meshes::{self, VERTICES};
use crate::{Wild, props::Props};

pub static PARTS: [Part; 2] = [
    Part { mesh: shapes::CUBE, material: Material::gouraud(Rgb888::WHITE).two_sided() },
    Part { mesh: shapes::CUBE, material: Material::flat(Rgb888::RED) },
];
pub static MODELS: [Model; 2] = [Model::new(&PARTS), Model::new(&[])];
static SHELLS: [Shell; 2] = {
    const BOUNDS: Aabb = Aabb { min: vec3!(-1, -1, -1), max: vec3!(1, 1, 1) };
    const FLOOR: &[Plane] = &[Plane::new(vec3!(0, -1, 0), vec3!(0, -1, 0)).unwrap()];
    [Shell { bounds: BOUNDS, openings: &[] }, Shell { bounds: BOUNDS, openings: FLOOR }]
};

/// Makes one call.
#[inline(never)]
pub fn draw<'a>(wild: &mut Wild, props: &Props<'a>, frame: &mut Frame<'_, 'a>) {
    match wild.below(18) {
        0 => frame.line(wild.vec3(3), wild.vec3(3), wild.color()),
        1 => frame.point(wild.vec3(1), wild.color()),
        2 => frame.fog(&Fog::new(wild.color(), wild.fx(0, 3), wild.fx(3, 9))),
        3 => frame.sky(props.sky),
        4 => frame.specks(wild.shape(), wild.blend(), wild.array::<_, 9>(speck)),
        5 => on_screen(wild, props.shader, frame),
        6 => on_screen(wild, props.texture, frame),
        7 => {
            let points: [_; 4] = wild.array(|wild| (wild.vec3(3), wild.color()));
            frame.polyline(wild.most(&points).iter().copied(), &stroke(wild), wild.pose());
        }
        8 => frame.lines(&[wild.array(|wild| wild.vec3(2))], &stroke(wild), wild.pose()),
        _ => meshes::with(wild, &mut |wild, &mesh| {
            let (material, pose) = (*wild.one_of(&props.materials), wild.pose());
            let parts = [Part { mesh, material }];
            let model = with_hull(Model::new(wild.most(&parts)), wild);
            match wild.below(11) {
                0 => frame.draw_shaded(&mesh, props.shader, pose),
                1 => shadow(wild).iter().for_each(|shadow| frame.draw_shadow(&model, pose, shadow)),
                2 => frame.draw(wild.one_of(&MODELS), Transform::at(model.bounds().center) * pose),
                3 => frame.draw(&with_hull(*wild.one_of(&MODELS), wild), pose),
                4 => frame.draw_faded(wild.one_of(&MODELS), wild.byte(), pose),
                5 => frame.draw_filled(&model, wild.color(), pose),
                6 => frame.draw_part(&with_hull(wild.one_of(&MODELS).articulated(), wild), 0, pose),
                _ => frame.draw_mesh(&mesh, &material, pose),
            }
        }),
    }
}

fn with_hull<'a>(model: Model<'a>, wild: &mut Wild) -> Model<'a> {
    wild.pick([model, model.closed(), model.with_shells(&SHELLS)])
}

fn stroke(wild: &mut Wild) -> Stroke {
    let (color, width) = (wild.color(), wild.fx(0, 6));
    Stroke { color, width, depth_test: !wild.one_in(4), depth_bias: wild.byte() }
}

fn speck(wild: &mut Wild) -> Speck {
    let ([position, heading], [width, height]) =
        (wild.array(|wild| wild.vec3(2)), wild.array(|wild| wild.fx(0, 2)));
    Speck { position, heading, width, height, color: wild.array(Wild::byte) }
}

fn shadow(wild: &mut Wild) -> Option<Shadow> {
    let (plane, light) = (Plane::new(wild.vec3(1), wild.vec3(1))?, wild.vec3(5));
    let light = wild.pick([ShadowLight::Directional(light), ShadowLight::Point(light)]);
    Some(Shadow { color: wild.color().into(), opacity: wild.byte(), ..Shadow::new(plane, light) })
}

fn on_screen<'a, const N: usize>(
    wild: &mut Wild,
    shader: &'a impl PixelShader<N>,
    frame: &mut Frame<'_, 'a>,
) {
    let vertices: [_; VERTICES] = wild.array(|wild| ScreenVertex {
        x: wild.fx(-20, 60),
        y: wild.fx(-20, 40),
        reciprocal_w: wild.fx(0, 2),
        values: wild.array(|wild| wild.fx(-3, 3)),
    });
    let triangles = meshes::triangles(wild);
    let (vertices, triangles) = (wild.most(&vertices), wild.few(&triangles));
    frame.draw_on_screen(&Triangles { vertices, triangles }, shader);
}
