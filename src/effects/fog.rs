//! Fog: a depth cue that is linear in the distance ahead.

use core::slice;

use embedded_graphics::pixelcolor::IntoStorage;

use super::sky::SKY_DEPTH;
use crate::arch::{self, Run, count_between};
use crate::geometry::Pass;
use crate::list::{Canvas, DepthCue};
use crate::scene::Fog;
use crate::shading::rgb565::{HALF_STEP, WHOLE, spread};

const FIRST_FOGGED: i32 = SKY_DEPTH + 1;

/// Fogs the whole frame. A depth has one more 32nd of the fog's colour for each threshold that it
/// is less than.
pub fn list(pass: &mut Pass, fog: &Fog) {
    let (view, start) = (pass.view, fog.start.to_bits());
    let half_step = i64::from(fog.end.to_bits().max(start).abs_diff(start) / (2 * WHOLE));
    let mut distance = i64::from(start) - half_step;
    pass.list.set_depth_cue(|| {
        let thresholds = [(); WHOLE as usize].map(|()| {
            distance += 2 * half_step;
            if distance >= view.far { FIRST_FOGGED } else { view.depth_at(distance) }
        });
        DepthCue { fade, fade_canvas, color: fog.color.into_storage(), thresholds }
    });
}

fn fade_canvas(cue: &DepthCue, canvas: &mut Canvas) {
    for y in canvas.rows().start..canvas.rows().end {
        let (colors, depths) = canvas.span(y, canvas.cleared_columns());
        fade(cue, colors, depths, cue.color);
    }
}

#[inline(never)]
fn fade(cue: &DepthCue, pixels: &mut [u16], depths: &[i32], toward: u16) {
    let run = &mut Run { x: 0, length: 0, pixels: pixels.as_mut_ptr(), y: 0 };
    let (mut rest, toward) = (depths.get(..pixels.len()).unwrap_or(depths), spread(toward));
    let mut weight = 0;
    while !rest.is_empty() {
        let is_fogged;
        (run.length, is_fogged) = next_level(&cue.thresholds, rest, &mut weight);
        // SAFETY: there is a pixel for each depth, and no more of those were counted than there are.
        unsafe {
            if is_fogged {
                let weight = weight as u32;
                arch::fade(slice::from_ref(run), WHOLE - weight, toward * weight + HALF_STEP);
            }
            (rest, run.pixels) = (rest.get_unchecked(run.length..), run.pixels.add(run.length));
        }
    }
}

/// Moves `weight` to that of the first depth. Returns how many have it, and whether they change.
#[inline(always)]
fn next_level(thresholds: &[i32; 32], depths: &[i32], weight: &mut usize) -> (usize, bool) {
    let Some(&depth @ FIRST_FOGGED..) = depths.first() else {
        return (count_between(depths, i32::MIN, SKY_DEPTH), false);
    };
    while thresholds.get(*weight).is_some_and(|&least| depth < least) {
        *weight += 1;
    }
    let most = loop {
        match thresholds.get(weight.wrapping_sub(1)) {
            Some(&above) if depth >= above => *weight -= 1,
            above => break above.map_or(i32::MAX, |above| above - 1),
        }
    };
    let least = thresholds.get(*weight).copied().unwrap_or(FIRST_FOGGED);
    (count_between(depths, least, most), *weight != 0)
}
