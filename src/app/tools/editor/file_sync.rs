//! Keeps the draft and its file in step: saving, taking in outside changes, and leaving with nothing lost.

use super::dialogs::{Answer, Dialogs};
use super::document::{Draft, LevelFile, SaveError};
use crate::app::tools::level_watch::LevelWatch;
use crate::app::ui::Notices;
use crate::content::{Encoding, Source};
use crate::platform::{IS_WEB, offer_file};
use std::path::{Path, PathBuf};

pub enum Exit {
    Title,
    Quit,
    Open(Source, Option<PathBuf>),
}

pub struct FileSync {
    /// Of a download. A file on disk shows its own.
    pub encoding: Encoding,
    file: Option<LevelFile>,
    watch: Option<LevelWatch>,
    /// The text as it was opened, or last saved or downloaded.
    saved_text: String,
    dialog: Option<Dialog>,
    /// Waits until nothing is unsaved.
    exit: Option<Exit>,
}

enum Dialog {
    Replace(LevelFile),
    /// With the path as it is being typed, as is the next.
    SaveWhere(String),
    OpenWhat(String),
}

impl FileSync {
    pub fn new(source: &Source, path: Option<PathBuf>) -> Self {
        let watch = path.as_deref().map(LevelWatch::new);
        let file = path.map(|path| LevelFile::holding(path, &source.level));
        Self {
            encoding: Encoding::default(),
            file,
            watch,
            saved_text: source.level.text.clone(),
            dialog: None,
            exit: None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn file_name(&self, draft: &Draft) -> String {
        let path = self.path().unwrap_or(Path::new(&draft.source.level.name));
        path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn is_unsaved(&self, draft: &Draft) -> bool {
        self.saved_text != draft.text()
    }

    pub fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.exit.is_some()
    }

    pub fn request_exit(&mut self, exit: Exit) {
        self.exit = Some(exit);
    }

    pub fn ask_where_to_save(&mut self, draft: &Draft) {
        let path = self.path().map_or(self.file_name(draft).into(), PathBuf::from);
        self.dialog = Some(Dialog::SaveWhere(path.display().to_string()));
    }

    pub fn ask_what_to_open(&mut self) {
        self.dialog = Some(Dialog::OpenWhat(String::new()));
    }

    /// Takes what another program saved, unless that would bury changes made here.
    pub fn follow_file(&mut self, draft: &mut Draft, notices: &mut Notices) {
        let Some(watch) = &mut self.watch else { return };
        match watch.saved() {
            Some(Ok(source)) if source.level.text == self.saved_text => draft.adopt(source.with_text(draft.text())),
            Some(Ok(source)) if self.saved_text == draft.text() || source.level.text == draft.text() => {
                self.file = Some(LevelFile::holding(watch.path.clone(), &source.level));
                self.saved_text.clone_from(&source.level.text);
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
                let offered = offer_file(&self.file_name(draft), &self.encoding.encode(draft.text()));
                self.report_save(offered.map_err(|error| error.to_string()), draft, notices);
            }
            None => self.ask_where_to_save(draft),
        }
    }

    /// Shows the question that is open, if any. Returns the exit once nothing holds it back.
    pub fn ask(&mut self, dialogs: &mut Dialogs, draft: &mut Draft, notices: &mut Notices) -> Option<Exit> {
        let is_held_back = self.exit.is_some() && self.is_unsaved(draft);
        let answer = match &mut self.dialog {
            Some(Dialog::Replace(file)) => dialogs.replace(&file.path, file.is_new()),
            Some(Dialog::SaveWhere(path)) => dialogs.path("Save the level as", "Save", path),
            Some(Dialog::OpenWhat(path)) => dialogs.path("Open a level", "Open", path),
            None if is_held_back => dialogs.unsaved(),
            None => return self.exit.take(),
        };
        match (answer?, self.dialog.take()) {
            (Answer::Cancel, _) => self.exit = None,
            (Answer::Yes, None) => self.save(draft, notices),
            (Answer::Discard, None) => return self.exit.take(),
            (Answer::Yes, Some(Dialog::Replace(mut file))) => {
                let written = file.overwrite(draft.text()).map_err(SaveError::Io);
                self.after_write(file, written, draft, notices);
            }
            (Answer::Discard, Some(Dialog::Replace(file))) => match Source::open(&file.path) {
                Ok(source) => {
                    *self = Self::new(&source, Some(file.path));
                    draft.adopt(source);
                    notices.post("The file's version is open. Undo brings yours back.");
                }
                Err(errors) => notices.post(errors.to_string()),
            },
            (_, Some(Dialog::SaveWhere(path))) if self.path() == Some(Path::new(&path)) => self.save(draft, notices),
            (_, Some(Dialog::SaveWhere(path))) => self.save_to(LevelFile::new(path.into()), draft, notices),
            (_, Some(Dialog::OpenWhat(path))) => match Source::open(Path::new(&path)) {
                Ok(source) => {
                    self.request_exit(Exit::Open(source, Some(PathBuf::from(path)).filter(|it| it.is_file())))
                }
                Err(errors) => {
                    notices.post(errors.to_string());
                    self.dialog = Some(Dialog::OpenWhat(path));
                }
            },
        }
        None
    }

    fn save_to(&mut self, mut file: LevelFile, draft: &Draft, notices: &mut Notices) {
        let written = file.save(draft.text());
        self.after_write(file, written, draft, notices);
    }

    fn after_write(&mut self, file: LevelFile, written: Result<(), SaveError>, draft: &Draft, notices: &mut Notices) {
        let place = std::path::absolute(&file.path).unwrap_or_default().display().to_string();
        match written {
            Ok(()) => {
                (self.watch, self.file) = (Some(LevelWatch::new(&file.path)), Some(file));
                self.report_save(Ok(place), draft, notices);
            }
            Err(SaveError::ChangedMeanwhile) => self.dialog = Some(Dialog::Replace(file)),
            Err(SaveError::Io(cause)) => self.report_save(Err(format!("{place}: {cause}")), draft, notices),
        }
    }

    fn report_save(&mut self, saved: Result<String, String>, draft: &Draft, notices: &mut Notices) {
        match saved {
            Ok(place) => {
                self.saved_text = draft.text().into();
                notices.post(format!("Saved {place}"));
            }
            Err(cause) => {
                self.exit = None;
                notices.post(format!("The level was not saved. {cause}"));
            }
        }
    }
}
