//! Warns of a hostile that will never be gone: it cannot be reached, cannot be hurt, or comes back.

use super::arrivals::{Arrival, Arrivals};
use super::arsenal::Arsenal;
use super::reach::Reach;
use crate::content::diagnostics::{Report, quote};
use crate::content::level::{Action, Components};
use crate::map::Map;
use std::collections::{BTreeMap, BTreeSet};

/// Each faction costs a few passes over the map, so on the largest only the first is looked at.
const TILES_FOR_ALL_FACTIONS: i32 = 4 << 20;

pub fn warn(arrivals: &Arrivals, ground: &Map, report: &mut Report) {
    let level = arrivals.level;
    let only_builds = level.money > 0 && !level.towers.is_empty() && arrivals.warden().is_none();
    let stays =
        |it: &&Arrival| arrivals.is_hostile(it) && (!it.leaves() || it.is_reborn && !(it.is_on_route() && it.walks()));
    let hostiles = |faction| arrivals.list.iter().filter(move |it| it.faction == faction).filter(stays);
    let factions = level.hostile_factions().iter().filter(|&faction| hostiles(faction).next().is_some());
    for faction in factions.take((TILES_FOR_ALL_FACTIONS / ground.size().element_product()) as usize) {
        let arsenal = Arsenal::against(faction, arrivals);
        let mut reach = Reach::against(faction, arrivals, ground, &arsenal.boost);
        let (mut causes, mut areas_tried) = (BTreeMap::new(), BTreeSet::new());
        for hostile in hostiles(faction) {
            let name = || quote(&hostile.kind.name);
            // A runner's offspring may appear anywhere along its route.
            let is_placed = !(only_builds || hostile.is_on_route() && hostile.is_offspring);
            let is_new = hostile.group.is_none_or(|group| areas_tried.insert((group.from.0, &hostile.kind.name)));
            let mut starts = arrivals.starts(hostile).take_while(|_| is_placed && is_new);
            if let Some(at) = starts.find(|&at| !reach.has(hostile, at)) {
                let part = if at == hostile.at { "" } else { ", in part of its spawner's area" };
                let message =
                    format!("nothing can reach the hostile {} at {at}{part}, so the level cannot be won", name());
                report.warning(hostile.node.span, message);
            } else if let Some(cause) =
                causes.entry((&hostile.kind.name, hostile.is_reborn)).or_insert_with(|| why_it_lives(hostile, &arsenal))
            {
                report
                    .warning(hostile.node.span, format!("the hostile {} {cause}, so the level cannot be won", name()));
            }
        }
    }
}

fn why_it_lives(hostile: &Arrival, arsenal: &Arsenal) -> Option<&'static str> {
    let health = hostile.kind.health.as_ref()?;
    let (once, each_second) = arsenal.harm_to(health);
    let may_be_converted = arsenal.converts() && !health.steadfast;
    match () {
        _ if hostile.is_reborn && !may_be_converted => Some("spawns itself again whenever it dies"),
        _ if hostile.actions().any(|action| matches!(action, Action::Die)) => None,
        _ if !hostile.usable.contains(Components::HEALTH) => Some("has its `health` off, and nothing switches it on"),
        _ if arsenal.needs_no_body() || hostile.usable.contains(Components::BODY) => match () {
            _ if may_be_converted => None,
            _ if each_second == 0.0 => Some("is proof against every weapon here, by its `armor` or `resist`"),
            _ if health.regen >= each_second && health.max > once => {
                Some("has more `regen` than every weapon here can take")
            }
            _ => None,
        },
        _ if hostile.kind.body.is_none() => Some("has no `body` for a round to hit"),
        _ => Some("has its `body` off, and nothing switches it on"),
    }
}
