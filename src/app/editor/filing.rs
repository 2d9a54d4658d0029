//! Keeps the draft and its file in step: saving, taking in outside changes, and leaving with nothing lost.

use super::document::{Draft, LevelFile, SaveError};
use super::questions::{self, Answer};
use crate::app::level_watch::LevelWatch;
use crate::app::notices::Notices;
use crate::content::Source;
use crate::platform::{IS_WEB, offer_file};
use std::path::{Path, PathBuf};

pub enum Departure {
    Title,
    Quit,
    Open(Source, Option<PathBuf>),
}

pub struct Filing {
    file: Option<LevelFile>,
    watch: Option<LevelWatch>,
    /// The text as it was opened, or last saved or downloaded.
    kept: String,
    question: Option<Question>,
    /// Waits until nothing is unsaved.
    departure: Option<Departure>,
}

enum Question {
    Replace(LevelFile),
    /// With the path as it is being typed, as is the next.
    SaveWhere(String),
    OpenWhat(String),
}

impl Filing {
    pub fn new(source: &Source, path: Option<PathBuf>) -> Self {
        let watch = path.as_deref().map(LevelWatch::new);
        let file = path.map(|path| LevelFile::holding(path, &source.level));
        Self { file, watch, kept: source.level.text.clone(), question: None, departure: None }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn file_name(&self, draft: &Draft) -> String {
        let path = self.path().unwrap_or(Path::new(&draft.source.level.name));
        path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn is_unsaved(&self, draft: &Draft) -> bool {
        self.kept != draft.text()
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some() || self.departure.is_some()
    }

    pub fn depart(&mut self, departure: Departure) {
        self.departure = Some(departure);
    }

    pub fn ask_where_to_save(&mut self, draft: &Draft) {
        let path = self.path().map_or(self.file_name(draft).into(), PathBuf::from);
        self.question = Some(Question::SaveWhere(path.display().to_string()));
    }

    pub fn ask_what_to_open(&mut self) {
        self.question = Some(Question::OpenWhat(String::new()));
    }

    /// Takes what another program saved, unless that would bury changes made here.
    pub fn follow_file(&mut self, draft: &mut Draft, notices: &mut Notices) {
        let Some(watch) = &mut self.watch else { return };
        match watch.saved() {
            Some(Ok(source)) if source.level.text == self.kept => draft.adopt(source.with_text(draft.text())),
            Some(Ok(source)) if self.kept == draft.text() || source.level.text == draft.text() => {
                self.file = Some(LevelFile::holding(watch.path.clone(), &source.level));
                self.kept.clone_from(&source.level.text);
                draft.adopt(source);
            }
            Some(Ok(_)) => {
                notices.post("Another program has saved this level. Saving here will ask before replacing it.")
            }
            Some(Err(errors)) => notices.post(errors.to_string()),
            None => {}
        }
    }

    pub fn save(&mut self, draft: &Draft, notices: &mut Notices) {
        match self.file.clone() {
            Some(file) => self.save_to(file, draft, notices),
            None if IS_WEB => {
                let offered = offer_file(&self.file_name(draft), draft.text().as_bytes());
                self.conclude(offered.map_err(|error| error.to_string()), draft, notices);
            }
            None => self.ask_where_to_save(draft),
        }
    }

    /// Shows the question that is open, if any. Returns the departure once nothing holds it back.
    pub fn ask(&mut self, context: &egui::Context, draft: &mut Draft, notices: &mut Notices) -> Option<Departure> {
        let is_held_back = self.departure.is_some() && self.is_unsaved(draft);
        let answer = match &mut self.question {
            Some(Question::Replace(file)) => questions::replace(context, &file.path, file.is_new()),
            Some(Question::SaveWhere(path)) => questions::path(context, "Save the level as", "Save", path),
            Some(Question::OpenWhat(path)) => questions::path(context, "Open a level", "Open", path),
            None if is_held_back => questions::unsaved(context),
            None => return self.departure.take(),
        };
        match (answer?, self.question.take()) {
            (Answer::Cancel, _) => self.departure = None,
            (Answer::Yes, None) => self.save(draft, notices),
            (Answer::Discard, None) => return self.departure.take(),
            (Answer::Yes, Some(Question::Replace(mut file))) => {
                let written = file.overwrite(draft.text()).map_err(SaveError::Io);
                self.settle(file, written, draft, notices);
            }
            (Answer::Discard, Some(Question::Replace(file))) => match Source::open(&file.path) {
                Ok(source) => {
                    *self = Self::new(&source, Some(file.path));
                    draft.adopt(source);
                    notices.post("The file's version is open. Undo brings yours back.");
                }
                Err(errors) => notices.post(errors.to_string()),
            },
            (_, Some(Question::SaveWhere(path))) if self.path() == Some(Path::new(&path)) => self.save(draft, notices),
            (_, Some(Question::SaveWhere(path))) => self.save_to(LevelFile::new(path.into()), draft, notices),
            (_, Some(Question::OpenWhat(path))) => match Source::open(Path::new(&path)) {
                Ok(source) => self.depart(Departure::Open(source, Some(PathBuf::from(path)).filter(|it| it.is_file()))),
                Err(errors) => {
                    notices.post(errors.to_string());
                    self.question = Some(Question::OpenWhat(path));
                }
            },
        }
        None
    }

    fn save_to(&mut self, mut file: LevelFile, draft: &Draft, notices: &mut Notices) {
        let written = file.save(draft.text());
        self.settle(file, written, draft, notices);
    }

    fn settle(&mut self, file: LevelFile, written: Result<(), SaveError>, draft: &Draft, notices: &mut Notices) {
        let place = std::path::absolute(&file.path).unwrap_or_default().display().to_string();
        match written {
            Ok(()) => {
                (self.watch, self.file) = (Some(LevelWatch::new(&file.path)), Some(file));
                self.conclude(Ok(place), draft, notices);
            }
            Err(SaveError::ChangedMeanwhile) => self.question = Some(Question::Replace(file)),
            Err(SaveError::Io(cause)) => self.conclude(Err(format!("{place}: {cause}")), draft, notices),
        }
    }

    fn conclude(&mut self, saved: Result<String, String>, draft: &Draft, notices: &mut Notices) {
        match saved {
            Ok(place) => {
                self.kept = draft.text().into();
                notices.post(format!("Saved {place}"));
            }
            Err(cause) => {
                self.departure = None;
                notices.post(format!("The level was not saved. {cause}"));
            }
        }
    }
}
