//! The packs that the player has: those that come with the game, and those that were opened and are kept.
//!
//! ```text
//! HASH.zip    a pack, under a hash of its id, since a name may hold what a file's cannot
//! HASH.json   its listing, which is all that a list reads
//! ```

use super::file::{FORMAT, parse_versioned};
use super::{Campaign, PackId};
use crate::content::{Diagnostics, Pack, PackFiles};
use crate::platform::{Storage, StorageError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Serialize, Deserialize)]
pub struct Listing {
    format: u64,
    pub id: PackId,
    pub name: String,
    pub about: String,
    pub nights: Vec<String>,
    pub folder: Option<PathBuf>,
    #[serde(skip)]
    pub is_built_in: bool,
}

impl Listing {
    fn of(Campaign { id, pack, folder }: &Campaign) -> Self {
        let (name, about, nights) =
            (pack.manifest.name.clone(), pack.manifest.about.clone(), pack.manifest.nights.clone());
        // JSON cannot hold a path that is not Unicode.
        let folder = folder.clone().filter(|folder| folder.to_str().is_some());
        Self { format: FORMAT, id: id.clone(), name, about, nights, folder, is_built_in: false }
    }
}

/// What a pack that has just been opened is to those that are here.
pub enum Kinship {
    /// It has the files of this one, or its folder.
    Same(PackId),
    /// It has the name of this one and some of its nights, so it may well be a newer version.
    Akin(PackId),
    New,
}

pub struct Library {
    storage: Storage,
    /// The one last opened, since decoding its pictures takes a while.
    latest: Option<Campaign>,
    /// Those that storage refused, which last until the game is closed.
    unkept: BTreeMap<PackId, Campaign>,
}

impl Library {
    pub fn new(storage: &Storage) -> Self {
        Self { storage: storage.roomy(), latest: None, unkept: BTreeMap::new() }
    }

    /// The built-in campaign, and then the rest by name. A listing that cannot be read is left alone with its pack.
    pub fn list(&self) -> Vec<Listing> {
        let names = self.storage.names();
        let read = |name: &String| {
            let listing: Listing = parse_versioned(str::from_utf8(&self.storage.read(name).ok()??).ok()?).ok()?;
            names.contains(&file_name(&listing.id, "zip")).then_some(listing)
        };
        let built_in = built_in().map(|campaign| Listing { is_built_in: true, ..Listing::of(&campaign) });
        let kept = names.iter().filter(|name| name.ends_with(".json")).filter_map(read);
        // Of two with one id, the later stands for both.
        let all = built_in.chain(kept).chain(self.unkept.values().map(Listing::of));
        all.map(|listing| (listing.id.clone(), listing)).collect::<BTreeMap<_, _>>().into_values().collect()
    }

    /// A folder is read as it is now. If it is gone or has mistakes, the copy that was kept of it plays.
    pub fn open(&mut self, id: &PackId) -> Result<Campaign, String> {
        if id.is_main() {
            return Ok(Campaign::main());
        }
        let held = self.unkept.get(id).or(self.latest.as_ref().filter(|latest| latest.id == *id)).cloned();
        let mut campaign = held.map_or_else(|| self.read(id), Ok)?;
        if let Some(Ok(Some(pack))) = campaign.folder.as_deref().map(|folder| reread(folder, &campaign.pack)) {
            campaign.pack = pack;
            // If the newer copy is refused, the folder still has it.
            _ = self.keep(campaign.clone());
        }
        Ok(self.latest.insert(campaign).clone())
    }

    /// The pack of this name that has this level, or else any of the name.
    pub fn find(&mut self, name: &str, level: &str) -> Option<Campaign> {
        let namesakes = self.list().into_iter().filter(|listing| listing.name == name);
        let has_level = |Campaign { pack, .. }: &Campaign| {
            pack.manifest.levels().filter_map(|night| pack.source(night)).any(|source| source.level.text == level)
        };
        namesakes.filter_map(|listing| self.open(&listing.id).ok()).min_by_key(|campaign| !has_level(campaign))
    }

    pub fn kinship(&mut self, pack: &Pack, folder: Option<&Path>) -> Kinship {
        let (manifest, mut kinship) = (&pack.manifest, Kinship::New);
        // A folder that was exported from the built-in campaign is there to be changed, so it is a pack of its own.
        let is_rival = |listing: &Listing| listing.name == manifest.name && !(listing.id.is_main() && folder.is_some());
        for listing in self.list().into_iter().filter(is_rival) {
            if folder.is_some() && folder == listing.folder.as_deref()
                || self.open(&listing.id).is_ok_and(|ours| is_same(&ours.pack.files, &pack.files))
            {
                return Kinship::Same(listing.id);
            }
            if !listing.id.is_main() && listing.nights.iter().any(|night| manifest.nights.contains(night)) {
                kinship = Kinship::Akin(listing.id);
            }
        }
        kinship
    }

    /// An id for a pack of this name that no other has.
    pub fn fresh_id(&self, name: &str) -> PackId {
        let taken = self.list();
        let mut ids = (1..).map(|number| PackId(if number == 1 { name.into() } else { format!("{name} ({number})") }));
        ids.find(|id| taken.iter().all(|listing| listing.id != *id)).expect("numbers do not run out")
    }

    /// It takes the place of any with its id. Even if storage refuses it, it can be opened until the game is closed.
    pub fn keep(&mut self, campaign: Campaign) -> Result<(), StorageError> {
        let id = &campaign.id;
        let is_built_in = || built_in().any(|ours| ours.id == *id && is_same(&ours.pack.files, &campaign.pack.files));
        if id.is_main() || campaign.folder.is_none() && is_built_in() {
            return Ok(());
        }
        let listing = serde_json::to_vec_pretty(&Listing::of(&campaign)).expect("a listing holds only text");
        let written = self.storage.write(&file_name(id, "zip"), &campaign.pack.files.to_zip());
        let written = written.and_then(|()| self.storage.write(&file_name(id, "json"), &listing));
        match written {
            Ok(()) => self.unkept.remove(id),
            Err(_) => self.unkept.insert(id.clone(), campaign.clone()),
        };
        self.latest = Some(campaign);
        written
    }

    /// Its scores and its nights on the shelf stay, and so does its folder.
    pub fn remove(&mut self, id: &PackId) -> Result<(), StorageError> {
        self.latest = None;
        let was_unkept = self.unkept.remove(id).is_some();
        let removed =
            ["zip", "json"].into_iter().try_for_each(|extension| self.storage.remove(&file_name(id, extension)));
        if was_unkept { Ok(()) } else { removed }
    }

    fn read(&self, id: &PackId) -> Result<Campaign, String> {
        let listing = self.list().into_iter().find(|listing| listing.id == *id);
        let gone = || format!("The pack {} is not installed.", id.0);
        let Listing { is_built_in, folder, .. } = listing.ok_or_else(gone)?;
        if is_built_in {
            return built_in().find(|campaign| campaign.id == *id).ok_or_else(gone);
        }
        let zip = self.storage.read(&file_name(id, "zip")).map_err(|error| error.to_string())?.ok_or_else(gone)?;
        let pack = PackFiles::from_zip(&id.0, &zip).and_then(Pack::read).map_err(|errors| errors.to_string())?;
        Ok(Campaign { id: id.clone(), pack: Arc::new(pack), folder })
    }
}

/// The pack that a folder now holds, if it is no longer this one.
pub fn reread(folder: &Path, pack: &Pack) -> Result<Option<Arc<Pack>>, Diagnostics> {
    let files = PackFiles::from_folder(folder)?;
    if is_same(&files, &pack.files) { Ok(None) } else { Ok(Some(Arc::new(Pack::load(files)?.pack))) }
}

fn built_in() -> impl Iterator<Item = Campaign> {
    Pack::built_in_names().filter_map(Campaign::built_in)
}

/// Whatever the zip or the folder of each is called.
fn is_same(first: &PackFiles, second: &PackFiles) -> bool {
    first.iter().eq(second.iter())
}

/// The hash is FNV-1a, and permanent.
fn file_name(id: &PackId, extension: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}.{extension}", id.0.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}
