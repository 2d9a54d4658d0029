//! What a kind of tower does to each stream of a forecast, wherever it stands, and what puts it out.

use super::forecast::{Forecast, PerStream, Stream};
use super::output::{Fighter, Tallies, cycle_of};
use super::tower_sites::Coverage;
use crate::content::{Buff, KindId, Level};
use crate::play::bot::perception::silences;

/// Towers hold fire for a convert. With this many foes a second, those that it shields undo half its worth.
const SHIELDED_FLOW: f32 = 30.0;

pub(super) struct Candidate {
    pub kind: KindId,
    pub range: f32,
    /// Its harm a second.
    pub rates: PerStream,
    /// The two figures of [`Fighter::hindrance`].
    pub delays: PerStream,
    pub gains: PerStream,
    pub burns: bool,
    pub hinders: bool,
    /// Its radius, and what it multiplies a gun's harm by.
    pub aura: Option<(f32, f32)>,
}

impl Candidate {
    pub fn new(level: &Level, forecast: &Forecast, id: KindId, boons: &[&Buff], tallies: Tallies) -> Candidate {
        let kind = &level[id];
        let weapon = kind.gun.as_ref().map(|gun| &level[gun.weapon]);
        let fighter = Fighter::tower(level, id, boons, tallies);
        let (range, [mut rates, mut delays, mut gains]) = (fighter.range(), [[0.0; _]; 3]);
        let converts = weapon.map_or(0.0, |it| it.convert.min(1.0));
        for (place, stream) in forecast.streams.iter().enumerate() {
            let Some(target) = stream.profile(level, 0.7 * range) else { continue };
            // It cannot take more than comes by.
            let most = (stream.flow() + 1.0) * stream.health * 1.5;
            let rate = fighter.harm_rate(target) / (1.0 + converts * forecast.flow_of(stream.wave) / SHIELDED_FLOW);
            rates[place] = if stream.flow() > 0.0 { rate.min(most) } else { rate };
            (delays[place], gains[place]) = fighter.hindrance(target, stream.speed);
        }
        let aura = kind.aura.map(|aura| {
            let boost = level[aura.buff].boost;
            (aura.radius, boost.damage * boost.rate * boost.range.sqrt())
        });
        let (burns, hinders) = (weapon.is_some_and(|it| it.burn.is_some()), gains.iter().any(|&gain| gain > 0.0));
        Candidate { kind: id, range, rates, delays, gains, burns, hinders, aura }
    }
}

/// A stream whose members put out the towers near them.
pub(super) struct Silence {
    pub by: Stream,
    pub radius: f32,
    /// The share of the time that one of them keeps a tower out for, while it is near.
    share: f32,
}

impl Silence {
    pub fn in_forecast(level: &Level, forecast: &Forecast) -> Vec<Silence> {
        let of_stream = |&by: &Stream| {
            let kind = &level[by.kind];
            let (radius, seconds) = silences(level, kind)?;
            Some(Silence { by, radius, share: (seconds / cycle_of(kind)).min(0.9) })
        };
        forecast.streams.iter().filter_map(of_stream).collect()
    }

    /// The share of the wave for which a tower is lit. In a `heap` there is none left to shoot the silencer.
    pub fn share_awake(&self, coverage: &Coverage, heap: usize) -> f32 {
        let near = coverage.covers(self.by.route, self.radius) / self.by.speed;
        let lives_on = (heap as f32 + 2.0) / (heap as f32 + 6.0);
        1.0 - self.share * lives_on * (self.by.count * near / (self.by.seconds + near + 5.0)).min(1.0)
    }
}
