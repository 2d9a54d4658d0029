//! Choosing one of a campaign's nights, and a difficulty.

use super::Request;
use crate::app::playing::{Capacity, RunSettings, suggest};
use crate::app::save::{Campaign, Progress, Score, Settings};
use crate::app::ui::format::{capitalised, counted, roman};
use crate::app::ui::theme::{BONE, HEADING, LANTERN, MIST, NOTE, WHITE, faded};
use crate::app::ui::{Cue, MapThumbnail, Pager, Rect, Ui};
use crate::content::Difficulty;
use std::collections::BTreeMap;
use std::ops::Range;

const CARDS_A_PAGE: usize = 12;

pub struct Nights {
    campaign: Campaign,
    /// By their place. Loading every level at once would stall a frame, so they fill in one a frame.
    cards: BTreeMap<usize, Option<Card>>,
    difficulties: Vec<Difficulty>,
    pager: Pager,
    /// For a campaign that is one night at several sizes.
    capacity: Option<Capacity>,
    /// The place of the size that this machine can hold, once that is known.
    pub suggested: Option<usize>,
}

struct Card {
    title: String,
    thumbnail: MapThumbnail,
    is_endless: bool,
    /// The most that its last wave has alive.
    horde: u32,
}

impl Nights {
    pub fn new(campaign: Campaign, progress: &Progress, capacity: Option<Capacity>) -> Self {
        let pager = Pager::opening_at(progress.reached(&campaign.nights()));
        Self { campaign, cards: BTreeMap::new(), difficulties: Vec::new(), pager, capacity, suggested: None }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &Settings, progress: &Progress) -> Vec<Request> {
        let shown = self.pager.fit(self.campaign.pack.manifest.levels().count(), CARDS_A_PAGE);
        self.load_next(shown.clone());
        let hordes = self.cards.iter().filter_map(|(&place, card)| Some((place, card.as_ref()?.horde)));
        let capacity = self.capacity.as_mut().and_then(Capacity::measure).filter(|_| self.cards.len() == shown.len());
        self.suggested = capacity.and_then(|capacity| suggest(capacity, hordes));
        let (id, manifest) = (&self.campaign.id, &self.campaign.pack.manifest);
        let (reached, count) = (progress.reached(&self.campaign.nights()), manifest.nights.len());
        ui.page("nights", reached.clamp(shown.start, shown.end - 1) - shown.start);
        ui.dim_background(0.55);
        let (narrow, short) = (ui.is_narrow(), ui.is_short());
        let places = if self.pager.is_needed() { CARDS_A_PAGE } else { shown.len() };
        let columns = match places {
            ..=3 if narrow => 1,
            _ if narrow => 2,
            ..=4 => places,
            _ => places.div_ceil(2),
        };
        let rows = places.div_ceil(columns);
        let title = if id.is_main() { "Choose a Night" } else { id.title(&manifest.name) };
        let mut room = ui.dialog(
            title,
            1120.0,
            if narrow {
                900.0
            } else if rows == 1 {
                480.0
            } else {
                640.0
            },
        );
        let mut foot = room.cut_bottom(if narrow { 126.0 } else { 46.0 });
        room.cut_bottom(if short { 10.0 } else { 18.0 });

        let cells =
            room.middle(columns as f32 * 420.0, room.h).grid(columns, rows, if short || narrow { 8.0 } else { 12.0 });
        let mut requests = Vec::new();
        for ((place, name), cell) in manifest.levels().enumerate().skip(shown.start).zip(cells) {
            let is_open = place <= reached || place >= count + manifest.endless.iter().len();
            let interaction = ui.focusable(cell, name);
            ui.face(cell, interaction.lit);
            if let Some(Some(card)) = self.cards.get(&place) {
                let numeral = if place < count && count > 1 { roman(place + 1) } else { String::new() };
                let best = progress.best(&id.key(name), &settings.difficulty).unwrap_or_default();
                card.draw(ui, cell.inset(8.0), best, &numeral, is_open);
            }
            if self.suggested == Some(place) {
                let (words, style) = ("Suggested for this machine", NOTE.centred().tinted(LANTERN));
                let plate = cell.inset(10.0).cut_top(28.0).middle(ui.text_width(words, style) + 24.0, 28.0);
                ui.plate(plate);
                ui.text(plate, words, style);
            }
            if interaction.activated && is_open {
                requests.push(Request::Briefing(id.key(name)));
            } else if interaction.activated {
                ui.cue = Some(Cue::Refuse);
                requests.push(Request::Notice("Win the night before it first.".into()));
            }
        }

        let mut back = if narrow { foot.cut_bottom(46.0) } else { foot.cut_right(140.0) };
        if self.pager.is_needed() {
            self.pager.show(ui, if narrow { &mut back } else { &mut foot }.cut_right(186.0).pad(6.0, 0.0));
        }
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

    fn load_next(&mut self, mut shown: Range<usize>) {
        let Some(place) = shown.find(|place| !self.cards.contains_key(place)) else { return };
        let night = self.campaign.pack.manifest.levels().nth(place).unwrap_or_default();
        // A night that no longer loads says why when it is chosen.
        let Ok(RunSettings { level, .. }) = RunSettings::of_night(&self.campaign, night, "") else {
            self.cards.insert(place, None);
            return;
        };
        if self.difficulties.is_empty() {
            self.difficulties.clone_from(&level.difficulties);
            self.difficulties.sort_by(|a, b| (a.health * a.harm).total_cmp(&(b.health * b.harm)));
        }
        let is_endless = level.wave_count.is_none();
        let last_wave = level.possible_batches(level.wave_count.unwrap_or(1));
        let horde = last_wave.filter_map(|batch| level[batch.group].max_alive).fold(0, u32::saturating_add);
        let card = Card { title: level.name.clone(), thumbnail: MapThumbnail::of(&level), is_endless, horde };
        self.cards.insert(place, Some(card));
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
