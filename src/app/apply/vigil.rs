//! Beginning a Vigil, going from night to night of it, and writing what is met and done into the journal.

use crate::app::catalogue::catalogue;
use crate::app::exhibits;
use crate::app::playing::{RunOptions, VigilRun, WorldView};
use crate::app::save::{Autosave, Ending, VigilId};
use crate::app::screens::{Crossroads, Reel, Request, Screen, VigilRequest, VigilStart, VigilSummary};
use crate::app::state::App;
use crate::app::ui::Cue;
use crate::content::VigilPlan;
use crate::platform::{copy_to_clipboard, date, page_address};
use crate::play::{Series, Terms};
use std::sync::Arc;

const MILLISECONDS_A_DAY: u64 = 86_400_000;
const OVERTAKEN: &str = "This Vigil has gone on in another copy of the game.";

impl<V: WorldView> App<V> {
    pub(super) fn apply_vigil(&mut self, request: VigilRequest) {
        let done = match request {
            VigilRequest::Start => return self.show_start(),
            VigilRequest::GiveUp => return self.give_up(),
            VigilRequest::Share(run) => return self.share(&run.record.terms),
            VigilRequest::Begin(options) => self.begin_vigil(options),
            VigilRequest::Again(run) => self.begin_again(&run),
            VigilRequest::Daily(terms) => self.open_daily(terms),
            VigilRequest::Open(id) => self.open_vigil(id),
            VigilRequest::Choose(run, _) if self.follow_other_copy(&run) => return,
            VigilRequest::Choose(run, choice) => self.begin_night(Arc::unwrap_or_clone(run), choice),
            VigilRequest::Watch(run) => {
                self.series_of(&run).and_then(Reel::of).map(|reel| self.apply(Request::Watch(Box::new(reel))))
            }
            VigilRequest::SaveReplay(run) => self
                .series_of(&run)
                .map(|series| self.offer_replay(&format!("vigil-{}", run.record.terms.seed), &series.to_bytes())),
            VigilRequest::Delete(id) => self.save.delete_vigil(id),
        };
        if let Err(cause) = done {
            self.notices.post(cause);
            // The command line and the page's address ask before any screen is open.
            if self.stack.top().is_none() {
                self.open_menus([]);
            }
        }
    }

    pub(super) fn vigil_in_play(&self) -> Option<Arc<VigilRun>> {
        self.stack.play()?.run.vigil.clone()
    }

    fn show_start(&mut self) {
        self.open_menus([]);
        let daily = Terms::daily(&VigilPlan::built_in(), date() / MILLISECONDS_A_DAY);
        self.stack.push(Screen::VigilStart(Box::new(VigilStart::new(&self.save, daily))));
    }

    fn begin_vigil(&mut self, options: RunOptions) -> Result<(), String> {
        let mut run = options.new_vigil(&self.save.journal);
        if let Some(party) = &self.party {
            let usual = run.record.terms.clone().for_players(&run.plan, party.players()).friends;
            let friends = party.wardens().into_iter().skip(1).zip(usual);
            run.record.terms.friends = friends.map(|(own, usual)| if own.is_empty() { usual } else { own }).collect();
        }
        self.begin_night(run, 0)
    }

    /// With a new seed, and the same warden and rung as far as those are open.
    fn begin_again(&mut self, run: &VigilRun) -> Result<(), String> {
        let (journal, terms, plan) = (&self.save.journal, &run.record.terms, Some(run.plan.clone()));
        let warden = journal.lock_on(&terms.warden).is_none().then(|| terms.warden.clone());
        self.begin_vigil(RunOptions { warden, curse: terms.curse.min(journal.rung), plan, ..RunOptions::default() })
    }

    /// Each day has one try.
    fn open_daily(&mut self, terms: Terms) -> Result<(), String> {
        self.save.refresh();
        match self.save.vigils.iter().find(|record| record.terms == terms) {
            Some(record) => self.open_vigil(record.id),
            None => self.begin_night(VigilRun::new(terms), 0),
        }
    }

    fn begin_night(&mut self, run: VigilRun, choice: u8) -> Result<(), String> {
        let night = run.begin(choice)?;
        if let Some(run) = night.vigil.as_ref().filter(|run| run.is_kept()) {
            self.save.keep_vigil(run.record.clone());
        }
        self.play_unbriefed(night);
        Ok(())
    }

    /// Wherever it was left: in a night, between two, or at its end.
    fn open_vigil(&mut self, id: VigilId) -> Result<(), String> {
        self.save.refresh();
        let record = self.save.vigil(id).ok_or("That Vigil has been deleted in another copy of the game.")?;
        let (choice, tries) = (record.choice_in_play(), self.save.shelf.tries_at(id, record.night()));
        let run = VigilRun::stored(record.clone(), &self.save);
        match (choice, tries.iter().copied().find(|&night| self.save.load_night(night).is_ok())) {
            (Some(_), Some(night)) => self.catch_up(night, Some(Arc::new(run))),
            (Some(choice), None) => {
                // With no try at all, it was left in its first two seconds.
                if !tries.is_empty() {
                    self.notices.post("The night that you left could not be read, so it begins again.");
                }
                self.begin_night(run, choice)
            }
            (None, _) => {
                let screen = self.screen_after_night(Arc::new(run))?;
                self.open_menus([screen]);
                Ok(())
            }
        }
    }

    fn screen_after_night(&self, run: Arc<VigilRun>) -> Result<Screen, String> {
        Ok(match run.record.ending {
            Some(_) => Screen::VigilSummary(Box::new(VigilSummary::new(run, &self.save.journal))),
            None => Screen::Crossroads(Box::new(Crossroads::new(run)?)),
        })
    }

    /// What follows a night of a Vigil, over that night.
    pub(super) fn show_after_night(&mut self, run: Arc<VigilRun>) {
        if self.follow_other_copy(&run) {
            return;
        }
        match self.screen_after_night(run) {
            Ok(screen) => self.show_over_play(|_, _| Some(screen)),
            Err(cause) => self.apply_all([Request::Title, Request::Notice(cause)]),
        }
    }

    /// If the stored Vigil has got further or gone another way, this copy of the game opens that, and says true.
    pub(super) fn follow_other_copy(&mut self, run: &VigilRun) -> bool {
        let is_overtaken = self.is_overtaken(run);
        if is_overtaken {
            self.apply_all([Request::Title, Request::Vigil(VigilRequest::Open(run.record.id))]);
            self.notices.post(OVERTAKEN);
        }
        is_overtaken
    }

    fn is_overtaken(&mut self, run: &VigilRun) -> bool {
        self.save.refresh();
        self.save.vigil(run.record.id).is_some_and(|stored| !stored.leads_to(&run.record))
    }

    fn give_up(&mut self) {
        let Some(play) = self.stack.play() else { return };
        self.end_night(format!(
            "The warden put down the lantern in wave {}.",
            play.night.sim().world().waves.number.max(1)
        ));
        self.apply(Request::Results);
    }

    /// Records a night in the very frame that decides it, so that no reload can take a loss back.
    pub(super) fn settle_night(&mut self) {
        if let Some(play) = self.stack.play().filter(|play| play.night.is_over())
            && play.run.vigil.as_ref().is_some_and(|run| run.record.choice_in_play().is_some())
        {
            self.end_night(play.stats.cause_of_loss.clone());
        }
    }

    fn end_night(&mut self, cause_of_loss: String) {
        let Some(play) = self.stack.play_mut() else { return };
        let Some(run) = &mut play.run.vigil else { return };
        Arc::make_mut(run).end_night(&play.night.session, play.autosave.as_ref().map(Autosave::id), cause_of_loss);
        let run = run.clone();
        if !run.is_kept() || self.is_overtaken(&run) {
            return;
        }
        self.save.keep_vigil(run.record.clone());
        let next = run.record.terms.curse.saturating_add(1);
        if run.record.ending == Some(Ending::Won)
            && next > self.save.journal.rung
            && let Some(curse) = exhibits::curses(catalogue(), next).into_iter().nth(run.record.terms.curse.into())
        {
            self.save.journal.rung = next;
            self.save.write_journal();
            self.notices
                .post_with(curse.look.clone(), format!("The next rung is open\n{}: {}", curse.note, curse.look.title));
        }
    }

    /// Writes what the night has shown into the journal, and announces each feat that is new.
    pub(super) fn note_deeds(&mut self) {
        let Some(play) = self.stack.play_mut() else { return };
        if !play.run.is_journaled() || play.night.sim().world().stats.stressed {
            return;
        }
        let (journal, vigil) = (&mut self.save.journal, play.run.vigil.as_ref().map(|run| run.record.id));
        let mut has_changed = false;
        for key in play.stats.sightings.fresh.drain(..) {
            has_changed |= journal.meet(key);
        }
        for feat in play.stats.deeds.take().iter().filter(|feat| journal.earn(feat, vigil)) {
            let exhibit = exhibits::feat(feat);
            self.notices.post_with(exhibit.look, format!("Feat earned: {}\n{}", feat.title, exhibit.note));
            (self.ui.cue, has_changed) = (Some(Cue::Feat), true);
        }
        if has_changed {
            self.save.write_journal();
        }
    }

    fn series_of(&mut self, run: &VigilRun) -> Result<Series, String> {
        let series = run.series(None).ok_or("The nights of this Vigil could not be read.")?;
        if !run.is_whole() {
            self.notices
                .post(format!("Night {} could not be read, so the replay ends before it.", run.replays.len() + 1));
        }
        Ok(series)
    }

    fn share(&mut self, Terms { seed, warden, curse, .. }: &Terms) {
        let (text, what) = match page_address() {
            Some(page) => (format!("{page}?level=vigil&seed={seed}&warden={warden}&curse={curse}"), "A link"),
            None => {
                (format!("graveyard-shift play vigil --seed {seed} --warden {warden} --curse {curse}"), "The command")
            }
        };
        copy_to_clipboard(&text);
        self.notices.post(format!("{what} that plays seed {seed} is copied."));
    }
}
