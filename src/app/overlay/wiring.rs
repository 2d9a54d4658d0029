//! The overlay's part of a frame: its keys, and its hold on whichever game is on the field.

use super::{Controls, Lens, Request};
use crate::app::frame::{App, Field};
use crate::app::panels::pixels_in_a_point;
use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::content::Area;
use crate::platform::memory;
use crate::sim::{Order, Sim};
use glam::Vec2;
use macroquad::input::KeyCode;
use std::time::Duration;

const OVERLAY_KEY: KeyCode = KeyCode::F3;
const KEYS: [(KeyCode, Request); 3] =
    [(KeyCode::F4, Request::SaveTrace), (KeyCode::F8, Request::TogglePause), (KeyCode::F9, Request::Step)];

impl Field {
    fn sim(&mut self) -> Option<&mut Sim> {
        match self {
            Self::Play(play) => Some(play.night.session.sim_mut()),
            Self::Replay(viewer) => Some(viewer.playback.sim_mut()),
            Self::Backdrop(_) | Self::Editor => None,
        }
    }

    fn is_paused(&mut self) -> Option<&mut bool> {
        match self {
            Self::Play(play) => Some(&mut play.frozen),
            Self::Replay(viewer) => Some(&mut viewer.is_paused),
            Self::Backdrop(_) | Self::Editor => None,
        }
    }
}

impl App {
    /// Ends the wait, and files the frame before. The timers always run, so the overlay opens on what was just felt.
    pub(in crate::app) fn begin_timing(&mut self) {
        let (overlay, timeline) = (&mut self.overlay, &mut self.shell.timeline);
        timeline.leave();
        if !(overlay.is_open && overlay.is_frozen) {
            overlay.history.record(timeline.spans());
        }
        timeline.clear();
        overlay.allocated = [overlay.allocated[1], memory().allocations];
    }

    pub(in crate::app) fn steer_by_overlay(&mut self) {
        if self.shell.input.key_pressed(OVERLAY_KEY) {
            self.overlay.is_open ^= true;
            self.leave_the_game_as_it_was();
        }
        let pressed = KEYS.into_iter().find(|&(key, _)| self.overlay.is_open && self.shell.input.key_pressed(key));
        if let Some(request) = self.overlay.request.take().or(pressed.map(|(_, request)| request)) {
            self.grant(request);
            self.overlay.refresh_at = Duration::ZERO;
        }
        if let Some(sim) = self.field.sim() {
            sim.trace_rays(self.overlay.is_open && self.overlay.lenses.contains(&Lens::Rays));
        }
    }

    pub(in crate::app) fn draw_lenses(&mut self) {
        if let Some(sim) = self.field.sim().filter(|_| self.overlay.is_open) {
            super::lenses::mark_plots(sim, &self.shell.view.camera);
            self.overlay.lenses.iter().for_each(|lens| lens.draw(sim, &self.shell.view.camera));
        }
    }

    /// Nothing on screen would say why the game stood still, or looked away, once the overlay was closed.
    fn leave_the_game_as_it_was(&mut self) {
        if let Some(play) = self.play() {
            play.frozen = false;
            self.shell.view.camera.follow();
        }
    }

    fn grant(&mut self, request: Request) {
        let shell = &mut self.shell;
        match (request, &mut self.field) {
            (Request::SaveTrace, _) => shell.notices.post(self.overlay.save_trace()),
            (Request::TogglePause, field) => field.is_paused().into_iter().for_each(|is_paused| *is_paused ^= true),
            (Request::Step, Field::Play(play)) => {
                play.frozen = true;
                play.step_as_steered(shell);
            }
            (Request::Step, Field::Replay(viewer)) => viewer.step_once(shell),
            (Request::Stress(count), Field::Play(play)) => {
                play.night.session.slip_in(Order::Stress(count));
            }
            (Request::LookIntoGraveyard, field) => {
                field.sim().into_iter().for_each(|sim| shell.view.camera.frame(graveyard(sim)))
            }
            (Request::LookBack, _) => shell.view.camera.follow(),
            (Request::Step | Request::Stress(_), _) => {}
        }
    }
}

impl super::Overlay {
    pub(in crate::app) fn lay_out(&mut self, context: &egui::Context, shell: &mut Shell, field: &mut Field) {
        if !self.is_open {
            return;
        }
        let controls =
            Controls { is_paused: field.is_paused().copied(), takes_orders: matches!(field, Field::Play(_)) };
        let scale = pixels_in_a_point(context) / shell.ui.scale;
        for plate in self.show(context, shell, field.sim().map(|sim| &*sim), controls) {
            let plate = plate * scale;
            shell.ui.cover(Rect { x: plate.left(), y: plate.top(), w: plate.width(), h: plate.height() });
        }
    }
}

/// Round everyone parked, with room for the overlay's plates on each side.
fn graveyard(sim: &Sim) -> Area {
    let corner = crate::sim::GRAVEYARD_CORNER;
    let (min, max) =
        sim.world().graveyard.parked().fold((corner, corner), |(min, max), (_, at)| (min.min(at), max.max(at)));
    let margin = Vec2::new((max.x - min.x) * 0.7 + 8.0, 4.0);
    Area { min: min - margin, max: max + margin }
}
