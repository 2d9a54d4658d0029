//! The steps from a level's text to a checked [`Level`]. Each step checks all that the steps before left sound,
//! so one run reports as many mistakes as it can.

use super::definitions;
use super::diagnostics::{Diagnostics, Report, Severity};
use super::format::{Difficulty, LevelFile, Table};
use super::json::{Json, Node};
use super::level::Level;
use super::limits::{FILE_BYTES, FORMAT};
use super::lower::lower;
use super::recognise;
use super::schema::{self, Names, Shape};
use super::screen_text::warn_of_missing_glyphs;
use super::source::{Document, Source, refuse_if_too_large};
use super::validate::{refuse_too_many_groups, validate};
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
    let level = read(&documents, &mut report);
    if level.is_none() && report.count(Severity::Error) == 0 {
        report.error(Default::default(), "the level could not be read");
    }
    let names: Vec<_> = documents.iter().map(|document| document.name_in_messages()).collect();
    let files: Vec<_> = names.iter().zip(&documents).map(|(name, document)| (&**name, &*document.text)).collect();
    let diagnostics = Diagnostics::new(report, &files);
    match level {
        Some(level) => Ok(Loaded { level, warnings: diagnostics }),
        None => Err(diagnostics),
    }
}

fn read(documents: &[&Document], report: &mut Report) -> Option<Level> {
    let mut tree = recognise::parse(0, documents[0], report)?;
    refuse_newer_format(&tree, report)?;
    recognise::refuse_other_json(documents[0], &tree, report)?;
    let upgrades = definitions::complete(&mut tree, |file, report| parse_definitions(documents, file, report), report)?;
    let mut names = Names::of(&tree, report)?;
    refuse_too_many_groups(&tree, report)?;
    let file: LevelFile = schema::read(&tree, &LEVEL, &mut names, report)?;
    let difficulties = parse_definitions(documents, "difficulties.json", report)?;
    let difficulties: Table<Difficulty> = schema::read(&difficulties, &DIFFICULTIES, &mut names, report)?;
    let unchecked = lower(file, difficulties, &documents[0].name, &names);
    let level = validate(unchecked, &upgrades, &tree, report)?;
    warn_of_missing_glyphs(&level.name, &tree, report);
    Some(level)
}

/// A newer level would give a heap of errors about keys that we do not know; one clear message is better.
fn refuse_newer_format(tree: &Node, report: &mut Report) -> Option<()> {
    if let Some(&Node { span, json: Json::Number(format) }) = tree.get("format")
        && format.is_finite()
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
    recognise::parse(number, document, report)
}
