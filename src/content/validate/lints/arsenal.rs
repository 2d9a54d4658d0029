//! The most harm that a level can bring against a faction, taking every doubt in the player's favour.

use super::arrivals::{Arrival, Arrivals};
use crate::content::level::{
    Action, Boost, Components, Delay, FactionId, Gift, Health, Kind, Level, Melee, Weapon, WeaponId,
};

pub struct Arsenal<'a> {
    level: &'a Level,
    /// By weapon, how many may use it at once.
    users: Vec<f32>,
    /// Each kind's melee, and how many have it.
    strikes: Vec<(&'a Melee, f32)>,
    /// Every buff that can be had, all at once.
    pub boost: Boost,
}

impl<'a> Arsenal<'a> {
    pub fn against(victims: FactionId, arrivals: &Arrivals<'a>) -> Self {
        let level = arrivals.level;
        let mut arsenal =
            Self { level, users: vec![0.0; level.weapons.len()], strikes: Vec::new(), boost: Boost::NONE };
        let gifts = gifts(arrivals);
        gifts.iter().filter_map(|gift| gift.weapon).for_each(|weapon| arsenal.users[weapon.index()] += 1.0);
        let mut stacks = vec![0; level.buffs.len()];
        gifts.iter().filter_map(|gift| gift.buff).for_each(|buff| stacks[buff.index()] = 1);
        for arrival in &arrivals.list {
            let is_foe = arrival.kind.control.is_some() || level[arrival.faction].attacks.contains(victims);
            arsenal.add(arrival.kind, arrival.usable, is_foe, arrival.count);
            arrival.kind.aura.into_iter().for_each(|aura| stacks[aura.buff.index()] = 1);
        }
        let income = income(level, &gifts);
        for &first in &level.towers {
            let mut price = 0.0;
            for tower in std::iter::successors(Some(&level[first]), |it| Some(&level[it.build.as_ref()?.upgrades_to?]))
            {
                price += tower.price() as f32;
                if price > income {
                    break;
                }
                arsenal.add(tower, tower.components, true, (income / price).max(1.0));
                tower.aura.into_iter().for_each(|aura| stacks[aura.buff.index()] = 1);
            }
        }
        level.boons.iter().for_each(|boon| stacks[boon.index()] += boon_offers(level).min(100));
        for (buff, stacks) in level.buffs.iter().zip(stacks) {
            let Boost { damage, rate, range, .. } = buff.boost;
            let gain = Boost { damage: damage.max(1.0), rate: rate.max(1.0), range: range.max(1.0), ..Boost::NONE };
            arsenal.boost = (0..stacks).fold(arsenal.boost, |boost, _| boost.and(gain));
        }
        arsenal
    }

    fn add(&mut self, kind: &'a Kind, usable: Components, is_foe: bool, count: f32) {
        // A blast does not ask whose side anyone is on.
        let blasts = kind.actions().filter_map(|it| if let Action::Blast(weapon) = it { Some(weapon) } else { None });
        let weapons = blasts.chain(weapons_of(kind, usable).filter(|_| is_foe));
        weapons.for_each(|weapon| self.users[weapon.index()] += count);
        if let Some(melee) = kind.melee.as_ref().filter(|_| is_foe && usable.contains(Components::MELEE)) {
            match self.strikes.iter_mut().find(|(known, _)| std::ptr::eq(*known, melee)) {
                Some((_, users)) => *users += count,
                None => self.strikes.push((melee, count)),
            }
        }
    }

    fn weapons(&self) -> impl Iterator<Item = (&Weapon, f32)> {
        self.level.weapons.iter().zip(self.users.iter().copied()).filter(|&(_, users)| users > 0.0)
    }

    pub fn converts(&self) -> bool {
        self.weapons().any(|(weapon, _)| weapon.convert > 0.0)
    }

    /// Whether anything hurts without a bullet meeting the victim's own body.
    pub fn needs_no_body(&self) -> bool {
        !self.strikes.is_empty() || self.weapons().any(|(weapon, _)| weapon.splash > 0.0)
    }

    /// What everyone would take by attacking once, and what they would take in each second.
    pub fn harm_to(&self, health: &Health) -> (f32, f32) {
        let hit = |damage: f32, damage_type| health.hit_damage(damage * self.boost.damage, damage_type, 0.0);
        let shots =
            self.weapons().map(|(it, users)| (hit(it.damage[1], it.damage_type) * it.pellets as f32, it.reload, users));
        let strikes = self.strikes.iter().map(|&(it, users)| (hit(it.damage[1], it.damage_type), it.reload, users));
        let burns = self.weapons().filter_map(|(weapon, _)| weapon.burn);
        let burn = burns.map(|burn| health.burn_damage(burn.per_second, burn.damage_type)).fold(0.0, f32::max);
        shots
            .chain(strikes)
            .filter(|&(harm, ..)| harm > 0.0)
            .fold((0.0, burn), |(once, rate), (harm, reload, users)| {
                (once + harm * users, rate + harm * users * self.boost.rate / reload)
            })
    }
}

/// Its guns, and the weapons of its volleys.
pub fn weapons_of(kind: &Kind, usable: Components) -> impl Iterator<Item = WeaponId> {
    let carried = kind.control.iter().flat_map(|control| control.weapons.iter().copied());
    let gun = kind.gun.iter().filter(move |_| usable.contains(Components::GUN)).map(|gun| gun.weapon);
    let volleys = kind.actions().filter_map(|it| if let Action::Volley(weapon) = it { Some(weapon) } else { None });
    carried.chain(gun).chain(volleys)
}

/// All that may be dropped for the warden, or come with a boon.
pub fn gifts(arrivals: &Arrivals) -> Vec<Gift> {
    let level = arrivals.level;
    let mut is_dropped = vec![false; level.pickups.len()];
    for Arrival { kind, group, .. } in &arrivals.list {
        let drops = kind.drops.iter().chain(group.iter().flat_map(|group| group.drops.iter().flatten()));
        drops.for_each(|drop| is_dropped[drop.pickup.index()] |= drop.chance > 0.0);
    }
    let dropped = level.pickups.iter().zip(is_dropped).filter_map(|(pickup, is)| is.then_some(pickup.gives));
    let boons = level.boons.iter().filter(|_| boon_offers(level) > 0).filter_map(|&boon| level[boon].boon);
    dropped.chain(boons.map(|boon| boon.gives)).collect()
}

fn boon_offers(level: &Level) -> u32 {
    level.wave_count.unwrap_or(u32::MAX).saturating_sub(1).checked_div(level.rules.boon_every).unwrap_or(0)
}

/// The money of the whole night, if every actor also dropped the richest gift.
fn income(level: &Level, gifts: &[Gift]) -> f32 {
    let Some(waves) = level.wave_count else { return f32::INFINITY };
    let gift = gifts.iter().map(|gift| gift.money).max().unwrap_or(0) as f32;
    let of_wave = |number: u32| {
        let skipped = if let Delay::Seconds(seconds) = level.wave_delay(number) { seconds } else { 0.0 };
        let batches = level.batches(number).map(|batch| level.batch_bounty(batch) as f32 + gift * batch.count as f32);
        batches.sum::<f32>() + skipped * level.rules.early_bonus + level.wave_reward(number) as f32
    };
    let placed = level.place.iter().map(|placed| &level[placed.kind]);
    let placed = placed.map(|kind| kind.bounty as f32 + if kind.drops.is_empty() { 0.0 } else { gift });
    level.money as f32 + placed.chain((1..=waves).map(of_wave)).sum::<f32>()
}
