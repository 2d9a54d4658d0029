//! Hostages follow once a warden has reached them, and are saved in a rescue zone.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, PlayerId};
use crate::sim::physics::Physics;
use crate::sim::state::{Body, DespawnCause, Mind, Players, Queues, Status, Steering, Tags};

pub fn escort(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    body: &Body,
    steering: &Steering,
    tags: &mut Tags,
    mind: &mut Mind,
    hostages: &mut Vec<ActorId>,
    queues: &mut Queues,
) {
    hostages.retain(|&id| {
        let Some(row) = tags.row(id) else { return false };
        let at = body.at[row];
        if !tags.has(row, Components::HOSTAGE) {
            return true;
        }
        if ctx.level.rescue_zones.area_at(at).is_some() {
            queues.push_despawn(tags, row, DespawnCause::Saved);
            return false;
        }
        let reaches = |warden: usize| {
            body.at[warden].distance(at) <= ctx.level.rules.hostage_reach + body.radius[row]
                && !physics.query().wall_between(body.at[warden], at)
        };
        // A friend may take her from one who has fallen or stands idle, so that nobody can hold the night up.
        let leader = mind.leader_of(tags, row);
        let is_active = |player: PlayerId| players[player].is_active(ctx.level, ctx.clock);
        // One with a route of its own is in a procession, and keeps to it.
        let waits = steering.route[row].is_none() && !leader.is_some_and(is_active);
        let may_lead = |player| leader.is_none() || is_active(player);
        let reached_by = players.living(tags).find(|&(player, warden)| waits && may_lead(player) && reaches(warden));
        if let Some((player, _)) = reached_by {
            tags.status[row].insert(Status::FOLLOWING);
            mind.leader[row] = player;
            queues.events.push(Event::Follow { player, who: tags.actor_ref(body, row) });
        }
        true
    });
}
