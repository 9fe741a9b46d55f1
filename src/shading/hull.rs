//! Which of a model's backs cannot show.

use crate::geometry::View;
use crate::math::reciprocal::quotient;
use crate::math::wide::{apply_wide, mul_wide, narrowed, saturate, size_in_bits};
use crate::math::{Aabb, Fx, Side, Sphere, Transform, Vec3};
use crate::scene::{ShadowLight, Shell};

/// What a model's opaque faces enclose.
#[derive(Clone, Copy, Debug)]
pub struct Hull<'a> {
    pub bounds: Sphere,
    pub shells: &'a [Shell<'a>],
    /// The bits of [`HiddenBacks`] that hold from anywhere outside the bounds.
    pub sealed: u32,
    /// Here so that a program links only the test that its models need.
    pub hidden_backs: HiddenBacks,
}

/// Bit `n` is set if no back of shell `n` can show. Bit [`Shell::NONE`] is for all other faces, and
/// [`Shell::ENCLOSED`] for fronts too.
pub type HiddenBacks = fn(&Hull, &View, &Transform) -> u32;

impl Hull<'_> {
    /// As [`HiddenBacks`], for the backs that a light cannot reach: they add nothing to a shadow.
    pub fn unlit_backs(&self, light: ShadowLight, pose: &Transform) -> u32 {
        match light {
            _ if self.shells.is_empty() => self.sealed,
            ShadowLight::Directional(rays) if pose.determinant() != 0 => {
                let eye = Eye::along(&rays.to_bits(), pose);
                self.sealed | self.mask(|shell| eye.is_behind_all(shell))
            }
            _ => 0,
        }
    }

    #[inline(always)]
    fn mask(&self, is_hidden: impl Fn(&Shell) -> bool) -> u32 {
        let shells = self.shells.iter().zip(0..Shell::MAX);
        shells.fold(0, |mask, (shell, bit)| mask | u32::from(is_hidden(shell)) << bit)
    }
}

pub fn hidden_all(hull: &Hull, view: &View, pose: &Transform) -> u32 {
    if view.is_past_near(&hull.bounds, pose) { hull.sealed } else { 0 }
}

/// A ray that starts outside a shell can meet one of its backs only after it has come in through
/// an opening, which it crosses from the front.
pub fn hidden_shells(hull: &Hull, view: &View, pose: &Transform) -> u32 {
    let all_clear = view.is_past_near(&hull.bounds, pose);
    let Some(eye) = Eye::new(view, pose) else { return 0 };
    let near = if all_clear { None } else { eye.near_box(view, pose) };
    let sealed = if all_clear { hull.sealed } else { 0 };
    sealed
        | hull.mask(|shell| {
            (all_clear || near.as_ref().is_some_and(|near| !near.intersects(&shell.bounds)))
                && eye.is_behind_all(shell)
        })
}

/// The camera in a model's space.
enum Eye {
    At(Vec3),
    /// In perspective, beyond the numbers that the model's space has.
    OutOfRange,
    /// With parallel rays: their direction at any length.
    Along([i32; 3]),
}

impl Eye {
    /// `None` if the pose flattens space.
    fn new(view: &View, pose: &Transform) -> Option<Self> {
        let position = pose.unapply(view.eye)?;
        Some(if view.fixed_w.is_some() {
            Self::along(&view.rows[2], pose)
        } else if position.to_bits().iter().any(|bits| bits.unsigned_abs() >= i32::MAX as u32) {
            Self::OutOfRange
        } else {
            Self::At(position)
        })
    }

    /// From the direction of parallel rays in the world.
    #[inline(always)]
    fn along(rays: &[i32; 3], pose: &Transform) -> Self {
        let ahead = apply_wide(&pose.adjugate(), rays, 0);
        Self::Along(narrowed(&ahead, 30 - size_in_bits(&ahead)))
    }

    #[inline(always)]
    fn is_behind_all(&self, shell: &Shell) -> bool {
        shell.openings.iter().all(|opening| match *self {
            Self::At(position) => opening.side(position) != Side::Front,
            Self::OutOfRange => false,
            Self::Along(ref ahead) => !opening.faces(ahead),
        })
    }

    /// A box that holds the near plane's rectangle, in perspective and if the pose keeps angles.
    fn near_box(&self, view: &View, pose: &Transform) -> Option<Aabb> {
        let (Self::At(position), true) = (self, pose.even) else { return None };
        // No corner is farther from the eye than near * (1 + tan(width / 2) + tan(height / 2)).
        let sides = mul_wide(view.near, (view.half_size[0] + view.half_size[1]) as i32);
        let aside = quotient(sides, view.lateral_scale.saturating_sub(1).into(), -view.depth_shift);
        let radius = Fx::from_bits(saturate(aside.saturating_add(view.near.into())));
        let exponent = 30 - i32::from(pose.exponent);
        let reach = saturate(quotient(radius.to_bits().into(), pose.stretch as u64, exponent));
        let reach = reach.checked_add(4)?;
        let (mut min, mut max) = (position.to_bits(), position.to_bits());
        for (min, max) in min.iter_mut().zip(&mut max) {
            (*min, *max) = (min.saturating_sub(reach), max.saturating_add(reach));
        }
        (radius < Fx::MAX).then_some(Aabb { min: Vec3::from_bits(min), max: Vec3::from_bits(max) })
    }
}
