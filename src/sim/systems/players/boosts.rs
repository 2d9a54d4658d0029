//! Sums each player's boons, the curses and the wardens' traits, once a tick, since some grow with the night.

use crate::content::{Boost, BuffId, Holder, Level, Tally};
use crate::sim::ids::PlayerId;
use crate::sim::state::{Status, World};

/// How near to a warden the corpses that it counts must lie.
const CORPSES_WITHIN: f32 = 3.0;

pub fn sum(level: &Level, world: &mut World) {
    let (mut towers, mut hostiles) = (Boost::NONE, Boost::NONE);
    for id in world.players.ids() {
        let mut own = Boost::NONE;
        for &buff in world.players[id].boons.iter().chain(&world.players.curses) {
            let is_counted = id != PlayerId::FIRST && level[buff].curse.is_some();
            let sum = match level[buff].holder() {
                Holder::Warden => &mut own,
                _ if is_counted => continue,
                Holder::Towers => &mut towers,
                Holder::Hostiles => &mut hostiles,
            };
            *sum = sum.and(grown(level, world, id, buff));
        }
        let traits = world.warden_row(id).map_or(&[][..], |row| &level[world.actors.tags.kind[row]].traits);
        world.players[id].boon_boost = traits.iter().fold(own, |sum, &buff| sum.and(grown(level, world, id, buff)));
    }
    (world.players.tower_boost, world.players.hostile_boost) = (towers, hostiles);
}

fn grown(level: &Level, world: &World, player: PlayerId, buff: BuffId) -> Boost {
    steps(level, world, player, buff).map_or(level[buff].boost, |steps| level[buff].boost.grown(steps))
}

/// How many times the numbers of a player's buff count now, if it is one that grows.
pub fn steps(level: &Level, world: &World, player: PlayerId, buff: BuffId) -> Option<u32> {
    let (growth, World { actors, counts, .. }) = (level[buff].knacks.grows?, world);
    let tally = match growth.with {
        Tally::Graveyard => world.graveyard.len(),
        Tally::Money => world.economy.money as usize,
        Tally::Mourners => {
            let rows = counts.hostages.iter().filter_map(|&id| actors.row(id));
            let following = rows.filter(|&row| actors.tags.status[row].contains(Status::FOLLOWING));
            following.count() + world.stats.hostages_saved as usize
        }
        Tally::Corpses => {
            let near = |row: usize| world.corpses.fresh_near(actors.body.at[row], CORPSES_WITHIN).count();
            world.warden_row(player).map_or(0, near)
        }
        Tally::Towers => {
            let armed = world.guns.owner.iter().filter_map(|&id| actors.row(id));
            armed.filter(|&row| actors.tags.is_tower(level, row)).count()
        }
    };
    Some(growth.steps(tally as u32))
}
