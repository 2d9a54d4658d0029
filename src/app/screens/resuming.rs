//! A saved night being played forward, unseen and unheard, to where it was left.

use super::{Play, Request};
use crate::app::playing::{RunSettings, Ticker, WorldView};
use crate::app::save::{Autosave, NightId};
use crate::app::ui::Ui;
use crate::app::ui::theme::{BODY, LANTERN};
use crate::platform::now;
use crate::play::{CatchUp, Replay};
use std::time::Duration;

/// Long, since nothing else needs the frame, but short enough that the window still answers.
const WORK_A_FRAME: Duration = Duration::from_millis(80);

pub struct Resuming {
    pub play: Play,
    steps: CatchUp,
    id: NightId,
    is_done: bool,
}

impl Resuming {
    /// `place` gives the run its night and its pack, which a replay does not hold.
    pub fn begin(
        id: NightId,
        place: impl FnOnce(RunSettings) -> RunSettings,
        replay: Replay,
        ticker: &mut Ticker<impl WorldView>,
    ) -> Result<Self, String> {
        let level = replay.load_level().map_err(|cause| format!("That night cannot be continued: {cause}"))?;
        let run = RunSettings::new(replay.source().clone(), level, replay.setup().clone());
        let play = Play::begin(place(run), None, ticker);
        Ok(Self { play, steps: CatchUp::new(replay), id, is_done: false })
    }

    pub fn update(&mut self) {
        let until = now() + WORK_A_FRAME;
        while !self.is_done && now() < until {
            match self.steps.next() {
                Some(commands) => self.play.step_unseen(&commands),
                None => self.is_done = true,
            }
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Request> {
        ui.page("resuming", 0);
        ui.dim_background(1.0);
        let mut room = ui.dialog(&self.play.run.level.name, 560.0, 260.0);
        let back = room.cut_bottom(48.0).middle(220.0, 48.0);
        let wave = self.play.night.sim().world().waves.number.max(1);
        ui.text(room.cut_top(36.0), &format!("Retracing your steps: wave {wave}"), BODY.centred());
        ui.gauge(room.middle(room.w, 14.0), self.steps.share_done(), 0.0, LANTERN);
        let leaves = ui.button(back, "Back") || ui.wants_back();
        leaves.then_some(Request::Title).or(self.is_done.then_some(Request::CaughtUp))
    }

    /// The night, and whether it is the very one that was saved. If it is not, that one stays on the shelf.
    pub fn finish(mut self, ticker: &mut Ticker<impl WorldView>) -> (Play, bool) {
        let is_true = self.play.night.session.replay().is_some_and(|again| self.steps.matches(&again));
        self.play.take_up(Autosave::new(is_true.then_some(self.id)), ticker);
        (self.play, is_true)
    }
}
