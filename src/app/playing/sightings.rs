//! Watches a night for what the player meets in it, which fills the almanac.

use super::local_player;
use crate::app::save::Table;
use crate::content::{BuffId, KindId};
use crate::sim::{Event, Sim};

pub struct Sightings {
    /// By table, and by the place in it.
    is_seen: [Vec<bool>; 3],
    /// The journal's keys for those seen since this was last emptied.
    pub fresh: Vec<String>,
}

impl Sightings {
    /// Call it before the first tick.
    pub fn new(sim: &Sim) -> Self {
        let level = sim.level();
        let is_seen = [level.kinds.len(), level.weapons.len(), level.buffs.len()].map(|count| vec![false; count]);
        let mut sightings = Self { is_seen, fresh: Vec::new() };
        level.towers.iter().for_each(|&tower| sightings.see_kind(sim, tower));
        sightings.observe(sim);
        sightings
    }

    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim) {
        let (level, player) = (sim.level(), local_player::player(sim, local_player::OWNER));
        for event in sim.events() {
            match *event {
                Event::Spawn { who, .. } | Event::Phase { who } => self.see_kind(sim, who.kind),
                // Its panel now shows what it may become.
                Event::Upgrade { kind, .. } => level[kind].upgrades().iter().for_each(|&next| self.see_kind(sim, next)),
                _ => {}
            }
        }
        player.boons.iter().chain(&player.boon_offer).for_each(|&boon| self.see_buff(sim, boon));
        for gun in &player.guns {
            self.see(Table::Gun, gun.weapon.index(), &level[gun.weapon].name);
        }
    }

    fn see_kind(&mut self, sim: &Sim, id: KindId) {
        let kind = &sim.level()[id];
        self.see(Table::Actor, id.index(), &kind.name);
        kind.traits.iter().for_each(|&buff| self.see_buff(sim, buff));
    }

    fn see_buff(&mut self, sim: &Sim, buff: BuffId) {
        self.see(Table::Buff, buff.index(), &sim.level()[buff].name);
    }

    fn see(&mut self, table: Table, place: usize, name: &str) {
        if !std::mem::replace(&mut self.is_seen[table as usize][place], true) {
            self.fresh.push(table.key(name));
        }
    }
}
