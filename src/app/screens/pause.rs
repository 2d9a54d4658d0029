//! The pause menu, with the words of all that the player holds: the warden's rule, the boons and the curses.

use super::{PartyRequest, Play, Request, VigilRequest};
use crate::app::exhibits;
use crate::app::input::{Action, Controls};
use crate::app::playing::Seat;
use crate::app::ui::format::{capitalised, roman};
use crate::app::ui::theme::NOTE;
use crate::app::ui::{Gallery, Ui};
use crate::view::Livery;

/// A button's label, what it asks for, and what it asks the player first.
type Choice = (&'static str, Request, Option<&'static str>);

pub struct Pause {
    subtitle: String,
    pub held: Gallery,
    is_human: bool,
    is_vigil: bool,
    is_online: bool,
    is_guest: bool,
    /// Whether the player has held a wave.
    has_progress: bool,
}

impl Pause {
    pub fn new(play: &Play) -> Self {
        let (level, sim, vigil) = (&play.run.level, play.night.sim(), play.run.vigil.as_ref());
        let held_by = |seat: &Seat| {
            let mut held = exhibits::held(sim, seat.player);
            if play.seats.is_shared() {
                held.iter_mut().for_each(|it| it.note = format!("{} · {}", Livery::of(seat.player).name, it.note));
            }
            held
        };
        let held = [play.seats.here().flat_map(held_by).collect(), exhibits::curses(level, play.run.setup.curse)];
        let terms = match vigil.map(|vigil| &vigil.record) {
            Some(record) => format!("night {} · seed {}", roman(record.night()), record.terms.seed),
            None => capitalised(&play.run.setup.difficulty),
        };
        Self {
            subtitle: format!("{} · {terms}", level.name),
            held: Gallery::new(held.concat(), false),
            is_human: play.is_human(),
            is_vigil: play.run.vigil_night().is_some(),
            is_online: play.follower.is_some(),
            is_guest: play.run.guest.is_some(),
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
        let mut room = ui.dialog(
            if self.is_online { "The Night Goes On" } else { "Paused" },
            width,
            164.0 + if is_stored { 28.0 } else { 0.0 } + buttons_height.max(least),
        );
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
        let Self { is_human, is_vigil, is_online, is_guest, .. } = *self;
        let leaving = match (is_online, is_guest) {
            (true, true) => Some("Leave the Room?"),
            (true, false) => Some("End It for All?"),
            _ => (self.has_progress && !is_stored).then_some("Give Up This Night?"),
        };
        let all = [
            (true, ("Resume", Request::Resume, None)),
            (is_human && !is_vigil, ("Restart the Wave", Request::RestartWave, Some("Undo This Wave?"))),
            (!is_vigil && !is_guest, ("Restart the Night", Request::RestartNight, is_human.then_some("Start Over?"))),
            (is_online, ("Copy the Link", Request::Party(PartyRequest::CopyLink), None)),
            (!is_online, ("Edit the Level", Request::Edit, leaving)),
            (true, ("Settings", Request::Settings, None)),
            (
                is_human && is_vigil && !is_guest,
                ("End the Vigil", Request::Vigil(VigilRequest::GiveUp), Some("For Good?")),
            ),
            (true, ("Leave", Request::Title, leaving)),
        ];
        all.into_iter().filter_map(|(is_offered, choice)| is_offered.then_some(choice)).collect()
    }
}
