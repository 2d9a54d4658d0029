//! The pause menu, with the boons taken so far.

use super::{Go, Play};
use crate::app::input::Action;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::wording::capitalised;

pub fn show(shell: &mut Shell, play: &Play) -> Option<Go> {
    shell.ui.page("pause", 0);
    shell.ui.veil(0.55);
    let (level, world) = (&play.assignment.level, play.night.sim().world());
    let boons = &world.boosts.boons[world.boosts.boons.len().saturating_sub(8)..];
    let (columns, width) = if shell.ui.is_short() { (2, 640.0) } else { (1, 400.0) };
    let rows = 6 / columns;
    let height = 156.0 + 58.0 * rows as f32 + if boons.is_empty() { 0.0 } else { 40.0 };
    let mut room = shell.ui.dialog("Paused", width, height);
    let terms = format!("{} · {}", level.name, capitalised(&play.assignment.setup.difficulty));
    shell.ui.text(room.cut_top(28.0), &terms, NOTE.centred());
    if !boons.is_empty() {
        let shelf = room.cut_top(40.0).middle(boons.len() as f32 * 40.0, 36.0);
        for (&boon, cell) in boons.iter().zip(shelf.grid(boons.len(), 1, 4.0)) {
            shell.picture(&level[boon].look, cell, WHITE);
        }
    }
    room.cut_top(8.0);

    // What would throw away a wave that the player has held asks first.
    let is_persons = !play.night.session.has_bot();
    let has_a_stake = is_persons && play.score().waves > 0;
    let choices = [
        ("Resume", Go::Resume, false),
        ("Restart the Wave", Go::RestartWave, false),
        ("Restart the Night", Go::play_again(&play.assignment), has_a_stake),
        ("Edit the Level", Go::Edit, has_a_stake || play.is_at_stake()),
        ("Settings", Go::Settings, false),
        ("Leave", Go::Title, has_a_stake),
    ];
    let choices = choices.into_iter().filter(|(_, go, _)| is_persons || !matches!(go, Go::RestartWave));
    let choices: Vec<_> = choices.collect();
    let cells = room.shared_by(choices.len(), rows.min(choices.len()), 8.0);
    let mut go = None;
    for ((label, choice, asks), cell) in choices.into_iter().zip(cells) {
        let ui = &mut shell.ui;
        let pressed = if asks { ui.wary_button(cell, label, "Give Up This Night?") } else { ui.button(cell, label) };
        if pressed {
            go = Some(choice);
        }
    }
    go.or((shell.ui.wants_back() || shell.pressed(Action::Pause)).then_some(Go::Resume))
}
