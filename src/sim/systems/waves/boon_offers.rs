//! Draws the boons that a player chooses from between waves.

use crate::content::limits::BOON_CHOICES;
use crate::content::{BuffId, Holder};
use crate::sim::context::TickContext;
use crate::sim::ids::PlayerId;
use crate::sim::rng::Purpose;
use crate::sim::state::{Actors, Players};

/// `row` is the player's warden.
pub fn draw(ctx: TickContext, players: &Players, id: PlayerId, actors: &Actors, row: usize) -> Vec<BuffId> {
    let (level, player, mut rng) = (ctx.level, &players[id], ctx.rng.stream(Purpose::Boon, id.0.into()));
    let is_open = |&id: &BuffId| {
        let buff = &level[id];
        let helps = !level.towers.is_empty() || buff.holder() != Holder::Towers;
        let is_earned = buff.boon.iter().flat_map(|boon| &boon.needs).all(|need| player.boons.contains(need));
        helps && is_earned && buff.has_room(player.times_held(id))
    };
    let mut pool: Vec<BuffId> = level.boons.iter().copied().filter(is_open).collect();

    let buffs = players.acting_buffs(level, &actors.tags, &actors.effects, row).into_iter().flatten();
    let choices = i32::from(level.rules.boon_choices) + buffs.map(|buff| i32::from(buff.knacks.choices)).sum::<i32>();
    let draws = pool.len().min(choices.clamp(1, BOON_CHOICES.into()) as usize);

    let rarity = |buff: BuffId| level[buff].boon.as_ref().map_or(1.0, |boon| boon.rarity);
    let commonest = pool.iter().copied().map(rarity).fold(1.0, f32::min);
    let draw = |_| loop {
        // A rare one is mostly put back.
        let place = rng.u32(..pool.len() as u32) as usize;
        if rarity(pool[place]) == commonest || rng.f32() * rarity(pool[place]) < commonest {
            break pool.swap_remove(place);
        }
    };
    (0..draws).map(draw).collect()
}
