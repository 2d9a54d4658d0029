//! A night being played: input becomes commands, ticks run, and the world and the HUD are drawn.

use super::Request;
use crate::app::input::{Action, Controls, Device, Input};
use crate::app::playing::{
    Builder, Hud, HudState, LiveSession, RunSettings, RunStats, Speech, Steering, Ticker, WorldView, local_player,
};
use crate::app::save::{self, Autosave, Save, Score, Settings, Summary, fraction};
use crate::app::ui::format::roman;
use crate::app::ui::{Notices, Ui};
use crate::content::Area;
use crate::platform::date;
use crate::play::carried;
use crate::sim::{Commands, Order, Outcome, TICKS_PER_SECOND};
use crate::view::Marks;
use glam::Vec2;
use macroquad::input::KeyCode;

const FAST_FORWARD: f32 = 3.0;
/// Seconds for which the world stays up after the outcome, so that its cause can be seen.
const LINGER: f32 = 1.6;
/// Seconds for which the restart key must be held in play, since a slip would throw the wave away.
const RESTART_HOLD: f32 = 0.6;

pub struct Play {
    pub run: RunSettings,
    pub night: LiveSession,
    /// Stops the clock and nothing else, with no menu over the world.
    pub frozen: bool,
    pub shows_crosshair: bool,
    pub stats: RunStats,
    pub steering: Steering,
    pub builder: Builder,
    pub fast: bool,
    /// `None` for a night that is not kept: a bot's, or a playtest.
    pub autosave: Option<Autosave>,
    /// Whether it has beaten the best score.
    pub is_best: bool,
    hud: Hud,
    over_for: f32,
    restart_held_for: f32,
}

impl Play {
    pub fn begin(run: RunSettings, autosave: Option<Autosave>, ticker: &mut Ticker<impl WorldView>) -> Self {
        ticker.view.follow_player();
        let night = LiveSession::begin(run.new_session().recorded(&run.source), ticker);
        let (mut stats, mut hud) = (RunStats::new(night.sim()), Hud::new(night.sim()));
        if let Some(record) = run.vigil.as_ref().map(|vigil| &vigil.record) {
            (stats.deeds.night, stats.deeds.curse) = (record.night(), record.terms.curse);
            hud.introduce(format!("Night {} of the Vigil", roman(record.night())));
        }
        Self {
            frozen: false,
            shows_crosshair: false,
            stats,
            steering: Steering::default(),
            builder: Builder::default(),
            hud,
            autosave: autosave.map(|autosave| autosave.opening(&night.session)),
            is_best: false,
            fast: false,
            over_for: 0.0,
            restart_held_for: 0.0,
            run,
            night,
        }
    }

    /// A built-in night's would hold up the hints that teach the game, and a later wave has no use for one.
    pub fn show_briefing(&mut self) {
        if (self.run.night.is_none() || self.run.pack.is_some()) && self.run.setup.wave.is_none_or(|wave| wave <= 1) {
            self.hud.hints.put_first(&self.run.level.briefing);
        }
    }

    /// Turns input into commands, runs the ticks that are due, and draws the world.
    pub fn update(&mut self, ticker: &mut Ticker<impl WorldView>, input: &mut Input, ui: &mut Ui, settings: &Settings) {
        self.steering.route_pointers(input, ui);
        let mut controls = Controls { input, bindings: &settings.bindings };
        if self.is_human() {
            self.read_commands(&mut controls, ui, &ticker.view, fraction(settings.aim_assist));
        }
        self.fast ^= controls.pressed(Action::FastForward);
        if !self.frozen {
            self.advance(ticker, ui.dt, fraction(settings.speed));
        }
        self.builder.follow_selection(self.night.sim());
        let marks = self.marks(input, ui);
        self.night.draw(ticker, &marks);
        ticker.view.play_sounds(self.night.sim());
    }

    /// Draws the world under a menu.
    pub fn draw_paused(&mut self, ticker: &mut Ticker<impl WorldView>) {
        self.steering.buffer.clear();
        (self.shows_crosshair, self.restart_held_for) = (false, 0.0);
        self.night.draw(ticker, &Marks::default());
        ticker.view.set_music_intensity(0.15);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        notices: &mut Notices,
        settings: &Settings,
        visible: Area,
    ) -> Vec<Request> {
        ui.page("play", 0);
        ui.opacity = 1.0;
        let state = HudState {
            sim: self.night.sim(),
            settings,
            builder: &self.builder,
            sticks: &self.steering.sticks,
            visible,
            is_fast: self.fast,
            restart_hold: self.restart_held_for / RESTART_HOLD,
            is_human: self.is_human(),
        };
        let pressed = self.hud.draw(ui, notices, &state);
        pressed.into_iter().map(Request::Hud).chain(self.next_screen(controls, ui.dt)).collect()
    }

    /// Gives an order in a tick of its own.
    pub fn order_now(&mut self, ticker: &mut Ticker<impl WorldView>, order: Order) {
        let commands = Commands { order: Some(order), ..Commands::steering(Vec2::ZERO, self.steering.buffer.aim) };
        self.step(ticker, &commands);
    }

    pub fn step_as_steered(&mut self, ticker: &mut Ticker<impl WorldView>) {
        let commands = self.steering.buffer.take();
        self.step(ticker, &commands);
    }

    /// A step of the night's own past, which the view is not shown.
    pub fn step_unseen(&mut self, commands: &[Commands]) {
        if self.night.session.apply(commands, &mut ()) {
            self.hud.observe(self.night.sim(), &commands[0]);
            self.stats.observe(self.night.sim());
        }
    }

    /// Call it after the last [`Self::step_unseen`].
    pub fn take_up(&mut self, autosave: Autosave, ticker: &mut Ticker<impl WorldView>) {
        self.autosave = Some(autosave);
        self.hud.skip_past(self.night.sim());
        ticker.view.enter(self.night.sim());
    }

    /// One tick, even while frozen.
    fn step(&mut self, ticker: &mut Ticker<impl WorldView>, commands: &Commands) {
        if self.night.step(ticker, commands) {
            self.hud.observe(self.night.sim(), commands);
            self.stats.observe(self.night.sim());
        }
    }

    pub fn speech(&self) -> &Speech {
        &self.hud.speech
    }

    pub fn is_human(&self) -> bool {
        !self.night.session.has_bot()
    }

    pub fn is_choosing_boon(&self) -> bool {
        self.is_human() && !local_player::boons_offered(self.night.sim()).is_empty()
    }

    pub fn pauses_without_focus(&self) -> bool {
        // A window that has only just opened may lose and regain focus while it is being placed.
        self.is_human() && self.night.sim().ticks() > TICKS_PER_SECOND / 2
    }

    /// The screen that pausing leads to.
    pub fn pause_request(&self) -> Request {
        if self.is_over() { Request::Results } else { Request::Pause }
    }

    /// Decided, or given up.
    fn is_over(&self) -> bool {
        self.night.is_over() || self.run.vigil.as_ref().is_some_and(|vigil| vigil.record.ending.is_some())
    }

    pub fn can_restart(&self) -> bool {
        self.is_human() && self.run.vigil.is_none()
    }

    pub fn can_retry(&self) -> bool {
        matches!(self.night.sim().world().outcome, Some(Outcome::Lost(_))) && self.can_restart()
    }

    /// Whether leaving now would throw away a night that could still be scored.
    pub fn is_scorable(&self) -> bool {
        (self.run.scored_as().is_some() || self.run.is_journaled()) && !self.is_over()
    }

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
            vigil: self.run.vigil.as_ref().map(|vigil| (vigil.record.id, self.stats.deeds.night)),
        }
    }

    fn read_commands(&mut self, controls: &mut Controls, ui: &mut Ui, view: &impl WorldView, aim_assist: f32) {
        let (sim, steering) = (self.night.sim(), &mut self.steering);
        self.builder.read(controls, ui, view, sim, steering);
        steering.read(controls, view, sim, aim_assist, self.builder.in_hand.is_some());
        if controls.pressed(Action::CallWave) {
            steering.buffer.order(Order::CallWave);
        }
        let is_holding = self.can_restart()
            && controls.held(Action::RestartWave)
            && (self.restart_held_for > 0.0 || controls.pressed(Action::RestartWave));
        self.restart_held_for = if is_holding { self.restart_held_for + ui.dt.clamp(1e-4, 0.1) } else { 0.0 };
    }

    fn advance(&mut self, ticker: &mut Ticker<impl WorldView>, dt: f32, speed: f32) {
        let speed = speed * if self.fast { FAST_FORWARD } else { 1.0 };
        let Self { night, steering, hud, stats, .. } = self;
        night.advance(
            ticker,
            dt,
            speed,
            || steering.buffer.take(),
            |sim, commands| {
                hud.observe(sim, commands);
                stats.observe(sim);
            },
        );
    }

    fn marks(&mut self, input: &Input, ui: &Ui) -> Marks {
        let is_over_hud = input.device == Device::Keyboard && input.mouse.is_some_and(|at| ui.covers(at));
        let aim = self.steering.crosshair.filter(|_| self.builder.in_hand.is_none());
        self.shows_crosshair = aim.is_some() && !is_over_hud && !self.frozen;
        Marks {
            aim,
            selected: self.builder.selected,
            build: self.builder.plan().filter(|_| !is_over_hud),
            pointers: true,
            bosses: self.hud.bosses(),
            inset: self.hud.inset,
            clear: self.hud.clear,
        }
    }

    fn next_screen(&mut self, controls: &Controls, dt: f32) -> Option<Request> {
        self.over_for = if self.night.is_over() { self.over_for + dt } else { 0.0 };
        let retries = self.can_retry() && controls.pressed(Action::RestartWave);
        if retries || self.restart_held_for >= RESTART_HOLD {
            self.restart_held_for = 0.0;
            return Some(Request::RestartWave);
        }
        self.fast &= !self.night.is_over();
        let pauses = controls.pressed(Action::Pause) || is_interrupted(controls, self.pauses_without_focus());
        if pauses || self.over_for > LINGER {
            return Some(self.pause_request());
        }
        self.is_choosing_boon().then_some(Request::OfferBoons)
    }
}

/// What pauses whatever is bound: Escape, and being left alone.
pub fn is_interrupted(controls: &Controls, pauses_without_focus: bool) -> bool {
    pauses_without_focus && controls.input.focus_lost || controls.input.key_pressed(KeyCode::Escape)
}
