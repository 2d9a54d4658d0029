//! The settings of a run: which level, how it is set up, and who plays it.

use crate::content::{Level, Source, campaign, load};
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
    /// The built-in level's name, under which progress is kept.
    pub night: Option<String>,
    /// The file that it was read from.
    pub path: Option<PathBuf>,
}

impl RunSettings {
    pub fn new(source: Source, level: Level, setup: Setup) -> Self {
        Self { source, level: Arc::new(level), setup, bot: None, night: None, path: None }
    }

    pub fn built_in(name: &str, difficulty: &str) -> Result<Self, String> {
        let source = Source::built_in(name).ok_or_else(|| format!("There is no built-in level called {name}."))?;
        let level = load(&source).map_err(|errors| errors.to_string())?.level;
        let setup = Setup { difficulty: difficulty.into(), ..Setup::with_seed(Self::fresh_seed()) };
        Ok(Self { night: Some(name.into()), ..Self::new(source, level, setup) })
    }

    pub fn fresh_seed() -> u64 {
        date() % 1_000_000_000
    }

    pub fn new_session(&self) -> Session {
        Session::new(self.level.clone(), &self.setup, self.bot)
    }

    /// Its place in the campaign, from 0.
    pub fn chapter(&self) -> Option<usize> {
        campaign().nights.iter().position(|night| Some(night) == self.night.as_ref())
    }

    /// The name to keep a score under. Only a person's play of a whole built-in night counts.
    pub fn scored_as(&self) -> Option<&str> {
        self.night.as_deref().filter(|_| self.bot.is_none() && self.setup.wave.is_none())
    }
}
