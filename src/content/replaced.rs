//! A file in a level's `data/` takes the place of the whole built-in one. People expect it to add, so an error that
//! comes of this says so.

use super::diagnostics::{Report, Span};
use super::format::DEFINITION_TABLES;
use super::json::{self, Node};
use super::released::is_released;
use super::source::DEFINITIONS;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The keys of each built-in file.
static BUILT_IN: LazyLock<BTreeMap<&str, Vec<String>>> = LazyLock::new(|| {
    let keys = |text| {
        let tree = json::parse(0, text, &mut Report::default());
        tree.iter().flat_map(Node::members).map(|member| member.key.to_string()).collect()
    };
    DEFINITIONS.into_iter().map(|(file, text)| (file, keys(text))).collect()
});

/// The file that has taken a built-in definition away.
pub struct Replaced {
    file: &'static str,
    /// The key under which a level may give the same, if it may.
    key: Option<&'static str>,
    /// A later built-in may also have been left out for lack of something else.
    is_released: bool,
}

impl Replaced {
    pub const RULES: Self = Self { file: "rules.json", key: Some("rules"), is_released: true };

    /// For a name that a level lacks. If the game has it built in, only a replaced file can have lost it.
    pub fn by_missing(noun: &str, name: &str) -> Option<Self> {
        let is_released = is_released(noun, name);
        let tables = DEFINITION_TABLES.iter().filter(|table| table.noun == noun);
        let files =
            tables.flat_map(|table| table.files.iter().map(|&file| Self { file, key: Some(table.key), is_released }));
        let difficulties = (noun == "difficulty").then_some(Self { file: "difficulties.json", key: None, is_released });
        files.chain(difficulties).find(|it| BUILT_IN[it.file].iter().any(|known| known == name))
    }

    pub fn cause(&self) -> String {
        format!("`data/{}` replaces the whole built-in file of that name", self.file)
    }

    pub fn report(&self, span: Span, missing: &str, report: &mut Report) {
        if !self.is_released {
            let cause =
                "a file in `data/` replaces the whole built-in file that defines it, or something that it needs";
            let help = "start your files again from what `graveyard-shift export` writes";
            return report.error(span, format!("{missing}: {cause}")).help(help);
        }
        let or_move = self.key.map(|key| format!(", or move yours under `{key}` in the level and delete it"));
        let help = format!("copy what `data/{}` lacks from the game's own{}", self.file, or_move.unwrap_or_default());
        report.error(span, format!("{missing}: {}", self.cause())).help(help);
    }
}
