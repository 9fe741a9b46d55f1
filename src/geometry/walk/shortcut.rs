//! What lets the assembly list a plain material's small faces by itself.

use core::marker::PhantomData;

#[cfg(thumb)]
use super::thumb::{Kernel, NOTHING, SMOOTH, SOLID, kernel};
use crate::geometry::{Color, Face, Vertex};
use crate::list::{PackedColors, Painter, PainterOf, Solid, Triangle};

/// A material's painter of small faces, and where their colours come from. The walk may use it in
/// place of calling the material, which must list those faces in the very same way.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shortcut<'s> {
    pub(super) painter: Painter<'static>,
    /// Those of an argument, and of a function of that and a face or a vertex.
    pub(super) coloring: [usize; 2],
    #[cfg(thumb)]
    pub(super) kernel: Kernel,
    borrow: PhantomData<&'s ()>,
}

impl<'s> Shortcut<'s> {
    /// Leaves every face to the material.
    pub const NONE: Self = Self {
        painter: Painter::NONE,
        coloring: [0, 0],
        #[cfg(thumb)]
        kernel: kernel::<NOTHING>,
        borrow: PhantomData,
    };

    /// For faces of one colour, which `color` gives as RGB565.
    #[inline(always)]
    pub fn solid<T>(
        painter: PainterOf<'static, Triangle<Solid>>,
        surface: &'s T,
        color: extern "C" fn(&T, &Face) -> u32,
    ) -> Self {
        Self {
            painter: painter.of_any(),
            coloring: [core::ptr::from_ref(surface).expose_provenance(), color as usize],
            #[cfg(thumb)]
            kernel: kernel::<SOLID>,
            ..Self::NONE
        }
    }

    /// For faces with blended colours. `light` sets and returns the colour of a vertex's front.
    #[inline(always)]
    pub fn smooth<T>(
        painter: PainterOf<'static, Triangle<PackedColors>>,
        surface: &'s T,
        light: extern "C" fn(&T, &Vertex) -> Color,
    ) -> Self {
        Self {
            painter: painter.of_any(),
            coloring: [core::ptr::from_ref(surface).expose_provenance(), light as usize],
            #[cfg(thumb)]
            kernel: kernel::<SMOOTH>,
            ..Self::NONE
        }
    }
}
