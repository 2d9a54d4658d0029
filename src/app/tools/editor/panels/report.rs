//! The bots' report on the level's balance. They play a little in every frame, so the editor goes on answering.

use super::inspector::note;
use crate::app::tools::editor::context::{Command, PanelContext};
use crate::app::tools::editor::document::Draft;
use crate::app::tools::egui_host::theme::{BLOOD, BONE, EMBER, LANTERN, MIST};
use crate::app::ui::format::capitalised;
use crate::content::Source;
use crate::platform::now;
use crate::play::{Skill, Trial};
use egui::{Grid, ProgressBar, RichText, ScrollArea, Ui};
use std::time::Duration;

const SKILLS: [Skill; 2] = [Skill::Novice, Skill::Expert];
const RUNS: u32 = 10;
/// The seconds of a frame that the bots get: half of the last, within these bounds.
const SLICE: [f32; 2] = [0.01, 0.03];

#[derive(Default)]
pub struct ReportPanel {
    /// One for each skill, or none before the first run.
    trials: Vec<Trial>,
    /// What they play.
    source: Option<Source>,
    is_running: bool,
    /// The trial whose figures are showing.
    shown: usize,
}

impl ReportPanel {
    pub fn start(&mut self, draft: &Draft) {
        self.trials = SKILLS.map(|skill| Trial::new(draft.level.clone(), skill, RUNS)).into();
        (self.source, self.is_running) = (Some(draft.source.clone()), true);
    }

    /// Call it once a frame, with the seconds that the last one took.
    pub fn work(&mut self, dt: f32) {
        let end = now() + Duration::from_secs_f32((dt / 2.0).clamp(SLICE[0], SLICE[1]));
        while self.is_running && now() < end {
            self.tick();
        }
    }

    /// The bots take turns by the run, so that both have figures early.
    fn tick(&mut self) {
        match self.trials.iter_mut().min_by_key(|trial| trial.runs_played()).filter(|trial| !trial.is_over()) {
            Some(trial) => trial.tick(),
            None => self.is_running = false,
        }
    }

    pub fn trial(&self) -> Option<&Trial> {
        self.trials.get(self.shown)
    }

    fn is_stale(&self, draft: &Draft) -> bool {
        self.source.as_ref().is_some_and(|source| *source != draft.source)
    }

    fn progress(&self) -> f32 {
        self.trials.iter().map(Trial::progress).sum::<f32>() / SKILLS.len() as f32
    }

    /// It runs the bots too, unless they have something to say of the level as it is.
    pub fn show_tab(&self, ui: &mut Ui, editor: &mut PanelContext) {
        let is_stale = self.is_stale(editor.draft);
        let label = match self.is_running {
            true => format!("Balance {}%", (100.0 * self.progress()) as u32),
            false => format!("Balance{}", if is_stale { " (stale)" } else { "" }),
        };
        let tab = ui.selectable_label(editor.selection.shows_report, label);
        editor.report("Balance", &tab);
        if tab.on_hover_text("Two bots play the whole night, and report on each wave").clicked() {
            editor.selection.shows_report = true;
            editor.commands.extend(self.trials.is_empty().then_some(Command::RunBots));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, editor: &mut PanelContext) {
        ui.horizontal(|ui| {
            if !self.is_running {
                let is_pressed = editor.button(ui, "Run the bots", "On the level as it is now");
                editor.commands.extend(is_pressed.then_some(Command::RunBots));
            } else if editor.button(ui, "Stop", "Keep the runs that have ended") {
                self.is_running = false;
            } else {
                ui.add(ProgressBar::new(self.progress()).show_percentage().fill(EMBER).corner_radius(2));
            }
        });
        if self.is_stale(editor.draft) {
            let warning = ui.colored_label(LANTERN, "Stale: the level has changed since these runs began.");
            editor.report("Stale", &warning);
        }
        ScrollArea::vertical().id_salt("report").auto_shrink(false).show(ui, |ui| {
            for (place, (trial, skill)) in self.trials.iter().zip(SKILLS).enumerate() {
                let name = capitalised(&skill.to_string());
                let choice = ui.selectable_value(&mut self.shown, place, RichText::new(&name).heading());
                editor.report(&name, &choice.on_hover_text("Show this bot's figures"));
                match trial.runs_played() {
                    0 => drop(ui.colored_label(MIST, "No run has ended yet.")),
                    _ => editor.report(&format!("{name}'s summary"), &ui.label(trial.summary())),
                }
            }
            if let Some(trial) = self.trial().filter(|trial| trial.runs_played() > 0) {
                ui.separator();
                show_figures(ui, editor, trial);
                note(ui, "Means over the runs that reached each wave. On the map, brighter tiles saw more deaths, and wider rings more leaks.");
            }
            note(ui, "A night that the novice sometimes loses and the expert mostly wins is a fair start.");
        });
    }
}

fn show_figures(ui: &mut Ui, editor: &mut PanelContext, trial: &Trial) {
    let spikes = trial.spikes();
    for (wave, how) in &spikes {
        ui.label(RichText::new(format!("Spike in wave {wave}: {how}.")).color(BLOOD));
    }
    Grid::new("figures").striped(true).min_col_width(34.0).max_col_width(56.0).show(ui, |ui| {
        for title in ["wave"].into_iter().chain(Trial::columns()) {
            ui.label(RichText::new(title).small().color(MIST));
        }
        ui.end_row();
        for (wave, cells) in trial.rows() {
            if ui.selectable_label(editor.selection.wave == wave, wave.to_string()).clicked() {
                editor.selection.wave = wave;
            }
            let colour = if spikes.iter().any(|&(spike, _)| spike == wave) { BLOOD } else { BONE };
            cells.into_iter().for_each(|cell| drop(ui.label(RichText::new(cell).small().color(colour))));
            ui.end_row();
        }
    });
}

#[cfg(test)]
mod tests {
    use super::{RUNS, ReportPanel};
    use crate::app::tools::editor::document::{Draft, Edit, KeyPath};
    use crate::content::Source;

    /// Three runners get through in its second wave, and nobody is there to stop them.
    const LEVEL: &str = r#"{
      "lives": 3, "map": ["...."], "spawners": { "west": [0.5, 0.5] },
      "routes": { "road": { "points": [[0.5, 0.5], [3.5, 0.5]] } },
      "waves": [{ "delay": 0 }, { "delay": 0, "groups": [
        { "actor": "rat", "count": 3, "every": 0, "from": "west", "route": "road" }
      ] }]
    }"#;

    #[test]
    fn the_bots_play_every_seed_with_rising_progress_and_an_edit_makes_their_report_stale() {
        let (mut draft, mut report) = (Draft::new(Source::from_text("level.json", LEVEL)), ReportPanel::default());
        report.start(&draft);
        while report.is_running {
            let before = report.progress();
            report.tick();
            assert!((before..=1.0).contains(&report.progress()));
        }
        assert_eq!(report.progress(), 1.0);
        for trial in &report.trials {
            assert_eq!(trial.summary(), format!("Won 0 of {RUNS} runs (0%). Lost {RUNS}: no lives left."));
            assert!(trial.spikes().iter().all(|&(wave, _)| wave == 2) && !trial.spikes().is_empty());
            assert_eq!(Vec::from_iter(trial.leaks()), [([3, 0], 1.0)]);
        }
        assert!(!report.is_stale(&draft));
        draft.apply(&[Edit::Set(KeyPath::of("lives"), 9.into())]);
        assert!(report.is_stale(&draft));
        draft.undo();
        assert!(!report.is_stale(&draft));
    }
}
