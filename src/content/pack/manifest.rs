//! `pack.json`. Its keys are permanent.

use super::files::{LEVELS, MANIFEST, PackFiles};
use super::limits::{FORMAT, NAME_CHARACTERS, NIGHTS};
use super::typed;
use crate::content::diagnostics::{Diagnostics, Report, quote};
use crate::content::json::{Json, Node};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

const MOST_BYTES: usize = 1 << 20;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Manifest {
    /// Where an editor finds a schema. The game ignores it.
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    /// The version of the pack format. A newer one than the game knows is refused.
    #[serde(rename = "format")]
    #[schemars(range(min = 1))]
    _format: Option<u32>,
    /// What the pack is called.
    pub name: String,
    /// A few lines about it, for the player.
    #[serde(default)]
    pub about: String,
    /// The files of `levels/` that are played in order, each without its `.json`.
    #[schemars(length(min = 1, max = NIGHTS))]
    pub nights: Vec<String>,
    /// A level that is offered after the last night.
    pub endless: Option<String>,
    /// Levels that stand apart from the story.
    #[serde(default)]
    #[schemars(length(max = NIGHTS))]
    pub extras: Vec<String>,
    /// What the players keep from one night to the next.
    #[serde(default)]
    #[schemars(with = "Vec<Kept>")]
    pub carry: Carry,
}

/// Which of the things that a night leaves the next one begins with. It is written as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(from = "Vec<Kept>", into = "Vec<Kept>")]
pub struct Carry {
    pub money: bool,
    pub boons: bool,
    pub weapons: bool,
}

#[derive(PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kept {
    Money,
    Boons,
    Weapons,
}

impl From<Vec<Kept>> for Carry {
    fn from(kept: Vec<Kept>) -> Self {
        let [money, boons, weapons] = [Kept::Money, Kept::Boons, Kept::Weapons].map(|it| kept.contains(&it));
        Self { money, boons, weapons }
    }
}

impl From<Carry> for Vec<Kept> {
    fn from(Carry { money, boons, weapons }: Carry) -> Self {
        let all = [(money, Kept::Money), (boons, Kept::Boons), (weapons, Kept::Weapons)];
        all.into_iter().filter_map(|(is_kept, it)| is_kept.then_some(it)).collect()
    }
}

impl Manifest {
    pub fn levels(&self) -> impl Iterator<Item = &str> + Clone {
        self.nights.iter().chain(&self.endless).chain(&self.extras).map(String::as_str)
    }
}

impl PackFiles {
    pub fn manifest(&self) -> Result<Manifest, Diagnostics> {
        let document = self.document(MANIFEST, MOST_BYTES)?;
        let document = document.ok_or_else(|| self.error(MANIFEST, "a pack needs this file"))?;
        typed::read(MANIFEST, &document, |tree, manifest: Option<&Manifest>, report| {
            if matches!(tree.at("format").json, Json::Number(format) if format > FORMAT.into()) {
                // Errors about keys that we do not know would only hide this one.
                *report = Report::default();
                let message = format!("this pack's format is newer than {FORMAT}, the newest that this game reads");
                report.error(tree.at("format").span, message).help("get a newer Graveyard Shift to play it");
            } else if let Some(Manifest { name, .. }) = manifest {
                if name.trim().is_empty() || name.chars().count() > NAME_CHARACTERS {
                    report.error(tree.at("name").span, format!("`name` must have 1 to {NAME_CHARACTERS} characters"));
                }
                self.check_levels(tree, report);
            }
        })
    }

    fn check_levels(&self, tree: &Node, report: &mut Report) {
        let files = self.iter().filter_map(|(path, _)| path.strip_prefix(LEVELS)?.strip_suffix(".json"));
        let there = files.filter(|name| !name.contains('/'));
        let listed = tree.at("nights").items().iter().chain(tree.get("endless")).chain(tree.at("extras").items());
        let mut seen = BTreeSet::new();
        for (span, name) in listed.filter_map(|node| Some((node.span, node.text()?))) {
            if there.clone().all(|file| file != name) {
                let message = format!("the pack has no {}", quote(&format!("{LEVELS}{name}.json")));
                report.error(span, message).suggest(name, there.clone());
            } else if !seen.insert(name) {
                report.error(span, format!("{} is listed twice", quote(name))).help("copy its file to play it again");
            }
        }
    }
}
