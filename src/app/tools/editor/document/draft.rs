//! The level being edited, alone or as a night of a pack. Its text is the truth; its values, its problems and its last
//! good form follow from that.

use super::history::{History, Version};
use super::outline::{Outline, is_small_enough};
use super::pack::{self, MANIFEST, PACK};
use super::problems::{Problem, pin};
use super::{Contents, Edit, KeyPath, differences};
use crate::content::{Level, PackFiles, Source, inherited, load};
use serde_json::{Value, json};
use std::sync::Arc;

pub struct Draft {
    pub source: Source,
    /// `null` while the text is not JSON. A pack's other files are under [`PACK`].
    pub json: Value,
    /// The rules and the tables of definitions that lie under the level's own, with each `extends` worked out.
    pub inherited: Value,
    /// The last version that loaded, or until one has, little more than the map.
    pub level: Arc<Level>,
    pub has_loaded: bool,
    pub problems: Vec<Problem>,
    pub history: History,
    pack: Option<PackFiles>,
    night: String,
    is_checked: bool,
}

impl Draft {
    pub fn new(source: Source) -> Self {
        Self::holding(source, None, "")
    }

    pub fn of_pack(files: PackFiles, night: &str) -> Self {
        Self::holding(source_in(&files, night), Some(files), night)
    }

    fn holding(source: Source, pack: Option<PackFiles>, night: &str) -> Self {
        let json = values_of(&source.level.text);
        let bare = |map: &Value| load(&Source::from_text("", json!({ "map": map }).to_string())).ok();
        let level = bare(&json["map"]).or_else(|| bare(&json!(["."]))).expect("one tile of floor is a level").level;
        let mut draft = Self {
            inherited: inherited(&source),
            source,
            json,
            level: Arc::new(level),
            has_loaded: false,
            problems: Vec::new(),
            history: History::default(),
            pack,
            night: night.into(),
            is_checked: false,
        };
        draft.show_other_files(&PackFiles::default(), Value::Null);
        draft.check();
        draft
    }

    pub fn text(&self) -> &str {
        &self.source.level.text
    }

    pub fn pack(&self) -> Option<&PackFiles> {
        self.pack.as_ref()
    }

    /// Of a pack, the one that is open.
    pub fn night(&self) -> &str {
        &self.night
    }

    /// The pack's name, or the lone level's.
    pub fn title(&self) -> String {
        self.source.pack.as_ref().filter(|_| self.pack.is_some()).map_or(&self.level.name, |pack| &pack.name).clone()
    }

    pub fn contents(&self) -> Contents {
        self.pack.clone().map_or_else(|| Contents::Level(self.text().into()), Contents::Pack)
    }

    pub fn holds(&self, contents: &Contents) -> bool {
        match contents {
            Contents::Level(text) => text == self.text(),
            Contents::Pack(files) => self.pack().is_some_and(|own| differences(files, own).next().is_none()),
        }
    }

    /// Makes all of the edits or, if one has no place in the text, none.
    pub fn apply(&mut self, edits: &[Edit]) {
        let edited = match &self.pack {
            _ if edits.is_empty() => None,
            Some(files) => {
                let mut files = files.clone();
                let applied = edits.iter().try_for_each(|edit| pack::apply(&mut files, &self.night, edit));
                applied.map(|()| Contents::Pack(files))
            }
            None => {
                edits.iter().try_fold(self.text().to_owned(), |text, edit| edit.applied_to(&text)).map(Contents::Level)
            }
        };
        if let Some(contents) = edited {
            self.change(Version { contents, night: self.night.clone() });
        }
    }

    /// The same, as a step of undo that joins neither the one before nor the one after.
    pub fn apply_as_a_step(&mut self, edits: &[Edit]) {
        self.history.end_step();
        self.apply(edits);
        self.history.end_step();
    }

    /// Takes a whole version, as one step that can be undone. A pack opens at `night`, if it has that.
    pub fn adopt(&mut self, contents: Contents, night: &str) {
        let night = match &contents {
            Contents::Pack(files) if files.get(&pack::file_of(night)).is_none() => {
                let manifest = values_of(&pack::text_of(files, MANIFEST).unwrap_or_default());
                manifest["nights"][0].as_str().unwrap_or(night).to_owned()
            }
            _ => night.to_owned(),
        };
        self.history.end_step();
        self.change(Version { contents, night });
        self.history.end_step();
    }

    /// Takes all that a lone level has from other files.
    pub fn adopt_surroundings(&mut self, source: &Source) {
        let level = std::mem::take(&mut self.source.level);
        self.source = Source { level, ..source.clone() };
        (self.inherited, self.is_checked) = (inherited(&self.source), false);
    }

    pub fn open_night(&mut self, night: &str) {
        self.history.end_step();
        self.put(Version { contents: self.contents(), night: night.into() });
    }

    pub fn undo(&mut self) {
        if let Some(version) = self.history.undo(self.version()) {
            self.put(version);
        }
    }

    pub fn redo(&mut self) {
        if let Some(version) = self.history.redo(self.version()) {
            self.put(version);
        }
    }

    pub fn is_checked(&self) -> bool {
        self.is_checked
    }

    /// Loads the text. It is a step of its own because a huge level is too slow to load at every move of a drag.
    pub fn check(&mut self) {
        if std::mem::replace(&mut self.is_checked, true) {
            return;
        }
        let of_level = match load(&self.source) {
            Ok(loaded) => {
                (self.level, self.has_loaded) = (Arc::new(loaded.level), true);
                loaded.warnings
            }
            Err(errors) => errors,
        };
        let of_pack = self.pack().and_then(|files| files.source(&self.night).and_then(|_| files.manifest()).err());
        self.problems = of_pack.unwrap_or_default().iter().chain(of_level.iter()).map(Problem::unpinned).collect();
        let level = &self.source.level;
        pin(self.problems.iter_mut().filter(|it| it.diagnostic.file == level.name), &level.text, &KeyPath::default());
        for files in self.pack.iter().filter(|_| self.json.is_object()) {
            for file in self.json[PACK].as_object().into_iter().flat_map(|files| files.keys()) {
                let name = format!("{}/{file}", files.name.trim_end_matches(['/', '\\']));
                let mut its = self.problems.iter_mut().filter(|it| it.diagnostic.file == name).peekable();
                if its.peek().is_some() {
                    pin(its, &pack::text_of(files, file).unwrap_or_default(), &pack::path_of(file));
                }
            }
        }
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// Whether a version has loaded, and the last that did had this wave.
    pub fn has_loaded_wave(&self, wave: u32) -> bool {
        self.has_loaded && self.level.has_wave(wave)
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

    fn version(&self) -> Version {
        Version { contents: self.contents(), night: self.night.clone() }
    }

    fn change(&mut self, to: Version) {
        if !self.holds(&to.contents) {
            self.history.note_change(self.version());
            self.put(to);
        }
    }

    fn put(&mut self, Version { contents, night }: Version) {
        let files = match contents {
            Contents::Pack(files) if night != self.night => {
                // The last night's map is no stand-in for one that does not load.
                let history = std::mem::take(&mut self.history);
                return *self = Self { history, ..Self::of_pack(files, &night) };
            }
            Contents::Pack(files) => files,
            Contents::Level(text) => return self.put_source(self.source.with_text(text)),
        };
        let shown = self.json.get_mut(PACK).map(Value::take).unwrap_or_default();
        self.put_source(source_in(&files, &night));
        let before = self.pack.replace(files).filter(|_| shown.is_object()).unwrap_or_default();
        self.show_other_files(&before, shown);
    }

    fn put_source(&mut self, source: Source) {
        let json = values_of(&source.level.text);
        if (&source.pack, &source.included, &json["include"])
            != (&self.source.pack, &self.source.included, &self.json["include"])
        {
            self.inherited = inherited(&source);
        }
        (self.source, self.json, self.is_checked) = (source, json, false);
    }

    /// `shown` holds the values that the files had `before`.
    fn show_other_files(&mut self, before: &PackFiles, shown: Value) {
        let (Some(files), Some(json)) = (&self.pack, self.json.as_object_mut()) else { return };
        let mut shown = if let Value::Object(shown) = shown { shown } else { Default::default() };
        let own = pack::file_of(&self.night);
        for (file, _) in differences(before, files).filter(|(file, _)| file.ends_with(".json") && *file != own) {
            match pack::text_of(files, file) {
                Some(text) => shown.insert(file.into(), values_of(&text)),
                None => shown.shift_remove(file),
            };
        }
        json.insert(PACK.into(), shown.into());
    }
}

/// What keeps a night from being read is among the draft's problems.
fn source_in(files: &PackFiles, night: &str) -> Source {
    let file = pack::file_of(night);
    files.source(night).unwrap_or_else(|_| Source::from_text(&file, pack::text_of(files, &file).unwrap_or_default()))
}

fn values_of(text: &str) -> Value {
    let values = is_small_enough(text).then(|| jsonc_parser::parse_to_serde_value(text, &Default::default()));
    values.and_then(Result::ok).filter(Value::is_object).unwrap_or_default()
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
        draft.history.end_step();
        set_lives(&mut draft, 9);
        draft.undo();
        assert_eq!(draft.json["lives"], 5);
        draft.undo();
        assert_eq!((draft.text(), draft.history.can_undo()), (LEVEL, false));
        draft.redo();
        assert_eq!(draft.json["lives"], 5);
        set_lives(&mut draft, 7);
        assert!(!draft.history.can_redo());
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
    fn a_level_that_has_never_loaded_has_no_waves_to_sum() {
        let waves = r#""lives": -1, "waves": [{ "groups": [{ "actor": "rat", "count": 7, "from": "gate" }] }]"#;
        let mut draft = Draft::new(Source::from_text("level.json", LEVEL.replace(r#""lives": 1"#, waves)));
        assert!(!draft.has_loaded_wave(1));
        set_lives(&mut draft, 2);
        draft.check();
        assert!(draft.has_loaded_wave(1));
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
