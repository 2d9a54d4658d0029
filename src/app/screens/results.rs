//! Why the night was won or lost, and what every weapon did with its rounds.

use super::{Go, Play};
use crate::app::hud::stars;
use crate::app::input::Action;
use crate::app::save::Score;
use crate::app::shell::Shell;
use crate::app::ui::Rect;
use crate::app::ui::theme::*;
use crate::app::wording::{amount, capitalised, counted, grouped};
use crate::content::campaign;
use crate::platform::offer_file;
use crate::play::{Playback, Replay};
use crate::sim::{Outcome, Sim, WeaponTally};

const ROW: f32 = 25.0;
const COLUMNS: [&str; 6] = ["Rounds", "Wasted", "Fired", "Dealt", "Shrugged", "Overkill"];

pub struct Results {
    won: bool,
    reason: String,
    summary: String,
    score: Score,
    /// Ours, the most damaging first.
    weapons: Vec<(String, WeaponTally)>,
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
        Self { won, reason: reason(play), summary: summary.join(" · "), score, weapons: our_weapons(sim) }
    }

    pub fn show(&self, shell: &mut Shell, play: &Play) -> Option<Go> {
        shell.ui.interrupting_page("results");
        shell.ui.veil(0.5);
        let (narrow, short) = (shell.ui.is_narrow(), shell.ui.is_short());
        let choices = self.choices(play);
        let button_rows = if narrow { choices.len().div_ceil(2) } else { 1 };
        let buttons_height = button_rows as f32 * 54.0 - 8.0;
        let reason = BODY.centred();
        let reason_height = shell.ui.paragraph_height(shell.ui.screen.w.min(920.0) - 64.0, &self.reason, reason);
        let reason_height = reason_height.min(if short { 50.0 } else { 150.0 });
        let table_height = (self.weapons.len().min(9) + 3) as f32 * ROW;
        let height = 190.0 + f32::from(self.won) * 44.0 + reason_height + table_height + buttons_height;
        let title = if self.won { "The Night Is Won" } else { "The Night Is Lost" };
        let mut room = shell.ui.dialog(title, 920.0, height);

        if self.won {
            stars(shell, room.cut_top(if short { 30.0 } else { 44.0 }), self.score.stars);
        }
        shell.ui.paragraph(room.cut_top(reason_height), &self.reason, reason);
        shell.ui.text(room.cut_top(30.0), &self.summary, NOTE.sized(18.0).centred().tinted(LANTERN));
        let buttons = room.cut_bottom(buttons_height).grid(choices.len().div_ceil(button_rows), button_rows, 8.0);
        self.draw_table(shell, room.pad(0.0, if short { 4.0 } else { 12.0 }));

        let mut chosen = (!self.won && shell.pressed(Action::RestartWave)).then_some(Choice::RetryWave);
        for (&(label, choice), cell) in choices.iter().zip(buttons) {
            let key =
                if matches!(choice, Choice::RetryWave) { shell.prompt(Action::RestartWave) } else { String::new() };
            if shell.ui.button_with_key(cell, label, &key) {
                chosen = Some(choice);
            }
        }
        follow(chosen?, shell, play)
    }

    fn choices(&self, play: &Play) -> Vec<(&'static str, Choice)> {
        let next =
            play.assignment.chapter().filter(|_| play.assignment.scored_as().is_some()).map(|chapter| chapter + 1);
        let first = match next {
            _ if !self.won => Some(("Retry Wave", Choice::RetryWave)),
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

    fn draw_table(&self, shell: &mut Shell, mut room: Rect) {
        let Some(fitting) = ((room.h / ROW) as usize).checked_sub(3).filter(|_| !self.weapons.is_empty()) else {
            return;
        };
        let ui = &mut shell.ui;
        let size = if ui.is_narrow() { 15.0 } else { 18.0 };
        let name_width = room.w * 0.23;
        let mut groups = room.cut_top(ROW).pad(6.0, 0.0);
        groups.cut_left(name_width);
        for (label, span) in [("Damage", groups.cut_right(groups.w * 4.0 / 6.0)), ("Shots", groups)] {
            let mut span = Rect { x: span.x + 10.0, w: span.w - 10.0, ..span };
            ui.block(span.cut_bottom(1.0), faded(BRASS, 0.6));
            ui.text(span, label, HEADING.sized(16.0).centred().tinted(MIST));
        }

        let mut row = |name: &str, cells: [String; 6], color: Color, shade: f32| {
            let mut line = room.cut_top(ROW);
            ui.block(line, faded(IRON, shade));
            line = line.pad(6.0, 0.0);
            let style = BODY.sized(size).tinted(color);
            ui.text(line.cut_left(name_width), name, style);
            for (text, cell) in cells.iter().zip(line.columns::<6>(3.0)) {
                ui.text(cell, text, style.right());
            }
        };
        row("Weapon", COLUMNS.map(String::from), MIST, 0.0);
        let named = if self.weapons.len() > fitting { fitting.saturating_sub(1) } else { fitting };
        let (named, others) = self.weapons.split_at(named.min(self.weapons.len()));
        for (place, (name, tally)) in named.iter().enumerate() {
            row(name, cells(tally), BONE, if place % 2 == 0 { 0.16 } else { 0.0 });
        }
        if !others.is_empty() && fitting > 0 {
            row(&counted(others.len() as u32, "other"), cells(&sum(others)), BONE, 0.08);
        }
        row("In all", cells(&sum(&self.weapons)), LANTERN, 0.3);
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

fn our_weapons(sim: &Sim) -> Vec<(String, WeaponTally)> {
    let used = sim.level().weapons.iter().zip(&sim.world().tally.weapons).filter(|(_, tally)| tally.ours);
    let mut weapons: Vec<_> = used.map(|(weapon, &tally)| (capitalised(&weapon.look.title), tally)).collect();
    weapons.sort_by(|a, b| b.1.dealt.total_cmp(&a.1.dealt));
    weapons
}

fn sum(weapons: &[(String, WeaponTally)]) -> WeaponTally {
    weapons.iter().fold(WeaponTally::default(), |sum, (_, one)| WeaponTally {
        ours: true,
        rounds: sum.rounds + one.rounds,
        hit: sum.hit + one.hit,
        wasted: sum.wasted + one.wasted,
        fired: sum.fired + one.fired,
        dealt: sum.dealt + one.dealt,
        shrugged: sum.shrugged + one.shrugged,
        overkill: sum.overkill + one.overkill,
    })
}

fn cells(tally: &WeaponTally) -> [String; 6] {
    let [fired, dealt, shrugged, overkill] = [tally.fired, tally.dealt, tally.shrugged, tally.overkill].map(amount);
    [grouped(tally.rounds), grouped(tally.wasted), fired, dealt, shrugged, overkill]
}
