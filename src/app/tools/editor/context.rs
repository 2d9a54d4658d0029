//! What every panel of the editor works with for one frame: the draft to read, and a list of what should happen to it.

use super::document::pack::PACK;
use super::document::{Draft, Edit, KeyPath, Problem};
use super::file_sync::Exit;
use super::language::names;
use super::opening::Opening;
use super::pictures::Pictures;
use super::schedule;
use crate::app::tools::egui_host::theme::{BLOOD, LANTERN};
use crate::content::Look;
use crate::play::Skill;
use egui::{Color32, Painter, Rect, Response, Ui};
use serde_json::Value;

pub struct PanelContext<'a> {
    pub draft: &'a Draft,
    pub selection: &'a mut Selection,
    pub pictures: &'a dyn Pictures,
    /// By name, for the page's scripts and for tests.
    pub widgets: Vec<(String, Response)>,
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
    RunBots,
    /// Opens the unsaved work at this place in the list of what was kept.
    Restore(usize),
    MakePack,
    Export,
    OpenNight(String),
    /// With its text.
    AddNight(String),
    /// By its place in the pack's list.
    RemoveNight(usize),
    Exit(Exit),
    Play {
        wave: Option<u32>,
        bot: Option<Skill>,
    },
}

impl Command {
    pub fn open(opening: Opening) -> Self {
        Self::Exit(Exit::Open(Box::new(opening)))
    }
}

pub struct Selection {
    /// What the inspector shows.
    pub path: KeyPath,
    /// What the timeline shows, from 1.
    pub wave: u32,
    /// Whether the bots' report has the inspector's place.
    pub shows_report: bool,
}

impl Selection {
    pub fn wave(number: u32) -> Self {
        Self { path: schedule::wave_path(number), wave: number, shows_report: false }
    }

    /// Selects the thing that holds this value.
    pub fn select(&mut self, path: &KeyPath) {
        self.path = path.first(match path.steps()[..] {
            ["waves", _, "groups", _, "one_of", _, ..] => 6,
            ["recurring", _, "one_of", _, ..] | ["waves", _, "groups", _, ..] | ["routes", _, "points", _, ..] => 4,
            ["waves" | "recurring" | "spawners" | "routes" | "gates" | "place" | "zones", _, ..] => 2,
            [PACK, ..] if names::table_at(&path.first(2)).is_some() => 3,
            [PACK, ..] => 1,
            _ if list_page(path).is_some() => 2,
            _ => 0,
        });
        self.shows_report = false;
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
        if self.path.read(&draft.json).is_null() && self.path != KeyPath::of(PACK) {
            self.path = match list_page(&self.path) {
                Some(list) => list,
                _ if waves > 0 => schedule::wave_path(self.wave),
                _ => KeyPath::default(),
            };
        }
    }
}

/// The page that lists this thing, if it is not found on the map or the timeline.
pub fn list_page(thing: &KeyPath) -> Option<KeyPath> {
    let table = names::table_at(&thing.first(1)).or(names::table_at(&thing.first(2)));
    table.map(|table| KeyPath::of(table.key)).or(Some(KeyPath::of("triggers")).filter(|list| thing.is_within(list)))
}

impl<'a> PanelContext<'a> {
    pub fn new(draft: &'a Draft, selection: &'a mut Selection, pictures: &'a dyn Pictures) -> Self {
        Self { draft, selection, pictures, widgets: Vec::new(), edits: Vec::new(), commands: Vec::new() }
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
            [] | [_] | [PACK, _] => return,
            ["waves", _] => self.edits.extend(schedule::remove_wave(self.json(), self.selection.wave)),
            // A draw with nothing left in it would be an error.
            [.., "one_of", _] if path.parent().count(self.json()) == 1 => {
                self.edits.extend(schedule::draw_of(path).map(Edit::Remove));
            }
            _ => self.edits.push(Edit::Remove(path.clone())),
        }
        self.selection.path = match path.steps()[..] {
            ["routes", _, _, _] => path.first(2),
            _ => list_page(path).unwrap_or(schedule::wave_path(self.selection.wave)),
        };
    }

    pub fn wave_to_play(&self) -> Option<u32> {
        Some(self.selection.wave).filter(|&wave| self.draft.level.has_wave(wave))
    }

    /// How the thing of this name looked in the last version that loaded.
    pub fn look(&self, noun: &str, name: &str) -> Option<Look> {
        let level = &self.draft.level;
        match noun {
            "actor" => level.kinds.iter().find(|it| it.name == name).map(|it| it.look.clone()),
            "weapon" => level.weapons.iter().find(|it| it.name == name).map(|it| it.look.clone()),
            "pickup" => level.pickups.iter().find(|it| it.name == name).map(|it| it.look.clone()),
            "buff" => level.buffs.iter().find(|it| it.name == name).map(|it| it.look.clone()),
            "sprite" => {
                let any = level.kinds.first()?.look.clone();
                Some(Look { sprite: Some(name.into()), tint: [255; 3], about: String::new(), ..any })
            }
            _ => None,
        }
    }

    /// The colour of the gravest problem in this part of the level.
    pub fn problem_colour(&self, part: &KeyPath) -> Option<Color32> {
        self.draft.problem_in(part).map(colour_of)
    }

    /// Draws an actor, if there is one of this name.
    pub fn paint_actor(&self, painter: &Painter, actor: &str, within: Rect) {
        if let Some(look) = self.look("actor", actor) {
            self.pictures.paint(painter, &look, within);
        }
    }

    pub fn button(&mut self, ui: &mut Ui, label: &str, tip: &str) -> bool {
        let response = ui.button(label).on_hover_text(tip);
        self.report(label, &response);
        response.clicked()
    }

    pub fn report(&mut self, name: &str, widget: &Response) {
        self.widgets.push((name.into(), widget.clone()));
    }

    /// What the field of a value is called: the way to it from what is selected, such as `health.max`.
    pub fn widget_name(&self, path: &KeyPath) -> String {
        path.after(self.selection.path.steps().len()).steps().join(".")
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
