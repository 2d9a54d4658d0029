//! What is kept of a night that is being played: its score, its replay and its place on the shelf.

use super::Play;
use crate::app::save::{self, Autosave, Save, Score, Summary};
use crate::platform::date;
use crate::play::carried;
use crate::sim::{Outcome, TICKS_PER_SECOND};
use std::num::NonZeroU8;

impl Play {
    pub fn score(&self) -> Score {
        self.stats.score(self.night.sim())
    }

    /// The file of its replay, or of its whole Vigil's.
    pub fn recording(&self) -> Option<Vec<u8>> {
        let replay = self.night.session.replay();
        match &self.run.vigil {
            Some(vigil) => Some(vigil.series(replay)?.to_bytes()),
            None => Some(replay?.to_bytes()),
        }
    }

    pub fn is_stored(&self) -> bool {
        self.autosave.as_ref().is_some_and(Autosave::is_stored)
    }

    /// Stores the night and its score: every few seconds, and at once when it has stopped.
    pub fn keep(&mut self, save: &mut Save, has_stopped: bool) {
        let has_stopped = has_stopped || self.night.is_over();
        let is_due = self.autosave.as_ref().is_some_and(|autosave| autosave.is_due(&self.night.session, has_stopped));
        if (is_due || has_stopped)
            && let Some((night, score)) = self.run.scored_as().zip(self.fair_score())
        {
            self.is_best |= save.progress.record(night, &self.run.setup.difficulty, score);
            if let Some(pack) =
                self.run.pack.as_ref().filter(|_| self.night.sim().world().outcome == Some(Outcome::Won))
            {
                save.leave(night, carried(pack.manifest.carry, self.night.sim()));
            }
        }
        if let Some((summary, autosave)) = is_due.then(|| self.summary()).zip(self.autosave.as_mut()) {
            self.run.vigil.iter().for_each(|vigil| save.restore_vigil(vigil.record.clone()));
            autosave.write(save, &self.night.session, summary);
        }
    }

    fn fair_score(&self) -> Option<Score> {
        (!self.night.sim().world().stats.stressed && self.run.setup.wave.is_none()).then(|| self.score())
    }

    fn summary(&self) -> Summary {
        let sim = self.night.sim();
        Summary {
            title: sim.level().name.clone(),
            night: self.run.night.clone(),
            difficulty: self.run.setup.difficulty.clone(),
            outcome: match sim.world().outcome {
                None => save::Outcome::Unfinished,
                Some(Outcome::Won) => save::Outcome::Won,
                Some(Outcome::Lost(_)) => save::Outcome::Lost,
            },
            wave: sim.world().waves.number.max(1),
            seconds: sim.ticks() / TICKS_PER_SECOND,
            score: self.fair_score(),
            saved_at: date(),
            friends: NonZeroU8::new(self.run.setup.players - 1),
            vigil: self.run.vigil.as_ref().map(|vigil| (vigil.record.id, self.stats.deeds.night)),
        }
    }
}
