//! Faults that the fuzzer has found in the pipeline.

use embedded_graphics::prelude::Size;
use fixel::*;

#[test]
fn what_is_blended_before_the_fog_is_the_same_in_any_memory() {
    static GLASS: Material = Material::constant(Rgb888::RED).with_opacity(200);
    static CAMERA: Camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO);
    let scene = |frame: &mut Frame| {
        frame.draw_mesh(&shapes::SPHERE, &GLASS, Transform::IDENTITY);
        frame.fog(&Fog::new(Rgb565::BLUE, fx!(1), fx!(4)));
    };
    let (size, mut ample, mut cramped) = (Size::new(32, 24), [0; 32 * 24], [0; 32 * 24]);
    Renderer::<99_000>::new().render_to_buffer(&mut ample, size, &CAMERA, &[], scene).unwrap();
    Renderer::<800>::new().render_to_buffer(&mut cramped, size, &CAMERA, &[], scene).unwrap();
    assert!(ample[12 * 32 + 16] != 0 && ample == cramped);
}

#[test]
fn a_speck_across_a_picture_of_no_pixels_draws_nothing() {
    let (position, heading, size) = (Vec3::ZERO, Vec3::Y, fx!(100));
    let speck = Speck { position, heading, width: size, height: size, color: [255; 4] };
    for height in [fx!(0.01), fx!(1), fx!(100)] {
        let camera = Camera::look_at(vec3!(0, 0, 3), Vec3::ZERO).orthographic(height);
        let scene = |frame: &mut Frame| frame.specks(Shape::Quad, Blend::Alpha, [speck]);
        let mut renderer = Renderer::<9000>::new();
        assert!(renderer.bands(Size::zero(), &camera, &[], scene).unwrap().next().is_none());
    }
}

#[test]
fn a_second_stage_along_wide_rows_is_the_same_in_any_band() {
    let texels: Vec<u16> = (0..1 << 12).map(|i: u32| (i.wrapping_pow(3) >> 7) as u16).collect();
    let noise = Texture::new(64, 64, Texels::Rgb565(&texels)).unwrap();
    let stages = [TextureStage::detail_map(&noise, fx!(40)); 2];
    let look = Look::new(&stages);
    let material = Material::constant(Rgb888::WHITE).with_look(&look);
    let camera = Camera::look_at(vec3!(0, 1, 1), Vec3::ZERO).with_fov(deg!(1));
    let pose = Transform::new(vec3!(3, 1, 0), Rotation::z(deg!(20)), vec3!(20, 20, 20));

    let [tall, short] = [4, 1].map(|rows| {
        let (mut renderer, mut pixels) = (Renderer::<99_000>::new(), [0; 400 * 4]);
        renderer.set_band_rows(rows);
        renderer
            .render_to_buffer(&mut pixels, Size::new(400, 4), &camera, &[], |frame| {
                frame.draw_mesh(&shapes::PLANE, &material, pose)
            })
            .unwrap();
        pixels
    });
    assert!(tall.iter().filter(|&&pixel| pixel != 0).count() > 1000 && tall == short);
}
