//! The pause menu, with the words of all that the player holds: the warden's rule, the boons and the curses.

use super::{Play, Request, VigilRequest};
use crate::app::exhibits;
use crate::app::input::{Action, Controls};
use crate::app::playing::local_player;
use crate::app::ui::format::{capitalised, roman};
use crate::app::ui::theme::NOTE;
use crate::app::ui::{Gallery, Ui};

/// A button's label, what it asks for, and what it asks the player first.
type Choice = (&'static str, Request, Option<&'static str>);

pub struct Pause {
    subtitle: String,
    pub held: Gallery,
    is_human: bool,
    is_vigil: bool,
    /// Whether the player has held a wave.
    has_progress: bool,
}

impl Pause {
    pub fn new(play: &Play) -> Self {
        let (level, sim, vigil) = (&play.run.level, play.night.sim(), play.run.vigil.as_ref());
        let held = [exhibits::held(sim, local_player::ID), exhibits::curses(level, play.run.setup.curse)];
        let terms = match vigil.map(|vigil| &vigil.record) {
            Some(record) => format!("night {} · seed {}", roman(record.night()), record.terms.seed),
            None => capitalised(&play.run.setup.difficulty),
        };
        Self {
            subtitle: format!("{} · {terms}", level.name),
            held: Gallery::new(held.concat(), false),
            is_human: play.is_human(),
            is_vigil: vigil.is_some(),
            has_progress: play.is_human() && (play.score().waves > 0 || vigil.is_some()),
        }
    }

    /// `is_stored` says whether the night could be continued after leaving it.
    pub fn show(&mut self, ui: &mut Ui, controls: &Controls, is_stored: bool) -> Option<Request> {
        ui.page("pause", 0);
        ui.dim_background(0.55);
        let (choices, holds, narrow) = (self.choices(is_stored), !self.held.exhibits.is_empty(), ui.is_narrow());
        let is_paired = if holds { narrow } else { ui.is_short() };
        let rows = if is_paired { choices.len().div_ceil(2) } else { choices.len() };
        let buttons_height = 58.0 * rows as f32 - 8.0;
        let (width, least) = match (holds, narrow) {
            (true, true) => (520.0, buttons_height + 380.0),
            (true, false) => (940.0, 340.0),
            (false, _) => (if is_paired { 640.0 } else { 400.0 }, 0.0),
        };
        let mut room =
            ui.dialog("Paused", width, 164.0 + if is_stored { 28.0 } else { 0.0 } + buttons_height.max(least));
        ui.text(room.cut_top(28.0), &self.subtitle, NOTE.centred());
        room.cut_top(8.0);
        if is_stored {
            let note = room.cut_bottom(28.0).shifted(0.0, 6.0);
            ui.text(note, "Saved: you can leave, and continue later", NOTE.centred());
        }

        let buttons = match (holds, narrow) {
            (true, true) => room.cut_bottom(buttons_height),
            (true, false) => room.cut_left(270.0),
            (false, _) => room,
        };
        let (mut request, cells) = (None, buttons.shared_by(choices.len(), rows, 8.0));
        for ((label, choice, question), cell) in choices.into_iter().zip(cells) {
            let pressed = match question {
                Some(question) => ui.confirm_button(cell, label, question),
                None => ui.button(cell, label),
            };
            if pressed {
                request = Some(choice);
            }
        }
        if holds {
            _ = if narrow { room.cut_bottom(12.0) } else { room.cut_left(20.0) };
            self.held.show(ui, room);
        }
        request.or((ui.wants_back() || controls.pressed_in_menu(Action::Pause)).then_some(Request::Resume))
    }

    fn choices(&self, is_stored: bool) -> Vec<Choice> {
        let leaving = (self.has_progress && !is_stored).then_some("Give Up This Night?");
        let (is_human, is_vigil) = (self.is_human, self.is_vigil);
        let all = [
            (true, ("Resume", Request::Resume, None)),
            (is_human && !is_vigil, ("Restart the Wave", Request::RestartWave, Some("Undo This Wave?"))),
            (!is_vigil, ("Restart the Night", Request::RestartNight, is_human.then_some("Start Over?"))),
            (true, ("Edit the Level", Request::Edit, leaving)),
            (true, ("Settings", Request::Settings, None)),
            (is_human && is_vigil, ("End the Vigil", Request::Vigil(VigilRequest::GiveUp), Some("For Good?"))),
            (true, ("Leave", Request::Title, leaving)),
        ];
        all.into_iter().filter_map(|(is_offered, choice)| is_offered.then_some(choice)).collect()
    }
}
