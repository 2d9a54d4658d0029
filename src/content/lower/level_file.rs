//! Lowers a whole level file.

use super::actions::Lines;
use super::unchecked::{Table, UncheckedBoons, UncheckedLevel};
use super::values::parts;
use super::{boosts, kinds, places, rules, triggers, waves, weapons};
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
    let (mut lines, mut weapons) = (Lines::default(), table(file.weapons, weapons::weapon));
    UncheckedLevel {
        name: file.name.unwrap_or_else(file_stem),
        briefing: file.briefing,
        epilogue: file.epilogue,
        lives: file.lives,
        money: file.money,
        rules: file.rules.0.map(Into::into),
        theme: file.theme.into(),
        map: file.map.0,
        spawners: table(file.spawners, |_, spawner| spawner.into()),
        routes: table(file.routes, |_, route| route.into()),
        gates: table(file.gates, places::gate),
        zones: parts(file.zones),
        place: parts(file.place),
        triggers: file.triggers.into_iter().map(|part| Some(triggers::trigger(part.0?, &mut lines))).collect(),
        hints: parts(file.hints),
        wave_count: waves::wave_count(file.wave_count, file.waves.len()),
        waves: parts(file.waves),
        recurring: parts(file.recurring),
        towers: file.towers.map(parts),
        boons: match file.boons {
            None => UncheckedBoons::Usual,
            Some(format::Boons::All(format::All::All)) => UncheckedBoons::All,
            Some(format::Boons::Listed(boons)) => UncheckedBoons::Listed(parts(boons)),
        },
        kinds: table(file.actors, |name, kind| kinds::kind(name, kind, &mut lines)),
        factions: table(file.factions, kinds::faction),
        pickups: table(file.pickups, boosts::pickup),
        buffs: table(file.buffs, |name, buff| boosts::buff(name, buff, &mut weapons, &mut lines)),
        weapons,
        difficulties: table(difficulties, rules::difficulty),
        sounds: names.list("sound"),
        damage_types: names.list("damage type"),
        flags: names.list("flag"),
        lines: lines.0,
    }
}

fn table<File, T>(file: format::Table<File>, mut lower: impl FnMut(String, File) -> T) -> Table<T> {
    Table(file.0.into_iter().map(|(name, entry)| (name.clone(), entry.map(|entry| lower(name, entry)))).collect())
}
