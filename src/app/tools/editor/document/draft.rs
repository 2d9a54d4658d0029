//! The level being edited. Its text is the truth; its values, its problems and its last good form follow from that.

use super::outline::{Outline, is_small_enough};
use super::{Edit, KeyPath};
use crate::content::{Diagnostic, Level, Severity, Source, load};
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::sync::Arc;

/// The oldest steps are forgotten past this.
const HISTORY_BYTES: usize = 64 << 20;

pub struct Draft {
    pub source: Source,
    /// `null` while the text is not JSON.
    pub json: Value,
    /// The last version that loaded, or until one has, little more than the map.
    pub level: Arc<Level>,
    pub has_loaded: bool,
    pub problems: Vec<Problem>,
    is_checked: bool,
    past: VecDeque<String>,
    future: Vec<String>,
    /// Whether the next change joins the last in one step of undo, as the moves of one drag do.
    is_mid_step: bool,
}

pub struct Problem {
    /// What it is about; the level as a whole if it lies in another file.
    pub path: KeyPath,
    /// Where it lies in the level's text.
    pub byte: Option<usize>,
    pub diagnostic: Diagnostic,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.diagnostic.severity == Severity::Error
    }
}

impl Draft {
    pub fn new(source: Source) -> Self {
        let json = values_of(&source.level.text);
        let bare = |map: &Value| load(&Source::from_text("", json!({ "map": map }).to_string())).ok();
        let level = bare(&json["map"]).or_else(|| bare(&json!(["."]))).expect("one tile of floor is a level").level;
        let (problems, past, future) = Default::default();
        let mut draft = Self {
            source,
            json,
            level: Arc::new(level),
            has_loaded: false,
            problems,
            is_checked: false,
            past,
            future,
            is_mid_step: false,
        };
        draft.check();
        draft
    }

    pub fn text(&self) -> &str {
        &self.source.level.text
    }

    /// Makes all of the edits or, if one has no place in the text, none.
    pub fn apply(&mut self, edits: &[Edit]) {
        if let Some(text) = edits.iter().try_fold(self.text().to_owned(), |text, edit| edit.applied_to(&text)) {
            self.rewrite(text);
        }
    }

    /// The same, as a step of undo that joins neither the one before nor the one after.
    pub fn apply_as_a_step(&mut self, edits: &[Edit]) {
        self.end_step();
        self.apply(edits);
        self.end_step();
    }

    fn rewrite(&mut self, text: String) {
        if text == self.text() {
            return;
        }
        let before = self.put(text);
        self.future.clear();
        if !std::mem::replace(&mut self.is_mid_step, true) {
            self.past.push_back(before);
            while self.past.iter().map(String::len).sum::<usize>() > HISTORY_BYTES {
                self.past.pop_front();
            }
        }
    }

    /// Takes a version from outside the editor, as one step that can be undone.
    pub fn adopt(&mut self, source: Source) {
        self.apply_as_a_step(&[Edit::Rewrite(source.level.text)]);
        (self.source.definitions, self.is_checked) = (source.definitions, false);
    }

    pub fn end_step(&mut self) {
        self.is_mid_step = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_step();
        let undone = self.past.pop_back().map(|text| self.put(text));
        self.future.extend(undone);
    }

    pub fn redo(&mut self) {
        self.end_step();
        let before = self.future.pop().map(|text| self.put(text));
        self.past.extend(before);
    }

    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Loads the text. It is a step of its own because a huge level is too slow to load at every move of a drag.
    pub fn check(&mut self) {
        if std::mem::replace(&mut self.is_checked, true) {
            return;
        }
        let diagnostics = match load(&self.source) {
            Ok(loaded) => {
                (self.level, self.has_loaded) = (Arc::new(loaded.level), true);
                loaded.warnings
            }
            Err(errors) => errors,
        };
        let level = &self.source.level;
        let outline = (!diagnostics.is_empty() && !self.json.is_null()).then(|| Outline::of(&level.text)).flatten();
        let placed = |diagnostic: &Diagnostic| {
            let byte = byte_of(&level.text, diagnostic).filter(|_| diagnostic.file == level.name);
            let path = outline.as_ref().zip(byte).map(|(outline, byte)| outline.path_at(byte));
            Problem { path: path.unwrap_or_default(), byte, diagnostic: diagnostic.clone() }
        };
        self.problems = diagnostics.iter().map(placed).collect();
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// A wave's count and health in the last version that loaded, if one has and it had that wave.
    pub fn wave_totals(&self, wave: u32) -> Option<(u64, f64)> {
        (self.has_loaded && self.level.has_wave(wave)).then(|| self.level.wave_totals(wave))
    }

    /// The gravest problem in this part of the level.
    pub fn problem_in(&self, part: &KeyPath) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.path.is_within(part))
    }

    /// Where a value, or else what should hold it, starts in the text.
    pub fn start_of(&self, path: &KeyPath) -> usize {
        let Some(outline) = Outline::of(self.text()) else { return 0 };
        let found = (1..=path.steps().len()).rev().find_map(|steps| outline.entry(&path.first(steps)));
        found.map_or(0, |entry| entry.whole.start)
    }

    fn put(&mut self, text: String) -> String {
        (self.json, self.is_checked) = (values_of(&text), false);
        std::mem::replace(&mut self.source.level.text, text)
    }
}

fn values_of(text: &str) -> Value {
    let values = is_small_enough(text).then(|| jsonc_parser::parse_to_serde_value(text, &Default::default()));
    values.and_then(Result::ok).filter(Value::is_object).unwrap_or_default()
}

fn byte_of(text: &str, diagnostic: &Diagnostic) -> Option<usize> {
    let line_start: usize = text.split_inclusive('\n').take(diagnostic.line.checked_sub(1)?).map(str::len).sum();
    Some(line_start + text[line_start..].chars().take(diagnostic.column - 1).map(char::len_utf8).sum::<usize>())
}

#[cfg(test)]
mod tests {
    use super::Draft;
    use crate::app::tools::editor::document::outline::Outline;
    use crate::app::tools::editor::document::{Edit, KeyPath};
    use crate::content::Source;
    use serde_json::json;

    const LEVEL: &str = r#"{ "name": "Ölberg", "map": ["..#"], "spawners": { "gate": [0.5, 0.5] }, "lives": 1 }"#;

    fn set_lives(draft: &mut Draft, lives: u32) {
        draft.apply(&[Edit::Set(KeyPath::of("lives"), json!(lives))]);
    }

    #[test]
    fn a_text_with_too_many_values_is_kept_but_not_taken_apart() {
        let text = format!(r#"{{ "map": [{}[]] }}"#, "[],".repeat(1_000_000));
        let draft = Draft::new(Source::from_text("level.json", text.clone()));
        assert!(draft.json.is_null() && Outline::of(&text).is_none() && draft.text() == text);
    }

    #[test]
    fn a_whole_drag_is_one_step_of_undo() {
        let mut draft = Draft::new(Source::from_text("level.json", LEVEL));
        (2..6).for_each(|lives| set_lives(&mut draft, lives));
        draft.end_step();
        set_lives(&mut draft, 9);
        draft.undo();
        assert_eq!(draft.json["lives"], 5);
        draft.undo();
        assert_eq!((draft.text(), draft.can_undo()), (LEVEL, false));
        draft.redo();
        assert_eq!(draft.json["lives"], 5);
        set_lives(&mut draft, 7);
        assert!(!draft.can_redo());
    }

    #[test]
    fn a_mistake_is_pinned_on_its_value_and_the_last_good_level_stays() {
        let mut draft = Draft::new(Source::from_text("level.json", LEVEL));
        let gate = KeyPath::of("spawners").join("gate");
        draft.apply(&[Edit::Set(gate.clone(), json!([2.5, 0.5]))]);
        draft.check();
        assert_eq!((&draft.problems[0].path, draft.has_errors()), (&gate, true));
        assert_eq!(draft.level.spawners[0].at.x, 0.5);
    }

    #[test]
    fn a_level_that_has_never_loaded_has_no_totals() {
        let waves = r#""lives": -1, "waves": [{ "groups": [{ "actor": "rat", "count": 7, "from": "gate" }] }]"#;
        let mut draft = Draft::new(Source::from_text("level.json", LEVEL.replace(r#""lives": 1"#, waves)));
        assert_eq!(draft.wave_totals(1), None);
        set_lives(&mut draft, 2);
        draft.check();
        assert_eq!(draft.wave_totals(1).map(|(count, _)| count), Some(7));
    }

    #[test]
    fn text_that_is_no_level_can_still_be_opened() {
        for text in ["", "[]", "{ \"map\": ", "{ \"map\": 3 }", &"[".repeat(100_000)] {
            let mut draft = Draft::new(Source::from_text("level.json", text));
            set_lives(&mut draft, 2);
            draft.check();
            assert!(draft.has_errors());
        }
    }
}
