//! Small triangles, which are most of a detailed scene.
//!
//! Their spans are a few pixels long, so stepping from row to row costs as much as the pixels do,
//! and needs more values than Cortex-M has registers for. There [`thumb`] draws a whole batch in
//! assembly, at half the cost of what the compiler makes of [`portable`]. The bits are the same.

#[cfg(not(thumb))]
mod portable;
#[cfg(thumb)]
mod thumb;

#[cfg(not(thumb))]
use portable as chosen;
#[cfg(thumb)]
use thumb as chosen;

use crate::describe::Texture;
use crate::list::{
    Extent, Gradient, PackedColors, PainterOf, SMALL_SIZE, SMALL_WIDTH, Solid, Textured, Triangle,
};

/// Proof that a triangle is small. Its painters are only for that triangle.
///
/// The assembly's quickest loop checks neither the picture's sides nor a span's length, so a
/// triangle that needs those checks has a mark in its paint.
#[derive(Clone, Copy)]
pub struct Small {
    mark: u32,
}

impl Small {
    /// For the walk's assembly, which makes the same tests as [`new`](Self::new).
    pub const TESTED_ELSEWHERE: Self = Self { mark: 0 };

    #[inline(always)]
    pub fn new(&Extent { rows, columns }: &Extent, width: i32) -> Option<Self> {
        let across = columns.end - columns.start;
        let mark = u32::from(across > SMALL_WIDTH || columns.start < 0 || columns.end > width);
        (across + rows.end - rows.start <= SMALL_SIZE).then_some(Self { mark })
    }

    /// Whether it is narrow and within the picture's columns.
    #[inline(always)]
    pub fn is_unmarked(self) -> bool {
        self.mark == 0
    }

    /// Draws it in the colour that [`solid_paint`](Self::solid_paint) has marked.
    #[inline(always)]
    pub fn solid(self) -> PainterOf<'static, Triangle<Solid>> {
        chosen::solid()
    }

    /// The mark is the top bit.
    #[inline(always)]
    pub fn solid_paint(self, rgb565: u32) -> Solid {
        Solid(rgb565 | self.mark << 31)
    }

    /// Draws it in the colours that [`smooth_paint`](Self::smooth_paint) has marked.
    #[inline(always)]
    pub fn smooth(self) -> PainterOf<'static, Triangle<PackedColors>> {
        chosen::smooth()
    }

    /// Draws it in a texture times blended colours, where perspective does not show. This always
    /// checks, so it needs no mark.
    #[inline(always)]
    pub fn textured<'a>(
        self,
        texture: &'a Texture,
    ) -> PainterOf<'a, Triangle<Textured<PackedColors>>> {
        chosen::textured(texture)
    }

    /// The mark takes the place of green's last bit, an eighth of a level.
    #[inline(always)]
    pub fn smooth_paint(self, PackedColors(colors): PackedColors) -> PackedColors {
        PackedColors(Gradient { origin: colors.origin & !1 | self.mark as i32, ..colors })
    }
}
