//! Warns of a hostile that will never be gone: it cannot be hurt, cannot be reached, or comes back.

use super::arrivals::{Arrival, Arrivals};
use super::arsenal::Arsenal;
use super::ground::Ground;
use super::reach::Reach;
use crate::content::diagnostics::{Report, quote};
use crate::content::level::{Action, Components};
use std::collections::BTreeSet;

/// Each sort of hostile costs a pass over the map and the actors. Those past this much work are not looked at.
const BUDGET: usize = 9 << 20;

/// Of those that are `due` to be gone on this ground.
pub fn warn<'a>(arrivals: &Arrivals<'a>, due: impl Iterator<Item = Arrival<'a>>, ground: &Ground, report: &mut Report) {
    let level = arrivals.level;
    let has_warden = arrivals.warden().is_some();
    let stays = |it: &Arrival| arrivals.is_hostile(it) && !it.is_timed && (!it.leaves() || it.is_reborn && !it.runs());
    let mut hostiles: Vec<_> = due.filter(stays).collect();
    hostiles.sort_by_key(|it| (it.faction.0, &it.kind.name));
    let cost = ground.cells.size().element_product() as usize + 16 * arrivals.list.len() + level.weapons.len();
    let sorts = hostiles.chunk_by(|a, b| a.faction == b.faction && std::ptr::eq(a.kind, b.kind));
    for sort in sorts.take((BUDGET / cost).max(1)) {
        let arsenal = Arsenal::against(sort.iter().find(|it| it.group.is_some()).unwrap_or(&sort[0]), arrivals);
        let (name, mut reach) = (quote(&sort[0].kind.name), Reach::against(&sort[0], arrivals, &arsenal, ground));
        let only_builds = arsenal.has_tower && !has_warden;
        let mut areas_tried = BTreeSet::new();
        for hostile in sort {
            // A runner's offspring may appear anywhere along its route.
            let is_placed = !(only_builds || hostile.has_route && hostile.is_offspring);
            let is_new =
                hostile.group.filter(|_| hostile.is_scattered).is_none_or(|group| areas_tried.insert(group.from.0));
            let mut starts = arrivals.starts(hostile).take_while(|_| is_placed && is_new);
            let message = if let Some(cause) = why_it_lives(hostile, &arsenal) {
                format!("the hostile {name} {cause}, so the level cannot be won")
            } else if let Some(at) = starts.find(|&at| !reach.has(hostile, at)) {
                let part = if at == hostile.at { "" } else { ", in part of its spawner's area" };
                let able = if arsenal.is_partly_useless() { "that can hurt it " } else { "" };
                let end =
                    if arsenal.has_tower { "unless a tower is built beside it" } else { "so the level cannot be won" };
                format!("nothing {able}can reach the hostile {name} at {at}{part}, {end}")
            } else if let Some(cause) = why_it_may_live(hostile, &arsenal) {
                format!("the hostile {name} {cause}, so the night may never end")
            } else {
                continue;
            };
            report.warning(hostile.node.span, message);
        }
    }
}

fn why_it_lives(hostile: &Arrival, arsenal: &Arsenal) -> Option<&'static str> {
    let health = hostile.kind.health.as_ref().filter(|_| !arsenal.has_scripted_help)?;
    let has_body = hostile.usable.contains(Components::BODY) || arsenal.needs_no_body;
    let is_too_tough = health.max * hostile.group.map_or(1.0, |group| group.health_scale) > arsenal.at_once;
    match () {
        _ if hostile.is_reborn && !arsenal.converts => Some("spawns itself again whenever it dies"),
        _ if hostile.actions().any(|action| matches!(action, Action::Die)) => None,
        _ if !hostile.usable.contains(Components::HEALTH) => Some("has its `health` off, and nothing switches it on"),
        _ if !has_body && hostile.kind.body.is_none() => Some("has no `body` for a round to hit"),
        _ if !has_body => Some("has its `body` off, and nothing switches it on"),
        _ if arsenal.converts => None,
        _ if arsenal.each_second == 0.0 => {
            arsenal.is_partly_useless().then_some("has too much `armor` or `resist` for every weapon that can be had")
        }
        _ if health.shield >= arsenal.at_once && health.recharge.is_some_and(|it| it * arsenal.hits_a_second < 1.0) => {
            Some("has its `shield` back before any weapon can get through it")
        }
        _ if is_too_tough && health.regen >= arsenal.each_second => {
            Some("has more `regen` than all weapons together can take")
        }
        _ => None,
    }
}

fn why_it_may_live(hostile: &Arrival, arsenal: &Arsenal) -> Option<&'static str> {
    let health = hostile
        .kind
        .health
        .as_ref()
        .filter(|_| !arsenal.has_scripted_help && hostile.kind.later_forms().next().is_none())?;
    let (on, off) =
        hostile.actions().fold((Components::empty(), Components::empty()), |(on, off), action| match action {
            Action::Enable(more) => (on | more, off),
            Action::Disable(more) => (on, off | more),
            Action::Die => (Components::all(), off),
            _ => (on, off),
        });
    let is_tough = !arsenal.converts && arsenal.each_second > 0.0 && health.max > arsenal.at_once;
    match () {
        _ if (off - on).contains(Components::HEALTH) => {
            Some("switches its `health` off, and nothing switches it on again")
        }
        _ if (off - on).contains(Components::BODY) && !arsenal.needs_no_body => {
            Some("switches its `body` off, and nothing switches it on again")
        }
        _ if is_tough && health.regen + healing(hostile) >= arsenal.each_second => {
            Some("is healed faster than it can be hurt")
        }
        _ => None,
    }
}

/// Health a second from its own abilities, and from those of a group that arrives at once and hunts in a pack, of
/// which some always trail behind.
fn healing(hostile: &Arrival) -> f32 {
    let abilities = &hostile.kind.abilities;
    let is_pack = hostile.walks() && !hostile.is_offspring;
    let pack = hostile.group.filter(|group| is_pack && group.every == 0.0);
    let pack = pack.map_or(1, |group| group.count.min(group.max_alive.unwrap_or(u32::MAX))) as f32;
    let healed = abilities.iter().flat_map(|ability| &ability.actions).map(|action| match *action {
        Action::Heal { amount, radius } => amount * (0.25 + 0.75 * pack).min(1.0 + radius * radius),
        _ => 0.0,
    });
    let seconds: f32 = abilities.iter().map(|ability| ability.after + ability.windup).sum();
    let is_sure = hostile.usable.contains(Components::ABILITIES) && abilities.iter().all(|it| it.within.is_none());
    if is_sure { healed.sum::<f32>() / seconds.max(0.04) } else { 0.0 }
}
