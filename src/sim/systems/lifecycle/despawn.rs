//! Takes the dead, the escaped and the saved out of the table, and parks their slots in the graveyard.

use super::corpses::leave_corpse;
use super::counts::count_out;
use crate::content::{Components, Level};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::rng::Purpose;
use crate::sim::state::{Actors, Despawn, DespawnCause, Fallen, PickupRow, Pickups, Players, Queues, Status, World};
use crate::sim::systems::geometry::footing;
use crate::sim::time::ticks;
use glam::Vec2;

/// Nothing more is dropped while this many lie on the ground.
const MAX_PICKUPS: usize = 100_000;

/// A despawn pays, costs, counts and leaves things behind, so it is lent the world.
pub fn despawn_queued(ctx: TickContext, world: &mut World, queues: &mut Queues) {
    let World { actors, corpses, bowls, pickups, graveyard, players, waves, script, economy, counts, stats, .. } =
        world;
    let Queues { despawns, new_corpses, events, .. } = queues;
    let corpses_before = stats.corpses - (new_corpses.end - new_corpses.start);
    for &Despawn { row, cause } in &*despawns {
        let Actors { tags, body, mind, record, .. } = &*actors;
        let (who, is_hostile) = (tags.actor_ref(body, row), tags.status[row].contains(Status::HOSTILE));
        let kind = &ctx.level[who.kind];
        let is_hostage = kind.components.contains(Components::HOSTAGE);
        let wave = record.wave[row].and_then(|member| stats.wave(member.wave.get()));
        match cause {
            DespawnCause::Killed { heading, pays, bowl } => {
                wave.into_iter().for_each(|wave| wave.killed += 1);
                stats.hostages_killed += u32::from(is_hostage);
                if pays && is_hostile {
                    economy.earn_bounty(kind.bounty as f32 * ctx.difficulty.money * bounty_boost(ctx.level, players));
                }
                if let Some(fallen) = mind.placement[row].and_then(|placed| script.fallen.get_mut(placed as usize)) {
                    *fallen = true;
                }
                let falls_at = if tags.flies(row) { footing(ctx, who.at) } else { who.at };
                if let Some(player) = players.friend_with(who.id) {
                    let faction = tags.faction[row];
                    players[player].fallen = Some(Fallen { kind: who.kind, faction, at: falls_at, raised_for: 0 });
                }
                let corpse =
                    leave_corpse(ctx, tags, body, row, falls_at, (heading, bowl), (corpses, bowls), &mut stats.corpses);
                events.push(Event::Death { who, heading, corpse });
                leave_drops(ctx, actors, row, falls_at, pickups, events);
            }
            DespawnCause::Escaped if !is_hostage => {
                wave.into_iter().for_each(|wave| wave.escaped += 1);
                let lives = if is_hostile { kind.escape_cost } else { 0 };
                economy.lives = economy.lives.saturating_sub(lives);
                events.push(Event::Escape { who, lives });
            }
            DespawnCause::Escaped | DespawnCause::Saved => {
                wave.into_iter().for_each(|wave| wave.saved += 1);
                stats.hostages_saved += 1;
                mind.leader_of(tags, row).into_iter().for_each(|leader| players[leader].tally.rescues += 1);
                events.push(Event::Rescue { who });
            }
            DespawnCause::Sunk => {
                wave.into_iter().for_each(|wave| wave.sunk += 1);
                events.push(Event::Sink { who });
            }
            DespawnCause::Dismantled => {}
        }
        stats.despawned += 1;
        count_out(&actors.tags, &mut actors.record, waves, counts, row);
    }
    *new_corpses = corpses_before..stats.corpses;

    // From the last row down, so that a swap-remove never moves a row that is still to go.
    despawns.sort_unstable_by_key(|despawn| std::cmp::Reverse(despawn.row));
    for Despawn { row, .. } in despawns.drain(..) {
        graveyard.park(actors.tags.kind[row], actors.tags.id[row].slot);
        actors.swap_remove(row);
    }
}

/// Money is shared, so everyone's boons and power-ups count.
fn bounty_boost(level: &Level, players: &Players) -> f32 {
    let boons: f32 = players.iter().map(|player| player.boon_boost.bounty).product();
    let power_ups = players.iter().flat_map(|player| &player.power_ups);
    boons * players.tower_boost.bounty * power_ups.map(|&(buff, _)| level[buff].boost.bounty).product::<f32>()
}

fn leave_drops(
    ctx: TickContext,
    actors: &Actors,
    row: usize,
    at: Vec2,
    pickups: &mut Pickups,
    events: &mut Vec<Event>,
) {
    let tags = &actors.tags;
    let kind = &ctx.level[tags.kind[row]];
    let member = actors.record.wave[row].filter(|_| !tags.status[row].contains(Status::SUMMONED));
    let drops = member.and_then(|member| ctx.level[member.group].drops.as_ref()).unwrap_or(&kind.drops);
    let is_switched_off = (kind.components - tags.components[row]).contains(Components::DROPS);
    if drops.is_empty() || is_switched_off {
        return;
    }
    let mut rng = ctx.rng.stream(Purpose::Drop, tags.id[row].generation.get());
    for drop in drops.iter().filter(|drop| rng.f32() < drop.chance).take(MAX_PICKUPS - pickups.len()) {
        pickups.push(PickupRow { kind: drop.pickup, at, expires_at: ctx.clock + ticks(ctx.level[drop.pickup].lasts) });
        events.push(Event::Drop { pickup: drop.pickup, at });
    }
}
