//! Choosing a night and a difficulty.

use super::Go;
use super::stars::stars;
use crate::app::Assignment;
use crate::app::hud::Chart;
use crate::app::shell::Shell;
use crate::app::ui::theme::*;
use crate::app::ui::{Cue, Rect};
use crate::app::wording::{capitalised, counted, roman};
use crate::content::{Difficulty, campaign};

/// Loading every level at once would stall a frame, so the cards fill in one a frame.
#[derive(Default)]
pub struct Nights {
    cards: Vec<Card>,
    difficulties: Vec<Difficulty>,
}

struct Card {
    title: String,
    chart: Chart,
    is_endless: bool,
}

impl Nights {
    pub fn show(&mut self, shell: &mut Shell) -> Option<Go> {
        let campaign = campaign();
        let names: Vec<&String> = campaign.nights.iter().chain([&campaign.endless]).chain(&campaign.extras).collect();
        self.load_next(&names);
        let reached = shell.save.progress.reached(&campaign.nights);
        shell.ui.page("nights", reached);
        shell.ui.veil(0.55);
        let (narrow, short) = (shell.ui.is_narrow(), shell.ui.is_short());
        let mut room = shell.ui.dialog("Choose a Night", 1120.0, if narrow { 900.0 } else { 640.0 });
        let mut foot = room.cut_bottom(if narrow { 126.0 } else { 46.0 });
        room.cut_bottom(if short { 10.0 } else { 18.0 });

        let columns = if narrow { 2 } else { names.len().div_ceil(2).min(6) };
        let cells = room.grid(columns, names.len().div_ceil(columns), if short || narrow { 8.0 } else { 12.0 });
        let mut go = None;
        for (place, (name, cell)) in names.iter().zip(cells).enumerate() {
            let is_open = place <= reached || place > campaign.nights.len();
            let touched = shell.ui.stop(cell, name);
            shell.ui.face(cell, touched.lit);
            if let Some(card) = self.cards.get(place) {
                let numeral = if place < campaign.nights.len() { roman(place + 1) } else { String::new() };
                card.draw(shell, cell.inset(8.0), name, &numeral, is_open);
            }
            if touched.activated && is_open {
                go = Go::brief(shell, name);
            } else if touched.activated {
                shell.ui.cue = Some(Cue::Refuse);
                shell.notices.post("Win the night before it first.");
            }
        }

        let back = if narrow { foot.cut_bottom(46.0) } else { foot.cut_right(140.0) };
        let tabs = if narrow { foot.cut_top(46.0) } else { foot.cut_left(340.0) };
        self.choose_difficulty(shell, tabs, foot.pad(12.0, 0.0));
        if shell.ui.button(back, "Back") || shell.ui.wants_back() {
            go = Some(Go::Title);
        }
        go
    }

    fn load_next(&mut self, names: &[&String]) {
        let Some(Ok(Assignment { level, .. })) = names.get(self.cards.len()).map(|name| Assignment::built_in(name, ""))
        else {
            return;
        };
        if self.difficulties.is_empty() {
            self.difficulties.clone_from(&level.difficulties);
            self.difficulties.sort_by(|a, b| (a.health * a.harm).total_cmp(&(b.health * b.harm)));
        }
        let is_endless = level.wave_count.is_none();
        self.cards.push(Card { title: level.name.clone(), chart: Chart::of(&level), is_endless });
    }

    fn choose_difficulty(&self, shell: &mut Shell, tabs: Rect, note: Rect) {
        let chosen = &mut shell.save.settings.difficulty;
        for (difficulty, tab) in self.difficulties.iter().zip(tabs.grid(self.difficulties.len(), 1, 6.0)) {
            if shell.ui.tab(tab, &capitalised(&difficulty.name), *chosen == difficulty.name) {
                chosen.clone_from(&difficulty.name);
            }
        }
        if let Some(Difficulty { health, harm, lives, .. }) = self.difficulties.iter().find(|one| one.name == *chosen) {
            let [health, harm, lives] = [health, harm, lives].map(|share| (share * 100.0).round());
            shell.ui.text(
                note,
                &format!("Foes' health {health}% · their blows {harm}% · lives {lives}%"),
                NOTE.centred(),
            );
        }
    }
}

impl Card {
    fn draw(&self, shell: &mut Shell, mut room: Rect, name: &str, numeral: &str, is_open: bool) {
        let best = shell.save.progress.best(name, &shell.save.settings.difficulty).unwrap_or_default();
        let foot = room.cut_bottom(22.0);
        let title = HEADING.sized(18.0).centred().tinted(if is_open { BONE } else { MIST });
        shell.ui.text(room.cut_bottom(26.0), &self.title, title);
        let shade = faded(WHITE, shell.ui.opacity * if is_open { 1.0 } else { 0.22 });
        self.chart.draw(&shell.ui, room.pad(2.0, 1.0), shade);
        shell.ui.text(foot.pad(3.0, 0.0), numeral, HEADING.sized(18.0).tinted(if is_open { LANTERN } else { MIST }));
        if !is_open {
            shell.icon("icon_lock", room.middle(38.0, 38.0));
        } else if !self.is_endless {
            stars(shell, foot, best.stars);
        } else if best.waves > 0 {
            shell.ui.text(foot, &format!("Best: {}", counted(best.waves, "wave")), NOTE.centred().tinted(LANTERN));
        } else {
            shell.ui.text(foot, "No score yet", NOTE.centred());
        }
    }
}
