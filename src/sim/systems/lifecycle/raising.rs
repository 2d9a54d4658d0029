//! A fallen warden gets up once a friend has stood by for long enough, or when the wave ends.

use crate::sim::context::TickContext;
use crate::sim::ids::PlayerId;
use crate::sim::physics::Physics;
use crate::sim::state::{Body, Fallen, Players, Spawn, Tags};
use crate::sim::time::ticks;

pub fn raise_by_friends(
    ctx: TickContext,
    physics: Physics,
    tags: &Tags,
    body: &Body,
    players: &mut Players,
    spawns: &mut Vec<Spawn>,
) {
    let rules = &ctx.level.rules.coop;
    for player in players.ids() {
        let Some(mut fallen) = players[player].fallen else { continue };
        let friend = players.living(tags).find(|&(_, row)| {
            body.at[row].distance(fallen.at) <= rules.raise_reach
                && !physics.query().wall_between(body.at[row], fallen.at)
        });
        // It ebbs and does not vanish, so that a dodge does not throw it all away.
        fallen.raised_for = if friend.is_some() { fallen.raised_for + 1 } else { fallen.raised_for.saturating_sub(1) };
        players[player].fallen = Some(fallen);
        if let Some((friend, _)) = friend.filter(|_| fallen.raised_for >= ticks(rules.raise_time)) {
            players[friend].tally.raises += 1;
            spawns.push(spawn_of(player, fallen));
        }
    }
}

/// Unless none is left standing, which loses the night.
pub fn raise_all(tags: &Tags, players: &Players, spawns: &mut Vec<Spawn>) {
    if players.living(tags).next().is_some() {
        spawns.extend(players.ids().filter_map(|player| Some(spawn_of(player, players[player].fallen?))));
    }
}

fn spawn_of(player: PlayerId, Fallen { kind, faction, at, .. }: Fallen) -> Spawn {
    Spawn { player, faction: Some(faction), ..Spawn::new(kind, at) }
}
