//! What draws a batch: a function, and the shader or texture that it borrows.

use core::marker::PhantomData;

use super::{Canvas, FaceLog};

/// One batch of a list.
#[derive(Clone, Copy)]
pub struct Batch<'l> {
    pub(super) list: &'l [u32],
    /// Where its records are in `list`.
    pub(super) start: usize,
    pub(super) end: usize,
    /// What blended colours must pass through.
    pub depth_cue: Option<&'l DepthCue>,
    pub(super) log: Option<&'l FaceLog<'l>>,
}

impl<'l> Batch<'l> {
    #[inline(always)]
    pub fn words(&self) -> &'l [u32] {
        self.list.get(self.start..self.end).unwrap_or_default()
    }
}

/// A change to every colour of a frame that depends on its depth alone.
#[derive(Clone, Copy)]
pub struct DepthCue {
    /// Moves each pixel toward a colour, by what `thresholds` say of its depth.
    pub fade: fn(&Self, &mut [u16], &[i32], u16),
    /// Does that to all that is drawn, toward its own `color`.
    pub fade_canvas: fn(&Self, &mut Canvas),
    pub color: u16,
    pub thresholds: [i32; 32],
}

/// Its address tells the painters of lines from others.
static LINES: u8 = 0;

/// A painter of any kind of batch, in two words.
#[derive(Clone, Copy)]
pub struct Painter<'a> {
    /// Safe to call only with `data`.
    function: unsafe fn(*const (), &Batch, &mut Canvas),
    data: *const (),
    borrow: PhantomData<&'a ()>,
}

// SAFETY: `data` is a shared reference to something `Sync`.
unsafe impl Sync for Painter<'_> {}
// SAFETY: as above.
unsafe impl Send for Painter<'_> {}

impl<'a> Painter<'a> {
    /// A painter that calls `paint` with `data`. `paint` must capture nothing.
    #[inline(always)]
    pub const fn new<T: Sync, F: Fn(&T, &Batch, &mut Canvas) + Copy>(
        data: &'a T,
        _paint: F,
    ) -> Self {
        const { assert!(size_of::<F>() == 0) };

        unsafe fn call<T, F: Fn(&T, &Batch, &mut Canvas)>(
            data: *const (),
            batch: &Batch,
            canvas: &mut Canvas,
        ) {
            // SAFETY: `data` came from a `&T`, and `F` is `Copy`, has no bytes and had a value.
            unsafe { core::mem::zeroed::<F>()(&*data.cast::<T>(), batch, canvas) }
        }

        Self { function: call::<T, F>, data: core::ptr::from_ref(data).cast(), borrow: PhantomData }
    }

    /// A painter that gives all that it draws to the canvas's tracer, if there is one.
    #[inline(always)]
    pub fn of_lines(paint: impl Fn(&Batch, &mut Canvas) + Copy) -> Self {
        Self::new(&LINES, move |_, batch, canvas| paint(batch, canvas))
    }

    #[inline(always)]
    pub(super) fn draws_lines(&self) -> bool {
        self.data == (&raw const LINES).cast()
    }

    #[inline(always)]
    pub(super) fn paint(&self, batch: &Batch, canvas: &mut Canvas) {
        // SAFETY: its constructor paired the function with its data, which is still borrowed.
        unsafe { (self.function)(self.data, batch, canvas) }
    }

    /// Whether the two are known to paint alike. A wrong "no" only costs a table entry.
    #[inline(always)]
    pub(super) fn same_as(&self, other: &Self) -> bool {
        core::ptr::fn_addr_eq(self.function, other.function) && self.data == other.data
    }
}
