//! The code that only lights with a position need.

use core::ptr;

use super::{AddPlaced, Incident, WorldLight};
use crate::geometry::Object;
use crate::scene::{Camera, Light, PositionalCode};

pub struct Positional {
    pub place: fn(&mut WorldLight, &Light, &Camera),
    pub locate: fn(&mut Incident, &WorldLight, &Object),
    pub add: AddPlaced,
}

impl PositionalCode {
    pub(crate) const LINKED: Self = {
        let functions: &'static Positional = &Positional {
            place: WorldLight::place,
            locate: Incident::locate,
            add: Incident::add_placed,
        };
        Self(ptr::from_ref(functions).cast())
    };

    #[inline(always)]
    pub(super) fn functions(self) -> &'static Positional {
        // SAFETY: `LINKED` is the only one.
        unsafe { &*self.0.cast() }
    }
}
