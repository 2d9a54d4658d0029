//! Runs every check, and puts the level together if it holds no mistake.

use super::{actors, buffs, gates, lints, places, triggers, waves};
use crate::content::absent_places::AbsentPlaces;
use crate::content::diagnostics::{Report, Severity};
use crate::content::json::Node;
use crate::content::level::{Level, Sky, Zone, ZoneGrid, ZoneRole};
use crate::content::lower::UncheckedLevel;
use std::collections::BTreeSet;

/// `tree` is the JSON that `level` was read from, and says where to blame each mistake.
pub fn validate(
    mut level: UncheckedLevel,
    built_in_upgrades: &BTreeSet<String>,
    absent: &AbsentPlaces,
    tree: &Node,
    report: &mut Report,
) -> Option<Level> {
    let mut places = places::check(&level, tree, report);
    let gates =
        places.as_mut().and_then(|it| gates::check(&level, &it.map, &it.spawners, &mut it.routes, tree, report));
    let triggers = triggers::check(&level, tree, report);
    let schedule = waves::check(&level, tree, report);
    let (offers, kinds_in_use) = actors::check(&mut level, built_in_upgrades, absent, tree, report);
    let places = places.filter(|_| report.count(Severity::Error) == 0)?;
    let zones: Vec<Zone> = level.zones.into_iter().collect::<Option<_>>()?;
    let rescue = zones.iter().filter(|zone| zone.does == ZoneRole::Rescue).map(|zone| zone.area);
    let mut level = Level {
        rescue_zones: ZoneGrid::new(places.map.size(), rescue),
        name: level.name,
        briefing: level.briefing,
        epilogue: level.epilogue,
        lives: level.lives,
        money: level.money,
        rules: level.rules?,
        theme: level.theme,
        map: places.map,
        sky: Sky::new(places.routes.len()),
        spawners: places.spawners,
        routes: places.routes,
        gates: gates?,
        zones,
        place: level.place.into_iter().collect::<Option<_>>()?,
        triggers: triggers?,
        hints: level.hints.into_iter().collect::<Option<_>>()?,
        waves: schedule.waves,
        recurring: schedule.recurring,
        wave_count: level.wave_count,
        groups: schedule.groups,
        towers: offers.towers,
        boons: offers.boons,
        kinds: level.kinds.into_entries()?,
        weapons: level.weapons.into_entries()?,
        factions: level.factions.into_entries()?,
        pickups: level.pickups.into_entries()?,
        buffs: level.buffs.into_entries()?,
        buffs_in_play: Vec::new(),
        difficulties: level.difficulties.into_entries()?,
        sounds: level.sounds,
        damage_types: level.damage_types,
        flags: level.flags,
        lines: level.lines,
    };
    level.buffs_in_play = buffs::in_play(&level, &kinds_in_use);
    lints::warn(&level, tree, report);
    Some(level)
}
