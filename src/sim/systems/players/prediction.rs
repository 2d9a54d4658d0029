//! Where a warden will be once commands that are still on their way have been obeyed. It is only ever drawn.

use super::control::dash_reload;
use crate::content::{Components, Level};
use crate::map::Map;
use crate::sim::commands::Commands;
use crate::sim::ids::PlayerId;
use crate::sim::physics::Physics;
use crate::sim::state::World;
use crate::sim::time::{DT, ticks};
use glam::Vec2;

/// The place, and the velocity of the last step. Walls and what stands still stop it; a crowd and a blow do not.
pub fn predict(
    level: &Level,
    map: &Map,
    physics: Physics,
    world: &World,
    id: PlayerId,
    pending: impl Iterator<Item = Commands>,
) -> Option<(Vec2, Vec2)> {
    let (actors, player, row) = (&world.actors, &world.players[id], world.warden_row(id)?);
    let (tags, body, steering) = (&actors.tags, &actors.body, &actors.steering);
    let (control, boost) =
        (level[tags.kind[row]].control.as_ref()?, world.players.boost_of(level, tags, &actors.effects, row));
    let slowed_to = if actors.effects.is_slowed(row, world.clock) { actors.effects.slow_to[row] } else { 1.0 };
    let (speed, radius) = (steering.speed[row] * boost.speed * slowed_to, body.radius[row]);
    let (map, query) = (if tags.flies(row) { level.sky_map() } else { map }, physics.query());

    let (mut at, mut velocity) = (body.at[row], body.velocity[row]);
    let (mut rush, mut rush_until, mut dash_ready_at) =
        (steering.rush[row], steering.rush_until[row], player.dash_ready_at);
    for (commands, clock) in pending.zip(world.clock + 1..) {
        if let Some(dash) = control.dash.filter(|_| commands.dash && dash_ready_at <= clock) {
            rush = commands.walk_vector().normalize_or(commands.aim_vector()) * dash.speed;
            rush_until = clock + ticks(dash.seconds).max(1);
            dash_ready_at = rush_until.max(clock + ticks(dash_reload(dash, &boost)));
        }
        let mut to = at + if clock < rush_until { rush } else { commands.walk_vector() * speed } * DT;
        if clock >= rush_until && !tags.flies(row) {
            query.each_body_near(at, to, radius, |other, centre, outline| {
                if !tags.has(other, Components::MOVE) {
                    let reach = outline.half_size().min_element() + radius;
                    to = centre + (to - centre).normalize_or(Vec2::X) * to.distance(centre).max(reach);
                }
            });
        }
        to = map.slide(at, to - at, radius);
        (at, velocity) = (to, (to - at) / DT);
    }
    Some((at, velocity))
}
