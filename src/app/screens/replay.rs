//! A recording being watched, with pause, speed and seek.

use super::{Go, Play};
use crate::app::input::{Action, Device};
use crate::app::pace::Pace;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Rect, Shape};
use crate::app::wording::{amount, grouped};
use crate::platform::now;
use crate::play::Playback;
use crate::profile::TICK;
use crate::sim::{DT, Outcome, TICKS_PER_SECOND};
use crate::view::Marks;
use glam::vec2;
use macroquad::input::KeyCode;
use std::time::Duration;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const SKIP: i32 = 5 * TICKS_PER_SECOND as i32;
/// A seek plays every tick on the way, for this long in each frame, so that the window stays alive.
const SEEKING_A_FRAME: Duration = Duration::from_millis(30);

pub struct Viewer {
    pub playback: Playback,
    pub is_paused: bool,
    /// The night whose results it was opened from, and goes back to.
    pub behind: Option<Box<Play>>,
    pace: Pace,
    speed: usize,
    sought: Option<u32>,
    /// Where the knob is being held.
    held: Option<u32>,
}

impl Viewer {
    pub fn begin(playback: Playback, behind: Option<Box<Play>>, shell: &mut Shell) -> Self {
        shell.view.camera.follow();
        shell.view.enter(playback.sim());
        Self {
            playback,
            is_paused: false,
            behind,
            pace: Pace::default(),
            speed: NORMAL_SPEED,
            sought: None,
            held: None,
        }
    }

    pub fn run(&mut self, shell: &mut Shell) -> Option<Go> {
        shell.ui.page("replay", 0);
        self.read_keys(shell);
        let passed = self.advance(shell);
        let blend = if passed > 0.0 && !self.playback.is_over() { self.pace.blend() } else { 1.0 };
        shell.draw_field(self.playback.sim(), blend, passed, &Marks::default());
        shell.view.sound_off(self.playback.sim(), &mut shell.sound);
        self.draw_standing(shell);
        (self.draw_controls(shell) || shell.ui.wants_back()).then_some(Go::LeaveReplay)
    }

    fn read_keys(&mut self, shell: &mut Shell) {
        let menu = shell.input.menu;
        if menu.confirm || shell.pressed(Action::Pause) {
            self.play_or_pause();
        }
        if menu.step.x != 0 {
            self.seek(self.aim().saturating_add_signed(menu.step.x * SKIP));
        }
        self.speed = self.speed.saturating_add_signed(-menu.step.y as isize).min(SPEEDS.len() - 1);
        if shell.input.key_pressed(KeyCode::Period) {
            self.step_once(shell);
        }
    }

    pub fn step_once(&mut self, shell: &mut Shell) {
        self.is_paused = true;
        step(&mut self.playback, shell);
    }

    fn play_or_pause(&mut self) {
        if self.playback.is_over() {
            self.seek(0);
        }
        self.is_paused = !self.is_paused && !self.playback.is_over();
    }

    fn seek(&mut self, position: u32) {
        self.sought = Some(position.min(self.playback.length()));
    }

    /// Where the replay is, or is about to be.
    fn aim(&self) -> u32 {
        self.held.or(self.sought).unwrap_or(self.playback.position())
    }

    /// Returns the game seconds that passed.
    fn advance(&mut self, shell: &mut Shell) -> f32 {
        if let Some(position) = self.sought {
            let until = now() + SEEKING_A_FRAME;
            while self.sought.is_some() && now() < until {
                self.sought.take_if(|_| self.playback.seek_some(position, 1));
            }
            shell.view.enter(self.playback.sim());
            return DT;
        }
        let speed = if self.is_paused { 0.0 } else { SPEEDS[self.speed] };
        self.pace.run(shell.dt, speed, || {
            let start = now();
            step(&mut self.playback, shell);
            (now() - start).as_secs_f32()
        })
    }

    fn draw_standing(&self, shell: &mut Shell) {
        let (ui, sim) = (&mut shell.ui, self.playback.sim());
        let (world, mut room) = (sim.world(), ui.screen.middle(760.0, ui.screen.h).inset(10.0));
        let state = match world.outcome {
            Some(Outcome::Won) => "won".into(),
            Some(_) => "lost".into(),
            None => format!("wave {}", world.waves.number),
        };
        let (lives, money) = (grouped(world.purse.lives), grouped(world.purse.money));
        let health = world.warden_row().map(|row| format!(" · health {}", amount(world.actors.health[row].ceil())));
        let standing =
            format!("{} · {state}{} · lives {lives} · money {money}", sim.level().name, health.unwrap_or_default());
        let plate = room.cut_top(36.0).middle(ui.text_width(&standing, BODY) + 30.0, 36.0);
        ui.plate(plate);
        ui.text(plate.pad(12.0, 0.0), &standing, BODY.centred());
        room.cut_top(6.0);
        shell.notices.make_room(ui, &mut room);
        if let Some(doubt) = self.playback.doubt() {
            let style = NOTE.sized(18.0).centred().tinted(LANTERN);
            let plate = room.cut_top(ui.paragraph_height(room.w - 20.0, &doubt, style) + 20.0);
            ui.face(plate, true);
            ui.paragraph(plate.inset(10.0), &doubt, style);
        }
    }

    /// Returns whether the viewer is to be left.
    fn draw_controls(&mut self, shell: &mut Shell) -> bool {
        let (has_keys, ui) = (shell.input.device != Device::Touch, &mut shell.ui);
        let plate = ui.screen.middle(900.0, ui.screen.h).inset(10.0).cut_bottom(96.0);
        ui.plate(plate);
        let mut room = plate.inset(8.0);
        let mut buttons = room.cut_bottom(42.0);
        let width = (buttons.w / 4.0).min(96.0);
        let is_still = self.is_paused || self.playback.is_over();
        if ui.field_button(buttons.cut_left(width).pad(2.0, 0.0), if is_still { "Play" } else { "Pause" }, "", LANTERN)
        {
            self.play_or_pause();
        }
        if ui.field_button(buttons.cut_left(width).pad(2.0, 0.0), &format!("{}×", SPEEDS[self.speed]), "", BONE) {
            self.speed = (self.speed + 1) % SPEEDS.len();
        }
        let leaves = ui.field_button(buttons.cut_right(width).pad(2.0, 0.0), "Leave", "", BONE);
        let time = format!("{} / {}", clock(self.aim()), clock(self.playback.length()));
        ui.text(buttons.cut_left(130.0).pad(8.0, 0.0), &time, BODY.centred());
        if has_keys && !ui.is_narrow() {
            ui.text(buttons.pad(10.0, 0.0), "Left and right seek · up and down set the speed", NOTE.right());
        }
        self.draw_track(shell, room.pad(12.0, 0.0));
        leaves
    }

    fn draw_track(&mut self, shell: &mut Shell, track: Rect) {
        let (ui, length) = (&mut shell.ui, self.playback.length().max(1) as f32);
        ui.hotspot(track, "Seek");
        let held = ui.drag_in(track.pad(-12.0, 0.0)).map(|at| ((at.x - track.x) / track.w).clamp(0.0, 1.0));
        // Going back means playing again from the start, so it waits until the knob is let go.
        if let (Some(position), None) = (std::mem::replace(&mut self.held, held.map(|at| (at * length) as u32)), held) {
            self.seek(position);
        }
        let colour = if self.playback.has_diverged() { BLOOD } else { BRASS };
        ui.gauge(track.middle(track.w, 8.0), self.playback.position() as f32 / length, 0.0, colour);
        ui.shade(
            Shape::Diamond(vec2(track.x + track.w * self.aim() as f32 / length, track.centre().y), 10.0),
            BONE,
            LANTERN,
        );
    }
}

fn step(playback: &mut Playback, shell: &mut Shell) {
    // A seek begins a new simulation, which knows nothing of threads.
    playback.sim_mut().set_workers(shell.workers.clone());
    if shell.timeline.span(TICK, |tick| playback.tick(tick)) {
        shell.observe(playback.sim());
    }
}

fn clock(steps: u32) -> String {
    let seconds = steps / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
