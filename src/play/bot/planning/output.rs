//! All the harm that an actor does in a second: with its gun, with its abilities, and by what its buffs set off.

use crate::content::{Action, Boost, Buff, Components, Kind, KindId, Level, Occasion, Tally, Weapon};
use crate::play::bot::weapon_value::{Firing, TargetProfile};

/// Seconds that an ally who never dies is of use for.
const LONGEST_SERVICE: f32 = 90.0;
/// The share of its time that an ally has a foe in reach.
const ALLYS_TIME: f32 = 0.45;

/// What buffs that grow may be expected to grow with.
#[derive(Clone, Copy)]
pub(super) struct Tallies {
    pub towers: u32,
    pub mourners: f32,
}

impl Tallies {
    pub fn expected(level: &Level, towers: usize) -> Tallies {
        let is_mourner = |kind: KindId| level[kind].components.contains(Components::HOSTAGE);
        let placed = level.place.iter().filter(|it| is_mourner(it.kind)).count() as f32;
        let sent: f32 = level.groups.iter().filter(|it| is_mourner(it.kind)).map(|it| it.count as f32).sum();
        // They are saved part of the way through the night, and a later night may have some where this has none.
        Tallies { towers: towers as u32 + 1, mourners: 0.4 + 0.5 * (placed + sent).min(8.0) }
    }

    pub fn boost_of(self, buffs: &[&Buff]) -> Boost {
        let grown = |buff: &Buff| {
            buff.knacks.grows.map_or(buff.boost, |growth| {
                buff.boost.grown(growth.steps(match growth.with {
                    Tally::Graveyard => 150,
                    Tally::Mourners => self.mourners.round() as u32,
                    Tally::Corpses => 12,
                    Tally::Towers => self.towers,
                    Tally::Money => 70,
                }))
            })
        };
        buffs.iter().fold(Boost::NONE, |boost, buff| boost.and(grown(buff)))
    }
}

/// An actor with some buffs, and perhaps a gun.
pub(super) struct Fighter<'a> {
    level: &'a Level,
    kind: &'a Kind,
    buffs: Vec<&'a Buff>,
    tallies: Tallies,
    pub boost: Boost,
    pub firing: Option<Firing>,
    pub runs_dry: bool,
}

impl<'a> Fighter<'a> {
    /// It has its kind's traits as well as the `boons`.
    pub fn new(
        level: &'a Level,
        kind: &'a Kind,
        weapon: Option<&Weapon>,
        boons: &[&'a Buff],
        tallies: Tallies,
    ) -> Self {
        let buffs: Vec<_> = kind.traits.iter().map(|&buff| &level[buff]).chain(boons.iter().copied()).collect();
        let boost = tallies.boost_of(&buffs);
        let firing = weapon.map(|weapon| Firing::new(level, weapon, boost, &buffs));
        Fighter { level, kind, buffs, tallies, boost, firing, runs_dry: weapon.is_some_and(|it| it.ammo.is_some()) }
    }

    pub fn tower(level: &'a Level, kind: KindId, boons: &[&'a Buff], tallies: Tallies) -> Self {
        Fighter::new(level, &level[kind], level[kind].gun.as_ref().map(|gun| &level[gun.weapon]), boons, tallies)
    }

    /// How far off it does its harm.
    pub fn range(&self) -> f32 {
        let reach = |action: Action| match action {
            Action::Blast(weapon) => self.level[weapon].splash,
            Action::Raise { radius, .. } | Action::Burst { radius, .. } | Action::Afflict { radius, .. } => radius,
            _ => 0.0,
        };
        self.firing.map_or_else(|| self.abilities().map(reach).fold(0.0, f32::max), |firing| firing.range)
    }

    fn abilities(&self) -> impl Iterator<Item = Action> {
        self.kind.abilities.iter().flat_map(|ability| &ability.actions).copied()
    }

    pub fn harm_rate(&self, target: TargetProfile) -> f32 {
        let shot = self.firing.map_or(0.0, |firing| firing.harm_rate(target));
        let mut rate = self.abilities().map(|it| self.harm_of(it, target, shot)).sum::<f32>() / cycle_of(self.kind);
        self.each_reaction(target, shot, &mut |action, times| rate += times * self.harm_of(action, target, shot));
        let bowls = self.buffs.iter().filter_map(|buff| buff.knacks.bowls);
        let bowled: f32 = bowls.map(|weapon| one_shot(&self.level[weapon], target)).sum();
        rate += bowled * self.boost.damage * shot / target.left * target.company / (target.company + 5.0);
        // What is saved up between waves, and in each lull, is a share of the time that it fires for.
        let banked: f32 = self.buffs.iter().map(|buff| buff.knacks.banks).sum();
        rate + shot * (1.0 + 0.6 * banked / (banked + 8.0))
    }

    /// Each action that its buffs set off, and how many times a second. `shot` is its gun's harm a second.
    pub fn each_reaction(&self, target: TargetProfile, shot: f32, act: &mut dyn FnMut(Action, f32)) {
        let dash = self.kind.control.as_ref().and_then(|control| control.dash);
        for buff in self.buffs.iter().filter(|buff| buff.actions().next().is_some()) {
            let plight = self.firing.map_or(0.0, |firing| firing.chance_of(buff.knacks.against));
            let occasions = [
                (Occasion::Hit, plight * self.firing.map_or(0.0, |firing| firing.hits_a_second(target))),
                (Occasion::Kill, plight * shot / target.left),
                (Occasion::Dash, dash.map_or(0.0, |dash| 1.0 / (dash.reload / self.boost.dash_rate + 1.5))),
                (Occasion::Hurt, 0.1),
                (Occasion::Hold, 0.04),
                (Occasion::Wave, 1.0 / 20.0),
                (Occasion::Rescue, self.tallies.mourners / 150.0),
                (Occasion::Escape, 0.02),
            ];
            for (occasion, times) in occasions {
                buff.reactions[occasion as usize].iter().for_each(|&action| act(action, times * buff.chance));
            }
        }
    }

    /// The health that an action takes from a stream of such targets.
    fn harm_of(&self, action: Action, target: TargetProfile, shot: f32) -> f32 {
        let level = self.level;
        match action {
            Action::Blast(weapon) | Action::Volley(weapon) => {
                0.6 * one_shot(&level[weapon], target) * self.boost.damage
            }
            // Corpses lie where the living no longer are.
            Action::Burst { weapon, count, .. } => {
                0.3 * count as f32 * one_shot(&level[weapon], target) * self.boost.damage
            }
            Action::Spawn { kind, count, .. } | Action::Raise { kind, count, .. } => {
                count as f32 * service_of(level, &level[kind], target)
            }
            Action::Buff { buff, seconds, .. } => {
                (level[buff].boost.damage * level[buff].boost.rate - 1.0) * shot * seconds
            }
            _ => 0.0,
        }
    }

    /// What it does for everyone's guns against a stream: the share by which it lengthens the stream's stay, and the
    /// share by which it adds to their harm.
    pub fn hindrance(&self, target: TargetProfile, speed: f32) -> (f32, f32) {
        // The share of a stream that so many hits a second get round to.
        let reached = |hits: f32| hits / (hits + target.flow + 0.3);
        let (mut delay, mut gain) = (0.0, 0.0);
        let mut slow = |to: f32, seconds: f32, hits: f32| {
            let kept = 1.0 - (1.0 - to) * reached(hits * seconds.min(3.0) / 2.0);
            delay += 1.0 / kept.max(0.1) - 1.0;
        };
        if let Some(firing) = self.firing {
            let hits = firing.hits_a_second(target);
            firing.slow.into_iter().for_each(|it| slow(it.to, it.seconds, hits));
            if !target.health.steadfast && firing.knockback > 0.0 {
                slow(0.0, firing.knockback / speed, 0.5 * hits);
            }
        }
        let mut mark = |action: Action, times: f32| match action {
            Action::Afflict { buff, seconds, radius } => {
                let (boost, hits) = (self.level[buff].boost, times * (1.0 + target.company * radius / 2.0));
                gain += (boost.harm - 1.0) * reached(hits);
                slow(boost.speed, seconds, hits);
            }
            Action::Blast(weapon) if let Some(it) = self.level[weapon].slow => {
                slow(it.to, it.seconds, times * (1.0 + target.company * self.level[weapon].splash / 2.0));
            }
            _ => {}
        };
        self.abilities().for_each(|action| mark(action, 1.0 / cycle_of(self.kind)));
        self.each_reaction(target, self.firing.map_or(0.0, |firing| firing.harm_rate(target)), &mut mark);
        // The slowed bunch up, which suits whatever hits several.
        (delay, gain + 0.08 * delay.min(3.0))
    }
}

/// Seconds in which a kind uses each of its abilities once.
pub(super) fn cycle_of(kind: &Kind) -> f32 {
    kind.abilities.iter().map(|ability| ability.after + ability.windup).sum::<f32>().max(0.5)
}

fn one_shot(weapon: &Weapon, target: TargetProfile) -> f32 {
    Firing::bare(weapon).harm_rate(TargetProfile { distance: 1.0, ..target }) * weapon.reload
}

/// The health that an ally takes in all its time.
fn service_of(level: &Level, kind: &Kind, target: TargetProfile) -> f32 {
    let seconds = if kind.actions().any(|it| matches!(it, Action::Die)) { cycle_of(kind) } else { LONGEST_SERVICE };
    let shot = kind.gun.as_ref().map_or(0.0, |gun| Firing::bare(&level[gun.weapon]).harm_rate(target));
    let struck = kind.melee.as_ref().map_or(0.0, |melee| {
        let hit = target.health.hit_damage(melee.damage[0], melee.damage_type, target.boost.armor);
        hit.min(target.left) / melee.reload.max(0.1)
    });
    let blasts =
        kind.actions().map(|it| if let Action::Blast(weapon) = it { one_shot(&level[weapon], target) } else { 0.0 });
    ALLYS_TIME * (seconds * (shot + struck) + blasts.sum::<f32>())
}
