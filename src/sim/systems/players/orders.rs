//! Carries out each player's order for this tick, in the order of the players.

use super::{boosts, building, gifts, stress};
use crate::sim::commands::{Commands, Order};
use crate::sim::context::TickContext;
use crate::sim::events::Event;
use crate::sim::state::{Queues, World};
use crate::sim::systems::waves;

pub fn obey_orders(ctx: TickContext, commands: &[Commands], world: &mut World, queues: &mut Queues) {
    let World { actors, guns, players, waves, economy, stats, .. } = world;
    for (player, order) in players.ids().zip(commands).filter_map(|(player, commands)| Some((player, commands.order?)))
    {
        let mut done = Ok(());
        match order {
            Order::Build { kind, tile } => {
                done = building::build(ctx.level, player, kind, tile, &actors.tags, &actors.body, economy, queues);
            }
            Order::Upgrade(tower, branch) => {
                done = building::upgrade(ctx.level, player, tower, branch, guns, actors, economy, queues);
            }
            Order::Sell(tower) => done = building::sell(ctx.level, player, tower, players, actors, economy, queues),
            Order::SetStrategy(tower, strategy) => done = building::set_strategy(tower, strategy, &actors.tags, guns),
            Order::SelectGun(place) if usize::from(place) < players[player].guns.len() => {
                players[player].selected_gun = place.into();
            }
            Order::CallWave => waves::call(ctx, waves, economy),
            Order::ChooseBoon(choice) => {
                let boon = gifts::choose_boon(ctx, player, choice, &actors.tags, &mut actors.health, players, economy);
                queues.events.extend(boon.map(|boon| Event::Boon { player, boon }));
            }
            Order::Stress(count) => {
                let warden = players[player].row(&actors.tags).map(|row| actors.body.at[row]);
                let count = u32::from(count).min(queues.spawn_room(actors.len())) as usize;
                stress::add_enemies(ctx, player, warden, count, stats, queues);
            }
            // A restart takes the place of the whole tick, and votes are counted before it.
            Order::RestartWave | Order::Object | Order::SelectGun(_) => {}
        }
        queues.events.extend(done.err().map(|refusal| Event::Refuse { player, refusal }));
    }
    boosts::sum(ctx.level, world);
}
