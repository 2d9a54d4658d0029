//! What the coming waves hold, as the preview shows it: streams of one kind of enemy on one road.

use super::output::{Fighter, cycle_of};
use crate::content::{Action, Batch, Group, Kind, KindId, Level, Occasion, RouteId};
use crate::play::bot::weapon_value::{TargetProfile, boost_of};
use crate::sim::Sim;

/// Each of the next waves counts for this much.
const FORESIGHT: [f32; 5] = [1.0, 0.8, 0.6, 0.5, 0.4];
const MOST_STREAMS: usize = 40;
/// Seconds for which a summoner is expected to live.
const LIFETIME: f32 = 10.0;
/// How far a hunter is expected to come, in tiles.
const HUNT: f32 = 12.0;
/// The share of a wave for which the warden has a stream in his sights.
const WARDENS_TIME: f32 = 0.45;

/// A figure for each stream of a forecast.
pub(super) type PerStream = [f32; MOST_STREAMS];

#[derive(Clone, Copy)]
pub(super) struct Stream {
    pub kind: KindId,
    /// Of the waves to come, from 0.
    pub wave: usize,
    /// On foot or in the air. Without one they hunt.
    pub route: Option<RouteId>,
    pub count: f32,
    /// Of each, with its shield.
    pub health: f32,
    /// With its jumps.
    pub speed: f32,
    /// From the first to the last.
    pub seconds: f32,
    /// How much it matters that they get through, up to 1.
    pub stakes: f32,
    /// The share of its way that it does not skip by jumping ahead when it is hurt.
    pub walks: f32,
    /// Others that a blast at one of them would be of use against, within two tiles.
    company: f32,
}

pub(super) struct Forecast {
    /// The weightiest, in order of road.
    pub streams: Vec<Stream>,
    /// For each wave, what the waves before it will pay.
    pub income: Vec<f32>,
}

impl Forecast {
    pub fn tonight(sim: &Sim, first: u32) -> Forecast {
        Forecast::new(sim.level(), first, sim.seed(), &|group| sim.destination(group).map(|(route, _)| route))
    }

    /// `route_of` is the route that a group would take.
    pub fn new(level: &Level, first: u32, seed: u64, route_of: &dyn Fn(&Group) -> Option<RouteId>) -> Forecast {
        let (mut streams, mut income, mut earned) = (Vec::new(), Vec::new(), 0.0);
        for (wave, number) in (first..).take(FORESIGHT.len()).take_while(|&it| level.has_wave(it)).enumerate() {
            income.push(earned);
            earned += Forecast::pay_of(level, number, seed);
            let batches = level.drawn_batches(number, seed).filter(|batch| level.is_hostile_group(&level[batch.group]));
            for batch in batches.filter(|batch| batch.count > 0).take(MOST_STREAMS) {
                add_batch(level, batch, wave, route_of(&level[batch.group]), &mut streams);
            }
        }
        while streams.len() > MOST_STREAMS {
            let lightest = (0..streams.len()).min_by(|&a, &b| streams[a].bulk().total_cmp(&streams[b].bulk()));
            streams.swap_remove(lightest.unwrap_or(0));
        }
        for place in 0..streams.len() {
            let (stream, own) = (streams[place], streams[place].crowding(level));
            let is_beside = |it: &&Stream| (it.wave, it.route) == (stream.wave, stream.route);
            let others = streams.iter().filter(is_beside).map(|it| it.crowding(level)).sum::<f32>() - own;
            // A blast at another of the column may catch this stream too.
            streams[place].company = own + 0.5 * others.min(own);
        }
        streams.sort_by_key(|stream| stream.route);
        Forecast { streams, income }
    }

    /// How many of a wave come by in a second.
    pub fn flow_of(&self, wave: usize) -> f32 {
        self.streams.iter().filter(|stream| stream.wave == wave).map(Stream::flow).sum()
    }

    pub fn pay_of(level: &Level, wave: u32, seed: u64) -> f32 {
        let batches = level.drawn_batches(wave, seed).filter(|batch| level.is_hostile_group(&level[batch.group]));
        level.wave_reward(wave) as f32 + batches.map(|batch| level.batch_bounty(batch) as f32).sum::<f32>()
    }

    /// What a warden with these guns could take from each stream.
    pub fn wardens_harm(&self, level: &Level, guns: &[Fighter]) -> PerStream {
        let mut harm = [1.0; _];
        for (harm, stream) in harm.iter_mut().zip(&self.streams) {
            let rate =
                |gun: &Fighter| stream.profile(level, 5.0).map_or(0.0, |it| gun.harm_rate(it.within(gun.range())));
            let best =
                |runs_dry: bool| guns.iter().filter(|gun| gun.runs_dry == runs_dry).map(rate).fold(0.0, f32::max);
            // Ammunition lasts for a part of the time.
            let (endless, better) = (best(false), best(true));
            *harm += (endless + 0.35 * (better - endless).max(0.0)) * WARDENS_TIME * stream.lasts(level);
        }
        harm
    }

    /// Over those to come, by their health.
    pub fn mean(&self, of: impl Fn(&Stream) -> f32) -> f32 {
        let whole: f32 = self.streams.iter().map(Stream::bulk).sum();
        self.streams.iter().map(|stream| stream.bulk() * of(stream)).sum::<f32>() / whole.max(1.0)
    }
}

/// The batch itself, and all that it bursts into, raises or becomes.
fn add_batch(level: &Level, batch: Batch, wave: usize, route: Option<RouteId>, streams: &mut Vec<Stream>) {
    let group = &level[batch.group];
    let seconds = group.every * ((batch.count - 1) / group.burst.max(1)) as f32;
    // Support stops when the rest are gone.
    let share = if group.support { (30.0 / seconds.max(1.0)).min(1.0) } else { 1.0 };
    let (parent, count, seconds) = (&level[group.kind], batch.count as f32 * share, seconds * share);
    let kinds = [(group.kind, 1.0)].into_iter().chain(offspring(level, parent));
    for (id, each) in kinds.filter(|&(id, _)| level[id].health.is_some()) {
        let (kind, count) = (&level[id], count * each);
        let max = kind.max_health(batch.health_scale);
        let lives = count * kind.escape_cost as f32 / level.lives.max(1) as f32;
        streams.push(Stream {
            kind: id,
            wave,
            route,
            count,
            health: (max + kind.health.as_ref().map_or(0.0, |health| health.scaled_shield(max))).max(1e-3),
            speed: (pace(level, kind) * group.speed_scale).max(0.2),
            seconds: if each > 1.0 { seconds + LIFETIME / 2.0 } else { seconds },
            walks: 1.0 / (1.0 + skips(level, kind) / 12.0),
            company: 0.0,
            stakes: if route.is_some() { lives.clamp(0.05, 1.0).sqrt() } else { 0.3 },
        });
    }
}

fn offspring<'a>(level: &'a Level, kind: &'a Kind) -> impl Iterator<Item = (KindId, f32)> + 'a {
    let rounds = (LIFETIME / cycle_of(kind)).min(4.0);
    let raised = kind.abilities.iter().flat_map(|ability| &ability.actions).map(move |action| (action, rounds));
    let of_traits = kind.traits.iter().flat_map(|&buff| &level[buff].reactions[Occasion::Death as usize]);
    let left = kind.on_death.iter().chain(of_traits).map(|action| (action, 1.0));
    let spawned = raised.chain(left).filter_map(|(action, times)| match *action {
        Action::Spawn { kind, count, .. } | Action::Raise { kind, count, .. } => Some((kind, count as f32 * times)),
        _ => None,
    });
    spawned.chain(kind.later_forms().map(|form| (form, 1.0))).take(4)
}

fn jumps<'a>(actions: impl Iterator<Item = &'a Action>) -> f32 {
    actions.map(|action| if let Action::Teleport(tiles) = *action { tiles } else { 0.0 }).sum()
}

fn pace(level: &Level, kind: &Kind) -> f32 {
    let jumps = jumps(kind.abilities.iter().flat_map(|ability| &ability.actions));
    kind.speed.unwrap_or(0.0) * boost_of(level, &kind.traits).speed + jumps / cycle_of(kind)
}

/// The tiles that it jumps in all, on being hurt.
fn skips(level: &Level, kind: &Kind) -> f32 {
    let traits = kind.traits.iter().map(|&buff| &level[buff]);
    let flinches = traits.map(|buff| 10.0 * buff.chance * jumps(buff.reactions[Occasion::Hurt as usize].iter()));
    jumps(kind.phases.iter().flat_map(|phase| &phase.actions)) + flinches.sum::<f32>()
}

impl Stream {
    pub fn foresight(&self) -> f32 {
        FORESIGHT[self.wave]
    }

    fn bulk(&self) -> f32 {
        self.foresight() * self.stakes * self.count * self.health
    }

    /// How many come by in a second.
    pub fn flow(&self) -> f32 {
        (self.count - 1.0).max(0.0) / self.seconds.max(1.0)
    }

    /// Seconds from the first setting out to the last getting there.
    pub fn lasts(&self, level: &Level) -> f32 {
        self.seconds + self.route.map_or(HUNT, |id| level[id].route.length) / self.speed
    }

    /// Others of its own within two tiles.
    fn crowding(&self, level: &Level) -> f32 {
        let width = self.route.map_or(3.0, |id| 2.0 * level[id].route.jitter + 0.5);
        (3.2 * self.flow() / self.speed * (3.0 / width).min(1.0)).min(self.count - 1.0).clamp(0.0, 60.0)
    }

    pub fn profile<'a>(&self, level: &'a Level, distance: f32) -> Option<TargetProfile<'a>> {
        let alone = TargetProfile::of(level, self.kind, self.health, distance)?;
        Some(TargetProfile { company: self.company, flow: self.flow(), ..alone })
    }
}
