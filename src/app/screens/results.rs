//! Why the night was won or lost, and what every weapon did with its rounds.

use super::stars::stars;
use super::weapon_table::WeaponTable;
use super::{Go, Play};
use crate::app::input::{Action, Device};
use crate::app::save::Score;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::wording::{counted, grouped};
use crate::content::campaign;
use crate::platform::offer_file;
use crate::play::{Playback, Replay};
use crate::sim::Outcome;

pub struct Results {
    won: bool,
    reason: String,
    summary: String,
    score: Score,
    weapons: WeaponTable,
}

#[derive(Clone, Copy)]
enum Choice {
    RetryWave,
    Again,
    NextNight,
    Dawn,
    WatchReplay,
    SaveReplay,
    Leave,
}

impl Results {
    pub fn new(shell: &mut Shell, play: &Play) -> Self {
        let (sim, score) = (play.night.sim(), play.score());
        let won = sim.world().outcome == Some(Outcome::Won);
        let is_best = play.keep_score(&mut shell.save.progress);
        let mut summary = vec![counted(score.waves, "wave") + " held", grouped(score.kills) + " laid to rest"];
        if play.chronicle.restarts > 0 {
            summary.push(counted(play.chronicle.restarts, "restart"));
        }
        let best = play
            .assignment
            .scored_as()
            .and_then(|night| shell.save.progress.best(night, &play.assignment.setup.difficulty));
        match (best, sim.level().wave_count) {
            _ if is_best && (won || sim.level().wave_count.is_none()) => summary.push("a new best!".into()),
            (Some(best), None) => summary.push(format!("best {}", counted(best.waves, "wave"))),
            _ => {}
        }
        Self { won, reason: reason(play), summary: summary.join(" · "), score, weapons: WeaponTable::of(sim) }
    }

    pub fn show(&mut self, shell: &mut Shell, play: &Play) -> Option<Go> {
        shell.ui.interrupting_page("results");
        shell.ui.veil(0.5);
        let (narrow, short) = (shell.ui.is_narrow(), shell.ui.is_short());
        let choices = self.choices(play);
        let button_rows = if narrow { choices.len().div_ceil(2) } else { 1 };
        let buttons_height = button_rows as f32 * 54.0 - 8.0;
        let reason = BODY.centred();
        let reason_height = shell.ui.paragraph_height(shell.ui.dialog_room(920.0), &self.reason, reason);
        let reason_height = reason_height.min(if short { 50.0 } else { 150.0 });
        let height =
            190.0 + f32::from(self.won) * 44.0 + reason_height + self.weapons.height(&shell.ui) + buttons_height;
        let title = if self.won { "The Night Is Won" } else { "The Night Is Lost" };
        let mut room = shell.ui.dialog(title, 920.0, height);

        if self.won {
            stars(shell, room.cut_top(if short { 30.0 } else { 44.0 }), self.score.stars);
        }
        shell.ui.paragraph(room.cut_top(reason_height), &self.reason, reason);
        shell.ui.text(room.cut_top(30.0), &self.summary, NOTE.sized(18.0).centred().tinted(LANTERN));
        let buttons = room.cut_bottom(buttons_height).shared_by(choices.len(), button_rows, 8.0);

        let mut chosen = (play.can_retry() && shell.pressed(Action::RestartWave)).then_some(Choice::RetryWave);
        for (&(label, choice), cell) in choices.iter().zip(buttons) {
            let key = if matches!(choice, Choice::RetryWave) && shell.input.device == Device::Keyboard {
                shell.prompt(Action::RestartWave)
            } else {
                String::new()
            };
            if shell.ui.button_with_key(cell, label, &key) {
                chosen = Some(choice);
            }
        }
        self.weapons.show(&mut shell.ui, room.pad(0.0, if short { 3.0 } else { 12.0 }));
        follow(chosen?, shell, play)
    }

    fn choices(&self, play: &Play) -> Vec<(&'static str, Choice)> {
        let next =
            play.assignment.chapter().filter(|_| play.assignment.scored_as().is_some()).map(|chapter| chapter + 1);
        let first = match next {
            _ if !self.won => play.can_retry().then_some(("Retry Wave", Choice::RetryWave)),
            Some(next) if next < campaign().nights.len() => Some(("Next Night", Choice::NextNight)),
            Some(_) => Some(("Greet the Dawn", Choice::Dawn)),
            None => None,
        };
        let rest = [
            ("Play Again", Choice::Again),
            ("Watch", Choice::WatchReplay),
            ("Save Replay", Choice::SaveReplay),
            ("Leave", Choice::Leave),
        ];
        first.into_iter().chain(rest).collect()
    }
}

fn follow(choice: Choice, shell: &mut Shell, play: &Play) -> Option<Go> {
    match choice {
        Choice::RetryWave => Some(Go::RestartWave),
        Choice::Again => Some(Go::play_again(&play.assignment)),
        Choice::NextNight => Go::brief(shell, &campaign().nights[play.assignment.chapter()? + 1]),
        Choice::Dawn => Some(Go::Ending(play.assignment.level.epilogue.clone())),
        Choice::Leave => Some(Go::Nights),
        Choice::WatchReplay => {
            let playback =
                Playback::new(play.night.session.replay()?).map_err(|cause| shell.notices.post(cause.to_string()));
            Some(Go::Watch(Box::new(playback.ok()?)))
        }
        Choice::SaveReplay => {
            let name = format!("{}.{}", play.assignment.night.as_deref().unwrap_or("night"), Replay::EXTENSION);
            shell.notices.post(match offer_file(&name, &play.night.session.replay()?.to_bytes()) {
                Ok(place) => format!("The replay is in {place}."),
                Err(error) => format!("The replay was not saved: {error}"),
            });
            None
        }
    }
}

fn reason(play: &Play) -> String {
    let (level, world) = (play.night.sim().level(), play.night.sim().world());
    let is_finale =
        play.assignment.scored_as().is_some() && play.assignment.chapter() == campaign().nights.len().checked_sub(1);
    match world.outcome {
        Some(Outcome::Lost(_)) => play.chronicle.cause_of_loss.clone(),
        // The ending tells the last epilogue.
        _ if !level.epilogue.is_empty() && !is_finale => level.epilogue.clone(),
        _ => "Every wave is spent, and the gate still stands.".into(),
    }
}
