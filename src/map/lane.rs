//! A route sampled at even distances, so that placing a runner is two reads and a blend.

use glam::{IVec2, Vec2};
use wide::f32x4;

use super::collision::{MAX_RADIUS, MIN_RADIUS};
use super::route::{RouteError, closest_share};
use super::shortest_path::spend;
use super::tiles::{Map, tile_of};
use crate::cpu::{LANES, Lanes, Vec2x4, clamp, prefetch};

const SPACING: f32 = 0.25;
const SAMPLE_COST: u64 = 8;
/// The least and the most distance before a corner at which a runner starts to turn.
const TIGHT_TURN: f32 = 0.3;
const WIDE_TURN: f32 = 0.8;
/// How far to each side runners spread in the open, at least and at most.
const HALF_WIDTHS: (f32, f32) = (0.6, 3.0);
/// How fast the lane narrows ahead of a gap, in tiles sideways for each tile along.
const TAPER: f32 = 0.5;
const PROBE: f32 = 0.1;

/// Half a cache line, holding all that a runner needs.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
struct Sample {
    tight: Vec2,
    wide: Vec2,
    /// Sideways. It shrinks in a bend, to nothing in a hairpin, so that a runner never jumps across the path.
    across: Vec2,
    /// The floor against `across`, and with it.
    room: [f32; 2],
}

/// The road at one distance along it: a [`Sample`]'s eight numbers, blended between two.
#[derive(Clone, Copy, Default)]
pub struct CrossSection {
    middles: f32x4,
    sides: f32x4,
    per_half_width: f32,
}

impl CrossSection {
    /// Where four runners would stand if there were no walls.
    #[inline]
    pub fn place_four(sections: &[Self; LANES], offset: f32x4, turn_radius: f32x4, body_radius: f32x4) -> Vec2x4 {
        let [tight_x, tight_y, wide_x, wide_y] = f32x4::transpose(sections.each_ref().map(|it| it.middles));
        let [across_x, across_y, against, with] = f32x4::transpose(sections.each_ref().map(|it| it.sides));
        let (tight, wide) = (Vec2x4 { x: tight_x, y: tight_y }, Vec2x4 { x: wide_x, y: wide_y });
        let wideness = clamp((turn_radius - TIGHT_TURN) * (1.0 / (WIDE_TURN - TIGHT_TURN)), f32x4::ZERO, f32x4::ONE);
        let room = offset.simd_gt(f32x4::ZERO).select(with, against) - body_radius.fast_min(MAX_RADIUS.into());
        let room = room.fast_max(f32x4::ZERO);
        // Scaled rather than cut off, so that a column keeps its order through a gap.
        let scale = (room * f32x4::of(sections.each_ref().map(|it| it.per_half_width))).fast_min(f32x4::ONE);
        let aside = (offset.abs() * scale).fast_min(room).copysign(offset);
        tight + (wide - tight) * wideness + Vec2x4 { x: across_x, y: across_y } * aside
    }
}

#[derive(Clone, Debug)]
pub(super) struct Lane {
    pub centres: Vec<Vec2>,
    pub spacing: f32,
    per_tile: f32,
    per_half_width: f32,
    samples: Vec<Sample>,
    /// Sorted, for a binary search.
    covered: Vec<[i32; 2]>,
}

impl Lane {
    pub fn new(map: &Map, path: &[Vec2], length: f32, jitter: f32, budget: &mut u64) -> Result<Lane, RouteError> {
        let gaps = (length / SPACING) as usize + 1;
        let half_width = jitter.clamp(HALF_WIDTHS.0, HALF_WIDTHS.1);
        spend(budget, gaps as u64 * SAMPLE_COST * (half_width / HALF_WIDTHS.0) as u64)?;
        let spacing = (length / gaps as f32).max(1e-6);
        let mut lane = Lane {
            centres: evenly_spaced(path, gaps, spacing),
            spacing,
            per_tile: 1.0 / spacing,
            per_half_width: 1.0 / half_width,
            samples: Vec::new(),
            covered: Vec::new(),
        };
        lane.samples = (0..=gaps).map(|index| lane.sample_at(map, index, half_width)).collect();
        lane.taper();
        lane.covered = lane.tiles_under(map, half_width);
        Ok(lane)
    }

    #[inline]
    pub fn centre(&self, along: f32) -> Vec2 {
        let (index, share) = self.locate(along);
        blend(self.centres[index], self.centres[index + 1], share)
    }

    #[inline]
    pub fn prefetch_centre(&self, along: f32) {
        prefetch(&self.centres, (along * self.per_tile) as i32 as usize);
    }

    #[inline]
    pub fn prefetch_place(&self, along: f32) {
        let index = (along * self.per_tile) as i32 as usize;
        [index, index.wrapping_add(1)].into_iter().for_each(|index| prefetch(&self.samples, index));
    }

    #[inline]
    pub fn nearest_sample(&self, along: f32) -> Vec2 {
        let (index, share) = self.locate(along);
        self.centres[index + usize::from(share > 0.5)]
    }

    #[inline]
    pub fn tangent(&self, along: f32) -> Vec2 {
        let ([a, b], share) = self.samples_around(along);
        -blend(a.across, b.across, share).perp()
    }

    #[inline]
    pub fn cross_section(&self, along: f32) -> CrossSection {
        let (pair, share) = self.samples_around(along);
        let [a, b] = pair.map(|it| {
            [[it.tight.x, it.tight.y, it.wide.x, it.wide.y], [it.across.x, it.across.y, it.room[0], it.room[1]]]
                .map(f32x4::from_array)
        });
        let [middles, sides] = [0, 1].map(|half| a[half] + (b[half] - a[half]) * share);
        CrossSection { middles, sides, per_half_width: self.per_half_width }
    }

    #[inline]
    pub fn place(&self, along: f32, offset: f32, turn_radius: f32, body_radius: f32) -> Vec2 {
        let sections = [self.cross_section(along); LANES];
        CrossSection::place_four(&sections, offset.into(), turn_radius.into(), body_radius.into()).rows()[0]
    }

    pub fn project(&self, at: Vec2, near_along: f32) -> f32 {
        const LOOK: usize = 8;
        let (mut best, mut share) = self.locate(near_along);
        let mut least = f32::INFINITY;
        loop {
            let from = best;
            for index in std::iter::once(from).chain(from.saturating_sub(LOOK)..from + LOOK + 1) {
                let Some(&[a, b]) = self.centres.get(index..index + 2) else { break };
                let closest = closest_share(a, b, at);
                let distance = blend(a, b, closest).distance_squared(at);
                if distance < least {
                    (best, share, least) = (index, closest, distance);
                }
            }
            if best == from {
                return (best as f32 + share) * self.spacing;
            }
        }
    }

    pub fn covers(&self, tile: IVec2) -> bool {
        self.covered.binary_search(&tile.to_array()).is_ok()
    }

    #[inline]
    fn samples_around(&self, along: f32) -> ([&Sample; 2], f32) {
        let (index, share) = self.locate(along);
        let pair = &self.samples[index..index + 2];
        ([&pair[0], &pair[1]], share)
    }

    /// The sample before a distance, and the share of the way to the next.
    #[inline]
    fn locate(&self, along: f32) -> (usize, f32) {
        let place = along * self.per_tile;
        let index = (place as i32).clamp(0, self.centres.len() as i32 - 2);
        (index as usize, (place - index as f32).clamp(0.0, 1.0))
    }

    fn sample_at(&self, map: &Map, index: usize, half_width: f32) -> Sample {
        let (centre, along) = (self.centres[index], index as f32 * self.spacing);
        let to_an_end = index.min(self.centres.len() - 1 - index) as f32 * self.spacing;
        // The mean of a stretch of the path rounds its corner, and leaves a straight where it is.
        let rounded = |radius: f32| {
            let pull = |share: f32| self.centre(along + share * radius.min(to_an_end)) - centre;
            let shift = [-0.8, -0.4, 0.4, 0.8].map(pull).into_iter().sum::<Vec2>() / 5.0;
            map.slide(centre, shift, MIN_RADIUS)
        };
        let stretch = (WIDE_TURN + WIDE_TURN.min(to_an_end)).min((self.centres.len() - 1) as f32 * self.spacing);
        let forward = (self.centre(along + WIDE_TURN) - self.centre(along - WIDE_TURN)) / stretch;
        let (wide, across) = (rounded(WIDE_TURN), forward.clamp_length_max(1.0).perp());
        let probes = ((half_width + MAX_RADIUS) / PROBE) as u32 + 2;
        let room = [-across, across].map(|side| {
            let step = side.normalize_or_zero() * PROBE;
            (1..=probes).take_while(|&i| map.is_floor(tile_of(wide + step * (i as f32 - 0.5)))).count() as f32 * PROBE
        });
        Sample { tight: rounded(TIGHT_TURN), wide, across, room }
    }

    fn taper(&mut self) {
        let count = self.samples.len();
        let forward_then_back = (1..count).map(|i| (i - 1, i)).chain((1..count).rev().map(|i| (i, i - 1)));
        for (from, to) in forward_then_back {
            for side in 0..2 {
                let most = self.samples[from].room[side] + TAPER * self.spacing;
                self.samples[to].room[side] = self.samples[to].room[side].min(most);
            }
        }
    }

    fn tiles_under(&self, map: &Map, half_width: f32) -> Vec<[i32; 2]> {
        const REMEMBERED: usize = 16;
        let lines = (half_width / SPACING) as i32 + 1;
        let mut tiles = Vec::new();
        for along in (0..self.samples.len()).map(|index| index as f32 * self.spacing) {
            for offset in (-lines..=lines).map(|line| half_width * line as f32 / lines as f32) {
                let tile = tile_of(self.place(along, offset, TIGHT_TURN, 0.0));
                if map.is_floor(tile) && !tiles.iter().rev().take(REMEMBERED).any(|seen| *seen == tile.to_array()) {
                    tiles.push(tile.to_array());
                }
            }
        }
        tiles.sort_unstable();
        tiles.dedup();
        tiles
    }
}

/// Unlike `Vec2::lerp`, this leaves a coordinate that both ends share exactly as it is.
#[inline]
fn blend(a: Vec2, b: Vec2, share: f32) -> Vec2 {
    a + (b - a) * share
}

fn evenly_spaced(path: &[Vec2], gaps: usize, spacing: f32) -> Vec<Vec2> {
    let mut points = Vec::with_capacity(gaps + 1);
    let mut walked = 0.0;
    for leg in path.windows(2) {
        let length = f64::from(leg[0].distance(leg[1]));
        while points.len() < gaps {
            let into_leg = points.len() as f64 * f64::from(spacing) - walked;
            if into_leg >= length {
                break;
            }
            points.push(blend(leg[0], leg[1], (into_leg / length) as f32));
        }
        walked += length;
    }
    points.resize(gaps + 1, path[path.len() - 1]);
    points
}
