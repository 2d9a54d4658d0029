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
    let row = if shell.ui.is_short() { 52.0 } else { 58.0 };
    let boons = &world.boosts.boons[world.boosts.boons.len().saturating_sub(8)..];
    let mut room = shell.ui.dialog("Paused", 400.0, 156.0 + row * 6.0 + if boons.is_empty() { 0.0 } else { 40.0 });
    let terms = format!("{} · {}", level.name, capitalised(&play.assignment.setup.difficulty));
    shell.ui.text(room.cut_top(28.0), &terms, NOTE.centred());
    if !boons.is_empty() {
        let shelf = room.cut_top(40.0).middle(boons.len() as f32 * 40.0, 36.0);
        for (&boon, cell) in boons.iter().zip(shelf.grid(boons.len(), 1, 4.0)) {
            shell.picture(&level[boon].look, cell, WHITE);
        }
    }
    room.cut_top(8.0);

    let choices = [
        ("Resume", Go::Resume),
        ("Restart the Wave", Go::RestartWave),
        ("Restart the Night", Go::play_again(&play.assignment)),
        ("Edit the Level", Go::Edit),
        ("Settings", Go::Settings),
        ("Leave", Go::Title),
    ];
    let mut go = None;
    for ((label, choice), cell) in choices.into_iter().zip(room.grid(1, 6, 8.0)) {
        if shell.ui.button(cell, label) {
            go = Some(choice);
        }
    }
    go.or((shell.ui.wants_back() || shell.pressed(Action::Pause)).then_some(Go::Resume))
}
