//! The level editor. Each panel reads the draft and asks for edits; this file makes them, and does what is commanded.

mod desk;
mod document;
mod filing;
mod form;
mod graph;
mod handles;
mod inspector;
mod map;
mod markers;
mod questions;
mod schedule;
mod text;
mod timeline;
mod toolbar;
mod tools;

pub use filing::Departure;
pub use toolbar::starter;

use super::Assignment;
use super::panels::are_stacked;
use super::panels::theme::SLATE_DEEP;
use super::screens::Go;
use super::shell::Shell;
use crate::content::Source;
use crate::platform::{IS_WEB, copy_to_clipboard, now, page_address, pick_file};
use crate::play::Skill;
use crate::sim::{Setup, Sim};
use crate::view::Marks;
use desk::{Command, Desk, Selection};
use document::Draft;
use egui::{CentralPanel, Context, Frame, Id, SidePanel, TopBottomPanel};
use filing::Filing;
use map::MapPanel;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use text::TextPanel;

/// A level that loads more slowly than this is loaded when a drag or a burst of typing ends, and not during it.
const LIVE_CHECK: Duration = Duration::from_millis(60);
const TYPING_PAUSE: f32 = 0.7;
/// Points from the top of the window to a notice.
const BELOW_THE_TOOLS: f32 = 84.0;

pub struct Editor {
    draft: Draft,
    filing: Filing,
    selection: Selection,
    map: MapPanel,
    text: TextPanel,
    /// The level before its first tick, which is what the map shows.
    preview: Sim,
    last_check_took: Duration,
    seconds_unchanged: f32,
    typing_in: Option<Id>,
    /// How the last trial began, and the towers that it ended with.
    trial: Setup,
}

impl Editor {
    pub fn open(source: Source, path: Option<PathBuf>) -> Self {
        let (filing, draft, trial) = (Filing::new(&source, path), Draft::new(source), Setup::with_seed(1));
        Self {
            filing,
            selection: Selection::wave(1),
            map: MapPanel::default(),
            text: TextPanel::default(),
            preview: Sim::new(draft.level.clone(), &trial),
            last_check_took: Duration::ZERO,
            seconds_unchanged: 0.0,
            typing_in: None,
            trial,
            draft,
        }
    }

    /// Opens the level of a night in play, at the wave that it has reached.
    pub fn interrupting(playing: &Assignment, sim: &Sim) -> Self {
        let wave = sim.world().waves.number.max(1);
        let trial = Setup { wave: Some(wave), ..playing.setup.clone() };
        Self { selection: Selection::wave(wave), trial, ..Self::open(playing.source.clone(), playing.path.clone()) }
    }

    /// Takes the window, from the game that was on the field if there was one.
    pub fn enter(&mut self, shell: &mut Shell, played: Option<&Sim>) {
        if let Some(played) = played {
            self.trial.towers = played.standing_towers();
        }
        shell.view.enter(&self.preview);
        self.map.fit_again();
    }

    pub fn has_unsaved_changes(&self) -> bool {
        self.filing.is_unsaved(&self.draft)
    }

    pub fn level_name(&self) -> &str {
        &self.draft.level.name
    }

    /// Goes at the next frame, after asking about unsaved changes.
    pub fn depart(&mut self, departure: Departure) {
        self.filing.depart(departure);
    }

    pub fn show(&mut self, context: &Context, shell: &mut Shell) -> Option<Go> {
        shell.ui.page("editor", 0);
        shell.notices.make_room(&shell.ui, &mut shell.ui.screen.pad(12.0, BELOW_THE_TOOLS));
        self.filing.follow_file(&mut self.draft, &mut shell.notices);
        self.selection.mend(&self.draft);
        let mut desk = Desk::new(&self.draft, &mut self.selection, shell);
        if !self.filing.is_asking() {
            toolbar::read_keys(context, &mut desk, &mut self.map.tools);
        }
        let bar = TopBottomPanel::top("toolbar").frame(side(6));
        bar.show(context, |ui| toolbar::show(ui, &mut desk, &self.filing, &mut self.text.is_open));
        if are_stacked(context) {
            show_forms_stacked(context, &mut desk);
        } else {
            show_forms(context, &mut desk);
        }
        if !self.draft.problems.is_empty() {
            TopBottomPanel::bottom("problems")
                .frame(side(6))
                .show(context, |ui| text::list_problems(ui, &mut desk, self.text.is_open));
        }
        // With no values to show, the text is all that there is to edit.
        self.text.is_open |= self.draft.json.is_null();
        if self.text.is_open {
            CentralPanel::default().frame(side(6)).show(context, |ui| self.text.show(ui, &mut desk));
        } else {
            CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.map.show(ui, &mut desk));
        }

        let Desk { edits, command, .. } = desk;
        self.seconds_unchanged = if edits.is_empty() { self.seconds_unchanged + shell.dt } else { 0.0 };
        self.draft.apply(&edits);
        let go = command.and_then(|command| self.obey(command, shell));
        self.keep_up(context, shell);
        match self.filing.ask(context, &mut self.draft, &mut shell.notices) {
            Some(Departure::Open(source, path)) => *self = Self::open(source, path),
            Some(Departure::Title) => return Some(Go::CloseEditor(Box::new(Go::Title))),
            Some(Departure::Quit) => return Some(Go::CloseEditor(Box::new(Go::Quit))),
            None => {}
        }
        go
    }

    pub fn draw_field(&self, shell: &mut Shell) {
        shell.draw_field(&self.preview, 1.0, 0.0, &Marks::default());
        shell.sound.set_intensity(0.0);
    }

    fn obey(&mut self, command: Command, shell: &mut Shell) -> Option<Go> {
        match command {
            Command::Undo => self.draft.undo(),
            Command::Redo => self.draft.redo(),
            Command::Rewrite(text) => {
                self.draft.rewrite(text);
                self.seconds_unchanged = 0.0;
            }
            Command::Reveal(byte) => self.text.reveal(byte),
            Command::Save => self.filing.save(&self.draft, &mut shell.notices),
            Command::SaveAs => self.filing.ask_where_to_save(&self.draft),
            Command::OpenFile if IS_WEB => pick_file(),
            Command::OpenFile => self.filing.ask_what_to_open(),
            Command::Depart(departure) => self.filing.depart(departure),
            Command::CopyLink => shell.notices.post(self.copy_link()),
            Command::Play { wave, bot } => return self.play(wave, bot, shell),
        }
        None
    }

    /// Ends the step of undo when the hands have stopped, and loads what has changed.
    fn keep_up(&mut self, context: &Context, shell: &mut Shell) {
        let focused = context.memory(|memory| memory.focused());
        let kept_focus = std::mem::replace(&mut self.typing_in, focused) == focused;
        let is_typing = focused.is_some() && kept_focus && self.seconds_unchanged < TYPING_PAUSE;
        let is_busy = is_typing || context.input(|input| input.pointer.any_down());
        if !is_busy {
            self.draft.end_step();
        }
        if !self.draft.is_checked() && (!is_busy || self.last_check_took < LIVE_CHECK) {
            let start = now();
            self.draft.check();
            self.last_check_took = now() - start;
        }
        if !Arc::ptr_eq(self.preview.level(), &self.draft.level) {
            self.preview = Sim::new(self.draft.level.clone(), &Setup::with_seed(1));
            shell.view.enter(&self.preview);
        }
    }

    fn play(&mut self, wave: Option<u32>, bot: Option<Skill>, shell: &mut Shell) -> Option<Go> {
        self.draft.check();
        if self.draft.has_errors() {
            shell.notices.post("Mend the errors first: click one to go to it.");
            return None;
        }
        // Another go at the same wave keeps the towers, so that only the edit differs.
        if wave != self.trial.wave || wave.is_none() || bot.is_some() {
            self.trial.towers.clear();
        }
        self.trial.wave = wave;
        let (source, level, setup) = (self.draft.source.clone(), self.draft.level.clone(), self.trial.clone());
        let path = self.filing.path().filter(|_| !self.has_unsaved_changes()).map(PathBuf::from);
        shell.notices.post("F2 returns to the editor.");
        Some(Go::Play(Box::new(Assignment { source, level, setup, bot, night: None, path })))
    }

    fn copy_link(&self) -> &'static str {
        let Some(fragment) = self.draft.source.to_link_fragment() else {
            return "This level is too large for a link. Download it and send the file.";
        };
        copy_to_clipboard(&format!("{}#{fragment}", page_address().unwrap_or_default()));
        "The link is copied. It holds the whole level, so nothing is uploaded."
    }
}

fn side(margin: i8) -> Frame {
    Frame::new().fill(SLATE_DEEP).inner_margin(margin)
}

/// The inspector on the right, and the graph and the timeline along the bottom.
fn show_forms(context: &Context, desk: &mut Desk) {
    let inspector = SidePanel::right("inspector").frame(side(10)).resizable(false).exact_width(310.0);
    inspector.show(context, |ui| inspector::show(ui, desk));
    let waves = TopBottomPanel::bottom("waves").frame(side(8)).resizable(true).height_range(130.0..=420.0);
    waves.default_height(context.screen_rect().height().min(720.0) * 0.28).show(context, |ui| {
        if desk.json().is_null() {
            ui.allocate_space(ui.available_size());
            return;
        }
        let gap = Frame::new().inner_margin(egui::Margin { right: 14, ..Default::default() });
        let graph = SidePanel::left("graph").frame(gap).show_separator_line(false).resizable(false);
        graph.exact_width(ui.available_width() * 0.34).show_inside(ui, |ui| graph::show(ui, desk));
        timeline::show(ui, desk);
    });
}

fn show_forms_stacked(context: &Context, desk: &mut Desk) {
    let height = context.screen_rect().height();
    let panel = |name: &'static str, share| TopBottomPanel::bottom(name).frame(side(8)).exact_height(height * share);
    panel("inspector under", 0.24).show(context, |ui| inspector::show(ui, desk));
    if !desk.json().is_null() {
        panel("timeline", 0.16).show(context, |ui| timeline::show(ui, desk));
        panel("graph over", 0.12).show(context, |ui| graph::show(ui, desk));
    }
}
