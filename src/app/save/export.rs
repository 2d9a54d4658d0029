//! The whole save as one file, to carry between browsers and the desktop. It is `save.json` with the shelf,
//! the leftovers, the journal and the Vigils added.

use super::file::{FORMAT, damaged, parse_versioned};
use super::{Entry, Journal, Leftovers, NightId, Progress, Save, Settings, Summary, VigilRecord, shelf, vigils};
use crate::content::decode_up_to;
use crate::play::Replay;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

const MOST_BYTES: usize = 128 << 20;
const MOST_NIGHTS: usize = 1000;
/// Far more than a level's name may have. A summary is laid out in every frame of the shelf.
const MOST_SUMMARY_BYTES: usize = 2000;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    format: u64,
    settings: Option<Settings>,
    #[serde(default)]
    progress: Progress,
    #[serde(default)]
    replays: Vec<ExportedNight>,
    #[serde(default, skip_serializing_if = "Leftovers::is_empty")]
    leftovers: Leftovers,
    #[serde(default, skip_serializing_if = "Journal::is_empty")]
    journal: Journal,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    vigils: Vec<VigilRecord>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ExportedNight {
    id: NightId,
    summary: Summary,
    /// The file, in Base64.
    replay: String,
}

impl Export {
    pub const NAME: &str = "graveyard-shift-save.json";

    /// `None` unless it begins as a save does, which no level can. The error completes the sentence "This save …".
    pub fn parse(bytes: &[u8]) -> Option<Result<Self, String>> {
        let text = decode_up_to(MOST_BYTES, Self::NAME, bytes).ok()?;
        let first_key = text.split('"').skip(1).step_by(2).find(|&key| key != "format")?;
        let is_save = text.trim_start().starts_with('{') && ["settings", "progress", "replays"].contains(&first_key);
        is_save.then(|| parse_versioned(&text).and_then(Self::checked))
    }

    fn checked(self) -> Result<Self, String> {
        self.settings.iter().try_for_each(Settings::check).map_err(damaged)?;
        if self.replays.len().max(self.vigils.len()) > MOST_NIGHTS {
            return Err(format!("holds more than {MOST_NIGHTS} nights"));
        }
        self.vigils.iter().try_for_each(VigilRecord::check).map_err(|fault| format!("holds a Vigil that {fault}"))?;
        for (number, night) in (1..).zip(&self.replays) {
            night.bytes().map_err(|cause| format!("cannot be read at night {number}: {cause}"))?;
        }
        Ok(self)
    }

    pub fn nights(&self) -> usize {
        self.replays.len()
    }
}

impl ExportedNight {
    fn bytes(&self) -> Result<Vec<u8>, String> {
        let Summary { title, night, difficulty, .. } = &self.summary;
        if title.len() + night.as_ref().map_or(0, String::len) + difficulty.len() > MOST_SUMMARY_BYTES {
            return Err("its names are too long".into());
        }
        let bytes = BASE64_STANDARD.decode(&self.replay).map_err(|_| "its replay is not Base64")?;
        Replay::from_bytes(&bytes).map_err(|cause| cause.to_string())?;
        Ok(bytes)
    }
}

impl Save {
    /// The file, and how many nights were left out of it because they could not be read.
    pub fn export(&mut self) -> (Vec<u8>, usize) {
        self.refresh();
        let export = |Entry { id, summary }: &Entry| {
            let replay = BASE64_STANDARD.encode(self.load_night(*id).ok()?.to_bytes());
            Some(ExportedNight { id: *id, summary: summary.clone(), replay })
        };
        let replays: Vec<_> = self.shelf.all().filter_map(export).collect();
        let left_out = self.shelf.all().count() - replays.len();
        let file = Export {
            format: FORMAT,
            settings: Some(self.settings.clone()),
            progress: self.progress.clone(),
            replays,
            leftovers: self.leftovers.clone(),
            journal: self.journal.clone(),
            vigils: self.vigils.clone(),
        };
        (serde_json::to_vec_pretty(&file).expect("a save holds only text and numbers"), left_out)
    }

    /// Takes its settings, the better of each score, its feats, and each night and Vigil that is not here or is
    /// further on than here.
    pub fn import(&mut self, export: Export) -> Result<(), String> {
        let Export { settings, progress, replays, leftovers, journal, vigils, .. } = export;
        self.settings = settings.unwrap_or(self.settings.clone());
        self.progress.merge(&progress);
        self.flush();
        if !leftovers.is_empty() {
            self.leftovers.merge(leftovers);
            self.write_leftovers();
        }
        self.journal.merge(journal);
        self.write_journal();
        self.post(move |storage| vigils.iter().try_for_each(|record| vigils::write(storage, record)));
        self.refresh();
        let is_news = |night: &&ExportedNight| {
            !self.shelf.all().any(|ours| ours.id == night.id && ours.summary.saved_at >= night.summary.saved_at)
        };
        let written = replays.iter().filter(is_news).try_for_each(|night| {
            let entry = Entry { id: night.id, summary: night.summary.clone() };
            shelf::write_whole(self.writer.settled(), &entry, &night.bytes()?).map_err(|error| error.to_string())
        });
        self.refresh();
        written
    }
}
