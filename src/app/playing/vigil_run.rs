//! A Vigil as it is being played: its record, and the replays of the nights that have ended.

use super::RunSettings;
use crate::app::save::{Ending, NightId, NightRecord, Save, VigilRecord};
use crate::content::{Offer, VigilPlan, load};
use crate::play::{Replay, Series, Session, Skill, Terms};
use crate::sim::{Outcome, Sim, TICKS_PER_SECOND};
use std::sync::Arc;

#[derive(Clone)]
pub struct VigilRun {
    pub record: VigilRecord,
    /// From the first night on, as far as they could be read.
    pub replays: Vec<Replay>,
    pub bot: Option<Skill>,
    pub plan: Arc<VigilPlan>,
}

impl VigilRun {
    pub fn new(terms: Terms) -> Self {
        Self { record: VigilRecord::new(terms), replays: Vec::new(), bot: None, plan: VigilPlan::built_in() }
    }

    pub fn stored(record: VigilRecord, save: &Save) -> Self {
        let replays = record.nights.iter().map_while(|night| save.load_night(night.replay?).ok()).collect();
        Self { record, replays, bot: None, plan: VigilPlan::built_in() }
    }

    /// A bot's is not, nor one from a designer's file.
    pub fn is_kept(&self) -> bool {
        self.bot.is_none() && Arc::ptr_eq(&self.plan, &VigilPlan::built_in())
    }

    pub fn offers(&self) -> Vec<Offer> {
        self.record.vigil().offers(&self.plan)
    }

    /// The night of the offer at this place.
    pub fn begin(mut self, choice: u8) -> Result<RunSettings, String> {
        let offer = self.offers().into_iter().nth(choice.into()).ok_or("This Vigil has no such night.")?;
        let level = load(&offer.source).map_err(|errors| errors.to_string())?.level;
        let mut vigil = self.record.vigil();
        let run = RunSettings::new(offer.source, level, vigil.begin(choice));
        self.record.follow(vigil);
        Ok(RunSettings { bot: self.bot, vigil: Some(Arc::new(self)), ..run })
    }

    /// Takes in the night under way. Unless it was won, the Vigil ends for this cause.
    pub fn end_night(&mut self, session: &Session, shelved: Option<NightId>, cause: String) {
        let (record, sim) = (&mut self.record, session.sim());
        let Some(choice) = record.choice_in_play() else { return };
        let mut vigil = record.vigil();
        vigil.begin(choice);
        if sim.world().outcome == Some(Outcome::Won) {
            vigil.end_night(sim);
            record.ending = (vigil.night() > self.plan.nights()).then_some(Ending::Won);
        } else {
            (vigil.carried, record.ending) = (sim.leftovers(), Some(Ending::Lost(cause)));
        }
        self.replays.extend(session.replay().filter(|_| self.replays.len() == record.nights.len()));
        record.nights.push(record_of(sim, shelved));
        record.follow(vigil);
    }

    /// The replay of the run so far, with the night under way if that is given.
    pub fn series(&self, under_way: Option<Replay>) -> Option<Series> {
        let (record, mut nights) = (&self.record, self.replays.clone());
        let mut vigil = record.vigil();
        if let Some((choice, night)) = record.choice_in_play().zip(under_way).filter(|_| self.is_whole()) {
            vigil.begin(choice);
            nights.push(night);
        }
        (!nights.is_empty()).then(|| vigil.series(nights))
    }

    /// Of the last night to end. It is empty if that night cannot be read.
    pub fn epilogue(&self) -> String {
        let level = self.replays.last().filter(|_| self.is_whole()).and_then(|night| night.load_level().ok());
        level.map_or(String::new(), |level| level.epilogue)
    }

    /// Whether it has the replay of every night that has ended.
    pub fn is_whole(&self) -> bool {
        self.replays.len() == self.record.nights.len()
    }
}

fn record_of(sim: &Sim, replay: Option<NightId>) -> NightRecord {
    let (level, world) = (sim.level(), sim.world());
    let ours = || level.weapons.iter().zip(&world.stats.weapons).filter(|(_, stats)| stats.ours);
    NightRecord {
        replay,
        title: level.name.clone(),
        wave: world.waves.number.max(1),
        kills: world.stats.waves.iter().map(|wave| wave.killed).sum(),
        seconds: sim.ticks() / TICKS_PER_SECOND,
        rounds: ours().map(|(_, stats)| stats.shots).sum(),
        wasted: ours().map(|(_, stats)| stats.wasted).sum(),
        dealt: ours().map(|(weapon, stats)| (weapon.look.title.clone(), stats.dealt as u64)).collect(),
    }
}
