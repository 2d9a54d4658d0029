//! What a weapon is worth against a kind of enemy. The bot asks it of the warden's guns and of towers alike.

use crate::content::{Boost, Buff, BuffId, Burn, Chain, DamageType, Health, KindId, Level, Plights, Slow, Weapon};

/// An enemy as a weapon meets it.
#[derive(Clone, Copy)]
pub(super) struct TargetProfile<'a> {
    pub health: &'a Health,
    pub boost: Boost,
    pub left: f32,
    pub radius: f32,
    pub distance: f32,
    /// Others like it within two tiles.
    pub company: f32,
    /// Others that come by in a second.
    pub flow: f32,
}

impl TargetProfile<'_> {
    /// One that is alone.
    pub fn of(level: &Level, kind: KindId, left: f32, distance: f32) -> Option<TargetProfile<'_>> {
        let kind = &level[kind];
        let (health, boost) = (kind.health.as_ref()?, boost_of(level, &kind.traits));
        let radius = kind.body.map_or(0.1, |body| body.outline.half_size().x);
        Some(TargetProfile { health, boost, left: left.max(1e-3), radius, distance, company: 0.0, flow: 0.0 })
    }

    /// No further off than a gun of this range fights at.
    pub fn within(self, range: f32) -> Self {
        TargetProfile { distance: self.distance.min(0.7 * range), ..self }
    }
}

pub(super) fn boost_of(level: &Level, buffs: &[BuffId]) -> Boost {
    buffs.iter().fold(Boost::NONE, |boost, &buff| boost.and(level[buff].boost))
}

/// The health that one bullet takes, on average.
pub(super) fn harm_of(weapon: &Weapon, health: &Health) -> f32 {
    health.hit_damage(weapon.damage[0].midpoint(weapon.damage[1]), weapon.damage_type, 0.0)
}

/// A weapon in the hands of one who has some buffs.
#[derive(Clone, Copy)]
pub(super) struct Firing {
    pub reload: f32,
    pub range: f32,
    pub burn: Option<Burn>,
    pub slow: Option<Slow>,
    pub knockback: f32,
    damage: f32,
    damage_type: DamageType,
    pellets: f32,
    spread: f32,
    pierce: f32,
    splash: f32,
    chain: Option<Chain>,
    convert: f32,
    homes: bool,
    /// What multiplies the first hit on a foe, and the share of what a kill did not need that goes on to the next.
    opening: f32,
    overkill: f32,
}

impl Firing {
    pub fn bare(weapon: &Weapon) -> Firing {
        Firing {
            reload: weapon.reload,
            range: weapon.range,
            burn: weapon.burn,
            slow: weapon.slow,
            knockback: weapon.knockback,
            damage: weapon.damage[0].midpoint(weapon.damage[1]),
            damage_type: weapon.damage_type,
            pellets: weapon.pellets as f32,
            spread: weapon.spread,
            pierce: weapon.pierce.into(),
            splash: weapon.splash,
            chain: weapon.chain,
            convert: weapon.convert,
            homes: weapon.homing.is_some(),
            opening: 1.0,
            overkill: 0.0,
        }
    }

    /// `boost` is that of the `buffs`, taken together.
    pub fn new(level: &Level, weapon: &Weapon, boost: Boost, buffs: &[&Buff]) -> Firing {
        let mut firing = Firing::bare(weapon);
        firing.damage *= boost.damage;
        firing.reload /= boost.rate;
        firing.range *= boost.range;
        firing.pierce += f32::from(boost.pierce);
        buffs.iter().filter_map(|buff| buff.adds).for_each(|added| firing.add(&level[added]));
        for knacks in buffs.iter().map(|buff| buff.knacks) {
            firing.overkill = firing.overkill.max(knacks.overkill.map_or(0.0, |it| it.share));
            if knacks.against.contains(Plights::UNHURT) {
                firing.opening *= knacks.bonus;
            } else {
                // Only so much of a foe's health is taken at the better rate.
                let share = firing.chance_of(knacks.against);
                firing.damage /= 1.0 - share + share / knacks.bonus.max(0.01);
            }
        }
        firing
    }

    fn add(&mut self, added: &Weapon) {
        self.pellets += added.pellets as f32;
        self.spread += added.spread;
        self.pierce += f32::from(added.pierce);
        self.splash = self.splash.max(added.splash);
        self.knockback += added.knockback;
        self.convert += added.convert;
        self.homes |= added.homing.is_some();
        self.chain = self.chain.into_iter().chain(added.chain).max_by_key(|chain| chain.jumps);
        self.burn = self.burn.into_iter().chain(added.burn).max_by(|a, b| a.per_second.total_cmp(&b.per_second));
        self.slow = self.slow.into_iter().chain(added.slow).min_by(|a, b| a.to.total_cmp(&b.to));
    }

    /// About how often those whom it hits are in these plights.
    pub fn chance_of(&self, plights: Plights) -> f32 {
        let chances = [
            (Plights::UNHURT, 0.5),
            (Plights::WOUNDED, 0.4),
            (Plights::DOOMED, 0.08),
            (Plights::BURNING, if self.burn.is_some() { 0.7 } else { 0.15 }),
            (Plights::SLOWED, if self.slow.is_some() { 0.7 } else { 0.3 }),
        ];
        chances.iter().filter(|(plight, _)| plights.contains(*plight)).map(|(_, chance)| chance).product()
    }

    /// The rounds of one shot that hit the target, and the hits on others.
    fn hits(&self, target: TargetProfile) -> (f32, f32) {
        let company = target.company;
        let cone = if self.homes { 0.0 } else { self.spread.to_radians() * target.distance };
        let on_target = (2.0 * (target.radius + self.splash) / cone.max(1e-3)).min(1.0);
        let strays = (1.0 - on_target) * company / (company + 3.0);
        let in_line = company / 2.5;
        let pierced = (1.2 * self.pierce * in_line / (self.pierce + in_line).max(1e-3)).min(self.pierce);
        let splashed = company * (self.splash / 2.0).min(1.5) * (self.splash / 2.0 + 0.3).min(1.3) * 0.85;
        let chained = self.chain.map_or(0.0, |chain| {
            let jumps = f32::from(chain.jumps).min(company * chain.range / 2.0);
            jumps * libm::powf(chain.falloff, jumps.midpoint(1.0))
        });
        let beyond = (on_target + strays) * (pierced + (splashed + chained) * (1.0 + 0.5 * pierced));
        (self.pellets * on_target, self.pellets * (strays + beyond))
    }

    pub fn hits_a_second(&self, target: TargetProfile) -> f32 {
        let (on_target, on_others) = self.hits(target);
        (on_target + on_others) / self.reload
    }

    /// The health that some rounds take together, on average over all the shots that a kill needs.
    fn bite(&self, target: TargetProfile, rounds: f32) -> f32 {
        let TargetProfile { health, boost, left, company, .. } = target;
        let of = |damage: f32| health.hit_damage(damage, self.damage_type, boost.armor) * boost.harm;
        let each = of(self.damage) * rounds;
        let first = each + of(self.damage * self.opening) - of(self.damage);
        let shots = if first >= left { 1.0 } else { (left - first) / each.max(1e-6) + 1.5 };
        let spare = (first + each * (shots - 1.0) - left).max(0.0);
        if first > 0.0 { (left + spare * self.overkill * company / (company + 2.0)) / shots } else { 0.0 }
    }

    /// Health taken a second, with what is lost to armour, overkill and spread and what is gained from a crowd.
    pub fn harm_rate(&self, target: TargetProfile) -> f32 {
        let (on_target, on_others) = self.hits(target);
        // Homing rounds that are not needed go on to another.
        let together = if self.homes { 1.0 } else { on_target.max(1.0) };
        let bodies = on_target / together + on_others;
        let struck = self.bite(target, together) * on_target / together + self.bite(target, 1.0) * on_others;
        // A convert is one enemy fewer, but it may be a lesser one that steps in the way, and towers hold fire for it.
        let converted = if target.health.steadfast { 0.0 } else { self.convert.min(1.0) };
        let rate = (struck * (1.0 - converted) + 0.65 * converted * target.left * on_target) / self.reload;

        let burnt = self.burn.map_or(0.0, |burn| {
            let alight = (bodies / self.reload * burn.seconds).min(bodies + target.flow * burn.seconds);
            let most = alight * target.health.burn_damage(burn.per_second, burn.damage_type) * target.boost.harm;
            let unharmed = (bodies * target.left / self.reload - rate).max(0.0);
            most * unharmed / (most + unharmed).max(1e-6)
        });
        let mended = target.boost.regen_from(target.health.regen) * bodies;
        (rate + burnt - mended).max(0.1 * (rate + burnt))
    }
}
