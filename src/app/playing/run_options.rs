//! Who plays, and under what: as a menu, the command line or the page's address asks it of a night or a Vigil.

use super::{RunSettings, VigilRun};
use crate::app::catalogue::catalogue;
use crate::app::save::Journal;
use crate::content::{Level, VigilPlan};
use crate::play::{Skill, Terms};
use crate::sim::Setup;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct RunOptions {
    /// With one, nothing in a Vigil is locked.
    pub seed: Option<u64>,
    pub warden: Option<String>,
    pub curse: u8,
    pub bot: Option<Skill>,
    /// The players after the first.
    pub friends: u8,
    /// A designer's, in place of the built-in Vigil.
    pub plan: Option<Arc<VigilPlan>>,
}

impl RunOptions {
    /// The same run with these, or why its level cannot take them.
    pub fn applied_to(&self, run: RunSettings) -> Result<RunSettings, String> {
        self.check(&run.level)?;
        Ok(RunSettings { setup: self.applied_to_setup(run.setup), bot: self.bot, ..run })
    }

    pub fn check(&self, level: &Level) -> Result<(), String> {
        self.applied_to_setup(Setup::with_seed(0)).check(level)
    }

    fn applied_to_setup(&self, setup: Setup) -> Setup {
        let (seed, wardens) = (self.seed.unwrap_or(setup.seed), Vec::from_iter(self.warden.clone()));
        Setup { seed, players: 1 + self.friends, wardens, curse: self.curse, ..setup }
    }

    /// With no warden named, a seed that is given picks one.
    pub fn new_vigil(self, journal: &Journal) -> VigilRun {
        let plan = self.plan.unwrap_or_else(VigilPlan::built_in);
        let mut terms =
            Terms { curse: self.curse, ..Terms::of_seed(&plan, self.seed.unwrap_or_else(RunSettings::fresh_seed)) };
        if self.seed.is_none() {
            let boons = catalogue().buffs.iter().map(|buff| &buff.name);
            terms.locked = boons.filter(|name| journal.lock_on(name).is_some()).cloned().collect();
            terms.warden.clone_from(&plan.wardens()[0]);
        }
        terms.warden = self.warden.unwrap_or(terms.warden);
        let terms = terms.for_players(&plan, 1 + self.friends);
        VigilRun { plan, bot: self.bot, ..VigilRun::new(terms) }
    }
}
