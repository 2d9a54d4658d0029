//! The steps from a level's text to a checked [`Level`]. Each step checks all that the steps before left sound,
//! so one run reports as many mistakes as it can.

use super::diagnostics::Diagnostics;
use super::encoding::refuse_if_too_large;
use super::file::LevelFile;
use super::level::*;
use super::limits::{FILE_BYTES, FORMAT};
use super::names::Names;
use super::parts::{Part, Table};
use super::report::{Report, Severity};
use super::shape::Shape;
use super::source::{Document, Source};
use super::tree::{Json, Node};
use super::{cast, conform, definitions, ground, schedule, schema, stalls, syntax};
use std::sync::LazyLock;

static LEVEL: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::LEVEL));
static DIFFICULTIES: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::generate::<Table<Difficulty>>()));

pub struct Loaded {
    pub level: Level,
    /// What is legal but probably not meant.
    pub warnings: Diagnostics,
}

pub fn load(source: &Source) -> Result<Loaded, Diagnostics> {
    let documents: Vec<_> = [&source.level].into_iter().chain(&source.definitions).collect();
    for document in &documents {
        refuse_if_too_large(&document.name, document.text.len(), FILE_BYTES)?;
    }
    let mut report = Report::default();
    let level = read(&documents, &mut report).filter(|_| report.count(Severity::Error) == 0);
    if level.is_none() && report.count(Severity::Error) == 0 {
        report.error(Default::default(), "the level could not be read");
    }
    let diagnostics = Diagnostics::new(report, &documents);
    match level {
        Some(level) => Ok(Loaded { level, warnings: diagnostics }),
        None => Err(diagnostics),
    }
}

fn read(documents: &[&Document], report: &mut Report) -> Option<Level> {
    let mut tree = syntax::parse(0, &documents[0].text, report)?;
    refuse_newer_format(&tree, report)?;
    let upgrades = definitions::complete(&mut tree, |file, report| parse_definitions(documents, file, report), report)?;
    let mut names = Names::of(&tree, report)?;
    schedule::refuse_too_many_groups(&tree, report)?;
    let mut file: LevelFile = conform::read(&tree, &LEVEL, &mut names, report)?;
    let difficulties = parse_definitions(documents, "difficulties.json", report)?;
    let difficulties: Table<Difficulty> = conform::read(&difficulties, &DIFFICULTIES, &mut names, report)?;

    let ground = ground::lay_out(&file, &tree, report);
    let schedule = schedule::tie_together(&file, &tree, report);
    let offers = cast::check(&mut file, &upgrades, &tree, report);
    let (ground, schedule) = (ground?, schedule?);

    let level = Level {
        name: file.name.unwrap_or_else(|| title_of(&documents[0].name)),
        briefing: file.briefing,
        epilogue: file.epilogue,
        lives: file.lives,
        money: file.money,
        rules: file.rules.0?,
        map: ground.map,
        spawners: ground.spawners,
        routes: ground.routes,
        zones: whole(file.zones)?,
        place: whole(file.place)?,
        hints: whole(file.hints)?,
        waves: schedule.waves,
        recurring: schedule.recurring,
        wave_count: schedule.wave_count,
        groups: schedule.groups,
        towers: offers.towers,
        boons: offers.boons,
        kinds: named(file.actors, |kind, name| {
            kind.components = kind.named_components();
            kind.name = titled(&mut kind.look, name);
        })?,
        weapons: named(file.weapons, |weapon, name| weapon.name = titled(&mut weapon.look, name))?,
        factions: named(file.factions, |faction, name| faction.name = name)?,
        pickups: named(file.pickups, |pickup, name| pickup.name = titled(&mut pickup.look, name))?,
        buffs: named(file.buffs, |buff, name| buff.name = titled(&mut buff.look, name))?,
        difficulties: named(difficulties, |difficulty, name| difficulty.name = name)?,
        sounds: names.list("sound"),
        damage_types: names.list("damage type"),
    };
    if report.count(Severity::Error) == 0 {
        stalls::warn(&level, &tree, report);
    }
    Some(level)
}

/// A newer level would give a heap of errors about keys that we do not know; one clear message is better.
fn refuse_newer_format(tree: &Node, report: &mut Report) -> Option<()> {
    if let Some(&Node { span, json: Json::Number(format) }) = tree.get("format")
        && format > FORMAT.into()
    {
        let message = format!("this level's format is newer than {FORMAT}, which is the newest that this game reads");
        report.error(span, message).help("get a newer Graveyard Shift to play it");
        return None;
    }
    Some(())
}

fn parse_definitions(documents: &[&Document], file: &str, report: &mut Report) -> Option<Node> {
    let found = (0..=u16::MAX).zip(documents).skip(1).find(|(_, document)| document.name.ends_with(file));
    let Some((number, document)) = found else {
        return report.fail(Default::default(), format!("the definitions in `{file}` are missing"));
    };
    syntax::parse(number, &document.text, report)
}

fn whole<T>(parts: Vec<Part<T>>) -> Option<Vec<T>> {
    parts.into_iter().map(|part| part.0).collect()
}

fn named<T>(table: Table<T>, christen: impl Fn(&mut T, String)) -> Option<Vec<T>> {
    let name = |(name, entry): (String, Option<T>)| {
        let mut entry = entry?;
        christen(&mut entry, name);
        Some(entry)
    };
    table.0.into_iter().map(name).collect()
}

/// Gives a look its default title, and hands the name back.
fn titled(look: &mut Look, name: String) -> String {
    if look.title.is_empty() {
        look.title = name.replace('_', " ");
    }
    name
}

fn title_of(file: &str) -> String {
    std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
