//! A night being played: input becomes commands, ticks run, and the field and the HUD are drawn.

use super::{Go, boons};
use crate::app::Assignment;
use crate::app::builder::Builder;
use crate::app::chronicle::Chronicle;
use crate::app::hud::{Controls, Hud};
use crate::app::input::{Action, Device};
use crate::app::night::Night;
use crate::app::save::{Progress, Score, share};
use crate::app::shell::Shell;
use crate::app::steering::Steering;
use crate::sim::{Commands, Order, Outcome, TICKS_PER_SECOND};
use crate::view::Marks;
use glam::Vec2;
use macroquad::input::KeyCode;

const FAST_FORWARD: f32 = 3.0;
/// Seconds for which the field stays up after the outcome, so that its cause can be seen.
const LINGER: f32 = 1.6;
/// Seconds for which the restart key must be held in play, since a slip would throw the wave away.
const RESTART_HOLD: f32 = 0.6;

pub struct Play {
    pub assignment: Assignment,
    pub night: Night,
    /// Stops the clock and nothing else, with no menu over the field.
    pub frozen: bool,
    pub shows_crosshair: bool,
    pub chronicle: Chronicle,
    steering: Steering,
    builder: Builder,
    hud: Hud,
    fast: bool,
    over_for: f32,
    restart_held_for: f32,
}

impl Play {
    pub fn begin(assignment: Assignment, shell: &mut Shell) -> Self {
        shell.view.camera.follow();
        let night = Night::begin(Night::session_for(&assignment).recorded(&assignment.source), shell);
        Self {
            frozen: false,
            shows_crosshair: false,
            chronicle: Chronicle::open(night.sim()),
            steering: Steering::default(),
            builder: Builder::default(),
            hud: Hud::new(night.sim()),
            fast: false,
            over_for: 0.0,
            restart_held_for: 0.0,
            assignment,
            night,
        }
    }

    pub fn run(&mut self, shell: &mut Shell) -> Option<Go> {
        let is_persons = !self.night.session.has_bot();
        let is_choosing = is_persons && !self.night.sim().world().boosts.offer.is_empty();
        if is_choosing {
            self.stand_still(shell);
            if let Some(choice) = boons::show(shell, self.night.sim()) {
                self.order_now(shell, Order::Choose(Some(choice)));
                shell.input.spend_presses();
            }
            return self.wants_pause(shell).then_some(Go::Pause);
        }
        shell.ui.page("play", 0);
        shell.ui.opacity = 1.0;
        self.steering.sort_presses(shell);
        if is_persons {
            self.read_commands(shell);
        }
        self.fast ^= shell.pressed(Action::FastForward);
        if !self.frozen {
            self.advance(shell);
        }
        self.builder.follow_selection(self.night.sim());
        let marks = self.marks(shell);
        self.night.draw(shell, &marks);
        shell.view.sound_off(self.night.sim(), &mut shell.sound);

        let mut controls = Controls {
            steering: &mut self.steering,
            builder: &mut self.builder,
            fast: &mut self.fast,
            pause: false,
            restart: self.restart_held_for / RESTART_HOLD,
            is_persons,
        };
        shell.timeline.enter("interface");
        self.hud.draw(shell, self.night.sim(), &mut controls);
        shell.timeline.leave();
        let pauses = controls.pause || self.wants_pause(shell);
        self.next_screen(shell, pauses)
    }

    /// Draws the field under a menu.
    pub fn stand_still(&mut self, shell: &mut Shell) {
        self.steering.pilot.let_go();
        (self.shows_crosshair, self.restart_held_for) = (false, 0.0);
        self.night.draw(shell, &Marks::default());
        shell.sound.set_intensity(0.15);
    }

    /// Gives an order in a tick of its own.
    pub fn order_now(&mut self, shell: &mut Shell, order: Order) {
        let commands = Commands { order: Some(order), ..Commands::steering(Vec2::ZERO, self.steering.pilot.aim) };
        self.step(shell, &commands);
    }

    pub fn step_as_steered(&mut self, shell: &mut Shell) {
        let commands = self.steering.pilot.take();
        self.step(shell, &commands);
    }

    /// One tick, even while frozen.
    fn step(&mut self, shell: &mut Shell, commands: &Commands) {
        if self.night.step(shell, commands) {
            self.hud.observe(self.night.sim(), commands);
            self.chronicle.observe(self.night.sim());
        }
    }

    pub fn can_retry(&self) -> bool {
        matches!(self.night.sim().world().outcome, Some(Outcome::Lost(_))) && !self.night.session.has_bot()
    }

    /// Whether leaving now would throw away a night that could still be scored.
    pub fn is_at_stake(&self) -> bool {
        self.assignment.scored_as().is_some() && self.night.sim().world().outcome.is_none()
    }

    pub fn score(&self) -> Score {
        self.chronicle.score(self.night.sim())
    }

    /// Returns whether it is a new best.
    pub fn keep_score(&self, progress: &mut Progress) -> bool {
        let difficulty = &self.assignment.setup.difficulty;
        let is_fair = !self.night.sim().world().tally.stressed;
        is_fair && self.assignment.scored_as().is_some_and(|night| progress.record(night, difficulty, self.score()))
    }

    fn read_commands(&mut self, shell: &mut Shell) {
        let (sim, steering) = (self.night.sim(), &mut self.steering);
        let [_, right_thumb] = steering.thumbs.tilts();
        self.builder.read(shell, sim, &mut steering.pilot, steering.thumbs.tap, right_thumb);
        steering.read(shell, sim, self.builder.in_hand.is_some());
        if shell.pressed(Action::CallWave) {
            steering.pilot.order(Order::CallWave);
        }
        let is_holding =
            shell.held(Action::RestartWave) && (self.restart_held_for > 0.0 || shell.pressed(Action::RestartWave));
        self.restart_held_for = if is_holding { self.restart_held_for + shell.dt.clamp(1e-4, 0.1) } else { 0.0 };
    }

    fn advance(&mut self, shell: &mut Shell) {
        let speed = share(shell.save.settings.speed) * if self.fast { FAST_FORWARD } else { 1.0 };
        let Self { night, steering, hud, chronicle, .. } = self;
        night.advance(
            shell,
            speed,
            || steering.pilot.take(),
            |sim, commands| {
                hud.observe(sim, commands);
                chronicle.observe(sim);
            },
        );
    }

    fn marks(&mut self, shell: &Shell) -> Marks {
        let is_over_hud =
            shell.input.device == Device::Keyboard && shell.input.mouse.is_some_and(|at| shell.ui.covers(at));
        let aim = self.steering.crosshair.filter(|_| self.builder.in_hand.is_none());
        self.shows_crosshair = aim.is_some() && !is_over_hud && !self.frozen;
        Marks {
            aim,
            selected: self.builder.selected,
            build: self.builder.plan().filter(|_| !is_over_hud),
            pointers: true,
            bosses: self.hud.bosses(),
            inset: self.hud.inset,
        }
    }

    fn wants_pause(&self, shell: &Shell) -> bool {
        // A window that has only just opened may lose and regain focus while it is being placed.
        let has_settled = self.night.sim().ticks() > TICKS_PER_SECOND / 2;
        let is_left_alone = shell.input.focus_lost && has_settled && !self.night.session.has_bot();
        is_left_alone || shell.pressed(Action::Pause) || shell.input.key_pressed(KeyCode::Escape)
    }

    fn next_screen(&mut self, shell: &Shell, pauses: bool) -> Option<Go> {
        let outcome = self.night.sim().world().outcome;
        self.over_for = if outcome.is_some() { self.over_for + shell.dt } else { 0.0 };
        let retries = self.can_retry() && shell.pressed(Action::RestartWave);
        if retries || self.restart_held_for >= RESTART_HOLD {
            self.restart_held_for = 0.0;
            Some(Go::RestartWave)
        } else if outcome.is_some() {
            self.fast = false;
            (pauses || self.over_for > LINGER).then_some(Go::Results)
        } else {
            pauses.then_some(Go::Pause)
        }
    }
}
