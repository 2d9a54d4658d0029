//! Warns of what would leave a night stuck or empty: a hostile that nothing can reach, a hostage that cannot be
//! saved, a wave with nobody to fight. It errs towards silence, since a false warning teaches people to ignore them.

use super::places::floor_under;
use super::waves::group_nodes;
use crate::content::diagnostics::{Report, quote};
use crate::content::json::Node;
use crate::content::level::{Action, Boost, Components, FactionId, Group, Kind, KindId, Level, ZoneRole};
use crate::map::{FloodFill, Tile, tile_of};
use glam::Vec2;

/// How many waves past the listed ones are looked at in an endless night.
const ENDLESS_SAMPLE: u32 = 100;

pub fn warn(level: &Level, tree: &Node, report: &mut Report) {
    let actors = actors(level, tree);
    unreachable_hostiles(level, &actors, report);
    stranded_hostages(level, &actors, report);
    empty_waves(level, tree, report);
}

/// A placed actor, or one of a group.
struct Actor<'a> {
    kind: &'a Kind,
    faction: FactionId,
    at: Vec2,
    is_runner: bool,
    node: &'a Node,
}

fn actors<'a>(level: &'a Level, tree: &'a Node) -> Vec<Actor<'a>> {
    let actor = |kind: KindId, faction, at, is_runner, node: &'a Node| Actor {
        kind: &level[kind],
        faction,
        at,
        is_runner,
        node: node.at("actor"),
    };
    let placed = level.place.iter().zip(tree.at("place").items());
    let placed = placed
        .map(|(placement, node)| actor(placement.kind, level.placement_faction(placement), placement.at, false, node));
    let groups = level.groups.iter().zip(group_nodes(tree));
    let spawned = groups.map(|(group, node)| {
        actor(group.kind, level.group_faction(group), level[group.from].at, group.route.is_some(), node)
    });
    placed.chain(spawned).collect()
}

fn unreachable_hostiles(level: &Level, actors: &[Actor], report: &mut Report) {
    let leaves = |actor: &Actor| actor.is_runner || actor.kind.actions().any(|action| matches!(action, Action::Die));
    let hostiles: Vec<_> =
        actors.iter().filter(|actor| level.is_hostile(actor.kind, actor.faction) && !leaves(actor)).collect();
    let only_builds =
        level.money > 0 && !level.towers.is_empty() && actors.iter().all(|actor| actor.kind.control.is_none());
    if hostiles.is_empty() || only_builds {
        return;
    }
    let targets = hostiles.iter().fold(0, |bits, hostile| bits | 1 << hostile.faction.0);
    let is_foe = |actor: &&Actor| actor.kind.control.is_some() || level[actor.faction].attacks.0 & targets != 0;
    let armed: Vec<_> =
        actors.iter().filter(is_foe).filter_map(|actor| Some((actor, reach(level, actor.kind)?))).collect();
    let longest = armed.iter().map(|&(_, reach)| reach).fold(0.0, f32::max);

    let map = &level.map;
    let tiles = |walks: bool| {
        armed.iter().filter(move |(actor, _)| actor.kind.walks() == walks).map(|(actor, _)| tile_of(actor.at))
    };
    // A diagonal takes about one and a half times its length in steps from side to side.
    let steps = (1.5 * longest) as u32 + 2;
    let walked = FloodFill::on_foot(map, tiles(true));
    let under_fire = FloodFill::new(map, walked.tiles().chain(tiles(false)), |tile| tile != Tile::Wall, steps);
    let can_walk_into_fire = FloodFill::on_foot(map, under_fire.tiles());
    for hostile in hostiles {
        let name = quote(&hostile.kind.name);
        let is_reached = under_fire.has(hostile.at) || (hostile.kind.walks() && can_walk_into_fire.has(hostile.at));
        if !is_reached {
            let message = format!("nothing can reach the hostile {name} at {}, so the level cannot be won", hostile.at);
            report.warning(hostile.node.span, message);
        } else if hostile.kind.body.is_none() {
            report.warning(hostile.node.span, format!("the hostile {name} has no `body`, so no round can reach it"));
        }
    }
}

/// How far off an actor might hurt another, if it can at all.
fn reach(level: &Level, kind: &Kind) -> Option<f32> {
    let carried = kind.control.iter().flat_map(|control| control.weapons.iter().copied());
    let used = kind.actions().filter_map(|action| match action {
        Action::Blast(weapon) | Action::Volley(weapon) => Some(weapon),
        _ => None,
    });
    let weapons = carried.chain(used).chain(kind.gun.as_ref().map(|gun| gun.weapon));
    let shots = weapons.map(|weapon| level[weapon].flight_distance(&Boost::NONE) + level[weapon].splash);
    let summons = kind.actions().any(|action| matches!(action, Action::Spawn { .. })).then_some(f32::from(u16::MAX));
    shots.chain(kind.melee.as_ref().map(|melee| melee.reach + 1.0)).chain(summons).reduce(f32::max)
}

fn stranded_hostages(level: &Level, actors: &[Actor], report: &mut Report) {
    let mut hostages = actors.iter().filter(|actor| actor.kind.components.contains(Components::HOSTAGE)).peekable();
    if hostages.peek().is_none() {
        return;
    }
    let map = &level.map;
    let zones = || level.zone_areas(ZoneRole::Rescue);
    let rescue = || zones().flat_map(|area| floor_under(map, area));
    let (saved, has_a_way) = (FloodFill::new(map, rescue(), |_| true, 0), FloodFill::on_foot(map, rescue()));
    let warden = actors.iter().find(|actor| actor.kind.control.is_some());
    for hostage in hostages.filter(|hostage| !saved.has(hostage.at)) {
        let cause = match warden {
            _ if zones().next().is_none() => "the level has none",
            _ if !hostage.kind.walks() => "it cannot move",
            _ if !has_a_way.has(hostage.at) => "walls or water cut it off",
            _ if hostage.is_runner => continue,
            None => "there is no warden to lead it",
            Some(warden) if !map.connected(warden.at, hostage.at) => "the warden cannot walk to it",
            Some(_) => continue,
        };
        let name = quote(&hostage.kind.name);
        report.warning(hostage.node.span, format!("the hostage {name} has no way to a rescue zone: {cause}"));
    }
}

fn empty_waves(level: &Level, tree: &Node, report: &mut Report) {
    let listed = level.waves.len() as u32;
    for number in 1..=level.wave_count.unwrap_or(listed + ENDLESS_SAMPLE) {
        let groups = || level.batches(number).filter(|batch| batch.count > 0).map(|batch| &level[batch.group]);
        let fights = |group: &Group| level.is_hostile_group(group);
        let trouble = match () {
            _ if groups().any(|group| fights(group) && !group.support) => continue,
            _ if groups().next().is_none() => "is empty, and ends at once",
            _ if groups().any(fights) => "has no hostile in it but support groups, which do not hold it open",
            _ => "has no hostile in it",
        };
        if number > listed {
            // The waves past the list have no place of their own to blame, so the first stands for them all.
            report.warning(tree.at("wave_count").span, format!("wave {number} {trouble}"));
            return;
        }
        report.warning(tree.at("waves").nth(number as usize - 1).span, format!("wave {number} {trouble}"));
    }
}
