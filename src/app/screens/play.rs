//! A night being played: input becomes commands, ticks run, and the world and the HUD are drawn.

use super::Request;
use crate::app::input::{Action, Controls, Device, Input};
use crate::app::party::Party;
use crate::app::playing::{
    Follower, Hud, HudState, LiveSession, RunSettings, RunStats, Seat, Seats, Speech, Ticker, WorldView,
};
use crate::app::save::{Autosave, Settings, fraction};
use crate::app::ui::format::roman;
use crate::app::ui::{Notices, Ui};
use crate::content::Area;
use crate::net::Client;
use crate::sim::{Commands, Order, Outcome, Sim, TICKS_PER_SECOND};
use crate::view::{Cursor, Marks};
use macroquad::input::KeyCode;

const FAST_FORWARD: f32 = 3.0;
/// Seconds for which the world stays up after the outcome, so that its cause can be seen.
const LINGER: f32 = 1.6;

pub struct Play {
    pub run: RunSettings,
    pub night: LiveSession,
    /// See [`Ticker::number_recording`].
    pub number: u32,
    /// For a night whose steps come from a relay, and not from this machine's clock.
    pub follower: Option<Follower>,
    /// Stops the clock and nothing else, with no menu over the world.
    pub frozen: bool,
    pub shows_crosshair: bool,
    pub stats: RunStats,
    pub seats: Seats,
    pub fast: bool,
    pub shows_whole_map: bool,
    /// `None` for a night that is not kept: a bot's, or a playtest.
    pub autosave: Option<Autosave>,
    /// Whether it has beaten the best score.
    pub is_best: bool,
    hud: Hud,
    over_for: f32,
}

impl Play {
    pub fn begin(run: RunSettings, autosave: Option<Autosave>, ticker: &mut Ticker<impl WorldView>) -> Self {
        ticker.view.follow_player();
        let night = LiveSession::begin(run.new_session().recorded(&run.source), ticker);
        let (mut stats, mut hud) = (RunStats::new(night.sim()), Hud::new(night.sim()));
        if let Some(number) = run.vigil_night() {
            (stats.deeds.night, stats.deeds.curse) = (number, run.setup.curse);
            hud.introduce(format!("Night {} of the Vigil", roman(number)));
        }
        Self {
            number: ticker.number_recording(),
            follower: None,
            frozen: false,
            shows_crosshair: false,
            stats,
            seats: Seats::new(night.sim()),
            hud,
            autosave: autosave.map(|autosave| autosave.opening(&night.session)),
            is_best: false,
            fast: false,
            shows_whole_map: false,
            over_for: 0.0,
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
    pub fn update(
        &mut self,
        ticker: &mut Ticker<impl WorldView>,
        input: &mut Input,
        ui: &mut Ui,
        settings: &Settings,
        party: Option<&mut Party>,
    ) {
        if self.is_human() {
            let may_restart = self.can_restart();
            self.seats.read(input, ui, &ticker.view, self.night.sim(), settings, may_restart);
        }
        self.fast ^= input.was_pressed(&settings.bindings, Action::FastForward);
        self.shows_whole_map ^= input.was_pressed(&settings.bindings, Action::DrawBack);
        self.advance(ticker, ui.dt, fraction(settings.speed), party.and_then(Party::client_mut));
        self.seats.follow(input, self.night.sim());
        let marks = self.marks(input, ui);
        self.draw(ticker, ui.dt, &marks);
        ticker.view.play_sounds(self.night.sim());
    }

    /// Draws the world under a menu. A night over a network goes on, as does the countdown of a shared choice of boons.
    pub fn update_under_menu(
        &mut self,
        ticker: &mut Ticker<impl WorldView>,
        input: &Input,
        dt: f32,
        is_choosing_boons: bool,
        party: Option<&mut Party>,
    ) {
        self.seats.let_go();
        self.shows_crosshair = false;
        if self.follower.is_some() || is_choosing_boons && self.is_co_op() {
            self.advance(ticker, dt, 1.0, party.and_then(Party::client_mut));
            self.seats.follow(input, self.night.sim());
            ticker.view.play_sounds(self.night.sim());
        }
        let cursors = std::array::from_fn(|seat| self.seats.get(seat)?.hand.map(|_| Cursor::default()));
        self.draw(ticker, dt, &Marks { cursors, whole_map: self.shows_whole_map, ..Marks::default() });
        ticker.view.set_music_intensity(0.15);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        controls: &Controls,
        notices: &mut Notices,
        settings: &Settings,
        visible: Area,
        party: Option<&Party>,
    ) -> Vec<Request> {
        ui.page("play", 0);
        ui.opacity = 1.0;
        let client = party.and_then(Party::client).filter(|_| self.follower.is_some());
        let state = HudState {
            sim: self.night.sim(),
            settings,
            seat: self.seats.main(),
            seats: &self.seats,
            session: &self.night.session,
            room: client.map(|client| client.roster),
            visible,
            is_fast: self.fast,
            is_human: self.is_human(),
        };
        let pressed = self.hud.draw(ui, notices, &state);
        if let Some((follower, client)) = self.follower.as_ref().zip(client) {
            super::connecting::show(ui, follower, client, self.night.sim());
        }
        let pressed = pressed.into_iter().map(|(player, request)| Request::Hud(player, request));
        pressed.chain(self.next_screen(controls, ui.dt)).collect()
    }

    /// Has all who are here give an order: in a tick of its own, or over a network as soon as the relay has it.
    pub fn order_now(&mut self, ticker: &mut Ticker<impl WorldView>, order: Order) {
        if self.follower.is_some() {
            self.seats.iter_mut().filter(|seat| seat.hand.is_some()).for_each(|seat| seat.steering.buffer.order(order));
            self.over_for = 0.0;
        } else {
            self.step(ticker, &self.seats.all_ordering(order));
        }
    }

    pub fn step_as_steered(&mut self, ticker: &mut Ticker<impl WorldView>) {
        let commands = self.seats.take();
        self.step(ticker, &commands);
    }

    /// A step of the night's own past, which the view is not shown.
    pub fn step_unseen(&mut self, commands: &[Commands]) {
        if self.night.step_unseen(commands) {
            observe(&mut self.hud, &mut self.stats, &self.seats, self.night.sim(), commands);
        }
    }

    /// Call it after the last [`Self::step_unseen`].
    pub fn take_up(&mut self, autosave: Autosave, ticker: &mut Ticker<impl WorldView>) {
        self.autosave = Some(autosave);
        self.show_present(ticker);
    }

    fn show_present(&mut self, ticker: &mut Ticker<impl WorldView>) {
        self.hud.skip_past(self.night.sim());
        ticker.view.enter(self.night.sim());
    }

    /// One tick, even while frozen.
    fn step(&mut self, ticker: &mut Ticker<impl WorldView>, commands: &[Commands]) {
        if self.night.step(ticker, commands) {
            observe(&mut self.hud, &mut self.stats, &self.seats, self.night.sim(), commands);
        }
    }

    pub fn speech(&self) -> &Speech {
        &self.hud.speech
    }

    pub fn is_human(&self) -> bool {
        self.run.bot.is_none()
    }

    pub fn is_co_op(&self) -> bool {
        self.seats.len() > 1
    }

    /// Those here who have yet to.
    pub fn choosing_boons(&self) -> impl Iterator<Item = &Seat> {
        let is_present = self.follower.as_ref().is_none_or(|follower| follower.catching_up.is_none());
        self.seats.iter().filter(move |seat| is_present && self.is_human() && seat.is_choosing_boon(self.night.sim()))
    }

    pub fn pauses_without_focus(&self) -> bool {
        // A window that has only just opened may lose and regain focus while it is being placed.
        self.is_human() && self.follower.is_none() && self.night.sim().ticks() > TICKS_PER_SECOND / 2
    }

    /// The screen that pausing leads to.
    pub fn pause_request(&self) -> Request {
        if self.is_over() { Request::Results } else { Request::Pause }
    }

    /// Decided, or given up.
    pub fn is_over(&self) -> bool {
        self.night.is_over() || self.run.vigil.as_ref().is_some_and(|vigil| vigil.record.ending.is_some())
    }

    pub fn can_restart(&self) -> bool {
        self.is_human() && self.run.vigil_night().is_none() && (self.run.guest.is_none() || self.follower.is_some())
    }

    pub fn can_retry(&self) -> bool {
        matches!(self.night.sim().world().outcome, Some(Outcome::Lost(_))) && self.can_restart()
    }

    /// Whether leaving now would throw away a night that could still be scored.
    pub fn is_scorable(&self) -> bool {
        (self.run.scored_as().is_some() || self.run.is_journaled()) && !self.is_over()
    }

    fn advance(&mut self, ticker: &mut Ticker<impl WorldView>, dt: f32, speed: f32, client: Option<&mut Client>) {
        let Self { night, follower, seats, hud, stats, run, .. } = self;
        match (follower, client) {
            (Some(follower), Some(client)) => {
                let own = client.seat.and_then(|seat| seats.get_mut(seat.index())).filter(|_| run.bot.is_none());
                own.into_iter().for_each(|seat| follower.send_inputs(client, seat, dt));
                let after = |sim: &_, commands: &_| observe(hud, stats, seats, sim, commands);
                let has_caught_up = follower.advance(client, night, ticker, dt, after);
                if let Some(seat) = client.seat.and_then(|seat| seats.get_mut(seat.index())) {
                    follower.predict(client, night.sim(), seat.player, dt);
                    seat.steering.drawn_at = follower.predicted.map(|predicted| predicted.at);
                }
                if has_caught_up {
                    self.show_present(ticker);
                }
            }
            (None, _) if !self.frozen && run.guest.is_none() => {
                let speed = speed * if self.fast { FAST_FORWARD } else { 1.0 };
                night.advance(ticker, dt, speed, seats, |seats, sim, commands| {
                    observe(hud, stats, seats, sim, commands)
                });
            }
            _ => {}
        }
    }

    fn draw(&mut self, ticker: &mut Ticker<impl WorldView>, dt: f32, marks: &Marks) {
        match &self.follower {
            // The screen is dark meanwhile, and a slow machine needs the whole frame.
            Some(follower) if follower.catching_up.is_some() => {}
            Some(Follower { pacer, predicted, .. }) => {
                self.night.draw_between(ticker, pacer.blend(), dt.min(0.1), &Marks { predicted: *predicted, ..*marks });
            }
            None => self.night.draw(ticker, marks),
        }
    }

    fn marks(&mut self, input: &Input, ui: &Ui) -> Marks {
        let is_over_hud = |seat: &Seat| seat.device == Device::Keyboard && input.mouse.is_some_and(|at| ui.covers(at));
        let cursor_of = |seat: &Seat| seat.cursor(is_over_hud(seat));
        let main = self.seats.main();
        self.shows_crosshair = cursor_of(main).is_some_and(|it| it.aim.is_some()) && !is_over_hud(main) && !self.frozen;
        // With bots alone at this window, the camera is on them all.
        let has_players = self.is_human() || self.follower.is_some();
        Marks {
            cursors: std::array::from_fn(|seat| self.seats.get(seat).filter(|_| has_players).and_then(cursor_of)),
            predicted: None,
            pointers: true,
            whole_map: self.shows_whole_map,
            bosses: self.hud.bosses(),
            inset: self.hud.inset,
            clear: self.hud.clear,
        }
    }

    fn next_screen(&mut self, controls: &Controls, dt: f32) -> Option<Request> {
        let is_catching_up = self.follower.as_ref().is_some_and(|follower| follower.catching_up.is_some());
        let is_settled = self.night.is_over() && self.night.sim().is_idle() && !is_catching_up;
        self.over_for = if is_settled { self.over_for + dt } else { 0.0 };
        self.fast &= !self.night.is_over();
        let pauses = controls.pressed(Action::Pause) || is_interrupted(controls, self.pauses_without_focus());
        if pauses || self.over_for > LINGER {
            return Some(self.pause_request());
        }
        self.choosing_boons().next().map(|_| Request::OfferBoons)
    }
}

/// After each step that moves time on.
fn observe(hud: &mut Hud, stats: &mut RunStats, seats: &Seats, sim: &Sim, commands: &[Commands]) {
    hud.observe(sim, seats, commands);
    stats.observe(sim);
}

/// What pauses whatever is bound: Escape, and being left alone.
pub fn is_interrupted(controls: &Controls, pauses_without_focus: bool) -> bool {
    pauses_without_focus && controls.input.focus_lost || controls.input.key_pressed(KeyCode::Escape)
}
