//! The most harm that a level can bring against one sort of hostile, taking every doubt in the player's favour.

use super::arrivals::{Arrival, Arrivals};
use crate::content::level::{
    Action, Boost, BuffId, Components, DamageType, FactionId, Gift, Group, Health, Kind, Level, Melee, Wave, WeaponId,
};

use std::collections::BTreeSet;

pub struct Arsenal<'a> {
    level: &'a Level,
    victim: Option<&'a Health>,
    victims: FactionId,
    /// Every buff that can be had, all at once.
    pub boost: Boost,
    /// The weapons that the warden may pick up.
    pub found: Vec<WeaponId>,
    /// What everyone would take by attacking once, and what they would take in each second.
    pub at_once: f32,
    pub each_second: f32,
    pub hits_a_second: f32,
    pub converts: bool,
    pub chains: bool,
    /// Whether a trigger may kill it or switch it on, which is not followed any further.
    pub has_scripted_help: bool,
    /// Whether anything hurts without a bullet meeting the victim's own body.
    pub needs_no_body: bool,
    /// Whether a tower that can be paid for does it harm.
    pub has_tower: bool,
    /// Whether a buff gives any round something that hurts.
    has_added_harm: bool,
    useless: u32,
}

impl<'a> Arsenal<'a> {
    pub fn against(victim: &Arrival<'a>, arrivals: &Arrivals<'a>) -> Self {
        let (level, gifts, has_warden) = (arrivals.level, gifts(arrivals), arrivals.warden().is_some());
        let towers = affordable_towers(level, income(level, victim.group));
        let kinds = || arrivals.kinds().chain(towers.iter().map(|it| it.0));
        let buffs = buffs(level, &gifts, kinds());
        let mut arsenal = Self {
            level,
            victim: victim.kind.health.as_ref(),
            victims: victim.faction,
            boost: best_boost(level, &buffs),
            found: gifts.iter().filter_map(|gift| gift.weapon).filter(|_| has_warden).collect(),
            at_once: 0.0,
            each_second: 0.0,
            hits_a_second: 0.0,
            converts: false,
            chains: false,
            has_scripted_help: level
                .trigger_actions()
                .any(|it| matches!(it, Action::Die | Action::Enable(_) | Action::Blast(_))),
            needs_no_body: false,
            has_tower: false,
            has_added_harm: false,
            useless: 0,
        };
        towers.into_iter().for_each(|(tower, count)| arsenal.add(tower, tower.components, true, count));
        (arsenal.has_tower, arsenal.useless) = (arsenal.converts || arsenal.each_second > 0.0, 0);
        for buff in buffs.iter().map(|&id| &level[id]) {
            let fired = buff.actions().filter_map(|it| {
                if let Action::Blast(id) | Action::Volley(id) | Action::Burst { weapon: id, .. } = it {
                    Some(id)
                } else {
                    None
                }
            });
            fired.chain(buff.knacks.bowls).for_each(|weapon| arsenal.add_weapon(weapon, f32::INFINITY));
            buff.adds.into_iter().for_each(|weapon| arsenal.add_effects(weapon));
        }
        arsenal.found.clone().into_iter().for_each(|weapon| arsenal.add_weapon(weapon, 1.0));
        arrivals.list.iter().for_each(|it| arsenal.add(it.kind, it.usable, arsenal.is_foe(it), it.count));
        arsenal
    }

    pub fn is_foe(&self, it: &Arrival) -> bool {
        it.kind.control.is_some() || self.level[it.faction].attacks.contains(self.victims)
    }

    /// Whether someone has a weapon that does the victim no harm.
    pub fn is_partly_useless(&self) -> bool {
        self.useless > 0
    }

    pub fn hurts(&self, id: WeaponId) -> bool {
        let weapon = &self.level[id];
        self.hit(weapon.damage, weapon.damage_type) > 0.0
            || self.burn(id) > 0.0
            || self.may_convert(id)
            || self.has_added_harm
    }

    pub fn strike_hurts(&self, melee: &Melee) -> bool {
        self.hit(melee.damage, melee.damage_type) > 0.0
    }

    fn hit(&self, [_, most]: [f32; 2], damage_type: DamageType) -> f32 {
        self.victim.map_or(0.0, |health| health.hit_damage(most * self.boost.damage, damage_type, 0.0))
    }

    fn burn(&self, id: WeaponId) -> f32 {
        self.victim
            .zip(self.level[id].burn)
            .map_or(0.0, |(health, burn)| health.burn_damage(burn.per_second, burn.damage_type))
    }

    fn may_convert(&self, id: WeaponId) -> bool {
        self.level[id].convert > 0.0 && self.victim.is_some_and(|health| !health.steadfast)
    }

    fn add(&mut self, kind: &Kind, usable: Components, is_foe: bool, count: f32) {
        // A blast does not ask whose side anyone is on.
        blasts_of(kind).chain(weapons_of(kind, usable).filter(|_| is_foe)).for_each(|id| self.add_weapon(id, count));
        if let Some(melee) = kind.melee.as_ref().filter(|_| is_foe && usable.contains(Components::MELEE)) {
            self.add_harm(self.hit(melee.damage, melee.damage_type), melee.reload, count);
            self.needs_no_body = true;
        }
    }

    fn add_weapon(&mut self, id: WeaponId, users: f32) {
        let weapon = &self.level[id];
        self.add_harm(self.hit(weapon.damage, weapon.damage_type) * weapon.pellets as f32, weapon.reload, users);
        self.add_effects(id);
    }

    fn add_effects(&mut self, id: WeaponId) {
        let weapon = &self.level[id];
        self.each_second += self.burn(id);
        self.hits_a_second += if self.burn(id) > 0.0 { f32::INFINITY } else { 0.0 };
        self.chains |= weapon.chain.is_some();
        self.has_added_harm |= weapon.damage[1] == 0.0 && (self.burn(id) > 0.0 || self.may_convert(id));
        self.converts |= self.may_convert(id);
        self.needs_no_body |= weapon.splash > 0.0;
    }

    fn add_harm(&mut self, harm: f32, reload: f32, users: f32) {
        if harm > 0.0 {
            self.at_once += harm * users;
            self.hits_a_second += users * self.boost.rate / reload;
            self.each_second += harm * users * self.boost.rate / reload;
        } else {
            self.useless += 1;
        }
    }
}

/// Each tier that the money could buy, and how many of it.
fn affordable_towers(level: &Level, income: f32) -> Vec<(&Kind, f32)> {
    let tiers = level.towers.iter().flat_map(|&first| {
        let tiers = level.upgrade_tree(first).into_iter().filter(|&(_, price)| price as f32 <= income);
        tiers.map(|(tier, price)| (&level[tier], (income / price as f32).max(1.0)))
    });
    tiers.collect()
}

/// Every buff that anyone can come to have.
fn buffs<'a>(level: &Level, gifts: &[Gift], kinds: impl Iterator<Item = &'a Kind>) -> BTreeSet<BuffId> {
    let born_with = |kind: &'a Kind| kind.traits.iter().copied().chain(kind.aura.map(|aura| aura.buff));
    let of_kinds = kinds.flat_map(|kind| kind.actions().flat_map(Action::buffs).chain(born_with(kind)));
    let lent = level.trigger_actions().flat_map(Action::buffs);
    let boons = level.boons.iter().copied().filter(|_| boon_offers(level) > 0);
    let given = gifts.iter().flat_map(|&gift| Action::Give(gift).buffs());
    level.with_all_they_give(given.chain(of_kinds).chain(lent).chain(boons))
}

fn best_boost(level: &Level, buffs: &BTreeSet<BuffId>) -> Boost {
    let mut stacks = vec![0; level.buffs.len()];
    buffs.iter().for_each(|buff| stacks[buff.index()] = 1);
    level.boons.iter().for_each(|boon| stacks[boon.index()] = stacks[boon.index()].max(boon_offers(level).min(30)));
    level.buffs.iter().zip(stacks).fold(Boost::NONE, |best, (buff, stacks)| {
        let Boost { damage, rate, range, harm, .. } = buff.boost.grown(buff.knacks.grows.map_or(1, |it| it.most));
        let damage = damage.max(1.0) * harm.max(1.0) * buff.knacks.bonus.max(1.0);
        let gain = Boost { damage, rate: rate.max(1.0), range: range.max(1.0), ..Boost::NONE };
        (0..stacks).fold(best, |best, _| best.and(gain))
    })
}

pub fn blasts_of(kind: &Kind) -> impl Iterator<Item = WeaponId> {
    kind.actions().filter_map(|it| {
        if let Action::Blast(weapon) | Action::Burst { weapon, .. } = it { Some(weapon) } else { None }
    })
}

/// Its guns, and the weapons of its volleys.
pub fn weapons_of(kind: &Kind, usable: Components) -> impl Iterator<Item = WeaponId> {
    let carried = kind.control.iter().flat_map(|control| control.weapons.iter().copied());
    let gun = kind.gun.iter().filter(move |_| usable.contains(Components::GUN)).map(|gun| gun.weapon);
    let volleys = kind.actions().filter_map(|it| if let Action::Volley(weapon) = it { Some(weapon) } else { None });
    carried.chain(gun).chain(volleys)
}

/// All that may be dropped for the warden, or come with a boon or from an action.
fn gifts(arrivals: &Arrivals) -> Vec<Gift> {
    let level = arrivals.level;
    let mut is_dropped = vec![false; level.pickups.len()];
    for Arrival { kind, group, .. } in &arrivals.list {
        let drops = kind.drops.iter().chain(group.iter().flat_map(|group| group.drops.iter().flatten()));
        drops.for_each(|drop| is_dropped[drop.pickup.index()] |= drop.chance > 0.0);
    }
    let dropped = level.pickups.iter().zip(is_dropped).filter_map(|(pickup, is)| is.then_some(pickup.gives));
    let boons = level.boons.iter().filter(|_| boon_offers(level) > 0).filter_map(|&boon| level[boon].boon.as_ref());
    let actions = level.trigger_actions().chain(arrivals.kinds().flat_map(Kind::actions));
    let given = actions.filter_map(|action| if let Action::Give(gift) = action { Some(gift) } else { None });
    dropped.chain(boons.map(|boon| boon.gives)).chain(given).collect()
}

fn boon_offers(level: &Level) -> u32 {
    level.wave_count.unwrap_or(u32::MAX).saturating_sub(1).checked_div(level.rules.boon_every).unwrap_or(0)
}

/// The money up to the end of a group's wave, or of the night. Of the bounties, half are taken to be spent or missed.
fn income(level: &Level, until: Option<&Group>) -> f32 {
    let brings = |wave: &Wave| {
        wave.groups
            .iter()
            .flat_map(|choice| choice.groups())
            .any(|id| until.is_some_and(|group| std::ptr::eq(&level[id], group)))
    };
    let Some(last) = level.waves.iter().position(brings).map(|wave| wave as u32 + 1).or(level.wave_count) else {
        return f32::INFINITY;
    };
    let bounties = (1..=last).flat_map(|number| level.batches(number)).map(|batch| level.batch_bounty(batch) as f32);
    let placed = level.place.iter().map(|placed| level[placed.kind].bounty as f32);
    let rewards = (1..last + u32::from(until.is_none())).map(|number| level.wave_reward(number) as f32);
    let given =
        level.trigger_actions().map(|action| if let Action::Give(gift) = action { gift.money as f32 } else { 0.0 });
    level.money as f32 + given.sum::<f32>() + rewards.sum::<f32>() + bounties.chain(placed).sum::<f32>() / 2.0
}
