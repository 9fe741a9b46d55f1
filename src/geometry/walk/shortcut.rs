//! What lets the assembly list a plain material's small faces by itself.

use core::marker::PhantomData;

#[cfg(thumb)]
use super::thumb::{Kernel, NOTHING, SMOOTH, SOLID, TEXTURED, kernel};
use crate::geometry::{Color, Face, Vertex};
use crate::list::{PackedColors, Painter, PainterOf, Solid, Textured, Triangle};

/// A material's painter of small faces, and where their colours come from. The walk may use it in
/// place of calling the material, which must list those faces in the very same way.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Shortcut<'s, 'a> {
    pub(super) painter: Painter<'a>,
    /// The addresses of an argument, and of a function of that and a face or a vertex.
    pub(super) coloring: [usize; 2],
    /// Likewise for texture coordinates.
    pub(super) mapping: [usize; 2],
    #[cfg(thumb)]
    pub(super) kernel: Kernel,
    borrow: PhantomData<&'s ()>,
}

impl<'s, 'a> Shortcut<'s, 'a> {
    /// Whether [`smooth`](Self::smooth) leaves the material no face that has dots.
    pub const TAKES_ALL_DOTS: bool = cfg!(thumb);

    /// Leaves every face to the material.
    pub const NONE: Self = Self {
        painter: Painter::NONE,
        coloring: [0, 0],
        mapping: [0, 0],
        #[cfg(thumb)]
        kernel: kernel::<NOTHING>,
        borrow: PhantomData,
    };

    /// For faces of one colour, which `color` gives as RGB565.
    #[inline(always)]
    pub fn solid<T>(
        painter: PainterOf<'a, Triangle<Solid>>,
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

    /// For faces with blended colours. `light` sets and returns the colour of a vertex's front or back.
    #[inline(always)]
    pub fn smooth<T>(
        painter: PainterOf<'a, Triangle<PackedColors>>,
        surface: &'s T,
        light: extern "C" fn(&T, &Vertex, bool) -> Color,
    ) -> Self {
        Self {
            painter: painter.of_any(),
            coloring: [core::ptr::from_ref(surface).expose_provenance(), light as usize],
            #[cfg(thumb)]
            kernel: kernel::<SMOOTH>,
            ..Self::NONE
        }
    }

    /// As [`smooth`](Self::smooth), times a texture. `map` sets `u` and `v` at a face's corners, or
    /// returns false if perspective would show on it.
    #[inline(always)]
    pub fn textured<T, M>(
        painter: PainterOf<'a, Triangle<Textured<PackedColors>>>,
        (surface, light): (&'s T, extern "C" fn(&T, &Vertex, bool) -> Color),
        (mapped, map): (&'s M, extern "C" fn(&M, &Face, &mut [[i32; 3]; 2]) -> bool),
    ) -> Self {
        Self {
            painter: painter.of_any(),
            coloring: [core::ptr::from_ref(surface).expose_provenance(), light as usize],
            mapping: [core::ptr::from_ref(mapped).expose_provenance(), map as usize],
            #[cfg(thumb)]
            kernel: kernel::<TEXTURED>,
            ..Self::NONE
        }
    }
}
