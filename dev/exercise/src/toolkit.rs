//! Trees, rays, terrain, particles and steered cameras.

use embedded_graphics::prelude::{Point, Size};
use fixel::toolkit::*;
use fixel::{Camera, Frame, Transform, shapes, sort_back_to_front};

use crate::{Digest, Wild, meshes, props::Props, scene::MODELS};

pub struct World {
    viewport: Viewport,
    particles: Particles<12>,
    heights: [u8; 110],
}

impl World {
    #[inline(never)]
    pub fn new(wild: &mut Wild, camera: &Camera, size: Size, digest: &mut Digest) -> Self {
        let viewport = Viewport::new(camera, size);
        if wild.one_in(4) {
            steer(wild, digest);
            measure(wild, &viewport, digest);
            query::<4>(wild, &viewport, digest);
            query::<8>(wild, &viewport, digest);
        }
        let mut particles = particles(wild, digest);
        sort_back_to_front(particles.as_mut_slice(), camera, |particle| particle.position);
        Self { viewport, particles, heights: wild.array(Wild::byte) }
    }

    /// Makes one call.
    #[inline(never)]
    pub fn draw<'a>(&self, wild: &mut Wild, props: &'a Props<'a>, frame: &mut Frame<'_, 'a>) {
        let (viewport, material) = (&self.viewport, wild.one_of(&props.materials));
        let [width, height] = wild.array(|wild| wild.fx(0, 2));
        match wild.below(4) {
            0 => self.particles.draw(frame),
            1 => {
                let pixels = Size::new(wild.index(20).into(), wild.word() as u32);
                let billboards = [
                    Billboard::facing(material, width, height),
                    Billboard::upright(material, width, height),
                    Billboard::sprite(material, pixels),
                ];
                wild.one_of(&billboards).draw(frame, viewport, wild.vec3(1));
            }
            2 => {
                static LEVELS: [Lod; 2] =
                    [Lod::new(&[(&MODELS[0], 9), (&MODELS[1], 2)]), Lod::new(&[])];
                wild.one_of(&LEVELS).draw(frame, viewport, wild.pose());
            }
            _ => {
                let columns = if wild.now() { wild.word() as usize } else { 11 };
                let map = HeightMap::new(wild.most(&self.heights), columns, width, height >> 8);
                let Some(ground) = map.and_then(Terrain::<4>::new) else { return };
                let ground = ground.with_detail(wild.fx(0, 9)).with_repeats(wild.fx(0, 9));
                let shade = ground.map().height_at(wild.fx(0, 9), wild.fx(0, 9)).to_bits();
                if wild.one_in(2) {
                    ground.draw(frame, viewport, material);
                } else {
                    ground.draw_colored(frame, viewport, material, |_| shade.to_le_bytes());
                }
            }
        }
    }
}

fn particles(wild: &mut Wild, digest: &mut Digest) -> Particles<12> {
    let [weight, age, lifetime, width, height] = wild.array(|wild| wild.fx(0, 2));
    let [position, velocity, position_spread, velocity_spread] = wild.array(|wild| wild.vec3(1));
    let preset = *wild.one_of(&[Effect::RAIN, Effect::SNOW, Effect::SMOKE, Effect::FIRE]);
    let particle =
        Particle { position, velocity, weight, age, lifetime, width, height, ..preset.particle };
    let [lifetime_spread, rate, growth] = wild.array(|wild| wild.fx(0, 3));
    let effect = Effect {
        particle,
        position_spread,
        velocity_spread,
        lifetime_spread,
        rate,
        growth,
        shape: wild.shape(),
        blend: wild.blend(),
    };
    let mut pool = Particles::new(effect, wild.bits());
    pool.gravity = wild.vec3(9);
    pool.stream(wild.vec3(1), wild.fx(0, 2));
    pool.emit(wild.vec3(1), wild.index(12).into());
    pool.update(wild.fx(0, 1));
    digest.truths([pool.add(particle).is_ok(), pool.any_alive()]);
    digest.points(pool.as_mut_slice().iter().map(|particle| particle.position));
    pool
}

#[inline(never)]
fn steer(wild: &mut Wild, digest: &mut Digest) {
    let mut walker = FirstPerson::new(wild.vec3(9), wild.angle());
    walker.heading = walker.heading.with_pitch_limit(wild.angle());
    walker.heading.turn(wild.angle(), wild.angle());
    walker.walk(wild.fx(-1, 1), wild.fx(-1, 1));
    walker.fly(wild.fx(-1, 1), wild.fx(-1, 1));
    let mut orbit = Orbit::new(wild.vec3(9), wild.fx(0, 9));
    orbit.zoom(wild.fx(0, 2));
    let mut chase = Chase::new(wild.vec3(9), wild.vec3(1));
    chase.lag = wild.fx(0, 1);
    (0..2).for_each(|_| chase.follow(wild.vec3(9), wild.angle(), wild.fx(0, 1)));
    for camera in [walker.camera(), orbit.camera(), chase.camera()] {
        digest.pose(Transform::at(camera.position).rotated(camera.rotation));
    }
    let mut random = Random::new(wild.bits());
    digest.points([random.offset(wild.vec3(9)) * random.within(wild.fx(0, 9))]);
    digest.add(random.below(wild.short() as u16).into());
}

fn ray(wild: &mut Wild, viewport: &Viewport) -> Ray {
    match wild.below(3) {
        0 => viewport.ray(Point::new(wild.word(), wild.index(25).into())),
        1 => Ray::new(wild.vec3(3), wild.vec3(1)).with_length(wild.fx(0, 9)),
        _ => Ray::between(wild.vec3(3), wild.vec3(1)),
    }
}

#[inline(never)]
fn measure(wild: &mut Wild, viewport: &Viewport, digest: &mut Digest) {
    let point = wild.vec3(3);
    digest.numbers(viewport.project(point).map(|seen| seen.depth));
    digest.add(viewport.project(point).map_or(0, |seen| seen.pixel().x as u32));
    digest.numbers([viewport.depth(point), viewport.size_on_screen(&wild.sphere())]);
    digest.numbers([viewport.length_of_pixels(wild.fx(0, 99), point)]);
    let ray = ray(wild, viewport);
    digest.points(ray.crosses(&wild.aabb()).map(|(entry, _)| ray.at(entry)));
    meshes::with(wild, &mut |wild, mesh| {
        let hit = ray.hit_mesh(mesh, &wild.pose(), wild.one_in(2));
        digest.numbers(hit.map(|hit| hit.distance));
        digest.points(hit.map(|hit| hit.normal));
        collide(wild, mesh, viewport, digest);
    });
    let mut surface = HeightGrid::<3, 2>::new(wild.fx(0, 2), wild.fx(0, 2));
    surface.set(&wild.array(|wild| wild.array(|wild| wild.fx(-2, 2))));
    digest.points(surface.mesh().normals.iter().map(|normal| normal.to_vec3()));
    digest.points(surface.point(wild.index(3).into(), 1));
    digest.numbers([seconds(wild.word() as u32)]);
}

#[inline(never)]
fn collide(wild: &mut Wild, mesh: &fixel::Mesh, viewport: &Viewport, digest: &mut Digest) {
    let (pose, sweep) = (wild.pose(), Sweep::between(wild.vec3(3), wild.vec3(1), wild.fx(0, 1)));
    digest.points([sweep.slide(|sweep| sweep.hit_mesh(mesh, &pose))]);
    let seen = viewport.visible(wild.vec3(1), |ray| ray.hit_mesh(mesh, &pose, true));
    digest.truths([seen.is_some()]);
}

#[inline(never)]
fn query<const WAYS: usize>(wild: &mut Wild, viewport: &Viewport, digest: &mut Digest) {
    let mut tree = Tree::<u32, WAYS, 20, 30>::new(wild.aabb());
    let keys: [_; 22] = core::array::from_fn(|value| tree.insert(wild.aabb(), value as u32).ok());
    for _ in 0..8 {
        let Some(key) = wild.pick(keys) else { continue };
        digest.truths([tree.move_to(key, wild.aabb()), tree.get_mut(key).is_some()]);
        if wild.one_in(2) {
            digest.add(tree.remove(key).unwrap_or(0));
        }
    }
    let (ray, region) = (ray(wild, viewport), wild.aabb());
    let found = tree.visible(viewport).chain(tree.within(&region)).chain(tree.iter());
    found.for_each(|item| digest.add(*item.value));
    digest.numbers(tree.along(&ray).map(|(distance, _)| distance));
    let picked =
        tree.pick(&ray, |item| ray.hit_mesh(&shapes::CUBE, &Transform::at(item.bounds.min), false));
    digest.numbers(picked.map(|(_, hit)| hit.distance));
}
