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
    /// Whether the player has held a wave, which leaving would throw away.
    has_progress: bool,
    is_scorable: bool,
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
            is_scorable: play.is_scorable(),
        }
    }

    pub fn show(&self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.page("pause", 0);
        ui.dim_background(0.55);
        let boons = &self.boons;
        let (columns, width) = if ui.is_short() { (2, 640.0) } else { (1, 400.0) };
        let rows = 6 / columns;
        let height = 156.0 + 58.0 * rows as f32 + if boons.is_empty() { 0.0 } else { 40.0 };
        let mut room = ui.dialog("Paused", width, height);
        ui.text(room.cut_top(28.0), &self.subtitle, NOTE.centred());
        if !boons.is_empty() {
            let shelf = room.cut_top(40.0).middle(boons.len() as f32 * 40.0, 36.0);
            for (look, cell) in boons.iter().zip(shelf.grid(boons.len(), 1, 4.0)) {
                ui.picture(look, cell, WHITE);
            }
        }
        room.cut_top(8.0);

        // The last of each is whether it asks first.
        let choices = [
            ("Resume", Request::Resume, false),
            ("Restart the Wave", Request::RestartWave, false),
            ("Restart the Night", Request::RestartNight, self.has_progress),
            ("Edit the Level", Request::Edit, self.has_progress || self.is_scorable),
            ("Settings", Request::Settings, false),
            ("Leave", Request::Title, self.has_progress),
        ];
        let choices =
            choices.into_iter().filter(|(_, request, _)| self.is_human || !matches!(request, Request::RestartWave));
        let choices: Vec<_> = choices.collect();
        let cells = room.shared_by(choices.len(), rows.min(choices.len()), 8.0);
        let mut request = None;
        for ((label, choice, asks), cell) in choices.into_iter().zip(cells) {
            let pressed =
                if asks { ui.confirm_button(cell, label, "Give Up This Night?") } else { ui.button(cell, label) };
            if pressed {
                request = Some(choice);
            }
        }
        request.or((ui.wants_back() || controls.pressed(Action::Pause)).then_some(Request::Resume))
    }
}
