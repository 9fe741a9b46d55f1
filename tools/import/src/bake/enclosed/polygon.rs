//! Convex polygons about one unit in size, and the planes that split them.

use std::borrow::Cow;

use glam::DVec3;

use crate::asset::{area_vector, bounds};

/// What is this near a plane is on it. It covers rounding alone: faces that are only nearly
/// coplanar must be told apart, or a long strip between them is left open.
const SLACK: f64 = 1e-13;

/// Its corners run counter-clockwise. It has none, or three or more.
pub type Polygon = Vec<DVec3>;

/// The points whose product with the unit `normal` is `offset`.
#[derive(Clone, Copy, PartialEq)]
pub struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

impl Plane {
    pub fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// Whether some of a polygon is in front of it, and whether some is behind.
    pub fn sides(&self, polygon: &[DVec3]) -> [bool; 2] {
        let (mut in_front, mut behind) = (false, false);
        for &corner in polygon {
            let height = self.height(corner);
            (in_front, behind) = (in_front || height > SLACK, behind || height < -SLACK);
        }
        [in_front, behind]
    }

    /// A square on it that holds all that is within two units of the origin.
    pub fn square(&self) -> Polygon {
        let (u, v) = self.normal.any_orthonormal_pair();
        [u + v, v - u, -u - v, u - v].map(|to| self.normal * self.offset + 2.0 * to).into()
    }

    /// The part of a polygon that is in front, or all of one that is on the plane.
    pub fn clip<'p>(&self, polygon: &'p [DVec3]) -> Cow<'p, [DVec3]> {
        match self.sides(polygon) {
            [_, false] => return polygon.into(),
            [false, _] => return Cow::default(),
            _ => {}
        }
        let (mut kept, mut last) = (Vec::with_capacity(8), polygon[polygon.len() - 1]);
        for &next in polygon {
            let (from, to) = (self.height(last), self.height(next));
            if from.min(to) < -SLACK && from.max(to) > SLACK {
                kept.push(last.lerp(next, from / (from - to)));
            }
            if to >= -SLACK {
                kept.push(next);
            }
            last = next;
        }
        kept.into()
    }
}

pub fn area(polygon: &[DVec3]) -> f64 {
    let fan = polygon.windows(2).skip(1).map(|pair| area_vector([polygon[0], pair[0], pair[1]]));
    fan.sum::<DVec3>().length() / 2.0
}

/// Whether its area is over `width` times its length.
pub fn is_wider(polygon: &[DVec3], width: f64) -> bool {
    let (min, max) = bounds(polygon.iter().copied());
    area(polygon) > width * min.distance(max)
}

/// The pieces of `polygon` that are outside a `cover` in its plane, which has this `normal`.
pub fn subtract(mut polygon: Polygon, cover: &[DVec3], normal: DVec3) -> Vec<Polygon> {
    let edge = |(&from, &to): (&DVec3, &DVec3)| {
        Some(Plane::through(from, (to - from).cross(normal).try_normalize()?))
    };
    let edges: Vec<_> = cover.iter().zip(cover.iter().cycle().skip(1)).filter_map(edge).collect();
    if edges.iter().any(|edge| !edge.sides(&polygon)[1]) {
        return vec![polygon];
    }
    let mut pieces = Vec::new();
    for edge in edges {
        pieces.push(edge.clip(&polygon).into_owned());
        polygon = edge.flipped().clip(&polygon).into();
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
