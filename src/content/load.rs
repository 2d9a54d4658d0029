//! The steps from a level's text to a checked [`Level`]. Each step checks all that the steps before left sound,
//! so one run reports as many mistakes as it can.

use super::absent_places;
use super::definitions;
use super::diagnostics::{Diagnostics, Report, Severity, Span};
use super::format::{Difficulty, LevelFile, Table};
use super::json::{Json, Node};
use super::layers;
use super::level::Level;
use super::limits::{FILE_BYTES, FORMAT};
use super::lower::lower;
use super::recognise;
use super::schema::{self, Names, Shape};
use super::screen_text::warn_of_missing_glyphs;
use super::source::{ADDED_BYTES, Document, Source, refuse_if_too_large, too_much_added};
use super::validate::{refuse_too_many_groups, validate};
use std::sync::LazyLock;

static LEVEL: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::LEVEL));
static DIFFICULTIES: LazyLock<Shape> = LazyLock::new(|| Shape::of(&schema::generate::<Table<Difficulty>>()));

pub struct Loaded {
    pub level: Level,
    /// What is legal but probably not meant.
    pub warnings: Diagnostics,
    /// The size of its tree with all its definitions, which the time to load it follows.
    pub(super) values: usize,
}

pub fn load(source: &Source) -> Result<Loaded, Diagnostics> {
    for document in [&source.level].into_iter().chain(&source.definitions) {
        refuse_if_too_large(&document.name, document.text.len(), FILE_BYTES)?;
    }
    let written = layers::written(source);
    if source.added_bytes() > ADDED_BYTES {
        let (largest, _) = written[1..].iter().max_by_key(|(_, text)| text.len()).unwrap_or(&written[0]);
        return Err(Diagnostics::about(largest, too_much_added(), None));
    }
    let mut report = Report::default();
    let level = read(source, &mut report);
    if level.is_none() && report.count(Severity::Error) == 0 {
        report.error(Default::default(), "the level could not be read");
    }
    let built_in: Vec<_> = source.definitions.iter().map(|file| (file.name_in_messages(), &*file.text)).collect();
    let diagnostics = Diagnostics::new(report, |number| {
        let (files, index) = number.checked_sub(Span::FIRST_BUILT_IN).map_or((&written, number), |it| (&built_in, it));
        let (name, text) = &files[usize::from(index)];
        (name, text)
    });
    match level {
        Some((level, values)) => Ok(Loaded { level, warnings: diagnostics, values }),
        None => Err(diagnostics),
    }
}

fn read(source: &Source, report: &mut Report) -> Option<(Level, usize)> {
    let mut tree = recognise::parse(0, &source.level.text, report)?;
    refuse_newer_format(&tree, report)?;
    recognise::refuse_other_json(&source.level, &tree, report)?;
    let mut layers = layers::of(source, &mut tree, report)?;
    let built_in = |file: &str, report: &mut Report| parse_definitions(&source.definitions, file, report);
    let upgrades = definitions::complete(&mut tree, &mut layers, built_in, report)?;
    let absent = absent_places::take_out(&mut tree);
    let mut names = Names::of(&tree, report)?;
    if let Some(pack) = &source.pack {
        names.add_assets(&pack.pictures, &pack.sounds);
    }
    refuse_too_many_groups(&tree, report)?;
    let file: LevelFile = schema::read(&tree, &LEVEL, &mut names, report)?;
    let difficulties = definitions::difficulties(built_in("difficulties.json", report)?, &mut layers);
    let difficulties: Table<Difficulty> = schema::read(&difficulties, &DIFFICULTIES, &mut names, report)?;
    let unchecked = lower(file, difficulties, &source.level.name, &names);
    let level = validate(unchecked, &upgrades, &absent, &tree, report)?;
    warn_of_missing_glyphs(&level.name, &tree, report);
    Some((level, tree.weight()))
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

pub fn parse_definitions(documents: &[Document], file: &str, report: &mut Report) -> Option<Node> {
    let found = (Span::FIRST_BUILT_IN..=u16::MAX).zip(documents).find(|(_, document)| document.name.ends_with(file));
    let Some((number, document)) = found else {
        return report.fail(Default::default(), format!("the definitions in `{file}` are missing"));
    };
    recognise::parse(number, &document.text, report)
}
