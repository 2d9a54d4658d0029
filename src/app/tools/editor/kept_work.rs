//! Keeps unsaved work in storage, so that it outlives a reload, a crash or a kill. Each opening of a level has names
//! of its own, so no copy of the game writes over another's.
//!
//! ```text
//! draft-ID.json    the work, and the file that it belongs to
//! draft-ID.N.zip   of a pack, the files as last saved, which the work is a change to
//! ```

use super::document::{Contents, Draft, differences};
use super::opening::Opening;
use crate::app::save::Save;
use crate::app::ui::format::ago;
use crate::content::{Pack, PackFiles, Source};
use crate::platform::{Storage, StorageError, date, now};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const FORMAT: u32 = 1;
const PREFIX: &str = "draft-";

#[derive(Clone, Serialize, Deserialize)]
pub struct KeptWork {
    /// In storage, without an extension.
    #[serde(skip)]
    name: String,
    format: u32,
    title: String,
    /// Milliseconds since 1970.
    kept_at: u64,
    path: Option<PathBuf>,
    work: Work,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Work {
    /// The source lacks the built-in definitions.
    Level { source: Source, saved_text: String },
    /// `base` names the zip, and each change is a file in Base64, or none for one that is gone.
    Pack { name: String, night: String, base: Option<String>, changes: BTreeMap<String, Option<String>> },
}

impl KeptWork {
    /// The newest first. What is damaged, or from a newer game, is left where it is.
    pub fn all(storage: &Storage) -> Vec<Self> {
        let read = |file: String| {
            let name = file.strip_suffix(".json").filter(|name| name.starts_with(PREFIX))?.to_owned();
            let kept: Self = serde_json::from_slice(&storage.read(&file).ok()??).ok()?;
            (kept.format == FORMAT).then_some(Self { name, ..kept })
        };
        let mut all = Vec::from_iter(storage.names().into_iter().filter_map(read));
        all.sort_by_key(|kept| std::cmp::Reverse(kept.kept_at));
        all
    }

    /// Such as `My First Night, 5 minutes ago`.
    pub fn describe(&self) -> String {
        format!("{}, {}", self.title, ago(date().saturating_sub(self.kept_at) / 1000))
    }

    pub(super) fn is_about(&self, draft: &Draft) -> bool {
        match &self.work {
            Work::Level { source, .. } => source.level.name == draft.source.level.name,
            Work::Pack { name, .. } => draft.pack().is_some_and(|files| files.name == *name),
        }
    }

    pub(super) fn discard(&self, save: &Save) {
        let name = self.name.clone();
        save.post(move |storage| remove(storage, &name));
    }

    /// It stays unsaved, and remembers what its file held, so a save still asks if that has changed since.
    pub(super) fn restore(self, storage: &Storage) -> Result<Opening, String> {
        let (path, restores) = (self.path, Some(self.name));
        match self.work {
            Work::Level { source, saved_text } => {
                let on_disk = path.as_deref().and_then(|path| Source::at(path, source.level.text.clone()).ok());
                let source = on_disk.unwrap_or(Source { definitions: Source::from_text("", "").definitions, ..source });
                Ok(Opening { saved: Contents::Level(saved_text), restores, ..Opening::lone_level(source, path) })
            }
            Work::Pack { name, night, base, changes } => {
                let saved = base.map_or(Ok(PackFiles::new(&name)), |base| read_zip(storage, &base, &name))?;
                let mut files = saved.clone();
                for (file, change) in changes {
                    match change {
                        Some(bytes) => files.insert(&file, STANDARD.decode(bytes).map_err(|_| "it is damaged")?),
                        None => files.remove(&file),
                    }
                }
                let assets = Pack::read(saved.clone()).ok().map(Arc::new);
                Ok(Opening {
                    draft: Draft::of_pack(files, &night),
                    saved: Contents::Pack(saved),
                    path,
                    assets,
                    restores,
                })
            }
        }
    }
}

fn read_zip(storage: &Storage, zip: &str, name: &str) -> Result<PackFiles, String> {
    let bytes = storage.roomy().read(zip).map_err(|error| error.to_string())?;
    PackFiles::from_zip(name, &bytes.ok_or("its pack is no longer stored")?).map_err(|errors| errors.to_string())
}

/// Keeps one opening's work.
pub struct Keeper {
    name: String,
    /// The work that this goes on from, which is removed once this is stored, and only once: a copy of the game that
    /// still has it open puts it back.
    replaces: Option<String>,
    /// The work that is in storage, and what it was a change to.
    stored: Option<[Contents; 2]>,
    /// How often the second of those has changed.
    saves: u32,
}

impl Keeper {
    pub fn new(replaces: Option<String>) -> Self {
        Self { name: format!("{PREFIX}{:x}-{:x}", date(), now().as_micros()), replaces, stored: None, saves: 0 }
    }

    /// Whether this is its own, or was until it took it up.
    pub fn owns(&self, kept: &KeptWork) -> bool {
        kept.name == self.name || Some(&kept.name) == self.replaces.as_ref()
    }

    /// Stores the draft if it has changed since the last call, and forgets it if nothing is unsaved.
    pub fn keep(&mut self, save: &Save, draft: &Draft, saved: &Contents, path: Option<&Path>) {
        if draft.holds(saved) {
            return self.forget(save);
        }
        match &self.stored {
            Some([work, base]) if base == saved && draft.holds(work) => return,
            Some([_, base]) if base == saved => {}
            _ => self.saves += 1,
        }
        self.stored = Some([draft.contents(), saved.clone()]);
        let (name, replaces, zip) =
            (self.name.clone(), self.replaces.take(), format!("{}.{}.zip", self.name, self.saves));
        let (work, base) = match (draft.pack(), saved) {
            (Some(files), Contents::Pack(saved)) => {
                let encoded = |(file, bytes): (&str, Option<&[u8]>)| (file.into(), bytes.map(|it| STANDARD.encode(it)));
                let (changes, base) =
                    (differences(saved, files).map(encoded).collect(), saved.iter().next().map(|_| saved.clone()));
                let (name, night) = (files.name.clone(), draft.night().into());
                (Work::Pack { name, night, base: base.as_ref().map(|_| zip.clone()), changes }, base)
            }
            (_, Contents::Level(text)) => {
                let source = Source { definitions: Vec::new(), ..draft.source.clone() };
                (Work::Level { source, saved_text: text.clone() }, None)
            }
            (None, Contents::Pack(_)) => unreachable!("a level's draft is never saved as a pack"),
        };
        // The next run may start in another folder. JSON cannot hold every path.
        let path = path.and_then(|path| std::path::absolute(path).ok()).filter(|path| path.to_str().is_some());
        let kept = KeptWork { name: name.clone(), format: FORMAT, title: draft.title(), kept_at: date(), path, work };
        save.post(move |storage| {
            if let Some(base) = base.filter(|_| !storage.roomy().names().contains(&zip)) {
                storage.roomy().write(&zip, &base.to_zip())?;
            }
            storage.write(&format!("{name}.json"), &serde_json::to_vec(&kept).unwrap_or_default())?;
            remove_zips(storage, &name, &zip)?;
            replaces.map_or(Ok(()), |replaced| remove(storage, &replaced))
        });
    }

    pub fn forget(&mut self, save: &Save) {
        for name in self.stored.take().map(|_| self.name.clone()).into_iter().chain(self.replaces.take()) {
            save.post(move |storage| remove(storage, &name));
        }
    }
}

fn remove(storage: &Storage, name: &str) -> Result<(), StorageError> {
    storage.remove(&format!("{name}.json"))?;
    remove_zips(storage, name, "")
}

fn remove_zips(storage: &Storage, name: &str, except: &str) -> Result<(), StorageError> {
    let (zips, start) = (storage.roomy(), format!("{name}."));
    zips.names().iter().filter(|zip| zip.starts_with(&start) && *zip != except).try_for_each(|zip| zips.remove(zip))
}
