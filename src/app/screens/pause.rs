//! The pause menu, with the boons taken so far.

use super::{Play, Request};
use crate::app::input::{Action, Controls};
use crate::app::playing::local_player;
use crate::app::ui::Ui;
use crate::app::ui::format::capitalised;
use crate::app::ui::theme::{NOTE, WHITE};
use crate::content::Look;

const MOST_BOONS_SHOWN: usize = 8;

pub struct Pause {
    subtitle: String,
    boons: Vec<Look>,
    is_human: bool,
    /// Whether the player has held a wave.
    has_progress: bool,
}

impl Pause {
    pub fn new(play: &Play) -> Self {
        let (level, boons) = (&play.run.level, local_player::boons_taken(play.night.sim()));
        let latest = &boons[boons.len().saturating_sub(MOST_BOONS_SHOWN)..];
        Self {
            subtitle: format!("{} · {}", level.name, capitalised(&play.run.setup.difficulty)),
            boons: latest.iter().map(|&boon| level[boon].look.clone()).collect(),
            is_human: play.is_human(),
            has_progress: play.is_human() && play.score().waves > 0,
        }
    }

    /// `is_stored` says whether the night could be continued after leaving it.
    pub fn show(&self, ui: &mut Ui, controls: &Controls, is_stored: bool) -> Option<Request> {
        ui.page("pause", 0);
        ui.dim_background(0.55);
        let boons = &self.boons;
        let (columns, width) = if ui.is_short() { (2, 640.0) } else { (1, 400.0) };
        let rows = 6 / columns;
        let height =
            156.0 + if is_stored { 28.0 } else { 0.0 } + 58.0 * rows as f32 + if boons.is_empty() { 0.0 } else { 40.0 };
        let mut room = ui.dialog("Paused", width, height);
        ui.text(room.cut_top(28.0), &self.subtitle, NOTE.centred());
        if !boons.is_empty() {
            let shelf = room.cut_top(40.0).middle(boons.len() as f32 * 40.0, 36.0);
            for (look, cell) in boons.iter().zip(shelf.grid(boons.len(), 1, 4.0)) {
                ui.picture(look, cell, WHITE);
            }
        }
        room.cut_top(8.0);

        if is_stored {
            ui.text(
                room.cut_bottom(28.0).shifted(0.0, 6.0),
                "Saved: you can leave, and continue later",
                NOTE.centred(),
            );
        }

        // The last of each is what it asks first.
        let leaving = (self.has_progress && !is_stored).then_some("Give Up This Night?");
        let choices = [
            ("Resume", Request::Resume, None),
            ("Restart the Wave", Request::RestartWave, Some("Undo This Wave?")),
            ("Restart the Night", Request::RestartNight, self.is_human.then_some("Start Over?")),
            ("Edit the Level", Request::Edit, leaving),
            ("Settings", Request::Settings, None),
            ("Leave", Request::Title, leaving),
        ];
        let choices =
            choices.into_iter().filter(|(_, request, _)| self.is_human || !matches!(request, Request::RestartWave));
        let choices: Vec<_> = choices.collect();
        let cells = room.shared_by(choices.len(), rows.min(choices.len()), 8.0);
        let mut request = None;
        for ((label, choice, question), cell) in choices.into_iter().zip(cells) {
            let pressed = match question {
                Some(question) => ui.confirm_button(cell, label, question),
                None => ui.button(cell, label),
            };
            if pressed {
                request = Some(choice);
            }
        }
        request.or((ui.wants_back() || controls.pressed_in_menu(Action::Pause)).then_some(Request::Resume))
    }
}
