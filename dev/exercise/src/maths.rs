//! Arithmetic.

use fixel::math::{self, Aabb, Plane, reciprocal, wide};
use fixel::{Angle, Direction, Grid, Quat, Ramp, Rotation, Vec3};

use crate::{Digest, Wild};

#[inline(never)]
pub fn calculate(wild: &mut Wild, digest: &mut Digest) {
    let [a, b, c] = wild.array(|wild| wild.vec3(9));
    digest.numbers([math::mul(a.x, b.x), math::div(a.x, b.x), math::sqrt(a.x)]);
    digest.numbers([a.dot(b), a.length()]);
    digest.points([a + b, a - b, -a, a * b.x, a.cross(b), a.normalized(), a.lerp(b, c.x)]);
    digest.points([a.min(b), a.max(b), Direction::new(a).to_vec3(), (-wild.direction()).to_vec3()]);

    let angle = wild.angle();
    let sum = Angle::from_degrees(a.x) + Angle::atan2(a.y, a.x) - angle * a.x;
    digest.numbers([sum.to_degrees(), angle.sin(), (-angle * wild.bits()).cos()]);

    let [from, to] = wild.array(Wild::quat);
    for quat in [from * to.inverse(), from.slerp(to, a.x), Quat::from_axis_angle(a, angle)] {
        digest.pose(quat.to_rotation());
    }
    let pose = wild.pose();
    digest.points([wild.rotation().apply(a), pose.apply(a), pose.apply_to_offset(a)]);
    digest.points(pose.unapply(a));
    digest.numbers([pose.largest_scale()]);

    for plane in [Plane::new(a, b), Plane::from_points(a, b, c)].into_iter().flatten() {
        digest.points([plane.normal() * plane.distance(c)]);
        digest.add(plane.side(wild.vec3(9)) as u32);
    }
    let (sphere, aabb) = (wild.sphere().transformed(&pose), wild.aabb());
    digest.truths([sphere.contains(a), sphere.intersects(&aabb.bounding_sphere())]);
    digest.truths([aabb.contains(a), aabb.intersects(&sphere.bounding_box())]);
    digest.points(Aabb::from_points([a, b, c]).map(|bounds| bounds.union(&aabb).center()));

    let grid = Grid::reaching(a.x);
    digest.points([grid.point(grid.snap(b))]);
    let [value, step, bend, pixels] = wild.array(Wild::word);
    digest.add(Ramp { value, step, bend }.skipped(pixels).advance() as u32);
    on_bits(&mut { *wild }, digest);
}

/// What toolkits build on.
#[inline(never)]
fn on_bits(wild: &mut Wild, digest: &mut Digest) {
    let rows @ [a, b, c]: [[i32; 3]; 3] = wild.array(|wild| wild.array(Wild::word));
    let ([p, q, _], [x, y, z]) = (rows.map(Vec3::from_bits), a);
    let (dot, cross) = (wide::dot_wide(&a, &b), wide::cross_wide(&b, &c));
    let (direction, length) = Direction::with_length(c);
    let longs = [
        wide::times_two_to(dot, z),
        reciprocal::quotient(cross[0], p.square_bits(), z),
        p.offset_from(q)[0],
    ];
    let words = [
        wide::mul_q30(x, y),
        wide::mul_short(x, y as i16),
        wide::mul_fraction(x, y as u32 >> 16),
        wide::dot_q30(&a, &b),
        wide::saturate(dot),
        wide::bit_length(dot as u64),
        reciprocal::reciprocal_q12(x as u32),
        (math::root(dot as u64) ^ length) as i32,
        wild.angle().half().sin_cos_q30().0,
    ];
    longs.into_iter().for_each(|long| digest.add((long ^ long >> 32) as u32));
    words.into_iter().for_each(|word| digest.add(word as u32));
    digest.points([Vec3::from_q30(a), Direction::from_q30(b).to_vec3(), direction.to_vec3()]);
    digest.points(reciprocal::normalize(cross).map(Vec3::from_bits));
    digest.points(math::product(&rows, &wild.pose().cofactors()).map(Vec3::from_bits));
    for rows in [rows.map(Vec3::from_bits), wild.rotation().rows().map(Vec3::from_q30)] {
        Rotation::from_rows(rows).into_iter().for_each(|rotation| digest.pose(rotation));
    }
}
