//! What every panel of the editor works with for one frame: the draft to read, and a list of what should happen to it.

use super::document::{Draft, Edit, KeyPath, Problem};
use super::file_sync::Exit;
use super::schedule;
use crate::app::tools::egui_host::theme::{BLOOD, LANTERN};
use crate::app::tools::egui_host::{list_widget, texture_id};
use crate::app::ui::WidgetInfo;
use crate::content::{Kind, Source};
use crate::play::Skill;
use crate::view::View;
use egui::{Color32, Painter, Rect, Response, Ui, pos2, vec2};
use serde_json::Value;

pub struct PanelContext<'a> {
    pub draft: &'a Draft,
    pub selection: &'a mut Selection,
    /// For its camera and its pictures.
    pub view: &'a mut View,
    widgets: &'a mut Vec<WidgetInfo>,
    pub edits: Vec<Edit>,
    /// Are obeyed after the edits, so that each takes in what was typed in its own frame.
    pub commands: Vec<Command>,
}

pub enum Command {
    Undo,
    Redo,
    /// Shows the text at this byte.
    Reveal(usize),
    /// Posts a notice.
    Tell(String),
    Save,
    SaveAs,
    OpenFile,
    CopyLink,
    Exit(Exit),
    Play {
        wave: Option<u32>,
        bot: Option<Skill>,
    },
}

impl Command {
    pub fn open(source: Source) -> Self {
        Self::Exit(Exit::Open(source, None))
    }
}

pub struct Selection {
    /// What the inspector shows.
    pub path: KeyPath,
    /// What the timeline shows, from 1.
    pub wave: u32,
}

impl Selection {
    pub fn wave(number: u32) -> Self {
        Self { path: schedule::wave_path(number), wave: number }
    }

    /// Selects the thing that holds this value.
    pub fn select(&mut self, path: &KeyPath) {
        self.path = path.first(match path.steps()[..] {
            ["waves", _, "groups", _, ..] | ["routes", _, "points", _, ..] => 4,
            ["waves" | "recurring" | "spawners" | "routes" | "place" | "zones", _, ..] => 2,
            _ => 0,
        });
        if let (["waves", ..], Some(index)) = (&path.steps()[..], path.index(1)) {
            self.wave = (index as u32).saturating_add(1);
        }
    }

    /// Falls back to the wave when what was selected has gone.
    pub fn repair(&mut self, draft: &Draft) {
        if draft.json.is_null() {
            return;
        }
        let waves = schedule::waves_shown(&draft.json);
        self.wave = self.wave.clamp(1, waves.max(1));
        if self.path.read(&draft.json).is_null() {
            self.path = if waves > 0 { schedule::wave_path(self.wave) } else { KeyPath::default() };
        }
    }
}

impl<'a> PanelContext<'a> {
    pub fn new(
        draft: &'a Draft,
        selection: &'a mut Selection,
        view: &'a mut View,
        widgets: &'a mut Vec<WidgetInfo>,
    ) -> Self {
        Self { draft, selection, view, widgets, edits: Vec::new(), commands: Vec::new() }
    }

    pub fn json(&self) -> &'a Value {
        &self.draft.json
    }

    pub fn read(&self, path: &KeyPath) -> &'a Value {
        path.read(self.json())
    }

    pub fn set(&mut self, path: KeyPath, value: impl Into<Value>) {
        self.edits.push(Edit::Set(path, value.into()));
    }

    /// Adds to the end of a list, and selects what was added.
    pub fn append(&mut self, list: KeyPath, item: Value) {
        let index = list.count(self.json());
        self.selection.select(&list.join(index));
        self.edits.push(Edit::Insert(list, index, vec![item]));
    }

    pub fn remove_selected(&mut self) {
        let path = &self.selection.path;
        match path.steps()[..] {
            [] => {}
            ["waves", _] => self.edits.extend(schedule::remove_wave(self.json(), self.selection.wave)),
            _ => self.edits.push(Edit::Remove(path.clone())),
        }
        self.selection.path = match path.steps()[..] {
            ["routes", _, _, _] => path.first(2),
            _ => schedule::wave_path(self.selection.wave),
        };
    }

    pub fn wave_to_play(&self) -> Option<u32> {
        Some(self.selection.wave).filter(|&wave| self.draft.level.has_wave(wave))
    }

    pub fn kind(&self, name: &Value) -> Option<&'a Kind> {
        self.draft.level.kinds.iter().find(|kind| *name == kind.name)
    }

    /// The colour of the gravest problem in this part of the level.
    pub fn problem_colour(&self, part: &KeyPath) -> Option<Color32> {
        self.draft.problem_in(part).map(colour_of)
    }

    pub fn paint_portrait(&self, painter: &Painter, kind: &Kind, within: Rect) {
        let view = &*self.view;
        let within = macroquad::math::Rect::new(within.min.x, within.min.y, within.width(), within.height());
        let [red, green, blue] = kind.look.tint;
        let rect = |from: macroquad::math::Rect| Rect::from_min_size(pos2(from.x, from.y), vec2(from.w, from.h));
        for (place, source) in view.lay_out_look(&kind.look, within) {
            let share = rect(source);
            painter.image(texture_id(view.atlas()), rect(place), share, Color32::from_rgb(red, green, blue));
        }
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, tip: &str) -> bool {
        let response = ui.button(label).on_hover_text(tip);
        self.report(label, &response);
        response.clicked()
    }

    pub fn report(&mut self, name: &str, widget: &Response) {
        list_widget(self.widgets, name, widget, widget.has_focus());
    }
}

pub fn colour_of(problem: &Problem) -> Color32 {
    if problem.is_error() { BLOOD } else { LANTERN }
}

/// A problem's cause and advice, without its place.
pub fn describe(problem: &Problem) -> String {
    let message = &problem.diagnostic.message;
    problem.diagnostic.help.as_ref().map_or(message.clone(), |help| format!("{message}; {help}"))
}
