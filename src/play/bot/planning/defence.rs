//! The towers that stand, and what another would add to them.
//!
//! A stream's load is its health over all that the defence could take from it. Harm is worth most against the streams
//! and the waves with the greatest load, so each purchase goes to the weakest point, and the towers come out mixed.

use glam::Vec2;

use super::forecast::{Forecast, PerStream};
use super::output::{Fighter, Tallies};
use super::tower_sites::{Coverage, MOST_SITES, SiteMap};
use super::tower_value::{Candidate, Silence};
use crate::content::{Buff, Holder, KindId, Level};
use crate::play::bot::context::BotContext;
use crate::play::bot::station::tether;

/// The warden's guns, in the money that would buy towers as good.
const WARDENS_WORTH: f32 = 400.0;

pub(super) struct Tower {
    pub row: usize,
    pub candidate: Candidate,
    pub coverage: Coverage,
    /// What its gun takes from each stream, before any aura.
    pub harm: PerStream,
}

pub(super) struct Defence<'a> {
    level: &'a Level,
    forecast: Forecast,
    pub towers: Vec<Tower>,
    /// What every tower has.
    boons: Vec<&'a Buff>,
    tallies: Tallies,
    /// Where the warden must stay, and how near him a tower, if it would otherwise sleep.
    tether: Option<(Vec2, f32)>,
    /// What the warden could take from each stream, and what all could.
    wardens_harm: PerStream,
    capacity: PerStream,
    weights: PerStream,
    silences: Vec<Silence>,
}

impl<'a> Defence<'a> {
    pub fn new(ctx: BotContext<'a>, site_map: &SiteMap) -> Defence<'a> {
        let (sim, level, world) = (ctx.sim, ctx.level, ctx.sim.world());
        let forecast = Forecast::tonight(sim, world.waves.number);
        let rows = (0..world.actors.len()).filter(|&row| sim.is_tower(row)).take(MOST_SITES);
        let (tallies, boons) = (Tallies::expected(level, rows.clone().count()), ctx.held_by(Holder::Warden));
        let warden = &level[world.actors.tags.kind[ctx.row]];
        let guns =
            ctx.player.guns.iter().map(|gun| Fighter::new(level, warden, Some(&level[gun.weapon]), &boons, tallies));
        let wardens_harm = forecast.wardens_harm(level, &guns.collect::<Vec<_>>());
        let mut defence = Defence {
            level,
            silences: Silence::in_forecast(level, &forecast),
            forecast,
            towers: Vec::new(),
            boons: ctx.held_by(Holder::Towers),
            tallies,
            tether: tether(ctx),
            wardens_harm,
            capacity: wardens_harm,
            weights: [0.0; _],
        };
        for row in rows {
            let candidate = defence.candidate(world.actors.tags.kind[row]);
            let coverage = site_map.coverage(level, world.actors.body.at[row]);
            let harm = defence.guns_harm(&candidate, &coverage);
            defence.towers.push(Tower { row, candidate, coverage, harm });
        }
        for tower in &defence.towers {
            let harm = defence.harm(&tower.candidate, &tower.coverage);
            defence.capacity.iter_mut().zip(harm).for_each(|(sum, harm)| *sum += harm);
        }
        let invested: f32 = defence.towers.iter().map(|tower| world.actors.record.paid[tower.row] as f32).sum();
        defence.weigh(WARDENS_WORTH + invested);
        defence
    }

    /// A later wave will be met with more money, so it is less of a danger than its figures say.
    fn weigh(&mut self, wealth: f32) {
        let streams = &self.forecast.streams;
        let load = |place: usize| {
            let stream = &streams[place];
            let growth = 1.0 + self.forecast.income[stream.wave] / wealth;
            (stream.count * stream.health / (self.capacity[place] * growth)).min(20.0)
        };
        for (place, stream) in streams.iter().enumerate() {
            let of_wave: f32 = (0..streams.len()).filter(|&other| streams[other].wave == stream.wave).map(load).sum();
            self.weights[place] = stream.foresight() * load(place) * (stream.stakes * load(place) + 0.5 * of_wave);
        }
        let whole = self.weights.iter().sum::<f32>().max(1e-9);
        self.weights.iter_mut().for_each(|weight| *weight /= whole);
    }

    pub fn candidate(&self, kind: KindId) -> Candidate {
        Candidate::new(self.level, &self.forecast, kind, &self.boons, self.tallies)
    }

    /// About the share by which the defence would be stronger, with this much more harm to each stream.
    pub fn worth(&self, more: impl Fn(usize) -> f32) -> f32 {
        let each = (0..self.forecast.streams.len()).map(|place| {
            let more = more(place);
            self.weights[place] * more / (self.capacity[place] + 0.5 * more).max(1.0)
        });
        each.sum()
    }

    /// What a tower there would take from each stream: with its own gun, and by what it does for its neighbours.
    pub fn harm(&self, candidate: &Candidate, coverage: &Coverage) -> PerStream {
        let mut harm = self.guns_harm(candidate, coverage);
        let others = || self.towers.iter().filter(|tower| tower.coverage.at != coverage.at);
        let distance = |tower: &Tower| tower.coverage.at.distance(coverage.at);
        // How much of its ground it shares with another.
        let overlap =
            |tower: &Tower| (1.2 - 1.5 * distance(tower) / (candidate.range + tower.candidate.range)).clamp(0.0, 1.0);
        // Neither burns, slows nor marks add up, so a second on the same ground is worth little.
        let rivals = |is_rival: fn(&Candidate) -> bool| -> f32 {
            others().filter(|tower| is_rival(&tower.candidate)).map(overlap).sum()
        };
        let aura = self.aura_gain_at(coverage, None);
        let kept = if candidate.burns { 1.0 / (1.0 + 0.5 * rivals(|it| it.burns)) } else { 1.0 };
        harm.iter_mut().for_each(|harm| *harm *= aura * kept);

        if candidate.hinders {
            let alone = 1.0 / (1.0 + 2.5 * rivals(|it| it.hinders));
            for (place, stream) in self.forecast.streams.iter().enumerate() {
                let covered = coverage.covers(stream.route, candidate.range);
                let delay = candidate.delays[place] * (covered + 3.0).min(2.0 * covered) / stream.speed;
                let gain = candidate.gains[place] * (covered / 10.0).min(1.0);
                let helped = others()
                    .filter(|tower| tower.harm[place] > 0.0)
                    .map(|tower| overlap(tower) * (delay * tower.candidate.rates[place] + gain * tower.harm[place]));
                let wardens = self.wardens_harm[place] * (delay / stream.lasts(self.level) + 0.3 * gain);
                harm[place] += alone * (helped.sum::<f32>() + wardens);
            }
        }
        if let Some((radius, gain)) = candidate.aura {
            for tower in others().filter(|tower| distance(tower) <= radius) {
                let more = (gain - self.aura_gain_at(&tower.coverage, Some(coverage))).max(0.0);
                // There will be more towers round it in time.
                harm.iter_mut().zip(tower.harm).for_each(|(harm, helped)| *harm += 1.2 * more * helped);
            }
        }
        harm
    }

    /// The best that the auras of towers give there, leaving one out.
    fn aura_gain_at(&self, site: &Coverage, without: Option<&Coverage>) -> f32 {
        let gains = self.towers.iter().filter_map(|tower| {
            let ((radius, gain), at) = (tower.candidate.aura?, tower.coverage.at);
            (at != site.at && without.is_none_or(|it| it.at != at) && at.distance(site.at) <= radius).then_some(gain)
        });
        gains.fold(1.0, f32::max)
    }

    fn guns_harm(&self, candidate: &Candidate, coverage: &Coverage) -> PerStream {
        let (mut harm, mut road, mut covered) = ([0.0; _], None, 0.0);
        let heap = |radius: f32| {
            self.towers.iter().filter(|it| (0.1..radius).contains(&it.coverage.at.distance(coverage.at))).count()
        };
        let on_this_ground = heap(7.0) as f32;
        let tended =
            self.tether.map_or(1.0, |(post, reach)| (1.5 - post.distance(coverage.at) / reach).clamp(0.15, 1.0));
        for (place, stream) in self.forecast.streams.iter().enumerate() {
            if road.replace(stream.route) != Some(stream.route) {
                covered = coverage.covers(stream.route, candidate.range);
            }
            // With little road in sight it stands idle in each gap of the column.
            let seconds = stream.seconds * covered / (covered + 4.0) + covered / stream.speed;
            // Of those that jump ahead, the towers of one ground meet only a part between them.
            let met = stream.walks + (1.0 - stream.walks) / (1.0 + 0.5 * on_this_ground);
            harm[place] = candidate.rates[place] * seconds * met * tended;
        }
        for silence in &self.silences {
            let awake = silence.share_awake(coverage, heap(silence.radius));
            let of_wave = harm.iter_mut().zip(&self.forecast.streams).filter(|(_, it)| it.wave == silence.by.wave);
            of_wave.for_each(|(harm, _)| *harm *= awake);
        }
        harm
    }
}
