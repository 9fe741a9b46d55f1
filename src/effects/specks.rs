//! Many small shapes of one colour and depth. They are depth-tested, and opaque ones write depth.

use super::speck_view::{Outline, SpeckView};
use crate::geometry::Pass;
use crate::list::{Batch, Canvas, Color, Extent, Interval, Painter, Phase, Record, take};
use crate::math::Fx;
use crate::math::table;
use crate::math::wide::{divide, mul_fraction};
use crate::scene::{Blend, Shape, Speck};
use crate::shading::blend::{STRONG_ALPHA, blend};
use crate::shading::rgb565;

/// A speck on the screen.
#[derive(Clone, Copy)]
#[repr(C)]
struct Sprite {
    /// The intervals that it fits in, each as a word. They may run off the screen.
    rows: u32,
    columns: u32,
    depth: i32,
    color: u16,
    opacity: u8,
    /// One of those below.
    form: u8,
}

// SAFETY: it is `repr(C)`, and its integers fill whole words with no padding.
unsafe impl Record for Sprite {}

/// This and the next fill their rows and columns.
const RECTANGLE: u8 = 0;
const PIXEL: u8 = 1;
const TRIANGLE: u8 = 2;
const ELLIPSE: u8 = 3;
/// A line from the top left to the bottom right.
const FALLING: u8 = 4;
/// A line from the bottom left to the top right.
const RISING: u8 = 5;

#[inline(always)]
pub fn list(pass: &mut Pass, shape: Shape, blend: Blend, specks: impl IntoIterator<Item = Speck>) {
    if shape == Shape::Line {
        list_outlines(pass, blend, specks, streak);
    } else {
        list_outlines(
            pass,
            blend,
            specks,
            #[inline(always)]
            |view, speck| patch(view, speck, shape),
        );
    }
}

/// `outline` gives the pixels that a speck may cover, and its form.
#[inline(always)]
fn list_outlines(
    pass: &mut Pass,
    blend: Blend,
    specks: impl IntoIterator<Item = Speck>,
    outline: impl Fn(&SpeckView, &Speck) -> Option<(Outline, u8)>,
) {
    let layer = if blend == Blend::Opaque { Phase::Opaque } else { Phase::Blended };
    if !pass.list.wants(layer) {
        return;
    }
    let (view, screen) = (SpeckView::new(pass.view), pass.view.screen);
    let painter = match blend {
        Blend::Opaque => Painter::new(&(), |_, batch, canvas| paint(batch, canvas, draw_opaque)),
        Blend::Alpha => Painter::new(&(), |_, batch, canvas| paint(batch, canvas, draw::<false>)),
        Blend::Additive => Painter::new(&(), |_, batch, canvas| paint(batch, canvas, draw::<true>)),
    };
    for speck in specks {
        let Some((Outline { extent: Extent { rows, columns }, depth }, form)) =
            outline(&view, &speck)
        else {
            continue;
        };
        let [red, green, blue, opacity] = speck.color;
        if (opacity != 0 || layer == Phase::Opaque) && columns.overlaps(screen.columns) {
            let color = Color::new([red.into(), green.into(), blue.into()]).to_rgb565();
            let sprite = Sprite {
                rows: rows.to_word(),
                columns: columns.to_word(),
                depth,
                color,
                opacity,
                form,
            };
            pass.push(painter, layer, rows, sprite);
        }
    }
}

#[inline(always)]
fn streak(view: &SpeckView, speck: &Speck) -> Option<(Outline, u8)> {
    let (outline, rises) = view.streak(speck.position, speck.heading, speck.height)?;
    Some((squeezed(outline), if rises { RISING } else { FALLING }))
}

#[inline(always)]
fn patch(view: &SpeckView, speck: &Speck, shape: Shape) -> Option<(Outline, u8)> {
    let size = |length| if shape == Shape::Point { Fx::ZERO } else { length };
    let outline = view.rectangle(speck.position, size(speck.width), size(speck.height))?;
    let Extent { rows, columns } = outline.extent;
    Some(match (rows.end - rows.start + columns.end - columns.start, shape) {
        (..=2, _) => (outline, PIXEL),
        // Any fewer pixels cannot show an outline.
        (5.., Shape::Triangle) => (squeezed(outline), TRIANGLE),
        (5.., Shape::Disc) => (squeezed(outline), ELLIPSE),
        _ => (squeezed(outline), RECTANGLE),
    })
}

/// The outline within the rows and columns that fit in 16.16.
#[inline(always)]
fn squeezed(Outline { extent, depth }: Outline) -> Outline {
    const REACH: Interval = Interval { start: -16_000, end: 16_000 };
    let (rows, columns) = (extent.rows.within(REACH), extent.columns.within(REACH));
    Outline { extent: Extent { rows, columns }, depth }
}

fn paint(batch: &Batch, canvas: &mut Canvas, draw: impl Fn(&Sprite, &Batch, &mut Canvas)) {
    let mut words = batch.words();
    while let Some(sprite) = take::<Sprite>(&mut words) {
        if Interval::from_word(sprite.rows).overlaps(canvas.rows()) {
            draw(sprite, batch, canvas);
        }
    }
}

#[inline(always)]
fn draw_opaque(sprite: &Sprite, _: &Batch, canvas: &mut Canvas) {
    canvas.prepare(Interval::from_word(sprite.columns));
    for_each_span(sprite, canvas, |pixels, depths| {
        for (pixel, nearest) in pixels.iter_mut().zip(depths) {
            if sprite.depth > *nearest {
                (*pixel, *nearest) = (sprite.color, sprite.depth);
            }
        }
    });
}

#[inline(always)]
fn draw<const ADDS: bool>(sprite: &Sprite, batch: &Batch, canvas: &mut Canvas) {
    let mut color = [sprite.color];
    if let Some(cue) = batch.depth_cue {
        (cue.fade)(cue, &mut color, &[sprite.depth], if ADDS { 0 } else { cue.color });
    }
    let ([color], alpha) = (color, u32::from(sprite.opacity));
    // Single pixels seldom stack.
    if (ADDS || alpha < STRONG_ALPHA) && sprite.form != PIXEL {
        return draw_finely::<ADDS>(sprite, color, canvas);
    }
    let (columns, weight) = (Interval::from_word(sprite.columns), rgb565::weight(alpha));
    // A sprite clears depths only where it finds that it needs them.
    let hidden_from =
        if canvas.prepare_tint(columns) { (sprite.depth & !Canvas::RESIDUE) - 1 } else { i32::MAX };
    let mix = |pixel: &mut u16, nearest: &i32| {
        if *nearest <= hidden_from {
            let mix = if ADDS { rgb565::plus } else { rgb565::between };
            *pixel = mix(*pixel, color, weight);
        }
    };
    if ADDS || sprite.form == PIXEL {
        return canvas
            .pixel(columns.start, Interval::from_word(sprite.rows).start)
            .map_or((), |(pixel, nearest)| mix(pixel, nearest));
    }
    for_each_span(sprite, canvas, |pixels, depths| {
        pixels.iter_mut().zip(depths).for_each(|(pixel, nearest)| mix(pixel, nearest));
    });
}

#[inline(never)]
fn draw_finely<const ADDS: bool>(sprite: &Sprite, color: u16, canvas: &mut Canvas) {
    canvas.prepare_residues(Interval::from_word(sprite.columns));
    for_each_span(sprite, canvas, |pixels, words| {
        for (pixel, word) in pixels.iter_mut().zip(words) {
            if sprite.depth & !Canvas::RESIDUE > *word {
                blend::<ADDS>(pixel, word, color, sprite.opacity.into());
            }
        }
    });
}

/// Calls `draw` with the colours and depths of each of the sprite's rows.
#[inline(always)]
fn for_each_span(sprite: &Sprite, canvas: &mut Canvas, draw: impl Fn(&mut [u16], &mut [i32])) {
    let (rows, columns) = (Interval::from_word(sprite.rows), Interval::from_word(sprite.columns));
    let is_full = sprite.form <= PIXEL;
    // A row's fraction of the height, in 2.30.
    let step = if is_full { 0 } else { divide(1 << 30, (rows.end - rows.start) as u32) };
    let shown = rows.within(canvas.rows());
    for y in shown.start..shown.end {
        let down = step.wrapping_mul((y - rows.start) as u32);
        let columns = match sprite.form {
            _ if is_full => columns,
            form => row_between(form, columns, down >> 14, down.wrapping_add(step) >> 14),
        };
        let (pixels, depths) = canvas.span(y, columns);
        draw(pixels, depths);
    }
}

/// A circle's half width in 256ths of its radius, in 128 steps from its middle to its top.
const CHORDS: &[u8; 128] =
    &table!(128, |step| (0x1_0000 - (2 * step as u32 + 1).pow(2)).isqrt() as u8);

/// The columns of the row that runs from `top` to `bottom`, in 65,536ths of a form's height.
#[inline(never)]
fn row_between(form: u8, columns: Interval, top: u32, bottom: u32) -> Interval {
    const HALF: i32 = 1 << 15;
    let (left, right) = (columns.start << 16, columns.end << 16);
    let (center, reach, middle) =
        ((left >> 1) + (right >> 1), (right >> 1) - (left >> 1), (top + bottom) / 2);
    let at = |weight: u32| left + mul_fraction(reach, weight) + mul_fraction(reach, weight);
    let about_center =
        |weight| (center - mul_fraction(reach, weight), center + mul_fraction(reach, weight));
    let (from, to) = match form {
        TRIANGLE => about_center(middle),
        ELLIPSE => {
            about_center(u32::from(CHORDS[(middle.abs_diff(1 << 15) >> 8).min(127) as usize]) * 257)
        }
        FALLING => (at(top), at(bottom)),
        _ => (at((1 << 16) - bottom), at((1 << 16) - top)),
    };
    let rounded = Interval { start: (from + HALF) >> 16, end: (to + HALF) >> 16 };
    let nearest = ((from >> 1) + (to >> 1)).min(right - 1) >> 16;
    if rounded.is_empty() { Interval { start: nearest, end: nearest + 1 } } else { rounded }
}
