//! Carries out the player's order for this tick.

use super::world::{Now, Queues, World};
use super::{Event, Order, boosts, building};

pub(super) fn obey(now: Now, order: Option<Order>, world: &mut World, queues: &mut Queues) {
    let done = match order {
        Some(Order::Build { kind, tile }) => building::build(now.level, world, kind, tile, queues),
        Some(Order::Upgrade(tower)) => building::upgrade(now.level, world, tower, queues),
        Some(Order::Sell(tower)) => building::sell(now.level, world, tower, queues),
        Some(Order::SetStrategy(tower, strategy)) => building::set_strategy(world, tower, strategy),
        Some(Order::Draw(place)) => {
            world.warden.iter_mut().for_each(|warden| warden.draw(place.into()));
            Ok(())
        }
        Some(Order::CallWave) => {
            world.purse.earn(world.waves.call(now));
            Ok(())
        }
        Some(Order::Choose(choice)) => {
            boosts::choose_boon(now, world, choice, &mut queues.events);
            Ok(())
        }
        Some(Order::Stress(count)) => {
            super::stress::add_enemies(now, world, count, &mut queues.births);
            Ok(())
        }
        Some(Order::RestartWave) | None => Ok(()),
    };
    if let Err(refusal) = done {
        queues.events.push(Event::Refuse(refusal));
    }
}
