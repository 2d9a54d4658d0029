//! A recording being watched, with pause, speed and seek.

use super::Request;
use super::vigil_words::{describe, name_of};
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::{Speech, Ticker, Timestep, WorldView, local_player};
use crate::app::ui::format::{amount, clock, grouped};
use crate::app::ui::theme::{BLOOD, BODY, BONE, BRASS, LANTERN, NOTE};
use crate::app::ui::{Notices, Rect, Shape, Ui};
use crate::content::Pack;
use crate::platform::now;
use crate::play::{Playback, Replay, Series, Standing};
use crate::sim::{DT, Outcome, TICKS_PER_SECOND};
use crate::view::Marks;
use glam::vec2;
use macroquad::input::KeyCode;
use std::sync::Arc;
use std::time::Duration;

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const SKIP: i32 = 5 * TICKS_PER_SECOND as i32;
/// A seek past the last keyframe plays every tick on the way, for this long in each frame, so that the window stays alive.
const SEEKING_A_FRAME: Duration = Duration::from_millis(30);

/// A night to watch, with those that follow it in its file.
pub struct Reel {
    pub playback: Playback,
    pub later: Vec<Replay>,
    /// What the file says that it is, if it is a Vigil.
    pub caption: Option<String>,
}

impl Reel {
    pub fn of(series: Series) -> Result<Self, String> {
        let caption = series.vigil.as_ref().map(|terms| {
            let doubt = match Standing::of_each(&series) {
                Err(fault) => format!("\nIt is not fair: {fault}."),
                Ok(nights) if terms.is_daily && !nights.iter().all(|night| night.standard) => {
                    "\nIt is not the game that this version gives for that day.".into()
                }
                Ok(_) => String::new(),
            };
            let seed = if terms.is_daily { String::new() } else { format!(" · seed {}", terms.seed) };
            format!("{}{seed} · {}{doubt}", name_of(terms), describe(&terms.warden, terms.curse))
        });
        Self::new(series.nights, caption)
    }

    /// There must be a night.
    pub fn new(mut nights: Vec<Replay>, caption: Option<String>) -> Result<Self, String> {
        let playback = Playback::new(nights.remove(0)).map_err(|cause| cause.to_string())?;
        Ok(Self { playback, later: nights, caption })
    }
}

pub struct ReplayViewer {
    pub playback: Playback,
    /// See [`Ticker::number_recording`]. The replay of the night in play has that night's.
    pub number: u32,
    /// The nights that follow this one in its file.
    pub later: Vec<Replay>,
    pub caption: Option<String>,
    /// Whose pictures and sounds it has.
    pub pack: Option<Arc<Pack>>,
    pub is_paused: bool,
    pub shows_whole_map: bool,
    pub speech: Speech,
    timestep: Timestep,
    speed: usize,
    seek_target: Option<u32>,
    /// Where the knob is being held.
    held: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReplayRequest {
    PlayOrPause,
    /// To this step.
    Seek(u32),
    /// The speed at this place in the list, from the slowest.
    SetSpeed(usize),
    Step,
    ToggleWholeMap,
}

impl ReplayViewer {
    pub fn begin(reel: Reel, pack: Option<Arc<Pack>>, ticker: &mut Ticker<impl WorldView>) -> Self {
        let Reel { mut playback, later, caption } = reel;
        playback.sim_mut().set_workers(ticker.workers.clone());
        ticker.view.follow_player();
        ticker.view.enter(playback.sim());
        Self {
            playback,
            number: ticker.number_recording(),
            later,
            caption,
            pack,
            is_paused: false,
            shows_whole_map: false,
            speech: Speech::default(),
            timestep: Timestep::default(),
            speed: NORMAL_SPEED,
            seek_target: None,
            held: None,
        }
    }

    pub fn update(&mut self, ticker: &mut Ticker<impl WorldView>, dt: f32) {
        let passed = self.advance(ticker, dt);
        let blend = if passed > 0.0 && !self.playback.is_over() { self.timestep.blend() } else { 1.0 };
        ticker.draw(self.playback.sim(), blend, passed, &Marks { whole_map: self.shows_whole_map, ..Marks::default() });
        ticker.view.play_sounds(self.playback.sim());
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &Controls, notices: &mut Notices) -> Vec<Request> {
        ui.page("replay", 0);
        let mut requests = Vec::from_iter(self.read_keys(controls).map(Request::Replay));
        // At the end of a night with another after it, whatever would start it again goes on.
        let goes_on = self.playback.is_over() && !self.later.is_empty();
        self.draw_status(ui, notices);
        self.draw_controls(ui, &mut requests);
        if goes_on && requests.iter().any(|request| matches!(request, Request::Replay(ReplayRequest::PlayOrPause))) {
            return vec![Request::WatchNextNight];
        }
        requests
    }

    fn read_keys(&self, controls: &Controls) -> impl Iterator<Item = ReplayRequest> + use<> {
        let menu = controls.input.menu;
        let speed = self.speed.saturating_add_signed(-menu.step.y as isize).min(SPEEDS.len() - 1);
        let keys = [
            (menu.confirm || controls.pressed_in_menu(Action::Pause), ReplayRequest::PlayOrPause),
            (menu.step.x != 0, ReplayRequest::Seek(self.knob().saturating_add_signed(menu.step.x * SKIP))),
            (speed != self.speed, ReplayRequest::SetSpeed(speed)),
            (controls.input.key_pressed(KeyCode::Period), ReplayRequest::Step),
            (controls.pressed_in_menu(Action::DrawBack), ReplayRequest::ToggleWholeMap),
        ];
        keys.into_iter().filter_map(|(is_pressed, request)| is_pressed.then_some(request))
    }

    pub fn step_once(&mut self, ticker: &mut Ticker<impl WorldView>) {
        self.is_paused = true;
        if ticker.tick_replay(&mut self.playback) {
            self.speech.observe(self.playback.sim());
        }
    }

    pub fn set_speed(&mut self, place: usize) {
        self.speed = place;
    }

    /// At the end, it starts again.
    pub fn play_or_pause(&mut self) {
        if self.playback.is_over() {
            self.seek(0);
        }
        self.is_paused = !self.is_paused && !self.playback.is_over();
    }

    pub fn seek(&mut self, position: u32) {
        self.seek_target = Some(position.min(self.playback.length()));
    }

    /// Where the replay is, or is about to be.
    fn knob(&self) -> u32 {
        self.held.or(self.seek_target).unwrap_or(self.playback.position())
    }

    /// Returns the game seconds that passed.
    fn advance(&mut self, ticker: &mut Ticker<impl WorldView>, dt: f32) -> f32 {
        if let Some(position) = self.seek_target {
            let until = now() + SEEKING_A_FRAME;
            ticker.timeline.span("seeking", |_| {
                while self.seek_target.is_some() && now() < until {
                    self.seek_target.take_if(|_| self.playback.seek_some(position, 1));
                }
            });
            ticker.view.enter(self.playback.sim());
            self.speech = Speech::default();
            return DT;
        }
        let speed = if self.is_paused { 0.0 } else { SPEEDS[self.speed] };
        self.timestep.run(dt, speed, || {
            let start = now();
            if ticker.tick_replay(&mut self.playback) {
                self.speech.observe(self.playback.sim());
            }
            (now() - start).as_secs_f32()
        })
    }

    fn draw_status(&mut self, ui: &mut Ui, notices: &mut Notices) {
        let sim = self.playback.sim();
        let (world, mut room) = (sim.world(), ui.screen.middle(760.0, ui.screen.h).inset(10.0));
        let state = match world.outcome {
            Some(Outcome::Won) => "won".into(),
            Some(_) => "lost".into(),
            None => format!("wave {}", world.waves.number),
        };
        let (lives, money) = (grouped(world.economy.lives), grouped(world.economy.money));
        let health = local_player::warden_row(sim, local_player::OWNER)
            .map(|row| format!(" · health {}", amount(world.actors.health.left(row).ceil())));
        let status =
            format!("{} · {state}{} · lives {lives} · money {money}", sim.level().name, health.unwrap_or_default());
        let plate = room.cut_top(36.0).middle(ui.text_width(&status, BODY) + 30.0, 36.0);
        ui.plate(plate);
        ui.text(plate.pad(12.0, 0.0), &status, BODY.centred());
        room.cut_top(6.0);
        if let Some(caption) = &self.caption {
            let style = NOTE.centred().tinted(LANTERN);
            let height = ui.paragraph_height(room.w - 24.0, caption, style) + 8.0;
            let plate = room.cut_top(height).middle(ui.text_width(caption, style) + 30.0, height);
            ui.plate(plate);
            ui.paragraph(plate.pad(12.0, 3.9), caption, style);
            room.cut_top(6.0);
        }
        self.speech.draw(ui, &mut room, 0.0, None);
        notices.make_room(ui, &mut room);
        if let Some(doubt) = self.playback.doubt() {
            let style = NOTE.sized(18.0).centred().tinted(LANTERN);
            let plate = room.cut_top(ui.paragraph_height(room.w - 20.0, &doubt, style) + 20.0);
            ui.face(plate, true);
            ui.paragraph(plate.inset(10.0), &doubt, style);
        }
    }

    fn draw_controls(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let plate = ui.screen.middle(900.0, ui.screen.h).inset(10.0).cut_bottom(96.0);
        ui.plate(plate);
        let mut room = plate.inset(8.0);
        let mut buttons = room.cut_bottom(42.0);
        let width = (buttons.w / if self.later.is_empty() { 4.0 } else { 6.0 }).min(96.0);
        let is_still = self.is_paused || self.playback.is_over();
        if ui.hud_button(buttons.cut_left(width).pad(2.0, 0.0), if is_still { "Play" } else { "Pause" }, "", LANTERN) {
            requests.push(Request::Replay(ReplayRequest::PlayOrPause));
        }
        if ui.hud_button(buttons.cut_left(width).pad(2.0, 0.0), &format!("{}×", SPEEDS[self.speed]), "", BONE) {
            requests.push(Request::Replay(ReplayRequest::SetSpeed((self.speed + 1) % SPEEDS.len())));
        }
        let leaves = ui.hud_button(buttons.cut_right(width).pad(2.0, 0.0), "Leave", "", BONE);
        if !self.later.is_empty() && ui.hud_button(buttons.cut_right(width).pad(2.0, 0.0), "Next", "", LANTERN) {
            requests.push(Request::WatchNextNight);
        }
        let time = [self.knob(), self.playback.length()].map(|steps| clock(steps / TICKS_PER_SECOND)).join(" / ");
        ui.text(buttons.cut_left(130.0).pad(8.0, 0.0), &time, BODY.centred());
        if ui.device != Device::Touch && !ui.is_narrow() {
            ui.text(buttons.pad(10.0, 0.0), "Left and right seek · up and down set the speed", NOTE.right());
        }
        requests.extend(self.draw_track(ui, room.pad(12.0, 0.0)).map(Request::Replay));
        if leaves || ui.wants_back() {
            requests.push(Request::LeaveReplay);
        }
    }

    fn draw_track(&mut self, ui: &mut Ui, track: Rect) -> Option<ReplayRequest> {
        let length = self.playback.length().max(1) as f32;
        ui.hotspot(track, "Seek");
        let held = ui.drag_in(track.pad(-12.0, 0.0)).map(|at| ((at.x - track.x) / track.w).clamp(0.0, 1.0));
        // A seek far ahead takes a while, so it waits until the knob is let go.
        let released =
            std::mem::replace(&mut self.held, held.map(|at| (at * length) as u32)).filter(|_| held.is_none());
        let knob = released.unwrap_or(self.knob());
        let colour = if self.playback.has_diverged() { BLOOD } else { BRASS };
        ui.gauge(track.middle(track.w, 8.0), self.playback.position() as f32 / length, 0.0, colour);
        ui.shade(Shape::Diamond(vec2(track.x + track.w * knob as f32 / length, track.centre().y), 10.0), BONE, LANTERN);
        released.map(ReplayRequest::Seek)
    }
}
