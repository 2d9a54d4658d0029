//! Warns of a hostage that cannot be saved.

use super::arrivals::Arrivals;
use super::ground::Ground;
use crate::content::diagnostics::{Report, quote};
use crate::content::level::{Components, ZoneRole};
use crate::content::validate::places::floor_under;
use crate::map::FloodFill;
use glam::Vec2;
use std::collections::BTreeSet;

pub fn warn(arrivals: &Arrivals, ground: &Ground, report: &mut Report) {
    let level = arrivals.level;
    // One that runs a route is saved at its end.
    let hostages = arrivals.list.iter().filter(|it| it.kind.components.contains(Components::HOSTAGE) && !it.leaves());
    let mut hostages = hostages.peekable();
    if hostages.peek().is_none() {
        return;
    }
    let zones = || level.zone_areas(ZoneRole::Rescue);
    let has_a_way =
        FloodFill::on_foot(&ground.cells, zones().flat_map(|area| floor_under(&ground.cells, ground.scaled(area))));
    let (warden, has_zones) = (arrivals.warden(), zones().next().is_some());
    let mut areas_tried = BTreeSet::new();
    for hostage in hostages.filter(|it| it.group.is_none_or(|group| areas_tried.insert((group.from.0, &it.kind.name))))
    {
        let trouble = |at: Vec2| match warden {
            _ if !hostage.usable.contains(Components::HOSTAGE) => {
                Some("its `hostage` is off, and nothing switches it on")
            }
            _ if level.rescue_zones.area_at(at).is_some() => None,
            _ if !has_zones => Some("the level has none"),
            _ if !hostage.walks() => Some("it cannot move"),
            _ if !hostage.passes_walls() && !has_a_way.has(ground.footing(at)?) => {
                Some("walls, water or fixed bodies cut it off")
            }
            None => Some("there is no warden to lead it"),
            Some(warden) => {
                let has_way = arrivals.warden_passes_walls
                    || warden.walks() && ground.cells.connected(ground.footing(warden.at)?, ground.footing(at)?);
                (!has_way).then_some("the warden cannot walk to it")
            }
        };
        if let Some((at, cause)) = arrivals.starts(hostage).find_map(|at| Some((at, trouble(at)?))) {
            let name = quote(&hostage.kind.name);
            report
                .warning(hostage.node.span, format!("the hostage {name} at {at} has no way to a rescue zone: {cause}"));
        }
    }
}
