//! Lowers a whole level file.

use super::unchecked::{Table, UncheckedLevel};
use super::values::parts;
use super::{boosts, kinds, rules, waves, weapons};
use crate::content::format;
use crate::content::schema::Names;
use std::path::Path;

pub fn lower(
    file: format::LevelFile,
    difficulties: format::Table<format::Difficulty>,
    file_name: &str,
    names: &Names,
) -> UncheckedLevel {
    let file_stem = || Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    UncheckedLevel {
        name: file.name.unwrap_or_else(file_stem),
        briefing: file.briefing,
        epilogue: file.epilogue,
        lives: file.lives,
        money: file.money,
        rules: file.rules.0.map(Into::into),
        map: file.map.0,
        spawners: table(file.spawners, |_, spawner| spawner.into()),
        routes: table(file.routes, |_, route| route.into()),
        zones: parts(file.zones),
        place: parts(file.place),
        hints: parts(file.hints),
        wave_count: waves::wave_count(file.wave_count, file.waves.len()),
        waves: parts(file.waves),
        recurring: parts(file.recurring),
        towers: file.towers.map(parts),
        boons: file.boons.map(parts),
        kinds: table(file.actors, kinds::kind),
        weapons: table(file.weapons, weapons::weapon),
        factions: table(file.factions, kinds::faction),
        pickups: table(file.pickups, boosts::pickup),
        buffs: table(file.buffs, boosts::buff),
        difficulties: table(difficulties, rules::difficulty),
        sounds: names.list("sound"),
        damage_types: names.list("damage type"),
    }
}

fn table<File, T>(file: format::Table<File>, lower: fn(String, File) -> T) -> Table<T> {
    Table(file.0.into_iter().map(|(name, entry)| (name.clone(), entry.map(|entry| lower(name, entry)))).collect())
}
