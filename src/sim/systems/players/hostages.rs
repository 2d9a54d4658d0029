//! Hostages follow once a warden has reached them, and are saved in a rescue zone.

use crate::content::Components;
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::ids::ActorId;
use crate::sim::physics::Physics;
use crate::sim::state::{Body, DespawnCause, Players, Queues, Status, Steering, Tags};

pub fn escort(
    ctx: TickContext,
    physics: Physics,
    players: &Players,
    body: &Body,
    steering: &Steering,
    tags: &mut Tags,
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
        // One with a route of its own is in a procession, and keeps to it.
        let waits = steering.route[row].is_none() && !tags.status[row].contains(Status::FOLLOWING);
        let reached_by = players.living(tags).find(|&(_, warden)| waits && reaches(warden));
        if let Some((player, _)) = reached_by {
            tags.status[row].insert(Status::FOLLOWING);
            queues.events.push(Event::Follow { player, who: tags.actor_ref(body, row) });
        }
        true
    });
}
