//! Choosing a night and a difficulty.

use super::Request;
use crate::app::playing::RunSettings;
use crate::app::save::{Progress, Score, Settings};
use crate::app::ui::format::{capitalised, counted, roman};
use crate::app::ui::theme::{BONE, HEADING, LANTERN, MIST, NOTE, WHITE, faded};
use crate::app::ui::{Cue, MapThumbnail, Rect, Ui};
use crate::content::{Difficulty, campaign};

/// Loading every level at once would stall a frame, so the cards fill in one a frame.
#[derive(Default)]
pub struct Nights {
    cards: Vec<Card>,
    difficulties: Vec<Difficulty>,
}

struct Card {
    title: String,
    thumbnail: MapThumbnail,
    is_endless: bool,
}

impl Nights {
    pub fn show(&mut self, ui: &mut Ui, settings: &Settings, progress: &Progress) -> Vec<Request> {
        let campaign = campaign();
        let names: Vec<&String> = campaign.nights.iter().chain([&campaign.endless]).chain(&campaign.extras).collect();
        self.load_next(&names);
        let reached = progress.reached(&campaign.nights);
        ui.page("nights", reached);
        ui.dim_background(0.55);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let mut room = ui.dialog("Choose a Night", 1120.0, if narrow { 900.0 } else { 640.0 });
        let mut foot = room.cut_bottom(if narrow { 126.0 } else { 46.0 });
        room.cut_bottom(if short { 10.0 } else { 18.0 });

        let columns = if narrow { 2 } else { names.len().div_ceil(2).min(6) };
        let cells = room.grid(columns, names.len().div_ceil(columns), if short || narrow { 8.0 } else { 12.0 });
        let mut requests = Vec::new();
        for (place, (name, cell)) in names.iter().zip(cells).enumerate() {
            let is_open = place <= reached || place > campaign.nights.len();
            let interaction = ui.focusable(cell, name);
            ui.face(cell, interaction.lit);
            if let Some(card) = self.cards.get(place) {
                let numeral = if place < campaign.nights.len() { roman(place + 1) } else { String::new() };
                let best = progress.best(name, &settings.difficulty).unwrap_or_default();
                card.draw(ui, cell.inset(8.0), best, &numeral, is_open);
            }
            if interaction.activated && is_open {
                requests.push(Request::Briefing(name.to_string()));
            } else if interaction.activated {
                ui.cue = Some(Cue::Refuse);
                requests.push(Request::Notice("Win the night before it first.".into()));
            }
        }

        let back = if narrow { foot.cut_bottom(46.0) } else { foot.cut_right(140.0) };
        let tabs = if narrow { foot.cut_top(46.0) } else { foot.cut_left(340.0) };
        let difficulty = self.choose_difficulty(ui, tabs, foot.pad(12.0, 0.0), &settings.difficulty);
        if difficulty != settings.difficulty {
            requests.push(Request::ChangeSettings(Box::new(Settings {
                difficulty: difficulty.into(),
                ..settings.clone()
            })));
        }
        if ui.button(back, "Back") || ui.wants_back() {
            requests.push(Request::Back);
        }
        requests
    }

    fn load_next(&mut self, names: &[&String]) {
        let Some(Ok(RunSettings { level, .. })) =
            names.get(self.cards.len()).map(|name| RunSettings::built_in(name, ""))
        else {
            return;
        };
        if self.difficulties.is_empty() {
            self.difficulties.clone_from(&level.difficulties);
            self.difficulties.sort_by(|a, b| (a.health * a.harm).total_cmp(&(b.health * b.harm)));
        }
        let is_endless = level.wave_count.is_none();
        self.cards.push(Card { title: level.name.clone(), thumbnail: MapThumbnail::of(&level), is_endless });
    }

    fn choose_difficulty<'a>(&'a self, ui: &mut Ui, tabs: Rect, note: Rect, mut chosen: &'a str) -> &'a str {
        for (difficulty, tab) in self.difficulties.iter().zip(tabs.grid(self.difficulties.len(), 1, 6.0)) {
            if ui.tab(tab, &capitalised(&difficulty.name), chosen == difficulty.name) {
                chosen = &difficulty.name;
            }
        }
        if let Some(Difficulty { health, harm, lives, .. }) = self.difficulties.iter().find(|one| one.name == chosen) {
            let [health, harm, lives] = [health, harm, lives].map(|share| (share * 100.0).round());
            ui.text(note, &format!("Foes' health {health}% · their blows {harm}% · lives {lives}%"), NOTE.centred());
        }
        chosen
    }
}

impl Card {
    fn draw(&self, ui: &mut Ui, mut room: Rect, best: Score, numeral: &str, is_open: bool) {
        let foot = room.cut_bottom(22.0);
        let title = HEADING.sized(18.0).centred().tinted(if is_open { BONE } else { MIST });
        ui.text(room.cut_bottom(26.0), &self.title, title);
        let shade = faded(WHITE, ui.opacity * if is_open { 1.0 } else { 0.22 });
        self.thumbnail.draw(ui, room.pad(2.0, 1.0), shade);
        ui.text(foot.pad(3.0, 0.0), numeral, HEADING.sized(18.0).tinted(if is_open { LANTERN } else { MIST }));
        if !is_open {
            ui.icon("icon_lock", room.middle(38.0, 38.0));
        } else if !self.is_endless {
            ui.stars(foot, best.stars);
        } else if best.waves > 0 {
            ui.text(foot, &format!("Best: {}", counted(best.waves, "wave")), NOTE.centred().tinted(LANTERN));
        } else {
            ui.text(foot, "No score yet", NOTE.centred());
        }
    }
}
