//! Keeps the draft and its file in step: saving, taking in outside changes, and leaving with nothing lost.

use super::dialogs::{Answer, Dialogs};
use super::document::{Contents, Draft, DraftFile, SaveError};
use super::opening::Opening;
use crate::app::tools::level_watch::LevelWatch;
use crate::app::ui::Notices;
use crate::content::{Diagnostics, Encoding, Pack, PackFiles, Source};
use crate::platform::{IS_WEB, offer_file};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub enum Exit {
    Title,
    Quit,
    Open(Box<Opening>),
}

/// An exit that nothing holds back.
pub struct Leaving {
    pub exit: Exit,
    /// Whether what is unsaved stays in storage, to be offered again.
    pub keeps_work: bool,
}

pub struct FileSync {
    /// Of a download. A file on disk shows its own.
    pub encoding: Encoding,
    /// As it was opened, or last saved or downloaded.
    pub saved: Contents,
    /// The pack whose pictures and sounds are used.
    pub assets: Option<Arc<Pack>>,
    file: Option<DraftFile>,
    watch: Option<LevelWatch>,
    /// The level's `include` when its files were last read.
    included: Value,
    dialog: Option<Dialog>,
    /// Waits until nothing is unsaved.
    exit: Option<Exit>,
}

enum Dialog {
    Replace(DraftFile),
    /// With the path as it is being typed.
    SaveWhere(String),
}

impl FileSync {
    pub fn new(saved: Contents, path: Option<PathBuf>, assets: Option<Arc<Pack>>) -> Self {
        let watch = path.as_deref().map(LevelWatch::new);
        let file = path.map(|path| DraftFile::holding(path, saved.clone()));
        Self {
            encoding: Encoding::default(),
            saved,
            assets,
            file,
            watch,
            included: Value::Null,
            dialog: None,
            exit: None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| file.path.as_path())
    }

    pub fn file_name(&self, draft: &Draft) -> String {
        let name = draft.pack().map_or(&draft.source.level.name, |files| &files.name);
        self.path().unwrap_or(Path::new(name)).file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn zip_name(&self, draft: &Draft) -> String {
        let name = Some(self.file_name(draft)).filter(|name| !name.is_empty()).unwrap_or("pack".into());
        format!("{}.zip", name.strip_suffix(".zip").unwrap_or(&name))
    }

    pub fn is_unsaved(&self, draft: &Draft) -> bool {
        !draft.holds(&self.saved)
    }

    pub fn is_asking(&self) -> bool {
        self.dialog.is_some() || self.exit.is_some()
    }

    pub fn request_exit(&mut self, exit: Exit) {
        self.exit = Some(exit);
    }

    pub fn ask_where_to_save(&mut self, draft: &Draft) {
        let name = if draft.pack().is_some() { self.zip_name(draft) } else { self.file_name(draft) };
        self.dialog = Some(Dialog::SaveWhere(self.path().map_or(name, |path| path.display().to_string())));
    }

    /// Takes what another program saved, unless that would bury changes made here.
    pub fn follow_file(&mut self, draft: &mut Draft, notices: &mut Notices) {
        let Some(watch) = &mut self.watch else { return };
        let path = watch.path.clone();
        if watch.saved().is_some() {
            match read(&path, draft) {
                Ok(there) if there == self.saved => {}
                Ok(there) if draft.holds(&self.saved) || draft.holds(&there) => self.adopt(path.clone(), there, draft),
                Ok(_) => {
                    notices.post("Another program has saved this. Saving here will ask before replacing its changes.")
                }
                Err(errors) => notices.post(errors.to_string()),
            }
        } else if self.included == draft.json["include"] {
            return;
        }
        self.included = draft.json["include"].clone();
        if let Some(Ok(source)) = draft.pack().is_none().then(|| Source::at(&path, draft.text().into())) {
            draft.adopt_surroundings(&source);
        }
    }

    fn adopt(&mut self, path: PathBuf, there: Contents, draft: &mut Draft) {
        if let Contents::Pack(files) = &there {
            self.assets = Pack::read(files.clone()).ok().map(Arc::new).or(self.assets.take());
        }
        (self.file, self.saved) = (Some(DraftFile::holding(path, there.clone())), there.clone());
        draft.adopt(there, &String::from(draft.night()));
    }

    pub fn save(&mut self, draft: &Draft, notices: &mut Notices) {
        match self.file.clone() {
            Some(file) => self.save_to(file, draft, notices),
            None if IS_WEB && draft.pack().is_some() => self.export(draft, notices),
            None if IS_WEB => {
                let offered = offer_file(&self.file_name(draft), &self.encoding.encode(draft.text()));
                self.report_save(offered.map_err(|error| error.to_string()), draft, notices);
            }
            None => self.ask_where_to_save(draft),
        }
    }

    /// Hands over a pack as a zip. That saves one which has no file of its own.
    pub fn export(&mut self, draft: &Draft, notices: &mut Notices) {
        let Some(files) = draft.pack() else { return };
        match offer_file(&self.zip_name(draft), &files.to_zip()) {
            Ok(place) if self.file.is_some() => notices.post(format!("Exported {place}")),
            offered => self.report_save(offered.map_err(|error| error.to_string()), draft, notices),
        }
        // The editor checks only the night that is open, and a change to the cast may have broken another.
        if let Some(error) = Pack::load(files.clone()).err().as_ref().and_then(|errors| errors.iter().next()) {
            notices.post(format!("The pack has a mistake, and will not play. {}: {}", error.file, error.message));
        }
    }

    /// Shows the question that is open, if any. Returns the exit once nothing holds it back.
    pub fn ask(&mut self, dialogs: &mut Dialogs, draft: &mut Draft, notices: &mut Notices) -> Option<Leaving> {
        let is_held_back = self.exit.is_some() && self.is_unsaved(draft);
        let (noun, where_to) = match draft.pack() {
            Some(_) => ("pack", "Save the pack as a zip or a folder"),
            None => ("level", "Save the level as"),
        };
        let answer = match &mut self.dialog {
            Some(Dialog::Replace(file)) => dialogs.replace(&file.path, file.is_new()),
            Some(Dialog::SaveWhere(path)) => dialogs.save_where(where_to, path),
            None if is_held_back => dialogs.unsaved(noun),
            None => Some(Answer::Discard),
        };
        match (answer?, self.dialog.take()) {
            (Answer::Cancel, _) => self.exit = None,
            (Answer::Yes, None) => self.save(draft, notices),
            (answer, None) => {
                return self.exit.take().map(|exit| Leaving { exit, keeps_work: answer == Answer::Later });
            }
            (Answer::Yes, Some(Dialog::Replace(mut file))) => {
                let written = file.overwrite(&draft.contents()).map_err(SaveError::Io);
                self.after_write(file, written, draft, notices);
            }
            (_, Some(Dialog::Replace(file))) => match read(&file.path, draft) {
                Ok(there) => {
                    self.exit = None;
                    self.adopt(file.path, there, draft);
                    notices.post("The file's version is open. Undo brings yours back.");
                }
                Err(errors) => notices.post(errors.to_string()),
            },
            (_, Some(Dialog::SaveWhere(path))) if self.path() == Some(Path::new(&path)) => self.save(draft, notices),
            (_, Some(Dialog::SaveWhere(path))) if path.trim().is_empty() => self.ask_where_to_save(draft),
            (_, Some(Dialog::SaveWhere(path))) => self.save_to(DraftFile::new(path.into()), draft, notices),
        }
        None
    }

    fn save_to(&mut self, mut file: DraftFile, draft: &Draft, notices: &mut Notices) {
        let written = file.save(&draft.contents());
        self.after_write(file, written, draft, notices);
    }

    fn after_write(&mut self, file: DraftFile, written: Result<(), SaveError>, draft: &Draft, notices: &mut Notices) {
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
                self.saved = draft.contents();
                notices.post(format!("Saved {place}"));
            }
            Err(cause) => {
                self.exit = None;
                notices.post(format!("It was not saved. {cause}"));
            }
        }
    }
}

/// What is at the draft's path now.
fn read(path: &Path, draft: &Draft) -> Result<Contents, Diagnostics> {
    match draft.pack() {
        Some(_) => PackFiles::open(path).unwrap_or_else(|| PackFiles::from_folder(path)).map(Contents::Pack),
        None => Source::open(path).map(|source| Contents::Level(source.level.text)),
    }
}
