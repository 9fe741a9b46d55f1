//! Turning any number of values at a face's corners into a record.

use super::lens::{self, Lens};
use super::slopes::Slopes;
use super::{Face, Haze, Setup, Stage, Style};
use crate::describe::{Blend, Raster};
use crate::list::varied::{
    Framing, Header, MAX_RUN, MAX_VALUES, Varied, put, take_many_mut, words_for,
};
use crate::list::{Gradient, Painter, Record, Triangle, Writer};
use crate::math::each;

/// Lists the faces of one draw for a shader.
///
/// The first values may be *homogeneous*: sets of three of which only the ratios count, such as a
/// direction. Those need no division for perspective.
pub struct Recorder<'r, 'a> {
    painter: Painter<'a>,
    /// The batch's header and constants, and then the record being made.
    words: &'r mut [u32],
    preamble: usize,
    counts: Counts,
    depth_bias: i32,
    in_perspective: bool,
    haze: Option<Haze>,
    /// At each corner: the shader's values, and the fog's if there is any.
    values: [[i32; 3]; MAX_VALUES],
}

/// How much a shader has.
#[derive(Clone, Copy)]
pub struct Counts {
    /// In words.
    pub constants: usize,
    pub values: usize,
    /// How many of the values are homogeneous.
    pub homogeneous: usize,
    /// Whether any of those are a projector's.
    pub projected: bool,
}

impl Counts {
    /// Those of a shader with nothing but ordinary values.
    pub const fn of(values: usize) -> Self {
        Self { constants: 0, values, homogeneous: 0, projected: false }
    }
}

impl<'r, 'a> Recorder<'r, 'a> {
    /// The words that `new` needs for a shader with so many constants and values.
    pub const fn room(constants: usize, values: usize) -> usize {
        Header::WORDS + constants + words_for(values + 1)
    }

    /// Starts a draw, which [`Recorder::finish`] must end. `words` is the [room](Recorder::room),
    /// with the shader's constants after the place for a [`Header`].
    #[inline(always)]
    pub fn new(
        stage: &mut Stage<'_, 'a>,
        painter: Painter<'a>,
        raster: &Raster,
        words: &'r mut [u32],
        counts: Counts,
    ) -> Self {
        stage.list.set_blended(raster.blend != Blend::Opaque);
        // Opaque pixels are fogged together, later, from their depths.
        let haze = stage.haze.filter(|_| raster.blend != Blend::Opaque);
        let fog = match haze {
            None => Header::NO_FOG,
            Some(_) if raster.blend == Blend::Additive => 0,
            Some(haze) => haze.color.into(),
        };
        let (all, preamble) =
            (counts.values + usize::from(haze.is_some()), Header::WORDS + counts.constants);
        put(&mut &mut *words, Header::new(raster, all, counts.constants, fog));
        Self {
            painter,
            words: words.get_mut(..preamble + words_for(all)).unwrap_or_default(),
            preamble,
            counts,
            depth_bias: raster.depth_bias.into(),
            in_perspective: stage.view.fixed_w.is_none(),
            haze,
            values: [[0; 3]; MAX_VALUES],
        }
    }

    pub fn finish(&self, stage: &mut Stage) {
        stage.list.set_blended(false);
    }

    pub fn style(&self, two_sided: bool) -> Style {
        Style { two_sided, margin: 0, words: words_for(self.counts.values) }
    }

    /// Where to put each of the shader's values at the corners, before each [`Recorder::push`].
    /// Homogeneous ones must stay within 2^29.
    #[inline(always)]
    pub fn values(&mut self) -> &mut [[i32; 3]] {
        self.values.get_mut(..self.counts.values).unwrap_or_default()
    }

    /// Lists a face. `straight` values after the homogeneous ones can do without perspective.
    #[inline(never)]
    pub fn push(&mut self, list: &mut Writer<'_, 'a>, face: &Face, color: u32, straight: usize) {
        if self.write(face, color, self.counts.homogeneous + straight).is_some() {
            list.push_words(self.painter, &face.extent, self.words, self.preamble);
        }
    }

    #[inline(always)]
    fn write(&mut self, face: &Face, color: u32, linear: usize) -> Option<()> {
        let values =
            self.values.get_mut(..self.counts.values + usize::from(self.haze.is_some()))?;
        if let (Some(haze), Some(share)) = (&self.haze, values.last_mut()) {
            *share = each!(|corner| haze.share(face.corners[corner].depth));
        }
        let record = &mut self.words.get_mut(self.preamble..)?;
        let Triangle::<Varied> { corners, depth, paint } = take_many_mut(record, 1)?.first_mut()?;
        let gradients: &mut [Gradient] = take_many_mut(record, values.len())?;
        *corners = face.points();
        Setup::gradients(face, depth, &[], &mut []);
        if self.depth_bias != 0 {
            let bias = depth_step(depth, face).wrapping_mul(self.depth_bias);
            depth.origin = depth.origin.wrapping_add(bias);
        }
        (paint.face, paint.linear, paint.reach) = (color, linear as u32, MAX_RUN as u32);

        let (lens, slopes) = (Lens::new(face, self.in_perspective), Slopes::new(face));
        paint.framing[0] = Framing::INSIDE;
        let mut sets = values.get_mut(..self.counts.homogeneous)?;
        for framing in &mut paint.framing {
            let Some((set, later)) = sets.split_first_chunk_mut() else { break };
            lens.weigh(set);
            if self.counts.projected {
                *framing = lens::framing(set);
            }
            sets = later;
        }
        let (on_screen, in_perspective) = values.split_at_checked(linear)?;
        if linear != 0 {
            slopes.gradients(on_screen, gradients);
        }
        if !in_perspective.is_empty() {
            lens.over_shares(in_perspective, gradients.get_mut(linear..)?);
            slopes.gradients(&lens.at_corners(), &mut paint.lens);
            paint.reach = if face.is_mild() { lens::reach(paint.lens[0].across) } else { 0 };
        } else if paint.framing[0] == Framing::WELL_INSIDE && face.is_modest() {
            lens::lend(paint, gradients.first_chunk()?);
        }
        Some(())
    }
}

/// A change in a face's depth that outweighs the rounding of any other face in its plane.
pub fn depth_step(depth: &Gradient, face: &Face) -> i32 {
    let slope = (depth.across.unsigned_abs() >> 3) + (depth.down.unsigned_abs() >> 3);
    let nearest = face.depths().into_iter().fold(0, i32::max);
    slope.min(1 << 22) as i32 + (nearest >> 14) + 2
}
