//! A frame's lights, placed in the world.

use super::positional::Positional;
use super::{AddPlaced, WorldLight};
use crate::list::Color;
use crate::math::{Direction, each};
use crate::scene::{Camera, Light, LightKind};

/// The most lights that can be on at once, not counting ambient ones.
pub const MAX_LIGHTS: usize = 8;

/// The lights that are on.
pub struct Lights {
    pub ambient: [i32; 3],
    pub sources: heapless::Vec<WorldLight, MAX_LIGHTS>,
    /// If any source has a position.
    pub(super) positional: Option<&'static Positional>,
    /// The camera's +Z.
    pub toward_viewer: Direction,
}

impl Lights {
    /// Whether no more than [`MAX_LIGHTS`] are on.
    pub fn can_hold(lights: &[Light]) -> bool {
        let is_source = |light: &&Light| light.on && !matches!(light.kind, LightKind::Ambient);
        lights.iter().filter(is_source).count() <= MAX_LIGHTS
    }

    /// No lights, until they are [added](Self::add) in place: they are too large to move about.
    #[inline(always)]
    pub fn new(camera: &Camera) -> Self {
        let toward_viewer = Direction::from_q30(each!(|axis| camera.rotation.rows[axis][2]));
        Self { ambient: [0; 3], sources: heapless::Vec::new(), positional: None, toward_viewer }
    }

    #[inline(always)]
    pub fn add_placed(&self) -> Option<AddPlaced> {
        self.positional.map(|positional| positional.add)
    }

    #[inline(never)]
    pub fn add(&mut self, lights: &[Light], camera: &Camera) {
        for light in lights.iter().filter(|light| light.on) {
            if !matches!(light.kind, LightKind::Ambient) {
                let _ = self.sources.push(WorldLight::new(light, camera));
                if let Some((_, attenuation)) = light.kind.position()
                    && let Some(source) = self.sources.last_mut()
                {
                    (self.positional.insert(attenuation.code.functions()).place)(
                        source, light, camera,
                    );
                }
            } else {
                for (sum, level) in self.ambient.iter_mut().zip(&Color::from(light.color).levels())
                {
                    *sum = (*sum + level).min(2047);
                }
            }
        }
    }
}
