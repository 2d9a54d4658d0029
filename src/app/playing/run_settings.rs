//! The settings of a run: which level, how it is set up, and who plays it.

use super::VigilRun;
use crate::app::save::{Campaign, PackId};
use crate::content::{Diagnostics, Level, Pack, PackFiles, Source, load};
use crate::platform::date;
use crate::play::{Session, Skill};
use crate::sim::Setup;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone)]
pub struct RunSettings {
    pub source: Source,
    pub level: Arc<Level>,
    pub setup: Setup,
    pub bot: Option<Skill>,
    /// The key of a pack's night or a built-in one, under which progress is kept.
    pub night: Option<String>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
    /// Whose pictures and sounds it has. The built-in campaign's are the game's own.
    pub pack: Option<Arc<Pack>>,
    /// The folder of that pack.
    pub folder: Option<PathBuf>,
    /// The Vigil that it is a night of.
    pub vigil: Option<Arc<VigilRun>>,
    /// For a night that a host has sent.
    pub guest: Option<Guest>,
}

#[derive(Clone, Copy)]
pub struct Guest {
    /// Its number in the host's Vigil, if it is of one.
    pub vigil_night: Option<usize>,
}

impl RunSettings {
    pub fn new(source: Source, level: Level, setup: Setup) -> Self {
        let (bot, night, path, pack, folder, vigil, guest) = Default::default();
        Self { source, level: Arc::new(level), setup, bot, night, path, pack, folder, vigil, guest }
    }

    pub fn built_in(name: &str, difficulty: &str) -> Result<Self, String> {
        Self::of_night(&Campaign::main(), name, difficulty)
    }

    pub fn of_night(campaign: &Campaign, night: &str, difficulty: &str) -> Result<Self, String> {
        let source = campaign.pack.source(night);
        let source = source.ok_or_else(|| format!("{} has no night called {night}.", campaign.pack.manifest.name))?;
        let level = load(source).map_err(|errors| errors.to_string())?.level;
        let setup = Setup { difficulty: difficulty.into(), ..Setup::with_seed(Self::fresh_seed()) };
        Ok(Self::new(source.clone(), level, setup).in_campaign(campaign, night))
    }

    pub fn in_campaign(self, Campaign { id, pack, folder }: &Campaign, night: &str) -> Self {
        Self { night: Some(id.key(night)), pack: (!id.is_main()).then(|| pack.clone()), folder: folder.clone(), ..self }
    }

    /// A level that lies in a pack's folder has that pack's pictures and sounds, if they can be read.
    pub fn read_from(self, path: Option<PathBuf>) -> Self {
        let folder = path.as_deref().and_then(PackFiles::folder_of);
        let pack = folder.as_deref().and_then(|folder| PackFiles::from_folder(folder).and_then(Pack::read).ok());
        Self { path, pack: pack.map(Arc::new), folder, ..self }
    }

    /// The same run on a level that has been saved again.
    pub fn on(&self, source: Source) -> Result<Self, Diagnostics> {
        Ok(Self { level: Arc::new(load(&source)?.level), source, ..self.clone() })
    }

    pub fn fresh_seed() -> u64 {
        date() % 1_000_000_000
    }

    pub fn new_session(&self) -> Session {
        Session::new(self.level.clone(), &self.setup, self.bot)
    }

    /// Its number in its Vigil, from 1.
    pub fn vigil_night(&self) -> Option<usize> {
        self.vigil.as_ref().map(|vigil| vigil.record.night()).or(self.guest.and_then(|guest| guest.vigil_night))
    }

    /// What its pack calls it.
    pub fn night_name(&self) -> Option<&str> {
        Some(PackId::split(self.night.as_ref()?).1)
    }

    /// The keys of its campaign's nights, in order. There are none once its pack has been removed.
    fn nights(&self) -> Vec<String> {
        let (id, _) = PackId::split(self.night.as_deref().unwrap_or_default());
        let pack = if id.is_main() { Some(Pack::campaign()) } else { self.pack.clone() };
        pack.map_or(Vec::new(), |pack| id.keys(&pack.manifest.nights))
    }

    /// Its place in its campaign, from 0.
    pub fn chapter(&self) -> Option<usize> {
        self.nights().iter().position(|night| Some(night) == self.night.as_ref())
    }

    /// The key of the night that follows it.
    pub fn next_night(&self) -> Option<String> {
        self.nights().into_iter().nth(self.chapter()? + 1)
    }

    /// Whether what is met and done in it goes into the journal. Anyone could write a level that gives feats away.
    pub fn is_journaled(&self) -> bool {
        let is_built_in = self.scored_as().is_some_and(|night| PackId::split(night).0.is_main());
        is_built_in || self.vigil.as_ref().is_some_and(|vigil| vigil.is_kept())
    }

    /// The name to keep a score under. Only a person's play of a whole night of a campaign counts.
    pub fn scored_as(&self) -> Option<&str> {
        self.night.as_deref().filter(|_| self.bot.is_none() && self.setup.wave.is_none())
    }
}
