//! What the level's people say: one line at a time, beside the speaker's picture, for long enough to read.

use super::GAP;
use super::hints::reading_time;
use crate::app::ui::format::capitalised;
use crate::app::ui::theme::{BODY, BRASS, HEADING, LANTERN, NIGHT, SLATE, Style, WHITE, faded, mix};
use crate::app::ui::{Rect, Shape, Ui};
use crate::content::{KindId, LineId, Look};
use crate::sim::{DT, Event, Sim, Tick};
use glam::Vec2;
use std::collections::VecDeque;

/// More than this could not be read before they went stale, so the rest are dropped.
const MOST_WAITING: usize = 32;
/// A crowd that keeps saying one thing is heard no more often than this, in seconds.
const REPEAT_AFTER: f32 = 8.0;
/// A longer line is shown in pieces, so that it never takes more than a strip of the screen.
const PAGE_CHARACTERS: usize = 130;
const LONGEST_LINE: usize = 2000;
const WIDTH: f32 = 600.0;
const FADE: f32 = 0.2;

#[derive(Clone, Default)]
pub struct Speech {
    /// The first is showing.
    waiting: VecDeque<Line>,
    shown_for: f32,
    /// What was queued lately, and when.
    recent: Vec<(Said, Tick)>,
}

type Said = (LineId, Option<KindId>);

#[derive(Clone)]
struct Line {
    said: Said,
    /// What is still to be read of it.
    text: String,
    /// `None` is the narrator.
    speaker: Option<Look>,
}

impl Speech {
    /// Call it after each tick.
    pub fn observe(&mut self, sim: &Sim) {
        let clock = sim.world().clock;
        self.recent.retain(|&(_, at)| clock.saturating_sub(at) as f32 * DT < REPEAT_AFTER);
        for event in sim.events() {
            match *event {
                Event::WaveRestart(_) => *self = Self::default(),
                Event::Say { line, by } if self.has_room_for((line, by)) => {
                    let words: Vec<_> = sim.level()[line].split_whitespace().collect();
                    let text: String = words.join(" ").chars().take(LONGEST_LINE).collect();
                    let speaker = by.map(|kind| sim.level()[kind].look.clone());
                    self.waiting.extend((!text.is_empty()).then_some(Line { said: (line, by), text, speaker }));
                    self.recent.push(((line, by), clock));
                }
                _ => {}
            }
        }
    }

    fn has_room_for(&self, said: Said) -> bool {
        let mut known = self.waiting.iter().map(|line| line.said).chain(self.recent.iter().map(|&(said, _)| said));
        self.waiting.len() < MOST_WAITING && known.all(|other| other != said)
    }

    /// The words on screen.
    pub fn showing(&self) -> Option<&str> {
        self.waiting.front().map(|line| first_page(&line.text))
    }

    /// What has not been read to its end, for a screen that takes over.
    pub fn unread(&self) -> Self {
        Self { shown_for: 0.0, ..self.clone() }
    }

    /// Cuts its room from the top of a column. If that would leave less than `spare`, it waits.
    /// It is faint while the warden is behind it.
    pub fn draw(&mut self, ui: &mut Ui, column: &mut Rect, spare: f32, warden: Option<Vec2>) {
        let Some(seconds) = self.showing().map(reading_time) else { return };
        let height = self.height(ui, column.w);
        if height + spare <= column.h {
            ui.opacity = (self.shown_for.min(seconds - self.shown_for) / FADE).clamp(0.0, 1.0);
            let band = column.cut_top(height).middle(WIDTH, height);
            if warden.is_some_and(|at| band.pad(0.0, -12.0).contains(at)) {
                ui.opacity *= 0.5;
            }
            self.draw_plate(ui, band);
            ui.opacity = 1.0;
            column.cut_top(GAP);
            self.advance(ui.dt);
        }
    }

    /// In a menu, where the last words stay up.
    pub fn draw_in_menu(&mut self, ui: &mut Ui, room: Rect) {
        self.draw_plate(ui, room);
        if self.waiting.len() > 1 || self.waiting.front().is_some_and(|line| first_page(&line.text) != line.text) {
            self.advance(ui.dt);
        }
    }

    fn advance(&mut self, dt: f32) {
        self.shown_for += dt.min(0.1);
        let Some(line) = self.waiting.front_mut() else { return };
        let page = first_page(&line.text);
        if self.shown_for >= reading_time(page) {
            line.text = line.text[page.len()..].trim_start().into();
            self.shown_for = 0.0;
            self.waiting.pop_front_if(|line| line.text.is_empty());
        }
    }

    fn height(&self, ui: &Ui, width: f32) -> f32 {
        let Some(Line { text, speaker, .. }) = self.waiting.front() else { return 0.0 };
        let (style, portrait) = (style(ui), if speaker.is_some() { portrait_side(ui) } else { 0.0 });
        let words = ui.paragraph_height(width.min(WIDTH) - portrait - 30.0, first_page(text), style);
        (words + if speaker.is_some() { style.size + 2.0 } else { 4.0 }).max(portrait) + 12.0
    }

    fn draw_plate(&self, ui: &mut Ui, room: Rect) {
        let Some(Line { text, speaker, .. }) = self.waiting.front() else { return };
        let (text, style, side) = (first_page(text), style(ui), portrait_side(ui));
        let (name, heading) = (speaker.as_ref().map(|look| capitalised(&look.title)), HEADING.sized(style.size - 2.0));
        let beside = name.as_ref().map_or(0.0, |name| ui.text_width(name, heading)).max(ui.text_width(text, style));
        let width = beside + 32.0 + if speaker.is_some() { side } else { 0.0 };
        let plate = room.middle(width.min(WIDTH), self.height(ui, room.w));
        ui.plate(plate);
        let mut room = plate.inset(6.0);
        let Some((look, name)) = speaker.as_ref().zip(name) else {
            return ui.paragraph(room.pad(8.9, 1.9), text, style.centred().tinted(mix(style.color, LANTERN, 0.45)));
        };
        let frame = room.cut_left(side).middle(side, side);
        ui.shade(Shape::Plaque(frame, 6.0), NIGHT, mix(SLATE, BRASS, 0.45));
        ui.outline(Shape::Plaque(frame, 6.0), 1.0, faded(LANTERN, 0.8));
        ui.picture(look, frame.inset(4.0), WHITE);
        let mut room = room.pad(8.9, 0.0);
        ui.text(room.cut_top(style.size + 1.9), &name, heading.tinted(LANTERN));
        ui.paragraph(room, text, style);
    }
}

fn style(ui: &Ui) -> Style {
    BODY.sized(if ui.is_tight() { 17.0 } else { 20.0 })
}

fn portrait_side(ui: &Ui) -> f32 {
    if ui.is_tight() { 50.0 } else { 64.0 }
}

/// As much as is shown at once: up to the end of a sentence if that fills a third of it, or else of a word.
fn first_page(text: &str) -> &str {
    let Some((limit, _)) = text.char_indices().nth(PAGE_CHARACTERS) else { return text };
    let most = &text[..limit];
    let sentence = [". ", "! ", "? "].into_iter().filter_map(|stop| most.rfind(stop)).max().map(|stop| stop + 1);
    &most[..sentence.filter(|&end| end > limit / 3).or(most.rfind(' ')).unwrap_or(limit)]
}
