//! Why the night was won or lost, and what every weapon did with its rounds.

use super::player_table::PlayerTable;
use super::weapon_table::WeaponTable;
use super::{Play, Request};
use crate::app::input::{Action, Controls, Device};
use crate::app::playing::Speech;
use crate::app::save::{Progress, Score};
use crate::app::ui::Ui;
use crate::app::ui::format::{counted, grouped};
use crate::app::ui::theme::{BODY, LANTERN, NOTE};
use crate::sim::Outcome;

/// The room for a line that was still to be read when the night ended.
const SPEECH_HEIGHT: f32 = 96.0;

pub struct Results {
    won: bool,
    pub reason: String,
    pub speech: Speech,
    summary: String,
    score: Score,
    players: PlayerTable,
    weapons: WeaponTable,
    /// Whether someone elsewhere chooses what is played next.
    is_guest: bool,
    sequel: Option<Sequel>,
}

/// Where the first button leads.
enum Sequel {
    RetryWave,
    /// With its key.
    NextNight(String),
    /// With its epilogue.
    Ending(String),
}

impl Results {
    pub fn new(play: &Play, progress: &Progress) -> Self {
        let (sim, score) = (play.night.sim(), play.score());
        let won = sim.world().outcome == Some(Outcome::Won);
        let mut summary = vec![counted(score.waves, "wave") + " held", grouped(score.kills) + " laid to rest"];
        if play.stats.restarts > 0 {
            summary.push(counted(play.stats.restarts, "restart"));
        }
        if play.run.guest.is_some() && play.follower.is_some() {
            summary.push("the host chooses what comes next".into());
        }
        let best = play.run.scored_as().and_then(|night| progress.best(night, &play.run.setup.difficulty));
        match (best, sim.level().wave_count) {
            _ if play.is_best && (won || sim.level().wave_count.is_none()) => summary.push("a new best!".into()),
            (Some(best), None) => summary.push(format!("best {}", counted(best.waves, "wave"))),
            _ => {}
        }
        Self {
            won,
            reason: reason(play),
            speech: play.speech().unread(),
            summary: summary.join(" · "),
            score,
            players: PlayerTable::of(sim),
            weapons: WeaponTable::of(sim),
            is_guest: play.run.guest.is_some(),
            sequel: sequel(play, won),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, controls: &Controls) -> Option<Request> {
        ui.interrupting_page("results");
        ui.dim_background(0.5);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let choices = self.choices();
        let button_rows = if narrow { choices.len().div_ceil(2) } else { 1 };
        let buttons_height = button_rows as f32 * 54.0 - 8.0;
        let reason = BODY.centred();
        let reason_height = ui.paragraph_height(ui.dialog_room(920.0), &self.reason, reason);
        let reason_height = reason_height.min(if short { 50.0 } else { 190.0 });
        let speech_height = self.speech.showing().map_or(0.0, |_| SPEECH_HEIGHT - if short { 26.0 } else { 0.0 });
        let height = 190.0
            + speech_height
            + f32::from(self.won) * 44.0
            + reason_height
            + self.players.height(ui)
            + self.weapons.height(ui)
            + buttons_height;
        let title = if self.won { "The Night Is Won" } else { "The Night Is Lost" };
        let mut room = ui.dialog(title, 920.0, height);

        if self.won {
            ui.stars(room.cut_top(if short { 30.0 } else { 44.0 }), self.score.stars);
        }
        ui.paragraph(room.cut_top(reason_height), &self.reason, reason);
        self.speech.draw_in_menu(ui, room.cut_top(speech_height));
        ui.text(room.cut_top(30.0), &self.summary, NOTE.sized(18.0).centred().tinted(LANTERN));
        let buttons = room.cut_bottom(buttons_height).shared_by(choices.len(), button_rows, 8.0);

        let can_retry = matches!(self.sequel, Some(Sequel::RetryWave));
        let mut chosen = (can_retry && controls.pressed_in_menu(Action::RestartWave)).then_some(Request::RestartWave);
        for ((label, choice), cell) in choices.into_iter().zip(buttons) {
            let key = if matches!(choice, Request::RestartWave) && ui.device == Device::Keyboard {
                controls.bindings.prompt(Action::RestartWave, ui.device)
            } else {
                String::new()
            };
            if ui.button_with_key(cell, label, &key) {
                chosen = Some(choice);
            }
        }
        self.players.show(ui, room.cut_top(self.players.height(ui)));
        // A low window has room for only one of the two tables.
        if room.h > 60.0 || self.players.height(ui) == 0.0 {
            self.weapons.show(ui, room.pad(0.0, if short { 3.0 } else { 12.0 }));
        }
        chosen.or((!self.is_guest && ui.wants_back()).then_some(Request::Nights))
    }

    fn choices(&self) -> Vec<(&'static str, Request)> {
        let first = self.sequel.as_ref().map(|sequel| match sequel {
            Sequel::RetryWave => ("Retry Wave", Request::RestartWave),
            Sequel::NextNight(name) => ("Next Night", Request::Briefing(name.clone())),
            Sequel::Ending(epilogue) => ("Greet the Dawn", Request::Ending(epilogue.clone())),
        });
        let rest = [
            ("Watch", Request::WatchReplay),
            ("Save Replay", Request::SaveReplay),
            ("Leave", if self.is_guest { Request::Title } else { Request::Nights }),
        ];
        first.into_iter().chain((!self.is_guest).then_some(("Play Again", Request::RestartNight))).chain(rest).collect()
    }
}

fn sequel(play: &Play, won: bool) -> Option<Sequel> {
    if !won {
        return play.can_retry().then_some(Sequel::RetryWave);
    }
    play.run.scored_as().and(play.run.chapter())?;
    Some(match play.run.next_night() {
        Some(next) => Sequel::NextNight(next),
        None => Sequel::Ending(play.run.level.epilogue.clone()),
    })
}

fn reason(play: &Play) -> String {
    let (level, world) = (play.night.sim().level(), play.night.sim().world());
    let is_finale = matches!(sequel(play, true), Some(Sequel::Ending(_)));
    // The ending tells the last epilogue.
    let epilogue = if is_finale { "" } else { level.epilogue.as_str() };
    match (world.outcome, world.script.ending) {
        (Some(Outcome::Lost(_)), _) => play.stats.cause_of_loss.clone(),
        (_, Some(ending)) => format!("{}\n{epilogue}", level[ending.line]).trim().into(),
        _ if epilogue.is_empty() => "Every wave is spent, and the gate still stands.".into(),
        _ => epilogue.into(),
    }
}
