//! What a tower would add at a site, judged against the next few waves as the wave preview shows them.

use glam::Vec2;

use super::BotContext;
use super::weapon_value::{TargetProfile, harm_rate};
use crate::content::{KindId, Level, RouteId};
use crate::map::{centre_of, tile_of};

/// Each of the next waves counts for this much.
const FORESIGHT: [f32; 4] = [1.0, 0.8, 0.6, 0.4];
const MAX_SAMPLES: usize = 300;
const MOST_SITES: usize = 250;
const MOST_STREAMS: usize = 24;
const LONGEST_SIGHT: f32 = 14.0;
/// How many tiles from a road a site may be.
const ROADSIDE: i32 = 3;

/// A point on the enemy's way. `road` is its route, or else the ground round the warden, where hunters come.
struct RoadSample {
    at: Vec2,
    road: usize,
    length: f32,
}

/// The stretches of road that can be seen from a place.
#[derive(Default)]
pub(super) struct Coverage {
    pub at: Vec2,
    /// The distance to each, its road and its length, nearest first.
    stretches: Vec<(f32, usize, f32)>,
}

impl Coverage {
    fn covers(&self, road: usize, range: f32) -> f32 {
        let in_range = self.stretches.iter().take_while(|stretch| stretch.0 < range);
        in_range.filter(|stretch| stretch.1 == road).map(|stretch| stretch.2).sum()
    }
}

pub(super) struct SiteMap {
    samples: Vec<RoadSample>,
    pub sites: Vec<Coverage>,
}

impl SiteMap {
    pub fn new(ctx: BotContext) -> SiteMap {
        let level = ctx.level;
        let spacing = (level.routes.iter().map(|named| named.route.length).sum::<f32>() / MAX_SAMPLES as f32).max(1.0);
        let mut samples = Vec::new();
        for (road, route) in level.routes.iter().map(|named| &named.route).enumerate() {
            let stops = (0..(route.length / spacing) as u32).map(|stop| route.centre((stop as f32 + 0.5) * spacing));
            samples.extend(stops.map(|at| RoadSample { at, road, length: spacing }));
        }
        let yard =
            square(2).map(|offset| ctx.at + offset.as_vec2() * 2.5).filter(|&at| level.map.connected(at, ctx.at));
        samples.extend(yard.map(|at| RoadSample { at, road: level.routes.len(), length: 0.5 }));

        let beside =
            samples.iter().flat_map(|sample| square(ROADSIDE).map(|offset| (tile_of(sample.at) + offset).to_array()));
        let mut tiles: Vec<[i32; 2]> = beside.collect();
        tiles.sort_unstable();
        tiles.dedup();
        tiles.retain(|&tile| {
            level.map.is_floor(tile.into()) && !level.routes.iter().any(|named| named.route.covers(tile.into()))
        });
        let mut site_map = SiteMap { samples, sites: Vec::new() };
        let spread_out = tiles.iter().step_by(tiles.len().div_ceil(MOST_SITES).max(1));
        site_map.sites = spread_out.map(|&tile| site_map.coverage(level, centre_of(tile.into()))).collect();
        site_map
    }

    pub fn coverage(&self, level: &Level, at: Vec2) -> Coverage {
        let seen = self
            .samples
            .iter()
            .filter(|sample| sample.at.distance(at) < LONGEST_SIGHT && !level.map.wall_near(at, sample.at));
        let mut stretches: Vec<_> = seen.map(|sample| (sample.at.distance(at), sample.road, sample.length)).collect();
        stretches.sort_by(|a, b| a.0.total_cmp(&b.0));
        Coverage { at, stretches }
    }
}

fn square(reach: i32) -> impl Iterator<Item = glam::IVec2> {
    (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| glam::ivec2(x, y)))
}

/// One kind of enemy on one road.
struct Stream {
    kind: KindId,
    road: usize,
    weight: f32,
    health: f32,
    company: f32,
    /// The firepower that already meets it.
    met_by: f32,
}

pub(super) struct Tower {
    pub row: usize,
    pub kind: KindId,
    pub coverage: Coverage,
}

pub(super) struct Defence<'a> {
    level: &'a Level,
    streams: Vec<Stream>,
    pub towers: Vec<Tower>,
    /// What each tower's gun is worth, which is what a tower that helps it multiplies.
    worths: Vec<f32>,
}

/// A kind of tower, with its harm a second against each stream.
pub(super) struct Candidate {
    pub kind: KindId,
    range: f32,
    rates: Vec<f32>,
}

impl<'a> Defence<'a> {
    pub fn new(ctx: BotContext<'a>, site_map: &SiteMap) -> Defence<'a> {
        /// The warden's own guns, in the units of `firepower`.
        const UNAIDED: f32 = 60.0;
        let (level, actors) = (ctx.level, &ctx.sim.world().actors);
        let rows = (0..actors.len()).filter(|&row| ctx.sim.is_tower(row)).take(MOST_SITES);
        let towers = rows
            .map(|row| Tower {
                row,
                kind: actors.tags.kind[row],
                coverage: site_map.coverage(level, actors.body.at[row]),
            })
            .collect();
        let mut defence = Defence { level, streams: streams(ctx, UNAIDED), towers, worths: Vec::new() };
        let guns: Vec<Candidate> = defence.towers.iter().map(|tower| defence.candidate(tower.kind)).collect();
        for (tower, gun) in defence.towers.iter().zip(&guns) {
            for (stream, rate) in defence.streams.iter_mut().zip(&gun.rates) {
                stream.met_by += firepower(*rate, tower.coverage.covers(stream.road, gun.range));
            }
        }
        defence.worths =
            defence.towers.iter().zip(&guns).map(|(tower, gun)| defence.gun_worth(gun, &tower.coverage)).collect();
        defence
    }

    pub fn candidate(&self, kind: KindId) -> Candidate {
        let weapon = self.level[kind].gun.as_ref().map(|gun| &self.level[gun.weapon]);
        let rate = |stream: &Stream| {
            let (weapon, enemy) = (weapon?, &self.level[stream.kind]);
            let radius = enemy.body.map_or(0.0, |body| body.outline.half_size().x);
            let (left, company) = (stream.health, stream.company);
            Some(harm_rate(
                weapon,
                TargetProfile { health: enemy.health.as_ref()?, left, radius, distance: weapon.range * 0.7, company },
            ))
        };
        let rates = self.streams.iter().map(|stream| rate(stream).unwrap_or(0.0)).collect();
        Candidate { kind, range: weapon.map_or(0.0, |weapon| weapon.range), rates }
    }

    /// What a tower would be worth there: its own gun, and what it does for its neighbours.
    pub fn worth(&self, candidate: &Candidate, coverage: &Coverage) -> f32 {
        let (level, kind) = (self.level, &self.level[candidate.kind]);
        let neighbours = |radius: f32| -> f32 {
            let near = self
                .towers
                .iter()
                .zip(&self.worths)
                .filter(|(tower, _)| tower.coverage.at.distance(coverage.at) <= radius);
            near.map(|(_, worth)| worth).sum()
        };
        // Neither auras nor slowing add up, so a second one nearby is worth little.
        let rivals = |radius: f32, is_rival: &dyn Fn(KindId) -> bool| {
            let is_near = |tower: &&Tower| (0.1..1.5 * radius).contains(&tower.coverage.at.distance(coverage.at));
            1.0 + 3.0 * self.towers.iter().filter(is_near).filter(|tower| is_rival(tower.kind)).count() as f32
        };
        let slow_of = |kind: KindId| level[kind].gun.as_ref().and_then(|gun| level[gun.weapon].slow);
        let aura_worth = kind.aura.map_or(0.0, |aura| {
            let boost = level[aura.buff].boost;
            (boost.damage * boost.rate * boost.range - 1.0) * neighbours(aura.radius)
                / rivals(aura.radius, &|kind| level[kind].aura.is_some())
        });
        let slows = slow_of(candidate.kind).map_or(0.0, |slow| {
            let road_in_range = coverage.stretches.iter().take_while(|stretch| stretch.0 < candidate.range).count();
            let share = (1.0 - slow.to) * (road_in_range as f32 / 16.0).min(1.0) * 0.4;
            share * neighbours(candidate.range + 2.0) / rivals(candidate.range, &|kind| slow_of(kind).is_some())
        });
        self.gun_worth(candidate, coverage) + aura_worth + slows
    }

    /// Firepower is worth less against a stream that is already well met, which spreads it over roads and kinds.
    fn gun_worth(&self, gun: &Candidate, coverage: &Coverage) -> f32 {
        let (mut road, mut covered, mut worth) = (usize::MAX, 0.0, 0.0);
        for (stream, &rate) in self.streams.iter().zip(&gun.rates) {
            if stream.road != road {
                (road, covered) = (stream.road, coverage.covers(stream.road, gun.range));
            }
            let added = firepower(rate, covered);
            worth += stream.weight * added / (stream.met_by + added / 2.0);
        }
        worth
    }
}

/// A gun is busy for as long as a column passes, so more road in range helps less and less.
fn firepower(rate: f32, covered: f32) -> f32 {
    rate * covered.sqrt()
}

/// The weightiest streams of the next waves, in order of road.
fn streams(ctx: BotContext, met_by: f32) -> Vec<Stream> {
    let level = ctx.level;
    let mut streams: Vec<Stream> = Vec::new();
    let waves = (ctx.sim.world().waves.number..).zip(FORESIGHT).take_while(|&(number, _)| level.has_wave(number));
    for (batch, foresight) in
        waves.flat_map(|(number, foresight)| ctx.sim.batches(number).map(move |batch| (batch, foresight)))
    {
        let group = &level[batch.group];
        let route = ctx.sim.destination(group).map(|(route, _)| level.route_for(route, false));
        let (kind, road) = (group.kind, route.map_or(level.routes.len(), RouteId::index));
        if !level.is_hostile_group(group) {
            continue;
        }
        let (health, speed) =
            (level[kind].max_health(batch.health_scale), level[kind].speed.unwrap_or(0.0) * group.speed_scale);
        let urgency = if route.is_some() { speed.sqrt() } else { 0.3 };
        let weight = foresight * urgency * batch.count as f32 * health;
        let company =
            (4.0 * group.burst as f32 / (group.every * speed).max(0.05)).min(batch.count as f32 - 1.0).clamp(0.0, 25.0)
                * 0.7;
        match streams.iter_mut().find(|stream| (stream.kind, stream.road) == (kind, road)) {
            Some(stream) => {
                (stream.weight, stream.company) = (stream.weight + weight, stream.company.midpoint(company))
            }
            None => streams.push(Stream { kind, road, weight, health, company, met_by }),
        }
    }
    streams.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    streams.truncate(MOST_STREAMS);
    streams.sort_by_key(|stream| stream.road);
    streams
}
