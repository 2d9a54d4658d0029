//! Hostages follow the warden once reached, and are saved in a rescue zone.

use super::graveyard::{Fate, depart};
use super::world::{Now, Queues, World};
use super::{Event, Physics, Status};
use crate::content::{Area, Components, Level, ZoneRole};
use glam::Vec2;

pub(super) fn rescue_zone_at(level: &Level, at: Vec2) -> Option<Area> {
    level.zones.iter().find(|zone| zone.does == ZoneRole::Rescue && zone.area.contains(at)).map(|zone| zone.area)
}

pub(super) fn escort(now: Now, physics: &Physics, world: &mut World, queues: &mut Queues) {
    let warden = world.warden_row().map(|row| world.actors.at[row]);
    let World { census, directory, actors, .. } = world;
    census.hostages.retain(|&id| {
        let Some(row) = directory.row(id) else { return false };
        let at = actors.at[row];
        if !actors.has[row].contains(Components::HOSTAGE) {
            return true;
        }
        if rescue_zone_at(now.level, at).is_some() {
            depart(actors, row, Fate::Saved, &mut queues.departures);
            return false;
        }
        let reaches = |warden: Vec2| {
            warden.distance(at) <= now.level.rules.hostage_reach + actors.radius[row]
                && !physics.caster(now.level).wall_between(warden, at)
        };
        // One with a route of its own is in a procession, and keeps to it.
        let waits = actors.route[row].is_none() && !actors.status[row].contains(Status::FOLLOWING);
        if waits && warden.is_some_and(reaches) {
            actors.status[row].insert(Status::FOLLOWING);
            queues.events.push(Event::Follow { who: actors.who(row) });
        }
        true
    });
}
